//! The companion reads a running game, for its map, its party, its journal and its disks. It
//! changes nothing in the machine, except that it can put in the disk that the game asks for.

mod automap;
mod card;
mod disk_changer;
mod guide;
mod journal;
mod kept;
mod listener;
mod live_map;
mod notes;
mod party;
mod pattern;
mod profile;
mod report;
mod scene;
mod visited;

use std::sync::Arc;

use automap::Automap;
pub use automap::Position;
pub use card::CardSection;
use disk_changer::{DiskChanger, Request};
use guide::{Guide, News};
pub use journal::{Entry, Journal};
pub use kept::{Kept, Spot};
use listener::Listener;
pub use notes::{Note, Notes};
pub use party::{Fact, Member, PartyStatus, Points};
pub use profile::{Decoder, Profile};
pub use report::Report;
use scene::Scene;
pub use visited::Visited;
use winesap_machine::{CLOCK_HZ, Machine, Model};
use winesap_ocr::Font;
use winesap_research::map::Atlas;

use crate::screen_text::ScreenText;
use crate::{DiskSet, Host, Session};

/// The cycles between two looks at the screen, and between two at the party.
const SCREEN_LOOKS: u64 = CLOCK_HZ / 16;
const PARTY_LOOKS: u64 = CLOCK_HZ / 4;

pub struct Companion {
    pub visited: Visited,
    pub notes: Notes,
    pub journal: Journal,
    /// Otherwise it only names the game's fonts.
    pub follows: bool,
    pub inserts_disks: bool,
    pub chooses_model: bool,
    /// It goes up whenever the party, the journal or a request for a disk may look different.
    pub changes: u64,
    /// The same for the map.
    pub map_changes: u64,
    guide: Guide,
    automap: Automap,
    party: Option<PartyStatus>,
    listener: Listener,
    changer: DiskChanger,
    /// The cycles of the last looks at the screen and the party. There is none after a jump in time.
    looked: (Option<u64>, u64),
    atlas_changes: u64,
    /// That count when the fonts were last asked for.
    fonts_taken: u64,
}

impl Companion {
    /// The first profile whose game is on the disks is followed.
    pub fn new(profiles: impl Into<Arc<[Profile]>>) -> Self {
        Self {
            visited: Visited::default(),
            notes: Notes::default(),
            journal: Journal::default(),
            follows: true,
            inserts_disks: false,
            chooses_model: false,
            changes: 0,
            map_changes: 0,
            guide: Guide::new(profiles.into()),
            automap: Automap::default(),
            party: None,
            listener: Listener::default(),
            changer: DiskChanger::default(),
            looked: (Some(0), 0),
            atlas_changes: 0,
            fonts_taken: 0,
        }
    }

    /// One for another game, with the same profiles and switches.
    pub fn afresh(&self) -> Self {
        Self {
            follows: self.follows,
            inserts_disks: self.inserts_disks,
            chooses_model: self.chooses_model,
            changes: self.changes + 1,
            map_changes: self.map_changes + 1,
            atlas_changes: self.atlas_changes + 1,
            ..Self::new(Arc::clone(&self.guide.profiles))
        }
    }

    /// The name of the game whose profile fits the disks.
    pub fn game(&self) -> Option<&str> {
        self.guide.profile().map(|it| it.name.as_str())
    }

    /// What the disks hold of that game.
    pub fn atlas(&self) -> &Atlas {
        self.guide.atlas()
    }

    /// It goes up whenever that is another one.
    pub fn atlas_changes(&self) -> u64 {
        self.atlas_changes
    }

    pub fn position(&self) -> Option<&Position> {
        self.automap.position.as_ref()
    }

    /// As it was last seen.
    pub fn party(&self) -> Option<&PartyStatus> {
        self.party.as_ref().filter(|it| !it.members.is_empty())
    }

    pub fn card(&self) -> Vec<CardSection> {
        let sections = self.guide.profile().into_iter().flat_map(|it| &it.card);
        sections.filter_map(|it| it.filled_from(self.atlas())).collect()
    }

    /// The drive, while the game wants a disk to format or overwrite and the player has put in none.
    pub fn drive_for_blank(&self) -> Option<usize> {
        self.changer
            .answered
            .filter(|_| !self.changer.player_has_answered)?
            .drive_for_blank(self.guide.profile()?)
    }

    /// The model to use, if the game does not work on this one.
    pub fn model_instead_of(&self, model: Model, boots_floppy: bool) -> Option<Model> {
        let Profile { models, floppy_models, .. } = self.guide.profile()?;
        let models = if boots_floppy && !floppy_models.is_empty() { floppy_models } else { models };
        models.first().copied().filter(|_| !models.contains(&model))
    }

    /// Whether the game reads memory that nothing has written to, and needs zeros there.
    pub fn needs_clear_memory(&self) -> bool {
        self.guide.profile().is_some_and(|it| it.clears_memory)
    }

    /// Why the game cannot be followed, as a sentence.
    pub fn why_not_followed(&self) -> Option<String> {
        match self.game() {
            None => {
                Some("Winesap has no profile for this game, so it keeps only a journal.".to_owned())
            }
            Some(game) => (!self.guide.has_run).then(|| {
                format!("{game} has not started yet, or Winesap does not know this version of it.")
            }),
        }
    }

    /// Why there is no map to show, as a sentence or two.
    pub fn why_no_map(&self) -> Option<String> {
        self.position().is_none().then_some(())?;
        self.why_not_followed().or_else(|| {
            let Atlas { maps, gaps, .. } = self.atlas();
            Some(match gaps.first() {
                _ if !self.guide.profile()?.has_places() => "This game has no live map.".to_owned(),
                Some(gap) if maps.is_empty() => gap.clone(),
                _ => "The map starts when the party is in a place that has one.".to_owned(),
            })
        })
    }

    /// The first map that the profile names and the game lacks.
    pub fn unknown_map(&self) -> Option<&str> {
        self.guide.profile()?.unknown_map(&self.atlas().maps)
    }

    /// Looks for the game, if there are disks that it has not seen.
    pub fn search(&mut self, disks: &DiskSet) {
        let news = self.guide.search(disks);
        if news == News::AnotherGame {
            (self.party, self.listener, self.changer) = Default::default();
        }
        if news != News::Nothing {
            self.note_new_atlas();
        }
    }

    /// Wipes the map that the party was on last.
    pub fn forget_map(&mut self) {
        if let Some(position) = &self.automap.position {
            self.visited.forget(&position.id);
            self.automap.look_again();
            self.map_changes += 1;
        }
    }

    pub(crate) fn take_new_fonts(&mut self) -> Option<Vec<Font>> {
        let fonts = || self.guide.profile().map_or(Vec::new(), |it| it.fonts(self.guide.atlas()));
        (std::mem::replace(&mut self.fonts_taken, self.atlas_changes) != self.atlas_changes)
            .then(fonts)
    }

    fn note_new_atlas(&mut self) {
        self.automap = Automap::default();
        (self.atlas_changes, self.map_changes) = (self.atlas_changes + 1, self.map_changes + 1);
    }

    pub(crate) fn after_insertion(&mut self) {
        self.changer.player_has_answered = true;
    }

    pub(crate) fn after_jump_in_time(&mut self, machine: &Machine) {
        self.follow_version(machine);
        self.automap.after_jump_in_time(machine, &mut self.guide);
        self.look_at_party(machine);
        (self.looked.0, self.map_changes) = (None, self.map_changes + 1);
    }

    fn follow_version(&mut self, machine: &Machine) {
        let had_run = self.guide.has_run;
        if self.guide.follow(machine) {
            self.changer = DiskChanger::default();
            self.note_new_atlas();
        }
        self.changes += u64::from(had_run != self.guide.has_run);
    }

    pub(crate) fn look_at_party(&mut self, machine: &Machine) {
        self.looked.1 = machine.cycle();
        let party = self.guide.look(machine).and_then(|(profile, look)| profile.party(&look));
        if party.is_some() && party != self.party {
            (self.party, self.changes) = (party, self.changes + 1);
        }
    }

    /// Returns whether a look at the screen is due.
    fn after_frame(&mut self, machine: &Machine) -> bool {
        self.follow_version(machine);
        self.map_changes +=
            u64::from(self.automap.follow(machine, &mut self.guide, &mut self.visited));
        if machine.cycle() >= self.looked.1 + PARTY_LOOKS {
            self.look_at_party(machine);
        }
        self.looked.0.is_none_or(|then| machine.cycle() >= then + SCREEN_LOOKS)
    }

    fn look_at_screen(&mut self, machine: &Machine, screen: &ScreenText) -> Option<Request> {
        let Self { guide, automap, listener, journal, changer, .. } = self;
        let scene = Scene::new(guide, automap, machine, screen);
        if self.looked.0.replace(machine.cycle()).is_none() {
            listener.start_from(&scene, journal);
            changer.after_jump_in_time();
        }
        let (has_heard, asked) = (listener.listen(&scene, journal), changer.answered);
        let request = changer.look(guide, machine, screen);
        self.changes += u64::from(has_heard || asked != changer.answered);
        request
    }
}

/// Call this after each frame.
pub(crate) fn follow<H: Host>(session: &mut Session<H>) {
    let Some(companion) = session.companion.as_mut().filter(|it| it.follows) else { return };
    companion.search(&session.disks);
    if companion.after_frame(&session.machine) {
        let screen = session.screen_text();
        let Some(companion) = &mut session.companion else { return };
        let request = companion.look_at_screen(&session.machine, &screen);
        if let Some(request) = request.filter(|_| companion.inserts_disks) {
            disk_changer::answer(request, session);
        }
    }
}
