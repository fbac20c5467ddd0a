//! What a townsperson says: ten strings, and two keywords that call up the sixth and the seventh.

use winesap_research::map::Feature;
use winesap_research::source::{Data, Location};

use super::program::flowing;
use crate::search::padded;

/// In each town.
pub(super) const SPEAKERS: usize = 16;

pub(super) struct Speech {
    name: String,
    pub(super) text: String,
    pub(super) at: Location,
    /// The topic after which the question comes.
    asks_after: Option<String>,
    hides_health: bool,
    tests_humility: bool,
    turns_away: u8,
}

impl Speech {
    pub(super) fn read(data: &Data, sector: usize) -> Option<Self> {
        let record: [u8; 256] = padded(&data.bytes, sector * 256);
        let line = |bytes: &[u8]| flowing(bytes).replace('\n', " ");
        // The remastered release saves room by marking the last letter of each string.
        let is_original = record[0] == 0;
        let (strings, words, trigger): (Vec<String>, _, _) = if is_original {
            let strings = record[1..0xF0].split(|&byte| byte == 0);
            (strings.map(line).collect(), [0xF0..0xF6, 0xF6..0xFC], record[0xFC])
        } else {
            let strings = record[..0xF5].split_inclusive(|&byte| byte < 0x80);
            (strings.map(line).collect(), [0xF5..0xF9, 0xF9..0xFD], record[0xFD])
        };
        let [name, _pronoun, look, job, health, first, second, question, yes, no, ..] =
            &strings[..]
        else {
            return None;
        };
        let [first_word, second_word] = words.map(|at| line(&record[at]));
        let topics =
            [("JOB", job), ("HEALTH", health), (&first_word, first), (&second_word, second)];
        let asked = usize::from(trigger).checked_sub(3).and_then(|it| topics.get(it));
        // The game tries the last keyword first, and compares only four letters.
        let hides_health = [&first_word, &second_word].iter().any(|it| it.starts_with("HEAL"));
        let lines = (topics.into_iter().chain([("Asks", question), ("Yes", yes), ("No", no)]))
            .filter(|(_, reply)| reply.len() > 1)
            .map(|(topic, reply)| format!("\n{topic}: {reply}"));
        let text = format!("{name}: {look}{}", lines.collect::<String>());
        (!name.is_empty() && text.is_ascii()).then(|| Self {
            name: name.clone(),
            text,
            at: data.locate(sector * 256 + usize::from(is_original)),
            asks_after: asked.map(|(topic, _)| (*topic).to_owned()),
            hides_health,
            tests_humility: record[0xFE] == 1,
            turns_away: record[0xFF],
        })
    }

    pub(super) fn put_on(self, person: Feature) -> Feature {
        let mut person = person.labelled(self.name).with_text(self.text, self.at);
        if let Some(topic) = self.asks_after {
            person = person.with_fact("asks_after", topic);
        }
        if self.hides_health {
            person = person.with_fact("cannot_be_asked", "HEALTH");
        }
        if self.tests_humility {
            person = person.with_fact("humble_answer", "no");
        }
        if self.turns_away > 0 {
            person = person.with_fact("turns_away", format!("{} times in 256", self.turns_away));
        }
        person
    }
}
