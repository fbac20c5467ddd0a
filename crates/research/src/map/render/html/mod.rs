//! The atlas: a game's whole guide, in one page that needs no other file.

mod links;
mod maps;
mod mentions;
mod parts;
mod tables;

use std::fmt::Write;

use links::Links;
use mentions::Mentions;

use super::svg::{SYMBOLS, escaped};
use crate::map::Atlas;

const STYLE: &str = include_str!("atlas.css");
/// The web app lets it run by its hash, so it stands in the page exactly as in its file.
const SCRIPT: &str = include_str!("atlas.js");

/// What the page shows one at a time. All is HTML.
struct Section {
    anchor: String,
    heading: String,
    body: String,
}

pub(super) fn page(atlases: &[Atlas]) -> String {
    page_with(atlases.first().map_or("", |atlas| &atlas.title), &[], atlases)
}

/// Whether a file that starts like this is such a page.
pub fn is_page(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    text.starts_with("<!DOCTYPE html>\n") && text.contains("<body><svg id=\"symbols\"")
}

/// Before the atlases come other parts, each a heading and its HTML.
pub fn page_with(title: &str, parts: &[(String, String)], atlases: &[Atlas]) -> String {
    let (mut nav, mut main) = (String::new(), String::new());
    let mut add = |heading: &str, sections: &[Section]| {
        nav += if sections.is_empty() { "" } else { heading };
        for section @ Section { anchor, heading, body } in sections {
            nav += &section.link();
            let _ = writeln!(main, r#"<section id="{anchor}"><h1>{heading}</h1>{body}</section>"#);
        }
    };
    for (heading, html) in parts {
        add(
            "",
            &[Section { anchor: heading.clone(), heading: heading.clone(), body: html.clone() }],
        );
    }
    for (number, atlas) in atlases.iter().enumerate() {
        let (links, mentions) = (Links { number, atlas }, Mentions::in_atlas(atlas));
        let tables = atlas.tables.iter().map(|table| tables::section(&links, &mentions, table));
        let chapters = [
            ("Tables", tables.collect()),
            ("Text", parts::text(&links)),
            ("Pictures", parts::pictures(&links, &mentions)),
            ("Maps", atlas.maps.iter().map(|map| maps::section(&links, &mentions, map)).collect()),
        ];
        let title = format!("<h2>{}</h2>", escaped(&atlas.title));
        if atlas.gaps.is_empty() && chapters[..3].iter().all(|(_, sections)| sections.is_empty()) {
            add(&title, &chapters[3].1);
            continue;
        }
        add(&title, &[parts::contents(&links, &chapters)]);
        chapters.iter().for_each(|(name, sections)| add(&format!("<h3>{name}</h3>"), sections));
    }
    let title = escaped(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <title>{title}</title><style>\n{STYLE}</style>\
         <noscript><style>main > section {{ display: block !important }} #search {{ display: none }}</style></noscript></head>\n\
         <body><svg id=\"symbols\" aria-hidden=\"true\">{SYMBOLS}</svg>\n\
         <nav><input id=\"search\" type=\"search\" placeholder=\"Search\" aria-label=\"Search the atlas\">{nav}</nav>\n\
         <main>{main}<section id=\"found\"><h1></h1><ul></ul></section></main>\n\
         <aside id=\"details\" aria-live=\"polite\">Point at a square\nto see what is there. Click it to follow its link.</aside>\n\
         <script>{SCRIPT}</script></body></html>\n"
    )
}

impl Section {
    fn link(&self) -> String {
        format!(r##"<a href="#{}">{}</a>"##, self.anchor, self.heading)
    }
}

fn paragraph(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<p>{}</p>", escaped(text)) }
}

fn quote(text: Option<&str>) -> String {
    text.map_or(String::new(), |text| format!("<blockquote>{}</blockquote>", escaped(text)))
}

/// A table's or a group's name as a heading.
fn heading(name: &str) -> String {
    let mut letters = name.chars();
    escaped(
        &letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>(),
    )
}
