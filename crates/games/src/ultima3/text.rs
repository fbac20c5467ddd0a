//! The messages that stand in the game's code.

use winesap_research::text::Passage;

use super::code::{Code, decimal};
use super::disks::Disks;
use super::shops::KINDS;

const FILES: [(&str, &str); 6] = [
    ("ULT3", "messages"),
    ("SUBS", "messages"),
    ("SHNE", "shrines"),
    ("END", "ending"),
    ("BOOT", "menus"),
    ("TEST", "menus"),
];

pub(super) fn passages(disks: &Disks) -> Vec<Passage> {
    let shops = (0..KINDS.len()).map(|kind| (format!("SHP{kind}"), "shops", Some(kind)));
    let others = FILES.map(|(name, group)| (name.to_owned(), group, None));
    let mut passages = Vec::<Passage>::new();
    for (name, group, shop) in shops.chain(others) {
        // Versions without music have no test for the sound card.
        let data = if name == "TEST" { disks.file(&name) } else { disks.needed(&name, 1) };
        let Some(code) = data.map(Code::overlay) else { continue };
        let mut end = None;
        for message in code.messages() {
            // Only the place of the next line and the call stand between the lines of a page.
            let call = message.start - 3;
            let is_next_line =
                end == call.checked_sub(5) && code.data.byte(call.wrapping_sub(4)) == Some(0xA2);
            end = Some(message.end);
            if let Some(last) = passages.last_mut().filter(|_| is_next_line) {
                last.text = format!("{}\n{}", last.text, message.text);
                continue;
            }
            let passage = Passage::new(group, message.text, code.locate(message.start));
            passages.push(Passage { title: shop.map(|kind| title(code, kind, call)), ..passage });
        }
    }
    passages
}

/// The pub and the oracle choose their words by the gold that they are given.
fn title(code: Code<'_>, kind: usize, call: usize) -> String {
    let limit = match code.data.bytes[..call] {
        [.., 0xC9, limit, 0xB0, _] => decimal(&[limit]),
        _ => None,
    };
    match (KINDS[kind], limit) {
        (shop @ "pub", Some(limit)) => format!("{shop}, for less than {limit} gold"),
        (shop @ "oracle", Some(limit @ 1..)) => format!("{shop}, for {} gold", 100 * (limit - 1)),
        (shop, _) => shop.to_owned(),
    }
}
