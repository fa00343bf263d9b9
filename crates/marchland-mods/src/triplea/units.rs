//! The units of the game, with the values that TripleA's players know.

pub(super) struct Unit {
    pub name: &'static str,
    pub cost: u32,
    /// The options of its attachment, as `name=value` with spaces between.
    pub options: &'static str,
    /// Rows of dots, with spaces between.
    pub emblem: &'static str,
}

pub(super) const UNITS: [Unit; 8] = [
    Unit {
        name: "infantry",
        cost: 3,
        options: "movement=1 attack=1 defense=2 transportCost=2 artillerySupportable=true",
        emblem: "..#.. .###. #.#.# ..#.. .#.#. .#.#. .#.#.",
    },
    Unit {
        name: "artillery",
        cost: 4,
        options: "movement=1 attack=2 defense=2 transportCost=3 artillery=true",
        emblem: ".....## ...###. .###... ####... #.##...",
    },
    Unit {
        name: "armour",
        cost: 5,
        options: "movement=2 attack=3 defense=3 transportCost=3 canBlitz=true",
        emblem: "..###... ..###### .#####.. ######## .######.",
    },
    Unit {
        name: "fighter",
        cost: 10,
        options: "movement=4 attack=3 defense=4 isAir=true",
        emblem: "...#... ...#... ####### .#####. ...#... ...#... ..###..",
    },
    Unit {
        name: "transport",
        cost: 7,
        options: "movement=2 attack=0 defense=1 isSea=true transportCapacity=5",
        emblem: ".##.##.. .##.##.. ######## .######.",
    },
    Unit {
        name: "destroyer",
        cost: 8,
        options: "movement=2 attack=2 defense=2 isSea=true isDestroyer=true",
        emblem: "...#.... ...##... ######## .######.",
    },
    Unit {
        name: "battleship",
        cost: 20,
        options: "movement=2 attack=4 defense=4 isSea=true canBombard=true hitPoints=2",
        emblem: "....#.... ...###... ##.###.## ######### .#######.",
    },
    Unit {
        name: "factory",
        cost: 15,
        options: "isFactory=true",
        emblem: "......# ......# #.#.#.# ####### ####### #######",
    },
];
