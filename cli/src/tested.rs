//! The results of `test`.

use std::path::PathBuf;
use std::time::Duration;

use hulldown_scenes::SceneError;

/// What came of one scene.
pub(crate) struct Tested {
    pub(crate) path: PathBuf,
    pub(crate) title: String,
    pub(crate) time: Duration,
    pub(crate) cases: Result<Vec<Case>, SceneError>,
}

/// What came of one expectation.
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) line: Option<usize>,
    /// Its line, what happened instead, and why.
    pub(crate) failure: Option<String>,
}
