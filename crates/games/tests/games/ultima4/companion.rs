//! The companion, beside the running game.

use winesap_research::map::Knowledge;
use winesap_testing::Bench;

use super::party::*;
use super::tour::{Tour, Ultima};
use super::*;
use crate::support::{Files, fact, from_corpus};

static ULTIMA: Ultima = Ultima {
    prints: |game| u16::from_le_bytes([game.peek(0x0825), game.peek(0x0826)]),
    cursor: 0xCE,
    top: 12,
    sign: |code| sign(usize::from(code & 0x7F)),
    frame: sign,
    calm: |game| {
        if game.peek(MODE) == 1 {
            game.load(CREATURES, &[0; 256]);
        }
    },
};
const CHATTER: [&str; 2] = ["SLOW PROGRESS", "BLOCKED"];

fn sign(code: usize) -> Option<char> {
    match code as u8 {
        0x1E => Some('>'),
        b'/' | b'@' | b'\\' | b'^'..=b'`' => None,
        code => (b' '..=b'z').contains(&code).then_some(code.into()),
    }
}

fn at_menu(disks: &Files) -> Tour {
    let mut tour = Tour::boot(&ULTIMA, disks);
    tour.wait(50.0);
    tour.press(" ", 3.0);
    tour
}

/// A bard, who starts beside Britain.
fn new_game(disks: &Files) -> Tour {
    let (mut tour, mut last_page) = (at_menu(disks), String::new());
    tour.keys("IANN\rF");
    for _ in 0..100 {
        if tour.companion().position().is_some() {
            return tour;
        }
        let page = tour.screen_text().shown();
        let is_second = last_page.contains("honesty and compassion");
        tour.keys(if is_second { "B" } else { "A" });
        tour.confirm_disks();
        last_page = page;
    }
    panic!("{last_page}");
}

fn walk_to(tour: &mut Tour, x: usize, y: usize) {
    // Grass, brush, forest, hills, entrances, bridges and floors.
    tour.walk_to(
        Square { x, y },
        |tile| matches!(tile, 4..=7 | 9..=0x0C | 0x17 | 0x19 | 0x1A | 0x3E),
    );
}

fn assert_party_is_as_shown(tour: &mut Tour) {
    let (food, gold) = (tour.shared("Food"), tour.shared("Gold"));
    tour.assert_shows(&[format!("F:{food:0>4}"), format!("G:{gold:0>4}")]);
    let count = tour.members().len();
    assert!(!tour.side().contains(&format!("{}-", count + 1)));
    for at in 0..count {
        tour.keys(&format!("Z{}", at + 1));
        let it = tour.members().remove(at);
        let (health, magic) = (it.health.unwrap(), it.magic.unwrap());
        let condition = it.condition.first().map_or("G".to_owned(), |it| it[..1].to_uppercase());
        tour.assert_shows(&[
            format!(
                "{} {} {condition} MP:{:02} LV:{}",
                it.name,
                it.about,
                magic.left,
                it.level.unwrap()
            ),
            format!("STR:{} HP:{:04}", fact(&it, "Strength"), health.left),
            format!("DEX:{} HM:{:04}", fact(&it, "Dexterity"), health.most.unwrap()),
            format!("INT:{} EX:{:04}", fact(&it, "Intelligence"), it.experience.unwrap()),
            format!("W:{} A:{}", it.equipment[0], it.equipment[1]),
        ]);
        let next = (it.level < Some(8)).then(|| 50 << it.level.unwrap());
        assert_eq!(it.next_level, next);
        tour.keys(" ");
    }
}

/// The sextant gives each half of a coordinate as a letter.
fn assert_sextant_agrees(tour: &mut Tour) {
    tour.poke(KARMA + 0x0B, 1);
    tour.keys("L");
    let letters = |it: usize| [it / 16, it % 16].map(|it| char::from(b'A' + it as u8));
    let Square { x, y } = tour.place().1;
    let ([a, b], [c, d]) = (letters(y), letters(x));
    tour.assert_shows(&[format!("latitude:{a}'{b}\" longitude:{c}'{d}\"")]);
}

/// From the title to Britain, across the land to a dungeon, and into its first room.
fn journey(disks: &Files) -> Tour {
    let mut tour = new_game(disks);
    assert_party_is_as_shown(&mut tour);
    walk_to(&mut tour, 82, 106);
    tour.keys("E");
    tour.confirm_disks();
    assert_eq!(tour.place().0, "britain");
    tour.assert_journal_of(&CHATTER, |tour| {
        walk_to(tour, 1, 14);
        tour.keys(&format!("T{NORTH}NAME\rJOB\rGUARD\rBYE\r"));
    });
    let guard = features(tour.grid(), "person").find(|it| it.square == Square { x: 1, y: 13 });
    let guard = guard.unwrap().text.clone().unwrap();
    let answer = guard.lines().find_map(|it| it.strip_prefix("JOB: ")).unwrap();
    tour.assert_noted(answer, "britain", false);
    tour.keys(&WEST.repeat(2));
    tour.confirm_disks();
    walk_to(&mut tour, 91, 67);
    assert_sextant_agrees(&mut tour);
    tour.keys("E");
    tour.confirm_disks();
    assert_eq!(tour.place(), ("despise-1".to_owned(), Square { x: 1, y: 1 }));
    let beside = |tour: &Tour| tour.companion().visited.of("despise-1")(Square { x: 2, y: 1 });
    assert_eq!(beside(&tour), Knowledge::Unknown);
    tour.keys("I");
    assert_eq!(beside(&tour), Knowledge::Seen);
    for _ in 0..4 {
        tour.keys(EAST);
        let facing = tour.companion().position().unwrap().party.facing.unwrap();
        let frame = tour.screen_text().shown().lines().nth(23).unwrap().to_uppercase();
        assert!(frame.contains(["NORTH", "EAST", "SOUTH", "WEST"][facing]), "{frame}");
    }
    tour.keys(&NORTH.repeat(2));
    assert_eq!(tour.place().0, "despise-room-0");
    let Square { x, y } = tour.place().1;
    tour.assert_is_apart(|tour| tour.keys(&format!("{EAST}A{NORTH}A{SOUTH}")));
    assert_eq!(tour.place().1, Square { x: x + 1, y });
    tour.assert_was_followed();
    tour
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_four_floppies_go_from_the_title_to_a_town_and_a_dungeon_with_no_disk_changed_by_hand() {
    let sides = ["britannia", "towne", "britannia", "underworld"];
    assert_eq!(journey(&from_corpus(&FLOPPIES)).inserted, sides.map(|it| format!("games-u4-{it}")));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_a_hard_disk_copy() {
    assert_eq!(journey(&from_corpus(&[VOLUME])).inserted, [""; 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_protected_disk_asks_for_the_others_in_two_drives() {
    let disks = ["disks/ultima4-woz.woz", FLOPPIES[3], FLOPPIES[2], FLOPPIES[1]];
    let mut tour = at_menu(&from_corpus(&disks));
    tour.poke(0xD1, 2);
    tour.keys("J");
    tour.confirm_disks();
    tour.keys("E");
    tour.confirm_disks();
    assert_eq!(tour.place().0, "buccaneers-den");
    assert_eq!([tour.disk_in(1), tour.disk_in(2)], [Some(2), Some(3)]);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_each_class_regains_magic_up_to_its_most() {
    let mut tour = at_menu(&from_corpus(&[REBUILT]));
    tour.keys("J");
    assert_sextant_agrees(&mut tour);
    tour.poke(LEADER + 0x12, 0xD0);
    assert_party_is_as_shown(&mut tour);
    tour.poke(MEMBERS, 8);
    for class in 0..8 {
        tour.load(LEADER + 32 * u16::from(class) + 0x11, &[class, 0xC7, 0x20, 0x20, 0x11, 0]);
    }
    for _ in 0..25 {
        (ULTIMA.calm)(&mut tour);
        tour.keys(" ");
    }
    let magic: Vec<_> = tour.members().iter().map(|it| it.magic.unwrap()).collect();
    assert!(magic.len() == 8 && magic.iter().all(|it| it.most == Some(it.left)), "{magic:?}");
    assert_eq!(tour.companion().card()[1].rows.len(), 26);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_journal_has_the_kings_long_answers_whole() {
    let (atlas, start) = Party::alone(VOLUME);
    let mut party = start.in_map(&atlas, "britannia-upstairs");
    let king =
        features(grid(&atlas, "britannia-upstairs"), "person").find(|it| it.facts["tile"] == 0x5E);
    let Square { x, y } = king.unwrap().square;
    party.stand(Square { x, y: y + 1 });
    let mut tour = Tour::boot(&ULTIMA, &from_corpus(&[VOLUME]));
    **tour = (*party.0).clone();
    tour.wait(1.0);
    tour.assert_journal_of(&["Talk-"], |tour| tour.keys(&format!("T{NORTH}FISH\rOWLS\rQUEST\r ")));
    assert_eq!(tour.place().0, "britannia-upstairs");
}
