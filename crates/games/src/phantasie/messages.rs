//! The games' text. It is stored as its author typed it, backspaces and all, and the screen's
//! width breaks its lines.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use winesap_research::map::{Fault, Feature, Finding, Leftover};
use winesap_research::source::Data;

pub(super) const RETURN: u8 = 0x0D;
/// What stands for the rest of a text that is cut off.
pub(super) const DAMAGED: &str = "[the disk is damaged here]";
const BACKSPACE: u8 = 0x08;
/// The bell, the right arrow and Esc, which print nothing.
const UNPRINTED: [u8; 3] = [0x07, 0x15, 0x1B];
/// The routine that prints a message counts its bytes in the X register.
const LONGEST: usize = 256;
const SCREEN_WIDTH: usize = 40;
/// Phantasie I and II keep messages this far apart. A long one runs on into the next slot.
pub(super) const SLOT: usize = 40;

/// Where a message is printed.
#[derive(Clone, Copy)]
pub(super) enum Shown {
    OnScreen,
    /// One of Phantasie III, of this width. They have their own font.
    InWindow(usize),
}

impl Shown {
    pub(super) const WIDE_WINDOW: Self = Self::InWindow(15);
    pub(super) const NARROW_WINDOW: Self = Self::InWindow(8);

    pub(super) fn text(self, bytes: &[u8]) -> String {
        let width = if let Self::InWindow(width) = self { width } else { SCREEN_WIDTH };
        // Backspaces can take the cursor into the row above the message.
        let characters = printed(&[&vec![b' '; width], bytes].concat());
        let rows = characters.chunks(width);
        match self {
            Self::OnScreen => {
                let rows = rows.map(|row| String::from_iter(row).trim_end().to_owned());
                rows.collect::<Vec<_>>().join("\n").trim().to_owned()
            }
            // Rows this short are no help to a reader, so they are joined, and split words too.
            Self::InWindow(_) => {
                let rows = rows.map(|row| row.iter().map(glyph).collect::<String>());
                let join = |row: String| match row.trim_end().strip_suffix('-') {
                    Some(half) if half.ends_with(char::is_alphabetic) => half.to_owned() + "\0",
                    _ => row + " ",
                };
                let text = with_single_spaces(&rows.map(join).collect::<String>());
                text.replace("\0 ", "").replace('\0', "")
            }
        }
    }
}

/// The characters that are left on the screen, where a backspace only moves the cursor.
fn printed(bytes: &[u8]) -> Vec<char> {
    let (mut characters, mut cursor) = (Vec::new(), 0_usize);
    for ascii in bytes.iter().map(|byte| byte & 0x7F) {
        if ascii == BACKSPACE {
            cursor = cursor.saturating_sub(1);
        } else if (b' '..=b'~').contains(&ascii) {
            characters.resize(characters.len().max(cursor + 1), ' ');
            characters[cursor] = ascii.into();
            cursor += 1;
        }
    }
    characters
}

/// The windows' font has only the codes from `0` to `Z`, and draws its signs in place of others.
fn glyph(character: &char) -> char {
    match character {
        ':' => '-',
        ';' => '"',
        '<' => ',',
        '=' => ' ',
        '>' => '?',
        '?' => ')',
        '@' => ':',
        &other => other,
    }
}

pub(super) fn with_single_spaces(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn name(bytes: &[u8]) -> String {
    with_single_spaces(&String::from_iter(printed(bytes)))
}

pub(super) fn in_window_font(bytes: &[u8]) -> String {
    with_single_spaces(&printed(bytes).iter().map(glyph).collect::<String>())
}

/// What `INPUT` reads from a text file, each with its offset.
pub(super) fn fields(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let ends = |byte: &u8| byte & 0x7F == RETURN;
    bytes.split_inclusive(ends).scan(0, move |next, field| {
        let at = std::mem::replace(next, *next + field.len());
        field.split_last().filter(|it| ends(it.0)).map(|(_, field)| (at, field))
    })
}

fn is_key(byte: &u8) -> bool {
    matches!(byte & 0x7F, b' '..=b'~' | RETURN | BACKSPACE) || UNPRINTED.contains(&(byte & 0x7F))
}

/// Whether all of it could have come from the keyboard.
pub(super) fn is_typed(bytes: &[u8]) -> bool {
    bytes.iter().all(is_key)
}

/// Whether this is typed text that ends with a Return, and that the game can print.
fn is_message(bytes: &[u8]) -> bool {
    bytes.len() <= LONGEST && bytes.last().is_some_and(|it| it & 0x7F == RETURN) && is_typed(bytes)
}

pub(super) fn starts_with_message(bytes: &[u8]) -> bool {
    bytes.split_inclusive(|byte| byte & 0x7F == RETURN).next().is_some_and(is_message)
}

/// Whether most of it is messages, if only empty ones. Unused room may be zeros.
pub(super) fn is_text_area(bytes: &[u8]) -> bool {
    let parts = bytes.split_inclusive(|&byte| byte == 0 || byte & 0x7F == RETURN);
    let text: usize = parts.filter(|part| is_message(part)).map(<[u8]>::len).sum();
    2 * text > bytes.iter().filter(|&&byte| byte != 0).count()
}

/// The messages of one file, which remembers those that were read.
pub(super) struct Messages<'a> {
    data: &'a Data,
    /// The start of each, and its end.
    used: RefCell<BTreeMap<usize, usize>>,
    damaged: RefCell<BTreeSet<usize>>,
}

impl<'a> Messages<'a> {
    pub(super) fn of(data: &'a Data) -> Self {
        Self { data, used: RefCell::default(), damaged: RefCell::default() }
    }

    /// Without the Return that ends it. `None` if it is damaged, or not there.
    fn bytes(&self, at: usize) -> Option<&[u8]> {
        let rest = self.data.bytes.get(at..)?;
        let bytes = &rest[..rest.iter().take(LONGEST).position(|byte| byte & 0x7F == RETURN)?];
        // The game passes over a stray control code.
        (bytes.iter().filter(|byte| !is_key(byte)).count() <= bytes.len().min(80) / SLOT)
            .then_some(bytes)
    }

    /// The message that starts at this offset, if it is whole and says anything.
    pub(super) fn whole(&self, at: usize, shown: Shown) -> Option<String> {
        let bytes = self.bytes(at)?;
        self.used.borrow_mut().insert(at, at + bytes.len());
        Some(shown.text(bytes)).filter(|text| text.contains(char::is_alphanumeric))
    }

    /// The same, or what is left of a damaged one.
    pub(super) fn read(&self, at: usize, shown: Shown) -> Option<String> {
        let rest = self.data.bytes.get(at..)?;
        // A slot that was never used may be zeros.
        let after_zeros = &rest[rest.iter().take_while(|&&byte| byte == 0).count()..];
        if self.bytes(at).is_some() || after_zeros.is_empty() || starts_with_message(after_zeros) {
            return self.whole(at, shown);
        }
        let sound = &rest[..rest.iter().take(LONGEST).take_while(|byte| is_key(byte)).count()];
        self.used.borrow_mut().insert(at, at + sound.len());
        self.damaged.borrow_mut().insert(at);
        // A few letters may be chance.
        let start = Some(shown.text(sound) + " ").filter(|start| start.len() > SLOT / 2);
        Some(start.unwrap_or_default() + DAMAGED)
    }

    /// Of the messages that were read.
    pub(super) fn damage(&self) -> Vec<Finding> {
        let detail = "other data stands in a message";
        let finding =
            |&at: &usize| Finding::new(Fault::DamagedText, None, detail, self.data.locate(at));
        self.damaged.borrow().iter().map(finding).collect()
    }

    pub(super) fn attach(&self, feature: Feature, at: Option<usize>, shown: Shown) -> Feature {
        match at.and_then(|at| Some((self.read(at, shown)?, at))) {
            Some((text, at)) => feature.with_text(text, self.data.locate(at)),
            None => feature,
        }
    }

    /// Those of the messages at these offsets that were not read.
    pub(super) fn unused(
        &self,
        starts: impl Iterator<Item = usize>,
        has_windows: bool,
    ) -> Vec<Leftover> {
        let is_unused = |at: &usize| self.used.borrow().range(..=*at).all(|(_, end)| end < at);
        let leftover = |at: usize| {
            let bytes = self.bytes(at).filter(|bytes| is_typed(bytes))?;
            let is_for_window = has_windows && bytes.contains(&b'=');
            let shown = if is_for_window { Shown::WIDE_WINDOW } else { Shown::OnScreen };
            Some(Leftover { text: self.whole(at, shown)?, at: self.data.locate(at) })
        };
        starts.filter(is_unused).filter_map(leftover).collect()
    }
}
