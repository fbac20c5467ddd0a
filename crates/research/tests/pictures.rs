//! Pictures against what the machine itself shows.

use winesap_machine::video::{Display, HEIGHT, Monitor, WIDTH, palette};
use winesap_machine::{Machine, Model};
use winesap_research::picture::{Bitmap, shape};
use winesap_testing::{Bench, at_monitor, random_bytes, switched_on};

fn shown(machine: &Machine) -> Vec<u32> {
    let mut pixels = vec![0; WIDTH * HEIGHT];
    Monitor::new(Display::Color).paint(&machine.next_frame(), None, &mut pixels);
    pixels
}

/// Each line is filled with one of these patterns. The middle of a line must have one colour on the
/// NTSC monitor and in the picture.
fn assert_colours_agree(is_double: bool, patterns: &[[u8; 4]]) {
    let mut machine = at_monitor(Model::Enhanced);
    let pages: &[u16] = if is_double { &[0xC005, 0xC004] } else { &[0xC004] };
    for (half, &switch) in pages.iter().enumerate() {
        machine.poke(switch, 0);
        for (line, pattern) in patterns.iter().enumerate() {
            let bytes: Vec<u8> = (0..40).map(|at| pattern[(at * pages.len() + half) % 4]).collect();
            machine.load(0x2000 + Bitmap::line_offset(line) as u16, &bytes);
        }
    }
    let double: &[u16] = if is_double { &[0xC00D, 0xC05E] } else { &[] };
    [0xC050, 0xC052, 0xC057].iter().chain(double).for_each(|&switch| machine.poke(switch, 0));
    let (main, auxiliary) = (&machine.ram()[0x2000..], &machine.ram()[0x1_2000..]);
    let bitmap =
        if is_double { Bitmap::of_double_screen(auxiliary, main) } else { Bitmap::of_screen(main) };
    // A part that starts at an odd dot keeps its colours.
    let (pixels, shown) = (bitmap.unwrap().part((101, 0), 20, HEIGHT).pixels(), shown(&machine));
    for line in 0..patterns.len() {
        let own = &pixels.colours[line * pages.len() * pixels.width..][8..12];
        assert!(
            own.iter().all(|&it| palette()[usize::from(it)] == shown[line * WIDTH + 280]),
            "line {line}"
        );
    }
}

#[test]
fn fields_of_colour_are_as_on_the_monitor() {
    let pairs = [[0, 0], [0x2A, 0x55], [0x55, 0x2A], [0x7F, 0x7F], [0xAA, 0xD5], [0xD5, 0xAA]];
    assert_colours_agree(false, &pairs.map(|[even, odd]| [even, odd, even, odd]));
    let double = |dots: u32| [0, 7, 14, 21].map(|at| ((dots * 0x111_1111) >> at) as u8 & 0x7F);
    assert_colours_agree(true, &(0..16).map(double).collect::<Vec<_>>());
}

#[test]
fn shapes_are_as_basic_draws_them() {
    let mut machine = switched_on(Model::Enhanced);
    machine.run_seconds(1.0);
    for seed in 0..20 {
        let steps = random_bytes(seed, 12).into_iter().map(|it| it | (4 * u8::from(it == 0)));
        let (steps, scale): (Vec<u8>, u8) = (steps.chain([0]).collect(), 1 + seed as u8 % 3);
        machine.load(0x300, &[&[1, 0, 4, 0], &steps[..]].concat());
        machine.load(0xE8, &[0, 3]);
        machine.enter(&format!("HGR:HCOLOR=3:ROT=0:SCALE={scale}:DRAW 1 AT 140,80\n"));
        let (own, (left, top)) = shape(&steps, scale).unwrap();
        let mut expected = own.blank(280, 192);
        expected.paste(((140 + left) as usize, (80 + top) as usize), &own);
        let drawn = Bitmap::of_screen(&machine.ram()[0x2000..]).unwrap();
        let differs = |at: usize| drawn.dot(at % 280, at / 280) != expected.dot(at % 280, at / 280);
        assert!(!drawn.is_blank() && !(0..280 * 192).any(differs), "seed {seed}");
    }
}
