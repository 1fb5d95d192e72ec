use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_core::Error;

use super::query::PositionQuery;

/// Position queries by name. As a resource of the `Ai`, they are what the word `go_to_best` can name.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Queries(BTreeMap<String, Arc<PositionQuery>>);

impl Queries {
    /// Checks a query, and adds it in place of any of that name.
    pub fn insert(&mut self, name: &str, query: PositionQuery) -> Result<(), Error> {
        query.check().map(|()| _ = self.0.insert(name.to_owned(), Arc::new(query)))
    }

    /// The query of that name.
    pub fn get(&self, name: &str) -> Option<&PositionQuery> {
        self.0.get(name).map(|query| &**query)
    }
}
