//! The three tank brains.

mod tables;

use std::sync::LazyLock;
use std::time::Duration;

use hulldown::composed::{ComposedBrain, ComposedMemory};
use hulldown::{Agent, Ai, Awareness, Brain, BrainContext, Chart, Hearing, Memory, Radio, Sight, Targeting};

use crate::crew::Crew;
use hulldown::Movement;
use hulldown::internal::table::{self, State};

/// How far the radios of an assault and a defensive tank reach, in metres.
const RADIO_RANGE: f32 = 150.0;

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
        let agent = Agent::new().brain(self.name()).memory(Memory::new());
        if self == Self::Tactical {
            let sensor = Sight::new().range(75.0).line_of_sight(false).dark(1.0);
            return agent.sight(sensor).target(targeting.lose_internal(seconds(8))).radio(Radio::new().share(true));
        }
        agent
            .sight(Sight::new().range(80.0).fov_degrees(140.0).near(15.0))
            .hearing(Hearing::new())
            .awareness(Awareness::new().detect_time(Duration::from_millis(250)))
            .target(targeting.lose_internal(seconds(if self == Self::Assault { 15 } else { 10 })))
            .radio(Radio::new().range(RADIO_RANGE).share(true))
    }

    /// How it moves in a fight, unless its [`Briefing`](crate::Briefing) says otherwise.
    pub fn movement(self) -> Movement {
        match self {
            Self::Assault => Movement::new().circle(0.6),
            Self::Defensive | Self::Tactical => Movement::new().distance(50.0),
        }
    }

    /// Its decisions, as a `[[brain]]` of that name for a scene or a profile. They are made of the words of a [`Crew`].
    pub fn to_toml(self, name: &str) -> String {
        table::to_toml(self.states(), name)
    }

    fn states(self) -> &'static [State] {
        match self {
            Self::Assault => tables::ASSAULT,
            Self::Defensive => tables::DEFENSIVE,
            Self::Tactical => tables::TACTICAL,
        }
    }

    fn composed(self) -> &'static ComposedBrain<Crew> {
        static ALL: LazyLock<Vec<ComposedBrain<Crew>>> = LazyLock::new(|| {
            Tactics::ALL.iter().map(|tactics| table::brain(tactics.states(), &Crew::vocabulary())).collect()
        });
        &ALL[self as usize]
    }
}

/// What a brain of [`Tactics`] remembers.
#[derive(Clone, Debug, Default)]
pub struct TacticsMemory(pub(crate) ComposedMemory<Crew>);

impl Brain for Tactics {
    type Memory = TacticsMemory;

    fn think(&self, memory: &mut TacticsMemory, context: &mut BrainContext<'_>) {
        memory.0.words.usual = self.movement();
        self.composed().think(&mut memory.0, context);
    }

    fn stop(&self, memory: &mut TacticsMemory, context: &mut BrainContext<'_>) {
        self.composed().stop(&mut memory.0, context);
    }

    fn chart(&self) -> Option<Chart> {
        self.composed().chart()
    }
}
