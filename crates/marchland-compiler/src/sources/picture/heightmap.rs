//! Telling a heightmap from a mask, and finding its sea level.

use marchland_formats::Image;

use super::Palette;
use super::colour::is_grey;

/// A heightmap may have this share of coloured pixels, as in a caption.
const COLOURED_SHARE: f64 = 0.01;
/// So few of the darkest or lightest pixels are specks, and do not count towards the range of shades.
const SPECK_SHARE: f64 = 0.0005;
/// Beside its commonest shade, a mask is mostly in this many others.
const MASK_SHADES: usize = 3;
const MASK_SHARE: f64 = 0.7;
/// A mask's two sides keep within this share of the range from its ends, however noisy they are.
const MASK_BAND: f64 = 0.15;

/// A notch is at most this full, against the bins within `NOTCH_REACH` on either side.
const NOTCH_DEPTH: f64 = 0.5;
const NOTCH_REACH: usize = 4;
/// Those must hold this share of the image, or the notch is chance.
const NOTCH_WALL_SHARE: f64 = 0.004;
/// More notches than this are the comb that stretching the levels leaves.
const MAX_NOTCHES: usize = 3;
/// The sea covers at least the first share of a map, and at most the second.
const SEA_SHARES: [f64; 2] = [0.08, 0.97];
/// A sea floor keeps within this share of the range from its commonest shade, and so covers `FLOOR_SHARE` of the map.
const FLOOR_BAND: f64 = 0.04;
const FLOOR_SHARE: f64 = 0.3;
/// It ends where a bin has this share of the pixels of its commonest.
const FLOOR_FOOT: f64 = 0.1;
/// The sea levels of Crusader Kings III, Azgaar's generator and Hearts of Iron IV.
const USUAL_LEVELS: [f64; 3] = [19.0, 50.0, 94.0];
/// With nothing to go by, this share of the map is made sea.
const GUESSED_SEA_SHARE: f64 = 0.4;

/// An image whose greys are heights. Shades run from 0 for black to 255 for white, whatever the file's depth.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Heightmap {
    /// The lightest shade that is sea.
    pub sea_level: f64,
    /// Why it is taken to be there.
    pub evidence: &'static str,
    pub sea_share: f64,
    pub lightest: f64,
}

impl Heightmap {
    /// Nothing if the image is coloured, or is a mask.
    pub fn of(image: &Image, palette: &Palette) -> Option<Self> {
        let coloured = palette.swatches.iter().filter(|swatch| !is_grey(swatch.colour));
        if palette.share(coloured.map(|swatch| swatch.pixels).sum()) > COLOURED_SHARE {
            return None;
        }
        let shades = Histogram::of(image);
        if shades.is_of_a_mask() {
            return None;
        }
        let lightest = shades.tops[shades.tops.len() - 1];
        if let Some([black, white]) = image.value_range().filter(|[black, white]| *black < 0.0 && *white > 0.0) {
            let sea_level = (f64::from(-black / (white - black)) * 255_000.0).ceil() / 1000.0;
            let sea_share = shades.share_up_to(shades.tops.partition_point(|&top| top <= sea_level).saturating_sub(1));
            return Some(Self { sea_level, evidence: "the file's own numbers pass 0 there", sea_share, lightest });
        }
        let (bin, evidence) = shades.sea_level();
        Some(Self { sea_level: shades.tops[bin], evidence, sea_share: shades.share_up_to(bin), lightest })
    }
}

/// The shades from an image's darkest to its lightest, in at most 256 bins of one width.
struct Histogram {
    /// The share of the image in each.
    shares: Vec<f64>,
    /// The lightest shade of each, rounded up to two decimals.
    tops: Vec<f64>,
}

impl Histogram {
    fn of(image: &Image) -> Self {
        let mut counts = vec![0_u64; 1 << 16];
        for y in 0..image.height {
            for grey in image.greys(y) {
                counts[(grey * 65535.0 + 0.5) as usize] += 1;
            }
        }
        let used: Vec<usize> = (0..counts.len()).filter(|&level| counts[level] > 0).collect();
        let (darkest, lightest) = (used[0], used[used.len() - 1]);
        let mut gaps: Vec<usize> = used.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_unstable();
        let usual_gap = gaps.get(gaps.len() / 2).copied().unwrap_or(1);
        let width = usual_gap.max((lightest - darkest).div_ceil(255));

        let bins = (lightest - darkest).div_ceil(width) + 1;
        let mut shares = vec![0.0; bins];
        for level in used {
            shares[(level - darkest).div_ceil(width)] += counts[level] as f64 / (image.width * image.height) as f64;
        }
        let top = |bin: usize| (((darkest + bin * width).min(lightest) * 100).div_ceil(257)) as f64 / 100.0;
        Self { shares, tops: (0..bins).map(top).collect() }
    }

    fn share_up_to(&self, bin: usize) -> f64 {
        self.shares[..=bin].iter().sum()
    }

    /// The first bin by which a share of the image is passed.
    fn bin_passing(&self, share: f64) -> usize {
        (0..self.shares.len()).find(|&bin| self.share_up_to(bin) > share).unwrap_or(self.shares.len() - 1)
    }

    /// The fullest bin from one on. The last does not count, since it may hold all the peaks that were cut off.
    fn fullest(&self, first: usize) -> usize {
        (first..self.shares.len() - 1).rev().max_by(|&a, &b| self.shares[a].total_cmp(&self.shares[b])).unwrap_or(first)
    }

    /// A mask has a few flat shades, or two noisy ones, and little between.
    fn is_of_a_mask(&self) -> bool {
        let mut falling = self.shares.clone();
        falling.sort_by(|a, b| b.total_cmp(a));
        let flat: f64 = falling.iter().skip(1).take(MASK_SHADES).sum();
        if flat >= MASK_SHARE * (1.0 - falling[0]) - 1e-9 {
            return true;
        }
        let (darkest, lightest) = (self.bin_passing(SPECK_SHARE), self.bin_passing(1.0 - SPECK_SHARE));
        let band = ((lightest - darkest) as f64 * MASK_BAND) as usize;
        let dark = self.share_up_to(darkest + band);
        let light: f64 = self.shares[lightest - band..].iter().sum();
        1.0 - dark - light <= 2.0 * light.min(dark)
    }

    /// The last bin of sea, and why.
    fn sea_level(&self) -> (usize, &'static str) {
        if let Some(notch) = self.notch() {
            return (notch, "the ground steps up there, as at a shore");
        }
        match self.floor() {
            Some(foot) => match self.shelf(foot) {
                Some(usual) => (usual, "a shelf rises towards it, and map tools often have it there"),
                None => (foot, "the level sea floor ends there"),
            },
            None => (self.bin_passing(GUESSED_SEA_SHARE), "that is a guess, since the image shows no shore"),
        }
    }

    /// A shade that is far rarer than those on both sides: map tools keep the land a little above the water.
    fn notch(&self) -> Option<usize> {
        let highest = |bins: &[f64]| bins.iter().copied().fold(0.0, f64::max);
        let mut notches: Vec<(f64, usize)> = Vec::new();
        for bin in 1..self.shares.len() - 1 {
            let left = highest(&self.shares[bin.saturating_sub(NOTCH_REACH)..bin]);
            let right = highest(&self.shares[bin + 1..(bin + 1 + NOTCH_REACH).min(self.shares.len())]);
            let (own, wall) = (self.shares[bin], left.min(right));
            let is_lowest = own < self.shares[bin - 1] && own <= self.shares[bin + 1];
            let is_likely = (SEA_SHARES[0]..SEA_SHARES[1]).contains(&self.share_up_to(bin));
            if is_lowest && is_likely && wall >= NOTCH_WALL_SHARE && own <= NOTCH_DEPTH * wall {
                notches.push((own / wall, bin));
            }
        }
        let deepest = notches.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        (notches.len() <= MAX_NOTCHES).then_some(deepest.1)
    }

    /// The last bin of a wide, level floor under most of the rest.
    fn floor(&self) -> Option<usize> {
        let (peak, last) = (self.fullest(0), self.shares.len() - 1);
        let band = (last as f64 * FLOOR_BAND).ceil() as usize;
        let in_band: f64 = self.shares[peak.saturating_sub(band)..=(peak + band).min(last)].iter().sum();
        let is_level = self.shares[peak] >= SEA_SHARES[0] / 2.0 && self.shares.get(peak + 1)? * 4.0 < self.shares[peak];
        if peak * 3 > last * 2 || !(is_level || in_band >= FLOOR_SHARE) {
            return None;
        }
        let ends_at = |bin: &usize| self.shares[bin + 1] < FLOOR_FOOT * self.shares[peak];
        if is_level { Some(peak) } else { (peak..(peak + 4 * band).min(last)).find(ends_at) }
    }

    /// Above a floor that is only the deep sea, cut off, shades grow commoner up to the shore: on Earth most ground
    /// lies near sea level.
    fn shelf(&self, foot: usize) -> Option<usize> {
        let commonest = self.fullest(foot + 1);
        let slope = &self.shares[foot + 1..(foot + 1 + NOTCH_REACH).min(commonest.max(foot + 1))];
        let rises = slope.len() == NOTCH_REACH
            && slope.iter().all(|&share| share > 0.0 && share * 4.0 < self.shares[commonest]);
        let is_near = |level: &f64| (self.tops[commonest] / level - 1.0).abs() < 1.0 / 3.0;
        let usual = USUAL_LEVELS.into_iter().find(is_near).filter(|_| rises)?;
        self.tops.iter().position(|&top| top >= usual)
    }
}
