//! A tokenised program, as it lies in memory and in a file of type A or BAS.

use super::tokenizer::list;

/// A line begins with the address of the next and its own number, and ends with a zero.
const LINE_OVERHEAD: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Program {
    /// Each line's number and tokens.
    lines: Vec<(u16, Vec<u8>)>,
    /// What follows the last line. Some programs carry machine code there.
    tail: Vec<u8>,
}

impl Program {
    pub(crate) fn from_lines(lines: impl IntoIterator<Item = (u16, Vec<u8>)>) -> Self {
        Self { lines: lines.into_iter().collect(), tail: Vec::new() }
    }

    /// From a file, with or without the two bytes of length that DOS 3.3 puts first.
    pub(crate) fn from_file(bytes: &[u8]) -> Option<Self> {
        let after_length = bytes.split_first_chunk().and_then(|(length, rest)| {
            let mut program = Self::from_image(rest)?;
            // DOS may count a byte more or less than the program has, and fills its last sector.
            let bare = rest.len() - program.tail.len();
            let counted = usize::from(u16::from_le_bytes(*length));
            (bare - 1..=rest.len() + 1).contains(&counted).then(|| {
                program.tail.truncate(counted.saturating_sub(bare));
                program
            })
        });
        after_length.or_else(|| Self::from_image(bytes))
    }

    /// The program may have been saved from any address, but its links must agree with each other.
    pub(crate) fn from_image(image: &[u8]) -> Option<Self> {
        let (program, links_agree) = Self::read(image);
        match &program.tail[..] {
            [_, 0, tail @ ..] if links_agree && !program.lines.is_empty() => {
                Some(Self { tail: tail.to_vec(), ..program })
            }
            _ => None,
        }
    }

    /// The lines of a file that is known to be a program. Protected ones have false links, which
    /// Applesoft mends as it loads them.
    pub(crate) fn salvage(image: &[u8]) -> Self {
        Self::read(image).0
    }

    /// The whole lines, with all that follows them as the tail, and whether their links agree.
    fn read(mut rest: &[u8]) -> (Self, bool) {
        let (mut lines, mut address, mut links_agree) = (Vec::new(), None, true);
        while let &[link_low, link_high @ 1..=0xFF, low, high, ref text @ ..] = rest
            && let Some(length) = text.iter().position(|&byte| byte == 0)
        {
            let link = usize::from(u16::from_le_bytes([link_low, link_high]));
            links_agree &=
                address.replace(link).is_none_or(|at| at + LINE_OVERHEAD + length == link);
            lines.push((u16::from_le_bytes([low, high]), text[..length].to_vec()));
            rest = &text[length + 1..];
        }
        (Self { lines, tail: rest.to_vec() }, links_agree)
    }

    pub(crate) fn lines(&self) -> &[(u16, Vec<u8>)] {
        &self.lines
    }

    /// The bytes of the program when it is loaded at `address`.
    pub(crate) fn image(&self, address: u16) -> Vec<u8> {
        let mut image = Vec::new();
        for (number, tokens) in &self.lines {
            let link = usize::from(address) + image.len() + LINE_OVERHEAD + tokens.len();
            image.extend((link as u16).to_le_bytes());
            image.extend(number.to_le_bytes());
            image.extend(tokens);
            image.push(0);
        }
        image.extend([0, 0]);
        image.extend(&self.tail);
        image
    }

    /// As `LIST` shows it, but with no line broken to fit the screen.
    pub(crate) fn list(&self) -> String {
        self.lines.iter().map(|(number, tokens)| format!("{number} {}\n", list(tokens))).collect()
    }
}
