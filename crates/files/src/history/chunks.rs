//! The bytes of one disk's entries. They are cut where their content says, so that what is unchanged
//! gives the same chunks even if it has shifted, and each chunk is stored once.
//!
//! A file `N.chunks` is the line `Winesap chunks`, the version in two bytes, the count of chunks in
//! four, for each its digest, packed size and CRC-32 in 16, 4 and 4, and then the deflated chunks.
//! Numbers have their low byte first.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use byteorder::{LE, ReadBytesExt};
use fastcdc::v2020::FastCDC;
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Serialize};

use super::{Digest, VERSION};

const MAGIC: &[u8; 15] = b"Winesap chunks\n";
const HEADER_SIZE: u64 = MAGIC.len() as u64 + 6;
const ROW_SIZE: u64 = 24;
/// The least, usual and greatest size of a chunk. A floppy's track takes 6K.
const SIZES: [usize; 3] = [2 << 10, 8 << 10, 32 << 10];
const DAMAGED: &str = "the entry is damaged";

/// Stored bytes. Those of several chunks are the list of their digests, stored in the same way.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Blob {
    digest: Digest,
    /// How many lists lie between the digest and the bytes.
    depth: u8,
}

#[derive(Clone, Copy)]
struct Row {
    digest: Digest,
    file: u64,
    offset: u64,
    size: u32,
    checksum: u32,
}

/// Its user holds the lock of the folder's entries.
pub(super) struct Chunks {
    folder: PathBuf,
    /// Each file's chunks, by its number. One whose table is damaged has `None`, and is left alone.
    files: BTreeMap<u64, Option<Vec<Row>>>,
    /// The newest copy of each chunk.
    rows: HashMap<Digest, Row>,
    /// Packed, and in no file yet.
    unwritten: Vec<(Digest, Vec<u8>)>,
    /// Those that have been found whole or are unwritten.
    sound: HashSet<Digest>,
}

impl Chunks {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        let mut files = BTreeMap::new();
        for path in crate::list(folder)? {
            let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".chunks"));
            if let Some(number) = name.and_then(|name| name.parse::<u32>().ok()) {
                let table = match read_table(&path, number.into()) {
                    Err(error) if error.kind() == ErrorKind::UnexpectedEof => None,
                    table => table.with_context(|| path.display().to_string())?,
                };
                files.insert(number.into(), table);
            }
        }
        let rows = files.values().flatten().flatten().map(|row| (row.digest, *row)).collect();
        Ok(Self {
            folder: folder.to_owned(),
            files,
            rows,
            unwritten: Vec::new(),
            sound: HashSet::new(),
        })
    }

    fn path(&self, file: u64) -> PathBuf {
        self.folder.join(format!("{file}.chunks"))
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.keys().map(|&file| self.path(file))
    }

    /// It is stored by the next [`Chunks::flush`].
    pub(super) fn put(&mut self, bytes: &[u8]) -> Result<Blob> {
        let [least, usual, most] = SIZES;
        if bytes.len() <= least {
            return Ok(Blob { digest: self.put_chunk(bytes)?, depth: 0 });
        }
        let mut list = Vec::new();
        for chunk in FastCDC::new(bytes, least, usual, most) {
            list.extend(self.put_chunk(&bytes[chunk.offset..][..chunk.length])?.0.to_le_bytes());
        }
        self.put(&list).map(|blob| Blob { depth: blob.depth + 1, ..blob })
    }

    fn put_chunk(&mut self, bytes: &[u8]) -> Result<Digest> {
        let digest = Digest::of(bytes);
        // A new entry must not rest on a chunk that has decayed.
        if self.sound.insert(digest) && self.packed(digest)?.is_none() {
            let mut packed = Vec::new();
            DeflateEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)?;
            self.unwritten.push((digest, packed));
        }
        Ok(digest)
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        let chunks = std::mem::take(&mut self.unwritten);
        if chunks.is_empty() {
            return Ok(());
        }
        let file = self.files.keys().next_back().map_or(1, |last| last + 1);
        let count = (chunks.len() as u32).to_le_bytes();
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &count].concat();
        for (digest, packed) in &chunks {
            bytes.extend(digest.0.to_le_bytes());
            bytes.extend(
                [packed.len() as u32, crc32fast::hash(packed)].map(u32::to_le_bytes).concat(),
            );
        }
        chunks.iter().for_each(|(_, packed)| bytes.extend_from_slice(packed));
        let path = self.path(file);
        crate::create(&path, &bytes).with_context(|| crate::cannot_write(&path))?;
        let table = read_table(&path, file)?;
        self.rows.extend(table.iter().flatten().map(|row| (row.digest, *row)));
        self.files.insert(file, table);
        Ok(())
    }

    /// `None` if it is missing or damaged.
    fn packed(&self, digest: Digest) -> io::Result<Option<Vec<u8>>> {
        let Some(row) = self.rows.get(&digest) else { return Ok(None) };
        let (mut file, mut packed) = (crate::open(&self.path(row.file))?, Vec::new());
        file.seek(SeekFrom::Start(row.offset))?;
        file.take(row.size.into()).read_to_end(&mut packed)?;
        Ok((crc32fast::hash(&packed) == row.checksum).then_some(packed))
    }

    /// The chunks one after another. `None` if one is missing or damaged.
    fn join(&self, digests: &[Digest]) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        for &digest in digests {
            let Some(packed) = self.packed(digest)? else { return Ok(None) };
            let (start, mut chunk) =
                (bytes.len(), DeflateDecoder::new(&*packed).take(SIZES[2] as u64));
            if chunk.read_to_end(&mut bytes).is_err() || Digest::of(&bytes[start..]) != digest {
                return Ok(None);
            }
        }
        Ok(Some(bytes))
    }

    /// The digests at each depth of a blob, down to its bytes or as far as they can be read.
    fn levels(&self, blob: Blob) -> io::Result<Vec<Vec<Digest>>> {
        let mut levels = vec![vec![blob.digest]];
        for depth in 0..usize::from(blob.depth) {
            let Some(list) = self.join(&levels[depth])? else { break };
            levels.push(
                list.as_chunks().0.iter().map(|&it| Digest(u128::from_le_bytes(it))).collect(),
            );
        }
        Ok(levels)
    }

    pub(super) fn get(&self, blob: Blob) -> Result<Vec<u8>> {
        let levels = self.levels(blob)?;
        ensure!(levels.len() > blob.depth.into(), DAMAGED);
        self.join(&levels[usize::from(blob.depth)])?.context(DAMAGED)
    }

    /// Every chunk that these blobs need.
    pub(super) fn needed_by(&self, blobs: &[Blob]) -> io::Result<HashSet<Digest>> {
        let mut needed = HashSet::new();
        for &blob in blobs {
            needed.extend(self.levels(blob)?.into_iter().flatten());
        }
        Ok(needed)
    }

    pub(super) fn size_of(&self, digest: &Digest) -> u64 {
        self.rows.get(digest).map_or(0, |row| ROW_SIZE + u64::from(row.size))
    }

    pub(super) fn size(&self) -> u64 {
        self.rows.keys().map(|digest| self.size_of(digest)).sum()
    }

    /// Frees the room of all other chunks, in each file of which they take over a fifth.
    pub(super) fn keep_only(&mut self, needed: &HashSet<Digest>) -> Result<()> {
        let is_live =
            |row: &&Row| needed.contains(&row.digest) && self.rows[&row.digest].file == row.file;
        let (mut sparse, mut moved) = (Vec::new(), Vec::new());
        for (&file, rows) in &self.files {
            let (live, dead): (Vec<&Row>, Vec<&Row>) = rows.iter().flatten().partition(is_live);
            let size = |rows: &[&Row]| rows.iter().map(|row| u64::from(row.size)).sum::<u64>();
            if 4 * size(&dead) > size(&live) {
                sparse.push(file);
                for row in live {
                    moved.extend(self.packed(row.digest)?.map(|packed| (row.digest, packed)));
                }
            }
        }
        self.unwritten = moved;
        self.flush()?;
        Ok(sparse.into_iter().try_for_each(|file| crate::remove(&self.path(file)))?)
    }
}

/// `None` if this is not such a file.
fn read_table(path: &Path, file: u64) -> io::Result<Option<Vec<Row>>> {
    let (mut reader, mut magic) = (BufReader::new(crate::open(path)?), [0; MAGIC.len()]);
    reader.read_exact(&mut magic)?;
    if &magic != MAGIC || reader.read_u16::<LE>()? != VERSION {
        return Ok(None);
    }
    let count = reader.read_u32::<LE>()?;
    let (mut rows, mut offset) = (Vec::new(), HEADER_SIZE + u64::from(count) * ROW_SIZE);
    for _ in 0..count {
        let digest = Digest(reader.read_u128::<LE>()?);
        let (size, checksum) = (reader.read_u32::<LE>()?, reader.read_u32::<LE>()?);
        rows.push(Row { digest, file, offset, size, checksum });
        offset += u64::from(size);
    }
    Ok(Some(rows))
}
