//! The part of an agent's frame that changes on almost every tick: where it is, its target's numbers, and its list.
//!
//! An [`AgentFrame`] with those left blank is a *still*. It seldom changes, so it is stored and sent only when it does.

use hulldown_core::AgentId;
use hulldown_handler::Target;
use hulldown_handler::internal::{TargetNumbers, target_numbers, target_with_numbers};
use rapier3d::math::{Pose, Rotation, Vec3};

use super::{AgentFrame, Sensed};

/// Their bits, with those that are hardest to predict first. Recordings hold them in this order, so it never changes.
pub(crate) type Numbers = [u32; 42];

const TARGET_DISTANCE: usize = 0;
const POSE: usize = 1;
const VELOCITY: usize = 8;
const AIM: usize = 11;
/// The target's other numbers.
const TARGET: usize = 14;
/// These two are mostly like the pose, and so are given as the differences of their bits from it.
const CENTRE: usize = 32;
const EYE: usize = 35;

/// What [`Numbers`] hold.
pub(super) struct Moving<'a> {
    pub pose: Pose,
    pub centre: Vec3,
    pub velocity: Vec3,
    pub aim: Vec3,
    pub eye: Option<Pose>,
    pub target: Option<&'a Target>,
}

/// One agent's motion.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    #[cfg_attr(not(feature = "record"), expect(dead_code, reason = "only the codec of recordings reads it"))]
    pub id: AgentId,
    pub numbers: Numbers,
    /// Where its list ends in [`Motions::sensed`].
    pub sensed_end: usize,
}

/// The motion of every agent of a frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Motions {
    pub agents: Vec<Motion>,
    pub sensed: Vec<Sensed>,
}

impl Motions {
    #[inline]
    pub(super) fn push(&mut self, id: AgentId, moving: &Moving<'_>, sensed: impl Iterator<Item = Sensed>) {
        self.sensed.extend(sensed);
        self.agents.push(Motion { id, numbers: moving.numbers(), sensed_end: self.sensed.len() });
    }

    /// Each agent's motion, with its list.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Motion, &[Sensed])> {
        let mut start = 0;
        let agents = self.agents.iter();
        agents.map(move |it| (it, &self.sensed[std::mem::replace(&mut start, it.sensed_end)..it.sensed_end]))
    }
}

impl Moving<'_> {
    #[inline]
    fn numbers(&self) -> Numbers {
        let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
        let (mut numbers, pose, centre) = ([0; 42], pose_bits(&self.pose), bits(self.centre));
        numbers[POSE..VELOCITY].copy_from_slice(&pose);
        numbers[VELOCITY..AIM].copy_from_slice(&bits(self.velocity));
        numbers[AIM..TARGET].copy_from_slice(&bits(self.aim));
        if let Some([distance, others @ ..]) = self.target.map(target_numbers) {
            numbers[TARGET_DISTANCE] = distance;
            numbers[TARGET..CENTRE].copy_from_slice(&others);
        }
        for axis in 0..3 {
            numbers[CENTRE + axis] = centre[axis].wrapping_sub(pose[axis]);
        }
        if let Some(eye) = self.eye.as_ref().map(pose_bits) {
            for place in 0..pose.len() {
                numbers[EYE + place] = eye[place].wrapping_sub(pose[place]);
            }
        }
        numbers
    }
}

#[inline]
fn pose_bits(pose: &Pose) -> [u32; 7] {
    let (Vec3 { x, y, z }, [i, j, k, w]) = (pose.translation, pose.rotation.to_array());
    [x, y, z, i, j, k, w].map(f32::to_bits)
}

/// The whole of an agent's frame.
pub(crate) fn in_motion(still: &AgentFrame, numbers: &Numbers, sensed: Vec<Sensed>) -> AgentFrame {
    let plain = |first: usize, place: usize| f32::from_bits(numbers[first + place]);
    let by_pose =
        |first: usize, place: usize| f32::from_bits(numbers[first + place].wrapping_add(numbers[POSE + place]));
    let vector = |read: &dyn Fn(usize, usize) -> f32, first| Vec3::from([0, 1, 2].map(|place| read(first, place)));
    let pose = |read: &dyn Fn(usize, usize) -> f32, first| {
        Pose::from_parts(vector(read, first), Rotation::from_array([3, 4, 5, 6].map(|place| read(first, place))))
    };
    let mut agent = AgentFrame {
        pose: pose(&plain, POSE),
        centre: vector(&by_pose, CENTRE),
        velocity: vector(&plain, VELOCITY),
        aim: vector(&plain, AIM),
        eye: still.eye.map(|_| pose(&by_pose, EYE)),
        sensed,
        ..still.clone()
    };
    if let Some(target) = &mut agent.target {
        let mut own: TargetNumbers = [numbers[TARGET_DISTANCE]; _];
        own[1..].copy_from_slice(&numbers[TARGET..CENTRE]);
        **target = target_with_numbers(target, &own);
    }
    agent
}
