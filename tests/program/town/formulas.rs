//! `winesap town` and `winesap verify`.

use serde_json::{Value, json};

use super::{changed, ok};
use crate::common::{self, Home};

const DISK: &[u8] = include_bytes!("../../../disks/built/long-frost.po");
const ROM: &[u8] = include_bytes!("../../../roms/built/apple2ee.rom");

fn with_disk() -> Home {
    Home::with(&[("game.po", DISK)])
}

#[test]
fn a_range_gives_a_table_of_both_sides() {
    let home = Home::with(&[]);
    let out =
        ok(&home, "town spell-cost index=150 class=4 level=1..15 intelligence=10 charisma=13");
    assert!(out.starts_with(
        "index,class,level,intelligence,charisma,native,emulated\n150,4,1,10,13,20,20\n"
    ));
    assert_eq!(out.lines().count(), 16);
    let named = "town Spell_Cost INDEX=150 class=Priest level=1..15 intelligence=10 charisma=13";
    assert_eq!(ok(&home, named), out);

    let rows: Value = ok(&home, "town party-score runes=8 orb=no..yes --json").parse().unwrap();
    assert_eq!(rows[1], json!({ "runes": 8, "orb": 1, "native": 100, "emulated": 100 }));
    assert_eq!(ok(&home, "town gold-share earned=9 share=1..3 shares=1..3").lines().count(), 1 + 6);
}

#[test]
fn with_no_formula_all_are_listed() {
    let home = Home::with(&[]);
    let listing = ok(&home, "town");
    assert!(listing.contains("buy index=1..255 item=1..180\n    INT(P^2/5*M+1)\n"));
    let formulas: Vec<Value> = serde_json::from_str(&ok(&home, "town --json")).unwrap();
    assert_eq!(formulas.len(), 46);
    let manual = include_str!("../../../docs/research/town.md");
    for game in 1..=3 {
        let formulas: Vec<Value> =
            serde_json::from_str(&ok(&home, &format!("town --json --game {game}"))).unwrap();
        for name in formulas.iter().map(|it| it["name"].as_str().unwrap()) {
            assert!(manual.contains(&format!("| `{name}` |")), "{name}");
        }
    }
}

#[test]
fn another_games_rules_need_its_disk_where_they_differ() {
    let home = Home::with(&[]);
    let skill = "town skill class=priest level=3 skill=1 previous=120 base=54";
    assert!(ok(&home, skill).ends_with(",89,89\n"));
    let (status, out, errors) = home.run(&format!("{skill} --game III"));
    assert!(status == 0 && out.ends_with(",90,\n"), "{out}");
    assert!(errors.contains("give side A of Phantasie III as --disk"), "{errors}");
    assert!(ok(&home, "town sell item=41 --game phantasie3").ends_with("\n41,24,24\n"));
    let rows: Value =
        ok(&home, "town magic-ceiling class=5 level=21 --game 3 --json").parse().unwrap();
    assert_eq!(rows[0], json!({ "class": 5, "level": 21, "native": 20, "emulated": null }));
    assert!(ok(&home, "town sold-out seed=1 item=115 --game 1").ends_with(",\n"));

    for (arguments, status, said) in [
        (
            "town wand value=3 luck=3 --game 3",
            2,
            "Phantasie III has no formula \"wand\". Try --game phantasie2",
        ),
        ("town magic-ceiling class=5 level=16", 2, "level is 1 to 15"),
        ("town --game 4", 2, "a game is phantasie1, phantasie2 or phantasie3"),
        ("verify years", 1, "the disk has no years to compare with: give side A of Phantasie II"),
    ] {
        let outcome = home.run(arguments);
        assert!(outcome.0 == status && outcome.2.contains(said), "{arguments}: {outcome:?}");
    }
}

#[test]
fn a_town_program_of_another_version_is_refused() {
    let home = Home::with(&[("town.bas", b"100 REM\n180 REM\n220 REM\n825 REM\n")]);
    ok(&home, "town --save-tinfo TINFO");
    ok(&home, "disk new p.po");
    ok(&home, "disk put p.po TINFO");
    ok(&home, "disk put p.po town.bas --as basic --name TOWN2");
    let (status, _, errors) = home.run("verify --disk p.po");
    let said = "p.po: TOWN2, for buy: this may be another version of the game: the program has no line 1285";
    assert!(status == 1 && errors.contains(said), "{errors}");
}

#[test]
fn a_bad_input_is_named_with_its_range() {
    let home = Home::with(&[]);
    for (arguments, said) in [
        ("town buy item=3", "buy also needs index (1 to 255)"),
        ("town buy item=181 index=100", "item is 1 to 180, not \"181\""),
        ("town healing-potion item=100..102", "item is 101 to 110, not \"100\""),
        ("town magic-ceiling class=bard level=1", "class is 0 to 5, or thief, monk, ranger"),
        ("town sell item=1.5", "item is 1 to 180, not \"1.5\""),
        ("town sell item=9..2", "write item=2..9"),
        ("town sell item=1 item=2", "item is given twice"),
        ("town sell item=1 index=100", "sell has no input \"index\". It takes item"),
        ("town sell 7", "write NAME=VALUE"),
        ("town gold-share earned=1 share=3 shares=2", "shares is 3 to 18, not 2"),
        ("town skill class=0..5 level=1..15 skill=0..9 previous=0..255 base=0..255", "the limit"),
        ("town haggle", "there is no formula \"haggle\". There are buy, sell,"),
        ("verify haggle", "there is no formula"),
    ] {
        let (status, out, errors) = home.run(arguments);
        assert_eq!((status, out.as_str()), (2, ""), "{arguments}");
        assert!(errors.contains(said), "{arguments}: {errors}");
    }
}

#[test]
fn a_users_tables_reach_both_sides() {
    let home = with_disk();
    ok(&home, "town --save-tinfo t.bin");
    let mut tables = home.read("t.bin");
    tables[90] = 100;
    home.write("t.bin", &tables);
    ok(&home, "town --tinfo t.bin --save-tinfo t.toml");
    for file in ["t.bin", "t.toml"] {
        assert!(
            ok(&home, &format!("town sell item=1 --tinfo {file}")).ends_with("\n1,1250,1250\n")
        );
    }
    assert!(ok(&home, "town sell item=1 --tinfo game.po:TINFO").ends_with("\n1,0,0\n"));
    home.write("short", &tables[..1000]);
    let (status, _, errors) = home.run("town sell item=1 --tinfo short");
    assert_eq!(
        (status, &*errors),
        (1, "winesap: short: TINFO has 1730 bytes, and this has 1000\n")
    );
}

#[test]
fn a_quick_check_finds_no_mismatch() {
    let report: Value = ok(&Home::with(&[]), "verify --quick --json").parse().unwrap();
    let formulas = report["formulas"].as_array().unwrap();
    assert_eq!((formulas.len(), &report["mismatches"]), (32, &json!(0)));
    let named = |name: &str| formulas.iter().find(|it| it["name"] == name).unwrap();
    assert_eq!(
        (&named("mystic")["cases"], &named("mystic")["inputs"]),
        (&json!(4608), &json!("all"))
    );
    assert_eq!(report["left_out"].as_array().unwrap().len(), 14);
    assert!(named("experience-margin")["f64_wrong"].as_u64().unwrap() > 0);
    assert_eq!(named("mystic")["f64_wrong"], 0);
}

fn mismatches(home: &Home, arguments: &str) -> (String, String) {
    let (status, out, errors) = home.run(arguments);
    assert_eq!(status, 1, "{out}{errors}");
    assert!(errors.contains("the two sides differ in"), "{errors}");
    (out, errors)
}

#[test]
fn one_changed_table_byte_is_reported() {
    let home = Home::with(&[("game.po", &changed(DISK, &[19, 22, 26, 30, 35, 40], 1, 23))]);
    let (out, errors) = mismatches(&home, "verify --disk game.po sell wand");
    assert!(out.contains("    sell item=12: native 60, emulated 66\n"), "{out}");
    assert!(errors.contains("first at offset 101, in the price factors"), "{errors}");
    assert_eq!(home.run("town sell item=12 --disk game.po").0, 1);
    ok(&home, "verify --disk game.po --tinfo game.po:TINFO sell");
}

#[test]
fn one_changed_formula_is_reported() {
    let home = Home::with(&[("game.po", &changed(DISK, b"1.177", 4, b'8'))]);
    let (out, _) = mismatches(&home, "verify --disk game.po spell-limit sell --json");
    let report: Value = out.parse().unwrap();
    let example = &report["formulas"][0]["examples"][0];
    let value = |side: &str| example[side]["value"].as_i64().unwrap();
    assert_eq!(value("emulated"), value("native") + 1);
    assert!(example["inputs"]["intelligence"].is_i64());
    assert_eq!(report["formulas"][1]["mismatches"], 0);
}

#[test]
fn one_changed_byte_of_the_multiply_is_reported() {
    // LDA FAC+5, STA GUARD, PLA: the store goes astray, so products lose their guard byte.
    let home = Home::with(&[("a.rom", &changed(ROM, &[0xA5, 0xA2, 0x85, 0xAC, 0x68], 3, 0x06))]);
    let (out, _) = mismatches(&home, "verify --quick --rom a.rom spell-learned");
    assert!(out.contains(": native 1 (bytes 8100000000, generator "), "{out}");
}

#[test]
fn a_disk_without_the_rules_is_refused() {
    let home = with_disk();
    ok(&home, "disk rm game.po TINFO");
    home.write("other.dsk", &common::disk_that_prints(b'A', 143_360));
    for (name, said) in
        [("game.po", "CANNOT LOAD TINFO"), ("other.dsk", "a disk that Winesap built")]
    {
        let (status, _, errors) = home.run(&format!("verify --disk {name}"));
        assert!(status == 1 && errors.contains(name) && errors.contains(said), "{errors}");
    }
}

#[test]
fn the_rules_boot_from_every_kind_of_image() {
    let home = with_disk();
    for name in ["game.woz", "game.dsk", "game.nib", "game.hdv"] {
        ok(&home, &format!("disk convert game.po {name}"));
        let before = home.read(name);
        ok(&home, &format!("verify --disk {name} sell"));
        assert_eq!(home.read(name), before);
    }
}
