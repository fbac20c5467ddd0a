//! What the companion's profiles cannot say: the guild's terms, and which disk of III is which.

use winesap_machine::Machine;
use winesap_research::map::Atlas;
use winesap_session::companion::{Fact, Member, PartyStatus};
use winesap_town::{
    Abilities, Ability, Class, Experience, Game, Level, PriceIndex, Rules, SocialClass,
};

use super::edition::Edition;
use super::{guide, guild};
use crate::search::{Search, padded};

macro_rules! profile {
    ($($part:literal),*) => {
        concat!($(include_str!(concat!("profile/", $part, ".toml"))),*)
    };
}

pub(super) const PROFILES: &[&str] = &[
    profile!("one", "one-and-two", "common"),
    profile!("two", "one-and-two", "common"),
    profile!("three", "common"),
];

const PARTY: usize = 0x4001;
const PRICE_INDEX: u16 = 0x08E3;
/// The profile has a shared fact with this label while a town is loaded.
const TOWN: &str = "Town";
/// What Phantasie III adds to the experience of a member of level 0 (line 2825).
const NEWCOMERS_CREDIT: i64 = 3333;

/// Phantasie III is played from copies of its two sides, which its disk maker marks with a file.
pub(super) fn sides(search: &mut Search<'_>) -> Vec<String> {
    let has = |name: &str| search.contents.files.iter().any(|it| it.own_name() == name);
    let names = [("TOWN3", ["boot", "player"]), ("DUNGON3", ["utility", "dungeon"])];
    let held = names.into_iter().filter(|(program, _)| has(program));
    held.map(|(_, names)| names[usize::from(has("TEST"))].to_owned()).collect()
}

pub(super) fn complete_party(machine: &Machine, atlas: &Atlas, party: &mut PartyStatus) {
    let edition = Edition::ALL.into_iter().find(|it| it.title() == atlas.title);
    let Some(edition) = edition.filter(|_| guide::has_known_rules(atlas)) else { return };
    let rules = Rules::of(edition.game());
    let is_in_town = party.shared.iter().any(|it| it.label == TOWN);
    let index = PriceIndex::new(machine.peek(PRICE_INDEX)).ok().filter(|_| is_in_town);
    party.shared.extend(index.map(|it| Fact::new("Prices here", format!("{}%", it.get()))));
    for member in &mut party.members {
        let record = padded(machine.ram(), PARTY + guild::RECORD * member.number);
        add_terms(member, &record, &rules, index);
    }
}

/// Lines 2800 to 3055 of the town.
fn add_terms(
    member: &mut Member,
    record: &[u8; guild::RECORD],
    rules: &Rules,
    index: Option<PriceIndex>,
) -> Option<()> {
    let [strength, intelligence, dexterity, charisma, luck] =
        [1, 2, 3, 5, 6].map(|at| (record[at] > 0).then(|| Ability::of_record(record[at])));
    let (intelligence, charisma) = (intelligence?, charisma?);
    let abilities = Abilities {
        strength: strength?,
        intelligence,
        dexterity: dexterity?,
        charisma,
        luck: luck?,
    };
    let (class, level) = (Class::new(record[151]).ok()?, Level::of_record(record[54]));
    let is_third = rules.game() == Game::Phantasie3;
    let can_rise =
        level < Level::MAX || is_third && Level::in_game(rules.game(), level.get()).is_ok();
    if can_rise {
        let standing = SocialClass::new(record[128]).unwrap_or(SocialClass::Peasant);
        let margin =
            rules.experience_margin_for(standing, class, level, Experience::MIN, abilities);
        let credit = if is_third && level.get() == 0 { NEWCOMERS_CREDIT } else { 0 };
        member.next_level = Some((-i64::from(margin) - credit).max(0));
    }

    let index = index.filter(|_| record[18] != 0)?;
    let training = match can_rise {
        true => format!("{} gold", rules.training_cost(index, level, charisma)),
        false => "no more".to_owned(),
    };
    let known = record[guild::SPELLS].iter().filter(|&&it| it == 1).count() as i32;
    let lessons = match rules.spell_limit(class, level, intelligence) - known {
        ..=0 => "no more at this level".to_owned(),
        room => {
            let cost = rules.spell_cost(index, class, level, intelligence, charisma);
            format!("{cost} gold a try, for up to {room} more")
        }
    };
    member.facts.extend([Fact::new("Training here", training), Fact::new("Spells here", lessons)]);
    Some(())
}
