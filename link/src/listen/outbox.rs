//! What waits to be written to one client. Putting something in never blocks for longer than taking something out does.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hulldown::frame::FrameChange;

use crate::protocol::ToClient;

/// While a frame has waited for this long, a game that runs freely sends no more, so that the picture stays fresh.
const LONGEST_WAIT: Duration = Duration::from_millis(25);
/// The most frames that wait, however briefly.
const MOST_FRAMES: usize = 256;
/// The most answers that wait. A client that asks for more without reading them is dropped.
const MOST_ANSWERS: usize = 256;
/// The same for their bytes, of which the status of a crowd has many.
const MOST_ANSWER_BYTES: usize = 64 << 20;

pub(super) enum Letter {
    Frame(Box<FrameChange>, Instant),
    Message(ToClient),
}

#[derive(Default)]
struct Queue {
    letters: VecDeque<Letter>,
    /// Nothing more is taken in.
    is_closed: bool,
    /// Nothing more is written.
    is_done: bool,
}

#[derive(Default)]
pub(super) struct Outbox {
    queue: Mutex<Queue>,
    changed: Condvar,
}

impl Outbox {
    /// Whether another frame is welcome. One that `matters` is the frame of a pause or a step, which may come late.
    pub(super) fn has_room(&self, matters: bool) -> bool {
        let queue = self.lock();
        let mut queued = queue.letters.iter().filter_map(|letter| match letter {
            Letter::Frame(_, since) => Some(since),
            Letter::Message(_) => None,
        });
        let is_fresh = queued.next().is_none_or(|oldest| oldest.elapsed() < LONGEST_WAIT);
        !queue.is_closed && (matters || is_fresh) && queued.count() + 1 < MOST_FRAMES
    }

    pub(super) fn put_frame(&self, frame: Box<FrameChange>) {
        self.lock().letters.push_back(Letter::Frame(frame, Instant::now()));
        self.changed.notify_all();
    }

    pub(super) fn put(&self, message: ToClient) {
        let mut queue = self.lock();
        if queue.is_closed {
            return;
        }
        if matches!(message, ToClient::State(_)) {
            queue.letters.retain(|letter| !matches!(letter, Letter::Message(ToClient::State(_))));
        }
        let answers = queue.letters.iter().filter_map(|letter| match letter {
            Letter::Message(ToClient::Answer(_, Ok(words) | Err(words))) => Some(words.len()),
            _ => None,
        });
        if answers.clone().count() >= MOST_ANSWERS || answers.sum::<usize>() > MOST_ANSWER_BYTES {
            queue.letters.clear();
            drop(queue);
            return self.close("it has not read its answers");
        }
        queue.letters.push_back(Letter::Message(message));
        self.changed.notify_all();
    }

    /// Makes the reason the last thing that is written.
    pub(super) fn close(&self, reason: &str) {
        let mut queue = self.lock();
        if !std::mem::replace(&mut queue.is_closed, true) {
            queue.letters.push_back(Letter::Message(ToClient::Goodbye(reason.to_owned())));
        }
        self.changed.notify_all();
    }

    pub(super) fn is_closed(&self) -> bool {
        self.lock().is_closed
    }

    /// The next letter, if one comes within `patience`.
    pub(super) fn take(&self, patience: Duration) -> Option<Letter> {
        let waited = self.changed.wait_timeout_while(self.lock(), patience, |queue| queue.letters.is_empty());
        waited.unwrap_or_else(PoisonError::into_inner).0.letters.pop_front()
    }

    /// Says that the thread that writes has ended.
    pub(super) fn finish(&self) {
        let unwritten =
            std::mem::replace(&mut *self.lock(), Queue { is_closed: true, is_done: true, ..Queue::default() });
        self.changed.notify_all();
        drop(unwritten);
    }

    /// Waits until all is written, or the time is up.
    pub(super) fn wait_until_done(&self, deadline: Instant) {
        let patience = deadline.saturating_duration_since(Instant::now());
        drop(self.changed.wait_timeout_while(self.lock(), patience, |queue| !queue.is_done));
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
