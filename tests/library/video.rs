//! What reaches the screen (Sather, *Understanding the Apple IIe*, chapter 8).

use winesap::{Apple, Display, Frame, Model};

use crate::support::{Bench, at_monitor};

const WHITE: u32 = 0xFF_FF_FF;

/// Black on every page, with these switches worked.
fn showing(model: Model, switches: &[u16]) -> Apple {
    let mut machine = at_monitor(model);
    machine.start("idle: JMP idle");
    for bank in [0xC005, 0xC004] {
        machine.poke(bank, 0);
        machine.load(0x0400, &[0; 0x5C00]);
    }
    switches.iter().for_each(|&switch| machine.poke(switch, 0));
    machine
}

fn load_aux(machine: &mut Apple, address: u16, bytes: &[u8]) {
    machine.poke(0xC005, 0);
    machine.load(address, bytes);
    machine.poke(0xC004, 0);
}

fn picture(machine: &Apple, display: Display) -> Vec<u32> {
    machine.frame(display).pixels().to_vec()
}

fn dots(machine: &Apple, count: usize) -> String {
    picture(machine, Display::Mono)[..count]
        .iter()
        .map(|&pixel| if pixel == WHITE { '#' } else { '.' })
        .collect()
}

fn channels(pixel: u32) -> [u8; 3] {
    [(pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8]
}

fn lo_res_colour(colour: u8) -> u32 {
    let mut machine = showing(Model::IIe, &[0xC050]);
    machine.load(0x0400, &[colour; 40]);
    let line = &picture(&machine, Display::Color)[14..Frame::WIDTH - 14];
    assert!(line.iter().all(|&pixel| pixel == line[0]), "colour {colour} has stripes");
    line[0]
}

#[test]
fn the_lo_res_colours_answer_to_their_names() {
    let colour = |number| channels(lo_res_colour(number));
    assert_eq!(
        [colour(0), colour(5), colour(10), colour(15)],
        [[0; 3], [127; 3], [127; 3], [255; 3]]
    );
    let rgb = |number| <(u8, u8, u8)>::from(colour(number));
    assert!(matches!(rgb(1), (140.., ..30, ..100)), "deep red");
    assert!(matches!(rgb(2), (..100, ..60, 200..)), "dark blue");
    assert!(matches!(rgb(4), (..30, 100.., ..100)), "dark green");
    assert!(matches!(rgb(3), (200.., ..80, 220..)), "purple");
    assert!(matches!(rgb(6), (..60, 120..180, 220..)), "medium blue");
    assert!(matches!(rgb(9), (200.., 80..140, ..30)), "orange");
    assert!(matches!(rgb(12), (..60, 190.., ..30)), "green");
    assert!(matches!(rgb(13), (170.., 200.., ..60)), "yellow");
}

#[test]
fn hi_res_has_four_of_those_colours() {
    for (pair, colour) in
        [([0x55, 0x2A], 3), ([0x2A, 0x55], 12), ([0xD5, 0xAA], 6), ([0xAA, 0xD5], 9)]
    {
        let mut machine = showing(Model::IIPlus, &[0xC050, 0xC057]);
        machine.load(0x2000, &pair.repeat(20));
        assert_eq!(picture(&machine, Display::Color)[100..200], [lo_res_colour(colour); 100]);
    }
}

#[test]
fn bit_7_delays_a_byte_and_holds_the_dot_before_unless_an3_is_off() {
    let mut machine = showing(Model::IIe, &[0xC050, 0xC057]);
    machine.load(0x2000, &[0x40, 0xC2, 0x00]);
    assert_eq!(dots(&machine, 30), "............###..##........#..");
    machine.poke(0xC05E, 0);
    assert_eq!(dots(&machine, 30), "............##..##........##..");
}

#[test]
fn double_hi_res_takes_seven_dots_from_each_bank() {
    let mut machine = showing(Model::IIe, &[0xC050, 0xC057, 0xC00D, 0xC05E]);
    load_aux(&mut machine, 0x2000, &[0x08, 0x22].repeat(20));
    machine.load(0x2000, &[0x11, 0x44].repeat(20));
    assert_eq!(dots(&machine, 16), "...#...#...#...#");
    assert_eq!(picture(&machine, Display::Color)[100], lo_res_colour(1));
}

#[test]
fn double_lo_res_rotates_the_auxiliary_colours() {
    let mut machine = showing(Model::IIe, &[0xC050, 0xC00D, 0xC05E]);
    load_aux(&mut machine, 0x0400, &[0x08; 40]);
    machine.load(0x0400, &[0x01; 40]);
    assert_eq!(picture(&machine, Display::Color)[14..114], [lo_res_colour(1); 100]);
}

#[test]
fn only_full_text_mode_turns_colour_off() {
    let is_coloured = |switches: &[u16]| {
        let mut machine = showing(Model::IIe, switches);
        machine.load(0x07D0, &[0xC8; 40]);
        picture(&machine, Display::Color)[184 * Frame::WIDTH..]
            .iter()
            .any(|&pixel| pixel != 0 && pixel != WHITE)
    };
    assert!(!is_coloured(&[0xC051]));
    assert!(is_coloured(&[0xC050, 0xC053, 0xC057]));
}

#[test]
fn with_store80_page2_does_not_change_the_page_shown() {
    let mut machine = showing(Model::IIe, &[0xC00D]);
    machine.load(0x0800, &[b'X' | 0x80; 0x400]);
    load_aux(&mut machine, 0x0400, &[b'a' | 0x80]);
    machine.load(0x0400, &[b'b' | 0x80]);
    let page1 = picture(&machine, Display::Mono);
    machine.load(0xC001, &[0]);
    machine.load(0xC055, &[0]);
    assert!(machine.screen().starts_with("ab@") && picture(&machine, Display::Mono) == page1);
    machine.load(0xC000, &[0]);
    assert!(machine.screen().starts_with("@X@X"));
}

#[test]
fn the_text_dump_leaves_out_what_graphics_cover() {
    let machine = showing(Model::IIPlus, &[0xC050, 0xC053]);
    let rows: Vec<usize> = machine.screen_text().lines().map(str::len).collect();
    assert_eq!(rows, [&[0; 20][..], &[40; 4]].concat());
}

/// The colours in a screen of the clean display, besides black.
fn clean_colours(machine: &Apple) -> Vec<u32> {
    let colours: std::collections::BTreeSet<_> =
        picture(machine, Display::Clean).into_iter().collect();
    colours.into_iter().filter(|&it| it != 0).collect()
}

#[test]
fn the_clean_display_has_the_flat_colours_of_the_ntsc_one_up_to_their_edges() {
    for colour in 1..16 {
        let mut machine = showing(Model::IIe, &[0xC050]);
        machine.load(0x0401, &[colour; 3]);
        let line = &picture(&machine, Display::Clean)[..70];
        assert_eq!(line, [vec![0; 14], vec![lo_res_colour(colour); 42], vec![0; 14]].concat());
    }
    // Violet, green, blue and orange.
    for (bytes, colour) in
        [([0x55, 0x2A], 3), ([0x2A, 0x55], 12), ([0xD5, 0xAA], 6), ([0xAA, 0xD5], 9)]
    {
        let mut machine = showing(Model::IIe, &[0xC050, 0xC057]);
        machine.load(0x2000, &bytes.repeat(4));
        assert_eq!(picture(&machine, Display::Clean)[4..108], [lo_res_colour(colour); 104]);
    }
}

#[test]
fn the_clean_display_makes_letters_white_and_leaves_lines_of_colour_alone() {
    const H: [u8; 7] = [0x22, 0x22, 0x22, 0x3E, 0x22, 0x22, 0x22];
    const MARK: [u8; 7] = [0x08, 0x08, 0x08, 0x08, 0x08, 0x00, 0x08];
    let drawn = |columns: &[[u8; 7]], paper: u8| {
        let mut machine = showing(Model::IIe, &[0xC050, 0xC057]);
        machine.load(0x2000, &[paper; 0x2000]);
        for (column, rows) in (4..).zip(columns) {
            (0..)
                .zip(rows)
                .for_each(|(row, byte)| machine.poke(0x2080 + 0x400 * row + column, byte ^ paper));
        }
        machine
    };
    for paper in [0x00, 0x7F] {
        let machine = drawn(&[H, H, MARK], paper);
        assert_eq!(clean_colours(&machine), [WHITE]);
        assert!(picture(&machine, Display::Clean) == picture(&machine, Display::Mono));
        assert!(picture(&machine, Display::Color) != picture(&machine, Display::Mono));
    }
    assert_eq!(clean_colours(&drawn(&[MARK], 0)), [lo_res_colour(12)]);
    assert_eq!(clean_colours(&drawn(&[H, [0x55; 7], [0x2A; 7]], 0)), [lo_res_colour(12), WHITE]);

    let mut mixed = showing(Model::IIe, &[0xC050, 0xC053]);
    mixed.load(0x0650, &b"Hello. |:".map(|it| it | 0x80));
    assert_eq!(clean_colours(&mixed), [WHITE]);
}
