//! What searching finds. Each of three disks has its own program for that.

use winesap_research::Link;
use winesap_research::map::{Atlas, Feature, Kind, Map, Square};
use winesap_research::source::Location;
use winesap_research::table::{Cell, Table};

use super::disks::Side;
use super::program::{PICKS_ROUTINE, Program, Words, square_in};
use super::release::{Release, VIRTUE_NAMES};
use super::text::PRINTS;
use super::{dungeons, world};

const ABOUT: &str = "What the Search command finds. The experience goes to the party's leader.";
const HIDDEN: Kind = Kind::OBJECT.called("hidden item", "?");

const COMPARES_SQUARE: &str = "A5 00 D9 ## ## D0 ?? A5 01 D9 ## ##";
const STARTS_AT_LAST: &str = "A0 ## 20 ?? ?? F0";
const MOST_ITEMS: u8 = 32;
const RUNES: usize = 8;
const STONES: usize = 6;

struct Item {
    name: String,
    /// Its map and square, if they are known.
    place: Option<(String, Square)>,
    only: Option<&'static str>,
    /// Its row in another table.
    link: Option<Link>,
    experience: Option<usize>,
    at: Location,
}

/// Marks them on the maps, and gives their table.
pub(super) fn place(release: &Release, atlas: &mut Atlas) -> Table {
    let program = |side| release.code(side, "SEAR");
    let lists = [
        release.part(program(Side::World), "the items outdoors", |it| outdoors(&it)),
        release.part(program(Side::Towns), "the items in towns", |it| in_towns(release, &it)),
        release.part(program(Side::Dungeons), "the stones", |it| stones(release, &it, &atlas.maps)),
    ];
    let mut table = Table::new("items", ABOUT);
    // The numbers stay the same when a disk is missing.
    let lists = lists.into_iter().zip([1_usize, 101, 201]);
    for (number, item) in lists.flat_map(|(list, first)| (first..).zip(list.unwrap_or_default())) {
        let place = item.place.as_ref().map(|(map, square)| Link::map(map, Some(*square)));
        table
            .add(number, item.at.clone())
            .set("name", &*item.name)
            .set("place", place)
            .set("only", item.only)
            .set("experience", item.experience)
            .set("see", Cell::from(item.link.clone()));
        let Some((id, square)) = item.place else { continue };
        let grid = atlas.maps.iter_mut().find(|it| it.id == id).and_then(Map::grid_mut);
        if let Some(grid) = grid.filter(|it| it.contains(square)) {
            let mut feature = Feature::new(HIDDEN, square, item.at).labelled(item.name);
            feature.links.extend([Link::row("items", number)].into_iter().chain(item.link));
            feature.facts.extend(item.only.map(|it| ("only".to_owned(), it.into())));
            grid.features.push(feature);
        }
    }
    table
}

fn printed(program: &Program) -> Vec<Words> {
    program.strings_after_calls(|it| it == PRINTS)
}

impl Item {
    /// `words` announce it, and the code after them gives the reward.
    fn new(program: &Program, words: &Words, at: Location) -> Self {
        let after = words.at + program.string(words.at).map_or(0, <[u8]>::len) + 1;
        let code = program.data.slice(after..after + 11);
        let first = |pattern| code.as_ref().and_then(|it| it.byte(it.find(pattern)? + 1));
        Self {
            name: words.text.trim_end_matches('!').to_owned(),
            place: None,
            only: None,
            link: None,
            experience: first("A9 ?? 20 ?? ?? 60").map(|it| 100 * usize::from(it)),
            at,
        }
    }
}

fn outdoors(program: &Program) -> Option<Vec<Item>> {
    let (lists, [last]) = (program.tables(COMPARES_SQUARE)?, program.values(STARTS_AT_LAST)?);
    let (routines, printed) = (program.table(PICKS_ROUTINE)?, printed(program));
    let item = |index| {
        let routine = program.pointed_to(&routines, index)?;
        let words = printed.iter().find(|it| it.at > routine)?;
        let code = program.data.bytes.get(routine..routine + 4)?;
        let after = words.at + program.string(words.at)?.len() + 1;
        let reagent =
            program.data.byte(after + 1).filter(|_| program.data.byte(after) == Some(0xA0));
        Some(Item {
            place: Some((world::ID.to_owned(), square_in(&lists, index)?)),
            only: (code == [0xA5, 0x12, 0x05, 0x13]).then_some("when both moons are dark"),
            link: reagent.map(|it| Link::row("reagents", it)),
            ..Item::new(program, words, lists[0].locate(index))
        })
    };
    (0..=last.into()).map(item).collect::<Option<_>>().filter(|_| last < MOST_ITEMS)
}

/// The runes come first. The program announces the others in the order of their list.
fn in_towns(release: &Release, program: &Program) -> Option<Vec<Item>> {
    let (lists, towns) = (program.tables(COMPARES_SQUARE)?, program.table("A5 0A D9 ## ##")?);
    let (printed, [last]) = (printed(program), program.values(STARTS_AT_LAST)?);
    let [_nothing, rune, rune_end, others @ ..] = &printed[..] else { return None };
    let item = |index: usize| {
        let words = index.checked_sub(RUNES).map_or(Some(rune_end), |it| others.get(it))?;
        let mut item = Item::new(program, words, lists[0].locate(index));
        let town = usize::from(towns.byte(index)?).checked_sub(1)?;
        item.place = Some((release.place_id(town), square_in(&lists, index)?));
        match index {
            ..RUNES => {
                let virtue =
                    release.name(VIRTUE_NAMES + index).unwrap_or(format!("virtue {index}"));
                item.name = format!("{} {virtue}", rune.text);
                item.link = Some(Link::row("virtues", index));
            }
            10 => item.name = "telescope".to_owned(),
            11 | 12 => {
                item.only = Some("with all eight virtues fulfilled");
                let (table, last) = if index == 11 { ("armour", 7_u8) } else { ("weapons", 15) };
                item.link = Some(Link::row(table, last));
            }
            _ => {}
        }
        Some(item)
    };
    (0..=last.into()).map(item).collect::<Option<_>>().filter(|_| last < MOST_ITEMS)
}

/// Each of the first dungeons has one on an altar. The program's last strings are their colours.
fn stones(release: &Release, program: &Program, maps: &[Map]) -> Option<Vec<Item>> {
    let printed = printed(program);
    let [noun, colours @ ..] = printed.last_chunk::<{ STONES + 1 }>()?;
    let [hundreds] = program.values("A0 1C B1 FE F8 18 69 ##")?;
    let stone = |(dungeon, colour): (usize, &Words)| {
        let altar = (0..dungeons::LEVELS).find_map(|level| {
            let map = maps.iter().find(|it| it.id == release.level_id(dungeon, level))?;
            let altar = map.grid()?.features.iter().find(|it| it.kind == Kind::SHRINE)?;
            Some((map.id.clone(), altar.square))
        });
        let item = Item::new(program, noun, program.data.locate(colour.at));
        Item {
            name: format!("{} {}", colour.text, item.name),
            place: altar,
            link: Some(Link::row("virtues", dungeon)),
            experience: Some(100 * usize::from(hundreds)),
            ..item
        }
    };
    Some(colours.iter().enumerate().map(stone).collect())
}
