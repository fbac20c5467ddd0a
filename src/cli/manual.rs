//! `winesap completions`, `winesap man` and `winesap settings`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::output::cannot_write;
use crate::frontend::console;
use crate::frontend::settings::{self, Settings};

#[derive(clap::Args)]
pub(super) struct CompletionsArgs {
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(clap::Args)]
pub(super) struct ManArgs {
    /// Write a page for each command into this folder [default: print the main page]
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

pub(super) fn completions(args: &CompletionsArgs) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "winesap", &mut script);
    Ok(console::print(&String::from_utf8_lossy(&script))?)
}

pub(super) fn man(args: &ManArgs) -> Result<()> {
    if let Some(folder) = &args.output {
        let written = std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), folder));
        return written.with_context(|| cannot_write(folder));
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(Cli::command()).render(&mut page)?;
    Ok(console::print(&String::from_utf8_lossy(&page))?)
}

pub(super) fn settings() -> Result<()> {
    let path = settings::usual_file().context("there is no home folder to keep settings in")?;
    settings::create(&path)?;
    console::print(&format!("{}\n", path.display()))?;
    Settings::read(&path).map(drop)
}
