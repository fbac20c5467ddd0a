//! What happens on a square: its script, and the shared scripts and routines that this calls.

use winesap_research::Link;
use winesap_research::map::{Atlas, Feature, Kind, Side, Square, Step};

use super::area::{self, Area, Trigger};
use super::pictures;
use super::script::{CALL, Instruction, SharedBanks};
use super::steps::{Telling, destination};

pub(super) const SHOP: Kind = Kind::PLACE.called("shop", "$");
/// The calls 1 to 6.
pub(super) const SHOPS: [&str; 6] =
    ["inn", "training hall", "tavern", "temple", "mage guild", "blacksmith"];

/// The script goes on elsewhere after these, or not at all.
const LAST_INSTRUCTIONS: [u8; 7] = [0x0C, CALL, 0x0F, 0x12, 0x13, 0x14, 0x29];

/// The calls that run machine code.
fn routine(call: u8, map: u8) -> String {
    let does = match call {
        1..=6 => return format!("Enter the {}.", SHOPS[usize::from(call) - 1]),
        7 if map == 0 => "Offer to remove a member's skills for 100 gold.",
        7 => "Show a member's resistances.",
        8 => "Take a ticket for a fight in the arena, and pay a prize for a victory.",
        0x64 => "Offer the games of the circus.",
        0x7E => "Ask for a square of this map, and go there.",
        0x7F => "Meet one monster for each member. The farther north, the stronger they are.",
        0x80 => "Slide the party to another square, and halve its attributes for the time being.",
        0x81 => "Give a random two-handed weapon.",
        0x82 => "Give a random missile weapon.",
        0x83 => "Give a random suit of armour.",
        0xC9 => "Set or reward a quest for an item.",
        0xCA => "Set or reward a quest to kill a monster.",
        0xCB => "Turn a member's gold into experience.",
        0xCC => "Turn the party's gold into three times as much experience.",
        0xCD => "Turn each of a member's gems into 10 experience.",
        0xCE => "Raise a member's hit points to the most for the level, for 983,040 gold.",
        0xCF => "Offer travel to another era.",
        0xE2 => "Tell the joke of the day.",
        0xFD => "Fight the last battle.",
        0xFE => "Set the last puzzle, and end the game.",
        _ => return format!("Run routine {call}, which is not known."),
    };
    does.into()
}

/// The monsters and items that a routine has in its own code.
fn routine_links(call: u8, square: Square) -> Vec<Link> {
    let (table, numbers): (_, Vec<usize>) = match call {
        8 => ("items", (0xD0..0xD4).collect()),
        0x64 => ("items", vec![0xDA]),
        0x7F => ("monsters", (16 * square.y..).take(16).collect()),
        0x81 => ("items", (0x42..).take(13).collect()),
        0x82 => ("items", (0x5C..).take(7).collect()),
        0x83 => ("items", (0x7F..).take(6).collect()),
        0xC9 => ("items", (0xE2..0xE5).collect()),
        0xFD => ("monsters", vec![0xFF, 0xE1, 0xC2, 0xC1, 0xE0]),
        _ => return Vec::new(),
    };
    numbers.into_iter().map(|number| Link::row(table, number)).collect()
}

/// The square's own script comes first. The others have the calls that lead to them.
fn with_called(own: Vec<Instruction>, banks: &SharedBanks) -> Vec<(Option<u8>, Vec<Instruction>)> {
    let (mut scripts, mut done) = (vec![(None, own)], 0);
    while let Some((_, script)) = scripts.get(done) {
        let calls: Vec<u8> =
            script.iter().filter(|it| it.code == CALL).map(|it| it.operands[0]).collect();
        for call in calls {
            if scripts.iter().all(|it| it.0 != Some(call))
                && let Some((_, Some(script))) = banks.called(call)
            {
                scripts.push((Some(call), script));
            }
        }
        done += 1;
    }
    // So that one script does not seem to run on into the next.
    for (_, script) in scripts.iter_mut().rev().skip(1) {
        if let Some(last) = script.last().filter(|it| !LAST_INSTRUCTIONS.contains(&it.code)) {
            script.push(Instruction {
                code: 0x0F,
                operands: [0; 14],
                message: None,
                at: last.at.clone(),
            });
        }
    }
    scripts
}

pub(super) fn feature(
    area: &Area,
    trigger: &Trigger,
    script: Vec<Instruction>,
    banks: &SharedBanks,
    atlas: &Atlas,
) -> Feature {
    let mut feature = Feature::new(Kind::EVENT, trigger.square, area.data.locate(trigger.offset));
    let scripts = with_called(script, banks);
    let first_step = |call: u8| {
        let index = scripts.iter().position(|it| it.0 == Some(call))?;
        Some(1 + scripts[..index].iter().map(|it| it.1.len()).sum::<usize>())
    };
    let (mut telling, mut steps) = (Telling { atlas, links: Vec::new() }, Vec::new());
    for (_, script) in &scripts {
        let last = steps.len() + script.len();
        for it in script {
            let (number, [operand, ..]) = (steps.len() + 1, it.operands);
            let ahead = |skipped: u8| match number + 1 + usize::from(skipped) {
                next if next <= last => format!("go to step {next}"),
                _ => "end".into(),
            };
            let does = if it.code != CALL {
                telling.tell(it, ahead)
            } else if let Some(step) = first_step(operand) {
                format!("Go to step {step}.")
            } else if let Some((side, _)) = banks.called(operand) {
                format!("Run a script that could not be read from side {side}.")
            } else {
                telling.links.extend(routine_links(operand, trigger.square));
                routine(operand, area.number)
            };
            if it.code == 0x0B {
                let side = if operand >= 0x80 { 'F' } else { Area::side(area.number) };
                telling
                    .links
                    .push(Link::picture(pictures::portrait_id(side, (operand & 0x7F).into())));
            }
            if let Some((map, square)) = destination(it) {
                feature = feature.leading_to(map, square);
            }
            steps.push(Step { number, does, text: it.message.clone(), at: it.at.clone() });
        }
    }
    let all: Vec<_> = scripts.iter().flat_map(|it| &it.1).collect();
    (feature.kind, feature.label) = kind_and_label(area, &all, &mut telling);
    feature.steps = steps.into();
    feature.targets.dedup();
    if trigger.facings & 0xF0 == 0 {
        feature = feature.with_fact("facing", "nowhere, so it never happens");
    } else if trigger.facings & 0xF0 != 0xF0 {
        let facings =
            Side::ALL.into_iter().filter(|&side| trigger.facings & 0x80 >> side as u8 != 0);
        feature = feature.with_fact("facing", facings.map(Side::name).collect::<Vec<_>>());
    }
    // A script that does not start by testing the era runs only in the map's own.
    if all.first().is_some_and(|it| it.code == 0x22) {
        feature = feature.with_fact("any_era", true);
    }
    telling.links.into_iter().filter(|link| atlas.has(link)).fold(feature, Feature::linked)
}

fn kind_and_label(
    area: &Area,
    all: &[&Instruction],
    telling: &mut Telling<'_>,
) -> (Kind, Option<String>) {
    let first = |codes: &[u8]| all.iter().find(|it| codes.contains(&it.code));
    let shop = all.iter().find_map(|it| {
        SHOPS.get(usize::from(it.operands[0].checked_sub(1)?)).filter(|_| it.code == CALL)
    });
    let own = area::id(area.number);
    let away = all.iter().filter_map(|it| destination(it)).map(|it| it.0).find(|map| *map != own);
    if let Some(shop) = shop {
        (SHOP, Some((*shop).into()))
    } else if let Some(map) = away {
        let kind = match map.split('-').next() {
            _ if !area::is_outdoors(area.number) => Kind::EXIT,
            Some("town") => Kind::TOWN,
            Some("castle") => Kind::CASTLE,
            Some("cave" | "dungeon") => Kind::DUNGEON,
            _ => Kind::TELEPORT,
        };
        (kind, None)
    } else if let Some(fight) = first(&[0x12, 0x13]) {
        (Kind::FIGHT, Some(telling.monsters(fight)).filter(|it| !it.is_empty()))
    } else if first(&[0x19, 0x2A]).is_some() {
        (Kind::CHEST.called("treasure", "*"), None)
    } else if first(&[0x0C]).is_some() {
        (Kind::TELEPORT, None)
    } else if first(&[0x31]).is_some() {
        (Kind::TRAP, None)
    } else if all.iter().all(|it| matches!(it.code, 0x01..=0x08 | 0x0B | 0x0F | 0x29)) {
        (Kind::MESSAGE, None)
    } else {
        (Kind::EVENT, None)
    }
}
