//! Walks the records of an MCAP file.
//!
//! It goes by the records themselves and not by the index at the end, which a growing or torn file lacks, and it believes
//! no length that the file cannot back.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;

use mcap::MAGIC;
use mcap::records::op;

use super::{Damage, FORMAT, LARGEST_MESSAGE, METADATA, RecordErrorKind, Topic};

/// An opcode and a length.
const HEAD: u64 = 9;

/// From a chunk's opcode to its records.
const CHUNK_HEAD: u64 = HEAD + 40;
/// So many bytes are searched at a time.
pub(super) const WINDOW: u64 = 1 << 16;

enum Store {
    File(File),
    Memory(Arc<[u8]>),
}

pub(super) struct Container {
    store: Store,
    length: u64,
}

/// What stands at an offset.
pub(super) enum Next {
    /// A chunk, and the offset after it.
    Chunk(Chunk, u64),
    /// Something of no interest, and the offset after it.
    Other(u64),
    /// The proper end.
    End,
    /// Less than a whole record.
    Nothing,
}

/// The records in a chunk.
pub(super) struct Chunk {
    records: Vec<u8>,
    pub(super) checksum: u32,
    /// Whether that is right. If not, a message may still be, as each has a checksum of its own.
    pub(super) is_whole: bool,
}

impl Container {
    pub(super) fn new(file: File) -> Result<Self, RecordErrorKind> {
        Ok(Self { length: file.metadata()?.len(), store: Store::File(file) })
    }

    pub(super) fn in_memory(bytes: Arc<[u8]>) -> Self {
        Self { length: bytes.len() as u64, store: Store::Memory(bytes) }
    }

    pub(super) fn is_file(&self) -> bool {
        matches!(self.store, Store::File(_))
    }

    /// The title, and the offset after the record that holds it.
    pub(super) fn start(&mut self) -> Result<(String, u64), RecordErrorKind> {
        let not_ours = || RecordErrorKind::NotARecording;
        if self.read(0, MAGIC.len() as u64)?.as_deref() != Some(MAGIC) {
            return Err(not_ours());
        }
        let torn = Damage("it ends before its first frame");
        let (_, _, offset) = self.record(MAGIC.len() as u64, op::HEADER)?.ok_or(torn)?;
        let (opcode, body, offset) = self.record(offset, op::METADATA)?.ok_or(torn)?;
        let mut body = &body[..];
        if opcode != op::METADATA || prefixed::<4>(&mut body)? != METADATA.as_bytes() {
            return Err(not_ours());
        }
        let (mut entries, mut format, mut title) = (prefixed::<4>(&mut body)?, None, String::new());
        while !entries.is_empty() {
            let (key, value) = (prefixed::<4>(&mut entries)?, String::from_utf8_lossy(prefixed::<4>(&mut entries)?));
            match key {
                b"format" => format = value.parse().ok(),
                b"title" => title = value.into_owned(),
                _ => {}
            }
        }
        match format {
            Some(1..=FORMAT) => Ok((title, offset)),
            Some(newer) if newer > FORMAT => Err(RecordErrorKind::Newer(newer)),
            _ => Err(Damage("it does not say which format it has").into()),
        }
    }

    pub(super) fn next(&mut self, offset: u64) -> Result<Next, RecordErrorKind> {
        if let Some(size) = self.read(offset, CHUNK_HEAD)?.and_then(|head| chunk_size(&head)) {
            let Some(bytes) = self.read(offset, CHUNK_HEAD + size)? else { return Ok(Next::Nothing) };
            return Ok(Next::Chunk(Chunk::new(bytes)?, offset + CHUNK_HEAD + size));
        }
        let Some((opcode, body, after)) = self.record(offset, op::CHUNK)? else { return Ok(Next::Nothing) };
        match opcode {
            op::CHUNK
                if [&b"\x04\0\0\0zstd"[..], b"\x03\0\0\0lz4"]
                    .iter()
                    .any(|it| body.get(28..28 + it.len()) == Some(it)) =>
            {
                Err(Damage("another tool has compressed its chunks").into())
            }
            op::DATA_END if after == offset + HEAD + 4 => Ok(Next::End),
            op::MESSAGE_INDEX | op::METADATA | op::ATTACHMENT | op::CHANNEL | op::SCHEMA => Ok(Next::Other(after)),
            _ => Err(Damage("a record is of an unknown kind").into()),
        }
    }

    /// The offset of the first chunk from `offset` on, and before `limit`.
    pub(super) fn find_chunk(&mut self, offset: u64, limit: u64) -> Result<Option<u64>, RecordErrorKind> {
        for start in (offset..limit.min(self.length)).step_by(WINDOW as usize) {
            let window = self.read(start, (WINDOW + CHUNK_HEAD).min(self.length - start))?.unwrap_or_default();
            if let Some(at) =
                window.windows(CHUNK_HEAD as usize).position(|head| head[0] == op::CHUNK && chunk_size(head).is_some())
            {
                return Ok(Some(start + at as u64));
            }
        }
        Ok(None)
    }

    /// Whether the writer finished the file. If so, a record that does not fit is damage, and not a torn end.
    pub(super) fn is_finished(&mut self) -> Result<bool, RecordErrorKind> {
        let tail = self.read(self.length.saturating_sub(MAGIC.len() as u64), MAGIC.len() as u64)?;
        Ok(tail.as_deref() == Some(MAGIC))
    }

    /// The opcode, the body if the opcode is `wanted`, and the offset after the record.
    fn record(&mut self, offset: u64, wanted: u8) -> Result<Option<(u8, Vec<u8>, u64)>, RecordErrorKind> {
        let Some(head) = self.read(offset, HEAD)? else { return Ok(None) };
        let length = little::<8>(&mut &head[1..])?;
        let after = (offset + HEAD).saturating_add(length);
        if after > self.length {
            return Ok(None);
        }
        if length > LARGEST_MESSAGE as u64 {
            return Err(Damage("a record is larger than any real one").into());
        }
        let body = if head[0] == wanted { self.read(offset + HEAD, length)? } else { Some(Vec::new()) };
        Ok(body.map(|body| (head[0], body, after)))
    }

    fn read(&mut self, offset: u64, length: u64) -> Result<Option<Vec<u8>>, RecordErrorKind> {
        if offset.saturating_add(length) > self.length {
            return Ok(None);
        }
        match &mut self.store {
            Store::Memory(bytes) => Ok(Some(bytes[offset as usize..][..length as usize].to_vec())),
            Store::File(file) => {
                let mut bytes = Vec::with_capacity(length as usize);
                file.seek(SeekFrom::Start(offset))?;
                file.take(length).read_to_end(&mut bytes)?;
                Ok((bytes.len() as u64 == length).then_some(bytes))
            }
        }
    }
}

/// The size of the records, if a chunk begins so. It says that three times, and two suffice.
fn chunk_size(head: &[u8]) -> Option<u64> {
    let [whole, unpacked, packed] = [1, 25, 41].map(|at| little::<8>(&mut &head[at..]).unwrap_or(0));
    let sizes = [whole.wrapping_sub(CHUNK_HEAD - HEAD), unpacked, packed];
    let agree = |&size: &u64| sizes.iter().filter(|&&other| other == size).count();
    // A list of messages has an opcode of its own, and may hold any two numbers there.
    let needed = if head[0] == op::CHUNK { 2 } else { 3 };
    sizes.into_iter().find(|size| agree(size) >= needed && (1..=LARGEST_MESSAGE as u64 * 2).contains(size))
}

impl Chunk {
    fn new(mut bytes: Vec<u8>) -> Result<Self, Damage> {
        let checksum = little::<4>(&mut &bytes[33..])? as u32;
        bytes.drain(..CHUNK_HEAD as usize);
        // MCAP lets a writer leave the checksum out, as 0.
        Ok(Self { is_whole: checksum == 0 || crc32fast::hash(&bytes) == checksum, records: bytes, checksum })
    }

    /// How many chunks the writer had written before it.
    pub(super) fn number(&self) -> Result<Option<u32>, Damage> {
        self.find(Topic::Index)?.map(|mut message| Ok(little::<4>(&mut message)? as u32)).transpose()
    }

    /// The message on a topic, unpacked.
    pub(super) fn message(&self, topic: Topic) -> Result<Option<Vec<u8>>, Damage> {
        let Some(message) = self.find(topic)? else { return Ok(None) };
        // A sequence number and two times come first.
        let unpacked =
            miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(message.get(20..).ok_or(SHORT)?, LARGEST_MESSAGE);
        unpacked.map(Some).map_err(|_| Damage("a message cannot be unpacked"))
    }

    fn find(&self, topic: Topic) -> Result<Option<&[u8]>, Damage> {
        let mut records = &self.records[..];
        while let Some(&opcode) = records.split_off_first() {
            let mut body = prefixed::<8>(&mut records)?;
            if opcode == op::MESSAGE && little::<2>(&mut body)? == topic as u64 {
                return Ok(Some(body));
            }
        }
        Ok(None)
    }
}

const SHORT: Damage = Damage("a record ends early");

/// A little-endian number of `N` bytes.
fn little<const N: usize>(bytes: &mut &[u8]) -> Result<u64, Damage> {
    Ok(bytes.split_off(..N).ok_or(SHORT)?.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
}

/// Bytes after their length, which takes `N` bytes.
fn prefixed<'a, const N: usize>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Damage> {
    let length = usize::try_from(little::<N>(bytes)?).unwrap_or(usize::MAX);
    bytes.split_off(..length).ok_or(SHORT)
}
