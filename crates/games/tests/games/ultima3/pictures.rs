//! The pictures, compared with the running game's screen.

use winesap_research::map::Square;
use winesap_research::picture::Bitmap;
use winesap_testing::Bench;

use super::party::*;
use crate::support::*;

/// The top left corner of the view.
const CORNER: (usize, usize) = (7, 8);

#[test]
#[ignore = "needs the corpus"]
fn corpus_every_tile_and_letter_appears_on_the_screen() {
    let (atlas, party) = start();
    let frames = |id| atlas.picture(id).unwrap().frames.iter();
    let mut wanted: Vec<(usize, &Bitmap)> = frames("tiles").enumerate().collect();
    wanted.extend((16..31).chain([12]).zip(frames("second-poses")));
    assert_eq!(wanted.len(), 80);
    // The tiles move, so each is waited for.
    let mut party = party.at(party.square());
    for _ in 0..200 {
        party.call(0x46EA, [0; 3]);
        party.load(VIEW, &(0..64).map(|tile| tile * 2).collect::<Vec<u8>>());
        party.call(0x0328, [0; 3]);
        let screen = party.hi_res(1);
        let at = |tile| (CORNER.0 + tile % 11 * 14, CORNER.1 + tile / 11 * 16);
        wanted.retain(|(tile, picture)| !screen.shows_at(at(*tile), picture));
        if wanted.is_empty() {
            break;
        }
    }
    assert_eq!(wanted.iter().map(|it| it.0).collect::<Vec<_>>(), [0_usize; 0]);
    // The first is the cursor, which moves too.
    for (number, letter) in frames("font").enumerate().skip(1) {
        party.load(0xF9, &[0, 0]);
        party.call(0x46CC, [number as u8, 0, 0]);
        let at_corner = |line: usize| party.peek(0x2000 + 0x400 * line as u16);
        assert!(
            Screen(Bitmap::of_bytes(1, 8, |_, line| at_corner(line))).shows_at((0, 0), letter),
            "{number}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_opening_shows_the_title_and_its_figures() {
    let (atlas, mut game) = (atlas_of(&disk()), Playing::boot(&disk()));
    let frames = |id| &atlas.picture(id).unwrap().frames;
    run_to(&mut game, &[0x856A]);
    assert!(game.hi_res(1).shows_at((0, 0), &frames("title")[0]));
    let mut wanted: Vec<_> = frames("title-party").iter().collect();
    while !wanted.is_empty() {
        game.step();
        run_to(&mut game, &[0x8581]);
        let screen = game.hi_res(1);
        wanted.retain(|pose| !(10..20).any(|column| screen.shows_at((7 * column, 0xA8), pose)));
    }
    for (end, dragon) in [0x850C, 0x82E2].into_iter().zip(frames("title-dragon")) {
        run_to(&mut game, &[end]);
        assert!(game.hi_res(1).shows_at((98, 0xA8), dragon));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_gems_scenes_and_arenas_look_as_drawn() {
    let (atlas, party) = start();
    let tiles = &atlas.picture("tiles").unwrap().frames;
    // What the game has loaded, in tiles that stand still.
    let shows = |party: &Party, picture: &Bitmap| {
        let screen = Screen(picture.clone());
        party.bytes(VIEW, 121).iter().enumerate().all(|(at, byte)| {
            screen.shows_at((at % 11 * 14, at / 11 * 16), &tiles[usize::from(byte / 2)])
        })
    };
    let (mut gems, mut scenes) = (0, std::collections::BTreeSet::new());
    for (first, party) in party.everywhere(&atlas) {
        for (level, map) in levels(&atlas, first) {
            let mut peering = party.below(level, Square { x: 0, y: 0 });
            peering.poke(MEMBER + 0x25, 1);
            peering.keys("P1");
            // The party's own sign blinks in the corner.
            let (mut screen, picture) = (peering.hi_res(1), map.grid().unwrap().picture().unwrap());
            screen.0.paste((28, 32), &picture.part((0, 0), 7, 8));
            assert!(screen.shows_at((28, 32), &picture), "{}", map.id);
            gems += 1;
        }
        let maps = levels(&atlas, first).into_iter().chain([(0, first)]);
        for (level, feature) in maps
            .flat_map(|(level, map)| map.grid().unwrap().features.iter().map(move |it| (level, it)))
        {
            for link in &feature.links {
                if let winesap_research::Link::Picture { id, .. } = link
                    && scenes.insert(id)
                {
                    let mut party = party.below(level, feature.square);
                    party.keys(if id == "shrine" { "E1" } else { " " });
                    assert!(shows(&party, &atlas.picture(id).unwrap().frames[0]), "{id}");
                }
            }
        }
    }
    assert_eq!((gems, scenes.len()), (56, 4));

    // The ground under the party, what it rides, and the monster.
    let (foot, ship) = (63, 11);
    for (id, ground, craft, monster) in [
        ("g", 1, foot, 24),
        ("b", 2, foot, 24),
        ("f", 3, foot, 24),
        ("c", 8, foot, 24),
        ("m", 1, foot, 13),
        ("a", 1, foot, 15),
        ("q", 0, ship, 13),
        ("r", 0, ship, 24),
        ("s", 0, ship, 15),
    ] {
        let (map, mut party) =
            (atlas.map(&format!("arena-{id}")).unwrap(), party.at(party.square()));
        [(0x09, ground), (0x0E, craft), (0xCE, monster)]
            .into_iter()
            .for_each(|(at, tile)| party.poke(at, tile * 2));
        party.registers.pc = 0x7FB0;
        run_to(&mut party, &[0x808C]);
        assert!(shows(&party, &map.grid().unwrap().picture().unwrap()), "{id}");
        run_to(&mut party, &[0x8159]);
        let starts =
            |kind| features(map, kind).map(|it| it.square.y * 11 + it.square.x).collect::<Vec<_>>();
        let view = party.bytes(VIEW, 121);
        let figures =
            (0..121).filter(|&at| view[at] / 2 != map.grid().unwrap().tiles[at / 11][at % 11]);
        let (member, foes): (Vec<_>, Vec<_>) = figures.partition(|&at| view[at] == 2 * foot);
        assert_eq!(member, starts("member's start")[..1]);
        assert!(!foes.is_empty() && foes.iter().all(|it| starts("monster's start").contains(it)));
    }
}
