//! The thread that lets clients in.

use std::io::{self, ErrorKind};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::thread::{self, Builder, JoinHandle};
use std::time::Duration;

use interprocess::local_socket::ListenerNonblockingMode;
use interprocess::local_socket::prelude::*;

use super::connection::{self, News};
use crate::address::{Address, Place};
use crate::stream::Stream;
use crate::{LinkError, local};

/// How often it looks for a new client. Waiting for one instead could not be ended on every system.
const POLL: Duration = Duration::from_millis(20);
const MOST_CLIENTS: usize = 16;

enum Socket {
    Local(LocalSocketListener),
    Tcp(TcpListener),
}

impl Socket {
    /// Also gives the address with the port that it got.
    fn open(address: &Address) -> io::Result<(Self, Address)> {
        match &address.0 {
            Place::Local(name) => {
                let listener = local::listen(name)?;
                listener.set_nonblocking(ListenerNonblockingMode::Accept)?;
                Ok((Self::Local(listener), address.clone()))
            }
            Place::Tcp { host_and_port, token } => {
                let listener = TcpListener::bind(host_and_port)?;
                listener.set_nonblocking(true)?;
                let bound = Place::Tcp { host_and_port: listener.local_addr()?.to_string(), token: token.clone() };
                Ok((Self::Tcp(listener), Address(bound)))
            }
        }
    }

    fn accept(&self) -> io::Result<Stream> {
        match self {
            Self::Local(listener) => {
                let stream = listener.accept()?;
                // On some systems it takes after its listener.
                stream.set_nonblocking(false)?;
                local::check_peer(&stream).map(|()| Stream::Local(stream))
            }
            Self::Tcp(listener) => Stream::tcp(listener.accept()?.0),
        }
    }
}

/// Dropping it closes the socket.
pub(super) struct Listener {
    pub(super) address: Address,
    is_stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub(super) fn start(address: &Address, news: SyncSender<News>) -> Result<Self, LinkError> {
        let unable = |error: io::Error| match error.kind() {
            ErrorKind::AddrInUse => LinkError::InUse(address.to_string()),
            _ => LinkError::Open(address.to_string(), error),
        };
        let (socket, address) = Socket::open(address).map_err(unable)?;
        let (is_stopped, token) = (Arc::<AtomicBool>::default(), address.token().map(Arc::from));
        let stops = is_stopped.clone();
        let thread = Builder::new().name("hulldown link".into()).spawn(move || admit(&socket, token, &news, &stops));
        Ok(Self { address, is_stopped, thread: Some(thread.map_err(unable)?) })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            // A panic there has been reported already.
            _ = thread.join();
        }
    }
}

fn admit(socket: &Socket, token: Option<Arc<str>>, news: &SyncSender<News>, is_stopped: &AtomicBool) {
    let (mut clients, mut count) = (Vec::<JoinHandle<()>>::new(), 0);
    while !is_stopped.load(Ordering::Relaxed) {
        let Ok(stream) = socket.accept() else {
            thread::park_timeout(POLL);
            continue;
        };
        clients.retain(|thread| !thread.is_finished());
        if clients.len() >= MOST_CLIENTS {
            connection::refuse(&stream, &format!("it has {MOST_CLIENTS} clients already"));
            continue;
        }
        count += 1;
        let (token, news) = (token.clone(), news.clone());
        let serve = move || connection::serve(&stream, count, token.as_deref(), &news);
        clients.extend(Builder::new().name("hulldown link in".into()).spawn(serve));
    }
}
