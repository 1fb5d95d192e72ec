//! Who fights whom: targets, awareness, roles, threat and stares, for Hulldown.
