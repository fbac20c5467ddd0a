//! The shop, the inn and a character's sheet, against the running games.

use winesap_research::map::Atlas;

use super::party::*;
use crate::support::*;

for_each_game!(shop: corpus_shop_of_1, corpus_shop_of_2, corpus_shop_of_3);
for_each_game!(inn: corpus_experience_of_1, corpus_experience_of_2, corpus_experience_of_3);
for_each_game!(sheet: corpus_sheet_of_1, corpus_sheet_of_2, corpus_sheet_of_3);

/// The same items in the same order, with their prices and whether a fighter can use them.
fn shop(release: &'static Release) {
    let atlas = release.atlas();
    let (shop, items) = (atlas.table("shops").unwrap(), atlas.table("items").unwrap());
    let fighter = atlas.table("experience").unwrap().cell(0, "name");
    let mut party = Party::in_castle(release, &atlas);
    party.keys("B1B");
    // A page has six items, and starts with the last of the page before. The list goes round.
    for first in (0..shop.rows.len()).step_by(5) {
        let shown = party.shown(&atlas);
        for (place, row) in (1..=6).zip(shop.rows.iter().cycle().skip(first)) {
            let line = shown.lines().find_map(|it| it.trim().strip_prefix(&format!("{place})")));
            let price = shop.cell(row.number, "price").number().unwrap();
            let expected = words(&format!("{} {price}", items.name_of(row.number).unwrap()));
            let line = words(line.unwrap());
            let remark =
                line.strip_prefix(&expected).unwrap_or_else(|| panic!("{expected}\n{shown}"));
            assert_eq!(
                remark.is_empty(),
                items.cell(row.number, "classes").items().contains(&fighter)
            );
        }
        party.keys("F");
    }
    assert!(shop.rows.len() > 20);
}

/// The inn says how much is still needed for the next level.
fn inn(release: &'static Release) {
    let atlas = release.atlas();
    let mut start = Party::in_castle(release, &atlas);
    start.keys("A1");
    for (class, level) in [1, 3, 5, 7, 9, 11, 12, 14].into_iter().enumerate() {
        let cell =
            |name: &str| atlas.table("experience").unwrap().cell(class, name).number().unwrap();
        let later = (level as i64 - 12).max(0) * cell("more for each later level");
        let needed = cell(&format!("level {}", 13.min(level + 1))) + later - 777;
        let mut party = start.clone();
        party.set(release.hero + 18, &[class]);
        party.set(release.hero + 66, &[level]);
        party.keys("A");
        let shown = party.shown(&atlas);
        assert!(numbers_in(&shown).contains(&needed), "{needed}\n{shown}");
    }
}

/// The game shows the hero and saves it, and the table is read from the played disk.
fn sheet(release: &'static Release) {
    let atlas = release.atlas();
    let mut party = Party::in_castle(release, &atlas);
    let mut looking = party.clone();
    party.keys("ET");
    let played: Atlas = atlas_of(&vec![party.game.disk(0)]);
    let roster = played.table("characters").unwrap();
    assert_eq!((atlas.table("characters").unwrap().rows.len(), roster.rows.len()), (0, 1));
    let number = |column| roster.cell(0, column).number().unwrap();
    let names = |column| roster.cell(0, column).links().map(|it| played.label(it)).collect();

    looking.keys("G1");
    let shown = looking.shown(&atlas);
    let mut lines = shown.lines();
    for attribute in ["strength", "intelligence", "piety", "vitality", "agility", "luck"] {
        let is_its = |line: &str| numbers_in(line).first() == Some(&number(attribute));
        assert!(lines.any(is_its), "{attribute}\n{shown}");
    }
    let others = ["gold", "experience", "level", "hit points", "most hit points", "armour class"];
    for value in others.map(number).into_iter().chain([number("age") / 52]) {
        assert!(numbers_in(&shown).contains(&value), "{value}\n{shown}");
    }
    let [name, race, class, alignment] =
        ["name", "race", "class", "alignment"].map(|it| roster.cell(0, it).text().unwrap());
    let items: Vec<String> = names("items");
    assert_eq!(items.len(), 2);
    for word in [name, race, &format!("{alignment:.1}-{class:.3}"), &items[0], &items[1]] {
        assert!(shown.contains(word), "{word}\n{shown}");
    }

    let book = |keys| {
        let mut reading = looking.clone();
        reading.keys(keys);
        reading.shown(&atlas)
    };
    let books = book("RM") + &book("RP");
    let spells = atlas.table("spells").unwrap();
    let is_spell =
        |word: &&str| spells.rows.iter().any(|it| spells.name_of(it.number) == Some(word));
    let mut listed: Vec<&str> = books.split_whitespace().filter(is_spell).collect();
    let mut known: Vec<String> = names("spells");
    listed.sort_unstable();
    known.sort_unstable();
    assert_eq!((listed.len(), listed), (17, known.iter().map(String::as_str).collect()), "{books}");
}
