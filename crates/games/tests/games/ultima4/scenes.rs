//! The pictures and the text of the title, the introduction, the shrines and the ending.

use winesap_research::picture::Bitmap;
use winesap_testing::Bench;

use super::party::*;
use super::text::titled;
use super::*;
use crate::support::{Playing, atlas_of, from_corpus};

const WINDOW: (usize, usize) = (7, 8);

fn picture<'a>(atlas: &'a Atlas, id: &str) -> &'a Bitmap {
    &atlas.picture(id).unwrap().frames[0]
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_protected_disk_shows_the_title_and_its_beasts() {
    let files = from_corpus(&["disks/ultima4-woz.woz"]);
    let (atlas, mut game) = (atlas_of(&files), Playing::boot(&files));
    let lettering = picture(&atlas, "title").part((49, 0), 189, 96);
    game.wait_until(120.0, |game| game.hi_res(1).shows_at((49, 0), &lettering));
    game.wait(20.0);
    let mut seen = std::collections::HashSet::new();
    for _ in 0..500 {
        game.wait(0.1);
        let screen = game.hi_res(1);
        for (id, left) in [("title-left", 0), ("title-right", 238)] {
            let frames = atlas.picture(id).unwrap().frames.iter().enumerate();
            seen.extend(
                frames.filter(|(_, it)| screen.shows_at((left, 0), it)).map(|it| (id, it.0)),
            );
        }
    }
    assert_eq!(seen.len(), 36);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_new_game_shows_the_story_the_scenes_and_the_cards() {
    let (atlas, mut party) = Party::at_menu(VOLUME);
    party.press("IAL\n", 1.0);
    party.press("F", 0.0);
    let (mut printed, mut seen, mut pages) = (party.listen(), Vec::new(), 0);
    while party.peek(MODE) != 1 {
        let screen = party.hi_res(1);
        let pictures = atlas.pictures.iter().filter(|it| it.group == "introduction");
        let is_shown =
            |it: &Bitmap| [(0, 0), (14, 16), (196, 16)].iter().any(|&at| screen.shows_at(at, it));
        seen.extend(pictures.filter(|it| is_shown(&it.frames[0])).map(|it| &it.id));
        printed += &party.keys("A");
        pages += 1;
        assert!(pages < 100);
    }
    seen.sort();
    seen.dedup();
    assert_eq!(seen.len(), 7 + 8, "{seen:?}");
    let story = titled(&atlas, "introduction", "the story");
    assert!(story.len() > 30 && story.iter().all(|it| says(&printed, &it.text)));
    // The first answer wins each time, so the last question is between the first virtue and another.
    let questions =
        atlas.passages.iter().filter(|it| it.group == "introduction" && it.links.len() == 2);
    let asked: Vec<_> = questions.filter(|it| says(&printed, &it.text)).collect();
    assert_eq!(asked.len(), 7);
    for question in asked {
        let virtues = question.title.as_ref().unwrap().to_lowercase().replace(" or ", " and ");
        assert!(says(&printed, &format!("{virtues}‹…›{}", question.text)), "{virtues}");
    }
    let class = party.peek(LEADER + 0x11).into();
    assert_eq!(place(cell(&atlas, "classes", class, "starts at")).1, party.square());
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_shrines_take_their_mantras_and_grant_their_visions() {
    let (atlas, mut start) = Party::alone(VOLUME);
    start.poke(KARMA + 0x0D, 0xFF);
    // The seventh is reached only by a moongate.
    for virtue in [0, 1, 2, 3, 4, 5, 7] {
        let mut party = start.clone();
        party.stand(place(cell(&atlas, "virtues", virtue, "shrine")).1);
        party.poke(KARMA + virtue as u16, 0x99);
        let name = atlas.name_of("virtues", virtue).unwrap();
        let mantra = format!("{}\r", cell(&atlas, "virtues", virtue, "mantra").text().unwrap());
        party.keys(&format!("E{name}\r"));
        assert_eq!(party.bytes(ARENA, 121), grid(&atlas, "shrine").tiles.concat());
        let hint = &titled(&atlas, "shrines", name)[0].text;
        assert!(says(&party.clone().keys(&format!("1{mantra} ")), hint), "{name}");
        party.keys(&format!("3{} ", mantra.repeat(3)));
        assert!(party.hi_res(1).shows_at(WINDOW, picture(&atlas, &format!("vision-{virtue}"))));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_ending_takes_its_answers_and_shows_its_pictures() {
    let (atlas, start) = Party::alone(VOLUME);
    let bottom = atlas.maps.iter().rfind(|it| it.grid().unwrap().width == 8).unwrap();
    let mut party = start.in_map(&atlas, &bottom.id);
    party.stand(features(bottom.grid().unwrap(), "shrine").next().unwrap().square);
    party.load(KARMA, &[0; 8]);
    party.load(KARMA + 0x0C, &[0xFF, 0xFF, 0x77, 7]);
    party.poke(MEMBERS, 8);
    let shows = |party: &Party, id: &str| party.hi_res(1).shows_at(WINDOW, picture(&atlas, id));
    party.keys(&format!("USTON\r{}\rBLAC\r", atlas.name_of("virtues", 7_usize).unwrap()));
    assert!(shows(&party, "lock"));

    let mut printed =
        party.keys(&format!("{}\r", titled(&atlas, "ending", "the password")[0].text));
    let questions = titled(&atlas, "ending", "answer: ");
    assert_eq!(questions.len(), 12);
    for (question, number) in questions.iter().zip(1..) {
        if number == 12 {
            printed = party.keys(" ");
        }
        assert!(says(&printed, &question.text), "{number}");
        printed = party.keys(&format!("{}\r", &question.title.as_ref().unwrap()[8..]));
        assert!(shows(
            &party,
            &if number < 12 { format!("answer-{number}") } else { "codex".to_owned() }
        ));
    }
    printed += &party.keys(&" ".repeat(10));
    let last_words =
        titled(&atlas, "ending", "").into_iter().max_by_key(|it| it.text.len()).unwrap();
    assert!(shows(&party, "home") && says(&printed, &last_words.text), "{printed}");
}
