//! The copies that a browser plays on. Here they are files in the data folder.

use std::path::PathBuf;

use winesap_files::history::Store;
use winesap_host::games::shelf;
use winesap_host::games::uploads::{self, Upload};
use winesap_host::play::Command;
use winesap_host::settings::Settings;
use winesap_testing::disks::{dos_disk, zip};
use winesap_testing::writing::{HALF_TRACK, write_sector};
use winesap_testing::{Bench, Folder};

use super::{User, playing, with_flags};

fn take_in(files: &[(&str, &[u8])]) -> anyhow::Result<Vec<PathBuf>> {
    let upload =
        |&(name, bytes): &(&str, &[u8])| Upload { name: name.to_owned(), bytes: bytes.to_vec() };
    uploads::take_in(&Store::default(), files.iter().map(upload).collect(), &mut Vec::new())
}

fn playing_uploads(files: &[(&str, &[u8])]) -> (User, Vec<PathBuf>) {
    let (mut user, paths) = (User::at_monitor(playing()), take_in(files).unwrap());
    user.player.open(&paths, &mut user.session).unwrap();
    user.tick();
    (user, paths)
}

#[test]
fn the_same_file_leads_to_its_saves_and_another_of_its_name_replaces_nothing() {
    let (mut user, first) = playing_uploads(&[("a.dsk", &dos_disk(35))]);
    user.session.machine.run_seconds(2.5);
    user.session.machine.poke(HALF_TRACK, 0);
    assert!(write_sector(&mut user.session.machine, 1, 0, &[7; 256]));
    user.quit();
    assert_eq!(take_in(&[("a.dsk", &dos_disk(35))]).unwrap(), first);
    assert_ne!(take_in(&[("a.dsk", &dos_disk(36))]).unwrap(), first);
    assert_eq!(std::fs::read(&first[0]).unwrap()[4096..][..256], [7; 256]);
}

#[test]
fn a_name_leads_nowhere_else_and_a_bad_batch_leaves_nothing() {
    let disks = Store::default().data_folder().unwrap().join("disks");
    let error = take_in(&[("good.dsk", &dos_disk(35)), ("bad.dsk", b"no disk")]).unwrap_err();
    assert!(format!("{error:#}").starts_with("bad.dsk: "), "{error:#}");
    assert!(!disks.join("1/good.dsk").exists());
    let paths = take_in(&[("../../..\\x.dsk", &dos_disk(35))]).unwrap();
    assert_eq!(paths[0].parent().unwrap().parent(), Some(&*disks));
}

#[test]
fn the_newest_side_file_stands_for_the_original_that_comes_with_it() {
    let [original, old, new] = [35, 36, 37].map(dos_disk);
    let files =
        [("a.dsk.winesap-10.dsk", &new[..]), ("a.dsk", &original), ("a.dsk.winesap-9.dsk", &old)];
    let [path] = &take_in(&files).unwrap()[..] else { panic!() };
    assert!(std::fs::read(path).unwrap() == new);

    let set = zip(&[("b.dsk", &original), ("c.dsk", &original)]);
    let paths = take_in(&[("set.zip", &set), ("set.zip.c.dsk.winesap-1.dsk", &new)]).unwrap();
    assert!(paths.iter().map(|it| std::fs::read(it).unwrap()).eq([original, new]));
}

#[test]
fn a_state_brings_its_disks_and_a_deleted_game_leaves_none() {
    let folder = Folder::with(&[("a.dsk", &dos_disk(35))]);
    let flags = with_flags(Settings { downloads: Some(folder.path("")), ..Settings::default() });
    let mut desktop = User::booting(&folder, &["a.dsk"], flags);
    desktop.mark(5);
    desktop.click(Command::ExportState);

    let (user, paths) = playing_uploads(&[("a-1.state", &folder.read("a-1.state"))]);
    assert_eq!((user.marked(), user.session.host.files[0].place.source()), (5, paths[0].clone()));
    assert!(std::fs::read(&paths[0]).unwrap() == dos_disk(35));
    user.quit();
    let store = Store::default();
    let games = shelf::games(&store, &mut Vec::new());
    uploads::delete(&store, &games[0], &games).unwrap();
    assert!(
        !paths[0].exists() && shelf::games(&store, &mut Vec::new()).iter().all(|it| it.is_bundled)
    );
}
