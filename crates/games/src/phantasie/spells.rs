//! What each spell does (lines 1790 to 1830 and 6890 to 6970). The games know them only by number.

use winesap_research::table::Table;
use winesap_town::{Rules, Spell};

use super::edition::Edition;

/// Adds to the table of the layout, which has the levels at which spells can be learned.
pub(super) fn complete(edition: Edition, table: &mut Table, rules: &Rules) {
    table.fill(|row| {
        let Ok(spell) = Spell::new(row.number() as u8) else { return };
        row.set("name", format!("spell {}", spell.get()))
            .set("effect", effect(edition, spell.get()))
            .set("cost", rules.spell_points(spell));
    });
}

fn effect(edition: Edition, number: u8) -> Option<String> {
    let of = |amounts: [u8; 4]| amounts[usize::from((number - 1) % 4)];
    let lowers = |what, by| format!("lowers the monsters' {what} by {}%", of(by));
    Some(match (number, edition) {
        (..=4, _) => format!("heals one member by under {}", of([10, 28, 58, 100])),
        (..=8, _) => {
            format!("does 1 plus under {} × intelligence / 15 to one monster", of([9, 28, 58, 100]))
        }
        (..=12, _) => format!("adds {} to the party's attack", of([10, 25, 45, 70])),
        (13 | 15, Edition::Three) => format!(
            "adds {} to the caster's skill with the bow, and {} to the bow's points",
            of([50, 0, 100, 0]),
            of([15, 0, 25, 0])
        ),
        (..=16, Edition::Three) => format!("adds {} to the party's bows", of([0, 15, 0, 25])),
        (..=16, _) => format!("adds {} to the party's damage", of([2, 4, 7, 11])),
        (..=20, _) => format!("adds {} to the party's armor", of([1, 3, 6, 10])),
        (..=24, _) => lowers("chance of a special", [20, 40, 60, 80]),
        (..=28, _) => lowers("defense", [20, 40, 60, 80]),
        (..=32, _) => lowers("attack", [15, 30, 45, 55]),
        (..=36, _) => {
            format!("does under {} to each monster that fails to resist", of([5, 11, 41, 81]))
        }
        (..=40, _) => format!("does under {} to each monster, less armor", of([7, 15, 31, 66])),
        _ => return single_effect(edition, number).map(str::to_owned),
    })
}

/// Those that do not come in four strengths.
fn single_effect(edition: Edition, number: u8) -> Option<&'static str> {
    Some(match (number, edition) {
        (41, _) => "may add 15 to the monsters' friendliness",
        (42, _) => "may put monsters to sleep",
        (43, _) => "may let the party escape from a fight",
        (44, _) => "may bring a dead member back to life",
        (45, _) => "gives the caster attack 255, damage 25 and armor 10",
        (46, _) => "may lower the monsters' level by 6",
        (47, _) => "may dissolve all the monsters",
        (48, _) => "brings the elemental into a party of six",
        (49, _) => "may dissolve undead, or make them run",
        (50, _) => "gives the caster attack 200, damage 20 and armor 8",
        (51, _) => "wakes the party",
        (52, _) => "tells the level of the monsters here",
        (53, Edition::One | Edition::Two) => "shows more of the wilderness around the party",
        (54, _) => "takes the party from one town to another",
        (55, Edition::Three) => "gives the caster a skill of 255 with the bow",
        (56, Edition::Three) => "gives the party a skill of 255 with the bow",
        (57, Edition::Two) => "calls up a fight, in region 26",
        (57, Edition::Three) => "calls up a fight, in a dungeon",
        (60, Edition::One) => "revives members who have no constitution left, in a dungeon",
        (58.., Edition::Two | Edition::Three) => "brings a god's advice, in a dungeon",
        _ => return None,
    })
}
