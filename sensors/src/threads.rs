//! Shares work among threads. Results are put together in agent order, so their number changes nothing.

/// With fewer observers than this, waking a thread costs more than it saves.
const FEWEST_OBSERVERS: usize = 512;
/// The same for the work that each agent takes when the world is read.
#[cfg(feature = "parallel")]
const FEWEST_READ: usize = 4096;

/// The threads that a sensor manager may use. Clones share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threads {
    #[cfg(feature = "parallel")]
    pool: Option<std::sync::Arc<rayon::ThreadPool>>,
}

impl Threads {
    pub(crate) fn worth_using(&self, observers: usize) -> usize {
        if observers < FEWEST_OBSERVERS { 1 } else { self.count() }
    }
}

#[cfg(feature = "parallel")]
impl Threads {
    const MOST: usize = 256;

    pub(crate) fn set_count(&mut self, count: usize) {
        let count = count.clamp(1, Self::MOST);
        if count == self.count() {
            return;
        }
        let builder =
            rayon::ThreadPoolBuilder::new().num_threads(count - 1).thread_name(|n| format!("hulldown-sensors-{n}"));
        let pool = (count > 1).then(|| builder.build()).transpose();
        let pool = pool.inspect_err(|error| tracing::warn!("sensing stays on one thread: {error}"));
        self.pool = pool.ok().flatten().map(std::sync::Arc::new);
    }

    pub(crate) fn count(&self) -> usize {
        self.pool.as_ref().map_or(1, |pool| pool.current_num_threads() + 1)
    }

    /// Has a piece of work done for each of `parts`, which together concern so many agents. The caller does `first` first.
    pub(crate) fn for_each<T>(
        &self,
        agents: usize,
        first: impl FnOnce(),
        parts: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        let Some(pool) = self.pool.as_ref().filter(|_| agents >= FEWEST_READ) else {
            first();
            return parts.for_each(work);
        };
        let parts = std::sync::Mutex::new(parts);
        let help = || std::iter::from_fn(|| parts.lock().ok()?.next()).for_each(&work);
        pool.in_place_scope(|scope| {
            (1..self.count().min(agents / (FEWEST_READ / 2))).for_each(|_| scope.spawn(|_| help()));
            first();
            help();
        });
    }

    /// Has two lists worked on in runs of the same places, each by whichever worker is free. The second list may be shorter.
    /// A run starts at a multiple of `unit`, and `work` is told where.
    pub(crate) fn share<W: Send, A: Send, B: Send>(
        &self,
        workers: &mut [W],
        items: (&mut [A], &mut [B]),
        unit: usize,
        work: impl Fn(&mut W, usize, (&mut [A], &mut [B])) + Sync,
    ) {
        let Some(pool) = self.pool.as_ref().filter(|_| workers.len() > 1) else {
            return work(&mut workers[0], 0, items);
        };
        // Large helpings first, so that each thread stays in one neighbourhood; then small ones, so that all end together.
        let (count, shares, left) = (items.0.len(), 2 * workers.len(), std::sync::Mutex::new(items));
        let take = || {
            let mut both = left.lock().ok().filter(|left| !left.0.is_empty())?;
            let (left, beside) = &mut *both;
            let (first, len) = (count - left.len(), left.len().div_ceil(shares).next_multiple_of(unit).min(left.len()));
            let len_beside = len.min(beside.len());
            Some((first, (left.split_off_mut(..len)?, beside.split_off_mut(..len_beside)?)))
        };
        let help = |worker: &mut W| std::iter::from_fn(take).for_each(|(first, run)| work(worker, first, run));
        // The caller works too. Handing its share over would cost two more wakings, each longer than a small job.
        let (own, others) = workers.split_at_mut(1);
        pool.in_place_scope(|scope| {
            others.iter_mut().for_each(|worker| scope.spawn(|_| help(worker)));
            help(&mut own[0]);
        });
    }
}

#[cfg(not(feature = "parallel"))]
impl Threads {
    pub(crate) fn set_count(&mut self, _: usize) {}

    pub(crate) fn count(&self) -> usize {
        1
    }

    pub(crate) fn for_each<T>(&self, _: usize, first: impl FnOnce(), parts: impl Iterator<Item = T>, work: impl Fn(T)) {
        first();
        parts.for_each(work);
    }

    pub(crate) fn share<W, A, B>(
        &self,
        workers: &mut [W],
        items: (&mut [A], &mut [B]),
        _: usize,
        work: impl Fn(&mut W, usize, (&mut [A], &mut [B])),
    ) {
        work(&mut workers[0], 0, items);
    }
}
