//! How a game asks for its disks.

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;

use super::formula::{Extent, Formula, Formulas};
use super::value::{Look, Value};
use crate::companion::pattern::{Pattern, gist};
use crate::screen_text::{ScreenText, Window};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenPrompt {
    asks: Option<String>,
    columns: Extent,
    rows: Extent,
    when: Option<Formula>,
    side: Option<String>,
    file: Option<String>,
    named: Option<String>,
    name: Option<String>,
    drive: Option<Formula>,
    #[serde(default)]
    blank: bool,
}

pub(crate) struct Prompt {
    asks: Option<Pattern>,
    window: Window,
    when: Option<Value>,
    drive: Option<Value>,
    pub(crate) wanted: Wanted,
    /// As in "the dungeon disk".
    pub(crate) name: String,
}

pub(crate) enum Wanted {
    Side(String),
    HoldingFile(String),
    Named(Pattern),
    /// One to format or overwrite.
    Blank,
}

impl Prompt {
    pub(super) fn read(written: &Spanned<WrittenPrompt>, formulas: &Formulas<'_>) -> Result<Self> {
        let prompt = written.get_ref();
        let asks = prompt.asks.as_deref().map(Pattern::new);
        let has_sign = asks.as_ref().map_or(prompt.when.is_some(), |it| !it.is_blank());
        formulas.check(has_sign, written, "give the words that it `asks`, or `when`")?;
        let wanted = match (&prompt.side, &prompt.file, &prompt.named, prompt.blank) {
            (Some(side), None, None, false) => Wanted::Side(side.clone()),
            (None, Some(file), None, false) => Wanted::HoldingFile(file.clone()),
            (None, None, Some(name), false) => Wanted::Named(Pattern::new(name)),
            (None, None, None, true) => Wanted::Blank,
            _ => {
                let fault = "give one of `side`, `file`, `named` and `blank`";
                return Err(formulas.file.error_at(written.span().start, fault));
            }
        };
        let name = prompt.name.as_ref().or(prompt.side.as_ref());
        Ok(Self {
            asks,
            window: formulas.window(&prompt.columns, &prompt.rows)?,
            when: formulas.optional(&prompt.when)?,
            drive: formulas.optional(&prompt.drive)?,
            wanted,
            name: name.map_or("another disk".to_owned(), |name| match name.to_lowercase() {
                lower if lower.starts_with("side ") || lower.starts_with("disk ") => name.clone(),
                _ => format!("the {name} disk"),
            }),
        })
    }

    /// If the game is asking, how low on the screen its words end, and how far along that row.
    pub(crate) fn depth(&self, look: &Look<'_>, screen: &ScreenText) -> Option<(usize, usize)> {
        look.allows(&self.when).then_some(())?;
        let Some(asks) = &self.asks else { return Some((usize::MAX, 0)) };
        let rows: Vec<_> = screen.rows_in(&self.window).iter().map(|it| gist(it)).collect();
        let mut end = asks.last_end(&rows.concat())?;
        (*self.window.rows.start()..).zip(&rows).find_map(|(number, row)| {
            let depth = (end <= row.len()).then_some((number, end));
            end = end.saturating_sub(row.len());
            depth
        })
    }

    /// From 0.
    pub(crate) fn drive(&self, look: &Look<'_>) -> usize {
        usize::from(self.drive.as_ref().and_then(|it| look.number(it)) == Some(2))
    }
}
