//! Compiles a script to bytecode. `docs/world-scripts.md` gives the language.

mod expressions;
mod opcodes;
mod tokens;
mod words;

use anyhow::{Context, Result, bail, ensure};

use super::place::Place;
use super::state::hero;
use opcodes::{Code, Op, OpenJump};
pub(super) use tokens::dice;
use tokens::{Token, Tokens};

/// A jump's distance is a signed word.
const LONGEST: usize = 30_000;
/// What `game/script.c` leaves each script of its stack.
const STACK_SHARE: usize = 12;
const DEEPEST_BLOCK: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Item,
    Monster,
    Place,
    Picture,
    Tune,
    Script,
}

/// Where the party is put in a maze.
pub(super) struct Landing {
    pub(super) x: u16,
    pub(super) y: u16,
    pub(super) facing: u16,
}

/// What a script can name.
pub(super) trait Scope {
    fn find(&self, kind: Kind, name: &str) -> Option<u16>;
    /// The same, for one that is used. The error says what might have been meant.
    fn number_of(&mut self, kind: Kind, name: &str) -> Result<u16>;
    /// Whether an earlier line has named it.
    fn is_variable(&self, name: &str) -> bool;
    /// One of the world's own. Any name is one, but some script must set it.
    fn variable(&mut self, name: &str, is_set: bool, at: &Place) -> u16;
    /// None for a town.
    fn landing(&self, place: &str, sign: Option<&str>) -> Result<Option<Landing>>;
}

enum Block {
    /// The jump to the next branch, until `else` has come, and those to the end.
    If {
        next: Option<OpenJump>,
        ends: Vec<OpenJump>,
    },
    While {
        start: usize,
        end: OpenJump,
    },
    /// The member's number is on the stack.
    Each {
        start: usize,
        end: OpenJump,
        skip: Option<OpenJump>,
    },
}

struct Compiler<'a> {
    scope: &'a mut dyn Scope,
    code: Code,
    tokens: Tokens,
    at: Place,
    blocks: Vec<(Block, Place)>,
    /// Of the expression that is being read.
    nesting: usize,
}

/// `at` is the place of the script's first line.
pub(super) fn compile(text: &str, at: &Place, scope: &mut dyn Scope) -> Result<Vec<u8>> {
    let (code, tokens, blocks) = Default::default();
    let mut compiler = Compiler { scope, code, tokens, at: at.clone(), blocks, nesting: 0 };
    let mut lines = text.lines().enumerate().peekable();
    while let Some((number, line)) = lines.next() {
        // A line that begins with a quote goes on with the text that ends the one before.
        let mut line = line.trim().to_owned();
        while let Some((_, more)) =
            lines.next_if(|(_, more)| line.ends_with('"') && more.trim_start().starts_with('"'))
        {
            line.pop();
            line.push(' ');
            line.push_str(&more.trim()[1..]);
        }
        compiler.at = at.lines_on(number);
        let outcome = compiler.line(&line);
        compiler.at.locate(outcome)?;
    }
    if let Some((_, opened)) = compiler.blocks.last() {
        return Err(opened.error("this has no `end`"));
    }
    compiler.code.op(Op::Stop);
    Ok(compiler.code.bytes)
}

impl Compiler<'_> {
    fn line(&mut self, line: &str) -> Result<()> {
        self.tokens = Tokens::of(line)?;
        if self.tokens.peek(0).is_some() {
            self.statement()?;
        }
        self.tokens.finish()?;
        ensure!(self.code.bytes.len() <= LONGEST, "the script is too long. Split it, with `call`");
        ensure!(
            self.code.deepest <= STACK_SHARE && self.blocks.len() <= DEEPEST_BLOCK,
            "this is nested too deeply. Work a part of it out first, in a variable or another script"
        );
        Ok(())
    }

    fn statement(&mut self) -> Result<()> {
        let word = match self.tokens.next()? {
            Token::Name(word) => word,
            other => bail!("a line cannot begin with {other}. To show text, write `say` first"),
        };
        if let Some(sign) = ["=", "+=", "-="].into_iter().find(|sign| self.tokens.take(sign)) {
            return self.assignment(&word, sign);
        }
        let block = match word.as_str() {
            "if" => Block::If { next: Some(self.condition()?), ends: Vec::new() },
            "while" => Block::While { start: self.code.bytes.len(), end: self.condition()? },
            "each" => self.each()?,
            "else" => return self.otherwise(),
            "end" => return self.end(),
            _ => return self.command(&word),
        };
        self.blocks.push((block, self.at.clone()));
        Ok(())
    }

    fn condition(&mut self) -> Result<OpenJump> {
        self.expression()?;
        self.tokens.take("then");
        Ok(self.code.jump(Op::JumpUnless))
    }

    fn each(&mut self) -> Result<Block> {
        let only_living = self.tokens.take("hero");
        ensure!(
            only_living || self.tokens.take("member"),
            "write `each hero` for the living, or `each member` for all"
        );
        self.code.push(0);
        let start = self.code.bytes.len();
        self.code.op(Op::Copy);
        self.code.op(Op::Select);
        let end = self.code.jump(Op::JumpUnless);
        Ok(Block::Each { start, end, skip: only_living.then(|| self.unless_alive()) })
    }

    fn unless_alive(&mut self) -> OpenJump {
        self.code.with(hero::HITS as u16, Op::LoadField);
        self.code.jump(Op::JumpUnless)
    }

    fn otherwise(&mut self) -> Result<()> {
        let Some((Block::If { next: Some(next), mut ends }, opened)) = self.blocks.pop() else {
            bail!("this `else` belongs to no `if`. An `end` may be missing before it");
        };
        ends.push(self.code.jump(Op::Jump));
        self.code.land(next);
        let next = self.tokens.take("if").then(|| self.condition()).transpose()?;
        self.blocks.push((Block::If { next, ends }, opened));
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        let code = &mut self.code;
        match self.blocks.pop().context("this `end` closes nothing. Take it out")?.0 {
            Block::If { next, ends } => ends.into_iter().chain(next).for_each(|it| code.land(it)),
            Block::While { start, end } => {
                code.jump_back(start);
                code.land(end);
            }
            Block::Each { start, end, skip } => {
                skip.into_iter().for_each(|skip| code.land(skip));
                code.with(1, Op::Add);
                code.jump_back(start);
                code.land(end);
                code.op(Op::Drop);
            }
        }
        Ok(())
    }

    fn assignment(&mut self, name: &str, sign: &str) -> Result<()> {
        let (number, load, store) = self.storage(name, true)?;
        self.code.push(number);
        if sign != "=" {
            self.code.with(number, load);
        }
        self.expression()?;
        match sign {
            "+=" => self.code.op(Op::Add),
            "-=" => self.code.op(Op::Subtract),
            _ => {}
        }
        self.code.op(store);
        Ok(())
    }
}
