//! The page's contents, and its sections of text and of pictures.

use std::collections::BTreeSet;

use super::super::svg::escaped;
use super::links::{Links, image};
use super::mentions::Mentions;
use super::{Section, heading, paragraph, quote};
use crate::link::Link;
use crate::picture::Picture;
use crate::text::Passage;

pub(super) fn contents(links: &Links<'_>, chapters: &[(&str, Vec<Section>)]) -> Section {
    let atlas = links.atlas;
    let sources: BTreeSet<&str> =
        atlas.places().filter_map(|at| at.source.split(':').next()).collect();
    let mut body = paragraph(&format!("Read from {}.", Vec::from_iter(sources).join(", ")));
    body.extend(atlas.gaps.iter().map(|gap| format!(r#"<p class="gap">{}</p>"#, escaped(gap))));
    for (name, sections) in chapters.iter().filter(|(_, sections)| !sections.is_empty()) {
        let list: String = sections.iter().map(Section::link).collect();
        body += &format!(r#"<h2>{name}</h2><div class="contents">{list}</div>"#);
    }
    let anchor = links.anchor("contents", "page");
    Section { anchor, heading: "Contents".to_owned(), body }
}

pub(super) fn text(links: &Links<'_>) -> Vec<Section> {
    let item = |passage: &Passage| {
        let title = passage.title.as_ref().map(|it| format!("<b>{}</b> ", escaped(it)));
        format!(
            r#"<li>{}{} <span class="place">{}</span>{}</li>"#,
            title.unwrap_or_default(),
            links.list(&passage.links),
            escaped(&passage.at.to_string()),
            quote(Some(&passage.text))
        )
    };
    let groups = grouped(&links.atlas.passages, |it| &it.group).into_iter();
    let sections = groups.map(|(group, passages)| Section {
        anchor: links.anchor("text", group),
        heading: heading(group),
        body: format!(
            r#"<ul class="passages">{}</ul>"#,
            passages.into_iter().map(item).collect::<String>()
        ),
    });
    sections.collect()
}

pub(super) fn pictures(links: &Links<'_>, mentions: &Mentions) -> Vec<Section> {
    let item = |picture: &Picture| {
        let (link, name) =
            (Link::picture(&picture.id), picture.name.as_ref().unwrap_or(&picture.id));
        format!(
            r#"<li id="{}" title="{}">{}<b>{}</b> {}</li>"#,
            links.address(&link),
            escaped(&format!("{}: {}", picture.id, picture.at)),
            image(&picture.pixels(), picture.frames.first(), ""),
            escaped(name),
            mentions.rows(links, &link)
        )
    };
    let groups = grouped(&links.atlas.pictures, |it| &it.group).into_iter();
    let sections = groups.map(|(group, pictures)| Section {
        anchor: links.anchor("pictures", group),
        heading: heading(group),
        body: format!(
            r#"<ul class="pictures">{}</ul>"#,
            pictures.into_iter().map(item).collect::<String>()
        ),
    });
    sections.collect()
}

/// In the order in which the groups first occur.
fn grouped<T>(items: &[T], group: fn(&T) -> &str) -> Vec<(&str, Vec<&T>)> {
    let mut groups: Vec<(&str, Vec<&T>)> = Vec::new();
    for item in items {
        match groups.iter_mut().rev().find(|(name, _)| *name == group(item)) {
            Some((_, members)) => members.push(item),
            None => groups.push((group(item), vec![item])),
        }
    }
    groups
}
