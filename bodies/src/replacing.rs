//! Other settings for a body that exists, for a host whose game edits them as it runs.

use std::sync::Arc;

use hulldown_ai::{Agent, Ai};
use hulldown_core::{AgentId, Error};
use rapier3d::prelude::RigidBodyHandle;

use crate::briefs::Brief;
use crate::erased::{AnyBody, Kinds};
use crate::health::{HEALTH, Health, life};
use crate::kind::BodyKind;
use crate::physics::{Motion, Part, Physics};
use crate::settings::BodySettings;
use crate::units::{Bodies, Unit};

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

    /// Whether both are of one kind, with the same settings of that kind.
    pub(crate) fn has_kind_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.kind, &other.kind)
            || (self.kind_name(), self.kind.encode().ok()) == (other.kind_name(), other.kind.encode().ok())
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
    /// Without `physics`, a change to the shape or the mass of a part is refused.
    pub fn replace(
        &mut self,
        ai: &mut Ai,
        physics: Option<&mut dyn Physics>,
        agent: AgentId,
        settings: BodySettings,
    ) -> Result<(), Error> {
        self.book_health(ai);
        let mut brief = self.brief(ai, agent)?.clone();
        settings.check()?;
        ai.sensors().senses(agent).map_or(Ok(()), |senses| settings.combat.check_mounts(senses))?;
        if settings.task.objective != brief.settings.task.objective {
            Self::check_ward(ai, Some(agent), &settings.task)?;
        }
        let unit = self.unit(agent).ok_or(Error::lacks(agent, "body"))?;
        let has_other_kind = !settings.has_kind_of(&brief.settings);
        let refit = has_other_kind.then(|| Refit::new(unit, &brief, &settings, physics.is_some())).transpose()?;
        if has_other_kind {
            brief.traits = settings.traits();
        }
        self.navigation.add(&brief.traits, settings.task.places().chain(has_other_kind.then_some(brief.post[0])))?;

        if let Some(Refit { body, rebuilt }) = refit {
            let unit = self.unit_mut(ai, agent)?;
            unit.body = body;
            if let Some(physics) = physics {
                for (place, part) in rebuilt {
                    physics.move_part(unit.parts[place], Motion::Rebuild(Box::new(part)));
                }
            }
            self.is_world_read = false;
        }
        // The kind brings the first weapon and the protection.
        if has_other_kind || self.combat(agent) != Some(&settings.combat) {
            self.rearm(ai, agent, Some(&*settings.kind), settings.combat.clone());
        }
        let health = self.health(ai, agent).unwrap_or_default().min(settings.health.greatest);
        brief.settings = settings.into();
        Arc::make_mut(&mut self.briefs).insert(agent, brief);
        ai.set_value(agent, HEALTH, health)
    }

    pub fn set_health_settings(&mut self, ai: &mut Ai, agent: AgentId, health: Health) -> Result<(), Error> {
        life(ai, agent)?;
        health.check()?;
        self.book_health(ai);
        if self.briefs.contains(agent) {
            return self.edit(ai, agent, |body| body.health(health));
        }
        let left = self.health(ai, agent).map_or(health.greatest, |left| left.min(health.greatest));
        self.healths.insert(agent, health);
        ai.set_value(agent, HEALTH, left)
    }
}

/// What other settings of its kind do to a body.
struct Refit {
    body: Box<dyn AnyBody>,
    /// The parts that get another shape or mass, by their places.
    rebuilt: Vec<(usize, Part)>,
}

impl Refit {
    fn new(unit: &Unit, old: &Brief, settings: &BodySettings, may_rebuild: bool) -> Result<Self, Error> {
        let (old_parts, parts) = (old.settings.parts(), settings.parts());
        if old.settings.kind_name() != settings.kind_name() || old_parts.len() != parts.len() {
            return Err(Error::invalid("body", "it cannot become another kind of body: despawn it, and spawn another"));
        }
        let is_rebuilt = |(place, part): &(usize, Part)| !old.is_moved_by_game && !are_alike(&old_parts[*place], part);
        let rebuilt: Vec<_> = parts.into_iter().enumerate().filter(is_rebuilt).collect();
        if !may_rebuild && !rebuilt.is_empty() {
            return Err(Error::invalid("body", "its size and its mass change only through `AiWorld::replace_body`"));
        }
        let unreadable = |cause: String| Error::invalid("body", format!("its state cannot be kept: {cause}"));
        let state = unit.body.encode().map_err(|error| unreadable(error.to_string()))?;
        let body = settings.kind.clone().resume(&state).map_err(|error| unreadable(error.to_string()))?;
        Ok(Self { body, rebuilt })
    }
}

fn are_alike(one: &Part, other: &Part) -> bool {
    let encoded = |part: &Part| {
        let shapes: Vec<_> = part.shapes.iter().map(|it| (&it.shape, it.pose, it.touch as u8)).collect();
        rmp_serde::to_vec(&(part.mass, shapes)).ok()
    };
    encoded(one) == encoded(other)
}
