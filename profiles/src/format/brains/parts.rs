//! From phrases and scores as written to the parts of a brain.

use std::fmt::Debug;

use hulldown::Error;
use hulldown::composed::{Action, Condition, Input, SelectorInput, Vocabulary, Word};
use hulldown::utility::{Curve, Scorer};

use crate::format::document::{Located, Problem, Span};
use crate::format::keys::brain::{self as keys, Phrase, ScoreKeys, Written};
use crate::format::keys::numbers::Share;

/// Reads a phrase that stands at a place.
type Reader<'a, I> = &'a dyn Fn(&str, Span) -> Result<I, Problem>;

pub(super) fn condition<M: 'static>(words: &Vocabulary<M>, phrase: &Phrase) -> Result<Condition<M>, Problem> {
    words.condition(phrase).map_err(|error| refusal(error, phrase.span, words.conditions().chain(words.inputs())))
}

pub(super) fn action<M: 'static>(words: &Vocabulary<M>, word: &str, span: Span) -> Result<Action<M>, Problem> {
    words.action(word).map_err(|error| match error {
        // A name may be an action as well, which was then given the wrong arguments.
        _ if words.condition(word).is_ok()
            && !words.actions().any(|it| it.name().eq_ignore_ascii_case(word.trim())) =>
        {
            let phrase = hulldown::Field::from(word.trim());
            Problem::at(
                span,
                format!("`{word}` is a condition, and no action: to ask it in a plan, write `{{ if = {phrase} }}`"),
            )
        }
        error => refusal(error, span, words.actions()),
    })
}

pub(super) fn scorer<M: 'static>(words: &Vocabulary<M>, keys: &keys::Score) -> Result<Scorer<Input<M>>, Problem> {
    let known = || words.inputs().chain(words.conditions());
    score(keys, &|phrase, span| words.input(phrase).map_err(|error| refusal(error, span, known())))
}

pub(super) fn selector_scorer<M: 'static>(
    words: &Vocabulary<M>,
    keys: &keys::Score,
) -> Result<Scorer<SelectorInput>, Problem> {
    score(keys, &|phrase, span| {
        words.selector_input(phrase).map_err(|error| refusal(error, span, words.selector_inputs()))
    })
}

fn refusal<'a>(error: Error, span: Span, known: impl Iterator<Item = &'a Word>) -> Problem {
    match error {
        Error::UnknownName { kind, name, .. } => Problem::unknown(span, kind, &name, known.map(Word::name)),
        Error::Invalid { field, cause, .. } => Problem::at(span, format!("in this {field}: {cause}")),
        error => Problem::at(span, error),
    }
}

pub(super) fn each<K, T>(parts: &[K], span: Span, read: impl Fn(&K) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
    if parts.is_empty() {
        Err(Problem::at(span, "this list needs at least one entry"))
    } else {
        parts.iter().map(read).collect()
    }
}

fn score<I: Debug>(keys: &keys::Score, input: Reader<'_, I>) -> Result<Scorer<I>, Problem> {
    match &keys.value {
        Written::Number(number) => {
            Share::try_from(*number).map(|share| Scorer::fixed(share.0)).map_err(|cause| Problem::at(keys.span, cause))
        }
        Written::Words(phrase) => input(phrase, keys.span).map(Scorer::input),
        Written::List(parts) => each(parts, keys.span, |part| score(part, input)).map(Scorer::product),
        Written::Table(table) => {
            let mut scorer = source(table, keys.span, input)?.weight(table.weight.map_or(1.0, f32::from));
            scorer = curve(table.linear, table.power, table.sigmoid, table.piecewise.as_ref())?
                .into_iter()
                .fold(scorer, Scorer::curve);
            Ok(table.name.iter().fold(scorer, |scorer, name| scorer.named(&**name)))
        }
    }
}

fn source<I: Debug>(keys: &ScoreKeys, span: Span, input: Reader<'_, I>) -> Result<Scorer<I>, Problem> {
    if let Some(threshold) = keys.threshold.filter(|_| keys.all_or_nothing.is_none() && keys.winning.is_none()) {
        return Err(Problem::at(threshold.span, "only `all_or_nothing` and `winning` take a `threshold`"));
    }
    let threshold = keys.threshold.map_or(0.0, |threshold| threshold.0);
    let combined = |parts: &Option<Vec<keys::Score>>, combine: &dyn Fn(Vec<Scorer<I>>) -> Scorer<I>| {
        parts.as_ref().map(|parts| each(parts, span, |part| score(part, input)).map(combine))
    };
    let given = [
        keys.input.as_ref().map(|phrase| input(phrase, phrase.span).map(Scorer::input)),
        combined(&keys.sum, &Scorer::sum),
        combined(&keys.product, &Scorer::product),
        combined(&keys.compensated_product, &Scorer::compensated_product),
        combined(&keys.all_or_nothing, &|parts| Scorer::all_or_nothing(threshold, parts)),
        combined(&keys.winning, &|parts| Scorer::winning(threshold, parts)),
    ];
    let mut given = given.into_iter().flatten();
    given.next().filter(|_| given.next().is_none()).unwrap_or_else(|| {
        let sources = "`input`, `sum`, `product`, `compensated_product`, `all_or_nothing` and `winning`";
        Err(Problem::at(span, format!("a score takes one of {sources}")))
    })
}

pub(super) fn curve(
    linear: Option<Located<[f32; 2]>>,
    power: Option<Located<[f32; 3]>>,
    sigmoid: Option<Located<[f32; 3]>>,
    piecewise: Option<&Located<Vec<[f32; 2]>>>,
) -> Result<Option<Curve>, Problem> {
    let given = [
        linear.map(|Located { value: [from, to], span }| (Curve::linear(from, to), span)),
        power.map(|Located { value: [from, to, exponent], span }| (Curve::power(from, to, exponent), span)),
        sigmoid.map(|Located { value: [from, to, steep], span }| (Curve::sigmoid(from, to, steep), span)),
        piecewise.map(|points| (Curve::piecewise(points.iter().map(|&point| point.into())), points.span)),
    ];
    let mut given = given.into_iter().flatten();
    match (given.next(), given.next()) {
        (_, Some((_, span))) => Err(Problem::at(span, "a score takes one curve")),
        (Some((curve, span)), None) => curve.check().map(|()| Some(curve)).map_err(|error| Problem::at(span, error)),
        (None, None) => Ok(None),
    }
}
