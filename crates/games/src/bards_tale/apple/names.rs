//! What the program calls things.

use super::code::Code;

/// There is no monster or item 0.
pub(super) const NUMBERS: usize = 128;

pub(super) struct Names {
    /// For one and for several.
    pub(super) monsters: Vec<Option<[String; 2]>>,
    pub(super) items: Vec<Option<String>>,
    pub(super) classes: Vec<String>,
    pub(super) races: Vec<String>,
    pub(super) item_types: Vec<String>,
    /// The first is that of a healthy character, and is empty.
    pub(super) conditions: Vec<String>,
}

impl Names {
    pub(super) fn of(program: &Code) -> Option<Self> {
        // The strings lie side by side, and a list has the offset of each.
        let by_offsets = |before: &str, count| -> Option<Vec<String>> {
            let [low, a, b, high] = program.marked(&format!("{before} == == AA A9 == 69 00 A8"))?;
            let offsets = program.bytes(super::code::address([a, b]), count)?;
            let first = super::code::address([low, high]);
            offsets.iter().map(|&offset| program.text(first + usize::from(offset))).collect()
        };
        let monsters = program.address("BD 00 04 0A A8 BE == ==")?;
        let items = program.address("8A 0A AA BC ?? ?? BD == == AA")?;
        let forms = |number: usize| program.forms(program.word(monsters + 2 * number)?);
        let mut conditions = by_offsets("A0 3E B1 ?? F0 ?? AA A9 == 18 7D", 8)?;
        conditions[0].clear();
        Some(Self {
            monsters: (0..NUMBERS).map(|number| Some(forms(number)?.0)).collect(),
            items: (0..NUMBERS).map(|number| program.text_in(items, number)).collect(),
            classes: by_offsets("A0 38 B1 0F AA A9 == 18 7D", 10)?,
            races: by_offsets("A0 39 B1 0F AA A9 == 18 7D", 7)?,
            item_types: by_offsets("29 0F A8 A9 == 18 79", 11)?,
            conditions,
        })
    }

    /// As in "3 Wolves".
    pub(super) fn group(&self, monster: u8, count: u8) -> String {
        match self.monsters.get(usize::from(monster)) {
            Some(Some(forms)) => format!("{count} {}", forms[usize::from(count != 1)]),
            _ => format!("{count} of monster {monster}"),
        }
    }

    pub(super) fn item(&self, number: u8) -> String {
        self.items.get(usize::from(number)).cloned().flatten().unwrap_or(format!("item {number}"))
    }
}
