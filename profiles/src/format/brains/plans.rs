//! From plans and trees as written to what runs.

use hulldown::composed::{Action, Vocabulary};
use hulldown::utility::Plan;

use super::parts;
use crate::format::document::{Problem, Span};
use crate::format::keys::brain::{self as keys, PlanKeys, Written};
use crate::format::keys::words::Reference;

const DEFAULT_EDGE: f32 = 0.1;
const KINDS: &str = "`sequence`, `join`, `race`, `fallback`, `reactive_sequence`, `reactive_fallback`, `parallel`, \
    `random`, `shuffle`, `best`, `do` and `brain`";

type Made<M> = Result<Plan<Action<M>>, Problem>;

pub(super) struct PlanReader<'a, M> {
    pub words: &'a Vocabulary<M>,
    /// Gives the plan that runs another brain.
    pub brain: &'a dyn Fn(&Reference) -> Made<M>,
}

/// The group that a part stands in, where that gives it a key.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Random,
    Best,
    Other,
}

impl<M: 'static> PlanReader<'_, M> {
    pub(super) fn plan(&self, keys: &keys::Plan) -> Made<M> {
        self.part(keys, Within::Other)
    }

    fn part(&self, keys: &keys::Plan, within: Within) -> Made<M> {
        match &keys.value {
            Written::Words(word) => parts::action(self.words, word, keys.span).map(Plan::action),
            Written::List(parts) => parts::each(parts, keys.span, |part| self.plan(part)).map(Plan::join),
            Written::Table(table) => {
                refuse_stray_keys(table, within)?;
                let plan = self.decorated(table, keys.span)?;
                plan.check().map(|()| plan).map_err(|error| Problem::at(keys.span, error))
            }
            Written::Number(_) => {
                Err(Problem::at(keys.span, "expected an action in quotes, such as \"wait(2)\", found a number"))
            }
        }
    }

    /// The keys apply in a fixed order, whatever that in the file.
    fn decorated(&self, keys: &PlanKeys, span: Span) -> Made<M> {
        let test = |phrase: &Option<keys::Phrase>| {
            phrase.as_ref().map(|phrase| parts::condition(self.words, phrase).map(Action::test)).transpose()
        };
        let mut only_if = test(&keys.only_if)?.map(Plan::condition);
        let plan = self.work(keys, span)?.or_else(|| only_if.take());
        let mut plan = plan.ok_or_else(|| Problem::at(span, format!("give `if`, or one of {KINDS}")))?;
        plan = keys.timeout.iter().fold(plan, |plan, time| plan.timeout(time.0));
        plan = keys.retry.iter().fold(plan, |plan, tries| plan.retry(tries.value));
        plan = match (keys.repeat, keys.forever) {
            (Some(times), true) => return Err(Problem::at(times.span, "give `repeat` or `forever`, not both")),
            (Some(times), false) => plan.repeat(times.value),
            (None, true) => plan.forever(),
            (None, false) => plan,
        };
        plan = test(&keys.only_while)?.into_iter().fold(plan, Plan::only_while);
        plan = only_if.into_iter().fold(plan, |plan, test| Plan::sequence([test, plan]));
        plan = keys.cooldown.iter().fold(plan, |plan, time| plan.cooldown(time.0));
        plan = if keys.invert { plan.inverted() } else { plan };
        plan = if keys.optional { plan.optional() } else { plan };
        Ok(keys.name.iter().fold(plan, |plan, name| plan.named(name)))
    }

    fn work(&self, keys: &PlanKeys, span: Span) -> Result<Option<Plan<Action<M>>>, Problem> {
        let group = |parts: &Option<Vec<keys::Plan>>, make: &dyn Fn(Vec<Plan<Action<M>>>) -> Plan<Action<M>>| {
            parts.as_ref().map(|parts| parts::each(parts, span, |part| self.plan(part)).map(make))
        };
        let needed = |all: usize| keys.needed.map_or(all, |needed| needed.value as usize);
        let edge = keys.edge.map_or(DEFAULT_EDGE, |edge| edge.0);
        let given = [
            group(&keys.sequence, &Plan::sequence),
            group(&keys.join, &Plan::join),
            group(&keys.race, &Plan::race),
            group(&keys.fallback, &Plan::fallback),
            group(&keys.reactive_sequence, &Plan::reactive_sequence),
            group(&keys.reactive_fallback, &Plan::reactive_fallback),
            group(&keys.shuffle, &Plan::shuffle),
            group(&keys.parallel, &|parts| Plan::parallel(needed(parts.len()), parts)),
            keys.random.as_ref().map(|all| parts::each(all, span, |part| self.weighted(part)).map(Plan::random)),
            keys.best.as_ref().map(|all| Ok(Plan::best(edge, parts::each(all, span, |part| self.scored(part))?))),
            keys.plan.as_ref().map(|plan| self.plan(plan)),
            keys.brain.as_ref().map(self.brain),
        ];
        let mut given = given.into_iter().flatten();
        match (given.next(), given.next()) {
            (first, None) => first.transpose(),
            _ => Err(Problem::at(span, format!("give only one of {KINDS}"))),
        }
    }

    fn weighted(&self, keys: &keys::Plan) -> Result<(f32, Plan<Action<M>>), Problem> {
        let weight = table(keys).and_then(|table| table.weight);
        Ok((weight.map_or(1.0, |weight| weight.value.into()), self.part(keys, Within::Random)?))
    }

    fn scored(&self, keys: &keys::Plan) -> Result<(Action<M>, Plan<Action<M>>), Problem> {
        let scored = table(keys).and_then(|table| Some((table, table.score.as_ref()?)));
        let (table, score) = scored.ok_or_else(|| Problem::at(keys.span, "each part of `best` needs a `score`"))?;
        let name = match (&score.value, &table.name) {
            (Written::Words(phrase), _) => phrase,
            (_, name) => name.as_deref().unwrap_or("score"),
        };
        let action = Action::score(name, parts::scorer(self.words, score)?);
        Ok((action.map_err(|error| Problem::at(score.span, error))?, self.part(keys, Within::Best)?))
    }
}

fn table(keys: &keys::Plan) -> Option<&PlanKeys> {
    if let Written::Table(table) = &keys.value { Some(table) } else { None }
}

fn refuse_stray_keys(keys: &PlanKeys, within: Within) -> Result<(), Problem> {
    let strays = [
        (keys.needed.map(|it| it.span), keys.parallel.is_some(), "only `parallel` takes `needed`"),
        (keys.edge.map(|it| it.span), keys.best.is_some(), "only `best` takes an `edge`"),
        (keys.weight.map(|it| it.span), within == Within::Random, "only a part of `random` takes a `weight`"),
        (keys.score.as_ref().map(|it| it.span), within == Within::Best, "only a part of `best` takes a `score`"),
    ];
    let stray = strays.into_iter().find_map(|(span, fits, cause)| Some(Problem::at(span.filter(|_| !fits)?, cause)));
    stray.map_or(Ok(()), Err)
}
