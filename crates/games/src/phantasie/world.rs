//! Regions that touch, joined into one picture. The games only ever show one at a time.

use std::collections::HashSet;

use winesap_research::map::{Map, Side};
use winesap_research::picture::{Bitmap, Picture};

/// Regions are numbered in rows, so a fan's world could be one row of 255.
const MOST_REGIONS: usize = 64;

pub(super) fn pictures(maps: &[Map]) -> Vec<Picture> {
    let (mut seen, mut pictures) = (HashSet::new(), Vec::new());
    for first in maps {
        if !seen.insert(&first.id) {
            continue;
        }
        let (mut placed, mut next) = (vec![(first, 0_isize, 0_isize)], 0);
        while let Some(&(map, x, y)) = placed.get(next) {
            for (side, (across, down)) in
                Side::ALL.into_iter().zip([(0, -1), (1, 0), (0, 1), (-1, 0)])
            {
                let id = map.facts.get(side.name());
                let beyond = maps.iter().find(|it| id.is_some_and(|id| *id == it.id));
                placed.extend(
                    beyond.filter(|it| seen.insert(&it.id)).map(|it| (it, x + across, y + down)),
                );
            }
            next += 1;
        }
        if let Some(bitmap) = joined(&placed) {
            let picture = Picture::new(
                "world",
                format!("world-{}", pictures.len() + 1),
                bitmap,
                first.at.clone(),
            );
            pictures.push(picture.named(format!("{} and all that it leads to", first.name)));
        }
    }
    pictures
}

fn joined(placed: &[(&Map, isize, isize)]) -> Option<Bitmap> {
    let (left, top) = (placed.iter().map(|it| it.1).min()?, placed.iter().map(|it| it.2).min()?);
    let part = |&(map, x, y): &(&Map, isize, isize)| {
        Some((map.grid()?.picture()?, x.abs_diff(left), y.abs_diff(top)))
    };
    let placed = Some(placed).filter(|it| (2..=MOST_REGIONS).contains(&it.len()))?;
    let parts: Vec<(Bitmap, usize, usize)> = placed.iter().map(part).collect::<Option<_>>()?;
    let (columns, rows) =
        (parts.iter().map(|it| it.1).max()? + 1, parts.iter().map(|it| it.2).max()? + 1);
    let (width, height) = (parts[0].0.width(), parts[0].0.height());
    let mut whole = parts[0].0.blank(columns * width, rows * height);
    parts.iter().for_each(|(part, x, y)| whole.paste((x * width, y * height), part));
    Some(whole)
}
