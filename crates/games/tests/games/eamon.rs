//! The companion in Eamon's Main Hall and Beginners Cave.

use winesap_session::companion::{Member, Position};
use winesap_testing::Bench;

use crate::support::*;

fn enter(game: &mut Playing, keys: &str) -> String {
    game.press(keys, 0.2);
    game.wait(10.0);
    words(&game.screen())
}

/// Answers with this key until the words are shown.
fn press_until(game: &mut Playing, key: &str, text: &str) {
    let is_shown = (0..20).any(|_| enter(game, key).contains(text));
    assert!(is_shown, "{text}\n{}", game.screen());
}

fn player(game: &Playing) -> Member {
    game.companion().party().unwrap().members[0].clone()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_a_visit_to_the_cave() {
    let mut game = Playing::boot(&from_corpus(&["disks/eamon.po"]));
    game.accompany();
    game.wait(8.0);
    for keys in ["C", "1", " ", "D", "FLUFFY\n"] {
        enter(&mut game, keys);
    }
    press_until(&mut game, " ", "six things");
    let sheet = enter(&mut game, "5");
    let Member { name, health, equipment, .. } = player(&game);
    let [agility, charisma, gold, bank] = ["Agility", "Charisma", "Gold", "In the bank"]
        .map(|it| fact(&player(&game), it).to_owned());
    let hardiness = health.unwrap().left;
    for expected in [
        format!("{name} Your Attributes are: HD={hardiness} AG={agility} CH={charisma}"),
        format!("Hand={gold}, Bank={bank}"),
        format!("DAM {} ", equipment[0]),
        equipment[1].replace(" armour", " AE").to_uppercase(),
    ] {
        assert!(sheet.contains(&expected), "{expected}\n{sheet}");
    }

    for keys in [" ", "1", "F", "\n"] {
        enter(&mut game, keys);
    }
    press_until(&mut game, " ", "YOUR COMMAND");
    let tunnel = enter(&mut game, "S\n");
    let tunnel = tunnel.rsplit("YOUR COMMAND?").nth(1).unwrap().strip_prefix("S ").unwrap().trim();
    let mut said = ["S\n", "E\n", "GET ALL\n"].map(|it| enter(&mut game, it)).concat();
    let list =
        format!("FOLLOWING-- {} {} ", fact(&player(&game), "Carried"), player(&game).equipment[0]);
    said += &enter(&mut game, "I\n");
    assert!(said.contains(&list), "{list}\n{said}");

    // The game tells of wounds only in words, which go by fifths of the hardiness.
    let states = ["TAKES DAMAGE", "IS HURTING", "IS IN PAIN", "IS VERY BADLY", "IS AT DEATH"];
    let wounds = hardiness - player(&game).health.unwrap().left;
    assert!(wounds > 0);
    let state = states[(wounds * 5 / hardiness) as usize];
    assert!(said.contains(&format!("{name} {state}")), "{wounds}\n{said}");

    // A room that has been seen before is called by its name.
    let companion = game.companion();
    let Position { map, party, .. } = companion.position().unwrap();
    let features = &companion.atlas().maps[*map].grid().unwrap().features;
    let room = features.iter().find(|it| it.square == party.square && it.label.is_some()).unwrap();
    let room = room.label.as_ref().unwrap();
    assert!(said.rsplit("STANDING IN ").next().unwrap().starts_with(room), "{room}\n{said}");

    let (blows, clues): (Vec<_>, Vec<_>) = companion.journal.entries().partition(|it| it.is_combat);
    assert_eq!(clues.iter().filter(|it| it.on_one_line() == tunnel).count(), 1, "{tunnel}");
    let is_blow = |text: &str| text.contains(&format!("ATTACKS {name}"));
    assert!(blows.iter().any(|it| is_blow(&it.text)) && !clues.iter().any(|it| is_blow(&it.text)));
}
