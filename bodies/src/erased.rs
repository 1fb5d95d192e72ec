//! Hides each kind's own types, so that one world can run, clone and save them all.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use hulldown_ai::composed::{BodyMemory, Vocabulary};
use hulldown_ai::{Agent, Ai, BrainContext, Layer, Movement, Orders};
use hulldown_core::internal::fetch;
use hulldown_core::message_pack;
use hulldown_core::{Chart, Error, Vec3};
use hulldown_sensors::Mount;
use rapier3d::prelude::{Pose, RigidBodyHandle};

use crate::briefs::OwnBody;
use crate::kind::{BodyKind, Traits};
use crate::physics::Part;
use crate::skills::{Remembered, SharedMemory, Skills, add_common_words, lend_mind};
use crate::solids::Solids;
use crate::step::StepContext;
use crate::weapons::Weapon;

type Encoded = Result<Vec<u8>, rmp_serde::encode::Error>;

/// The settings of a body of any kind.
pub(crate) trait AnyKind: Any + Debug + Send + Sync {
    fn name(&self) -> &'static str;
    fn mounts(&self) -> &'static [(&'static str, usize)];
    fn add_to(&self, kinds: &mut Kinds, ai: &mut Ai) -> Result<(), Error>;
    fn check_settings(&self) -> Result<(), Error>;
    fn all_traits(&self) -> Traits;
    fn all_parts(&self) -> Vec<Part>;
    fn first_weapon(&self) -> Option<Weapon>;
    fn turret_mount(&self) -> Option<Mount>;
    fn usual_brain(&self) -> Option<&'static str>;
    fn standing_pose(&self, pose: Pose, solids: &Solids<'_>) -> Pose;
    fn senses_for(&self, brain: &str) -> Agent;
    fn movement_for(&self, brain: &str) -> Movement;
    fn equip_agent(&self, agent: &mut Agent, parts: &[RigidBodyHandle]);
    fn damage_share(&self, facing: Vec3, way: Vec3) -> f32;
    fn start(self: Arc<Self>, pose: Pose, seed: u64) -> Box<dyn AnyBody>;
    fn resume(self: Arc<Self>, state: &[u8]) -> Result<Box<dyn AnyBody>, message_pack::Error>;
    fn encode(&self) -> Encoded;
    fn read_shared(&self, memory: &BodyMemory, read: &mut dyn FnMut(&SharedMemory));
    fn lend_skills<'c>(
        &self,
        body: OwnBody<'c>,
        context: &mut BrainContext<'c>,
        memory: &mut BodyMemory,
        observes: bool,
        run: &mut dyn FnMut(&mut dyn Skills),
    );
}

impl<K: BodyKind> AnyKind for K {
    fn name(&self) -> &'static str {
        K::NAME
    }

    fn mounts(&self) -> &'static [(&'static str, usize)] {
        K::MOUNTS
    }

    fn add_to(&self, kinds: &mut Kinds, ai: &mut Ai) -> Result<(), Error> {
        kinds.add::<K>(ai)
    }

    fn check_settings(&self) -> Result<(), Error> {
        self.check()
    }

    fn all_traits(&self) -> Traits {
        self.traits()
    }

    fn first_weapon(&self) -> Option<Weapon> {
        self.weapon()
    }

    fn turret_mount(&self) -> Option<Mount> {
        self.turret()
    }

    fn usual_brain(&self) -> Option<&'static str> {
        K::USUAL_BRAIN
    }

    fn all_parts(&self) -> Vec<Part> {
        self.parts()
    }

    fn standing_pose(&self, pose: Pose, solids: &Solids<'_>) -> Pose {
        self.stand(pose, solids)
    }

    fn senses_for(&self, brain: &str) -> Agent {
        K::default_senses(brain)
    }

    fn movement_for(&self, brain: &str) -> Movement {
        K::default_movement(brain)
    }

    fn equip_agent(&self, agent: &mut Agent, parts: &[RigidBodyHandle]) {
        self.equip(agent, parts);
    }

    fn damage_share(&self, facing: Vec3, way: Vec3) -> f32 {
        self.share_taken(facing, way)
    }

    fn start(self: Arc<Self>, pose: Pose, seed: u64) -> Box<dyn AnyBody> {
        Box::new(WithState { state: self.new_state(pose, seed), kind: self })
    }

    fn resume(self: Arc<Self>, state: &[u8]) -> Result<Box<dyn AnyBody>, message_pack::Error> {
        Ok(Box::new(WithState { state: message_pack::read(state)?, kind: self }))
    }

    fn encode(&self) -> Encoded {
        rmp_serde::to_vec_named(self)
    }

    fn read_shared(&self, memory: &BodyMemory, read: &mut dyn FnMut(&SharedMemory)) {
        memory.read(|memory: &Remembered<K::Memory>| read(&memory.shared));
    }

    fn lend_skills<'c>(
        &self,
        body: OwnBody<'c>,
        context: &mut BrainContext<'c>,
        memory: &mut BodyMemory,
        observes: bool,
        run: &mut dyn FnMut(&mut dyn Skills),
    ) {
        lend_mind(body, context, memory, |mind, own| {
            if observes {
                mind.body.fetch();
                mind.shared.journey.trip().and_then(|trip| trip.corners.last()).into_iter().for_each(fetch);
                mind.shared.observe(mind.context);
                mind.shared.observe_fight(mind.context, mind.body);
            }
            self.with_skills(mind, own, run);
        });
    }
}

/// A body of any kind, with its state.
pub(crate) trait AnyBody: Debug + Send + Sync {
    fn state(&self) -> &dyn Any;
    /// Asks the processor for its settings, which will soon be read.
    fn fetch_settings(&self);
    fn placed(&mut self, pose: Pose);
    fn intend(&mut self, orders: Option<&Orders>, dt: f32) -> Option<Vec3>;
    fn step(&mut self, context: &mut StepContext<'_>);
    fn crossing(&self) -> Option<[Vec3; 2]>;
    fn hold_up(&self) -> Option<String>;
    fn is_attacking(&self) -> bool;
    fn draw(&self, layer: &mut Layer);
    fn encode(&self) -> Encoded;
    fn duplicate(&self) -> Box<dyn AnyBody>;
}

#[derive(Clone, Debug)]
struct WithState<K: BodyKind> {
    kind: Arc<K>,
    state: K::State,
}

impl<K: BodyKind> AnyBody for WithState<K> {
    fn state(&self) -> &dyn Any {
        &self.state
    }

    fn fetch_settings(&self) {
        fetch(&*self.kind);
    }

    fn placed(&mut self, pose: Pose) {
        self.kind.placed(&mut self.state, pose);
    }

    fn intend(&mut self, orders: Option<&Orders>, dt: f32) -> Option<Vec3> {
        self.kind.intend(&mut self.state, orders, dt)
    }

    fn step(&mut self, context: &mut StepContext<'_>) {
        self.kind.step(&mut self.state, context);
    }

    fn crossing(&self) -> Option<[Vec3; 2]> {
        self.kind.crossing(&self.state)
    }

    fn hold_up(&self) -> Option<String> {
        self.kind.hold_up(&self.state)
    }

    fn is_attacking(&self) -> bool {
        self.kind.is_attacking(&self.state)
    }

    fn draw(&self, layer: &mut Layer) {
        self.kind.draw(&self.state, layer);
    }

    fn encode(&self) -> Encoded {
        rmp_serde::to_vec_named(&self.state)
    }

    fn duplicate(&self) -> Box<dyn AnyBody> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyBody> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

type Decoder = fn(&[u8]) -> Result<Arc<dyn AnyKind>, message_pack::Error>;

/// The kinds of body that a world knows, and the brains that came with them.
#[derive(Clone, Debug, Default)]
pub struct Kinds {
    decoders: BTreeMap<&'static str, Decoder>,
    /// By the name of the brain: its kind, and its chart, which tells whether the game has replaced it since.
    brains: BTreeMap<&'static str, (&'static str, Arc<Chart>)>,
}

impl Kinds {
    /// Adds a kind, unless it is there, and those of its brains whose names the game has not taken.
    pub fn add<K: BodyKind>(&mut self, ai: &mut Ai) -> Result<(), Error> {
        if self.decoders.contains_key(K::NAME) {
            return Ok(());
        }
        let mut words = Vocabulary::new();
        add_common_words(&mut words);
        K::add_words(&mut words);
        for (name, brain) in K::brains(&words)? {
            if !ai.brain_names().any(|taken| taken == name) {
                ai.add_brain(name, brain);
                self.brains.extend(ai.chart(name).map(|chart| (name, (K::NAME, chart))));
            }
        }
        self.decoders.insert(K::NAME, |bytes| Ok(Arc::new(message_pack::read::<K>(bytes)?)));
        Ok(())
    }

    /// Refuses a brain that came with another kind of body than the agent has, since it could do nothing.
    pub(crate) fn check_brain(&self, ai: &Ai, agent: &Agent, kind: Option<&str>) -> Result<(), Error> {
        let Some((brain, (needed, chart))) = agent.brain.as_deref().and_then(|name| self.brains.get_key_value(name))
        else {
            return Ok(());
        };
        if kind != Some(needed) && ai.chart(brain).is_some_and(|now| Arc::ptr_eq(&now, chart)) {
            let has = kind.map_or("none".to_owned(), |kind| format!("a {kind}"));
            return Err(Error::invalid(
                "brain",
                format!("`{brain}` needs a {needed} for a body, and this agent has {has}"),
            ));
        }
        Ok(())
    }

    pub(crate) fn decode(&self, name: &str, bytes: &[u8]) -> Result<Arc<dyn AnyKind>, Error> {
        let decode = self.decoders.get(name).ok_or_else(|| Error::unknown_name("kind of body", name))?;
        decode(bytes)
            .map_err(|error| Error::invalid("body", format!("the settings of a {name} cannot be read: {error}")))
    }
}
