//! One sensor as it looks out on this tick. The batch, the explanations and the surveys all look through a [`View`].

use hulldown_core::{AgentId, Contact, Relation, Roster};
use rapier3d::math::{Pose, Vec3};

use super::signatures::BandSignatures;
use super::state::Suites;
use crate::cone::{Cone, HalfAngle};
use crate::records::Records;
use crate::settings::{LIGHT_BAND, Sensor, Sight};
use crate::sweep::Sweep;
use crate::vision::Vision;
use crate::world::{SeenThrough, World};

#[derive(Clone, Debug)]
pub(crate) struct View<'a> {
    pub agent: AgentId,
    /// Its place among the agent's sensors.
    pub number: usize,
    pub sight: &'a Sight,
    /// Its settings and whom it senses. `None` for a sight that is its agent's only sensor.
    pub listed: Option<(&'a Sensor, &'a [Contact])>,
    pub eye: Pose,
    pub cone: Cone,
    pub vision: &'a Vision,
    pub sweep: Option<Sweep>,
    pub jams: Vec<Jam>,
    signatures: Option<&'a BandSignatures>,
}

/// A jammer that affects a sensor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jam {
    pub by: AgentId,
    pub factor: f32,
    /// From the sensor to the jammer. `None` if they are in one place, and every direction is jammed.
    direction: Option<Vec3>,
    spread: HalfAngle,
}

impl<'a> View<'a> {
    pub(crate) fn slot(&self) -> u32 {
        self.agent.slot() as u32
    }

    pub(crate) fn is_on(&self) -> bool {
        self.listed.is_none_or(|(sensor, _)| sensor.enabled)
    }

    pub(crate) fn is_receiver(&self) -> bool {
        self.listed.is_some_and(|(sensor, _)| sensor.receiver)
    }

    #[inline]
    pub(crate) fn seen_through(&self) -> SeenThrough<'a> {
        SeenThrough { tags: &self.vision.sees_through, band: self.vision.band.as_deref() }
    }

    /// Whether [`range_factor`](Self::range_factor) is ever other than 1.
    #[inline]
    pub(crate) fn has_range_factors(&self) -> bool {
        self.signatures.is_some() || !self.jams.is_empty()
    }

    /// What its ranges are multiplied by for the agent in `slot`, whose centre is at `point`.
    #[inline]
    pub(crate) fn range_factor(&self, slot: u32, point: Vec3) -> f32 {
        self.signature(slot) * self.jam_towards(point).map_or(1.0, |jam| jam.factor)
    }

    #[inline]
    pub(crate) fn signature(&self, slot: u32) -> f32 {
        self.signatures.map_or(1.0, |signatures| signatures.of(slot))
    }

    /// Of the jammers that cover a point, the one with the lowest factor.
    #[inline]
    pub(crate) fn jam_towards(&self, point: Vec3) -> Option<&Jam> {
        let way = point - self.eye.translation;
        let covering = self.jams.iter().filter(|jam| jam.direction.is_none_or(|it| jam.spread.holds(it, way)));
        covering.min_by(|a, b| a.factor.total_cmp(&b.factor))
    }

    /// A cone that holds all that it may sense.
    pub(crate) fn enclosing_cone(&self) -> Cone {
        let factor = self.signatures.map_or(1.0, |signatures| signatures.greatest);
        self.cone.enclosing(&self.vision.zones, factor, self.sweep.map_or(0.0, |sweep| sweep.widest))
    }

    /// A way from its eye in its own frame, as the cone is tested against it.
    pub(crate) fn in_own_frame(&self, way: Vec3) -> Vec3 {
        self.eye.rotation.inverse() * self.sweep.map_or(way, |sweep| sweep.turn_one(way))
    }
}

/// What views are made from.
#[derive(Clone, Copy)]
pub(crate) struct Views<'a> {
    pub world: &'a World,
    pub roster: &'a Roster,
    pub records: &'a Records,
    pub suites: &'a Suites,
}

impl<'a> Views<'a> {
    /// One of an agent's sensors, whether or not it is switched on and the agent lives. `None` if the agent is nowhere.
    pub(crate) fn get(self, agent: AgentId, number: usize) -> Option<View<'a>> {
        let (settings, own) = (&*self.records.agents.get(agent)?.settings, self.world.geometry(agent)?);
        if let Some((cone, sight)) = settings.cone.zip(settings.senses.sight.as_ref()) {
            let (eye, signatures) =
                (Pose::from_parts(own.eye, own.eye_rotation), self.suites.signatures.in_band(LIGHT_BAND));
            let (vision, jams) = (settings.vision(), Vec::new());
            let view = View { agent, number, sight, listed: None, eye, cone, vision, sweep: None, jams, signatures };
            return (number == 0).then_some(view);
        }
        let suite = self.suites.states.get(agent).filter(|suite| suite.body.is_some())?;
        let (fitted, state) = (settings.equipment.as_ref()?.sensors.get(number)?, suite.sensors.get(number)?);
        let (sensor, eye) = (&fitted.settings, state.eye);
        let axis = fitted.sweepers.first().map(|&mount| suite.mounts[mount].base.rotation * Vec3::Y);
        Some(View {
            agent,
            number,
            sight: &sensor.sight,
            listed: Some((sensor, &state.contacts)),
            eye,
            cone: fitted.cone,
            vision: &fitted.vision,
            sweep: axis.and_then(|axis| Sweep::new(axis, eye.rotation * Vec3::NEG_Z, state.swept)),
            jams: if sensor.active { self.jams(agent, &sensor.band, eye.translation) } else { Vec::new() },
            signatures: self.suites.signatures.in_band(&sensor.band).filter(|_| !sensor.receiver),
        })
    }

    /// All of an agent's sensors, in order.
    pub(crate) fn all(self, agent: AgentId) -> impl Iterator<Item = View<'a>> {
        (0..).map_while(move |number| self.get(agent, number))
    }

    /// Those with which it senses bodies now.
    pub(crate) fn working(self, agent: AgentId) -> impl Iterator<Item = View<'a>> {
        let is_living = self.is_living(agent);
        self.all(agent).filter(move |view| is_living && view.is_on() && !view.is_receiver())
    }

    pub(crate) fn is_living(self, agent: AgentId) -> bool {
        self.roster.get(agent).is_some_and(|member| member.is_living())
    }

    fn jams(self, agent: AgentId, band: &str, eye: Vec3) -> Vec<Jam> {
        let jam = |&by: &AgentId| {
            let jammer = self.records.agents.get(by)?.settings.senses.jammer.as_ref()?;
            let way = self.world.geometry(by)?.outline.centre - eye;
            let reaches = *jammer.band == *band && way.length() <= jammer.range && by != agent && self.is_living(by);
            (reaches && self.roster.relation(by, agent) != Some(Relation::Friendly)).then(|| Jam {
                by,
                factor: jammer.factor,
                direction: way.try_normalize(),
                spread: HalfAngle::of(2.0 * jammer.half_angle_degrees),
            })
        };
        self.records.jammers.iter().filter_map(jam).collect()
    }
}
