//! The whole visualizer as one widget.

mod copying;
mod dialog;
#[cfg(not(target_family = "wasm"))]
mod game;
mod keys;
mod menu;
mod saving;
mod shortcuts;
mod standalone;
mod toolbar;

use std::fmt;
use std::path::Path;
use std::time::Duration;

use eframe::egui_wgpu::RenderState;
use egui::{CentralPanel, Panel, Ui};
use hulldown::overlay::Overlays;
use hulldown::{AgentId, Frame};
use hulldown_scenes::Scene;

use self::dialog::Dialog;
use self::saving::Leaving;
use crate::gpu::Renderer;
use crate::panels::{Inspector, Log, TextPanel, Timeline};
use crate::run::Run;
use crate::selection::Selection;
use crate::source::{Playback, Source};
use crate::stage::{Cut, Fit, Stage, Tool};
use crate::{Camera, Error};

const DEFAULT_HISTORY: usize = 512 << 20;

/// The visualizer: a 3D view with a timeline, an inspector and a log.
///
/// Show it in a window of its own with [`run_window`](crate::run_window), or call [`ui`](Self::ui) from a game's egui
/// and [`push`](Self::push) it a frame on each tick.
pub struct Viewer {
    pub(crate) run: Run,
    pub(crate) stage: Stage,
    pub(crate) selection: Selection,
    pub(crate) inspector: Inspector,
    pub(crate) timeline: Timeline,
    pub(crate) log: Log,
    pub(crate) dialog: Dialog,
    text: TextPanel,
    leaving: Option<Leaving>,
    /// The user has agreed to close the window.
    may_close: bool,
    pub(crate) hide_panels: bool,
    /// It has the window to itself, so every key and every dropped file is meant for it.
    pub(crate) standalone: bool,
    /// On a web page: the user has asked for the file chooser.
    pub(crate) wants_files: bool,
}

impl Default for Viewer {
    fn default() -> Self {
        Self::of(Source::Stream(Default::default()))
    }
}

impl Viewer {
    /// A viewer that waits for [`push`](Self::push).
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens a recording, a scene file, a bare level, or the built-in scene of that name, paused at the start.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Source::open(path.as_ref()).map(Self::of)
    }

    /// Runs a scene, paused at the start.
    pub fn from_scene(scene: &Scene) -> Result<Self, Error> {
        Source::scene(scene).map(Self::of)
    }

    /// Shows a recording as a game writes it. The file need not exist yet, and the game may start it again.
    pub fn follow(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::of(Source::File(Box::new(Playback::open(path.as_ref(), true)?))))
    }

    fn of(source: Source) -> Self {
        let (stage, selection, inspector, timeline, log, dialog, text, leaving) = Default::default();
        let run = Run::new(source, DEFAULT_HISTORY);
        Self {
            run,
            stage,
            selection,
            inspector,
            timeline,
            log,
            dialog,
            text,
            leaving,
            may_close: false,
            hide_panels: false,
            standalone: false,
            wants_files: false,
        }
    }

    /// Gives it the graphics device that egui draws with. Without one the panels work, but the 3D view stays empty.
    pub fn set_render_state(&mut self, state: &RenderState) {
        self.stage.renderer = Some(Renderer::new(state));
    }

    /// Limits the memory that past frames take. The oldest are dropped, and the window says so. Default: 512 MiB.
    pub fn set_history_limit(&mut self, bytes: usize) {
        self.run.limit = bytes;
    }

    /// Adds a game's newest frame, in place of any scene or recording that is open. While a scene has edits that are
    /// not saved, it stays, and the frame is dropped.
    ///
    /// A frame that is not later than the last replaces those from its time on, so a rollback needs no special care.
    pub fn push(&mut self, frame: Frame) {
        if self.has_unsaved_edits() {
            self.run.notice = Some("The game is running. Save or discard the edits to see it.".to_owned());
            return;
        }
        if !matches!(self.run.source, Source::Stream(_)) {
            self.show_instead(Source::Stream(Default::default()));
        }
        self.run.push(frame);
    }

    /// The frame that is shown.
    pub fn frame(&self) -> Option<&Frame> {
        self.run.frame.as_deref()
    }

    /// Goes to the first frame at or after `time`, and gives it. A scene is simulated that far before this returns.
    pub fn seek(&mut self, time: Duration) -> Result<&Frame, Error> {
        self.run.seek_now(time)
    }

    /// Plays or pauses.
    pub fn set_playing(&mut self, playing: bool) {
        if playing {
            self.run.cursor.playing = true;
        } else {
            self.run.cursor.pause();
        }
    }

    /// Selects an agent, and another for it to be asked about.
    pub fn select(&mut self, agent: impl Into<Option<AgentId>>, other: impl Into<Option<AgentId>>) {
        self.selection.select(agent.into());
        self.selection.other = other.into();
        self.selection.is_reversed = false;
        self.selection.follow(&self.run);
    }

    /// The selected agent.
    pub fn selected(&self) -> Option<AgentId> {
        self.selection.agent
    }

    /// Chooses the camera.
    pub fn set_camera(&mut self, camera: Camera) {
        self.stage.rig.camera = camera;
    }

    /// Shows or hides the scene's text beside the picture.
    pub fn set_text_shown(&mut self, is_shown: bool) {
        self.text.is_open = is_shown;
    }

    /// Sets the switches of the overlays. Whom they are drawn for, and their palette, stay the viewer's own.
    pub fn set_overlays(&mut self, overlays: Overlays) {
        self.stage.overlays = overlays;
    }

    /// Shows the visualizer in all the room that `ui` has left. Its shortcuts work while the pointer is over it.
    pub fn ui(&mut self, ui: &mut Ui) {
        self.selection.pointed = None;
        self.inspector.change.advance(ui, &mut self.run);
        self.text.advance(ui, &mut self.run);
        self.selection.follow(&self.run);
        let mut is_to_save = false;
        if self.standalone || ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            is_to_save = self.take_keys(ui);
            #[cfg(not(target_family = "wasm"))]
            self.take_dropped_file(ui);
        }
        self.advance(ui);
        self.show(ui);
        if is_to_save {
            self.save();
            ui.ctx().request_repaint();
        }
        self.selection.follow(&self.run);
        #[cfg(not(target_family = "wasm"))]
        self.run.tell_game(self.selection.agent);
        self.ask_before_leaving(ui);
        self.ask_before_taking_over(ui);
    }

    /// Lays out the panels and the picture, without moving on in time.
    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let (size, wide) = (ui.available_size(), ui.available_width() > 1500.0);
        let team = self.stage.overlays.team();
        if !self.hide_panels {
            Panel::top("hulldown menu").show(ui, |ui| {
                self.menu_bar(ui);
                self.toolbar(ui);
                #[cfg(not(target_family = "wasm"))]
                self.game_bar(ui);
            });
            let side = Panel::right("hulldown side").default_size(if wide { 400.0 } else { 330.0 });
            side.size_range(260.0..=(size.x * 0.6).max(260.0)).show(ui, |ui| {
                let log = Panel::bottom("hulldown log").resizable(true).default_size(size.y * 0.32).min_size(90.0);
                log.frame(egui::Frame::new())
                    .show(ui, |ui| self.log.show(ui, &mut self.run, &mut self.selection, team));
                self.inspector.show(ui, &mut self.run, &mut self.stage, &mut self.selection);
            });
            let bottom = Panel::bottom("hulldown time").resizable(true).default_size(if wide { 230.0 } else { 176.0 });
            bottom.min_size(60.0).show(ui, |ui| self.timeline.show(ui, &mut self.run, &mut self.selection, team));
            if self.text.is_open && self.run.live().is_some() {
                let text = Panel::left("hulldown text").resizable(true).default_size(size.x * 0.26);
                text.size_range(160.0..=(size.x * 0.6).max(160.0)).show(ui, |ui| self.text.show(ui, &self.run));
            }
        }
        CentralPanel::no_frame().show(ui, |ui| self.stage.show(ui, &mut self.run, &mut self.selection));
        self.show_dialog(ui);
        if self.run.cursor.goal().is_some() && self.run.journal.last().is_some() {
            ui.ctx().request_repaint();
        }
    }

    fn advance(&mut self, ui: &Ui) {
        let (now, elapsed) = ui.input(|input| (input.time, input.stable_dt.clamp(0.0, 0.25)));
        let (revision, before) = (self.run.journal.revision, self.run.frame.clone());
        #[cfg(not(target_family = "wasm"))]
        {
            // What the keys have just asked for comes before the news, which might undo it.
            self.run.tell_game(self.selection.agent);
            self.run.hear_game(ui.ctx(), &mut self.selection);
        }
        if self.stage.fit == Fit::WholeRun {
            self.run.look_ahead();
        }
        if let Some(delay) = self.run.update(now, Duration::from_secs_f32(elapsed), self.selection.agent) {
            ui.ctx().request_repaint_after(delay);
        }
        if revision != self.run.journal.revision {
            self.selection.entry = None;
        }
        self.selection.follow(&self.run);
        if let Some((before, now)) = before.zip(self.run.frame.as_ref()).filter(|_| self.run.live().is_none()) {
            // A game that was started again may give its agents other ids, but their names hold.
            for id in [&mut self.selection.agent, &mut self.selection.other].into_iter().flatten() {
                let name = before.agent(*id).map(|agent| agent.name()).filter(|name| *name != now.name(*id));
                *id = name.and_then(|name| now.agent_named(&name)).map_or(*id, |agent| agent.id);
            }
        }
        if let Some(entry) = self.run.broke_on.take() {
            self.selection.entry = Some(entry);
        }
    }

    /// Shows something else, or says why it cannot and goes on showing what it did.
    pub(crate) fn switch_to(&mut self, source: Result<Source, Error>) {
        match source {
            Ok(source) if self.has_unsaved_edits() => self.leaving = Some(Leaving::For(source)),
            Ok(source) => self.show_instead(source),
            Err(error) => self.run.fail(&error),
        }
    }

    fn show_instead(&mut self, source: Source) {
        let breakpoints = std::mem::take(&mut self.run.breakpoints);
        self.run = Run::new(source, self.run.limit);
        (self.run.breakpoints, self.run.cursor.playing) = (breakpoints, true);
        (self.selection, self.timeline, self.log) = Default::default();
        self.inspector.forget();
        self.text.forget();
        (self.stage.fit, self.stage.cut, self.stage.tool, self.stage.audit) =
            (Fit::WholeRun, Cut::Automatic, Tool::Look, None);
    }

    fn take_dropped_file(&mut self, ui: &Ui) {
        if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.switch_to(Source::open(&path));
        }
    }
}

impl fmt::Debug for Viewer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Viewer").field("tick", &self.frame().map(|frame| frame.tick)).finish_non_exhaustive()
    }
}
