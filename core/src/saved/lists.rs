//! Turns target lists into their stored form and back. That form follows from the contacts alone, and not from where
//! in memory they lie, so equal states give equal bytes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::contact::Contact;
use crate::id::AgentId;
use crate::list_storage::{Buffers, Listed};
use crate::lists::{TargetListExt, TargetLists};
use crate::stored_lists::{StoredDetail, StoredEntry, StoredLists, StoredSubject};

impl StoredLists {
    fn of(lists: &TargetLists) -> Cow<'_, Self> {
        let buffers = &*lists.0;
        if let Some(stored) = &buffers.as_loaded {
            return Cow::Borrowed(stored);
        }
        let mut stored = Self { clock: buffers.clock, measurements: buffers.measurements.clone(), ..Self::default() };
        let mut latest_subjects = BTreeMap::new();
        for observer in buffers.observers() {
            let (list, start) = (lists.of(observer), stored.entries.len() as u32);
            if !list.is_empty() {
                stored.spans.insert(observer, (start, start + list.len() as u32));
            }
            if !list.extras().is_empty() {
                stored.extras.insert(observer, list.extras().len() as u32);
            }
            for listed in list.listed().chain(list.extras().iter().copied()) {
                stored.push(listed, &mut latest_subjects);
            }
        }
        Cow::Owned(stored)
    }

    fn push(&mut self, (contact, sensing): Listed, latest_subjects: &mut BTreeMap<AgentId, u32>) {
        let Contact { agent, distance, position, velocity, exposure, point, is_estimate, ignores_visibility, .. } =
            contact;
        let own = StoredSubject { agent, position, velocity, centre: point };
        let latest = latest_subjects.entry(agent).or_insert(u32::MAX);
        if self.subjects.get(*latest as usize) != Some(&own) {
            *latest = self.subjects.len() as u32;
            self.subjects.push(own);
        }
        if contact.conditions != 1.0 {
            self.conditions.resize(self.entries.len(), 1.0);
            self.conditions.push(contact.conditions);
        }
        let entry = self.entries.len() as u32;
        let detail = StoredDetail { entry, is_estimate, ignores_visibility, sensing };
        self.details.extend(Some(detail).filter(|&it| it != StoredDetail { entry, ..StoredDetail::default() }));
        self.entries.push(StoredEntry { subject: *latest, distance, exposure, offset: None });
    }

    fn listed(&self, place: usize) -> Option<Listed> {
        let StoredEntry { subject, distance, exposure, offset } = *self.entries.get(place)?;
        let StoredSubject { agent, position, velocity, centre } = *self.subjects.get(subject as usize)?;
        let point = match offset {
            Some(number) => centre + *self.offsets.get(number.get() as usize - 1)?,
            None => centre,
        };
        let conditions = self.conditions.get(place).copied().unwrap_or(1.0);
        let detail = self.details.binary_search_by_key(&place, |it| it.entry as usize);
        let StoredDetail { is_estimate, ignores_visibility, sensing, .. } =
            detail.map(|detail| self.details[detail]).unwrap_or_default();
        let contact = Contact {
            agent,
            distance,
            position,
            velocity,
            exposure,
            point,
            conditions,
            is_estimate,
            ignores_visibility,
        };
        Some((contact, sensing))
    }

    /// `None` if its parts contradict each other.
    fn restore(self) -> Option<TargetLists> {
        let mut buffers = Buffers { clock: self.clock, measurements: self.measurements.clone(), ..Buffers::default() };
        let mut unused = self.entries.len();
        for (observer, &(start, end)) in self.spans.iter() {
            self.spans.get(observer)?;
            let extras_end = end.checked_add(self.extras.get(observer).copied().unwrap_or(0))?;
            // No entry is on two lists, so a small save cannot ask for much memory.
            unused = unused.checked_sub(extras_end.checked_sub(start)? as usize)?;
            let read = |places: Range<u32>| places.map(|place| self.listed(place as usize)).collect::<Option<Vec<_>>>();
            buffers.set(observer, &read(start..end)?, &read(end..extras_end)?, Arc::default);
        }
        buffers.as_loaded = Some(Arc::new(self));
        Some(TargetLists(Arc::new(buffers)))
    }
}

impl Serialize for TargetLists {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredLists::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TargetLists {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let lists = StoredLists::deserialize(deserializer)?.restore();
        lists.ok_or_else(|| serde::de::Error::custom("the target lists name contacts that they do not hold"))
    }
}

/// Two messages are equal if they would be stored alike.
impl PartialEq for TargetLists {
    fn eq(&self, other: &Self) -> bool {
        StoredLists::of(self) == StoredLists::of(other)
    }
}
