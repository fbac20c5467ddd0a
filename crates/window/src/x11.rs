//! Sending only the changed parts of the window to an X server. `minifb` sends all of it each time,
//! which alone takes a tenth of a core.

use minifb::Window;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, CreateGCAux, EventMask, ImageFormat, ImageOrder,
};
use x11rb::rust_connection::RustConnection;

use super::canvas::{Area, Canvas};

/// Every server takes a request of this many pixels.
const MOST_PIXELS: usize = 60_000;

pub(super) struct Presenter {
    connection: RustConnection,
    window: u32,
    context: u32,
    depth: u8,
    pixels: Vec<u32>,
}

impl Presenter {
    /// `None` if the server's pixels are not like ours.
    pub(super) fn for_window(window: &Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        let window = handle.window as u32;
        let (connection, _) = x11rb::connect(None).ok()?;
        let depth = connection.get_geometry(window).ok()?.reply().ok()?.depth;
        let setup = connection.setup();
        let format = setup.pixmap_formats.iter().find(|format| format.depth == depth)?;
        let same_order =
            (setup.image_byte_order == ImageOrder::LSB_FIRST) == cfg!(target_endian = "little");
        (depth == 24 && format.bits_per_pixel == 32 && same_order).then_some(())?;

        let context = connection.generate_id().ok()?;
        connection.create_gc(context, window, &CreateGCAux::new()).ok()?.check().ok()?;
        let exposures = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        connection.change_window_attributes(window, &exposures).ok()?.check().ok()?;
        Some(Self { connection, window, context, depth, pixels: Vec::new() })
    }

    /// Sends these parts, or all if the server has lost some.
    pub(super) fn send(&mut self, canvas: &Canvas, mut parts: Vec<Area>) -> anyhow::Result<()> {
        let (width, height) = canvas.size();
        while let Some(event) = self.connection.poll_for_event()? {
            if matches!(event, Event::Expose(_)) {
                parts = vec![Area { x: 0, y: 0, width, height }];
            }
        }
        for part in parts.iter().filter(|part| part.width > 0) {
            let rows = (MOST_PIXELS / part.width).max(1);
            for top in (part.y..part.y + part.height).step_by(rows) {
                let lines = top..(top + rows).min(part.y + part.height);
                self.pixels.clear();
                for line in lines.clone() {
                    self.pixels
                        .extend_from_slice(&canvas.pixels()[line * width + part.x..][..part.width]);
                }
                self.connection.put_image(
                    ImageFormat::Z_PIXMAP,
                    self.window,
                    self.context,
                    part.width as u16,
                    lines.len() as u16,
                    part.x as i16,
                    top as i16,
                    0,
                    self.depth,
                    bytemuck::cast_slice(&self.pixels),
                )?;
            }
        }
        Ok(self.connection.flush()?)
    }
}
