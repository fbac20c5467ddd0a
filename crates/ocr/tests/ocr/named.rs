//! Reading with a font that is given.

use winesap_ocr::{Letter, Reader};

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
            let canvas = Canvas::with_lines(width, &letters, (offset, 160 - 2 * offset), &TEXTS);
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

#[test]
fn text_is_read_on_white_and_on_colours() {
    let letters = Letters::plain();
    for paper in [[true, true], [true, false], [false, true]] {
        let mut canvas = Canvas::with_lines(280, &letters, (10, 21), &TEXTS);
        canvas.paint(0..280, 0..192, |x, _, it| it != paper[x % 2]);
        assert_eq!(canvas.read_by(&mut letters.reader()), TEXTS, "{paper:?}");
    }
}

#[test]
fn frames_may_touch_the_text_and_are_not_read() {
    let letters = Letters::plain().bold();
    let lines = ["T:0150 4-5-1", "1  L  -", "IT"];
    let mut canvas = Canvas::new(280);
    canvas.paint(0..98, 0..40, |_, _, _| true);
    canvas.paint(7..91, 8..32, |_, _, _| false);
    canvas.paint(63..65, 16..32, |_, _, _| true);
    for (row, text) in lines.iter().enumerate() {
        canvas.write(&letters, (7, 8 + 8 * row), text);
    }
    assert_eq!(canvas.read_by(&mut letters.reader()), ["T:0150 4-5-1", "1", "L", "-", "IT"]);
}

#[test]
fn neighbours_tell_letters_from_figures_that_have_the_same_glyph() {
    let mut letters = Letters::plain();
    for (sign, twin) in [('0', 'O'), ('l', 'I')] {
        letters.glyphs[sign as usize - 32] = letters.of(twin).to_vec();
    }
    let lines =
        ["GOLD:0100 EXP...0000", "(O)pen I/O 20 0 OK", "It will look All right", "I am S O L D"];
    assert_eq!(
        Canvas::with_lines(280, &letters, (0, 0), &lines).read_by(&mut letters.reader()),
        lines
    );
}

#[test]
fn pieces_of_words_in_a_similar_font_are_left_out() {
    let mut other = Letters::plain();
    for sign in "aehmu".chars() {
        other.glyphs[sign as usize - 32][4] |= 0b0110;
        other.glyphs[sign as usize - 32][5] ^= 0b1000;
    }
    let canvas = Canvas::with_lines(
        280,
        &other,
        (0, 0),
        &["Nothing stirs", "Humming monsters", "attack", "Sorry"],
    );
    assert_eq!(canvas.read_by(&mut Letters::plain().reader()), ["Sorry"]);
}

#[test]
fn white_letters_are_read_over_a_double_hi_res_picture() {
    let letters = Letters::plain().bold().wide(3);
    let mut canvas = Canvas::with_lines(560, &letters, (70, 24), &["Blue Boar Inn"]);
    canvas.paint(0..400, 0..100, |x, y, it| {
        it || [1, 3, 6, 2][(x / 37 + y / 3) % 4] >> (x % 4) & 1 == 1
    });
    assert_eq!(canvas.read_by(&mut letters.reader()), ["Blue Boar Inn"]);
}

#[test]
fn a_word_that_a_white_line_of_the_picture_makes_doubtful_is_left_out() {
    let letters = Letters::plain().bold().wide(3);
    let mut canvas = Canvas::with_lines(560, &letters, (70, 24), &["Brave men go home"]);
    // It turns the o of the third word into a d.
    let stem = 70 + 11 * 14 + 8;
    canvas.paint(0..400, 0..100, |x, _, it| it || x % 4 == 0 || (stem..stem + 4).contains(&x));
    let lines = canvas.read_by(&mut letters.reader()).join(" ");
    assert!(["Brave men home", "Brave men go home"].contains(&lines.as_str()), "{lines}");
}

#[test]
fn a_tail_may_meet_the_line_below() {
    let lines = ["pqpqpq gjy", "little lid"];
    let mut canvas = Canvas::new(280);
    let mut letters = Letters::plain();
    letters.glyphs[usize::from(b'l') - 32] = vec![2, 2, 2, 2, 2, 2, 2, 0];
    canvas.write(&letters, (3, 3), lines[0]);
    canvas.write(&letters, (3, 11), lines[1]);
    assert_eq!(canvas.read_by(&mut letters.reader()), lines);
}

#[test]
fn reading_only_the_changes_gives_what_reading_it_all_does() {
    let (letters, mut random) = (Letters::made_up(1), fastrand::Rng::with_seed(1));
    let (mut reader, mut canvas) = (letters.reader(), Canvas::new(280));
    let mut count = 0;
    for _ in 0..100 {
        let (left, top) = (random.usize(..150), random.usize(..183));
        match random.u8(..3) {
            0 => canvas.paint(left..left + 90, top..top + 1, |_, _, it| !it),
            _ => {
                canvas.write(&letters, (left, top), &TEXTS[random.usize(..4)][..random.usize(..16)])
            }
        }
        let page = reader.read(&canvas.screen());
        assert_eq!(page, letters.reader().read(&canvas.screen()));
        count += page.lines.len();
    }
    assert!(count > 500, "{count}");
    reader.set_fonts(Vec::new());
    assert_eq!(reader.read(&canvas.screen()), Reader::default().read(&canvas.screen()));
}
