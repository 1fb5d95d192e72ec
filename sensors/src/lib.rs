//! Batched sight, hearing and reach on a rapier world, for Hulldown.
