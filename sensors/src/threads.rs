//! Shares work among threads. Results are put together in agent order, so their number changes nothing.

use std::ops::Range;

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

    /// Has `jobs` jobs done, each by whichever worker is free. The caller does `first` first.
    pub(crate) fn share<W: Send>(
        &self,
        workers: &mut [W],
        first: impl FnOnce(),
        jobs: usize,
        work: impl Fn(&mut W, Range<usize>) + Sync,
    ) {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        let Some(pool) = self.pool.as_ref().filter(|_| workers.len() > 1) else {
            first();
            return work(&mut workers[0], 0..jobs);
        };
        let next = AtomicUsize::new(0);
        // Large helpings first, so that each thread stays in one neighbourhood; then small ones, so that all end together.
        let shares = 2 * workers.len();
        let end_of = |first: usize| first + (jobs - first).div_ceil(shares);
        let take = || next.fetch_update(Relaxed, Relaxed, |first| (first < jobs).then(|| end_of(first))).ok();
        let help = |worker: &mut W| std::iter::from_fn(take).for_each(|first| work(worker, first..end_of(first)));
        // The caller works too. Handing its share over would cost two more wakings, each longer than a small job.
        let (own, others) = workers.split_at_mut(1);
        pool.in_place_scope(|scope| {
            others.iter_mut().for_each(|worker| scope.spawn(|_| help(worker)));
            first();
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

    pub(crate) fn share<W>(
        &self,
        workers: &mut [W],
        first: impl FnOnce(),
        jobs: usize,
        work: impl Fn(&mut W, Range<usize>),
    ) {
        first();
        work(&mut workers[0], 0..jobs);
    }
}
