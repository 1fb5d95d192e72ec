use std::io;

/// What can go wrong on the link.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// A name, an address or a token cannot be used.
    #[error("{0}")]
    Address(String),
    /// No game listens at this address.
    #[error("no game is listening as `{0}`")]
    NobodyListens(String),
    /// Another game listens at this address.
    #[error("another game is already listening as `{0}`")]
    InUse(String),
    /// The system refused to open this address.
    #[error("`{0}` cannot be opened: {1}")]
    Open(String, #[source] io::Error),
    /// The game has turned down the connection or a request, and nothing has changed.
    #[error("{0}")]
    Refused(String),
    /// The other end has sent what this one cannot read.
    #[error("{0}")]
    Unreadable(String),
    /// The other end has gone.
    #[error("the link has closed: {0}")]
    Closed(String),
}

impl From<io::Error> for LinkError {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, TimedOut, UnexpectedEof, WouldBlock};
        Self::Closed(match error.kind() {
            UnexpectedEof | BrokenPipe | ConnectionReset | ConnectionAborted => "the other end has gone".to_owned(),
            TimedOut | WouldBlock => "the other end does not answer".to_owned(),
            _ => error.to_string(),
        })
    }
}
