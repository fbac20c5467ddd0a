//! How long the game takes at the real 1 MHz, counted in cycles.

use std::collections::HashSet;

use super::player::{ESCAPE, LEFT, Stroke, UP};
use super::*;
use crate::harness::cycles;

fn is_in_view(stroke: &Stroke) -> bool {
    let (within_third, address) = (stroke.address & 0x7F, stroke.address);
    let row = within_third / 40 * 8 + (address >> 7 & 7);
    (1..=12).contains(&row) && (1..=16).contains(&(within_third % 40))
}

fn at_russet() -> Player {
    let mut player = Player::boot(&world::bundled_disk());
    player.press("N  ");
    player
}

#[test]
fn a_step_redraws_within_three_tenths_of_a_second_and_never_flickers() {
    let (mut player, mut random) = (at_russet(), fastrand::Rng::with_seed(1));
    player.press("L1");
    let (mut slowest, mut moves) = (0, 0);
    while moves < 400 {
        let key = [UP, UP, UP, LEFT][random.usize(..4)].as_bytes()[0];
        let mut ahead = player.clone();
        let view: Vec<Stroke> = ahead.timed_key(key).into_iter().filter(is_in_view).collect();
        // A fight or a question draws a picture after the view. Then this step is not taken.
        if !ahead.prompt().contains("step") || ahead.pane().contains("trap") {
            player.machine.run_until(player.machine.cycle() + 1000);
            player.press(LEFT);
            continue;
        }
        let places: HashSet<u16> = view.iter().map(|stroke| stroke.address).collect();
        assert_eq!(places.len(), view.len(), "a byte changed twice:\n{}", ahead.screen());
        slowest = slowest.max(view.last().map_or(0, |stroke| stroke.cycle));
        (player, moves) = (ahead, moves + 1);
    }
    println!("the slowest of {moves} moves took {slowest} cycles");
    assert!((50_000..cycles(0.3)).contains(&slowest), "{slowest}");
}

#[test]
fn a_menu_begins_to_answer_within_three_tenths_of_a_second() {
    let (mut player, mut slowest) = (at_russet(), 0);
    let town = "ABA~~S~~GT1 ~S6~~NAA~~L~D~R~P~~BD W~M I C5A1 ~U1D1 ~D1A~~~1 2~L~S L1";
    let maze = "C5B ~U1~~D1A~~~3 ~M~S";
    for key in [town, maze].concat().replace('~', ESCAPE).bytes() {
        let before = player.screen();
        // Clearing a part of the screen is no answer yet.
        let first = player.timed_key(key).into_iter().find(|stroke| stroke.value & 0x7F != 0);
        let first = first.unwrap_or_else(|| panic!("{:?} did nothing:\n{before}", char::from(key)));
        assert!(
            first.cycle < cycles(0.3),
            "{:?} took {} cycles:\n{before}",
            char::from(key),
            first.cycle
        );
        slowest = slowest.max(first.cycle);
    }
    println!("the slowest answer began after {slowest} cycles");
}
