//! The batch gives the clarity that the formula gives when it is worked out plainly, one pair and one ray at a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use rapier3d::prelude::Ray;

use crate::field::*;
use crate::random_world::shapes;

/// A pair is also worked out with its ends moved by this much, and anything between those answers is right.
const GRAZE: f32 = 0.004;
const TAGS: [&str; 2] = ["smoke", "leaves"];

struct Twin<'a> {
    field: &'a Field,
    shift: Vec3,
}

impl Twin<'_> {
    fn body(&self, agent: AgentId) -> &rapier3d::prelude::RigidBody {
        &self.field.physics.bodies[self.field.sensors.body(agent).unwrap()]
    }

    fn obstacles(&self, through: &[Arc<str>]) -> impl Iterator<Item = (&rapier3d::prelude::Collider, &Obstacle)> {
        let all =
            self.field.physics.colliders.iter().filter_map(|(id, it)| Some((it, self.field.sensors.obstacle(id)?)));
        all.filter(|(_, obstacle)| !obstacle.tags.iter().any(|tag| through.contains(tag)))
    }

    fn is_clear(&self, from: Vec3, to: Vec3, through: &[Arc<str>]) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let mut walls = self.obstacles(through).filter(|(_, obstacle)| obstacle.density.is_none());
        !walls.any(|(it, _)| it.shape().intersects_ray(it.position(), &Ray::new(from, direction), length))
    }

    /// Every wall here is convex, or a compound of convex parts.
    fn is_lit(&self, from: Vec3, to: Vec3, is_lamp: bool) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let shades = |shape: &SharedShape, pose: Pose| {
            let contains_lamp = is_lamp && shape.contains_point(&pose, from);
            !contains_lamp && shape.intersects_ray(&pose, &Ray::new(from, direction), length)
        };
        let mut walls = self.obstacles(&[]).filter(|(_, obstacle)| obstacle.density.is_none());
        !walls.any(|(it, _)| match it.shape().as_compound() {
            Some(compound) => compound.shapes().iter().any(|(offset, part)| shades(part, it.position() * offset)),
            None => shades(it.shared_shape(), *it.position()),
        })
    }

    fn passing(&self, from: Vec3, to: Vec3, through: &[Arc<str>]) -> f32 {
        let dense = self.obstacles(through).filter_map(|(it, obstacle)| Some((it, obstacle.density?)));
        (-dense.map(|(it, density)| density * length_inside(it.shared_shape(), it.position(), from, to)).sum::<f32>())
            .exp()
    }

    fn light(&self, point: Vec3) -> f32 {
        let shine = |(_, light): (LightId, &Light)| {
            let pose = light.carried_by.map_or(Pose::IDENTITY, |carrier| *self.body(carrier).position());
            let (place, axis) = (pose * light.position, pose.rotation * light.facing);
            let (place, share) = match light.direction {
                Some(direction) => (point - direction.normalize() * 100.0, 1.0),
                None if (point - place).angle_between(axis).to_degrees() > light.fov_degrees / 2.0 => return 0.0,
                None => (place, 1.0 - place.distance(point) / light.range),
            };
            if share > 0.0 && self.is_lit(place, point, light.direction.is_none()) {
                light.intensity * share
            } else {
                0.0
            }
        };
        (self.field.sensors.ambient() + self.field.sensors.lights().map(shine).sum::<f32>()).min(1.0)
    }

    /// `None` if no point shows.
    fn clarity(&self, agent: AgentId, other: AgentId, was_sensed: bool) -> Option<f32> {
        let [own, others] = [agent, other].map(|it| self.field.sensors.senses(it).unwrap());
        let sight = own.sight.as_ref().unwrap();
        let (pose, eye) = (self.body(agent).position(), self.body(agent).translation() - self.shift);
        let centre = self.body(other).translation() + self.shift;
        let distance = (eye.distance(centre) - 0.5).max(0.0);
        let range = sight.range.max(sight.lose_range.filter(|_| was_sensed).unwrap_or(0.0));

        let worth = |&offset: &Vec3| {
            let point = centre + *self.body(other).rotation() * offset;
            let way = pose.inverse_transform_vector(point - eye);
            let in_main = distance <= range
                && (distance < sight.near || is_in_cone(way, sight.fov_degrees, sight.vertical_fov_degrees));
            let counts = |zone: &&Zone| {
                distance <= zone.range.unwrap_or(sight.range)
                    && is_in_cone(way, zone.fov_degrees, zone.vertical_fov_degrees)
            };
            let gain = sight
                .zones
                .iter()
                .filter(counts)
                .map(|zone| zone.gain)
                .chain(in_main.then_some(1.0))
                .reduce(f32::max)?;
            let through = &sight.sees_through;
            if sight.line_of_sight {
                self.is_clear(eye, point, through).then(|| gain * self.passing(eye, point, through))
            } else {
                Some(gain)
            }
        };
        let points = others.sight_points.as_ref().unwrap();
        let mean = points.iter().filter_map(worth).reduce(|a, b| a + b)? / points.len() as f32;
        let light = self.field.sensors.light_set_on(other).unwrap_or_else(|| self.light(centre));
        let lighting = sight.dark + (1.0 - sight.dark) * light;
        let curves = on_curve(&sight.falloff, distance) * on_curve(&sight.motion, self.body(other).linvel().length());
        Some(mean * curves * lighting * self.field.roster.get(other).unwrap().profile().visibility)
    }
}

fn is_in_cone(way: Vec3, fov: f32, vertical_fov: Option<f32>) -> bool {
    let within = |way: Vec3, axis: Vec3, fov: f32| way.angle_between(axis).to_degrees() <= fov / 2.0;
    match vertical_fov {
        None => within(way, Vec3::NEG_Z, fov),
        Some(vertical) => within(way.with_y(0.0), Vec3::NEG_Z, fov) && within(way, way.with_y(0.0), vertical),
    }
}

fn on_curve(points: &[(f32, f32)], input: f32) -> f32 {
    match (points.iter().rfind(|it| it.0 <= input), points.iter().find(|it| it.0 > input)) {
        (Some(low), Some(high)) => low.1 + (high.1 - low.1) * (input - low.0) / (high.0 - low.0),
        (Some(end), None) | (None, Some(end)) => end.1,
        (None, None) => 1.0,
    }
}

/// Where the parts of a compound overlap, the way counts once.
fn length_inside(shape: &SharedShape, pose: &Pose, from: Vec3, to: Vec3) -> f32 {
    let (direction, length) = (to - from).normalize_and_length();
    let whole = [(Pose::IDENTITY, shape.clone())];
    let span = |(offset, part): &(Pose, SharedShape)| {
        let cast = |from, direction| part.cast_ray(&(pose * offset), &Ray::new(from, direction), length, true);
        Some((cast(from, direction)?, length - cast(to, -direction)?))
    };
    let mut spans: Vec<_> = shape.as_compound().map_or(&whole[..], |it| it.shapes()).iter().filter_map(span).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let add = |(sum, reached): (f32, f32), (enter, leave): (f32, f32)| {
        (sum + (leave - enter.max(reached)).max(0.0), reached.max(leave))
    };
    spans.into_iter().fold((0.0, 0.0), add).0
}

fn random_senses(dice: &mut Dice) -> Senses {
    let sight = Sight::new()
        .range(dice.between(8.0, 25.0))
        .lose_range(dice.one_in(3).then_some(22.0))
        .fov_degrees(dice.between(40.0, 420.0).min(360.0))
        .vertical_fov_degrees(dice.one_in(4).then(|| dice.between(30.0, 180.0)))
        .near(dice.between(-5.0, 5.0).max(0.0))
        .line_of_sight(!dice.one_in(10));
    let zone = |dice: &mut Dice| {
        let zone = Zone::new().fov_degrees(dice.between(10.0, 360.0)).gain(dice.between(0.1, 2.0));
        zone.range(dice.one_in(2).then(|| dice.between(4.0, 35.0))).vertical_fov_degrees(dice.one_in(4).then_some(70.0))
    };
    let curve = |dice: &mut Dice, step: f32| {
        Vec::from_iter((0..dice.below(4)).map(|n| (step * (n + 1) as f32, dice.between(0.1, 2.0))))
    };
    let graded = sight
        .clone()
        .zones(Vec::from_iter((0..dice.below(3)).map(|_| zone(dice))))
        .falloff(curve(dice, 5.0))
        .motion(curve(dice, 1.5))
        .dark(dice.between(-1.0, 1.3).clamp(0.0, 1.0))
        .sees_through(dice.one_in(4).then(|| TAGS[dice.below(2)]))
        .min_clarity(dice.between(-0.3, 0.3).max(0.0));
    let points = Vec::from_iter((0..=dice.below(4)).map(|_| dice.within(Vec3::splat(0.6))));
    // Some sights are plain, and share a batch with the others.
    Senses::new().sight_points(points).sight(if dice.one_in(5) { sight } else { graded })
}

fn random_field(dice: &mut Dice, half: Vec3) -> Field {
    let mut field = Field::default();
    for _ in 0..30 {
        let body =
            RigidBodyBuilder::kinematic_velocity_based().pose(Pose::from_parts(dice.within(half), dice.rotation()));
        let (body, _) = field.physics.insert(body.linvel(dice.within(Vec3::splat(3.0))), ColliderBuilder::ball(0.5));
        let agent = field.agent_on(dice.below(3) as u8, body, random_senses(dice));
        field.edit_profile(agent, |profile| profile.visibility(dice.between(0.3, 1.5)));
        field.sensors.set_light_on(agent, dice.one_in(8).then_some(0.5)).unwrap();
    }
    let mut convex = shapes(dice, 3.0);
    convex.retain(|shape| Obstacle::new().density(1.0).check(&*shape.0).is_ok());
    for number in 0..30 {
        let collider = ColliderBuilder::new(convex[number % convex.len()].clone()).sensor(number >= 6);
        let collider = field.obstacle(collider.position(Pose::from_parts(dice.within(half), dice.rotation())));
        let obstacle = Obstacle::new().density((number >= 6).then(|| dice.between(0.05, 0.4)));
        field.sensors.set_obstacle(collider, obstacle.tags(dice.one_in(2).then(|| TAGS[dice.below(2)])));
    }
    // Two lamps stand in the middle of walls.
    let walls = Vec::from_iter(field.physics.colliders.iter().filter(|(_, it)| it.parent().is_none()).take(2));
    for (_, wall) in walls {
        field.sensors.add_light(Light::new().position(wall.translation()).intensity(0.3)).unwrap();
    }
    field.sensors.set_ambient(dice.between(0.0, 0.4)).unwrap();
    field.sensors.add_light(Light::new().direction(dice.within(Vec3::ONE)).intensity(0.2)).unwrap();
    for _ in 0..10 {
        let carrier = dice.one_in(3).then(|| field.roster.ids()[dice.below(30)]);
        let light =
            Light::new().position(dice.within(if carrier.is_some() { Vec3::ONE } else { half })).carried_by(carrier);
        let light = light.facing(dice.within(Vec3::ONE)).fov_degrees(dice.between(60.0, 600.0).min(360.0));
        field.sensors.add_light(light.range(dice.between(5.0, 18.0)).intensity(dice.between(0.2, 1.0))).unwrap();
    }
    field
}

fn sensed_pairs(field: &Field) -> BTreeSet<(AgentId, AgentId)> {
    field.roster.ids().iter().flat_map(|&agent| field.sensed(agent).into_iter().map(move |it| (agent, it))).collect()
}

/// Returns how many pairs were sensed, showed but were too faint, and had an answer that the shifts moved by a tenth.
fn compare(field: &Field, before: &BTreeSet<(AgentId, AgentId)>) -> [usize; 3] {
    let mut counts = [0; 3];
    let pairs =
        field.roster.ids().iter().flat_map(|&agent| field.roster.ids().iter().map(move |&other| (agent, other)));
    for (agent, other) in pairs.filter(|&(agent, other)| field.roster.passes(agent, other)) {
        let was_sensed = before.contains(&(agent, other));
        let shifts = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain([Vec3::ZERO]);
        let answers =
            Vec::from_iter(shifts.map(|it| Twin { field, shift: it * GRAZE }.clarity(agent, other, was_sensed)));
        let values = || answers.iter().map(|it| it.unwrap_or(0.0));
        let (least, most) = (values().fold(f32::MAX, f32::min) * 0.995, values().fold(0.0, f32::max) * 1.005);
        let needed = field.sensors.senses(agent).unwrap().sight.as_ref().unwrap().min_clarity
            * if was_sensed { 0.5 } else { 1.0 };

        let visibility = field.roster.get(other).unwrap().profile().visibility;
        let found = field.sensors.lists().of(agent).get(other).map(|contact| contact.clarity(visibility));
        let report = field.sensors.explain_given(&field.roster, agent, other, was_sensed).unwrap();
        let is_right = match found {
            Some(found) => {
                found > 0.0 && (least..=most).contains(&found) && most >= needed && answers.iter().any(Option::is_some)
            }
            None => least < needed || least == 0.0 || answers.contains(&None),
        };
        assert!(is_right, "the batch finds {found:?}, and the twin {answers:?}: {report:#?}");

        let terms = report.terms.as_ref();
        assert_eq!(terms.filter(|_| report.verdict == Verdict::Sensed).map(|terms| terms.clarity), found);
        if let Some(it) = terms {
            let passing: f32 = it.passing.iter().map(|(_, share)| share).product();
            let product =
                it.exposure * it.gain * passing * it.falloff * it.motion * it.lighting * it.visibility * it.scale;
            assert!((product - it.clarity).abs() <= 1e-4 * it.clarity, "{it:#?}");
        }
        for (count, applies) in
            counts.iter_mut().zip([found.is_some(), report.verdict == Verdict::TooFaint, most > least * 1.1])
        {
            *count += usize::from(applies);
        }
    }
    counts
}

#[test]
fn clarity_equals_the_formula_while_agents_move_and_smoke_thins() {
    let seeds = std::env::var("HULLDOWN_SEEDS").map_or(5, |seeds| seeds.parse().unwrap());
    let mut counts = [0; 3];
    for seed in 0..seeds {
        let mut dice = Dice::new(seed);
        let (mut field, mut before) = (random_field(&mut dice, at(14.0, 3.0, 14.0)), BTreeSet::new());
        for _ in 0..3 {
            field.tick();
            let found = compare(&field, &before);
            counts = [0, 1, 2].map(|kind| counts[kind] + found[kind]);

            before = sensed_pairs(&field);
            for agent in field.roster.ids().to_vec() {
                let place = field.body(agent).translation() + dice.within(Vec3::ONE);
                field.put(agent, place);
            }
            for collider in Vec::from_iter(field.physics.colliders.iter().map(|(collider, _)| collider)) {
                if let Some(obstacle) = field.sensors.obstacle(collider).cloned().filter(|_| dice.one_in(4)) {
                    field.sensors.set_obstacle(collider, obstacle.clone().density(obstacle.density.map(|it| it / 2.0)));
                }
            }
        }
    }
    let [sensed, faint, unsure] = counts;
    assert!(sensed > 1500 && faint > 200 && unsure < sensed / 10, "{counts:?}");
}

/// In full light and clear air, plain sights take a shorter way through the batch.
#[test]
fn plain_sight_equals_the_formula_while_visibilities_change() {
    let mut counts = [0; 3];
    for seed in 0..4 {
        let (mut dice, mut field, mut before) = (Dice::new(seed), Field::default(), BTreeSet::new());
        for number in 0..40 {
            let sight = Sight::new().fov_degrees(dice.between(90.0, 360.0));
            let sight = match number % 4 {
                0 => sight.min_clarity(dice.between(-0.2, 0.3).max(0.0)),
                1 => sight.dark(1.0),
                _ => sight,
            };
            let points = Vec::from_iter((0..=dice.below(6)).map(|_| dice.within(Vec3::splat(0.6))));
            field.ball(number % 3, dice.within(at(14.0, 1.0, 14.0)), Senses::new().sight(sight).sight_points(points));
        }
        for _ in 0..8 {
            let wall = ColliderBuilder::cuboid(1.0, 2.0, 0.3).translation(dice.within(at(14.0, 0.0, 14.0)));
            let wall = field.obstacle(wall);
            field.sensors.set_obstacle(wall, Obstacle::new());
        }
        for _ in 0..4 {
            field.tick();
            let found = compare(&field, &before);
            counts = [0, 1, 2].map(|kind| counts[kind] + found[kind]);
            before = sensed_pairs(&field);
            for agent in field.roster.ids().to_vec() {
                field.roster.set_visibility(agent, dice.between(-0.02, 0.15).max(0.0)).unwrap();
            }
        }
    }
    let [sensed, faint, unsure] = counts;
    assert!(sensed > 2000 && faint > 1000 && unsure < sensed / 10, "{counts:?}");
}
