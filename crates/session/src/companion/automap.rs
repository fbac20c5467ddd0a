//! The live map: follows the party through a game's memory, and keeps what it has seen.

use winesap_machine::{CLOCK_HZ, Machine};
use winesap_research::map::{Knowledge, Party, Square};

use super::guide::Guide;
use super::profile::Reading;
use super::{Spot, Visited};

/// Between two places a game's numbers are half old and half new. They count once it has looked for
/// a key, or else once they have stood for this long.
const SETTLED: u64 = 5 * CLOCK_HZ;

#[derive(Default)]
pub(super) struct Automap {
    /// What memory said at the last look, since when, and whether that has counted.
    pending: (Option<Reading>, u64, bool),
    pub(super) position: Option<Position>,
}

/// Where the party was on a map last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The id under which the map's squares and notes are kept.
    pub id: String,
    /// The map's place in the atlas.
    pub map: usize,
    pub party: Party,
    /// Otherwise it has left for a place that has no map.
    pub is_there: bool,
}

impl Position {
    pub fn spot(&self) -> Spot {
        Spot::new(&self.id, self.party.square)
    }
}

impl Automap {
    /// Call this after each frame. Returns whether the map may look different.
    pub(super) fn follow(
        &mut self,
        machine: &Machine,
        guide: &mut Guide,
        visited: &mut Visited,
    ) -> bool {
        let (_, since, has_counted) = self.pending;
        let counts =
            !has_counted && (machine.last_poll() >= since || machine.cycle() > since + SETTLED);
        if counts {
            self.show(machine, guide);
            self.learn(guide, visited);
            self.pending.2 = true;
        }
        let now = reading(machine, guide);
        if now != self.pending.0 {
            self.pending = (now, machine.cycle(), false);
        }
        counts
    }

    /// A rewind may be shown while the machine stands, but what is passed on the way is not learnt.
    pub(super) fn after_jump_in_time(&mut self, machine: &Machine, guide: &mut Guide) {
        self.pending = (reading(machine, guide), machine.cycle(), false);
        self.show(machine, guide);
    }

    /// The party's square is learnt again.
    pub(super) fn look_again(&mut self) {
        self.pending.2 = false;
    }

    /// Where memory has the party now, though that may not have counted yet.
    pub(super) fn latest(&self, guide: &Guide) -> Option<Position> {
        let (mut reading, maps) = (self.pending.0.clone()?, &guide.atlas.maps);
        let (id, map) = guide.profile()?.find_map(&mut reading, maps)?;
        let is_inside = maps[map].grid()?.contains(reading.party.square);
        is_inside.then_some(Position { id, map, party: reading.party, is_there: true })
    }

    fn show(&mut self, machine: &Machine, guide: &mut Guide) {
        if self.pending.0.is_some() {
            guide.read_memory(machine);
        }
        let left = self.position.take().map(|it| Position { is_there: false, ..it });
        self.position = self.latest(guide).or(left);
    }

    fn learn(&self, guide: &Guide, visited: &mut Visited) {
        if let Some(Reading { sight, .. }) = self.pending.0
            && let Some(Position { id, map, party, is_there: true }) = &self.position
            && let Some(grid) = guide.atlas.maps[*map].grid()
        {
            let around = |centre: usize| centre.saturating_sub(sight)..=centre + sight;
            let Square { x, y } = party.square;
            let seen = around(y).flat_map(|y| around(x).map(move |x| Square { x, y }));
            for square in seen.filter(|&square| grid.contains(square)) {
                visited.learn(id, square, Knowledge::Seen);
            }
            visited.learn(id, party.square, Knowledge::Visited);
        }
    }
}

fn reading(machine: &Machine, guide: &Guide) -> Option<Reading> {
    guide.look(machine).and_then(|(profile, look)| profile.reading(&look))
}
