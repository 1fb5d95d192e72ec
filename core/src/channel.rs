use std::sync::{Arc, Weak};

use crossbeam_channel::{Receiver, Sender, TrySendError};

use crate::clock::Clock;
use crate::id::AgentId;
use crate::list_storage::{Buffers, Listed};
use crate::list_writer::{ListWriter, PageStock};
use crate::lists::{TargetListExt, TargetLists};

/// The most messages that a subscription can hold.
const MAX_CAPACITY: usize = 4096;
/// Free buffers beyond this many are left over from a slow reader, and are given back.
const SPARE_BUFFERS: usize = 2;

/// Sends one message of [`TargetLists`] a tick to each subscriber, and never waits for one.
///
/// The sensor manager has one. A game with other physics makes its own. A clone starts with no subscribers.
///
/// ```
/// # use hulldown_core::*;
/// let mut roster = Roster::new();
/// let (guard, fox) = (roster.insert(Profile::new())?, roster.insert(Profile::new())?);
/// let mut publisher = Publisher::new();
/// let subscription = publisher.subscribe(1);
/// publisher.publish(&Clock::new(), |lists| lists.list(guard, [Contact::new(fox, Vec3::X, 1.0)]));
/// assert!(subscription.latest().is_some_and(|lists| lists.of(guard).get(fox).is_some()));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Publisher {
    subscribers: Vec<Subscriber>,
    pool: Vec<TargetLists>,
    stock: PageStock,
    /// Memory in which a list is sorted.
    listed: Vec<Listed>,
}

#[derive(Debug)]
struct Subscriber {
    sender: Sender<TargetLists>,
    /// For evicting the oldest message. It hides the reader's leaving from the channel, hence `alive`.
    evictor: Receiver<TargetLists>,
    alive: Weak<()>,
}

impl Publisher {
    /// A publisher with no subscribers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens a channel that holds `capacity` messages (1 to 4,096; others are clamped).
    ///
    /// When it is full the oldest is evicted. Each message is complete, so a slow reader loses nothing that is still true.
    pub fn subscribe(&mut self, capacity: usize) -> Subscription {
        let (sender, receiver) = crossbeam_channel::bounded(capacity.clamp(1, MAX_CAPACITY));
        let alive = Arc::new(());
        self.subscribers.push(Subscriber { sender, evictor: receiver.clone(), alive: Arc::downgrade(&alive) });
        Subscription { receiver, _alive: alive }
    }

    /// Lets `fill` write this tick's lists into reused memory, sends them, and returns them.
    pub fn publish(&mut self, clock: &Clock, fill: impl FnOnce(&mut ListWriter<'_>)) -> TargetLists {
        let mut lists = self.take_free_buffers();
        let mut writer = ListWriter::new(Arc::make_mut(&mut lists.0), *clock, &mut self.stock, &mut self.listed);
        fill(&mut writer);
        writer.drop_old_heads();
        self.subscribers.retain(|subscriber| subscriber.alive.strong_count() > 0);
        for subscriber in &self.subscribers {
            while let Err(TrySendError::Full(_)) = subscriber.sender.try_send(lists.clone()) {
                subscriber.evictor.try_recv().ok();
            }
        }
        self.pool.push(lists.clone());
        lists
    }

    fn take_free_buffers(&mut self) -> TargetLists {
        let is_free = |lists: &TargetLists| Arc::strong_count(&lists.0) == 1;
        for buffers in self.pool.iter_mut().filter_map(|lists| Arc::get_mut(&mut lists.0)) {
            self.stock.take_back(buffers);
        }
        let mut free = 0;
        self.pool.retain(|lists| {
            free += usize::from(is_free(lists));
            free <= SPARE_BUFFERS || !is_free(lists)
        });
        self.pool.iter().position(is_free).map(|place| self.pool.swap_remove(place)).unwrap_or_default()
    }

    /// Changes a message that it has published. Subscribers keep theirs as it was.
    fn edit(&mut self, lists: &mut TargetLists, edit: impl FnOnce(&mut Buffers)) {
        // Without the pool's hold on it, the message need not be copied unless somebody else has it.
        self.pool.retain(|pooled| !Arc::ptr_eq(&pooled.0, &lists.0));
        edit(lists.buffers_mut());
        self.pool.push(lists.clone());
    }
}

/// Empties one list of a message that `publisher` published.
pub fn empty_list(publisher: &mut Publisher, lists: &mut TargetLists, observer: AgentId) {
    if !lists.of(observer).is_empty() {
        publisher.edit(lists, |buffers| buffers.set(observer, &[], &[], Arc::default));
    }
}

/// Makes one list follow a change in the order of its observer's sensors. `renumber` is given the bits of some sensors.
pub fn renumber_sensors(
    publisher: &mut Publisher,
    lists: &mut TargetLists,
    observer: AgentId,
    renumber: impl Fn(u32) -> u32,
) {
    let list = lists.of(observer);
    if list.is_empty() {
        return;
    }
    let mut all: Vec<Listed> = list.listed().chain(list.extras().iter().copied()).collect();
    all.iter_mut().for_each(|(_, detail)| detail.sensors = renumber(detail.sensors));
    let (listed, extras) = all.split_at(list.len());
    publisher.edit(lists, |buffers| buffers.set(observer, listed, extras, Arc::default));
}

impl Clone for Publisher {
    fn clone(&self) -> Self {
        Self::new()
    }
}

/// The reading end of a [`Publisher`]'s channel. It can be moved to another thread.
#[derive(Debug)]
pub struct Subscription {
    receiver: Receiver<TargetLists>,
    _alive: Arc<()>,
}

impl Subscription {
    /// Waits for the next message. `None` once the publisher is gone and every message has been read.
    pub fn recv(&self) -> Option<TargetLists> {
        self.receiver.recv().ok()
    }

    /// The next message, if one is waiting.
    pub fn try_recv(&self) -> Option<TargetLists> {
        self.receiver.try_recv().ok()
    }

    /// The newest message that is waiting; older ones are dropped.
    pub fn latest(&self) -> Option<TargetLists> {
        self.receiver.try_iter().last()
    }
}
