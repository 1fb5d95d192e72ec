//! A state machine as a table of phrases, which becomes a brain or the text of a profile.

use std::fmt::Write;
use std::time::Duration;

use hulldown::composed::{self, ComposedBrain, Transition, Vocabulary};
use hulldown::utility::Plan;

use crate::crew::Crew;

#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) name: &'static str,
    pub(super) does: Does,
    pub(super) enter: Option<&'static str>,
    pub(super) exit: Option<&'static str>,
    /// To which state, when, and after how many seconds.
    pub(super) ways_out: &'static [(&'static str, &'static str, f32)],
    pub(super) inner: &'static [State],
}

#[derive(Clone, Copy)]
pub(super) enum Does {
    AtOnce(&'static [&'static str]),
    InTurn(&'static [&'static str]),
}

impl State {
    pub(super) const fn new(name: &'static str, actions: &'static [&'static str]) -> Self {
        Self { name, does: Does::AtOnce(actions), enter: None, exit: None, ways_out: &[], inner: &[] }
    }

    fn composed(&self, words: &Vocabulary<Crew>) -> Result<composed::State<Crew>, hulldown::Error> {
        let (Does::AtOnce(actions) | Does::InTurn(actions)) = self.does;
        let plans = actions.iter().map(|it| words.action(it).map(Plan::action)).collect::<Result<Vec<_>, _>>()?;
        let mut state = composed::State::new(self.name);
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
    pub(super) fn write(&self, path: &str, text: &mut String) -> std::fmt::Result {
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

pub(super) fn brain(states: &[State]) -> ComposedBrain<Crew> {
    let words = Crew::vocabulary();
    let states = states.iter().map(|state| state.composed(&words)).collect::<Result<Vec<_>, _>>();
    states.and_then(|states| ComposedBrain::machine(states, [])).expect("a test builds each of the three")
}
