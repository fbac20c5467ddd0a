//! Where a game speaks, and in which letters.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use winesap_ocr::{Font, Glyph};
use winesap_research::map::Atlas;

use super::formula::{Extent, Formula, Formulas};
use super::value::Value;
use crate::companion::pattern::Pattern;
use crate::screen_text::Window;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenSpeech {
    combat: Option<Formula>,
    #[serde(default)]
    chatter: Vec<String>,
    #[serde(default)]
    spelled: BTreeMap<char, String>,
    #[serde(default)]
    windows: Vec<WrittenWindow>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenWindow {
    when: Option<Formula>,
    columns: Extent,
    rows: Extent,
    #[serde(default)]
    scrolls: bool,
}

#[derive(Default)]
pub(crate) struct Speech {
    pub(crate) combat: Option<Value>,
    pub(crate) chatter: Vec<Pattern>,
    /// What the journal has in place of some signs, such as runes.
    pub(crate) spelled: BTreeMap<char, String>,
    pub(crate) windows: Vec<SpeechWindow>,
}

pub(crate) struct SpeechWindow {
    pub(crate) when: Option<Value>,
    pub(crate) window: Window,
    pub(crate) scrolls: bool,
}

impl Speech {
    pub(super) fn read(written: &WrittenSpeech, formulas: &Formulas<'_>) -> Result<Self> {
        let window = |it: &WrittenWindow| {
            let window = formulas.window(&it.columns, &it.rows)?;
            Ok(SpeechWindow { when: formulas.optional(&it.when)?, window, scrolls: it.scrolls })
        };
        Ok(Self {
            combat: formulas.optional(&written.combat)?,
            chatter: written.chatter.iter().map(|it| Pattern::new(it)).collect(),
            spelled: written.spelled.clone(),
            windows: written.windows.iter().map(window).collect::<Result<_>>()?,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NamedFont {
    picture: String,
    #[serde(default)]
    first: u8,
    letters: Option<String>,
}

impl NamedFont {
    pub(super) fn in_atlas(&self, atlas: &Atlas) -> Option<Font> {
        let signs: Vec<char> = match &self.letters {
            Some(letters) => letters.chars().collect(),
            None => (self.first..0x7F).map(char::from).collect(),
        };
        let frames = atlas.picture(&self.picture.to_lowercase())?.frames.iter().zip(signs);
        let frames = frames.filter(|(frame, sign)| *sign > ' ' && !frame.is_blank());
        let glyphs = frames.map(|(frame, sign)| {
            Glyph::from_fn(sign, frame.width(), frame.height(), |x, y| frame.dot(x, y).is_lit)
        });
        Some(glyphs.collect())
    }
}
