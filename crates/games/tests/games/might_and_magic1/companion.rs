//! The companion, compared with the game's own screen.

use winesap_machine::Area;
use winesap_research::map::{Feature, Square};
use winesap_session::companion::Member;
use winesap_testing::{Bench, cycles};

use super::party::*;
use crate::support::*;

/// The game draws on both pages, and $07 has the one that is hidden.
fn truth(game: &Playing) -> String {
    if game.text_screen().first_shown == 0 {
        return game.screen();
    }
    let letter = |number: usize| (' '..='Z').chain("↑↓←→".chars()).nth(number);
    let page = if game.peek(0x07) == 0x40 { 2 } else { 1 };
    game.hi_res(page).text(&ATLAS.picture("font").unwrap().frames, letter)
}

/// With the roster's six, inside the first inn's door.
fn started(side_a: &str) -> Followed {
    let disks = from_corpus(&[side_a, SIDES[1], SIDES[2], SIDES[3]]);
    let mut game = Followed::new(Playing::boot(&disks), truth);
    while game.disk_in(1) != Some(1) {
        assert!(game.cycle() < cycles(100.0), "side B is not inserted");
        game.wait(5.0);
        game.press("\x1B", 1.0);
    }
    game.play("\n", 8.0);
    game.play("1\x01\x02\x03\x04\x05\x06", 0.5);
    game.play("X", 8.0);
    game.poke(0xA41D, 0);
    game
}

/// By the sorcerer's spell that tells where the party is. Outdoors it has only the first square.
fn assert_is_where_the_spell_says(game: &mut Followed, before: &str) {
    game.play("2C17\n", 1.0);
    let ((_, x, y, facing), shown) = (game.place(), game.shown());
    assert!(shown.contains(&format!("{before}: X={x} Y={y} ")), "{shown}");
    assert!(shown.contains(&format!("FACING: {}", &"NESW"[facing..=facing])), "{shown}");
    game.play("\x1B\x1B", 1.0);
}

fn assert_shows_member(game: &mut Followed, member: &Member) {
    game.play(&(member.number + 1).to_string(), 1.0);
    let sheet = game.shown();
    let (health, magic) = (member.health.unwrap(), member.magic.map(|it| (it.left, it.most)));
    let (magic, most_magic) = magic.map_or((0, 0), |(left, most)| (left, most.unwrap()));
    let about = member.about.replace("neutral", "neut").replace("half", "h");
    let mut condition: Vec<_> =
        member.condition.iter().map(|it| it.replace("ysed", "yzed")).collect();
    if !member.condition.contains(&"dead".to_owned()) {
        condition.reverse();
    }
    let condition = if condition.is_empty() { "good".to_owned() } else { condition.join(",") };
    let facts = [("AC", "Armour class"), ("GOLD", "Gold"), ("GEMS", "Gems"), ("FOOD", "Food")];
    let parts = [
        format!("{} {} :", member.number + 1, member.name),
        about,
        format!("LEVEL={}", member.level.unwrap()),
        format!("EXP={}", member.experience.unwrap()),
        format!("HP={} /{}", health.left, health.most.unwrap()),
        format!("SP={magic} /{most_magic}"),
        format!("COND= {condition}"),
    ];
    for part in
        parts.into_iter().chain(facts.map(|(own, it)| format!("{own}={}", fact(member, it))))
    {
        assert!(sheet.contains(&format!("{} ", part.to_uppercase())), "{part}: {sheet}");
    }
    let screen = game.screen();
    let items = |start: usize| -> Vec<_> {
        let rows = screen.lines().skip(13).take(6);
        let names = rows.map(|row| words(&row.chars().skip(start).take(15).collect::<String>()));
        names.filter(|it| !it.is_empty()).collect()
    };
    assert_eq!((&member.equipment, fact(member, "Carries")), (&items(3), &*items(23).join(", ")));
    game.play("\x1B", 1.0);
}

fn text_at(map: &str, x: usize, y: usize) -> &'static str {
    let mut here =
        features(ATLAS.map(map).unwrap()).iter().filter(|it| it.square == Square { x, y });
    here.find_map(|it| it.text.as_deref()).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_the_party_out_of_town() {
    let mut game = started(SIDES[0]);
    game.walk("nnn");
    assert_eq!([game.knows(8, 7), game.knows(8, 8), game.knows(9, 6)], [true, false, false]);
    game.walk("neeeessssswwsswwnw");
    game.play("\x15Y  ", 2.0);
    assert_is_where_the_spell_says(&mut game, "INSIDE");
    game.walk("eseenneess");
    game.play("Y", 1.0);
    assert_eq!(game.disk_in(1), Some(2));
    game.play("\n", 12.0);
    game.poke(0xA41D, 0);
    game.walk("swnw");
    assert!(game.place().0 == "c2");
    assert_is_where_the_spell_says(&mut game, "SURFACE");

    // A square with monsters. Everyone strikes or blocks until they have been heard.
    game.poke(0x60, 1);
    game.play("\x15", 10.0);
    game.play("AABABABABABAB", 2.0);
    let is_blow = |entry: &String| entry.contains(" ONCE AND ");
    assert!(game.journal(true).iter().any(is_blow) && !game.journal(false).iter().any(is_blow));

    let statue = features(&ATLAS.maps[0]).iter().find(|it| it.square == Square { x: 7, y: 1 });
    let plaque = statue.unwrap().steps.iter().find_map(|it| it.text.as_ref()).unwrap();
    game.assert_has_kept(&[
        (text_at("town1", 7, 1), ("town1", 7, 1)),
        (&plaque[..plaque.find("...").unwrap()], ("town1", 7, 1)),
        (plaque.split_once("...").unwrap().1, ("town1", 7, 1)),
        (text_at("town1", 12, 0), ("town1", 12, 0)),
    ]);
    game.assert_reads_99_in_100();
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_shows_the_sheets_a_rumour_and_the_next_level_as_the_game_does() {
    let mut game = started("games/mm1-a.nib");
    for (member, condition) in (0..6).zip([0, 0x1B, 0x64, 0xC0, 0xA0, 0xFF]) {
        // Every number differs from the others.
        let record = LEADER_IN_RAM + 0x80 * member;
        let numbers = (36..=62)
            .map(|at| (record + at, if at == 42 { 0 } else { (at + member) as u8 & 0x1F }));
        for (at, byte) in numbers.chain([(record + 63, condition), (record + 71, 9 + member as u8)])
        {
            put(&mut game, at, byte);
        }
    }
    game.play("O654321", 0.5);
    let members = game.members();
    assert_eq!((members.len(), &members[0].condition[..]), (6, &["eradicated".to_owned()][..]));
    members.iter().for_each(|it| assert_shows_member(&mut game, it));

    for (member, level) in (0..6).zip([1, 8, 9, 19, 20, 31]) {
        let fields = [(35, level), (39, 0), (40, 0), (41, 0), (63, 0)];
        fields
            .into_iter()
            .for_each(|(at, it)| put(&mut game, LEADER_IN_RAM + 0x80 * member + at, it));
    }
    game.load(0x80, &[10, 14]);
    game.play("\x15\nYC", 1.0);
    let rumour = game.journal(false).pop().unwrap();
    assert!(game.shown().ends_with(&format!("TIP BARTENDER {rumour}")), "{rumour}");

    game.pause(4.0);
    game.play("\x1B", 4.0);
    game.load(0x80, &[12, 10]);
    game.walk("e");
    game.play("\x08", 1.0);
    game.play("\nY", 6.0);
    for member in game.members() {
        game.play(&(member.number + 1).to_string(), 1.0);
        let need = format!("NEED {} ", member.next_level.unwrap());
        assert!(game.shown().contains(&need), "{need}: {}", game.shown());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_the_party_on_all_maps_and_keeps_their_longest_messages() {
    let mut party = Party::new();
    let mut game = Followed::new((*party).clone(), truth);
    let is_plain = |it: &&Feature| it.kind.name == "message" && it.steps.is_empty();
    for map in ATLAS.maps.iter().filter(|it| it.facts.contains_key("side")) {
        let messages = features(map).iter().filter(is_plain);
        let Some(message) = messages.max_by_key(|it| it.text.as_ref().map(String::len)) else {
            continue;
        };
        party.enter(map);
        party.stand(message.square, facing(message));
        **game = (**party).clone();
        game.wait(2.0);
        game.assert_has_come_to(&map.id, message);
    }
}

/// Into the bank of the records, which is switched out while the game waits for a key.
fn put(game: &mut Playing, in_ram: usize, byte: u8) {
    game.poke_in(Area::Ram { number: 0, bank1: Some(true) }, in_ram as u16 + 0x1000, byte);
}
