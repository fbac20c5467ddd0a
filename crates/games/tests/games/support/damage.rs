//! Damaged data must never make a decoder panic or hang.

use rayon::prelude::*;
use winesap_research::map::{Atlas, render};
use winesap_research::source::Contents;
use winesap_research::table;
use winesap_testing::damage::mutate;

use super::{Files, source};

/// In every format.
pub fn draw(atlases: &[Atlas]) {
    for draw in [render::as_text, render::as_json, render::as_svg, render::as_html] {
        draw(atlases);
    }
    for atlas in atlases {
        render::findings(&atlas.findings().collect::<Vec<_>>());
        atlas.all_text();
        atlas.tables.iter().for_each(|it| _ = table::render::as_csv(atlas, it));
    }
}

/// Each seed damages one of the files, and now and then cuts it short. With `WINESAP_MUTATIONS`
/// there are that many seeds instead of `count`.
pub fn survives_damage(files: &Files, count: u64) {
    let count = std::env::var("WINESAP_MUTATIONS").map_or(count, |it| it.parse().unwrap());
    let whole: Vec<_> = files.iter().map(|(name, bytes)| source(name, bytes.clone())).collect();
    let changes = |bytes: &[u8]| {
        (1..bytes.len()).filter(|&at| bytes[at] != bytes[at - 1]).chain([0]).collect()
    };
    let places: Vec<Vec<usize>> = files.iter().map(|(_, bytes)| changes(bytes)).collect();
    let is_recognised = |&seed: &u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        let chosen = random.usize(..files.len());
        let (name, mut bytes) = files[chosen].clone();
        // A large volume gets more, or the few bytes that matter would seldom be hit.
        let rounds = 1 + random.usize(..=places[chosen].len() / 8000);
        (0..rounds).for_each(|_| mutate(&mut bytes, &places[chosen], &mut random));
        if seed % 20 == 1 {
            bytes.truncate(random.usize(..bytes.len()));
        }
        let mut sources = whole.clone();
        sources[chosen] = source(&name, bytes);
        let contents = Contents::of(&sources, &mut Vec::new());
        let atlases = winesap_games::recognise(&contents, None, &mut Vec::new());
        // Drawing takes far longer than decoding, a world most of all.
        let grids = atlases.iter().flat_map(|it| &it.maps).filter_map(|map| map.grid());
        let is_large = grids.map(|grid| grid.width * grid.height).sum::<usize>() > 10_000;
        if seed % if is_large { 200 } else { 10 } == 9 {
            draw(&atlases);
        }
        !atlases.is_empty()
    };
    let recognised = (0..count).into_par_iter().filter(is_recognised).count() as u64;
    assert!(
        recognised > count / 20,
        "only {recognised} mutations of {} were recognised",
        files[0].0
    );
}
