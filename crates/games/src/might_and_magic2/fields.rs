//! The names of a character's bytes, for the scripts that change them.

pub(super) const SKILLS: u8 = 0x6D;
pub(super) const SPELL_BOOK: u8 = 0x6E;

pub(super) fn condition(byte: u8) -> String {
    const BITS: [&str; 7] =
        ["cursed", "silenced", "diseased", "poisoned", "asleep", "paralysed", "unconscious"];
    match byte {
        0 => "healthy".into(),
        0x81 => "dead".into(),
        0x82 => "stone".into(),
        0x80.. => "eradicated".into(),
        _ => {
            let bits = (0..7).filter(|bit| byte >> bit & 1 != 0);
            bits.map(|bit| BITS[bit]).collect::<Vec<_>>().join(" and ")
        }
    }
}

/// A byte of a character's record.
pub(super) fn field(at: u8) -> String {
    let name = match at {
        0x00 => "number in the roster",
        0x01 => "town and hireling byte",
        0x0C => "sex",
        0x0F => "class",
        0x10 => "base might",
        0x11 => "base intellect",
        0x12 => "base personality",
        0x13 => "base speed",
        0x14 => "base accuracy",
        0x15 => "base luck",
        0x1E => "thievery",
        0x20 => "most hit points",
        0x22 => "might",
        0x23 => "speed",
        0x24 => "accuracy",
        0x25 => "alignment",
        0x26 => "level",
        0x27 => "spell level",
        0x28 => "spell points",
        0x2A => "endurance",
        0x2B => "intellect",
        0x2C => "personality",
        0x2D => "luck",
        0x2F => "age",
        0x31 => "experience",
        0x38 => "gems",
        0x3A => "hit points",
        0x3C => "base hit points",
        0x3E => "gold",
        0x42 => "food",
        0x43 => "condition",
        0x44 => "base endurance",
        SKILLS => "skills",
        0x21 | 0x29 | 0x3B | 0x3D | 0x3F => return format!("second byte of the {}", field(at - 1)),
        0x40 => "third byte of the gold",
        0x4B..=0x50 => return format!("backpack item {}", at - 0x4A),
        0x57..=0x5C => return format!("charges of backpack item {}", at - 0x56),
        0x63..=0x68 => return format!("bonus of backpack item {}", at - 0x62),
        SPELL_BOOK..=0x73 => return format!("spell book's byte {}", at - SPELL_BOOK + 1),
        0x74..=0x7F => return format!("quest byte {}", at - 0x73),
        _ => return format!("byte {at}"),
    };
    name.into()
}
