//! How a game is played, from the command line and the settings.

use crate::settings::Preferences;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FrontEnd {
    App,
    #[default]
    PlainWindow,
    Terminal,
}

#[derive(Clone, Default)]
pub struct Options {
    pub settings: Preferences,
    pub front_end: FrontEnd,
    pub mute: bool,
    /// Whether the game has slots and a history.
    pub keeps_history: bool,
    /// A script or the flags work the machine, so it neither resumes nor waits for the focus.
    pub is_automated: bool,
    /// Whether this run starts with the offer to resume from the last, if it may.
    pub offers_state: bool,
    /// The debugger opens when the script is over.
    pub debugs: bool,
    /// Whether the clock card shows the real time.
    pub follows_real_time: bool,
}

impl Options {
    /// Whether one run of a game may continue from the one before.
    pub fn resumes(&self) -> bool {
        self.keeps_history && !self.is_automated && self.settings.resumes()
    }
}

impl Options {
    /// A script changes its own disks, unless it is told otherwise.
    pub fn inserts_disks(&self) -> bool {
        let of_run = self.settings.layer(crate::settings::Scope::Run).insert_disks;
        if self.is_automated {
            of_run == Some(true)
        } else {
            self.settings.insert_disks.unwrap_or(true)
        }
    }
}
