//! `winesap text`

use anyhow::{Result, ensure};
use winesap_host::console;
use winesap_plaintext::harmless;
use winesap_research::source::{Contents, Location};
use winesap_research::text;
use winesap_research::text::{Cipher, Decoded, Found, Hit, Options, Words};
use winesap_session::words;

use super::json::Results;
use super::sources::SourceArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Look for these words, in any letter case and under any shift or XOR. The exit status is 1 if
    /// they are not found
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    find: Option<Words>,
    /// Decode text that has this hex value added to each byte, as reported by --find
    #[arg(long, value_name = "KEY", value_parser = words::hex::<u8>, conflicts_with = "find")]
    shift: Option<u8>,
    /// Decode text that has each byte XORed with this hex value
    #[arg(long, value_name = "KEY", value_parser = words::hex::<u8>, conflicts_with_all = ["find", "shift"])]
    xor: Option<u8>,
    /// Also print strings that score too low to count as English
    #[arg(long)]
    all: bool,
    /// Print strings in the order of the source, instead of best first
    #[arg(long, conflicts_with = "find")]
    in_order: bool,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sources: SourceArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (mut results, mut count) = (Results::begin(args.json)?, 0);
    let cipher = args.shift.map(Cipher::Shift).or(args.xor.map(Cipher::Xor));
    let options = Options { all: args.all, in_order: args.in_order, cipher };
    let work = |contents: &Contents, notes: &mut Vec<String>| {
        let known = cipher.is_none().then(|| winesap_games::recognise(contents, None, notes));
        let decoded = Decoded::of(&known.unwrap_or_default());
        let is_known = !decoded.is_empty();
        let found = match &args.find {
            None => (decoded.before(text::dump(contents, options)), Vec::new()),
            Some(words) => {
                (Vec::new(), decoded.after(words, text::search(contents, words, args.all)))
            }
        };
        Ok((is_known, found))
    };
    let outcome = args.sources.each_or_as_one(work, |(strings, hits)| {
        count += strings.len() + hits.len();
        results.add(&strings, |all| all.iter().map(string_line).collect())?;
        Ok(results.add(&hits, |all| all.iter().map(hit_line).collect())?)
    });
    results.end(outcome)?;
    if count == 0 {
        ensure!(
            args.find.is_none(),
            "the words were not found under any shift or XOR. They may be compressed"
        );
        console::say(
            "no readable text was found. --find looks for words that you have seen in the game",
        );
    }
    Ok(())
}

fn string_line(Found { text, encoding, ending, title, at, .. }: &Found) -> String {
    let title = title.as_ref().map_or(String::new(), |title| format!("[{title}] "));
    row(at, &format!("{encoding:6} {ending:6}"), &(title + text))
}

fn hit_line(Hit { text, cipher, at, .. }: &Hit) -> String {
    row(at, &format!("{cipher:9}"), text)
}

/// The further lines of a string stand under its first.
fn row(at: &Location, how: &str, text: &str) -> String {
    let head = format!("{} {:12}  {how}  ", at.source, at.place());
    let indent = format!("\n{:1$}", "", head.chars().count().min(60));
    let lines: Vec<String> = text.trim_end_matches('\n').split('\n').map(harmless).collect();
    format!("{head}{}\n", lines.join(&indent))
}
