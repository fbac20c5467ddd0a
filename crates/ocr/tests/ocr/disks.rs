//! Real disks, with no font named. `screens.tsv` gives a moment of each, and a few words that a model
//! labelled from its screenshot. A picture has a dash for its words.

use std::time::{Duration, Instant};

use winesap_disk::media::Numbering;
use winesap_machine::{CpuKind, Firmware, Machine, Model, Slots};
use winesap_ocr::{Reader, Screen};
use winesap_testing::disks::parse;
use winesap_testing::{Bench, corpus};

/// From the 40th second on, one of these is pressed after each look.
const KEYS: &[u8] = b" \r1NY\r\x1bAP\r";

fn screen_of(machine: &Machine) -> Option<Screen> {
    let switches = machine.switches();
    let is_on = |name| switches.contains(&(name, true));
    let page = &machine.ram()[if is_on("PAGE2") && !is_on("80STORE") { 0x4000 } else { 0x2000 }..];
    let lines = if is_on("MIXED") { 160 } else { 192 };
    (is_on("HIRES") && !is_on("TEXT")).then(|| match is_on("80COL") && !is_on("AN3") {
        true => Screen::double_hi_res(&page[0x1_0000..], page, lines),
        false => Screen::hi_res(page, lines),
    })
}

/// How long the calls took. It is printed for the manual, and not checked.
#[derive(Default)]
struct Times {
    reads: Vec<Duration>,
    first_searches: Vec<Duration>,
    later_searches: Vec<Duration>,
}

fn timed(times: &mut Vec<Duration>, call: impl FnOnce()) {
    let start = Instant::now();
    call();
    times.push(start.elapsed());
}

/// Looks at the screen every ten seconds, and gives the text of the last look.
fn text_after(name: &str, seconds: usize, times: &mut Times) -> String {
    let image = parse(name, &corpus::read(name));
    let sectors = image.sectors();
    let numbering = if sectors.block_count() > 400 { Numbering::Prodos } else { Numbering::Dos };
    let disk: Vec<u8> = sectors.in_order(numbering).flat_map(|it| *sectors.sector(it)).collect();
    let firmware = Firmware::built_in(Model::Enhanced);
    let mut machine = Machine::new(firmware, CpuKind::Exact, Slots::booting(image.medium));
    let (mut reader, mut has_searched, mut last) = (Reader::default(), false, None);
    for look in 0..seconds / 10 {
        if let Some(key) = look.checked_sub(4) {
            machine.keyboard().repeat(KEYS[key % KEYS.len()]);
        }
        machine.run_seconds(10.0);
        machine.drop_sound();
        last = screen_of(&machine);
        let Some(screen) = &last else { continue };
        reader.read(screen);
        if reader.wants_search() {
            let is_later = std::mem::replace(&mut has_searched, true);
            let times =
                if is_later { &mut times.later_searches } else { &mut times.first_searches };
            timed(times, || reader.search(machine.ram(), &[&disk]));
        }
    }
    let screen = last.unwrap_or_else(|| panic!("{name} shows no graphics after {seconds} seconds"));
    reader.read(&Screen::hi_res(&[], 192));
    timed(&mut times.reads, || _ = reader.read(&screen));
    reader.read(&screen).lines.iter().map(|it| it.text() + "\n").collect()
}

fn screens() -> impl Iterator<Item = (&'static str, usize, &'static str)> {
    include_str!("screens.tsv").lines().skip(1).map(|row| {
        let row: Vec<_> = row.split('\t').collect();
        (row[0], row[1].parse().unwrap(), row[2])
    })
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_most_disks_that_draw_text_are_read_unaided() {
    let (mut times, mut missed) = (Times::default(), Vec::new());
    let screens: Vec<_> = screens().filter(|it| it.2 != "-").collect();
    for &(name, seconds, words) in &screens {
        let text = text_after(name, seconds, &mut times);
        let read: Vec<_> = text.split(|it: char| !it.is_alphanumeric()).collect();
        if !words.split(' ').all(|it| read.contains(&it)) {
            missed.push(name);
        }
    }
    println!("{} of {} are read. Not: {missed:?}", screens.len() - missed.len(), screens.len());
    let Times { reads, first_searches, later_searches } = times;
    for (what, mut times) in
        [("read", reads), ("first search", first_searches), ("later search", later_searches)]
    {
        times.sort();
        println!(
            "{what}: median {:.2?}, longest {:.2?}",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
    assert!(screens.len() >= 40 && 10 * missed.len() <= 3 * screens.len(), "{missed:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_pictures_give_no_words() {
    let pictures: Vec<_> = screens().filter(|it| it.2 == "-").collect();
    for &(name, seconds, _) in &pictures {
        assert_eq!(text_after(name, seconds, &mut Times::default()), "", "{name} at {seconds}");
    }
    assert!(pictures.len() >= 20);
}
