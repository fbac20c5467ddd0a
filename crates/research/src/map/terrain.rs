//! How tiles are shown in text, and in pictures where the game's own art is not at hand.

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub name: String,
    /// What sets it apart from others of its name, such as a room's caption.
    pub detail: Option<String>,
    pub terrain: Terrain,
}

impl Tile {
    /// Its name without a number that only the details need, as those of streets.
    pub(super) fn family(&self) -> &str {
        let numbered =
            self.name.rsplit_once(' ').filter(|(_, number)| number.parse::<u8>().is_ok());
        numbered.filter(|_| !self.terrain.is_lettered).map_or(&self.name, |(family, _)| family)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Terrain {
    pub(super) sign: char,
    /// As `0xRRGGBB`.
    pub(super) colour: u32,
    /// In `render/symbols.svg`. It is drawn over the colour on each such square.
    pub(super) pattern: Option<&'static str>,
    /// Its sign is written on the square in pictures too.
    pub(super) is_lettered: bool,
}

const fn plain(sign: char, colour: u32) -> Terrain {
    Terrain { sign, colour, pattern: None, is_lettered: false }
}

const fn patterned(sign: char, colour: u32, pattern: &'static str) -> Terrain {
    Terrain { pattern: Some(pattern), ..plain(sign, colour) }
}

impl Terrain {
    pub const DEEP_WATER: Self = plain(' ', 0x9FC6E4);
    pub const WATER: Self = plain('~', 0xB5D6EE);
    pub const SHALLOWS: Self = plain('-', 0xC9E4F6);
    pub const SWAMP: Self = patterned(',', 0xC9D8B6, "reeds");
    pub const GRASS: Self = plain('.', 0xE9F0CF);
    pub const BRUSH: Self = patterned(':', 0xD5E5B0, "scrub");
    pub const FOREST: Self = patterned('&', 0xA9CC8F, "trees");
    pub const HILLS: Self = patterned('n', 0xE6D9AE, "hills");
    pub const MOUNTAINS: Self = patterned('A', 0xCDBBA0, "peaks");
    pub const SAND: Self = patterned('"', 0xF6E9BE, "scrub");
    pub const LAVA: Self = plain('!', 0xF09A6E);
    pub const MIST: Self = plain(';', 0xDDE3EC);
    pub const FIELD: Self = plain('%', 0xDDBDE6);
    pub const BRIDGE: Self = patterned('=', 0xD9B98C, "planks");
    pub const PATH: Self = plain('_', 0xF3E4CB);
    pub const FLOOR: Self = plain(' ', 0xFFFFFF);
    pub const CORRIDOR: Self = plain('.', 0xF1EBDD);
    pub const PAVING: Self = plain('\'', 0xEFECE6);
    pub const WALL: Self = plain('#', 0x77716A);
    pub const ROCK: Self = plain('o', 0xB3ACA2);
    pub const HOUSE: Self = plain('#', 0xD8CDBD);
    pub const BUILDING: Self = plain('B', 0xF1D9A0);
    pub const DOOR: Self = patterned('|', 0xE3B877, "door");
    pub const LOCKED_DOOR: Self = patterned('L', 0xE3B877, "lock");
    pub const BARRED_DOOR: Self = patterned('B', 0xE58F7A, "lock");
    pub const SECRET_DOOR: Self = patterned('s', 0xD9CFE8, "secret");
    pub const THING: Self = plain('*', 0xE8C9C0);

    /// A letter of a sign.
    pub fn letter(sign: char) -> Self {
        Self { is_lettered: true, ..plain(sign, 0xFAF3DC) }
    }

    /// A game's own tiles hide these from the player, so a map in them must show them.
    pub(super) fn is_disguised(self) -> bool {
        [Self::SECRET_DOOR, Self::LOCKED_DOOR, Self::BARRED_DOOR].contains(&self)
    }

    pub(super) fn is_letter(self) -> bool {
        self == Self::letter(self.sign)
    }

    /// For a number whose meaning is not known. Neighbouring numbers get distant hues.
    pub fn numbered(number: u8) -> Self {
        const SIGNS: &[u8] = b" 123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let channel = |step: u8| 0xFF - u32::from(number.wrapping_mul(step)) * 2 / 5;
        let sign = SIGNS.get(usize::from(number)).map_or('?', |&sign| sign.into());
        Self {
            is_lettered: true,
            ..plain(sign, channel(97) << 16 | channel(53) << 8 | channel(171))
        }
    }

    /// For the tiles of a layout file.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name.to_lowercase().as_str() {
            "deep water" | "sea" | "ocean" => Self { sign: '~', ..Self::DEEP_WATER },
            "water" | "river" => Self::WATER,
            "shallows" => Self::SHALLOWS,
            "swamp" => Self::SWAMP,
            "grass" => Self::GRASS,
            "brush" => Self::BRUSH,
            "forest" => Self::FOREST,
            "hills" => Self::HILLS,
            "mountains" => Self::MOUNTAINS,
            "sand" | "desert" => Self::SAND,
            "lava" => Self::LAVA,
            "bridge" => Self::BRIDGE,
            "path" | "road" => Self::PATH,
            "floor" => Self::FLOOR,
            "wall" => Self::WALL,
            "rock" => Self::ROCK,
            "door" => Self::DOOR,
            "locked door" => Self::LOCKED_DOOR,
            "secret door" => Self::SECRET_DOOR,
            _ => return None,
        })
    }

    pub fn called(self, name: impl Into<String>) -> Tile {
        Tile { name: name.into(), detail: None, terrain: self }
    }
}
