//! The batch gives the answers of plain rapier queries, one for each pair, but for rays that graze an edge.

use std::collections::BTreeSet;

use rapier3d::prelude::{Collider, QueryFilter, Ray, RayCast};

use crate::field::*;
use crate::random_world::RandomWorld;

/// What comes this near to a limit may go either way.
const GRAZE: f32 = 0.004;

/// Yes, no, or too close to call.
type Answer = Option<bool>;

fn at_most(value: f32, limit: f32) -> Answer {
    ((value - limit).abs() > GRAZE).then_some(value < limit)
}

fn both(a: Answer, b: impl FnOnce() -> Answer) -> Answer {
    if a == Some(false) { a } else { b().filter(|&b| !b || a.is_some()) }
}

struct Oracle<'a>(&'a Field);

impl Oracle<'_> {
    fn senses(&self, agent: AgentId) -> &Senses {
        self.0.sensors.senses(agent).unwrap()
    }

    fn pose(&self, agent: AgentId) -> Pose {
        *self.0.physics.bodies[self.0.sensors.body(agent).unwrap()].position()
    }

    fn is_part_of(&self, collider: &Collider, agent: AgentId) -> bool {
        collider
            .parent()
            .is_some_and(|body| self.0.sensors.body(agent) == Some(body) || self.senses(agent).parts.contains(&body))
    }

    fn solids(&self, agent: AgentId) -> impl Iterator<Item = &Collider> {
        self.0
            .physics
            .colliders
            .iter_enabled()
            .map(|(_, it)| it)
            .filter(move |it| self.is_part_of(it, agent) && !it.is_sensor())
    }

    fn is_clear(&self, from: Vec3, to: Vec3, through: [AgentId; 2]) -> Answer {
        let blocks = |handle, collider: &Collider| {
            let owner = self.0.roster.ids().iter().copied().find(|&agent| self.is_part_of(collider, agent));
            let usually = !collider.is_sensor() && owner.is_none_or(|owner| self.senses(owner).blocks_sight);
            let setting = self.0.sensors.obstacle(handle).and_then(|obstacle| obstacle.blocks_sight);
            collider.is_enabled() && setting.unwrap_or(usually) && !owner.is_some_and(|owner| through.contains(&owner))
        };
        let queries = self.0.physics.query_pipeline_with_filter(QueryFilter::new().predicate(&blocks));
        let ray = |shift: Vec3| Ray::new(from + shift * GRAZE, (to - from).normalize_or(Vec3::X));
        // parry can miss a heightfield that a ray enters from the side, so its triangles are asked too.
        let hits_a_field = |ray: Ray| {
            self.0.physics.colliders.iter().any(|(handle, collider)| {
                let mut triangles = collider.shape().as_heightfield().into_iter().flat_map(|field| field.triangles());
                triangles.any(|it| it.intersects_ray(collider.position(), &ray, from.distance(to)))
                    && blocks(handle, collider)
            })
        };
        let is_clear =
            |shift| queries.cast_ray(&ray(shift), from.distance(to), true).is_none() && !hits_a_field(ray(shift));
        let answer = is_clear(Vec3::ZERO);
        Vec3::AXES.into_iter().all(|axis| is_clear(axis) == answer && is_clear(-axis) == answer).then_some(answer)
    }

    fn eye(&self, agent: AgentId, sight: &Sight) -> Option<Vec3> {
        let (pose, body) = (self.pose(agent), self.0.sensors.body(agent));
        let main = self.solids(agent).find(|collider| collider.parent() == body);
        let centre = pose * main.map_or(Vec3::ZERO, |collider| collider.shape().compute_local_aabb().center());
        let is_free = !sight.line_of_sight || self.is_clear(centre, pose * sight.eye, [agent; 2])?;
        Some(if is_free { pose * sight.eye } else { centre })
    }

    fn is_in_cone(sight: &Sight, way: Vec3) -> Answer {
        let within = |way: Vec3, axis: Vec3, fov: f32| at_most(way.angle_between(axis), fov.to_radians() / 2.0);
        let level = way.with_y(0.0);
        match sight.vertical_fov_degrees {
            None => within(way, Vec3::NEG_Z, sight.fov_degrees),
            Some(vertical) => both(within(level, Vec3::NEG_Z, sight.fov_degrees), || within(way, level, vertical)),
        }
    }

    /// The distance, and whether each sight point shows.
    fn look(&self, agent: AgentId, eye: Vec3, other: AgentId, was_sensed: bool) -> (f32, Vec<Answer>) {
        let sight = self.senses(agent).sight.clone().unwrap();
        let distances = self.solids(other).map(|solid| solid.shape().distance_to_point(solid.position(), eye, true));
        let distance = distances.fold(f32::INFINITY, f32::min);
        let in_range = at_most(distance, sight.range.max(sight.lose_range.filter(|_| was_sensed).unwrap_or(0.0)));
        if in_range == Some(false) || !self.0.roster.passes(agent, other) {
            return (distance, vec![Some(false)]);
        }
        let points: Vec<Vec3> = match &self.senses(other).sight_points {
            Some(points) => points.iter().map(|&point| self.pose(other) * point).collect(),
            None => {
                self.0.sensors.explain(&self.0.roster, agent, other).unwrap().rays.iter().map(|ray| ray.point).collect()
            }
        };
        let is_far = if sight.near == 0.0 { Some(true) } else { at_most(sight.near, distance) };
        let shows = |point: Vec3| {
            let is_outside =
                || Self::is_in_cone(&sight, self.pose(agent).inverse_transform_vector(point - eye)).map(|it| !it);
            let is_clear = || if sight.line_of_sight { self.is_clear(eye, point, [agent, other]) } else { Some(true) };
            both(in_range, || both(both(is_far, is_outside).map(|is_outside| !is_outside), is_clear))
        };
        (distance, points.into_iter().map(shows).collect())
    }
}

/// Returns how many pairs were surely sensed, surely blocked, and too close to call.
fn compare(field: &Field, sensed_before: &BTreeSet<(AgentId, AgentId)>) -> [usize; 3] {
    let (oracle, mut counts) = (Oracle(field), [0; 3]);
    for &agent in field.roster.ids() {
        let Some(eye) = oracle.eye(agent, &oracle.senses(agent).sight.clone().unwrap()) else { continue };
        for &other in field.roster.ids() {
            let was_sensed = sensed_before.contains(&(agent, other));
            let (distance, points) = oracle.look(agent, eye, other, was_sensed);
            let share = |wanted: Answer| points.iter().filter(|&&it| it == wanted).count() as f32 / points.len() as f32;
            let (least, most) = (share(Some(true)), share(Some(true)) + share(None));
            let contact = field.sensors.lists().of(agent).get(other);
            let exposure = contact.map_or(0.0, |contact| contact.exposure);
            let report = field.sensors.explain_given(&field.roster, agent, other, was_sensed).unwrap();
            let blocker = report.blocker.map(|blocker| field.physics.colliders[blocker].shape().shape_type());
            assert!((least..=most + 1e-6).contains(&exposure), "rapier finds {points:?}, not {blocker:?}: {report:?}");
            assert_eq!(report.exposure, exposure, "{report:#?}");
            assert!(
                contact.is_none_or(|contact| (contact.distance - distance).abs() < GRAZE),
                "{contact:?} at {distance} m"
            );
            assert_eq!(report.verdict == Verdict::Blocked, report.blocker.is_some());
            for (count, applies) in counts.iter_mut().zip([least > 0.0, report.blocker.is_some(), least < most]) {
                *count += usize::from(applies);
            }
        }
    }
    counts
}

#[test]
fn the_batch_equals_plain_rapier_queries_while_colliders_move_appear_vanish_and_are_switched_off() {
    let seeds = std::env::var("HULLDOWN_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    let mut counts = [0; 3];
    for seed in 0..seeds {
        // The crowded worlds are for the path on which each ray finds its own blockers.
        let mut world = RandomWorld::new(seed, 36, if seed % 3 == 0 { 300 } else { 30 }, false);
        let mut sensed = BTreeSet::new();
        for _ in 0..5 {
            let mut events = world.stir(25);
            let sensed_before = sensed.clone();
            // The batch must manage without the step that rapier's own queries need.
            events.extend_from_slice(world.field.tick());
            world.field.physics.step();
            let found = compare(&world.field, &sensed_before);
            counts = [0, 1, 2].map(|kind| counts[kind] + found[kind]);

            for event in events {
                match event {
                    Event::Seen { agent, target, .. } => assert!(sensed.insert((agent, target))),
                    Event::Unseen { agent, target, .. } => assert!(sensed.remove(&(agent, target))),
                    _ => {}
                }
            }
            let field = &world.field;
            let pairs =
                field.roster.ids().iter().flat_map(|&agent| field.sensed(agent).into_iter().map(move |it| (agent, it)));
            assert!(pairs.eq(sensed.iter().copied()), "the events add up to the lists, which are in agent order");
        }
    }
    let [sensed, blocked, unsure] = counts;
    assert!(sensed > 1000 && blocked > 1000 && unsure < sensed / 10, "{counts:?}");
}

#[test]
fn it_also_equals_them_in_a_crowd_that_walks_jumps_and_is_changed_in_place() {
    let (mut world, mut sensed) = (RandomWorld::crowd(11, 40, 30, false), 0);
    for _ in 0..12 {
        let field = &world.field;
        let pairs = |&agent| field.sensed(agent).into_iter().map(move |it| (agent, it));
        let sensed_before = field.roster.ids().iter().flat_map(pairs).collect();
        world.jostle();
        world.field.tick();
        world.field.physics.step();
        sensed += compare(&world.field, &sensed_before)[0];
    }
    assert!(sensed > 500, "{sensed}");
}

#[test]
fn it_also_equals_them_where_rays_among_meshes_are_remembered() {
    let seeds = std::env::var("HULLDOWN_SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
    let mut counts = [0; 3];
    for seed in 0..seeds {
        let mut world = RandomWorld::among_meshes(seed, 16);
        let (door, _) = world.field.physics.colliders.iter().last().unwrap();
        for tick in 0..260 {
            world.creep();
            world.stir(usize::from(tick % 20 == 19));
            // A mesh slides for a while, and then stands for long enough to be remembered again.
            if let Some(door) = world.field.physics.colliders.get_mut(door).filter(|_| (30..60).contains(&tick)) {
                match door.position_wrt_parent() {
                    Some(&offset) => door.set_translation_wrt_parent(offset.translation + Vec3::X * 0.1),
                    None => door.set_translation(door.translation() + Vec3::X * 0.1),
                }
            }
            let field = &mut world.field;
            let pairs = |&agent| field.sensed(agent).into_iter().map(move |it| (agent, it));
            let sensed_before = field.roster.ids().iter().flat_map(pairs).collect();
            // A clone remembers nothing, so it casts every ray. The two agree even on rays that graze an edge.
            let (mut afresh, mut roster) = (field.sensors.clone(), field.roster.clone());
            field.tick();
            afresh.read_world(&mut roster, &field.physics.bodies, &field.physics.colliders);
            afresh.sense(&roster, &field.clock, &mut Vec::new());
            assert_eq!(field.sensors.lists(), afresh.lists(), "seed {seed}, tick {tick}");
            if tick % 13 == 6 {
                field.physics.step();
                let found = compare(field, &sensed_before);
                counts = [0, 1, 2].map(|kind| counts[kind] + found[kind]);
            }
        }
    }
    assert!(counts[0] > 300 && counts[1] > 300, "{counts:?}");
}
