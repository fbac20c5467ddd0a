//! The packed pages of the introduction and the ending, and the questions that make a character.

use winesap_research::source::Data;
use winesap_research::text::Passage;

use super::Reading;
use super::program::{END, Program, Tree, flowing};

const PAGE_END: u8 = b']' | 0x80;

pub(super) fn add(game: &mut Reading) {
    for (program, file, title) in [
        ("STORY", "STORY1.TXT", "Introduction"),
        ("STORY", "STORY2.TXT", "Introduction"),
        ("STORY", "STORY3.TXT", "Introduction"),
        ("STORY", "STORY4.TXT", "Introduction"),
        ("CREATE", "CREATE1.TXT", "A new character"),
    ] {
        game.expect(file, "the story", |game| {
            let (tree, data) = (game.sides.program(program)?.tree()?, game.sides.file(file)?);
            let pages = tree.unpack(&data.bytes, END)?;
            let pages = pages.split(|&it| it == PAGE_END).map(|it| page(it, title, &data));
            game.atlas.passages.extend(pages.filter(|it| !it.text.is_empty()));
            Some(())
        });
    }
    game.expect("CREATE", "the questions for a new character", questions);
    game.expect("VICTORY", "the ending", ending);
}

/// Paragraphs end in Return, and `_` marks where a word may be broken.
fn page(bytes: &[u8], title: &str, packed: &Data) -> Passage {
    let paragraphs = bytes.split(|&it| it == 0x8D).map(flowing).filter(|it| !it.is_empty());
    let text = paragraphs.collect::<Vec<_>>().join("\n").replace('_', "");
    Passage::new("story", text, packed.locate(0)).titled(title)
}

fn add_page(game: &mut Reading, tree: &Tree, title: &str, packed: &Data) -> Option<()> {
    game.atlas.passages.push(page(&tree.unpack(&packed.bytes, PAGE_END)?, title, packed));
    Some(())
}

/// From a list of low bytes and a list of high bytes.
fn pointed(program: &Program, [low, high]: &[Data; 2], index: usize) -> Option<Data> {
    program.at(u16::from_le_bytes([low.byte(index)?, high.byte(index)?]).into())
}

/// There is one for each pair of virtues. It starts with the numbers of the two.
fn questions(game: &mut Reading) -> Option<()> {
    let program = game.sides.program("CREATE")?;
    let (tree, rows) = (program.tree()?, program.lists("BD LL HH 85 0D BD LL HH 85 0E AD")?);
    for (first, second) in (0..8).flat_map(|first| (first + 1..8).map(move |it| (first, it))) {
        let question = program.pointed(&pointed(&program, &rows, first)?, second)?;
        add_page(game, &tree, "A question for a new character", &question.starting_at(2)?)?;
    }
    Some(())
}

fn ending(game: &mut Reading) -> Option<()> {
    let program = game.sides.program("VICTORY")?;
    let (tree, pages) = (program.tree()?, program.lists("BD LL HH 85 A8 BD LL HH 85 A9")?);
    (0..6).try_for_each(|it| add_page(game, &tree, "Ending", &pointed(&program, &pages, it)?))
}
