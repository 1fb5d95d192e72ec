//! The [still](super::motion) of each agent as it was last captured, and which of them have changed.

use std::sync::Arc;

use hulldown_ai::internal::SettingsStamp;
use hulldown_core::AgentId;
use rapier3d::math::{Pose, Vec3};

use super::{AgentFrame, Setup};

/// In the order of the last frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Stills {
    pub agents: Vec<AgentFrame>,
    pub notes: Vec<Note>,
}

/// What is kept beside a still.
#[derive(Clone, Debug)]
pub(super) struct Note {
    pub id: AgentId,
    /// Whether the still has changed since it was last handed on.
    pub has_changed: bool,
    /// As of when its setup is known to hold. The rest is what a capture reads of that on every tick.
    pub stamp: Option<SettingsStamp>,
    pub visibility: f32,
    pub has_custom_filter: bool,
    pub has_custom_scale: bool,
    pub has_suite: bool,
}

impl Stills {
    /// Keeps the stills of these agents, and starts a blank one for each that is new.
    pub(super) fn align(&mut self, ids: impl Iterator<Item = AgentId> + Clone) {
        if ids.clone().eq(self.notes.iter().map(|note| note.id)) {
            return;
        }
        let Self { agents, notes } = std::mem::take(self);
        let (mut old, no_setup) = (agents.into_iter().zip(notes).peekable(), Arc::<Setup>::default());
        for id in ids {
            while old.next_if(|(_, note)| note.id < id).is_some() {}
            let kept = old.next_if(|(_, note)| note.id == id);
            let (agent, note) = kept.unwrap_or_else(|| (blank(id, no_setup.clone()), Note::new(id)));
            self.agents.push(agent);
            self.notes.push(note);
        }
    }
}

impl Note {
    fn new(id: AgentId) -> Self {
        Self {
            id,
            has_changed: true,
            stamp: None,
            visibility: 1.0,
            has_custom_filter: false,
            has_custom_scale: false,
            has_suite: false,
        }
    }

    /// Sets a field of the still.
    #[inline]
    pub(super) fn set<T: PartialEq>(&mut self, field: &mut T, value: T) {
        if *field != value {
            *field = value;
            self.has_changed = true;
        }
    }

    /// The same from a value that is copied only if it differs.
    #[inline]
    pub(super) fn set_boxed<T: Clone + PartialEq>(&mut self, field: &mut Option<Box<T>>, value: Option<&T>) {
        if field.as_deref() != value {
            *field = value.cloned().map(Box::new);
            self.has_changed = true;
        }
    }

    /// The same for a value that is shared, and differs whenever it is another.
    #[inline]
    pub(super) fn set_shared<T: ?Sized>(&mut self, field: &mut Option<Arc<T>>, value: Option<&Arc<T>>) {
        let address = |shared: &Arc<T>| Arc::as_ptr(shared).addr();
        if field.as_ref().map(address) != value.map(address) {
            *field = value.cloned();
            self.has_changed = true;
        }
    }

    /// The same for a list, in place.
    #[inline]
    pub(super) fn set_list<T: PartialEq>(&mut self, field: &mut Vec<T>, values: impl Iterator<Item = T>) {
        let mut count = 0;
        for value in values {
            if let Some(old) = field.get_mut(count) {
                self.has_changed |= *old != value;
                // An equal shape may be another, which would be compared in full on every tick.
                *old = value;
            } else {
                field.push(value);
                self.has_changed = true;
            }
            count += 1;
        }
        if count < field.len() {
            field.truncate(count);
            self.has_changed = true;
        }
    }
}

pub(super) fn blank(id: AgentId, setup: Arc<Setup>) -> AgentFrame {
    AgentFrame {
        id,
        setup,
        pose: Pose::IDENTITY,
        centre: Vec3::ZERO,
        velocity: Vec3::ZERO,
        aim: Vec3::ZERO,
        eye: None,
        bodies: Vec::new(),
        eye_body: 0,
        parts: Vec::new(),
        values: Vec::new(),
        target: None,
        sensed: Vec::new(),
        state: None,
        entered: None,
        decision: None,
        role: None,
        meters: Vec::new(),
        investigate: None,
        stare: None,
        threat: Vec::new(),
        marked: None,
        exception: None,
        registered: false,
        stood_down: false,
        passing: None,
        light: None,
        is_light_set: false,
        scales: None,
        tracks: Vec::new(),
        noticed_by: Vec::new(),
        suite: None,
        estimates: Vec::new(),
        felt: Vec::new(),
        switch: None,
    }
}
