//! Weapons, armour, marks and cards, and what chests hold.

use std::collections::BTreeSet;

use winesap_research::Link;
use winesap_research::source::{Data, Location};
use winesap_research::table::{Cell, Table};

use super::characters::CLASSES;
use super::code::{Code, decimal_cell};
use super::disks::Disks;

pub(super) const MARKS: &str = "marks and cards";
const TREASURES: &str = "treasures";

/// Weapons and armour are kept, sold and allowed in the same way.
pub(super) struct Gear {
    pub(super) table: &'static str,
    count: u8,
    first_name: usize,
    /// In a character's record: the one in use, and then how many are owned of each.
    field: u8,
    shop: &'static str,
}

pub(super) const WEAPONS: Gear =
    Gear { table: "weapons", count: 16, first_name: 64, field: 0x30, shop: "SHP3" };
pub(super) const ARMOUR: Gear =
    Gear { table: "armour", count: 8, first_name: 80, field: 0x28, shop: "SHP4" };

impl Gear {
    /// The letters of the classes, and for each the key of the first thing that it may not use.
    pub(super) fn limits(&self, code: Code<'_>) -> Option<(Data, Data)> {
        let last = 0xC0 + self.count;
        let pattern = format!("DD xx xx F0 05 E8 E0 xx 90 F6 A5 F0 C9 {last:02X} F0 ?? DD xx xx");
        let [a, b, count, c, d] = code.operands(&pattern)?;
        code.table([a, b], count.into()).zip(code.table([c, d], count.into()))
    }

    /// No shop has the first or the last.
    pub(super) fn price(&self, disks: &Disks, number: u8) -> Option<(Cell, Location)> {
        let at = (1..self.count - 1).position(|it| it == number)? * 2;
        disks.in_file(self.shop, "its prices", |code| {
            let prices = code.table(code.operands("0A A8 B9 xx xx 85 D1")?, at + 2)?;
            Some((decimal_cell(&prices.bytes[at..]), prices.locate(at)))
        })
    }

    fn table(&self, disks: &Disks, code: Code<'_>, about: &str) -> Option<Table> {
        let (mut table, (_, limits)) = (Table::new(self.table, about), self.limits(code)?);
        for number in 0..self.count {
            let may_use =
                |&class: &usize| number + 1 == self.count || 0xC1 + number < limits.bytes[class];
            let classes = (0..limits.bytes.len()).filter(may_use).map(|it| Link::row(CLASSES, it));
            let (price, at) = self.price(disks, number).unwrap_or((Cell::Empty, limits.locate(0)));
            table
                .add(number, at)
                .set("name", disks.name(self.first_name + usize::from(number)))
                .set("key", char::from(b'A' + number).to_string())
                .set_in("price", "gold", price)
                .set("classes", classes.collect::<Cell>());
        }
        Some(table)
    }
}

/// The thing that this byte of a character's record counts.
pub(super) fn counted_in(field: u8) -> Option<Link> {
    [WEAPONS, ARMOUR].iter().find_map(|gear| {
        Some(Link::row(gear.table, field.checked_sub(gear.field).filter(|&it| it < gear.count)?))
    })
}

pub(super) fn weapons(disks: &Disks) -> Option<Table> {
    disks.in_program("the weapons", |code| {
        // The sum for the weapon is made, but the routine that is called reads the one before it.
        let is_lost = code.data.find("71 FE 65 D0 69 ?? 20").is_some()
            && code.data.find("A5 CE C9 ?? F0 ?? A6 FB BD ?? ?? 38 E5 D0").is_some();
        let about = format!(
            "A shop buys at the price that it sells at. Weapon B can be thrown, and is then lost. \
             In the last castle, only the last weapon hits. {}",
            if is_lost {
                "By a fault of this version, the weapon makes no difference to the damage."
            } else {
                "What a weapon adds to the damage is not known for this version."
            }
        );
        let ranged: [u8; 4] =
            code.operands(&format!("A0 30 B1 FE {}", "C9 xx F0 ?? ".repeat(4)))?;
        let mut table = WEAPONS.table(disks, code, &about)?;
        table.fill(|row| _ = row.set("shoots", ranged.contains(&(row.number() as u8))));
        Some(table)
    })
}

pub(super) fn armour(disks: &Disks) -> Option<Table> {
    let about = "A shop buys at the price that it sells at. Armour makes blows miss, and does not \
        soften them. In the last castle, only the last armour does so.";
    disks.in_program("the armour", |code| {
        let [base, hits] = code.operands("A0 28 B1 FE 18 69 xx 20 ?? ?? C9 xx")?.map(usize::from);
        let mut table = ARMOUR.table(disks, code, about)?;
        table.fill(|row| {
            // The game takes the remainder of a random byte.
            let divisor = (base + row.number()).max(1);
            let count = (0..256).filter(|byte| byte % divisor < hits).count();
            row.set_in("blows that hit", "%", (count * 100 + 128) / 256);
        });
        Some(table)
    })
}

/// As a character's sheet prints it, for a bit of the record.
fn mark(code: Code<'_>, bit: usize) -> Option<(String, Location)> {
    let at = code.data.find(&format!("A0 0E B1 FE 29 {:02X} F0 ?? 20", 1 << bit))?;
    let name = code.messages_after(at).next()?;
    Some((name.text, code.locate(name.start)))
}

pub(super) fn mark_name(disks: &Disks, bit: usize) -> Option<String> {
    Some(mark(disks.program()?, bit)?.0)
}

pub(super) fn marks_and_cards(disks: &Disks) -> Option<Table> {
    let about = "The number is the bit in a character's record. A card is found by searching a \
        shrine, and a mark by touching a hot rod.";
    disks.in_program("the marks and cards", |code| {
        let mut table = Table::new(MARKS, about);
        for bit in 0..8 {
            let (name, at) = mark(code, bit)?;
            let does = match bit {
                ..4 => "goes into a panel",
                4 => "passes force fields, if every member has it",
                5 => "saves from lava",
                6 => "passes the great snake",
                _ => "lets the king give more hit points",
            };
            table.add(bit, at).set("name", name).set("use", does);
        }
        Some(table)
    })
}

pub(super) fn chest() -> Link {
    Link::row(TREASURES, 0_u8)
}

pub(super) fn treasures(disks: &Disks) -> Option<Table> {
    let about = "All chests are alike, and what one holds is decided when it is opened. It always \
        has one of these sums of gold, and now and then a weapon or armour.";
    disks.in_program("what chests hold", |code| {
        let (at, [below, bits]) = code.first("A9 xx 20 ?? ?? 09 xx 20 ?? ?? 85 FB")?;
        // The sum is cut to two digits.
        let sums: BTreeSet<u8> = (0..below).map(|it| (it | bits) % 100).collect();
        let sums: Vec<u8> = sums.into_iter().collect();
        let ranges = sums.chunk_by(|a, b| a + 1 == *b);
        let masks = code.all("25 FB 29 xx F0 ?? 85 FB");
        let [(_, [weapons]), (_, [armour])] = masks[..] else { return None };
        let things = |gear: Gear, last: u8| {
            (1..=last.min(gear.count - 1)).map(|it| Link::row(gear.table, it)).collect::<Cell>()
        };
        let mut table = Table::new(TREASURES, about);
        table
            .add(0_u8, code.locate(at))
            .set("name", "chest")
            .set(
                "gold",
                ranges.map(|it| format!("{} to {}", it[0], it[it.len() - 1])).collect::<Cell>(),
            )
            .set("weapons", things(WEAPONS, weapons))
            .set("armour", things(ARMOUR, armour));
        Some(table)
    })
}
