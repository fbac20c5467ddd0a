//! Text as the engine stores it: high ASCII, with a zero for a line break.

use anyhow::{Result, bail};
use winesap_plaintext::UNREADABLE;

/// The game's font has symbols in place of these, and one of them would end the text.
const TAKEN: &str = "\\_|`^~{}";

/// Uses the nearest ASCII for characters that the Apple lacks. It does not add the end.
pub fn encode_text(text: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for c in text.chars() {
        let nearest = match c {
            '\n' => {
                bytes.push(0);
                continue;
            }
            _ if c == UNREADABLE.0 => bail!(UNREADABLE.1),
            '\t' => Some(" "),
            '—' => Some("-"),
            _ if c.is_control() => None,
            // For an accent that stands apart from its letter, this is empty.
            _ => winesap_plaintext::nearest_ascii(c),
        };
        let is_missing = |it: char| it.is_control() || TAKEN.contains(it);
        let Some(nearest) = nearest.filter(|it| !it.contains(is_missing)) else {
            bail!("the game cannot show the character {c:?}. Write it another way");
        };
        bytes.extend(nearest.bytes().map(|byte| byte | 0x80));
    }
    Ok(bytes)
}
