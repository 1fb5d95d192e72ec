//! What a game says about where an agent is wanted.

use hulldown_core::{AgentId, Error, TaskKind, Vec3};
use serde::{Deserialize, Serialize};

const DEFAULT_RADIUS: f32 = 30.0;
const GREATEST_RADIUS: f32 = 1e6;

/// The part of a [`Task`] that comes before its patrol.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Objective {
    /// What is to be done.
    pub kind: TaskKind,
    /// Where. An escort has no use for this.
    pub place: Vec3,
    /// Whom an escort keeps near.
    pub ward: Option<AgentId>,
    /// In metres between centres, ignoring height.
    pub radius: f32,
}

/// Where an agent is wanted: a patrol, and an [`Objective`] that comes before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Task {
    patrol: Vec<Vec3>,
    pub(crate) leash: Option<f32>,
    pub(crate) objective: Option<Objective>,
}

impl Task {
    /// No task. A guard then keeps its post, and a tank searches the play area for an enemy.
    pub fn none() -> Self {
        Self::default()
    }

    /// It goes round these points. One point is a post to stand at. Heights may be rough.
    pub fn patrol(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self { patrol: points.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// It goes there. It fires on the way, but does not stop or turn aside to fight. Once there, it holds the place.
    pub fn move_to(place: impl Into<Vec3>) -> Self {
        Self::of(TaskKind::Move, place.into(), None)
    }

    /// It goes there. From then on it takes cover, fights and searches only within the radius.
    pub fn hold(place: impl Into<Vec3>) -> Self {
        Self::of(TaskKind::Hold, place.into(), None)
    }

    /// It fights its way there. Once it is inside, has the place in view and knows of no enemy inside, it holds the place.
    pub fn take(place: impl Into<Vec3>) -> Self {
        Self::of(TaskKind::Take, place.into(), None)
    }

    /// It keeps within the radius of that agent, stays out of its way, and fights from there. The task fails when that agent dies
    /// or despawns.
    pub fn escort(ward: AgentId) -> Self {
        Self::of(TaskKind::Escort, Vec3::ZERO, Some(ward))
    }

    /// It watches the place from near where it stands, and holds its fire. That ends when it knows of an enemy within the radius,
    /// when it is hit, or when a friend in radio contact fires.
    pub fn ambush(place: impl Into<Vec3>) -> Self {
        Self::of(TaskKind::Ambush, place.into(), None)
    }

    fn of(kind: TaskKind, place: Vec3, ward: Option<AgentId>) -> Self {
        Self { objective: Some(Objective { kind, place, ward, radius: DEFAULT_RADIUS }), ..Self::default() }
    }

    /// Sets the radius of its objective, in metres. Default: 30.
    #[must_use]
    pub fn radius(mut self, radius: f32) -> Self {
        self.objective = self.objective.map(|objective| Objective { radius, ..objective });
        self
    }

    /// Keeps it within so many metres of its patrol, or without one of its post, while it chases, fights or searches.
    #[must_use]
    pub fn leash(self, metres: impl Into<Option<f32>>) -> Self {
        Self { leash: metres.into(), ..self }
    }

    /// This objective, with the patrol and the leash of `other` to go back to when it ends.
    #[must_use]
    pub fn before(self, other: Self) -> Self {
        Self { objective: self.objective, ..other }
    }

    /// The points of its patrol.
    pub fn points(&self) -> &[Vec3] {
        &self.patrol
    }

    /// What comes before its patrol, if anything does.
    pub fn objective(&self) -> Option<Objective> {
        self.objective
    }

    /// Every place that it names, all of which a navmesh has to reach.
    pub fn places(&self) -> impl Iterator<Item = Vec3> {
        self.patrol.iter().copied().chain(self.objective.filter(|it| it.ward.is_none()).map(|it| it.place))
    }

    /// Refuses a place that is not finite, and a radius or a leash that is out of range.
    pub fn check(&self) -> Result<(), Error> {
        self.patrol.iter().try_for_each(|&point| Error::check_finite("patrol", point))?;
        self.leash.map_or(Ok(()), |leash| Error::check_range("leash", leash, 0.0..=f32::MAX))?;
        let Some(objective) = self.objective else { return Ok(()) };
        Error::check_finite("task", objective.place)?;
        Error::check_positive("task.radius", objective.radius)?;
        Error::check_range("task.radius", objective.radius, 0.0..=GREATEST_RADIUS)
    }
}
