//! The people and objects of a place. Its block has a list of 32 bytes for each of their traits.

use winesap_research::Link;
use winesap_research::map::{Feature, Kind, Square};
use winesap_research::source::Data;
use winesap_research::table::{Cell, Table};
use winesap_research::text::Passage;

use super::Reading;
use super::places::BELOW;
use super::program::{decimal, square};
use super::shops::{self, SHOP};
use super::sides::Tracks;
use super::tables::monster;
use super::talk::Conversation;
use super::tiles::CREATURES;

/// The conversations lie in the blocks before it, counted backwards from 1.
const FIRST_BLOCK: usize = 0xF0;
const COUNT: usize = 32;
const X: usize = 0x40;
const Y: usize = 0x60;
const FLOOR: usize = 0x80;
const CONVERSATION: usize = 0xE0;
const HOURS: usize = 0x100;
const POST_X: usize = 0x140;
const POST_Y: usize = 0x1A0;
const PEOPLE: &str = "people";
const ABOUT: &str = "Each goes to a post at four hours of the day, and the fourth post is the \
    second again. Maps show them where they are at noon. The behaviours at the posts are raw.";

struct Post {
    hour: u32,
    floor: u8,
    square: Square,
    behaviour: u8,
}

pub(super) fn add(game: &mut Reading, tracks: &Tracks, first_place: u8) -> Option<()> {
    let hours = game.sides.program("MAIN.TWN")?.list("BD 00 0F 48 4A 4A 4A 4A A8 B9 LL HH")?;
    let tree = game.sides.program("TALK").and_then(|it| it.tree());
    let mut is_whole = true;
    if game.atlas.table(PEOPLE).is_none() {
        game.atlas.tables.push(Table::new(PEOPLE, ABOUT));
    }
    let mut heard = Vec::new();
    let conversation = |number: u8| {
        let block = tracks.read(FIRST_BLOCK - usize::from(number), 512)?;
        Conversation::read(tree.as_ref()?, &block)
    };
    for place in first_place..first_place + 8 {
        let block = tracks.read(FIRST_BLOCK + usize::from(place - first_place), 512)?;
        for slot in (1..COUNT).filter(|&slot| block.bytes[slot] != 0) {
            let lists = block.starting_at(slot)?;
            let (figure, number) = (lists.bytes[0], lists.bytes[CONVERSATION]);
            let talks = matches!(number, 1..0x80).then(|| conversation(number));
            is_whole &= !matches!(talks, Some(None));
            heard.push(number);
            let posts = if figure < CREATURES { Vec::new() } else { posts(&lists, &hours)? };
            let row = usize::from(place) * COUNT + slot;
            add_one(game, place, row, &lists, &posts, talks.flatten());
        }
    }
    let last = heard.iter().copied().filter(|&it| it < 0x80).max().unwrap_or(0);
    for unheard in (1..last).filter(|it| !heard.contains(it)).filter_map(conversation) {
        game.atlas.passages.push(Passage::new("unused", unheard.text, unheard.at));
    }
    is_whole.then_some(())
}

/// `lists` starts at this one's figure.
fn posts(lists: &Data, hours: &Data) -> Option<Vec<Post>> {
    let post = |(index, post): (usize, usize)| {
        let hour = lists.byte(HOURS + index / 2 * COUNT)? >> (4 - index % 2 * 4) & 15;
        let [x, y] = [POST_X, POST_Y].map(|list| lists.bytes[list + post * COUNT]);
        Some(Post {
            hour: decimal(hours, hour.into(), 1)?,
            floor: if y >> 5 == 7 { BELOW } else { y >> 5 },
            square: square(x & 31, y & 31),
            behaviour: x >> 5,
        })
    };
    [0, 1, 2, 1].into_iter().enumerate().map(post).collect()
}

fn add_one(
    game: &mut Reading,
    place: u8,
    row: usize,
    lists: &Data,
    posts: &[Post],
    talk: Option<Conversation>,
) {
    let [figure, number, x, y, floor] = [0, CONVERSATION, X, Y, FLOOR].map(|it| lists.bytes[it]);
    // Before the first hour of the day, the last one still holds.
    let at_noon = posts.iter().max_by_key(|post| (post.hour <= 12, post.hour));
    let (floor, square) = at_noon.map_or((floor, square(x, y)), |it| (it.floor, it.square));
    let trade = shops::trade(number);
    let kind = match figure {
        ..CREATURES => Kind::OBJECT,
        _ if trade.is_some() => SHOP,
        0x80.. if talk.is_none() => Kind::FOE,
        _ => Kind::PERSON,
    };
    let name = talk.as_ref().map(|it| it.name.clone()).or(trade.map(str::to_owned));
    let name = name.unwrap_or_else(|| game.tiles.figure_name(figure));
    let mut feature = Feature::new(kind, square, lists.locate(0)).labelled(&name);
    if let Some(Conversation { mut text, at, gifts, .. }) = talk {
        for gift in &gifts {
            if let Link::Row { number, .. } = gift
                && game.atlas.has(gift)
            {
                text = text
                    .replace(&format!("item {number}]"), &format!("{}]", game.atlas.label(gift)));
            }
        }
        feature = gifts.into_iter().fold(feature.with_text(text, at), Feature::linked);
    }
    if let Some(table) = game.atlas.table_mut(PEOPLE).filter(|_| !posts.is_empty()) {
        feature = feature.linked(Link::row(PEOPLE, row));
        let mut row = table.add(row, lists.locate(0));
        row.set("name", name).set("picture", Link::frame("figures", figure));
        row.set("fights as", monster(figure));
        for (number, post) in (1..).zip(posts) {
            let map = game.places.floor_id(place, post.floor);
            row.set(&format!("hour {number}"), post.hour);
            row.set(&format!("post {number}"), Link::map(map, Some(post.square)));
        }
        row.set("behaviours", posts.iter().map(|it| it.behaviour).collect::<Cell>());
    }
    game.put(place, floor, game.tiles.with_figure(feature, figure));
}
