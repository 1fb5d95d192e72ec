//! The crate as its users see it.
#![allow(clippy::unwrap_used)]

mod allocation;
mod names;
mod picking;
mod plans;
mod properties;
mod scoring;
mod trees;

use hulldown_utility::{Actions, Choice, Inputs, Picker, Plan, Scorer, Status, Step, Thinker, ThinkerState};
use std::collections::BTreeMap;
use std::time::Duration;

type Name = &'static str;

/// No whole number of nanoseconds, and rounded down.
const TICK: Duration = Duration::from_nanos(33_333_333);

/// An agent whose readings and outcomes a test sets, and which writes down each call.
#[derive(Clone, Debug, Default, PartialEq)]
struct Puppet {
    readings: BTreeMap<(Name, Option<u8>), f32>,
    targets: Vec<u8>,
    outcomes: BTreeMap<Name, Status>,
    calls: Vec<String>,
}

impl Puppet {
    fn set(&mut self, input: Name, reading: f32) {
        self.readings.insert((input, None), reading);
    }

    fn take_calls(&mut self) -> String {
        std::mem::take(&mut self.calls).join(", ")
    }
}

impl Inputs for Puppet {
    type Input = Name;
    type Target = u8;

    fn read(&self, input: &Name, target: Option<u8>) -> f32 {
        self.readings.get(&(*input, target)).copied().unwrap_or(0.0)
    }

    fn targets(&self) -> impl Iterator<Item = u8> {
        self.targets.iter().copied()
    }
}

impl Actions for Puppet {
    type Action = Name;

    fn start(&mut self, action: &Name, _: &Step<u8>) {
        self.calls.push(format!("start {action}"));
    }

    fn run(&mut self, action: &Name, _: &Step<u8>) -> Status {
        let status = self.outcomes.get(action).copied().unwrap_or(Status::Running);
        self.calls.push(format!("{} {action}", if status == Status::Running { "run" } else { "end" }));
        status
    }

    fn cancel(&mut self, action: &Name, _: &Step<u8>) {
        self.calls.push(format!("cancel {action}"));
    }

    fn take_over(&mut self, action: &Name, _: &Step<u8>) {
        self.calls.push(format!("take over {action}"));
    }

    fn evaluate(&self, reading: &Name, target: Option<u8>) -> f32 {
        self.read(reading, target)
    }
}

/// A choice whose name is also its input and its action.
fn choice(name: Name) -> Choice<Name, Name> {
    Choice::new(name, Scorer::input(name), Plan::action(name))
}

fn builder(picker: Picker) -> hulldown_utility::ThinkerBuilder<Name, Name> {
    Thinker::builder(picker).fallback("idle", Plan::action("idle"))
}

#[derive(Clone)]
struct Rig {
    thinker: Thinker<Name, Name>,
    state: ThinkerState<u8>,
    puppet: Puppet,
    ticks: u32,
}

impl Rig {
    fn new(builder: hulldown_utility::ThinkerBuilder<Name, Name>) -> Self {
        let thinker = builder.build().expect("a sound thinker");
        Self { thinker, state: ThinkerState::new(), puppet: Puppet::default(), ticks: 0 }
    }

    /// Sets some readings, ticks once, and names what ran.
    fn tick(&mut self, readings: &[(Name, f32)]) -> String {
        readings.iter().for_each(|&(input, reading)| self.puppet.set(input, reading));
        let decision = self.thinker.tick(&mut self.state, &mut self.puppet, TICK * self.ticks);
        self.ticks += 1;
        let target = decision.target.map(|target| format!(" {target}"));
        format!("{}{}", decision.choice.unwrap_or("nothing"), target.unwrap_or_default())
    }

    /// How many more ticks run something else before `wanted` runs.
    fn ticks_until(&mut self, wanted: &str) -> Option<usize> {
        (0..1000).position(|_| self.tick(&[]) == wanted)
    }
}
