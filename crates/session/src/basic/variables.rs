//! Finding and making variables in Applesoft's tables.

use anyhow::{Result, ensure};
use winesap_applesoft::Name;
use winesap_machine::{Machine, View};

use super::addresses::{ARYTAB, FRETOP, STREND, VARTAB};
use super::interpreter::{fetch, set_word, store, word};

/// A simple variable is its name and five bytes, whatever its kind.
pub(crate) const ENTRY_SIZE: u16 = 7;
/// An array that is used without `DIM` has this many elements in each dimension.
const USUAL_EXTENT: u16 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Real,
    Integer,
    Text,
}

impl Kind {
    /// The top bits of a name's two letters tell its kind. A function has none.
    pub(crate) fn of_key(key: [u8; 2]) -> Option<Self> {
        match key.map(|letter| letter >> 7) {
            [0, 0] => Some(Self::Real),
            [0, _] => Some(Self::Text),
            [_, 0] => None,
            _ => Some(Self::Integer),
        }
    }

    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::Real => "",
            Self::Integer => "%",
            Self::Text => "$",
        }
    }

    /// Of an array's element.
    pub(crate) fn size(self) -> u16 {
        match self {
            Self::Real => 5,
            Self::Integer => 2,
            Self::Text => 3,
        }
    }
}

/// The address of each one's entry.
pub(crate) fn simple_variables(view: View<'_>) -> impl Iterator<Item = u16> {
    (view.word(VARTAB)..view.word(ARYTAB)).step_by(ENTRY_SIZE.into())
}

/// An array's entry: its name, its size in bytes, the number of its dimensions, their extents, and
/// its elements.
#[derive(Clone, Copy)]
pub(crate) struct Array<'a> {
    pub(crate) address: u16,
    view: View<'a>,
}

impl<'a> Array<'a> {
    pub(crate) fn all(view: View<'a>) -> impl Iterator<Item = Self> {
        let next = move |&entry: &u16| {
            entry.checked_add(view.word(entry.wrapping_add(2))).filter(|&next| next > entry)
        };
        let entries = std::iter::successors(Some(view.word(ARYTAB)), next);
        let end = view.word(STREND);
        entries.take_while(move |&entry| entry < end).map(move |address| Self { address, view })
    }

    fn dimensions(self) -> u16 {
        self.view.peek(self.address.wrapping_add(4)).into()
    }

    /// In the order of the subscripts. Memory has the last first, each with its high byte first.
    pub(crate) fn extents(self) -> impl DoubleEndedIterator<Item = u16> {
        let extent = move |at| self.view.word(self.address.wrapping_add(5 + 2 * at)).swap_bytes();
        (0..self.dimensions()).rev().map(extent)
    }

    /// The address of an element, counted in the order of memory.
    pub(crate) fn element(self, index: u16, kind: Kind) -> u16 {
        let first = self.address.wrapping_add(5 + 2 * self.dimensions());
        first.wrapping_add(index.wrapping_mul(kind.size()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variable {
    pub(crate) name: Name,
    pub(crate) kind: Kind,
}

impl std::fmt::Display for Variable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.name, self.kind.sign())
    }
}

impl Variable {
    /// Such as `A`, `HP%` or `N$`.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let kinds = [Kind::Integer, Kind::Text, Kind::Real];
        let (name, kind) =
            kinds.iter().find_map(|&it| Some((text.strip_suffix(it.sign())?, it)))?;
        Some(Self { name: name.parse().ok()?, kind })
    }

    /// The top bits of the two letters tell the kind.
    fn key(&self) -> [u8; 2] {
        let [first, second] = self.name.key();
        match self.kind {
            Kind::Real => [first, second],
            Kind::Integer => [first | 0x80, second | 0x80],
            Kind::Text => [first, second | 0x80],
        }
    }

    /// The address of its value or, with subscripts, of that element of the array of its name.
    pub(crate) fn find(&self, subscripts: &[i64], machine: &Machine) -> Result<Option<u16>> {
        let view = machine.view();
        let is_this = |entry: u16| fetch(machine, entry) == self.key();
        if subscripts.is_empty() {
            let entry = simple_variables(view).find(|&entry| is_this(entry));
            return Ok(entry.map(|entry| entry.wrapping_add(2)));
        }
        let array = Array::all(view).find(|array| is_this(array.address));
        array.map(|array| self.element(array, subscripts)).transpose()
    }

    fn element(&self, array: Array<'_>, subscripts: &[i64]) -> Result<u16> {
        let dimensions = array.dimensions();
        ensure!(
            usize::from(dimensions) == subscripts.len(),
            "the array {self} has {dimensions} subscripts, not {}",
            subscripts.len()
        );
        // The first subscript varies fastest.
        let mut index = 0_u16;
        for (&subscript, extent) in subscripts.iter().rev().zip(array.extents().rev()) {
            ensure!(
                (0..extent.into()).contains(&subscript),
                "a subscript of {self} goes from 0 to {}, not to {subscript}",
                extent.wrapping_sub(1)
            );
            index = index.wrapping_mul(extent).wrapping_add(subscript as u16);
        }
        Ok(array.element(index, self.kind))
    }

    /// Like an assignment, this makes a variable or an array that is not there yet.
    pub(crate) fn find_or_make(&self, subscripts: &[i64], machine: &mut Machine) -> Result<u16> {
        if let Some(address) = self.find(subscripts, machine)? {
            return Ok(address);
        }
        let [arrays, end] = [ARYTAB, STREND].map(|pointer| word(machine, pointer));
        if subscripts.is_empty() {
            self.insert(arrays, ENTRY_SIZE.into(), machine)?;
            set_word(machine, ARYTAB, arrays + ENTRY_SIZE);
            return Ok(arrays + 2);
        }
        let extents = subscripts.iter().map(|_| USUAL_EXTENT);
        let elements = extents.clone().fold(self.kind.size(), u16::saturating_mul);
        let size = 5 + 2 * subscripts.len() + usize::from(elements);
        self.insert(end, size, machine)?;
        set_word(machine, end + 2, size as u16);
        machine.poke(end + 4, subscripts.len() as u8);
        store(machine, end + 5, &extents.flat_map(u16::to_be_bytes).collect::<Vec<_>>());
        self.element(Array { address: end, view: machine.view() }, subscripts)
    }

    /// Moves what follows `at` up, and puts the name and zeros there.
    fn insert(&self, at: u16, size: usize, machine: &mut Machine) -> Result<()> {
        let end = word(machine, STREND);
        let new_end = usize::from(end) + size;
        ensure!(
            at <= end && new_end < word(machine, FRETOP).into(),
            "BASIC has no room for the variable {self}"
        );
        let mut bytes = self.key().to_vec();
        bytes.resize(size, 0);
        bytes.extend((at..end).map(|address| machine.peek(address)));
        store(machine, at, &bytes);
        set_word(machine, STREND, new_end as u16);
        Ok(())
    }
}
