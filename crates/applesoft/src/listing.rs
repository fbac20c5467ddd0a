//! Reads a program from a file as people save them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use winesap_plaintext::escape;

use crate::directives::{DIRECTIVE, Directives};
use crate::program::{LINE_OVERHEAD, USUAL_ADDRESS};
use crate::tokenizer::with_offsets;
use crate::{Program, token, tokenize};

const LAST_LINE_NUMBER: u16 = 63_999;
/// Applesoft steps through a line with a one-byte index.
const MOST_TOKENS: usize = 250;
/// No real line or file comes near these.
const MOST_CHARACTERS: usize = 4_000;
const MOST_BYTES: usize = 1 << 20;
/// Old systems fill up a file's last block with these.
const PADDING: [char; 2] = ['\0', '\x1A'];
/// Holds the place of an escaped byte while its line is tokenised. It is part of no keyword.
const PLACEHOLDER: u8 = 0xFF;

#[derive(Default)]
pub struct Listing {
    name: String,
    pub program: Program,
    /// The line of the file on which each numbered line stands.
    places: BTreeMap<u16, usize>,
    /// What the user should know of how the file was read.
    pub notices: Vec<String>,
    directives: Directives,
    /// The row of each of the program's lines.
    rows: Vec<usize>,
}

impl Listing {
    /// Takes text or a tokenised program. `name` is for messages.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= MOST_BYTES, "{name}: a program's file may have up to 1 MiB");
        let mut listing = Self { name: name.to_owned(), ..Self::default() };
        let text = text_of(bytes);
        match text.contains(is_binary).then(|| Program::from_file(bytes)).flatten() {
            Some(program) => listing.program = program,
            None => listing.enter(&text)?,
        }
        Ok(listing)
    }

    /// Whether a file is text, and not a tokenised program or other data.
    pub fn is_text(bytes: &[u8]) -> bool {
        let text = text_of(bytes);
        !text.is_empty() && !text.contains(is_binary)
    }

    /// Where the program was saved from, if the listing says.
    pub fn address(&self) -> Option<u16> {
        self.directives.address
    }

    /// The bytes of the program's file. `address` counts unless the listing gives its own.
    pub fn image(&self, address: Option<u16>) -> Vec<u8> {
        let mut image = self.program.image(self.address().or(address).unwrap_or(USUAL_ADDRESS));
        let mut at = 0;
        for ((_, tokens), row) in self.program.lines().iter().zip(&self.rows) {
            if let Some(link) = self.directives.links.get(&(row - 1)) {
                image[at..at + 2].copy_from_slice(&link.to_le_bytes());
            }
            at += LINE_OVERHEAD + tokens.len();
        }
        if let Some(end) = &self.directives.end {
            image.splice(at.., end.iter().copied());
        }
        image
    }

    /// The file's name, and where in the file the line with this number is.
    pub fn place(&self, number: u16) -> String {
        self.places.get(&number).map_or(self.name.clone(), |&row| self.row(row))
    }

    fn row(&self, row: usize) -> String {
        format!("{}, line {row}", self.name)
    }

    fn enter(&mut self, text: &str) -> Result<()> {
        let text = text.replace("\r\n", "\n");
        for (row, line) in (1..).zip(text.split(['\n', '\r'])) {
            if let Some(directive) = line.trim_start().strip_prefix(DIRECTIVE) {
                self.directives.add(row, directive).with_context(|| self.row(row))?;
            }
        }
        let mut lines = Vec::new();
        for (row, text) in statement_rows(&text) {
            let line = numbered_line(&text, self.directives.as_listed);
            lines.push((row, line.with_context(|| self.row(row))?));
        }
        if !self.directives.as_listed {
            lines = self.as_typed(lines);
            ensure!(!lines.is_empty(), "{}: the file holds no program", self.name);
        }
        self.places = lines.iter().map(|(row, (number, _))| (*number, *row)).collect();
        let (rows, lines): (_, Vec<_>) = lines.into_iter().unzip();
        let tail = self.directives.end.as_ref().and_then(|end| end.get(2..));
        self.program = Program::from_lines(lines).with_tail(tail.unwrap_or_default());
        self.rows = rows;
        Ok(())
    }

    /// As at the keyboard, a line replaces any with its number, and a bare number deletes one.
    fn as_typed(&mut self, typed: Vec<(usize, Line)>) -> Vec<(usize, Line)> {
        let mut lines: BTreeMap<u16, (usize, Vec<u8>)> = BTreeMap::new();
        for (row, (number, tokens)) in typed {
            if let Some((earlier, old)) = lines.remove(&number)
                && old != tokens
            {
                let (here, verb) =
                    (self.row(row), if tokens.is_empty() { "deletes" } else { "replaces" });
                self.notices.push(format!("{here}: this {verb} the {number} on line {earlier}"));
            }
            if !tokens.is_empty() {
                lines.insert(number, (row, tokens));
            }
        }
        lines.into_iter().map(|(number, (row, tokens))| (row, (number, tokens))).collect()
    }
}

/// Its number and its tokens.
type Line = (u16, Vec<u8>);

fn text_of(bytes: &[u8]) -> String {
    let decoded = encoding_rs::UTF_8.decode(bytes).0;
    decoded.trim_end_matches(|c: char| PADDING.contains(&c) || c == '\r' || c == '\n').to_owned()
}

fn is_binary(c: char) -> bool {
    c == '\0' || c == char::REPLACEMENT_CHARACTER
}

/// What would be typed to enter the program, with the row of the file on which each line begins.
fn statement_rows(text: &str) -> Vec<(usize, String)> {
    let mut rows: Vec<(usize, String)> = Vec::new();
    for (row, text) in (1..).zip(text.split(['\n', '\r'])) {
        // A listing copied from the screen has the prompt before each line.
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ']');
        match rows.last_mut() {
            _ if text.is_empty() || is_comment(text) => {}
            None if text.trim_end().eq_ignore_ascii_case("NEW") => {}
            Some((_, line)) if text.starts_with(':') => line.push_str(text),
            _ => rows.push((row, text.to_owned())),
        }
    }
    rows.pop_if(|(_, text)| text.trim_end().eq_ignore_ascii_case("RUN"));
    rows
}

/// Applesoft keeps no line without a number, so people use such lines for notes.
fn is_comment(text: &str) -> bool {
    text.starts_with(['\'', '#', ';'])
        || text.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("REM"))
}

/// Whether a listing may have this line without asking that its lines be kept as listed.
pub(super) fn is_typeable(number: u16, tokens: &[u8], text: &str) -> bool {
    number <= LAST_LINE_NUMBER
        && (1..=MOST_TOKENS).contains(&tokens.len())
        && text.len() <= MOST_CHARACTERS
}

fn numbered_line(text: &str, as_listed: bool) -> Result<Line> {
    ensure!(
        !text.contains(is_binary),
        "this is neither a whole tokenised program nor text. Save a listing as UTF-8"
    );
    ensure!(as_listed || text.len() <= MOST_CHARACTERS, too_long());
    let (number, tokens) = typed_line(text)?;
    let last = if as_listed { u16::MAX } else { LAST_LINE_NUMBER };
    ensure!(number <= last.into(), "line numbers go up to {last}");
    ensure!(
        as_listed || tokens.len() <= MOST_TOKENS,
        "the line has {} bytes when tokenised, and the limit is {MOST_TOKENS}. Split it in two",
        tokens.len()
    );
    Ok((number as u16, tokens))
}

fn too_long() -> String {
    format!("the line is longer than {MOST_CHARACTERS} characters")
}

/// Its number and its tokens, whatever their size.
pub(super) fn typed_line(text: &str) -> Result<(u32, Vec<u8>)> {
    let (ascii, escapes) = to_ascii(text)?;
    let tokens = with_offsets(&ascii);
    let (digits, statements) =
        tokens.split_at(tokens.iter().take_while(|(byte, _)| byte.is_ascii_digit()).count());
    ensure!(
        !digits.is_empty(),
        "there is no line number. If this continues the line before, join the two"
    );
    let number = digits.iter().fold(0u32, |number, (digit, _)| {
        number.saturating_mul(10).saturating_add((digit - b'0').into())
    });
    Ok((number, statements.iter().map(|(byte, at)| *escapes.get(at).unwrap_or(byte)).collect()))
}

/// Undoes what word processors do: curly quotes, long dashes, tabs and other kinds of space. In
/// strings, `REM` and `DATA`, anything else that the Apple lacks becomes the nearest ASCII. Also
/// returns the escaped bytes, by their places.
fn to_ascii(text: &str) -> Result<(Vec<u8>, BTreeMap<usize, u8>)> {
    let (mut ascii, mut escapes) = (Vec::new(), BTreeMap::new());
    let (mut opening_quote, mut rest) = (None, text);
    while let Some(c) = rest.chars().next() {
        let escape = escape::leading(rest).and_then(|(it, after)| Some((escape::byte(it)?, after)));
        rest = escape.map_or(&rest[c.len_utf8()..], |(_, after)| after);
        if let Some(byte) = escape.map(|(byte, _)| byte).or(escape::pictured(c)) {
            ensure!(byte != 0, "a line cannot hold a zero byte, which would end it");
            escapes.insert(ascii.len(), byte);
            ascii.push(PLACEHOLDER);
            continue;
        }
        // Each of these has the line so far tokenised again.
        ensure!(c.is_ascii() || text.len() <= MOST_CHARACTERS, too_long());
        let nearest = match c {
            '\t' if opening_quote.is_none() => " ",
            _ if c.is_ascii() => &c.to_string(),
            '“' | '”' | '„' => "\"",
            '–' | '—' | '−' => "-",
            _ if c.is_whitespace() => " ",
            _ if is_verbatim(&ascii) => {
                &winesap_plaintext::nearest_ascii(c).unwrap_or("?").replace('"', "'")
            }
            _ => bail!("{c:?} is not an Applesoft character"),
        };
        if nearest == "\"" {
            match opening_quote.take() {
                None => opening_quote = Some(c),
                Some('"') if c != '"' && !tokenize(&ascii).contains(&token::REM) => bail!(
                    "the {c} may end the string or be part of it. Write \" to end it, or ' within it"
                ),
                Some(_) => {}
            }
        }
        ascii.extend(nearest.bytes());
    }
    Ok((ascii, escapes))
}

/// Whether what follows this text is kept as typed. Elsewhere a `?` would become `PRINT`.
fn is_verbatim(before: &[u8]) -> bool {
    tokenize(&[before, b"?"].concat()).ends_with(b"?")
}
