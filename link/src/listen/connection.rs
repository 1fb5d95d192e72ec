//! The two threads that serve one client.

use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::thread::Builder;
use std::time::Duration;

use hulldown::record::FrameEncoder;

use super::outbox::{Letter, Outbox};
use crate::LinkError;
use crate::protocol::{Hello, Request, ToClient, ToGame};
use crate::stream::{HANDSHAKE_TIME, PING_INTERVAL, Stream};
use crate::wire::{self, LARGEST_TO_CLIENT, LARGEST_TO_GAME};

/// How long a refused client has to read why. Closing a socket with unread bytes in it would take the reason along.
const LINGER: Duration = Duration::from_millis(500);

/// What a client's thread tells the game's. The client goes by a number.
pub(super) enum News {
    Joined { client: u64, watches: bool, outbox: Arc<Outbox> },
    Asked { client: u64, number: u64, request: Box<Request> },
    Left { client: u64 },
}

/// Serves a client until it leaves, dies or is refused.
pub(super) fn serve(stream: &Stream, client: u64, token: Option<&str>, news: &SyncSender<News>) {
    let hello = read_hello(&mut stream.for_at_most(HANDSHAKE_TIME), token);
    let watches = match hello {
        Ok(hello) => hello.watches,
        Err(error) => {
            refuse(stream, &error.to_string());
            return linger(stream);
        }
    };
    stream.settle();
    let outbox = Arc::new(Outbox::default());
    outbox.put(ToClient::Welcome);
    std::thread::scope(|scope| {
        let write = || {
            if let Err(error @ (LinkError::Unreadable(_) | LinkError::Refused(_))) = write_all(stream, &outbox) {
                // If this cannot be written either, the client sees the link close.
                _ = write_message(stream, &ToClient::Goodbye(error.to_string()));
            }
            outbox.finish();
        };
        if Builder::new().name("hulldown link out".into()).spawn_scoped(scope, write).is_err() {
            return;
        }
        let is_heard = news.send(News::Joined { client, watches, outbox: outbox.clone() }).is_ok();
        let ended = if is_heard { read_all(stream, client, news, &outbox) } else { Ok(()) };
        // A link that has been dropped needs no news.
        _ = news.send(News::Left { client });
        match ended {
            Err(LinkError::Unreadable(cause)) => {
                outbox.close(&format!("the game refuses a message: {cause}"));
                linger(stream);
            }
            _ => outbox.close("the game has ended the link"),
        }
        outbox.wait_until_done(std::time::Instant::now() + LINGER);
        stream.shut_down();
    });
}

/// Turns a client down before it has been welcomed. One that has gone needs no reason.
pub(super) fn refuse(stream: &Stream, reason: &str) {
    _ = wire::write(stream, &wire::greeting()).and_then(|()| write_message(stream, &ToClient::Goodbye(reason.into())));
}

fn linger(stream: &Stream) {
    // It ends with an error when the time is up.
    _ = io::copy(&mut stream.for_at_most(LINGER), &mut io::sink());
}

pub(super) fn read_hello(input: &mut impl Read, token: Option<&str>) -> Result<Hello, LinkError> {
    wire::read_greeting(input, "the client")?;
    let hello: Hello = wire::parse(wire::read(input, LARGEST_TO_GAME)?)?;
    let given = hello.token.as_deref().unwrap_or_default();
    if token.is_some_and(|token| !constant_time_eq::constant_time_eq(token.as_bytes(), given.as_bytes())) {
        return Err(LinkError::Refused("the token is wrong".to_owned()));
    }
    Ok(hello)
}

pub(super) fn read_message(input: &mut impl Read) -> Result<ToGame, LinkError> {
    wire::parse(wire::read(input, LARGEST_TO_GAME)?)
}

fn read_all(stream: &Stream, client: u64, news: &SyncSender<News>, outbox: &Outbox) -> Result<(), LinkError> {
    let mut input = BufReader::new(stream);
    while !outbox.is_closed() {
        match read_message(&mut input)? {
            ToGame::Request(number, request) => {
                if news.send(News::Asked { client, number, request: Box::new(request) }).is_err() {
                    break;
                }
            }
            ToGame::Ping => {}
            ToGame::Leave => break,
        }
    }
    Ok(())
}

fn write_all(stream: &Stream, outbox: &Outbox) -> Result<(), LinkError> {
    let mut encoder = FrameEncoder::new();
    wire::write(stream, &wire::greeting())?;
    loop {
        match outbox.take(PING_INTERVAL).unwrap_or(Letter::Message(ToClient::Ping)) {
            Letter::Frame(frame, _) => {
                let body = encoder.encode_change(&frame).map_err(|cause| LinkError::Refused(cause.to_string()))?;
                wire::write(stream, &wire::message(wire::FRAME, &body, LARGEST_TO_CLIENT)?)?;
            }
            Letter::Message(last @ ToClient::Goodbye(_)) => return write_message(stream, &last),
            Letter::Message(message) => write_message(stream, &message)?,
        }
    }
}

fn write_message(stream: &Stream, message: &ToClient) -> Result<(), LinkError> {
    wire::write(stream, &wire::json_message(message, LARGEST_TO_CLIENT)?)
}
