//! All that the Apple II release holds beyond its walls. The boot disk has the tables of the rules,
//! and the places of the code and the pictures on the two other disks.

mod bestiary;
mod code;
mod goods;
mod names;
mod pictures;
mod places;
mod roster;
mod script;
mod sides;
mod spells;
mod strings;
mod views;

use code::Code;
use names::Names;
use sides::{CHARACTER, DUNGEON, PAGE, Side};
use winesap_research::map::Atlas;
use winesap_research::table::{Cell, Table};

use crate::search::{Search, described};

/// Where the code for walking is loaded.
const MODULE: usize = 0xA600;
/// The overlays that hold tables.
const SHOP: usize = 3;
const TEMPLE: usize = 4;
const REVIEW_BOARD: usize = 5;
const STREETS: usize = 8;
const CHEST: usize = 9;
const TRAP: usize = 10;

/// The program, and the disks that it loads from.
struct Release<'a> {
    program: Code,
    boot: &'a Side,
    character: Option<&'a Side>,
    dungeon: Option<&'a Side>,
    names: Names,
    /// Each building and each event is a small program. The levels and the city give its number.
    overlays: Vec<Option<Code>>,
}

/// The game never asks for its boot disk.
pub(super) fn sides_on(search: &mut Search<'_>) -> Vec<String> {
    let is_here = |mark| search.contents.disks.iter().any(|it| Side::marked(it, mark).is_some());
    let sides = [(CHARACTER, "character"), (DUNGEON, "dungeon")].into_iter();
    sides.filter(|&(mark, _)| is_here(mark)).map(|(_, name)| name.to_owned()).collect()
}

/// Adds to the atlases that have the maps of these disks.
pub(super) fn complete(atlases: &mut Vec<Atlas>, search: &Search<'_>) {
    let disks = || search.contents.disks.iter().rev();
    let boots: Vec<Side> = disks().filter_map(Side::boot).collect();
    let is_in =
        |atlas: &Atlas, side: &Side| atlas.maps.iter().any(|it| it.at.source == side.disk.name);
    // The mark alone is too little to tell the game by.
    let is_sure = |side: &Side| !boots.is_empty() || atlases.iter().any(|it| is_in(it, side));
    let [characters, dungeons]: [Vec<Side>; 2] = [CHARACTER, DUNGEON]
        .map(|mark| disks().filter_map(|it| Side::marked(it, mark)).filter(is_sure).collect());

    let is_apple = |atlas: &Atlas| characters.iter().chain(&dungeons).any(|it| is_in(atlas, it));
    let mut chosen: Vec<usize> = (0..atlases.len()).filter(|&at| is_apple(&atlases[at])).collect();
    if chosen.is_empty() && !boots.is_empty() {
        chosen.push(atlases.len());
        atlases.push(Atlas::new(super::TITLE));
    }
    for at in chosen {
        let atlas = &mut atlases[at];
        let [character, dungeon] = [&characters, &dungeons]
            .map(|sides| sides.iter().find(|it| is_in(atlas, it)).or(sides.first()));
        add_all(atlas, [boots.first(), character, dungeon]);
    }
}

fn add_all(atlas: &mut Atlas, sides: [Option<&Side>; 3]) {
    const MISSING: [&str; 3] = [
        "The boot disk is missing, so monsters, items and events have no names, and there are no pictures.",
        "The character disk is missing, so there is no city, and there are no prices or characters.",
        "The dungeon disk is missing, so there are no levels, events or traps.",
    ];
    let missing = sides.iter().zip(MISSING).filter(|(side, _)| side.is_none());
    atlas.gaps.extend(missing.map(|(_, gap)| gap.to_owned()));

    let [boot, character, dungeon] = sides;
    let release = boot.and_then(|boot| Release::of(boot, character, dungeon));
    if boot.is_some() && release.is_none() {
        let gap = "The boot disk is damaged or of an unknown version, so nothing is read from it.";
        atlas.gaps.push(gap.to_owned());
    }
    if let Some(release) = &release {
        release.add_tables(atlas);
        places::add(release, atlas);
    }
    let layout = described(include_str!("layout.toml"));
    if let Some(side) = character {
        roster::add(atlas, &layout, side, release.as_ref().map(|it| &it.names));
    }
    if let Some(release) = &release {
        strings::add(release, atlas);
        pictures::add(release, &layout, atlas);
        views::add(release, atlas);
    }
}

impl<'a> Release<'a> {
    fn of(boot: &'a Side, character: Option<&'a Side>, dungeon: Option<&'a Side>) -> Option<Self> {
        let program = boot.program()?;
        let lists = "BD == == 85 5C BD == == 85 5D BD == == 29 01 A8 B9 == == 85 5F 8D ?? ?? 8D ?? ?? 18 7D == ==";
        let lists: [u8; 10] = program.marked(lists)?;
        let [tracks, sectors, marks, pages, lengths] =
            std::array::from_fn(|at| code::address([lists[2 * at], lists[2 * at + 1]]));
        let overlay = |number: usize| {
            let of = |list: usize| program.byte(list + number);
            let (side, page) = match of(marks)? {
                CHARACTER => (character?, program.byte(pages)?),
                DUNGEON => (dungeon?, program.byte(pages + 1)?),
                _ => return None,
            };
            let count = usize::from(of(lengths)?) + 1;
            side.code(of(tracks)?, of(sectors)?, count, usize::from(page) * PAGE)
        };
        let count = sectors.checked_sub(tracks).filter(|&count| count <= 128)?;
        let overlays = (0..count).map(overlay).collect();
        Some(Self { names: Names::of(&program)?, program, boot, character, dungeon, overlays })
    }

    fn overlay(&self, number: usize) -> Option<&Code> {
        self.overlays.get(number)?.as_ref()
    }

    /// The code for the city, the dungeons or the utilities, if its disk is here.
    fn module(&self, number: usize) -> Option<Code> {
        let of = |pattern| self.program.list(pattern, 3).map(|list| list[number]);
        let track = of("A6 D4 BD == == 85 5C")?;
        let sector = of("BD == == 85 5D A9 A6")?;
        let pages = (usize::from(of("A6 D4 BD == == 85 A3")?) + 1).checked_sub(MODULE / PAGE)?;
        if number == 1 { self.dungeon } else { self.character }?.code(track, sector, pages, MODULE)
    }

    fn add_tables(&self, atlas: &mut Atlas) {
        type Read = fn(&Release<'_>) -> Option<Table>;
        let (has_city, has_levels) = (self.character.is_some(), self.dungeon.is_some());
        let tables: [(&str, bool, Read); 9] = [
            ("monsters", true, bestiary::monsters),
            ("encounters", true, bestiary::encounters),
            ("items", true, goods::items),
            ("spells", true, spells::spells),
            ("shops", has_city, goods::shop),
            ("services", has_city, goods::services),
            ("experience", true, roster::experience),
            ("races", has_city, roster::races),
            ("traps", has_levels, bestiary::traps),
        ];
        for (name, _, read) in tables.into_iter().filter(|(_, is_here, _)| *is_here) {
            match read(self) {
                Some(table) => atlas.tables.push(table),
                None => atlas.gaps.push(left_out(&format!("table of {name}"))),
            }
        }
    }
}

fn left_out(what: &str) -> String {
    format!("The {what} is left out, because its data is damaged or of an unknown version.")
}

/// For what every row must have.
fn or_gap(value: Option<impl Into<Cell>>) -> Cell {
    value.map_or(Cell::Gap("damaged".to_owned()), Into::into)
}
