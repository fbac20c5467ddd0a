//! Reading with a font that is given.

use winesap_ocr::Letter;

use crate::drawing::{Canvas, Letters};

pub const TEXTS: [&str; 4] = [
    "Quick zephyrs blow, vexing Jim.",
    "PACK MY BOX WITH 5 DOZEN JUGS!",
    "I said: \"Go to 10-34\" (or 6/78)?",
    "a dwarf's gift; 92% + $1",
];

#[test]
fn text_is_read_at_every_offset_on_both_screens() {
    for (letters, width) in [(Letters::plain(), 280), (Letters::plain().bold(), 560)] {
        let mut reader = letters.reader();
        for offset in 0..56 {
            let mut canvas = Canvas::new(width);
            for (line, text) in TEXTS.iter().enumerate() {
                canvas.write(&letters, (offset, 160 - 2 * offset + 8 * line), text);
            }
            assert_eq!(canvas.read_by(&mut reader), TEXTS, "{offset}");
        }
    }
}

#[test]
fn proportional_text_is_read_with_its_spaces() {
    for letters in [Letters::plain(), Letters::plain().bold()] {
        let mut canvas = Canvas::new(280);
        for (line, text) in TEXTS.iter().enumerate() {
            canvas.write_close(&letters, (line, 9 * line), text);
        }
        assert_eq!(canvas.read_by(&mut letters.reader()), TEXTS);
    }
}

#[test]
fn a_letter_has_its_cell_and_says_whether_it_is_inverse() {
    let (letters, mut canvas) = (Letters::plain(), Canvas::new(280));
    canvas.write(&letters, (14, 16), "Go North  HP 7");
    canvas.paint(35..42, 16..24, |_, _, it| !it);
    let mut reader = letters.reader();
    assert_eq!(canvas.read_by(&mut reader), ["Go North", "HP 7"]);
    let cell =
        |sign, left, is_inverse| Letter { sign, left, top: 16, width: 14, height: 8, is_inverse };
    let line = &reader.read(&canvas.screen()).lines[0];
    assert_eq!(
        line.letters[2..5],
        [cell(' ', 56, false), cell('N', 70, true), cell('o', 84, false)]
    );
}
