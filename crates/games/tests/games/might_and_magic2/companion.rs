//! The companion, compared with the game's own screen.

use winesap_research::map::Square;
use winesap_session::companion::Member;
use winesap_testing::Bench;

use super::party::*;
use crate::support::*;

/// The roll that brings monsters after a step. No roll is 0.
const UNLUCKY_ROLL: u16 = 0xA29F;

fn at_options() -> Followed {
    let mut game = Followed::new(at_title(), rows);
    game.play("\x1B", 8.0);
    game
}

/// With the six characters that come with the game.
fn in_town(mut game: Followed) -> Followed {
    game.play("S", 3.0);
    assert_eq!(game.disk_in(1), Some(1));
    game.play("\n", 15.0);
    game.play("G", 5.0);
    game.play("\x01\x02\x03\x04\x05\x06", 0.5);
    game.play("Z", 20.0);
    game.poke(UNLUCKY_ROLL, 0);
    game
}

/// The game's own map has the square in its heading.
fn assert_is_where_the_game_says(game: &mut Followed, map: &str) {
    let (id, x, y, facing) = game.place();
    assert!(id == map && game.shown().contains(&format!("Face= {}", &"NESW"[facing..=facing])));
    game.play("M", 4.0);
    assert!(game.shown().contains(&format!("({x},{y})")), "{x},{y}: {}", game.shown());
    game.play("\x1B", 3.0);
}

fn assert_shows_member(game: &mut Followed, member: &Member) {
    game.play(&(member.number + 1).to_string(), 2.0);
    let sheet = game.shown();
    let (health, magic) = (member.health.unwrap(), member.magic.map(|it| (it.left, it.most)));
    let (magic, most_magic) = magic.map_or((0, 0), |(left, most)| (left, most.unwrap()));
    // The sheet has room for only the worst.
    let condition = member.condition.last().map_or("good".into(), |it| it.replace("ysed", "yzed"));
    let facts = [("AC", "Armour class"), ("Gold", "Gold"), ("Gems", "Gems"), ("Food", "Food")];
    let parts = [
        format!("{}) {}", member.number + 1, member.name),
        member.about.replace("neutral", "neut") + " ",
        format!("Lvl={} ", member.level.unwrap()),
        format!("Exp={} ", member.experience.unwrap()),
        format!("HP={} /{} ", health.left, health.most.unwrap()),
        format!("SP={magic} /{most_magic} "),
        format!("Cond= {condition}"),
    ];
    for part in
        parts.into_iter().chain(facts.map(|(own, it)| format!("{own}={} ", fact(member, it))))
    {
        assert!(sheet.to_lowercase().contains(&part.to_lowercase()), "{part}: {sheet}");
    }
    let screen = rows(game);
    let items = |start: usize| -> Vec<_> {
        let rows = screen.lines().skip(13).take(6);
        let names = rows.map(|row| words(&row.chars().skip(start).take(16).collect::<String>()));
        names.filter(|it| !it.is_empty()).map(|it| words(&it.replace('+', " +"))).collect()
    };
    assert_eq!((&member.equipment, fact(member, "Carries")), (&items(3), &*items(22).join(", ")));
    game.play("\x1B", 2.0);
}

fn text_at(map: &str, x: usize, y: usize) -> &'static str {
    let mut here = features(atlas()).filter(|it| it.0.id == map && it.1.square == Square { x, y });
    let it = here.next().unwrap().1;
    it.text.as_ref().or(it.steps.iter().find_map(|it| it.text.as_ref())).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_the_party_out_of_town() {
    let mut game = in_town(at_options());
    game.walk("n");
    game.play(" ", 3.0);
    game.walk("nnwww");
    game.play("y", 8.0);
    game.play("E \x1B", 4.0);
    game.walk("ennn");
    assert_eq!([game.knows(5, 12), game.knows(5, 13), game.knows(6, 9)], [true, false, false]);
    game.walk("nnnn");
    assert_is_where_the_game_says(&mut game, "town-0");
    game.walk("nn");
    game.play("y", 3.0);
    assert_eq!(game.disk_in(1), Some(2));
    game.play("\n", 25.0);
    game.walk("n");
    game.play(" ", 4.0);
    game.walk("nnnwwwwwwww");
    assert_is_where_the_game_says(&mut game, "area-10");
    let party = game.companion().party().unwrap().clone();
    let date = format!("Day= {} Year= {}", party.shared[0].value, party.shared[1].value);
    assert!(game.shown().contains(&date), "{date}");
    party.members.iter().for_each(|it| assert_shows_member(&mut game, it));

    // The test of that roll now always hits.
    game.load(UNLUCKY_ROLL + 1, &[0xEA, 0xEA]);
    game.play("\x0B", 15.0);
    game.play("AABABABABABAB", 3.0);
    let is_blow = |entry: &String| entry.contains(" attacks ");
    assert!(game.journal(true).iter().any(is_blow) && !game.journal(false).iter().any(is_blow));
    game.assert_has_kept(&[
        (text_at("town-0", 5, 6), ("town-0", 5, 6)),
        ("Children at 0,15", ("town-0", 4, 6)),
        (text_at("town-0", 5, 15), ("town-0", 5, 15)),
        (text_at("area-11", 7, 4), ("area-11", 7, 4)),
        ("Pinehurst", ("area-11", 7, 7)),
    ]);
    game.assert_reads_99_in_100();
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_shows_the_sheets_and_the_next_level_as_the_game_does() {
    let mut game = in_town(at_options());
    for (member, condition) in (0..6).zip([0, 0x0F, 0x30, 0x81, 0x82, 0xFF]) {
        let record = LEADER + 0x80 * member;
        // Every number differs from the others.
        for at in [0x20, 0x26, 0x28, 0x31, 0x32, 0x33, 0x35, 0x38, 0x3A, 0x3E, 0x3F, 0x40, 0x42] {
            game.poke(record + at, (at + member) as u8);
        }
        let fields =
            [(0x43, condition), (0x46, 40 + member as u8), (0x5E, 0x43), (0x4D, 9), (0x65, 12)];
        fields.into_iter().for_each(|(at, it)| game.poke(record + at, it));
    }
    game.play("E16", 2.0);
    let members = game.members();
    assert_eq!((members.len(), &members[0].condition[..]), (6, &["eradicated".to_owned()][..]));
    members.iter().for_each(|it| assert_shows_member(&mut game, it));

    for (member, level) in (0..6).zip([1, 9, 10, 20, 50, 74]) {
        let fields = [(0x2E, level), (0x31, 0), (0x32, 0), (0x33, 0), (0x43, 0)];
        fields.into_iter().for_each(|(at, it)| game.poke(LEADER + 0x80 * member + at, it));
    }
    game.poke(SQUARE, 0x79);
    game.walk("e");
    game.play("y", 8.0);
    for member in game.members() {
        game.play(&(member.number + 1).to_string(), 2.0);
        let need = format!(" {} ", member.next_level.unwrap());
        assert!(game.shown().contains(&need), "{need}: {}", game.shown());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_copier_gets_no_disk_from_the_companion() {
    let mut game = at_options();
    game.play("NC", 3.0);
    assert_eq!(game.companion().drive_for_blank(), Some(1));
    game.play("\x1BNC", 3.0);
    assert_eq!(game.companion().drive_for_blank(), None);
    // The routine that reads the source is blank on this copy of side A.
    game.poke(0xBC00, 0x60);
    game.play("\n", 1.0);
    game.wait_until(10.0, |it| it.companion().drive_for_blank() == Some(0));
    assert!(game.shown().contains("Insert Target"));
    assert_eq!([1, 2].map(|it| game.disk_in(it)), [Some(0), Some(1)]);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_the_party_on_all_maps_and_keeps_their_longest_messages() {
    let mut own = started();
    let mut game = Followed::new(own.clone(), rows);
    for (number, map) in numbered_maps() {
        let messages = map.grid().unwrap().features.iter().filter(|it| it.kind.name == "message");
        let messages = messages.filter(|it| it.steps.iter().all(|it| !it.does.contains(" the ")));
        let Some(message) = messages.max_by_key(|it| it.text.as_ref().map(String::len)) else {
            continue;
        };
        load(&mut own, number);
        own.poke(0xF7C9, map.facts["era"].as_u64().unwrap() as u8);
        **game = (*visit(&own, message)).clone();
        game.pause(1.0);
        game.assert_has_come_to(&map.id, message);
        // The companion's time must not run backwards.
        own.wait(15.0);
        assert!(reaches(&mut own, &KEY_LOOPS).is_some());
    }
}
