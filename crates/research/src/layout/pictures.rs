//! A layout's `[[picture]]`: screens, shape tables, and blocks of screen bytes such as tiles.

use std::collections::HashSet;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::Spanned;
use winesap_disk::media::Numbering;
use winesap_plaintext::TypedFile;

use super::Find;
use super::origin::Origin;
use crate::picture::{Bitmap, Mode, Picture, shape_table};
use crate::source::Data;

const PAGE: usize = 0x2000;
const MOST_FRAMES: usize = 1024;
/// Of screen bytes, in all the pictures of a layout.
const MOST_BYTES: usize = 1 << 22;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    /// A rectangle of screen bytes.
    #[default]
    Block,
    Screen,
    Shapes,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pictures {
    pub(super) name: String,
    group: Option<String>,
    file: Option<String>,
    #[serde(default)]
    sector_order: Numbering,
    #[serde(default)]
    descending: bool,
    #[serde(default)]
    offset: u32,
    #[serde(default, rename = "type")]
    kind: Type,
    count: Option<u16>,
    stride: Option<u16>,
    #[serde(default)]
    first: u16,
    #[serde(default)]
    sheet: bool,
    /// In bytes.
    #[serde(default)]
    width: u8,
    #[serde(default)]
    height: u8,
    line_step: Option<i32>,
    column_step: Option<i32>,
    #[serde(default)]
    double: bool,
    #[serde(default)]
    mono: bool,
    /// The screen's column of bytes at which the game draws it.
    #[serde(default)]
    column: u8,
}

pub(super) fn check(all: &[Spanned<Pictures>], file: &TypedFile) -> Result<()> {
    let (mut names, mut bytes) = (HashSet::new(), 0);
    for spanned in all {
        let pictures = spanned.get_ref();
        bytes += pictures.count() * pictures.size();
        let fault = if !names.insert(&pictures.name) {
            format!("two pictures are named {}", pictures.name)
        } else if pictures.size() == 0 {
            "give its width in bytes and its height in lines, or a type of \"screen\" or \"shapes\""
                .to_owned()
        } else if !(1..=MOST_FRAMES).contains(&pictures.count()) {
            format!("the count goes from 1 to {MOST_FRAMES}")
        } else if bytes > MOST_BYTES {
            "the pictures of a layout may have up to 4 MiB in all".to_owned()
        } else {
            continue;
        };
        return Err(file.error_at(spanned.span().start, fault));
    }
    Ok(())
}

impl Pictures {
    pub(super) fn is_sheet_called(&self, name: &str) -> bool {
        self.sheet && self.name == name
    }

    pub(super) fn origin(&self) -> Origin<'_> {
        Origin::new(&self.file, self.sector_order, self.descending)
    }

    fn count(&self) -> usize {
        self.count.map_or(1, usize::from)
    }

    /// The bytes of one. A shape table counts as the screens that its shapes could fill.
    fn size(&self) -> usize {
        match self.kind {
            Type::Block => usize::from(self.width) * usize::from(self.height),
            Type::Screen => PAGE << u8::from(self.double),
            Type::Shapes => 16 * PAGE,
        }
    }

    pub(super) fn read(&self, find: Find<'_>) -> Result<Vec<Picture>> {
        self.read_from(&find(&self.origin())?)
    }

    pub(super) fn read_from(&self, data: &Data) -> Result<Vec<Picture>> {
        let (offset, name) = (self.offset as usize, &self.name);
        let frames: Option<Vec<(usize, Bitmap)>> = match self.kind {
            Type::Shapes => data.bytes.get(offset..).and_then(shape_table),
            _ => {
                let stride = self.stride.map_or(self.size(), usize::from);
                let starts = (0..self.count()).map(|index| index * stride);
                starts.map(|at| Some((at, self.bitmap(&data.bytes, offset + at)?))).collect()
            }
        };
        let at = data.locate(offset);
        let frames =
            frames.with_context(|| format!("{at}: the picture {name} is damaged or cut short"))?;
        let group = self.group.as_ref().unwrap_or(name);
        if self.sheet || (self.count.is_none() && self.kind != Type::Shapes) {
            return Ok(vec![Picture::sheet(
                group,
                name,
                frames.into_iter().map(|it| it.1).collect(),
                at,
            )]);
        }
        let first = usize::from(self.first) + usize::from(self.kind == Type::Shapes);
        let pictures = (first..).zip(frames).map(|(number, (at, bitmap))| {
            Picture::new(group, format!("{name}-{number}"), bitmap, data.locate(offset + at))
        });
        Ok(pictures.collect())
    }

    fn bitmap(&self, bytes: &[u8], start: usize) -> Option<Bitmap> {
        let bitmap = match (self.kind, self.double) {
            (Type::Block, _) => self.block(bytes, start)?,
            (_, false) => Bitmap::of_screen(bytes.get(start..)?)?,
            (_, true) => Bitmap::of_double_screen(bytes.get(start..)?, bytes.get(start + PAGE..)?)?,
        };
        let modes = [[Mode::HiRes, Mode::Mono], [Mode::DoubleHiRes, Mode::DoubleMono]];
        let mode = modes[usize::from(self.double)][usize::from(self.mono)];
        Some(bitmap.in_mode(mode).drawn_at(7 * usize::from(self.column)))
    }

    fn block(&self, bytes: &[u8], start: usize) -> Option<Bitmap> {
        let across = self.column_step.map_or(1, i64::from);
        let down = self.line_step.map_or(i64::from(self.width), i64::from);
        let places =
            (0..self.height).flat_map(|line| (0..self.width).map(move |column| (column, line)));
        let byte = |(column, line): (u8, u8)| {
            let at = start as i64 + i64::from(column) * across + i64::from(line) * down;
            bytes.get(usize::try_from(at).ok()?).copied()
        };
        Some(Bitmap::of_lines(self.width.into(), &places.map(byte).collect::<Option<Vec<u8>>>()?))
    }
}
