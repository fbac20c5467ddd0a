//! The text against the running game.

use winesap_research::Link;
use winesap_research::map::Square;
use winesap_testing::Bench;

use super::party::*;
use crate::support::*;

/// On open ground in every place.
const BY_THE_GATE: Square = Square { x: 15, y: 30 };

#[test]
#[ignore = "needs the corpus"]
fn corpus_people_give_the_answers_of_their_conversations() {
    let (atlas, party) = release(0);
    let (mut people, mut answers) = (0, 0);
    for (map, person) in features(atlas, "person").step_by(3) {
        let (Some(text), Some(&Link::Row { number, .. })) = (&person.text, person.links.last())
        else {
            continue;
        };
        let mut party = party.sent_to([place_of(map).unwrap()[0], 0], BY_THE_GATE);
        party.summon(number as u16 % 32);
        let greeting = party.keys("T\x0B");
        let mut lines = text.lines().map(|it| it.split_once(": ").unwrap());
        let looks = lines.find(|it| it.0 == "Looks").unwrap().1.split('[').next().unwrap();
        assert!(letters(&greeting).contains(&letters(looks)), "{looks}: {greeting}");
        // Some start with a question of their own.
        if !greeting.contains("interest") {
            continue;
        }
        // The game looks at one word at a time, so a keyword of two never fits.
        let is_keyword = |it: &str| {
            it == it.to_uppercase() && !it.split(", ").any(|it| it.contains(' ')) && it != "BYE"
        };
        for (keywords, answer) in lines.filter(|it| is_keyword(it.0) && !it.1.contains('[')).take(4)
        {
            let mut party = party.clone();
            let mut said = party.keys(&format!("{}\r", keywords.split(", ").next().unwrap()));
            while !said.contains("interest") {
                said += &party.keys(" ");
                assert!(said.len() < 1000, "{said}");
            }
            assert!(letters(&said).contains(&letters(answer)), "{answer}: {said}");
            answers += 1;
        }
        people += 1;
    }
    assert!(people > 20 && answers > 80, "{people} {answers}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_every_sign_reads_as_in_the_game() {
    let (atlas, party) = release(1);
    let mut count = 0;
    for (map, sign) in features(atlas, "sign") {
        let south = Square { y: sign.square.y + 1, ..sign.square };
        let mut party = party.sent_to(place_of(map).unwrap(), south);
        // The game writes the party's names on one poster.
        party.load(0x1000, &[b' '; 24]);
        party.keys("L");
        let mut shown = party.bytes_after("\x0B");
        // A long one waits for a key, before the next prompt.
        while !shown.ends_with(&[0x1E]) {
            shown.extend(party.bytes_after(" "));
        }
        let rune = |byte: &u8| match byte {
            b'['..=b'_' => ["TH", "EE", "NG", "EA", "ST"][usize::from(byte - b'[')].to_owned(),
            b'A'..=b'Z' | 0x80.. => char::from(byte & 0x7F).into(),
            _ => String::new(),
        };
        let shown = letters(&shown.iter().map(rune).collect::<String>());
        let text = letters(sign.text.as_ref().unwrap());
        assert_eq!(shown.strip_prefix("NORTH"), Some(&*text), "{} {:?}", map.id, sign.square);
        count += 1;
    }
    assert!(count > 60, "{count}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_introduction_draws_all_its_pages() {
    let atlas = atlas_of_release(1);
    let mut game = at_menu(&from_corpus(&RELEASES[1..]));
    choose_introduction(&mut game);
    // The routine that draws a letter of the story.
    let mut drawn = String::new();
    for _ in 0..24 {
        let deadline = game.cycle() + winesap_testing::cycles(6.0);
        while game.run_to(&[0x72FD], deadline).is_some() {
            drawn.push(char::from(game.registers.a & 0x7F));
            game.step();
        }
        game.press(" ", 0.0);
    }
    let pages = atlas.passages.iter().filter(|it| it.title.as_deref() == Some("Introduction"));
    let (pages, drawn): (Vec<_>, _) =
        (pages.map(|it| letters(&it.text)).collect(), letters(&drawn));
    assert_eq!((pages.len(), pages.iter().find(|&page| !drawn.contains(page))), (22, None));
}
