//! The text against the running games' screens.

use winesap_research::map::Atlas;
use winesap_testing::Bench;

use super::driving::{Game, PARTY};
use crate::support::*;

fn message(atlas: &Atlas, title: &str) -> String {
    words(&atlas.passages.iter().find(|it| it.title.as_deref() == Some(title)).unwrap().text)
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_scrolls_and_messages_read_as_in_town() {
    for game in 1..=3 {
        let (town, atlas) = Game::in_town(game);
        let scrolls = atlas.passages.iter().filter(|it| it.group == "scrolls");
        for scroll in scrolls.filter(|it| !it.text.ends_with("damaged here]")) {
            let winesap_research::Link::Row { number: item, .. } = scroll.links[0] else {
                panic!()
            };
            let mut game = town.clone();
            game.poke(PARTY + 152, item as u8);
            game.keys("U11");
            let mut pages = Vec::new();
            while !game.screen().contains("COMMAND:") {
                // The cursor blinks on the scroll's corner.
                game.wait_until(2.0, |it| it.ram()[0x750] != 0xFF);
                pages.push(game.screen());
                game.keys(" ");
            }
            assert_eq!(words(&pages.join("\n")), words(&scroll.text));
        }
        let program = ["TOWN", "TOWN2", "TOWN3"][game - 1];
        for (keys, line) in [("", 5175), ("G", 3205), ("B", 6205), ("M", 4600)] {
            let mut game = town.clone();
            game.keys(keys);
            let (screen, message) =
                (words(&game.screen()), message(&atlas, &format!("{program} {line}")));
            assert!(message.split('…').all(|it| screen.contains(it.trim())), "{message}\n{screen}");
        }
    }
}

/// The letters of one of Phantasie III's windows, read from the dots with the font of its disk.
pub(super) fn window(
    game: &Game,
    atlas: &Atlas,
    corner: (usize, usize),
    size: (usize, usize),
) -> String {
    let font: Vec<_> =
        atlas.picture("font").unwrap().frames.iter().map(|it| it.part((0, 0), 7, 8)).collect();
    let mut part = game.hi_res(1).0.part((7 * corner.0, 8 * corner.1), 7 * size.0, 8 * size.1);
    // The last line of each row is not the font's.
    (0..size.1).for_each(|row| part.paste((0, 8 * row + 7), &part.blank(part.width(), 1)));
    letters(&Screen(part).text(&font, |it| Some(char::from(b'0' + it as u8))))
}

/// The font has one picture for O and 0.
pub(super) fn letters(text: &str) -> String {
    text.replace('0', "O").chars().filter(char::is_ascii_alphanumeric).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_iii_prints_its_signs_and_messages_in_its_own_font() {
    let (outdoors, atlas) = Game::outdoors(3);
    let commands = letters(&message(&atlas, "OUTDOORS3 5410"));
    assert!(window(&outdoors, &atlas, (12, 12), (8, 12)).starts_with(&commands));
    let mut count = 0;
    for map in atlas.maps.iter().filter(|it| it.id.starts_with("region")) {
        for feature in map.grid().unwrap().features.iter().filter(|it| it.text.is_some()) {
            let (mut game, at) = (outdoors.clone(), feature.square);
            game.run(&format!("CX={}:CY={}:BF={}:GOTO 5370", at.x, at.y, &map.id[7..]));
            assert_eq!(
                window(&game, &atlas, (1, 9), (15, 3)),
                letters(feature.text.as_ref().unwrap())
            );
            count += 1;
        }
    }
    assert_eq!(count, 18);
}
