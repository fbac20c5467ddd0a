//! How likely a spelling is. It only decides between characters that look nearly alike.

use std::sync::LazyLock;

/// A word that is this odd is more likely misread.
const ODD: f32 = 4.0;

struct English {
    /// As numbers, in order.
    words: Vec<u64>,
    /// How often each letter follows each other, in those words. 0 stands for either end.
    pairs: [[u16; 27]; 27],
}

static ENGLISH: LazyLock<English> = LazyLock::new(|| {
    let words: Vec<_> = include_str!("words.txt").split_whitespace().map(str::as_bytes).collect();
    let mut pairs = [[0; 27]; 27];
    for (first, second) in words.iter().flat_map(|it| pairs_of(it)) {
        pairs[first][second] += 1;
    }
    let mut words: Vec<_> = words.into_iter().map(number).collect();
    words.sort_unstable();
    English { words, pairs }
});

/// Five bits for each of the last twelve letters, which leaves out their case.
fn number(letters: &[u8]) -> u64 {
    letters.iter().fold(0, |number, it| number << 5 | u64::from(it & 0x1F))
}

fn pairs_of(letters: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let numbers = || letters.iter().map(|it| usize::from(it & 0x1F));
    [0].into_iter().chain(numbers()).zip(numbers().chain([0]))
}

/// Whether it is a common word, perhaps with a common ending.
pub(super) fn is_word(letters: &[u8]) -> bool {
    let is_listed = |word: u64| ENGLISH.words.binary_search(&word).is_ok();
    let has_stem = |ending: &[u8]| {
        let stem = letters
            .len()
            .checked_sub(ending.len())
            .filter(|it| *it > 2)
            .map(|it| letters.split_at(it));
        stem.is_some_and(|(stem, end)| end.eq_ignore_ascii_case(ending) && is_listed(number(stem)))
    };
    is_listed(number(letters)) || [&b"s"[..], b"d", b"ed", b"er", b"ing"].into_iter().any(has_stem)
}

/// How odd its mixture of capitals, small letters, figures and other signs is.
fn oddness(word: &[u8]) -> f32 {
    let odd = |(at, pair): (usize, &[u8])| {
        let (first, second, rest) = (pair[0], pair[1], &word[at + 2..]);
        let is_inside = rest.first().is_some_and(u8::is_ascii_alphanumeric);
        let is_later = at > 0 && word[at - 1].is_ascii_alphabetic();
        match (first.is_ascii_alphanumeric(), second.is_ascii_alphanumeric()) {
            // As in 2nd and PLAYER1.
            (true, true) if first.is_ascii_digit() != second.is_ascii_digit() => {
                let is_like = |it: &u8| {
                    !it.is_ascii_alphanumeric() || it.is_ascii_digit() == second.is_ascii_digit()
                };
                let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|it| {
                    it.bytes().eq(word[at + 1..].iter().take(2).map(u8::to_ascii_lowercase))
                });
                let is_usual = second.is_ascii_digit() || is_ordinal || !is_inside;
                if is_usual && rest.len() < 3 && rest.iter().all(is_like) { ODD - 0.5 } else { ODD }
            }
            _ if first.is_ascii_lowercase() && second.is_ascii_uppercase() => 5.0,
            _ if first.is_ascii_uppercase() && second.is_ascii_lowercase() => {
                if is_later {
                    5.0
                } else {
                    0.5
                }
            }
            (true, false) if is_inside && !b"'-./:,(=)".contains(&second) => ODD,
            (true, false) if b"[<$#".contains(&second) => ODD,
            (false, true) if b"]>!?%".contains(&first) => ODD,
            _ => 0.0,
        }
    };
    word.windows(2).enumerate().map(odd).sum()
}

/// Whether a word of a learned font may be shown.
pub(crate) fn is_plausible(word: &[u8]) -> bool {
    let is_paired = |[open, close]: [u8; 2]| word.contains(&open) == word.contains(&close);
    // A row of like shapes is more often a pattern, or small pictures of lives.
    let repeats = word.windows(3).any(|it| {
        it[0].is_ascii_alphabetic() && it.iter().all(|sign| sign.eq_ignore_ascii_case(&it[0]))
    });
    let is_strokes = word.len() > 2 && word.iter().all(|it| b"Iil.:".contains(it));
    oddness(word) < ODD
        && !repeats
        && !is_strokes
        && is_paired(*b"[]")
        && !word.iter().all(|it| b"'.,\"".contains(it))
}

/// Roughly the logarithm of its likelihood, for comparing spellings of one length.
pub(super) fn weight(word: &[u8]) -> f32 {
    let mut weight = -oddness(word);
    for letters in word.split(|it| !it.is_ascii_alphabetic()).filter(|it| !it.is_empty()) {
        for (first, second) in pairs_of(letters) {
            weight += [-2.5, -1.2, -0.6, -0.3, 0.0]
                [(ENGLISH.pairs[first][second] + 1).ilog2().min(4) as usize];
        }
        if is_word(letters) {
            weight += letters.len().min(5) as f32;
        }
    }
    weight
}
