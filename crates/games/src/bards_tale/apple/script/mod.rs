//! An event as numbered steps. The game has no scripts: each event is machine code, but all are
//! written in the same few phrases.

mod calls;
mod reader;

use std::collections::BTreeMap;

use reader::{Meaning, Reader};
use winesap_machine::cpu::opcodes::{Mode, Op};
use winesap_research::map::{Feature, Step};

use super::code::{Code, Instruction};
use super::{Release, goods, places};

/// Longer code is no event.
const MOST_INSTRUCTIONS: usize = 1000;

/// Events know an item by its power.
pub(super) fn with_power(release: &Release<'_>, power: u8) -> String {
    let powers = goods::powers(release).unwrap_or_default();
    let item = powers.iter().position(|&it| it == power);
    item.map_or(format!("an item of power {power}"), |it| release.names.item(it as u8))
}

struct Flow {
    instructions: BTreeMap<usize, Instruction>,
    meanings: BTreeMap<usize, Meaning>,
}

impl Flow {
    /// The first instruction that means something, from this address on. Other branches are those
    /// of loops, and are not taken.
    fn step_from(&self, mut address: usize) -> Option<usize> {
        for _ in 0..MOST_INSTRUCTIONS {
            let it = self.instructions.get(&address).filter(|it| it.op != Op::Rts)?;
            if self.meanings.contains_key(&address) {
                return Some(address);
            }
            address = if it.op == Op::Jmp { it.operand } else { it.next };
        }
        None
    }

    /// The steps that can follow one: the usual one, and the one that its condition leads to.
    fn after(&self, address: usize) -> [Option<usize>; 2] {
        let meaning = &self.meanings[&address];
        [meaning.next, meaning.branch].map(|it| self.step_from(it?))
    }
}

/// Gives a square the steps, links and label of its code. Nothing is given if the code is damaged.
pub(super) fn describe(
    release: &Release<'_>,
    code: &Code,
    map: &str,
    feature: &mut Feature,
) -> Option<()> {
    let mut instructions = code.whole().filter(|it| it.len() < MOST_INSTRUCTIONS)?;
    let mut reader = Reader::new(release, code, map, feature.clone());
    let mut meanings = BTreeMap::new();
    for (&address, instruction) in &mut instructions {
        meanings.extend(reader.read(address, instruction)?.map(|it| (address, it)));
    }
    let mut flow = Flow { instructions, meanings };

    // A branch that is not understood matters if it leads to another step.
    let unknown = flow.instructions.iter().filter(|&(address, it)| {
        let leads_on = it.mode == Mode::Rel && it.operand > *address;
        leads_on
            && !flow.meanings.contains_key(address)
            && flow.step_from(it.next) != flow.step_from(it.operand)
    });
    let unknown: Vec<_> =
        unknown.map(|(&at, it)| (at, Meaning::branch("In some cases", it))).collect();
    flow.meanings.extend(unknown);

    let (mut reached, mut open) = (Vec::new(), Vec::from_iter(flow.step_from(code.start)));
    while let Some(address) = open.pop() {
        if !reached.contains(&address) {
            reached.push(address);
            open.extend(flow.after(address).into_iter().flatten());
        }
    }
    reached.get_mut(1..)?.sort_unstable();
    let number = |address| reached.iter().position(|&it| Some(it) == address).map(|it| it + 1);
    let go = |to: Option<usize>| to.map_or("it ends".to_owned(), |it| format!("go to step {it}"));
    let steps = reached.iter().zip(1..).map(|(&address, own)| {
        let (meaning, [mut next, mut branch]) =
            (&flow.meanings[&address], flow.after(address).map(number));
        let mut does = meaning.does.clone();
        // A branch to the very next step reads better the other way round.
        for (word, opposite) in [("If", "Unless"), ("Unless", "If")] {
            if let Some(rest) = meaning.does.strip_prefix(word).filter(|_| branch == Some(own + 1))
            {
                (does, next, branch) = (format!("{opposite}{rest}"), branch, next);
            }
        }
        does += &meaning.branch.map_or(".".to_owned(), |_| format!(", {}.", go(branch)));
        if next != Some(own + 1) && (next.is_some() || own < reached.len()) {
            let when = if meaning.branch.is_some() { "Otherwise" } else { "Then" };
            does += &format!(" {when} {}.", go(next));
        }
        let (text, at) = meaning.text.clone().unzip();
        Step { number: own, does, text, at: code.locate(at.unwrap_or(address)) }
    });
    let steps = steps.collect();

    *feature = Feature { steps, label: reader.subject.or(places::caption(code)), ..reader.feature };
    Some(())
}
