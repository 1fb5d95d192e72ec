//! What stands in for a window and a player: the thief shows itself and hides again, and the guard must do his part.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hulldown::prelude::*;

/// In place of `DefaultPlugins`. Each update is one fixed tick.
pub(crate) fn headless(app: &mut App) {
    app.add_plugins((MinimalPlugins, TransformPlugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
}

pub(crate) fn tell(app: &mut App) {
    app.finish();
    app.cleanup();
    app.update();
    let [guard, thief] = ["guard", "thief"].map(|wanted| {
        let mut named = app.world_mut().query::<(Entity, &Name)>();
        named.iter(app.world()).find(|(_, name)| name.as_str() == wanted).expect("it was spawned").0
    });
    let place = |world: &World| world.get::<Transform>(guard).expect("he has one").translation;
    let is_in = |state| move |world: &World| world.get::<BrainState>(guard).is_some_and(|own| **own == state);
    let move_thief = |app: &mut App, to| _ = app.world_mut().entity_mut(thief).insert(Transform::from_translation(to));

    until(app, "the guard patrols", |world| is_in("patrol")(world) && place(world).x < -2.0);
    move_thief(app, Vec3::new(-10.0, 0.9, 1.0));
    until(app, "he notices the thief", |world| world.get::<Meters>(guard).is_some_and(|it| it.of(thief).is_some()));
    until(app, "he gives chase", |world| {
        is_in("chase")(world) && world.get::<Target>(guard).is_some_and(|it| it.entity == Some(thief))
    });
    move_thief(app, Vec3::new(4.0, 0.9, -5.0));
    until(app, "he searches", is_in("search"));
    until(app, "he finds it behind the wall", |world| is_in("fight")(world) && place(world).z < -4.0);
}

fn until(app: &mut App, what: &str, holds: impl Fn(&World) -> bool) {
    while !holds(app.world()) {
        app.update();
        assert!(app.world().resource::<Time>().elapsed_secs() < 60.0, "it never happens that {what}");
    }
    println!("{:5.2} s: {what}", app.world().resource::<Time>().elapsed_secs());
}
