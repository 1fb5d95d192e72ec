//! The window's picture, without a window.

use std::path::Path;

use crate::gpu::Offscreen;
use crate::stage::{Cut, Fit};
use crate::{Error, Viewer, theme};

const LARGEST_SIDE: u32 = 8192;

/// How to take a picture of a [`Viewer`]. The time, the selection and the camera are the viewer's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    size: [u32; 2],
    panels: bool,
    light: bool,
    zoom: f32,
    yaw_degrees: Option<f32>,
    pitch_degrees: Option<f32>,
    cut_height: Option<f32>,
}

impl Default for Shot {
    fn default() -> Self {
        let (yaw_degrees, pitch_degrees, cut_height) = Default::default();
        Self { size: [1280, 720], panels: false, light: false, zoom: 1.0, yaw_degrees, pitch_degrees, cut_height }
    }
}

impl Shot {
    /// The 3D view alone, dark, at 1280 by 720.
    pub fn new() -> Self {
        Self::default()
    }

    /// Its size in pixels, each from 16 to 8192.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: [width, height], ..self }
    }

    /// Whether it shows the whole window: the menu, the timeline, the inspector and the log.
    #[must_use]
    pub fn panels(self, panels: bool) -> Self {
        Self { panels, ..self }
    }

    /// Whether it has the light theme.
    #[must_use]
    pub fn light(self, light: bool) -> Self {
        Self { light, ..self }
    }

    /// How many times nearer the camera is than shows every agent, from 0.01 to 1000. Above 1 it closes in on the
    /// selected agent, if there is one.
    #[must_use]
    pub fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// The side that the orbit camera looks from: 0 looks along -Z, and 90 along -X.
    #[must_use]
    pub fn yaw_degrees(self, yaw: impl Into<Option<f32>>) -> Self {
        Self { yaw_degrees: yaw.into(), ..self }
    }

    /// How steeply the orbit camera looks down, from 1 to 90.
    #[must_use]
    pub fn pitch_degrees(self, pitch: impl Into<Option<f32>>) -> Self {
        Self { pitch_degrees: pitch.into(), ..self }
    }

    /// Leaves out the level above this height. Default: under the agents' roof, if they have one.
    #[must_use]
    pub fn cut_height(self, height: impl Into<Option<f32>>) -> Self {
        Self { cut_height: height.into(), ..self }
    }

    /// Takes the picture. It needs a graphics driver, which may be a software one, but no display.
    pub fn take(&self, viewer: &mut Viewer) -> Result<Image, Error> {
        self.check()?;
        let offscreen = Offscreen::new()?;
        viewer.run.cursor.pause();
        viewer.run.seek_until(None);
        if self.panels {
            viewer.run.run_ahead(None);
        }
        let kept = (viewer.stage.renderer.take(), viewer.stage.rig.clone(), viewer.stage.cut, viewer.stage.fit);
        let (rig, hide_panels) = (&mut viewer.stage.rig, std::mem::replace(&mut viewer.hide_panels, !self.panels));
        rig.yaw = self.yaw_degrees.map_or(rig.yaw, f32::to_radians);
        rig.pitch = self.pitch_degrees.map_or(rig.pitch, f32::to_radians);
        viewer.stage.cut = self.cut_height.map_or(viewer.stage.cut, Cut::At);
        let pixels = offscreen.capture(self.size, |ui, last| {
            // The passes before the last only find the layout and the camera.
            if last {
                viewer.set_render_state(&offscreen.state);
                self.close_in(viewer);
            } else {
                theme::apply(ui.ctx());
                ui.ctx().set_theme(if self.light { egui::Theme::Light } else { egui::Theme::Dark });
                viewer.stage.fit = Fit::ThisFrame;
            }
            viewer.show(ui);
        });
        (viewer.stage.renderer, viewer.stage.rig, viewer.stage.cut, viewer.stage.fit) = kept;
        viewer.hide_panels = hide_panels;
        Ok(Image { size: self.size, pixels: pixels? })
    }

    fn close_in(&self, viewer: &mut Viewer) {
        let centre = |agent: Option<_>| Some(viewer.frame()?.agent(agent?)?.centre);
        let (agent, other) = (centre(viewer.selection.agent), centre(viewer.selection.other));
        if let Some(agent) = agent.filter(|_| self.zoom > 1.0) {
            viewer.stage.rig.focus = agent.midpoint(other.unwrap_or(agent));
        }
        viewer.stage.rig.zoom(self.zoom, None);
    }

    fn check(&self) -> Result<(), Error> {
        let [width, height] = self.size.map(|side| Some(side as f32));
        let limits = [
            ("width", width, 16.0, LARGEST_SIDE as f32),
            ("height", height, 16.0, LARGEST_SIDE as f32),
            ("zoom", Some(self.zoom), 0.01, 1000.0),
            ("yaw", self.yaw_degrees, -360.0, 360.0),
            ("pitch", self.pitch_degrees, 1.0, 90.0),
            ("height of the cut", self.cut_height, -1e6, 1e6),
        ];
        for (name, value, least, most) in limits {
            if let Some(value) = value.filter(|value| !(least..=most).contains(value)) {
                return Err(Error::Picture(format!(
                    "the picture's {name} is {value}, but must be from {least} to {most}"
                )));
            }
        }
        Ok(())
    }
}

/// A picture that a [`Shot`] took.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: [u32; 2],
    pixels: Vec<u8>,
}

impl Image {
    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its pixels as red, green, blue and alpha in sRGB, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.pixels.as_chunks().0
    }

    /// Saves it as a PNG file, whole or not at all.
    pub fn write_png(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let write = || {
            let mut png = Vec::new();
            let mut encoder = png::Encoder::new(&mut png, self.size[0], self.size[1]);
            encoder.set_color(png::ColorType::Rgb);
            let opaque: Vec<u8> = self.pixels().iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
            encoder.write_header()?.write_image_data(&opaque)?;
            hulldown_scenes::replace_file(path, &png)
        };
        write().map_err(|cause| Error::Write { path: path.to_owned(), cause })
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}
