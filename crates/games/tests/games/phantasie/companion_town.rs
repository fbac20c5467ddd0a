//! The companion in the towns: sheets, the guild's terms, and scrolls.

use winesap_research::Link;
use winesap_session::companion::Member;
use winesap_testing::Bench;

use super::driving::{Game, PARTY};
use super::numbers_in;
use super::played_text::letters;
use crate::support::*;

fn member(game: &mut Game, number: u16) -> Member {
    game.wait(0.3);
    game.companion().party().unwrap().members[usize::from(number)].clone()
}

fn fact(member: &Member, label: &str) -> Vec<i64> {
    numbers_in(&member.facts.iter().find(|it| it.label == label).unwrap().value)
}

/// The numbers in the guild's answer to these keys.
fn asked(game: &Game, keys: String) -> Vec<i64> {
    let mut game = game.clone();
    game.keys(&format!("G{keys}"));
    let screen = game.screen();
    let rows = screen.lines().skip(11).filter(|it| !it.contains('#') && !it.contains("WHICH"));
    numbers_in(&rows.collect::<String>())
}

fn check_terms(game: &mut Game, number: u16) {
    let (experience, key) = (PARTY + 170 * number + 51, number + 1);
    game.load(experience, &[0; 3]);
    let poor = member(game, number);
    if poor.next_level != Some(0) {
        assert_eq!(Vec::from_iter(poor.next_level), asked(game, format!("T{key}")), "{poor:?}");
    }
    let lessons: Vec<_> = asked(game, format!("S{key}")).into_iter().rev().collect();
    assert_eq!(fact(&poor, "Spells here"), lessons, "{poor:?}");
    game.load(experience, &[0x80, 0, 0]);
    if poor.next_level < Some(1 << 23) {
        assert_eq!(fact(&poor, "Training here"), asked(game, format!("T{key}")), "{poor:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_tells_what_phantasies_guilds_will_ask() {
    for (number, towns) in
        [(1, [(1, 150), (9, 80)]), (2, [(1, 150), (9, 255)]), (3, [(1, 150), (11, 88)])]
    {
        let mut game = Game::accompanied(number);
        for (town, prices) in towns {
            game.poke(PARTY + 1196, 1);
            game.run(&format!("TN={town}:T$=\"\":GOTO 800"));
            // Phantasie I clears this earlier.
            game.poke(PARTY + 1196, 0);
            (0..6).for_each(|it| check_terms(&mut game, it));
            let shared = &game.companion().party().unwrap().shared;
            assert!(words(&game.screen()).contains(&format!("{} ({town})", shared[0].value)));
            assert_eq!(shared.last().unwrap().value, format!("{prices}%"));
        }
        // A newcomer from another game, a veteran, great age, and a super hero.
        for (at, value) in [(54, 0), (54, 15), (54, 7), (5, 2), (128, 4)] {
            game.poke(PARTY + at, value);
            check_terms(&mut game, 0);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_has_phantasies_sheets_and_scrolls() {
    for number in 1..=3 {
        let mut game = Game::accompanied(number);
        for at in 0..6 {
            let it = member(&mut game, at);
            game.keys(&format!("I{}", at + 1));
            let (sheet, health) = (words(&game.screen()), it.health.unwrap());
            let numbers = [
                format!("HIT POINTS {}/{}", health.left, health.most.unwrap()),
                format!("EXPER. POINTS {}", it.experience.unwrap()),
                format!("IN BANK {}", fact(&it, "Gold in the bank")[0]),
            ];
            assert!(!it.equipment.is_empty() && it.about.contains(' '), "{it:?}");
            let names = it
                .about
                .split(' ')
                .chain(it.equipment.iter().chain([&it.name]).map(String::as_str));
            for shown in names.chain(numbers.iter().map(String::as_str)) {
                assert!(sheet.contains(shown), "{shown}\n{sheet}");
            }
            game.keys(if number == 3 { "  " } else { " " });
        }

        game.keys("M ");
        let atlas = game.companion().atlas().clone();
        let scrolls = atlas.passages.iter().filter(|it| it.group == "scrolls");
        let mut read = String::new();
        for scroll in scrolls.filter(|it| !it.text.ends_with("damaged here]")) {
            let Link::Row { number: item, .. } = scroll.links[0] else { panic!() };
            game.poke(PARTY + 152, item as u8);
            game.keys("U11");
            while !game.screen().contains("COMMAND:") {
                game.keys(" ");
            }
            read.extend(
                scroll.text.lines().map(letters).filter(|it| !it.starts_with("PRESSANYKEY")),
            );
        }
        let companion = game.companion();
        let kept = companion.journal.entries().skip_while(|it| !it.has("MYSTIC")).skip(1);
        assert_eq!(kept.map(|it| letters(&it.text)).collect::<String>(), read);
        assert!(read.len() > 5000);
        assert_eq!(companion.card().last().unwrap().rows.len(), 60);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_names_the_wounds_of_phantasie_iii() {
    let mut game = Game::accompanied(3);
    // Two bits for each part, from the head on.
    game.load(PARTY + 129, &[0b11, 0]);
    assert_eq!(member(&mut game, 0).condition, ["right leg gone"]);
    game.keys("I1 ");
    assert!(words(&game.screen()).contains("R LEG GONE"));
    game.keys(" LN");
    game.run("PA%(1,0)=2:PA%(2,5)=1:GOSUB 820");
    let conditions = [0, 1, 2].map(|it| member(&mut game, it).condition.join(", "));
    assert_eq!(
        conditions,
        ["down, right leg gone", "unconscious, head broken", "left arm injured"]
    );
}
