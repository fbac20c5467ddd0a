//! Typing, held keys, Control-C and both Apple keys, in each kind of window.

use std::process::{Child, Command, Stdio};

use winesap_testing::top_level;

use super::desktop::{Desktop, terminate};
use super::eventually;
use crate::common::*;

const ARGUMENTS: [&str; 7] =
    ["--no-disk", "--mute", "--seconds", "90", "--until", "42", "--print-screen"];

fn start(mut winesap: Command) -> Child {
    winesap.args(ARGUMENTS).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Returns the program's messages.
fn press_and_check(desktop: &Desktop, winesap: Child, script: &str) -> String {
    let folder = Home::with(&[("keys", script.as_bytes())]);
    desktop.run(&format!("xdotool {}", folder.path().join("keys").display()));
    let output = winesap.wait_with_output().unwrap();
    let [screen, messages] =
        [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let seen =
        ["\nOPEN", "\nCLOSED", "BREAK IN 5", "REMXXXXX", "\n42"].map(|it| screen.contains(it));
    assert_eq!(seen, [true; 5], "{screen}{messages}");
    messages
}

fn script() -> String {
    std::fs::read_to_string(top_level("tests/keys.xdotool")).unwrap()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_keys_work_in_the_app_where_the_right_alt_key_is_alt_gr_too() {
    for layout in ["us", "gb", "de"] {
        let (home, desktop) = (Home::with(&[]), Desktop::new());
        desktop.run(&format!("setxkbmap {layout}"));
        let winesap = desktop.open(&home, &ARGUMENTS.join(" "));
        assert_eq!(press_and_check(&desktop, winesap, &script()), "");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_with_no_opengl_has_the_plain_window_where_the_menu_key_is_closed_apple() {
    let (home, desktop) = (Home::with(&[]), Desktop::without_opengl());
    desktop.run("setxkbmap de");
    let mut winesap = home.winesap(&[]);
    winesap.env("DISPLAY", &desktop.display).env("__EGL_VENDOR_LIBRARY_DIRS", home.path());
    let winesap = start(winesap);
    desktop.focus();
    let messages = press_and_check(&desktop, winesap, &script().replace(" 108", " Menu"));
    assert!(
        messages.contains("this is the plain window") && messages.lines().count() == 1,
        "{messages}"
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and Weston"]
fn desktop_keys_work_on_wayland() {
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    let mut weston = desktop.command(
        "weston --backend=x11-backend.so --use-pixman --socket=wayland --width=1270 --height=760",
    );
    let mut weston =
        weston.env("XDG_RUNTIME_DIR", home.path()).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| home.path().join("wayland").metadata().map_err(|it| it.to_string()));
    let mut winesap = home.winesap(&[]);
    winesap.env("XDG_RUNTIME_DIR", home.path()).env("WAYLAND_DISPLAY", "wayland");
    let winesap = start(winesap);
    desktop.run("timeout 30 xdotool search --sync --onlyvisible --class Weston windowfocus");
    desktop.wait_for_app();
    assert_eq!(press_and_check(&desktop, winesap, &script()), "");
    terminate(&mut weston);
}

/// Rust's standard library needs a function of Windows 10 that Debian 12's Wine 8.0 lacks.
fn supply_random_numbers(home: &Home) {
    let library = home.path().join(".wine/drive_c/windows/system32/bcryptprimitives.dll");
    let source = "char SystemFunction036(void *, unsigned);
        int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }";
    home.write("random.c", source.as_bytes());
    let mut compile = home.inside(Command::new("x86_64-w64-mingw32-gcc"));
    compile.args(["-shared", "random.c", "-ladvapi32", "-o"]).arg(&library);
    assert!(library.exists() || compile.status().unwrap().success());
}

/// `WINESAP_WINDOWS` names the `winesap.exe` of a release.
#[test]
#[ignore = "needs Xvfb, xdotool, Wine and a build for Windows"]
fn wine_keys_work_in_the_windows_program() {
    let program =
        top_level(std::env::var_os("WINESAP_WINDOWS").expect("WINESAP_WINDOWS is not set"));
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    let wine = |program: &str| {
        let mut wine = home.inside(Command::new(program));
        wine.env("DISPLAY", &desktop.display).env("WINEDEBUG", "-all").env_remove("WINESAP_DATA");
        wine.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        wine
    };
    assert!(wine("wineboot").arg("--init").output().unwrap().status.success());
    supply_random_numbers(&home);
    let mut winesap = wine("wine");
    winesap.arg(program);
    let winesap = start(winesap);
    desktop.wait_for_app();
    desktop.focus();
    press_and_check(&desktop, winesap, &script());
    let _ = wine("wineserver").arg("--kill").status();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_that_lacks_a_library_of_the_app_has_the_plain_window() {
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    ["libxkbcommon-x11.so.0", "libxkbcommon-x11.so"].iter().for_each(|it| home.write(it, b""));
    let mut winesap = home.winesap(&["--no-disk", "--mute", "--seconds", "1"]);
    let output = winesap
        .env("DISPLAY", &desktop.display)
        .env("LD_LIBRARY_PATH", home.path())
        .output()
        .unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && messages.contains("plain window"), "{messages}");
    assert_eq!(messages.lines().count(), 1);
}
