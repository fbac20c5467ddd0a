//! A picture in the Apple's 16 colours.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use winesap_machine::video;

/// Between the frames of a sheet. Hi-res has no grey, so it is not taken for a part of them.
const GREY: u8 = 5;

const SIGNATURE: (&str, &str) = ("Software", "Winesap");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// As lo-res numbers them, line by line.
    pub colours: Vec<u8>,
}

impl Pixels {
    /// Each frame has a cell of the size of the largest, with a line between the cells.
    pub fn sheet(frames: &[Self], columns: usize) -> Self {
        let cell = |side: fn(&Self) -> usize| 1 + frames.iter().map(side).max().unwrap_or(0);
        let (across, down) = (cell(|it| it.width), cell(|it| it.height));
        let width = (across * columns.min(frames.len())).saturating_sub(1);
        let height = (down * frames.len().div_ceil(columns)).saturating_sub(1);
        let mut colours = vec![GREY; width * height];
        for (number, frame) in frames.iter().enumerate() {
            let (left, top) = (number % columns * across, number / columns * down);
            for (y, line) in frame.colours.chunks(frame.width.max(1)).enumerate() {
                colours[(top + y) * width + left..][..line.len()].copy_from_slice(line);
            }
        }
        Self { width, height, colours }
    }

    /// A PNG cannot be empty, so an empty picture gives one black pixel.
    pub fn png(&self) -> Vec<u8> {
        if self.colours.is_empty() {
            return Self { width: 1, height: 1, colours: vec![0] }.png();
        }
        let mut packed = Vec::with_capacity(self.width.div_ceil(2) * self.height);
        for line in self.colours.chunks(self.width) {
            packed.extend(line.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)));
        }
        // A small picture would be mostly palette.
        let used = usize::from(self.colours.iter().copied().max().unwrap_or(0)) + 1;
        let palette = video::palette()
            .into_iter()
            .take(used)
            .flat_map(|it| it.to_be_bytes().into_iter().skip(1));

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_palette(palette.collect::<Vec<u8>>());
        encoder.set_filter(png::Filter::NoFilter);
        let written = encoder
            .add_text_chunk(SIGNATURE.0.to_owned(), SIGNATURE.1.to_owned())
            .and_then(|()| encoder.write_header()?.write_image_data(&packed));
        written.expect("the size matches the data, and writing to memory cannot fail");
        file
    }

    /// Whether a file is one of these, as it was written. A paint program drops the signature, or
    /// adds chunks of its own.
    pub fn is_own_png(file: &[u8]) -> bool {
        let (mut rest, mut chunks) = (file.get(8..).unwrap_or_default(), Vec::new());
        while let Some((length, chunk)) = rest.split_first_chunk() {
            let length = u32::from_be_bytes(*length) as usize;
            chunks.extend(chunk.get(..length.saturating_add(4)));
            rest = chunk.get(length.saturating_add(8)..).unwrap_or_default();
        }
        let signature = format!("tEXt{}\0{}", SIGNATURE.0, SIGNATURE.1);
        let others = [b"IHDR", b"PLTE", b"IDAT", b"IEND"];
        chunks.retain(|chunk| !others.iter().any(|name| chunk.starts_with(*name)));
        chunks == [signature.as_bytes()]
    }

    /// For a page or a drawing that needs no other file.
    pub(crate) fn data_url(&self) -> String {
        format!("data:image/png;base64,{}", BASE64_STANDARD.encode(self.png()))
    }
}
