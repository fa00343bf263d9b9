//! The styles that tongues are made in. They keep to plain letters, which every game's fonts have.

/// A name is an onset, a vowel and a bridge, perhaps those two again, and an ending. Each list is parted by spaces.
pub(super) struct Style {
    pub onsets: &'static str,
    pub vowels: &'static str,
    pub bridges: &'static str,
    pub endings: &'static str,
    /// The share of names that have the second vowel and bridge.
    pub long_share: f64,
}

pub(super) const STYLES: [Style; 14] = [
    // Soft and liquid.
    Style {
        onsets: "- l s th f n m c v gl t r",
        vowels: "a e i ae e i ia o",
        bridges: "l r n th ll nd s v rn m",
        endings: "iel ion ael eth ien ora ith ar wen enne las ir",
        long_share: 0.35,
    },
    // Harsh, with closed syllables.
    Style {
        onsets: "k g kr dr gr z b t kh d br v th",
        vowels: "a u o a u ar ur o",
        bridges: "z g k d b gd zd m sh kh rg",
        endings: "ak ug um ash gar dum oth uk az mar grod ul",
        long_share: 0.15,
    },
    // Of the northern coasts.
    Style {
        onsets: "h sk st v b r t fj s k tr gr n hv",
        vowels: "a e o u a ei au y i",
        bridges: "l r n ld nd ls rn m g s ng",
        endings: "vik heim by dal stad fjord nes holm und mark anger ey",
        long_share: 0.08,
    },
    // Open syllables, as on far islands.
    Style {
        onsets: "- h k m n p t l w r f",
        vowels: "a a o u i e ai au oa",
        bridges: "h k l m n p t ng r v",
        endings: "a ua oa ani ai iki anu ea olo ui apa",
        long_share: 0.6,
    },
    // Classical.
    Style {
        onsets: "- c v t s m l p br f fl tr n c",
        vowels: "a e i o u a au e",
        bridges: "r l n nt rc st v ll nd t s mn",
        endings: "ium ia um ona entum ina is ae ica anum ora etia",
        long_share: 0.35,
    },
    // Of the deserts.
    Style {
        onsets: "- q z h m s kh j b d sh t r",
        vowels: "a a i u a ay i",
        bridges: "r sh h b z m d hr q f l dd sr",
        endings: "an ah ir un iya at im ar ud abad if ara",
        long_share: 0.3,
    },
    // Of the steppe.
    Style {
        onsets: "- k t b s ch y kh d u m",
        vowels: "a o u e a u ai",
        bridges: "r l rg lt sh y z nk b rk g",
        endings: "an ul tai kent gol ur bek chi su ak tau dar",
        long_share: 0.35,
    },
    // Hissing, with clusters.
    Style {
        onsets: "v z br kr sl d m p r st l zh gr",
        vowels: "o e a i o e u",
        bridges: "l r v zh d sl br n sh tr m",
        endings: "ov ava ets in itsa ovo insk any ik ograd ensk no",
        long_share: 0.25,
    },
    // Of the shires.
    Style {
        onsets: "- w h b st br th c r m l d wh",
        vowels: "a e i o a e ea u",
        bridges: "l n r ck ll sh d m x rn t",
        endings: "ford ton ham wick bury ley mere stow combe field ing worth",
        long_share: 0.05,
    },
    // With short even beats.
    Style {
        onsets: "- k s t m n h y sh f ts",
        vowels: "a o i u a e o",
        bridges: "k m n r z g d sh t s w",
        endings: "a o ama awa ino ato ura uki ome ai aki i",
        long_share: 0.5,
    },
    // Of high forests.
    Style {
        onsets: "- t x ch tl c p m y z hu",
        vowels: "a o i e a u",
        bridges: "c l x t ch p tz y m n lt",
        endings: "an atl epec alco itlan apa ua al otl ico ul",
        long_share: 0.45,
    },
    // With nasal onsets.
    Style {
        onsets: "- mb k ng b s t m z w ny d l",
        vowels: "a u o e i a",
        bridges: "mb nd ng l k s w r nz b g",
        endings: "a e olo we ani umu esi ala o ongo iri",
        long_share: 0.5,
    },
    // Of the river plains.
    Style {
        onsets: "- k ch v p s d bh r m j n t",
        vowels: "a a i u a e",
        bridges: "r n nd v l sh dr t m nj th",
        endings: "apur avati am ali agar esh ika ur ana akot ini",
        long_share: 0.35,
    },
    // With doubled letters.
    Style {
        onsets: "- k h s t v r l p j m n",
        vowels: "a u i o e aa uu ai",
        bridges: "l kk r v nn t m s ll rv k",
        endings: "ola inen ava io ari ela amo isto oki ua emi",
        long_share: 0.25,
    },
];
