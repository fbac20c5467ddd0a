//! Slots and the history, by their keys.

use winesap_host::play::Options;
use winesap_host::saves;
use winesap_testing::Folder;
use winesap_testing::disks::dos_disk;

use super::{User, playing};

#[test]
fn slots_keep_states_apart_and_a_load_can_be_undone() {
    let folder = Folder::with(&[("a.dsk", &dos_disk(35))]);
    let mut user = User::booting(&folder, &["a.dsk"], Options { offers_state: false, ..playing() });
    let mut after = |mark: u8, keys: &str| {
        user.mark(mark);
        user.tap(keys);
        (user.marked(), user.session.take_notices().join(" "))
    };
    let quiet = |mark| (mark, String::new());
    assert_eq!(after(9, "F12"), (9, "Slot 1 is empty.".to_owned()));
    after(1, "F11");
    after(2, "Shift+F11 2");
    assert_eq!(after(3, "F12"), quiet(2));
    assert_eq!(after(4, "Shift+F12 1"), quiet(1));
    assert_eq!(after(5, "Shift+F12 0"), quiet(4));
    // Below the nine slots the history has what was left at each load, the newest first.
    assert_eq!(after(6, &format!("Shift+F12 {}Enter", "ArrowDown ".repeat(11))), quiet(3));
    assert_eq!(after(7, "Shift+F12 ArrowLeft ArrowLeft Enter"), quiet(5));
}

#[test]
fn a_slot_keeps_its_name_through_a_new_save_and_a_new_run() {
    let folder = Folder::with(&[("a.dsk", &dos_disk(35))]);
    let mut user = User::booting(&folder, &["a.dsk"], playing());
    user.mark(1);
    user.tap("Shift+F11 3 Shift+F12");
    user.player.name_slot(2, "Before the dragon", &user.session).unwrap();
    user.tap("Escape F11 Shift+F11 4");
    user.quit();
    let mut user = User::booting(&folder, &["a.dsk"], playing());
    let listed = saves::list(&mut user.session).unwrap().into_iter().map(|it| it.description());
    let slots: Vec<_> = listed.filter(|it| it.starts_with("Slot")).collect();
    assert_eq!(
        slots,
        ["Slot 3: Before the dragon, since saved over", "Slot 3: Before the dragon", "Slot 4"]
    );
}

#[test]
fn a_game_that_is_booted_from_the_list_has_its_own_slots_and_is_offered_for_resuming() {
    let folder = Folder::with(&[("a.dsk", &dos_disk(35)), ("b.dsk", &dos_disk(36))]);
    let play = |name, mark, keys: &str| {
        let mut user =
            User::booting(&folder, &[name], Options { offers_state: false, ..playing() });
        user.tap(keys);
        let was_offered = user.player.offered().is_some();
        user.tap("Escape F12");
        let loaded = user.marked();
        user.mark(mark);
        user.tap("F11");
        user.quit();
        (was_offered, loaded)
    };
    let boot_b = "F3 b Shift+Enter";
    play("a.dsk", 1, "");
    assert!(!play("a.dsk", 2, boot_b).0);
    assert_eq!(play("b.dsk", 3, "").1, 2);
    assert_eq!(play("a.dsk", 4, boot_b), (true, 3));
    assert_eq!(play("a.dsk", 5, "").1, 1);
}
