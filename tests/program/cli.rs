//! The command line, headless.

use std::io::Cursor;

use crate::common::*;

fn with_disk() -> Home {
    Home::with(&[("a.dsk", &disk_that_prints(b'Q', 143_360))])
}

#[test]
fn a_disk_boots_with_or_without_the_word_run() {
    for start in
        ["a.dsk", "run a.dsk", "run --model APPLE2P --cpu mos6502 --read-only --speed max a.dsk"]
    {
        let outcome = with_disk().run(&format!("{start} --headless --until Q --print-screen"));
        assert_eq!(outcome, (0, format!("Q{}", "\n".repeat(24)), String::new()));
    }
}

#[test]
fn typed_keys_reach_the_prompt() {
    let (status, screen, _) = Home::with(&[])
        .run(r"--no-disk --headless --type ?2*21\n --type ?3^4\n --until 81 --print-screen");
    assert!(status == 0 && screen.contains("42"), "{screen}");
}

#[test]
fn text_that_never_shows_gives_status_1_and_still_the_screen() {
    let (status, screen, message) =
        with_disk().run("a.dsk --headless --seconds 3 --until NEVER --print-screen");
    assert_eq!(
        (status, screen.trim(), message.trim()),
        (1, "Q", "winesap: the screen did not show \"NEVER\" within 3 seconds")
    );
}

#[test]
fn the_picture_the_sound_and_the_memory_are_saved() {
    let home = with_disk();
    assert_eq!(home.run("a.dsk --headless --seconds 3 --display amber --screenshot s.png --wav s.wav --dump-memory ram").0, 0);

    let mut png = png::Decoder::new(Cursor::new(home.read("s.png"))).read_info().unwrap();
    let mut pixels = vec![0; 560 * 384 * 3];
    let frame = png.next_frame(&mut pixels).unwrap();
    assert!(
        (frame.width, frame.height) == (560, 384)
            && pixels.chunks(3).any(|pixel| pixel == [0xFF, 0xB0, 0x10])
    );

    let wav = hound::WavReader::new(Cursor::new(home.read("s.wav"))).unwrap();
    let samples: Vec<f32> =
        wav.into_samples::<i16>().map(|sample| sample.unwrap().into()).collect();
    assert!(
        samples.len().abs_diff(3 * 44_100) < 5 && (pitch(&samples, 44_100) - BELL_HZ).abs() < 1.0
    );

    assert_eq!((home.read("ram").len(), home.read("ram")[0x400]), (0x2_0000, b'Q' | 0x80));
}

#[test]
fn the_users_own_dumps_are_used() {
    // A system ROM that jumps to slot 6, a boot ROM that shows code $80, and a font with one dot.
    let mut system = vec![0; 12_288];
    system[12_284..12_286].copy_from_slice(&[0x00, 0xC6]);
    let mut boot = vec![0xA9, 0x80, 0x8D, 0x00, 0x04, 0x4C, 0x05, 0xC6];
    boot.resize(256, 0);
    let mut font = vec![0xFF; 4096];
    font[0x80 * 8] = 0xFE;
    let home = Home::with(&[("system", &system), ("boot", &boot), ("font", &font)]);
    home.run("--rom system --disk-rom boot --char-rom font --headless --seconds 0.1 --screenshot s.png --dump-memory ram");

    let mut pixels = vec![0; 560 * 384 * 3];
    png::Decoder::new(Cursor::new(home.read("s.png")))
        .read_info()
        .unwrap()
        .next_frame(&mut pixels)
        .unwrap();
    assert_eq!(
        (&pixels[..6], pixels.iter().filter(|&&level| level > 0).count()),
        (&[0xFF; 6][..], 12)
    );
    assert_eq!(home.read("ram").len(), 0x1_0000);
}

#[test]
fn bad_usage_gives_status_2_and_a_bad_file_status_1() {
    let home = Home::with(&[("junk.dsk", b"junk"), ("script", b"wait 1\ninsert 1 gone.dsk")]);
    for (arguments, status, message) in [
        ("--model apple3", 2, "apple2ee"),
        ("--seconds=-1", 2, "not a number of seconds"),
        ("--speed 0", 2, "0.01 to 1000"),
        (r"--type \q", 2, "not an escape"),
        ("junk.dsk --no-disk", 2, "cannot be used with"),
        ("junk.dsk", 1, "junk.dsk: 4 bytes is not the size of a disk image"),
        ("--rom junk.dsk", 1, "junk.dsk: 4 bytes is not the size of a system ROM"),
        ("--script script", 1, "script, line 2: gone.dsk: "),
        ("--no-disk --screenshot no/such.png", 1, "cannot write no/such.png"),
        ("\x1B[2Jgone.dsk", 1, "\u{FFFD}[2Jgone.dsk: "),
    ] {
        let outcome = home.run(&format!("--headless {arguments}"));
        assert!(
            outcome.0 == status && outcome.1.is_empty() && outcome.2.contains(message),
            "{outcome:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_says_what_to_do() {
    let (status, _, message) = with_disk().run("a.dsk");
    assert!(
        status == 1 && message.contains("--headless") && message.lines().count() == 1,
        "{message}"
    );
}

#[test]
fn bench_prints_its_figure_last() {
    for flags in ["", " --video"] {
        let (status, report, _) = with_disk().run(&format!("bench a.dsk --seconds 1{flags}"));
        let figure =
            report.lines().last().and_then(|line| line.strip_suffix(" MHz")?.parse::<f64>().ok());
        assert!(status == 0 && report.contains("mos6502") && figure.is_some(), "{report}");
    }
}

/// The samples were written by earlier releases, and must never be changed.
#[test]
fn side_files_and_scripts_of_version_1_still_work() {
    let home = Home::with(&[("script", include_bytes!("../samples/script-1.txt"))]);
    for entry in std::fs::read_dir("tests/samples/side-files-1").unwrap().flatten() {
        std::fs::copy(entry.path(), home.path().join(entry.file_name())).unwrap();
    }
    for image in ["game.hdv.gz", "games.zip"] {
        let (status, screen, message) =
            home.run(&format!("{image} --headless --seconds 2 --print-screen"));
        assert!(
            status == 0 && screen.trim() == "S" && message.contains("saved copy"),
            "{screen}{message}"
        );
    }
    let (status, output, _) = home.run(r"--headless --no-disk --type CALL-151\n --script script");
    assert!(
        status == 0 && output.starts_with("1000: 42\n") && output.contains("wrote $1000"),
        "{output}"
    );
}

fn samples_of(wav: &[u8]) -> Vec<f32> {
    let samples = hound::WavReader::new(wav).unwrap().into_samples::<i16>();
    samples.map(|sample| sample.unwrap().into()).collect()
}

#[test]
fn a_mockingboard_note_is_captured_at_its_pitch() {
    let set = |register: u8, value: u8| {
        format!(
            "poke C401 {register:X}\npoke C400 7\npoke C400 4\npoke C401 {value:X}\npoke C400 6\npoke C400 4\n"
        )
    };
    let note = [set(0, 145), set(7, 0xFE), set(8, 15)].concat();
    let script = format!("wait 0.5\npoke C402 07 FF\npoke C400 4\n{note}wait 1");
    let home = Home::with(&[("s", script.as_bytes())]);
    for (hz, clock) in [(60, 1_020_484.0), (50, 1_015_657.0)] {
        assert_eq!(
            home.run(&format!(
                "--no-disk --headless --model apple2p --hz {hz} --script s --wav s.wav"
            ))
            .0,
            0
        );
        let heard = pitch(&samples_of(&home.read("s.wav"))[30_000..], 44_100);
        println!("{heard:.2} Hz");
        assert!((heard - clock / 16.0 / 145.0).abs() < 0.2, "{heard} Hz");
    }
}

#[test]
fn two_runs_with_a_state_between_them_are_one_long_run() {
    let home = Home::with(&[]);
    let run = |arguments: &str| assert_eq!(home.run(&format!("--headless {arguments}")).0, 0);
    run("--type NN --seconds 15 --save-state long.state");
    run("--type NN --seconds 10 --save-state a.state");
    run("--load-state a.state --seconds 2.5 --save-state a.state");
    run("a.state --seconds 2.5 --save-state a.state");
    assert!(home.read("a.state") == home.read("long.state"));
}

#[test]
fn a_state_of_version_1_runs_on_with_its_disk() {
    let home = Home::with(&[("1.state", include_bytes!("../samples/state-1.state"))]);
    let (status, screen, _) =
        home.run(r"1.state --headless --type ?GOLD\n --until 1985 --print-screen");
    assert!(status == 0 && screen.contains("GOLD=397*5"), "{screen}");
    assert_eq!(home.run("disk get 1.state:notes.po NOTE").1, "Version one");
    assert!(home.run("disk rm 1.state:notes.po NOTE").2.contains("can only be read"));
}

#[test]
fn the_program_and_the_library_load_each_others_states() {
    let mut machine = winesap::Apple::new(winesap::Model::IIe);
    machine.type_text("A=6*7:?A\n");
    machine.run_until_text("42", 5.0).unwrap();
    let home = Home::with(&[("a.state", &machine.save_state().unwrap())]);
    let (status, _, errors) =
        home.run(r"a.state --headless --type B=A*2:?B\n --until 84 --save-state b.state");
    assert_eq!(status, 0, "{errors}");

    let mut machine = winesap::Apple::from_state(&home.read("b.state")).unwrap();
    machine.type_text("?A+B\n");
    machine.run_until_text("126", 5.0).unwrap();
}

#[test]
fn a_bad_state_is_refused_with_its_name_and_its_cause() {
    let good = include_bytes!("../samples/state-1.state");
    let newer = [&good[..14], &[9], &good[15..]].concat();
    let home =
        Home::with(&[("cut.state", &good[..999]), ("new.state", &newer), ("none.state", b"")]);
    for (name, cause) in [("cut", "cut short"), ("new", "has version 9"), ("none", "not a state")] {
        for command in ["--headless", "--headless --load-state", "text"] {
            let (status, _, message) = home.run(&format!("{command} {name}.state"));
            let is_clear = message.contains(&format!("{name}.state: ")) && message.contains(cause);
            assert!(
                (status == 1 && is_clear) || (name, command) == ("none", "text"),
                "{command}: {message}"
            );
        }
    }
}

#[test]
fn settings_of_version_1_hold_unless_a_flag_is_given() {
    let sample = include_str!("../samples/settings-1.toml");
    let untidy = format!(
        "\u{FEFF}{}",
        sample.replace("model", "Model").replace("amber", "AMBER").replace('\n', "\r\n\r\n")
    );
    let home = Home::with(&[("a.toml", sample.as_bytes()), ("b.toml", untidy.as_bytes())]);
    let made_with = |arguments: &str| {
        let run = "--no-disk --headless --seconds 1 --save-state s.state --screenshot s.png";
        assert_eq!(home.run(&format!("{run} {arguments}")), (0, String::new(), String::new()));
        [home.read("s.state"), home.read("s.png")]
    };
    let flags = "--model apple2p --mockingboards 2 --display amber";
    assert!(made_with("--settings a.toml") == made_with(&format!("{flags} --hz 50")));
    assert!(made_with("--settings b.toml --hz 60") == made_with(flags));

    for (text, fault) in [
        ("\nvolume = 200", "c.toml, line 2: 200 is not from 0 to 100"),
        ("modle = 1", "c.toml, line 1: unknown field `modle`"),
        ("version = 4", "c.toml, line 1: this Winesap knows only up to version 3"),
    ] {
        home.write("c.toml", text.as_bytes());
        let (status, _, message) = home.run("--no-disk --headless --settings c.toml");
        assert!(status == 1 && message.contains(fault), "{message}");
    }
}

#[test]
fn every_line_of_a_new_settings_file_can_be_switched_on() {
    let home = Home::with(&[]);
    let (_, path, _) = home.run("settings");
    let text = std::fs::read_to_string(path.trim()).unwrap();
    let settings = text.lines().filter(|line| line.contains(" = "));
    let all: Vec<&str> = settings.map(|line| line.trim_start_matches("# ")).collect();
    std::fs::write(path.trim(), all.join("\n")).unwrap();
    assert_eq!((all.len(), home.run("settings")), (28, (0, path, String::new())));
}

#[test]
fn completions_and_manual_pages_know_the_commands_and_their_flags() {
    let home = Home::with(&[]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (status, script, _) = home.run(&format!("completions {shell}"));
        assert!(status == 0 && script.contains("find-map") && script.contains("load-state"));
    }
    assert!(home.run("man").1.contains(".TH winesap 1"));
    assert_eq!(home.run("man -o pages").0, 0);
    assert!(String::from_utf8(home.read("pages/winesap-run.1")).unwrap().contains(r"load\-state"));
}
