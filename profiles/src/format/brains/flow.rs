//! Steps, transitions and states that can never be reached.

use std::collections::BTreeSet;

use hulldown::composed::Vocabulary;

use crate::format::document::Problem;
use crate::format::keys::brain::{BrainKeys, Plan, PlanKeys, StateKeys, TransitionKeys, Written};

/// How a part of a plan can end. Where that is not known, it can do both.
#[derive(Clone, Copy)]
struct Endings {
    succeeds: bool,
    fails: bool,
}

const EITHER: Endings = Endings { succeeds: true, fails: true };

/// Every part that stands directly within a table.
pub(super) fn parts_of(keys: &PlanKeys) -> impl Iterator<Item = &Plan> {
    let groups = [
        &keys.sequence,
        &keys.join,
        &keys.race,
        &keys.fallback,
        &keys.reactive_sequence,
        &keys.reactive_fallback,
        &keys.parallel,
        &keys.random,
        &keys.shuffle,
        &keys.best,
    ];
    groups.into_iter().flatten().flatten().chain(&keys.plan)
}

/// Warns of each step that the one before it never lets run.
pub(super) fn check_plan<M: 'static>(words: &Vocabulary<M>, plan: &Plan, warnings: &mut Vec<Problem>) {
    Flow { words, warnings }.endings(plan);
}

struct Flow<'a, M> {
    words: &'a Vocabulary<M>,
    warnings: &'a mut Vec<Problem>,
}

impl<M: 'static> Flow<'_, M> {
    fn endings(&mut self, plan: &Plan) -> Endings {
        match &plan.value {
            Written::Words(text) => self.of_action(text),
            Written::List(parts) => all_of(&self.of_each(parts)),
            Written::Table(keys) => self.of_table(keys),
            Written::Number(_) => EITHER,
        }
    }

    fn of_action(&self, text: &str) -> Endings {
        let action = self.words.action(text).ok();
        let name = action.as_ref().and_then(|action| action.word()).map(|word| word.word());
        match self.words.actions().find(|word| Some(word.name()) == name) {
            Some(word) if word.never_ends() => Endings { succeeds: false, fails: false },
            Some(word) if matches!(word.name(), "succeed" | "wait") => Endings { succeeds: true, fails: false },
            Some(word) if word.name() == "fail" => Endings { succeeds: false, fails: true },
            _ => EITHER,
        }
    }

    fn of_each(&mut self, parts: &[Plan]) -> Vec<Endings> {
        parts.iter().map(|part| self.endings(part)).collect()
    }

    fn of_table(&mut self, keys: &PlanKeys) -> Endings {
        let parts: Vec<&Plan> = parts_of(keys).collect();
        let each: Vec<Endings> = parts.iter().map(|part| self.endings(part)).collect();
        let mut own = if keys.sequence.is_some() || keys.reactive_sequence.is_some() {
            self.warn_after(&parts, each.iter().position(|it| !it.succeeds), &each, "never succeeds");
            all_of(&each)
        } else if keys.fallback.is_some() || keys.reactive_fallback.is_some() {
            self.warn_after(&parts, each.iter().position(|it| !it.fails), &each, "never fails");
            any_of(&each)
        } else if keys.join.is_some() || keys.plan.is_some() {
            all_of(&each)
        } else if keys.race.is_some() {
            any_of(&each)
        } else {
            EITHER
        };
        own.fails |=
            keys.timeout.is_some() || keys.only_if.is_some() || keys.only_while.is_some() || keys.cooldown.is_some();
        own.succeeds &= !keys.forever;
        if keys.invert {
            own = Endings { succeeds: own.fails, fails: own.succeeds };
        }
        if keys.optional { Endings { succeeds: own.succeeds || own.fails, fails: false } } else { own }
    }

    fn warn_after(&mut self, parts: &[&Plan], last: Option<usize>, each: &[Endings], lack: &str) {
        let Some((last, next)) = last.and_then(|last| Some((last, parts.get(last + 1)?))) else { return };
        let before = match &parts[last].value {
            Written::Words(text) => format!("`{text}` before it"),
            _ => "the step before it".to_owned(),
        };
        let lack = if each[last].succeeds || each[last].fails { lack } else { "never ends" };
        self.warnings.push(Problem::at(next.span, format!("this step is never reached, since {before} {lack}")));
    }
}

fn all_of(each: &[Endings]) -> Endings {
    Endings { succeeds: each.iter().all(|it| it.succeeds), fails: each.iter().any(|it| it.fails) }
}

fn any_of(each: &[Endings]) -> Endings {
    Endings { succeeds: each.iter().any(|it| it.succeeds), fails: each.iter().all(|it| it.fails) }
}

/// Each state with the place of the one around it. It comes before those inside it.
pub(super) fn states_of(brain: &BrainKeys) -> Vec<(&StateKeys, Option<usize>)> {
    fn add<'a>(states: &'a [StateKeys], parent: Option<usize>, all: &mut Vec<(&'a StateKeys, Option<usize>)>) {
        for state in states {
            all.push((state, parent));
            add(&state.state, Some(all.len() - 1), all);
        }
    }
    let mut all = Vec::new();
    add(&brain.state, None, &mut all);
    all
}

/// Warns of each state that nothing leads to, and of each transition that an earlier one always wins over.
pub(super) fn check_machine(brain: &BrainKeys, warnings: &mut Vec<Problem>) {
    let states = states_of(brain);
    let from_any = brain.transitions.as_ref().map_or(&[][..], |all| &all.value);
    let mut open = |transitions: &[TransitionKeys]| -> Vec<usize> {
        let certain = transitions.iter().position(|it| it.when.is_none() && it.after.0.is_zero());
        let (open, shut) = transitions.split_at(certain.map_or(transitions.len(), |place| place + 1));
        let cause = "this transition is never taken, since the one before it has no `when` and no `after`";
        warnings.extend(shut.first().map(|shut| Problem::at(shut.to.span, cause)));
        let place_of = |to: &str| {
            let exact = states.iter().position(|(state, _)| &**state.name == to);
            exact.or_else(|| states.iter().position(|(state, _)| state.name.to_lowercase() == to.to_lowercase()))
        };
        open.iter().filter_map(|transition| place_of(&transition.to)).collect()
    };
    let mut goals = open(from_any);
    goals.extend((!states.is_empty()).then_some(0));
    let ways_out: Vec<_> = states.iter().map(|(state, _)| open(&state.transitions)).collect();

    let (mut entered, mut active) = (BTreeSet::new(), BTreeSet::new());
    while let Some(goal) = goals.pop() {
        if !entered.insert(goal) {
            continue;
        }
        goals.extend((!states[goal].0.state.is_empty()).then_some(goal + 1));
        for state in std::iter::successors(Some(goal), |&state| states[state].1) {
            if active.insert(state) {
                goals.extend(&ways_out[state]);
            }
        }
    }
    for (place, (state, parent)) in states.iter().enumerate() {
        if !active.contains(&place) && parent.is_none_or(|parent| active.contains(&parent)) {
            let cause =
                format!("the state `{}` is never reached: no transition that can be taken leads to it", state.name.0);
            warnings.push(Problem::at(state.name.span, cause));
        }
    }
}
