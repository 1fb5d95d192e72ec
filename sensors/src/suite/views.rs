//! One sensor as it looks out on this tick. The batch, the explanations and the surveys all look through a [`View`].

use hulldown_core::internal::BeamPass;
use hulldown_core::{AgentId, Relation, Roster};
use rapier3d::math::{Pose, Vec3};

use super::signatures::BandSignatures;
use super::state::Suites;
use crate::cone::{Cone, HalfAngle};
use crate::geometry::normalized;
use crate::records::{Records, SharedSenses};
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
    /// Its settings. `None` for a sight that is its agent's only sensor.
    pub listed: Option<&'a Sensor>,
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
        self.listed.is_none_or(|sensor| sensor.enabled)
    }

    pub(crate) fn is_receiver(&self) -> bool {
        self.listed.is_some_and(|sensor| sensor.receiver)
    }

    #[inline]
    pub(crate) fn seen_through(&self) -> SeenThrough<'a> {
        self.vision.seen_through()
    }

    /// Whether its cone alone says what is in view: it does not sweep, and its ranges are the same for everyone.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.sweep.is_none() && !self.has_range_factors()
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
        let settings = &*self.records.agents.get(agent)?.settings;
        self.at(agent, settings, number, eye_of((self.world, self.suites), agent, settings, number)?)
    }

    /// A sensor whose [eye](eye_of) is known.
    pub(crate) fn at(self, agent: AgentId, settings: &'a SharedSenses, number: usize, eye: Pose) -> Option<View<'a>> {
        if let Some((cone, sight)) = settings.cone.zip(settings.senses.sight.as_ref()) {
            let (vision, jams, signatures) =
                (settings.vision(), Vec::new(), self.suites.signatures.in_band(LIGHT_BAND));
            return Some(View { agent, number, sight, listed: None, eye, cone, vision, sweep: None, jams, signatures });
        }
        let (fitted, sensor) = settings.listed(number).map(|fitted| (fitted, &fitted.settings))?;
        let sweep = fitted.sweepers.first().and_then(|&mount| {
            let suite = self.suites.states.get(agent)?;
            let axis = suite.mounts[mount].base.rotation * Vec3::Y;
            Sweep::new(axis, eye.rotation * Vec3::NEG_Z, suite.sensors[number].swept)
        });
        Some(View {
            agent,
            number,
            sight: &sensor.sight,
            listed: Some(sensor),
            eye,
            cone: fitted.cone,
            vision: &fitted.vision,
            sweep,
            jams: if sensor.active { self.jams(agent, &sensor.band, eye.translation) } else { Vec::new() },
            signatures: self.suites.signatures.in_band(&sensor.band).filter(|_| !sensor.receiver),
        })
    }

    /// If not, every view with these settings is [plain](View::is_plain).
    #[inline(always)]
    pub(crate) fn may_vary(self, settings: &SharedSenses) -> bool {
        let may_be_jammed = settings.cone.is_none() && !self.records.jammers.is_empty();
        settings.has_sweepers || may_be_jammed || !self.records.with_signatures.is_empty()
    }

    /// The timing of a sensor's beam, while a mount under it spins or scans.
    pub(crate) fn beam_pass(self, agent: AgentId, settings: &SharedSenses, number: usize) -> Option<BeamPass> {
        let equipment = settings.equipment.as_deref().filter(|_| settings.has_sweepers)?;
        self.suites.states.get(agent)?.beam_pass(equipment, equipment.sensors.get(number)?)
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

/// Where a sensor looks from. `None` if its agent is nowhere, or has no such sensor.
pub(crate) fn eye_of(
    (world, suites): (&World, &Suites),
    agent: AgentId,
    settings: &SharedSenses,
    number: usize,
) -> Option<Pose> {
    let own = world.geometry(agent)?;
    let sight_pose = Pose::from_parts(own.eye, own.eye_rotation);
    if settings.cone.is_some() {
        return (number == 0).then_some(sight_pose);
    }
    let number = settings.twin_of(number, world.colliders.blockers.bands_matter()).unwrap_or(number);
    let sensor = settings.listed(number)?;
    let mount = suites.states.get(agent)?.pose_of(sensor.mount)?;
    if sensor.is_sight {
        return Some(sight_pose);
    }
    let (sight, centre) = (&sensor.settings.sight, own.outline.centre);
    let mut eye = mount.transform_point(sight.eye);
    if sight.line_of_sight && eye != centre {
        eye = world.pulled_back(eye, (agent.slot() as u32, centre), sensor.vision.seen_through());
    }
    Some(Pose::from_parts(eye, normalized(mount.rotation)))
}
