//! What the three brains are put together from.

use std::time::Duration;

use hulldown::utility::{Actions, Inputs, Status, Step, Thinker};
use hulldown::{AgentId, State, StateMachine, Transition, Turn};

use crate::skills::{Stance, Tank};

/// The least time in a state whose reason could be gone as soon as it is entered.
pub(super) const MIN_STATE_TIME: Duration = Duration::from_millis(500);

pub(super) type Guard = fn(&Tank<'_>) -> bool;
pub(super) type Action = fn(&mut Tank<'_>, &mut Turn<'_>);

/// A brain: states, and where there is a real choice, the scores that its guards go by.
pub(super) struct BrainDefinition {
    pub(super) machine: StateMachine<Guard, Action>,
    pub(super) thinker: Option<Thinker<ScoreInput, Stance>>,
}

pub(super) fn state(name: &str) -> State<Guard, Action> {
    State::new(name)
}

pub(super) fn to(state: &str, why: &str, guard: Guard) -> Transition<Guard> {
    Transition::to(state).when(why, guard)
}

/// The state around all that a tank does while it has a target.
pub(super) fn combat() -> State<Guard, Action> {
    state("combat").transition(to("patrol", "it has no target", |tank| !tank.has_target()))
}

/// What scores are made from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ScoreInput {
    ReloadLeft,
    Health,
    SinceHit,
    CoverDistance,
    WithoutShot,
    /// As a share of the distance that it keeps.
    Distance,
    /// Seconds in its firing position; infinite until it is there. One that circles is always in a new one.
    InPosition,
}

impl Inputs for Tank<'_> {
    type Input = ScoreInput;
    type Target = AgentId;

    fn read(&self, input: &ScoreInput, _: Option<AgentId>) -> f32 {
        match input {
            ScoreInput::ReloadLeft => self.now.reload,
            ScoreInput::Health => self.now.health,
            ScoreInput::SinceHit => self.seconds_since_hit(),
            ScoreInput::CoverDistance => self.cover_distance(),
            ScoreInput::WithoutShot => self.seconds_without_shot(),
            ScoreInput::Distance => self.target_distance() / self.kept_distance(),
            ScoreInput::InPosition if self.movement.circle > 0.0 => 0.0,
            ScoreInput::InPosition => self.seconds_in_position().unwrap_or(f32::INFINITY),
        }
    }
}

impl Actions for Tank<'_> {
    type Action = Stance;

    fn run(&mut self, stance: &Stance, _: &Step<AgentId>) -> Status {
        self.stance = Some(*stance);
        Status::Running
    }
}
