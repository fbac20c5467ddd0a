//! Eamon. An adventure is a set of random-access text files, with a record for each room.

use std::collections::BTreeSet;

use winesap_plaintext::visible;
use winesap_research::map::{Atlas, Direction, Exit, Fault, Finding, Leftover, Map, Room, Shape};
use winesap_research::source::{Data, File};
use winesap_research::table::Table;

use crate::game::Game;
use crate::search::{Search, bare_name};

pub(crate) const GAME: Game = Game {
    profiles: &[include_str!("profile.toml")],
    ..Game::new(&["eamon"], "Eamon adventures", decode)
};

const ROOM_LEN: usize = 64;
const DESCRIPTION_LEN: usize = 256;
const MOST_ROOMS: usize = 999;
/// The descriptions of artifacts start after this record, unless there are more rooms.
const ROOM_RECORDS: usize = 100;
const SCREEN_WIDTH: usize = 40;

fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    let files = search.contents.files.iter().filter(|file| bare_name(file) == "EAMONROOMS");
    files.filter_map(|file| adventure(file, search)).collect()
}

/// The lines of a record, without the quotes that let BASIC read them whole.
fn fields(data: Option<&Data>, length: usize, number: usize) -> Vec<String> {
    let record = data.and_then(|data| data.bytes.chunks(length).nth(number)).unwrap_or_default();
    let record = record.split(|&byte| byte == 0).next().unwrap_or_default();
    let lines = record.split(|byte| matches!(byte & 0x7F, b'\r' | b'\n'));
    lines
        .map(|line| {
            line.iter().copied().map(visible).collect::<String>().trim_matches('"').to_owned()
        })
        .collect()
}

fn first_field(data: Option<&Data>, length: usize, number: usize) -> String {
    fields(data, length, number).swap_remove(0)
}

fn adventure(file: &File, search: &mut Search<'_>) -> Option<Atlas> {
    let exits = search.read(file)?;
    let mut beside =
        |names: &[&str]| search.read(&names.iter().find_map(|name| file.beside(name))?);
    let names = beside(&["EAMON.ROOM.NAME", "EAMON.ROOM NAMES", "EAMON.ROOM.NAMES"]);
    let (descriptions, title) = (beside(&["EAMON.DESC"]), beside(&["EAMON.NAME"]));
    let description = |number| first_field(descriptions.as_ref(), DESCRIPTION_LEN, number);

    // ProDOS adventures count their rooms in the one file, and DOS ones in the other.
    let counts = [first_field(Some(&exits), ROOM_LEN, 0), description(0)];
    let stored = exits.bytes.len().saturating_sub(1) / ROOM_LEN;
    let count = counts
        .iter()
        .find_map(|it| it.trim().parse().ok())
        .unwrap_or(stored)
        .min(stored)
        .min(MOST_ROOMS);
    let is_narrow = breaks_at_40_columns((1..=count).map(description));

    let room = |number| {
        let mut fields = fields(Some(&exits), ROOM_LEN, number);
        // Later versions keep the name here too.
        let own_name = fields[0].trim().parse::<i64>().is_err().then(|| fields.remove(0));
        let numbers: Vec<i64> =
            fields.iter().map_while(|field| field.trim().parse().ok()).collect();
        // After six exits, one more number tells whether the room is lit.
        let directions = Direction::ALL.into_iter().take(if numbers.len() >= 10 { 10 } else { 6 });
        let exits_of_room = directions.zip(numbers).filter(|&(_, to)| to != 0);
        Room {
            number,
            name: flowing(
                &own_name.unwrap_or_else(|| first_field(names.as_ref(), ROOM_LEN, number)),
                false,
            ),
            description: flowing(&description(number), is_narrow),
            exits: exits_of_room.map(|(direction, to)| Exit { direction, to }).collect(),
            at: exits.locate(number * ROOM_LEN),
        }
    };
    let rooms: Vec<Room> = (1..=count).map(room).collect();
    rooms.iter().find(|room| !room.exits.is_empty())?;

    let title = flowing(&first_field(title.as_ref(), DESCRIPTION_LEN, 0), false);
    let findings = check(&rooms);
    let mut map =
        Map { findings, ..Map::new("rooms", "Rooms", exits.locate(0), Shape::Rooms(rooms)) };
    for number in count + 1..=ROOM_RECORDS {
        if let (Some(data), text) = (&descriptions, flowing(&description(number), is_narrow))
            && !text.is_empty()
        {
            map.leftovers.push(Leftover { text, at: data.locate(number * DESCRIPTION_LEN) });
        }
    }
    let title = if title.is_empty() { "Eamon".to_owned() } else { format!("Eamon: {title}") };
    let mut summary = Table::new("adventure", "Its title, and how many rooms it has.");
    summary.add(0_usize, exits.locate(0)).set("name", title.clone()).set("rooms", count);
    Some(Atlas { title, maps: vec![map], tables: vec![summary], ..Atlas::default() })
}

/// Early authors padded their text so that no word crosses the screen's edge, and left out the
/// space where a word ends just there. By chance, a third of all edges would be next to a space.
fn breaks_at_40_columns(texts: impl Iterator<Item = String>) -> bool {
    let (mut edges, mut beside_a_space) = (0, 0);
    for text in texts {
        let text: Vec<char> = text.chars().collect();
        for edge in (SCREEN_WIDTH..text.len()).step_by(2 * SCREEN_WIDTH) {
            edges += 1;
            beside_a_space += usize::from(text[edge - 1..=edge].contains(&' '));
        }
    }
    5 * beside_a_space > 3 * edges
}

fn flowing(text: &str, is_narrow: bool) -> String {
    let text: Vec<char> = text.chars().collect();
    let rows = text.chunks(SCREEN_WIDTH * if is_narrow { 1 } else { 2 }).map(String::from_iter);
    rows.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The adventure's program may do anything, so these are only hints.
fn check(rooms: &[Room]) -> Vec<Finding> {
    let entered: BTreeSet<i64> =
        rooms.iter().flat_map(|room| &room.exits).map(|exit| exit.to).collect();
    let mut findings = Vec::new();
    for room in rooms {
        let mut report = |fault, detail: String| {
            findings.push(Finding::new(
                fault,
                None,
                format!("room {}: {detail}", room.number),
                room.at.clone(),
            ));
        };
        if room.number > 1 && !entered.contains(&(room.number as i64)) {
            report(Fault::EntryWithoutFlag, "no exit leads to it".to_owned());
        }
        for exit in room.exits.iter().filter(|exit| exit.to > rooms.len() as i64) {
            report(Fault::OutOfRange, format!("{} leads to {}", exit.direction.name, exit.to));
        }
    }
    findings
}
