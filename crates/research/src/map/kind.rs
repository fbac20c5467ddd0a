//! The kinds of thing on a square, and how each is shown.

use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    /// Kinds are shown in this order.
    rank: u8,
    pub name: Cow<'static, str>,
    /// In text. Most specials share one, and are told apart in the list under the map.
    pub(super) sign: Cow<'static, str>,
    /// In `render/symbols.svg`. One with none is shown by its sign.
    pub(super) icon: Option<&'static str>,
}

macro_rules! kinds {
    ($($rank:literal $constant:ident $name:literal $sign:literal $icon:literal,)*) => {
        impl Kind {
            $(pub const $constant: Self = Self {
                rank: $rank,
                name: Cow::Borrowed($name),
                sign: Cow::Borrowed($sign),
                icon: Some($icon),
            };)*

            fn all() -> Vec<Self> {
                vec![$(Self::$constant),*]
            }
        }
    };
}

kinds! {
    0 STAIRS_UP "stairs up" "^" "up",
    1 STAIRS_DOWN "stairs down" "v" "down",
    2 PORTAL_UP "portal up" "()" "portal-up",
    3 PORTAL_DOWN "portal down" "[]" "portal-down",
    4 ELEVATOR "elevator" "E" "elevator",
    5 CHUTE "chute" "[]" "portal-down",
    6 EXIT "exit" "^" "up",
    10 TOWN "town" "T" "town",
    11 CASTLE "castle" "C" "castle",
    12 DUNGEON "dungeon" "D" "cave",
    13 SHRINE "shrine" "+" "shrine",
    14 PLACE "place" "P" "place",
    15 PERSON "person" "@" "person",
    16 ROOM "room" "R" "room",
    17 CHEST "chest" "$" "chest",
    20 MESSAGE "message" "S" "message",
    21 EVENT "event" "S" "event",
    22 TELEPORT "teleport" "S" "teleport",
    23 FIGHT "fixed fight" "S" "fight",
    24 SPINNER "spinner" "S" "spinner",
    25 ANTI_MAGIC "anti-magic" "S" "anti-magic",
    26 SMOKE "smoke" "S" "smoke",
    27 DRAIN "hit point drain" "S" "drain",
    28 REGENERATION "spell point regeneration" "S" "regeneration",
    29 STASIS "stasis" "S" "stasis",
    30 FOUNTAIN "fountain" "F" "fountain",
    31 ORB "orb" "O" "orb",
    32 FIELD "field" "%" "smoke",
    33 ROCK "solid rock" "##" "rock",
    34 UNLISTED "special with no entry" "S" "unknown",
    40 TRAP "trap" "X" "trap",
    41 PIT "pit" "X" "pit",
    50 ENCOUNTER "random encounter" "." "encounter",
    51 CAPTION "caption" "c" "caption",
    60 DARK "darkness" "//" "dark",
    // These borrow icons, whose names go on standing for the kinds above.
    7 DOOR "way in" "O" "place",
    18 OBJECT "object" "$" "chest",
    19 FOE "foe" "M" "fight",
}

impl Kind {
    /// Whether a label of it only says which sort it is, as "winds" does of a trap.
    pub(super) fn is_named_by_kind(&self) -> bool {
        ["trap", "fountain", "field", "room", "fixed fight", "inn"].contains(&&*self.name)
    }

    /// One character, for a display that has more than ASCII.
    pub fn symbol(&self) -> char {
        match self.icon.unwrap_or_default() {
            "up" => '↑',
            "down" => '↓',
            "portal-up" => '▲',
            "portal-down" => '▼',
            "elevator" => '↕',
            "message" => '¶',
            "event" => '!',
            "teleport" => '→',
            "fight" => '†',
            "spinner" => '↻',
            "anti-magic" => 'Ø',
            "smoke" => '≈',
            "drain" => '−',
            "regeneration" => '+',
            "stasis" => '=',
            "rock" => '■',
            "trap" | "pit" => '×',
            "dark" => '●',
            "unknown" => '?',
            _ => self.sign.chars().next().unwrap_or('?'),
        }
    }

    /// Whether it can be seen from another square, and so is in the game's own tiles.
    pub fn is_in_plain_sight(&self) -> bool {
        *self < Self::MESSAGE
    }

    /// Another kind with this one's icon.
    pub const fn called(&self, name: &'static str, sign: &'static str) -> Self {
        let (name, sign) = (Cow::Borrowed(name), Cow::Borrowed(sign));
        Self { rank: self.rank, name, sign, icon: self.icon }
    }

    /// A known kind, or a new one that is shown by its first letter.
    pub(crate) fn named(name: &str) -> Self {
        let wanted = name.replace(['_', '-'], " ").to_lowercase();
        let is_meant =
            |kind: &Self| kind.name.replace('-', " ") == wanted || kind.icon == Some(&wanted);
        Self::all().into_iter().find(is_meant).unwrap_or_else(|| {
            let letter = name.chars().find(char::is_ascii_alphanumeric).unwrap_or('?');
            let sign = letter.to_ascii_uppercase().to_string().into();
            Self { rank: 35, name: name.to_owned().into(), sign, icon: None }
        })
    }
}
