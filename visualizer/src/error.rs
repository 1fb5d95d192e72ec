use std::path::PathBuf;

use hulldown::record::RecordError;
use hulldown_scenes::SceneError;

/// What can go wrong in opening, showing or drawing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A scene could not be read or written.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// A recording could not be read.
    #[error(transparent)]
    Recording(#[from] RecordError),
    /// A running game could not be attached to.
    #[cfg(not(target_family = "wasm"))]
    #[error(transparent)]
    Link(#[from] hulldown_link::LinkError),
    /// There is no driver to draw with. The text is the cause as wgpu gives it.
    #[error(
        "no graphics driver was found; one for Vulkan, Metal, DirectX 12 or OpenGL is needed, and a software one will do \
         (on Debian: mesa-vulkan-drivers). wgpu says: {0}"
    )]
    NoGraphics(String),
    /// There is no frame at the time asked for.
    #[error("{0}")]
    NoFrame(String),
    /// The window could not be opened.
    #[error("the window could not be opened: {0}")]
    Window(String),
    /// A picture could not be made as asked.
    #[error("{0}")]
    Picture(String),
    /// A picture could not be saved.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        #[source]
        cause: std::io::Error,
    },
}
