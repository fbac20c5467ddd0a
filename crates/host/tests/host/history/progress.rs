//! Whatever would be displaced is kept first, and can be gone back to.

use std::time::{Duration, Instant};

use winesap_files::history::data_folder;
use winesap_session::companion::{Companion, Kept, Note, Profile, Spot};
use winesap_testing::disks::two_img;
use winesap_testing::games;

use super::*;

const BOOT: &str = "game/boot.hdv";
const GAME: &str = "game/boot.hdv game/data.hdv";

#[test]
fn each_long_rewind_restart_and_replaced_slot_is_kept() {
    let temp = game_folder();
    let mut session = start(&temp, BOOT);
    for mark in [1, 2] {
        run_seconds(session.play(9), 7.0);
        session.play(mark);
        // In small steps, as while the key is held.
        (0..12).for_each(|_| session.go_back_to(session.machine.cycle() - 500_000));
        assert_eq!(session.mark(), 9);
    }
    session.play(3).save_slot(1).play(4).save_slot(1).play(5).power_cycle();
    drop(session);
    let kinds = [Kind::BeforeRewind, Kind::Slot(1), Kind::BeforeRestart];
    assert_eq!(kinds.map(|kind| kept(&temp.path(BOOT), kind)), [vec![1, 2], vec![3, 4], vec![5]]);
}

#[test]
fn a_rewind_over_a_write_keeps_it_even_in_a_script() {
    let temp = game_folder();
    let mut session = open(&[temp.path(BOOT)], Access::Normal);
    session.play(1).write(0, 2).go_back_to(0);
    session.quit();
    assert!(temp.read(BOOT) == disk(1));
    assert_eq!(marks_in(&kept_files(&temp.path(BOOT))[1]), [2].into());
}

#[test]
fn starting_afresh_twice_keeps_the_session_before() {
    let temp = game_folder();
    (1..=3).for_each(|mark| start(&temp, BOOT).play(mark).quit());
    assert_eq!(kept(&temp.path(BOOT), Kind::End), [1, 2, 3]);
}

#[test]
fn a_kill_after_three_minutes_loses_one() {
    let temp = game_folder();
    let mut session = start(&temp, BOOT);
    for second in 1..=180 {
        saves::tick(session.play(second), Duration::from_secs(1));
    }
    drop(session);
    assert_eq!(start(&temp, BOOT).resume(), Some(120));
}

#[test]
fn loading_and_writing_again_and_again_leaves_one_current_file_and_disks_of_one_time() {
    let temp = game_folder();
    let mut session = start(&temp, GAME);
    session.play(1).save_slot(1).write(0, 10);
    for mark in 2..5 {
        session.write(1, mark).load_slot(1).unwrap();
    }
    session.write(1, 5).quit();
    assert_eq!(names_in(&temp.path("game")), ["boot.hdv", "data.hdv"]);
    assert_eq!([BOOT, "game/data.hdv"].map(|it| marks_in(&temp.read(it))), [[].into(), [5].into()]);
    let kept: Marks = kept_files(&temp.path(BOOT)).iter().flat_map(|it| marks_in(it)).collect();
    assert_eq!(kept, [2, 3, 4, 10].into());
}

#[test]
fn a_load_does_not_take_back_a_disk_that_another_game_has_saved_on() {
    let temp = game_folder();
    start(&temp, GAME).play(1).save_slot(1).quit();
    start(&temp, "game/data.hdv").write(0, 7).quit();
    let mut session = start(&temp, GAME);
    session.load_slot(1).unwrap();
    session.write(0, 2).quit();
    assert_eq!(current(&temp.path("game/data.hdv")), [7]);
}

#[test]
fn a_disk_that_was_protected_for_one_run_is_writable_on_resuming() {
    for (access, covers, is_writable) in
        [(Access::ReadOnly, false, true), (Access::Normal, true, false)]
    {
        let temp = game_folder();
        let mut session = open(&[temp.path(BOOT)], access);
        saves::begin(&mut session, true);
        if covers {
            disk_files::set_protection(&mut session, 0, true);
        }
        session.play(1).quit();
        let mut session = start(&temp, BOOT);
        assert_eq!((session.resume(), session.try_to_write(0, 2)), (Some(1), is_writable));
    }
}

#[test]
fn a_program_that_was_turned_away_saves_to_a_copy_however_late_the_answer_comes() {
    let image = two_img(1, 1 << 31, &disk(1));
    let temp = Folder::with(&[("a.2mg", &image)]);
    let mut session = start(&temp, "a.2mg");
    assert!(!session.play(1).try_to_write(0, 2));
    disk_files::answer_refusal(&mut session, false);
    run_seconds(&mut session, 11.0);
    assert!(session.refused_disk().is_none());

    assert!(!session.play(3).try_to_write(0, 4));
    // Further than a rewind reaches.
    run_seconds(session.play(5), 370.0);
    let refused = session.refused_disk().unwrap();
    assert!(session.host.files.protection(refused).contains("marked as protected"));
    disk_files::answer_refusal(&mut session, true);
    run_seconds(&mut session, 0.1);
    assert_eq!(
        (session.mark(), marks_in_drive(&session, 0), session.refused_disk()),
        (3, vec![4], None)
    );
    session.quit();
    assert!(temp.read("a.2mg") == image);
    assert_eq!(marks_in_drive(&start(&temp, "a.2mg"), 0), [4]);
    assert_eq!(kept(&temp.path("a.2mg"), Kind::BeforeRewind), [5]);
}

#[test]
fn a_file_and_a_state_are_restored_with_the_game_running_or_not() {
    for is_running in [false, true] {
        let (temp, data) = (game_folder(), "game/data.hdv");
        start(&temp, GAME).write(1, 2).play(1).save_slot(1).write(1, 3).play(4).quit();
        let restore = |wanted: &str| {
            let all = history(&temp.path(data));
            let listed = all.iter().find(|it| it.description() == wanted).unwrap();
            if is_running {
                let mut session = start(&temp, GAME);
                saves::restore(&mut session, listed).unwrap();
                run_seconds(&mut session, 0.3);
                session.quit();
            } else {
                saves::restore_files(&temp.path(data), listed, None).unwrap();
            }
        };
        restore("data.hdv as first seen");
        assert!(temp.read(data) == disk(2));
        restore("Slot 1");
        let mut session = start(&temp, BOOT);
        assert_eq!((session.resume(), marks_in_drive(&session, 1)), (Some(1), vec![2]));
        assert!(is_running || current(&temp.path(data)) == [2]);
        restore("data.hdv before it was replaced");
        assert_eq!(current(&temp.path(data)), [2, 3]);
    }
}

#[test]
fn an_original_that_cannot_be_kept_is_not_overwritten() {
    let temp = game_folder();
    fs::write(data_folder().unwrap().join("history"), "in the way").unwrap();
    let mut session = start(&temp, BOOT);
    session.write(0, 1).write(0, 2).quit();
    assert!(temp.read(BOOT) == disk(1) && names_in(&temp.path("game")).len() == 3);
    assert_eq!(current(&temp.path(BOOT)), [1, 2]);
}

#[test]
fn play_goes_on_while_a_save_takes_long() {
    let temp = game_folder();
    let mut session = start(&temp, BOOT);
    let file = session.host.files[0].clone();
    // Nothing can be saved until this is dropped, so a wait for a save would never end.
    let slow = file.saver();
    for mark in 1..5 {
        assert!(session.try_to_write(0, mark));
        disk_files::autosave(&mut session, || Instant::now() + Duration::from_secs(9));
        saves::tick(&mut session, Duration::from_secs(120));
        saves::save_slot(&mut session, 1).unwrap();
    }
    assert!(temp.read(BOOT) == disk(1) && session.host.answers.is_empty());
    drop(slow);
    session.quit();
    assert_eq!(current(&temp.path(BOOT)), [1, 2, 3, 4]);
}

#[test]
fn two_runs_add_their_squares_together_and_a_forgotten_map_comes_back() {
    let temp = game_folder();
    fs::copy(winesap_testing::top_level("tests/samples/profile-1.toml"), temp.path("p.toml"))
        .unwrap();
    fs::write(temp.path("maze.toml"), games::LAYOUT).unwrap();
    let visit = |x: u8| {
        let mut session = open(&[temp.path(BOOT)], Access::Normal);
        let companion = session.companion.insert(Companion::new(vec![
            Profile::read::<winesap_games::Game>(
                &temp.path("p.toml"),
                &winesap_files::read_limited,
            )
            .unwrap(),
        ]));
        companion.search(&session.disks);
        saves::begin(&mut session, true);
        session.machine.load(0x1100, &[x, 0, 1, 1]);
        session.machine.start("poll: LDA $C000; JMP poll");
        run_seconds(&mut session, 0.1);
        session
    };
    let known = |session: &Session| {
        session.companion.as_ref().unwrap().visited.to_json().matches('#').count()
    };
    [visit(0), visit(1)].iter_mut().for_each(Playing::quit);
    let mut session = visit(2);
    assert_eq!(known(&session), 3);
    saves::forget_map(&mut session).unwrap();
    session.quit();

    let mut session = visit(0);
    assert_eq!(known(&session), 1);
    let forgotten =
        saves::list(&mut session).unwrap().into_iter().find(|it| it.entry.kind == Kind::Map);
    saves::restore(&mut session, &forgotten.unwrap()).unwrap();
    assert_eq!(known(&session), 3);
}

#[test]
fn two_runs_add_their_notes_and_journals_together_and_a_damaged_file_is_left_alone() {
    let temp = game_folder();
    let spot = |x| Spot { map: "7".to_owned(), x, y: 0 };
    let play = |said: &str| {
        let mut session = open(&[temp.path(BOOT)], Access::Normal);
        session.companion = Some(Companion::new(Vec::new()));
        saves::begin(&mut session, true);
        session.machine.start("poll: LDA $C000; JMP poll");
        session.machine.load(0x400, &[0xA0; 0x400]);
        session.machine.load(0x400, &said.bytes().map(|it| it | 0x80).collect::<Vec<_>>());
        run_seconds(&mut session, 0.3);
        session
    };
    let write = |session: &mut Session, x, text: &str| {
        let note = Note { mark: None, text: text.to_owned() };
        session.companion.as_mut().unwrap().notes.set(&spot(x), note);
    };
    let kept = |session: &Session| session.companion.as_ref().unwrap().notebook();
    let mut first = play("A GATE");
    write(&mut first, 0, "rusty");
    first.quit();

    let (mut second, mut third) = (play("A WELL"), play("A GATE"));
    write(&mut second, 0, "");
    write(&mut third, 1, "deep");
    [second, third].iter_mut().for_each(Playing::quit);
    let mut last = play("");
    assert_eq!(kept(&last), "A GATE\n\nA WELL\n\n[Your note: 7, x1 y0]\ndeep\n\n");
    let file = last
        .host
        .files
        .store
        .companion_file(&saves::game_id(&last).unwrap(), "notes.json")
        .unwrap();
    last.quit();

    fs::write(&file, "{ \"version\": 2 }").unwrap();
    let mut session = play("");
    assert!(
        session
            .take_notices()
            .iter()
            .any(|it| it.contains("notes.json") && it.ends_with("not kept."))
    );
    write(&mut session, 2, "lost");
    session.quit();
    assert_eq!(fs::read_to_string(&file).unwrap(), "{ \"version\": 2 }");
}
