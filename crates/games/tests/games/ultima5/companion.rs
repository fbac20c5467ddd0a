//! The companion, beside the running game.

use winesap_research::map::Square;
use winesap_research::table::Cell;
use winesap_session::companion::Member;
use winesap_session::screen_text::Window;
use winesap_testing::Bench;

use super::party::*;
use super::releases::{SIDES, floppy};
use crate::support::*;
use crate::ultima4::tour::{Tour, Ultima};

static ULTIMA: Ultima = Ultima {
    prints: |_| 0xEEB0,
    cursor: 0xF8,
    top: 11,
    sign: |code| sign(code.into()),
    frame: sign,
    calm: |game| {
        if game.peek(0x0A) == 0 {
            game.load(FIGURES + 1, &[0; 63]);
        }
    },
};

fn sign(code: usize) -> Option<char> {
    match code as u8 {
        0x1E => Some('>'),
        code @ (0xA0..=0xBF | 0xC1..=0xDA | 0xE1..=0xFA) => Some((code & 0x7F).into()),
        _ => None,
    }
}

fn at_menu(disks: &Files) -> Tour {
    let mut tour = Tour::boot(&ULTIMA, disks);
    tour.wait(15.0);
    for _ in 0..40 {
        if !tour.screen_text().shows("Journey Onward") {
            tour.press("0", 2.0);
        }
    }
    tour
}

fn journey_onward(disks: &Files) -> Tour {
    let mut tour = at_menu(disks);
    tour.keys(" ");
    tour.confirm_disks();
    tour
}

fn walk_to(tour: &mut Tour, goal: Square) {
    let tiles = tour.companion().atlas().table("tiles").unwrap().clone();
    tour.walk_to(goal, |tile| *tiles.cell(tile.into(), "blocks walking") == Cell::Flag(false));
}

fn send(tour: &mut Tour, id: &str, square: Square) {
    let place = place_of(tour.companion().atlas().map(id).unwrap()).unwrap();
    ***tour = (*Party((**tour).clone()).on_its_way(place, square).0).clone();
    tour.wait(10.0);
    assert_eq!(tour.place(), (id.to_owned(), square));
}

fn assert_party_is_as_shown(tour: &mut Tour) {
    let [food, gold, date] = ["Food", "Gold", "Date"].map(|it| tour.shared(it));
    let line = |it: &Member| {
        let condition = it.condition.first().map_or("G".to_owned(), |it| it[..1].to_uppercase());
        format!("{} {}{condition}", it.name, it.health.unwrap().left)
    };
    let lines = tour.members().iter().map(line).collect::<Vec<_>>().join(" ");
    tour.assert_shows(&[lines, format!("F:{food} G:{gold} {date}")]);
    for it in tour.members() {
        tour.keys(&format!("Z{}\r", it.number + 1));
        let health = it.health.unwrap();
        tour.assert_shows(&[
            format!("Lv-{} {}", it.level.unwrap(), it.about),
            format!("Str={} HP:{}", fact(&it, "Strength"), health.left),
            format!("Int={} HM:{}", fact(&it, "Intelligence"), health.most.unwrap()),
            format!("Dex={} Ex:{}", fact(&it, "Dexterity"), it.experience.unwrap()),
            format!("Magic:{}", it.magic.unwrap().left),
        ]);
        assert_eq!(it.next_level, (it.level < Some(8)).then(|| 50 << it.level.unwrap()));
        tour.keys(ARROWS[1]);
        // The sheet shortens the names.
        let window = Window { columns: 24..=39, rows: 3..=9 };
        let rows = tour.screen_text().rows_in(&window);
        let shown: Vec<_> = rows.iter().filter_map(|it| it.trim().get(..2)).collect();
        assert_eq!(shown.len(), it.equipment.len(), "{rows:?}");
        let has = |item: &String| shown.iter().any(|start| item.contains(start));
        assert!(it.equipment.iter().all(has), "{rows:?} {:?}", it.equipment);
        tour.keys(" ");
    }
}

/// From the hut where a new game starts, out into the world and back to its entrance.
fn journey(disks: &Files) -> Tour {
    let (mut tour, hut) = (journey_onward(disks), Square { x: 45, y: 62 });
    assert_eq!(tour.place().0, "iolos-hut-1");
    assert_party_is_as_shown(&mut tour);
    walk_to(&mut tour, Square { x: 12, y: 21 });
    walk_to(&mut tour, Square { x: 15, y: 31 });
    tour.keys("\x0AY");
    tour.confirm_disks();
    assert_eq!(tour.place(), ("britannia".to_owned(), hut));
    walk_to(&mut tour, Square { x: 50, y: 64 });
    walk_to(&mut tour, hut);
    assert_party_is_as_shown(&mut tour);
    tour.assert_was_followed();
    tour
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_a_hard_disk_copy() {
    let mut tour = journey(&from_corpus(&RELEASES[1..]));
    tour.keys("E");
    let horse = tour.grid().features.iter().find(|it| it.text.is_some()).unwrap().clone();
    let slot = horse.at.offset.unwrap() as u16 % 32;
    tour.poke(FIGURE_X + slot, 15);
    tour.poke(FIGURE_Y + slot, 29);
    tour.assert_journal_of(&[], |tour| tour.keys("T\x0B  N\r ANN\rBYE\r"));
    let text = horse.text.unwrap();
    let looks = text.lines().find_map(|it| it.strip_prefix("Looks: ")?.split('[').next()).unwrap();
    tour.assert_noted(looks, "iolos-hut-1", false);
    assert_eq!(tour.notices(), [""; 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_the_floppies_and_changes_them() {
    let mut disks = from_corpus(&["disks/ultima5-woz.woz"]);
    disks.extend(SIDES.iter().rev().map(|it| floppy(it)));
    let mut tour = journey(&disks);
    assert_eq!(tour.inserted, ["BRITANNIA", "DWELLING", "BRITANNIA"]);
    // The rebuilt side cannot go on from here, since it calls the hard disk's loader for the people.
    tour.keys("E");
    assert_eq!(tour.notices(), ["Put DWELLING.po in drive 1."]);
    // The game has the hut's square by now, but the party is not there yet.
    assert_eq!(tour.companion().position().unwrap().spot().map, "britannia");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_each_kind_of_place_and_reads_runes() {
    for release in RELEASES {
        let mut tour = journey_onward(&from_corpus(&[release]));
        assert_party_is_as_shown(&mut tour);
        for id in ["underworld", "yew-0", "britain-2"] {
            send(&mut tour, id, Square { x: 1, y: 1 });
        }
        let atlas = tour.companion().atlas();
        let sign = features(atlas, "sign").find(|it| it.0.id == "britannia").unwrap().1.clone();
        send(&mut tour, "britannia", Square { y: sign.square.y + 1, ..sign.square });
        tour.keys("L\x0B ");
        tour.assert_noted(&sign.text.unwrap(), "britannia", false);

        send(&mut tour, "deceit-2", Square { x: 4, y: 7 });
        tour.poke(0x0F, 1);
        tour.load(0x7F1, &[0xFF; 4]);
        tour.keys(ARROWS[0]);
        assert_eq!(tour.place().0, "deceit-room-1");
        tour.assert_is_apart(|tour| tour.keys("    "));
        assert!(tour.place().1.x <= 2);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_journal_has_the_introduction_in_its_proportional_font() {
    let mut tour = at_menu(&from_corpus(&RELEASES[1..]));
    choose_introduction(&mut tour);
    for _ in 0..24 {
        tour.wait(10.0);
        tour.press(" ", 0.0);
    }
    let (journal, atlas) = (tour.companion().journal.text(false), tour.companion().atlas());
    let pages = atlas.passages.iter().filter(|it| it.title.as_deref() == Some("Introduction"));
    let (noted, lost): (Vec<_>, Vec<_>) =
        pages.map(|it| &it.text).partition(|it| letters(&journal).contains(&letters(it)));
    assert_eq!((noted.len(), lost), (22, Vec::new()), "{journal}");
}
