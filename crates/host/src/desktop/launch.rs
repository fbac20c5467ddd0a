//! The ways in which a session starts from files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use winesap_machine::Machine;
use winesap_session::companion::Companion;
use winesap_session::script::Script;

use crate::settings::{Preferences, Scope, Settings};
use crate::{Desktop, Session, disk_files, state_file};

/// What a session starts with.
#[derive(Default)]
pub struct Launch<'a> {
    pub desktop: Desktop,
    pub images: &'a [PathBuf],
    /// The bytes of the first image, if its file does not exist yet.
    pub deferred: Option<Vec<u8>>,
    pub script: Option<&'a Script>,
    pub companion: Option<Companion>,
}

impl Launch<'_> {
    /// Boots the first image on a machine that has just been built.
    pub fn boot(self, machine: Machine) -> Result<Session> {
        let (mut session, named) = self.open(machine)?;
        session.switch_on(named);
        Ok(session)
    }

    /// Boots the first image on the machine that its game's settings describe. The preferences
    /// become that game's.
    pub fn boot_as(self, preferences: &mut Preferences) -> Result<Session> {
        let general = preferences.clone().with(Scope::Game, Settings::default());
        let machine = general.machine(!self.images.is_empty())?;
        let (mut session, named) = self.open(machine)?;
        *preferences = general.for_game((named > 0).then_some(0), &mut session);
        if !preferences.has_machine_of(&general) {
            session.machine = preferences.machine(true)?;
        }
        session.clears_memory = preferences.clears_memory();
        session.switch_on(named);
        Ok(session)
    }

    /// Continues from a state's file. The images stand for the state's own disks.
    pub fn resume(self, path: &Path) -> Result<Session> {
        let state = state_file::read(path)?;
        let (mut session, named) = self.open(state.machine.clone())?;
        let bindings = state_file::bind(&state, path, &session, named);
        disk_files::load(&mut session, state, bindings, true);
        session.count_from_here();
        Ok(session)
    }

    /// With the count of the disks that the images hold.
    fn open(mut self, machine: Machine) -> Result<(Session, usize)> {
        let mut session = Session::new(machine, self.desktop);
        session.companion = self.companion;
        for image in self.images {
            match self.deferred.take() {
                Some(bytes) => disk_files::open_deferred(&mut session, image, bytes)?,
                None => disk_files::open(&mut session, image)?,
            };
        }
        let named = session.disks.disks().len();
        self.script.iter().try_for_each(|it| disk_files::open_for_script(&mut session, it))?;
        Ok((session, named))
    }
}
