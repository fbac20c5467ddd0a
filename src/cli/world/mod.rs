//! `winesap world`

mod players;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Map, Value, json};

use super::output::{self, cannot_write};
use super::{json, run};
use crate::frontend::console;
use crate::media::container::export;
use crate::media::{BLOCK_SIZE, saved_copy, write_whole};
use crate::source::Opener;
use crate::world::saved_game::SavedGame;
use crate::world::{self, Built, Faults, Folder, Template};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a folder with a world to start from
    New {
        folder: PathBuf,
        /// What it starts as
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        from: Template,
    },
    /// Report a world's faults, or else what it holds and how much room is left
    Check(Subject),
    /// Make a world's bootable disk
    Build {
        #[command(flatten)]
        subject: Subject,
        /// Its extension names the format. A saved game on it is kept [default: FOLDER.po]
        #[arg(short, long, value_name = "IMAGE")]
        output: Option<PathBuf>,
        /// Replace the image whatever it holds, and keep no saved game
        #[arg(long)]
        fresh: bool,
    },
    /// Build a world and play it, on a copy that keeps its saved game from build to build
    Play {
        #[arg(default_value = ".")]
        folder: PathBuf,
        #[command(flatten)]
        options: Box<run::Options>,
    },
    /// List and change the players on a played disk, leave one a message, or start a new day
    Players(players::Args),
}

#[derive(clap::Args)]
struct Subject {
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Write the report as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    match &args.action {
        Action::New { folder, from } => create(folder, *from),
        Action::Check(subject) => report(&compile(&subject.folder, subject.json)?, subject.json),
        Action::Build { subject, output, fresh } => {
            let mut built = compile(&subject.folder, subject.json)?;
            let output = match output {
                Some(output) => output.clone(),
                None => format!("{}.po", name_of(&subject.folder)?.0).into(),
            };
            write(&mut built, &output, *fresh).with_context(|| output.display().to_string())?;
            console::say(&format!("wrote {}", output.display()));
            report(&built, subject.json)
        }
        Action::Play { folder, options } => {
            let disk = compile(folder, false)?.disk;
            let name = copy_name(folder)?;
            run::play(
                &[console::with_notes(|notes| world::playing_copy(&name, disk, notes))?],
                options,
            )
        }
        Action::Players(args) => players::run(args),
    }
}

/// Two worlds in folders of one name must not share a saved game.
fn copy_name(folder: &Path) -> Result<String> {
    let (name, path) = name_of(folder)?;
    Ok(format!("{name}-{:08x}", crc32fast::hash(path.as_os_str().as_encoded_bytes())))
}

fn name_of(folder: &Path) -> Result<(String, PathBuf)> {
    let path = Folder::root_of(folder).canonicalize()?;
    let name = path.file_name().map_or("world".into(), |name| name.to_string_lossy().into_owned());
    Ok((name, path))
}

fn create(folder: &Path, template: Template) -> Result<()> {
    let is_shown = |entry: std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let is_taken = folder.is_file() || folder.read_dir().is_ok_and(|it| it.flatten().any(is_shown));
    let shown = folder.display();
    ensure!(!is_taken, "{shown} is not an empty folder. Choose another name");
    for member in Folder::template(template).members() {
        let path = folder.join(&member.path);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .with_context(|| cannot_write(&path))?;
        output::write(&path, &member.bytes)?;
    }
    console::say(&format!("made {shown}. Try it with: winesap world play {shown}"));
    Ok(())
}

fn compile(folder: &Path, as_json: bool) -> Result<Built> {
    let Faults(faults) = match world::compile(&Folder::read(folder)?) {
        Ok(built) => return Ok(built),
        Err(faults) => faults,
    };
    let faults: Vec<String> = faults.iter().map(|fault| format!("{fault:#}")).collect();
    if as_json {
        json::print(&json!({ "faults": faults }))?;
    }
    faults.iter().for_each(|fault| console::say(fault));
    Err(anyhow!("the world has {} fault{}", faults.len(), if faults.len() == 1 { "" } else { "s" }))
}

fn write(built: &mut Built, path: &Path, fresh: bool) -> Result<()> {
    if let Some(side) = saved_copy(path, &[]) {
        return Err(anyhow!(
            "its saved copy {} would hide the new disk. Move it away",
            side.display()
        ));
    }
    if path.exists() && !fresh {
        let advice = "Build to another name, or add --fresh to replace it";
        let old = Opener::default().open_disk(path, &mut Vec::new()).ok();
        let old = old.filter(|old| world::is_world_disk(&old.sectors));
        let old = old.with_context(|| format!("it is no disk of a world. {advice}"))?;
        let bring_over = |notes: &mut Vec<String>| {
            if let Some(game) = SavedGame::on(&old.sectors)? {
                game.bring_to(&mut built.disk, notes)?;
                notes.push("The saved game is kept.".to_owned());
            }
            Ok(())
        };
        console::with_notes(bring_over)
            .map_err(|error: anyhow::Error| anyhow!("{error:#}. {advice}"))?;
    }
    let bytes = export(&built.disk, None, &path.to_string_lossy())?;
    // A link is written through.
    Ok(write_whole(&path.canonicalize().unwrap_or(path.to_owned()), &bytes)?)
}

fn report(built: &Built, as_json: bool) -> Result<()> {
    let Built { title, disk, sizes, free_blocks, free_state, counts } = built;
    let (size, free) = (disk.block_count() * BLOCK_SIZE, free_blocks * BLOCK_SIZE);
    if as_json {
        let counts: Map<String, Value> =
            counts.iter().map(|&(it, count)| (it.into(), count.into())).collect();
        return json::print(&json!({
            "faults": [], "title": title, "counts": counts, "bytes": sizes,
            "disk_size": size, "disk_free": free, "saved_game_free": free_state,
        }));
    }
    let counts = counts.map(|(what, count)| format!("{what} {count}")).join(", ");
    let sizes = sizes.iter().map(|(part, size)| format!("{part:?} {size}").to_lowercase());
    let sizes = sizes.collect::<Vec<_>>().join(", ");
    Ok(console::print(&format!(
        "{title}\nIt has:  {counts}\nBytes:   {sizes}\nLeft:    {free} bytes of the {}K disk, and {free_state} of a saved game\n",
        size / 1024
    ))?)
}
