//! The forty places that can be entered, which are numbered from 1, and the ids of their maps.

use winesap_research::map::Square;

use super::program::{Program, square_in, string};
use super::sides::Sides;

pub(super) const FIRST_DUNGEON: u8 = 33;
pub(super) const LAST: u8 = 40;
/// The only one of the first 32 that lies in the Underworld.
pub(super) const WRECK: u8 = 25;
/// The floor of a basement, and of the Underworld.
pub(super) const BELOW: u8 = 0xFF;
pub(super) const SURFACE: &str = "britannia";
pub(super) const UNDERWORLD: &str = "underworld";

#[derive(Default)]
pub(super) struct Places(Vec<(String, Square)>);

impl Places {
    pub(super) fn new(sides: &Sides) -> Self {
        let read = |program| Self::read(&program, sides.program("ID"));
        sides.program("EY").and_then(read).unwrap_or_default()
    }

    fn read(entering: &Program, looking: Option<Program>) -> Option<Self> {
        let [xs, ys] = entering.lists("A2 27 BD LL HH C5 00 D0 ?? BD LL HH C5 01")?;
        let names = entering.list("68 A0 LL A2 HH 4C")?;
        let sorts = entering.list("E9 0F A0 LL A2 HH 20")?;
        // The last dungeon is named only when the party looks at its sealed entrance.
        let sealed = looking.and_then(|it| {
            let [low, high] = it.lists("D0 FA BD LL HH 85 98 BD LL HH 85 99 A0 00")?;
            string(&it.at(u16::from_le_bytes([low.byte(7)?, high.byte(7)?]).into())?, 0u8)
        });
        let place = |place: u8| {
            let name = string(&names, place).or_else(|| match place {
                17 | 18 => string(&sorts, 31 - place),
                LAST => sealed.clone(),
                _ => Some(format!("{} {place}", string(&sorts, 1u8)?)),
            });
            let name = name.map_or(format!("Place {place}"), |it| capitalised(&it));
            Some((name, square_in(&xs, &ys, usize::from(place) - 1)?))
        };
        (1..=LAST).map(place).collect::<Option<_>>().map(Self)
    }

    pub(super) fn are_named(&self) -> bool {
        !self.0.is_empty()
    }

    fn get(&self, place: u8) -> Option<&(String, Square)> {
        self.0.get(usize::from(place).checked_sub(1)?)
    }

    pub(super) fn name(&self, place: u8) -> String {
        self.get(place).map_or(format!("Place {place}"), |it| it.0.clone())
    }

    /// It is the same in both worlds.
    pub(super) fn entrance(&self, place: u8) -> Option<Square> {
        self.get(place).map(|it| it.1)
    }

    pub(super) fn id(&self, place: u8) -> String {
        let name = self.name(place).to_lowercase().replace(' ', "-");
        let name = name.trim_start_matches("the-");
        name.chars().filter(|&it| it.is_ascii_alphanumeric() || it == '-').collect()
    }

    /// The game counts floors from 0. In ids the basement is 0, and the ground floor 1.
    pub(super) fn floor_id(&self, place: u8, floor: u8) -> String {
        match (place, floor) {
            (0, BELOW) => UNDERWORLD.to_owned(),
            (0, _) => SURFACE.to_owned(),
            _ => format!("{}-{}", self.id(place), floor.wrapping_add(1)),
        }
    }
}

/// The game has most names in capitals.
pub(super) fn capitalised(name: &str) -> String {
    let word = |word: &str| {
        let mut word = word.to_ascii_lowercase();
        if let Some(first) = word.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        word
    };
    let name = name.trim_end_matches('!');
    name.split(' ').map(word).collect::<Vec<_>>().join(" ").replace(" Of ", " of ")
}
