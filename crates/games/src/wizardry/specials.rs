//! What a level's 16 specials do. Each has a kind and three arguments.

use winesap_research::Link;
use winesap_research::map::{Feature, Kind, Leftover, Square, Step};
use winesap_research::source::Location;

use super::messages::Messages;
use super::scenario::{
    ALIGNMENTS, Edition, ITEMS, MONSTERS, Records, Scenario, choices, dice, word,
};

pub(super) const SLOTS: usize = 16;
const KINDS: usize = 760;
const ARGUMENTS: [usize; 3] = [768, 800, 832];
const MOST_BUTTONS: usize = 26;

const WATER: Kind = Kind::FIELD.called("water", "~");
const GLOOM: Kind = Kind::SMOKE.called("gloom", "S");

// Items that the programs of II and III know by their numbers.
const QUEST_PRIZE: i16 = 124;
const QUEST_ITEMS: std::ops::Range<i16> = 125..130;
const BOAT: i16 = 5;

pub(super) struct Specials<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) messages: &'a mut Option<Messages>,
    pub(super) level: usize,
    /// Where the level's record is.
    pub(super) start: usize,
    pub(super) record: &'a [u8],
    /// The specials that only say where a toll leads.
    pub(super) destinations: Vec<usize>,
}

fn leading(feature: Feature, [level, y, x]: [i16; 3]) -> Feature {
    let square = Square { x: (x as u16).into(), y: (y as u16).into() };
    match level {
        0 => feature.leading_to("castle", None),
        _ => feature.leading_to(level as u16, Some(square)),
    }
}

/// The game counts down on the disk, unless the count is negative.
fn counted(feature: Feature, times: i16) -> Feature {
    if times < 0 { feature } else { feature.with_fact("times_left", times) }
}

impl Specials<'_> {
    pub(super) fn place_of(&self, slot: usize) -> Location {
        self.scenario.data.locate(self.start + ARGUMENTS[0] + 2 * slot)
    }

    fn arguments(&self, slot: usize) -> [i16; 3] {
        ARGUMENTS.map(|at| word(self.record, at + 2 * slot))
    }

    /// It is on no square yet.
    pub(super) fn feature(&mut self, slot: usize) -> Option<Feature> {
        let (edition, at) = (self.scenario.edition, self.place_of(slot));
        let arguments @ [first, second, third] = self.arguments(slot);
        let new = |kind| Feature::new(kind, Square { x: 0, y: 0 }, at.clone());
        let hurting = |kind| new(kind).with_fact("damage", dice([third, second, first]));
        // III is a mountain, whose levels are counted upwards.
        let goes_up = (first < self.level as i16) != (edition == Edition::Third);
        Some(match self.record[KINDS + slot / 2] >> (slot % 2 * 4) & 15 {
            0 => return None,
            1 if goes_up => leading(new(Kind::STAIRS_UP), arguments),
            1 => leading(new(Kind::STAIRS_DOWN), arguments),
            2 => hurting(Kind::PIT),
            3 => leading(new(Kind::CHUTE), arguments),
            4 => new(Kind::SPINNER),
            5 if edition != Edition::First && third == 1 => new(GLOOM)
                .with_fact("hides_secret_doors", first != 1)
                .with_fact("puts_out_light", second == 0),
            5 => new(Kind::DARK),
            6 => leading(new(Kind::TELEPORT), arguments),
            7 => hurting(Kind::TRAP),
            8 => {
                let stops = (third..=second).take(MOST_BUTTONS);
                let lift = stops.fold(new(Kind::ELEVATOR), |it, to| match to {
                    0 => it.leading_to("castle", None),
                    _ => it.leading_to(to as u16, None),
                });
                if first > 0 { lift.with_fact("arrives", "on any square") } else { lift }
            }
            9 if edition == Edition::Third && self.level == 1 => {
                self.naming(new(WATER), "drowns_without", ITEMS, BOAT)
            }
            9 => new(Kind::ROCK),
            10 => new(Kind::ANTI_MAGIC),
            11 => self.event(new(Kind::MESSAGE), arguments),
            12 => counted(self.fight(new(Kind::FIGHT), third, second), first),
            kind => new(Kind::UNLISTED).with_fact("kind", kind),
        })
    }

    fn called(&self, records: Records, number: i16) -> String {
        let name = number.try_into().ok().and_then(|it| self.scenario.name(records, it));
        name.map_or(number.to_string(), |name| format!("{name} ({number})"))
    }

    fn linking(&self, feature: Feature, records: Records, number: i16) -> Feature {
        match usize::try_from(number) {
            Ok(it) if self.scenario.record(records, it).is_some() => {
                feature.linked(Link::row(records.name, it))
            }
            _ => feature,
        }
    }

    fn naming(&self, feature: Feature, role: &str, records: Records, number: i16) -> Feature {
        self.linking(feature, records, number).with_fact(role, self.called(records, number))
    }

    fn naming_all(&self, feature: Feature, role: &str, records: Records, all: &[i16]) -> Feature {
        let names: Vec<String> = all.iter().map(|&it| self.called(records, it)).collect();
        let feature = all.iter().fold(feature, |it, &number| self.linking(it, records, number));
        feature.with_fact(role, names.join(", "))
    }

    /// Against one of `count` monsters from `first` on.
    fn fight(&self, feature: Feature, first: i16, count: i16) -> Feature {
        if count > 1 {
            let all = self.scenario.among(MONSTERS, &choices(first.into(), count.into(), 0, 0));
            let all: Vec<i16> = all.into_iter().map(|it| it as i16).collect();
            return self.naming_all(feature, "one_of", MONSTERS, &all);
        }
        let label = first.try_into().ok().and_then(|it| self.scenario.name(MONSTERS, it));
        Feature { label, ..self.naming(feature, "monster", MONSTERS, first) }
    }

    fn message(&mut self, line: i16) -> Option<Leftover> {
        self.messages.as_mut()?.take(line.try_into().ok()?)
    }

    fn line(&mut self, line: i16) -> Option<String> {
        self.messages.as_mut()?.take_line(line)
    }

    /// The second argument is the message, the third says what follows, and the first with what.
    fn event(&mut self, mut feature: Feature, [what, line, action]: [i16; 3]) -> Feature {
        let edition = self.scenario.edition;
        if edition == Edition::Third && (14..=16).contains(&action) {
            return self.silent_event(feature, [what, line, action]);
        }
        if let Some(Leftover { text, at }) = self.message(line) {
            feature = feature.with_text(text, at);
        }
        match (action, edition) {
            (0, _) => counted(feature, 0),
            (1, _) => counted(feature, what),
            (2, _) => self.naming(feature, "gives", ITEMS, what),
            (3, _) => feature.with_fact("wading", pool(what)),
            (4, _) => self.search(feature, what),
            (5, _) => self.naming(feature, "needs", ITEMS, what),
            (6, _) => {
                let is_barred =
                    [matches!(what, 0 | 2 | 4 | 6), matches!(what, 0 | 1 | 4 | 5), what < 4];
                let barred = (1..).zip(is_barred).filter(|it| it.1);
                let names: Vec<_> =
                    barred.filter_map(|it| self.scenario.term(ALIGNMENTS, it.0)).collect();
                feature.with_fact("turns_back", names.join(", "))
            }
            (7, _) if what == 99 => feature.with_fact("then", "the light lasts longer"),
            (7, _) if what == -99 => feature.with_fact("then", "the light goes out"),
            (7, _) => feature.with_fact("armour_bonus", what),
            (8, _) => counted(feature, what).leading_to("castle", None),
            (9, _) => feature.with_fact("alarm_range", what),
            (10, _) => feature.with_fact("answer", self.line(what)),
            (11, _) => self.toll(feature, what),
            (12, Edition::Second) => self.quest(feature, what),
            (13, Edition::Third) => feature.linked(Link::picture(format!("portrait-{what}"))),
            _ => feature,
        }
    }

    fn search(&self, feature: Feature, what: i16) -> Feature {
        match what {
            0 => counted(feature, 0),
            1.. => self.fight(feature, what, 1),
            -999..0 => counted(self.naming(feature, "hides", ITEMS, -what), 1),
            ..=-20000 if self.scenario.edition == Edition::Third => {
                let both = -(what + 20000);
                let feature = self.naming(feature, "takes", ITEMS, both / 100);
                self.naming(feature, "gives", ITEMS, both % 100)
            }
            _ => self.naming(feature, "hides", ITEMS, -(what + 1000)),
        }
    }

    /// A letter before the fee names the special whose arguments say where the party is taken.
    fn toll(&mut self, feature: Feature, line: i16) -> Feature {
        let Some(fee) = self.line(line) else { return feature };
        match fee.as_bytes().first() {
            Some(&letter @ b'A'..=b'O') => {
                let slot = usize::from(letter - b'@');
                self.destinations.push(slot);
                leading(feature.with_fact("fee", &fee[1..]), self.arguments(slot))
            }
            _ => feature.with_fact("fee", fee),
        }
    }

    /// The end of Wizardry II. The riddle and its answer are in the program.
    fn quest(&mut self, feature: Feature, line: i16) -> Feature {
        let feature = self.naming_all(feature, "needs", ITEMS, &QUEST_ITEMS.collect::<Vec<_>>());
        let does = "One who comes alone, with all of these equipped, is asked a riddle instead, \
            and loses all items. The right answer wins the prize.";
        let steps = self.message(line).map(|Leftover { text, at }| Step {
            number: 1,
            does: does.to_owned(),
            text: Some(text),
            at,
        });
        let steps = steps.into_iter().collect();
        Feature { steps, ..self.naming(feature, "gives", ITEMS, QUEST_PRIZE) }
    }

    /// In III, these have an item or a monster in place of the message.
    fn silent_event(&self, feature: Feature, [what, number, action]: [i16; 3]) -> Feature {
        if action == 14 {
            let feature = Feature { kind: Kind::TELEPORT, ..feature };
            let feature = leading(feature, [self.level as i16, what % 100, what / 100]);
            return self.naming(feature, "unless_carrying", ITEMS, number);
        }
        let feature = self.fight(Feature { kind: Kind::FIGHT, ..feature }, number, 1);
        self.naming_all(feature, "unless_anyone_has", ITEMS, &[1, 2, action - 12])
    }
}

fn pool(effect: i16) -> &'static str {
    match effect {
        -1 => "has one of the seven effects, at random",
        0 => "cures the living, but costs 8 hit points for good",
        1 => "takes off a year, and a point each of intelligence and piety",
        2 => "poisons",
        3 => "puts to sleep",
        4 => "paralyses",
        5 => "turns to stone",
        6 => "raises the dead 3 times in 10, and otherwise burns them",
        _ => "does nothing",
    }
}
