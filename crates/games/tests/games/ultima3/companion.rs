//! The companion, beside the running game.

use winesap_research::map::Square;

use super::disks::real_floppies;
use super::party::*;
use crate::support::*;
use crate::ultima4::tour::{Tour, Ultima};

static ULTIMA: Ultima = Ultima {
    prints: |_| PRINT_LETTER,
    cursor: 0xF9,
    top: 17,
    sign: |code| sign(usize::from(code & 0x7F)),
    frame: sign,
    // Time stands still in the world.
    calm: |game| {
        let turns = if game.peek(PLACE) == 0 { 0xFF } else { 0 };
        game.poke(0xCB, turns);
    },
};
const UP: &str = "\x0B";

fn sign(code: usize) -> Option<char> {
    match code as u8 {
        0x1D => Some('>'),
        code @ 1..=26 => Some((code + 0x60).into()),
        code @ (b' '..=b'?' | b'A'..=b'Z' | b'a'..=b'z') => Some(code.into()),
        _ => None,
    }
}

fn new_party() -> Tour {
    let mut tour = Tour::boot(&ULTIMA, &disk());
    tour.restart_with_clear_memory();
    tour.wait(90.0);
    tour.press("  ", 3.0);
    let members = ["ANN\nFDR", "BO\nMEW", "CY\nOFD", "DI\nFBP"].iter().zip(1..);
    let made: String = members.map(|(it, at)| format!("C{at}\n{it}10\n11\n12\n14\nY")).collect();
    tour.press(&format!("O{made}F1\n2\n3\n4\n MJ"), 0.6);
    tour.wait(5.0);
    tour
}

fn walk_to(tour: &mut Tour, x: usize, y: usize) {
    // Grass, brush, forest, entrances and floor.
    tour.walk_to(Square { x, y }, |tile| matches!(tile, 1..=3 | 5..=8));
}

fn assert_party_is_as_shown(tour: &mut Tour) {
    assert_eq!(tour.members().len(), 4);
    for at in 0..4 {
        let it = tour.members().remove(at);
        let (health, magic) = (it.health.unwrap(), it.magic.unwrap().left);
        let condition = it.condition.first().map_or("G".to_owned(), |it| it[..1].to_uppercase());
        let kind: String = it.about.split(' ').map(|it| &it[..1]).collect();
        let (level, food) = (it.level.unwrap(), fact(&it, "Food"));
        tour.assert_shows(&[
            format!("{} {condition}", it.name),
            format!("{kind} M:{magic:02} L:{level:02} H:{:04} F:{food:0>4}", health.left),
        ]);
        assert_eq!(it.next_level, Some(100 * level));
        tour.keys(&format!("Z{}", at + 1));
        let facts =
            [("STR", "Strength"), ("DEX", "Dexterity"), ("INT", "Intelligence"), ("WIS", "Wisdom")];
        tour.assert_shows(&facts.map(|(short, label)| format!("{short}...{}", fact(&it, label))));
        tour.keys(&"\r".repeat(4));
        tour.assert_shows(&[
            format!("H.M...{:04}", health.most.unwrap()),
            format!("GOLD:{:0>4}", fact(&it, "Gold")),
            format!("EXP...{:04}", it.experience.unwrap()),
        ]);
        tour.keys(&"\r".repeat(6));
        tour.assert_shows(&[format!("WEAPON:{} ARMOUR:{}", it.equipment[0], it.equipment[1])]);
        tour.keys("\x1B");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_a_new_party_into_a_town() {
    let mut tour = new_party();
    tour.keys("R1BW1B");
    tour.poke(MEMBER + 0x51, 0xD0);
    walk_to(&mut tour, 46, 19);
    tour.keys("E");
    assert_eq!(tour.place(), ("town-c".to_owned(), Square { x: 1, y: 32 }));
    walk_to(&mut tour, 14, 20);
    walk_to(&mut tour, 15, 17);
    tour.assert_journal_of(&["POISON", "Transact-", "DIRECT-", "NOT HERE"], |tour| {
        tour.keys(&format!("T1{UP}J1N1I1P1"))
    });
    let speaker = tour.grid().features.iter().find(|it| it.square == Square { x: 15, y: 16 });
    tour.assert_noted(speaker.unwrap().text.as_ref().unwrap(), "town-c", false);
    assert_party_is_as_shown(&mut tour);
    // The thinkers have had the time to regain their magic.
    let most = tour.members().iter().map(|it| it.magic.unwrap()).collect::<Vec<_>>();
    assert!(most.iter().all(|it| Some(it.left) == it.most), "{most:?}");

    tour.keys(&format!("A{UP}"));
    tour.assert_is_apart(|tour| tour.keys(&format!("A{UP}{UP} A{UP}")));
    tour.assert_was_followed();
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_live_map_follows_the_party_everywhere() {
    let (atlas, party) = start();
    let mut places = party.everywhere(&atlas);
    let (first, below) = places.iter().find(|it| it.0.id == "dungeon-n-1").unwrap();
    // At a fountain, the game has the world's mode for a while.
    let mut drinking = below.below(0, features(first, "fountain").next().unwrap().square);
    assert!(drinking.keys(" ").contains("FOUNTAIN") && drinking.peek(PLACE) == 0);
    let deeper = (levels(&atlas, first)[5].1, below.below(5, Square { x: 3, y: 4 }));
    places.extend([(*first, drinking), deeper, (atlas.map("world").unwrap(), party)]);
    let mut game = Playing::boot(&disk());
    game.accompany();
    for (map, party) in places {
        *game = (**party).clone();
        game.wait(0.5);
        let position = game.companion().position().unwrap();
        assert_eq!((&position.id, position.party.square), (&map.id, party.square()));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_scenario_side_goes_in_when_the_program_waits_for_it() {
    // The port still prints the request. This gives it back the loop that waits for a key.
    let mut port = disk();
    let at = port[0].1.windows(4).position(|it| it == [0xC0, 0x10, 0x00, 0x2C]).unwrap();
    port[0].1[at + 2] = 0xFB;
    let mut waiting = Playing::boot(&port);
    waiting.wait(90.0);

    let mut game = Playing::boot(&real_floppies().into());
    *game = (*waiting).clone();
    game.accompany().inserts_disks = true;
    game.wait(5.0);
    assert_eq!((game.notices(), game.disk_in(1)), (vec!["Put b.dsk in drive 1.".into()], Some(1)));
}
