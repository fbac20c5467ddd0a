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
    side: Option<OneOrMore>,
    file: Option<String>,
    named: Option<String>,
    name: Option<String>,
    drive: Option<Formula>,
    #[serde(default)]
    blank: bool,
    #[serde(default)]
    protected: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give a name in quotes, or a list of names")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

pub(crate) struct Prompt {
    asks: Option<Pattern>,
    window: Window,
    when: Option<Value>,
    drive: Option<Value>,
    /// The first that is at hand will do. There is none for a disk to format or overwrite.
    pub(crate) wanted: Vec<Wanted>,
    pub(crate) is_protected: bool,
    /// As in "the dungeon disk".
    pub(crate) name: String,
}

pub(crate) enum Wanted {
    Side(String),
    HoldingFile(String),
    Named(Pattern),
}

impl Prompt {
    pub(super) fn read(written: &Spanned<WrittenPrompt>, formulas: &Formulas<'_>) -> Result<Self> {
        let prompt = written.get_ref();
        let asks = prompt.asks.as_deref().map(Pattern::new);
        let has_sign = asks.as_ref().map_or(prompt.when.is_some(), |it| !it.is_blank());
        formulas.check(has_sign, written, "give the words that it `asks`, or `when`")?;
        let sides = match &prompt.side {
            Some(OneOrMore::One(side)) => std::slice::from_ref(side),
            Some(OneOrMore::More(sides)) => sides,
            None => &[],
        };
        let wanted = match (sides, &prompt.file, &prompt.named, prompt.blank) {
            ([_, ..], None, None, false) => sides.iter().cloned().map(Wanted::Side).collect(),
            ([], Some(file), None, false) => vec![Wanted::HoldingFile(file.clone())],
            ([], None, Some(name), false) => vec![Wanted::Named(Pattern::new(name))],
            ([], None, None, true) => Vec::new(),
            _ => {
                let fault = "give one of `side`, `file`, `named` and `blank`";
                return Err(formulas.file.error_at(written.span().start, fault));
            }
        };
        let name = prompt.name.as_ref().or(sides.first());
        Ok(Self {
            asks,
            window: formulas.window(&prompt.columns, &prompt.rows)?,
            when: formulas.optional(&prompt.when)?,
            drive: formulas.optional(&prompt.drive)?,
            wanted,
            is_protected: prompt.protected,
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

    pub(crate) fn wants_blank(&self) -> bool {
        self.wanted.is_empty()
    }

    /// From 0.
    pub(crate) fn drive(&self, look: &Look<'_>) -> usize {
        usize::from(self.drive.as_ref().and_then(|it| look.number(it)) == Some(2))
    }
}
