//! The companion, against what the engine shows on its screen.

use winesap_disk::media::container::medium_of;
use winesap_machine::{CpuKind, Firmware, Machine, Model, Slots};
use winesap_research::map::Square;
use winesap_session::companion::{Companion, Member};
use winesap_session::{InMemory, Session, cycles};
use winesap_world::{Folder, Template};

use crate::player::{ESCAPE, Player, RIGHT, UP};
use crate::{built, long_frost};

struct Accompanied(Session<InMemory>);

impl Accompanied {
    /// A new game, after its opening.
    fn start(folder: &Folder) -> Self {
        let medium = medium_of(&built(folder));
        let slots = Slots::booting(medium.clone());
        let machine = Machine::new(Firmware::built_in(Model::Enhanced), CpuKind::Exact, slots);
        let mut session = Session::new(machine, InMemory);
        session.disks.add("game.po".to_owned(), medium);
        session.switch_on(1);
        session.companion = Some(Companion::new(winesap_games::profiles().unwrap()));
        let mut game = Self(session);
        game.settle();
        assert!(game.companion().party().is_none());
        game.press("N").go_on();
        game
    }

    /// Until the game has done nothing but ask for a key for a third of a second.
    fn settle(&mut self) {
        let mut still = 0;
        for _ in 0..2000 {
            let end = self.0.now() + cycles(0.05);
            while self.0.now() < end {
                self.0.run_frame(end).unwrap();
            }
            let machine = &self.0.machine;
            still = if machine.cycle() - machine.last_poll() < 110 { still + 1 } else { 0 };
            if still == 7 {
                return;
            }
        }
        panic!("no key is wanted:\n{}", self.view().screen());
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.bytes() {
            self.0.machine.keyboard().press(key);
            self.settle();
        }
        self
    }

    /// Through any pages and fights.
    fn go_on(&mut self) {
        loop {
            match self.view().prompt() {
                keys if keys.contains("Everyone attacks") => self.press("E"),
                keys if keys.contains("go on") || keys.contains("Space: more") => self.press(" "),
                _ => return,
            };
        }
    }

    /// What is pressed there does not reach this game.
    fn view(&self) -> Player {
        Player { machine: self.0.machine.clone(), keys: 0 }
    }

    fn companion(&self) -> &Companion {
        self.0.companion.as_ref().unwrap()
    }

    fn members(&self) -> &[Member] {
        &self.companion().party().unwrap().members
    }

    fn clues(&self) -> Vec<String> {
        let clues = self.companion().journal.entries().filter(|it| !it.is_combat);
        clues.map(|it| it.on_one_line()).collect()
    }

    /// Against each hero's sheet, and the rows of the party below it.
    fn check_party(&self) {
        assert_eq!(self.members().len(), self.view().party().len());
        for (key, member) in (1..).zip(self.members()) {
            let screen = self.view().press(&key.to_string()).screen();
            let squeezed = |text: &str| text.replace(' ', "").replace('!', "/").to_lowercase();
            let (health, magic) = (member.health.unwrap(), member.magic.unwrap());
            let magic = if health.left == 0 { "dead".to_owned() } else { magic.to_string() };
            for shown in [
                format!("{}, {}", member.name, member.description()),
                format!("Exp. {}", member.experience.unwrap()),
                format!("{health} {magic}").replace(" of ", "/"),
            ] {
                assert!(squeezed(&screen).contains(&squeezed(&shown)), "{shown}\n{screen}");
            }
            let starred =
                screen.lines().filter_map(|row| Some(row.get(20..36)?.strip_prefix('*')?.trim()));
            let mut used: Vec<_> = starred.filter(|it| *it != "in use").collect();
            let mut equipment = member.equipment.clone();
            used.sort_unstable();
            equipment.sort_unstable();
            assert_eq!(equipment, used, "{screen}");
        }
    }

    /// Against what the guild of this town says.
    fn check_next_levels(&self) {
        let guild = self.view().press("GT").pane();
        for (key, member) in (1..).zip(self.members()) {
            let more = member.next_level.unwrap() - member.experience.unwrap();
            assert!(guild.contains(&format!("{key} needs {more} more")), "{member:?}\n{guild}");
        }
    }
}

#[test]
fn the_companion_follows_the_long_frost() {
    let mut game = Accompanied::start(&long_frost());
    game.check_party();
    game.check_next_levels();
    let opening = game.clues();
    assert!(opening.len() == 2 && opening[0].starts_with("For three years"), "{opening:?}");
    for keys in ["A1", "B", "G", "1", "D"] {
        game.press(keys).press(ESCAPE).press(ESCAPE);
    }
    assert_eq!(game.clues(), opening, "menus are not kept");

    game.press("L1").go_on();
    let mut square = game.companion().position().unwrap().party.square;
    let mut signs = Vec::new();
    // Up and down the corridor from the stairs to the signpost, until there has been a fight.
    for (leg, step) in (0..40).zip([1, -1].into_iter().cycle()) {
        if leg >= 6 && game.companion().journal.entries().any(|it| it.is_combat) {
            break;
        }
        let length = if leg == 0 { 6 } else { 5 };
        for _ in 0..length {
            game.press(UP).go_on();
            square = Square { y: square.y.checked_add_signed(step).unwrap(), ..square };
            assert_eq!(game.companion().position().unwrap().party.square, square);
            let sign = (game.view().pane(), square);
            if !sign.0.is_empty() && !signs.contains(&sign) {
                signs.push(sign);
            }
        }
        game.press("K");
    }
    game.check_party();
    let journal = &game.companion().journal;
    let kept = journal.entries().filter(|it| !it.is_combat);
    let kept: Vec<_> =
        kept.filter_map(|it| Some((it.on_one_line(), it.spot.as_ref()?.square()))).collect();
    assert_eq!((kept.len(), kept), (2, signs));
    assert!(journal.entries().any(|it| it.is_combat && it.has("To arms")));

    let card = game.companion().card();
    let spells = game.view().press("5 ").screen();
    let mend = &card.last().unwrap().rows[0];
    assert!(spells.contains(&format!("{:16}{:>3}", mend[0], mend[1])), "{mend:?}\n{spells}");
    let font = &game.companion().atlas().picture("font").unwrap().frames;
    let title = game.view().screen().chars().nth(3).unwrap();
    let dots = (0..8).map(|line| game.0.machine.ram()[0x2003 + 0x400 * line]).collect::<Vec<_>>();
    assert_eq!(font[title as usize - 32], winesap_research::picture::Bitmap::of_lines(1, &dots));
}

#[test]
fn the_companion_follows_each_kind_of_world() {
    for template in [Template::Blank, Template::Catacomb, Template::Isles, Template::Marches] {
        let mut game = Accompanied::start(&Folder::template(template));
        if game.view().pane().contains("Who plays?") {
            game.press("1Ann\r").go_on();
        }
        game.check_party();
        // Only a town's guild gives levels.
        assert!(game.members().iter().all(|it| it.next_level.is_none()));
        game.press("G");
        let said = game.view().screen().lines().nth(20).unwrap().to_owned();
        assert!(
            !said.is_empty() && game.clues().last() == Some(&said),
            "{said}: {:?}",
            game.clues()
        );
        game.press(RIGHT);
        assert!(game.companion().position().unwrap().is_there);
    }
}

#[test]
fn the_next_level_follows_a_worlds_own_formula() {
    let formulas = String::from_utf8_lossy(winesap_bundled::FORMULAS)
        .replace("860 R=1000*(-.8+1.8^L)/A", "860 R=777*L*L+S+C");
    let game =
        Accompanied::start(&Folder::template(Template::Starter).with("formulas.bas", formulas));
    game.check_next_levels();
    assert!((778..830).contains(&game.members()[0].next_level.unwrap()));
}
