//! The window's icon.

use eframe::egui;

/// A red apple, in lo-res blocks.
pub(super) fn icon(size: usize) -> egui::IconData {
    const APPLE: [&[u8; 12]; 12] = [
        b"......s.gg..",
        b".....s.ggg..",
        b".....s......",
        b"..rrrsrrrr..",
        b".rrrrrrrrrr.",
        b"rrhrrrrrrrrd",
        b"rhrrrrrrrrrd",
        b"rhrrrrrrrrrd",
        b"rrrrrrrrrrdd",
        b".rrrrrrrrdd.",
        b".rrrrrrrddd.",
        b"..rrd..ddd..",
    ];
    let colour = |at: usize| match APPLE[at / size * 12 / size][at % size * 12 / size] {
        b'r' => 0xB52B3AFF_u32,
        b'd' => 0x861E2EFF,
        b'h' => 0xE8837AFF,
        b'g' => 0x6BAA4AFF,
        b's' => 0x8A6238FF,
        _ => 0,
    };
    let rgba = (0..size * size).flat_map(|at| colour(at).to_be_bytes()).collect();
    egui::IconData { rgba, width: size as u32, height: size as u32 }
}
