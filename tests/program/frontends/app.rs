//! The app, with the mouse and the keys. The places are those of its window at its first size.

use std::path::PathBuf;
use std::process::{Child, Stdio};

use winesap_testing::{corpus, top_level};

use super::desktop::{Desktop, terminate};
use super::drag::drop_files;
use super::eventually;
use crate::common::*;

const GAME_MENU: (usize, usize) = (38, 17);
const SHELF_ITEM: (usize, usize) = (60, 50);
const SECOND_GAME: (usize, usize) = (420, 230);
const DRIVE_1: (usize, usize) = (150, 655);
const NEW_BLANK_IN_DRIVE_2: (usize, usize) = (1002, 655);
/// In the list of disks.
const THIRD_DISK: (usize, usize) = (900, 216);

/// Starts the app with no image, and drops these on it.
fn start_with(desktop: &Desktop, home: &Home, files: &[&str], title: &str) -> Child {
    let winesap = desktop.open(home, "--mute --speed 8");
    desktop.wait_for_app();
    drop_files(desktop, &files.iter().map(|it| home.path().join(it)).collect::<Vec<PathBuf>>());
    desktop.window(title);
    winesap
}

/// Starts the app with no image, and takes the game before the bundled one from the shelf.
fn come_back(desktop: &Desktop, home: &Home, flags: &str, title: &str) -> Child {
    let winesap = desktop.open(home, flags);
    desktop.wait_for_app();
    [GAME_MENU, SHELF_ITEM, SECOND_GAME].into_iter().for_each(|place| desktop.click(place));
    desktop.window(title);
    winesap
}

fn wait_for_text(home: &Home, disk: &str, text: &str) {
    eventually(|| match home.winesap(&["text", disk, "--find", text]).output().unwrap() {
        found if found.status.success() => Ok(()),
        _ => Err(format!("{disk} does not hold {text}")),
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_app_takes_a_dropped_game_and_finds_its_new_hero_again_through_the_shelf() {
    let disk = std::fs::read(top_level("disks/built/long-frost.po")).unwrap();
    let (home, desktop) = (Home::with(&[("my-quest.po", &disk)]), Desktop::new());
    let mut winesap = start_with(&desktop, &home, &["my-quest.po"], "My Quest");
    desktop.click(NEW_BLANK_IN_DRIVE_2);
    desktop.run(&format!("xdotool key --delay 200 {NEW_HERO}"));
    wait_for_text(&home, "my-quest.po", "orba");
    terminate(&mut winesap);

    let mut winesap =
        come_back(&desktop, &home, "--mute --save-state end.state --speed 8", "My Quest");
    terminate(&mut winesap);
    wait_for_text(&home, "end.state:memory", "orba");
    assert_eq!(
        home.winesap(&["disk", "ls", "end.state:My Quest save disk 1.dsk"])
            .output()
            .unwrap()
            .status
            .code(),
        Some(0)
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn desktop_app_keeps_a_note_and_a_pinned_line_and_exports_them_with_the_journal() {
    const SQUARE: (usize, usize) = (900, 250);
    const JOURNAL_TAB: (usize, usize) = (935, 58);
    const FIRST_PIN: (usize, usize) = (1068, 117);
    const EXPORT: (usize, usize) = (1060, 90);
    let (home, desktop) = (Home::with(&[("settings", b"downloads = '.'")]), Desktop::new());
    let mut winesap = desktop.open(&home, "--mute --speed 4 --settings settings");
    desktop.wait_for_app();
    desktop.run("xdotool key --delay 400 n space space l 1 sleep 2 key Up sleep 2");
    desktop.click(SQUARE);
    desktop.run("xdotool key --delay 100 d r a u g h t Escape sleep 0.5 key ctrl+F9");
    eventually(|| {
        let copied =
            desktop.command("xclip -o -selection clipboard").stdout(Stdio::piped()).output();
        let copied = String::from_utf8(copied.unwrap().stdout).unwrap();
        if copied.contains("Facing north") { Ok(()) } else { Err(copied) }
    });
    [JOURNAL_TAB, FIRST_PIN, SQUARE].into_iter().for_each(|place| desktop.click(place));
    terminate(&mut winesap);

    let mut winesap = desktop.open(&home, "--mute --settings settings");
    desktop.wait_for_app();
    desktop.run("xdotool key Return sleep 1");
    [JOURNAL_TAB, EXPORT].into_iter().for_each(|place| desktop.click(place));
    let file = home.path().join("long-frost journal.txt");
    let text = eventually(|| std::fs::read_to_string(&file).map_err(|it| it.to_string()));
    let (journal, notes) = text.split_once("[Your note: Level 0").expect(&text);
    let first_entry = journal.split("\n\n").next().unwrap().replace('\n', " ");
    assert!(first_entry.len() > 20 && notes.contains(&first_entry), "{text}");
    assert!(notes.contains("\ndraught\n"), "{text}");
    terminate(&mut winesap);
}

/// From the title to a saved game with a hero called Zorba.
const NEW_HERO: &str = "n space space g n a a k z o r b a Return space Escape s";

#[test]
#[ignore = "needs Xvfb, xdotool and the corpus"]
fn corpus_app_makes_a_character_of_the_bards_tale_and_finds_it_again() {
    const DISKS: [&str; 3] = ["bt1-dungeon.dsk", "bt1-character.dsk", "bt1-boot.dsk"];
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    DISKS.iter().for_each(|name| home.write(name, &corpus::read(&format!("games/{name}"))));
    let keys = |keys: &str| desktop.run(&format!("xdotool {keys}"));
    let mut winesap = start_with(&desktop, &home, &DISKS, "Bt1");
    keys("sleep 4 key space sleep 3 key space sleep 3");
    desktop.click(DRIVE_1);
    desktop.click(THIRD_DISK);
    desktop.click(NEW_BLANK_IN_DRIVE_2);
    // The game's own utility copies the character disk to the blank, which then goes in drive 1.
    keys("key space sleep 3 key m sleep 1 key 2 sleep 1 key space sleep 12 key F5 s sleep 4");
    keys("key --delay 500 d c 1 0 z o r b a Return");
    wait_for_text(&home, "Bt1 save disk 1.dsk", "ZORBA");
    keys("sleep 1");
    terminate(&mut winesap);
    assert!(
        home.winesap(&["text", "bt1-character.dsk", "--find", "ZORBA"])
            .output()
            .unwrap()
            .stdout
            .is_empty()
    );

    let mut winesap = come_back(&desktop, &home, "--mute --speed 8", "Bt1");
    let first_member = || {
        let is_in_row =
            |&(x, y): &(usize, usize)| (210..400).contains(&x) && (490..510).contains(&y);
        desktop.pixels_of(0xFF_FF_FF).into_iter().filter(is_in_row).count()
    };
    assert_eq!(first_member(), 0);
    keys("key --delay 500 e a z o r b a Return");
    eventually(|| {
        (first_member() > 100).then_some(()).ok_or("Zorba has not joined the party".to_owned())
    });
    terminate(&mut winesap);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_app_remembers_its_size_and_waits_while_another_window_has_the_focus() {
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    let data = home.path().join(".local/share/winesap");
    std::fs::create_dir_all(&data).unwrap();
    std::fs::copy(top_level("tests/samples/window-1.json"), data.join("window.json")).unwrap();
    let width = || desktop.pixels_of(0x1D_1A_19).into_iter().map(|(x, _)| x + 1).max();
    let has_width = |wanted| {
        eventually(|| (width() == Some(wanted)).then_some(()).ok_or(format!("{:?}", width())))
    };
    let mut winesap = desktop.open(&home, "--mute --no-disk --no-resume");
    has_width(900);
    desktop.run(&format!("xdotool windowsize --sync {} 700 500", desktop.window("Winesap")));
    has_width(700);

    // BASIC's cursor blinks while the machine runs.
    let is_still = || {
        let look = |_| {
            desktop.run("sleep 0.13");
            desktop.pixels_of(0xFF_FF_FF).len()
        };
        Vec::from_iter((0..12).map(look)).windows(2).all(|it| it[0] == it[1])
    };
    assert!(!is_still());
    desktop.run("xdotool search --maxdepth 0 --name ^$ windowfocus sleep 1");
    assert!(is_still());
    desktop.focus();
    assert!(!is_still());
    terminate(&mut winesap);

    let mut winesap = desktop.open(&home, "--mute --no-disk");
    has_width(700);
    terminate(&mut winesap);
}
