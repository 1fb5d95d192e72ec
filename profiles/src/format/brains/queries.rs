//! From `[[query]]` as written to a position query.

use hulldown::nav::{Group, Measure, Points, PositionQuery, Test};

use super::parts::curve;
use crate::format::document::{Located, Problem};
use crate::format::keys::query::{GroupWord, MeasureWord, QueryKeys, TestKeys};

pub(super) fn query(keys: &Located<QueryKeys>) -> Result<PositionQuery, Problem> {
    let points = match (keys.radius, &keys.rings) {
        (Some(radius), None) => Points::disc(radius.0, keys.count.unwrap_or(200)),
        (None, Some(rings)) => Points::rings(rings.iter().map(|radius| radius.0), keys.count.unwrap_or(32)),
        _ => return Err(Problem::at(keys.span, "a query needs either a `radius` or `rings`")),
    };
    let mut query = PositionQuery::new(points).around(keys.around.map_or(Group::Asker, group));
    query.tests = keys.tests.iter().map(test).collect::<Result<_, _>>()?;
    query.check().map(|()| query).map_err(|error| Problem::at(keys.span, error))
}

fn test(keys: &Located<TestKeys>) -> Result<Test, Problem> {
    let mut test = Test::new(match keys.measure {
        MeasureWord::Distance => Measure::Distance,
        MeasureWord::Approach => Measure::Approach,
        MeasureWord::PathDistance => Measure::PathDistance,
        MeasureWord::Height => Measure::Height,
        MeasureWord::SeenBy => Measure::SeenBy,
        MeasureWord::CanFire => Measure::CanFire,
        MeasureWord::Exposure => Measure::Exposure,
    });
    test.of = keys.of.map_or(test.of, group);
    (test.height, test.width) = (keys.height.map(f32::from), keys.width.map_or(test.width, f32::from));
    (test.min, test.max) = (keys.min.map_or(test.min, f32::from), keys.max.map_or(test.max, f32::from));
    test.curve = curve(keys.linear, keys.power, keys.sigmoid, keys.piecewise.as_ref())?;
    test.weight = keys.weight.map_or(test.weight, f32::from);
    if test.curve.is_none() && keys.min.is_none() && keys.max.is_none() {
        return Err(Problem::at(keys.span, "this test does nothing: give it `min`, `max` or a curve such as `linear`"));
    }
    test.check().map(|()| test).map_err(|error| Problem::at(keys.span, error))
}

fn group(word: GroupWord) -> Group {
    match word {
        GroupWord::Asker => Group::Asker,
        GroupWord::Target => Group::Target,
        GroupWord::Enemies => Group::Enemies,
        GroupWord::Friends => Group::Friends,
    }
}
