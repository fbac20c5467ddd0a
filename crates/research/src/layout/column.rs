//! A column of a layout's table: how some bytes of each record become a value.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use winesap_plaintext::visible;

use super::bits::Bits;
use crate::link::Link;
use crate::table::Cell;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    #[default]
    Number,
    Signed,
    /// Two decimal digits in each byte.
    Bcd,
    /// One digit of some `base` in each byte, or in each word if a byte cannot hold it.
    Digits,
    /// Applesoft's five bytes.
    Float,
    Text,
    Raw,
    /// No bytes, but the row's own number.
    Row,
}

/// Written out, or the key of a list under `[names]`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give a list of names, or the key of one under [names]")]
enum Names {
    Listed(Vec<String>),
    Shared(String),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "give a byte, or \"high bit\" or \"low bit\"")]
enum Ending {
    Byte(u8),
    LastLetter(Mark),
}

/// The state of bit 7 in a string's last letter.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
enum Mark {
    #[serde(rename = "high bit")]
    High,
    #[serde(rename = "low bit")]
    Low,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Column {
    pub(super) name: String,
    pub(super) unit: Option<String>,
    pub(super) file: Option<String>,
    pub(super) stride: Option<u16>,
    #[serde(default)]
    at: u32,
    #[serde(default, rename = "type")]
    kind: Type,
    size: Option<u8>,
    count: Option<u8>,
    step: Option<u16>,

    #[serde(default)]
    high_first: bool,
    base: Option<u16>,
    bits: Option<Bits<63, 63>>,
    none: Option<i64>,
    range: Option<[i64; 2]>,
    times: Option<i32>,
    #[serde(default)]
    add: i32,

    names: Option<Names>,
    flags: Option<Names>,
    #[serde(default)]
    yes_no: bool,
    refers_to: Option<String>,
    picture: Option<String>,
    frame_of: Option<String>,

    ends: Option<Ending>,
    #[serde(default)]
    length_first: bool,
    #[serde(default)]
    packed: bool,
}

pub(super) fn past_the_end() -> Cell {
    Cell::Gap("past the end of the data".to_owned())
}

impl Names {
    fn get(&self, number: usize) -> Option<&str> {
        let Self::Listed(names) = self else { return None };
        names.get(number).map(String::as_str).filter(|name| !name.is_empty())
    }
}

impl Column {
    /// Checks it, and looks up the lists that it names.
    pub(super) fn prepare(&mut self, shared: &BTreeMap<String, Vec<String>>) -> Result<()> {
        for names in [&mut self.names, &mut self.flags].into_iter().flatten() {
            if let Names::Shared(key) = names {
                let list = shared.get(key).with_context(|| format!("[names] has no list {key}"))?;
                *names = Names::Listed(list.clone());
            }
        }
        ensure!(
            !["number", "at"].contains(&&*self.name),
            "every table has its own column {}",
            self.name
        );
        let (is_text, size) = (self.kind == Type::Text, self.size());
        let links = [&self.refers_to, &self.picture, &self.frame_of].map(Option::is_some);
        let meanings = [self.names.is_some(), self.flags.is_some(), self.yes_no];
        let meanings = meanings.into_iter().chain(links).filter(|&is_given| is_given).count();
        ensure!(
            meanings <= 1,
            "give only one of names, flags, yes_no, refers_to, picture and frame_of"
        );
        let has_text_keys = self.ends.is_some() || self.length_first || self.packed;
        ensure!(is_text || !has_text_keys, "ends, length_first and packed need type = \"text\"");
        let is_whole = !matches!(self.kind, Type::Text | Type::Raw | Type::Float);
        ensure!(
            is_whole || (meanings == 0 && self.bits.is_none()),
            "only a whole number has bits, names or links"
        );
        let knows_its_end = self.ends.is_some() || self.length_first;
        ensure!(!self.packed || knows_its_end, "packed text needs ends or length_first");
        ensure!(
            !self.packed || self.count.is_none(),
            "packed text has one string for each row, so it takes no count"
        );
        ensure!(
            !is_text || self.packed || self.size.is_some(),
            "text needs a size, unless it is packed"
        );
        ensure!(self.size != Some(0), "the size is at least 1");
        match self.kind {
            Type::Number | Type::Signed | Type::Bcd => {
                ensure!(size <= 7, "a number has up to 7 bytes")
            }
            Type::Digits => ensure!(self.base >= Some(2), "digits need a base, such as 10"),
            Type::Float => ensure!(size == 5, "a float has 5 bytes"),
            _ => {}
        }
        let is_binary = matches!(self.kind, Type::Number | Type::Signed);
        if let Some(bits) = self.bits.filter(|_| is_binary) {
            ensure!(
                usize::from(bits.high) < 8 * size,
                "there is no bit {} in a number of size {size}",
                bits.high
            );
        }
        Ok(())
    }

    fn size(&self) -> usize {
        match self.kind {
            Type::Row => 0,
            Type::Float => self.size.map_or(5, usize::from),
            _ => self.size.map_or(1, usize::from),
        }
    }

    /// Where each of its values starts in a record.
    fn starts(&self) -> impl Iterator<Item = usize> {
        let step = self.step.map_or(self.size(), usize::from);
        (0..self.count.map_or(1, usize::from)).map(move |index| self.at as usize + index * step)
    }

    /// Roughly the memory that it takes in each row.
    pub(super) fn weight(&self) -> usize {
        self.starts().count() * (size_of::<Cell>() + self.size())
    }

    /// Which bytes of the table's own record it reads.
    pub(super) fn bytes_of_record(&self) -> impl Iterator<Item = usize> {
        self.starts().filter(|_| self.file.is_none()).flat_map(|at| at..at + self.size())
    }

    /// One for each row. `start` gives the offset of a record by its index.
    pub(super) fn cells(
        &self,
        bytes: &[u8],
        rows: Range<usize>,
        start: &dyn Fn(usize) -> usize,
    ) -> Vec<Cell> {
        if self.packed {
            return self.packed_strings(
                bytes.get(start(0) + self.at as usize..).unwrap_or_default(),
                rows.len(),
            );
        }
        let cell = |(index, number): (usize, usize)| {
            let mut values = self.starts().map(|at| {
                let field = bytes.get(start(index) + at..).and_then(|it| it.get(..self.size()));
                field.map_or_else(past_the_end, |field| self.value(field, number))
            });
            if self.count.is_some() { values.collect() } else { values.next().into() }
        };
        rows.enumerate().map(cell).collect()
    }

    fn packed_strings(&self, mut bytes: &[u8], count: usize) -> Vec<Cell> {
        const LONGEST: usize = 1024;
        let mut next = || {
            let (letters, taken) = self.string(&bytes[..bytes.len().min(LONGEST)])?;
            bytes = &bytes[taken..];
            Some(text(letters))
        };
        (0..count).map(|_| next().unwrap_or(Cell::Gap("the text has no end".to_owned()))).collect()
    }

    /// The letters of the string that starts here and the bytes that it takes, if it has an end.
    fn string<'a>(&self, bytes: &'a [u8]) -> Option<(&'a [u8], usize)> {
        if self.length_first {
            let end = 1 + usize::from(*bytes.first()?);
            return Some((bytes.get(1..end)?, end));
        }
        match self.ends? {
            Ending::Byte(mark) => {
                bytes.iter().position(|&it| it == mark).map(|at| (&bytes[..at], at + 1))
            }
            Ending::LastLetter(mark) => {
                let end = 1 + bytes.iter().position(|&it| (it >= 0x80) == (mark == Mark::High))?;
                Some((&bytes[..end], end))
            }
        }
    }

    fn value(&self, field: &[u8], row: usize) -> Cell {
        let damaged = |what: &str| {
            Cell::Gap(field.iter().fold(format!("{what}:"), |text, it| format!("{text} {it:02X}")))
        };
        let number = match self.kind {
            Type::Raw => return Cell::Raw(field.to_vec()),
            Type::Float => return float(field).into(),
            Type::Text => {
                return match self.string(field) {
                    None if self.length_first => damaged("the text is longer than its place"),
                    string => text(string.map_or(field, |(letters, _)| letters)),
                };
            }
            Type::Row => Some(row as u64),
            Type::Number | Type::Signed => self.digits(field.iter().map(|&it| it.into()), 256),
            Type::Bcd => {
                let pair = |&it: &u8| {
                    if it & 15 < 10 { u64::from(it >> 4) * 10 + u64::from(it & 15) } else { 100 }
                };
                self.digits(field.iter().map(pair), 100)
            }
            Type::Digits => {
                let base = u64::from(self.base.unwrap_or(10));
                let digit =
                    |bytes: &[u8]| bytes.iter().rev().fold(0, |all, &it| all << 8 | u64::from(it));
                self.digits(field.chunks(if base > 256 { 2 } else { 1 }).map(digit), base)
            }
        };
        let Some(number) = number.filter(|&it| it < 1 << 62) else {
            return damaged("not a number");
        };
        let mut number = self.bits.map_or(number, |bits| bits.of(number)) as i64;
        if self.kind == Type::Signed {
            let size = self.bits.map_or(8 * field.len(), |it| usize::from(it.high - it.low) + 1);
            number = number << (64 - size) >> (64 - size);
        }
        match self.range {
            _ if self.none == Some(number) => Cell::Empty,
            Some([least, most]) if !(least..=most).contains(&number) => damaged("out of range"),
            _ => self.meaning(
                number
                    .saturating_mul(self.times.unwrap_or(1).into())
                    .saturating_add(self.add.into()),
            ),
        }
    }

    /// There is none if a digit is too large.
    fn digits(&self, digits: impl DoubleEndedIterator<Item = u64>, base: u64) -> Option<u64> {
        let append = |all: u64, digit: u64| {
            all.checked_mul(base)?.checked_add(digit).filter(|_| digit < base)
        };
        if self.high_first {
            { digits }.try_fold(0, append)
        } else {
            digits.rev().try_fold(0, append)
        }
    }

    /// A number that has no name stays a number.
    fn meaning(&self, number: i64) -> Cell {
        if self.yes_no {
            return (number != 0).into();
        }
        if let Some(flags) = &self.flags {
            let set = (0..63).filter(|bit| number >> bit & 1 != 0);
            return set
                .map(|bit| flags.get(bit).map_or(format!("bit {bit}"), str::to_owned))
                .collect();
        }
        let Ok(index) = usize::try_from(number) else { return number.into() };
        let link = (self.refers_to.as_ref().map(|table| Link::row(table, index)))
            .or(self.picture.as_ref().map(|name| Link::picture(format!("{name}-{index}"))))
            .or(self.frame_of.as_ref().map(|sheet| Link::frame(sheet, index)));
        let name = self.names.as_ref().and_then(|names| names.get(index));
        link.map(Cell::from).or(name.map(Cell::from)).unwrap_or(number.into())
    }
}

/// High or plain ASCII, without its padding.
fn text(letters: &[u8]) -> Cell {
    let text: String = letters.iter().map(|&it| visible(it)).collect();
    Some(text.trim_matches([' ', '␀'])).filter(|it| !it.is_empty()).into()
}

fn float(bytes: &[u8]) -> Option<f64> {
    let &[exponent, high, a, b, c] = bytes else { return None };
    let size = f64::from(u32::from_be_bytes([high | 0x80, a, b, c]))
        * 2f64.powi(i32::from(exponent) - 160);
    // Applesoft shows nine digits.
    let shown: f64 = format!("{size:.8e}").parse().ok()?;
    Some(if exponent == 0 {
        0.0
    } else if high >= 0x80 {
        -shown
    } else {
        shown
    })
}
