//! The real game, with its own first party put wherever a test needs it.

use std::sync::{LazyLock, Mutex};

use winesap_research::map::{Atlas, Feature, Map, Side, Square};
use winesap_testing::cycles;

use crate::support::*;

const MAIN_LOOP: u16 = 0xA098;
const LOAD_MAP: u16 = 0xA009;
pub const KEY_LOOPS: [u16; 2] = [0xABCF, 0xAC12];
pub const SQUARE: u16 = 0x30;
pub const MAP: u16 = 0xFA00;
/// The record of the first member.
pub const LEADER: u16 = 0x400;

pub fn disks() -> Files {
    let names = ['a', 'b', 'c', 'd', 'e', 'f'].map(|side| format!("games/mm2-{side}.nib"));
    from_corpus(&names.each_ref().map(String::as_str))
}

pub fn atlas() -> &'static Atlas {
    static ATLAS: LazyLock<Atlas> = LazyLock::new(|| atlas_of(&disks()));
    &ATLAS
}

pub fn numbered_maps() -> impl Iterator<Item = (u8, &'static Map)> {
    atlas().maps.iter().filter_map(|map| Some((map.facts.get("number")?.as_u64()? as u8, map)))
}

pub fn features(atlas: &Atlas) -> impl Iterator<Item = (&Map, &Feature)> {
    atlas.maps.iter().flat_map(|map| map.grid().unwrap().features.iter().map(move |it| (map, it)))
}

pub fn at_title() -> Playing {
    let mut game = Playing::boot(&disks());
    game.wait(30.0);
    game
}

/// In the first town, with the six characters that come with the game.
pub fn started() -> Playing {
    static STARTED: LazyLock<Mutex<Playing>> = LazyLock::new(|| {
        let mut game = at_title();
        game.press("\x1B", 8.0);
        game.press("S", 3.0);
        game.insert(1, 1);
        game.press("\n", 15.0);
        game.press("G", 5.0);
        game.press("\x01\x02\x03\x04\x05\x06", 0.5);
        game.press("Z", 20.0);
        assert!(reaches(&mut game, &KEY_LOOPS).is_some());
        Mutex::new(game)
    });
    STARTED.lock().unwrap().clone()
}

pub fn reaches(game: &mut Playing, addresses: &[u16]) -> Option<u16> {
    let deadline = game.cycle() + cycles(30.0);
    game.run_to(addresses, deadline).map(|_| game.registers.pc)
}

/// `side` counts from A. The game is told its volume number, so that it does not ask for it.
pub fn insert(game: &mut Playing, side: u8) {
    if game.peek(0x84A) != 0xC1 + side {
        game.insert(side.into(), 1);
        game.poke(0x84A, 0xC1 + side);
    }
}

pub fn side_of(map: u8) -> u8 {
    [0, 5, 17, 33, 45].iter().filter(|&&first| map >= first).count() as u8
}

pub fn load(game: &mut Playing, map: u8) {
    insert(game, side_of(map));
    game.call(LOAD_MAP, [map, 0, 0]);
    assert_eq!(game.peek(MAP), map);
}

pub fn place(game: &mut Playing, square: Square, facing: Side) {
    game.poke(SQUARE, (16 * square.y + square.x) as u8);
    // The masks of the walls and the steps: ahead, left, right and behind.
    for (index, turn) in (0..).zip([0, 3, 1, 2]) {
        let side = (facing as usize + turn) % 4;
        game.poke(0x35 + index, 0xC0 >> (2 * side));
        game.poke(0x39 + index, [0x10, 0x01, 0xF0, 0xFF][side]);
    }
}

/// The game goes on as if the party had just stepped there, with a light.
pub fn arrive(game: &mut Playing, square: Square, facing: Side) {
    place(game, square, facing);
    game.poke(0xF6E0, 200);
    game.poke(0x75, 1);
    (game.registers.pc, game.registers.s) = (MAIN_LOOP, 0xFF);
}

pub fn visit(game: &Playing, feature: &Feature) -> Playing {
    let is_meant = |side: &Side| feature.facts.get("facing").is_none_or(|it| it[0] == side.name());
    let mut game = game.clone();
    arrive(&mut game, feature.square, Side::ALL.into_iter().find(is_meant).unwrap());
    game
}

pub fn screen(game: &Playing) -> Screen {
    game.double_hi_res(1 + usize::from(game.peek(0x1D)))
}

pub fn shown(game: &Playing) -> String {
    words(&rows(game))
}

/// As read with the font that the decoder found.
pub fn rows(game: &Playing) -> String {
    let letter = |code: usize| match code as u8 {
        b'$' => Some('↑'),
        b'&' => Some('↓'),
        b'<' => Some('←'),
        b'[' => Some('→'),
        // Pieces of frames.
        b'>' | b'\\'..=b'`' => None,
        code => (b'!'..=b'z').contains(&code).then_some(code.into()),
    };
    screen(game).text(&atlas().picture("font").unwrap().frames, letter)
}

#[track_caller]
pub fn assert_shows(screen: &str, text: &str) {
    assert!(screen.contains(&words(text)), "{text:?} is not in {screen:?}");
}
