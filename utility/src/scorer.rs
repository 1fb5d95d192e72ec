use crate::actor::Inputs;
use crate::breakdown::Term;
use crate::curve::{Curve, unit};
use crate::error::{Error, require, require_unit};
use std::fmt::Debug;

/// How much something is wanted, from 0 to 1: a reading of the game's input type `I`, or a combination of scorers.
///
/// A whole tree is worked out at once, from the readings of that moment. Each scorer takes its reading or combines its
/// parts, applies its [curves](Self::curve) and then its [weight](Self::weight), and keeps the result within 0 to 1.
///
/// ```
/// # use hulldown_utility::{Curve, Inputs, Scorer};
/// struct Soldier;
/// impl Inputs for Soldier {
///     type Input = &'static str;
///     type Target = ();
///     fn read(&self, input: &&str, _: Option<()>) -> f32 {
///         if *input == "health" { 25.0 } else { 1.0 }
///     }
/// }
///
/// let hurt = Scorer::input("health").curve(Curve::linear(100.0, 0.0));
/// let flee = Scorer::product([hurt, Scorer::input("under fire")]);
/// assert_eq!(flee.score(&Soldier, None), 0.75);
/// ```
#[derive(Clone, Debug)]
pub struct Scorer<I> {
    name: String,
    source: Value<I>,
    curves: Vec<Curve>,
    weight: f32,
}

#[derive(Clone, Debug)]
enum Value<I> {
    Input(I),
    Fixed(f32),
    Combined(Combination, Vec<Scorer<I>>),
}

#[derive(Clone, Copy, Debug)]
enum Combination {
    Sum,
    Product,
    CompensatedProduct,
    AllOrNothing(f32),
    Winning(f32),
}

impl Combination {
    /// Draws every score, also once the result is certain, so that a breakdown is complete.
    fn combine(self, scores: impl ExactSizeIterator<Item = f32>) -> f32 {
        match self {
            Self::Sum => scores.sum(),
            Self::Product => scores.product(),
            Self::CompensatedProduct => {
                let make_up = 1.0 - 1.0 / scores.len() as f32;
                scores.map(|score| score + (1.0 - score) * make_up * score).product()
            }
            Self::AllOrNothing(threshold) => {
                let (sum, least) = scores.fold((0.0, 1.0), |(sum, least), score| (sum + score, score.min(least)));
                if least >= threshold { sum } else { 0.0 }
            }
            Self::Winning(threshold) => scores.filter(|&score| score >= threshold).fold(0.0, f32::max),
        }
    }
}

impl<I> Scorer<I> {
    fn new(name: impl Into<String>, source: Value<I>) -> Self {
        Self { name: name.into(), source, curves: Vec::new(), weight: 1.0 }
    }

    fn combined(name: &str, combination: Combination, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(name, Value::Combined(combination, parts.into_iter().collect()))
    }

    /// The reading of one input, named by its `Debug` form. Give it a [curve](Self::curve) unless it runs from 0 to 1.
    pub fn input(input: I) -> Self
    where
        I: Debug,
    {
        Self::new(format!("{input:?}").trim_matches('"'), Value::Input(input))
    }

    /// Always the same score.
    pub fn fixed(score: f32) -> Self {
        Self::new("fixed", Value::Fixed(score))
    }

    /// The sum of the parts: any of them is a reason.
    pub fn sum(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::combined("sum", Combination::Sum, parts)
    }

    /// The product of the parts: each of them is needed.
    pub fn product(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::combined("product", Combination::Product, parts)
    }

    /// A product that does not punish a choice for having many parts. A part of 0 still gives 0.
    ///
    /// Of *n* parts, each score *s* counts as *s* + *s* (1 − *s*) (1 − 1/*n*).
    pub fn compensated_product(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::combined("compensated product", Combination::CompensatedProduct, parts)
    }

    /// The sum of the parts if every one reaches `threshold`, else 0.
    pub fn all_or_nothing(threshold: f32, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::combined("all or nothing", Combination::AllOrNothing(threshold), parts)
    }

    /// The highest of the parts if it reaches `threshold`, else 0.
    pub fn winning(threshold: f32, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::combined("winning", Combination::Winning(threshold), parts)
    }

    /// What a breakdown calls this scorer.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// Passes the value through a curve, after any that it already has.
    #[must_use]
    pub fn curve(mut self, curve: Curve) -> Self {
        self.curves.push(curve);
        self
    }

    /// Turns 0 into 1 and 1 into 0: a falling curve.
    #[must_use]
    pub fn inverted(self) -> Self {
        self.curve(Curve::linear(1.0, 0.0))
    }

    /// Multiplies the score, after the curves. Default: 1.
    #[must_use]
    pub fn weight(mut self, weight: f32) -> Self {
        self.weight = weight;
        self
    }

    /// The score as things stand, for `target` if there is one.
    pub fn score<C: Inputs<Input = I>>(&self, inputs: &C, target: Option<C::Target>) -> f32 {
        self.evaluate(inputs, target, 0, None)
    }

    /// Like [`score`](Self::score), and appends a term for this scorer and for each one within it.
    pub fn explain<C: Inputs<Input = I>>(&self, inputs: &C, target: Option<C::Target>, terms: &mut Vec<Term>) -> f32 {
        self.evaluate(inputs, target, 0, Some(terms))
    }

    pub(crate) fn evaluate<C: Inputs<Input = I>>(
        &self,
        inputs: &C,
        target: Option<C::Target>,
        depth: usize,
        mut terms: Option<&mut Vec<Term>>,
    ) -> f32 {
        let place = terms.as_ref().map_or(0, |terms| terms.len());
        let value = match &self.source {
            Value::Input(input) => inputs.read(input, target),
            Value::Fixed(score) => *score,
            Value::Combined(combination, parts) => combination
                .combine(parts.iter().map(|part| part.evaluate(inputs, target, depth + 1, terms.as_deref_mut()))),
        };
        let curved = self.curves.iter().fold(value, |value, curve| curve.apply(value));
        let score = if value.is_nan() { 0.0 } else { unit(unit(curved) * self.weight) };
        if let Some(terms) = terms {
            let reading = (matches!(self.source, Value::Input(_)) && value.is_finite()).then_some(value);
            terms.insert(place, Term { name: self.name.clone(), depth, reading, score });
        }
        score
    }

    /// Says what is wrong with this scorer or one within it, if anything. Building a thinker checks all of its scorers.
    pub fn check(&self) -> Result<(), Error> {
        require(self.weight.is_finite() && self.weight >= 0.0, "weight", self.weight, "finite and at least 0")?;
        self.curves.iter().try_for_each(Curve::check)?;
        match &self.source {
            Value::Input(_) => Ok(()),
            Value::Fixed(score) => require_unit("fixed", *score),
            Value::Combined(_, parts) if parts.is_empty() => Err(Error::Empty("parts")),
            Value::Combined(combination, parts) => {
                if let Combination::AllOrNothing(threshold) | Combination::Winning(threshold) = combination {
                    require_unit("threshold", *threshold)?;
                }
                parts.iter().try_for_each(Self::check)
            }
        }
    }
}
