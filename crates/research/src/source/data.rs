//! Bytes that know where they came from.

use std::ops::Range;
use std::sync::Arc;

use super::location::Location;

#[derive(Clone)]
pub struct Data {
    pub bytes: Arc<Vec<u8>>,
    locate: Arc<dyn Fn(usize) -> Location + Send + Sync>,
}

impl Data {
    /// `locate` says where the byte at an offset came from.
    pub(super) fn new(
        bytes: impl Into<Arc<Vec<u8>>>,
        locate: impl Fn(usize) -> Location + Send + Sync + 'static,
    ) -> Self {
        Self { bytes: bytes.into(), locate: Arc::new(locate) }
    }

    /// What the compressed data at `offset` unpacks to.
    pub fn unpacked(&self, offset: usize, bytes: Vec<u8>) -> Self {
        let packed = self.locate(offset);
        Self::new(bytes, move |at| Location { unpacked_offset: Some(at), ..packed.clone() })
    }

    /// Other bytes in the same places, such as these once they are deciphered.
    pub fn replaced(&self, bytes: Vec<u8>) -> Self {
        Self { bytes: bytes.into(), locate: Arc::clone(&self.locate) }
    }

    /// There is none unless the whole range is there.
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        let (start, locate) = (range.start, Arc::clone(&self.locate));
        Some(Self::new(self.bytes.get(range)?.to_vec(), move |at| locate(start + at)))
    }

    pub fn starting_at(&self, offset: usize) -> Option<Self> {
        self.slice(offset..self.bytes.len())
    }

    /// One after the other.
    pub fn joined(parts: &[Self]) -> Self {
        let (mut bytes, mut starts) = (Vec::new(), Vec::new());
        for part in parts {
            starts.push((bytes.len(), Arc::clone(&part.locate)));
            bytes.extend_from_slice(&part.bytes);
        }
        Self::new(bytes, move |at| {
            let before = &starts[..starts.partition_point(|(start, _)| *start <= at)];
            before.last().map(|(start, locate)| locate(at - start)).unwrap_or_default()
        })
    }

    pub fn locate(&self, offset: usize) -> Location {
        (self.locate)(offset)
    }

    pub fn byte(&self, offset: usize) -> Option<u8> {
        self.bytes.get(offset).copied()
    }

    /// The low byte comes first.
    pub fn word(&self, offset: usize) -> Option<usize> {
        Some(u16::from_le_bytes(*self.bytes.get(offset..)?.first_chunk()?).into())
    }

    /// The offsets at which these bytes stand. `"BD ?? ?? 85 1C"` has any bytes for its second and
    /// third, so it finds a piece of code wherever a release has put the table that it reads.
    pub fn find_all(&self, pattern: &str) -> impl Iterator<Item = usize> + use<'_> {
        let pattern: Vec<Option<u8>> =
            pattern.split_whitespace().map(|it| u8::from_str_radix(it, 16).ok()).collect();
        let windows = self.bytes.windows(pattern.len().max(1)).enumerate();
        windows.filter_map(move |(at, window)| {
            let mut pairs = pattern.iter().zip(window);
            pairs.all(|(wanted, byte)| wanted.is_none_or(|it| it == *byte)).then_some(at)
        })
    }

    pub fn find(&self, pattern: &str) -> Option<usize> {
        self.find_all(pattern).next()
    }
}
