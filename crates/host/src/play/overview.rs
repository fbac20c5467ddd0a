//! What is shown besides the Apple's picture: the drives, the status, notices and a panel.

use winesap_machine::Bay;

use super::Panel;
use crate::Session;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overview {
    /// Each drive's label, and whether its light is on.
    pub drives: Vec<(String, bool)>,
    /// The speed if it is not the normal one, or why the machine is stopped.
    pub motion: String,
    /// The player has paused, or is rewinding.
    pub is_held: bool,
    pub lower_case: bool,
    pub notices: Vec<String>,
    pub panel: Option<Panel>,
}

impl Overview {
    pub fn status(&self) -> String {
        format!("{:>8}  {}  F1 help", self.motion, if self.lower_case { "abc" } else { "ABC" })
    }
}

pub(super) fn drives(Session { machine, disks, .. }: &Session) -> Vec<(String, bool)> {
    let label = |bay: Bay| {
        let disk = disks.in_bay(bay);
        let (Bay::Floppy(drive) | Bay::Blocks(drive)) = bay;
        let kind = if bay == Bay::Floppy(drive) { "" } else { "H" };
        let name = disk.map_or("empty", |disk| &disk.name);
        let lock =
            if disk.is_some_and(|disk| disk.write_protected()) { " (protected)" } else { "" };
        let shown = disk.is_some() || (machine.slots().has(bay) && (kind.is_empty() || drive == 0));
        let is_lit = machine.slots().light_is_on(bay, machine.cycle());
        shown.then(|| (format!("{kind}{} {name}{lock}", drive + 1), is_lit))
    };
    Bay::ALL.into_iter().filter_map(label).collect()
}
