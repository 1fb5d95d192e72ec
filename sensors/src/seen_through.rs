use std::sync::Arc;

/// What decides which obstacles a sensor sees through. The default is that of a plain sight.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SeenThrough<'a> {
    pub tags: &'a [Arc<str>],
    /// `None` for light.
    pub band: Option<&'a str>,
}
