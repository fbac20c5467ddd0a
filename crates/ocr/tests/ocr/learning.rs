//! Learning a font that has no table.

use winesap_ocr::Reader;

use crate::drawing::{Canvas, Letters};

const FIRST: [&str; 3] =
    ["You are in a dark forest.", "Press RETURN to continue,", "or pay 250 gold?"];
const SECOND: [&str; 2] = ["The wizard opens the box", "with his magic key!"];

fn words<T: AsRef<str>>(lines: &[T]) -> Vec<&str> {
    lines.iter().flat_map(|it| it.as_ref().split(' ')).collect()
}

#[test]
fn made_up_fonts_are_learned_with_no_wrong_word() {
    let (mut drawn, mut read) = (0, 0);
    for seed in 0..16 {
        let (letters, mut reader) = (Letters::made_up(seed), Reader::default());
        for lines in [&FIRST[..], &SECOND] {
            let mut canvas = Canvas::new(280);
            for (line, text) in lines.iter().enumerate() {
                let write = if seed % 2 == 0 { Canvas::write } else { Canvas::write_close };
                write(&mut canvas, &letters, (seed as usize, 30 + 11 * line), text);
            }
            canvas.paint(0..280, 0..192, |_, _, it| it != (seed % 4 > 1));
            // Before the new letters are learned, their words must be left out.
            let (before, after) =
                (canvas.read_by(&mut reader), canvas.read_unaided(&mut reader, &[], &[]));
            for word in words(&before).into_iter().chain(words(&after)) {
                assert!(words(lines).contains(&word), "{seed}: {word} in {before:?}, {after:?}");
            }
            (drawn, read) = (drawn + words(lines).len(), read + words(&after).len());
        }
    }
    assert!(10 * read > 9 * drawn, "{read} of {drawn}");
}

#[test]
fn writing_in_other_signs_is_not_read() {
    let plain = Letters::plain();
    let mirrored = plain.with_rows(7, |it| it.reverse_bits() >> 25);
    let mut upside_down = plain.clone();
    upside_down.glyphs.iter_mut().for_each(|it| it.reverse());
    for letters in [mirrored, upside_down] {
        let canvas = Canvas::with_lines(280, &letters, (0, 8), &[&FIRST[..], &SECOND].concat());
        assert_eq!(canvas.read_unaided(&mut Reader::default(), &[], &[]), [""; 0]);
    }
}

#[test]
fn nothing_is_learned_in_a_game_that_names_its_fonts() {
    let canvas =
        Canvas::with_lines(280, &Letters::plain().bold().wide(3), (0, 8), &["Press the key"]);
    assert_eq!(canvas.read_unaided(&mut Reader::default(), &[], &[]), ["Press the key"]);
    assert_eq!(canvas.read_unaided(&mut Letters::made_up(0).reader(), &[], &[]), [""; 0]);
}
