//! Monsters. A monster is its tile, whose low four bits pick its strength and its worth.

use std::collections::BTreeSet;
use std::ops::Range;

use winesap_research::Link;
use winesap_research::map::Map;
use winesap_research::table::{Cell, Table};

use super::code::{Code, decimal_cell};
use super::disks::Disks;
use super::{dungeon, tiles};

pub(super) const TABLE: &str = "monsters";
const ABOUT: &str = "The number is the monster's tile. Anyone on a map can be fought. Some \
    monsters take one of two other names when the party's y is odd. A blow does from 1 to about \
    `damage`, more against a member with many hit points, and 10, 20 or 30 more in a dungeon, a \
    town or a castle or Ambrosia. The share of the world is of the monsters that try to appear there, each on \
    a random square that must have its ground.";
const OTHER_NAMES: usize = 120;

pub(super) struct Wanderer {
    pub(super) tile: u8,
    ground: u8,
    percent: f64,
}

/// The game picks one by two random numbers, of which it keeps the common bits.
pub(super) fn in_the_world(code: Code<'_>) -> Option<Vec<Wanderer>> {
    let [count, a, b, c, d] =
        code.operands("A9 xx 20 ?? ?? 25 FB A8 B9 xx xx 0A 0A 9D ?? ?? B9 xx xx")?;
    let count = Some(usize::from(count)).filter(|&it| it <= 32)?;
    let (tiles, grounds) = (code.table([a, b], count)?, code.table([c, d], count)?);
    let wanderer = |number: usize| {
        let pairs = (0..count * count).filter(|it| (it / count) & (it % count) == number).count();
        let percent = (1000.0 * pairs as f64 / (count * count) as f64).round() / 10.0;
        Wanderer { tile: tiles.bytes[number] % 64, ground: grounds.bytes[number] / 4, percent }
    };
    Some((0..count).map(wanderer).collect())
}

/// For each level. Each adds a kind.
pub(super) fn in_dungeons(code: Code<'_>) -> Option<[Range<usize>; dungeon::LEVELS]> {
    let pattern = "A5 13 18 69 xx 20 ?? ?? C9 xx 90 02 A9 ?? 18 69 xx 0A 85 CE";
    let [at_first, most, first] = code.operands(pattern)?.map(usize::from);
    Some(std::array::from_fn(|level| first..first + most.min(at_first + level)))
}

pub(super) fn table(disks: &Disks, maps: &[Map]) -> Option<Table> {
    let features = maps.iter().filter_map(Map::grid).flat_map(|grid| &grid.features);
    let on_maps = features.flat_map(|it| &it.links).filter_map(|link| match link {
        Link::Row { table, number } if table == TABLE => u8::try_from(*number).ok(),
        _ => None,
    });
    let all: BTreeSet<u8> = tiles::CREATURES.chain(on_maps).collect();
    disks.in_program("the monsters", |code| rows(disks, code, &all))
}

fn rows(disks: &Disks, code: Code<'_>, all: &BTreeSet<u8>) -> Option<Table> {
    let strengths = code.table(code.operands("A5 CE 4A 29 0F A8 B9 xx xx")?, 16)?;
    let worths = code.table(code.operands("A5 CE 4A 29 0F AA BD xx xx 85 D4")?, 16)?;
    // In a fight, a monster's number is twice its tile.
    let [ship, crew] = code.operands("A5 CE C9 xx D0 ?? A9 xx 85 CE")?;
    let [first_renamed] = code.operands("A5 CE 38 E9 xx 90")?;
    let casters: [u8; 6] = code.operands(&format!("A5 CE {}", "C9 xx F0 ?? ".repeat(6)))?;
    let [poisoners @ .., thief]: [u8; 4] = code.operands(
        "A5 CE C9 xx F0 ?? C9 xx F0 ?? C9 xx F0 ?? 4C ?? ?? 20 ?? ?? 4C ?? ?? C9 xx D0 03",
    )?;
    let breather: [u8; 1] = code.operands("30 ?? A5 CE C9 xx D0 03 4C")?;
    let immune: [u8; 1] = code.operands("A5 CE C9 xx F0 ?? A6 FB BD")?;
    let powers = [
        (&casters[..], "casts spells"),
        (&poisoners, "poisons"),
        (&[thief], "steals"),
        (&breather, "breathes fire"),
        (&immune, "cannot be hurt"),
    ];
    let wanderers = in_the_world(code)?;
    let levels = in_dungeons(code)?;

    let mut table = Table::new(TABLE, ABOUT);
    for &tile in all {
        let fought = if tile * 2 == ship { crew } else { tile * 2 };
        let at = usize::from(fought / 2 % 16);
        let strength = strengths.bytes[at];
        let renamed =
            (tile * 2).checked_sub(first_renamed).filter(|_| tiles::CREATURES.contains(&tile));
        let other_names = renamed.into_iter().flat_map(|it| [0, 1].map(|n| usize::from(it) + n));
        let own_powers = powers.iter().filter(|(who, _)| who.contains(&fought)).map(|it| it.1);
        let wanderer = wanderers.iter().find(|it| it.tile == tile);
        let level = levels.iter().position(|it| it.contains(&tile.into()));
        table
            .add(tile, strengths.locate(at))
            .set("name", disks.name(tile.into()))
            .set("picture", Link::frame("tiles", tile))
            .set(
                "other names",
                other_names.map(|it| disks.name(OTHER_NAMES + it)).collect::<Cell>(),
            )
            .set("fought as", (fought != tile * 2).then(|| Link::row(TABLE, fought / 2)))
            .set_in("hit points", "at most", strength.saturating_sub(1) | 15)
            .set("damage", strength / 8)
            .set("experience", decimal_cell(&worths.bytes[at..=at]))
            .set("powers", own_powers.collect::<Cell>())
            .set_in("share of the world", "%", wanderer.map(|it| it.percent))
            .set("ground", wanderer.map(|it| tiles::kind(it.ground).name))
            .set("in dungeons from level", level.map(|it| it + 1));
    }
    Some(table)
}
