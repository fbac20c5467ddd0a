//! What the formulas give.

use super::*;
use crate::tests::support::MODELS;
use crate::town::{FORMULAS, Input};

#[test]
fn both_sides_give_every_measured_result() {
    assert_eq!(check_vectors(&mut bundled(), 1), 3191);
}

#[test]
fn every_model_and_both_processors_run_the_rules() {
    for model in MODELS {
        for cpu in [CpuKind::Exact, CpuKind::Mos6502] {
            let mut module = booted(Firmware::built_in(model), cpu, &world::bundled_disk());
            assert!(check_vectors(&mut module, 41) > 70);
            check_control_c(&module);
        }
    }
}

fn expect(module: &mut RulesModule, text: &str, value: i32) {
    let (formula, case) = case(text);
    let native = formula.evaluate(&Rules::default(), &case).unwrap();
    assert_eq!(native.value, value, "{text}");
    assert_eq!(module.ask(formula, &case), native.into(), "{text}");
}

/// The formulas that have no measured rows. The results are read from the notes' tables and rules.
#[test]
fn both_sides_follow_the_notes() {
    let module = &mut bundled();
    for (text, value) in [
        ("spell-opens class=thief spell=8", 13),
        ("spell-opens class=thief spell=1", 0),
        ("spell-opens class=priest spell=44", 9),
        ("spell-opens class=fighter spell=52", 3),
        ("spell-opens class=wizard spell=54", 5),
        ("spell-points spell=1", 1),
        ("spell-points spell=44", 4),
        ("spell-points spell=54", 2),
        ("magic-ceiling class=thief level=1", 6),
        ("magic-ceiling class=monk level=14", 18),
        ("magic-ceiling class=wizard level=15", 20),
        // (0 + 100) / 2 + 50 - 49.5, and (60 + 110) / 2 + 66 - 49.5.
        ("skill class=fighter level=1 skill=0 previous=0 base=50", 50),
        ("skill class=fighter level=2 skill=0 previous=60 base=66", 101),
        // (51 + 42) / 2 + 56 - 49.5 is exactly 53.
        ("skill class=thief level=1 skill=9 previous=51 base=56", 53),
        ("skill class=thief level=15 skill=5 previous=200 base=36", 200),
        ("skill class=wizard level=1 skill=6 previous=0 base=36", 1),
        ("skill class=fighter level=15 skill=0 previous=250 base=72", 255),
        ("magic-potion item=111", 3),
        ("magic-potion item=120", 30),
        ("wand value=8 luck=12", 11),
        ("wand value=9 luck=12", 11),
        ("wand value=17 luck=21", 19),
        ("wand value=18 luck=12", 19),
        ("wand value=19 luck=12", 20),
        ("wand value=20 luck=12", 20),
        ("wand value=8 luck=11", 8),
        ("party-score runes=0 orb=no", 0),
        ("party-score runes=8 orb=yes", 100),
        ("mystic runes=1 orb=0 best=150", 0),
        ("mystic runes=2 orb=0 best=0", 1),
        ("mystic runes=5 orb=0 best=0", 1),
        ("mystic runes=6 orb=0 best=0", 4),
        ("mystic runes=4 orb=1 best=0", 1),
        ("mystic runes=5 orb=1 best=0", 2),
        ("mystic runes=7 orb=1 best=0", 2),
        ("mystic runes=8 orb=1 best=0", 3),
        ("mystic runes=0 orb=0 best=151", 5),
        ("mystic runes=8 orb=1 best=255", 5),
        ("mystic runes=8 orb=0 best=255", 4),
        // The priest's ceiling at level 1 is 10. Five below it the chance is 100%, and at it 0.
        ("inn seed=7 class=priest level=1 maximum=5", 6),
        ("inn seed=7 class=priest level=1 maximum=10", 10),
        ("inn seed=7 class=priest level=1 maximum=255", 255),
        ("spell-learned seed=7 intelligence=20", 1),
        ("training-cost index=150 level=3 charisma=18", 67),
        ("hit-points seed=7 class=wizard level=1 constitution=3 previous=255", 255),
    ] {
        expect(module, text, value);
    }
}

#[test]
fn the_chances_are_those_of_the_notes() {
    let rules = Rules::default();
    let mean = |text: &str| {
        let (formula, _) = case(&format!("{text} seed=1"));
        let words = text.split(' ').skip(1).chain(["seed=1..4000"]);
        let grid = Grid::asked(formula, &words.map(|it| it.parse().unwrap()).collect::<Vec<_>>());
        let grid = grid.unwrap();
        let values = grid.cases().map(|case| formula.evaluate(&rules, &case).unwrap().value);
        f64::from(values.sum::<i32>()) / 4000.0
    };
    assert!((mean("spell-learned intelligence=7") - 0.35).abs() < 0.03);
    assert!((mean("inn class=priest level=1 maximum=8") - 8.4).abs() < 0.03);
}

#[test]
fn a_full_sweep_has_every_case_below_a_million() {
    let count = |name| Sweep::FULL.cases(Formula::named(name).unwrap()).count();
    assert_eq!(count("spell-learned"), 32767 * 19);
    assert_eq!(count("buy"), 156 * 180);
    // Four amounts with each of the 51 possible pairs of shares, and the sample.
    assert_eq!(count("gold-share"), 4 * 51 + 100_000);
    let sampled = FORMULAS.iter().filter(|formula| !Sweep::FULL.covers_all(formula));
    assert_eq!(sampled.count(), 8);
}

#[test]
fn a_sample_depends_on_its_seed_alone() {
    let formula = Formula::named("gold-share").unwrap();
    let cases = |seed| Sweep { seed, ..Sweep::QUICK }.cases(formula).collect::<Vec<_>>();
    assert_eq!(cases(1), cases(1));
    assert_ne!(cases(1), cases(2));
    assert!(cases(3).iter().all(|case| case[Input::Share] <= case[Input::Shares]));
}
