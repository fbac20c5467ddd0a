//! `winesap map`: the formats.

use super::games::*;
use super::maps::bard_levels;
use super::*;

/// Its width, and its pixels by rows.
pub fn decode_png(file: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    (
        frame.width as usize,
        bytes.chunks(frame.color_type.samples()).map(|it| [it[0], it[1], it[2]]).collect(),
    )
}

#[test]
fn text_shows_each_kind_of_wall_from_both_sides() {
    let layout = "width = 3\nheight = 2\nfirst_row = 'south'\n[[plane]]\nnorth = '0-1'\nsouth = '2-3'\neast = '4-5'\nwest = '6-7'\n\
        [[plane]]\noffset = 6\nflags = { dark = 0, trap = 1, spinner = 2 }";
    let walls =
        [[2, 0, 1, 1], [0, 3, 1, 1], [3, 1, 0, 3], [1, 2, 2, 1], [1, 0, 1, 3], [0, 1, 1, 0]];
    let data = [packed(&walls, [0, 4, 2, 6]), vec![1, 3, 0, 4, 0, 0]].concat();
    let home = Home::with(&[("a.toml", layout.as_bytes()), ("data", &data)]);
    let expected = "     0  1  2
   +--+--+  +
 1 |S *     | 1
   +##+^^+^s+
 0 |//>X/s  | 0
   +--+--+  +
     0  1  2
";
    let text = home.ok("map data --layout a.toml");
    assert!(text.contains(expected), "{text}");
    assert!(
        text.contains("1N 0E  spinner\n")
            && text.contains("1N 0E  east side: door from here, secret door from beyond")
    );
}

#[test]
fn pictures_go_on_one_sheet_or_into_a_folder() {
    let home = Home::with(&[("levs", &bard_levs(&bard_levels()[..2]))]);
    home.ok("map levs -o sheet.SVG");
    home.ok("map levs --format png -o each/");
    let sheet = String::from_utf8(home.read("sheet.SVG")).unwrap();
    assert!(sheet.contains("Level 0: Orchard") && sheet.contains("Level 1: Orchard"));
    assert!(sheet.contains("&lt;b&gt;Mind&lt;/b&gt; &amp; ") && !sheet.contains("<b>"));

    let (width, pixels) = decode_png(&home.read("each/levs-1.png"));
    let count = |rows: std::ops::Range<usize>, colour: [u8; 3]| {
        pixels[rows.start * width..rows.end * width]
            .iter()
            .filter(|&&pixel| pixel == colour)
            .count()
    };
    let (ink, stairs, height) = ([0x26, 0x22, 0x1E], [0x2E, 0x7D, 0x32], pixels.len() / width);
    assert!(count(0..110, ink) > 1000, "the heading is not drawn");
    assert!(count(200..height, ink) > 100_000 && count(height * 3 / 4..height, stairs) > 1000);
    assert_eq!(count(200..height / 2, stairs), 0, "south is not at the bottom");
    home.fails("map levs -o levs.gif", 2, "is not a known format");
    home.fails("map levs -o levs", 1, "is not overwritten");
}

#[test]
fn the_atlas_needs_no_other_file_and_its_links_lead_to_its_maps() {
    let home = Home::with(&[
        ("levs", &bard_levs(&bard_levels())),
        ("city.pat", &huffman(&bard_city()[0])),
    ]);
    let page = home.ok("map levs city.pat --format html");
    let targets: Vec<&str> =
        page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(
        targets.contains(&"#map-city") && targets.contains(&"#map-15") && !page.contains("src=")
    );
    for target in targets {
        assert!(
            page.contains(&format!("id=\"{}\"", target[1..].split('/').next().unwrap())),
            "{target}"
        );
    }
    assert!(page.contains("&lt;b&gt;Mind") && !page.contains("<b>"));
}

#[test]
fn a_collection_gives_a_document_for_each_game() {
    let home = Home::with(&[]);
    std::fs::create_dir(home.path().join("all")).unwrap();
    home.disk_with("all/cave.po", &borrowed(&eamon()));
    home.disk_with("all/blank.dsk", &[]);
    home.write("all/levs", &bard_levs(&bard_levels()));
    assert_eq!(all(&home.json("map all"), "game"), ["eamon", "bards-tale"]);
    assert_eq!(home.json("map all --game eamon --list").len(), 1);
    home.ok("map all --format html -o out/");
    assert!(
        home.read("out/cave.html").starts_with(b"<!DOCTYPE")
            && home.read("out/levs.html").starts_with(b"<!DOCTYPE")
    );
}
