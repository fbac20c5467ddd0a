//! The messages that are shown to the player, and when they go away.

use std::time::Duration;

/// How many notices are on view at once, besides the question and the feedback.
const MOST_SHOWN: usize = 3;
const MOST_KEPT: usize = 100;

struct Timed {
    text: String,
    expires: Duration,
}

/// Times are counted from any fixed moment.
#[derive(Default)]
pub(crate) struct Notices {
    /// What the player has been asked, and has not answered.
    question: Option<String>,
    notices: Vec<Timed>,
    /// The answer to the last key. It replaces the one before.
    feedback: Option<Timed>,
    /// The last notices, the oldest first.
    pub(crate) past: Vec<String>,
}

impl Timed {
    /// It stays for as long as it takes to read.
    fn new(text: String, now: Duration) -> Self {
        let reading = Duration::from_millis(1500 + 50 * text.len().min(200) as u64);
        Self { text, expires: now + reading }
    }
}

impl Notices {
    pub(crate) fn expire(&mut self, now: Duration) {
        self.notices.retain(|it| now < it.expires);
        self.feedback.take_if(|it| now >= it.expires);
    }

    /// Returns false if the same notice is still on view.
    pub(crate) fn add(&mut self, notice: &str, now: Duration) -> bool {
        let is_new = self.notices.iter().all(|it| it.text != notice);
        self.notices.extend(is_new.then(|| Timed::new(notice.to_owned(), now)));
        self.past.extend(is_new.then(|| notice.to_owned()));
        self.past.drain(..self.past.len().saturating_sub(MOST_KEPT));
        is_new
    }

    pub(crate) fn set_feedback(&mut self, feedback: String, now: Duration) {
        self.feedback = Some(Timed::new(feedback, now));
    }

    /// Returns the question if it is a new one.
    pub(crate) fn set_question(&mut self, question: Option<String>) -> Option<&str> {
        let is_new = std::mem::replace(&mut self.question, question) != self.question;
        self.question.as_deref().filter(|_| is_new)
    }

    /// When the next one goes.
    pub(crate) fn next_expiry(&self) -> Option<Duration> {
        self.notices.iter().chain(&self.feedback).map(|it| it.expires).min()
    }

    pub(crate) fn on_view(&self) -> Vec<String> {
        let newest = self.notices.iter().skip(self.notices.len().saturating_sub(MOST_SHOWN));
        let timed = newest.chain(&self.feedback).map(|it| &it.text);
        self.question.iter().chain(timed).cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_go_when_they_have_been_read_and_a_question_stays() {
        let (mut notices, seconds) = (Notices::default(), Duration::from_secs);
        assert_eq!(notices.set_question(Some("Save?".to_owned())), Some("Save?"));
        assert_eq!(notices.set_question(Some("Save?".to_owned())), None);
        let long = "long ".repeat(20);
        let added = ["a", "b", "b", "c", &long].map(|it| notices.add(it, seconds(10)));
        assert_eq!(added, [true, true, false, true, true]);
        notices.set_feedback("first".to_owned(), seconds(10));
        notices.set_feedback("second".to_owned(), seconds(10));
        notices.expire(seconds(11));
        assert_eq!(notices.on_view(), ["Save?", "b", "c", &long, "second"]);
        notices.expire(seconds(12));
        assert_eq!(notices.on_view(), ["Save?", &long]);
        notices.expire(seconds(17));
        assert_eq!(notices.on_view(), ["Save?"]);
    }
}
