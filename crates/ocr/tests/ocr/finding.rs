//! Finding a font's table. The texts have no common word, so that no font is learned from them.

use winesap_ocr::Reader;

use crate::drawing::{Canvas, Letters, memory_with};

const LINES: [&str; 3] = ["Zyx jumbq, Vexil 42!", "KWOF GRUDH (PYTCH)?", "7-80 blorp: snaktz."];

fn ascii() -> impl Iterator<Item = char> {
    ' '..='\x7F'
}

fn read(canvas: &Canvas, table: &[u8], seed: u64) -> Vec<String> {
    canvas.read_unaided(&mut Reader::default(), &memory_with(table, seed), &[])
}

fn plain_canvas() -> Canvas {
    Canvas::with_lines(280, &Letters::plain(), (7, 16), &LINES)
}

#[test]
fn a_table_is_found_in_any_layout() {
    let table = Letters::plain().table(ascii());
    let arranged = |place: &dyn Fn(usize) -> usize| {
        (0..table.len()).map(|it| table[place(it)]).collect::<Vec<_>>()
    };
    let changed =
        |change: &dyn Fn(u8) -> u8| table.iter().map(|&it| change(it)).collect::<Vec<_>>();
    let layouts = [
        ("by glyph", table.clone()),
        ("upside down", arranged(&|it| it ^ 7)),
        ("by row", arranged(&|it| it % 96 * 8 + it / 96)),
        ("by row from the last", arranged(&|it| it % 96 * 8 + 7 - it / 96)),
        ("inverse", changed(&|it| !it)),
        ("shifted by half a dot", changed(&|it| it | 0x80)),
        ("highest bit first", changed(&|it| it.reverse_bits() >> 1)),
        ("with sizes", table.chunks(8).flat_map(|it| [&[1, 8], it].concat()).collect()),
    ];
    for (seed, (name, table)) in (0..).zip(layouts) {
        assert_eq!(read(&plain_canvas(), &table, seed), LINES, "{name}");
    }
    assert_eq!(read(&plain_canvas(), &[], 0), [""; 0]);
}

#[test]
fn the_series_of_a_table_may_be_in_any_order() {
    for order in [["@_", " ?", "`~"], ["09", "AZ", "az"], ["az", "AZ", "09"]] {
        let series =
            order.iter().flat_map(|it| it.as_bytes()[0]..=it.as_bytes()[1]).map(char::from);
        let signs = series.chain("?.!:,()-".chars().filter(|_| order[1] == "AZ"));
        assert_eq!(read(&plain_canvas(), &Letters::plain().table(signs), 1), LINES, "{order:?}");
    }
}

#[test]
fn made_up_fonts_are_found_and_read_at_every_offset() {
    for seed in 0..28 {
        let letters = Letters::made_up(seed);
        let canvas = Canvas::with_lines(
            280 << (seed / 14),
            &letters,
            (seed as usize, 5 * seed as usize),
            &LINES,
        );
        assert_eq!(read(&canvas, &letters.table(ascii()), seed), LINES, "{seed}");
    }
}

#[test]
fn a_font_is_found_however_the_program_changes_it() {
    let (plain, bold) = (Letters::plain(), Letters::plain().bold());
    let mut tall = plain.wide(3);
    tall.glyphs.iter_mut().for_each(|it| *it = it.iter().flat_map(|&row| [row, row]).collect());
    for (seed, drawn) in
        (0..).zip([bold.clone(), plain.wide(3), plain.wide(1), plain.wide(2), tall])
    {
        assert_eq!(
            read(&Canvas::with_lines(280, &drawn, (0, 3), &LINES), &plain.table(ascii()), seed),
            LINES,
            "{seed}"
        );
    }
    for dark in 0..2 {
        let lines = ["KWOF GRUDA PYTCB", "ZEXQ SJAV 2357"];
        let mut canvas = Canvas::with_lines(280, &bold, (7, 8), &lines);
        canvas.paint(0..280, 0..192, |x, _, it| it && x % 2 != dark);
        assert_eq!(read(&canvas, &bold.table(ascii()), 0), lines, "{dark}");
    }
}

#[test]
fn a_font_two_bytes_wide_is_found() {
    let letters = Letters::made_up(3).with_rows(14, |it| it << 3);
    let rows = ascii().flat_map(|it| letters.of(it));
    let table: Vec<_> = rows.flat_map(|it| [it & 0x7F, it >> 7].map(|it| it as u8)).collect();
    assert_eq!(read(&Canvas::with_lines(560, &letters, (14, 8), &LINES), &table, 0), LINES);
}

#[test]
fn a_shape_table_is_found() {
    let letters = Letters::plain();
    // Each goes to the right along a row, and then down and back.
    let moves = |sign| {
        let row = |row: &u32| {
            let along: Vec<_> = (0..7).map(|x| 1 | (row >> x & 1) << 2).collect();
            along.into_iter().chain([2]).chain([3; 7]).collect::<Vec<_>>()
        };
        let moves: Vec<_> = letters.of(sign).iter().flat_map(row).collect();
        moves.chunks(2).map(|it| (it[0] | it[1] << 3) as u8).chain([0]).collect::<Vec<_>>()
    };
    let offsets = (0..96_u16).flat_map(|it| (2 + 2 * 96 + 61 * it).to_le_bytes());
    let table: Vec<_> = [96, 0].into_iter().chain(offsets).chain(ascii().flat_map(moves)).collect();
    assert_eq!(read(&plain_canvas(), &table, 0), LINES);
}

#[test]
fn a_font_is_found_on_a_disk_and_is_kept() {
    let (mut reader, disk) = (Reader::default(), memory_with(&Letters::plain().table(ascii()), 0));
    assert_eq!(plain_canvas().read_unaided(&mut reader, &[0; 0x2_0000], &[&[], &disk]), LINES);
    assert!(!reader.wants_search());
    let other = Canvas::with_lines(280, &Letters::plain(), (0, 0), &["Quorx"]);
    assert_eq!(other.read_by(&mut reader), ["Quorx"]);
}

#[test]
fn a_search_in_vain_is_wanted_again_only_for_new_shapes() {
    let (mut reader, mut memory) = (Reader::default(), vec![0; 0x2_0000]);
    reader.read(&plain_canvas().screen());
    assert!(reader.wants_search());
    reader.search(&memory, &[]);
    reader.read(&Canvas::with_lines(280, &Letters::plain(), (30, 99), &LINES).screen());
    assert!(!reader.wants_search());

    let letters = Letters::made_up(0);
    let table = letters.table(ascii());
    memory[0x1_8E00..][..table.len()].copy_from_slice(&table);
    assert_eq!(
        Canvas::with_lines(280, &letters, (0, 0), &LINES).read_unaided(&mut reader, &memory, &[]),
        LINES
    );
}
