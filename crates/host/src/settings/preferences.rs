//! The layers of settings in a run, and where a change goes.

use std::ops::Deref;
use std::path::PathBuf;

use anyhow::Result;
use winesap_machine::{Bay, CpuKind, Machine};
use winesap_plaintext::{Choice, Named};

use super::Settings;
use super::file::{GAME_TEMPLATE, TEMPLATE, store, value_of};
use crate::console::BadUsage;
use crate::{Session, disk_files, saves};

/// The layers, from the top down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The flags, and changes that are not stored.
    Run,
    Game,
    AllGames,
    /// What a front end does unless it is told otherwise.
    FrontEnd,
}

/// It stands for the settings that are in force.
#[derive(Clone, Default)]
pub struct Preferences {
    layers: [Settings; 4],
    in_force: Settings,
    /// That of the settings for all games. Without one, changes last only for this run.
    pub file: Option<PathBuf>,
    /// A headless run must not depend on whose computer it is.
    pub ignores_games: bool,
    pub cpu: CpuKind,
}

impl Deref for Preferences {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.in_force
    }
}

impl Preferences {
    pub fn with(mut self, scope: Scope, settings: Settings) -> Self {
        self.layers[scope as usize] = settings;
        self.in_force = self.at_and_below(Scope::Run);
        self
    }

    pub fn change_for_run(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.layers[Scope::Run as usize]);
        self.in_force = self.at_and_below(Scope::Run);
    }

    pub fn layer(&self, scope: Scope) -> &Settings {
        &self.layers[scope as usize]
    }

    pub fn at_and_below(&self, scope: Scope) -> Settings {
        let layers = self.layers[scope as usize..].iter().cloned();
        layers.rfold(Settings::default(), |below, layer| layer.over(below))
    }

    pub fn machine(&self, has_disk_ii: bool) -> Result<Machine> {
        self.in_force.machine(self.cpu, has_disk_ii).map_err(|error| match error.downcast() {
            Ok(BadUsage(cause)) if self.at_and_below(Scope::Game).chooses_cards() => {
                BadUsage(format!("{cause}. Your settings file also chooses cards")).into()
            }
            Ok(cause) => cause.into(),
            Err(error) => error,
        })
    }

    /// With the own settings of the game on this disk. If they cannot be used, the player is told.
    pub(crate) fn for_game(&self, disk: Option<usize>, session: &mut Session) -> Self {
        let read = |index: usize| {
            let file = disk_files::settings_file(session, index);
            let own = file.map_or(Ok(Settings::default()), |it| Settings::read_if_there(&it))?;
            let preferences = self.clone().with(Scope::Game, own);
            if !preferences.has_machine_of(self) {
                preferences.machine(true)?;
            }
            anyhow::Ok(preferences)
        };
        let outcome = disk.filter(|_| !self.ignores_games).map(read).transpose();
        let unused = |error| format!("This game's own settings are not used: {error:#}.");
        let usable = outcome.map_err(|error| session.notices.push(unused(error))).ok().flatten();
        let own = usable.unwrap_or_else(|| self.clone().with(Scope::Game, Settings::default()));
        disk.and_then(|index| own.as_needed(index, session)).unwrap_or(own)
    }

    /// With the machine that a known game needs, as far as the player has chosen none for it.
    fn as_needed(&self, disk: usize, session: &mut Session) -> Option<Self> {
        let companion = session.companion.as_mut().filter(|it| it.chooses_model)?;
        companion.search(&session.disks);
        let mut own = self.layer(Scope::Game).clone();
        own.clear_memory = own.clear_memory.or(companion.needs_clear_memory().then_some(true));
        let chooses = |scope| self.layer(scope).model.is_some() || self.layer(scope).rom.is_some();
        let is_floppy = matches!(session.disks.disks()[disk].bay_for(0), Bay::Floppy(_));
        let model = companion.model_instead_of(self.firmware().ok()?.model, is_floppy);
        let model = model.filter(|_| !chooses(Scope::Run) && !chooses(Scope::Game));
        own.model = model.map(Named).or(own.model);
        let changed = self.clone().with(Scope::Game, own);
        if let Some((model, game)) = model.zip(companion.game()) {
            changed.machine(true).ok()?;
            session.notices.push(format!("{game} gets the model that it needs, {}.", model.name()));
        }
        Some(changed)
    }

    /// Where a key's change goes: to the game if that has its own setting.
    pub fn home_of(&self, key: &str) -> Scope {
        if self.layer(Scope::Game).get(key).is_some() { Scope::Game } else { Scope::AllGames }
    }

    /// Sets a key, or removes it. The change holds for this run even if it cannot be stored.
    pub(crate) fn set(
        &mut self,
        scope: Scope,
        key: &str,
        value: Option<&str>,
        session: &Session,
    ) -> Result<()> {
        let (value, mut changed) = (value.map(value_of), self.clone());
        changed.layers[Scope::Run as usize].unset(key);
        changed.layers[scope as usize].unset(key);
        let mut layer =
            value.as_ref().map_or(Ok(Settings::default()), |it| Settings::of(key, it))?;
        layer.fill_from(changed.layer(scope).clone());
        let changed = changed.with(scope, layer);
        // What is stored must make a machine with the flags and without them.
        if !changed.layer(scope).has_machine_of(self.layer(scope)) {
            changed.in_force.machine(self.cpu, true)?;
            changed.at_and_below(scope).machine(self.cpu, true)?;
        }
        *self = changed;
        match (scope, &self.file) {
            (Scope::Game, _) => {
                let file = session.host.files.store.settings_file(&saves::game_id(session)?)?;
                store(&file, key, value, GAME_TEMPLATE)
            }
            (Scope::AllGames, Some(file)) => store(file, key, value, TEMPLATE),
            _ => Ok(()),
        }
    }
}
