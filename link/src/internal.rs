//! The readers of both ends without their sockets, for the fuzzer. It is not for games, and may change with any release.

use hulldown::Frame;
use hulldown::record::FrameDecoder;

use crate::client::{read_message, read_welcome};
use crate::{LinkError, Message};

pub use crate::listen::read_as_game;

/// What each end sends first.
pub fn greeting() -> Vec<u8> {
    crate::wire::greeting()
}

/// Reads all that a game has sent as a client does, and hands over each frame.
pub fn read_as_client(mut bytes: &[u8], mut take: impl FnMut(&Frame)) -> Result<(), LinkError> {
    read_welcome(&mut bytes)?;
    let mut decoder = FrameDecoder::new();
    while !bytes.is_empty() {
        if let Message::Frame(frame) = read_message(&mut bytes, &mut decoder)? {
            take(&frame);
        }
    }
    Ok(())
}
