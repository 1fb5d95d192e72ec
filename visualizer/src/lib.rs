//! A window that shows what Hulldown agents sense and why, at any past tick.
