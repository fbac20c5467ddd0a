//! Links followed backwards: where an item is found, or who has a picture.

use std::collections::{HashMap, HashSet};

use super::super::svg::escaped;
use super::links::Links;
use crate::link::Link;
use crate::map::{Atlas, Target};

/// More than this many of one kind are folded away.
const MOST_SHOWN: usize = 4;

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
            for (at, column) in table.columns.iter().enumerate() {
                let role = format!("{} of {}", column.name, table.name);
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

    /// A line for each role.
    pub(super) fn html(&self, links: &Links<'_>, link: &Link) -> String {
        let mut roles: Vec<(&str, Vec<String>)> = Vec::new();
        for Mention { role, by } in self.through_lists(links.atlas, link) {
            let place = place_of(links.atlas, by).filter(|_| !matches!(link, Link::Map(_)));
            let html =
                links.to(by) + &place.map_or(String::new(), |it| format!(" ({})", links.to(it)));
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

/// Where a row such as a shop's is, if it names one place.
fn place_of<'a>(atlas: &'a Atlas, link: &Link) -> Option<&'a Link> {
    let Link::Row { table, number } = link else { return None };
    let table = atlas.table(table)?;
    let row = table.row(*number)?;
    let links = (0..table.columns.len()).flat_map(|column| row.cell(column).links());
    let mut places = links.filter(|link| matches!(link, Link::Map(Target { .. })));
    places.next().filter(|_| places.next().is_none())
}
