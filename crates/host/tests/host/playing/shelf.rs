//! Opening games within a run, and coming back to them.

use winesap_files::history::{DiskId, Store};
use winesap_host::disk_files;
use winesap_host::games::shelf::{self, Game};
use winesap_host::play::{Command, Overlay};
use winesap_testing::disks::{dos_disk, zip};
use winesap_testing::{Folder, top_level};

use super::{User, playing};

const SET: [&str; 3] = ["tale-character.dsk", "tale-dungeon.dsk", "tale-program.dsk"];

fn games() -> Folder {
    let disks = [35, 36, 37].map(dos_disk);
    let set = [0, 1, 2].map(|at| (SET[at], &disks[at][..]));
    let folder =
        Folder::with(&[("tale.zip", &zip(&set)), ("other.dsk", &dos_disk(38)), ("map.txt", b"N")]);
    std::fs::create_dir(folder.path("tale")).unwrap();
    set.iter()
        .for_each(|(name, bytes)| std::fs::write(folder.path("tale").join(name), bytes).unwrap());
    folder
}

fn shelved(user: &mut User) -> Vec<Game> {
    disk_files::wait(&mut user.session);
    let mut games = shelf::games(&Store::default(), &mut user.session.notices);
    games.retain(|game| !game.is_bundled);
    games
}

#[test]
fn a_set_boots_its_program_disk_from_files_a_folder_or_a_zip() {
    let folder = games();
    let files =
        ["tale/tale-dungeon.dsk", "map.txt", "tale/tale-character.dsk", "tale/tale-program.dsk"];
    for names in [&files[..], &["tale"], &["tale.zip"]] {
        let mut user = User::at_monitor(playing());
        user.open(&folder, names).unwrap();
        assert!(user.in_drive(0).ends_with("tale-program.dsk"), "{names:?}");
        assert_eq!(user.session.disks.disks().len(), 3);
    }
}

#[test]
fn a_side_joins_the_game_a_collection_is_listed_and_a_bad_file_changes_nothing() {
    let folder = games();
    let mut user = User::booting(&folder, &["tale/tale-program.dsk"], playing());
    user.mark(5);
    let error = user.open(&folder, &["map.txt"]).unwrap_err();
    assert!(format!("{error:#}").contains("map.txt"));
    user.open(&folder, &["tale/tale-dungeon.dsk"]).unwrap();
    assert_eq!(user.in_drive(0), "tale-program.dsk");
    user.tap("Enter");
    assert_eq!(user.in_drive(0), "tale-dungeon.dsk");
    user.open(&folder, &[""]).unwrap();
    assert!(matches!(user.player.overlay(), Some(Overlay::Picker(_))));
    assert_eq!(user.marked(), 5);
}

#[test]
fn a_game_continues_from_the_shelf_with_its_set_after_its_folder_is_renamed() {
    let folder = games();
    let mut user = User::at_monitor(playing());
    user.open(&folder, &["tale"]).unwrap();
    user.click(Command::InsertBlank(1));
    user.tick();
    user.mark(5);
    user.open(&folder, &["other.dsk"]).unwrap();
    user.quit();
    std::fs::rename(folder.path("tale"), folder.path("moved")).unwrap();

    let mut user = User::at_monitor(playing());
    let games = shelved(&mut user);
    let tale = games.iter().find(|game| game.title == "Tale").unwrap();
    assert_eq!((games.len(), tale.disks.len(), tale.is_missing()), (2, 4, false));
    user.player.continue_game(tale, &mut user.session).unwrap();
    assert_eq!((user.marked(), user.in_drive(1)), (5, "Tale save disk 1.dsk"));
    assert!(user.player.overlay().is_none() && user.session.take_notices().is_empty());

    std::fs::remove_file(folder.path("other.dsk")).unwrap();
    let other = shelved(&mut user).into_iter().find(Game::is_missing).unwrap();
    assert!(user.player.continue_game(&other, &mut user.session).is_err());
    assert_eq!(user.marked(), 5);
}

#[test]
fn a_card_of_version_1_is_read() {
    let (store, id) =
        (Store::default(), DiskId { file: "quest".to_owned(), member: String::new() });
    std::fs::create_dir_all(store.folder(&id).unwrap()).unwrap();
    std::fs::copy(
        top_level("tests/samples/game-1.json"),
        store.folder(&id).unwrap().join("game.json"),
    )
    .unwrap();
    let card = store.card(&id).unwrap();
    assert_eq!(
        (card.title.as_deref(), card.played, card.is_hidden),
        (Some("The Quest"), Some(1_798_000_000), false)
    );
    assert_eq!(card.disks[0].member, "side-b.dsk");
}
