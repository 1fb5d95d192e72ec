mod hulldown;
mod hulldown_ai;
mod hulldown_characters;
mod hulldown_core;
mod hulldown_handler;
mod hulldown_inspect;
mod hulldown_nav;
mod hulldown_scenes;
mod hulldown_sensors;
mod hulldown_utility;
mod hulldown_vehicles;
mod hulldown_visualizer;

/// Implements only what each trait requires.
struct Least;
/// Implements all of each.
struct Most;
