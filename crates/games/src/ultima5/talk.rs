//! A conversation: packed strings, with commands among their letters.

use winesap_research::Link;
use winesap_research::source::{Data, Location};

use super::program::{END, Tree, flowing};
use super::tables::{ITEM_COUNT, ITEMS};

const NEXT_STRING: u8 = 0x80;
/// In place of an answer, it means that the next keyword's is given.
const SAME_AS_NEXT: u8 = 0x87;
/// Before its label, it starts a part, which may ask the party something. A label alone goes there.
const PART: u8 = 0x90;
/// Two conversations have an answer where a keyword should be.
const LONGEST_KEYWORD: usize = 15;
const LAST_LABEL: u8 = 0x9F;
/// What is given for `A`, `B` and so on. Lower numbers are items.
const GIFTS: [&str; 11] = [
    "food",
    "gold",
    "a key",
    "a gem",
    "a torch",
    "a grapple",
    "a carpet",
    "a sextant",
    "a spyglass",
    "a badge",
    "a skull key",
];

pub(super) struct Conversation {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) gifts: Vec<Link>,
    pub(super) at: Location,
}

impl Conversation {
    /// Five strings that everyone has, keywords with their answers, and then the parts.
    pub(super) fn read(tree: &Tree, block: &Data) -> Option<Self> {
        let bytes = tree.unpack(&block.bytes, END)?;
        let strings: Vec<&[u8]> = bytes.split(|&it| it == NEXT_STRING).collect();
        let (&[name, looks, greeting, job, farewell], rest) = strings.split_first_chunk()?;
        let end = rest.iter().position(|it| it.starts_with(&[PART, LAST_LABEL]))?;
        let is_letter = |byte: &u8| *byte >= 0xA0 && *byte != b'"' | 0x80;
        let plain = flowing(name.split(|it| !is_letter(it)).next()?);
        let name_alone = Some(plain.trim_end_matches('.')).filter(|it| !it.is_empty());
        let shown = name_alone.map_or_else(|| flowing(looks), str::to_owned);
        let mut talk =
            Self { name: shown, text: String::new(), gifts: Vec::new(), at: block.locate(0) };
        for (topic, reply) in [
            ("Name", name),
            ("Looks", looks),
            ("Greeting", greeting),
            ("JOB", job),
            ("BYE", farewell),
        ] {
            talk.say(topic, reply);
        }
        for part in rest[..end].chunk_by(|_, next| next.first() != Some(&PART)) {
            let [[PART, label, opening @ ..], replies @ ..] = part else {
                talk.answer("", part);
                continue;
            };
            talk.say(&format!("Part {}", label & 15), opening);
            if let [otherwise, answers @ ..] = replies {
                talk.answer("- ", answers);
                talk.say("- Otherwise", otherwise);
            }
        }
        talk.text.pop();
        Some(talk)
    }

    fn answer(&mut self, indent: &str, mut pairs: &[&[u8]]) {
        let mut keywords = Vec::new();
        while let [keyword, rest @ ..] = pairs {
            pairs = rest;
            if keyword.len() > LONGEST_KEYWORD {
                self.say(&format!("{indent}With no keyword"), keyword);
                continue;
            }
            keywords.push(flowing(keyword).to_uppercase());
            if let Some(answer) = pairs.split_off_first().filter(|it| **it != [SAME_AS_NEXT]) {
                self.say(&format!("{indent}{}", keywords.join(", ")), answer);
                keywords.clear();
            }
        }
    }

    /// The game puts quotes around each string, so those inside it only break it up.
    fn say(&mut self, topic: &str, string: &[u8]) {
        let (mut text, mut bytes) = (String::new(), string.iter().copied());
        while let Some(byte) = bytes.next() {
            let mut operand = || bytes.next().unwrap_or(0) & 0x7F;
            let label = |label: u8| match label {
                0x7F => "stop".to_owned(),
                _ => format!("part {}", label & 15),
            };
            let command = match byte {
                0x81 => {
                    text.push_str("[your name]");
                    continue;
                }
                0x82 => "leaves".to_owned(),
                0x84 => "joins the party".to_owned(),
                0x85 => {
                    let digits = [operand(), operand(), operand()];
                    format!("takes {} gold", flowing(&digits).trim_start_matches('0'))
                }
                0x86 => self.gift(operand()),
                SAME_AS_NEXT => "goes on with the next answer".to_owned(),
                0x88 => "asks your name".to_owned(),
                0x89 => "karma +1".to_owned(),
                0x8A => "karma -1".to_owned(),
                0x8B => "calls the guards".to_owned(),
                0x8C => format!("if you have met: {}", label(operand())),
                0x91..=LAST_LABEL => label(byte),
                0xFE => format!("with karma {} or more: {}", operand(), label(operand())),
                0xFF => label(0x7F),
                // Pauses, and the switch to runes and back.
                0x83 | 0x8E | 0x8F => continue,
                _ => {
                    text.push(if byte == b'"' | 0x80 { ' ' } else { char::from(byte & 0x7F) });
                    continue;
                }
            };
            text.push_str(&format!(" [{command}] "));
        }
        let text = flowing(text.as_bytes());
        if !text.is_empty() {
            self.text.push_str(&format!("{topic}: {text}\n"));
        }
    }

    fn gift(&mut self, number: u8) -> String {
        if number < ITEM_COUNT {
            self.gifts.push(Link::row(ITEMS, number));
        }
        let gift = GIFTS.get(usize::from(number.wrapping_sub(b'A')));
        gift.map_or(format!("gives item {number}"), |gift| format!("gives {gift}"))
    }
}
