//! The live map: follows the party through a game's memory, and keeps what it has seen.

mod profile;
mod visited;

use anyhow::{Context, Result};
pub use profile::{Decoder, Profile};
use profile::{Maps, Reading};
pub use visited::Visited;
use winesap_machine::{CLOCK_HZ, Machine};
use winesap_research::map::{Knowledge, Map, Party, Sketch, Square};
use winesap_research::source::{self, Contents, File, Source};

use crate::expression::Scope;
use crate::{Disk, DiskSet};

/// Between two places a game's numbers are half old and half new. They count once it has looked for
/// a key, or else once they have stood for this long.
const SETTLED: u64 = 5 * CLOCK_HZ;

pub struct Automap {
    /// The first whose game is on the disks is followed.
    profiles: Vec<Profile>,
    followed: Option<usize>,
    maps: Vec<Map>,
    /// The game and the count of its disks at the last search.
    searched: Option<(Option<usize>, usize)>,
    pub visited: Visited,
    /// It goes up whenever a sketch might come out otherwise.
    pub changes: u64,
    /// What memory said at the last look, since when, and whether that has counted.
    pending: (Option<Reading>, u64, bool),
    shown: Option<Shown>,
}

/// The map that the party was on last.
struct Shown {
    id: String,
    map: usize,
    party: Party,
    is_there: bool,
}

impl Automap {
    pub fn new(profiles: Vec<Profile>) -> Self {
        Self {
            profiles,
            followed: None,
            maps: Vec::new(),
            searched: None,
            visited: Visited::default(),
            changes: 0,
            pending: (None, 0, false),
            shown: None,
        }
    }

    pub(crate) fn afresh(self) -> Self {
        Self { changes: self.changes + 1, ..Self::new(self.profiles) }
    }

    /// The game that it follows.
    pub fn game(&self) -> Option<&str> {
        self.followed.map(|index| self.profiles[index].name.as_str())
    }

    pub fn unknown_map(&self) -> Option<&str> {
        self.profiles[self.followed?].unknown_map(&self.maps)
    }

    /// Looks for the maps, if there are disks that it has not seen.
    pub fn search(&mut self, disks: &DiskSet) {
        let in_play = disks.disks().iter().filter(|disk| disk.is_in_play);
        let wanted = (disks.game_index(), in_play.clone().count());
        match self.searched.replace(wanted) {
            Some(before) if before == wanted => return,
            Some((game, _)) if game != wanted.0 => {
                (self.followed, self.shown, self.changes) = (None, None, self.changes + 1);
            }
            _ => {}
        }
        // What there is to say of the disks was said when they were opened.
        let notes = &mut Vec::new();
        let open = |disk: &Disk| source::Disk::of_medium(&disk.name, disk.medium()).ok();
        let sources: Vec<Source> = in_play.filter_map(open).map(Source::Disk).collect();
        let contents = Contents::of(&sources, notes);
        let found = self.profiles.iter().enumerate().find_map(|(index, profile)| {
            let atlas = match &profile.maps {
                Maps::Decoded(decode) => decode(&contents)?,
                Maps::OnDisks(layout) => layout.decode(&contents, "").ok()?,
                Maps::InMemory(_) => return Some((index, Vec::new())),
            };
            Some((index, atlas.maps))
        });
        if let Some((index, maps)) = found {
            (self.followed, self.maps, self.shown, self.pending.2) =
                (Some(index), maps, None, false);
            self.changes += 1;
        }
    }

    /// Call this after each frame.
    pub(super) fn follow(&mut self, machine: &Machine) {
        let (reading, since, has_counted) = self.pending;
        if !has_counted && (machine.last_poll() >= since || machine.cycle() > since + SETTLED) {
            self.count(reading, machine);
            self.pending.2 = true;
        }
        let now = self.reading(machine);
        if now != reading {
            self.pending = (now, machine.cycle(), false);
        }
    }

    /// A rewind may be shown while the machine stands, but what is passed on the way is not learnt.
    pub(super) fn after_jump_in_time(&mut self, machine: &Machine) {
        self.pending = (self.reading(machine), machine.cycle(), false);
        self.show(self.pending.0, machine);
    }

    fn reading(&self, machine: &Machine) -> Option<Reading> {
        self.profiles[self.followed?].reading(&Scope::of(machine))
    }

    /// Returns whether the party is on a map.
    fn show(&mut self, reading: Option<Reading>, machine: &Machine) -> bool {
        self.changes += 1;
        let here = reading.zip(self.followed).and_then(|(mut reading, followed)| {
            let profile = &self.profiles[followed];
            if let Maps::InMemory(layout) = &profile.maps {
                let memory = File::memory("memory".into(), machine.ram().to_vec());
                let contents = Contents { disks: Vec::new(), files: vec![memory] };
                self.maps = layout.decode(&contents, "").ok()?.maps;
            }
            let (id, map) = profile.find_map(&mut reading, &self.maps)?;
            let is_inside = self.maps[map].grid()?.contains(reading.party.square);
            is_inside.then_some(Shown { id, map, party: reading.party, is_there: true })
        });
        let is_there = here.is_some();
        self.shown = here.or(self.shown.take().map(|shown| Shown { is_there: false, ..shown }));
        is_there
    }

    fn count(&mut self, reading: Option<Reading>, machine: &Machine) {
        if self.show(reading, machine)
            && let (Some(Reading { sight, .. }), Some(Shown { id, map, party, .. })) =
                (reading, &self.shown)
            && let Some(grid) = self.maps[*map].grid()
        {
            let around = |centre: usize| centre.saturating_sub(sight)..=centre + sight;
            let Square { x, y } = party.square;
            let seen = around(y).flat_map(|y| around(x).map(move |x| Square { x, y }));
            for square in seen.filter(|&square| grid.contains(square)) {
                self.visited.learn(id, square, Knowledge::Seen);
            }
            self.visited.learn(id, party.square, Knowledge::Visited);
        }
    }

    pub fn shown_map(&self) -> Option<&str> {
        self.shown.as_ref().map(|shown| &*shown.id)
    }

    /// Wipes the map that is shown.
    pub fn forget(&mut self) {
        if let Some(shown) = &self.shown {
            self.visited.forget(&shown.id);
            (self.pending.2, self.changes) = (false, self.changes + 1);
        }
    }

    /// `most` says how many columns and rows fit, of a map with walls or of one without.
    pub fn sketch(&self, shows_all: bool, most: impl Fn(bool) -> (usize, usize)) -> Result<Sketch> {
        let game = self.game().context("no profile knows the game on these disks")?;
        let sketch = self.shown.as_ref().and_then(|Shown { id, map, party, is_there }| {
            let (map, known) = (self.maps.get(*map)?, self.visited.of(id));
            let known = |square| if shows_all { Knowledge::Visited } else { known(square) };
            let most = most(!map.grid()?.walls.is_empty());
            Sketch::of(map, known, party.square, is_there.then_some(*party), most)
        });
        sketch.with_context(|| format!("the party has not been on a map of {game} yet"))
    }

    /// Without the blank lines above and below.
    pub(super) fn text(&self, shows_all: bool) -> Result<String> {
        let sketch = self.sketch(shows_all, |_| (usize::MAX, usize::MAX))?;
        let line = |line: Vec<(char, _)>| {
            line.iter().map(|(sign, _)| sign).collect::<String>().trim_end().to_owned()
        };
        let lines: Vec<String> = sketch.lines().into_iter().map(line).collect();
        let title = sketch.title.replace(char::is_control, " ");
        Ok(format!("{title}\n{}\n{}\n", sketch.caption, lines.join("\n").trim_matches('\n')))
    }
}
