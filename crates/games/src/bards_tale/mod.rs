//! The Bard's Tale: where each release keeps its levels and its city.

mod apple;
mod city;
mod huffman;
mod level;

use std::sync::Arc;

pub(super) use level::Level;
use winesap_disk::media::{Geometry, Numbering};
use winesap_research::map::{Atlas, Map};
use winesap_research::source::{Data, Disk, File, TrackOrder};

use crate::game::Game;
use crate::search::{Search, bare_name, gather};

pub(crate) const GAME: Game = Game {
    profiles: &[include_str!("profile.toml")],
    sides: apple::sides_on,
    ..Game::new(&["bards-tale", "bard", "bardstale", "bt1"], TITLE, decode)
};

const TITLE: &str = "The Bard's Tale";
const LEVELS: usize = 16;

fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    let mut maps = Vec::new();
    for file in &search.contents.files {
        maps.extend(in_file(file, search));
    }
    // Inner images first. A disk whose files have given maps is not searched again by its sectors.
    for disk in search.contents.disks.iter().rev() {
        let inside = format!("{}:", disk.name);
        if !maps.iter().any(|map| map.at.source.starts_with(&inside)) {
            maps.extend(on_apple_disk(disk, search.notes));
        }
    }
    maps.sort_by_key(|map| map.id.parse().unwrap_or(usize::MAX));
    let mut atlases = gather(TITLE, maps);
    atlases.iter_mut().for_each(city::link_entrances);
    apple::complete(&mut atlases, search);
    atlases
}

fn in_file(file: &File, search: &mut Search<'_>) -> Vec<Map> {
    let mut maps = Vec::new();
    for data in file.regions() {
        maps.extend(in_dos_levels(&data, search.notes));
        if let Some(plan) =
            huffman::unpack(&data, 0).ok().filter(|plan| city::is_at(&plan.bytes, 0))
        {
            let streets =
                file.beside("city.nam").and_then(|it| huffman::unpack(&it.read().ok()?, 0).ok());
            maps.push(city::decode(&plan, 0, streets.as_ref().map(|streets| (streets, 0))));
        }
        maps.extend(city::find(&data));
        let mut levels: Vec<Level<'_>> = Level::find(&data).collect();
        if levels.is_empty()
            && maps.is_empty()
            && search.is_meant()
            && level::could_be_one(file.size())
        {
            levels.push(Level::at(&data, file.size().saturating_sub(level::SIZE).min(2)));
        }
        // Levels that follow one another in a file are in order if they are all there.
        let in_order = levels.iter().enumerate().all(|(index, level)| level.may_be(index));
        for (index, level) in levels.iter().enumerate() {
            let number = match levels.len() {
                1 => number_in(file).find(|&number| level.may_be(number)),
                _ => in_order.then_some(index),
            };
            let mut map = level.decode(number);
            if file.entry().is_some_and(|(disk, _)| disk.sectors.geometry == Geometry::Commodore) {
                map.unverified = Some("how the C64 disk keeps its levels".to_owned());
            }
            maps.push(map);
        }
    }
    maps
}

/// The C64 has `NMA0` to `NMAF`, and the IIGS `DUNGEONA` to `DUNGEONP`.
fn number_in(file: &File) -> impl Iterator<Item = usize> {
    let name = bare_name(file);
    let stem = file.own_name().split('.').next().unwrap_or_default();
    let digits = &stem[stem.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    let after =
        |start: &str, radix| usize::from_str_radix(name.strip_prefix(start)?.get(..1)?, radix).ok();
    let letter = after("DUNGEON", 36).and_then(|number| number.checked_sub(10));
    [after("NMA", 16), letter, digits.parse().ok()].into_iter().flatten()
}

/// The DOS release's `levs`: a table of offsets, and a compressed level at each.
fn in_dos_levels(data: &Data, notes: &mut Vec<String>) -> Vec<Map> {
    let offsets = data.bytes.as_chunks().0.iter().take(LEVELS);
    let offsets: Vec<usize> = offsets.map(|&bytes| u32::from_be_bytes(bytes) as usize).collect();
    let is_level = |&&at: &&usize| huffman::unpacked_size(&data.bytes, at) == Some(level::SIZE);
    let count = offsets.iter().filter(is_level).count();
    if count == 0 || (offsets[0] != 4 * LEVELS && count < LEVELS / 2) {
        return Vec::new();
    }
    let decode = |(number, &at): (usize, &usize)| match huffman::unpack(data, at) {
        Ok(level) => Some(Level::at(&level, 0).decode(Some(number))),
        Err(error) => {
            notes.push(format!("{}: level {number} is left out: {error}.", data.locate(at)));
            None
        }
    };
    offsets.iter().enumerate().filter_map(decode).collect()
}

/// Two levels to a track, from track 14 down and from each track's last sector down. The game
/// numbers sectors as DOS does, but a disk with no catalog does not show which order its image is
/// in, so the one whose walls agree best is taken.
fn on_apple_disk(disk: &Arc<Disk>, notes: &mut Vec<String>) -> Vec<Map> {
    const FIRST_TRACK: usize = 14;
    if !disk.sectors.has_sixteen_sectors() {
        return Vec::new();
    }
    let readings = Numbering::LIKELIEST_FIRST.map(|numbering| {
        let order = TrackOrder { numbering, descending: true };
        let tracks = (0..LEVELS / 2).map(|pair| disk.track(FIRST_TRACK - pair, order));
        disk.data(tracks.flatten().collect())
    });
    fn whole(data: &Data) -> impl Iterator<Item = (usize, Level<'_>)> {
        let levels = (0..LEVELS).map(|number| (number, Level::at(data, number * level::SIZE)));
        levels.filter(|(_, level)| level.is_plausible())
    }
    let fit = |data: &Data| whole(data).map(|(_, level)| level.walls().agreement()).sum::<f32>();
    // Of equals the first is taken.
    let best = readings.iter().rev().max_by(|a, b| fit(a).total_cmp(&fit(b)));
    let Some(data) = best else { return Vec::new() };

    let maps: Vec<Map> = whole(data).map(|(number, level)| level.decode(Some(number))).collect();
    if (1..LEVELS).contains(&maps.len()) {
        notes.push(format!("{}: only {} of the {LEVELS} levels are whole.", disk.name, maps.len()));
    }
    if maps.is_empty() { elsewhere(disk) } else { maps }
}

/// Levels that lie in other places than the documented ones, in the order that shows the most.
fn elsewhere(disk: &Arc<Disk>) -> Vec<Map> {
    let readings = disk.track_orders().into_iter().rev().map(|order| {
        let data = disk.whole(order);
        let levels = Level::find(&data).map(|level| level.decode(None));
        levels.chain(city::find(&data)).collect::<Vec<Map>>()
    });
    readings.max_by_key(Vec::len).unwrap_or_default()
}
