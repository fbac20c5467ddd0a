//! The screens of the states in the history. Each is read when it first comes into view.

use std::collections::HashMap;
use std::time::Duration;

use eframe::egui::{
    Color32, ColorImage, Context, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use winesap_files::history::{DiskId, Listed, Store};
use winesap_host::{Worker, saves};
use winesap_machine::video::{Display, Frame, HEIGHT, Monitor, WIDTH};

use super::screen::colour;
use super::widgets::floppy;
use crate::theme::{HOVERED, SURROUND};

/// Each takes about a quarter of a megabyte.
const MOST_KEPT: usize = 150;

type Key = (DiskId, u64);

#[derive(Default)]
pub(super) struct Thumbnails {
    /// One that cannot be read has no picture.
    known: HashMap<Key, Option<(Frame, TextureHandle)>>,
    reader: Worker<(Key, Option<Frame>)>,
    display: Display,
}

impl Thumbnails {
    /// Call it before the interface is drawn.
    pub(super) fn collect(&mut self, context: &Context, display: Display) {
        if std::mem::replace(&mut self.display, display) != display || self.known.len() > MOST_KEPT
        {
            self.known.clear();
        }
        while let Some((key, frame)) = self.reader.next_result(false) {
            let picture = frame.map(|frame| (texture(context, &frame, display), frame));
            self.known.insert(key, picture.map(|(texture, frame)| (frame, texture)));
        }
    }

    /// One is read at a time, so that those on view come first and no frame takes long.
    fn get(
        &mut self,
        context: &Context,
        store: &Store,
        listed: &Listed,
    ) -> Option<&(Frame, TextureHandle)> {
        let key = (listed.disk.clone(), listed.entry.number);
        if listed.is_state() && !self.known.contains_key(&key) {
            if !self.reader.is_busy() {
                let (key, store, listed) = (key.clone(), store.clone(), listed.clone());
                self.reader.start(move || (key, saves::screen_of(&store, &listed).ok()));
            }
            context.request_repaint_after(Duration::from_millis(15));
        }
        self.known.get(&key)?.as_ref()
    }

    pub(super) fn frame(
        &mut self,
        context: &Context,
        store: &Store,
        listed: &Listed,
    ) -> Option<Frame> {
        self.get(context, store, listed).map(|(frame, _)| frame.clone())
    }

    /// What is not a state is shown as a disk.
    pub(super) fn draw(&mut self, ui: &Ui, rect: Rect, store: &Store, listed: Option<&Listed>) {
        let picture = listed.and_then(|listed| self.get(ui.ctx(), store, listed));
        draw(ui, rect, picture.map(|(_, texture)| texture));
        if listed.is_none_or(|it| it.entry.form.is_some()) {
            let size = rect.height() * 0.45;
            floppy(
                ui.painter(),
                Rect::from_center_size(rect.center(), vec2(size, size)),
                HOVERED,
                SURROUND,
            );
        }
    }
}

pub(super) fn draw(ui: &Ui, rect: Rect, texture: Option<&TextureHandle>) {
    ui.painter().rect_filled(rect, 3, SURROUND);
    if let Some(texture) = texture {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(texture.id(), rect.shrink(2.0), whole, Color32::WHITE);
    }
}

pub(super) fn texture(context: &Context, frame: &Frame, display: Display) -> TextureHandle {
    let mut dots = vec![0; WIDTH * HEIGHT];
    Monitor::new(display).paint(frame, None, &mut dots);
    let mean = |&[left, right]: &[u32; 2]| colour((left >> 1 & 0x7F7F7F) + (right >> 1 & 0x7F7F7F));
    let image = ColorImage::new([WIDTH / 2, HEIGHT], dots.as_chunks().0.iter().map(mean).collect());
    let smooth = TextureOptions::LINEAR.with_mipmap_mode(Some(eframe::egui::TextureFilter::Linear));
    context.load_texture("thumbnail", image, smooth)
}
