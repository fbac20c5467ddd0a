//! `winesap tables` and `winesap pictures`, on a layout of version 2.

use serde_json::json;

use super::pictures::decode_png;
use super::*;

const LAYOUT: &str = include_str!("../../samples/layout-2.toml");
const DATA: &[u8] = include_bytes!("../../samples/layout-2.bin");
const GAME: &str = "layout-2.bin --layout a.toml";

fn home() -> Home {
    Home::with(&[("a.toml", LAYOUT.as_bytes()), ("layout-2.bin", DATA)])
}

#[test]
fn each_type_of_column_is_read_and_what_is_not_understood_is_raw() {
    let monsters = r#"number,name,class,attacks,flies,reward (gold),carries,picture,raw at 13,at
1,WASP,beast,poison,yes,1250,CIDER (2),monster-1,0xEE,layout-2.bin +$0010
2,"'=<B>&""1,",1,poison; bit 1,no,[not a number: 0A 00],LADDER (1); CIDER (2),monster-2,0x07,layout-2.bin +$001E
3,GHOST,spirit,stone,no,9,,monster-3,0x00,layout-2.bin +$0030
"#;
    let items = "number,name,bonus,price (gold),weight,stock,maker,tile,rest,at
1,LADDER,-2,125,1.5,12345,ADA,tiles 0,0xAB,layout-2.bin +$0050
2,CIDER,3,9995,-10,7,BRUNO,tiles 1,0x00,layout-2.bin +$0051
3,PIP,0,[out of range: E8 03],0.1,[not a number: 10 27 00 00],[the text is longer than its place: 09 43 59 00 00 00],tiles 2,0x1E,layout-2.bin +$0052
";
    let home = home();
    assert_eq!(home.ok(&format!("tables {GAME} --table Monsters")), monsters);
    assert_eq!(
        home.ok(&format!("tables {GAME}")),
        format!("a,monsters\n{monsters}\na,items\n{items}")
    );
    home.fails(
        &format!("tables {GAME} --table spells"),
        1,
        "no table spells, only items, monsters",
    );
    assert_eq!(
        all(&home.json(&format!("tables {GAME} --list")), "about"),
        ["What lurks in the Orchard.", ""]
    );
}

#[test]
fn the_json_of_tables_is_as_in_version_1() {
    let sample: Value =
        serde_json::from_slice(include_bytes!("../../samples/tables-1.json")).unwrap();
    let games = home().json(&format!("tables {GAME}"));
    assert_eq!(games, items(&sample));
    let cells = &games[0]["tables"][0]["rows"][1]["cells"];
    assert_eq!(cells["name"], "=<B>&\"1,");
    assert_eq!(cells["carries"][1], json!({ "table": "items", "number": 2, "name": "CIDER" }));
    assert_eq!(cells["reward"], json!({ "gap": "not a number: 0A 00" }));
}

#[test]
fn an_edited_table_or_picture_is_not_replaced_unless_forced() {
    let home = home();
    for (command, file) in [("tables", "out/items.csv"), ("pictures", "out/tiles/tiles.png")] {
        let command = format!("{command} {GAME} -o out");
        home.ok(&command);
        home.ok(&command);
        let own = home.read(file);
        let edited = if file.ends_with("csv") {
            String::from_utf8_lossy(&own).replace("125", "126").into()
        } else {
            [&own[..33], b"\0\0\0\x01sRGB\0\xAE\xCE\x1C\xE9", &own[33..]].concat()
        };
        home.write(file, &edited);
        home.fails(&command, 1, "--force replaces it");
        assert_eq!(home.read(file), edited);
        home.ok(&format!("{command} --force"));
        assert_eq!(home.read(file), own);
    }
    // Its own pictures and JSON follow the data.
    home.ok(&format!("tables {GAME} -o all.json"));
    home.write(
        "layout-2.bin",
        &[&DATA[..0x50], &[9], &DATA[0x51..0xC3], &[0x7F], &DATA[0xC4..]].concat(),
    );
    for (command, file) in
        [("tables -o all.json", "all.json"), ("pictures -o out", "out/tiles/tiles.png")]
    {
        let before = home.read(file);
        home.ok(&format!("{command} {GAME}"));
        assert_ne!(home.read(file), before);
    }
}

#[test]
fn pictures_are_listed_and_written_and_maps_are_drawn_in_their_tiles() {
    let home = home();
    let listed = home.json(&format!("pictures {GAME} -o out"));
    let ids = ["tiles", "monster-1", "monster-2", "monster-3", "letter-65", "letter-66", "banner"];
    assert_eq!(all(&listed, "id"), ids);
    let dots = |file: &str| {
        let (width, pixels) = decode_png(&home.read(file));
        let line = |line: &[[u8; 3]]| {
            line.iter().map(|it| if *it == [0; 3] { '.' } else { '#' }).collect()
        };
        pixels.chunks(width).map(line).collect::<Vec<String>>()
    };
    assert_eq!(dots("out/monsters/monster-1.png"), ["###", "#.#", "###"]);
    assert_eq!(dots("out/fonts/letter-65.png")[..2], ["...#...", "..#.#.."]);

    let (_, tiles) = decode_png(&home.read("out/tiles/tiles.png"));
    let water = tiles[20];
    home.ok(&format!("map {GAME} -o map.png"));
    let (_, map) = decode_png(&home.read("map.png"));
    // Two squares, and each of their dots is 9 pixels on a side.
    let squares = map.iter().filter(|&&it| it == water).count() as f32 / (14.0 * 16.0 * 81.0);
    assert!(water[2] > 200 && (1.6..2.2).contains(&squares), "{water:?} fills {squares}");
    assert!(home.ok(&format!("map {GAME}")).contains("x1 y0  fixed fight, value 1 (WASP)"));
}

#[test]
fn names_stay_inside_the_folder_and_stay_text_in_the_atlas() {
    let home = home();
    let hostile = LAYOUT.replace("\"items\"", "\"../<i>\"").replace("\"fonts\"", "\"../../<i>\"");
    home.write("a.toml", hostile.as_bytes());
    std::fs::create_dir(home.path().join("in")).unwrap();
    for command in ["tables", "pictures"] {
        home.ok(&format!("{command} {GAME} -o in/out"));
    }
    assert_eq!(std::fs::read_dir(home.path().join("in")).unwrap().count(), 1);
    let page = home.ok(&format!("map {GAME} --format html"));
    assert!(page.contains("=&lt;B&gt;&amp;") && !page.contains("<B>") && !page.contains("../<i>"));
}

#[test]
fn a_layout_may_be_saved_untidily_and_its_faults_are_named_with_their_lines() {
    let home = home();
    let expected = home.ok(&format!("tables {GAME}"));
    for text in [format!("\u{FEFF}{}", LAYOUT.replace('\n', "\r\n\r\n")), LAYOUT.to_uppercase()] {
        home.write("a.toml", text.as_bytes());
        assert_eq!(home.ok(&format!("tables {GAME}")), expected);
    }
    for (old, new, message) in [
        ("names = \"classes\"", "names = \"races\"", "a.toml, line 32: [names] has no list races"),
        ("bits = 7", "bits = 9", "line 34: there is no bit 9 in a number of size 1"),
        ("\"bcd\"", "\"bdc\"", "line 35: unknown variant `bdc`"),
        ("size = 8, ", "", "line 31: text needs a size"),
        ("\"flies\"", "\"class\"", "line 34: two columns are named class"),
        ("\"flies\"", "\"number\"", "line 34: every table has its own column number"),
        ("stride = 14", "stride = 0", "line 21: stride is the size of a record"),
        ("count = 4\n", "count = 5000\n", "line 21: a table may have up to 4096 rows"),
        ("width = 1\n", "", "give its width in bytes"),
        (
            "offset = 0x150",
            "offset = 0x158",
            "layout-2.bin +$0158: the picture banner is damaged or cut short",
        ),
        ("{ fight = \"monsters\"", "{ foe = \"monsters\"", "refers_to names foe"),
    ] {
        home.write("a.toml", LAYOUT.replace(old, new).as_bytes());
        home.fails(&format!("tables {GAME}"), 1, message);
    }
    home.fails("tables layout-2.bin", 1, "no table of a known game was found");
    home.fails("pictures layout-2.bin -o out", 1, "no picture of a known game was found");
}
