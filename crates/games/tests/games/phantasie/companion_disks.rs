//! The companion in the utilities, which format, copy and overwrite disks.

use winesap_testing::Bench;

use super::driving::Game;
use super::sides;
use crate::support::*;

const BOOT: Option<usize> = Some(0);
const SIDE_B: Option<usize> = Some(1);
const BLANK: usize = 2;

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasies_utilities_get_no_disk_to_write_over() {
    // Side B of this copy does not boot.
    let (mut game, _) = Game::in_town(1);
    game.insert(1, 1);
    game.accompany().inserts_disks = true;
    game.start("& RUN \"BACKUP\"");
    game.rest();
    assert_eq!(game.disk_in(1), BOOT);
    // To format a disk, and to write a backup.
    for (keys, prompt) in [(" 2", "INSERT BLANK"), (" 3", "INSERT BACKUP")] {
        game.keys(keys);
        assert!(game.screen().contains(prompt), "{}", game.screen());
        assert_eq!((game.companion().drive_for_blank(), game.disk_in(1)), (Some(0), None));
        game.keys("\x1B");
        assert_eq!((game.companion().drive_for_blank(), game.disk_in(1)), (None, BOOT));
    }
    // A new game reads the dungeon disk, and then wipes the characters on the boot disk.
    game.keys(" 5Y");
    assert_eq!(game.disk_in(1), SIDE_B);
    game.keys("\n");
    assert!(game.screen().contains("INSERT BOOT"), "{}", game.screen());
    assert_eq!(game.disk_in(1), SIDE_B);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_iii_makes_a_player_disk_and_then_gets_it() {
    let disks = [sides(3), vec![("blank.dsk".to_owned(), vec![0; 143_360])]].concat();
    let mut game = Game { number: 3, playing: Playing::boot(&disks) };
    game.accompany().inserts_disks = true;
    game.wait(40.0);
    game.press(" ", 0.0);
    game.expect("SELECT OPTION");
    game.keys("4 11");
    // The companion has put in the utility disk, which must not be formatted.
    assert_eq!((game.companion().drive_for_blank(), game.disk_in(1)), (Some(0), None));
    let mut passes = 0;
    while !game.screen().contains("MAKE PLAYER DISK") {
        let (screen, before) = (game.screen(), game.disk_in(1));
        let asked = ["BOOT", "UTILITY", "BLANK"].iter().position(|it| screen.contains(it)).unwrap();
        assert_eq!(game.companion().drive_for_blank(), (asked == BLANK).then_some(0));
        assert!(before != Some(asked) && passes < 40, "{screen}");
        game.insert(asked, 1);
        game.press("\n", 1.0);
        game.rest();
        passes += 1;
    }
    game.insert(0, 1);
    game.press("3", 40.0);
    game.press(" ", 0.0);
    game.expect("SELECT OPTION");
    game.keys("1");
    assert_eq!(game.disk_in(1), Some(BLANK));
    game.keys(" ");
    assert!(game.screen().contains("PENDRAGON (1)"), "{}", game.screen());
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_ii_is_followed_with_the_disks_of_i_at_hand() {
    let mut game = Game { number: 2, playing: Playing::boot(&[sides(2), sides(1)].concat()) };
    game.accompany();
    game.wait(40.0);
    game.press(" ", 0.0);
    game.expect("SELECT OPTION");
    game.keys("1GA1\nELN");
    assert_eq!(game.companion().game(), Some("Phantasie II"));
    assert_eq!(game.companion().position().unwrap().id, "region-2");
}
