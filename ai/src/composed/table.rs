//! A state machine as a table of phrases, which becomes a brain or the text of a profile.
#![allow(missing_docs)]

use std::fmt::Write;
use std::time::Duration;

use hulldown_core::Error;
use hulldown_utility::Plan;

use super::brain::ComposedBrain;
use super::machine::{self, Transition};
use super::vocabulary::Vocabulary;

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub name: &'static str,
    pub does: Does,
    pub enter: Option<&'static str>,
    pub exit: Option<&'static str>,
    /// To which state, when, and after how many seconds.
    pub ways_out: &'static [(&'static str, &'static str, f32)],
    pub inner: &'static [State],
}

#[derive(Clone, Copy, Debug)]
pub enum Does {
    AtOnce(&'static [&'static str]),
    InTurn(&'static [&'static str]),
}

impl State {
    pub const fn new(name: &'static str, actions: &'static [&'static str]) -> Self {
        Self { name, does: Does::AtOnce(actions), enter: None, exit: None, ways_out: &[], inner: &[] }
    }

    fn composed<M: 'static>(&self, words: &Vocabulary<M>) -> Result<machine::State<M>, Error> {
        let (Does::AtOnce(actions) | Does::InTurn(actions)) = self.does;
        let plans = actions.iter().map(|it| words.action(it).map(Plan::action)).collect::<Result<Vec<_>, _>>()?;
        let mut state = machine::State::new(self.name);
        state = match self.does {
            _ if plans.is_empty() => state,
            Does::AtOnce(_) => state.plan(Plan::join(plans)),
            Does::InTurn(_) => state.plan(Plan::sequence(plans)),
        };
        state = self.enter.iter().try_fold(state, |state, it| words.action(it).map(|it| state.on_enter(it)))?;
        state = self.exit.iter().try_fold(state, |state, it| words.action(it).map(|it| state.on_exit(it)))?;
        for &(to, when, after) in self.ways_out {
            let after = Duration::from_millis((after * 1000.0).round() as u64);
            state = state.transition(Transition::to(to).when(words.condition(when)?).after(after));
        }
        self.inner.iter().try_fold(state, |state, inner| Ok(state.child(inner.composed(words)?)))
    }

    /// As tables under the key `path`.
    fn write(&self, path: &str, text: &mut String) -> std::fmt::Result {
        writeln!(text, "\n[[{path}]]\nname = {:?}", self.name)?;
        match self.does {
            Does::AtOnce([]) => {}
            Does::AtOnce(actions) => writeln!(text, "do = {actions:?}")?,
            Does::InTurn(actions) => writeln!(text, "do = {{ sequence = {actions:?} }}")?,
        }
        for (key, action) in [("enter", self.enter), ("exit", self.exit)] {
            action.iter().try_for_each(|action| writeln!(text, "{key} = [{action:?}]"))?;
        }
        if !self.ways_out.is_empty() {
            writeln!(text, "transitions = [")?;
            for &(to, when, after) in self.ways_out {
                let after = if after > 0.0 { format!(", after = {after}") } else { String::new() };
                writeln!(text, "  {{ to = {to:?}, when = {when:?}{after} }},")?;
            }
            writeln!(text, "]")?;
        }
        self.inner.iter().try_for_each(|inner| inner.write(&format!("{path}.state"), text))
    }
}

pub fn brain<M: 'static>(states: &[State], words: &Vocabulary<M>) -> ComposedBrain<M> {
    let states = states.iter().map(|state| state.composed(words)).collect::<Result<Vec<_>, _>>();
    states.and_then(|states| ComposedBrain::machine(states, [])).expect("a test builds each built-in brain")
}

pub fn to_toml(states: &[State], name: &str) -> String {
    let mut text = format!("[[brain]]\nname = {name:?}\n");
    // Writing to a string cannot fail.
    states.iter().for_each(|state| _ = state.write("brain.state", &mut text));
    text
}
