//! Each change that `why` offers is made in the real world, and flips what the agent perceives.

use std::collections::BTreeMap;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{Change, Clue, Explainer, FrameCapture, Light, Notice, Random, Stimulus, Verdict, Zone, math};

use crate::world::World;

/// A world just before its second tick, on which a clue appears and a noise is made.
#[derive(Clone)]
struct Yard {
    world: World,
    guard: AgentId,
    thief: AgentId,
    clue: Clue,
    sound: Noise,
}

impl Yard {
    fn new(seed: u64) -> Self {
        let (mut world, random) = (World::default(), &mut Random::new(seed, 0));
        let place = |random: &mut Random, y: f32| Vec3::new(random.between(-9.0, 9.0), y, random.between(-9.0, 9.0));
        let pose =
            |random: &mut Random| Pose::from_parts(place(random, 1.0), math::rotation_y(random.between(0.0, 7.0)));
        world.colliders.insert(ColliderBuilder::cuboid(60.0, 0.5, 60.0).translation(Vec3::Y * -0.5));
        for _ in 0..4 {
            world.colliders.insert(ColliderBuilder::cuboid(random.between(0.5, 3.0), 2.0, 0.3).position(pose(random)));
            let bush = world.colliders.insert(ColliderBuilder::ball(2.5).sensor(true).position(pose(random)));
            world.ai.set_obstacle(&world.colliders, bush, Obstacle::new().density(random.between(0.1, 0.5))).unwrap();
            let lamp =
                Light::new().position(place(random, 2.5)).range(12.0).intensity(random.between(-0.3, 1.0).max(0.0));
            world.ai.add_light(lamp).unwrap();
        }
        world.ai.set_ambient(random.between(0.0, 0.3)).unwrap();

        let sight = Sight::new().range(random.between(8.0, 25.0)).lose_range(15.0).eye(Vec3::Y * 0.6);
        let sight =
            sight.fov_degrees(random.between(60.0, 360.0)).vertical_fov_degrees((seed % 3 == 1).then_some(40.0));
        let sight = sight.zones([Zone::new().range(6.0).gain(0.4)]).falloff([(2.0, 1.5), (20.0, 0.4)]);
        let guard = Agent::new().team(1).sight(sight.min_clarity(random.between(0.05, 0.5)));
        let hearing = Hearing::new().range(random.between(4.0, 16.0)).muffle(0.3).spread(seed.is_multiple_of(2));
        let guard = guard.hearing(hearing).notice(Notice::new().tags(["blood"]));
        let [guard, thief] = [guard, Agent::new().team(2)].map(|agent| {
            let body = world.body(0.0, ColliderBuilder::capsule_y(0.5, 0.4));
            world.bodies[body].set_position(pose(random), true);
            world.ai.spawn(body, agent).unwrap()
        });
        world.ai.add_light(Light::new().carried_by(guard).fov_degrees(50.0).intensity(0.5)).unwrap();
        world.run(1);
        let mut yard = Self {
            world,
            guard,
            thief,
            clue: Clue::new().tag("blood").position(place(random, 0.0)),
            sound: Noise::at(place(random, 0.0)),
        };
        yard.place(thief, |pose| Pose::from_parts(pose.translation + place(random, 0.0) * 0.2, pose.rotation));
        yard
    }

    fn place(&mut self, agent: AgentId, place: impl FnOnce(Pose) -> Pose) {
        let body = &mut self.world.bodies[self.world.ai.sensors().body(agent).unwrap()];
        body.set_position(place(*body.position()), true);
    }

    /// Runs the tick, and says whether the guard senses the thief, notices the clue, and hears the noise.
    fn tick(&mut self) -> [bool; 3] {
        self.world.ai.add_clue(self.clue.clone()).unwrap();
        self.world.ai.noise(self.sound.clone()).unwrap();
        self.world.run(1);
        let noticed = self.world.ai.sensors().noticed();
        let senses = self.world.ai.clarity(self.guard, self.thief).is_some();
        [senses, noticed.iter().any(|it| it.clue.is_some()), noticed.iter().any(|it| it.sound.is_some())]
    }

    /// Returns the kind of change.
    fn apply(&mut self, change: Change) -> &'static str {
        let (ai, handle) =
            (&mut self.world.ai, |(index, generation)| ColliderHandle::from_raw_parts(index, generation));
        match change {
            Change::Move { agent, by, .. } => {
                self.place(agent, |pose| Pose::from_parts(pose.translation + by, pose.rotation));
                "move"
            }
            Change::Turn { agent, degrees, .. } => {
                let turn = math::rotation_y(degrees.to_radians());
                self.place(agent, |pose| Pose::from_parts(pose.translation, turn * pose.rotation));
                "turn"
            }
            Change::Setting { agent, key, value, .. } => {
                ai.edit(agent, |it| set(it.into(), key, value).into()).map(|()| key).unwrap()
            }
            Change::Light { light, intensity, .. } => {
                ai.edit_light(light, |it| it.intensity(intensity)).map(|()| "light").unwrap()
            }
            Change::Ambient(ambient) => ai.set_ambient(ambient).map(|()| "ambient").unwrap(),
            Change::Density { piece, density, .. } => {
                ai.set_obstacle(&self.world.colliders, handle(piece), Obstacle::new().density(density)).unwrap();
                "density"
            }
            Change::Remove(piece) => {
                self.world.colliders[handle(piece)].set_enabled(false);
                "remove"
            }
            Change::Loudness(loudness) => {
                self.sound.loudness = loudness;
                "loudness"
            }
            other => panic!("{other:?} is not tested"),
        }
    }
}

fn set(mut agent: Agent, key: &str, value: f32) -> Agent {
    let senses = &mut agent.senses;
    match key {
        "visibility" => agent.profile.visibility = value,
        "sight.range" => senses.sight.as_mut().unwrap().range = value,
        "sight.fov" => senses.sight.as_mut().unwrap().fov_degrees = value,
        "sight.vertical_fov" => senses.sight.as_mut().unwrap().vertical_fov_degrees = Some(value),
        "sight.min_clarity" => senses.sight.as_mut().unwrap().min_clarity = value,
        "sight.dark" => senses.sight.as_mut().unwrap().dark = value,
        "hearing.range" => senses.hearing.as_mut().unwrap().range = value,
        other => panic!("{other} is not tested"),
    }
    agent
}

/// The same move or turn, a step less far.
fn a_step_less(mut change: Change) -> Option<Change> {
    match &mut change {
        Change::Move { by, .. } => *by = by.normalize() * (by.length() - 0.1),
        Change::Turn { degrees, .. } => *degrees -= degrees.signum(),
        _ => return None,
    }
    Some(change)
}

#[test]
fn every_flip_flips_the_verdict_and_a_step_less_does_not() {
    let seeds = std::env::var("HULLDOWN_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let (mut explainer, mut kinds) = (Explainer::new(), BTreeMap::<_, usize>::new());
    for seed in 0..seeds {
        let before = Yard::new(seed);
        let mut after = before.clone();
        let answers = after.tick();
        let frame = FrameCapture::new().capture(&after.world.ai, &after.world.bodies, &after.world.colliders);
        let (guard, clue) = (before.guard, frame.clues[0].id);

        let explained = [
            explainer.why(&frame, guard, before.thief).unwrap().verdict == Verdict::Sensed,
            explainer.why_clue(&frame, guard, clue).unwrap().verdict == "sensed",
            explainer.why_sound(&frame, guard, 0).unwrap().verdict == "noticed",
        ];
        assert_eq!(explained, answers, "seed {seed}");
        for (index, stimulus) in
            [Stimulus::Agent(before.thief), Stimulus::Clue(clue), Stimulus::Sound(0)].into_iter().enumerate()
        {
            for flip in explainer.flips(&frame, guard, stimulus) {
                let mut changed = before.clone();
                *kinds.entry(changed.apply(flip.change)).or_default() += 1;
                assert_ne!(changed.tick()[index], answers[index], "seed {seed}, {stimulus:?}: {flip:?}");
                if let Some(less) = a_step_less(flip.change) {
                    let mut changed = before.clone();
                    changed.apply(less);
                    assert_eq!(
                        changed.tick()[index],
                        answers[index],
                        "seed {seed}, {stimulus:?}: {flip:?} is not the least"
                    );
                }
            }
        }
    }
    println!("{kinds:?}");
    assert!(kinds.len() == 14 && kinds.values().all(|&count| count >= 3), "{kinds:?}");
}
