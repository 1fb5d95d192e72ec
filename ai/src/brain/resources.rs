use std::any::Any;
use std::sync::Arc;

/// What a game offers its brains to read: at most one value of each type.
#[derive(Clone, Debug, Default)]
pub(crate) struct Resources(Vec<Arc<dyn Any + Send + Sync>>);

impl Resources {
    pub(crate) fn insert<T: Any + Send + Sync>(&mut self, resource: Arc<T>) {
        self.0.retain(|other| !other.is::<T>());
        self.0.push(resource);
    }

    pub(crate) fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|resource| resource.downcast_ref())
    }
}
