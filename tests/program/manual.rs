//! The README and the manual are true: their commands run, and what they refer to exists.
//!
//! The commands of a page run in order, in a folder of their own. Besides that:
//!
//! - In a `console` block, the lines after `$ winesap ...` must be in its output. `...` stands for
//!   lines that are left out.
//! - A block whose first line is a comment that starts with a file's name is added to that file.
//! - A command that would open a window runs headless for a second. One that needs a terminal must
//!   get as far as saying so.
//! - Any other input must be a [stand-in](stand_in), or one of the [`OUTSIDE_DISKS`].

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

use crate::common::{Home, Outcome};

/// Real games, for which the bundled one cannot stand in.
const OUTSIDE_DISKS: [&str; 4] =
    ["phantasie2-a.dsk", "phantasie2-b.dsk", "ultima4.hdv", "wizardry.dsk"];
/// Every image on these pages is a real game too.
const GAME_PAGES: &str = "docs/research/games";

const TILED_MAP: &str = r#"
<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="land" tilewidth="16" tileheight="16" tilecount="2">
  <tile id="0" type="grass"/><tile id="1" type="sea"/>
 </tileset>
 <layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
</map>"#;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every text file of the project, by its path from the root. The samples never change, so what
/// they refer to does not count.
fn text_files() -> Vec<(PathBuf, String)> {
    let relative = |path: &Path| path.strip_prefix(root()).unwrap().to_owned();
    let is_skipped = |path: &Path| {
        relative(path) == Path::new("tests/samples")
            || ["target", ".git", "node_modules"].iter().any(|it| relative(path).ends_with(it))
    };
    let entries = WalkDir::new(root()).into_iter().filter_entry(|it| !is_skipped(it.path()));
    entries
        .map(Result::unwrap)
        .filter_map(|it| Some((relative(it.path()), fs::read_to_string(it.path()).ok()?)))
        .collect()
}

#[derive(Default)]
struct Page {
    path: PathBuf,
    /// The language and the text of each code block.
    blocks: Vec<(String, String)>,
    code_spans: Vec<String>,
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn parse(path: &Path, text: &str) -> Self {
        let mut page = Self { path: path.to_owned(), ..Self::default() };
        let (mut language, mut inside) = (String::new(), String::new());
        for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => {
                    (language, inside) = (name.into_string(), String::new());
                }
                Event::Start(Tag::CodeBlock(_) | Tag::Heading { .. }) => {
                    (language, inside) = (String::new(), String::new());
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.push((language.clone(), inside.clone()));
                }
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&inside)),
                Event::Text(text) => inside += &text,
                Event::Code(code) => {
                    inside += &code;
                    page.code_spans.push(code.into_string());
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    let sources =
                        html.split("src=\"").skip(1).filter_map(|it| it.split('"').next());
                    page.links.extend(sources.map(str::to_owned));
                }
                _ => {}
            }
        }
        page
    }

    fn all() -> Vec<Self> {
        let is_markdown = |path: &Path| path.extension().is_some_and(|it| it == "md");
        let files = text_files().into_iter().filter(|(path, _)| is_markdown(path));
        files.map(|(path, text)| Self::parse(&path, &text)).collect()
    }

    fn of_the_manual() -> Vec<Self> {
        let is_manual =
            |it: &Self| it.path == Path::new("README.md") || it.path.starts_with("docs");
        Self::all().into_iter().filter(is_manual).collect()
    }
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |it: char| it.is_alphanumeric() || " -_".contains(it);
    heading.to_lowercase().replace(|it| !is_kept(it), "").replace(' ', "-")
}

/// `target` is a path, perhaps with an `#anchor`.
fn resolves(target: &Path) -> bool {
    let target = target.to_str().unwrap();
    let Some((path, anchor)) = target.rsplit_once('#') else {
        return root().join(target).exists();
    };
    fs::read_to_string(root().join(path))
        .is_ok_and(|text| Page::parse(Path::new(path), &text).anchors.iter().any(|it| it == anchor))
}

fn assert_none(problems: &[String]) {
    assert!(problems.is_empty(), "\n{}", problems.join("\n"));
}

/// Makes the file that an example calls `name`, if it is one of these and is not there yet.
fn stand_in(home: &Home, name: &str) {
    if home.path().join(name).exists() {
        return;
    }
    let copy = |source: &str| home.write(name, &fs::read(root().join(source)).unwrap());
    let run = |command: &str| {
        let (status, _, errors) = execute(home, &shlex::split(command).unwrap(), "");
        assert_eq!(status, 0, "{command}: {errors}");
    };
    let game = || {
        stand_in(home, "game.dsk");
        home.read("game.dsk")
    };
    match name {
        "bundled.po" => copy("disks/built/long-frost.po"),
        "game.woz" | "side-a.woz" | "side-b.woz" | "game.po" | "game.dsk" => {
            stand_in(home, "bundled.po");
            run(&format!("disk convert bundled.po {name}"));
            if !name.ends_with(".woz") {
                // This gives it a saved game and a history.
                run(&format!("{name} --headless --type 'N  S' --seconds 60"));
            }
        }
        "collection/" => {
            fs::create_dir(home.path().join(name)).unwrap();
            home.write("collection/game.dsk", &game());
        }
        "set.zip" => {
            let mut zip = zip::ZipWriter::new(fs::File::create(home.path().join(name)).unwrap());
            zip.start_file("game.dsk", zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(&game()).unwrap();
            zip.finish().unwrap();
        }
        "0.state" | "1.state" | "2.state" | "3.state" => {
            run(&format!("--no-disk --headless --seconds 1.{} --save-state {name}", &name[..1]));
        }
        // The tutorial makes this with the editor's keys, and has a test of its own.
        "vault.po" => {
            run("world new vault");
            run("world build vault");
        }
        "cellar.dsk" => copy("docs/cellar/cellar.dsk"),
        "iie.rom" => copy("roms/built/apple2ee.rom"),
        "coast.tmx" => home.write(name, TILED_MAP.trim().as_bytes()),
        _ => {}
    }
}

fn execute(home: &Home, arguments: &[String], input: &str) -> Outcome {
    let mut command = home.winesap(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (output.status.code().unwrap(), text(&output.stdout), text(&output.stderr))
}

/// A line of the form `[echo INPUT |] winesap ARGUMENTS [> FILE]`, and the output shown after it.
struct Example<'a> {
    line: &'a str,
    shown: String,
}

fn examples<'a>(language: &str, block: &'a str) -> Vec<Example<'a>> {
    let mut examples = Vec::new();
    for line in block.lines() {
        match (line.strip_prefix("$ "), examples.last_mut()) {
            (None, Some(Example { shown, .. })) if language == "console" => {
                *shown += &format!("{line}\n");
            }
            (command, _) => {
                examples.push(Example { line: command.unwrap_or(line), shown: String::new() });
            }
        }
    }
    let is_ours = |command: &str| command.split_whitespace().next() == Some("winesap");
    // In a Cargo.toml, `winesap` is the library.
    examples.retain(|it| language != "toml" && it.line.split("| ").any(is_ours));
    examples
}

fn check(home: &Home, example: &Example<'_>, is_of_real_game: bool) -> Result<(), String> {
    let words = shlex::split(example.line).ok_or("a quote is not closed")?;
    let start = words.iter().position(|it| it == "winesap").unwrap();
    let input = match &words[..start] {
        [] => String::new(),
        [echo, input, _pipe] if echo == "echo" => format!("{input}\n"),
        _ => return Err("only `echo` can be piped into an example".to_owned()),
    };
    let arguments = words[start + 1..].iter().take_while(|it| !["|", ">"].contains(&it.as_str()));
    let mut arguments: Vec<String> = arguments.map(|it| it.replace("~/", "./")).collect();

    let files: Vec<&str> = arguments.iter().filter_map(|it| it.split(':').next()).collect();
    files.iter().for_each(|name| stand_in(home, name));
    let outside = OUTSIDE_DISKS.into_iter().find(|it| files.contains(it));
    let outside = outside
        .or(files.iter().copied().find(|it| is_of_real_game && it.contains('.')))
        .map(str::to_owned);
    let has = |word: &str| arguments.iter().any(|it| it == word);
    let starts = |words: &str| words.split(' ').eq(arguments.iter().take(words.split(' ').count()));
    let needs_terminal = has("--terminal") || has("--debug") || starts("world edit");
    let finds_differences = starts("diff") || has("--against") || has("--differences");
    let boots = starts("run")
        || starts("world play")
        || arguments.first().is_none_or(|it| it.starts_with('-') || it.contains('.'));
    if boots && !has("--terminal") && !has("--headless") {
        arguments.extend(["--headless", "--seconds", "1"].map(str::to_owned));
    }

    let (status, output, errors) = execute(home, &arguments, &input);
    let has_right_status = match outside {
        Some(disk) => status == 1 && errors.contains(&disk),
        None if needs_terminal => status == 1 && errors.contains("needs a terminal"),
        None => status == 0 || (status == 1 && finds_differences && !output.is_empty()),
    };
    let printed = output + &errors;
    if has_right_status && example.shown.split("...\n").all(|part| printed.contains(part)) {
        Ok(())
    } else {
        Err(format!("ended with status {status}, and printed:\n{printed}"))
    }
}

/// Returns the result of each command on the page.
fn follow(page: &Page) -> Vec<Result<(), String>> {
    let (home, mut results) = (Home::with(&[]), Vec::new());
    for (language, block) in &page.blocks {
        let comment = block.strip_prefix(['#', ';']).and_then(|it| it.split_whitespace().next());
        let name = comment.map(|it| it.trim_end_matches(','));
        if let Some(name) = name.filter(|it| Path::new(it).extension().is_some()) {
            let before = fs::read(home.path().join(name)).unwrap_or_default();
            home.write(name, &[&before, block.as_bytes()].concat());
            block.split('"').for_each(|quoted| stand_in(&home, quoted));
        }
        for example in examples(language, block) {
            let place = |problem| format!("{}: `{}` {problem}", page.path.display(), example.line);
            results.push(check(&home, &example, page.path.starts_with(GAME_PAGES)).map_err(place));
        }
    }
    results
}

#[test]
fn every_command_runs_and_prints_what_the_manual_shows() {
    let pages = Page::of_the_manual();
    let results: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = pages.iter().map(|page| scope.spawn(|| follow(page))).collect();
        threads.into_iter().flat_map(|it| it.join().unwrap()).collect()
    });
    assert!(results.len() > 70, "only {} commands were found", results.len());
    assert_none(&results.into_iter().filter_map(Result::err).collect::<Vec<_>>());
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    let mut problems = Vec::new();
    for page in Page::all() {
        for link in page.links.iter().filter(|it| !it.contains("://")) {
            let target = if link.starts_with('#') {
                PathBuf::from(format!("{}{link}", page.path.display()))
            } else {
                page.path.parent().unwrap().join(link)
            };
            if !resolves(&target) {
                problems.push(format!("{}: the link to {link} is broken", page.path.display()));
            }
        }
    }
    assert_none(&problems);
}

#[test]
fn the_index_links_to_every_page() {
    let pages = Page::of_the_manual();
    let index = pages.iter().find(|it| it.path == Path::new("docs/README.md")).unwrap();
    let is_listed = |path: &Path| index.links.iter().any(|it| Path::new("docs").join(it) == path);
    let paths = pages.iter().map(|it| &it.path).filter(|it| !it.ends_with("README.md"));
    let missing = paths.filter(|it| !is_listed(it));
    assert_none(&missing.map(|it| format!("{} is not listed", it.display())).collect::<Vec<_>>());
}

#[test]
fn every_page_that_the_source_names_exists() {
    let mut problems = Vec::new();
    for (path, text) in text_files() {
        let words = text.split(|it: char| !it.is_ascii_alphanumeric() && !"/.-_#".contains(it));
        let names = words.filter_map(|it| Some(it[it.find("docs/")?..].trim_end_matches('.')));
        for name in names.filter(|it| it.contains(".md") && !resolves(Path::new(it))) {
            problems.push(format!("{} names {name}", path.display()));
        }
    }
    assert_none(&problems);
}

#[test]
fn every_path_and_test_that_the_manual_names_exists() {
    let mut sources = text_files();
    sources.retain(|(path, _)| path.extension().is_some_and(|it| it == "rs"));
    // A name may be cut short, and a macro may declare it.
    let is_test = |filter: &str| {
        let declares = |line: &str| {
            filter.split('…').all(|part| line.contains(part))
                && (line.contains("!(")
                    || ["fn ", "mod "].iter().any(|it| line.trim().starts_with(it)))
        };
        sources.iter().any(|(_, text)| text.lines().any(declares))
    };
    let folders = ["crates/", "disks/", "docs/", "examples/", "roms/", "src/", "tests/", "tools/"];
    let mut problems = Vec::new();
    for page in Page::of_the_manual() {
        let commands = page.blocks.iter().flat_map(|(_, block)| block.lines());
        for code in page.code_spans.iter().map(String::as_str).chain(commands) {
            let exists = match code.split_whitespace().collect::<Vec<_>>()[..] {
                ["cargo", "test", "-p", name, ..] => {
                    root().join("crates").join(name.trim_start_matches("winesap-")).exists()
                }
                ["cargo", "test", filter, ..] if filter.starts_with(char::is_lowercase) => {
                    is_test(filter)
                }
                [filter] if filter.starts_with("corpus_") => is_test(filter),
                [filter] if page.path.ends_with("games/README.md") && filter.contains('_') => {
                    is_test(filter)
                }
                [path, ..] if folders.iter().any(|it| path.starts_with(it)) => {
                    root().join(path).exists()
                }
                _ => true,
            };
            if !exists {
                problems.push(format!("{} names `{code}`", page.path.display()));
            }
        }
    }
    assert_none(&problems);
}
