//! Telling, from one look at the screen to the next, what the game has just said.

use winesap_machine::CLOCK_HZ;

use super::journal::Journal;
use super::pattern::gist;
use super::scene::{Manner, Scene};
use crate::screen_text::Window;

/// A game that prints nothing for this long has finished its sentence.
const PAUSE: u64 = 20 * CLOCK_HZ;
/// Some games look for a key while they print, so only a longer wait than this ends an entry.
const BREATH: u64 = CLOCK_HZ / 5;

#[derive(Default)]
pub(super) struct Listener {
    ears: Vec<Ear>,
    /// The window of the journal's open entry, and when that last grew.
    speaking: Option<(Window, u64)>,
}

/// Follows one window. Its rows are gists.
struct Ear {
    window: Window,
    last_seen: Vec<String>,
    /// As they were when they last stood still.
    settled: Vec<String>,
}

/// How a window has changed.
enum Change {
    /// These rows are new.
    Rows(Vec<usize>),
    /// The page goes on from where it had stopped.
    LongerPage,
    NewPage,
}

impl Listener {
    /// After a jump in time, old lines cannot be told from new ones. A page is whole, so it is heard.
    pub(super) fn start_from(&mut self, scene: &Scene<'_>, journal: &mut Journal) {
        journal.close_entry();
        let ear = |&(window, _): &(&Window, _)| {
            let rows: Vec<_> = scene.screen.rows_in(window).iter().map(|it| gist(it)).collect();
            Ear { window: window.clone(), last_seen: rows.clone(), settled: rows }
        };
        *self = Self {
            ears: scene.windows.iter().filter(|it| it.1 != Manner::Pages).map(ear).collect(),
            speaking: None,
        };
    }

    /// Returns whether the journal may have changed.
    pub(super) fn listen(&mut self, scene: &Scene<'_>, journal: &mut Journal) -> bool {
        if self.speaking.take_if(|(_, since)| scene.machine.cycle() > *since + PAUSE).is_some() {
            journal.close_entry();
        }
        let mut has_heard = false;
        for &(window, manner) in &scene.windows {
            let rows = scene.screen.rows_in(window);
            if let Some(before) = self.ear(window).settle(&rows) {
                self.hear(scene, (window, manner), &before, &rows, journal);
                has_heard = true;
            }
        }
        has_heard
    }

    fn ear(&mut self, window: &Window) -> &mut Ear {
        let at = self.ears.iter().position(|it| it.window == *window).unwrap_or_else(|| {
            let (last_seen, settled) = Default::default();
            self.ears.push(Ear { window: window.clone(), last_seen, settled });
            self.ears.len() - 1
        });
        &mut self.ears[at]
    }

    fn hear(
        &mut self,
        scene: &Scene<'_>,
        (window, manner): (&Window, Manner),
        before: &[String],
        rows: &[String],
        journal: &mut Journal,
    ) {
        let gists: Vec<_> = rows.iter().map(|it| gist(it)).collect();
        let change = change(manner, before, &gists);
        let numbers =
            if let Change::Rows(new) = &change { new.clone() } else { (0..rows.len()).collect() };
        let is_worth = |&at: &usize| !gists[at].is_empty() && !scene.is_chatter(&rows[at]);
        let tidy = |at: usize| scene.tidied(&rows[at]);
        let lines: Vec<_> = numbers.iter().copied().filter(is_worth).map(tidy).collect();

        let blank = scene.blank_entry();
        let since = self.speaking.take_if(|(own, _)| own == window).map(|(_, since)| since);
        let mut goes_on = false;
        if let Some((since, open)) = since.zip(journal.open.as_mut()) {
            match change {
                Change::LongerPage => (open.text, goes_on) = (String::new(), true),
                Change::NewPage => {}
                Change::Rows(_) => {
                    // A line that is being typed or printed moves on with what follows it.
                    let (earlier, last) = open.text.rsplit_once('\n').unwrap_or(("", &open.text));
                    if numbers.first().is_some_and(|&at| is_edit(&gist(last), &gists[at])) {
                        open.text.truncate(earlier.len());
                    }
                    goes_on = (scene.machine.last_poll() <= since
                        || scene.machine.cycle() < since + BREATH)
                        && (&open.spot, open.is_combat) == (&blank.spot, blank.is_combat);
                }
            }
        }
        if !goes_on {
            journal.close_entry();
        }
        let open = journal.open.get_or_insert(blank);
        open.text = format!("{}\n{}", open.text, lines.join("\n")).trim().to_owned();
        self.speaking = Some((window.clone(), scene.machine.cycle()));
        // A program that never waits would make one endless entry.
        if open.text.len() > 2000 {
            journal.close_entry();
        }
    }
}

impl Ear {
    /// Once new rows have stood still from one look to the next, it returns those before them.
    fn settle(&mut self, rows: &[String]) -> Option<Vec<String>> {
        let gists: Vec<_> = rows.iter().map(|it| gist(it)).collect();
        let is_still = std::mem::replace(&mut self.last_seen, gists) == self.last_seen;
        let is_new = is_still && self.last_seen != self.settled;
        is_new.then(|| std::mem::replace(&mut self.settled, self.last_seen.clone()))
    }
}

/// Whether one line is the other with letters added or taken back.
fn is_edit(old: &str, new: &str) -> bool {
    !old.is_empty() && !new.is_empty() && (new.starts_with(old) || old.starts_with(new))
}

fn change(manner: Manner, before: &[String], now: &[String]) -> Change {
    let old = |at: usize| before.get(at).map_or("", String::as_str);
    if manner == Manner::Pages {
        let goes_on =
            (now.iter().enumerate()).all(|(at, new)| old(at).is_empty() || is_edit(old(at), new));
        let had_words = before.iter().any(|it| !it.is_empty());
        return if goes_on && had_words { Change::LongerPage } else { Change::NewPage };
    }
    // The old rows have moved up by as many as lets the most of their letters stay.
    let kept = |shift: &usize| -> usize {
        let stays = |(at, new): (usize, &String)| match old(at + shift) {
            old if new.starts_with(old) => old.len(),
            _ => 0,
        };
        now.iter().enumerate().map(stays).sum()
    };
    // The same answer twice can make a wrong shift keep more, but then some row contradicts it.
    let is_exact = |&shift: &usize| {
        let mut pairs = before.iter().skip(shift).zip(now);
        manner == Manner::Scrolls
            && kept(&shift) > 0
            && pairs.all(|(old, new)| new.starts_with(old))
    };
    let shift = (0..now.len()).rev().max_by_key(|it| (is_exact(it), kept(it))).unwrap_or(0);
    let letters = |row: &str| row.replace(|c: char| c.is_ascii_digit(), "");
    let is_new = |&at: &usize| match (manner, old(at + shift), &*now[at]) {
        (_, old, new) if old == new || new.is_empty() => false,
        // Only a counter has changed, or a caption has stayed while the rest scrolled.
        (Manner::Unknown, moved, new) => {
            let new = letters(new);
            new.len() > 1 && new != letters(moved) && new != letters(old(at))
        }
        _ => true,
    };
    Change::Rows((0..now.len()).filter(is_new).collect())
}
