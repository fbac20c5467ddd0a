//! Telling the documents of `map` and `world report` from a person's own files.

use winesap_files::{Existing, Kind};

/// A folder of sources, or a world's, may hold the last run's documents.
pub(super) const ATLAS: Kind =
    Kind::remade("a map or report that Winesap made", is_atlas).even_if_read();

fn is_atlas(file: &Existing<'_>) -> bool {
    let text = String::from_utf8_lossy(file.start);
    let lines: Vec<&str> = text.lines().take(3).collect();
    match lines[..] {
        [json, ..] if json.starts_with("[{\"version\":") => json.contains(",\"game\":"),
        ["{", title, listing] => {
            title.starts_with("  \"title\": ") && listing.contains("\"warnings\"")
        }
        ["<!DOCTYPE html>", ..] => winesap_research::map::render::is_page(file.start),
        [svg, ..] if svg.starts_with("<svg xmlns=") => {
            svg.ends_with("\"><style>") && text.contains("text { font-family: \"DejaVu Sans\"")
        }
        [_, "", "Warnings"] => true,
        // A map's heading, and where in its source it lies.
        [heading, place, _] if heading.contains(". ") && names_a_place(place) => true,
        _ => is_sheet(file.start),
    }
}

fn names_a_place(line: &str) -> bool {
    let is_hex = |rest: &str| rest.starts_with(|c: char| c.is_ascii_hexdigit());
    [" +$", " at $"].iter().any(|sign| line.split_once(sign).is_some_and(|(_, rest)| is_hex(rest)))
}

/// A large PNG with a white margin, and none of the chunks that a paint program adds.
fn is_sheet(start: &[u8]) -> bool {
    const NARROWEST: u32 = 500;
    let Ok(mut png) = png::Decoder::new(std::io::Cursor::new(start)).read_info() else {
        return false;
    };
    start.get(37..41) == Some(b"IDAT")
        && png.info().color_type == png::ColorType::Rgba
        && png.info().width >= NARROWEST
        && png.next_row().is_ok_and(|row| row.is_some_and(|it| it.data().starts_with(&[0xFF; 64])))
}
