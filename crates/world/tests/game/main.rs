//! The compiler, and the game engine played through its keyboard.

mod adventurer;
mod companion;
mod compiler;
mod dumps;
mod fights;
mod guide;
mod imports;
mod maps;
mod pace;
mod player;
mod players;
mod plays;
mod random_keys;
mod saves;
mod scripts;
mod specials;
mod surveys;
mod town;
mod trials;

use std::path::{Path, PathBuf};

use player::Player;
use winesap_disk::media::SectorDisk;
use winesap_world::{Folder, Member, Template};

/// `path` is from the top of the repository.
fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn read(path: &str) -> Vec<u8> {
    std::fs::read(in_repository(path)).unwrap()
}

fn read_text(path: &str) -> String {
    String::from_utf8(read(path)).unwrap()
}

fn read_folder(path: &str) -> Folder {
    let root = in_repository(path);
    let entries = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    let members = entries.filter(|entry| entry.file_type().is_file()).map(|entry| {
        let path = entry.path().strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
        Ok(Member { name: path.clone(), path, bytes: std::fs::read(entry.path())? })
    });
    Folder::from_files(path, members).unwrap()
}

fn long_frost() -> Folder {
    Folder::template(Template::LongFrost)
}

fn starting_at(template: Template, place: &str) -> Folder {
    let folder = Folder::template(template);
    let text =
        text_of(&folder, "world.toml").replace("\nstart = ", &format!("\nstart = \"{place}\" # "));
    folder.with("world.toml", text)
}

fn built(folder: &Folder) -> SectorDisk {
    winesap_world::compile(folder).unwrap_or_else(|faults| panic!("{faults}")).disk
}

/// A world with the starter's pictures, two sturdy heroes, a town, and a maze `cellar` that is
/// quiet unless `more` says otherwise. The game starts on the maze's stairs.
fn small_world(drawing: &str, more: &str) -> Folder {
    const WORLD: &str = r#"
version = 1
world = { title = "Test", start = "cellar" }
hero = [
    { name = "Ash", race = "human", class = "fighter", level = 5, hits = 100, abilities = [18, 10, 14, 16, 12, 3], items = ["sword"] },
    { name = "Rowan", race = "elf", class = "priest", level = 5, hits = 80, abilities = [12, 17, 12, 14, 13, 3], spells = ["mend-1", "candle"] },
]
item.sword = { number = 54, power = 8 }
item.tonic = { number = 103 }
monster.rat = { hits = 1, skill = 0, damage = 1, gold = 10, experience = 7 }
town.village = { price-index = 110, leave = "go cellar" }

[maze.cellar]
up = "village"
"#;
    let folder = Folder::template(Template::Starter);
    folder.with("world.toml", format!("{WORLD}{more}")).with("cellar.txt", drawing)
}

/// A corridor that runs east from the stairs, through these squares.
fn corridor(squares: &[&str]) -> String {
    let rule = format!("+--{}+\n", "+--".repeat(squares.len()));
    let row: String = squares.iter().map(|signs| format!(" {signs:2}")).collect();
    format!("{rule}|< {row}|\n{rule}")
}

fn new_game(folder: &Folder) -> Player {
    let mut player = Player::boot(&built(folder));
    player.press("N");
    player
}

/// The same game, with other dice.
fn later(player: &Player, run: u64) -> Player {
    let mut player = player.clone();
    player.machine.run_until(player.machine.cycle() + 997 * run);
    player
}

fn fight_it_out(player: &mut Player) -> &mut Player {
    while player.prompt().contains("Attack") {
        player.press("E");
    }
    player
}

fn text_of(folder: &Folder, path: &str) -> String {
    String::from_utf8(folder.get(path).unwrap().bytes.clone()).unwrap()
}
