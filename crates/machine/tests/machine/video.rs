//! The character set, and the beam within a frame.

use winesap_machine::video::{Display, Frame, HEIGHT, Monitor, WIDTH, glyph};
use winesap_machine::{Machine, Model};
use winesap_testing::disks::dos_disk;
use winesap_testing::{Bench, CYCLES_PER_FRAME, MODELS, at_monitor, booted};

const WHITE: u32 = 0xFF_FF_FF;

fn idle(model: Model) -> Machine {
    let mut machine = at_monitor(model);
    machine.start("idle: JMP idle");
    machine
}

fn picture(frame: &Frame) -> Vec<u32> {
    let mut pixels = vec![0; WIDTH * HEIGHT];
    Monitor::new(Display::Mono).paint(frame, None, &mut pixels);
    pixels
}

/// The glyph that a screen code should show, and whether it is inverse.
fn expected_glyph(model: Model, alt_chars: bool, flash: bool, code: u8) -> (u8, bool) {
    let alt_chars = alt_chars && model != Model::Plus;
    match code {
        0x00..=0x1F => (code + 0x40, true),
        0x20..=0x3F => (code, true),
        0x40..=0x5F if alt_chars && model == Model::Enhanced => (code - 0x40, false),
        0x40..=0x7F if alt_chars => (code, true),
        0x40..=0x5F => (code, !flash),
        0x60..=0x7F => (code - 0x40, !flash),
        0x80..=0x9F => (code - 0x40, false),
        0xE0..=0xFF if model == Model::Plus => (code - 0xC0, false),
        _ => (code - 0x80, false),
    }
}

#[test]
fn all_256_codes_show_by_model_character_set_and_flash() {
    for (model, alt_chars) in MODELS.into_iter().flat_map(|model| [(model, false), (model, true)]) {
        let mut machine = idle(model);
        machine.poke(0xC00E + u16::from(alt_chars), 0);
        (0..=255).for_each(|code| {
            machine.poke(0x0400 + u16::from(code / 32) * 0x80 + u16::from(code % 32), code)
        });
        for (frame, flash) in [(68, false), (84, true)] {
            machine.run_until(frame * CYCLES_PER_FRAME);
            let pixels = picture(&machine.next_frame());
            for code in 0..=255 {
                let corner = usize::from(code / 32) * 8 * WIDTH + usize::from(code % 32) * 14;
                let lit = |row: usize, dot: usize| {
                    u8::from(pixels[corner + row * WIDTH + 2 * dot] == WHITE)
                };
                let shown: [u8; 8] =
                    std::array::from_fn(|row| (0..7).map(|dot| lit(row, dot) << dot).sum());
                let (index, inverse) = expected_glyph(model, alt_chars, flash, code);
                let expected = glyph(index).map(|row| if inverse { !row & 0x7F } else { row });
                assert_eq!(shown, expected, "${code:02X} on {model:?}, {alt_chars}, {flash}");
            }
        }
    }
}

#[test]
fn no_two_characters_look_alike() {
    let glyphs: std::collections::BTreeSet<_> = (0..128).map(glyph).collect();
    assert_eq!(glyphs.len(), 128);
}

#[test]
fn a_switch_or_a_write_in_mid_line_shows_from_the_next_cycle() {
    for change in [0xC050, 0x0400 + 2 * 0x80 + 9] {
        let mut machine = idle(Model::IIe);
        machine.load(0x0400, &[0x20; 0x400]);
        machine.set_drawing(true);
        machine.run_until(100 * CYCLES_PER_FRAME + 16 * 65 + 25 + 7);
        let column = (machine.cycle() % 65 - 25) as usize;
        machine.poke(change, 0xA0);
        machine.run_until(101 * CYCLES_PER_FRAME);

        let pixels = picture(machine.frame().unwrap());
        let first_dark = pixels.iter().position(|&pixel| pixel == 0).unwrap();
        let too_late_for_this_line = change != 0xC050 && column >= 9;
        let expected = if change == 0xC050 { column + 1 } else { 9 };
        assert_eq!(
            (first_dark / WIDTH, first_dark % WIDTH / 14),
            (16 + usize::from(too_late_for_this_line), expected)
        );
    }
}

#[test]
fn drawing_and_the_size_of_time_slices_change_nothing_for_the_program() {
    let run = |drawing: bool, slice: u64| {
        let mut machine = booted("a.dsk", &dos_disk(35));
        machine.set_drawing(drawing);
        machine.poke(0x0655, 0x5A);
        machine.start("BIT $C0E9; wait: INC $2000; LDA $C0EC; STA $2001; LDA $C051; CMP #$5A; BNE wait; INC $06; JMP wait");
        let end = machine.cycle() + 500_000;
        while machine.cycle() < end {
            machine.run_until(end.min(machine.cycle() + slice));
        }
        machine.set_drawing(false);
        machine
    };
    assert_ne!(run(false, 500_000).peek(0x06), booted("a.dsk", &dos_disk(35)).peek(0x06));
    assert!(run(false, 500_000) == run(true, 777));
}

#[test]
fn the_clean_display_repaints_a_change_as_it_would_paint_the_whole_frame() {
    let (mut random, monitor) = (fastrand::Rng::with_seed(1), Monitor::new(Display::Clean));
    let (mut machine, mut pixels) = (idle(Model::IIe), vec![0; WIDTH * HEIGHT]);
    let mut shown = None;
    for step in 0..300 {
        if step % 30 == 0 {
            let switches = [
                0xC050,
                0xC057,
                0xC052 + random.u16(..2),
                0xC00C + random.u16(..2),
                0xC05E + random.u16(..2),
            ];
            switches.into_iter().for_each(|switch| machine.poke(switch, 0));
            (0x2000..0x4000).for_each(|at| machine.poke(at, if step % 60 == 0 { 0 } else { 0x7F }));
        }
        let corner = 0x2000 + 0x80 * random.u16(..8) + random.u16(..3);
        (0..random.u16(..=8)).for_each(|row| machine.poke(corner + 0x400 * row, random.u8(..)));
        let (frame, mut whole) = (machine.still_frame(), vec![1; WIDTH * HEIGHT]);
        monitor.paint(&frame, shown.as_ref(), &mut pixels);
        monitor.paint(&frame, None, &mut whole);
        assert!(pixels == whole, "step {step}");
        shown = Some(frame);
    }
}
