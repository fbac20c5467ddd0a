//! Ultima IV. See `docs/research/games/ultima4.md`.

mod disks;
mod dungeons;
mod hidden;
mod monsters;
mod pictures;
mod program;
mod release;
mod rooms;
mod shops;
mod speech;
mod tables;
mod text;
mod tiles;
mod towns;
mod world;

use release::Release;
use winesap_research::map::Atlas;

use crate::game::Game;
use crate::search::{Search, described};

const TITLE: &str = "Ultima IV";

pub(crate) const GAME: Game = Game {
    profiles: &[include_str!("profile.toml")],
    sides: disks::sides,
    ..Game::new(&["ultima4", "ultima", "ultima-iv", "ultima-4"], TITLE, decode)
};

fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    disks::copies(search).into_iter().map(|disks| atlas(Release::new(disks))).collect()
}

fn atlas(mut release: Release) -> Atlas {
    let mut atlas = Atlas::new(TITLE);
    let layout = described(include_str!("layout.toml"));
    atlas.pictures = pictures::all(&release, &layout);
    release.tiles = atlas.picture(tiles::SHEET).map(|it| it.frames.clone()).unwrap_or_default();

    let dungeons = dungeons::read(&release);
    atlas.maps.extend(world::map(&release));
    atlas.maps.extend(towns::maps(&release));
    atlas.maps.extend(dungeons.iter().flat_map(|dungeon| dungeon.levels(&release)));
    let (items, shops) = (hidden::place(&release, &mut atlas), shops::place(&release, &mut atlas));
    atlas.maps.extend(dungeons.iter().flat_map(|dungeon| rooms::of_dungeon(&release, dungeon)));
    atlas.maps.extend(rooms::arenas(&release));

    atlas.tables.extend(monsters::table(&release).into_iter().chain([items, shops]));
    tables::add(&release, &layout, &mut atlas);
    atlas.tables.retain(|table| !table.rows.is_empty());
    atlas.passages = text::passages(&release);
    atlas.gaps.extend(release.gaps());
    atlas
}
