//! Nothing that is typed crashes the game, or leaves it waiting for anything but a key.

use rayon::prelude::*;

use super::player::{ESCAPE, UP};
use super::*;
use crate::world::maze::SIDE;

/// The game's code, which nothing may write to, and the tables and formulas of its rules.
const CONSTANT: [std::ops::Range<usize>; 3] = [0x113E..0x1D00, 0x9000..0xA700, 0xD900..0xE900];

/// Returns how many of the keys were pressed in a town, a maze and a fight.
fn rattle(disk: &SectorDisk, seed: u64, count: usize) -> [usize; 3] {
    let (mut player, mut random) = (Player::boot(disk), fastrand::Rng::with_seed(seed));
    let constant =
        |player: &Player| CONSTANT.map(|range| crc32fast::hash(&player.machine.ram()[range]));
    let (first, mut counts) = (constant(&player), [0; 3]);
    for _ in 0..count {
        // Mostly keys that mean something, so that the game gets somewhere.
        let likely =
            format!("{}{ESCAPE}{ESCAPE}   \r\rJLYYNAAEEK1111123456BCDGILMPRSTUW", UP.repeat(14));
        let key = if random.u8(..4) == 0 {
            random.u8(..128)
        } else {
            likely.as_bytes()[random.usize(..likely.len())]
        };
        // A key ahead of time cuts the pauses short, and sometimes lands within BASIC.
        if random.u8(..4) != 0 {
            player.machine.keyboard().type_text(&[random.choice([0, 0, 0, 3]).unwrap()]);
        }
        player.key(key);

        if player.screen().contains("New game") {
            continue;
        }
        let (party, square) = (player.party(), player.square());
        assert!(
            party.len() <= 6 && square.x < SIDE && square.y < SIDE && player.get("gold") <= 65_000
        );
        for hero in party {
            assert!(
                hero.get("hits") <= hero.get("max-hits")
                    && hero.items().len() <= 9
                    && !hero.name().is_empty()
            );
        }
        counts[usize::from(player.get("place") > 1) + usize::from(player.get("in-fight"))] += 1;
    }
    assert_eq!(constant(&player), first, "seed {seed}");
    assert!(!player.screen().contains("Put the game disk in"));
    counts
}

fn rattle_all(runs: u64, count: usize) {
    // Half of the runs begin deep down, with heroes who last and monsters at every turn.
    let deep = |maze: &str| {
        let text = text_of(&long_frost(), "world.toml");
        let text = text.replace("start = \"russet\"", &format!("start = \"{maze}\""));
        let folder = long_frost()
            .with("world.toml", text.replace("\nhits = ", "\nlevel = 9\ngold = 9000\n# "));
        built(&folder.with("wild.toml", r#"script.step = "if chance(30)\nfight()\nend""#))
    };
    let disks = [world::bundled_disk(), deep("barrows"), world::bundled_disk(), deep("rime-hall")];
    let counts =
        (0..runs).into_par_iter().map(|seed| rattle(&disks[seed as usize % 4], seed, count));
    let counts = counts.reduce(|| [0; 3], |a, b| std::array::from_fn(|at| a[at] + b[at]));
    println!("keys in towns, mazes and fights: {counts:?}");
    assert!(counts.iter().all(|&it| it > runs as usize * count / 50), "{counts:?}");
}

#[test]
fn random_keys_do_no_harm() {
    rattle_all(4, 1500);
}

#[test]
#[ignore = "takes a minute"]
fn two_hundred_thousand_random_keys_do_no_harm() {
    rattle_all(40, 5000);
}
