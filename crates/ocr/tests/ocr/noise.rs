//! Screens, memory and fonts may hold anything.

use fastrand::Rng;
use winesap_ocr::{Glyph, Reader, Screen};
use winesap_testing::{likely_bytes, random_bytes};

use crate::drawing::{Canvas, Letters, memory_with};

/// Areas of colour, dither and noise, with lines and rows of tiles.
fn picture(random: &mut Rng) -> Canvas {
    let width = 280 << random.u8(..2);
    let mut canvas = Canvas::new(width);
    for _ in 0..random.usize(1..30) {
        let (left, top) = (random.usize(..width), random.usize(..192));
        let (across, down) = [(200, 100), (2, 60), (100, 2), (200, 9)][random.usize(..4)];
        let xs = left..width.min(left + random.usize(1..=across));
        let ys = top..192.min(top + random.usize(1..=down));
        let (pattern, density, kind) = (random.u64(..), random.u8(..), random.u8(..4));
        canvas.paint(xs, ys, |x, y, _| match kind {
            0 => pattern >> (x % 2) & 1 == 1,
            1 => pattern >> (x % 4 + y % 2 * 4) & 1 == 1,
            2 => pattern >> (x % 7 + y % 8 * 7) & 1 == 1,
            _ => x % 7 != 0 && random.u8(..) < density,
        });
    }
    canvas
}

fn check_pictures(count: u64) {
    let fonts = [Letters::plain(), Letters::plain().bold()];
    let memory = memory_with(&fonts.each_ref().map(|it| it.table(' '..='\x7F')).concat(), 0);
    let mut readers = [Reader::default(), fonts[0].reader(), fonts[1].wide(3).reader()];
    for seed in 0..count {
        let screen = picture(&mut Rng::with_seed(seed)).screen();
        for reader in &mut readers {
            reader.read(&screen);
            reader.search(&memory, &[]);
            assert_eq!(reader.read(&screen).lines, [], "{seed}");
        }
    }
}

fn check_bad_input(count: u64) {
    let table = Letters::plain().table(' '..='\x7F');
    for seed in 0..count {
        let mut random = Rng::with_seed(seed);
        let mut reader = Reader::default();
        let glyph = |_| {
            let (sign, dots) = (random.char('\0'..'\u{100}'), random.u64(..) & random.u64(..));
            let most = [3, 9, 40][seed as usize % 3];
            Glyph::from_fn(sign, random.usize(..most), random.usize(..most), |x, y| {
                dots >> ((x * 5 + y) % 64) & 1 == 1
            })
        };
        let font = (0..seed * 7 % 200).map(glyph).collect();
        if seed % 2 == 0 {
            reader.set_fonts(vec![font, Letters::plain().font()]);
        }
        // A table that is damaged and cut off, among bytes that look like sizes and offsets.
        let mut memory = likely_bytes(&mut random, &[0, 0, 1, 1, 2, 8, 60, 0x22, 0x7F], 3000);
        memory.extend(
            table[random.usize(..300)..random.usize(400..768)]
                .iter()
                .map(|&it| if random.u8(..40) == 0 { !it } else { it }),
        );
        let mut canvas = picture(&mut random);
        let letters = Letters::made_up(seed);
        for top in [0, random.usize(..183), 183] {
            canvas.write(&letters, (random.usize(..2) * 104, top), "Press the key to start");
        }
        let page = random_bytes(seed, random.usize(..0x2100));
        let lines = [0, 1, 160, 192, usize::MAX][random.usize(..5)];
        for screen in [
            canvas.screen(),
            Screen::hi_res(&page, lines),
            Screen::double_hi_res(&memory, &page, lines),
        ] {
            reader.search(&[], &[&[]]);
            reader.read(&screen);
            reader.search(&memory, &[&page]);
            for letter in reader.read(&screen).lines.iter().flat_map(|it| &it.letters) {
                assert!(
                    letter.left + letter.width <= 560 && letter.top + letter.height <= 192,
                    "{seed}"
                );
            }
        }
    }
}

#[test]
fn random_pictures_give_no_words() {
    check_pictures(40);
}

#[test]
fn nothing_makes_it_panic() {
    check_bad_input(40);
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_random_screens() {
    check_bad_input(winesap_testing::many_mutations());
    check_pictures(winesap_testing::many_mutations());
}

#[test]
fn endless_new_shapes_do_not_cause_endless_searches() {
    let (mut reader, mut random, mut searches) = (Reader::default(), Rng::with_seed(0), 0);
    let mut canvas = Canvas::new(280);
    for _ in 0..200 {
        canvas.paint(0..70, 8..15, |x, _, _| x % 7 < 5 && random.bool());
        reader.read(&canvas.screen());
        if reader.wants_search() {
            reader.search(&[], &[]);
            searches += 1;
        }
    }
    assert!((8..=14).contains(&searches), "{searches}");
}
