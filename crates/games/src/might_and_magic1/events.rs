//! An area's special squares as features, with their steps and their links.

use std::collections::HashMap;

use winesap_research::Link;
use winesap_research::map::{
    Atlas, Fault, Feature, Finding, Kind, Leftover, Map, Square, Step, Target,
};
use winesap_research::source::Location;

use super::area::{self, Area, CODE, Setting};
use super::pictures::scene_id;
use super::script::{self, Deed, Graph, Names, Script};
use super::sides::{PAGE, Program, Sector};
use super::text;
use super::world::Place;

pub(super) const NOT_FOLLOWED: &str = "its code could not be followed to the end";

pub(super) struct Events<'a> {
    area: &'a Area,
    /// The statues' code is in the towns' program.
    town: Option<&'a Program>,
    graph: Graph,
    first: usize,
}

struct Naming<'a> {
    atlas: &'a Atlas,
    places: &'a [Place<'a>],
}

impl Names for Naming<'_> {
    fn item(&self, number: u8) -> String {
        self.atlas.name_of("items", number).map_or(format!("item {number}"), str::to_owned)
    }

    fn monster(&self, number: usize) -> String {
        self.atlas.name_of("monsters", number).map_or(format!("monster {number}"), str::to_owned)
    }

    fn area(&self, last: Sector) -> String {
        self.place(last).map_or(format!("a map of side {} that is missing", last.letter()), |it| {
            it.name.clone()
        })
    }
}

impl Naming<'_> {
    fn place(&self, last: Sector) -> Option<&Place<'_>> {
        self.places.iter().find(|it| it.area.last == last)
    }
}

fn is_beyond_table(link: &Link) -> bool {
    matches!(link, Link::Row { table, number } if *number == 0 || table == "monsters" && *number > 195)
}

impl<'a> Events<'a> {
    pub(super) fn of(area: &'a Area, town: Option<&'a Program>) -> Self {
        let town = town.filter(|_| area.setting() == Setting::Town);
        let memory =
            |address: u16| area.program.byte(address.into()).or_else(|| town?.byte(address.into()));
        let (graph, first) = script::survey(&memory, &area.special_squares());
        Self { area, town, graph, first }
    }

    pub(super) fn scenes(&self) -> impl Iterator<Item = Vec<Sector>> {
        self.graph.deeds().filter_map(|it| {
            if let Deed::Picture(sectors) = it { Some(sectors.clone()) } else { None }
        })
    }

    pub(super) fn first_message(&mut self, Square { x, y }: Square) -> Option<String> {
        let node = self.graph.on_square(self.first, u8::try_from(16 * y + x).ok()?);
        let script =
            Script::new(&self.graph, node, &Naming { atlas: &Atlas::default(), places: &[] });
        script.opening.or(script.lines.into_iter().find_map(|line| line.text)).map(|it| it.0)
    }

    fn locate(&self, address: u16) -> Location {
        let address = usize::from(address);
        let program =
            self.town.filter(|it| it.byte(address).is_some()).unwrap_or(&self.area.program);
        program.data.locate(address.saturating_sub(program.start))
    }

    pub(super) fn add_to(&mut self, map: &mut Map, places: &[Place<'_>], atlas: &Atlas) {
        let naming = Naming { atlas, places };
        // A desert or a sea has one event on all its squares.
        let mut made: HashMap<usize, Option<Feature>> = HashMap::new();
        for index in self.area.special_squares() {
            let (node, square) = (self.graph.on_square(self.first, index), area::square(index));
            let feature = made.entry(node).or_insert_with(|| {
                let script = Script::new(&self.graph, node, &naming);
                let at = self.locate(script.address?);
                if script.deeds.contains(&Deed::Gap) {
                    map.findings.push(Finding::new(
                        Fault::OutOfRange,
                        Some(square),
                        NOT_FOLLOWED,
                        at.clone(),
                    ));
                }
                let mut feature =
                    self.feature(script, Feature::new(Kind::EVENT, square, at), &map.id, &naming);
                for link in feature.links.extract_if(.., |it| is_beyond_table(it)) {
                    let detail =
                        format!("it uses {}, which is beyond that table", atlas.label(&link));
                    if map.findings.iter().all(|it| it.detail != detail) {
                        map.findings.push(Finding::new(
                            Fault::OutOfRange,
                            Some(square),
                            detail,
                            feature.at.clone(),
                        ));
                    }
                }
                Some(feature)
            });
            if let (Some(feature), Some(grid)) = (feature, map.grid_mut()) {
                grid.features.push(Feature { square, ..feature.clone() });
            }
        }
        map.leftovers = self.unused_text();
    }

    fn feature(
        &self,
        script: Script,
        mut feature: Feature,
        own_id: &str,
        naming: &Naming<'_>,
    ) -> Feature {
        let mut links: Vec<Link> = script.needs.iter().map(|&it| Link::row("items", it)).collect();
        let mut kinds = Vec::new();
        for deed in &script.deeds {
            // The kind with the lowest rank is shown.
            kinds.push(match deed {
                Deed::Shop(shop) => (0, Kind::PLACE.called(shop, "B")),
                Deed::Go { area, square } => {
                    let place = naming.place(area.unwrap_or(self.area.last));
                    let target = place
                        .map(|it| Target { map: it.id.clone(), square: square.map(area::square) });
                    let is_new = |it: &Target| {
                        !feature.targets.contains(it) && (it.map != own_id || it.square.is_some())
                    };
                    let target = target.filter(is_new);
                    feature.targets.extend(target);
                    if area.is_some() { (3, self.way_to(place)) } else { (6, Kind::TELEPORT) }
                }
                Deed::Fight { places, .. } => {
                    links.extend(places.iter().flatten().map(|&it| Link::row("monsters", it)));
                    (if script.is_left_to_chance { 7 } else { 1 }, Kind::FIGHT)
                }
                Deed::Treasure { items, .. } => {
                    links.extend(items.iter().flatten().map(|&it| Link::row("items", it)));
                    (2, Kind::CHEST.called("treasure", "$"))
                }
                Deed::Give(item) => {
                    links.push(Link::row("items", *item));
                    (2, Kind::OBJECT)
                }
                Deed::Picture(sectors) => {
                    links.push(Link::picture(scene_id(sectors)));
                    (8, Kind::EVENT)
                }
                Deed::Harm(_) => (5, Kind::TRAP),
                Deed::Encounter => (7, Kind::ENCOUNTER),
                Deed::Say(..) => (9, Kind::MESSAGE),
                Deed::Note(_) | Deed::Take(_) | Deed::Gap => (8, Kind::EVENT),
            });
        }
        feature.kind = match kinds.into_iter().min_by_key(|it| it.0) {
            Some((7, _)) => Kind::ENCOUNTER,
            Some((5 | 6, _)) if script.lines.len() > 8 => Kind::EVENT,
            kind => kind.map_or(Kind::EVENT, |it| it.1),
        };
        let table = if feature.kind == Kind::FIGHT { "monsters" } else { "items" };
        let is_named = [Kind::FIGHT, Kind::OBJECT, Kind::CHEST.called("treasure", "$")]
            .contains(&feature.kind);
        let mut given = links
            .iter()
            .skip(script.needs.len())
            .filter(|it| matches!(it, Link::Row { table: of, .. } if of == table));
        if let Some(first) = given.next().filter(|_| is_named) {
            let more = if given.any(|it| it != first) { " and others" } else { "" };
            feature.label = Some(naming.atlas.label(first) + more);
        }
        for link in links {
            if !feature.links.contains(&link) {
                feature.links.push(link);
            }
        }
        feature.facts.extend(script.facing.map(|it| ("facing".to_owned(), it.into())));
        if let Some((text, at)) = script.opening {
            feature = feature.with_text(text, self.locate(at));
        }
        let steps = (1..).zip(script.lines).map(|(number, line)| {
            let at = self.locate(line.text.as_ref().map_or(line.address, |it| it.1));
            Step { number, does: line.does, text: line.text.map(|it| it.0), at }
        });
        Feature { steps: steps.collect(), ..feature }
    }

    fn way_to(&self, place: Option<&Place<'_>>) -> Kind {
        let Some(Place { area: there, .. }) = place else { return Kind::EXIT };
        let is_below = there.surface() == self.area.surface();
        match (self.area.setting(), there.setting(), self.area.depth().zip(there.depth())) {
            (Setting::Outdoors, Setting::Town, _) => Kind::TOWN,
            (Setting::Outdoors, Setting::Castle, _) => Kind::CASTLE,
            (Setting::Outdoors, Setting::Dungeon, _) => Kind::DUNGEON,
            (_, Setting::Outdoors, _) => Kind::EXIT,
            (.., Some((here, there))) if is_below && there > here => Kind::STAIRS_DOWN,
            (.., Some((here, there))) if is_below && there < here => Kind::STAIRS_UP,
            _ => Kind::TELEPORT,
        }
    }

    /// The area's length is not stored, so it is taken to end with the last page that is used.
    fn unused_text(&self) -> Vec<Leftover> {
        let said = self
            .graph
            .deeds()
            .filter_map(|it| if let Deed::Say(_, at) = it { Some(usize::from(*at)) } else { None });
        let said: Vec<usize> = said.collect();
        let end = said.iter().max().map_or(0, |it| (it + 1).next_multiple_of(PAGE));
        let strings = text::strings(&self.area.program, &said).into_iter();
        let unused = strings.filter(|(at, text)| {
            (CODE.into()..end).contains(at) && !said.contains(at) && text.len() > 8
        });
        unused.map(|(at, text)| Leftover { text, at: self.locate(at as u16) }).collect()
    }
}
