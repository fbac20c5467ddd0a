//! Names, scripts and links for what is on the squares.

use winesap_research::Link;
use winesap_research::map::{Atlas, Feature, Grid, Kind, Map, Square};
use winesap_research::source::Location;

use super::super::city;
use super::code::{Code, address};
use super::{REVIEW_BOARD, Release, SHOP, STREETS, left_out, pictures, script, views};

/// Kinds of building.
pub(super) const EMPORIUM: u8 = 17;
const STATUE: u8 = 12;
const IRON_GATE: u8 = 13;
/// The fact that has the number of a square's overlay.
const NUMBER: &str = "number";

/// A building of a lower kind has the overlay of that number.
pub(super) fn overlay_of(release: &Release<'_>, kind: u8) -> Option<usize> {
    let Some(index) = kind.checked_sub(16) else { return Some(kind.into()) };
    let city = release.module(0)?;
    city.byte(city.address("E9 10 AA BD == ==")? + usize::from(index)).map(usize::from)
}

/// What an overlay last writes under its picture.
pub(super) fn caption(code: &Code) -> Option<String> {
    let mut instructions = code.trace(vec![code.start]).into_keys().rev();
    let [high, low] =
        instructions.find_map(|at| code.marked_at(at, "A9 == 85 59 A9 == 85 58 20 0C 08"))?;
    code.text(address([low, high]))
}

/// The name and the square of the first place that runs this overlay.
pub(super) fn first_with(atlas: &Atlas, overlay: usize) -> Option<(String, Link)> {
    atlas.maps.iter().find_map(|map| {
        let runs_it = |it: &&Feature| it.facts.get(NUMBER).is_some_and(|it| *it == overlay);
        let feature = map.grid()?.features.iter().find(runs_it)?;
        Some((feature.kind.name.to_string(), Link::map(&map.id, Some(feature.square))))
    })
}

pub(super) fn add(release: &Release<'_>, atlas: &mut Atlas) {
    let sides = || [release.character, release.dungeon].into_iter().flatten();
    let is_own = |map: &&mut Map| sides().any(|side| side.disk.name == map.at.source);
    let gaps = &mut atlas.gaps;
    for map in atlas.maps.iter_mut().filter(is_own) {
        let (id, is_city) = (map.id.clone(), map.id == city::ID);
        let fact = |name| map.facts.get(name).and_then(|it| it.as_u64());
        let (difficulty, walls) = (fact("difficulty"), fact("wall_art"));
        let difficulties = if is_city { vec![0, 1] } else { Vec::from_iter(difficulty) };
        map.links.extend(difficulties.into_iter().map(|it| Link::row("encounters", it as usize)));
        map.links.push(walls.map_or(Link::picture("streets"), views::link));
        let Some(grid) = map.grid_mut() else { continue };
        for feature in &mut grid.features {
            if name(release, &id, feature).is_none() {
                let Square { x, y } = feature.square;
                gaps.push(left_out(&format!("{} at {y}N {x}E of map {id}", feature.kind.name)));
            }
        }
        if is_city && name_streets(release, grid).is_none() {
            gaps.push(left_out("list of streets"));
        }
    }
    let shop = first_with(atlas, SHOP).map(|(_, square)| square);
    if let Some(table) = atlas.table_mut("shops") {
        table.fill(|row| _ = row.set("place", shop.clone()));
    }
}

fn name(release: &Release<'_>, map: &str, feature: &mut Feature) -> Option<()> {
    let fact = |name| feature.facts.get(name)?.as_u64().map(|it| it as u8);
    if let (Some(monster), Some(count)) = (fact("monster"), fact("count")) {
        feature.label = Some(release.names.group(monster, count));
        feature.links.push(Link::row("monsters", monster));
    } else if let Some(number) = fact(NUMBER) {
        script::describe(release, release.overlay(number.into())?, map, feature)?;
    } else if let Some(kind) = city::kind_of(feature) {
        let number = overlay_of(release, kind)?;
        feature.facts.insert(NUMBER.to_owned(), number.into());
        name_building(release, kind, release.overlay(number)?, feature)?;
    }
    Some(())
}

fn name_building(
    release: &Release<'_>,
    kind: u8,
    code: &Code,
    feature: &mut Feature,
) -> Option<()> {
    let text_in = |table: usize, index: usize| -> Option<(String, Location)> {
        let at = code.word(table + 2 * index)?;
        Some((code.text(at)?, code.locate(at)))
    };
    // Taverns, temples and statues look their square up. One that is not listed counts as the first.
    let lookup = code.marked("A5 00 DD == == D0 ?? A5 01 DD ?? ?? F0 ?? E8 E8 E0 ==");
    let index = lookup.map(|[low, high, bytes]| {
        let is_here =
            |index: &usize| code.square(address([low, high]) + 2 * index) == Some(feature.square);
        (0..usize::from(bytes) / 2).find(is_here).unwrap_or(0)
    });
    let mut instructions = code.whole()?.into_keys().rev();
    feature.label = caption(code);
    let mut text = None;
    match kind {
        STATUE => {
            let monster = code.byte(code.address("AA BD == == 8D 00 04")? + index?)?;
            feature.label = Some(release.names.group(monster, 1));
            feature.links.push(Link::row("monsters", monster));
            text = Some(text_in(code.address("BC ?? ?? BD == == AA 20 09 08")?, index?)?);
        }
        IRON_GATE => {
            let [north, a, b, c, d] =
                code.marked("A5 00 C9 == B0 ?? A0 == A2 == 20 09 08 4C ?? ?? A0 == A2 ==")?;
            let at = address(if feature.square.y < north.into() { [b, a] } else { [d, c] });
            text = Some((code.text(at)?, code.locate(at)));
            let [power] = release.module(0)?.marked("A9 == 20 BD 08")?;
            feature.facts.insert("opened_by".to_owned(), script::with_power(release, power).into());
        }
        // These are long menus.
        _ if usize::from(kind) <= REVIEW_BOARD || kind == EMPORIUM => {
            if let Some(index) = index {
                let names = code.address("A2 00 BD == == 85 58 BD ?? ?? 85 59")?;
                feature.label = Some(code.text_in(names, index)?);
            }
        }
        _ => return script::describe(release, code, city::ID, feature),
    }
    (feature.text, feature.text_at) = text.unzip();
    let picture = instructions.find_map(|at| code.marked_at(at, "A2 == 20 03 08"));
    feature.links.extend(picture.map(|[number]| pictures::link(number)));
    Some(())
}

fn name_streets(release: &Release<'_>, grid: &mut Grid) -> Option<()> {
    let code = release.overlay(STREETS)?;
    let names = code.address("68 0A AA BC ?? ?? BD == == AA")?;
    // All names but one are followed by the same word.
    let [whole, high, low] = code.marked("C9 == F0 ?? A0 == A2 == 20 09 08")?;
    let ending = code.text(address([low, high]))?;
    for number in 1..=city::LAST_STREET {
        let at = code.word(names + 2 * usize::from(number))?;
        let name = code.text(at)?;
        let name = if number == whole { name } else { format!("{name} {ending}") };
        let name = name.trim_end_matches('.');
        let is_on_it = |it: &Square| grid.tiles[it.y][it.x] == number;
        let squares: Vec<Square> = grid.squares().filter(is_on_it).collect();
        if let (Some(&middle), Some(tile)) =
            (squares.get(squares.len() / 2), grid.tile_kinds.get_mut(&number))
        {
            tile.detail = Some(name.to_owned());
            let street = Feature::new(Kind::CAPTION.called("street", "c"), middle, code.locate(at));
            grid.features.push(street.labelled(name).with_fact("street", number));
        }
    }
    // One street never ends.
    let city = release.module(0)?;
    let jump = "A5 00 C9 == D0 ?? A5 01 C9 == D0 ?? A9 == 85 00 A9 == 85 01 60";
    let [y, x, to_y, to_x] = city.marked(jump)?.map(usize::from);
    let [from, to] = [Square { x, y }, Square { x: to_x, y: to_y }];
    let teleport = Feature::new(Kind::TELEPORT, from, city.data.locate(city.data.find(jump)?));
    (grid.contains(from) && grid.contains(to))
        .then(|| grid.features.push(teleport.leading_to(city::ID, Some(to))))
}
