//! The companion's journal, on events and signs that a short walk does not reach.

use winesap_research::map::Square;
use winesap_session::companion::Entry;
use winesap_testing::Bench;

use super::companion::COMMAND;
use super::driving::{Game, PARTY, PLACE};
use super::played_text::letters;

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_keeps_phantasies_events_and_defeats() {
    for (number, x, y) in [(1, 28, 1), (2, 7, 27), (3, 2, 10)] {
        let mut game = Game::accompanied(number);
        game.load(PARTY + 12, &[250; 2]);
        game.keys("LN");
        game.load(PLACE, &[1, x, y]);
        game.run("GOTO 7600");
        game.keys(" ");
        let last = |game: &Game| game.companion().journal.entries().last().unwrap().clone();
        let (event, shown) = (last(&game), letters(&game.screen()));
        assert_eq!(letters(&event.text), shown.trim_end_matches("PRESSRETURN"));
        assert_eq!(event.spot.unwrap().square(), Square { x: x.into(), y: y.into() });
        for key in "2N\n".chars().cycle().take(30) {
            if game.line() != COMMAND {
                game.keys(&key.to_string());
            }
        }
        game.poke(PARTY + 11, 9);
        game.poke(PARTY + 60 + 58, 1);
        if number > 1 {
            game.press("C158\n", 1.0);
            game.rest();
            assert!(last(&game).has("gives you advice"), "{:?}", last(&game));
            game.keys("\n");
        }

        game.start("GOTO 4190");
        game.rest();
        game.keys(" ");
        assert!(last(&game).has("you have been"), "{:?}", last(&game));
        assert!(!game.companion().position().unwrap().is_there);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_reads_the_signs_of_phantasie_iii() {
    let mut game = Game::accompanied(3);
    game.keys("LN");
    let (atlas, mut count) = (game.companion().atlas().clone(), 0);
    for map in atlas.maps.iter().filter(|it| it.id.starts_with("region")) {
        for feature in map.grid().unwrap().features.iter().filter(|it| it.text.is_some()) {
            let (at, sign) = (feature.square, letters(feature.text.as_ref().unwrap()));
            game.run(&format!("CX={}:CY={}:BF={}:GOTO 5370", at.x, at.y, &map.id[7..]));
            let mut kept = game.companion().journal.entries();
            let is_it = |it: &Entry| {
                it.spot.as_ref().is_some_and(|it| it.map == map.id) && letters(&it.text) == sign
            };
            assert!(kept.any(is_it), "{sign}: {:?}", game.companion().journal.entries().last());
            drop(kept);
            game.keys("N");
            count += 1;
        }
    }
    assert_eq!(count, 18);
}
