use std::fmt;

use crate::LinkError;

/// The environment variable from which [`Address::parse`] takes the token for TCP.
pub const TOKEN_VARIABLE: &str = "HULLDOWN_TOKEN";
const TCP_SCHEME: &str = "tcp://";
/// In bytes. The path of a socket holds about 100.
const LONGEST_NAME: usize = 48;
/// In bytes.
const TOKEN_LENGTHS: std::ops::RangeInclusive<usize> = 16..=256;

/// Where a game listens. It never prints its token.
#[derive(Clone, PartialEq, Eq)]
pub struct Address(pub(crate) Place);

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Place {
    Local(String),
    Tcp { host_and_port: String, token: String },
}

impl Address {
    /// A local socket, or on Windows a named pipe, that only the same user can open.
    ///
    /// The name has up to 48 of the letters A to Z, digits, `-`, `_` and `.`.
    pub fn local(name: &str) -> Result<Self, LinkError> {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        if name.is_empty() || name.len() > LONGEST_NAME || !name.chars().all(is_allowed) {
            return Err(LinkError::Address(format!(
                "`{name}` cannot name a link: use 1 to {LONGEST_NAME} of the letters A to Z, digits, `-`, `_` and `.`"
            )));
        }
        Ok(Self(Place::Local(name.to_owned())))
    }

    /// A TCP address such as `127.0.0.1:7300`, with the secret that both ends must know. That has 16 to 256 bytes.
    ///
    /// Nothing on the link is encrypted, the token included.
    pub fn tcp(host_and_port: &str, token: &str) -> Result<Self, LinkError> {
        if !host_and_port.rsplit_once(':').is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok()) {
            return Err(LinkError::Address(format!("`{host_and_port}` is no TCP address: write it as HOST:PORT")));
        }
        if !TOKEN_LENGTHS.contains(&token.len()) {
            let (least, most) = TOKEN_LENGTHS.into_inner();
            return Err(LinkError::Address(format!("a token must have from {least} to {most} characters")));
        }
        Ok(Self(Place::Tcp { host_and_port: host_and_port.to_owned(), token: token.to_owned() }))
    }

    /// A name, or `tcp://HOST:PORT` with the token that the environment variable `HULLDOWN_TOKEN` holds.
    pub fn parse(text: &str) -> Result<Self, LinkError> {
        let Some(host_and_port) = text.strip_prefix(TCP_SCHEME) else { return Self::local(text) };
        let lack = |_| LinkError::Address(format!("a link over TCP needs a secret token: set {TOKEN_VARIABLE}"));
        Self::tcp(host_and_port, &std::env::var(TOKEN_VARIABLE).map_err(lack)?)
    }

    /// Whether the game runs on this machine as this user, so that the files that it names are ours.
    pub fn is_local(&self) -> bool {
        self.token().is_none()
    }

    pub(crate) fn token(&self) -> Option<&str> {
        if let Place::Tcp { token, .. } = &self.0 { Some(token) } else { None }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::Local(name) => f.write_str(name),
            Place::Tcp { host_and_port, .. } => write!(f, "{TCP_SCHEME}{host_and_port}"),
        }
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Address({self})")
    }
}
