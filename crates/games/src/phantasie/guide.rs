//! Adding the tables, the text and the pictures to a game's maps, and saying what is missing.

use std::sync::LazyLock;

use winesap_research::Layout;
use winesap_research::map::Atlas;
use winesap_research::table::Table;
use winesap_town::{Rules, Tinfo};

use super::edition::Edition;
use super::program::Program;
use super::shapes::Shapes;
use super::shelf::Shelf;
use super::{guild, items, monsters, passages, pictures, shops, spells, world};
use crate::search::{Search, bare_name, described};

static LAYOUT: LazyLock<Layout> = LazyLock::new(|| described(include_str!("layout.toml")));

/// The only one whose rules have been compared with the running game.
const KNOWN_VERSION: &str = "1.0";
const ASSUMED_RULES: &str = "Prices, experience and effects follow the rules of version";
/// The lines of the town that work out a price and the experience for a level.
const PRICE_LINE: u16 = 1117;
const EXPERIENCE_LINE: u16 = 2820;

pub(super) fn complete(atlas: &mut Atlas, shelf: &Shelf<'_>) {
    let (edition, layout) = (shelf.edition, &*LAYOUT);
    let town = shelf.need(&edition.file("TOWN"), Program::of);
    let tinfo = shelf.need("TINFO", |file| Some((Tinfo::read(&file.bytes[..]).ok()?, file)));
    let rules =
        tinfo.as_ref().map(|(tinfo, _)| Rules::of(edition.game()).with_tinfo(tinfo.clone()));

    let records = monsters::read(shelf);
    atlas.tables.push(monsters::table(edition, &records));
    if let Some(file) = shelf.need("ITEM", Some) {
        let table = items::table(edition, &file, rules.as_ref());
        if table.rows.len() < items::COUNT.into() {
            shelf.lacks("ITEM");
        }
        atlas.tables.push(table);
    }
    shops::add_to(atlas, shelf, rules.as_ref());
    layout.add_to(atlas, &|name| tinfo.as_ref().filter(|_| name == "tinfo").map(|it| it.1.clone()));
    if let Some((table, rules)) = atlas.table_mut("spells").zip(rules.as_ref()) {
        spells::complete(edition, table, rules);
    }
    guild::name_rows(atlas, town.as_ref());
    let formula = town.as_ref().and_then(|it| it.locate(EXPERIENCE_LINE));
    atlas.tables.extend(formula.and_then(|at| guild::experience(edition, &at)));
    atlas.tables.extend(shelf.need(&edition.file("CHAR"), |file| guild::characters(layout, &file)));
    atlas.tables.retain(|table| !table.rows.is_empty());

    passages::add_scrolls(atlas, shelf);
    passages::add_messages(atlas, shelf);

    let shapes = shelf.need("SHAPES", |file| Shapes::of(edition, file));
    atlas.pictures.extend(world::pictures(&atlas.maps));
    pictures::add_screens(atlas, shelf, layout);
    pictures::add_monsters(atlas, shelf, &records, shapes.as_ref());
    shapes.iter().for_each(|shapes| pictures::add_shapes(atlas, edition, shapes));

    atlas.gaps.extend(unknown_version(shelf, town.as_ref()));
}

/// A backup disk has one file: the towns, and then the characters. It needs no other disk.
pub(super) fn add_backups(atlases: &mut Vec<Atlas>, search: &mut Search<'_>) {
    for file in &search.contents.files {
        let size = |edition| if edition == Edition::Three { 11_275 } else { 10_025 };
        let fits =
            |it: &Edition| file.size() == size(*it) && bare_name(file) == it.file("BACKFILE");
        let Some(edition) = Edition::ALL.into_iter().find(fits) else { continue };
        let saved = search.read(file).and_then(|it| it.starting_at(size(edition) - guild::FILE));
        let Some(table) = saved.and_then(|it| guild::characters(&LAYOUT, &it)) else { continue };
        let at = atlases.iter().position(|it| it.title == edition.title()).unwrap_or_else(|| {
            let shelf = Shelf::new(edition, Vec::new(), &[]);
            atlases
                .push(Atlas { gaps: missing(&shelf, [false; 2]), ..Atlas::new(edition.title()) });
            atlases.len() - 1
        });
        let tables = &mut atlases[at].tables;
        let count = tables.iter().filter(|it| it.name.starts_with("backup")).count();
        tables.push(Table { name: format!("backup {}", count + 1), ..table });
    }
}

fn unknown_version(shelf: &Shelf<'_>, town: Option<&Program>) -> Option<String> {
    let programs = [shelf.edition.file("INTRO"), "HELLO".to_owned()];
    let messages = programs.iter().filter_map(|it| shelf.read(it).and_then(Program::of));
    let version = messages.flat_map(|it| it.messages(false)).find_map(|(_, text, _)| {
        Some(text.split_once("VERSION ")?.1.split_whitespace().next()?.to_owned())
    });
    let has_other_rules = town.is_some_and(|town| {
        !town.line_has(PRICE_LINE, b"399") || !town.line_has(EXPERIENCE_LINE, b"1.8")
    });
    let which = match version.filter(|it| it != KNOWN_VERSION) {
        Some(version) => format!("Version {version}"),
        None if has_other_rules => "This version".to_owned(),
        None => return None,
    };
    Some(format!("{which} is not known. {ASSUMED_RULES} {KNOWN_VERSION}."))
}

pub(super) fn has_known_rules(atlas: &Atlas) -> bool {
    !atlas.gaps.iter().any(|it| it.contains(ASSUMED_RULES))
}

/// `has_sides` says whether there are regions, and whether there are dungeons.
pub(super) fn missing(shelf: &Shelf<'_>, has_sides: [bool; 2]) -> Vec<String> {
    let (mut gaps, lacking) = (Vec::new(), shelf.lacking());
    if !has_sides[0] {
        gaps.push("Side A, the boot disk, is missing. It has the regions, the towns, the items, the characters and the pictures.".to_owned());
    } else if !lacking.is_empty() {
        let files = lacking.join(", ");
        gaps.push(format!(
            "These files are missing or damaged, so what they hold is left out: {files}."
        ));
    }
    if !has_sides[1] {
        gaps.push(
            "Side B, the dungeon disk, is missing. It has the dungeons and the ending.".to_owned(),
        );
    }
    gaps
}
