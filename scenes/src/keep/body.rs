//! The shapes of a kept agent, and how it and its limbs moved.

use hulldown::frame::{AgentFrame, Part};
use hulldown::rapier3d::prelude::{Pose, Rotation};
use hulldown::{Frame, Vec3};

use super::shapes;
use super::writer::{Writer, list, point, quoted, rotation};
use crate::format::scene::motion::rotation_facing;

/// A path may stray this far from where the agent was, in metres.
const STRAY: f32 = 1e-4;
/// The same for a rotation, as the distance between quaternions, which is half the angle. It is 2 mm at 100 m.
const STRAY_TURN: f32 = 1e-5;

/// One agent, in each frame that has it.
pub(super) type Appearances<'a> = [(&'a Frame, &'a AgentFrame)];

/// The keys that say what an agent is made of, and where all that is.
pub(super) fn keys(writer: &mut Writer<'_>, frames: &Appearances<'_>) -> Vec<String> {
    let mut lines = shape_keys(writer, frames);
    let poses = poses(writer, frames, |agent| Some(agent.pose));
    lines.push(match &path(&poses)[..] {
        [(_, only)] => format!("position = {}", point(*only)),
        corners => list("path", &path_entries(writer, corners)).trim().to_owned(),
    });
    let facing = poses[0].1.rotation * Vec3::NEG_Z;
    lines.push(match &turns(&poses)[..] {
        [(_, only)] if is_same_turn(*only, rotation_facing(facing)) => format!("facing = {}", point(facing)),
        corners => list("turns", &turn_entries(writer, corners)).trim().to_owned(),
    });
    lines.extend(limbs(writer, frames));
    lines
}

fn limb_name(body: usize) -> String {
    quoted(&format!("body {body}"))
}

/// One for each further body, and one for each mount that was bound to a body.
fn limbs(writer: &Writer<'_>, frames: &Appearances<'_>) -> Vec<String> {
    let limb = |name: String, has_eye: bool, pose_of: &dyn Fn(&AgentFrame) -> Option<Pose>| {
        let poses = poses(writer, frames, |agent| Some(agent.pose.inv_mul(&pose_of(agent)?)));
        let (path, turns) = (path_entries(writer, &path(&poses)), turn_entries(writer, &turns(&poses)));
        format!("\n[[agent.limbs]]\nname = {name}\nhas_eye = {has_eye}{}{}", list("path", &path), list("turns", &turns))
    };
    let count = frames.iter().map(|(_, agent)| agent.bodies.len()).max().unwrap_or(0);
    let eye_body = frames.iter().map(|(_, agent)| usize::from(agent.eye_body)).find(|&body| body > 0);
    let bodies =
        (1..=count).map(|body| limb(limb_name(body), eye_body == Some(body), &|it| it.bodies.get(body - 1).copied()));
    let mounts = frames[0].1.setup.suite.iter().flat_map(|suite| &suite.bound_mounts);
    bodies
        .chain(mounts.map(|name| limb(quoted(name), false, &|it| Some(it.suite.as_ref()?.mount(name)?.pose))))
        .collect()
}

/// A solid part, from the tick on which it appeared until the one on which it was gone.
struct Span<'a> {
    part: &'a Part,
    from: u64,
    until: Option<u64>,
}

fn spans<'a>(writer: &Writer<'_>, frames: &Appearances<'a>) -> Vec<Span<'a>> {
    let (mut ended, mut open) = (Vec::new(), Vec::<Span<'_>>::new());
    for &(frame, agent) in frames {
        let tick = writer.tick(frame);
        let gone = open.extract_if(.., |span| !agent.parts.contains(span.part));
        ended.extend(gone.map(|span| Span { until: Some(tick), ..span }));
        for part in agent.parts.iter().filter(|part| part.solid) {
            if open.iter().all(|span| span.part != part) {
                open.push(Span { part, from: tick, until: None });
            }
        }
    }
    ended.append(&mut open);
    ended
}

fn shape_keys(writer: &mut Writer<'_>, frames: &Appearances<'_>) -> Vec<String> {
    let (spans, first) = (spans(writer, frames), writer.tick(frames[0].0));
    let mut parts = Vec::new();
    for &Span { part, from, until } in &spans {
        let shape = &**part.form;
        let mesh = || Some((shapes::mesh(writer, shape)?, Pose::IDENTITY));
        let Some((key, pose)) = shapes::primitive(shape).or_else(mesh) else { continue };
        let pose = part.offset * pose;
        let given = [
            (part.body > 0).then(|| format!("on = {}", limb_name(part.body.into()))),
            (pose.translation != Vec3::ZERO).then(|| format!("position = {}", point(pose.translation))),
            (pose.rotation != Rotation::IDENTITY).then(|| format!("rotation = {}", rotation(pose.rotation))),
            (from > first).then(|| format!("from = {}", writer.seconds(from))),
            until.map(|until| format!("until = {}", writer.seconds(until))),
        ];
        if spans.len() == 1 && given.iter().all(Option::is_none) {
            return vec![key];
        }
        parts.push(Vec::from_iter(key.lines().map(str::to_owned).chain(given.into_iter().flatten())).join(", "));
    }
    vec![if parts.is_empty() { "ball = 0.01".to_owned() } else { list("parts", &parts).trim().to_owned() }]
}

fn poses(writer: &Writer<'_>, frames: &Appearances<'_>, of: impl Fn(&AgentFrame) -> Option<Pose>) -> Vec<(u64, Pose)> {
    frames.iter().filter_map(|(frame, agent)| Some((writer.tick(frame), of(agent)?))).collect()
}

fn path(poses: &[(u64, Pose)]) -> Vec<(u64, Vec3)> {
    let places = Vec::from_iter(poses.iter().map(|(tick, pose)| (*tick, pose.translation)));
    corners(&places, Vec3::lerp, |a, b| a.distance(b) <= STRAY)
}

fn turns(poses: &[(u64, Pose)]) -> Vec<(u64, Rotation)> {
    let rotations = Vec::from_iter(poses.iter().map(|(tick, pose)| (*tick, pose.rotation.normalize())));
    corners(&rotations, Rotation::lerp, is_same_turn)
}

fn is_same_turn(a: Rotation, b: Rotation) -> bool {
    (a - b).length().min((a + b).length()) <= STRAY_TURN
}

fn path_entries(writer: &Writer<'_>, corners: &[(u64, Vec3)]) -> Vec<String> {
    corners.iter().map(|&(tick, at)| format!("at = {}, position = {}", writer.seconds(tick), point(at))).collect()
}

fn turn_entries(writer: &Writer<'_>, corners: &[(u64, Rotation)]) -> Vec<String> {
    corners
        .iter()
        .map(|&(tick, turn)| format!("at = {}, rotation = {}", writer.seconds(tick), rotation(turn)))
        .collect()
}

/// The values that are needed for the blends between them to come near all. Only the first, if all are near that.
fn corners<T: Copy>(values: &[(u64, T)], blend: fn(T, T, f32) -> T, is_near: fn(T, T) -> bool) -> Vec<(u64, T)> {
    let (mut corners, mut start) = (Vec::from_iter(values.first().copied()), 0);
    if values.iter().all(|&(_, value)| is_near(value, values[0].1)) {
        return corners;
    }
    for end in 2..values.len() {
        let ((from_tick, from), (to_tick, to)) = (values[start], values[end]);
        let share = |tick: u64| (tick - from_tick) as f32 / (to_tick - from_tick) as f32;
        if values[start + 1..end].iter().any(|&(tick, value)| !is_near(blend(from, to, share(tick)), value)) {
            start = end - 1;
            corners.push(values[start]);
        }
    }
    corners.extend(values[1..].last());
    corners
}
