use crate::actor::Status;
use std::time::Duration;

/// How far one part of a running plan has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Waiting,
    Started(Duration),
    Ended(Status),
    /// A repeat or a retry that has started, with the rounds that are over.
    Counting(Duration, u32),
    /// A condition that waits to be asked again, with its last answer.
    Answered(bool),
    Cancelled,
}

impl Phase {
    /// When it started, while it runs.
    pub(crate) fn since(self) -> Option<Duration> {
        match self {
            Self::Started(since) | Self::Counting(since, _) => Some(since),
            _ => None,
        }
    }

    pub(crate) fn is_running(self) -> bool {
        self.since().is_some()
    }

    pub(crate) fn is_waiting(self) -> bool {
        matches!(self, Self::Waiting | Self::Answered(_))
    }
}
