//! Putting in the disk that a game asks for.

use winesap_machine::{Bay, Machine};

use super::guide::{Guide, contents_of};
use super::pattern::gist;
use super::profile::{Origin, Profile, Prompt, Wanted};
use crate::screen_text::ScreenText;
use crate::{Disk, Host, Session};

/// One of the profile's prompts, and the drive that it names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Request {
    prompt: usize,
    drive: usize,
}

#[derive(Default)]
pub(super) struct DiskChanger {
    last_seen: Option<Request>,
    /// Each is answered once, so the player can still put in another disk.
    pub(super) answered: Option<Request>,
    pub(super) player_has_answered: bool,
    /// The disk that it put in each drive last.
    inserted: [Option<usize>; 2],
}

impl Request {
    /// A prompt that wants a disk to write over goes before all others.
    fn on_view(guide: &Guide, machine: &Machine, screen: &ScreenText) -> Option<Self> {
        let profile = guide.profile()?;
        let look = profile.look(machine, guide.atlas());
        let asking = profile.prompts.iter().enumerate().rev().filter_map(|(index, prompt)| {
            Some(((prompt.wants_blank(), prompt.depth(&look, screen)?), index))
        });
        let (_, prompt) = asking.max_by_key(|(rank, _)| *rank)?;
        Some(Self { prompt, drive: profile.prompts[prompt].drive(&look) })
    }

    /// The drive, if it is for a disk to write over.
    pub(super) fn drive_for_blank(self, profile: &Profile) -> Option<usize> {
        profile.prompts.get(self.prompt)?.wants_blank().then_some(self.drive)
    }
}

impl DiskChanger {
    /// Returns a request that is new, once it has stood from one look to the next.
    pub(super) fn look(
        &mut self,
        guide: &Guide,
        machine: &Machine,
        screen: &ScreenText,
    ) -> Option<Request> {
        let now = Request::on_view(guide, machine, screen);
        let has_stood = std::mem::replace(&mut self.last_seen, now) == now;
        let is_new = has_stood && std::mem::replace(&mut self.answered, now) != now;
        self.player_has_answered &= !is_new;
        now.filter(|_| is_new)
    }

    /// The disks are as they were then, which may be before the request had its answer.
    pub(super) fn after_jump_in_time(&mut self) {
        (self.last_seen, self.answered) = (None, None);
    }
}

fn is_wanted(profile: &Profile, wanted: &Wanted, disk: &Disk) -> bool {
    match (wanted, &profile.origin) {
        (Wanted::Side(side), Origin::Decoded(_, game)) => {
            game.sides(&contents_of([disk])).iter().any(|it| it.eq_ignore_ascii_case(side))
        }
        (Wanted::HoldingFile(name), _) => {
            contents_of([disk]).files.iter().any(|it| it.own_name().eq_ignore_ascii_case(name))
        }
        (Wanted::Named(pattern), _) => pattern.last_end(&gist(&disk.name)).is_some(),
        _ => false,
    }
}

pub(super) fn answer<H: Host>(Request { prompt, drive }: Request, session: &mut Session<H>) {
    let Some(mut companion) = session.companion.take() else { return };
    let inserted = &mut companion.changer.inserted[drive];
    let notice = companion.guide.profile().and_then(|profile| {
        let prompt = profile.prompts.get(prompt)?;
        if prompt.wants_blank() {
            // The player did not put that one in, and may not know that it is there.
            if inserted.take().is_some_and(|it| session.disks.index_in(Bay::Floppy(drive)) == Some(it)) {
                session.eject(Bay::Floppy(drive));
            }
            return Some(format!(
                "The game wants a disk to write over in drive {}. The list of disks can make a blank one.",
                drive + 1
            ));
        }
        match choose(session, profile, prompt, drive) {
            Ok(index) => {
                let Session { machine, disks, .. } = session;
                if prompt.is_protected && !disks.disks()[index].write_protected() {
                    disks.set_protection(machine, index, true);
                }
                (!is_ready(&disks.disks()[index], drive)).then(|| {
                    session.insert(*inserted.insert(index), drive);
                    format!("Put {} in drive {}.", session.disks.disks()[index].name, drive + 1)
                })
            }
            Err(cause) => Some(format!("The game asks for {}, {cause}.", prompt.name)),
        }
    });
    session.notices.extend(notice);
    session.companion = Some(companion);
}

/// A hard disk needs no changing.
fn is_ready(disk: &Disk, drive: usize) -> bool {
    disk.bay.is_some_and(|it| it == Bay::Floppy(drive) || matches!(it, Bay::Blocks(_)))
}

/// Of several copies, the one that is in the drive, or else the one that the game has used last.
fn choose<H: Host>(
    session: &mut Session<H>,
    profile: &Profile,
    prompt: &Prompt,
    drive: usize,
) -> Result<usize, &'static str> {
    session.disks.collect_writes(&session.machine);
    for wanted in &prompt.wanted {
        let is_wanted = |disk: &Disk| is_wanted(profile, wanted, disk);
        let disks = session
            .disks
            .disks()
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_in_play && is_wanted(it));
        let mut ranked: Vec<_> =
            disks.map(|(index, it)| ((is_ready(it, drive), it.last_use), index)).collect();
        ranked.sort_unstable();
        match ranked[..] {
            [.., (one, _), (other @ (false, _), _)] if one == other => {
                return Err("and several of its disks could be that one");
            }
            [.., (_, index)] => return Ok(index),
            [] => {}
        }
        if let Some(index) = H::open_side(session, &is_wanted) {
            return Ok(index);
        }
    }
    Err("which is not among its disks")
}
