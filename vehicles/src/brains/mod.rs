//! The three tank brains.

mod assault;
mod defensive;
mod parts;
mod tactical;

use std::sync::LazyLock;
use std::time::Duration;

use hulldown::utility::{Breakdown, ThinkerState};
use hulldown::{
    Agent, AgentId, Ai, Awareness, Brain, BrainContext, Chart, Hearing, MachineState, Radio, Sight, Targeting,
};

use self::parts::BrainDefinition;
use crate::briefing::Movement;
use crate::crew::Crew;

/// A tank's brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tactics {
    /// It patrols, looks into noises, closes in and circles, and hunts a target that hides.
    Assault,
    /// It fires, backs into cover while it reloads or is hurt, and comes out again.
    Defensive,
    /// It senses through walls, keeps its distance, flanks, and calls its friends in by radio.
    Tactical,
}

impl Tactics {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Assault, Self::Defensive, Self::Tactical];

    /// Adds the brains under their names, unless the game has taken a name for a brain of its own.
    ///
    /// [`Fleet::spawn`](crate::Fleet::spawn) does this. Do it yourself before loading a save into a fresh `Ai`.
    pub fn add_all(ai: &mut Ai) {
        for &tactics in Self::ALL {
            if !ai.brain_names().any(|name| name == tactics.name()) {
                ai.add_brain(tactics.name(), tactics);
            }
        }
    }

    /// `assault`, `defensive` or `tactical`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Assault => "assault",
            Self::Defensive => "defensive",
            Self::Tactical => "tactical",
        }
    }

    /// An agent with this brain, and the senses and handler that suit it. Give it a team.
    pub fn agent(self) -> Agent {
        let seconds = Duration::from_secs;
        let targeting = Targeting::new().switch_when_hidden(true).lose_external(seconds(20));
        let agent = Agent::new().brain(self.name());
        if self == Self::Tactical {
            let sensor = Sight::new().range(75.0).line_of_sight(false);
            return agent.sight(sensor).target(targeting.lose_internal(seconds(8))).radio(Radio::new());
        }
        agent
            .sight(Sight::new().range(80.0).fov_degrees(140.0).near(15.0))
            .hearing(Hearing::new())
            .awareness(Awareness::new().detect_time(Duration::from_millis(250)))
            .target(targeting.lose_internal(seconds(if self == Self::Assault { 15 } else { 10 })))
            // It listens, and leaves the calling to the tactical tank.
            .radio(Radio::new().range(0.0))
    }

    /// How it moves in a fight, unless its [`Briefing`](crate::Briefing) says otherwise.
    pub fn movement(self) -> Movement {
        match self {
            Self::Assault => Movement::new().circle(0.6),
            Self::Defensive | Self::Tactical => Movement::new().distance(50.0),
        }
    }

    fn definition(self) -> &'static BrainDefinition {
        static ASSAULT: LazyLock<BrainDefinition> = LazyLock::new(assault::definition);
        static DEFENSIVE: LazyLock<BrainDefinition> = LazyLock::new(defensive::definition);
        static TACTICAL: LazyLock<BrainDefinition> = LazyLock::new(tactical::definition);
        match self {
            Self::Assault => &ASSAULT,
            Self::Defensive => &DEFENSIVE,
            Self::Tactical => &TACTICAL,
        }
    }
}

/// What a brain of [`Tactics`] remembers.
#[derive(Clone, Debug, Default)]
pub struct TacticsMemory {
    pub(crate) crew: Crew,
    pub(crate) machine: MachineState,
    pub(crate) thinker: ThinkerState<AgentId>,
}

impl Brain for Tactics {
    type Memory = TacticsMemory;

    fn think(&self, memory: &mut TacticsMemory, context: &mut BrainContext<'_>) {
        let (BrainDefinition { machine, thinker }, clock) = (self.definition(), context.clock());
        let mut breakdown = context.layer(crate::layers::TANK).map(|_| Breakdown::new());
        let change = memory.crew.act(context, &self.movement(), |tank| {
            match (thinker.as_ref().filter(|_| tank.has_target()), &mut breakdown) {
                (Some(thinker), Some(breakdown)) => {
                    _ = thinker.tick_explained(&mut memory.thinker, tank, clock.time(), breakdown)
                }
                (Some(thinker), None) => _ = thinker.tick(&mut memory.thinker, tank, clock.time()),
                (None, _) => memory.thinker = ThinkerState::new(),
            }
            machine.step(&mut memory.machine, &clock, tank)
        });
        context.follow_machine(machine, &memory.machine, change);
        if let Some((breakdown, layer)) = breakdown.zip(context.layer(crate::layers::TANK)) {
            layer.breakdown(&breakdown);
        }
    }

    fn stop(&self, memory: &mut TacticsMemory, context: &mut BrainContext<'_>) {
        // Another brain may take over the same target, and must not inherit a hold on it.
        if self.definition().machine.current(&memory.machine).is_some_and(|state| matches!(state, "hide" | "peek")) {
            context.release_target();
        }
        *memory = TacticsMemory::default();
    }

    fn chart(&self) -> Option<Chart> {
        Some(self.definition().machine.chart())
    }
}
