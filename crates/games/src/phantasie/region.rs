//! A region of the overworld: one screen of tiles, and the places on it.
//!
//! In Phantasie I and II a list of places follows the tiles, each with its square and three
//! arguments, and then come the messages. A region of III has room for one place of each kind.

use std::collections::BTreeSet;

use winesap_research::map::{
    Fault, Feature, Finding, FirstRow, Grid, Kind, Map, Shape, Side, Square,
};
use winesap_research::source::Data;

use super::edition::Edition;
use super::ground::{IMPASSABLE, Site};
use super::messages::{Messages, SLOT, Shown};
use super::names::Names;
use super::{
    byte_at, dungeon_id, ground, has_areas, messages, monsters, region_id, shops, symbols,
};

/// I and II add this to a tile until the party has seen it.
const UNEXPLORED: u8 = 120;
const PLACES: usize = 520;
const PLACE_SIZE: usize = 5;
const SLOTS: usize = 595;
/// The monster that line 6416 of Phantasie I brings wherever others wander.
const PATROL: usize = 76;

/// Where a region of Phantasie III keeps its places.
mod third {
    pub(super) const TOWN: usize = 150;
    /// Its number, and the square inside.
    pub(super) const DUNGEON: usize = 151;
    pub(super) const TOWN_NAME: usize = 154;
    pub(super) const INN_NAME: usize = 171;
    pub(super) const SIGN: usize = 180;
    pub(super) const DUNGEON_TEXT: usize = 226;
}

#[derive(Clone, Copy)]
pub(super) struct Region<'a> {
    pub(super) data: &'a Data,
    pub(super) edition: Edition,
    /// 0 if it is not known.
    pub(super) number: usize,
}

impl Region<'_> {
    fn is_third(self) -> bool {
        self.edition == Edition::Three
    }

    fn blank(self) -> Grid {
        let (width, height) = if self.is_third() { (10, 15) } else { (20, 26) };
        Grid::new(width, height, FirstRow::North)
    }

    fn offset_of(self, Square { x, y }: Square) -> usize {
        y * self.blank().width + x
    }

    fn tile(self, square: Square) -> u8 {
        let byte = byte_at(self.data, self.offset_of(square));
        byte.checked_sub(UNEXPLORED).filter(|_| !self.is_third()).unwrap_or(byte)
    }

    /// The offset and the square of each entry in the list of I and II.
    fn places(self) -> impl Iterator<Item = (usize, Square)> {
        let offsets = (PLACES..SLOTS).step_by(PLACE_SIZE).filter(move |_| !self.is_third());
        let entries = offsets.map(move |at| (at, self.square_at(at)));
        entries.filter(move |&(at, _)| (at..at + PLACE_SIZE).any(|at| byte_at(self.data, at) != 0))
    }

    fn square_at(self, at: usize) -> Square {
        Square { x: byte_at(self.data, at).into(), y: byte_at(self.data, at + 1).into() }
    }

    /// Tiles in stretches, places that lie on them, and messages where they belong.
    pub(super) fn is_plausible(self) -> bool {
        let (grid, bytes) = (self.blank(), &self.data.bytes);
        let tiles: Vec<u8> = grid.squares().map(|square| self.tile(square)).collect();
        let strange = tiles.iter().filter(|&&tile| tile >= UNEXPLORED || tile % 10 == 9).count();
        let strays = self.places().filter(|&(_, square)| !grid.contains(square)).count();
        let (text, size) = if self.is_third() { (third::TOWN_NAME, 256) } else { (SLOTS, 1024) };
        bytes.len() <= size
            && bytes.get(text..).is_some_and(messages::is_text_area)
            && has_areas(&tiles)
            && strange <= tiles.len() / 20
            && strays <= 3
    }

    pub(super) fn decode(self, names: &Names<'_>) -> Map {
        let kind = |tile| ground::tile(self.edition, self.number, tile, names);
        let mut grid = self.blank().with_tiles(|square| self.tile(square), kind);
        let (messages, mut findings) = (Messages::of(self.data), Vec::new());
        for square in grid.squares() {
            let Some(feature) = self.feature(square) else { continue };
            let described = match self.is_third() {
                true => self.with_own_place(feature.clone(), names, &messages),
                false => self.with_listed_place(feature.clone(), names, &messages),
            };
            let is_silent = |it: &Feature| it.kind == symbols::MESSAGE && it.text.is_none();
            if described.as_ref().is_none_or(is_silent) {
                let (name, at) = (feature.kind.name.clone(), feature.at.clone());
                findings.push(Finding::new(Fault::FlagWithoutEntry, Some(square), name, at));
            }
            grid.features.push(described.unwrap_or(feature));
        }
        findings.extend(self.idle_places(&grid));
        findings.extend(messages.damage());

        let (id, name) = (region_id(self.number), format!("Region {}", self.number));
        let neighbours = Side::ALL.map(|side| (side, self.neighbour(&grid, side)));
        let links = self.wanderers(&grid).into_iter().map(monsters::link).collect();
        let mut map = Map { links, ..Map::new(id, name, self.data.locate(0), Shape::Grid(grid)) };
        self.area().into_iter().for_each(|area| map.fact("area", area));
        for (side, neighbour) in neighbours {
            neighbour.into_iter().for_each(|number| map.fact(side.name(), region_id(number)));
        }
        let starts = match self.is_third() {
            true => vec![third::TOWN_NAME, third::INN_NAME, third::SIGN, third::DUNGEON_TEXT],
            false => (SLOTS..self.data.bytes.len()).step_by(SLOT).collect(),
        };
        Map { findings, leftovers: messages.unused(starts.into_iter(), self.is_third()), ..map }
    }

    fn wanderers(self, grid: &Grid) -> BTreeSet<usize> {
        let groups = || grid.tile_kinds.keys().map(|&tile| ground::wanderers(self.edition, tile));
        let has_patrols = self.edition == Edition::One && groups().any(|it| it.len() > 1);
        groups().flatten().chain(has_patrols.then_some(PATROL)).collect()
    }

    /// How Phantasie III tells the player which region this is (line 5405).
    fn area(self) -> Option<String> {
        let index = self.number.checked_sub(1).filter(|_| self.is_third())?;
        let row = ["I", "II", "III", "IV", "V"].get(index / 5)?;
        Some(format!("{}-{row}", ["A", "B", "C", "D", "E"][index % 5]))
    }

    fn site(self, square: Square) -> Option<Site> {
        ground::site(self.edition, self.tile(square))
    }

    fn feature(self, square: Square) -> Option<Feature> {
        let kind = match self.site(square)? {
            Site::Fight if !self.is_third() => symbols::FIGHT,
            Site::Sign | Site::Fight => symbols::MESSAGE,
            Site::Quiet if self.places().any(|(_, place)| place == square) => symbols::FIGHT,
            Site::Quiet => return None,
            Site::Dungeon => Kind::DUNGEON,
            Site::Town => Kind::TOWN,
            Site::Inn => symbols::INN,
            Site::Pool => symbols::POOL,
        };
        Some(Feature::new(kind, square, self.data.locate(self.offset_of(square))))
    }

    /// `None` if the list lacks its square.
    fn with_listed_place(
        self,
        feature: Feature,
        names: &Names<'_>,
        messages: &Messages<'_>,
    ) -> Option<Feature> {
        let entry = self.places().find(|&(_, square)| square == feature.square);
        let arguments = entry.map(|(at, _)| at + 2);
        let argument = arguments.map(|at| byte_at(self.data, at));
        Some(match self.site(feature.square)? {
            Site::Sign => {
                let at = SLOTS + SLOT * usize::from(argument?);
                messages.attach(feature, Some(at), Shown::OnScreen)
            }
            site @ (Site::Fight | Site::Quiet) => {
                let fight = Feature { label: names.monster(argument?.into()), ..feature };
                let fight = fight.with_fact("monster", argument?).linked(monsters::link(argument?));
                if site == Site::Quiet { fight.with_fact("over", true) } else { fight }
            }
            Site::Dungeon => self.entrance(feature, arguments?),
            Site::Town => town(feature, argument?, names.town(argument?)),
            Site::Inn | Site::Pool => feature,
        })
    }

    fn with_own_place(
        self,
        feature: Feature,
        names: &Names<'_>,
        messages: &Messages<'_>,
    ) -> Option<Feature> {
        let saying = |feature, at| messages.attach(feature, Some(at), Shown::WIDE_WINDOW);
        let name = |at| messages.read(at, Shown::NARROW_WINDOW);
        Some(match self.site(feature.square)? {
            Site::Sign => saying(feature, third::SIGN),
            Site::Fight => saying(feature, third::DUNGEON_TEXT),
            Site::Dungeon => saying(self.entrance(feature, third::DUNGEON), third::DUNGEON_TEXT),
            Site::Town => {
                let number = byte_at(self.data, third::TOWN);
                town(feature, number, name(third::TOWN_NAME).or_else(|| names.town(number)))
            }
            Site::Inn => Feature { label: name(third::INN_NAME), ..feature },
            Site::Pool | Site::Quiet => feature,
        })
    }

    /// At this offset are the dungeon's number and the square inside.
    fn entrance(self, feature: Feature, at: usize) -> Feature {
        feature.leading_to(dungeon_id(byte_at(self.data, at).into()), Some(self.square_at(at + 1)))
    }

    /// Entries of the list that the game never looks up.
    fn idle_places(self, grid: &Grid) -> Vec<Finding> {
        let finding = |(at, square): (usize, Square)| {
            let fault = match grid.contains(square).then(|| self.site(square)) {
                None => Fault::OutOfRange,
                Some(None | Some(Site::Inn | Site::Pool)) => Fault::EntryWithoutFlag,
                Some(_) => return None,
            };
            let detail = format!("place {}", (at - PLACES) / PLACE_SIZE);
            Some(Finding::new(fault, Some(square), detail, self.data.locate(at)))
        };
        self.places().filter_map(finding).collect()
    }

    /// The region that the party enters over this edge, if it can reach the edge (line 5350).
    fn neighbour(self, grid: &Grid, side: Side) -> Option<usize> {
        let mut edge = grid.squares().filter(|&square| grid.neighbour(square, side).is_none());
        let row = if self.is_third() { 5 } else { 4 };
        let number = self.number.checked_add_signed([-row, 1, row, -1][side as usize])?;
        (self.number > 0 && number > 0 && edge.any(|square| self.tile(square) != IMPASSABLE))
            .then_some(number)
    }
}

fn town(feature: Feature, number: u8, label: Option<String>) -> Feature {
    Feature { label, ..feature }.with_fact("number", number).linked(shops::link(number))
}
