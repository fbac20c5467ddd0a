//! Which game is on the disks, and which of the profiles fits the version that runs.

use std::sync::Arc;

use winesap_machine::Machine;
use winesap_research::map::Atlas;
use winesap_research::source::{self, Contents, File, Source};

use super::profile::{Look, Origin, Profile};
use crate::{Disk, DiskSet};

pub(super) struct Guide {
    pub(super) profiles: Arc<[Profile]>,
    /// Those whose game is on the disks. The one that ran last is first.
    fitting: Vec<usize>,
    pub(super) atlas: Atlas,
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
        let (fitting, atlas) = Default::default();
        Self { profiles, fitting, atlas, searched: None, is_running: false, has_run: false }
    }

    pub(super) fn profile(&self) -> Option<&Profile> {
        self.fitting.first().map(|&index| &self.profiles[index])
    }

    /// With the profile, while its game is running.
    pub(super) fn look<'a>(&'a self, machine: &'a Machine) -> Option<(&'a Profile, Look<'a>)> {
        let profile = self.profile().filter(|_| self.is_running)?;
        Some((profile, profile.look(machine, &self.atlas)))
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
            (self.fitting, self.atlas, self.is_running, self.has_run) = Default::default();
        }
        if let Some((mut fitting, atlas)) = self.recognise(&contents_of(in_play)) {
            fitting.sort_by_key(|index| Some(index) != self.fitting.first());
            (self.fitting, self.atlas) = (fitting, atlas);
        }
        news
    }

    fn recognise(&self, contents: &Contents) -> Option<(Vec<usize>, Atlas)> {
        let game_of = |profile: &Profile| match profile.origin {
            Origin::Decoded(game, _) => Some(game),
            _ => None,
        };
        let mut tried = Vec::new();
        self.profiles.iter().enumerate().find_map(|(first, profile)| {
            let atlas = match &profile.origin {
                Origin::Decoded(game, _) if tried.contains(game) => return None,
                Origin::Decoded(game, decoder) => {
                    tried.push(*game);
                    decoder.atlas(contents)?
                }
                Origin::OnDisks(layout) => layout.decode(contents, "").ok()?,
                Origin::InMemory(_) | Origin::Nowhere => Atlas::default(),
            };
            let fits = |&index: &usize| {
                let it = &self.profiles[index];
                (index == first || game_of(it).is_some() && game_of(it) == game_of(profile))
                    && it.edition.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(&atlas.title))
            };
            let fitting: Vec<_> = (first..self.profiles.len()).filter(fits).collect();
            (!fitting.is_empty()).then_some((fitting, atlas))
        })
    }

    /// Returns whether the profile is another one now.
    pub(super) fn follow(&mut self, machine: &Machine) -> bool {
        let runs = |&index: &usize| {
            let profile = &self.profiles[index];
            profile.is_running(&profile.look(machine, &self.atlas))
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
            self.atlas = layout.decode(&contents, "").unwrap_or_default();
        }
    }
}
