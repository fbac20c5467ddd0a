//! One value in a table.

use crate::link::Link;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Number(i64),
    Fraction(f64),
    Flag(bool),
    Text(String),
    /// Bytes whose meaning is not known.
    Raw(Vec<u8>),
    Link(Link),
    List(Vec<Cell>),
    /// The data is missing or makes no sense, and this says how.
    Gap(String),
}

impl Cell {
    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Itself or, of a list, all that is in it.
    pub fn items(&self) -> Vec<&Self> {
        match self {
            Self::Empty => Vec::new(),
            Self::List(items) => items.iter().flat_map(Self::items).collect(),
            other => vec![other],
        }
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.items()
            .into_iter()
            .filter_map(|it| if let Self::Link(link) = it { Some(link) } else { None })
    }
}

macro_rules! from_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Cell {
            fn from(number: $number) -> Self {
                i64::try_from(number).map_or(Self::Fraction(number as f64), Self::Number)
            }
        }
    )*};
}

from_numbers!(u64, usize);

macro_rules! from_others {
    ($($other:ty => $variant:ident),*) => {$(
        impl From<$other> for Cell {
            fn from(value: $other) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

from_others!(u8 => Number, i8 => Number, u16 => Number, i16 => Number, u32 => Number, i32 => Number);
from_others!(i64 => Number, bool => Flag, &str => Text, String => Text, Link => Link);

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        let is_whole = number.fract() == 0.0 && number.abs() < 1e15;
        if is_whole { Self::Number(number as i64) } else { Self::Fraction(number) }
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// A list, without its empty items.
impl<T: Into<Self>> FromIterator<T> for Cell {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter().map(Into::into).filter(|it| *it != Self::Empty);
        Some(items.collect::<Vec<_>>()).filter(|it| !it.is_empty()).map_or(Self::Empty, Self::List)
    }
}
