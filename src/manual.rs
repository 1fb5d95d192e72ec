//! Runs the programs of the manual and the examples as doctests. Pages that need another crate are run from that crate.

macro_rules! pages {
    ($($name:ident $path:literal,)*) => { $(#[doc = include_str!(concat!("../", $path, ".md"))] mod $name {})* };
}

macro_rules! examples {
    ($($name:ident)*) => {
        $(#[doc = concat!("```\n", include_str!(concat!("../examples/", stringify!($name), ".rs")), "```")] mod $name {})*
    };
}

pages! {
    readme "README",
    changelog "CHANGELOG",
    any_physics "docs/any-physics",
    brains "docs/brains",
    built_in_bodies "docs/built-in-bodies",
    combat "docs/combat",
    encounters "docs/encounters",
    health "docs/health",
    multiplayer "docs/multiplayer",
    navigation "docs/navigation",
    own_bodies "docs/own-bodies",
    own_kinds "docs/own-kinds",
    perception "docs/perception",
    senses_and_targets "docs/senses-and-targets",
    sensors "docs/sensors",
    tanks "docs/tanks",
}

examples! {
    battle custom_filter custom_selector drone guard handler_thread own_controller own_physics own_world tank_in_smoke
    threat_alone
}
