//! Where frames come from.

#[cfg(not(target_family = "wasm"))]
mod game;
mod history;
mod live;
mod playback;
mod reader;

use std::path::Path;
use std::sync::Arc;

use hulldown::Frame;
use hulldown::record::Recording;
use hulldown_scenes::Scene;

#[cfg(not(target_family = "wasm"))]
pub(crate) use game::{Changed, GameLink, Sequel};
pub(crate) use history::History;
pub(crate) use live::Live;
#[cfg(not(target_family = "wasm"))]
pub(crate) use live::loading::Loading;
pub(crate) use playback::Playback;

use crate::Error;

pub(crate) enum Source {
    /// A game hands them over.
    Stream(History),
    Scene(Box<Live>),
    File(Box<Playback>),
}

impl Source {
    /// A recording, a scene file, a bare level, or the name of a built-in scene.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        Ok(if Recording::is_recording(path) {
            Self::File(Box::new(Playback::open(path, false)?))
        } else {
            Self::scene(&Scene::load(path)?)?
        })
    }

    pub(crate) fn scene(scene: &Scene) -> Result<Self, Error> {
        Ok(Self::Scene(Box::new(Live::new(scene)?)))
    }

    pub(crate) fn title(&self) -> String {
        match self {
            Self::Stream(_) => String::new(),
            Self::Scene(live) => live.scene().name().to_owned(),
            Self::File(playback) => {
                let title = playback.contents().map(|it| it.title.as_str()).filter(|title| !title.is_empty());
                title.map_or_else(|| playback.path.display().to_string(), str::to_owned)
            }
        }
    }

    /// The frames of a damaged recording before which some are lost.
    pub(crate) fn gaps(&self) -> &[usize] {
        match self {
            Self::File(playback) => playback.contents().map_or(&[], |it| &it.gaps),
            _ => &[],
        }
    }

    /// Whether a running game is at the other end.
    pub(crate) fn is_growing(&self) -> bool {
        match self {
            Self::Stream(_) => true,
            Self::Scene(_) => false,
            Self::File(playback) => playback.follow && !playback.contents().is_some_and(|it| it.is_complete),
        }
    }

    pub(crate) fn frame(&mut self, index: usize) -> Result<Option<Arc<Frame>>, Error> {
        Ok(match self {
            Self::Stream(history) => history.get(index),
            Self::Scene(live) => live.history.get(index),
            Self::File(playback) => playback.recording.as_mut().map(|it| it.frame(index)).transpose()?.map(Arc::new),
        })
    }
}
