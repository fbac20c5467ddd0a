//! What it means when an event calls one of the program's routines.

use winesap_machine::cpu::opcodes::Op;
use winesap_research::Link;
use winesap_research::map::Target;

use super::super::code::{Entry, Instruction};
use super::super::{MODULE, pictures, places};
use super::reader::Reader;
use super::with_power;
use crate::bards_tale::{city, level};

// The game's variables.
const LAST_GROUP: usize = 0x3A;
const DAMAGE: usize = 0x45;
const ITEM: usize = 0x70;
const SPECIAL_ATTACK: usize = 0xC8;
const LEVEL: usize = 0xE0;
const IS_CIVIL_WAR: usize = 0xE1;
const MONSTERS: usize = 0x400;
const COUNTS: usize = 0x408;
/// Where a loaded level has the city's square that it is left at.
const EXIT: usize = level::LOAD_ADDRESS + level::ENTRANCE;
/// Routines of the dungeons' module.
const LEAVE: usize = MODULE + 12;
const STEP: usize = MODULE + 15;

impl Reader<'_> {
    fn link(&mut self, link: Link) {
        self.feature = self.feature.clone().linked(link);
    }

    pub(super) fn call(&mut self, it: &Instruction) -> Option<String> {
        let (release, code, [a, x, _]) = (self.release, self.code, self.registers);
        let is = |entry: Entry| it.operand == entry as usize;
        let stored = self.stored.clone();
        let stored = |address| stored.get(&address).copied();
        let is_for_all = code.marked_at::<0>(it.next, "E6 44").is_some();
        self.has_key = is(Entry::Key) || is(Entry::Capital);
        let mut ask = |question: &str, if_so| self.question = Some((question.to_owned(), if_so));
        let is_search =
            code.marked_at::<0>(it.operand, "8D ?? ?? A9 01 85 44 A6 44 A9 ?? 20 BD 08").is_some();
        if is(Entry::Carries) || is_search {
            ask(&format!("a member carries {}", with_power(release, a?)), Op::Bcc);
        } else if is(Entry::Afford) {
            ask(&format!("that member has {} gold", self.amount), Op::Bcc);
        } else if is(Entry::Line) {
            ask("an answer is typed", Op::Bcc);
        } else if is(Entry::Member) {
            ask("a member is chosen", Op::Bcc);
        } else if is(Entry::Picture) {
            self.link(pictures::link(x?));
        } else if is(Entry::Give) {
            let item = stored(ITEM)?;
            if !is_for_all {
                ask("one had room", Op::Bcc);
            }
            let name = release.names.item(item);
            self.link(Link::row("items", item));
            self.subject = Some(name.clone());
            let who = if is_for_all { "Each member" } else { "The first member" };
            return Some(format!("{who} with room gets {name}"));
        } else if is(Entry::Fight) {
            if stored(IS_CIVIL_WAR) == Some(1) {
                return Some("The party fights among itself".to_owned());
            }
            let group = |index| Some((stored(MONSTERS + index)?, stored(COUNTS + index)?));
            let groups: Vec<_> = (0..=stored(LAST_GROUP)?.into()).map_while(group).collect();
            groups.iter().for_each(|&(monster, _)| self.link(Link::row("monsters", monster)));
            let groups: Vec<_> = groups.iter().map(|it| release.names.group(it.0, it.1)).collect();
            let title = places::caption(code).filter(|_| groups.len() > 1);
            self.subject = self.subject.take().or(title).or(groups.first().cloned());
            return Some(format!("A fight with {}", groups.join(", ")));
        } else if is(Entry::Hurt) {
            let who = if is_for_all { "Each member" } else { "A member" };
            return Some(match stored(SPECIAL_ATTACK) {
                Some(5) => format!("{who} is possessed"),
                _ => format!("{who} loses {} hit points", stored(DAMAGE)?),
            });
        } else if is(Entry::Pay) {
            return Some(format!("The member pays {} gold", self.amount));
        } else if is(Entry::Add) {
            // The gold lies sixteen bytes after the experience.
            let is_first = code.marked_at::<0>(it.next, "A5 67 18 69 10").is_some();
            let what = if is_first { "experience points" } else { "gold" };
            return Some(format!("Each living member gains {} {what}", self.amount));
        } else if is(Entry::Travel) && a? == 1 {
            let level = stored(LEVEL)?.to_string();
            self.feature.targets.push(Target { map: level.clone(), square: None });
            return Some(format!("The party enters level {level}"));
        } else if is(Entry::Travel) {
            return Some("The party is back in the city".to_owned());
        } else if is(Entry::Level) {
            return Some("The party is taken to the next level".to_owned());
        } else if it.operand == LEAVE {
            let square = self.lead(city::ID, stored(EXIT)?, stored(EXIT + 1)?);
            return Some(format!("The party comes out in the city, at {square}"));
        } else if it.operand == STEP {
            return Some("The party steps back".to_owned());
        }
        None
    }
}
