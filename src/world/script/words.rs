//! The commands and functions. A function may also stand as a command.

use anyhow::{Context, Result, bail, ensure};

use super::opcodes::Op;
use super::tokens::{Token, Tokens};
use super::{Compiler, Kind};
use crate::text::DC;
use crate::town::Formula;
use crate::world::place::unknown;
use crate::world::state::{self, hero};
use crate::world::text::letters;

const MOST_GROUPS: usize = 3;
const MOST_CHOICES: u16 = 9;
const LONGEST_ANSWER: usize = 18;
/// The engine reads text into a page.
const LONGEST_PIECE: usize = 250;

#[derive(Clone, Copy)]
enum Takes {
    Nothing,
    Number,
    /// By name or by number.
    Thing(Kind),
    /// By name alone, since a wrong number would run or draw anything.
    Name(Kind),
    Question,
}

const SIMPLE: [(&str, Takes, Op); 21] = [
    ("stop", Takes::Nothing, Op::Stop),
    ("clear", Takes::Nothing, Op::Clear),
    ("wait", Takes::Nothing, Op::Wait),
    ("pause", Takes::Nothing, Op::Pause),
    ("back", Takes::Nothing, Op::Back),
    ("save", Takes::Nothing, Op::Save),
    ("win", Takes::Nothing, Op::Win),
    ("any-hero", Takes::Nothing, Op::AnyHero),
    ("ask-hero", Takes::Nothing, Op::AskHero),
    ("hurt", Takes::Number, Op::Hurt),
    ("pay", Takes::Number, Op::Pay),
    ("random", Takes::Number, Op::Random),
    ("member", Takes::Number, Op::Select),
    ("has", Takes::Thing(Kind::Item), Op::Has),
    ("give", Takes::Thing(Kind::Item), Op::Give),
    ("take", Takes::Thing(Kind::Item), Op::Take),
    ("picture", Takes::Name(Kind::Picture), Op::Picture),
    ("play", Takes::Name(Kind::Tune), Op::Play),
    ("call", Takes::Name(Kind::Script), Op::Call),
    ("confirm", Takes::Question, Op::Confirm),
    ("ask", Takes::Question, Op::Ask),
];
const RULES: [&str; 3] = ["healing-potion", "magic-potion", "wand"];
const OTHERS: [&str; 10] =
    ["say", "said", "choose", "heal", "chance", "roll", "best", "fight", "go", "move"];

impl Compiler<'_> {
    pub(super) fn command(&mut self, word: &str) -> Result<()> {
        // Brackets are optional here, and `hurt (a + b) / 2` has some of its own.
        let in_brackets = self.tokens.is_bracketed() && self.tokens.take("(");
        let depth = self.code.depth;
        self.word(word)?;
        if self.code.depth > depth {
            self.code.op(Op::Drop);
        }
        if in_brackets { self.tokens.expect(")") } else { Ok(()) }
    }

    /// After its opening bracket.
    pub(super) fn function(&mut self, word: &str) -> Result<()> {
        let depth = self.code.depth;
        self.word(word)?;
        ensure!(self.code.depth > depth, "`{word}` gives no number. Put it on a line of its own");
        self.tokens.expect(")")
    }

    fn has_argument(&self) -> bool {
        self.tokens.peek(0).is_some_and(|token| *token != Token::Sign(")"))
    }

    fn word(&mut self, word: &str) -> Result<()> {
        if let Some(&(_, takes, op)) = SIMPLE.iter().find(|(name, ..)| *name == word) {
            self.argument(takes)?;
            self.code.op(op);
            return Ok(());
        }
        match word {
            "say" => self.argument(Takes::Question)?,
            "said" => self.said()?,
            "choose" => self.choose()?,
            "fight" => self.fight()?,
            "go" => self.go()?,
            "move" => self.pair(Op::Move)?,
            "roll" => self.pair(Op::Roll)?,
            "heal" => {
                let skip = self.unless_alive();
                self.assignment("hits", "+=")?;
                self.code.land(skip);
            }
            "chance" => {
                self.expression()?;
                self.code.with(100, Op::Random);
                self.code.op(Op::Greater);
            }
            "best" => {
                let name = self.tokens.name()?;
                let fix = "It takes one such as `luck` or `spot`";
                let field = hero::field(&name)
                    .ok_or_else(|| unknown("field", &name, hero::FIELDS.into_iter(), fix));
                self.code.with(field? as u16, Op::Best);
            }
            _ if RULES.contains(&word) => {
                self.expression()?;
                self.code.with(Formula::named(word)?.number().into(), Op::Rule);
            }
            _ => {
                let known = SIMPLE.iter().map(|it| it.0).chain(RULES).chain(OTHERS);
                let fix =
                    "To run a script, write `call` first. docs/world-scripts.md lists the commands";
                return Err(unknown(
                    "command",
                    word,
                    known.chain(["if", "else", "end", "while", "each"]),
                    fix,
                ));
            }
        }
        Ok(())
    }

    fn argument(&mut self, takes: Takes) -> Result<()> {
        match takes {
            Takes::Nothing => {}
            Takes::Number => self.expression()?,
            Takes::Thing(kind) => self.thing(kind)?,
            Takes::Name(kind) => {
                let number = self.scope.number_of(kind, &self.tokens.name()?)?;
                self.code.push(number);
            }
            Takes::Question => {
                let text = if self.has_argument() { self.tokens.text()? } else { String::new() };
                self.say(&text)?;
            }
        }
        Ok(())
    }

    fn pair(&mut self, op: Op) -> Result<()> {
        self.expression()?;
        self.tokens.expect(",")?;
        self.expression()?;
        self.code.op(op);
        Ok(())
    }

    fn say(&mut self, text: &str) -> Result<()> {
        let (mut format, mut rest) = (Vec::new(), text);
        ensure!(
            text.matches('[').count() == text.matches(']').count(),
            "a [ starts underlined text, and needs its ]"
        );
        loop {
            let (plain, after) = rest.split_once('{').map_or((rest, None), |(a, b)| (a, Some(b)));
            format.extend(letters(&plain.replace('%', "%%"))?);
            let Some(after) = after else { break };
            let (inside, after) = after.split_once('}').context("a { in the text needs its }")?;
            rest = after;
            if inside.trim().eq_ignore_ascii_case("hero") {
                format.extend(letters("%h")?);
                continue;
            }
            self.write(&std::mem::take(&mut format));
            let outer = std::mem::replace(&mut self.tokens, Tokens::of(inside)?);
            let is_item = self.tokens.take("item");
            if is_item {
                self.thing(Kind::Item)?
            } else {
                self.expression()?
            }
            std::mem::replace(&mut self.tokens, outer).finish()?;
            self.code.op(if is_item { Op::WriteItem } else { Op::WriteNumber });
        }
        self.write(&format);
        self.code.op(Op::EndLine);
        Ok(())
    }

    /// In pieces, none of which ends in the middle of a `%` code.
    fn write(&mut self, mut format: &[u8]) {
        while !format.is_empty() {
            let mut length = 0;
            while length < format.len().min(LONGEST_PIECE) {
                length += if format[length] == b'%' | 0x80 { 2 } else { 1 };
            }
            self.code.op(Op::Write);
            self.code.bytes.extend(format[..length].iter().chain(&[DC]));
            format = &format[length..];
        }
    }

    fn said(&mut self) -> Result<()> {
        self.one_said()?;
        while self.tokens.take(",") {
            self.code.op(Op::Not);
            self.short_circuit(1, Self::one_said)?;
        }
        Ok(())
    }

    fn one_said(&mut self) -> Result<()> {
        let word = deunicode::deunicode(&self.tokens.text()?).to_ascii_uppercase();
        ensure!(
            (1..=LONGEST_ANSWER).contains(&word.len()),
            "a player can type 1 to {LONGEST_ANSWER} letters. Look for one word of the answer"
        );
        self.code.op(Op::Said);
        self.code.bytes.extend(letters(&word)?.into_iter().chain([DC]));
        Ok(())
    }

    fn choose(&mut self) -> Result<()> {
        let mut count = 0;
        while count == 0 || self.tokens.take(",") {
            count += 1;
            ensure!(count <= MOST_CHOICES, "there may be up to {MOST_CHOICES} choices");
            let text = self.tokens.text()?;
            self.say(&format!("[{count}] {text}"))?;
        }
        self.code.with(count, Op::Choose);
        Ok(())
    }

    /// With no groups named, they are the maze's wanderers.
    fn fight(&mut self) -> Result<()> {
        let mut groups = 0;
        while if groups == 0 { self.has_argument() } else { self.tokens.take(",") } {
            groups += 1;
            ensure!(groups <= MOST_GROUPS, "a fight has up to {MOST_GROUPS} groups");
            self.thing(Kind::Monster)?;
            ensure!(self.tokens.take(","), "give each monster a count, as in `fight(rat, 3)`");
            self.expression()?;
            self.code.op(Op::AddGroup);
        }
        if groups == 0 {
            self.code.op(Op::Wanderers);
        }
        self.code.op(Op::Fight);
        Ok(())
    }

    /// A maze that is named is entered at a sign. One that is computed is entered at the same square.
    fn go(&mut self) -> Result<()> {
        let named = match self.tokens.peek(0) {
            Some(Token::Name(name)) => self.scope.find(Kind::Place, name).map(|_| name.clone()),
            _ => None,
        };
        self.thing(Kind::Place)?;
        self.code.op(Op::Go);
        let sign = self.tokens.take(",").then(|| self.tokens.text()).transpose()?;
        let landing = match named {
            Some(name) => self.scope.landing(&name, sign.as_deref())?,
            None if sign.is_some() => bail!("only a maze that is named has signs. Use `move x, y`"),
            None => None,
        };
        if let Some(landing) = landing {
            self.code.push(landing.x);
            self.code.with(landing.y, Op::Move);
            self.code.push(state::named("facing") as u16);
            self.code.with(landing.facing, Op::Store);
        }
        Ok(())
    }
}
