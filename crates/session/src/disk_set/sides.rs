//! Telling from their names which images are the sides of one set.

/// Words before a side's letter or number.
const MARKERS: [&str; 6] = ["side", "disk", "disc", "part", "s", "d"];
/// Words that name a side by what it is for.
const ROLES: &str = "front back boot program master game player character characters char roster \
    scenario dungeon dungeons town towne towns britannia underworld overworld data save";

pub fn are_of_one_set(a: &str, b: &str) -> bool {
    let (a, b) = (title(a), title(b));
    !a.is_empty() && a == b
}

/// A key that sorts a set's sides, with the one to boot first.
pub fn boot_order(name: &str) -> impl Ord + use<> {
    let words = words(name);
    let side = &words[title(name).len()..];
    let is_first = side.iter().any(|it| ["boot", "program", "front"].contains(&&**it));
    let is_last = words.iter().any(|it| ["save", "blank", "character"].contains(&&**it));
    // As numbers, so that disk 10 comes after disk 2.
    let numbered: Vec<_> = words.iter().map(|it| (it.parse::<u32>().ok(), it.clone())).collect();
    (!is_first, is_last, numbered)
}

/// What to call the game that boots from a disk. If it `has_sides`, the name ends before the side's.
pub fn game_title(name: &str, has_sides: bool) -> String {
    let name = name.rsplit([':', '/']).next().unwrap_or(name);
    let count = if has_sides { title(name).len().max(1) } else { usize::MAX };
    let mut seen = 0;
    let is_before_end = |run: &String| {
        seen += usize::from(is_word(run));
        seen < count || (seen == count && is_word(run))
    };
    let text: String = runs(name).into_iter().take_while(is_before_end).collect();
    // Collections add the year, the maker and the cracker in brackets.
    let text = text.split(['(', '[']).map(str::trim).find(|it| !it.is_empty()).unwrap_or(name);
    if text.contains(' ') {
        return text.to_owned();
    }
    let capitalised = |word: &str| -> String {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    };
    text.split(['-', '_']).map(capitalised).collect::<Vec<_>>().join(" ")
}

/// The name without its extension, in runs of letters, of digits and of other signs.
fn runs(name: &str) -> Vec<String> {
    let mut parts = name.rsplit_once('.');
    if let Some((rest, _)) = parts.filter(|(_, extension)| extension.eq_ignore_ascii_case("gz")) {
        parts = rest.rsplit_once('.').or(parts);
    }
    let stem: Vec<char> = parts.map_or(name, |(stem, _)| stem).chars().collect();
    let kind = |c: &char| (c.is_alphabetic(), c.is_numeric());
    stem.chunk_by(|a, b| kind(a) == kind(b)).map(String::from_iter).collect()
}

fn is_word(run: &str) -> bool {
    run.starts_with(char::is_alphanumeric)
}

fn words(name: &str) -> Vec<String> {
    runs(name).iter().filter(|run| is_word(run)).map(|word| word.to_lowercase()).collect()
}

/// The words before the first that tells the side.
fn title(name: &str) -> Vec<String> {
    let mut words = words(name);
    let is_number = |word: &str| word.len() <= 2 && word.parse::<u8>().is_ok();
    let is_letter = |word: &str| matches!(word.as_bytes(), [b'a'..=b'h']);
    let is_role = |word: &str| ROLES.split_whitespace().any(|role| role == word);
    let marks = |at: &usize| {
        let (word, next) = (&*words[*at], words.get(at + 1).map_or("", |next| next));
        let is_joined =
            word.strip_prefix("side").or(word.strip_prefix("disk")).is_some_and(is_letter);
        is_joined || (MARKERS.contains(&word) && (is_number(next) || is_letter(next)))
    };
    let marked = (1..words.len()).find(marks);
    if let Some(at) = marked {
        words.truncate(at);
    } else {
        words.pop_if(|last| MARKERS.contains(&&**last) && last.len() > 1);
        let had_role = words.last().is_some_and(|last| is_role(last));
        // `Ultima 3` is not a side of `Ultima 4`, but there is no telling it from `Bard 1`.
        words.pop_if(|last| !had_role && (is_letter(last) || is_number(last)));
    }
    while words.len() > 1 && words.pop_if(|last| is_role(last)).is_some() {}
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_has_a_title_and_a_side_to_boot() {
        let sets: [(&str, &[&str]); 5] = [
            ("U4", &["u4-program.do", "u4-britannia.do", "u4-towne.do"]),
            (
                "Ultima IV",
                &["Ultima IV (1985)(Disk 1 of 4).dsk", "Ultima IV (1985)(Disk 2 of 4).dsk"],
            ),
            ("The Bard's Tale", &["The Bard's Tale - Side A.woz", "The Bard's Tale - Side B.woz"]),
            ("Old Quest", &["a.zip:old_quest_disk2.dsk.gz", "a.zip:old_quest_disk10.dsk.gz"]),
            ("Quest", &["quest_side_a.dsk", "Quest save disk 1.dsk"]),
        ];
        for (title, names) in sets {
            assert!(names.is_sorted_by_key(|name| boot_order(name)), "{names:?}");
            assert_eq!(game_title(names[0], true), title);
        }
        assert_eq!(game_title("Ultima 4.po", false), "Ultima 4");
        assert_eq!(game_title("(.dsk", true), "(.dsk");
    }

    #[test]
    fn sides_are_known_under_the_names_that_collections_give_them() {
        let sets: [&[&str]; 7] = [
            &["The Bard's Tale - Disk 1, Side A.woz", "The Bard's Tale - Disk 2, Side B.woz"],
            &[
                "Ultima IV (1985)(Origin)(Disk 1 of 4)(Program).dsk",
                "Ultima IV (1985)(Origin)(Disk 3 of 4)(Towne).dsk",
            ],
            &["Ultima V (4am crack) side A.dsk", "ultima v (4am crack) side B.DSK.gz"],
            &["wizardry1_boot.dsk", "wizardry1_scenario.dsk", "Wizardry1 Dungeon Disk.po"],
            &["wizardry2a.nib", "wizardry2b.nib", "wizardry2-sideb.nib"],
            &["phantasie_s1.dsk", "phantasie_s2.dsk", "Phantasie.dsk"],
            &["Questron (front).do", "Questron (back).do"],
        ];
        for (one, first) in sets.iter().enumerate() {
            for (other, second) in sets.iter().enumerate() {
                for (a, b) in first.iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
                    assert_eq!(are_of_one_set(a, b), one == other, "{a} and {b}");
                }
            }
        }
    }
}
