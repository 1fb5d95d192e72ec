//! Messages as bytes.
//!
//! Each end starts with a mark and the version of the link. Then come messages: a length in four bytes, little-endian, a
//! byte for the kind, and that many bytes of JSON or of an encoded frame.

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::LinkError;

const MARK: &[u8; 8] = b"HULLLINK";
/// Rises with any change that the last release could not read, those to frames included.
const VERSION: u32 = 1;
pub(crate) const JSON: u8 = b'J';
pub(crate) const FRAME: u8 = b'F';
/// The most bytes in a message to a game, and in one from a game.
pub(crate) const LARGEST_TO_GAME: usize = 64 << 10;
pub(crate) const LARGEST_TO_CLIENT: usize = 256 << 20;

pub(crate) fn greeting() -> Vec<u8> {
    [&MARK[..], &VERSION.to_le_bytes()].concat()
}

/// `other` is what errors call the end that has sent it.
pub(crate) fn read_greeting(input: &mut impl Read, other: &str) -> Result<(), LinkError> {
    let (mut mark, mut version) = ([0; MARK.len()], [0; 4]);
    input.read_exact(&mut mark)?;
    if mark != *MARK {
        return Err(LinkError::Unreadable(format!("{other} does not speak Hulldown's live link")));
    }
    input.read_exact(&mut version)?;
    match u32::from_le_bytes(version) {
        VERSION => Ok(()),
        theirs => Err(LinkError::Unreadable(format!(
            "{other} speaks version {theirs} of the live link, and not version {VERSION}: \
             build the game and the program from the same release of Hulldown"
        ))),
    }
}

/// A whole message, unless it is over `largest` bytes.
pub(crate) fn message(kind: u8, body: &[u8], largest: usize) -> Result<Vec<u8>, LinkError> {
    check_length(body.len(), largest)?;
    Ok([&(body.len() as u32).to_le_bytes()[..], &[kind], body].concat())
}

pub(crate) fn json_message(value: &impl Serialize, largest: usize) -> Result<Vec<u8>, LinkError> {
    let body = serde_json::to_vec(value).map_err(|cause| LinkError::Refused(format!("it cannot be sent: {cause}")))?;
    message(JSON, &body, largest)
}

pub(crate) fn write(mut output: impl Write, bytes: &[u8]) -> Result<(), LinkError> {
    Ok(output.write_all(bytes)?)
}

/// The kind and the body of the next message.
pub(crate) fn read(input: &mut impl Read, largest: usize) -> Result<(u8, Vec<u8>), LinkError> {
    let mut head = [0; 5];
    input.read_exact(&mut head)?;
    let [length @ .., kind] = head;
    let length = u32::from_le_bytes(length) as usize;
    check_length(length, largest)?;
    // Memory is taken as the bytes come, and not on the word of the length.
    let mut body = Vec::new();
    if input.take(length as u64).read_to_end(&mut body)? < length {
        return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
    }
    Ok((kind, body))
}

pub(crate) fn parse<T: DeserializeOwned>((kind, body): (u8, Vec<u8>)) -> Result<T, LinkError> {
    if kind != JSON {
        return Err(LinkError::Unreadable(format!("a message is of the unknown kind {kind}")));
    }
    serde_json::from_slice(&body).map_err(|cause| LinkError::Unreadable(format!("a message is malformed: {cause}")))
}

fn check_length(length: usize, largest: usize) -> Result<(), LinkError> {
    if length > largest {
        return Err(LinkError::Unreadable(format!("a message of {length} bytes is over the limit of {largest}")));
    }
    Ok(())
}
