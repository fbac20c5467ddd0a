//! Links followed backwards: where an item is found, or who has a picture.

use std::collections::{HashMap, HashSet};

use super::super::svg::escaped;
use super::links::Links;
use crate::link::Link;
use crate::map::Atlas;
use crate::table::Cell;

/// More than this many of one kind are folded away.
const MOST_SHOWN: usize = 6;

pub(super) struct Mentions(HashMap<Link, Vec<Mention>>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Mention {
    /// Such as "maps", or a table's name and its column's.
    role: String,
    by: Link,
}

impl Mentions {
    pub(super) fn in_atlas(atlas: &Atlas) -> Self {
        let mut all: HashMap<Link, Vec<Mention>> = HashMap::new();
        let mut add = |link: &Link, role: &str, by: Link| {
            let whole = match link {
                Link::Map(target) => Link::map(&target.map, None),
                other => other.clone(),
            };
            all.entry(whole).or_default().push(Mention { role: role.to_owned(), by });
        };
        for map in &atlas.maps {
            map.links.iter().for_each(|link| add(link, "maps", Link::map(&map.id, None)));
            for feature in map.grid().iter().flat_map(|grid| &grid.features) {
                let square = || Link::map(&map.id, Some(feature.square));
                let rows = feature.links.iter().filter(|link| !matches!(link, Link::Map(_)));
                rows.for_each(|link| add(link, "squares", square()));
            }
        }
        for table in &atlas.tables {
            let links_in = |at: usize| table.rows.iter().flat_map(move |row| row.cell(at).links());
            let kinds: Vec<_> =
                (0..table.columns.len()).map(|at| links_in(at).next().map(Link::kind)).collect();
            for (at, column) in table.columns.iter().enumerate() {
                // The column's name is needed only to tell it from others like it.
                let role = match kinds.iter().filter(|kind| **kind == kinds[at]).count() {
                    1 => table.name.clone(),
                    _ => format!("{}, {}", table.name, column.name),
                };
                for row in &table.rows {
                    row.cell(at)
                        .links()
                        .for_each(|it| add(it, &role, Link::row(&table.name, row.number)));
                }
            }
        }
        Self(all)
    }

    fn of(&self, link: &Link) -> &[Mention] {
        self.0.get(link).map_or(&[], Vec::as_slice)
    }

    pub(super) fn has_any_of(&self, link: &Link) -> bool {
        !self.of(link).is_empty()
    }

    /// A row with no name, such as a list of treasures, says little by itself. So what mentions it
    /// is given too.
    fn through_lists(&self, atlas: &Atlas, link: &Link) -> Vec<&Mention> {
        let direct = self.of(link);
        let is_a_list = |mention: &&Mention| match &mention.by {
            Link::Row { table, number } => atlas.name_of(table, *number).is_none(),
            _ => false,
        };
        let further = direct.iter().filter(is_a_list).flat_map(|mention| self.of(&mention.by));
        let mut seen = HashSet::new();
        direct.iter().chain(further).filter(|it| it.by != *link && seen.insert(*it)).collect()
    }

    /// Only the rows that link to it directly, in few words.
    pub(super) fn rows(&self, links: &Links<'_>, link: &Link) -> String {
        let rows: Vec<Link> = self.of(link).iter().map(|it| it.by.clone()).collect();
        match &rows[..] {
            [only @ Link::Row { table, .. }] => links.around(only, &escaped(table)),
            _ if rows.len() > MOST_SHOWN => self.html(links, link),
            _ => links.list(&rows),
        }
    }

    /// A line for each role.
    pub(super) fn html(&self, links: &Links<'_>, link: &Link) -> String {
        let mut roles: Vec<(&str, Vec<String>)> = Vec::new();
        for Mention { role, by } in self.through_lists(links.atlas, link) {
            let html = links.around(by, &escaped(&caption(links.atlas, by, link)));
            match roles.iter_mut().find(|(other, _)| other == role) {
                Some((_, all)) => all.push(html),
                None => roles.push((role, vec![html])),
            }
        }
        let line = |(role, all): &(&str, Vec<String>)| {
            let (role, list) = (escaped(role), all.join("; "));
            match all.len() {
                ..=MOST_SHOWN => format!(r#"<div class="mentions"><i>{role}:</i> {list}</div>"#),
                count => format!(
                    r#"<details class="mentions"><summary>{role}: {count}</summary>{list}</details>"#
                ),
            }
        };
        roles.iter().map(line).collect()
    }
}

/// What `by` is called among the mentions of `subject`. A row with no name, such as one of a shop's
/// wares, goes by the first other things that it names.
fn caption(atlas: &Atlas, by: &Link, subject: &Link) -> String {
    let described = || {
        let Link::Row { table, number } = by else { return None };
        let table = atlas.table(table).filter(|it| it.name_of(*number).is_none())?;
        let row = table.row(*number)?;
        let words = (0..table.columns.len()).filter_map(|column| match row.cell(column) {
            Cell::Text(text) => Some(text.clone()),
            Cell::Link(link) if link.kind() != subject.kind() => Some(atlas.label(link)),
            _ => None,
        });
        Some(words.take(2).collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty())
    };
    described().unwrap_or_else(|| atlas.label(by))
}
