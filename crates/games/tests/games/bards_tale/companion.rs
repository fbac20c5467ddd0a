//! The companion, compared with the game's own screen.

use winesap_session::companion::Member;

use super::*;

const DUNGEON: Option<usize> = Some(1);
const CHARACTER: Option<usize> = Some(2);

/// In both of the game's fonts.
fn truth(game: &Playing) -> String {
    let [thin, bold] = ["thin-font", "bold-font"].map(|font| {
        let letter = |number: usize| match number as u8 + 32 {
            b'@' | b'\\' | b'^'..=b'`' | b'|' | b'~'.. => None,
            code => Some(code.into()),
        };
        game.hi_res(1).text(&ATLAS.picture(font).unwrap().frames, letter)
    });
    // The list's heading and its numbers are part of the frame's picture.
    let is_frame = |at: usize| at % 41 < 40 && (at / 41 == 16 || at / 41 > 16 && at % 41 < 2);
    let signs = thin.chars().zip(bold.chars()).enumerate();
    signs.map(|(at, (thin, bold))| if is_frame(at) { ' ' } else { thin.max(bold) }).collect()
}

fn at_utilities(disks: &Files) -> Followed {
    let mut game = Followed::new(Playing::boot(disks), truth);
    while game.disk_in(1) != CHARACTER {
        assert!(game.cycle() < cycles(100.0), "the character disk is not inserted");
        game.wait(5.0);
        if !game.shown().contains("Insert") {
            game.press(" ", 0.1);
        }
    }
    game.play(" ", 6.0);
    assert!(game.shown().contains("UTILITIES"));
    game
}

/// With the party that comes on the disk.
fn followed_in_guild(boot: &str) -> Followed {
    let mut game = at_utilities(&from_corpus(&[boot, DISKS[1], DISKS[2]]));
    game.play("s", 12.0);
    let party = ATLAS.table("parties").unwrap().cell(6, "name").text().unwrap();
    game.play(&format!("a{party}"), 0.5);
    game.play("\n", 10.0);
    game
}

/// Turns the tests of the dice, after a step and while the game waits, into ones that never hit.
fn keep_monsters_away(game: &mut Playing) {
    game.poke(0x1DA6, 0);
    let tests: &[u16] = if game.peek(0xD4) == 0 { &[0xA758] } else { &[0xA6D0, 0xA6E2] };
    tests.iter().for_each(|&at| game.load(at, &[0x09, 1]));
}

/// The line of the list, the sheet, and the items.
fn assert_shows_member(game: &mut Followed, member: &Member) {
    let (health, magic) = (member.health.unwrap(), member.magic.map_or(0, |it| it.left));
    let most = match member.condition.first().map(String::as_str) {
        None => health.most.unwrap().to_string(),
        Some("poisoned") => "Psnd".to_owned(),
        Some("insane") => "Nuts".to_owned(),
        Some(other) => other[..1].to_uppercase() + &other[1..other.len().min(4)],
    };
    let Member { name, number, .. } = member;
    let line = format!("{name} {} {most} {} {magic}", fact(member, "Armour class"), health.left);
    assert!(game.shown().contains(&line), "{line}: {}", game.shown());
    if *number == 0 {
        return;
    }

    let window = |game: &Playing| {
        letters(&truth(game).lines().take(15).map(|it| &it[21..]).collect::<String>())
            .to_lowercase()
    };
    game.play(&number.to_string(), 3.0);
    let (race, class) = member.about.split_once(' ').unwrap();
    let [level, experience] = [member.level, member.experience].map(Option::unwrap);
    let (magic, gold) = (member.magic.map_or(0, |it| it.most.unwrap()), fact(member, "Gold"));
    for part in [
        format!("{name} Race {race} Class {class} St"),
        format!("Lvl {level} SpPt {magic} Exper {experience} Gold {gold} Press"),
    ] {
        assert!(window(game).contains(&letters(&part).to_lowercase()), "{part}: {}", window(game));
    }
    game.play(" ", 1.0);
    let screen = game.screen_text().shown();
    let items = screen.lines().skip(4).take(8).map(|row| row.chars().skip(23).collect::<String>());
    let (worn, carried): (Vec<_>, Vec<_>) =
        items.filter(|it| it.len() > 1).partition(|it| it.starts_with('Δ'));
    let names = |items: Vec<String>| -> Vec<String> {
        items.iter().map(|it| it.chars().skip(1).collect()).collect()
    };
    assert_eq!(member.equipment, names(worn));
    assert_eq!(fact(member, "Carries"), names(carried).join(", "));
    game.play(" ", 3.0);
}

/// By the magician's spell that tells where the party is.
fn assert_is_where_the_spell_says(game: &mut Followed) {
    game.play("c6SCSI\n", 1.0);
    let (level, x, y, facing) = game.place();
    let window: String = truth(game).lines().take(15).map(|it| &it[21..]).collect();
    let numbers: Vec<_> = window.split(' ').filter(|it| it.parse::<u8>().is_ok()).collect();
    assert_eq!(numbers, [level, &y.to_string(), &x.to_string()], "{window}");
    assert!(window.contains(&format!("face {}", ["north", "east", "south", "west"][facing])));
    game.play(" ", 4.0);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_the_party_from_the_guild_to_the_cellars_and_back() {
    let mut game = followed_in_guild(DISKS[0]);
    keep_monsters_away(&mut game);
    game.play("e", 3.0);
    game.play("liiiijiiliiii", 1.0);
    assert_eq!(game.place(), ("city", 27, 7, 2));

    // A statue bars the way.
    game.play("ka", 8.0);
    while !game.shown().contains("Skara Brae") {
        assert!(game.cycle() < cycles(600.0));
        game.play("faaadddy", 1.0);
        game.wait_until(60.0, |it| ["(R)un?", "Skara"].iter().any(|end| truth(it).contains(end)));
        game.wait(2.0);
    }
    game.play("ij", 1.0);
    game.play("k", 6.0);
    let tavern = features("city", "tavern").into_iter().find(|it| it.square.x == 28).unwrap();
    assert!(game.shown().contains(tavern.label.as_ref().unwrap()));
    assert_eq!(game.place(), ("city", tavern.square.x, tavern.square.y, 3));

    game.play("o1", 1.0);
    game.play("w", 8.0);
    assert_eq!(game.disk_in(1), DUNGEON);
    game.play(" ", 15.0);
    keep_monsters_away(&mut game);
    game.play("nc5MAFL", 1.0);
    game.play("\n", 5.0);
    game.play("iliiiiiiiiiiiiiiiiiiiijiii", 1.0);
    assert_eq!(game.place(), ("0", 20, 4, 0));
    assert_eq!([game.knows(20, 5), game.knows(19, 4), game.knows(20, 9)], [true, false, false]);
    for member in game.members() {
        assert_shows_member(&mut game, &member);
    }
    assert_is_where_the_spell_says(&mut game);

    game.play("lliiiliiiiiiiiiiiiiiiiiiiiji", 0.7);
    game.play("y", 3.0);
    assert_eq!(game.disk_in(1), CHARACTER);
    game.play(" ", 15.0);
    assert!(game.place() == ("city", 28, 5, 3) && game.shown().contains("Scarlet Bard"));

    let cellar = features("0", "message")[0];
    game.assert_has_kept(&[
        ("the statue of a Samurai", ("city", 27, 6)),
        ("Step to the bar", ("city", 28, 5)),
        ("down to the cellar", ("city", 28, 5)),
        (cellar.text.as_ref().unwrap(), ("0", cellar.square.x, cellar.square.y)),
    ]);
    let is_blow = |entry: &String| entry.contains("of damage");
    assert!(game.journal(true).iter().any(is_blow) && !game.journal(false).iter().any(is_blow));
    assert!(!game.journal(false).iter().any(|it| it.contains("Race:") || it.contains("Sorc:")));
    game.assert_reads_99_in_100();
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_shows_ills_allies_unknown_items_and_high_levels_as_the_game_does() {
    const DRAW_LIST: u16 = 0x84B;
    const MAKE_ALLY: u16 = 0x8AE;
    let mut game = followed_in_guild("disks/bards-tale.woz");
    keep_monsters_away(&mut game);
    game.play("e", 3.0);
    game.call(MAKE_ALLY, [16, 0, 0]);
    for (member, condition) in (0..6).zip([2, 3, 4, 5, 6, 7]) {
        let record = LEADER + 0x80 * member;
        game.poke(record + 0x3E, condition);
        game.load(record + 0x24, &[member as u8 + 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2]);
        game.load(record + 0x5C, &[0x80, 0x50 + member as u8, 0, 0x20]);
        game.load(record + 0x22, &[0, 11 + member as u8]);
    }
    game.call(DRAW_LIST, [0; 3]);
    game.wait(1.0);
    assert_eq!(game.members().len(), 7);
    for member in game.members() {
        assert_shows_member(&mut game, &member);
    }

    (0..6).for_each(|member| game.poke(LEADER + 0x80 * member + 0x3E, 0));
    put_party(&mut game, Square { x: 22, y: 20 });
    game.play("jl", 1.0);
    game.play("ka", 1.0);
    for member in &game.members()[1..] {
        game.play(&member.number.to_string(), 1.0);
        let missing = member.next_level.unwrap() - member.experience.unwrap();
        assert!(game.shown().contains(&format!(" {missing} ")), "{missing}: {}", game.shown());
        game.play(" ", 1.0);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_making_a_character_disk_gets_none_of_the_players_disks() {
    let blank = ("blank.dsk".to_owned(), vec![0; 143_360]);
    let disks =
        [from_corpus(&["disks/bards-tale-dsk.dsk", DISKS[1], DISKS[2]]), vec![blank]].concat();
    let mut game = at_utilities(&disks);
    let before = [0, 1, 2].map(|it| game.disk(it));

    // Only the player knows between which disks characters are to be copied.
    game.insert(1, 1);
    game.play("c", 2.0);
    assert!(game.shown().contains("SOURCE") && game.disk_in(1) == DUNGEON);
    game.play("\x1Bm1", 2.0);
    for _ in 0..9 {
        game.wait_until(60.0, |it| it.disk_in(1) == CHARACTER);
        game.settle();
        game.press(" ", 0.1);
        game.wait_until(60.0, |it| it.companion().drive_for_blank() == Some(0));
        assert_eq!(game.disk_in(1), None);
        game.settle();
        game.insert(3, 1);
        game.press(" ", 0.1);
    }
    game.wait_until(60.0, |it| truth(it).contains("UTILITIES"));
    assert!(atlas_of(&vec![disks[0].clone(), game.disk(3)]).map("city").is_some());

    game.play("m2", 2.0);
    assert_eq!((game.companion().drive_for_blank(), game.disk_in(1)), (Some(1), Some(3)));
    assert!([0, 1, 2].map(|it| game.disk(it)) == before);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_the_party_on_all_levels_and_keeps_their_longest_messages() {
    let mut game = Followed::new(in_city(), truth);
    for level in 0..16 {
        let id = level.to_string();
        let map = ATLAS.map(&id).unwrap();
        let all = &map.grid().unwrap().features;
        let is_alone =
            |it: &&Feature| all.iter().filter(|own| own.square == it.square).count() == 1;
        let messages = features(&id, "message").into_iter().filter(is_alone);
        let Some(message) = messages.max_by_key(|it| it.text.as_ref().map(String::len)) else {
            continue;
        };
        **game = (*in_level(&game, level)).clone();
        let depth = game.bytes(0xFC00, 8).iter().position(|&it| it == level).unwrap();
        game.poke(0x1E, depth as u8);
        keep_monsters_away(&mut game);
        put_party(&mut game, message.square);
        game.wait(10.0);
        game.assert_has_come_to(&id, message);
    }
}
