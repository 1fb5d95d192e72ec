//! Walks the records of an MCAP file.
//!
//! It goes by the records themselves and not by the index at the end, which a growing or torn file lacks, and it believes
//! no length that the file cannot back.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use mcap::MAGIC;
use mcap::records::op;

use super::{Damage, FORMAT, LARGEST_MESSAGE, METADATA, RecordErrorKind, Topic};

/// An opcode and a length.
const HEAD: u64 = 9;

pub(super) struct Container {
    file: File,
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

/// The records in a chunk, whose checksum is right.
pub(super) struct Chunk {
    records: Vec<u8>,
    pub(super) checksum: u32,
}

impl Container {
    pub(super) fn new(file: File) -> Result<Self, RecordErrorKind> {
        Ok(Self { length: file.metadata()?.len(), file })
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
        let Some((opcode, body, after)) = self.record(offset, op::CHUNK)? else { return Ok(Next::Nothing) };
        match opcode {
            op::CHUNK => Ok(Next::Chunk(Chunk::new(&body)?, after)),
            op::DATA_END => Ok(Next::End),
            op::MESSAGE_INDEX | op::METADATA | op::ATTACHMENT | op::CHANNEL | op::SCHEMA => Ok(Next::Other(after)),
            _ => Err(Damage("a record is of an unknown kind").into()),
        }
    }

    /// Whether the writer finished the file. If so, a record that does not fit is damage, and not a torn end.
    pub(super) fn is_finished(&mut self) -> Result<bool, RecordErrorKind> {
        let tail = self.read(self.length.saturating_sub(MAGIC.len() as u64), MAGIC.len() as u64)?;
        Ok(tail.as_deref() == Some(MAGIC))
    }

    /// Whether all from `offset` on is zeros, as a file system may leave after a power cut.
    pub(super) fn is_blank_from(&mut self, offset: u64) -> Result<bool, RecordErrorKind> {
        let rest = self.length.saturating_sub(offset).min(1 << 20);
        Ok(self.read(offset, rest)?.is_some_and(|bytes| bytes.iter().all(|&byte| byte == 0)))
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
        let mut bytes = Vec::with_capacity(length.min(self.length) as usize);
        self.file.seek(SeekFrom::Start(offset))?;
        (&self.file).take(length).read_to_end(&mut bytes)?;
        Ok((bytes.len() as u64 == length).then_some(bytes))
    }
}

impl Chunk {
    fn new(mut body: &[u8]) -> Result<Self, Damage> {
        // The times of its first and last messages, and its size unpacked.
        body.split_off(..24).ok_or(SHORT)?;
        let checksum = little::<4>(&mut body)? as u32;
        if !prefixed::<4>(&mut body)?.is_empty() {
            return Err(Damage("another tool has compressed its chunks"));
        }
        let records = prefixed::<8>(&mut body)?;
        // MCAP lets a writer leave the checksum out, as 0.
        if checksum != 0 && crc32fast::hash(records) != checksum {
            return Err(Damage("the checksum of a chunk is wrong"));
        }
        Ok(Self { records: records.to_vec(), checksum })
    }

    /// The message on a topic, unpacked.
    pub(super) fn message(&self, topic: Topic) -> Result<Option<Vec<u8>>, Damage> {
        let mut records = &self.records[..];
        while let Some(&opcode) = records.split_off_first() {
            let mut body = prefixed::<8>(&mut records)?;
            if opcode == op::MESSAGE && little::<2>(&mut body)? == topic as u64 {
                // A sequence number and two times come first.
                let packed = body.get(20..).ok_or(SHORT)?;
                let unpacked = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, LARGEST_MESSAGE);
                return unpacked.map(Some).map_err(|_| Damage("a message cannot be unpacked"));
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
