//! A keyboard and a joystick on the screen. Each finger holds what it first touched.

use eframe::egui::{Align2, Event, PointerButton, Pos2, Rect, TouchPhase, Ui, Vec2, pos2, vec2};
use winesap_host::play::{Held, Joystick, KeyPress};

use crate::scene::Scene;
use crate::theme::{self, ACCENT, CARD, HOVERED, RAISED, SURROUND, TEXT};

/// A key that types has its character, and then the one with Shift if that is not its capital.
const ROWS: [&str; 6] = [
    "Escape Tab `~ -_ =+ [{ ]} \\| '\" Backspace",
    "1! 2@ 3# 4$ 5% 6^ 7& 8* 9( 0)",
    "q w e r t y u i o p",
    "a s d f g h j k l ;:",
    "Shift z x c v b n m ,< .> /?",
    "Control ArrowLeft ArrowUp ArrowDown ArrowRight Space Enter",
];
const TALLEST_KEY: f32 = 42.0;
/// The mouse is one more finger.
const MOUSE: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Key(&'static str),
    Stick,
    /// Open Apple and Closed Apple, by their keys' codes.
    Button(&'static str),
}

#[derive(Default)]
pub(super) struct TouchControls {
    fingers: Vec<(u64, Control)>,
    /// Each holds for the next key.
    shift: bool,
    control: bool,
    /// From -1 to 1.
    tilt: Vec2,
}

impl TouchControls {
    /// Returns the room that is left between the stick and its buttons.
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene<'_>) -> Rect {
        let all = ui.max_rect();
        let keys = all
            .with_min_y(all.bottom() - (all.height() * 0.66).min(TALLEST_KEY * ROWS.len() as f32));
        let above = all.with_max_y(keys.top() - 4.0);
        let size = above.height().min(all.width() / 3.0).max(1.0);
        let circle = |x: f32, y: f32, part: f32| {
            Rect::from_center_size(pos2(x, above.center().y + y * size), Vec2::splat(size * part))
        };
        let stick = circle(above.left() + size / 2.0 + 4.0, 0.0, 0.96);
        let first = circle(above.right() - size * 0.72, 0.2, 0.46);
        let second = circle(above.right() - size * 0.27, -0.2, 0.46);
        let mut controls = keyboard(keys);
        controls.extend([
            (Control::Stick, stick),
            (Control::Button("AltLeft"), first),
            (Control::Button("AltRight"), second),
        ]);

        for (finger, phase, at) in touches(ui) {
            let touched = controls.iter().find(|(_, rect)| rect.contains(at));
            // A menu may lie over the keys.
            match (
                phase,
                touched.filter(|_| ui.ctx().layer_id_at(at).is_none_or(|it| it == ui.layer_id())),
            ) {
                (TouchPhase::Start, Some(&(control, _))) => self.press(finger, control, scene),
                (TouchPhase::End | TouchPhase::Cancel, _) => self.release(finger, scene),
                _ => {}
            }
            if self.fingers.contains(&(finger, Control::Stick)) {
                self.tilt = ((at - stick.center()) / (stick.width() * 0.3))
                    .clamp(Vec2::splat(-1.0), Vec2::splat(1.0));
            }
        }
        let steers =
            self.is_held(Control::Stick) && scene.player.settings().joystick() != Joystick::Off;
        scene.input.stick = steers.then(|| [self.tilt.x, self.tilt.y].map(Held::tilted));
        controls
            .iter()
            .for_each(|&(control, rect)| self.draw(ui, control, rect, scene.overview.lower_case));
        above.with_min_x(stick.right() + 6.0).with_max_x(first.left() - 6.0)
    }

    fn is_held(&self, control: Control) -> bool {
        self.fingers.iter().any(|(_, held)| *held == control)
    }

    fn press(&mut self, finger: u64, control: Control, scene: &mut Scene<'_>) {
        // A finger is reported as the mouse too, sooner or later than as itself.
        if let Some((holder, _)) = self.fingers.iter_mut().find(|(_, held)| *held == control) {
            return *holder = finger.min(*holder);
        }
        self.fingers.push((finger, control));
        let press = match control {
            Control::Key("Shift") => return self.shift ^= true,
            Control::Key("Control") => return self.control ^= true,
            Control::Stick => return,
            Control::Button(code) => KeyPress { code, key: "Alt", ..KeyPress::default() },
            Control::Key(code) => {
                let key = self.meaning(code);
                let (shift, control) =
                    (std::mem::take(&mut self.shift), std::mem::take(&mut self.control));
                KeyPress { code, key, plain: None, shift, control }
            }
        };
        // The stick is there to steer, so the arrows always type.
        scene.input.press(press, Joystick::Off);
    }

    fn release(&mut self, finger: u64, scene: &mut Scene<'_>) {
        for (_, control) in self.fingers.extract_if(.., |(it, _)| *it == finger) {
            match control {
                Control::Key(code) | Control::Button(code) => scene.input.release(code),
                Control::Stick => self.tilt = Vec2::ZERO,
            }
        }
    }

    fn meaning(&self, key: &'static str) -> &'static str {
        match key.len() {
            2 if self.shift => &key[1..],
            2 => &key[..1],
            _ if key == "Space" => " ",
            _ => key,
        }
    }

    fn draw(&self, ui: &Ui, control: Control, rect: Rect, lower_case: bool) {
        let is_latched = (control == Control::Key("Shift") && self.shift)
            || (control == Control::Key("Control") && self.control);
        let (fill, ink) =
            if is_latched || self.is_held(control) { (ACCENT, SURROUND) } else { (RAISED, TEXT) };
        let painter = ui.painter();
        let label = match control {
            Control::Stick => {
                painter.circle_filled(rect.center(), rect.width() / 2.0, CARD);
                let knob =
                    rect.center() + self.tilt / self.tilt.length().max(1.0) * rect.width() * 0.27;
                painter.circle_filled(
                    knob,
                    rect.width() * 0.22,
                    if fill == ACCENT { ACCENT } else { HOVERED },
                );
                return;
            }
            Control::Button(code) => {
                painter.circle_filled(rect.center(), rect.width() / 2.0, fill);
                (if code == "AltLeft" { "0" } else { "1" }).to_owned()
            }
            Control::Key(key) => {
                painter.rect_filled(rect.shrink(2.0), 5, fill);
                label(self.meaning(key), lower_case && !self.shift)
            }
        };
        let font = if label.chars().count() > 1 { theme::small() } else { theme::bold(16.0) };
        painter.text(rect.center(), Align2::CENTER_CENTER, label, font, ink);
    }
}

fn label(key: &str, lower_case: bool) -> String {
    let short = [
        ("Escape", "Esc"),
        ("Backspace", "⌫"),
        ("Control", "Ctrl"),
        ("Enter", "Return"),
        ("ArrowLeft", "←"),
        ("ArrowRight", "→"),
        ("ArrowUp", "↑"),
        ("ArrowDown", "↓"),
    ];
    match short.iter().find(|it| it.0 == key) {
        Some((_, label)) => (*label).to_owned(),
        None if key.len() == 1 && !lower_case => key.to_uppercase(),
        None => key.to_owned(),
    }
}

fn keyboard(room: Rect) -> Vec<(Control, Rect)> {
    let width = |key: &str| match key {
        "Space" => 2.6,
        "Enter" => 1.9,
        "Shift" | "Control" => 1.3,
        _ => 1.0,
    };
    let (mut keys, height) = (Vec::new(), room.height() / ROWS.len() as f32);
    for (number, row) in ROWS.iter().enumerate() {
        let unit = room.width() / row.split(' ').map(width).sum::<f32>();
        let mut corner = room.min + vec2(0.0, number as f32 * height);
        for key in row.split(' ') {
            keys.push((
                Control::Key(key),
                Rect::from_min_size(corner, vec2(width(key) * unit, height)),
            ));
            corner.x += width(key) * unit;
        }
    }
    keys
}

fn touches(ui: &Ui) -> Vec<(u64, TouchPhase, Pos2)> {
    ui.input(|input| {
        let touch = |event: &Event| match *event {
            Event::Touch { id, phase, pos, .. } => Some((id.0, phase, pos)),
            Event::PointerMoved(pos) => Some((MOUSE, TouchPhase::Move, pos)),
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                Some((MOUSE, if pressed { TouchPhase::Start } else { TouchPhase::End }, pos))
            }
            _ => None,
        };
        input.events.iter().filter_map(touch).collect()
    })
}
