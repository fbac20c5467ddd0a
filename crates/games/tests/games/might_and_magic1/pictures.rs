//! The pictures against the real game's screen.

use std::collections::HashSet;

use winesap_research::Link;
use winesap_research::map::{Side, Square, Wall};
use winesap_research::picture::Bitmap;
use winesap_testing::Bench;

use super::party::*;
use crate::support::*;

const PORTRAIT: (usize, usize) = (56, 16);

fn picture(link: &Link) -> &'static [Bitmap] {
    let Link::Picture { id, .. } = link else { panic!("{link:?}") };
    &ATLAS.picture(id).unwrap().frames
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_monsters_and_events_show_their_pictures() {
    let (mut party, mut seen) = (Party::new(), HashSet::new());
    let monsters = ATLAS.table("monsters").unwrap();
    for (side, id) in ["town1", "c2", "dungeon38"].into_iter().enumerate() {
        party.enter(ATLAS.map(id).unwrap());
        for row in 1..=195 {
            let link = monsters.cell(row, "pictures").links().nth(side).unwrap();
            if seen.insert(link) {
                party.meet(row);
                assert!(party.hi_res(1).shows_at(PORTRAIT, &picture(link)[0]), "{link:?}");
            }
        }
    }
    assert_eq!(seen.len(), 75);
    for (map, event) in
        ATLAS.maps.iter().flat_map(|map| features(map).iter().map(move |it| (map, it)))
    {
        if let Some(link) = event.links.iter().find(|it| matches!(it, Link::Picture { .. })) {
            party.enter(map);
            party.stand(event.square, facing(event));
            party.until_key();
            assert!(party.hi_res(1).shows_at(PORTRAIT, &picture(link)[0]), "{link:?}");
            seen.insert(link);
        }
    }
    assert!(seen.len() >= 78);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_wall_ahead_is_drawn_with_the_maps_art() {
    let (mut party, mut seen) = (Party::new(), HashSet::new());
    let areas = ATLAS.table("areas").unwrap();
    for (row, map) in ATLAS.maps.iter().enumerate() {
        party.enter(map);
        let (grid, mut tried) = (map.grid().unwrap(), HashSet::new());
        for square in
            grid.squares().filter(|&it| features(map).iter().all(|feature| feature.square != it))
        {
            let (wall, walls) = (
                grid.wall(square, Side::North),
                party.peek(0xA200 + (16 * square.y + square.x) as u16),
            );
            if !tried.insert((wall as u8, walls >> 6))
                || wall == Wall::Open && !grid.tiles.is_empty()
            {
                continue;
            }
            party.stand(square, Side::North);
            party.until_key();
            let screen = party.hi_res(if party.peek(0x07) == 0x60 { 1 } else { 2 });
            let is_ahead =
                |link: &&Link| screen.shows_at((28, 16), &picture(link)[0].part((28, 16), 154, 96));
            let drawn = areas.cell(row, "walls").links().find(is_ahead);
            assert_eq!(drawn.is_some(), wall != Wall::Open, "{} {square:?}", map.id);
            seen.extend(drawn);
        }
    }
    assert!(seen.len() >= 14, "{seen:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_title_and_its_scenes_come_in_their_order() {
    let mut game = Playing::boot(&from_corpus(&SIDES[..1]));
    let scenes = (1..=8).map(|it| format!("scene-{it}"));
    for id in ["publisher", "title"].map(String::from).into_iter().chain(scenes) {
        let picture = &ATLAS.picture(&id).unwrap().frames[0];
        let is_shown = (0..40).any(|_| {
            game.run_seconds(1.0);
            game.hi_res(1).shows_at((0, 0), picture)
        });
        assert!(is_shown, "{id}");
        if id == "title" {
            game.press(" ", 0.1);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_corridors_and_containers_look_like_their_pictures() {
    let mut party = Party::new();
    let walls = picture(ATLAS.table("areas").unwrap().cell(0, "walls").links().next().unwrap());
    for (distance, view) in (0..).zip(walls) {
        // A dead end of the first kind of wall, north of the corner.
        for y in 0..=distance {
            party.poke(0xA200 + 16 * y, if y == distance { 0x51 } else { 0x11 });
        }
        party.stand(Square { x: 0, y: 0 }, Side::North);
        party.poke(0xA300, 0);
        party.until_key();
        assert!(
            party.hi_res(if party.peek(0x07) == 0x60 { 1 } else { 2 }).shows_at((0, 0), view),
            "{distance}"
        );
    }
    for (number, container) in [0, 2].into_iter().enumerate() {
        party.load(0xC0, &[2, container, 0, 0, 0, 9]);
        for (keys, number) in [("S", number), ("1", number + 2)] {
            party.answer(keys);
            if keys == "1" {
                party.give(b'1');
                party.wait(0.5);
            }
            let shown = &ATLAS.picture(&format!("container-{number}")).unwrap().frames[0];
            assert!(party.hi_res(1).shows_at(PORTRAIT, shown), "{number}");
        }
        party.until_key();
    }
}
