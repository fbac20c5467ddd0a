//! Monsters, their treasures and spells against the running games' fights.

use std::collections::BTreeSet;

use winesap_research::table::Table;
use winesap_testing::Bench;

use super::driving::{Game, PARTY};
use super::{number, numbers_in, rows_in};

/// What line 910 has read, against a monster's row.
pub fn assert_has_read(game: &Game, monsters: &Table, monster: usize) {
    let columns = [
        ("armor", "MA%("),
        ("damage", "DM%("),
        ("level", "TM"),
        ("experience", "EX("),
        ("chance of a special", "SL%("),
        ("hit points", "DM"),
        ("magic power", "PW%("),
        ("friendliness", "PM"),
        ("chance of companions", "PL"),
        ("defense", "D%("),
        ("gold", "X"),
        ("most in a group", "Y"),
        ("attack", "AK%("),
    ];
    for (column, variable) in columns {
        assert_eq!(
            game.variable(variable, 0),
            number(monsters, monster, column),
            "{monster} {column}"
        );
    }
    let read = |name| game.variable(name, 0) as usize;
    let companions = rows_in(monsters.cell(monster, "companions"));
    assert!(
        read("PL") == 0
            || [companions.first(), companions.last()] == [Some(&read("WG")), Some(&read("ML"))]
    );
    for (column, variable) in [("first treasure", "IA"), ("second treasure", "IB")] {
        assert!(
            read(variable) == 0
                || rows_in(monsters.cell(monster, column)).contains(&read(variable))
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_monsters_leave_the_items_that_their_rows_list() {
    for game in 1..=3 {
        let (mut game, atlas) = Game::outdoors(game);
        game.start("MO=8:SU=1:SM=1:GOTO 885");
        game.run_to_line(&[920]);
        // Each find is noted in a page of memory, and then the game rolls again.
        game.replace(950, "FOR QQ=1 TO 60:GOTO 4330");
        game.replace(4350, "NEXT QQ:GOTO 5170");
        game.replace(4370, "POKE 2048+IT,1:RETURN");
        game.load(2048, &[0; 181]);
        game.rest();
        let found: BTreeSet<usize> =
            (0..).zip(game.bytes(2048, 181)).filter(|it| it.1 == 1).map(|it| it.0).collect();
        let listed = ["first treasure", "second treasure"]
            .map(|it| rows_in(atlas.table("monsters").unwrap().cell(8, it)));
        assert_eq!(found, listed.concat().into_iter().collect());
        assert!(found.len() >= 6);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_regions_bring_the_monsters_that_they_link_to() {
    for game in 1..=3 {
        let (mut game, atlas) = Game::outdoors(game);
        // Bridges, lava and mist have rules of their own, and nothing is met in water.
        let is_plain = |tile: &u8| matches!(tile / 10, 0..=3 | 6 | 9) && tile % 10 < 6;
        let regions = atlas.maps.iter().map(|map| (map, &map.grid().unwrap().tile_kinds));
        let (region, kinds) = regions
            .filter(|(map, _)| !map.links.is_empty())
            .find(|(_, kinds)| kinds.keys().all(|it| !matches!(it / 10, 7 | 8 | 11)))
            .unwrap();
        game.replace(5150, "GOTO 6205");
        game.replace(889, "POKE 2048+MO,1:NEXT QQ:GOTO 5170");
        for line in [6220, 6440] {
            game.replace(line, "GOTO 889");
        }
        if game.number == 1 {
            game.replace(6395, "GOTO 6416");
        }
        game.load(2048, &[0; 80]);
        for tile in kinds.keys().copied().filter(is_plain) {
            game.run(&format!("FOR QQ=1 TO 250:WG={tile}:GOTO 5070"));
        }
        let met = (0_usize..).zip(game.bytes(2048, 80)).filter(|it| it.1 == 1).map(|it| it.0);
        assert_eq!(met.collect::<Vec<_>>(), rows_in(&region.links.iter().cloned().collect()));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_spells_change_what_their_effects_say() {
    for game in 1..=3 {
        let (mut start, atlas) = Game::outdoors(game);
        start.replace(1832, "GOTO 5170");
        start.load(PARTY + 19, &[0; 146]);
        let bows = if game == 3 { &[55, 56][..] } else { &[] };
        for spell in (9..=32).chain([45, 50]).chain(bows.iter().copied()) {
            let mut game = start.clone();
            game.run("PM=0:MG=0:PW%(0)=-99:SL%(0)=1000:D%(0)=1000:AK%(0)=1000");
            game.run(&format!("SQ={spell}-4:GOTO 1815"));
            let effect = atlas.table("spells").unwrap().cell(spell, "effect").text().unwrap();
            let bytes =
                [("attack", 58), ("damage", 57), ("armor", 56), ("skill", 125), ("bow", 123)];
            let gains = bytes.map(|(word, at)| (word, i64::from(game.bytes(PARTY + at, 1)[0])));
            let losses = [("special", "SL%("), ("defense", "D%("), ("attack", "AK%(")];
            let losses = losses.map(|(word, it)| (word, (1000 - game.variable(it, 0)) / 10));
            let changes: Vec<_> = gains.into_iter().chain(losses).filter(|it| it.1 != 0).collect();
            assert_eq!(
                changes.iter().map(|it| it.1).collect::<Vec<_>>(),
                numbers_in(effect),
                "{spell}"
            );
            assert!(changes.iter().all(|it| effect.contains(it.0)), "{effect}");
        }
    }
}
