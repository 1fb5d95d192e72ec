use std::borrow::Cow;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::{AgentId, Filter, Life, Profile, Vec3, settings};
use hulldown_handler::{Awareness, Handling, Memory, Radio, Stare, Targeting};
use hulldown_sensors::{Hearing, Jammer, Mount, Notice, Probe, Senses, Sensor, Sight};
use rapier3d::dynamics::RigidBodyHandle;

settings! {
    @stored(first 5, before brain)
    /// All the settings of an agent, for [`Ai::spawn`](crate::Ai::spawn).
    ///
    /// `Agent::new()` can be sensed and targeted, and does nothing itself. It pays only for the parts that it is given.
    ///
    /// ```
    /// # use hulldown::prelude::*;
    /// let guard = Agent::new().team(1).sight(Sight::new().fov_degrees(120.0)).brain("sentry");
    /// assert_eq!(guard.profile.team, Some(1));
    /// ```
    pub struct Agent {
        /// Who it is, and whom it cares about.
        profile: Profile = Profile::new() => Key::flat(),
        /// What it senses with, and how it is sensed.
        senses: Senses = Senses::new() => Key::flat(),
        /// How it chooses and keeps a target.
        handling: Handling = Handling::new() => Key::flat(),
        /// Whether it is in the target pool. Default: false.
        registered: bool = false,
        /// The name of its [`Brain`](crate::Brain): `"sentry"`, or one that was added. Default: none.
        brain(some Arc<str>): Option<Arc<str>> = None,
        /// Whether `AiWorld::spawn` gives it the senses that go with its brain, for each that it lacks. Default: true.
        inherits_senses: bool = true,
        /// The time between the turns on which its brain thinks. Default: 0, for every tick.
        ///
        /// Its orders stand meanwhile. It also thinks at once when an event happens to it, such as a hit or a new target.
        think_interval: Duration = Duration::ZERO => Key::seconds().slider_end(1.0),
    }
}

/// An agent's settings while [`Ai::edit`](crate::Ai::edit) changes them. It has the setters and parts of an [`Agent`], and
/// converts to and from one. Only a part that is changed is copied and checked.
#[derive(Clone, Debug)]
pub struct AgentEdit<'a> {
    /// Who it is, and whom it cares about.
    pub profile: CopyOnWrite<'a, Profile>,
    /// What it senses with, and how it is sensed.
    pub senses: CopyOnWrite<'a, Senses>,
    /// How it chooses and keeps a target.
    pub handling: CopyOnWrite<'a, Handling>,
    /// The name of its [`Brain`](crate::Brain).
    pub brain: Option<Arc<str>>,
    /// The time between the turns on which its brain thinks.
    pub think_interval: Duration,
    pub(crate) registration: Registration<'a>,
}

/// Whether an agent is in the target pool.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Registration<'a> {
    /// As it was. The pool may be long, so it is searched only if somebody asks.
    Unchanged {
        agent: AgentId,
        pool: &'a [AgentId],
    },
    Set(bool),
}

/// A part of an [`AgentEdit`]. It is read and written like the part itself, which is copied at the first write.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct CopyOnWrite<'a, T: Clone>(pub(crate) Cow<'a, T>);

impl<T: Clone + PartialEq> CopyOnWrite<'_, T> {
    /// The new value, unless it equals `before`.
    pub(crate) fn changed_from(self, before: &T) -> Option<T> {
        match self.0 {
            Cow::Owned(now) if now != *before => Some(now),
            _ => None,
        }
    }
}

impl<T: Clone> Deref for CopyOnWrite<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for CopyOnWrite<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.to_mut()
    }
}

impl From<Agent> for AgentEdit<'_> {
    fn from(Agent { profile, senses, handling, registered, brain, think_interval, .. }: Agent) -> Self {
        Self {
            profile: CopyOnWrite(Cow::Owned(profile)),
            senses: CopyOnWrite(Cow::Owned(senses)),
            handling: CopyOnWrite(Cow::Owned(handling)),
            brain,
            think_interval,
            registration: Registration::Set(registered),
        }
    }
}

impl From<AgentEdit<'_>> for Agent {
    fn from(edit: AgentEdit<'_>) -> Self {
        Self {
            profile: edit.profile.0.into_owned(),
            senses: edit.senses.0.into_owned(),
            handling: edit.handling.0.into_owned(),
            registered: match edit.registration {
                Registration::Unchanged { agent, pool } => pool.contains(&agent),
                Registration::Set(registered) => registered,
            },
            brain: edit.brain,
            inherits_senses: true,
            think_interval: edit.think_interval,
        }
    }
}

impl AgentEdit<'_> {
    /// Whether it is in the target pool.
    #[must_use]
    pub fn registered(self, registered: bool) -> Self {
        Self { registration: Registration::Set(registered), ..self }
    }

    /// The name of its [`Brain`](crate::Brain): `"sentry"`, or one that was added.
    #[must_use]
    pub fn brain(self, brain: impl Into<Arc<str>>) -> Self {
        Self { brain: Some(brain.into()), ..self }
    }

    /// The time between the turns on which its brain thinks. See [`Agent::think_interval`].
    #[must_use]
    pub fn think_interval(self, think_interval: Duration) -> Self {
        Self { think_interval, ..self }
    }
}

/// Setters that reach into a part of the agent, so that a caller need not build the part.
macro_rules! shorthands {
    ($($setters:tt)*) => {
        impl Agent {
            shorthand_setters! { $($setters)* }
        }

        impl AgentEdit<'_> {
            shorthand_setters! { $($setters)* }
        }
    };
}

macro_rules! shorthand_setters {
    ($($(#[doc = $doc:literal])* $name:ident $(($($mode:tt)+))?: $type:ty => $($place:ident).+;)*) => {
        $(settings!(@setter $(#[doc = $doc])* $name $(($($mode)+))?: $type => $($place).+);)*

        /// Adds a further body, such as a turret. Its colliders are sensed as this agent, and never block its sight.
        #[must_use]
        pub fn part(mut self, body: RigidBodyHandle) -> Self {
            self.senses.parts.push(body);
            self
        }

        /// Adds a mount, which is a part that turns by itself.
        #[must_use]
        pub fn mount(mut self, mount: Mount) -> Self {
            self.senses.mounts.push(mount);
            self
        }

        /// Binds the mount of that name to a body that the game turns itself. See [`Senses::bind_mount`].
        #[must_use]
        pub fn bind_mount(mut self, name: impl Into<Arc<str>>, body: RigidBodyHandle) -> Self {
            let senses: &mut Senses = &mut self.senses;
            *senses = std::mem::take(senses).bind_mount(name, body);
            self
        }

        /// Adds a sensor. An agent with any sensor has a target handler, and with one that has an error also a memory.
        #[must_use]
        pub fn sensor(mut self, sensor: Sensor) -> Self {
            self.senses.sensors.push(sensor);
            self
        }

        /// Adds a fan of rays that measure distances.
        #[must_use]
        pub fn probe(mut self, probe: Probe) -> Self {
            self.senses.probes.push(probe);
            self
        }

        /// What the ranges of the sensors of one band are multiplied by, for sensing this agent. Default: 1.
        #[must_use]
        pub fn signature(mut self, band: impl Into<Arc<str>>, factor: f32) -> Self {
            self.senses.signature.insert(band.into(), factor);
            self
        }
    };
}

shorthands! {
    /// What the visualizer and explanations call it.
    name(some Arc<str>): Option<Arc<str>> => profile.name;
    /// Its team, from 0 to 254. Team 0 is the players'. Default: none.
    team(into): Option<u8> => profile.team;
    /// Whether it counts as a player for `ignore_player`. Default: false.
    player: bool => profile.player;
    /// Whether it lives. Default: living.
    life: Life => profile.life;
    /// Whom it senses and targets. Default: living opponents.
    filter: Filter => profile.filter;
    /// The name of a filter that was added with [`Ai::add_filter`](crate::Ai::add_filter), which has the last word.
    custom_filter(some Arc<str>): Option<Arc<str>> => profile.custom_filter;
    /// Labels that selectors can look for.
    tags(each Arc<str>): Vec<Arc<str>> => profile.tags;
    /// A factor in the clarity at which others see it. Default: 1.
    visibility: f32 => profile.visibility;
    /// Any number of the game's, such as its entity.
    user_data: u64 => profile.user_data;
    /// Which random stream it draws from. See [`Profile::random_stream`].
    random_stream(into): Option<u64> => profile.random_stream;
    /// Whether it fights its own team too. Default: false.
    free_for_all: bool => profile.rules.free_for_all;
    /// Whether it leaves team 0 and every `player` alone. Default: false.
    ignore_player: bool => profile.rules.ignore_player;
    /// Whether it leaves those without a team alone. Default: false.
    ignore_neutrals: bool => profile.rules.ignore_neutrals;
    /// Teams that it leaves alone.
    excluded_teams(into): Vec<u8> => profile.rules.excluded_teams;
    /// If not empty, the only teams that it fights.
    hostile_teams(into): Vec<u8> => profile.rules.hostile_teams;
    /// The only agent that it fights, whatever the other rules say.
    fight_only(into): Option<AgentId> => profile.rules.fight_only;
    /// Its sight. An agent with sight has a target handler even if it is given none.
    sight(into): Option<Sight> => senses.sight;
    /// The bodies, clues and noises that it notices without fighting them.
    notice(into): Option<Notice> => senses.notice;
    /// What it jams.
    jammer(into): Option<Jammer> => senses.jammer;
    /// Whether it senses whoever it is in contact with.
    touch: bool => senses.touch;
    /// Its hearing.
    hearing(into): Option<Hearing> => senses.hearing;
    /// The points by which others see it, in its body's frame. Default: its centre, its top and both sides.
    sight_points(some Vec<Vec3>): Option<Vec<Vec3>> => senses.sight_points;
    /// Whether it hides what is behind it, as a tank does. Default: false.
    blocks_sight: bool => senses.blocks_sight;
    /// Its target handler.
    target(into): Option<Targeting> => handling.target;
    /// Meters that must fill before it knows what it senses.
    awareness(into): Option<Awareness> => handling.awareness;
    /// A feeling for being aimed at by its target.
    stare(into): Option<Stare> => handling.stare;
    /// A radio, to send and receive signals.
    radio(into): Option<Radio> => handling.radio;
    /// A memory of others besides its target.
    memory(into): Option<Memory> => handling.memory;
}
