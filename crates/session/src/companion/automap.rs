//! The live map: follows the party through a game's memory, and keeps what it has seen.

use winesap_machine::{CLOCK_HZ, Machine};
use winesap_research::map::{Knowledge, Party};

use super::guide::Guide;
use super::profile::Reading;
use super::{Spot, Visited};

/// Between two places a game's numbers are half old and half new. They count once it has looked for
/// a key, or else once they have stood for this long.
const SETTLED: u64 = 5 * CLOCK_HZ;
/// A profile's places may lose the party for a moment in each step. It has left only after this long.
const ABSENCE: u64 = 2 * CLOCK_HZ;
/// A party that stands still may come to see more, as when it lights a torch.
const SECOND_LOOK: u64 = CLOCK_HZ;

#[derive(Default)]
pub(super) struct Automap {
    /// What memory said at the last look, and since when.
    reading: (Option<Reading>, u64),
    /// When that reading counted last.
    counted: Option<u64>,
    pub(super) position: Option<Position>,
}

/// Where the party was on a map last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// What the map's squares and notes are kept under.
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
    /// Call this after each frame. Returns whether the map looks different.
    pub(super) fn follow(
        &mut self,
        machine: &Machine,
        guide: &mut Guide,
        visited: &mut Visited,
    ) -> bool {
        let (now, since) = (machine.cycle(), self.reading.1);
        let counts = match (&self.reading.0, self.counted) {
            (None, Some(_)) => false,
            (None, None)
                if guide.look(machine).is_none_or(|(it, look)| it.may_be_on_map(&look)) =>
            {
                now > since + ABSENCE
            }
            (_, None) => machine.last_poll() >= since || now > since + SETTLED,
            (_, Some(then)) => machine.last_poll() > then + SECOND_LOOK,
        };
        let reading = reading(machine, guide);
        let mut has_changed = false;
        if counts {
            let before = self.position.clone();
            if self.counted.replace(now).is_none() {
                self.show(machine, guide);
            }
            has_changed = self.learn(machine, guide, visited) || before != self.position;
        }
        if reading != self.reading.0 {
            (self.reading, self.counted) = ((reading, now), None);
        }
        has_changed
    }

    /// A rewind may be shown while the machine stands, but what is passed on the way is not learnt.
    pub(super) fn after_jump_in_time(&mut self, machine: &Machine, guide: &mut Guide) {
        (self.reading, self.counted) = ((reading(machine, guide), machine.cycle()), None);
        self.show(machine, guide);
    }

    /// The party's square is learnt again.
    pub(super) fn look_again(&mut self) {
        self.counted = None;
    }

    /// Where the party is now, though that may not have counted yet.
    pub(super) fn latest(&self, guide: &Guide) -> Option<Position> {
        self.as_read(guide).or(self.position.clone().filter(|it| it.is_there))
    }

    fn as_read(&self, guide: &Guide) -> Option<Position> {
        let (mut reading, maps) = (self.reading.0.clone()?, &guide.atlas().maps);
        let (id, map) = guide.profile()?.find_map(&mut reading, maps)?;
        let is_inside = maps[map].grid()?.contains(reading.party.square);
        is_inside.then(|| Position {
            id: guide.key_of(&id),
            map,
            party: reading.party,
            is_there: true,
        })
    }

    fn show(&mut self, machine: &Machine, guide: &mut Guide) {
        if self.reading.0.is_some() {
            guide.read_memory(machine);
        }
        let left = self.position.take().map(|it| Position { is_there: false, ..it });
        self.position = self.as_read(guide).or(left);
    }

    /// Returns whether there was anything new.
    fn learn(&self, machine: &Machine, guide: &Guide, visited: &mut Visited) -> bool {
        let Some(Position { id, map, party, is_there: true }) = &self.position else {
            return false;
        };
        let mut is_new = visited.learn(id, party.square, Knowledge::Visited);
        if let Some((reading, (profile, look))) = self.reading.0.as_ref().zip(guide.look(machine))
            && let Some(grid) = guide.atlas().maps[*map].grid()
        {
            for square in profile.in_sight(reading, grid, party.square, &look) {
                is_new |= visited.learn(id, square, Knowledge::Seen);
            }
        }
        is_new
    }
}

fn reading(machine: &Machine, guide: &Guide) -> Option<Reading> {
    guide.look(machine).and_then(|(profile, look)| profile.reading(&look))
}
