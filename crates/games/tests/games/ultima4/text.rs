//! What people say in the running game.

use winesap_research::text::Passage;

use super::party::*;
use super::*;

pub fn titled<'a>(atlas: &'a Atlas, group: &'a str, start: &'a str) -> Vec<&'a Passage> {
    let is_meant = |it: &&Passage| it.title.as_ref().is_some_and(|it| it.starts_with(start));
    atlas.passages.iter().filter(|it| it.group == group).filter(is_meant).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_townspeople_say_what_their_squares_hold() {
    let (atlas, start) = Party::alone(VOLUME);
    let mut replies = 0;
    for map in &atlas.maps[1..18] {
        let (inside, mut speakers) = (start.in_map(&atlas, &map.id), Vec::new());
        for person in features(map.grid().unwrap(), "person") {
            let Some(text) = person.text.as_ref().filter(|it| !speakers.contains(it)) else {
                continue;
            };
            speakers.push(text);
            let mut lines = text.lines().map(|it| it.split_once(": ").unwrap());
            let (name, look) = lines.next().unwrap();
            let mut party = inside.clone();
            // So that nobody turns away.
            party.fix_chance(0xFF);
            assert!(says(&party.talk(person.square), look), "{name}");
            assert!(says(&party.keys("NAME\r"), name), "{name}");
            let hidden = person.facts.get("cannot_be_asked");
            let asking = person
                .facts
                .get("asks_after")
                .filter(|&it| Some(it) != hidden)
                .map(|it| format!("{}\r ", it.as_str().unwrap()));
            for (topic, reply) in lines {
                let keys = match (topic, &asking) {
                    ("Asks" | "Yes" | "No", None) => continue,
                    ("Asks", Some(asking)) => asking.clone(),
                    ("Yes" | "No", Some(asking)) => format!("{asking}{}\r", &topic[..1]),
                    _ => format!("{topic}\r"),
                };
                replies += 1;
                let is_heard = says(&party.clone().keys(&keys), reply);
                assert_eq!(is_heard, hidden.is_none_or(|it| it != topic), "{name} {topic}");
            }
        }
    }
    assert!(replies > 1600, "{replies}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_king_and_the_seer_say_their_passages() {
    for disk in [VOLUME, REBUILT] {
        let (atlas, mut start) = Party::alone(disk);
        let castle = &atlas.maps[2];
        let king = features(castle.grid().unwrap(), "person").find(|it| it.facts["tile"] == 0x5E);
        start.poke(0x15, 1);
        let mut party = start.in_map(&atlas, &castle.id);
        party.talk(king.unwrap().square);
        let answers = titled(&atlas, "the king", "asked about ");
        assert_eq!(answers.len(), 29);
        for answer in answers {
            let word = answer.title.as_ref().unwrap().rsplit(' ').next().unwrap();
            let heard = |members, more: &str| {
                let mut party = party.clone();
                party.poke(MEMBERS, members);
                says(&party.keys(&format!("{word}\r{more}")), &answer.text)
            };
            assert!(heard(1, "Y\r") || heard(2, "N\r"), "{word}");
        }

        let mut party = start.in_map(&atlas, &atlas.maps[1].id);
        let seer = features(grid(&atlas, &atlas.maps[1].id), "shop")
            .find(|it| it.facts["trade"] == "seer");
        party.talk_across(seer.unwrap().square);
        party.keys(" ");
        let advice =
            atlas.passages.iter().filter(|it| it.group == "the seer" && !it.links.is_empty());
        assert_eq!(advice.clone().count(), 40);
        for advice in advice {
            let title: Vec<&str> = advice.title.as_ref().unwrap().split(' ').collect();
            let karma = u8::from_str_radix(title[2], 16).unwrap_or(0x19);
            let mut party = party.clone();
            party.poke(KARMA + rows(&advice.links)[0] as u16, karma);
            assert!(says(&party.keys(&format!("{}\r", title[0])), &advice.text), "{title:?}");
        }
    }
}
