//! The pictures, dot for dot against the running games. The other tests read with the fonts.

use std::collections::HashSet;

use winesap_research::Link;

use super::party::*;

for_each_game!(titles: corpus_title_of_1, corpus_title_of_2, corpus_title_of_3);
for_each_game!(portraits: corpus_portraits_of_1, corpus_portraits_of_2, corpus_portraits_of_3);

fn titles(release: &Release) {
    let atlas = release.atlas();
    let mut game = release.boot();
    assert!(atlas.picture("title").is_some());
    for picture in atlas.pictures.iter().filter(|it| it.group == "screens") {
        let is_shown = (0..150).any(|_| {
            game.wait(0.7);
            game.hi_res(1).shows_at((0, 0), &picture.frames[0])
        });
        assert!(is_shown && !picture.frames[0].is_blank(), "{}", picture.id);
    }
}

/// A fight is started with one monster for each portrait, and shows that and its name.
fn portraits(release: &'static Release) {
    let atlas = release.atlas();
    let (start, monsters) = (Party::in_maze(release, &atlas), atlas.table("monsters").unwrap());
    let mut seen = HashSet::new();
    for number in 0..monsters.rows.len() {
        let Some(Link::Picture { id, .. }) = monsters.cell(number, "picture").links().next() else {
            panic!("{number}")
        };
        // The loader of this copy of II patches the boot side as it reads, and hits this too.
        let is_patched = release.disk == SECOND.disk && id == "portrait-26";
        if is_patched || !seen.insert(id) {
            continue;
        }
        let mut party = start.diverted(FIGHT, number);
        party.settle();
        let shown = party.shown(&atlas);
        let names = ["name", "plural", "unidentified", "unidentified plural"];
        let mut names = names.iter().filter_map(|it| monsters.cell(number, it).text());
        assert!(names.any(|it| shown.contains(it)), "{number}\n{shown}");

        // In III, windows cover it until the round starts, and its last row may keep a dot of the maze.
        let portrait = &atlas.picture(id).unwrap().frames[0];
        let (place, lines) =
            if release.disk == THIRD.disk { ((105, 88), 40) } else { ((7, 23), 50) };
        let parts =
            [portrait.part((0, 0), 70, lines), portrait.part((0, 0), 63, portrait.height())];
        let is_shown = ["", "P", "\n", "F"].iter().cycle().take(40).any(|key| {
            party.game.press(key, 0.0);
            party.game.wait(0.3);
            let screen = party.game.hi_res(1);
            parts.iter().all(|part| screen.shows_at(place, part))
        });
        assert!(is_shown, "{id} of {number}");
    }
    assert!(seen.len() >= 18);
}
