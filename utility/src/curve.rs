use crate::error::{Error, require, require_unit};

/// Turns a reading in its own unit (metres, hit points) into a score from 0 to 1.
///
/// The smooth curves give 0 at `from` and 1 at `to`, and are flat beyond. For one that falls, put `from` above `to`.
///
/// ```
/// # use hulldown_utility::Curve;
/// let near = Curve::linear(50.0, 10.0);
/// assert_eq!([near.apply(80.0), near.apply(30.0), near.apply(0.0)], [0.0, 0.5, 1.0]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Curve(Shape);

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Linear(Span),
    Power(Span, f32),
    Sigmoid(Span, f32),
    Piecewise(Vec<(f32, f32)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    from: f32,
    to: f32,
}

impl Span {
    /// How far `x` lies along the span. In `f64`, so that no finite span overflows.
    fn share(self, x: f32) -> f32 {
        unit(((f64::from(x) - f64::from(self.from)) / (f64::from(self.to) - f64::from(self.from))) as f32)
    }

    fn check(self) -> Result<(), Error> {
        require(self.from.is_finite(), "from", self.from, "finite")?;
        require(self.to.is_finite() && self.to != self.from, "to", self.to, "finite and differ from `from`")
    }
}

impl Curve {
    /// A straight line.
    pub fn linear(from: f32, to: f32) -> Self {
        Self(Shape::Linear(Span { from, to }))
    }

    /// The straight line raised to `exponent`: above 1 it rises late, below 1 early.
    pub fn power(from: f32, to: f32, exponent: f32) -> Self {
        Self(Shape::Power(Span { from, to }, exponent))
    }

    /// An S that passes 0.5 halfway. A `steepness` of 1 is nearly straight, 10 a clear S, and 100 nearly a step.
    pub fn sigmoid(from: f32, to: f32, steepness: f32) -> Self {
        Self(Shape::Sigmoid(Span { from, to }, steepness))
    }

    /// Straight lines through `(reading, score)` points, whose readings rise. It is flat beyond the first and the last.
    pub fn piecewise(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self(Shape::Piecewise(points.into_iter().collect()))
    }

    /// The score for a reading. One that is not a number scores 0.
    pub fn apply(&self, reading: f32) -> f32 {
        if reading.is_nan() {
            return 0.0;
        }
        unit(match &self.0 {
            Shape::Linear(span) => span.share(reading),
            Shape::Power(span, exponent) => libm::powf(span.share(reading), *exponent),
            Shape::Sigmoid(span, steepness) => {
                // The logistic function, written with tanh and stretched so that it reaches both ends.
                let rise = |share: f32| libm::tanh(f64::from(*steepness) * f64::from(share - 0.5) / 2.0);
                (0.5 + 0.5 * rise(span.share(reading)) / rise(1.0)) as f32
            }
            Shape::Piecewise(points) => interpolate(points, reading),
        })
    }

    /// Says what is wrong with the curve's numbers, if anything. Building a thinker checks all of its curves.
    pub fn check(&self) -> Result<(), Error> {
        let positive =
            |field, value: f32| require(value.is_finite() && value > 0.0, field, value, "finite and above 0");
        match &self.0 {
            Shape::Linear(span) => span.check(),
            Shape::Power(span, exponent) => span.check().and(positive("exponent", *exponent)),
            Shape::Sigmoid(span, steepness) => span.check().and(positive("steepness", *steepness)),
            Shape::Piecewise(points) if points.is_empty() => Err(Error::Empty("points")),
            Shape::Piecewise(points) => {
                let mut last = f32::NEG_INFINITY;
                for &(reading, score) in points {
                    let rises = reading.is_finite() && reading > last;
                    require(rises, "reading", reading, "finite and above that of the point before")?;
                    require_unit("score", score)?;
                    last = reading;
                }
                Ok(())
            }
        }
    }
}

fn interpolate(points: &[(f32, f32)], reading: f32) -> f32 {
    let (below, above) = points.split_at(points.partition_point(|&(x, _)| x <= reading));
    match (below.last(), above.first()) {
        (Some(&(from, low)), Some(&(to, high))) => low + (high - low) * Span { from, to }.share(reading),
        (Some(&(_, score)), None) | (None, Some(&(_, score))) => score,
        (None, None) => 0.0,
    }
}

/// Brings any number into 0 to 1. NaN becomes 0.
pub(crate) fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
