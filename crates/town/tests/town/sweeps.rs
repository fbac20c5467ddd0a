//! The cases that a sweep tries.

use winesap_town::{FORMULAS, Formula, Input, Rules, Sweep, Tinfo};

#[test]
fn a_full_sweep_has_every_case_below_a_million() {
    let count = |name| Sweep::FULL.cases(Formula::named(name).unwrap()).count();
    assert_eq!(count("spell-learned"), 32767 * 20);
    assert_eq!(count("buy"), 255 * 180);
    // Four amounts with each of the 48 pairs of shares that a party can have, and the sample.
    assert_eq!(count("gold-share"), 4 * 48 + 100_000);
}

#[test]
fn the_smallest_sweep_still_reaches_every_entry_of_a_table() {
    let cases = Sweep::REAL_QUICK.cases(Formula::named("skill").unwrap());
    let entries = cases.map(|case| [Input::Class, Input::Level, Input::Skill].map(|it| case[it]));
    assert_eq!(entries.collect::<std::collections::HashSet<_>>().len(), 900);
}

#[test]
fn a_sample_depends_on_its_seed_alone() {
    let formula = Formula::named("gold-share").unwrap();
    let cases = |seed| Sweep { seed, ..Sweep::QUICK }.cases(formula).collect::<Vec<_>>();
    assert_eq!(cases(1), cases(1));
    assert_ne!(cases(1), cases(2));
    assert!(cases(3).iter().all(|case| case[Input::Share] <= case[Input::Shares]));
}

/// A native side with a changed table stands in for the Apple, which would take too long.
#[test]
fn a_quick_sweep_notices_a_change_to_any_entry_of_the_tables() {
    let (ours, bytes) = (Rules::default(), Tinfo::default().to_bytes());
    let tables = [
        (0..90, "hit-points"),
        (90..270, "buy"),
        (275..380, "attribute"),
        (380..740, "spell-opens"),
        (740..830, "magic-ceiling"),
        (830..1730, "skill"),
    ];
    for (offsets, name) in tables {
        let formula = FORMULAS.iter().find(|formula| formula.name == name).unwrap();
        let expect = |case| (case, formula.evaluate(&ours, &case).unwrap());
        let expected: Vec<_> = Sweep::QUICK.cases(formula).map(expect).collect();
        let mut last = 0;
        for offset in offsets {
            let mut changed = bytes.clone();
            // Price factors of 0 and 1 give the same prices.
            changed[offset] ^= if name == "buy" && bytes[offset] < 2 { 2 } else { 1 };
            let theirs = Rules::new(Tinfo::read(&changed[..]).unwrap());
            let differs =
                |&at: &usize| formula.evaluate(&theirs, &expected[at].0).unwrap() != expected[at].1;
            // The next entry's cases are usually close by.
            last = (last..expected.len()).chain(0..last).find(differs).unwrap_or_else(|| {
                panic!("a change at {offset} goes unnoticed");
            });
        }
    }
}
