//! What a program sees of the keyboard and the mouse.

use winesap_host::play::{Held, Joystick, KeyPress, Keyboard, Options, Pointer};
use winesap_host::settings::Settings;
use winesap_host::{Desktop, Session};
use winesap_machine::{Cards, CpuKind, Firmware, Machine, Model};
use winesap_plaintext::Named;
use winesap_testing::disks::dos_disk;
use winesap_testing::{Bench, Folder};

use super::{User, with_flags};

fn key<'a>(code: &'a str, key: &'a str) -> KeyPress<'a> {
    KeyPress { code, key, ..KeyPress::default() }
}

fn with_joystick(joystick: Joystick) -> User {
    User::at_monitor(with_flags(Settings {
        joystick: Some(Named(joystick)),
        ..Settings::default()
    }))
}

impl User {
    pub(super) fn keys_read(&mut self) -> Vec<u8> {
        let machine = &mut self.session.machine;
        machine.start("LDX #$00; next: LDA $C000; BPL next; STA $C010; STA $1000,X; INX; JMP next");
        machine.run_seconds(0.1);
        machine.bytes(0x1000, machine.registers.x.into()).iter().map(|key| key & 0x7F).collect()
    }

    /// The joystick's position, and bit 7 of each button.
    pub(super) fn stick(&mut self) -> [u8; 4] {
        let paddle = |number| format!("LDA #$28; JSR $FCA8; LDX #$0{number}; JSR $FB1E; TYA");
        let button = |address| format!("LDA {address}; AND #$80; ASL; ROL");
        [paddle(0), paddle(1), button("$C061"), button("$C062")]
            .map(|it| self.session.machine.result(&it))
    }
}

/// The keys that a program reads while these are down, and the two Apple keys.
fn holding(is_mac: bool, presses: &[KeyPress<'_>]) -> (String, [u8; 2]) {
    let mut user = User { keyboard: Keyboard::new(is_mac), ..with_joystick(Joystick::Keypad) };
    presses.iter().for_each(|&press| user.down(press));
    let (keys, [.., open, closed]) = (user.keys_read(), user.stick());
    (String::from_utf8(keys).unwrap(), [open, closed])
}

#[test]
fn control_keys_are_found_by_their_letter_or_else_by_their_place() {
    let control = |code, text| KeyPress { control: true, ..key(code, text) };
    let presses = [
        control("KeyC", "с"),
        control("KeyQ", "a"),
        control("BracketLeft", "["),
        control("Enter", "Enter"),
    ];
    assert_eq!(holding(false, &presses).0, "\x03\x01\x1B\r");
}

#[test]
fn alt_gr_is_closed_apple_unless_it_makes_a_character() {
    let alt_gr = key("AltRight", "AltGraph");
    assert_eq!(holding(false, &[alt_gr]), (String::new(), [0, 1]));
    assert_eq!(holding(false, &[alt_gr, key("KeyA", "æ")]), ("A".to_owned(), [0, 1]));
    for control in [false, true] {
        assert_eq!(
            holding(false, &[alt_gr, KeyPress { control, ..key("KeyQ", "@") }]),
            ("@".to_owned(), [0, 0])
        );
    }
    assert_eq!(
        holding(false, &[key("AltRight", "Alt"), key("Slash", "?")]),
        ("?".to_owned(), [0, 1])
    );
    assert_eq!(
        holding(false, &[key("Insert", "Insert"), key("ContextMenu", "ContextMenu")]).1,
        [1, 1]
    );
}

#[test]
fn on_a_mac_option_types_the_plain_letter_and_caps_lock_is_told_from_the_letters() {
    let option = key("AltLeft", "Alt");
    assert_eq!(
        holding(true, &[option, key("KeyS", "ß"), key("KeyE", "Dead")]),
        ("SE".to_owned(), [1, 0])
    );
    assert_eq!(holding(true, &[option, key("KeyL", "@")]), ("@".to_owned(), [0, 0]));
    let letters = [key("KeyA", "a"), key("KeyB", "B"), key("KeyC", "C"), key("KeyD", "d")];
    assert_eq!(holding(true, &letters).0, "AbcD");
}

#[test]
fn caps_lock_starts_down_and_ignores_the_hosts() {
    let mut user = with_joystick(Joystick::Keypad);
    user.tap("a é CapsLock B Shift+c Shift+F8 d");
    assert_eq!(user.keys_read(), b"AEbCD");
}

#[test]
fn the_keypad_steers_and_types_nothing_unless_the_joystick_is_off() {
    for (joystick, stick, typed) in
        [(Joystick::Keypad, [255, 0, 1, 0], ""), (Joystick::Off, [127, 127, 0, 0], "90")]
    {
        let mut user = with_joystick(joystick);
        user.down(key("Numpad9", "9"));
        user.down(key("Numpad0", "0"));
        assert_eq!((user.keys_read(), user.stick()), (typed.into(), stick));
        user.keyboard.release_all();
        user.handle(&[]);
        assert_eq!(user.stick(), [127, 127, 0, 0]);
    }
}

#[test]
fn the_mouse_steers_by_its_place_on_the_picture() {
    let mut user = with_joystick(Joystick::Mouse);
    let held = Held { pointer: Some(Pointer::at([0.25, 1.4], [false, true])), ..Held::default() };
    user.player.handle(&[], held, &mut user.session);
    assert_eq!(user.stick(), [64, 255, 0, 1]);
}

#[test]
fn the_mouse_card_gets_clicks_on_the_picture_and_even_a_short_one_is_seen() {
    let slots = Cards::default().slots(Model::IIe, false).unwrap();
    let mut machine = Machine::new(Firmware::built_in(Model::IIe), CpuKind::Exact, slots);
    let program = b"1 PR#2:?CHR$(1):PR#0:IN#2:HOME\r2 INPUT \"\";X,Y,S:VTAB 1:IF S=2 THEN ?X;\" \";Y:END\r3 GOTO 2\rRUN\r";
    machine.keyboard().type_text(program);
    machine.run_seconds(2.0);
    let User { player, session, .. } =
        &mut User::on(Session::new(machine, Desktop::default()), Options::default());
    let mut click = |position| {
        for tick in 0..30 {
            let pointer = Some(Pointer::at(position, [tick == 1, false]));
            player.handle(&[], Held { pointer, ..Held::default() }, session);
            session.machine.run_seconds(if tick == 1 { 0.0 } else { 0.017 });
        }
        session.machine.screen()
    };
    assert_eq!(click([1.3, 0.5]), "");
    assert!(click([0.25, 0.5]).starts_with("256 512"));
}

#[test]
fn no_bare_function_key_disturbs_the_machine() {
    let folder = Folder::with(&[("a.dsk", &dos_disk(35))]);
    let mut user = User::booting(&folder, &["a.dsk"], Options::default());
    let before = user.session.machine.clone();
    user.tap("F1 F1 F2 F6 F7 F9 F10 F11 F12");
    assert!(user.session.machine == before);
    user.tap("Ctrl+F2");
    assert!(user.session.machine != before);
}
