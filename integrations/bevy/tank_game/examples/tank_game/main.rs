//! A small tank game, seen from above: you and an ally against the three built-in brains.
//!
//! W, A, S and D drive, the mouse aims, and its left button fires. Tab switches the overlays, and R starts again.
//! `tank_game --listen NAME` lets `hulldown view --attach NAME` join the game.

mod battle;
mod minimap;
mod picture;
mod player;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_hulldown::prelude::*;

fn main() -> AppExit {
    let link = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => None,
        [flag, name] if flag == "--listen" => Some(LinkPlugin::listen(name)),
        _ => {
            eprintln!("usage: tank_game [--listen NAME]");
            return AppExit::error();
        }
    };
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, PhysicsPlugins::default(), HulldownPlugin::default(), HulldownGizmosPlugin));
    app.add_plugins((battle::plugin, minimap::plugin, picture::plugin, player::plugin));
    if let Some(link) = link {
        app.add_plugins(link);
    }
    app.run()
}
