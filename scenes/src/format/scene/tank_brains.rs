//! The built-in scene `tank-brains`, whose brains are written out from those of the library.

use hulldown_vehicles::Tactics;

pub(crate) fn text() -> String {
    let brains = Tactics::ALL.iter().map(|tactics| format!("\n{}", tactics.to_toml(&format!("my_{}", tactics.name()))));
    String::from(include_str!("../../../built_in/tank-brains.toml")) + &brains.collect::<String>()
}
