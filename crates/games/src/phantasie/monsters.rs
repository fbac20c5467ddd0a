//! The monsters. They are text files that line 910 reads with `INPUT`, eight to a file.

use winesap_research::Link;
use winesap_research::source::Location;
use winesap_research::table::{Cell, Filling, Table};

use super::edition::Edition;
use super::shelf::Shelf;
use super::{items, messages};

pub(super) const COUNT: usize = 80;
const IN_A_FILE: usize = 8;
const NUMBERS: usize = 24;
/// Phantasie III has no scale, colour or height.
const NOT_IN_THIRD: [usize; 3] = [12, 13, 19];
/// Phantasie I's last enemy, and what the ending gives for it.
const LAST_ENEMY: usize = 72;
const GIFTS: [usize; 3] = [177, 178, 179];

const ABOUT: &str = "Each monster of a group has from half to one and a half times the hit points, and \
    is worth the experience and the gold. A blow does less than the damage. Armor is taken off the \
    party's damage, and defense off its chance to hit. Attack is the chance to hit, which is divided \
    among several blows. Magic power counts against a member's maximum magic. In place of a blow a \
    monster may use one of its three specials. Friendliness adds to the chance that a greeting or \
    begging works. Spell 49 dispels those whose experience is a multiple of 7. A \
    fight that is won may leave one item of each treasure.";

pub(super) struct Record {
    /// `None` if the record is damaged.
    pub(super) monster: Option<Monster>,
    pub(super) at: Location,
}

pub(super) struct Monster {
    pub(super) name: String,
    /// In the order of Phantasie I and II.
    numbers: [f64; NUMBERS],
}

/// By their numbers. Those whose file is missing are `None`.
pub(super) fn read(shelf: &Shelf<'_>) -> Vec<Option<Record>> {
    let is_third = shelf.edition == Edition::Three;
    let size = 1 + NUMBERS - if is_third { NOT_IN_THIRD.len() } else { 0 };
    let mut records = Vec::new();
    for file in 0..COUNT / IN_A_FILE {
        if let Some(data) = shelf.need(&format!("{}{file}", shelf.edition.file("MN")), Some) {
            let fields: Vec<_> = messages::fields(&data.bytes).take(size * IN_A_FILE).collect();
            records.extend((0..IN_A_FILE).map(|index| {
                let fields = fields.get(index * size..(index + 1) * size);
                let at = data.locate(fields.map_or(0, |fields| fields[0].0));
                Some(Record { monster: fields.and_then(|it| Monster::of(it, is_third)), at })
            }));
        }
        records.resize_with((file + 1) * IN_A_FILE, || None);
    }
    records
}

pub(super) fn link(number: impl Into<usize>) -> Link {
    Link::row("monsters", number)
}

pub(super) fn picture_id(number: usize) -> String {
    format!("monster-{number}")
}

pub(super) fn table(edition: Edition, records: &[Option<Record>]) -> Table {
    let mut table = Table::new("monsters", ABOUT);
    for (number, record) in records.iter().enumerate() {
        let Some(Record { monster, at }) = record else { continue };
        let mut row = table.add(number, at.clone());
        match monster {
            Some(monster) => monster.describe(edition, &mut row),
            None => _ = row.set("name", Cell::Gap("the record is damaged".to_owned())),
        }
    }
    table
}

impl Monster {
    fn of(fields: &[(usize, &[u8])], is_third: bool) -> Option<Self> {
        let (&(_, name), fields) = fields.split_first()?;
        let shown = if is_third { messages::in_window_font } else { messages::name };
        let name = Some(shown(name))
            .filter(|it| messages::is_typed(name) && it.contains(char::is_alphabetic))?;
        let (mut numbers, mut fields) = ([0.0; NUMBERS], fields.iter());
        for at in (0..NUMBERS).filter(|at| !(is_third && NOT_IN_THIRD.contains(at))) {
            let digits = Some(fields.next()?.1).filter(|it| messages::is_typed(it))?;
            numbers[at] = messages::name(digits).parse().ok().filter(|it: &f64| it.abs() < 1e9)?;
        }
        Some(Self { name, numbers })
    }

    /// Its shape, and in I and II the `SCALE=` and the `HCOLOR=` that it is drawn with.
    pub(super) fn look(&self) -> [u8; 3] {
        [23, 12, 13].map(|at| self.numbers[at] as u8)
    }

    fn describe(&self, edition: Edition, row: &mut Filling<'_>) {
        #[rustfmt::skip]
        let [
            armor, damage, level, experience, special_chance, first, second, third, hit_points, power,
            companion, other_companion, _, _, friendliness, company_chance, defense, gold, most,
            height, treasure, other_treasure, attack, _,
        ] = self.numbers;
        let companions = [companion, other_companion].map(|it| link(it as usize));
        let companions = &companions[..1 + usize::from(companion != other_companion)];
        let specials = [first, second, third].map(|it| special(it as u8));
        // Line 4330 rolls around each number, even if one of them is 0.
        let spread = if edition == Edition::Three { 1 } else { 2 };
        let around = |middle: f64| {
            let numbers = (middle as usize).saturating_sub(spread)..=middle as usize + spread;
            let numbers = numbers.filter(|_| treasure != 0.0 || other_treasure != 0.0);
            numbers.filter_map(items::link).collect::<Cell>()
        };
        // Line 916 of Phantasie II takes a friendliness below -10 for the number of an amulet.
        let prizes = match edition {
            Edition::One if row.number() == LAST_ENEMY => GIFTS.to_vec(),
            Edition::Two if friendliness < -10.0 => vec![(130.0 - friendliness) as usize],
            _ => Vec::new(),
        };
        row.set("name", &*self.name)
            .set("picture", Cell::Empty)
            .set("level", level)
            .set("hit points", hit_points)
            .set("most in a group", most)
            .set_in("attack", "%", attack)
            .set("damage", damage)
            .set_in("defense", "%", defense)
            .set("armor", armor)
            .set("magic power", power)
            .set_in("chance of a special", "%", special_chance)
            .set(
                "specials",
                specials.into_iter().filter(|_| special_chance > 0.0).collect::<Cell>(),
            )
            .set("can be dispelled", experience % 7.0 == 0.0)
            .set("friendliness", friendliness)
            .set_in("chance of companions", "%", company_chance)
            .set(
                "companions",
                companions.iter().filter(|_| company_chance > 0.0).cloned().collect::<Cell>(),
            )
            .set("experience", experience)
            .set("gold", gold)
            .set("first treasure", around(treasure))
            .set("second treasure", around(other_treasure));
        if edition != Edition::Three {
            row.set("prize", prizes.into_iter().filter_map(items::link).collect::<Cell>());
            row.set_in("height", "dots", height);
        }
    }
}

/// Line 1944.
fn special(number: u8) -> Option<String> {
    let rank = usize::from(number.wrapping_sub(1) % 4);
    let of = |amounts: [u16; 4]| amounts[rank];
    Some(match number {
        0 => return None,
        1..=4 => format!("under {} damage to one member", of([12, 35, 70, 120])),
        5..=8 => format!("its attack becomes {}", of([65, 95, 155, 275])),
        9..=12 => format!("its damage becomes {}", of([11, 14, 20, 32])),
        13..=16 => format!("its armor becomes {}", of([8, 12, 16, 20])),
        17..=20 => format!("the party's damage falls by {}%", of([20, 40, 60, 80])),
        21..=24 => format!("the party's attack falls by {}%", of([20, 40, 60, 80])),
        25..=28 => format!("under {} damage to all who fail to resist", of([16, 26, 46, 86])),
        29..=32 => format!("under {} damage to all, less armor", of([12, 20, 36, 68])),
        33 => "puts members to sleep".to_owned(),
        34 => "a blow that stuns".to_owned(),
        35 => "a blow that drains magic".to_owned(),
        36 | 37 => format!("breathes under {} damage on all, less armor", 20 + 16 * (number - 36)),
        _ => format!("special {number}"),
    })
}
