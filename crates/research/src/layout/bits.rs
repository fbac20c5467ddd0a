//! Some bits of a number, written as `3` or `"2-3"`.

use serde::Deserialize;

/// Up to `MOST` of the lowest `OF` bits.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct Bits<const MOST: u8, const OF: u8> {
    pub(super) low: u8,
    pub(super) high: u8,
}

impl<const MOST: u8, const OF: u8> Bits<MOST, OF> {
    pub(super) fn of(self, value: u64) -> u64 {
        value >> self.low & u64::MAX >> (63 - (self.high - self.low))
    }
}

impl<const MOST: u8, const OF: u8> TryFrom<toml::Value> for Bits<MOST, OF> {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let text = value.as_str().map_or(value.to_string(), str::to_owned);
        let (a, b) = text.split_once(['-', '–']).unwrap_or((&text, &text));
        match (a.trim().parse::<u8>(), b.trim().parse::<u8>()) {
            (Ok(a), Ok(b)) if a.max(b) < OF && a.abs_diff(b) < MOST => {
                Ok(Self { low: a.min(b), high: a.max(b) })
            }
            _ => Err(format!(
                "give a bit from 0 to {}, or up to {MOST} of them such as \"2-3\"",
                OF - 1
            )),
        }
    }
}
