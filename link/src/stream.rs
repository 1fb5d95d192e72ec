//! One connection, of either kind. One thread can read it while another writes.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use interprocess::local_socket::prelude::*;

use crate::address::{Address, Place};
use crate::{LinkError, local};

/// How long an end that has nothing to say waits before it shows that it is still there.
pub(crate) const PING_INTERVAL: Duration = Duration::from_secs(2);
/// After this long without a byte, the other end of a TCP connection counts as dead. A local one closes by itself.
const SILENCE: Duration = Duration::from_secs(10);
/// How long each end may take to introduce itself.
pub(crate) const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

pub(crate) enum Stream {
    Local(LocalSocketStream),
    Tcp(TcpStream),
}

impl Stream {
    pub(crate) fn connect(address: &Address) -> Result<Self, LinkError> {
        let stream = match &address.0 {
            Place::Local(name) => local::connect(name).map(Self::Local),
            Place::Tcp { host_and_port, .. } => connect_tcp(host_and_port).and_then(Self::tcp),
        };
        stream.map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::ConnectionRefused => LinkError::NobodyListens(address.to_string()),
            _ => LinkError::Open(address.to_string(), error),
        })
    }

    pub(crate) fn tcp(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        Ok(Self::Tcp(stream))
    }

    /// Reads from it until a time, however slowly the bytes come.
    pub(crate) fn for_at_most(&self, time: Duration) -> impl Read {
        Hurried { stream: self, deadline: Instant::now() + time }
    }

    /// From now on reading waits for as long as the other end lives.
    pub(crate) fn settle(&self) {
        self.set_timeout(matches!(self, Self::Tcp(_)).then_some(SILENCE));
    }

    /// Frees a thread that waits on a connection whose other end may have vanished.
    pub(crate) fn shut_down(&self) {
        if let Self::Tcp(stream) = self {
            // This fails only if it is closed already.
            _ = stream.shutdown(Shutdown::Both);
        }
    }

    // It fails for a closed socket, which the next read reports, and for a named pipe, which has no timeouts.
    fn set_timeout(&self, timeout: Option<Duration>) {
        _ = match self {
            Self::Local(stream) => stream.set_recv_timeout(timeout),
            Self::Tcp(stream) => stream.set_read_timeout(timeout),
        };
    }
}

fn connect_tcp(host_and_port: &str) -> io::Result<TcpStream> {
    let mut outcome = Err(io::Error::other("the host has no address"));
    for address in host_and_port.to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, HANDSHAKE_TIME));
    }
    outcome
}

impl Read for &Stream {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        match *self {
            Stream::Local(stream) => (&*stream).read(bytes),
            Stream::Tcp(stream) => (&*stream).read(bytes),
        }
    }
}

impl Write for &Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match *self {
            Stream::Local(stream) => (&*stream).write(bytes),
            Stream::Tcp(stream) => (&*stream).write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Hurried<'a> {
    stream: &'a Stream,
    deadline: Instant,
}

impl Read for Hurried<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
        self.stream.set_timeout(Some(left.ok_or(ErrorKind::TimedOut)?));
        self.stream.read(bytes)
    }
}
