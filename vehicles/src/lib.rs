//! Driving, navigation, cover, gunnery and tank brains for Hulldown.
