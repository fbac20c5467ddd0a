//! The fonts that were found, and what was searched for them. Games overwrite their fonts, so they
//! are kept.

use std::ops::Range;
use std::sync::Arc;

use crate::font::Font;
use crate::{finding, keep_last};

const KEPT_FONTS: usize = 24;
/// Memory is searched again only around the blocks of this size that have changed.
const BLOCK: usize = 0x1000;
/// No more of memory is searched.
const MEMORY: usize = 128 << 10;
/// Disks are searched in parts of this size, and no more parts in one go or of one disk.
const PART: usize = 160 << 10;
pub(crate) const MOST_PARTS: usize = 10;

#[derive(Clone, Default)]
pub(crate) struct Library {
    /// The latest last.
    pub fonts: Vec<Arc<Font>>,
    /// Hashes of the blocks of memory as they were last searched, and of the parts of disks.
    blocks: Vec<u64>,
    parts: Vec<u64>,
}

impl Library {
    pub fn search_memory(&mut self, memory: &[u8]) {
        let memory = &memory[..memory.len().min(MEMORY)];
        let now: Vec<_> = memory.chunks(BLOCK).map(hash).collect();
        let before = std::mem::replace(&mut self.blocks, now.clone());
        let has_changed = |it: usize| now.get(it) != before.get(it);
        // A table reaches from its start into the next block.
        let blocks: Vec<_> =
            (0..now.len()).filter(|&it| has_changed(it) || has_changed(it + 1)).collect();
        for blocks in blocks.chunk_by(|last, next| last + 1 == *next) {
            self.keep(finding::fonts(
                memory,
                BLOCK * blocks[0]..BLOCK * (blocks[0] + blocks.len()),
            ));
        }
    }

    /// The new fonts in a part of a disk, unless it was searched before.
    pub fn search_part(&mut self, disk: &[u8], part: Range<usize>) -> Option<Vec<Arc<Font>>> {
        let hash = Some(hash(&disk[part.clone()])).filter(|it| !self.parts.contains(it))?;
        keep_last(&mut self.parts, 256);
        self.parts.push(hash);
        Some(self.keep(finding::fonts(disk, part)))
    }

    /// Returns those that are new.
    fn keep(&mut self, mut fonts: Vec<Font>) -> Vec<Arc<Font>> {
        fonts.retain(|font| self.fonts.iter().all(|it| **it != *font));
        let new: Vec<_> = fonts.into_iter().take(KEPT_FONTS).map(Arc::new).collect();
        self.fonts.extend(new.iter().cloned());
        if self.fonts.len() > KEPT_FONTS {
            // Those that are dropped may still be in memory.
            self.blocks.clear();
            keep_last(&mut self.fonts, KEPT_FONTS);
        }
        new
    }
}

pub(crate) fn parts(disk: &[u8]) -> impl Iterator<Item = Range<usize>> {
    (0..disk.len()).step_by(PART).take(MOST_PARTS).map(|it| it..disk.len().min(it + PART))
}

fn hash(bytes: &[u8]) -> u64 {
    bytes.as_chunks().0.iter().fold(bytes.len() as u64, |hash, it| {
        (hash.rotate_left(23) ^ u64::from_le_bytes(*it)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    })
}
