//! An agent's settings, checked and worked out for the batch.

use std::sync::Arc;

use hulldown_core::internal::TargetListExt;
use hulldown_core::{AgentId, Contact, Error, TargetList};

use crate::cone::Cone;
use crate::equipment::{Equipment, FittedSensor};
use crate::settings::{SIGHT_NAME, Senses};
use crate::vision::Vision;

/// Agents with equal settings share them, which keeps a crowd in the processor's cache.
///
/// Sensors are numbered from 0, and a set of them has a bit for each. A sight that is its agent's only sensor is a *lone*
/// sight. It has the number 0, and needs no [`Equipment`].
#[derive(Clone, Debug)]
pub(crate) struct SharedSenses {
    pub senses: Senses,
    /// That of a lone sight.
    pub cone: Option<Cone>,
    /// That of its sight. `None` where [`Vision::plain`] serves.
    vision: Option<Arc<Vision>>,
    pub equipment: Option<Box<Equipment>>,
    /// The sensors that are switched on and sense bodies.
    pub working: u32,
    /// Those in other bands than light.
    pub other_bands: u32,
    pub has_intervals: bool,
    pub has_sweepers: bool,
    /// No sensor has an error or sweeps.
    pub is_exact: bool,
    /// All sensors are the sight or its [twins](FittedSensor::twin).
    are_at_sight: bool,
}

impl SharedSenses {
    pub(crate) fn new(senses: Senses) -> Result<Self, Error> {
        senses.check()?;
        let vision = senses.sight.as_ref().and_then(Vision::unless_plain).map(Arc::new);
        let lone_sight = senses.sight.as_ref().filter(|_| senses.sensors.is_empty());
        let cone = lone_sight.map(|sight| vision.as_deref().unwrap_or(Vision::plain()).main_cone(sight));
        let equipment = Equipment::new(&senses).map(Box::new);
        let listed = equipment.as_ref().map_or(&[][..], |it| &it.sensors);
        let set =
            |is_in: fn(&FittedSensor) -> bool| listed.iter().rfold(0_u32, |set, it| set << 1 | u32::from(is_in(it)));
        let working = set(|it| it.settings.enabled && !it.settings.receiver) | u32::from(cone.is_some());
        let has_sweepers = set(|it| !it.sweepers.is_empty()) & working != 0;
        Ok(Self {
            cone,
            vision,
            working,
            other_bands: set(|it| it.vision.band.is_some()),
            has_intervals: set(|it| !it.settings.sight.interval.is_zero()) & working != 0
                || lone_sight.is_some_and(|sight| !sight.interval.is_zero()),
            has_sweepers,
            is_exact: !has_sweepers && set(|it| it.settings.error.is_some()) & working == 0,
            are_at_sight: senses.sight.is_some() && set(|it| !it.is_sight && it.twin != Some(0)) & working == 0,
            equipment,
            senses,
        })
    }

    /// That of its sight.
    #[inline(always)]
    pub(crate) fn vision(&self) -> &Vision {
        self.vision.as_deref().unwrap_or(Vision::plain())
    }

    /// A sensor, unless it is a lone sight.
    #[inline(always)]
    pub(crate) fn listed(&self, sensor: usize) -> Option<&FittedSensor> {
        self.equipment.as_ref()?.sensors.get(sensor)
    }

    /// The main cone and the vision of a sensor that it has.
    #[inline(always)]
    pub(crate) fn optics(&self, sensor: usize) -> (&Cone, &Vision) {
        match (&self.cone, self.listed(sensor)) {
            (Some(cone), _) => (cone, self.vision()),
            (None, Some(listed)) => (&listed.cone, &listed.vision),
            (None, None) => unreachable!("sensors are only named by the bits of these settings"),
        }
    }

    /// Those of its sensors, in order.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let listed = self.equipment.iter().flat_map(|it| &it.sensors).map(|it| &*it.settings.name);
        self.cone.map(|_| SIGHT_NAME).into_iter().chain(listed)
    }

    /// Whether all sensors look from the eye of its sight, and the same obstacles stop them. `bands_matter` says whether any
    /// obstacle stops only some bands.
    #[inline(always)]
    pub(crate) fn has_one_eye(&self, bands_matter: bool) -> bool {
        self.are_at_sight && !(bands_matter && self.other_bands != 0)
    }

    /// An earlier sensor that has the same pose.
    #[inline]
    pub(crate) fn twin_of(&self, sensor: usize, bands_matter: bool) -> Option<usize> {
        let own = self.listed(sensor)?;
        own.twin.filter(|&twin| !bands_matter || self.optics(twin).1.band == own.vision.band)
    }

    /// One sensor's contact with `other` on its agent's list. A lone sight has all that is on the list.
    pub(crate) fn contact_of(&self, list: TargetList<'_>, sensor: usize, other: AgentId) -> Option<Contact> {
        if self.cone.is_some() {
            return list.get(other);
        }
        let mut contact = list.of_sensor(sensor, other)?;
        contact.ignores_visibility = self.other_bands >> sensor & 1 != 0;
        Some(contact)
    }
}

impl PartialEq for SharedSenses {
    fn eq(&self, other: &Self) -> bool {
        self.senses == other.senses
    }
}
