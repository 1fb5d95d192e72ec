//! The game that the samples `camp-1.*` were saved from: its own code, and its world of balls and one wall.

use std::time::Duration;

use hulldown::composed::{self, ComposedBrain, Vocabulary};
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::utility::{Choice, Picker, Plan, Scorer, Status, Thinker};
use hulldown::{FilterContext, HookContext, MachineState, SelectorContext, State, StateMachine, ThreatOp, Turn};
use serde::{Deserialize, Serialize};

/// The game's own file. A field follows each of Hulldown's types, so that none can read too much or too little.
#[derive(Serialize, Deserialize)]
pub(crate) struct File {
    pub ai: Ai,
    pub agents: Vec<(AgentId, Agent)>,
    pub positions: Vec<Vec3>,
}

pub(crate) struct Camp {
    pub ai: Ai,
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
}

impl Camp {
    /// With the game's own code, and no agent yet.
    pub(crate) fn new(mut ai: Ai, positions: &[Vec3]) -> Self {
        let (mut bodies, mut colliders) = (RigidBodySet::new(), ColliderSet::new());
        colliders.insert(ColliderBuilder::cuboid(0.5, 50.0, 50.0).translation(Vec3::X * 20.0));
        for &position in positions {
            let body = bodies.insert(RigidBodyBuilder::kinematic_position_based().translation(position));
            colliders.insert_with_parent(ColliderBuilder::ball(0.5), body, &mut bodies);
        }
        add_code(&mut ai);
        Self { ai, bodies, colliders }
    }

    pub(crate) fn id(&self, name: &str) -> AgentId {
        self.ai.roster().iter().find(|member| member.profile().name.as_deref() == Some(name)).unwrap().id()
    }

    pub(crate) fn put(&mut self, name: &str, position: Vec3) {
        let body = self.ai.sensors().body(self.id(name)).unwrap();
        self.bodies[body].set_translation(position, true);
    }

    pub(crate) fn run(&mut self, ticks: u32) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            self.ai.update(&self.bodies, &self.colliders, Duration::from_millis(100));
            events.extend_from_slice(self.ai.events());
        }
        events
    }

    /// What the game does after the save.
    pub(crate) fn go_on(&mut self) -> Vec<Event> {
        let mut events = self.run(25);
        self.put("thief", Vec3::new(9.0, 0.0, -3.0));
        self.ai.threat(ThreatCommand::evade(self.id("wolf"))).unwrap_err();
        self.ai.cursor_next(self.id("sentry"));
        events.extend(self.run(45));
        events
    }
}

/// An agent in which no setting has its default.
pub(crate) fn with_every_setting(rival: AgentId, turret: RigidBodyHandle) -> Agent {
    let time = Duration::from_millis;
    let sight = Sight::new().range(35.0).lose_range(38.0).fov_degrees(300.0).vertical_fov_degrees(100.0).near(2.0);
    let target = Targeting::new()
        .candidates(Candidates::Pool)
        .selector(Selector::aware(AwarenessState::Lost, Selector::fixed("quick")))
        .lose_internal(time(4500))
        .lose_external(time(9000))
        .fire_range(14.0)
        .switch_when_hidden(true)
        .retarget_every(time(1300))
        .switch_margin(0.7)
        .pinned(true)
        .roles(true)
        .initial_target(rival)
        .auto_engage(true);
    let awareness = Awareness::new().detect_time(time(600)).decay_time(time(2500)).forget_after(time(3500));
    Agent::new()
        .name("duellist")
        .team(3)
        .player(true)
        .filter(Filter::LIVING | Filter::DYING | Filter::OPPONENT)
        .custom_filter("unhooded")
        .tags(["proud"])
        .visibility(0.5)
        .user_data(77)
        .random_stream(5)
        .free_for_all(true)
        .ignore_player(true)
        .ignore_neutrals(true)
        .excluded_teams([7])
        .hostile_teams([2, 9])
        .fight_only(rival)
        .part(turret)
        .sight(sight.line_of_sight(false).eye([0.0, 0.25, 0.0]).mounted_on(turret).interval(time(300)))
        .hearing(Hearing::new().range(22.0).muffle(0.25))
        .sight_points(vec![Vec3::Y * 0.25])
        .blocks_sight(true)
        .target(target)
        .awareness(awareness.suspicious_at(0.4).always_aware(true))
        .stare(Stare::new().enabled(false).interval(time(200)).half_angle_degrees(20.0).time(time(1500)))
        .radio(Radio::new().range(3.0).every(time(700)))
        .registered(true)
        .brain("sentry")
}

fn add_code(ai: &mut Ai) {
    let has_tag = |context: &FilterContext<'_>, tag: &str| context.other().profile().tags.iter().any(|it| **it == *tag);
    ai.add_filter("unhooded", move |context: &FilterContext<'_>| context.passes_flags() && !has_tag(context, "hooded"));
    ai.add_filter("flags", |context: &FilterContext<'_>| context.passes_flags());
    ai.add_selector("last", |context: &mut SelectorContext<'_>| context.candidates().last().map(|it| it.agent()));
    ai.edit_threat(|book, _| {
        book.add_hook("no evading", |context: &mut HookContext<'_, AgentId>| {
            if context.op() == ThreatOp::Evade {
                context.cancel("leashed");
            }
        });
    });
    ai.add_brain("signalman", Signalman::new());

    let mut words = Vocabulary::<u32>::new();
    words.add_action("bark", |it| {
        *it.memory += 1;
        Status::Success
    });
    let action = |text| Plan::action(words.action(text).unwrap());
    let sleep = Choice::new("sleep", Scorer::fixed(0.1), action("idle"));
    let bark = Choice::new("bark", Scorer::fixed(0.9), action("bark")).cooldown(Duration::from_secs(4));
    let sniff = Scorer::input(words.input("exposure").unwrap()).weight(0.5);
    let sniff = Choice::new("sniff", sniff, Plan::sequence([action("wait(1)"), action("wait(9)")]));
    let dog = Thinker::builder(Picker::Highest).choice(sleep).choice(bark).choice(sniff.for_each_target(true));
    ai.add_brain("dog", ComposedBrain::utility(dog.build().unwrap()));

    let to = |state, when| composed::Transition::to(state).when(words.condition(when).unwrap());
    let watch = composed::State::new("watch").transition(to("combat", "has_target"));
    let warn = composed::State::new("warn").plan(Plan::sequence([action("bark"), action("wait(3)")]));
    let combat = composed::State::new("combat")
        .plan(Plan::join([action("aim"), action("drive(0.5, -0.25)"), action("fire")]))
        .child(warn.transition(to("shoot", "done")))
        .child(composed::State::new("shoot"));
    ai.add_brain("picket", ComposedBrain::machine([watch, combat], []).unwrap());
}

type Action = fn(&mut (), &mut Turn<'_>);

/// Asks for its next state, and for a hold on its target, on the tick of the save.
struct Signalman(StateMachine<fn(&()) -> bool, Action>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct SignalmanMemory {
    machine: MachineState,
}

impl Signalman {
    const WAIT: Duration = Duration::from_millis(1900);

    fn new() -> Self {
        let ask: Action = |(), turn| {
            if turn.time_in_state() >= Self::WAIT {
                turn.go_to("wave").unwrap();
            }
        };
        let states = [State::new("wait").on_update(ask), State::new("sleep"), State::new("wave")];
        Self(StateMachine::new(states, []).unwrap())
    }
}

impl Brain for Signalman {
    type Memory = SignalmanMemory;

    fn think(&self, memory: &mut SignalmanMemory, context: &mut BrainContext<'_>) {
        let state = &mut memory.machine;
        let change = self.0.step(state, &context.clock(), &mut ());
        context.follow_machine(&self.0, state, change);
        if context.clock().time() == Self::WAIT {
            context.hold_target();
        }
    }
}
