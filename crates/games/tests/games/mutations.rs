//! Damaged game data must never make a decoder panic or hang.

use rayon::prelude::*;
use winesap_research::Layout;
use winesap_research::source::{Contents, Source};
use winesap_testing::damage::mutate;
use winesap_testing::games::borrowed;
use winesap_testing::volumes::BY_DOS;
use winesap_testing::{games, phantasie, random_bytes};

use crate::support::{draw, loose, on_prodos, survives_damage};

/// Each decoder's data, and the name of the one file to hold it or of the volume for several.
fn game_data() -> Vec<(&'static str, Vec<u8>)> {
    let levels: Vec<Vec<u8>> = (0..16).map(games::bard_level).collect();
    let [plan, streets] = games::bard_city();
    let ultima = games::ultima4();
    vec![
        ("levs", games::bard_levs(&levels[..2])),
        ("NMA5", levels[5].clone()),
        ("bard.dsk", games::bard_disk(&levels[..1], BY_DOS)),
        ("city.pat", games::huffman(&plan)),
        ("NM04", [plan, vec![0; 124], streets].concat()),
        ("wizardry.hdv", on_prodos(&borrowed(&games::wizardry()))),
        ("ultima-world.hdv", on_prodos(&borrowed(&ultima)[..2])),
        ("ultima-places.hdv", on_prodos(&borrowed(&ultima)[2..])),
        ("eamon.hdv", on_prodos(&borrowed(&games::eamon()))),
        ("phantasie1.hdv", on_prodos(&borrowed(&phantasie::both_sides(1)))),
        ("phantasie2.hdv", on_prodos(&borrowed(&phantasie::both_sides(2)))),
        ("phantasie3.hdv", on_prodos(&borrowed(&phantasie::both_sides(3)))),
        ("DNG1", phantasie::dungeon(2)),
        ("DNG2", phantasie::dungeon(3)),
        ("OUTT6", phantasie::region(2)),
        ("OT6", phantasie::region(3)),
    ]
}

#[test]
fn damaged_game_data_causes_no_panic() {
    for (name, sample) in game_data() {
        survives_damage(&vec![(name.to_owned(), sample)], 100);
    }
}

#[test]
fn damaged_layouts_cause_no_panic() {
    try_layout(include_bytes!("../../../../tests/samples/layout-1.toml"), &random_bytes(1, 3000));
    let data = include_bytes!("../../../../tests/samples/layout-2.bin");
    try_layout(include_bytes!("../../../../tests/samples/layout-2.toml"), data);
}

fn try_layout(sample: &[u8], data: &[u8]) {
    let count = 300;
    let digits: Vec<usize> = (0..sample.len()).filter(|&at| sample[at].is_ascii_digit()).collect();
    let has_maps = |&seed: &u64| {
        let (mut text, mut random) = (sample.to_vec(), fastrand::Rng::with_seed(seed));
        (0..2).for_each(|_| text[digits[random.usize(..digits.len())]] = random.u8(b'0'..=b'9'));
        if seed % 4 == 1 {
            mutate(&mut text, &digits, &mut random);
        }
        let mut data = data.to_vec();
        let places: Vec<usize> = (0..data.len()).collect();
        mutate(&mut data, &places, &mut random);
        let contents = Contents::of(&[Source::File(loose("a", data))], &mut Vec::new());
        let atlas = Layout::parse("a.toml", &text).and_then(|layout| layout.decode(&contents, "a"));
        atlas.is_ok_and(|atlas| {
            let has_maps = !atlas.maps.is_empty();
            if seed % 10 == 0 {
                draw(&[atlas]);
            }
            has_maps
        })
    };
    assert!((0..count).into_par_iter().filter(has_maps).count() as u64 > count / 20);
}

/// Random events and scripts are full of loops, of jumps into operands and of squares off the map.
#[test]
fn any_script_of_phantasie_has_steps_that_lead_to_steps() {
    (0..300).into_par_iter().for_each(|seed| {
        let (game, mut random) = (1 + seed as usize % 3, fastrand::Rng::with_seed(seed));
        let (mut level, events) = (phantasie::dungeon(game), phantasie::events_at(game));
        for byte in &mut level[events..events + 420] {
            *byte = [random.u8(..), 0x80 | random.u8(..30), random.u8(..120)][random.usize(..3)];
        }
        let marker = loose(["OUT1", "OUTT1", "OT1"][game - 1], Vec::new());
        let sources = [loose("DNG1", level), marker].map(Source::File);
        let atlases = winesap_games::recognise(
            &Contents::of(&sources, &mut Vec::new()),
            None,
            &mut Vec::new(),
        );
        if seed % 10 == 0 {
            draw(&atlases);
        }
        for feature in &atlases[0].maps[0].grid().unwrap().features {
            let targets = feature.steps.iter().flat_map(|step| step.does.split("to step ").skip(1));
            for target in targets {
                let number = target.split(['.', ',', ';']).next().unwrap().parse().unwrap();
                assert!((1..=feature.steps.len()).contains(&number), "seed {seed}");
            }
        }
    });
}
