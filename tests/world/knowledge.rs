//! What brains know of their own bodies and of others.

use std::sync::Arc;

use hulldown::bodies::OwnBody;
use hulldown::composed::ComposedBrain;
use hulldown::prelude::*;
use hulldown::{Sightings, vocabulary};

use crate::game::{Game, at, team};

/// A brain that is in the state `yes` while a condition holds.
fn add_indicator(game: &mut Game, condition: &str) {
    let words = vocabulary::<()>();
    let states = ["no", "yes"].map(|name| words.state(name, &["idle"]).unwrap());
    let ways = [("yes", condition), ("no", &format!("not ({condition})"))]
        .map(|(to, when)| words.transition(to, when).unwrap());
    game.world.ai_mut().add_brain("indicator", ComposedBrain::machine(states, ways).unwrap());
}

#[test]
fn a_new_patrol_leaves_what_a_brain_believes_of_its_body() {
    struct Mirror;
    impl Brain for Mirror {
        type Memory = Option<Vehicle>;

        fn think(&self, believed: &mut Option<Vehicle>, context: &mut BrainContext<'_>) {
            *believed = OwnBody::of(context).and_then(|body| body.settings().kind().cloned());
        }
    }
    let mut game = Game::new();
    game.world.ai_mut().add_brain("mirror", Mirror);
    let body = BodySettings::new(Vehicle::car()).movement(hulldown::Movement::new().distance(12.0));
    let car = game.spawn(at(0.0, 0.0), body, team(1).brain("mirror"));
    game.world.set_task(car, Task::patrol([Vec3::X * 20.0, Vec3::Z * 20.0])).unwrap();
    game.step();
    assert_eq!(game.world.ai().memory(car), Some(&Some(Vehicle::car())));
    assert_eq!(game.world.body(car).unwrap().movement.as_ref().unwrap().distance, 12.0);
}

#[test]
fn tanks_count_a_man_as_armed_only_if_he_has_a_gun_that_can_harm_them() {
    for (range, penetration, is_armed) in [(60.0, 3.0, "yes"), (60.0, 1.0, "no"), (0.0, 1.0, "no")] {
        let mut game = Game::new();
        add_indicator(&mut game, "known_guns > 0");
        let tank = game.spawn(at(0.0, 20.0), Vehicle::tank(), team(1).brain("indicator"));
        game.spawn(at(0.0, -10.0), Character::new().range(range).penetration(penetration), team(2));
        game.run(2);
        assert!(game.world.ai().target(tank).is_some());
        assert_eq!(game.world.ai().state(tank), Some(is_armed));
    }
}

#[test]
fn a_person_reads_its_health_share_and_the_time_since_a_hit() {
    let mut game = Game::new();
    add_indicator(&mut game, "health_share < 0.5 and time_since_hit < 2");
    let person = game.spawn(at(0.0, 0.0), Character::new(), team(1).brain("indicator"));
    game.run(1);
    game.world.hit(person, Hit::by(person).amount(60.0)).unwrap();
    game.run(1);
    assert_eq!(game.world.ai().state(person), Some("yes"));
    game.run(2);
    assert_eq!(game.world.ai().state(person), Some("no"));
}

#[test]
fn a_brain_learns_only_of_the_corpses_that_it_can_see() {
    struct Coroner(Arc<[AgentId]>);
    impl Brain for Coroner {
        type Memory = (Sightings, [Vec<AgentId>; 2]);

        fn think(&self, (sightings, found): &mut Self::Memory, context: &mut BrainContext<'_>) {
            sightings.look_round(context, |_| false);
            found[0] = context.wrecks().map(|wreck| wreck.agent).collect();
            found[1] = self.0.iter().filter_map(|&other| Some(context.known(other, sightings)?.agent())).collect();
        }
    }
    for (ambient, seen) in [(1.0, 1), (0.0, 0)] {
        let mut game = Game::new();
        game.world.ai_mut().set_ambient(ambient).unwrap();
        game.block([4.0, 3.0, 0.4], [-4.0, 1.5, 0.0]);
        // In view, behind the wall, and behind its back.
        let dead =
            [(2.0, -3.0), (-6.0, -4.0), (0.0, 20.0)].map(|(x, z)| game.spawn(at(x, z), Character::new(), team(2)));
        dead.iter().for_each(|&agent| game.world.set_health(agent, 0.0).unwrap());
        game.world.ai_mut().add_brain("coroner", Coroner(dead.into()));
        let coroner = game.spawn(at(0.0, 8.0), Character::new(), team(1).brain("coroner"));
        game.run(1);
        let (_, found) = game.world.ai().memory::<<Coroner as Brain>::Memory>(coroner).unwrap();
        assert_eq!(*found, [&dead[..seen]; 2]);
    }
}
