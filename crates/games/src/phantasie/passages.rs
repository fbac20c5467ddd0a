//! The text that is on no map: the scrolls, and what the programs themselves say.

use std::collections::HashSet;

use winesap_research::map::Atlas;
use winesap_research::source::Data;
use winesap_research::text::Passage;

use super::edition::Edition;
use super::messages::DAMAGED;
use super::program::Program;
use super::shelf::Shelf;
use super::{byte_at, items, monsters};

const SCROLLS: usize = 20;
/// The item that shows scroll 1 is the one after this.
const BEFORE_SCROLLS: usize = 120;
/// In II and III, a frame that is still open in this row means that a page follows (line 8020).
const LAST_ROW: usize = 22;
const FRAME: u8 = b'!' | 0x80;

/// Where a row starts in a page of the text screen.
fn row_offset(row: usize) -> usize {
    row % 8 * 0x80 + row / 8 * 40
}

/// A scroll is a saved text screen, which may lack its last rows. It has few inverse letters if any.
fn page(file: &Data) -> Option<String> {
    let rows = (0..24).map(|row| file.bytes.iter().skip(row_offset(row)).take(40));
    let odd = rows.clone().flatten().filter(|&&byte| byte < 0xA0).count();
    let letter = |&byte: &u8| {
        char::from(if byte < 0xA0 { ((byte & 0x3F) ^ 0x20) + 0x20 } else { byte & 0x7F })
    };
    let rows: Vec<String> =
        rows.map(|row| row.map(letter).collect::<String>().trim_end().to_owned()).collect();
    let text = rows.join("\n").trim_matches('\n').to_owned();
    (odd < 80 && file.bytes.len() >= 0x300 && text.contains(char::is_alphabetic)).then_some(text)
}

pub(super) fn add_scrolls(atlas: &mut Atlas, shelf: &Shelf<'_>) {
    let edition = shelf.edition;
    let name = |number: usize| format!("{}{number}", edition.scroll_file());
    let address = |file: &Data| file.locate(0).address;
    let usual = shelf.read(&name(1)).and_then(|it| address(&it));
    let (mut pages, mut strays, mut goes_on) = (Vec::new(), Vec::new(), false);
    for number in 1..=SCROLLS {
        // Phantasie II never had this one.
        if (edition, number) == (Edition::Two, 17) && shelf.read(&name(number)).is_none() {
            continue;
        }
        let mut read = shelf.need(&name(number), |file| Some((page(&file)?, file)));
        // The game would not load such a file onto the screen.
        if let Some(stray) = read.take_if(|it| usual.is_some() && address(&it.1) != usual) {
            shelf.lacks(&name(number));
            strays.push(stray);
        }
        let follows = std::mem::take(&mut goes_on);
        if let Some(scroll) = atlas.passages.last_mut().filter(|_| follows) {
            scroll.text += &format!("\n{}", read.as_ref().map_or(DAMAGED, |it| &it.0));
        }
        let Some((text, file)) = read else { continue };
        goes_on = edition != Edition::One && byte_at(&file, row_offset(LAST_ROW)) == FRAME;
        let item = BEFORE_SCROLLS + number;
        if !follows {
            let title = atlas.name_of("items", item).map_or(name(number), str::to_owned);
            atlas.passages.push(Passage::new("scrolls", &text, file.locate(0)).titled(title));
        }
        atlas.passages.last_mut().into_iter().for_each(|it| it.links.extend(items::link(item)));
        pages.push(text);
    }
    for (text, file) in strays.into_iter().filter(|it| !pages.contains(&it.0)) {
        atlas.passages.push(Passage::new("unused", text, file.locate(0)));
    }
    // Line 4303 of Phantasie II's dungeons shows this page after the fight with the last monster.
    if let Some(file) = shelf.read(&name(0))
        && let Some(text) = page(&file)
    {
        let speech = Passage::new("ending", text, file.locate(0));
        atlas.passages.push(speech.linked(monsters::link(monsters::COUNT - 1)));
    }
}

/// A message that several programs have is given once.
pub(super) fn add_messages(atlas: &mut Atlas, shelf: &Shelf<'_>) {
    let (edition, mut seen) = (shelf.edition, HashSet::new());
    let own = |name| edition.file(name);
    // Each with whether Phantasie III prints it in windows.
    let programs = [
        ("ending", if edition == Edition::One { "FLASH?" } else { "WIN" }.to_owned(), false),
        ("defeat", own("CEMETARY"), false),
        ("towns", own("TOWN"), false),
        ("wilderness and fights", own("OUTDOORS"), true),
        ("dungeons", own("DUNGON"), true),
        ("dungeons", own("DNGLD"), true),
        ("dungeons", own("DNGOUT"), true),
        ("wilderness and fights", "STARTER".to_owned(), true),
        ("demo", "DEMO".to_owned(), true),
        ("menus", own("INTRO"), false),
        ("menus", "BACKUP".to_owned(), false),
    ];
    for (group, name, has_windows) in programs {
        let Some(program) = shelf.read(&name).and_then(Program::of) else { continue };
        let messages = program.messages(has_windows && edition == Edition::Three);
        // These two are scenes, which are read from first to last.
        if let ("ending" | "defeat", Some((.., at))) = (group, messages.first()) {
            let lines: Vec<&str> = messages.iter().map(|it| &*it.1).collect();
            atlas.passages.push(Passage::new(group, lines.join("\n"), at.clone()).titled(name));
            continue;
        }
        for (line, text, at) in messages.into_iter().filter(|it| seen.insert(it.1.clone())) {
            atlas.passages.push(Passage::new(group, text, at).titled(format!("{name} {line}")));
        }
    }
}
