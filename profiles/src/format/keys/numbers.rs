//! Numbers that know their range, so that one outside it is refused where it stands.

use std::borrow::Cow;
use std::time::Duration;

use hulldown::rapier3d::glamx::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::format::document::OrFalse;
use crate::limits::{METRES, SECONDS};

/// The least that counts as above 0. It is a normal `f32`, and a whole number of nanoseconds.
const TINY: f64 = 1e-9;

pub(crate) fn within(value: f64, low: f64, high: f64, unit: &str) -> Result<f64, String> {
    if (low..=high).contains(&value) {
        return Ok(value);
    }
    let range = match (low == TINY, high == f64::INFINITY) {
        (true, _) => format!("above 0 and at most {high}"),
        (false, true) => format!("at least {low}"),
        (false, false) => format!("from {low} to {high}"),
    };
    let value = if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") };
    Err(format!("{value} is out of range: it must be {range}{unit}"))
}

macro_rules! ranged {
    ($($(#[$doc:meta])* $name:ident($inner:ty) = $low:expr, $high:expr, $unit:literal, $convert:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $name(pub $inner);

        impl TryFrom<f64> for $name {
            type Error = String;

            fn try_from(value: f64) -> Result<Self, String> {
                within(value, $low, $high, $unit).map($convert).map(Self)
            }
        }

        impl From<$name> for $inner {
            fn from(number: $name) -> Self {
                number.0
            }
        }

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "number", "minimum": $low, "maximum": f64::min($high, f64::MAX) })
            }
        }
    )*};
}

fn single(value: f64) -> f32 {
    value as f32
}

ranged! {
    /// Metres along an axis.
    Coordinate(f32) = -METRES, METRES, "", single;
    /// Metres, 0 or more.
    Length(f32) = 0.0, METRES, " metres", single;
    /// Metres, above 0.
    Size(f32) = TINY, METRES, " metres", single;
    /// Metres, where `inf` is no limit.
    Reach(f32) = 0.0, f64::INFINITY, " metres", |metres| single(metres).min(f32::MAX);
    /// From 0 to 1.
    Share(f32) = 0.0, 1.0, "", single;
    /// From −1 to 1.
    Lever(f32) = -1.0, 1.0, "", single;
    /// A multiplier or an amount, 0 or more.
    Amount(f32) = 0.0, 1e15, "", single;
    /// A turn in degrees.
    Degrees(f32) = -1e6, 1e6, " degrees", single;
    /// A time, 0 or more.
    Seconds(Duration) = 0.0, SECONDS, " seconds", Duration::from_secs_f64;
    /// Ticks in a second.
    Rate(f64) = 0.001, 100_000.0, " ticks a second", |rate| rate;
}

/// `[x, y, z]` in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(from = "[Coordinate; 3]")]
#[schemars(with = "[Coordinate; 3]", inline, description = "")]
pub struct Point(pub Vec3);

impl From<[Coordinate; 3]> for Point {
    fn from(numbers: [Coordinate; 3]) -> Self {
        Self(numbers.map(f32::from).into())
    }
}

impl From<Point> for Vec3 {
    fn from(point: Point) -> Self {
        point.0
    }
}

/// `[x, y, z]` of any length but 0, made one long.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Point")]
#[schemars(with = "Point", inline, description = "")]
pub struct Direction(pub Vec3);

impl TryFrom<Point> for Direction {
    type Error = &'static str;

    fn try_from(point: Point) -> Result<Self, Self::Error> {
        point.0.as_dvec3().try_normalize().map(|unit| Self(unit.as_vec3())).ok_or("[0, 0, 0] is no direction")
    }
}

/// A team, or 255 for none.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[schemars(inline, description = "")]
pub(crate) struct Team(u8);

impl From<OrFalse<Team>> for Option<u8> {
    fn from(team: OrFalse<Team>) -> Self {
        team.0.map(|team| team.0).filter(|&team| team != u8::MAX)
    }
}
