//! Tells a reader of an `Ai` that no agent's settings have changed, so that it need not compare them.

use std::sync::atomic::{AtomicU64, Ordering};

/// Two equal stamps stand for the same settings, `visibility` aside, in whichever `Ai`. Each new one differs from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingsStamp(u64);

impl Default for SettingsStamp {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
