//! The end that attaches to a game.

use std::collections::VecDeque;
use std::fmt;
use std::io::{BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, OnceLock};
use std::thread::Builder;
use std::time::Duration;

use hulldown::Frame;
use hulldown::record::FrameDecoder;

use crate::protocol::{GameState, Hello, Request, ToClient, ToGame};
use crate::stream::{HANDSHAKE_TIME, PING_INTERVAL, Stream};
use crate::wire::{self, LARGEST_TO_CLIENT, LARGEST_TO_GAME};
use crate::{Address, LinkError};

/// With so many messages unread, the game starts to skip frames for this client.
const MOST_UNREAD: usize = 128;

type Waker = OnceLock<Box<dyn Fn() + Send + Sync>>;

/// What comes from a game.
#[derive(Debug)]
#[non_exhaustive]
pub enum Message {
    /// A tick. One that comes again has been changed while the game was paused.
    Frame(Box<Frame>),
    /// The game has paused, or goes on.
    State(GameState),
    /// What has come of the request with that number: a few words, or why it was refused.
    Answer(u64, Result<String, String>),
}

/// A connection to a running game. It reads and writes on threads of its own.
pub struct Client {
    outgoing: Sender<Vec<u8>>,
    incoming: Receiver<Result<Message, LinkError>>,
    /// What has come while an answer was waited for.
    unread: VecDeque<Message>,
    requests: u64,
    waker: Arc<Waker>,
}

impl Client {
    /// Attaches to a game to watch it. If this client pauses the game, the game goes on once the client is gone.
    pub fn watch(address: &Address) -> Result<Self, LinkError> {
        Self::connect(address, true)
    }

    /// Attaches to a game only to give requests. It gets no frames, and a pause outlasts it.
    pub fn control(address: &Address) -> Result<Self, LinkError> {
        Self::connect(address, false)
    }

    fn connect(address: &Address, watches: bool) -> Result<Self, LinkError> {
        let stream = Arc::new(Stream::connect(address)?);
        let hello = Hello { token: address.token().map(str::to_owned), watches };
        // A game that turns it down may close before it has read this, and its reason is still to be had.
        let sent = wire::write(&*stream, &[wire::greeting(), wire::json_message(&hello, LARGEST_TO_GAME)?].concat());
        read_welcome(&mut stream.for_at_most(HANDSHAKE_TIME)).and(sent)?;
        stream.settle();

        let ((outgoing, to_write), (to_deliver, incoming)) = (mpsc::channel(), mpsc::sync_channel(MOST_UNREAD));
        let waker = Arc::<Waker>::default();
        let (written, woken) = (stream.clone(), waker.clone());
        let unable = |error| LinkError::Open(address.to_string(), error);
        Builder::new()
            .name("hulldown client out".into())
            .spawn(move || write_all(&written, &to_write))
            .map_err(unable)?;
        let read = move || read_all(&stream, &to_deliver, &woken);
        Builder::new().name("hulldown client in".into()).spawn(read).map_err(unable)?;
        Ok(Self { outgoing, incoming, unread: VecDeque::new(), requests: 0, waker })
    }

    /// Has `wake` called whenever something comes, so that a window need not poll. Only the first one given counts.
    pub fn wake_with(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.waker.get_or_init(|| Box::new(wake));
    }

    /// Sends a request without waiting. Gives the number that its [answer](Message::Answer) will have.
    pub fn send(&mut self, request: Request) -> Result<u64, LinkError> {
        self.requests += 1;
        let message = wire::json_message(&ToGame::Request(self.requests, request), LARGEST_TO_GAME)?;
        self.outgoing.send(message).map_err(|_| gone())?;
        Ok(self.requests)
    }

    /// Sends a request, and waits until it has taken effect. What comes meanwhile is kept for [`receive`](Self::receive).
    pub fn ask(&mut self, request: Request) -> Result<String, LinkError> {
        let asked = self.send(request)?;
        loop {
            match self.incoming.recv().map_err(|_| gone())?? {
                Message::Answer(number, answer) if number == asked => return answer.map_err(LinkError::Refused),
                other => self.unread.push_back(other),
            }
        }
    }

    /// The next message, if one comes within `patience`. After an error no more will.
    pub fn receive(&mut self, patience: Duration) -> Result<Option<Message>, LinkError> {
        if let Some(message) = self.unread.pop_front() {
            return Ok(Some(message));
        }
        match self.incoming.recv_timeout(patience) {
            Ok(message) => message.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(gone()),
        }
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").finish_non_exhaustive()
    }
}

fn gone() -> LinkError {
    LinkError::Closed("the game has gone".to_owned())
}

pub(crate) fn read_welcome(input: &mut impl Read) -> Result<(), LinkError> {
    wire::read_greeting(input, "the game")?;
    match wire::parse(wire::read(input, LARGEST_TO_GAME)?)? {
        ToClient::Welcome => Ok(()),
        ToClient::Goodbye(reason) => Err(LinkError::Refused(format!("the game refuses the link: {reason}"))),
        _ => Err(LinkError::Unreadable("the game's first message is no welcome".to_owned())),
    }
}

pub(crate) fn read_message(input: &mut impl Read, decoder: &mut FrameDecoder) -> Result<Message, LinkError> {
    loop {
        let (kind, body) = wire::read(input, LARGEST_TO_CLIENT)?;
        if kind == wire::FRAME {
            let frame = decoder.decode(&body).map_err(|cause| match cause {
                hulldown::record::RecordErrorKind::Damaged(cause) => cause,
                other => other.to_string(),
            });
            let unreadable = |cause| LinkError::Unreadable(format!("a frame from the game is malformed: {cause}"));
            return frame.map(|frame| Message::Frame(Box::new(frame))).map_err(unreadable);
        }
        match wire::parse((kind, body))? {
            ToClient::Answer(number, answer) => return Ok(Message::Answer(number, answer)),
            ToClient::State(state) => return Ok(Message::State(state)),
            ToClient::Goodbye(reason) => return Err(LinkError::Closed(reason)),
            ToClient::Welcome | ToClient::Ping => {}
        }
    }
}

fn read_all(stream: &Stream, messages: &SyncSender<Result<Message, LinkError>>, waker: &Waker) {
    let (mut input, mut decoder) = (BufReader::new(stream), FrameDecoder::new());
    loop {
        let message = read_message(&mut input, &mut decoder);
        let goes_on = message.is_ok();
        let is_wanted = messages.send(message).is_ok();
        if let Some(wake) = waker.get() {
            wake();
        }
        if !goes_on || !is_wanted {
            return stream.shut_down();
        }
    }
}

/// Once the client is dropped it tells the game so. The game then closes its end, which frees the thread that reads.
fn write_all(stream: &Stream, messages: &Receiver<Vec<u8>>) -> Result<(), LinkError> {
    loop {
        match messages.recv_timeout(PING_INTERVAL) {
            Ok(message) => wire::write(stream, &message)?,
            Err(RecvTimeoutError::Timeout) => {
                wire::write(stream, &wire::json_message(&ToGame::Ping, LARGEST_TO_GAME)?)?
            }
            Err(RecvTimeoutError::Disconnected) => {
                return wire::write(stream, &wire::json_message(&ToGame::Leave, LARGEST_TO_GAME)?);
            }
        }
    }
}
