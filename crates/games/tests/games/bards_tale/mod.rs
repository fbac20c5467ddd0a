//! The Bard's Tale on the Apple II, judged by the running game.

mod companion;
mod disks;
mod maps;
mod pictures;
mod tables;

use std::sync::LazyLock;

use winesap_research::map::{Atlas, Feature, Square};
use winesap_testing::{Bench, cycles};

use crate::support::*;

const DISKS: [&str; 3] = ["games/bt1-boot.dsk", "games/bt1-dungeon.dsk", "games/bt1-character.dsk"];

// The game's routines.
const SHOW_PICTURE: u16 = 0x803;
const TRAVEL: u16 = 0x890;
const FIGHT: u16 = 0x893;
const PRINT_LETTER: u16 = 0x925;
const LOOK_AT_CITY_SQUARE: u16 = 0xA60C;
const LOOK_AT_SQUARE: u16 = 0xA635;
/// The record of the first member.
const LEADER: u16 = 0xDA80;

static ATLAS: LazyLock<Atlas> = LazyLock::new(|| atlas_of(&from_corpus(&DISKS)));

fn at_title() -> Playing {
    let mut game = Playing::boot(&from_corpus(&DISKS));
    game.wait(10.0);
    game.press(" ", 0.1);
    game
}

/// With the party that comes on the disk.
fn in_guild() -> Playing {
    let mut game = at_title();
    game.wait(20.0);
    game.press(" ", 20.0);
    game.insert(2, 1);
    game.press(" s", 12.0);
    game.press(
        &format!("a{}\n", ATLAS.table("parties").unwrap().cell(6, "name").text().unwrap()),
        0.5,
    );
    game.wait(10.0);
    game
}

fn in_city() -> Playing {
    let mut game = in_guild();
    game.press("e", 0.0);
    reach(&mut game, &[LOOK_AT_CITY_SQUARE]);
    game
}

fn in_level(city: &Playing, level: u8) -> Playing {
    let mut game = city.clone();
    game.insert(1, 1);
    game.poke(0xE0, level);
    (game.registers.a, game.registers.pc) = (1, TRAVEL);
    reach(&mut game, &[LOOK_AT_SQUARE]);
    game
}

#[track_caller]
fn reach(game: &mut Playing, addresses: &[u16]) -> u16 {
    let deadline = game.cycle() + cycles(60.0);
    game.run_to(addresses, deadline).expect("the game does not get there")
}

fn put_party(game: &mut Playing, Square { x, y }: Square) {
    game.load(0, &[y as u8, x as u8]);
}

/// The letters and digits, since the game drops spaces and stops at the end of a line.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect()
}

/// What the game prints until it gets to one of the addresses, or until the time is up.
fn printed(game: &mut Playing, stops: &[u16], seconds: f64) -> String {
    let (deadline, mut text) = (game.cycle() + cycles(seconds), String::new());
    let stops = [stops, &[PRINT_LETTER]].concat();
    while game.run_to(&stops, deadline) == Some(PRINT_LETTER) {
        text.push(char::from(game.registers.a & 0x7F));
        game.step();
    }
    game.drop_sound();
    letters(&text)
}

fn on_screen(game: &Playing, font: &str) -> String {
    let font = &ATLAS.picture(font).unwrap().frames;
    letters(&game.hi_res(1).text(font, |number| char::from_u32(number as u32 + 32)))
}

fn answer(game: &mut Playing, keys: &str) -> String {
    let each = |key: char| {
        game.press(&key.to_string(), 0.0);
        printed(game, &[], 5.0)
    };
    keys.chars().map(each).collect()
}

fn features(map: &str, kind: &str) -> Vec<&'static Feature> {
    let all = &ATLAS.map(map).unwrap().grid().unwrap().features;
    all.iter().filter(|it| it.kind.name == kind).collect()
}

/// Goes into a building facing north (0) or south (2).
fn enter(city: &Playing, Square { x, y }: Square, facing: u8) -> (Playing, String) {
    const FORWARD: u16 = 0xA6A2;
    let mut game = city.clone();
    game.load(0, &[y as u8 + facing - 1, x as u8, facing]);
    game.call(0xA603, [0; 3]);
    game.registers.pc = FORWARD;
    let text = printed(&mut game, &[], 6.0);
    (game, text)
}
