//! Which game is on the disks, and which of the profiles fits the version that runs.

use std::sync::Arc;

use winesap_machine::Machine;
use winesap_research::map::{Atlas, Grid, Shape};
use winesap_research::source::{self, Contents, File, Source};

use super::profile::{Look, Origin, Profile};
use crate::{Disk, DiskSet};

/// The indexes of a profile and of an atlas that it may be for.
type Fit = (usize, usize);

pub(super) struct Guide {
    pub(super) profiles: Arc<[Profile]>,
    /// The one that ran last is first.
    fitting: Vec<Fit>,
    /// There is always one, though it may be empty.
    atlases: Vec<Atlas>,
    /// The game and the count of its disks at the last search.
    searched: Option<(Option<usize>, usize)>,
    pub(super) is_running: bool,
    pub(super) has_run: bool,
}

/// What a search of the disks has found.
#[derive(PartialEq, Eq)]
pub(super) enum News {
    Nothing,
    MoreDisks,
    AnotherGame,
}

/// What there is to say of the disks was said when they were opened.
pub(super) fn contents_of<'a>(disks: impl IntoIterator<Item = &'a Disk>) -> Contents {
    let open = |disk: &Disk| source::Disk::of_medium(&disk.name, disk.medium()).ok();
    let sources: Vec<_> = disks.into_iter().filter_map(open).map(Source::Disk).collect();
    Contents::of(&sources, &mut Vec::new())
}

impl Guide {
    pub(super) fn new(profiles: Arc<[Profile]>) -> Self {
        let (fitting, atlases) = (Vec::new(), vec![Atlas::default()]);
        Self { profiles, fitting, atlases, searched: None, is_running: false, has_run: false }
    }

    pub(super) fn profile(&self) -> Option<&Profile> {
        self.fitting.first().map(|&(index, _)| &self.profiles[index])
    }

    pub(super) fn atlas(&self) -> &Atlas {
        &self.atlases[self.fitting.first().map_or(0, |it| it.1)]
    }

    /// What a map's squares and notes are kept under. Scenarios after the first have their titles in it.
    pub(super) fn key_of(&self, id: &str) -> String {
        let is_another = self.fitting.first().is_some_and(|it| it.1 > 0)
            && self.profile().is_some_and(Profile::has_scenarios);
        if is_another { format!("{}/{id}", self.atlas().title) } else { id.to_owned() }
    }

    /// With the profile, while its game is running.
    pub(super) fn look<'a>(&'a self, machine: &'a Machine) -> Option<(&'a Profile, Look<'a>)> {
        let profile = self.profile().filter(|_| self.is_running)?;
        Some((profile, profile.look(machine, self.atlas())))
    }

    /// Reads the disks, if there are some that it has not seen.
    pub(super) fn search(&mut self, disks: &DiskSet) -> News {
        let in_play = disks.disks().iter().filter(|disk| disk.is_in_play);
        // Before a session is switched on, its game is the first disk's.
        let game = disks.game_index().or(disks.disks().first().map(|_| 0));
        let now = (game, in_play.clone().count());
        let news = match self.searched.replace(now) {
            Some(before) if before == now => return News::Nothing,
            Some((before, _)) if before == game => News::MoreDisks,
            _ => News::AnotherGame,
        };
        if news == News::AnotherGame {
            *self = Self { searched: self.searched, ..Self::new(Arc::clone(&self.profiles)) };
        }
        if let Some((mut fitting, atlases)) = self.recognise(&contents_of(in_play)) {
            let followed = self.fitting.first().map(|it| (it.0, &self.atlas().title));
            fitting.sort_by_key(|&(profile, atlas)| {
                Some((profile, &atlases[atlas].title)) != followed
            });
            (self.fitting, self.atlases) = (fitting, atlases);
        }
        news
    }

    fn recognise(&self, contents: &Contents) -> Option<(Vec<Fit>, Vec<Atlas>)> {
        let is_same_game = |a: &Profile, b: &Profile| matches!((&a.origin, &b.origin), (Origin::Decoded(a, _), Origin::Decoded(b, _)) if a == b);
        let mut first = 0;
        self.profiles.chunk_by(is_same_game).find_map(|profiles| {
            let mut atlases = match &profiles[0].origin {
                Origin::Decoded(_, decoder) => decoder.atlases(contents),
                Origin::OnDisks(layout) => layout.decode(contents, "").into_iter().collect(),
                Origin::InMemory(_) | Origin::Nowhere => vec![Atlas::default()],
            };
            atlases.sort_by_key(|it| it.maps.is_empty());
            for map in atlases.iter_mut().flat_map(|it| &mut it.maps) {
                if let Shape::Rooms(rooms) = &map.shape {
                    map.shape = Shape::Grid(Grid::of_rooms(rooms));
                }
            }
            let indexes = first..first + profiles.len();
            first = indexes.end;
            let pairs =
                (0..atlases.len()).flat_map(|atlas| indexes.clone().map(move |it| (it, atlas)));
            let fitting: Vec<_> =
                pairs.filter(|&(it, atlas)| self.profiles[it].may_fit(&atlases[atlas])).collect();
            (!fitting.is_empty()).then_some((fitting, atlases))
        })
    }

    /// Returns whether the profile or the atlas is another one now.
    pub(super) fn follow(&mut self, machine: &Machine) -> bool {
        let runs = |&(profile, atlas): &Fit| {
            let profile = &self.profiles[profile];
            profile.is_running(&profile.look(machine, &self.atlases[atlas]))
        };
        let running = self.fitting.iter().position(runs);
        self.is_running = running.is_some();
        self.has_run |= self.is_running;
        running.filter(|&at| at > 0).map(|at| self.fitting.swap(0, at)).is_some()
    }

    /// For a profile whose maps are in memory.
    pub(super) fn read_memory(&mut self, machine: &Machine) {
        if let Some(Profile { origin: Origin::InMemory(layout), .. }) = self.profile() {
            let memory = File::memory("memory".into(), machine.ram().to_vec());
            let contents = Contents { disks: Vec::new(), files: vec![memory] };
            self.atlases = vec![layout.decode(&contents, "").unwrap_or_default()];
        }
    }
}
