//! The samples of what has been stored still open. They must never be changed.
//!
//! Their game prints each key. `E` takes a step east, and `W` writes the screen to both disks.

use winesap_files::history::data_folder;
use winesap_testing::top_level;

use super::*;

const SAMPLES: &str = "tests/samples";

fn folder_with_disks() -> Folder {
    let temp = empty_folder();
    copy_folder(&top_level(SAMPLES).join("saves-1/disks"), &temp.path("game"));
    temp
}

fn typed(session: &Session) -> String {
    session.machine.screen().trim().to_owned()
}

fn has_the_slots_and_the_map(temp: &Folder, folder: &str) {
    let mut session = start(temp, &format!("{folder}/quest.hdv"));
    session.resume().unwrap();
    assert_eq!(typed(&session), "AEWZ");
    for (slot, screen) in [(1, "A"), (2, "AEW")] {
        session.load_slot(slot).unwrap();
        assert_eq!(typed(&session), screen);
    }
    let undo =
        saves::list(&mut session).unwrap().into_iter().find(|it| it.entry.kind == Kind::BeforeLoad);
    saves::restore(&mut session, &undo.unwrap()).unwrap();
    assert_eq!(typed(&session), "AEWU");
    let visited = Store::default()
        .companion_file(&saves::game_id(&session).unwrap(), "visited.json")
        .unwrap();
    assert!(fs::read_to_string(visited).unwrap().contains("\"##\""));

    session.machine.enter("W");
    session.quit();
    let side_file = temp.read(&format!("{folder}/heroes.hdv.gz.winesap-1.hdv"));
    assert!(side_file[BLOCK_SIZE..].starts_with(&b"AEWUW".map(|key| key | 0x80)));
}

#[test]
fn slots_resumes_squares_and_side_files_of_the_first_release_are_carried_over_once() {
    // In the second case the game's folder has been renamed since that release last played it.
    for is_in_place in [true, false] {
        let (temp, data) = (folder_with_disks(), data_folder().unwrap());
        let (old, path) = ("quest-868600cc", temp.path("game/quest.hdv").canonicalize().unwrap());
        let own = format!("quest-{:08x}", crc32fast::hash(path.to_str().unwrap().as_bytes()));
        let folder = data.join("games").join(if is_in_place { &own } else { old });
        copy_folder(&top_level(SAMPLES).join("saves-1/games").join(old), &folder);

        let count = history(&path).len();
        assert_eq!((count, history(&path).len()), (4, 4));
        fs::rename(temp.path("game"), temp.path("moved")).unwrap();
        has_the_slots_and_the_map(&temp, "moved");
        assert_eq!(names_in(&folder).len(), 5);
    }
}

#[test]
fn a_state_of_each_version_saves_to_the_disks_beside_it() {
    for sample in ["saves-1/disks/shared.state", "state-2.state"] {
        let (temp, sample) = (folder_with_disks(), top_level(SAMPLES).join(sample));
        let path = temp.path("game/shared.state");
        fs::copy(sample, &path).unwrap();
        let mut session = Launch::default().resume(&path).unwrap();
        session.machine.enter("W");
        session.quit();
        for name in ["game/quest.hdv", "game/heroes.hdv.gz.winesap-1.hdv"] {
            assert!(
                temp.read(name)[BLOCK_SIZE..].starts_with(&b"FW".map(|key| key | 0x80)),
                "{name}"
            );
        }
    }
}

#[test]
fn a_history_of_version_1_is_found_on_another_computer() {
    let temp = folder_with_disks();
    copy_folder(&top_level(SAMPLES).join("history-1"), &data_folder().unwrap().join("history"));
    has_the_slots_and_the_map(&temp, "game");
}
