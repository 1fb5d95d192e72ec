//! What is allowed in a brain, but probably not meant.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hulldown::Senses;
use hulldown::composed::{Arguments, Vocabulary, Word};

use super::flow;
use crate::format::document::{Problem, Span};
use crate::format::keys::brain::{BrainKeys, Plan, Score, Written};
use crate::spelling;

/// Each word that reads the blackboard, with the actions that write what it reads.
const NOTES: [(&str, &[&str]); 5] = [
    ("noted", &["set", "add", "note_time", "note_place", "note_target"]),
    ("number", &["set", "add"]),
    ("time_since", &["note_time"]),
    ("distance_to", &["note_place", "note_target"]),
    ("target_is", &["note_target"]),
];
/// Each sort of part, with the words whose first argument names one.
const PARTS: [(&str, &[&str]); 3] = [
    ("mount", &["point_mount", "turn_mount", "point_at_emitter", "point_at_next"]),
    ("sensor", &["switch_on", "switch_off", "sensor_on", "sensed_by"]),
    ("probe", &["probe"]),
];
/// The parts that an agent can have without listing them.
const UNLISTED_PARTS: [(&str, &str); 3] = [("mount", "turret"), ("mount", "head"), ("sensor", "sight")];
/// What [`Word::body`] gives for a word that suits every kind of body.
const ANY_BODY: &str = "any";

/// One use of a word.
#[derive(Clone, Debug)]
struct Use {
    word: String,
    /// Its first argument, if it reads or writes by name.
    name: Option<String>,
    body: Option<&'static str>,
    span: Span,
}

#[derive(Debug, Default)]
struct Uses {
    actions: Vec<Use>,
    readings: Vec<Use>,
    /// The brains that run within it, in small letters.
    brains: Vec<String>,
}

/// The words that a file's brains use, and what is odd about those brains.
#[derive(Debug, Default)]
pub struct Review {
    /// By the brain's name in small letters.
    uses: BTreeMap<String, Uses>,
    unreachable: Vec<Problem>,
    /// An action of the game's own is used, which may write anything.
    has_own_actions: bool,
}

impl Review {
    /// The brains must have been read without an error.
    pub(super) fn new<M: 'static>(words: &Vocabulary<M>, brains: &[BrainKeys]) -> Self {
        let mut review = Self::default();
        for brain in brains {
            let mut reader = Reader { words, uses: Uses::default() };
            let states = flow::states_of(brain);
            let plans = brain.tree.iter().chain(brain.choice.iter().map(|choice| &choice.plan));
            let plans = plans.chain(brain.fallback.iter().map(|fallback| &fallback.plan));
            for plan in plans.chain(states.iter().filter_map(|(state, _)| state.plan.as_ref())) {
                reader.plan(plan);
                flow::check_plan(words, plan, &mut review.unreachable);
            }
            brain.choice.iter().for_each(|choice| reader.score(&choice.score));
            let own = states.iter().flat_map(|(state, _)| &state.transitions);
            for when in brain.transitions.iter().flat_map(|all| &all.value).chain(own).flat_map(|it| &it.when) {
                reader.phrase(when, when.span);
            }
            for (state, _) in &states {
                state.enter.iter().chain(&state.exit).for_each(|action| reader.action(action, action.span));
                reader.uses.brains.extend(state.utility.iter().map(|name| name.to_lowercase()));
            }
            flow::check_machine(brain, &mut review.unreachable);
            review.uses.insert(brain.name.to_lowercase(), reader.uses);
        }
        if !brains.is_empty() {
            let built_in = hulldown::vocabulary::<()>();
            let has_own = review.actions().any(|it| !built_in.actions().any(|word| word.name() == it.word));
            review.has_own_actions = has_own;
        }
        review
    }

    /// Each step that is never reached, and each name that is read though nothing sets it. `values` are those that agents have, if that is known.
    pub fn warnings(&self, values: Option<&[&str]>) -> Vec<Problem> {
        let readings = self.uses.values().flat_map(|uses| &uses.readings);
        let unset = readings.filter_map(|Use { word, name, span, .. }| {
            let name = name.as_deref()?;
            if word == "value" {
                let values = values?;
                let hint = spelling::hint(name, values.iter().copied());
                let cause = format!("nothing in a scene sets the value `{name}`, so it has no reading{hint}");
                return (!values.contains(&name)).then(|| Problem::at(*span, cause));
            }
            let (_, writers) = NOTES.iter().find(|(reader, _)| reader == word).filter(|_| !self.has_own_actions)?;
            let written = self.actions().filter(|it| writers.contains(&&*it.word)).filter_map(|it| it.name.as_deref());
            let written: BTreeSet<&str> = written.collect();
            let (writers, hint) = (writers.join("` or `"), spelling::hint(name, written.iter().copied()));
            let cause = format!("`{word}` reads `{name}`, which no `{writers}` writes{hint}");
            (!written.contains(name)).then(|| Problem::at(*span, cause))
        });
        self.unreachable.iter().cloned().chain(unset).collect()
    }

    /// Each word of a brain that needs another body than the one of that kind, which the agent `agent` has.
    pub fn misfits(&self, brain: &str, agent: &str, body: Option<&str>) -> Vec<Problem> {
        let mut misfits = Vec::new();
        for uses in self.within(brain).into_values() {
            for (all, outcome) in [(&uses.actions, "does nothing"), (&uses.readings, "has no reading")] {
                for Use { word, body: needed, span, .. } in all {
                    let needs = match *needed {
                        Some(ANY_BODY) if body.is_none() => "a `character` or a `vehicle`".to_owned(),
                        Some(kind) if kind != ANY_BODY && body != Some(kind) => format!("a `{kind}`"),
                        _ => continue,
                    };
                    let own = body.map_or("has no body".to_owned(), |kind| format!("is a `{kind}`"));
                    misfits.push(Problem::at(
                        *span,
                        format!("`{word}` {outcome} for `{agent}`, who {own}: it needs {needs}"),
                    ));
                }
            }
        }
        misfits
    }

    /// Refuses a mount, a sensor or a probe that a brain names, and that none of the agents who run it has.
    ///
    /// `runners` are each brain's name with senses that it may run on. Where a game `may_add` parts of its own, a name is
    /// refused only if others of its sort are listed.
    pub fn check_parts<'a>(
        &self,
        runners: impl Iterator<Item = (&'a str, Senses)>,
        may_add: bool,
    ) -> Result<(), Problem> {
        let mut by_outer_brain: BTreeMap<&str, BTreeSet<(&str, Arc<str>)>> = BTreeMap::new();
        for (brain, Senses { mounts, sensors, probes, .. }) in runners {
            let parts = by_outer_brain.entry(brain).or_default();
            parts.extend(mounts.into_iter().map(|it| ("mount", it.name)));
            parts.extend(sensors.into_iter().map(|it| ("sensor", it.name)));
            parts.extend(probes.into_iter().map(|it| ("probe", it.name)));
        }
        let mut by_brain: BTreeMap<&str, BTreeSet<(&str, &str)>> = BTreeMap::new();
        for (outer, parts) in &by_outer_brain {
            for brain in self.within(outer).into_keys() {
                by_brain.entry(brain).or_default().extend(parts.iter().map(|(sort, name)| (*sort, &**name)));
            }
        }
        for (brain, parts) in by_brain {
            for Use { word, name, span, .. } in self.uses[brain].actions.iter().chain(&self.uses[brain].readings) {
                let sort = PARTS.iter().find(|(_, words)| words.contains(&&**word)).map(|(sort, _)| *sort);
                let Some((sort, name)) = sort.zip(name.as_deref()) else { continue };
                let listed = Vec::from_iter(parts.iter().filter(|it| it.0 == sort).map(|it| it.1));
                if !(listed.contains(&name) || UNLISTED_PARTS.contains(&(sort, name)) || (may_add && listed.is_empty()))
                {
                    return Err(Problem::unknown(*span, sort, name, listed));
                }
            }
        }
        Ok(())
    }

    /// Whether a brain, or one that runs within it, names a mount, a sensor or a probe.
    pub fn names_parts(&self, brain: &str) -> bool {
        let mut all = self.within(brain).into_values().flat_map(|uses| uses.actions.iter().chain(&uses.readings));
        all.any(|it| PARTS.iter().any(|(_, words)| words.contains(&&*it.word)))
    }

    /// A brain and all that run within it, by name.
    fn within(&self, brain: &str) -> BTreeMap<&str, &Uses> {
        let (mut open, mut found) = (vec![brain.to_lowercase()], BTreeMap::new());
        while let Some(brain) = open.pop() {
            if let Some((name, uses)) = self.uses.get_key_value(&brain)
                && found.insert(name.as_str(), uses).is_none()
            {
                open.extend(uses.brains.iter().cloned());
            }
        }
        found
    }

    fn actions(&self) -> impl Iterator<Item = &Use> {
        self.uses.values().flat_map(|uses| &uses.actions)
    }
}

struct Reader<'a, M> {
    words: &'a Vocabulary<M>,
    uses: Uses,
}

impl<M: 'static> Reader<'_, M> {
    fn plan(&mut self, plan: &Plan) {
        match &plan.value {
            Written::Words(action) => self.action(action, plan.span),
            Written::List(parts) => parts.iter().for_each(|part| self.plan(part)),
            Written::Table(keys) => {
                flow::parts_of(keys).for_each(|part| self.plan(part));
                keys.only_if.iter().chain(&keys.only_while).for_each(|phrase| self.phrase(phrase, phrase.span));
                keys.score.iter().for_each(|score| self.score(score));
                self.uses.brains.extend(keys.brain.iter().map(|name| name.to_lowercase()));
            }
            Written::Number(_) => {}
        }
    }

    fn score(&mut self, score: &Score) {
        match &score.value {
            Written::Words(phrase) => self.phrase(phrase, score.span),
            Written::List(parts) => parts.iter().for_each(|part| self.score(part)),
            Written::Table(keys) => {
                keys.input.iter().for_each(|phrase| self.phrase(phrase, phrase.span));
                let groups = [&keys.sum, &keys.product, &keys.compensated_product, &keys.all_or_nothing, &keys.winning];
                groups.into_iter().flatten().flatten().for_each(|part| self.score(part));
            }
            Written::Number(_) => {}
        }
    }

    fn action(&mut self, text: &str, span: Span) {
        let Ok(action) = self.words.action(text) else { return };
        self.uses.actions.extend(action.word().map(|word| use_of(word, self.words.actions(), span)));
    }

    fn phrase(&mut self, text: &str, span: Span) {
        let Ok(input) = self.words.input(text) else { return };
        let known = || self.words.conditions().chain(self.words.inputs());
        self.uses.readings.extend(input.words().map(|word| use_of(word, known(), span)));
    }
}

fn use_of<'a>(arguments: &Arguments, mut known: impl Iterator<Item = &'a Word>, span: Span) -> Use {
    let word = known.find(|word| word.name() == arguments.word());
    // A game may have given a built-in name to a word without arguments.
    let takes = |word: &Word, first: &str| word.to_string().starts_with(&format!("{}({first}", word.name()));
    let takes_name = word.is_some_and(|word| takes(word, "name") || takes(word, "sensor"));
    let name = takes_name.then(|| arguments.text(0).to_owned());
    Use { word: arguments.word().to_owned(), name, body: word.and_then(Word::body), span }
}
