//! The pictures, and the maps in their own tiles, against what the running games draw.

use winesap_research::map::{Atlas, Grid, Kind, Square};
use winesap_research::picture::Bitmap;
use winesap_testing::Bench;

use super::driving::{Game, PARTY};
use super::played_fights::assert_has_read;

fn frames<'a>(atlas: &'a Atlas, id: &str) -> &'a [Bitmap] {
    &atlas.picture(id).unwrap().frames
}

/// The squares that do not look as they do on the screen, where the map's corner is at `corner`.
fn differences(game: &Game, grid: &Grid, corner: (usize, usize)) -> Vec<Square> {
    let (picture, screen) = (grid.picture().unwrap(), game.hi_res(1));
    let (width, height) = (picture.width() / grid.width, picture.height() / grid.height);
    let party = ["CX", "CY"].map(|it| game.variable(it, 0) as usize);
    let differs = |&Square { x, y }: &Square| {
        let (left, top) = (x * width, y * height);
        [x, y] != party
            && !screen.shows_at(
                (corner.0 + left, corner.1 + top),
                &picture.part((left, top), width, height),
            )
    };
    grid.squares().filter(differs).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_regions_are_drawn_as_on_the_screen() {
    for game in 1..=3 {
        let (mut game, atlas) = Game::outdoors(game);
        for map in &atlas.maps {
            let Some(region) = map.id.strip_prefix("region-") else { continue };
            let file = ["OUT", "OUTT", "OT"][game.number - 1];
            game.run(&format!("& RECALL \"{file}{region}\""));
            if game.number < 3 {
                let explored: Vec<u8> = game.bytes(2050, 520).iter().map(|it| it % 120).collect();
                game.load(2050, &explored);
            }
            game.run("GOSUB 4790");
            let corner = if game.number == 3 { (7, 99) } else { (140, 2) };
            let grid = map.grid().unwrap();
            let mut differences = differences(&game, grid, corner);
            // The black shape of terrain 7 rubs out some dots of the square above it.
            differences.retain(|it| grid.tiles.get(it.y + 1).is_none_or(|row| row[it.x] / 10 != 7));
            assert_eq!(differences, [], "{}", map.at.source);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_dungeons_are_drawn_as_on_the_screen() {
    for game in 1..=3 {
        let (outdoors, atlas) = Game::outdoors(game);
        for dungeon in [2, 5] {
            let grid = atlas.map(&format!("dungeon-{dungeon}")).unwrap().grid().unwrap();
            let exits: Vec<Square> = grid
                .features
                .iter()
                .filter(|it| it.kind == Kind::EXIT)
                .map(|it| it.square)
                .collect();
            let mut game = outdoors.clone();
            game.enter_dungeon(dungeon, (exits[0].x, exits[0].y));
            // The party looks around from every third square.
            let (width, height) = (grid.width - 1, grid.height - 1);
            game.run(&format!("FOR CY=1 TO {height} STEP 3:FOR CX=1 TO {width} STEP 3:GOSUB 5025:NEXT:NEXT:CX=0:CY=0"));
            // An exit's black shape is larger than its square.
            let mut differences =
                differences(&game, grid, if game.number == 3 { (3, 99) } else { (144, 4) });
            differences.retain(|it| {
                exits.iter().all(|exit| exit.x.abs_diff(it.x) > 1 || exit.y.abs_diff(it.y) > 1)
            });
            assert_eq!(differences, [], "game {} dungeon {dungeon}", game.number);
        }
    }
}

/// Each monster comes alone, is read from the disk, is drawn, and attacks.
fn monsters_agree(number: usize) {
    let (mut start, atlas) = Game::outdoors(number);
    if number == 3 {
        // Only its dungeons load the picture of the last enemy.
        let grid = atlas.map("dungeon-2").unwrap().grid().unwrap();
        let exit = grid.features.iter().find(|it| it.kind == Kind::EXIT).unwrap().square;
        start.enter_dungeon(2, (exit.x, exit.y));
        start.run("IA=0:IB=0");
    }
    // The widest monsters reach into the map, so the screen is cleared.
    start.replace(920, "GN%(0)=0:HP%(0,0)=1:CALL 62450:GOTO 980");
    start.replace(1610, "GOTO 1660");
    let scale = if number == 3 { "" } else { "SCALE=C%(0):" };
    start.replace(1660, &format!("X=0:Y=0:{scale}GOSUB 2006:GOTO 1840"));
    let monsters = atlas.table("monsters").unwrap();
    for monster in 0..80 {
        let mut game = start.clone();
        game.start(&format!("MO={monster}:SU=1:SM=1:GOTO 885"));
        game.run_to_line(&[916, 920]);
        assert_has_read(&game, monsters, monster);
        let strings: String = game.ram()[0x6000..0xC000].iter().map(|&it| char::from(it)).collect();
        assert!(
            strings
                .replace('=', " ")
                .replace('\x07', "")
                .contains(monsters.name_of(monster).unwrap()),
            "{monster}"
        );

        let [resting, attacking] = frames(&atlas, &format!("monster-{monster}")) else { panic!() };
        game.run_to_line(&[1600]);
        let corner = game.hi_res(1).find(resting).unwrap_or_else(|| panic!("monster {monster}"));
        game.run_to_line(&[1840]);
        assert!(game.hi_res(1).shows_at(corner, attacking), "monster {monster}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_i_meets_each_monster_as_its_row_and_its_picture_say() {
    monsters_agree(1);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_ii_meets_each_monster_as_its_row_and_its_picture_say() {
    monsters_agree(2);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_iii_meets_each_monster_as_its_row_and_its_picture_say() {
    monsters_agree(3);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_shows_its_title_and_the_figures_of_the_party() {
    for game in 1..=3 {
        let (mut game, atlas) = Game::outdoors(game);
        let figure = atlas.table("characters").unwrap().cell(1, "figure").links().next().unwrap();
        assert!(game.hi_res(1).find(&frames(&atlas, &atlas.label(figure))[0]).is_some());
        game.poke(PARTY + 168, 25);
        game.run("CALL 62450:GOSUB 1525");
        assert!(game.hi_res(1).find(&frames(&atlas, "figure-25")[0]).is_some());
    }
    for game in 2..=3 {
        let (mut game, atlas) = Game::new(game);
        (0..400)
            .find(|_| {
                game.wait(0.1);
                game.hi_res(1).shows_at((0, 0), &frames(&atlas, "title")[0])
            })
            .expect("the title is shown");
    }
}
