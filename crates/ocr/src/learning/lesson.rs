//! What the screen has shown of one font, and the names that its shapes get from that.

use super::cutting::Cut;
use super::english;
use super::outline::{self, Size};
use crate::dots::rows;
use crate::font::{DOUBTFUL, Font, Glyph, LARGEST, Learned, usual};
use crate::spacing;

const MOST_SHAPES: usize = 160;
const MOST_WORDS: usize = 200;
/// A shape is named only if it is at least this much like one of ours.
const ALIKE: f32 = 0.8;
/// The weight of a spelling that makes up for a whole unit of likeness.
const SHAPE_WEIGHT: f32 = 90.0;
/// The weight by which a name must lead every other.
const LEAD: f32 = 3.0;

#[derive(Clone)]
struct Shape {
    columns: Vec<u32>,
    guesses: Vec<(u8, f32)>,
}

#[derive(Clone)]
pub(super) struct Lesson {
    size: Size,
    shapes: Vec<Shape>,
    /// By the numbers of their shapes.
    words: Vec<Vec<usize>>,
    /// For each width of a cell, the letters in lines that keep to it less those in the others.
    pitches: [isize; LARGEST],
}

impl Lesson {
    pub fn new(line: &Cut) -> Self {
        let widths = line.shapes.iter().map(|it| it.1.len());
        let widest = usual(widths.clone()).unwrap_or(1);
        let width = usual(widths.filter(|it| *it >= widest)).unwrap_or(1) as f32;
        Self {
            size: Size { height: line.height, width },
            shapes: Vec::new(),
            words: Vec::new(),
            pitches: [0; LARGEST],
        }
    }

    /// How many of its letters the line has too.
    pub fn shared(&self, line: &Cut) -> usize {
        let is_shared = |it: &&Shape| {
            it.columns.len() > 3 && line.shapes.iter().any(|shape| shape.1 == it.columns)
        };
        if line.height == self.size.height {
            self.shapes.iter().filter(is_shared).count()
        } else {
            0
        }
    }

    /// Says whether the line is writing, and has something new.
    pub fn add(&mut self, line: &Cut) -> bool {
        let known = self.shapes.len();
        let (mut numbers, mut unlike) = (Vec::new(), 0);
        for (_, columns) in &line.shapes {
            let number = self.number(columns);
            let best = number.and_then(|it| self.shapes[it].guesses.first());
            unlike += usize::from(best.is_none_or(|it| it.1 <= ALIKE));
            numbers.push(number);
            if 3 * unlike > line.shapes.len().min(numbers.len() + 9) {
                self.shapes.truncate(known);
                return false;
            }
        }
        let widest = usual(line.shapes.iter().map(|it| it.1.len())).unwrap_or(1);
        for (pitch, votes) in self.pitches.iter_mut().enumerate().skip(4) {
            let count = line.shapes.len() as isize;
            *votes = votes.saturating_add(if pitch <= 2 * widest + 4 && keeps_to(line, pitch) {
                count
            } else {
                -count
            });
        }
        let gaps = || line.shapes.windows(2).map(|it| it[1].0 - it[0].0 - it[0].1.len());
        let (_, space) = spacing::gap_and_space(gaps(), self.size.width as usize);
        let is_space = |at: usize| {
            let (last, next) = (&line.shapes[at - 1], &line.shapes[at]);
            match self.pitch() {
                Some(pitch) => middle(next) - middle(last) > 3 * pitch,
                None => next.0 - last.0 - last.1.len() >= space,
            }
        };
        let places: Vec<_> = (0..numbers.len()).collect();
        let words = places.chunk_by(|_, next| !is_space(*next));
        let words: Vec<Vec<_>> =
            words.map(|it| it.iter().filter_map(|at| numbers[*at]).collect()).collect();
        let mut is_new = self.shapes.len() > known;
        for word in words {
            if !self.words.contains(&word) {
                self.words.push(word);
                is_new = true;
            }
        }
        crate::keep_last(&mut self.words, MOST_WORDS);
        is_new
    }

    /// A cursor has none, nor has anything too wide.
    fn number(&mut self, columns: &[u32]) -> Option<usize> {
        let is_block = columns.len() as f32 > 0.8 * self.size.width
            && columns.iter().all(|it| *it == columns[0] && it.count_ones() > 3);
        let known = self.shapes.iter().position(|it| it.columns == columns);
        if known.is_some()
            || is_block
            || columns.len() >= LARGEST
            || self.shapes.len() >= MOST_SHAPES
        {
            return known;
        }
        // A colour leaves every other column dark.
        let is_coloured = columns.len() > 3 && columns.iter().skip(1).step_by(2).all(|it| *it == 0);
        let filled: Vec<_> = columns.iter().step_by(2).flat_map(|&it| [it, it]).collect();
        let guesses = outline::guesses(if is_coloured { &filled } else { columns }, self.size);
        self.shapes.push(Shape { columns: columns.to_vec(), guesses });
        Some(self.shapes.len() - 1)
    }

    fn pitch(&self) -> Option<usize> {
        (0..LARGEST).filter(|&it| self.pitches[it] > 0).max_by_key(|&it| self.pitches[it])
    }

    /// The weight of the words that have this shape, for each of its names.
    fn spelling(&self, shape: usize, names: &[u8]) -> impl FnMut(u8) -> f32 {
        let words: Vec<_> = self.words.iter().filter(|it| it.contains(&shape)).take(12).collect();
        let mut spelled = Vec::new();
        move |sign| {
            let weight = |word: &&Vec<usize>| {
                spelled.clear();
                spelled.extend(word.iter().map(|&it| if it == shape { sign } else { names[it] }));
                english::weight(&spelled)
            };
            words.iter().map(weight).sum()
        }
    }

    /// The weight of each guess for one shape, if the others have these names.
    fn weights(&self, shape: usize, names: &[u8]) -> Vec<(u8, f32)> {
        let mut spelling = self.spelling(shape, names);
        let body =
            |it: usize| self.shapes[it].columns.iter().map(|it| it & rows(0, self.size.height));
        let weigh = |&(sign, likeness): &(u8, f32)| {
            // A font has each character once.
            let is_taken =
                (0..names.len()).any(|it| names[it] == sign && !body(it).eq(body(shape)));
            (sign, SHAPE_WEIGHT * likeness + spelling(sign) - if is_taken { 3.0 } else { 0.0 })
        };
        self.shapes[shape].guesses.iter().map(weigh).collect()
    }

    /// Whether the words are much better with another letter, whatever the shape looks like.
    fn is_misspelt(&self, shape: usize, names: &[u8]) -> bool {
        let mut spelling = self.spelling(shape, names);
        let (name, least) = (names[shape], spelling(names[shape]) + 3.0 * LEAD);
        name.is_ascii_alphabetic() && (1..=26).any(|letter| spelling(name & 0xE0 | letter) > least)
    }

    /// There is none until the names make some common words.
    pub fn font(&self) -> Option<Font> {
        let mut names: Vec<_> =
            self.shapes.iter().map(|it| it.guesses.first().map_or(0, |it| it.0)).collect();
        let mut is_sure = vec![true; names.len()];
        for _ in 0..3 {
            let earlier = names.clone();
            for shape in (0..names.len()).filter(|&it| self.shapes[it].guesses.len() > 1) {
                let weights = self.weights(shape, &names);
                let best = weights
                    .iter()
                    .fold(weights[0], |best, it| if it.1 > best.1 { *it } else { best });
                let twins = self.twins(shape, best.0);
                is_sure[shape] =
                    weights.iter().all(|it| twins.contains(&it.0) || it.1 + LEAD < best.1);
                names[shape] = best.0;
            }
            if names == earlier {
                break;
            }
        }
        for (number, shape) in self.shapes.iter().enumerate() {
            let is_alike = shape.guesses.iter().any(|it| it.0 == names[number] && it.1 > ALIKE);
            is_sure[number] = is_sure[number] && is_alike && !self.is_misspelt(number, &names);
        }
        let sure = self.words.iter().filter(|word| word.iter().all(|it| is_sure[*it]));
        let common = sure.map(|word| {
            let letters: Vec<_> =
                word.iter().map(|it| names[*it]).filter(u8::is_ascii_alphabetic).collect();
            if english::is_word(&letters) { letters.len() - 1 } else { 0 }
        });
        if common.sum::<usize>() < 4 {
            return None;
        }
        let mut glyphs = Vec::new();
        for (number, shape) in self.shapes.iter().enumerate() {
            let margins = self.pitch().map_or(1, |it| it.saturating_sub(shape.columns.len()));
            let columns =
                [&vec![0; margins / 2][..], &shape.columns, &vec![0; margins.div_ceil(2)]].concat();
            let is_free = |sign: &u8| {
                *sign == names[number]
                    || !(0..names.len()).any(|it| {
                        names[it] == *sign && is_sure[it] && self.twins(it, *sign).len() == 1
                    })
            };
            let twins =
                self.twins(number, names[number]).into_iter().filter(is_free).map(char::from);
            let signs: Vec<_> = if is_sure[number] { twins.collect() } else { vec![DOUBTFUL] };
            let height = self.size.height * 8 / 7;
            glyphs.extend(signs.into_iter().map(|sign| Glyph {
                sign,
                height,
                columns: columns.clone(),
            }));
        }
        Some(Font {
            glyphs,
            learned: Some(Learned { height: self.size.height, is_fixed: self.pitch().is_some() }),
        })
    }

    /// The characters for which a font may have this one shape.
    fn twins(&self, shape: usize, sign: u8) -> Vec<u8> {
        let Shape { columns, guesses } = &self.shapes[shape];
        let is_close =
            |sign: u8| guesses.iter().any(|it| it.0 == sign && it.1 > guesses[0].1 - 0.03);
        match sign {
            b'I' | b'l' | b'1' if columns.iter().all(|it| *it == 0 || *it == columns[0]) => {
                b"Il1".to_vec()
            }
            b'O' | b'0' if is_close(b'O') => b"O0".to_vec(),
            _ => vec![sign],
        }
    }
}

/// In half dots.
fn middle((x, columns): &(usize, Vec<u32>)) -> usize {
    2 * x + columns.len()
}

/// Whether each shape has a cell of this width to itself, and the wide ones are in their middles.
fn keeps_to(line: &Cut, pitch: usize) -> bool {
    let Some(widest) = line.shapes.iter().rev().max_by_key(|it| it.1.len()) else { return false };
    let from_edge = |it: &(usize, Vec<u32>)| middle(it) + pitch + 2 * pitch * 280 - middle(widest);
    let is_centred = |it: &(usize, Vec<u32>)| {
        (from_edge(it) % (2 * pitch)).abs_diff(pitch) + it.1.len() <= widest.1.len() + 2
    };
    widest.1.len() <= pitch
        && line.shapes.iter().all(is_centred)
        && line
            .shapes
            .windows(2)
            .all(|it| from_edge(&it[0]) / (2 * pitch) != from_edge(&it[1]) / (2 * pitch))
}
