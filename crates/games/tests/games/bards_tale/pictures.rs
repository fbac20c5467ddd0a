//! Pictures.

use winesap_research::picture::Bitmap;

use super::*;

const PORTRAIT: (usize, usize) = (14, 8);

fn frames(id: &str) -> &'static [Bitmap] {
    &ATLAS.picture(id).unwrap().frames
}

/// The game's frame covers the edges of a view.
fn shows_view(game: &Playing, top: usize, view: &Bitmap) -> bool {
    game.hi_res(1).shows_at((7, top), &view.part((7, 0), 91, view.height()))
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_every_portrait_and_frame_is_what_the_game_draws() {
    const NEXT_FRAME: u16 = 0x4017;
    let mut game = in_guild();
    assert_eq!(game.hi_res(1).find(&frames("frame")[0].part((0, 128), 280, 8)), Some((0, 128)));
    let mut animations = 0;
    for number in 0..65 {
        game.call(SHOW_PICTURE, [0, number, 0]);
        assert!(
            game.hi_res(1).shows_at(PORTRAIT, &frames(&format!("picture-{number}"))[0]),
            "{number}"
        );
        let Some(animation) = ATLAS.picture(&format!("animation-{number}")) else { continue };
        let mut unseen: Vec<&Bitmap> = animation.frames[1..].iter().collect();
        for _ in 0..16 {
            game.call(NEXT_FRAME, [0; 3]);
            let screen = game.hi_res(1);
            unseen.retain(|frame| !screen.shows_at(PORTRAIT, frame));
        }
        assert!(unseen.is_empty(), "{number}");
        animations += 1;
    }
    assert_eq!(animations, 17);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_title_has_its_picture_logo_font_and_verse() {
    let mut game = at_title();
    game.wait_until(60.0, |game| game.hi_res(1).shows_at((0, 37), &frames("title")[0]));
    assert!(game.hi_res(1).find(&frames("logo")[0]).is_some());
    let verse =
        ATLAS.passages.iter().find(|it| it.group == "title" && it.text.contains('\n')).unwrap();
    game.wait_until(10.0, |game| on_screen(game, "title-font").contains(&letters(&verse.text)));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_streets_and_corridors_are_what_the_game_draws() {
    let city = in_city();
    for (number, view) in (0..).zip(frames("streets")) {
        let (mut game, house) = (city.clone(), number / 2 + 1);
        game.load(
            0x3E0,
            &[house, house, house, house, house, house * (number % 2), house, house, 0],
        );
        game.poke(0x0D, 0);
        game.call(0xA606, [0; 3]);
        assert!(shows_view(&game, 7, view), "street {number}");
    }
    for level in [0, 7, 4, 11] {
        let set = &ATLAS.map(&level.to_string()).unwrap().facts["wall_art"];
        let mut game = in_level(&city, level);
        for (number, view) in (0..20).zip(frames(&format!("walls-{set}"))) {
            let (wall, is_hall, depth) =
                (1 + number / 10, number / 5 % 2 == 1, u16::from(number % 5));
            game.load(0xF800, &[0; 0x400]);
            (0..=depth)
                .filter(|_| !is_hall)
                .for_each(|north| game.poke(0xF801 + 22 * north, 0x50 * wall));
            let end = if is_hall { [wall; 3] } else { [0, 0x51 * wall, 0] };
            game.load(0xF800 + 22 * depth, &end);
            game.load(0, &[0, 1, 0]);
            game.poke(0xD8, 5);
            game.call(0xA603, [0; 3]);
            assert!(shows_view(&game, 5, view), "view {number} of level {level}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_signs_of_lasting_spells_are_what_the_game_draws() {
    const DRAW: [(&str, u16); 5] = [
        ("light", 0x7552),
        ("carpet", 0x75A5),
        ("compass", 0x75E2),
        ("eye", 0x7618),
        ("shield", 0x765B),
    ];
    let mut game = in_guild();
    game.poke(0x79, 1);
    for (id, routine) in DRAW {
        game.call(routine, [0; 3]);
        assert!(game.hi_res(1).find(&frames(id)[0]).is_some(), "{id}");
    }
}
