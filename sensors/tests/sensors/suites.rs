//! Several sensors on one agent share candidates and rays, and each still senses what it would alone.

use std::time::Duration;

use hulldown_core::Contact;

use crate::field::*;
use crate::random_world::RandomWorld;

const NAMES: [&str; 3] = ["wide", "narrow", "far"];

/// The first two look from one place. On every third agent the last does not.
fn three_sensors(agent: AgentId, is_graded: bool) -> [Sensor; 3] {
    let wide = Sight::new().range(14.0).lose_range(18.0).fov_degrees(200.0);
    let narrow = Sight::new().range(20.0).fov_degrees(50.0).near(3.0);
    let narrow = if is_graded { narrow.falloff([(2.0, 2.0), (20.0, 0.3)]) } else { narrow };
    let far = Sight::new().range(25.0).fov_degrees(110.0).line_of_sight(!agent.serial().is_multiple_of(5));
    let far = far.eye(Vec3::Y * 0.4 * f32::from(agent.serial().is_multiple_of(3)));
    let [a, b, c] = NAMES.map(Sensor::named);
    [a.sight(wide), b.band("heat").sight(narrow), c.band("radar").sight(far)]
}

fn equip(field: &mut Field, sensors: impl Fn(AgentId) -> Vec<Sensor>) {
    for agent in field.roster.ids().to_vec() {
        field.edit(agent, |mut senses| {
            senses.sight = None;
            senses.sensors = sensors(agent);
            senses
        });
    }
}

#[test]
fn each_of_three_sensors_senses_what_it_would_alone() {
    let mut differing = 0;
    for (seed, is_graded, interval) in [(0, false, 0), (1, true, 0), (2, false, 250), (3, true, 350)] {
        // The last world has all three, and each of the others one.
        let mut worlds = [0, 1, 2, 3].map(|number| {
            let mut world = RandomWorld::crowd(seed, 40, 25, false);
            equip(&mut world.field, |agent| {
                let mut sensors = three_sensors(agent, is_graded).to_vec();
                sensors.iter_mut().for_each(|it| it.sight.interval = Duration::from_millis(interval));
                sensors[1].sight.interval *= 1 + agent.serial() as u32 % 2;
                sensors.get(number).map_or(sensors.clone(), |only| vec![only.clone()])
            });
            world
        });
        for tick in 0..12 {
            for world in &mut worlds {
                world.creep();
                let ids = world.field.roster.ids().to_vec();
                world.field.edit_profile(ids[tick], |it| it.visibility([0.0, 0.1, 2.0][tick % 3]));
                ids.iter()
                    .zip(&ids[tick / 4 + 1..])
                    .for_each(|(&own, &other)| world.field.sensors.track(own, Some(other)));
                world.field.tick();
            }
            let all = &worlds[3].field;
            for &agent in all.roster.ids() {
                let mut by_any: Vec<Contact> = Vec::new();
                for (name, alone) in NAMES.into_iter().zip(&worlds) {
                    let wanted = Vec::from_iter(alone.field.sensors.lists().of(agent).iter());
                    assert_eq!(
                        Vec::from_iter(all.sensors.sensor_contacts(agent, name)),
                        wanted,
                        "{seed}, {tick}, {name}"
                    );
                    by_any.extend(wanted);
                }
                by_any.sort_by_key(|contact| contact.agent);
                let (list, by_agent) = (all.sensors.lists().of(agent), by_any.chunk_by(|a, b| a.agent == b.agent));
                assert_eq!(list.len(), by_agent.clone().count());
                for (contact, own) in list.iter().zip(by_agent) {
                    let visibility = all.roster.get(contact.agent).unwrap().profile().visibility;
                    let clearest = own.iter().map(|it| it.clarity(visibility)).fold(0.0, f32::max);
                    assert_eq!((contact.agent, contact.clarity(visibility)), (own[0].agent, clearest));
                    differing += usize::from(own.iter().any(|it| it.exposure != own[0].exposure));
                }
            }
        }
    }
    assert!(differing > 50, "{differing}");
}

#[test]
fn sensors_in_one_place_cast_a_ray_once_unless_an_obstacle_tells_their_bands_apart() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    field.tick();
    let alone = field.sensors.rays_cast();
    field.edit(guard, |it| it.sensors([Sensor::named("thermal").band("heat"), Sensor::named("radar").band("radar")]));
    field.tick();
    assert_eq!((field.sensors.rays_cast(), field.sensors.sensor_contacts(guard, "radar").count()), (alone, 1));

    let smoke = field.obstacle(ColliderBuilder::ball(3.0).translation(ahead(5.0)).sensor(true));
    field.sensors.set_obstacle(smoke, Obstacle::new().blocks_sight(true).dims(["light", "radar"]));
    assert!(field.sees(guard, fox));
    let counts = ["sight", "thermal", "radar"].map(|name| field.sensors.sensor_contacts(guard, name).count());
    assert_eq!(counts, [0, 1, 0]);
}

#[test]
fn a_sensor_keeps_its_contacts_when_another_is_put_before_it() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new().range(1.0), ahead(10.0));
    let slow = Sensor::named("slow").sight(Sight::new().interval(Duration::from_secs(60)));
    field.edit(guard, |it| it.sensors([slow.clone()]));
    field.run(2);
    field.wall(5.0);
    field.edit(guard, |it| it.sensors([Sensor::named("new"), slow.clone()]));
    for _ in 0..2 {
        let sensed =
            ["new", "slow"].map(|name| Vec::from_iter(field.sensors.sensor_contacts(guard, name).map(|it| it.agent)));
        assert_eq!(sensed, [vec![], vec![fox]]);
        assert_eq!(field.tick(), []);
    }
}
