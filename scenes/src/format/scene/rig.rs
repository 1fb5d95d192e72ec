//! Reading an agent's `turns`, `limbs` and `parts`.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use hulldown::rapier3d::glamx::Quat;
use hulldown::rapier3d::prelude::{Pose, SharedShape};

use super::motion::{Motion, rotation_of};
use super::shapes::Shapes;
use super::timing::Timing;
use crate::format::document::{Node, Problem, keys_of};
use crate::format::keys::obstacle::ShapeKeys;
use crate::format::keys::rig::{LimbKeys, PartKeys, RigKeys, TurnKeys};
use crate::format::names::Names;

pub(super) const KEYS: [&str; 3] = ["turns", "limbs", "parts"];
const MOST_LIMBS: usize = 64;

/// How a scripted agent turns, and what it is made of besides its own shape.
#[derive(Debug)]
pub(crate) struct Rig {
    pub(crate) turns: Turns,
    pub(crate) limbs: Vec<Limb>,
    pub(crate) parts: Vec<Part>,
}

/// In order of time.
#[derive(Debug)]
pub(crate) struct Turns(Vec<(Duration, Quat)>);

#[derive(Debug)]
pub(crate) struct Limb {
    pub(crate) name: Arc<str>,
    pub(crate) has_eye: bool,
    motion: Motion,
    turns: Turns,
}

#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) shape: SharedShape,
    /// The place of its limb, unless it is on the agent itself.
    pub(crate) limb: Option<usize>,
    pub(crate) pose: Pose,
    /// The ticks on which it is there.
    pub(crate) ticks: Range<u64>,
}

/// An agent's keys of a rig, before the time is known from which they count.
pub(super) struct GivenRig {
    keys: RigKeys,
    parts: Vec<(SharedShape, PartKeys)>,
}

impl GivenRig {
    /// Takes the keys out of an agent's table. `None` if it has none of them.
    pub(super) fn take(table: &mut Node, shapes: &mut Shapes<'_>) -> Result<Option<Self>, Problem> {
        let Some(given) = table.entries().iter().find(|entry| KEYS.contains(&&*entry.key)) else { return Ok(None) };
        if ["vehicle", "character"].iter().any(|key| table.get(key).is_some_and(|body| !body.is_false())) {
            return Err(Problem::at(
                given.span,
                format!("a vehicle or a person moves by itself, and takes no `{}`", given.key),
            ));
        }
        let parts = table.take_tables("parts")?.into_iter().map(|mut part| {
            part.allow_only(&[keys_of::<PartKeys>(), keys_of::<ShapeKeys>()])?;
            let shape = shapes.take_for_agent(&mut part)?;
            Ok((shape.ok_or_else(|| Problem::at(part.span, "a part needs a shape, such as `box`"))?, part.read()?))
        });
        Ok(Some(Self { parts: parts.collect::<Result<_, Problem>>()?, keys: table.take_keys()? }))
    }

    /// Its times count from `start`.
    pub(super) fn read(self, start: Duration, timing: Timing) -> Result<Rig, Problem> {
        let mut names = Names::new("limb");
        let mut limbs = Vec::<Limb>::new();
        for LimbKeys { name, path, turns, has_eye } in self.keys.limbs {
            if limbs.len() == MOST_LIMBS {
                return Err(Problem::at(name.span, format!("an agent has {MOST_LIMBS} limbs at most")));
            } else if !names.add(name.value.0.clone()) {
                return Err(Problem::at(name.span, format!("another limb is already named `{}`", name.value.0)));
            } else if has_eye && limbs.iter().any(|limb| limb.has_eye) {
                return Err(Problem::at(name.span, "another limb already has the eye"));
            }
            let motion = path.filter(|path| !path.is_empty()).map_or(Ok(Motion::Still), |mut path| {
                path.value.iter_mut().for_each(|point| point.at.value.0 += start);
                Motion::path(path, false)
            })?;
            limbs.push(Limb { name: name.value.0, has_eye, motion, turns: Turns::read(&turns, start)? });
        }
        let parts = self.parts.into_iter().map(|(shape, keys)| {
            if let Some(until) = keys.until.filter(|until| until.0 < keys.from.0) {
                return Err(Problem::at(until.span, "`until` is earlier than `from`"));
            }
            let tick = |time: Duration| timing.first_tick_from(start + time);
            Ok(Part {
                shape,
                limb: keys.on.as_ref().map(|limb| names.index_at(limb)).transpose()?,
                pose: Pose::from_parts(
                    keys.position.unwrap_or_default().0,
                    keys.rotation.map_or(Quat::IDENTITY, rotation_of),
                ),
                ticks: tick(keys.from.0)..keys.until.map_or(u64::MAX, |until| tick(until.0)),
            })
        });
        Ok(Rig { parts: parts.collect::<Result<_, _>>()?, turns: Turns::read(&self.keys.turns, start)?, limbs })
    }
}

impl Turns {
    fn read(keys: &[TurnKeys], start: Duration) -> Result<Self, Problem> {
        if let Some(pair) = keys.windows(2).find(|pair| pair[1].at.0 < pair[0].at.0) {
            return Err(Problem::at(pair[1].at.span, "`at` is earlier than that of the turn before"));
        }
        Ok(Self(keys.iter().map(|turn| (start + turn.at.0, rotation_of(turn.rotation))).collect()))
    }

    /// `None` if there are none.
    pub(crate) fn at(&self, time: Duration) -> Option<Quat> {
        let passed = self.0.partition_point(|&(at, _)| at <= time);
        match (self.0[..passed].last(), self.0.get(passed)) {
            (Some(&(start, from)), Some(&(end, to))) => {
                Some(from.lerp(to, (time - start).div_duration_f32(end - start)))
            }
            (last, next) => last.or(next).map(|&(_, rotation)| rotation),
        }
    }
}

impl Limb {
    /// Where it is in its agent's frame.
    pub(crate) fn pose_at(&self, time: Duration) -> Pose {
        let (position, _) = self.motion.at(time, Duration::ZERO).unwrap_or_default();
        Pose::from_parts(position, self.turns.at(time).unwrap_or_default())
    }
}
