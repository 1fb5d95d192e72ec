//! The brains that come with the built-in bodies. Without the feature `bodies` there are none.

use std::sync::LazyLock;

use hulldown::Chart;

/// Built-in brains by name. The chart tells one from a game's brain of the same name.
pub(super) type Charts = Vec<(&'static str, Option<Chart>)>;

/// The built-in brains that a file may use, but not define.
pub static TANK_BRAINS: LazyLock<Charts> = LazyLock::new(cfg_select! {
    feature = "bodies" => charts::<hulldown::vehicles::Vehicle>,
    _ => Vec::new,
});

/// The built-in brains that a file or a game may replace with its own.
pub static PEOPLE_BRAINS: LazyLock<Charts> = LazyLock::new(cfg_select! {
    feature = "bodies" => charts::<hulldown::characters::Character>,
    _ => Vec::new,
});

#[cfg(feature = "bodies")]
fn charts<K: hulldown::bodies::BodyKind>() -> Charts {
    let brains = K::brains(&hulldown::vocabulary()).into_iter().flatten();
    brains.map(|(name, brain)| (name, hulldown::Brain::chart(&brain))).collect()
}
