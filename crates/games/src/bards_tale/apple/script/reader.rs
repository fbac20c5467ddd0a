//! What the phrases of an event's code mean. It follows the constants that the code loads and stores.

use std::collections::HashMap;

use winesap_machine::cpu::opcodes::{Mode, Op};
use winesap_research::map::{Feature, Side, Square, Target};

use super::super::code::{Code, Entry, Instruction, address};
use super::super::{MODULE, Release};
use crate::bards_tale::{city, level};
use crate::search::text_of;

// The game's variables.
const NORTH: usize = 0x00;
const EAST: usize = 0x01;
/// What it means that one of these is not zero.
const FLAGS: [(usize, &str); 4] = [
    (0x4B, "the party has run away"),
    (0xEB, "it is night"),
    (0xF6, "the bard is playing"),
    (0xFE, "the last foe has been beaten"),
];
/// A count of messages, and the name of a member. The steps do not speak of empty places.
const NEVER_ZERO: [&str; 2] = ["E6 1D", "A0 00 B1 0F"];
const PASSES_THE_DEAD: &str = "C9 03 90 ?? C9 06";

pub(super) struct Meaning {
    /// A sentence without its end, or a condition.
    pub(super) does: String,
    /// With its address.
    pub(super) text: Option<(String, usize)>,
    pub(super) next: Option<usize>,
    pub(super) branch: Option<usize>,
}

impl Meaning {
    pub(super) fn branch(condition: &str, it: &Instruction) -> Self {
        Self {
            does: condition.to_owned(),
            text: None,
            next: Some(it.next),
            branch: Some(it.operand),
        }
    }
}

pub(super) struct Reader<'a> {
    pub(super) release: &'a Release<'a>,
    pub(super) code: &'a Code,
    map: &'a str,
    pub(super) feature: Feature,
    /// The item or the monster that the event is about.
    pub(super) subject: Option<String>,
    /// A, X and Y, where they are known.
    pub(super) registers: [Option<u8>; 3],
    pub(super) stored: HashMap<usize, u8>,
    /// What the next branch asks, and the branch that is taken if that is so.
    pub(super) question: Option<(String, Op)>,
    pub(super) has_key: bool,
    pub(super) amount: u64,
    /// The branch just before this instruction.
    last_branch: Option<Op>,
}

fn opposite(branch: Op) -> Option<Op> {
    let pairs = [[Op::Beq, Op::Bne], [Op::Bne, Op::Beq], [Op::Bcc, Op::Bcs], [Op::Bcs, Op::Bcc]];
    pairs.iter().find(|pair| pair[0] == branch).map(|pair| pair[1])
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        release: &'a Release<'a>,
        code: &'a Code,
        map: &'a str,
        feature: Feature,
    ) -> Self {
        let (registers, stored) = Default::default();
        let (subject, question, last_branch) = (None, None, None);
        Self {
            release,
            code,
            map,
            feature,
            subject,
            registers,
            stored,
            question,
            last_branch,
            has_key: false,
            amount: 0,
        }
    }

    /// Instructions come in the order of their addresses. It fails on text that is damaged. A branch
    /// that is always taken is turned into a jump.
    pub(super) fn read(&mut self, at: usize, it: &mut Instruction) -> Option<Option<Meaning>> {
        let last_branch =
            std::mem::replace(&mut self.last_branch, (it.mode == Mode::Rel).then_some(it.op));
        if it.mode == Mode::Rel {
            let follows = |pattern: &&str| {
                self.code
                    .marked_at::<0>(at.saturating_sub(pattern.split(' ').count()), pattern)
                    .is_some()
            };
            let is_taken = match NEVER_ZERO.iter().any(follows) {
                true => Some(it.op == Op::Bne),
                false if follows(&PASSES_THE_DEAD) => Some(false),
                false => {
                    last_branch.is_some_and(|last| opposite(last) == Some(it.op)).then_some(true)
                }
            };
            if let Some(is_taken) = is_taken {
                (it.op, it.mode) = (if is_taken { Op::Jmp } else { Op::Nop }, Mode::Abs);
                return Some(None);
            }
            let Some((question, if_so)) = self.question.take() else { return Some(None) };
            let word = [(Some(if_so), "If"), (opposite(if_so), "Unless")];
            let word = word.into_iter().find(|(op, _)| *op == Some(it.op));
            return Some(word.map(|(_, word)| Meaning::branch(&format!("{word} {question}"), it)));
        }
        let next = (it.op != Op::Jmp).then_some(it.next);
        if let Some(meaning) = self.phrase(at, it) {
            return Some(Some(meaning));
        }
        let mut text = None;
        let does = match (it.op, self.registers) {
            (Op::Jsr, [_, Some(x), Some(y)]) if it.operand == Entry::Print as usize => {
                let start = address([x, y]);
                let code = if start < MODULE { &self.release.program } else { self.code };
                text = Some((code.text(start)?, start)).filter(|(text, _)| !text.is_empty());
                text.is_some().then(|| "Shows this".to_owned())
            }
            (Op::Jsr | Op::Jmp, _) => self.call(it),
            _ => self.track(at, it),
        };
        if it.op == Op::Jsr {
            self.registers = [None; 3];
        }
        Some(does.map(|does| Meaning { does, text, next, branch: None }))
    }

    /// The phrases of several instructions.
    fn phrase(&mut self, at: usize, it: &Instruction) -> Option<Meaning> {
        let (code, names) = (self.code, &self.release.names);
        let is = |pattern| code.marked_at::<0>(at, pattern).is_some();
        let mut ask = |question: String| self.question = Some((question, Op::Beq));
        let word = |start, last: u8| code.bytes(start, usize::from(last) + 1).map(text_of);
        let does = |does: &str| {
            Some(Meaning { does: does.to_owned(), text: None, next: Some(it.next), branch: None })
        };
        if let Some([last, low, high]) = code.marked_at(at, "A2 == BD 80 03 DD == ==") {
            ask(format!("the answer is {}", word(address([low, high]), last)?));
        } else if let Some([last, low, high]) = code.marked_at(at, "A2 == BD == == 49 FF DD 80 03")
        {
            let flipped =
                code.bytes(address([low, high]), usize::from(last) + 1)?.iter().map(|it| !it);
            ask(format!("the answer is {}", text_of(&flipped.collect::<Vec<_>>())));
        } else if let Some([a, b, c, d]) =
            code.marked_at(at, "BD == == 8D ?? ?? BD ?? ?? 8D ?? ?? BE == ==")
        {
            let (starts, lasts) = (address([a, b]), address([c, d]));
            let nth = |index| word(code.word(starts + 2 * index)?, code.byte(lasts + index)?);
            let words: Option<Vec<_>> = (0..lasts.checked_sub(starts)? / 2).map(nth).collect();
            ask(format!("the answers are, one by one, {}", words?.join(", ")));
        } else if let Some([class]) = code.marked_at(at, "A0 38 B1 0F C9 ==") {
            ask(format!("the member's class is {}", names.classes.get(usize::from(class))?));
        } else if let Some([item]) = code.marked_at(at, "A0 51 B1 0F C9 == F0") {
            ask(format!("a member carries {}", names.item(item)));
        } else if let Some([item, low, high]) = code.marked_at(
            at,
            "A0 51 B1 0F C9 == D0 ?? 88 B1 0F 29 0F C9 01 F0 ?? C8 C8 C8 C0 61 90 ?? 4C == ==",
        ) {
            let does = format!("Unless every member wears {}", names.item(item));
            return Some(Meaning {
                does,
                text: None,
                next: Some(at + 27),
                branch: Some(address([low, high])),
            });
        } else if let Some([low, high]) = code
            .marked_at(at, "A2 0B BD == == 9D D0 03")
            .or(code.marked_at(at, "A0 0B B9 == == 99 D0 03"))
        {
            let digits = code.bytes(address([low, high]), 12)?;
            self.amount = digits.iter().fold(0, |sum, &digit| 10 * sum + u64::from(digit));
        } else if let Some([skip]) = code.marked_at(at, "C9 B1 90 ?? C9 B7 B0 ==") {
            let (does, next) = ("Unless the key is a member's number".to_owned(), at + 8);
            return Some(Meaning {
                does,
                text: None,
                next: Some(next),
                branch: Some(next + usize::from(skip)),
            });
        } else if is("20 09 A6 A4 01 B1 6E 29 FB") {
            return does("The event is over until the level is entered again");
        } else if is("B1 0F 3D ?? ?? F0 ?? B1 0F 5D ?? ?? 91 0F") {
            return does(
                "All over the level, walls and doors change places, and secret doors vanish",
            );
        }
        None
    }

    fn track(&mut self, at: usize, it: &Instruction) -> Option<String> {
        let constant = (it.mode == Mode::Imm).then_some(it.operand as u8);
        let register = match it.op {
            Op::Ldx | Op::Stx | Op::Tax | Op::Inx | Op::Dex => 1,
            Op::Ldy | Op::Sty | Op::Tay | Op::Iny | Op::Dey => 2,
            _ => 0,
        };
        match it.op {
            Op::Sta | Op::Stx | Op::Sty if matches!(it.mode, Mode::Zp | Mode::Abs) => {
                let value = self.registers[register]?;
                self.stored.insert(it.operand, value);
                return self.store(at, it.operand, value);
            }
            Op::Cmp if self.has_key && matches!(constant, Some(0xC1..=0xDA)) => {
                self.question = Some((format!("the key is {}", text_of(&[constant?])), Op::Beq));
            }
            Op::Cmp
            | Op::Cpx
            | Op::Cpy
            | Op::Inc
            | Op::Dec
            | Op::Sta
            | Op::Stx
            | Op::Sty
            | Op::Clc
            | Op::Sec => {}
            _ => {
                self.registers[register] =
                    constant.filter(|_| matches!(it.op, Op::Lda | Op::Ldx | Op::Ldy));
                let flag = FLAGS.iter().find(|flag| (Mode::Zp, flag.0) == (it.mode, it.operand));
                if let Some((_, meaning)) = flag {
                    self.question = Some(((*meaning).to_owned(), Op::Bne));
                }
            }
        }
        None
    }

    fn store(&mut self, at: usize, address: usize, value: u8) -> Option<String> {
        let is_followed = |by| self.code.marked_at::<0>(at + 2, by).is_some();
        let in_level = |list| level::square_at(address.checked_sub(level::LOAD_ADDRESS + list)?);
        if address == NORTH && !is_followed("85 01") && !is_followed("A9 ?? 85 01") {
            self.stored.remove(&NORTH);
            Some(format!("The party is moved to {value}N"))
        } else if address == EAST {
            let Some(north) = self.stored.remove(&NORTH) else {
                return Some(format!("The party is moved to {value}E"));
            };
            let map = if is_followed("A9 00 4C 90 08") { city::ID } else { self.map };
            Some(format!("The party is moved to {}", self.lead(map, north, value)))
        } else if let Some(Square { x, y }) = in_level(0) {
            let wall =
                |side| ["open", "wall", "door", "secret door"][level::wall(value, side) as usize];
            let side = |side: Side| format!("{} {}", side.name(), wall(side));
            Some(format!("The sides of {y}N {x}E become: {}", Side::ALL.map(side).join(", ")))
        } else {
            let Square { x, y } = in_level(level::FLAGS)?;
            Some(match value {
                level::AWAY_FROM_ENTRANCE => {
                    format!("Stairs to the next level appear at {y}N {x}E")
                }
                _ => format!("The flags of {y}N {x}E become ${value:02X}"),
            })
        }
    }

    pub(super) fn lead(&mut self, map: &str, north: u8, east: u8) -> String {
        let square = Some(Square { x: east.into(), y: north.into() });
        self.feature.targets.push(Target { map: map.to_owned(), square });
        format!("{north}N {east}E")
    }
}
