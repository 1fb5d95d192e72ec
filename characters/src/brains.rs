//! The two brains for people.

use std::sync::LazyLock;
use std::time::Duration;

use hulldown::composed::{ComposedBrain, ComposedMemory, Vocabulary};
use hulldown::internal::table::{self, Does, State};
use hulldown::{
    Agent, Ai, Awareness, Brain, BrainContext, Chart, Filter, Hearing, Memory, Notice, Radio, Sight, Stare, Targeting,
    Zone,
};

const GUARD: &[State] = &[
    State {
        ways_out: &[("chase", "has_target", 0.0), ("alarm", "noticed_body", 0.0)],
        inner: &[
            State { ways_out: &[("pause", "has_noise", 0.0)], ..State::new("patrol", &["keep_post(1)", "look_about"]) },
            State {
                ways_out: &[("pause", "has_noise", 0.0), ("patrol", "not has_noise", 30.0)],
                ..State::new("alert", &["keep_post(1.4)", "look_about"])
            },
            State {
                ways_out: &[("answer", "investigating(alarm)", 0.0), ("investigate", "not has_target", 1.2)],
                ..State::new("pause", &["look_about"])
            },
            State {
                ways_out: &[("look_round", "not has_noise", 0.0)],
                ..State::new("investigate", &["investigate", "look_about"])
            },
            State {
                ways_out: &[
                    ("investigate", "has_noise", 0.5),
                    ("alert", "done and time_since(alarm) < 120", 0.0),
                    ("patrol", "done", 0.0),
                ],
                ..State::new("look_round", &["turn_round"])
            },
            State {
                enter: Some("note_time(alarm)"),
                ways_out: &[("investigate", "not has_target", 0.3)],
                ..State::new("answer", &["look_about"])
            },
            State {
                does: Does::InTurn(&["note_time(alarm)", "raise_alarm"]),
                ways_out: &[("investigate", "done", 0.0)],
                ..State::new("alarm", &[])
            },
        ],
        ..State::new("calm", &[])
    },
    State {
        exit: Some("note_time(alarm)"),
        ways_out: &[("alert", "not has_target", 0.0)],
        inner: &[
            State {
                ways_out: &[("fight", "can_strike", 0.0), ("search", "been_there and not target_sensed", 0.0)],
                ..State::new("chase", &["close_in", "attack"])
            },
            State { ways_out: &[("chase", "not can_strike", 0.5)], ..State::new("fight", &["close_in", "attack"]) },
            State {
                ways_out: &[("chase", "target_sensed or not been_there or time_hidden < 0.1", 0.2)],
                ..State::new("search", &["search"])
            },
        ],
        ..State::new("hunt", &[])
    },
];

const MAY_ATTACK: &str = "role(attacker) or not has_role";

const BRAWLER: &[State] = &[
    State {
        ways_out: &[("attack", "has_target", 0.0)],
        inner: &[
            State { ways_out: &[("investigate", "has_noise", 0.0)], ..State::new("patrol", &["keep_post(1)"]) },
            State { ways_out: &[("patrol", "done or failed", 0.0)], ..State::new("investigate", &["investigate"]) },
        ],
        ..State::new("calm", &["look_about"])
    },
    State {
        ways_out: &[("patrol", "not has_target", 0.0)],
        inner: &[
            State {
                ways_out: &[
                    ("circle", "has_role and not role(attacker)", 0.0),
                    ("search", "been_there and has_last_known", 0.5),
                ],
                ..State::new("attack", &["close_in", "attack"])
            },
            State {
                ways_out: &[("attack", MAY_ATTACK, 0.0), ("search", "time_hidden > 3", 0.5)],
                ..State::new("circle", &["keep_station", "aim"])
            },
            State {
                ways_out: &[("attack", "target_sensed or time_hidden < 0.1", 0.2)],
                ..State::new("search", &["search"])
            },
        ],
        ..State::new("combat", &[])
    },
];

/// A person's brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conduct {
    /// It keeps its post or patrol, looks into what it notices, raises the alarm at a body, chases and searches.
    Guard,
    /// One of a pack. It closes in and strikes while it has the role `attacker` or none, and otherwise circles.
    Brawler,
}

impl Conduct {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Guard, Self::Brawler];

    /// Adds the brains under their names, unless the game has taken a name for a brain of its own.
    ///
    /// [`Crowd::spawn`](crate::Crowd::spawn) does this. Do it yourself before loading a save into a fresh `Ai`.
    pub fn add_all(ai: &mut Ai) {
        for &conduct in Self::ALL {
            if !ai.brain_names().any(|name| name == conduct.name()) {
                ai.add_brain(conduct.name(), conduct);
            }
        }
    }

    /// `guard` or `brawler`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Guard => "guard",
            Self::Brawler => "brawler",
        }
    }

    /// An agent with this brain, and the senses and handler that suit it. Give it a team.
    pub fn agent(self) -> Agent {
        let seconds = Duration::from_secs;
        let targeting = Targeting::new().switch_when_hidden(true);
        let agent = Agent::new().brain(self.name()).memory(Memory::new()).radio(Radio::new().range(60.0));
        if self == Self::Brawler {
            return agent
                .sight(Sight::new().range(25.0))
                .hearing(Hearing::new().range(20.0))
                .stare(Stare::new())
                .target(targeting.roles(true).auto_engage(true).lose_internal(seconds(15)).lose_external(seconds(15)));
        }
        let corner_of_the_eye = Zone::new().fov_degrees(190.0).range(10.0).gain(0.4);
        let mut agent = agent
            .sight(Sight::new().range(25.0).fov_degrees(110.0).near(1.2).zones([corner_of_the_eye]))
            .hearing(Hearing::new().range(20.0))
            .awareness(Awareness::new().detect_time(Duration::from_millis(700)).alert_gain(4.0))
            .target(targeting.lose_internal(seconds(120)).lose_external(seconds(120)));
        agent.senses.notice = Some(Notice::new().filter(Filter::DEAD | Filter::DYING | Filter::ALLY).tags(["*"]));
        agent
    }

    /// Its decisions, as a `[[brain]]` of that name for a scene or a profile.
    pub fn to_toml(self, name: &str) -> String {
        table::to_toml(self.states(), name)
    }

    fn states(self) -> &'static [State] {
        match self {
            Self::Guard => GUARD,
            Self::Brawler => BRAWLER,
        }
    }

    fn composed(self) -> &'static ComposedBrain {
        static ALL: LazyLock<Vec<ComposedBrain>> = LazyLock::new(|| {
            let mut words = Vocabulary::new();
            crate::words::add_words(&mut words);
            Conduct::ALL.iter().map(|conduct| table::brain(conduct.states(), &words)).collect()
        });
        &ALL[self as usize]
    }
}

impl Brain for Conduct {
    type Memory = ComposedMemory;

    fn think(&self, memory: &mut ComposedMemory, context: &mut BrainContext<'_>) {
        self.composed().think(memory, context);
    }

    fn stop(&self, memory: &mut ComposedMemory, context: &mut BrainContext<'_>) {
        self.composed().stop(memory, context);
    }

    fn chart(&self) -> Option<Chart> {
        self.composed().chart()
    }
}
