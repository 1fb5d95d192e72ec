//! Lets a stage share its work among threads that are not its own.

use std::sync::Mutex;

/// Runs some work once on each thread that is worth waking for so many agents, the caller's included, and waits for all.
pub type Helpers<'a> = &'a dyn Fn(usize, &(dyn Fn() + Sync));

/// Has `work` done once for each of `parts`, which together concern so many agents, in any order.
pub fn share_out<T>(
    helpers: Option<Helpers<'_>>,
    agents: usize,
    parts: impl Iterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    let Some(helpers) = helpers else { return parts.for_each(work) };
    let parts = Mutex::new(parts);
    helpers(agents, &|| std::iter::from_fn(|| parts.lock().ok()?.next()).for_each(&work));
}
