//! The monsters, and the people as foes. Each is known by the number of its first tile.

use winesap_research::Link;
use winesap_research::map::Feature;
use winesap_research::table::{Cell, Table};

use super::disks::Side;
use super::program::{JSR, Program};
use super::release::{CLASS_NAMES, Release};
use super::tiles;

const ABOUT: &str = "A monster's number is that of its first tile. Its power gives its hit points, its \
    damage and the experience for killing it. A group is never more than twice the party, and some \
    of its members may be the companion. Attacking a creature that is not evil costs virtue.";

const FIRST_ON_LAND: u8 = 0x90;
const FIRST_OUTDOORS: u8 = 0xC0;
/// It looks like a chest, and never wanders.
const MIMIC: u8 = 0xAC;

/// The pirates' ship has four tiles, and the others two.
fn at_sea() -> impl Iterator<Item = u8> {
    (tiles::MONSTERS..FIRST_ON_LAND).step_by(2).filter(|&it| it != tiles::MONSTERS + 2)
}

pub(super) fn outdoors() -> impl Iterator<Item = u8> {
    at_sea().chain((FIRST_OUTDOORS..=0xFF).step_by(4))
}

/// `level` counts from 0.
pub(super) fn on_level(level: usize) -> impl Iterator<Item = u8> {
    (FIRST_ON_LAND..=0xFF).step_by(4).skip(level).take(4).filter(|&it| it != MIMIC)
}

fn all() -> impl Iterator<Item = u8> {
    let people = (0x20..0x30).chain(0x50..0x60).step_by(2);
    people.chain(at_sea()).chain((FIRST_ON_LAND..=0xFF).step_by(4))
}

pub(super) fn link(tile: u8) -> Link {
    Link::row("monsters", tile)
}

fn name(release: &Release, tile: u8) -> Option<String> {
    let number = usize::from(tile);
    release.name(match tile {
        ..tiles::MONSTERS => CLASS_NAMES + number % 32 / 2,
        tiles::MONSTERS..FIRST_ON_LAND => 1 + number % 16 / 2,
        _ => 5 + number % 128 / 4,
    })
}

/// With its picture, its name and its row. Fire and other things may stand in for a creature.
pub(super) fn shown(release: &Release, feature: Feature, tile: u8) -> Feature {
    let feature = Feature { art: release.art(tile), ..feature };
    if all().any(|it| it == tile) {
        Feature { label: name(release, tile), ..feature.linked(link(tile)) }
    } else {
        feature.labelled(tiles::tile(tile).name)
    }
}

pub(super) fn table(release: &Release) -> Option<Table> {
    let camp = release.part(release.code(Side::World, "HOLE"), "the ambushes", |it| {
        it.table("29 07 A8 B9 ## ##")?.slice(0..8)
    });
    let mut table = release.part(release.main.as_ref(), "the monsters", |it| read(release, it))?;
    table.fill(|row| {
        let tile = row.number() as u8;
        row.set("attacks camps", camp.as_ref().map(|it| it.bytes.contains(&tile)));
    });
    Some(table)
}

fn read(release: &Release, main: &Program) -> Option<Table> {
    let [index_of, powers] = main.offsets("20 ## ## A8 B9 ## ## 4A 4A 4A 4A")?;
    let companions = main.table("A8 B9 ## ## 4C")?;
    let groups = main.table("AA BD ## ## 20 ?? ?? 18 7D")?;
    let [missile_of] = main.offsets("BD 50 EF 20 ## ## F0 ?? C9 4E")?;
    let [is_undead] = main.offsets("20 ## ## F0 ?? C9 FC F0")?;
    let [is_evil] = main.offsets("A5 C0 20 ## ## 10")?;

    let mut table = Table::new("monsters", ABOUT);
    for tile in all() {
        // The original reads past the end of its list for some people, and so does this.
        let index = usize::from(main.ask(index_of, tile).ok()?);
        let power = main.data.byte(powers + index)?;
        let missile: Cell = match main.ask(missile_of, tile) {
            Ok(0) => Cell::Empty,
            Ok(missile) => tiles::tile(missile).name.into(),
            Err(JSR) => "any field".into(),
            Err(_) => return None,
        };
        let mut row = table.add(tile, main.data.locate(powers + index));
        row.set("name", name(release, tile))
            .set("picture", Link::frame(tiles::SHEET, tile))
            .set("power", power)
            .set("least hit points", power / 2)
            .set("most hit points", (0..power).map(|it| it | (power / 2)).max())
            .set_in("most damage", "hit points", (power / 4).saturating_sub(1))
            .set("experience", power / 16 + 1)
            .set("missile", missile)
            .set("evil", main.ask(is_evil, tile).ok()? != 0)
            .set("undead", main.ask(is_undead, tile).ok()? == 0);
        if tile >= tiles::MONSTERS {
            row.set("largest group", groups.byte(index)?)
                .set("companion", link(companions.byte(index)?));
        }
    }
    Some(table)
}
