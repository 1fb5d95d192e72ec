//! Random worlds, in which every sensor, receiver and probe and the team's picture are held equal to a plain, slow twin.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{FrameCapture, GroundGrid, Random, Senses, Verdict, Why};

const DT: f32 = 0.1;
const BANDS: [&str; 3] = ["light", "heat", "radar"];
const RADIUS: f32 = 0.5;

/// The twin answers twice, strictly and leniently, and the library's answer must lie between the two.
const SIDES: [f32; 2] = [-1.0, 1.0];

#[derive(Clone)]
struct Actor {
    id: AgentId,
    team: u8,
    pose: Pose,
    senses: Senses,
}

#[derive(Clone)]
struct Field {
    ai: Ai,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    actors: Vec<Actor>,
    obstacles: Vec<(ColliderHandle, Obstacle)>,
    ticks: u32,
}

fn random_agent(random: &mut Random, team: u8) -> Agent {
    let mut chance = |share: f32| random.fraction() < share;
    let [has_suite, has_sight, jams, spins, probes] = [0.8, 0.5, 0.25, 0.5, 0.5].map(&mut chance);
    let mut agent = Agent::new().team(team).sight_points([Vec3::ZERO]).visibility(if chance(0.2) { 0.0 } else { 1.0 });
    let mut point = |size: f32| Vec3::from([size, size * 0.3, size].map(|size| random.between(-size, size)));
    let [mast, arm, pod, eye] = [1.0, 2.0, 1.0, 0.5].map(&mut point);
    for band in BANDS {
        if random.fraction() < 0.15 {
            agent = agent.signature(band, [0.0, 0.5, 2.0][random.index(3).unwrap()]);
        }
    }
    agent = agent.sight(has_sight.then(|| Sight::new().range(40.0).fov_degrees(150.0)));
    agent = agent.jammer(jams.then(|| Jammer::new().range(50.0).factor(random.between(0.1, 0.8))));
    if !has_suite {
        return agent;
    }
    let spin = spins.then(|| random.between(-400.0, 400.0));
    agent = agent.mount(Mount::named("pod").on("mast").position(arm).facing(pod));
    agent = agent.mount(Mount::named("mast").position(Vec3::Y).facing(mast.with_y(0.0)).spin_degrees(spin));
    for number in 0..4 {
        let (band, is_receiver) = (BANDS[random.index(3).unwrap()], number == 3);
        let sensor = Sensor::named(format!("sensor {number}")).band(band).enabled(random.fraction() < 0.9).eye(eye);
        let mut sensor = sensor.range(random.between(20.0, 60.0)).fov_degrees(random.between(2.0, 260.0));
        sensor = sensor.receiver(is_receiver).active(!is_receiver && random.fraction() < 0.6);
        sensor.mount = [None, Some("mast".into()), Some("pod".into())][random.index(3).unwrap()].clone();
        sensor.sight.line_of_sight = random.fraction() < 0.85;
        agent = agent.sensor(sensor);
    }
    let lidar =
        Probe::named("lidar").mount("pod").range(25.0).count(21).fov_degrees(200.0).rows(2).vertical_fov_degrees(4.0);
    if probes { agent.probe(lidar) } else { agent }
}

impl Field {
    fn new(seed: u64, agents: usize) -> Self {
        let (mut random, half) = (Random::new(seed, 0), 8.0 * (agents as f32).sqrt());
        let (bodies, colliders, actors, obstacles) = Default::default();
        let mut field = Self { ai: Ai::with_seed(seed), bodies, colliders, actors, obstacles, ticks: 0 };
        let pose = |random: &mut Random| {
            let place = Vec3::from([half, 1.5, half].map(|half| random.between(-half, half)));
            Pose::new(place, Vec3::Y * random.between(0.0, 6.0))
        };
        for number in 0..agents {
            let dims = BANDS.into_iter().filter(|_| random.fraction() < 0.5).collect::<Vec<_>>();
            let cuboid = ColliderBuilder::cuboid(random.between(0.3, 4.0), 3.0, random.between(0.3, 2.0));
            let (collider, obstacle) = match number % 4 {
                0 => (cuboid, Obstacle::new().blocks_sight(true)),
                1 => (cuboid, Obstacle::new().blocks_sight(false)),
                2 => (cuboid.sensor(true), Obstacle::new().blocks_sight(true)),
                _ => (ColliderBuilder::ball(4.0).sensor(true), Obstacle::new().density(0.7).blocks_sight(false)),
            };
            let (collider, obstacle) =
                (field.colliders.insert(collider.position(pose(&mut random))), obstacle.dims(dims));
            field.ai.set_obstacle(&field.colliders, collider, obstacle.clone()).unwrap();
            field.obstacles.push((collider, obstacle));

            let (pose, team) = (pose(&mut random), number as u8 % 3);
            let (agent, body) =
                (random_agent(&mut random, team), field.bodies.insert(RigidBodyBuilder::fixed().pose(pose)));
            field.colliders.insert_with_parent(ColliderBuilder::ball(RADIUS), body, &mut field.bodies);
            field.actors.push(Actor {
                senses: agent.senses.clone(),
                id: field.ai.spawn(body, agent).unwrap(),
                team,
                pose,
            });
        }
        field
    }

    fn tick(&mut self) {
        self.ai.update(&self.bodies, &self.colliders, Duration::from_secs_f32(DT));
        self.ticks += 1;
    }

    /// The pose of a mount so many seconds ago.
    fn mount(&self, actor: &Actor, name: Option<&str>, ago: f32) -> Pose {
        let Some(mount) = name.and_then(|name| actor.senses.mount(name)) else { return actor.pose };
        let (facing, time) = (mount.facing.normalize(), ((self.ticks - 1) as f32 * DT - ago).max(0.0));
        let yaw = (-facing.x).atan2(-facing.z) + (mount.spin_degrees.unwrap_or(0.0) * time).to_radians();
        let turn = Rotation::from_rotation_y(yaw) * Rotation::from_rotation_x(facing.y.asin());
        self.mount(actor, mount.on.as_deref(), ago) * Pose::from_parts(mount.position, turn)
    }

    fn is_blocked(&self, band: &str, from: Vec3, to: Vec3) -> bool {
        self.obstacles.iter().any(|(handle, obstacle)| {
            let collider = &self.colliders[*handle];
            obstacle.blocks_sight == Some(true)
                && (!collider.is_sensor() || obstacle.dims.contains(&band.into()))
                && collider.shape().intersects_ray(collider.position(), &Ray::new(from, to - from), 1.0)
        })
    }

    fn passing(&self, band: &str, from: Vec3, to: Vec3) -> f32 {
        let dense = self.obstacles.iter().filter(|(_, it)| it.density.is_some() && it.dims.contains(&band.into()));
        let (direction, length) = (to - from).normalize_and_length();
        let chord = |(handle, _): &(ColliderHandle, Obstacle)| {
            let way = self.colliders[*handle].translation() - from;
            let (middle, half) = (way.dot(direction), (16.0 - way.cross(direction).length_squared()).max(0.0).sqrt());
            ((middle + half).min(length) - (middle - half).max(0.0)).max(0.0)
        };
        (-0.7 * dense.map(chord).sum::<f32>()).exp()
    }

    fn eye(&self, actor: &Actor, sensor: &Sensor) -> Vec3 {
        let (eye, centre) =
            (self.mount(actor, sensor.mount.as_deref(), 0.0) * sensor.sight.eye, actor.pose.translation);
        if sensor.sight.line_of_sight && eye != centre && self.is_blocked(&sensor.band, centre, eye) {
            centre
        } else {
            eye
        }
    }

    /// It tries the cone at many moments of the last tick.
    fn is_in_cone(&self, actor: &Actor, sensor: &Sensor, point: Vec3, side: f32) -> bool {
        let way = point - self.eye(actor, sensor);
        let spins = sensor.mount.is_some() && actor.senses.mounts[1].spin_degrees.is_some();
        (0..=if spins { 80 } else { 0 }).any(|step| {
            let forward = self.mount(actor, sensor.mount.as_deref(), DT * step as f32 / 80.0).rotation * Vec3::NEG_Z;
            forward.angle_between(way).to_degrees() <= sensor.sight.fov_degrees / 2.0 + 0.3 * side
        })
    }

    fn jamming(&self, actor: &Actor, sensor: &Sensor, point: Vec3) -> f32 {
        let eye = self.eye(actor, sensor);
        let enemies = self.actors.iter().filter(|other| other.team != actor.team && sensor.active);
        let factors = enemies.filter_map(|other| {
            let (jammer, way) = (other.senses.jammer.as_ref()?, other.pose.translation - eye);
            let covers = way.angle_between(point - eye).to_degrees() <= jammer.half_angle_degrees;
            (jammer.band == sensor.band && way.length() <= jammer.range && covers).then_some(jammer.factor)
        });
        factors.fold(1.0, f32::min)
    }

    /// Whether a sensor senses another agent at a point, or without one the point itself.
    fn senses(&self, (actor, sensor): (&Actor, &Sensor), other: Option<&Actor>, point: Vec3, side: f32) -> bool {
        let eye = self.eye(actor, sensor);
        let signature = other.and_then(|it| it.senses.signature.get(&sensor.band)).copied().unwrap_or(1.0);
        let range = sensor.sight.range * signature * self.jamming(actor, sensor, point);
        let is_invisible = other.is_some_and(|it| self.ai.roster().get(it.id).unwrap().profile().visibility == 0.0);
        let least_clarity = if side > 0.0 { 0.024 } else { 0.051 };
        let shows =
            || !self.is_blocked(&sensor.band, eye, point) && self.passing(&sensor.band, eye, point) >= least_clarity;
        (sensor.enabled && !sensor.receiver && signature > 0.0 && !(is_invisible && &*sensor.band == "light"))
            && eye.distance(point) - other.map_or(0.0, |_| RADIUS) <= range + 1e-3 * side
            && self.is_in_cone(actor, sensor, point, side)
            && (!sensor.sight.line_of_sight || shows())
    }

    fn receives(&self, (actor, receiver): (&Actor, &Sensor), other: &Actor, side: f32) -> bool {
        let eye = self.eye(actor, receiver);
        let active = other.senses.sensors.iter().filter(|it| it.active && it.enabled && it.band == receiver.band);
        let beams =
            active.filter(|it| self.is_in_cone(other, it, eye, side)).map(|it| (self.eye(other, it), it.sight.range));
        let jammer = other.senses.jammer.iter().filter(|it| it.band == receiver.band);
        beams.chain(jammer.map(|it| (other.pose.translation, it.range))).any(|(source, range)| {
            (receiver.receiver && receiver.enabled)
                && source.distance(eye) <= (2.0 * range).min(receiver.sight.range)
                && self.is_in_cone(actor, receiver, source, side)
                && !(receiver.sight.line_of_sight && self.is_blocked(&receiver.band, eye, source))
        })
    }

    /// Returns how many of the rays hit.
    fn check_probe(&self, actor: &Actor, probe: &Probe) -> usize {
        let (pose, reading) =
            (self.mount(actor, probe.mount.as_deref(), 0.0), self.ai.sensors().probe(actor.id, &probe.name).unwrap());
        for (number, hit) in reading.hits().iter().enumerate() {
            let (yaw, pitch) = (100.0 - 10.0 * (number % 21) as f32, 4.0 * (number / 21) as f32 - 2.0);
            let turn = Rotation::from_rotation_y(yaw.to_radians()) * Rotation::from_rotation_x(pitch.to_radians());
            let ray = Ray::new(pose.translation, pose.rotation * turn * Vec3::NEG_Z);
            let solids = self
                .colliders
                .iter()
                .filter(|(handle, it)| !it.is_sensor() && self.ai.agent_of(*handle) != Some(actor.id));
            let hits = solids.filter_map(|(handle, it)| {
                Some((it.shape().cast_ray(it.position(), &ray, probe.range, true)?, handle))
            });
            let first = hits.min_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(hit.map(|it| (it.collider, it.agent)), first.map(|(_, it)| (it, self.ai.agent_of(it))));
            assert!(
                hit.zip(first).is_none_or(|(hit, (distance, _))| (hit.distance - distance).abs() < 0.02),
                "{hit:?}, {first:?}"
            );
        }
        reading.hits().iter().flatten().count()
    }
}

fn all_sensors(actor: &Actor) -> Vec<Sensor> {
    let sight = actor.senses.sight.iter().map(|sight| Sensor::named("sight").sight(sight.clone()));
    sight.chain(actor.senses.sensors.iter().cloned()).collect()
}

#[track_caller]
fn assert_between(answer: bool, twin: impl Fn(f32) -> bool, place: impl std::fmt::Debug) {
    let [strictly, leniently] = SIDES.map(twin);
    assert!(if answer { leniently } else { !strictly }, "{place:?}: the library says {answer}");
}

#[test]
fn every_sensor_receiver_and_probe_and_the_teams_picture_equal_the_twin() {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for seed in 0..24 {
        let mut field = Field::new(seed, 18);
        for tick in 0..3 {
            field.tick();
            let (sensors, mut known) = (field.ai.sensors(), [const { BTreeSet::new() }; 3]);
            for actor in &field.actors {
                let mut by_any = BTreeSet::new();
                for sensor in &all_sensors(actor) {
                    let sensed: BTreeSet<_> =
                        sensors.sensor_contacts(actor.id, &sensor.name).map(|it| it.agent).collect();
                    for other in &field.actors {
                        let (place, passes) =
                            ((seed, tick, actor.id, &sensor.name, other.id), other.team != actor.team);
                        let twin =
                            |side| passes && field.senses((actor, sensor), Some(other), other.pose.translation, side);
                        assert_between(sensed.contains(&other.id), twin, place);
                        let is_lit = sensors
                            .illuminations(actor.id)
                            .any(|it| (it.emitter, &it.sensor) == (other.id, &sensor.name));
                        assert_between(
                            is_lit,
                            |side| passes && sensor.receiver && field.receives((actor, sensor), other, side),
                            place,
                        );
                        *counts.entry("illuminations").or_default() += usize::from(is_lit);
                    }
                    *counts.entry("contacts").or_default() += sensed.len();
                    *counts.entry("jammed").or_default() +=
                        sensors.jammers_of(field.ai.roster(), actor.id, &sensor.name).len();
                    by_any.extend(sensed);
                }
                assert!(sensors.lists().of(actor.id).agents().eq(by_any.iter().copied()));
                known[usize::from(actor.team)].extend(by_any);
                *counts.entry("hits").or_default() +=
                    actor.senses.probes.iter().map(|it| field.check_probe(actor, it)).sum::<usize>();
            }
            for (known, team) in known.iter().zip(0..) {
                let wanted =
                    field.actors.iter().filter(|it| known.contains(&it.id)).map(|it| (it.id, it.pose.translation, 0.0));
                assert!(
                    field.ai.team_picture(team).iter().map(|it| (it.agent, it.position, it.uncertainty)).eq(wanted)
                );
            }
        }
        let grid = GroundGrid::new().corner([-40.0, -4.5, -40.0]).cell(8.0).columns(10).rows(10).height(4.0);
        for cell in field.ai.watched_ground(0, &grid).unwrap() {
            let twin = |side| {
                let watches = |it: &Actor| {
                    all_sensors(it)
                        .iter()
                        .any(|sensor| field.senses((it, sensor), None, cell.ground + Vec3::Y * 4.0, side))
                };
                field.actors.iter().filter(|actor| actor.team == 0).any(watches)
            };
            assert_between(cell.is_watched, twin, (seed, cell));
            *counts.entry(if cell.is_watched { "watched" } else { "fog" }).or_default() += 1;
        }
    }
    assert!(counts.values().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn why_and_the_teams_picture_from_a_frame_agree_with_the_batch() {
    for seed in 0..4 {
        let mut field = Field::new(seed, 12);
        (0..3).for_each(|_| field.tick());
        let frame = FrameCapture::new().capture(&field.ai, &field.bodies, &field.colliders);
        let frame = rmp_serde::from_slice(&rmp_serde::to_vec_named(&frame).unwrap()).unwrap();
        for (actor, other) in field.actors.iter().flat_map(|actor| field.actors.iter().map(move |other| (actor, other)))
        {
            let (why, sensors) = (Why::new(&frame, actor.id, other.id).unwrap(), field.ai.sensors());
            assert_eq!(why.verdict == Verdict::Sensed, sensors.lists().of(actor.id).get(other.id).is_some(), "{why}");
            let is_listed = !actor.senses.sensors.is_empty() && actor.team != other.team;
            assert_eq!(why.sensors.len(), if is_listed { all_sensors(actor).len() } else { 0 }, "{why}");
            for sensor in &why.sensors {
                let senses = sensors.sensor_contacts(actor.id, &sensor.sensor).any(|it| it.agent == other.id);
                let receives =
                    sensors.illuminations(actor.id).any(|it| (it.emitter, &it.sensor) == (other.id, &sensor.sensor));
                assert_eq!(sensor.perceives, senses || receives, "seed {seed}: {why}");
            }
        }
        assert_eq!(frame.team_picture(1), field.ai.team_picture(1));
    }
}

#[test]
fn threads_change_nothing() {
    let mut fields = [Field::new(1, 300), Field::new(1, 300)];
    fields[1].ai.set_threads(2);
    for _ in 0..3 {
        fields.iter_mut().for_each(Field::tick);
        assert_eq!(fields[0].ai.state_hash(), fields[1].ai.state_hash());
    }
}

#[test]
fn a_save_in_any_format_goes_on_alike_with_errors_radios_intervals_and_a_ray_budget() {
    let mut field = Field::new(5, 18);
    field.ai.set_ray_budget(Some(60));
    for actor in field.actors.clone() {
        let edit = field.ai.edit(actor.id, |mut agent| {
            for (sensor, number) in agent.senses.sensors.iter_mut().zip(0..) {
                sensor.error = (number != 1).then(|| SensorError::new().range(1.0).bearing_degrees(1.0));
                sensor.sight.interval = Duration::from_millis(number % 3 * 150);
            }
            agent.radio(Radio::new().share(true)).awareness(Awareness::new().detect_time(Duration::from_millis(300)))
        });
        edit.unwrap();
    }
    (0..15).for_each(|_| field.tick());
    assert!(field.actors.iter().any(|it| field.ai.handlers().tracks(it.id).iter().any(|track| track.is_estimate())));
    let mut copies = [field.clone(), field.clone(), field.clone()];
    copies[0].ai.load(&field.ai.save().unwrap()).unwrap();
    copies[1].ai.restore(postcard::from_bytes(&postcard::to_stdvec(&field.ai).unwrap()).unwrap()).unwrap();
    copies[2].ai.restore(serde_json::from_str(&serde_json::to_string(&field.ai).unwrap()).unwrap()).unwrap();
    for tick in 0..20 {
        field.tick();
        for (number, copy) in copies.iter_mut().enumerate() {
            copy.tick();
            assert_eq!(copy.ai.events(), field.ai.events(), "copy {number}, tick {tick}");
            assert_eq!(copy.ai.state_hash(), field.ai.state_hash(), "copy {number}, tick {tick}");
        }
    }
}
