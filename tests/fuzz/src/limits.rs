//! Ends a process that takes too much memory or time.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{process, ptr, thread};

const MOST_BYTES: usize = 1 << 30;
/// The exit status of a worker whose case hung.
pub const HUNG: i32 = 124;

struct Capped(AtomicUsize);

#[global_allocator]
static ALLOCATOR: Capped = Capped(AtomicUsize::new(0));

// SAFETY: each call goes to the system's allocator unchanged, or fails.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if self.0.load(Relaxed).saturating_add(layout.size()) > MOST_BYTES {
            return ptr::null_mut();
        }
        self.0.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

static SECONDS_ON_CASE: AtomicU64 = AtomicU64::new(0);

/// From now on, the process ends if `patience` seconds pass between two calls of [`next_case`].
pub fn watch(patience: u64) {
    thread::spawn(move || {
        while SECONDS_ON_CASE.fetch_add(1, Relaxed) < patience {
            thread::sleep(Duration::from_secs(1));
        }
        process::exit(HUNG);
    });
}

pub fn next_case() {
    SECONDS_ON_CASE.store(0, Relaxed);
}
