use std::sync::Arc;

use hulldown_core::ThreatOp;

use super::{ThreatCommand, ThreatSettings};

/// A game's own say in commands on threat tables. Closures are hooks too.
///
/// It sees the creation, removal and loading of an instance and each command, but no step and no read.
pub trait ThreatHook<Id>: Send + Sync + 'static {
    /// Looks at a command before it runs, and may change or cancel it.
    fn inspect(&self, context: &mut HookContext<'_, Id>);
}

impl<Id, F: Fn(&mut HookContext<'_, Id>) + Send + Sync + 'static> ThreatHook<Id> for F {
    fn inspect(&self, context: &mut HookContext<'_, Id>) {
        self(context);
    }
}

/// What a [`ThreatHook`] is shown.
#[derive(Debug)]
pub struct HookContext<'a, Id> {
    pub(super) instance: &'a str,
    pub(super) subject: Subject<'a, Id>,
    pub(super) cancelled: Option<Arc<str>>,
}

#[derive(Debug)]
pub(super) enum Subject<'a, Id> {
    Creation(&'a mut ThreatSettings),
    Command(&'a mut ThreatCommand<Id>),
    Other(ThreatOp),
}

impl<Id> HookContext<'_, Id> {
    /// The name of the instance.
    pub fn instance(&self) -> &str {
        self.instance
    }

    /// The kind of command.
    pub fn op(&self) -> ThreatOp {
        match &self.subject {
            Subject::Creation(_) => ThreatOp::Create,
            Subject::Command(command) => command.op(),
            Subject::Other(op) => *op,
        }
    }

    /// The command, unless an instance is being created, removed or loaded.
    pub fn command(&self) -> Option<&ThreatCommand<Id>> {
        if let Subject::Command(command) = &self.subject { Some(command) } else { None }
    }

    /// The command, to change it. It is vetted after the hooks.
    pub fn command_mut(&mut self) -> Option<&mut ThreatCommand<Id>> {
        if let Subject::Command(command) = &mut self.subject { Some(command) } else { None }
    }

    /// The settings of an instance that is being created, to change them.
    pub fn settings_mut(&mut self) -> Option<&mut ThreatSettings> {
        if let Subject::Creation(settings) = &mut self.subject { Some(settings) } else { None }
    }

    /// Refuses the command, with the hook's own word for why. Later hooks do not see it.
    pub fn cancel(&mut self, reason: &str) {
        self.cancelled = Some(reason.into());
    }
}
