//! Why the program ends early, and with which exit status.

use std::fmt::Display;
use std::io;

use hulldown_scenes::SceneError;

use crate::terminal;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad input, or an output that cannot be written.
    Message(String),
    /// The same, at a place in a file.
    Scene(SceneError),
    /// Bad input that has been reported already.
    Reported,
    /// An expectation did not hold.
    Unmet,
    /// Whoever read the output has had enough.
    ClosedPipe,
    /// Ctrl-C.
    Interrupted,
}

impl Failure {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self::Message(cause.to_string())
    }

    /// Says what went wrong on standard error, and gives the exit status.
    pub(crate) fn report(&self) -> u8 {
        match self {
            Self::Message(cause) => terminal::tell(format!("error: {}", terminal::printable(cause))),
            Self::Scene(error) => terminal::tell(format!("error: {}", terminal::quote(error))),
            _ => {}
        }
        match self {
            Self::ClosedPipe => 0,
            Self::Unmet => 1,
            Self::Message(_) | Self::Scene(_) | Self::Reported => 2,
            Self::Interrupted => 130,
        }
    }
}

impl From<SceneError> for Failure {
    fn from(error: SceneError) -> Self {
        Self::Scene(error)
    }
}

impl From<hulldown_link::LinkError> for Failure {
    fn from(error: hulldown_link::LinkError) -> Self {
        Self::new(error)
    }
}

/// For errors of standard output. Those of files need their path.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write to standard output: {error}")),
        }
    }
}
