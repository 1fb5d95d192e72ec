//! Writes one observer's list from what its sensors have found, and notes who has come onto it or left it.

use hulldown_core::internal::{ContactDetail, Entry, Head, ListPart, Listed, PageStock, TargetListExt, list_at};
use hulldown_core::{AgentId, Contact, TargetList, Vec3};

use super::context::ScanContext;
use super::look::Origin;
use super::merge::{Merger, ignores_visibility};
use super::observers::Observer;
use super::sighting::Sighting;
use super::touch::find_touched;
use crate::geometry::VACANT;

/// In place of the number of a sensor.
pub(super) const TOUCH: u8 = u8::MAX;

/// Somebody has come onto a list, or left it. They sort in the order of their events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Change {
    pub observer: AgentId,
    pub is_seen: bool,
    pub other: AgentId,
    /// The first that senses the other.
    pub sensor: u8,
}

/// What an observer's sensors have found, and the origins of its group.
type Findings<'f> = (&'f [Sighting], &'f [Origin]);

/// One thread's share of the lists.
#[derive(Debug, Default)]
pub(super) struct Lister {
    pub part: ListPart,
    pub changes: Vec<Change>,
    pub merger: Merger,
    listed: Vec<Listed>,
    touched: Vec<Contact>,
}

impl Lister {
    /// Writes the list and the head of the agent in a spatial index.
    #[inline(always)]
    pub(super) fn write(
        &mut self,
        (context, stock): (&ScanContext<'_>, &PageStock),
        (spatial_index, head): (usize, &mut Head),
        findings: Findings<'_>,
    ) {
        let observer = &context.table.observers[spatial_index];
        let Some(agent) = observer.agent else {
            *head = Head::VACANT;
            return;
        };
        let last = list_at(context.input.last_lists, agent, spatial_index);
        self.touched.clear();
        if observer.can_feel {
            find_touched(context, (agent, observer), &mut self.touched);
        }
        // There is nothing to merge if each agent has one sighting, which is to be taken as it is.
        let is_regular = observer.is_exact
            && self.touched.is_empty()
            && (observer.working & observer.working.wrapping_sub(1) == 0
                || findings.0.is_sorted_by(|a, b| a.rank < b.rank));
        let other_bands = if observer.has_other_bands { context.table.settings(observer).other_bands } else { 0 };
        let contacts = Contacts { context, other_bands, origins: findings.1 };
        if is_regular && observer.scanning == observer.working {
            self.write_scan((&contacts, stock), (agent, observer), (last, head), findings.0);
        } else if is_regular && observer.scanning == 0 && stands(&contacts, (agent, observer), (last, head), findings.0)
        {
            self.part.keep(head);
        } else {
            *head = self.write_merged((&contacts, stock), (agent, observer), last, findings.0);
        }
    }

    #[inline(always)]
    fn write_scan(
        &mut self,
        (contacts, stock): (&Contacts<'_>, &PageStock),
        (agent, observer): (AgentId, &Observer),
        (last, head): (TargetList<'_>, &mut Head),
        found: &[Sighting],
    ) {
        let subjects = &contacts.context.input.world.crowd.subjects;
        if contacts.context.table.is_new || !last.has_subjects(found.iter().map(|it| it.spatial_index)) {
            let first_sensor = |it: &Sighting| it.sensors.trailing_zeros() as u8;
            let sensed = found.iter().map(|it| (subjects[it.spatial_index as usize].agent, first_sensor(it)));
            note_changes(agent, last, sensed, &mut self.changes);
        }
        let mut target_place = usize::MAX;
        if observer.is_timed {
            self.listed.clear();
            self.listed.reserve(1024);
            for (place, it) in found.iter().enumerate() {
                target_place = if it.spatial_index == observer.target { place } else { target_place };
                self.listed.push((contacts.contact(it), ContactDetail::of(it.sensors)));
            }
            *head = self.part.lasting(stock, agent, &self.listed, &[]);
        } else {
            *head = self.part.brief(agent, found.len());
            for (place, it) in found.iter().enumerate() {
                target_place = if it.spatial_index == observer.target { place } else { target_place };
                self.part.add(contacts.entry(it));
                if let Some(point) = it.point_off_centre() {
                    self.part.add_offset(contacts.offset(it, point));
                }
            }
        }
        match found.get(target_place) {
            Some(it) => head.focus_on(target_place, contacts.contact(it), it.sensors),
            None if observer.target != VACANT => head.focus_on_absent(subjects[observer.target as usize].agent),
            None => {}
        }
    }

    #[inline(never)]
    fn write_merged(
        &mut self,
        (contacts, stock): (&Contacts<'_>, &PageStock),
        (agent, observer): (AgentId, &Observer),
        last: TargetList<'_>,
        found: &[Sighting],
    ) -> Head {
        let context = contacts.context;
        let target = context.input.world.crowd.subjects.get(observer.target as usize).map(|it| it.agent);
        let fresh = |it: &Sighting| (contacts.contact(it), contacts.origins[it.origin as usize].position);
        self.merger.merge(context, (agent, observer, target), last, (found, fresh));
        self.merger.add_felt(&self.touched);
        let Merger { listed, extras, first_sensors, .. } = &self.merger;
        let sensed = listed.iter().zip(first_sensors).map(|((it, _), first)| (it.agent, first.unwrap_or(TOUCH)));
        note_changes(agent, last, sensed, &mut self.changes);
        let mut head = self.part.lasting(stock, agent, listed, extras);
        match target.map(|target| (target, listed.binary_search_by_key(&target, |(contact, _)| contact.agent))) {
            Some((_, Ok(place))) => head.focus_on(place, listed[place].0, listed[place].1.sensors),
            Some((target, Err(_))) => head.focus_on_absent(target),
            None => {}
        }
        head
    }
}

/// Makes `head` that of a list which stands where it lies, with the result of the check of the target. Returns false if more
/// has changed than the values of that contact.
#[inline(always)]
fn stands(
    contacts: &Contacts<'_>,
    (agent, observer): (AgentId, &Observer),
    (last, head): (TargetList<'_>, &mut Head),
    found: &[Sighting],
) -> bool {
    let context = contacts.context;
    if !ListPart::carry_over(head, agent, last) {
        return false;
    }
    if let Some(target) = context.input.world.crowd.subjects.get(observer.target as usize) {
        if !head.has_in_focus(target.agent, found.first().map_or(0, |it| it.sensors)) {
            return false;
        }
        if let Some(it) = found.first() {
            head.renew_focus(contacts.contact(it));
        }
    }
    (context.table.is_sure_of(observer) && !context.visibilities.have_changed) || still_holds(context, observer, last)
}

/// Whether merging would leave every contact of a list as it is.
#[inline(never)]
fn still_holds(context: &ScanContext<'_>, observer: &Observer, last: TargetList<'_>) -> bool {
    let other_bands = context.table.settings(observer).other_bands;
    if context.table.is_sure_of(observer) && other_bands == 0 {
        return true;
    }
    last.listed().all(|(contact, ContactDetail { sensors, .. })| {
        let visibility = || context.input.roster.get(contact.agent).map_or(1.0, |it| it.profile().visibility);
        let factors = [contact.exposure, contact.conditions];
        sensors & !observer.working == 0
            && context.table.still_admits(&context.input, observer, contact.agent)
            && ignores_visibility([sensors, other_bands], factors, visibility) == contact.ignores_visibility
    })
}

/// Makes contacts of one observer's sightings.
struct Contacts<'a> {
    context: &'a ScanContext<'a>,
    /// Its sensors in other bands than light.
    other_bands: u32,
    origins: &'a [Origin],
}

impl Contacts<'_> {
    #[inline(always)]
    fn entry(&self, it: &Sighting) -> Entry {
        let (Sighting { spatial_index: subject, sensors, distance, conditions, .. }, [points, shown]) =
            (*it, it.points());
        let visibility = || self.context.visibilities.by_spatial_index[subject as usize];
        let ignores_visibility = self.other_bands != 0
            && ignores_visibility([sensors, self.other_bands], [it.exposure(), conditions], visibility);
        Entry { subject, distance, conditions, sensors, points, shown, ignores_visibility }
    }

    #[inline(always)]
    fn contact(&self, it: &Sighting) -> Contact {
        let offset = if let Some(point) = it.point_off_centre() { self.offset(it, point) } else { Vec3::ZERO };
        self.entry(it).contact(&self.context.input.world.crowd.subjects[it.spatial_index as usize], offset)
    }

    /// From the centre of the agent to one of its sight points.
    #[inline(never)]
    fn offset(&self, it: &Sighting, point: usize) -> Vec3 {
        let world = self.context.input.world;
        let outline = &world.agents[world.crowd.slot(it.spatial_index) as usize].outline;
        world.sight_points(self.origins[it.origin as usize].position, outline, &mut Default::default())[point]
    }
}

/// `sensed` are those on the new list, in agent order, each with the first sensor that senses it.
#[inline]
pub(super) fn note_changes(
    observer: AgentId,
    last: TargetList<'_>,
    sensed: impl Iterator<Item = (AgentId, u8)>,
    changes: &mut Vec<Change>,
) {
    let (mut before, unseen) =
        (last.agents().peekable(), |other| Change { observer, is_seen: false, other, sensor: 0 });
    for (other, sensor) in sensed {
        changes.extend(std::iter::from_fn(|| before.next_if(|&old| old < other)).map(unseen));
        if before.next_if_eq(&other).is_none() {
            changes.push(Change { observer, is_seen: true, other, sensor });
        }
    }
    changes.extend(before.map(unseen));
}
