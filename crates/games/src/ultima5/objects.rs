//! What the Search command finds.

use winesap_research::Link;
use winesap_research::map::{Feature, Kind};
use winesap_research::source::Data;

use super::Reading;
use super::program::{decimal, square_in, string};
use super::signs::runes;
use super::tables::{ITEM_COUNT, ITEMS, REAGENTS};

const HIDDEN: Kind = Kind::OBJECT.called("hidden object", "$");

/// Whether a figure is a weapon, a shield, a helm, a ring, armour or an amulet.
pub(super) fn is_equipment(figure: u8) -> bool {
    matches!(figure, 5 | 6 | 9..=12)
}

pub(super) fn add(game: &mut Reading) -> Option<()> {
    let program = game.sides.program("SJOG")?;
    let by_square = "BD LL HH C5 E2 D0 ?? BD LL HH C5 E3 D0 ?? BD LL HH C5 09 D0 ?? \
        BD LL HH C5 0A F0 ?? E8 E0 NN";
    let ([xs, ys, floors, places], [count]) =
        (program.lists(by_square)?, program.numbers(by_square)?);
    let [figures, details] = program.lists(
        "BD LL HH 8D ?? ?? BD ?? ?? 8D ?? ?? BD ?? ?? 8D ?? ?? BD ?? ?? 8D ?? ?? BD LL HH",
    )?;
    let sorts = program.list("29 1F A2 LL A0 HH")?;
    let colours = program.list("A5 AC A2 LL A0 HH")?;
    let scrolls = program.list("65 AC AA BD LL HH")?;
    for index in 0..count.into() {
        let (figure, detail) = (figures.byte(index)?, details.byte(index)?);
        let mut found = Feature::new(HIDDEN, square_in(&xs, &ys, index)?, figures.locate(index));
        let mut label = string(&sorts, figure & 0x1F)?;
        let particular = match figure {
            _ if is_equipment(figure) && detail < ITEM_COUNT => {
                found = found.linked(Link::row(ITEMS, detail));
                game.atlas.name_of(ITEMS, detail).map(str::to_owned)
            }
            3 => string(&colours, detail),
            4 if detail == 0xFF => Some("a ship's plans".to_owned()),
            4 => scrolls.bytes.chunks(3).nth(detail.into()).map(runes),
            7 if detail >= 0x80 => Some(format!("{:X} skull keys", detail & 0x7F)),
            2 | 7 | 8 | 13 | 15 => decimal(&details, index, 1).map(|it| it.to_string()),
            _ => None,
        };
        label.extend(particular.map(|it| format!(": {it}")));
        game.put(places.byte(index)?, floors.byte(index)?, found.labelled(label));
    }
    let [xs, ys] = program.lists("A5 E2 DD LL HH D0 ?? A5 E3 DD LL HH D0 ?? A5 1E")?;
    herbs(game, &xs, &ys, &program.list("BC LL HH F8 18 79 A0 12")?)
}

fn herbs(game: &mut Reading, xs: &Data, ys: &Data, reagents: &Data) -> Option<()> {
    for index in 0..3 {
        let reagent = reagents.byte(index)?;
        let mut herb = Feature::new(HIDDEN, square_in(xs, ys, index)?, xs.locate(index));
        herb.label = game.atlas.name_of(REAGENTS, reagent).map(|it| format!("{it}, at midnight"));
        game.put(0, 0, herb.linked(Link::row(REAGENTS, reagent)));
    }
    Some(())
}
