//! Working the drives.

use winesap_files::Access;
use winesap_host::disk_files;
use winesap_host::play::{Command, Options};
use winesap_host::settings::Settings;
use winesap_machine::Model;
use winesap_testing::disks::{dos_disk, two_img};
use winesap_testing::writing::write_sector;
use winesap_testing::{Folder, switched_on};

use super::{User, with_flags};
use crate::support::Boot;

const SIDES: [&str; 4] = ["Quest side A.dsk", "Quest side B.dsk", "Quest side C.dsk", "Other.dsk"];

fn quest() -> Folder {
    let disk = dos_disk(35);
    Folder::with(&SIDES.map(|name| (name, &disk[..])))
}

#[test]
fn the_list_offers_the_folder_and_unlocks_a_disk_as_a_copy() {
    let locked = two_img(0, 1 << 31, &dos_disk(35));
    let folder = Folder::with(&[("a.dsk", &dos_disk(35)), ("b.2mg", &locked), ("notes.txt", b"")]);
    let mut user = User::booting(&folder, &["a.dsk"], Options::default());
    user.tap("F3");
    let lines = user.player.overview(&user.session).panel.unwrap().lines;
    let names: Vec<_> = lines.iter().map(|line| line.split_whitespace().next().unwrap()).collect();
    assert_eq!(names, ["a.dsk", "(no", "b.2mg", "../"]);

    user.tap("ArrowDown ArrowDown Enter");
    assert_eq!(user.in_drive(0), "b.2mg");
    assert!(!write_sector(&mut user.session.machine, 1, 1, &[1; 256]));
    user.tap("F3 Tab Escape");
    assert!(write_sector(&mut user.session.machine, 1, 1, &[1; 256]));
    user.quit();
    assert_eq!(folder.names(), ["a.dsk", "b.2mg", "b.2mg.winesap-1.2mg", "notes.txt"]);
}

#[test]
fn the_list_starts_on_the_next_side_and_turning_over_goes_round_the_set() {
    let folder = quest();
    let mut user = User::booting(&folder, &SIDES[..1], Options::default());
    for (keys, side) in [("F3 Enter", 1), ("F3 Enter", 2), ("Shift+F5", 0), ("Shift+F5", 1)] {
        user.tap(keys);
        assert_eq!(user.in_drive(0), SIDES[side]);
    }
}

#[test]
fn a_blank_is_made_beside_the_game_and_replaces_nothing() {
    let folder = quest();
    std::fs::write(folder.path("Quest save disk 1.dsk"), b"mine").unwrap();
    let mut user = User::booting(&folder, &SIDES[..2], Options::default());
    user.tap("F3 Insert");
    assert_eq!(user.in_drive(0), "Quest save disk 2.dsk");
    assert!(write_sector(&mut user.session.machine, 1, 0, &[7; 256]));
    user.quit();
    assert_eq!(folder.read("Quest save disk 1.dsk"), b"mine");
    assert_eq!(folder.read("Quest save disk 2.dsk")[4096..][..256], [7; 256]);

    let names = folder.names();
    let session = folder.boot_on(switched_on(Model::IIe), Access::ReadOnly, &SIDES[..1]);
    User::on(session, Options::default()).click(Command::InsertBlank(0));
    assert_eq!(folder.names(), names);
}

#[test]
fn an_exported_disk_has_the_latest_writes_and_replaces_nothing() {
    let folder = Folder::with(&[("a.dsk", &dos_disk(35))]);
    let flags = with_flags(Settings { downloads: Some(folder.path("")), ..Settings::default() });
    let mut user =
        User::on(folder.boot_on(switched_on(Model::IIe), Access::Scratch, &["a.dsk"]), flags);
    assert!(write_sector(&mut user.session.machine, 1, 0, &[7; 256]));
    user.click(Command::ExportDisk(0));
    let mut expected = dos_disk(35);
    assert!(folder.read("a.dsk") == expected);
    expected[4096..][..256].fill(7);
    assert!(folder.read("a (2).dsk") == expected);
}

/// On Windows a virus scanner can hold a file for a moment. Here the read-only mark stands for that.
#[test]
fn saves_return_to_a_file_that_could_not_be_replaced_for_a_while() {
    for writes_again in [true, false] {
        let folder = Folder::with(&[("a.dsk", &dos_disk(35))]);
        let mut user = User::booting(&folder, &["a.dsk"], Options::default());
        let usual = folder.path("a.dsk").metadata().unwrap().permissions();
        let mut held = usual.clone();
        held.set_readonly(true);
        std::fs::set_permissions(folder.path("a.dsk"), held).unwrap();
        assert!(write_sector(&mut user.session.machine, 1, 0, &[7; 256]));
        assert!(disk_files::save(&mut user.session, true));
        assert_eq!(folder.names(), ["a.dsk", "a.dsk.winesap-1.dsk"]);

        std::fs::set_permissions(folder.path("a.dsk"), usual).unwrap();
        if writes_again {
            assert!(write_sector(&mut user.session.machine, 2, 0, &[8; 256]));
            assert!(disk_files::save(&mut user.session, true));
        } else {
            user.quit();
        }
        assert_eq!(folder.names(), ["a.dsk"]);
        assert_eq!(folder.read("a.dsk")[4096..][..256], [7; 256]);
    }
}
