//! The party, as the companion shows it.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PartyStatus {
    pub members: Vec<Member>,
    /// What belongs to all, such as food.
    pub shared: Vec<Fact>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Member {
    /// What `member` was in the profile's values.
    pub number: usize,
    pub name: String,
    /// Class and race.
    pub about: String,
    pub level: Option<i64>,
    pub health: Option<Points>,
    pub magic: Option<Points>,
    /// It is empty while all is well.
    pub condition: Vec<String>,
    pub equipment: Vec<String>,
    pub experience: Option<i64>,
    /// The total experience that the next level needs.
    pub next_level: Option<i64>,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    pub left: i64,
    pub most: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub label: String,
    pub value: String,
}

impl Fact {
    pub fn new(label: &str, value: impl ToString) -> Self {
        Self { label: label.to_owned(), value: value.to_string() }
    }
}

impl PartyStatus {
    /// Two or three short lines for each member, where there is no room for all.
    pub fn summary(&self) -> String {
        let member = |it: &Member| {
            let points = [("health", it.health), ("magic", it.magic)];
            let points =
                points.into_iter().filter_map(|(name, it)| Some(format!("{name} {}", it?)));
            let state: Vec<_> = points.chain(it.condition.iter().cloned()).collect();
            let progress = it.progress().map_or(String::new(), |it| format!("  {it}\n"));
            format!("{}  {}\n  {}\n{progress}", it.name, it.description(), state.join(", "))
        };
        let shared = self.shared.iter().map(|it| format!("{} {}  ", it.label, it.value));
        self.members.iter().map(member).chain(shared).collect()
    }
}

impl Member {
    /// The level and what the member is, as in `level 3 fighter`.
    pub fn description(&self) -> String {
        let level = self.level.map(|level| format!("level {level} "));
        (level.unwrap_or_default() + &self.about).trim().to_owned()
    }

    /// The equipment, the experience and the game's other facts.
    pub fn details(&self) -> Vec<Fact> {
        let equipment = Some(self.equipment.join(", ")).filter(|it| !it.is_empty());
        let usual = [("Equipment", equipment), ("Experience", self.progress())];
        let usual = usual.into_iter().filter_map(|(label, it)| Some(Fact::new(label, it?)));
        usual.chain(self.facts.iter().cloned()).collect()
    }

    fn progress(&self) -> Option<String> {
        let has = self.experience?;
        Some(match self.next_level.map(|needs| needs.saturating_sub(has)) {
            Some(..=0) => format!("{has}, enough for the next level"),
            Some(more) => format!("{has}, and {more} more for the next level"),
            None => has.to_string(),
        })
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.left)?;
        self.most.map_or(Ok(()), |most| write!(f, " of {most}"))
    }
}

impl fmt::Display for PartyStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for member in &self.members {
            let heading = [member.name.clone(), member.description()].join(", ");
            writeln!(f, "{}", heading.trim_end_matches([',', ' ']))?;
            let points = |points: Option<Points>| points.map(|it| it.to_string());
            let usual = [
                ("Health", points(member.health)),
                ("Magic", points(member.magic)),
                ("Condition", Some(member.condition.join(", "))),
            ];
            let usual = usual.into_iter().filter_map(|(label, it)| Some(Fact::new(label, it?)));
            for Fact { label, value } in usual.chain(member.details()) {
                if !value.is_empty() {
                    writeln!(f, "  {label}: {value}")?;
                }
            }
        }
        self.shared.iter().try_for_each(|Fact { label, value }| writeln!(f, "{label}: {value}"))
    }
}
