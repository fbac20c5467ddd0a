//! A text file as today's text, from which its very bytes can be made again.
//!
//! A file in its system's usual form needs no escapes. `docs/research/files.md` lists the escapes.

use anyhow::{Result, ensure};
use winesap_plaintext::escape;
use winesap_plaintext::escape::{escaped, pictured, visible};

use super::System;

const HIGH: u8 = 0x80;
const LARGEST_FILE: usize = 1 << 24;
/// Assemblers give the spaces within a comment the other high bit.
const OTHER_SPACE: char = '\u{A0}';
/// The first is the Apple's own.
const LINE_ENDS: [(&str, &[u8]); 3] = [("CR", b"\r"), ("LF", b"\n"), ("CRLF", b"\r\n")];

fn usual_bit(system: System) -> u8 {
    if system == System::Prodos { 0 } else { HIGH }
}

fn bit_escape(bit: u8) -> &'static str {
    if bit == HIGH { "‹high›" } else { "‹low›" }
}

pub fn decode(bytes: &[u8], system: System) -> String {
    let is_space = |byte: u8| byte & !HIGH == b' ';
    let mut text = String::new();
    let first = bytes.iter().find(|&&byte| byte != 0 && !is_space(byte));
    let mut bit = first.map_or(usual_bit(system), |byte| byte & HIGH);
    if bit != usual_bit(system) || bytes.contains(&(b' ' | bit ^ HIGH)) {
        text += bit_escape(bit);
    }
    let (name, line_end) = line_end_of(bytes);
    if line_end != b"\r" {
        text += &format!("‹{name}›");
    }
    let mut rest = bytes;
    while let Some(&byte) = rest.first() {
        let mut length = 1;
        if byte == 0 {
            length = rest.iter().take_while(|&&byte| byte == 0).count();
            text += &if length == 1 { escaped(0) } else { format!("‹00×{length}›") };
        } else if is_space(byte) && byte & HIGH != bit {
            text.push(OTHER_SPACE);
        } else {
            if byte & HIGH != bit {
                bit ^= HIGH;
                text += bit_escape(bit);
            }
            if rest.iter().take(line_end.len()).map(|byte| byte ^ bit).eq(line_end.iter().copied())
            {
                length = line_end.len();
                text.push('\n');
            } else {
                text.push(if byte ^ bit == b'\t' { '\t' } else { visible(byte) });
            }
        }
        rest = &rest[length..];
    }
    text
}

/// The one that most lines have.
fn line_end_of(bytes: &[u8]) -> (&'static str, &'static [u8]) {
    let count = |end: &[u8]| {
        bytes
            .windows(end.len())
            .filter(|it| it.iter().map(|byte| byte & !HIGH).eq(end.iter().copied()))
            .count()
    };
    let [returns, feeds, both] = LINE_ENDS.map(|(_, end)| count(end));
    let counts = [returns - both, feeds - both, both];
    // Reversed, because the last of equals is taken.
    LINE_ENDS[(0..3).rev().max_by_key(|&at| counts[at]).unwrap_or(0)]
}

/// Also returns the characters that the Apple lacks, which have become the nearest ASCII.
pub fn encode(text: &str, system: System) -> Result<(Vec<u8>, Vec<char>)> {
    const MOST_NAMED: usize = 8;
    let text = text.replace("\r\n", "\n");
    let (mut bit, mut line_end, mut bit_is_given) = (usual_bit(system), LINE_ENDS[0].1, false);
    let (mut bytes, mut lacking, mut rest) = (Vec::new(), Vec::new(), text.as_str());
    while let Some(c) = rest.chars().next() {
        if let Some((inside, after)) = escape::leading(rest) {
            let (digits, count) = inside.split_once('×').unwrap_or((inside, "1"));
            let run = escape::byte(digits).zip(count.parse::<u32>().ok());
            let named_end = LINE_ENDS.iter().find(|(name, _)| *name == inside);
            let names_bit = matches!(inside, "high" | "low");
            if let Some((byte, count)) = run {
                let size = bytes.len().saturating_add(count as usize);
                ensure!(size <= LARGEST_FILE, "‹{inside}› takes it past the limit of 16 MiB");
                bytes.resize(size, byte);
            } else if names_bit {
                (bit, bit_is_given) = (if inside == "high" { HIGH } else { 0 }, true);
            }
            line_end = named_end.map_or(line_end, |(_, end)| end);
            if run.is_some() || names_bit || named_end.is_some() {
                rest = after;
                continue;
            }
        }
        match (c, pictured(c)) {
            ('\r' | '\n', _) => bytes.extend(line_end.iter().map(|byte| byte | bit)),
            (OTHER_SPACE, _) => bytes.push(b' ' | bit ^ if bit_is_given { HIGH } else { 0 }),
            (_, Some(control)) => bytes.push(control | bit),
            _ if c.is_ascii() => bytes.push(c as u8 | bit),
            _ => {
                let nearest = winesap_plaintext::nearest_ascii(c).unwrap_or("?");
                bytes.extend(nearest.bytes().map(|byte| byte | bit));
                lacking.extend((lacking.len() < MOST_NAMED && !lacking.contains(&c)).then_some(c));
            }
        }
        rest = &rest[c.len_utf8()..];
    }
    Ok((bytes, lacking))
}
