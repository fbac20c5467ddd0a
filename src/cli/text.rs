//! `winesap text`

use anyhow::{Result, ensure};

use super::json::Results;
use super::sources::SourceArgs;
use crate::source::Location;
use crate::text::{self, Found, Hit, Options, Words};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Look for these words, in any letter case and under any shift or XOR. The status is 1 if
    /// they are nowhere
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    find: Option<Words>,
    /// Also print what looks like text but is not taken for language
    #[arg(long)]
    all: bool,
    /// Keep the order of the source, and do not put the best passages first
    #[arg(long, conflicts_with = "find")]
    in_order: bool,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sources: SourceArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut results = Results::begin(args.json)?;
    let Some(words) = &args.find else {
        let options = Options { all: args.all, in_order: args.in_order };
        let outcome = args.sources.each(
            |contents, _| Ok(text::dump(contents, options)),
            |strings| Ok(results.add(&strings, |all| all.iter().map(string_line).collect())?),
        );
        return results.end(outcome);
    };
    let mut count = 0;
    let outcome = args.sources.each(
        |contents, _| Ok(text::search(contents, words, args.all)),
        |hits| {
            count += hits.len();
            Ok(results.add(&hits, |all| all.iter().map(hit_line).collect())?)
        },
    );
    results.end(outcome)?;
    ensure!(count > 0, "the words are not there under any shift or XOR. They may be compressed");
    Ok(())
}

fn string_line(Found { text, encoding, ending, at, .. }: &Found) -> String {
    row(at, &format!("{encoding:6} {ending:6}"), text)
}

fn hit_line(Hit { text, cipher, at, .. }: &Hit) -> String {
    row(at, &format!("{cipher:9}"), text)
}

/// The further lines of a string stand under its first.
fn row(at: &Location, how: &str, text: &str) -> String {
    let head = format!("{} {:12}  {how}  ", at.source, at.place());
    let indent = format!("\n{:1$}", "", head.chars().count().min(60));
    format!("{head}{}\n", text.trim_end_matches('\n').replace('\n', &indent))
}
