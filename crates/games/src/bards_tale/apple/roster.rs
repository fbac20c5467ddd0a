//! The saved characters, and the rules by which they are made and advance.

use winesap_research::Layout;
use winesap_research::Link;
use winesap_research::map::Atlas;
use winesap_research::table::{Cell, Table};

use super::goods::amount;
use super::names::Names;
use super::sides::Side;
use super::{Release, left_out};
use crate::search::text_of;

const RECORD: usize = 128;
const NAME: usize = 16;
/// Each item follows a byte that says whether it is equipped.
const ITEMS: usize = 0x50;
/// The name of a party starts with it.
const STAR: u8 = b'*' | 0x80;

fn name_in(bytes: &[u8]) -> String {
    text_of(bytes[..NAME].split(|&byte| byte == 0xFF).next().unwrap_or_default())
}

pub(super) fn add(atlas: &mut Atlas, layout: &Layout, side: &Side, names: Option<&Names>) {
    let roster = side.read(0, 15, 15);
    let Some((mut characters, roster)) =
        roster.and_then(|it| Some((layout.table("characters", &it)?, it)))
    else {
        return atlas.gaps.push(left_out("table of characters"));
    };
    let records = roster.bytes.as_chunks::<RECORD>().0;
    characters.rows.retain(|row| ![0, STAR].contains(&records[row.number][0]));
    characters.fill(|row| {
        let record = &records[row.number()];
        let lists = names
            .map(|it| [("race", &it.races), ("class", &it.classes), ("condition", &it.conditions)]);
        for (column, list) in lists.into_iter().flatten() {
            if let Some(name) = row.get(column).number().and_then(|it| list.get(it as usize)) {
                row.set(column, &**name);
            }
        }
        let equipped = record[ITEMS..][..16].chunks(2).filter(|it| it[0] & 0x0F == 1 && it[1] > 0);
        row.set("equipped", equipped.map(|it| Link::row("items", it[1])).collect::<Cell>());
        if record.iter().fold(0, |sum, byte| sum ^ byte) != 0 {
            row.set("checksum", Cell::Gap("wrong, so the game refuses this character".to_owned()));
        }
    });

    let mut parties = Table::new("parties", "The guild loads all the members by the party's name.");
    for (number, record) in records.iter().enumerate().filter(|(_, it)| it[0] == STAR) {
        let member = |name: String| {
            let found = characters.rows.iter().find(|it| name_in(&records[it.number]) == name);
            found.map_or(name.into(), |it| Cell::from(Link::row("characters", it.number)))
        };
        let members = record.chunks(NAME).skip(1).take(6).filter(|it| it[0] != 0).map(name_in);
        parties
            .add(number, roster.locate(number * RECORD))
            .set("name", name_in(record))
            .set("members", members.map(member).collect::<Cell>());
    }
    atlas.tables.extend([characters, parties].into_iter().filter(|it| !it.rows.is_empty()));
}

pub(super) fn experience(release: &Release<'_>) -> Option<Table> {
    const LISTED: usize = 13;
    let (program, classes) = (&release.program, &release.names.classes);
    let starts = program.list("A6 70 BD == == 18 65 63", classes.len())?;
    let needs = program.address("18 65 63 A8 BE == ==")?;
    let [step] = program.marked("A2 == 20 ?? ?? C6 63")?;
    let about = format!(
        "The experience that each class needs for a level. Each later level needs {} more.",
        amount(step)
    );
    let mut table = Table::new("experience", &about);
    for level in 2..=LISTED {
        let mut row = table.add(level, program.locate(needs + level - 1));
        row.set("level", level);
        for (class, &start) in classes.iter().zip(starts) {
            let need = program.byte(needs + usize::from(start) + level - 1)?;
            row.set_in(&class.to_lowercase(), "points", amount(need));
        }
    }
    Some(table)
}

pub(super) fn races(release: &Release<'_>) -> Option<Table> {
    const ATTRIBUTES: [&str; 5] = ["strength", "intelligence", "dexterity", "constitution", "luck"];
    const GUILD: usize = 1;
    let (program, names, guild) = (&release.program, &release.names, release.overlay(GUILD)?);
    let least = guild.address("29 07 18 7D == == C9 13")?;
    let choices = guild.address("A0 00 BD == == F0 ?? A9 A8")?;
    let mut table = Table::new(
        "races",
        "A new character adds 0 to 7 to each attribute, up to 18, and may start in these classes.",
    );
    for (number, name) in names.races.iter().enumerate() {
        let start = least + number * ATTRIBUTES.len();
        let mut row = table.add(number, program.locate(start));
        row.set("name", &**name);
        for (attribute, &value) in ATTRIBUTES.iter().zip(program.bytes(start, ATTRIBUTES.len())?) {
            row.set(attribute, value);
        }
        let count = names.classes.len();
        let classes = names.classes.iter().zip(program.bytes(choices + number * count, count)?);
        row.set("classes", classes.filter(|it| *it.1 != 0).map(|it| &**it.0).collect::<Cell>());
    }
    Some(table)
}
