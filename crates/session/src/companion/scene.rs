//! One look at the screen, with what the profile says about listening to it.

use winesap_machine::{CLOCK_HZ, Machine};

use super::automap::Automap;
use super::guide::Guide;
use super::journal::Entry;
use crate::screen_text::{ScreenText, Window};

/// For so long after power-on, a known game's text page has only its loader's words.
const LOADING: u64 = 30 * CLOCK_HZ;

/// How the words in a window change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// Each page replaces the last.
    Pages,
    Scrolls,
    /// Nothing is known, so the window may hold counters and captions too.
    Unknown,
}

pub(super) struct Scene<'a> {
    pub(super) machine: &'a Machine,
    pub(super) screen: &'a ScreenText,
    /// Those in which the game speaks now.
    pub(super) windows: Vec<(&'a Window, Manner)>,
    guide: &'a Guide,
    automap: &'a Automap,
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        guide: &'a Guide,
        automap: &'a Automap,
        machine: &'a Machine,
        screen: &'a ScreenText,
    ) -> Self {
        let is_loading = guide.profile().is_some() && !guide.has_run && machine.cycle() < LOADING;
        let windows = match guide.look(machine) {
            Some((profile, look)) if !profile.speech.windows.is_empty() => {
                let open = profile.speech.windows.iter().filter(|it| look.allows(&it.when));
                open.map(|it| {
                    (&it.window, if it.scrolls { Manner::Scrolls } else { Manner::Pages })
                })
                .collect()
            }
            None if is_loading && screen.drawn.lines.is_empty() => Vec::new(),
            _ => vec![(&Window::WHOLE, Manner::Unknown)],
        };
        Self { machine, screen, windows, guide, automap }
    }

    /// It has the party's place, and no text.
    pub(super) fn blank_entry(&self) -> Entry {
        let here = self.automap.latest(self.guide);
        let place = here
            .as_ref()
            .and_then(|it| self.guide.atlas().maps.get(it.map)?.place_name(it.party.square));
        let is_combat = (self.guide.look(self.machine)).is_some_and(|(profile, look)| {
            profile.speech.combat.as_ref().is_some_and(|it| look.holds(it))
        });
        Entry {
            text: String::new(),
            spot: here.map(|it| it.spot()),
            place: place.unwrap_or_default(),
            is_combat,
        }
    }

    pub(super) fn is_chatter(&self, line: &str) -> bool {
        self.guide
            .profile()
            .is_some_and(|profile| profile.speech.chatter.iter().any(|it| it.is(line)))
    }

    /// As the journal has it.
    pub(super) fn tidied(&self, line: &str) -> String {
        let spelling = |sign| self.guide.profile()?.speech.spelled.get(&sign).cloned();
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        line.chars().map(|sign| spelling(sign).unwrap_or_else(|| sign.into())).collect()
    }
}
