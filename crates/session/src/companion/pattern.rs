//! Comparing what a game says, whatever its wrapping, its case and its punctuation.

/// Only the letters and digits, in lower case.
pub(super) fn gist(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) struct Pattern {
    /// The gists between its stars.
    pieces: Vec<String>,
    /// A sign that a line must start with, such as a prompt's.
    mark: Option<char>,
    /// It has a `#`, which stands for a number.
    has_number: bool,
}

impl Pattern {
    pub(super) fn new(text: &str) -> Self {
        let mark =
            text.trim().chars().next().filter(|&c| !c.is_alphanumeric() && !"*#".contains(c));
        let pieces = text.split('*').map(|it| gist(&it.replace('#', "0"))).collect();
        Self { pieces, mark, has_number: text.contains('#') }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.pieces.iter().all(String::is_empty)
    }

    /// Whether it is the whole of a line.
    pub(super) fn is(&self, line: &str) -> bool {
        let mut signs: Vec<_> = gist(line).chars().collect();
        if self.has_number {
            signs.iter_mut().filter(|it| it.is_ascii_digit()).for_each(|it| *it = '0');
            signs.dedup_by(|a, b| (*a, *b) == ('0', '0'));
        }
        let gist = &*String::from_iter(signs);
        self.mark.is_none_or(|mark| line.trim_start().starts_with(mark))
            && match &self.pieces[..] {
                [first, middle @ .., last] => (gist.strip_prefix(first.as_str()))
                    .and_then(|rest| rest.strip_suffix(last.as_str()))
                    .is_some_and(|rest| last_start(middle, rest).is_some()),
                pieces => pieces == [gist],
            }
    }

    /// Where it ends in a gist, the last time that it is there.
    pub(super) fn last_end(&self, gist: &str) -> Option<usize> {
        let last = self.pieces.iter().rposition(|it| !it.is_empty())?;
        let start = gist.rfind(&self.pieces[last])?;
        last_start(&self.pieces[..last], &gist[..start]).map(|_| start + self.pieces[last].len())
    }
}

fn last_start(pieces: &[String], gist: &str) -> Option<usize> {
    pieces.iter().try_rfold(gist.len(), |end, piece| gist[..end].rfind(piece))
}
