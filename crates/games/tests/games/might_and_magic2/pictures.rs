//! The pictures, compared with what the running game draws.

use winesap_research::map::{Side, Square, Wall};
use winesap_research::picture::Bitmap;

use super::party::*;

/// Where the view has what stands right in front of the party, in dots and lines.
const FRONT: (usize, usize) = (56, 22);
const PORTRAIT: (usize, usize) = (112, 41);

fn picture(id: &str) -> &'static Bitmap {
    &atlas().picture(id).unwrap().frames[0]
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_title_walls_and_tiles_are_on_the_screen() {
    // The rest of the title moves.
    assert!(at_title().double_hi_res(1).shows_at((0, 0), &picture("title").part((0, 0), 560, 60)));
    let mut game = started();
    for (number, side) in [(0, 'b'), (17, 'd'), (45, 'f')] {
        load(&mut game, number);
        let grid = numbered_maps().nth(number.into()).unwrap().1.grid().unwrap();
        for (wall, name) in [(Wall::Solid, "wall"), (Wall::Door, "door")] {
            let is_plain = |it: &Square| grid.features.iter().all(|other| other.square != *it);
            let is_shown = |square| {
                let mut game = game.clone();
                arrive(&mut game, square, Side::North);
                game.wait(1.5);
                screen(&game).shows_at(FRONT, picture(&format!("{name}-{side}")))
            };
            // Some have a torch on them.
            let squares =
                grid.squares().filter(is_plain).filter(|&it| grid.wall(it, Side::North) == wall);
            assert!(squares.take(4).any(is_shown), "{name} {side}");
        }
    }
    // The overhead view has five squares by five, with the party in its middle.
    for (number, middle) in [(11, Square { x: 7, y: 5 }), (34, Square { x: 10, y: 10 })] {
        load(&mut game, number);
        let mut game = game.clone();
        game.poke(0xF6EB, 50);
        game.poke(0x1F, 1);
        arrive(&mut game, middle, Side::North);
        game.wait(2.0);
        let (grid, screen) =
            (numbered_maps().nth(number.into()).unwrap().1.grid().unwrap(), screen(&game));
        for (column, row) in (0..25).filter(|&it| it != 12).map(|it| (it % 5, it / 5)) {
            let tile = &grid.art[&grid.tiles[middle.y + 2 - row][middle.x + column - 2]];
            assert!(
                screen.shows_at((392 + 28 * column, 18 + 11 * row), tile),
                "{number} {column} {row}"
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_game_draws_each_portrait() {
    let (mut game, mut count) = (started(), 0);
    for portrait in atlas().pictures.iter().filter(|it| it.group == "portraits") {
        let (side, slot) = portrait.id["portrait-".len()..].split_at(1);
        let side = side.as_bytes()[0] - b'a';
        insert(&mut game, side);
        game.poke(0x83E, 0xC1 + side);
        let is_drawn = |frame| {
            game.poke(0x89, frame);
            game.call(0xD06C, [0, 1, slot.parse().unwrap()]);
            let screen = game.double_hi_res(1).0;
            let colour = |it: &Bitmap, x: usize, y| {
                (0..4).map(|dot| u8::from(it.dot(x + dot, y).is_lit) << dot).sum::<u8>()
            };
            let pixels = (0..86).flat_map(|y| (0..168).step_by(4).map(move |x| (x, y)));
            let mut pairs = pixels.map(|(x, y)| {
                (colour(&portrait.frames[0], x, y), colour(&screen, PORTRAIT.0 + x, PORTRAIT.1 + y))
            });
            // The view shows through colour 5.
            pairs.all(|(own, drawn)| own == 5 || own == drawn)
        };
        assert!([0, 1].into_iter().any(is_drawn), "{}", portrait.id);
        count += 1;
    }
    assert_eq!(count, 119);
}
