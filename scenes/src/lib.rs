//! Scene files, level import and the simulation that runs them, for Hulldown.
