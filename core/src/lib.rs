//! Ids, time, teams, target lists and state machines for Hulldown.
