//! The companion changes the floppies that the games ask for.

use winesap_machine::Model;
use winesap_testing::Bench;

use super::party::FIRST;
use crate::support::*;

/// Waits for these words and presses a key. Returns the disk that drive 1 held by then.
fn answer(game: &mut Playing, prompt: &str, key: &str) -> Option<usize> {
    let is_shown = (0..400).any(|_| {
        game.wait(0.5);
        words(&game.screen_text().shown()).contains(prompt)
    });
    assert!(is_shown, "{prompt}\n{}", game.screen_text().shown());
    game.settle();
    let disk = game.disk_in(1);
    game.press(key, 1.0);
    disk
}

fn at_menu(disks: &Files) -> Playing {
    let mut game = Playing::boot_on(Model::Plus, disks);
    game.accompany().inserts_disks = true;
    game.wait(30.0);
    game.press(" ", 1.0);
    game
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_turns_the_disk_of_1_over() {
    let mut game = at_menu(&FIRST.sides());
    answer(&mut game, "U)TILITIES", "U");
    answer(&mut game, "B)ACKUP", "M");
    answer(&mut game, "TO BEGIN", "\n");
    answer(&mut game, "FORMATTED", "");
    assert_eq!((game.companion().drive_for_blank(), game.disk_in(1)), (Some(0), Some(0)));

    let mut game = at_menu(&FIRST.sides());
    assert_eq!(answer(&mut game, "S)TART", "S"), Some(0));
    assert_eq!(answer(&mut game, "SCENARIO MASTER", "\n"), Some(1));
    assert_eq!(answer(&mut game, "DUPLICATE", "\n"), Some(1));
    answer(&mut game, "E)DGE OF TOWN", "");
    assert_eq!(game.companion().why_not_followed(), None);
}

/// Only the blank disk is put in by the player.
#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_changes_the_disks_of_3_but_not_for_a_copy() {
    let [boot, master, blank] = [0, 1, 2].map(Some);
    let mut disks = from_corpus(&["disks/wizardry3-woz.woz", "games/wiz3-scenario.woz"]);
    disks.push(("blank.dsk".to_owned(), vec![0; 143_360]));
    let mut game = at_menu(&disks);
    let model = |boots_floppy| game.companion().model_instead_of(Model::Enhanced, boots_floppy);
    assert_eq!([true, false].map(model), [Some(Model::Plus), None]);
    // The game knows its master by the write protection, which this image lacks.
    game.protect(1);
    answer(&mut game, "U)TILITIES", "U");
    answer(&mut game, "M)AKE SCENARIO", "M");
    answer(&mut game, "DRIVES", "1");
    for pass in 0.. {
        game.wait(10.0);
        game.settle();
        if game.screen().contains("BOOT SIDE") {
            assert!(pass > 1);
            break;
        }
        assert_eq!(answer(&mut game, "PLACE \"MASTER\"", "\n"), master);
        assert_ne!(answer(&mut game, "PLACE \"BLANK\"", ""), master);
        assert_eq!(game.companion().drive_for_blank(), Some(0));
        game.insert(2, 1);
        game.press("\n", 1.0);
    }
    assert_eq!(answer(&mut game, "BOOT SIDE", "\n"), boot);
    answer(&mut game, "L)EAVE", "L");
    answer(&mut game, "S)TART", "S");
    assert_eq!(answer(&mut game, "SCENARIO MASTER", "\n"), master);
    assert_eq!(answer(&mut game, "DUPLICATE", "\n"), blank);
    answer(&mut game, "E)DGE OF TOWN", "");
    assert_eq!(game.companion().why_not_followed(), None);
}
