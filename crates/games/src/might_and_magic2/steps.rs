//! One instruction of a script, in English.

use winesap_research::Link;
use winesap_research::map::{Atlas, Square};

use super::area::{self, MAPS, square};
use super::fields::{SKILLS, SPELL_BOOK, condition, field};
use super::script::Instruction;

const CHOSEN: u8 = 9;

pub(super) struct Telling<'a> {
    pub(super) atlas: &'a Atlas,
    /// The rows that the steps so far have named.
    pub(super) links: Vec<Link>,
}

impl Telling<'_> {
    fn name(&mut self, table: &str, number: u8) -> String {
        let link = Link::row(table, number);
        let name = self.atlas.label(&link);
        self.links.push(link);
        name
    }

    /// Each kind once, with its count.
    pub(super) fn monsters(&mut self, instruction: &Instruction) -> String {
        let operands = &instruction.operands;
        let singles = operands[..10].iter().map(|&monster| (monster, 1));
        let mut groups: Vec<(u8, usize)> = Vec::new();
        for (monster, count) in singles.chain([(operands[10], operands[11].into())]) {
            match groups.iter_mut().find(|group| group.0 == monster) {
                Some(group) => group.1 += count,
                None if monster != 0 && count != 0 => groups.push((monster, count)),
                None => {}
            }
        }
        let named = |(monster, count)| format!("{count} {}", self.name("monsters", monster));
        groups.into_iter().map(named).collect::<Vec<_>>().join(", ")
    }

    fn item(&mut self, item: u8, charges: u8, bonus: u8) -> String {
        let mut name = self.name("items", item);
        if bonus & 0x3F != 0 {
            name += &format!(" +{}", bonus & 0x3F);
        }
        if bonus >= 0x40 {
            name +=
                &format!(" ({} only)", ["evil", "good", "neutral"][usize::from(bonus >> 6) - 1]);
        }
        if charges != 0 {
            name += &format!(" with {charges} charges");
        }
        name
    }

    fn treasure(&mut self, bytes: &[u8; 14]) -> String {
        let amounts = [(number(&bytes[..3]), "gold"), (number(&bytes[3..5]), "gems")];
        let amounts =
            amounts.iter().filter(|it| it.0 != 0).map(|(count, of)| format!("{count} {of}"));
        let items = (5..8).filter(|&at| bytes[at] != 0);
        let items = items.map(|at| self.item(bytes[at], bytes[at + 3], bytes[at + 6]));
        amounts.chain(items).collect::<Vec<_>>().join(", ")
    }

    fn change(&mut self, [who, at, keep, value]: [u8; 4]) -> String {
        let (field, whom) = (field(at), whom(who, "each member"));
        let cleared = !keep & !value;
        match (at, keep) {
            _ if who >= 0x80 => format!("Put that number in the {field} of {whom}."),
            (SKILLS, 0x0F | 0xF0) if value != 0 => {
                format!(
                    "Teach {whom} the skill {}.",
                    self.name("skills", (value >> 4).max(value & 0x0F))
                )
            }
            (0x43, 0) => format!("Make {whom} {}.", condition(value)),
            (_, 0) => format!("Set the {field} of {whom} to {value}."),
            _ if cleared == 0 => format!("Set the bits ${value:02X} in the {field} of {whom}."),
            _ if value == 0 => format!("Clear the bits ${cleared:02X} in the {field} of {whom}."),
            _ => format!(
                "Set the bits ${value:02X} and clear ${cleared:02X} in the {field} of {whom}."
            ),
        }
    }

    fn teach(&mut self, byte: u8, bits: u8) -> String {
        let (first, pupils) = match byte {
            0x80.. => (48, "clerics and paladins"),
            _ => (0, "sorcerers and archers"),
        };
        let Some(index) = (byte & 0x7F).checked_sub(SPELL_BOOK).filter(|&it| it < 6) else {
            return format!(
                "Set the bits ${bits:02X} in the {} of all {pupils}.",
                field(byte & 0x7F)
            );
        };
        let spells = (0..8).filter(|bit| bits >> bit & 1 != 0);
        let spells: Vec<_> =
            spells.map(|bit| self.name("spells", first + 8 * index + bit)).collect();
        format!("Teach {} to all {pupils}.", spells.join(" and "))
    }

    fn kin(&mut self, first: u8, second: u8) -> String {
        let mut name = |byte: u8| match first {
            0x80.. => self.name("races", byte & 0x0F),
            0x40.. => if byte & 0x0F == 0 { "man" } else { "woman" }.to_owned(),
            _ => self.name("classes", byte & 0x0F),
        };
        match first & 0xE0 {
            0 => format!(
                "Test whether the party has a {}, and no others but {}.",
                name(first),
                name(second)
            ),
            flags if flags & 0x20 != 0 => format!("Test whether any member is a {}.", name(first)),
            _ => format!("Test whether every member is a {}.", name(first)),
        }
    }

    fn variable(&mut self, number: u8) -> String {
        let name = match number {
            // These say which hirelings have been found.
            0..24 => {
                return format!("the flag for hiring {}", self.name("characters", 24 + number));
            }
            0x23 => "levitation",
            0x2B => "the overhead view outdoors",
            0x2C => "the overhead view indoors",
            0x84 => "the era",
            _ => return format!("variable {number}"),
        };
        name.to_owned()
    }

    /// `ahead` says where the script goes on if it skips so many instructions.
    pub(super) fn tell(&mut self, it: &Instruction, ahead: impl Fn(u8) -> String) -> String {
        let [a, b, c, d, ..] = it.operands;
        match it.code {
            0x01..=0x03 => "Say:".into(),
            0x04 => "Show above the door:".into(),
            0x05 => "Show on the wall:".into(),
            0x06 => "Show on a signpost:".into(),
            0x07 | 0x08 => "Wait for a key.".into(),
            0x09 | 0x0A => "Ask whether the player agrees.".into(),
            0x0B => "Show a picture.".into(),
            0x0C => match destination(it) {
                Some((map, to)) => {
                    let map = self.atlas.label(&Link::map(map, to));
                    format!(
                        "Go to {}{map}, and end.",
                        if to.is_some() { "" } else { "a random square of " }
                    )
                }
                None if a & 0x40 != 0 => "Go to a random place outdoors, and end.".into(),
                None => format!("Go to map {}, which does not exist.", a & 0x3F),
            },
            0x0D => format!("Play tune {a}."),
            0x0F => "End.".into(),
            0x10 => format!("If so, {}.", ahead(a)),
            0x11 => format!("If not, {}.", ahead(a)),
            0x12 => format!("Fight {}. After a victory, start again.", self.monsters(it)),
            0x13 => match self.monsters(it) {
                none if none.is_empty() => "Fight random monsters.".into(),
                some => format!("Fight {some}, and perhaps others. After a victory, start again."),
            },
            0x14 => "Remove this event until the map is loaded again, and end.".into(),
            0x15 if c == 0 => format!("Read the {} of {}.", field(b), whom(a, "all members")),
            0x15 => {
                format!("Test the bits ${c:02X} in the {} of {}.", field(b), whom(a, "any member"))
            }
            0x16 => format!("Test whether anyone has {}.", self.name("items", b)),
            0x17 => format!("Test {}.", self.variable(a)),
            0x18 => self.change([a, b, c, d]),
            0x19 if a >= 0x80 => "Give the item with that number, if there is room.".into(),
            0x19 => format!("Give {}, if there is room.", self.item(b, c, d)),
            0x1A => format!("Set {} to {b}.", self.variable(a)),
            0x1B => format!("Test whether that number is at least {a}."),
            0x1C => format!("Roll a number from 1 to {a}."),
            0x1D | 0x1E => "Pause.".into(),
            0x1F | 0x20 => {
                // Experience is always added in full.
                let size = if b == 0x31 { 3 } else { usize::from(c).min(3) };
                let amount = amount(a, &it.operands[3..3 + size]);
                let target = format!("the {} of {}", field(b), whom(a, "each member"));
                match it.code {
                    0x1F => format!("Add {amount} to {target}."),
                    _ => format!("Take {amount} from {target}, if there is that much."),
                }
            }
            0x21 => {
                let at = square(a);
                format!(
                    "Give the square {},{} the look ${b:02X} and the flags ${c:02X}.",
                    at.x, at.y
                )
            }
            0x22 => format!("Test whether the era is from {a} to {b}."),
            0x23 if a >= 0xB5 => {
                format!("Test whether the day is {}.", if a % 2 == 1 { "odd" } else { "even" })
            }
            0x23 => format!("Test whether the day is from {a} to {b}."),
            0x24 => format!("Take {} gold, if the party has that much.", number(&[a, b])),
            0x25 => format!("Take {a} gems, if the party has that many."),
            0x26 | 0x27 => "The player chooses a member.".into(),
            0x28 => format!("Take {}, if it is in a backpack.", self.name("items", b)),
            0x29 => "Wait for a key, and end.".into(),
            0x2A => format!("Leave a treasure to search for: {}.", self.treasure(&it.operands)),
            0x2B => format!("If the party has just won a fight here, {}.", ahead(a)),
            0x2C => format!("Let {a} years pass."),
            0x2D => self.kin(a, b),
            0x2E => self.teach(a, b),
            0x2F => "The player types an answer.".into(),
            0x30 => {
                let letters = it.operands[..10].iter().map(|&byte| 0x9A_u8.wrapping_sub(byte));
                let answer: String = letters.map(winesap_plaintext::visible).collect();
                format!("Test whether the answer is \"{}\".", answer.trim_end())
            }
            0x31 => format!("Do {} damage to {}.", amount(a, &[b, c]), whom(a, "each member")),
            0x32 => format!("Count the members with the skill {}.", self.name("skills", a)),
            code => format!("Run instruction {code}."),
        }
    }
}

/// The map that an instruction leads to, and the square unless that is random.
pub(super) fn destination(it: &Instruction) -> Option<(String, Option<Square>)> {
    let [map, place, ..] = it.operands;
    (it.code == 0x0C && map & 0x7F < MAPS)
        .then(|| (area::id(map & 0x7F), (map < 0x80).then(|| square(place))))
}

fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte))
}

/// With the high bit of `who`, the result of the last step takes the amount's place.
fn amount(who: u8, bytes: &[u8]) -> String {
    if who >= 0x80 { "that much".into() } else { number(bytes).to_string() }
}

fn whom(who: u8, all: &str) -> String {
    match who & 0x7F {
        0 => all.into(),
        CHOSEN => "the chosen member".into(),
        member => format!("member {member}"),
    }
}
