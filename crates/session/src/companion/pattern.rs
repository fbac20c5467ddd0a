//! Comparing what a game says, whatever its wrapping, its case and its punctuation.

/// Only the letters and digits, in lower case.
pub(super) fn gist(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The gists between its stars.
pub(super) struct Pattern(Vec<String>);

impl Pattern {
    pub(super) fn new(text: &str) -> Self {
        Self(text.split('*').map(gist).collect())
    }

    pub(super) fn is_blank(&self) -> bool {
        self.0.iter().all(String::is_empty)
    }

    /// Whether it is the whole of a gist.
    pub(super) fn is(&self, gist: &str) -> bool {
        match &self.0[..] {
            [first, middle @ .., last] => (gist.strip_prefix(first.as_str()))
                .and_then(|rest| rest.strip_suffix(last.as_str()))
                .is_some_and(|rest| last_start(middle, rest).is_some()),
            pieces => pieces == [gist],
        }
    }

    /// Where it ends in a gist, the last time that it is there.
    pub(super) fn last_end(&self, gist: &str) -> Option<usize> {
        let last = self.0.iter().rposition(|it| !it.is_empty())?;
        let start = gist.rfind(&self.0[last])?;
        last_start(&self.0[..last], &gist[..start]).map(|_| start + self.0[last].len())
    }
}

fn last_start(pieces: &[String], gist: &str) -> Option<usize> {
    pieces.iter().try_rfold(gist.len(), |end, piece| gist[..end].rfind(piece))
}
