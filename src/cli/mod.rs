//! The command line. Results go to standard output, and messages to standard error.

mod atlas_file;
mod basic;
mod bench;
mod both_sides;
mod calc;
mod choice;
mod decoder;
mod diff;
mod disk;
mod disk_edit;
mod find_map;
mod history;
mod json;
mod manual;
mod map;
mod output;
mod pictures;
mod probe;
mod rows;
mod run;
mod setup;
mod sources;
mod tables;
mod text;
mod town;
mod verify;
mod world;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use winesap_host::console::{self, BadUsage};

/// An Apple II that needs no Apple ROM. Name a disk image, or none for the bundled game.
#[derive(Parser)]
#[command(name = "winesap", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Boot disk images in a window, in the terminal or headless. This is the default command
    Run(Box<run::Args>),
    /// List a game's earlier disks and saved states, or restore one
    History(history::Args),
    /// Run an Applesoft listing, with standard input and output for its keyboard and screen
    Basic(basic::Args),
    /// Evaluate an Applesoft expression three ways: in Rust, on the emulated Apple, and in 64-bit floats
    Calc(calc::Args),
    /// Calculate one of Phantasie's town formulas, in Rust and on the emulated Apple
    Town(town::Args),
    /// Cross-check every town formula between the Rust code and the emulated Apple
    Verify(verify::Args),
    /// Run a part of a game's own code many times, and compare it with your version
    Probe(probe::Args),
    /// Edit, check, build and play a role-playing world of your own
    World(world::Args),
    /// Inspect, create and convert disk images, and copy files in and out
    Disk(disk::Args),
    /// Print the text in a disk, a file or a memory dump, or find words in it
    Text(text::Args),
    /// Draw the maps of a known game, or make its whole atlas
    Map(map::Args),
    /// Write a known game's monsters, items, spells, shops and characters as CSV or JSON
    Tables(tables::Args),
    /// Write a known game's tiles, portraits, fonts and screens as PNG files
    Pictures(pictures::Args),
    /// Find mazes in unknown data, and write their layout file
    FindMap(find_map::Args),
    /// Compare memory dumps, and list the bytes that changed, stayed the same or moved by an amount
    Diff(diff::Args),
    /// Measure the emulator's speed on a disk, and compare it with a baseline
    Bench(bench::Args),
    /// Print the path of the settings file and check it. Creates the file if there is none
    Settings,
    /// Print a script that makes a shell complete Winesap's commands and flags
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
}

/// Decimal, or hex after `$` or `0x`.
fn number(text: &str) -> anyhow::Result<usize> {
    let hex = text.strip_prefix('$').or(text.strip_prefix("0x")).or(text.strip_prefix("0X"));
    Ok(hex.map_or_else(|| text.parse(), |digits| usize::from_str_radix(digits, 16))?)
}

/// The status is 0 when done, 1 after a failure, and 2 for bad usage.
pub(crate) fn main() -> ExitCode {
    winesap_files::history::use_users_data_folder();
    let cli = Cli::parse();
    let result = match cli.command {
        None => run::run(&cli.run),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::History(args)) => history::run(&args),
        Some(Command::Basic(args)) => basic::run(&args),
        Some(Command::Calc(args)) => calc::run(&args),
        Some(Command::Town(args)) => town::run(&args),
        Some(Command::Verify(args)) => verify::run(&args),
        Some(Command::Probe(args)) => probe::run(&args),
        Some(Command::World(args)) => world::run(&args),
        Some(Command::Disk(args)) => disk::run(&args),
        Some(Command::Text(args)) => text::run(&args),
        Some(Command::Map(args)) => map::run(&args),
        Some(Command::Tables(args)) => tables::run(&args),
        Some(Command::Pictures(args)) => pictures::run(&args),
        Some(Command::FindMap(args)) => find_map::run(&args),
        Some(Command::Diff(args)) => diff::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Settings) => manual::settings(),
        Some(Command::Completions(args)) => manual::completions(&args),
        Some(Command::Man(args)) => manual::man(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if console::reader_has_gone(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::say(&format!("{error:#}"));
            if error.is::<BadUsage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}
