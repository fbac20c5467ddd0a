//! The pictures against the running game's screen.

use winesap_research::map::{Atlas, Square};
use winesap_research::picture::Bitmap;
use winesap_testing::Bench;

use super::party::*;
use crate::support::*;

fn picture<'a>(atlas: &'a Atlas, id: &str) -> &'a Bitmap {
    &atlas.picture(id).unwrap().frames[0]
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_view_is_a_part_of_the_map() {
    let (atlas, party) = release(0);
    for (id, x, y) in
        [("britannia", 90, 100), ("underworld", 105, 224), ("yew-1", 15, 10), ("paws-1", 15, 15)]
    {
        let map = atlas.map(id).unwrap();
        let mut party = party.sent_to(place_of(map).unwrap(), Square { x, y });
        // Full light, and no wall hides anything. Then the view is drawn again.
        party.load(0x0D, &[0xFF, 0xFF]);
        party.load(FIGURES + 1, &[0; 63]);
        party.call(0xE01E, [0; 3]);
        let (screen, mut compared) = (party.hi_res(1), 0);
        for (column, row) in (0..121).map(|it| (it % 11, it / 11)).filter(|&it| it != (5, 5)) {
            let tile = grid(map).tiles[y + row - 5][x + column - 5];
            // Water, fire and flags move.
            if matches!(tile, 0x04..=0x11 | 0x1D..=0x33 | 0x40..=0x5F | 0x89..=0x8E | 0x90..=0xAF) {
                let art = &grid(map).art[&tile];
                assert!(
                    screen.shows_at((7 + 14 * column, 8 + 16 * row), art),
                    "{id} {column} {row} {tile}"
                );
                compared += 1;
            }
        }
        assert!(compared > 60, "{id} {compared}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_title_and_the_story_are_on_the_screen() {
    let atlas = atlas_of_release(1);
    let menu = at_menu(&from_corpus(&RELEASES[1..]));
    let name = picture(atlas, "title").part((0, 0), 280, 60);
    assert_eq!(menu.hi_res(1).find(&name), Some((0, 0)));

    let (mut game, mut unseen) =
        (menu, vec!["summoning-1", "summoning-4", "summoning-5", "story-15", "story-20"]);
    choose_introduction(&mut game);
    game.wait(10.0);
    let letter =
        atlas.picture("story-font").unwrap().frames[usize::from(b'F' - b' ')].part((0, 0), 4, 7);
    assert!([1, 2].iter().any(|&page| game.hi_res(page).find(&letter).is_some()));
    for _ in 0..20 {
        let pages = [1, 2].map(|page| game.hi_res(page));
        let shows = |it: &Bitmap| {
            let mut places =
                (0..40).flat_map(|column| (0..192).map(move |line| (7 * column, line)));
            places.any(|at| pages.iter().any(|page| page.shows_at(at, it)))
        };
        unseen.retain(|id| !shows(picture(atlas, id)));
        game.press(" ", 5.0);
    }
    assert_eq!(unseen, [""; 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_dungeons_walls_and_monsters_are_on_the_screen() {
    let (atlas, party) = release(0);
    // Each with the style of its walls.
    for (place, style) in [(33, 3), (34, 1), (39, 2)] {
        let mut party = party.sent_to([place, 0], Square { x: 1, y: 1 });
        let draw = u16::from_le_bytes([party.peek(0x8004), party.peek(0x8005)]);
        // The level becomes one endless passage to the north.
        party.load(0xB00, &[0xB0, 0, 0xB0, 0xB0, 0xB0, 0xB0, 0xB0, 0xB0].repeat(8));
        party.load(0x7F1, &[0xFF; 4]);
        party.poke(0x0F, 0);
        party.call(draw, [0; 3]);
        // Drops fall from the roof of a cave.
        let (screen, passage) = (party.hi_res(1), picture(atlas, &format!("passage-{style}")));
        let differs = |&(x, y): &(usize, usize)| {
            screen.0.dot(14 + x, 24 + y).is_lit != passage.dot(x, y).is_lit
        };
        let dots = (0..passage.width()).flat_map(|x| (0..passage.height()).map(move |y| (x, y)));
        assert!(dots.filter(differs).count() < 20, "{style}");

        // The monster that the game has chosen stands ahead.
        party.load(0x7F1, &[1, 0]);
        party.call(draw, [0; 3]);
        let screen = party.hi_res(1);
        // Each half has a frame of its own, and some monsters hang from the roof.
        let is_drawn = |frame: &Bitmap| {
            let dots = (0..21).flat_map(|x| (0..frame.height()).map(move |y| (x, y)));
            let lit: Vec<_> = dots.filter(|&(x, y)| frame.dot(x, y).is_lit).collect();
            let shows = |line: fn(usize) -> usize| {
                lit.iter().all(|&(x, y)| screen.0.dot(63 + x, line(y)).is_lit)
            };
            lit.len() > 50 && (shows(|y| 78 + y) || shows(|y| 113 - y))
        };
        let mut monsters = atlas.pictures.iter().filter(|it| it.group == "monsters");
        let chosen = monsters.nth(party.peek(0x7F0).into()).unwrap();
        assert!(chosen.frames.iter().any(is_drawn), "{}", chosen.id);
    }
}
