//! The kinds of value that settings have.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;
use winesap_machine::Placement;
use winesap_plaintext::{Choice, Named};

use crate::play::Speed;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Slot(pub Placement);

impl TryFrom<toml::Value> for Slot {
    type Error = anyhow::Error;

    fn try_from(value: toml::Value) -> Result<Self> {
        value.as_str().map_or(value.to_string(), str::to_owned).parse().map(Self)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "i64")]
pub struct UpTo<const MOST: u8>(pub u8);

impl<const MOST: u8> TryFrom<i64> for UpTo<MOST> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let fitting = u8::try_from(number).ok().filter(|&number| number <= MOST);
        fitting.map(Self).ok_or(format!("{number} is not from 0 to {MOST}"))
    }
}

/// As a settings file has it, without quotes.
pub(super) trait Spelling {
    fn spelling(&self) -> String;
}

impl<T: Choice> Spelling for Named<T> {
    fn spelling(&self) -> String {
        self.0.name().to_owned()
    }
}

impl Spelling for Slot {
    fn spelling(&self) -> String {
        match self.0 {
            Placement::Auto => "auto".to_owned(),
            Placement::Off => "off".to_owned(),
            Placement::Slot(number) => number.to_string(),
        }
    }
}

impl Spelling for Speed {
    fn spelling(&self) -> String {
        if let Self::Times(times) = self { times.to_string() } else { "max".to_owned() }
    }
}

impl<const MOST: u8> Spelling for UpTo<MOST> {
    fn spelling(&self) -> String {
        self.0.to_string()
    }
}

impl Spelling for bool {
    fn spelling(&self) -> String {
        self.to_string()
    }
}

impl Spelling for PathBuf {
    fn spelling(&self) -> String {
        self.display().to_string()
    }
}
