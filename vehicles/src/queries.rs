//! Position queries by name, for the word `go_to_best`.

use std::sync::Arc;

use hulldown::{Ai, BrainContext, Error};
use hulldown_nav::{PositionQuery, Queries};

use crate::crew::Crew;
use crate::driving::{Goal, Progress};
use crate::skills::Tank;

/// Friends count for a query within this many metres.
const FRIENDS: f32 = 200.0;

impl Crew {
    /// Adds a query, or replaces the one of that name, for brains to use as `go_to_best(name)`.
    ///
    /// Like a brain, it is not saved: add it again before loading.
    pub fn add_query(ai: &mut Ai, name: &str, query: PositionQuery) -> Result<(), Error> {
        let mut queries = ai.resource::<Queries>().cloned().unwrap_or_default();
        queries.insert(name, query)?;
        ai.provide(Arc::new(queries));
        Ok(())
    }
}

pub(crate) fn named<'a>(context: &BrainContext<'a>, name: &str) -> Option<&'a PositionQuery> {
    context.resource::<Queries>()?.get(name)
}

impl Tank<'_> {
    /// Drives to the best free point that a query finds as it sets out.
    pub(crate) fn go_to_best(&mut self, query: &PositionQuery, sets_out: bool) -> Progress {
        if sets_out {
            let target = self.now.target.map(|target| target.position);
            let enemies: Vec<_> = self.knows.enemies().iter().map(|it| it.position).collect();
            let friends: Vec<_> = self.knows.friends_within(FRIENDS).collect();
            let spots = self.search().map(|search| search.run(query, target, &enemies, &friends));
            self.memory.best_place =
                spots.into_iter().flatten().map(|spot| spot.position).find(|&spot| self.is_free(spot));
        }
        match self.memory.best_place {
            Some(place) => self.drive(Goal { tolerance: 1.0, ..Goal::new(place) }),
            None => self.end(Progress::GaveUp),
        }
    }
}
