//! The keyboard: a latch and a strobe, and in front of them a queue so that no key is lost.

use std::collections::VecDeque;

use super::{CLOCK_HZ, Model};

/// A program that takes a key may look at the latch once more, so a queued key waits this many polls.
const POLLS_BEFORE_KEY: u32 = 2;
/// Text waits longer. While they start, programs glance at the keyboard and then discard its key.
const POLLS_BEFORE_TEXT: u32 = 8;
/// Some games never clear the strobe, and just read the latest key. One that has polled a key this
/// long without clearing it is taken for such a game, and new keys replace old as on the hardware.
const PATIENCE: u64 = CLOCK_HZ / 2;

const CONTROL_C: u8 = 0x03;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Queued {
    /// Pressed by the player just now.
    Key(u8),
    /// Pasted or scripted.
    Text(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Keyboard {
    has_lower_case: bool,
    code: u8,
    strobe: bool,
    /// Whether a key is down at this moment. Only a IIe can tell.
    pub(crate) held: bool,
    queue: VecDeque<Queued>,
    /// The polls since the strobe last changed, and the time of the first.
    polls: u32,
    first_poll: u64,
    never_clears: bool,
}

impl Keyboard {
    pub(super) fn new(model: Model) -> Self {
        Self {
            has_lower_case: model.is_iie(),
            code: 0,
            strobe: false,
            held: false,
            queue: VecDeque::new(),
            polls: 0,
            first_poll: 0,
            never_clears: false,
        }
    }

    /// A key that the player pressed, in ASCII.
    pub(crate) fn press(&mut self, code: u8) {
        // Like a terminal's, the interrupt key does not wait behind others.
        if code == CONTROL_C {
            self.queue.clear();
            self.latch(code);
        } else if self.queue.is_empty() && !self.strobe {
            self.latch(code);
        } else {
            self.queue.push_back(Queued::Key(code));
        }
    }

    /// A repeat of a held key. It counts only if the program keeps up, so that none pile up.
    pub(crate) fn repeat(&mut self, code: u8) {
        if self.queue.is_empty() && !self.strobe {
            self.latch(code);
        }
    }

    /// Keys that each wait until the program has taken the one before and asks for more.
    pub(crate) fn type_text(&mut self, codes: &[u8]) {
        self.queue.extend(codes.iter().map(|&code| Queued::Text(code)));
    }

    /// The keys that the program has not yet taken.
    pub(crate) fn unread(&self) -> usize {
        self.queue.len() + usize::from(self.strobe && !(self.never_clears && self.polls > 0))
    }

    pub(crate) fn forget_queue(&mut self) {
        self.queue.clear();
    }

    pub(super) fn code(&self) -> u8 {
        self.code
    }

    /// A read of `$C000`.
    #[inline]
    pub(super) fn poll(&mut self, cycle: u64) -> u8 {
        if self.polls == 0 {
            self.first_poll = cycle;
        }
        self.polls = self.polls.saturating_add(1);
        if let Some(&next) = self.queue.front() {
            self.offer(next, cycle);
        }
        u8::from(self.strobe) << 7 | self.code
    }

    fn offer(&mut self, next: Queued, cycle: u64) {
        let (code, due) = match next {
            Queued::Text(code) => (code, !self.strobe && self.polls >= POLLS_BEFORE_TEXT),
            Queued::Key(code) if self.strobe => {
                self.never_clears |=
                    self.polls >= POLLS_BEFORE_TEXT && cycle - self.first_poll > PATIENCE;
                (code, self.never_clears)
            }
            Queued::Key(code) => (code, self.polls >= POLLS_BEFORE_KEY),
        };
        if due {
            self.queue.pop_front();
            self.latch(code);
        }
    }

    fn latch(&mut self, code: u8) {
        self.code = if self.has_lower_case { code } else { code.to_ascii_uppercase() } & 0x7F;
        self.strobe = true;
        self.polls = 0;
    }

    /// An access to `$C010`. Returns what a IIe reads there.
    pub(super) fn clear_strobe(&mut self) -> u8 {
        if std::mem::take(&mut self.strobe) {
            self.polls = 0;
        }
        self.never_clears = false;
        u8::from(self.held) << 7 | self.code
    }
}
