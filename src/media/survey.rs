//! Finding the sectors on a bit stream by their shape, whatever marks a protected disk gives them.

use std::fmt;

use super::gcr::{Coding, Sector, decode_4_4};
use super::sectors::{DATA_MARK, address_mark};
use super::{Floppy, Geometry, Numbering, QUARTER_TRACKS, SectorDisk, Track};

const USUAL_TRACKS: usize = 35;
const MARK_LEN: usize = 3;
/// A volume, a track, a sector and a checksum, of two nibbles each.
const ADDRESS_LEN: usize = 8;
/// Protected disks stretch the gap between an address and its data.
const DATA_SEARCH: usize = 128;

/// The nibbles that open a sector's two fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Marks {
    address: [u8; MARK_LEN],
    data: [u8; MARK_LEN],
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = |[a, b, c]: [u8; MARK_LEN]| format!("{a:02X} {b:02X} {c:02X}");
        write!(f, "{} / {}", hex(self.address), hex(self.data))
    }
}

#[derive(Clone)]
struct Sighting {
    /// How much speaks for the address, where two claim one sector.
    evidence: u8,
    volume: u8,
    marks: Marks,
    /// Which nibble of the turn starts the data. DOS 3.2 formats a sector without any.
    field: Option<usize>,
    data: Sector,
}

/// A track's sectors by their physical number, and where the head found them.
struct Survey {
    quarter: usize,
    sectors: Vec<Option<Sighting>>,
}

impl Survey {
    fn of(floppy: &Floppy, coding: Coding, number: usize) -> Option<Self> {
        // Some disks are written beside the usual places.
        let quarters = [0, 1, -1, 2].map(|step| (4 * number).checked_add_signed(step));
        let mut tried: Vec<&Track> = Vec::new();
        quarters.into_iter().flatten().find_map(|quarter| {
            let track: &Track = floppy.track(quarter)?;
            if tried.iter().any(|&other| std::ptr::eq(other, track)) {
                return None;
            }
            tried.push(track);
            let sectors = sightings(coding, number, quarter % 4 == 0, &track.nibbles());
            sectors.iter().any(Option::is_some).then_some(Self { quarter, sectors })
        })
    }

    fn with_data(&self) -> usize {
        self.sectors.iter().flatten().filter(|sighting| sighting.field.is_some()).count()
    }
}

fn sightings(coding: Coding, number: usize, on_track: bool, turn: &[u8]) -> Vec<Option<Sighting>> {
    let ring = turn.repeat(2);
    let mut found: Vec<Option<Sighting>> = vec![None; coding.sectors_per_track()];
    for start in 0..turn.len() {
        let Some((&mark, rest)) = ring[start..].split_first_chunk::<MARK_LEN>() else { break };
        let Some((address, rest)) = rest.split_first_chunk::<ADDRESS_LEN>() else { break };
        if address[..6].iter().any(|nibble| nibble & 0xAA != 0xAA) {
            continue;
        }
        let [volume, track, id, checksum] =
            [0, 2, 4, 6].map(|at| decode_4_4(address[at], address[at + 1]));
        let signs = [
            usize::from(track) == number,
            volume ^ track ^ id == checksum,
            on_track && mark == address_mark(coding),
        ];
        let evidence = signs.into_iter().map(u8::from).sum();
        let Some(place) = found.get_mut(usize::from(id)).filter(|_| evidence >= 2) else {
            continue;
        };
        let marks = |data| Marks { address: mark, data };
        let sighting = match find_data(coding, rest) {
            Some((at, data_mark, data)) => {
                let field = Some((start + MARK_LEN + ADDRESS_LEN + at) % turn.len());
                Sighting { evidence, volume, marks: marks(data_mark), field, data }
            }
            None if coding == Coding::FiveAndThree && is_unwritten(rest) => {
                Sighting { evidence: 0, volume, marks: marks(DATA_MARK), field: None, data: [0; _] }
            }
            None => continue,
        };
        if place.as_ref().is_none_or(|earlier| earlier.evidence < sighting.evidence) {
            *place = Some(sighting);
        }
    }
    found
}

/// One false start in 64 passes the checksum, so a field must also follow something like a mark.
fn find_data(coding: Coding, after_address: &[u8]) -> Option<(usize, [u8; MARK_LEN], Sector)> {
    let marks = || (0..DATA_SEARCH).map_while(|at| Some((at, *after_address[at..].first_chunk()?)));
    let read = |(at, mark): (usize, [u8; MARK_LEN])| {
        let field = at + MARK_LEN;
        coding.decode(&after_address[field..]).map(|data| (field, mark, data))
    };
    if let Some(standard) = marks().find(|(_, mark)| *mark == DATA_MARK) {
        return read(standard);
    }
    let ends_a_gap = |at: usize| after_address[..at].ends_with(&[0xFF]) && after_address[at] != 0xFF;
    marks().filter(|&(at, mark)| mark[0] == DATA_MARK[0] || ends_a_gap(at)).find_map(read)
}

fn is_unwritten(after_address: &[u8]) -> bool {
    after_address.iter().take(DATA_SEARCH).filter(|&&nibble| nibble == 0xFF).count()
        > DATA_SEARCH * 3 / 4
}

/// The sectors of a floppy, in the coding that finds more of them.
pub(super) fn read(floppy: &Floppy) -> SectorDisk {
    let surveys = |coding| -> Vec<Option<Survey>> {
        (0..QUARTER_TRACKS / 4).map(|number| Survey::of(floppy, coding, number)).collect()
    };
    let with_data = |surveys: &[Option<Survey>]| -> usize {
        surveys.iter().flatten().map(Survey::with_data).sum()
    };
    let (mut coding, mut tracks) = (Coding::SixAndTwo, surveys(Coding::SixAndTwo));
    if with_data(&tracks) < USUAL_TRACKS * 16 / 2 {
        let older = surveys(Coding::FiveAndThree);
        if with_data(&older) > with_data(&tracks) {
            (coding, tracks) = (Coding::FiveAndThree, older);
        }
    }
    while tracks.len() > USUAL_TRACKS && tracks.pop_if(|track| track.is_none()).is_some() {}

    let mut disk = SectorDisk::blank_floppy(coding, tracks.len());
    for id in disk.ids() {
        let (track, physical) = disk.track_and_sector(id, Numbering::Physical);
        let Some(sighting) = tracks[track].as_ref().and_then(|at| at.sectors[physical].as_ref())
        else {
            disk.unreadable.insert(id);
            continue;
        };
        *disk.sector_mut(id) = sighting.data;
        disk.volume_number = sighting.volume;
        if sighting.marks != (Marks { address: address_mark(coding), data: DATA_MARK }) {
            disk.odd_marks.insert(sighting.marks);
        }
    }
    disk
}

/// Rewrites a sector's data where it lies, and leaves every other bit of the track as it is.
/// Returns whether the sector has a data field.
pub(super) fn write(floppy: &mut Floppy, disk: &SectorDisk, id: super::SectorId) -> bool {
    let Geometry::Floppy(coding) = disk.geometry else { return false };
    let (number, physical) = disk.track_and_sector(id, Numbering::Physical);
    let rewritten = Survey::of(floppy, coding, number).and_then(|survey| {
        let field = survey.sectors[physical].as_ref()?.field?;
        let mut track = Track::clone(floppy.track(survey.quarter)?);
        track.replace_nibbles(field, &coding.encode(disk.sector(id)));
        Some((survey.quarter, track))
    });
    rewritten.map(|(quarter, track)| floppy.write(quarter, track)).is_some()
}
