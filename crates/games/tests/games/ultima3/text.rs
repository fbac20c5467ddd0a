//! The text, compared with what the running game prints.

use winesap_research::map::Square;
use winesap_testing::Bench;

use super::party::*;
use crate::support::*;

#[test]
#[ignore = "needs the corpus"]
fn corpus_people_and_walls_say_what_the_maps_have() {
    let (atlas, party) = start();
    let (mut people, mut writings) = (0, 0);
    for (map, party) in party.everywhere(&atlas) {
        for person in features(map, "person").chain(features(map, "foe")) {
            let Some(text) = &person.text else { continue };
            // It may have moved, but it keeps its place in the lists.
            let number = person.at.offset.unwrap() as u16;
            let [x, y] = [0x4F40, 0x4F60].map(|list| usize::from(party.peek(list + number)));
            let printed = party.at(Square { x, y: y + 1 }).keys("T1\n");
            assert!(printed.contains(&format!("North {text}")), "{printed} / {text}");
            people += 1;
        }
        for (level, map) in levels(&atlas, map) {
            for writing in features(map, "message").take(1).chain(features(map, "vision")) {
                let printed = party.below(level, writing.square).keys(" ");
                assert!(printed.contains(&words(writing.text.as_ref().unwrap())), "{printed}");
                writings += 1;
            }
        }
    }
    assert_eq!((people, writings), (143, 56));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_signs_rumours_and_verses_are_those_that_the_game_gives() {
    let (atlas, party) = start();
    let (mut signs, mut told) = (0, Vec::new());
    for (map, party) in party.everywhere(&atlas) {
        if let Some(sign) =
            features(map, "sign").find(|it| !it.text.as_ref().unwrap().contains(' '))
        {
            for (x, letter) in (sign.square.x..).zip(sign.text.as_ref().unwrap().chars()) {
                let printed = party.at(Square { x, y: sign.square.y + 1 }).keys("L\n");
                assert!(printed.contains(&format!("->{letter}")), "{printed}");
            }
            signs += 1;
        }
        for passage in &atlas.passages {
            let Some((shop, terms)) = passage.title.as_ref().and_then(|it| it.split_once(", "))
            else {
                continue;
            };
            let counter = features(map, "shop").find(|it| it.label.as_deref() == Some(shop));
            let Some(counter) = counter.filter(|_| !told.contains(&&passage.text)) else {
                continue;
            };
            let gold: usize = terms.split(' ').find_map(|it| it.parse().ok()).unwrap();
            let mut party = party.at(counter.square);
            party.load(MEMBER + 0x23, &[0x99, 0x99]);
            let offer =
                if shop == "pub" { format!("{}\n", gold - 1) } else { (gold / 100).to_string() };
            let printed = party.keys(&format!("T1{}{offer}", towards(counter)));
            assert!(printed.contains(&words(&passage.text)), "{terms}: {printed}");
            told.push(&passage.text);
        }
    }
    assert_eq!((signs, told.len()), (13, 19));
}
