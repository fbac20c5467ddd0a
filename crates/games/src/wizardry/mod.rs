//! Wizardry I, II and III, and the scenarios that others have made for them.
//!
//! The scenario side has the records (`SCENARIO.DATA`), the messages (`SCENARIO.MESGS`) and the
//! program (`WIZARDRY.CODE`). The boot side has the title pictures.

mod maze;
mod messages;
mod pictures;
mod program;
mod rewards;
mod scenario;
mod sides;
mod specials;
mod spells;
mod story;
mod tables;

use messages::Messages;
use scenario::{Edition, Scenario};
use winesap_research::map::Atlas;
use winesap_research::source::{Data, File};

use crate::game::Game;
use crate::search::{Search, bare_name, described};

pub(crate) const GAME: Game = Game {
    profiles: &[include_str!("profile.toml")],
    sides: sides::sides,
    ..Game::new(&["wizardry", "wizardry1", "wizardry2", "wizardry3"], "Wizardry I to III", decode)
};

const PROGRAM: &str = "WIZARDRY.CODE";
const LAYOUT: &str = include_str!("layout.toml");

fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    let files = &search.contents.files;
    let boot_sides: Vec<_> = files.iter().filter_map(|it| Some((booted_by(it)?, it))).collect();
    let (mut atlases, mut editions) = (Vec::new(), Vec::new());
    for file in files {
        if file.regions().next().is_some_and(|data| Scenario::new(data, None).has_mazes()) {
            if let Some((atlas, edition)) = of_scenario(search, file, &boot_sides) {
                atlases.push(atlas);
                editions.push(edition);
            }
        } else if bare_name(file) == "SCENARIODATA" && file.beside(PROGRAM).is_some() {
            let gap = format!("{} is damaged, or of a version that is not known.", file.name);
            atlases.push(Atlas { gaps: vec![gap], ..Atlas::new("Wizardry") });
        }
    }
    for (edition, title) in boot_sides {
        if !editions.contains(&edition) {
            let mut atlas = Atlas::new(format!("Wizardry: {}", edition.title()));
            let gap = "The scenario side is missing, so there are no maps, messages or tables.";
            atlas.gaps.push(gap.to_owned());
            add_boot_side(&mut atlas, search, edition, title);
            atlases.push(atlas);
            editions.push(edition);
        }
    }
    atlases
}

/// The game whose title picture this file is.
fn booted_by(file: &File) -> Option<Edition> {
    let edition = match &*bare_name(file) {
        "WT" => Edition::First,
        "KODIMAGE" => Edition::Second,
        "PICTUREBITS" => Edition::Third,
        _ => return None,
    };
    file.beside(PROGRAM).map(|_| edition)
}

fn read_beside(search: &mut Search<'_>, file: &File, name: &str) -> Option<Data> {
    search.read(&file.beside(name)?)
}

fn of_scenario(
    search: &mut Search<'_>,
    file: &File,
    boot_sides: &[(Edition, &File)],
) -> Option<(Atlas, Edition)> {
    let mut messages = read_beside(search, file, "SCENARIO.MESGS").and_then(Messages::new);
    let scenario = Scenario::new(search.read(file)?, messages.as_ref());
    let mut atlas = Atlas::new(format!("Wizardry: {}", scenario.title()?));
    if messages.is_none() {
        atlas.gaps.push("SCENARIO.MESGS is missing or damaged, so there are no messages.".into());
    }
    maze::add_levels(&mut atlas, &scenario, &mut messages);
    atlas.leftovers = messages.map(Messages::unused).unwrap_or_default();

    // Of several boot sides, it is the one whose name starts most like the scenario's.
    let likeness =
        |it: &&File| it.name.bytes().zip(file.name.bytes()).take_while(|(a, b)| a == b).count();
    let titles = boot_sides.iter().filter(|it| it.0 == scenario.edition).map(|it| it.1);
    let title = titles.max_by_key(likeness);
    let program = [Some(file), title].into_iter().find_map(|it| read_beside(search, it?, PROGRAM));

    let layout = described(LAYOUT);
    tables::add(&mut atlas, &scenario, &layout, program.as_ref());
    pictures::add_of_scenario(&mut atlas, &scenario, &layout);
    match title {
        Some(title) => add_boot_side(&mut atlas, search, scenario.edition, title),
        None => atlas.gaps.push("The boot side is missing, so its pictures are left out.".into()),
    }
    atlas.passages.extend(program.iter().flat_map(|it| program::passages("program", it)));
    Some((atlas, scenario.edition))
}

fn add_boot_side(atlas: &mut Atlas, search: &mut Search<'_>, edition: Edition, title: &File) {
    let startup = read_beside(search, title, "SYSTEM.STARTUP");
    let pictures = search.read(title).and_then(|data| match edition {
        Edition::First => pictures::animated_title(&data).map(|it| vec![it]),
        Edition::Second => pictures::still_title(&data).map(|it| vec![it]),
        Edition::Third => story::pictures(&data, startup.as_ref()?, &mut atlas.gaps),
    });
    match pictures {
        Some(pictures) => atlas.pictures.extend(pictures),
        None => atlas.gaps.push("The title is damaged, or of a version that is not known.".into()),
    }
    if edition == Edition::Third {
        let font = read_beside(search, title, "SYSTEM.CHARSET");
        pictures::add_font(atlas, &described(LAYOUT), "charset", font.as_ref());
    }
    atlas.passages.extend(startup.iter().flat_map(|it| program::passages("opening", it)));
}
