//! Drawn text and the companion, in scripts.

use winesap_machine::video::glyph;
use winesap_research::picture::Bitmap;
use winesap_testing::top_level;

use crate::common::*;

/// The files of a script that shows some words in graphics, with their font in memory.
pub fn home_with_drawn_text() -> Home {
    // Our own letters made bold, so that only memory has them.
    let bold = |ascii: u8| glyph(ascii).map(|row| (row | row << 1) & 0x7F);
    let mut screen = vec![0; 0x2000];
    for (row, text) in [(3, "THE CIDER PRESS STANDS IDLE"), (4, "Ask the keeper about the key.")] {
        for (column, ascii) in (5..).zip(text.bytes()) {
            for (line, dots) in (8 * row..).zip(bold(ascii)) {
                screen[Bitmap::line_offset(line) + column] = dots;
            }
        }
    }
    let font: Vec<_> = (0x20..0x80).flat_map(bold).collect();
    let script = "wait 1\nload 2000 screen\nload 6000 font\ntype POKE 49239,0:POKE 49234,0:POKE 49232,0\\n\n\
        timeout 2\nexpect the keeper\n";
    Home::with(&[("screen", &screen), ("font", &font), ("s", script.as_bytes())])
}

#[test]
fn a_script_waits_for_drawn_words_and_prints_them_in_their_place() {
    let home = home_with_drawn_text();
    let screen = home.run("--no-disk --headless --script s --print-screen").1;
    let rows: Vec<_> = screen.lines().collect();
    assert_eq!(
        rows[2..6],
        ["", "     THE CIDER PRESS STANDS IDLE", "     Ask the keeper about the key.", ""]
    );
    assert_eq!(rows.len(), 24);
}

#[test]
fn the_same_keys_give_the_same_state_with_the_companion_and_without() {
    let walk = "wait 20\ntype n  l1\nwait 5\ntype \\x0B\nwait 1\ntype \\x08\nwait 5\n";
    let followed = format!("{walk}print-map\nprint-party\nprint-journal\nprint-card");
    let disk = std::fs::read(top_level("disks/built/long-frost.po")).unwrap();
    let run = |script: &str| {
        let home = Home::with(&[("s", script.as_bytes()), ("game.po", &disk)]);
        (home.run("game.po --headless --script s --save-state end.state").1, home.read("end.state"))
    };
    let ((nothing, state), (reports, same)) = (run(walk), run(&followed));
    assert!(
        nothing.is_empty()
            && ["facing west", "Health:", "[Level 0"].iter().all(|it| reports.contains(it)),
        "{reports}"
    );
    assert!(state == same);
}
