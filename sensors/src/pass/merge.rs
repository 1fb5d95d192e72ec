//! Makes one list of an agent's sensors when they differ: in what they see of somebody, in when they scan, or by an error.

use std::cmp::Ordering;

use hulldown_core::internal::{BeamPass, ContactDetail, Listed, Measurement, TargetListExt, clarity};
use hulldown_core::{AgentId, Contact, Random, TargetList, Vec3};

use super::context::ScanContext;
use super::observers::{Observer, sensors_in};
use super::sighting::Sighting;
use crate::settings::{MAX_SENSORS, Sensor};
use crate::suite::{measure, noise_of};

/// One sensor's contact.
#[derive(Clone, Copy, Debug)]
struct Reading {
    contact: Contact,
    sensor: usize,
    /// Whether the sensor has looked for it on this tick.
    is_fresh: bool,
}

impl Reading {
    /// An exact place is better than an estimate, and then a fresh one than an old one.
    fn trust(&self) -> (bool, bool) {
        (!self.contact.is_estimate, self.is_fresh)
    }
}

/// The memory that merging works in, and the last list that it made.
#[derive(Debug, Default)]
pub(super) struct Merger {
    readings: Vec<Reading>,
    pub listed: Vec<Listed>,
    /// For each of `listed`, the first sensor that senses the other.
    pub first_sensors: Vec<Option<u8>>,
    /// The readings that differ from what is listed.
    pub extras: Vec<Listed>,
    /// Of all agents so far, each with its place here.
    pub measurements: Vec<(usize, Measurement)>,
}

impl Merger {
    /// `contact_of` gives the true contact of a sighting, and the place of the sensors that made it.
    pub(super) fn merge(
        &mut self,
        context: &ScanContext<'_>,
        (agent, observer, target): (AgentId, &Observer, Option<AgentId>),
        last: TargetList<'_>,
        (found, contact_of): (&[Sighting], impl Fn(&Sighting) -> (Contact, Vec3)),
    ) {
        let (input, settings) = (&context.input, context.table.settings(observer));
        self.restart();
        for (contact, detail) in last.listed().chain(last.extras().iter().copied()) {
            let waiting = detail.sensors & observer.working & !observer.scanning;
            if waiting != 0
                && Some(contact.agent) != target
                && context.table.still_admits(input, observer, contact.agent)
            {
                self.readings.extend(sensors_in(waiting).map(|sensor| Reading { contact, sensor, is_fresh: false }));
            }
        }
        let mut passes = [None; MAX_SENSORS];
        for sensor in sensors_in(observer.working) {
            let with_error = settings.listed(sensor).map(|it| &it.settings).filter(|it| it.error.is_some());
            let mut error = with_error.map(|it| (it, noise_of(input.roster, (agent, sensor), input.clock)));
            let is_check = observer.scanning >> sensor & 1 == 0;
            for (mut contact, from) in found.iter().filter(|it| it.sensors >> sensor & 1 != 0).map(&contact_of) {
                if let Some((settings, noise)) = &mut error {
                    // An error is drawn once for each scan, so a check only confirms such a contact.
                    match last.of_sensor(sensor, contact.agent).filter(|_| is_check) {
                        Some(confirmed) => contact = confirmed,
                        None => self.add_error(&mut contact, (agent, *settings, from), noise),
                    }
                }
                self.readings.push(Reading { contact, sensor, is_fresh: true });
            }
            passes[sensor] = context.views.beam_pass(agent, settings, sensor);
        }

        for reading in &mut self.readings {
            reading.contact.ignores_visibility = settings.other_bands >> reading.sensor & 1 != 0;
        }
        self.readings.sort_unstable_by_key(|reading| (reading.contact.agent, reading.sensor));
        for readings in self.readings.chunk_by(|a, b| a.contact.agent == b.contact.agent) {
            let visibility = || input.roster.get(readings[0].contact.agent).map_or(1.0, |it| it.profile().visibility);
            let contact = if let [only] = readings { only.contact } else { merged(readings, visibility()) };
            let pass: Option<BeamPass> = readings.iter().find_map(|reading| passes[reading.sensor]);
            let mut detail = ContactDetail { sensors: 0, is_felt: false, pass };
            for reading in readings {
                let mut own = reading.contact;
                own.ignores_visibility = contact.ignores_visibility;
                if own == contact {
                    detail.sensors |= 1 << reading.sensor;
                } else {
                    self.extras.push((reading.contact, ContactDetail::of(1 << reading.sensor)));
                }
            }
            self.listed.push((contact, detail));
            self.first_sensors.push(Some(readings[0].sensor as u8));
        }
    }

    /// Adds those whom the agent touches, unless a sensor has them.
    pub(super) fn add_felt(&mut self, touched: &[Contact]) {
        for contact in touched {
            if let Err(place) = self.listed.binary_search_by_key(&contact.agent, |(it, _)| it.agent) {
                self.listed.insert(place, (*contact, ContactDetail { sensors: 0, is_felt: true, pass: None }));
                self.first_sensors.insert(place, None);
            }
        }
    }

    fn restart(&mut self) {
        /// Enough for most lists, so that a later tick need not allocate.
        const ROOM: usize = 256;
        self.readings.clear();
        self.listed.clear();
        self.first_sensors.clear();
        self.extras.clear();
        self.readings.reserve(ROOM);
        self.listed.reserve(ROOM);
        self.first_sensors.reserve(ROOM);
    }

    /// Moves a contact to where a sensor measures it.
    fn add_error(
        &mut self,
        contact: &mut Contact,
        (agent, sensor, from): (AgentId, &Sensor, Vec3),
        noise: &mut Random,
    ) {
        contact.is_estimate = true;
        contact.velocity = Vec3::ZERO;
        let Some(measurement) = measure((agent, sensor, from), (contact.agent, contact.position), noise) else {
            return;
        };
        let Some(range) = measurement.range else { return };
        let position = from + measurement.direction * range;
        contact.distance = (contact.distance + range.abs() - contact.position.distance(from)).max(0.0);
        contact.point += position - contact.position;
        contact.position = position;
        self.measurements.push((self.measurements.len(), measurement));
    }
}

/// What some sensors have of one agent together. The clearest gives the clarity, and the most trusted gives the place.
fn merged(readings: &[Reading], visibility: f32) -> Contact {
    let (mut clearest, mut trusted) = (&readings[0].contact, &readings[0]);
    for reading in &readings[1..] {
        let is_clearer = reading.contact.clarity(visibility) > clearest.clarity(visibility);
        if is_clearer {
            clearest = &reading.contact;
        }
        if (reading.trust(), is_clearer) > (trusted.trust(), false) {
            trusted = reading;
        }
    }
    let mut contact = trusted.contact;
    contact.exposure = clearest.exposure;
    contact.conditions = clearest.conditions;
    contact.ignores_visibility = clearest.ignores_visibility;
    contact
}

/// What [`merged`] finds for sensors that agree on the exposure and the conditions: whether the clearest of them is one of
/// those in `other_bands` than light.
#[inline(always)]
pub(super) fn ignores_visibility(
    [sensors, other_bands]: [u32; 2],
    [exposure, conditions]: [f32; 2],
    visibility: impl FnOnce() -> f32,
) -> bool {
    let (in_light, in_others) = (sensors & !other_bands, sensors & other_bands);
    let is_first = in_others.trailing_zeros() < in_light.trailing_zeros();
    let visibility = visibility();
    if visibility == 1.0 || in_light == 0 || in_others == 0 {
        return is_first;
    }
    match clarity(exposure, conditions, 1.0).total_cmp(&clarity(exposure, conditions, visibility)) {
        Ordering::Equal => is_first,
        order => order == Ordering::Greater,
    }
}
