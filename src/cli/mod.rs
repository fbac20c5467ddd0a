//! The command line. Results go to standard output, and messages to standard error.

mod bench;
mod run;
mod setup;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::frontend::console;

/// An Apple II that needs no Apple ROM. Name a disk image and play.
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
    /// Boot disk images, in a window or headless (the default)
    Run(Box<run::Args>),
    /// Measure the emulator's speed on a disk, beside a baseline
    Bench(bench::Args),
}

/// The status is 0 when done, 1 after a failure, and 2 for bad usage.
pub(crate) fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command {
        None => run::run(&cli.run),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::say(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
