//! The batch's tasks for agents with several sensors: one for each sensor, whose results are merged into the agent's list.

use hulldown_core::internal::{ContactDetail, ListWriterExt, Measurement};
use hulldown_core::{AgentId, Clock, Contact, ListWriter, Member, Random, Vec3};

use super::input::Input;
use super::observers::{Observer, ObserverTable, Task};
use super::publish::Outcomes;
use super::scan::{ScanContext, Worker};
use super::sighting::Sighting;
use crate::equipment::{Equipment, FittedSensor};
use crate::geometry::LANES;
use crate::records::Records;
use crate::suite::{SensorState, SuiteState, Suites};

/// What one sensor does on this tick.
#[derive(Clone, Copy, Debug)]
struct SensorTask {
    agent: AgentId,
    /// Its place among the agent's sensors.
    number: usize,
    spatial_index: usize,
    task: Task,
    /// Its task if it does not scan.
    between_scans: Task,
}

/// The results of a task are numbered after those of all the agents.
#[derive(Debug, Default)]
pub(super) struct SensorTasks {
    /// In agent order, and for each agent in the order of its sensors.
    tasks: Vec<SensorTask>,
    /// The spatial index and the place of each task that the workers share.
    shared: Vec<(u32, u32)>,
    merged: Vec<Merged>,
    list: Vec<(Contact, ContactDetail)>,
}

/// What an agent's sensors have of one other, so far.
#[derive(Clone, Copy, Debug)]
struct Merged {
    contact: Contact,
    detail: ContactDetail,
    /// Of the sensor that gave its place: 2 if that is exact, and 1 more if it is of this tick.
    trust: u8,
}

impl SensorTasks {
    /// Gives each working sensor its task. Under a ray budget, those whose scan is due join the table's queue.
    pub(super) fn plan(
        &mut self,
        input: &Input<'_>,
        table: &mut ObserverTable,
        records: &Records,
        suites: &mut Suites,
    ) {
        self.tasks.clear();
        for &agent in &records.working {
            let Some((record, suite)) = records.agents.get(agent).zip(suites.states.get_mut(agent)) else { continue };
            let can_sense = suite.body.is_some() && input.roster.get(agent).is_some_and(Member::is_living);
            let place = input.world.spatial_index_of(agent).filter(|_| can_sense);
            let target = record.schedule.tracked.and_then(|target| input.world.spatial_index_of(target));
            let between_scans = target.map_or(Task::Wait, |target| Task::Check(target as u32));
            let sensors = record.settings.equipment.iter().flat_map(|it| &it.sensors).zip(&mut suite.sensors);
            for (number, (sensor, state)) in sensors.enumerate().filter(|(_, (it, _))| !it.settings.receiver) {
                let Some(spatial_index) = place.filter(|_| sensor.settings.enabled) else {
                    state.clear();
                    continue;
                };
                let is_due = state.next_scan.is_due(sensor.settings.sight.interval, input.clock);
                if is_due && input.ray_budget.is_some() && sensor.cone.line_of_sight {
                    table.queue.push((state.waited, table.plans.len() + self.tasks.len()));
                }
                let task = if is_due { Task::Scan } else { between_scans };
                self.tasks.push(SensorTask { agent, number, spatial_index, task, between_scans });
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.tasks.len()
    }

    /// Has a worker do the scan of a task, unless that takes more rays than `allowance`, or there is none. Otherwise it waits.
    pub(super) fn scan_within(
        &mut self,
        place: usize,
        worker: &mut Worker,
        context: &ScanContext<'_>,
        allowance: Option<u64>,
    ) -> bool {
        let fits = allowance.is_some_and(|rays| self.scan(worker, context, std::iter::once(place), rays));
        let task = &mut self.tasks[place];
        task.task = if fits { Task::Scanned } else { task.between_scans };
        fits
    }

    /// Puts the tasks that are left in the order of space. Returns into how many groups they fall.
    pub(super) fn form_groups(&mut self) -> usize {
        let left = self.tasks.iter().zip(0..).filter(|(task, _)| matches!(task.task, Task::Scan | Task::Check(_)));
        self.shared.clear();
        self.shared.extend(left.map(|(task, place)| (task.spatial_index as u32, place)));
        self.shared.sort_unstable();
        self.shared.len().div_ceil(LANES)
    }

    pub(super) fn scan_group(&self, group: usize, worker: &mut Worker, context: &ScanContext<'_>) {
        let places = self.shared[group * LANES..].iter().take(LANES).map(|&(_, place)| place as usize);
        self.scan(worker, context, places, u64::MAX);
    }

    fn scan(
        &self,
        worker: &mut Worker,
        context: &ScanContext<'_>,
        places: impl Iterator<Item = usize>,
        allowance: u64,
    ) -> bool {
        let lookers = places.filter_map(|place| {
            let SensorTask { agent, number, spatial_index, task, .. } = self.tasks[place];
            let observer = Observer { task, ..context.table.observers[spatial_index] };
            Some((context.views.get(agent, number)?, observer, (context.table.plans.len() + place) as u32))
        });
        worker.scan_views(context, lookers, allowance)
    }

    /// Gives each sensor what the workers have found for it, and writes each agent's list.
    pub(super) fn publish(
        &mut self,
        input: &Input<'_>,
        (records, suites): (&Records, &mut Suites),
        (outcomes, workers, first_number): (&Outcomes, &[Worker], usize),
        lists: &mut ListWriter<'_>,
    ) {
        let mut numbers = first_number..;
        for tasks in self.tasks.chunk_by(|a, b| a.agent == b.agent) {
            let agent = tasks[0].agent;
            let Some((equipment, suite)) = records.equipment(agent).zip(suites.states.get_mut(agent)) else { continue };
            self.merged.clear();
            for (task, number) in tasks.iter().zip(numbers.by_ref()) {
                let sightings = (task.task != Task::Wait).then(|| outcomes.sightings(number, workers));
                let (sensor, state) = (&equipment.sensors[task.number], &mut suite.sensors[task.number]);
                task.update(input, (sensor, state), sightings.into_iter().flatten(), lists);
                task.merge(input, (equipment, suite), &mut self.merged);
            }
            self.list.clear();
            self.list.extend(self.merged.iter().map(|merged| (merged.contact, merged.detail)));
            lists.detailed_list(agent, &self.list);
        }
    }
}

impl SensorTask {
    /// Whom it checks between scans.
    fn checked(&self, input: &Input<'_>) -> Option<AgentId> {
        let Task::Check(spatial_index) = self.task else { return None };
        input.world.agents[input.world.crowd.slot(spatial_index) as usize].agent
    }

    fn update(
        &self,
        input: &Input<'_>,
        (sensor, state): (&FittedSensor, &mut SensorState),
        mut sightings: impl Iterator<Item = (Sighting, f32)>,
        lists: &mut ListWriter<'_>,
    ) {
        let has_error = sensor.settings.error.is_some();
        let mut noise = has_error.then(|| SensorState::noise(input.roster, (self.agent, self.number), input.clock));
        let mut contact_of = |state: &SensorState, sighting| {
            let mut contact = true_contact(input, state.eye.translation, sighting)?;
            contact.ignores_visibility = sensor.vision.band.is_some();
            if let Some(noise) = &mut noise
                && let Some(measurement) = self.add_error(&mut contact, (sensor, state), noise)
            {
                lists.measurement(measurement);
            }
            Some(contact)
        };
        self.note_scan(sensor, state, input.clock);
        if state.has_scanned {
            state.contacts.clear();
            for sighting in sightings {
                state.contacts.extend(contact_of(state, sighting));
            }
            return;
        }

        let (checked, sighting) = (self.checked(input), sightings.next());
        // An error is drawn once for each scan, so a check only confirms such a contact.
        let is_confirmed = has_error && sighting.is_some() && checked.is_some_and(|it| state.contact(it).is_some());
        state.contacts.retain(|contact| {
            (Some(contact.agent) != checked || is_confirmed)
                && input.roster.passes(self.agent, contact.agent)
                && input.world.geometry(contact.agent).is_some_and(|it| it.outline.can_be_sensed())
        });
        if let Some(contact) = sighting.filter(|_| !is_confirmed).and_then(|it| contact_of(state, it)) {
            state.contacts.insert(state.contacts.partition_point(|it| it.agent < contact.agent), contact);
        }
    }

    fn note_scan(&self, sensor: &FittedSensor, state: &mut SensorState, clock: &Clock) {
        let interval = sensor.settings.sight.interval;
        state.has_scanned = matches!(self.task, Task::Scan | Task::Scanned);
        if state.has_scanned {
            state.next_scan.restart(interval, self.agent, clock);
            state.waited = 0;
        } else if state.next_scan.is_due(interval, clock) {
            state.waited = state.waited.saturating_add(1);
        }
    }

    /// Moves a contact to where the sensor measures it.
    fn add_error(
        &self,
        contact: &mut Contact,
        (sensor, state): (&FittedSensor, &SensorState),
        noise: &mut Random,
    ) -> Option<Measurement> {
        contact.is_estimate = true;
        contact.velocity = Vec3::ZERO;
        let measurement = state.measure((self.agent, &sensor.settings), (contact.agent, contact.position), noise)?;
        let (from, range) = (measurement.from, measurement.range?);
        let position = from + measurement.direction * range;
        contact.distance = (contact.distance + range.abs() - contact.position.distance(from)).max(0.0);
        contact.point += position - contact.position;
        contact.position = position;
        Some(measurement)
    }

    /// Adds the sensor's contacts to those of the agent's earlier sensors. The clearest gives the clarity, and the most
    /// trusted gives the place.
    fn merge(&self, input: &Input<'_>, (equipment, suite): (&Equipment, &SuiteState), merged: &mut Vec<Merged>) {
        let (state, checked) = (&suite.sensors[self.number], self.checked(input));
        let pass = suite.beam_pass(equipment, &equipment.sensors[self.number]);
        let mut place = 0;
        for &contact in &state.contacts {
            let is_fresh = state.has_scanned || checked == Some(contact.agent);
            let trust = 2 * u8::from(!contact.is_estimate) + u8::from(is_fresh);
            place += merged[place..].iter().take_while(|it| it.contact.agent < contact.agent).count();
            let Some(old) = merged.get_mut(place).filter(|old| old.contact.agent == contact.agent) else {
                let Contact { is_estimate, ignores_visibility, .. } = contact;
                let detail = ContactDetail { sensor: self.number as u8, is_estimate, ignores_visibility, pass };
                merged.insert(place, Merged { contact, detail, trust });
                continue;
            };
            let visibility = input.roster.get(contact.agent).map_or(1.0, |other| other.profile().visibility);
            let is_clearer = contact.clarity(visibility) > old.contact.clarity(visibility);
            let clearest = if is_clearer { contact } else { old.contact };
            if (trust, is_clearer) > (old.trust, false) {
                old.contact = contact;
                old.trust = trust;
            }
            old.contact.exposure = clearest.exposure;
            old.contact.conditions = clearest.conditions;
            old.contact.ignores_visibility = clearest.ignores_visibility;
            old.detail.ignores_visibility = clearest.ignores_visibility;
            old.detail.is_estimate = old.contact.is_estimate;
            old.detail.pass = old.detail.pass.or(pass);
        }
    }
}

fn true_contact(input: &Input<'_>, eye: Vec3, (sighting, conditions): (Sighting, f32)) -> Option<Contact> {
    let other = input.roster.ids()[sighting.rank() as usize];
    let placement = input.roster.get(other)?.placement()?;
    let offset = |point: usize| {
        input.world.sight_points(eye, &input.world.agents[other.slot()].outline, &mut Default::default())[point]
    };
    let mut contact = Contact::new(other, placement.position, sighting.distance);
    contact.velocity = placement.velocity;
    contact.exposure = sighting.exposure();
    contact.point = placement.centre + sighting.point_off_centre().map_or(Vec3::ZERO, offset);
    contact.conditions = conditions;
    Some(contact)
}
