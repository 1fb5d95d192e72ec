//! Other settings for a body that exists, for a host whose game edits them as it runs.

use std::sync::Arc;

use hulldown_ai::{Agent, Ai};
use hulldown_core::{AgentId, Error};
use rapier3d::prelude::RigidBodyHandle;

use crate::erased::Kinds;
use crate::health::{HEALTH, Health, life};
use crate::kind::BodyKind;
use crate::physics::{Motion, Part, Physics};
use crate::settings::BodySettings;
use crate::units::Bodies;

impl BodySettings {
    /// Replaces the settings of its kind, and keeps its health, task and all else.
    #[must_use]
    pub fn with_kind(self, kind: impl BodyKind) -> Self {
        Self { kind: Arc::new(kind), ..self }
    }

    /// The [name](BodyKind::NAME) of its kind.
    pub fn kind_name(&self) -> &'static str {
        self.kind.name()
    }

    /// The [rigid bodies](BodyKind::parts) that it consists of.
    pub fn parts(&self) -> Vec<Part> {
        self.kind.all_parts()
    }

    /// The agent with the senses that go with its brain on this body, for each that it lacks, unless it inherits none.
    pub fn with_default_senses(&self, agent: Agent) -> Agent {
        self.completed(agent).inherits_senses(false)
    }

    /// The agent as spawning makes it on this body: with the senses that go with its brain, fitted to those parts.
    pub fn fitted(&self, agent: Agent, parts: &[RigidBodyHandle]) -> Agent {
        let mut agent = self.completed(agent);
        agent.senses.parts.extend(parts.iter().skip(1));
        self.kind.equip_agent(&mut agent, parts);
        crate::own_mounts::bind(&*self.kind, agent, parts)
    }
}

#[doc(hidden)]
impl Kinds {
    pub fn check(&self, ai: &Ai, agent: &Agent, body: Option<&BodySettings>) -> Result<(), Error> {
        body.map_or(Ok(()), BodySettings::check)?;
        self.check_brain(ai, agent, body.map(BodySettings::kind_name))
    }
}

#[doc(hidden)]
impl Bodies {
    pub fn replace(
        &mut self,
        ai: &mut Ai,
        physics: &mut dyn Physics,
        agent: AgentId,
        settings: BodySettings,
    ) -> Result<(), Error> {
        settings.check()?;
        let state = self.unit_mut(ai, agent)?.body.encode();
        let mut brief = self.briefs.get(agent).map(|brief| (**brief).clone()).ok_or(Error::lacks(agent, "body"))?;
        if brief.settings.kind_name() != settings.kind_name() || brief.settings.parts().len() != settings.parts().len()
        {
            return Err(Error::invalid("body", "it cannot become another kind of body: despawn it, and spawn another"));
        }
        if brief.settings.kind.encode().ok() != settings.kind.encode().ok() {
            let unreadable = |cause: String| Error::invalid("body", format!("its state cannot be kept: {cause}"));
            let state = state.map_err(|error| unreadable(error.to_string()))?;
            let body = settings.kind.clone().resume(&state).map_err(|error| unreadable(error.to_string()))?;
            brief.traits = settings.traits();
            self.navigation.add(&brief.traits, [brief.post[0]])?;
            let unit = self.unit_mut(ai, agent)?;
            unit.body = body;
            for ((&handle, old), new) in unit.parts.iter().zip(brief.settings.parts()).zip(settings.parts()) {
                if !brief.is_moved_by_game && !are_alike(&old, &new) {
                    physics.move_part(handle, Motion::Rebuild(Box::new(new)));
                }
            }
            self.is_world_read = false;
        }
        brief.settings.kind = settings.kind.clone();
        Arc::make_mut(&mut self.briefs).insert(agent, Arc::new(brief));
        self.edit(ai, agent, |_| settings)
    }

    pub fn set_health_settings(&mut self, ai: &mut Ai, agent: AgentId, health: Health) -> Result<(), Error> {
        life(ai, agent)?;
        health.check()?;
        if self.briefs.contains(agent) {
            return self.edit(ai, agent, |body| body.health(health));
        }
        let left = self.health(ai, agent).map_or(health.greatest, |left| left.min(health.greatest));
        self.healths.insert(agent, health);
        ai.set_value(agent, HEALTH, left)
    }
}

fn are_alike(one: &Part, other: &Part) -> bool {
    let encoded = |part: &Part| {
        let shapes: Vec<_> = part.shapes.iter().map(|it| (&it.shape, it.pose, it.touch as u8)).collect();
        rmp_serde::to_vec(&(part.mass, shapes)).ok()
    };
    encoded(one) == encoded(other)
}
