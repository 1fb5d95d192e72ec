//! The visualizer on a web page.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use hulldown_scenes::give_file;
use web_sys::HtmlCanvasElement;

use crate::source::{Playback, Source};
use crate::{Error, Viewer};

/// Each dropped file's name and bytes, or why one could not be read.
type Dropped = Result<Vec<(String, Vec<u8>)>, String>;

/// Shows the viewer on a canvas, with WebGPU or else WebGL2. It returns once that runs.
///
/// Files that are dropped on the canvas are opened, and a saved scene is downloaded. While there are unsaved edits the
/// canvas has the attribute `data-unsaved`, by which a page can ask before it is left.
pub async fn run_in_browser(mut viewer: Viewer, canvas: HtmlCanvasElement) -> Result<(), Error> {
    let own = canvas.clone();
    let create: eframe::AppCreator = Box::new(|creation| {
        viewer.take_window(creation);
        Ok(Box::new(Page { viewer, canvas: own, dropped: Rc::default(), said: String::new() }))
    });
    let started = eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), create).await;
    started.map_err(|cause| Error::NoGraphics(cause.as_string().unwrap_or_else(|| format!("{cause:?}"))))
}

struct Page {
    viewer: Viewer,
    canvas: HtmlCanvasElement,
    dropped: Rc<RefCell<Option<Dropped>>>,
    said: String,
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.read_dropped_files(ui.ctx());
        match self.dropped.take() {
            Some(Ok(files)) => open(files).into_iter().for_each(|source| self.viewer.switch_to(source)),
            Some(Err(cause)) => self.viewer.run.error = Some(cause),
            None => {}
        }
        self.viewer.ui(ui);
        _ = self.canvas.toggle_attribute_with_force("data-unsaved", self.viewer.has_unsaved_edits());
        // A canvas says nothing to a screen reader by itself.
        let said = self.viewer.in_words();
        if said != self.said {
            self.canvas.owner_document().inspect(|document| document.set_title(&self.viewer.title()));
            _ = self.canvas.set_attribute("aria-label", &said);
            self.said = said;
        }
    }
}

impl Page {
    fn read_dropped_files(&self, context: &egui::Context) {
        let (files, dropped, context) =
            (context.input(|input| input.raw.dropped_files.clone()), self.dropped.clone(), context.clone());
        if files.is_empty() {
            return;
        }
        wasm_bindgen_futures::spawn_local(async move {
            let mut read = Vec::new();
            for file in files {
                let name = file.path().to_string_lossy().into_owned();
                read.push(
                    file.bytes_async()
                        .await
                        .map(|bytes| (name.clone(), bytes))
                        .map_err(|cause| format!("{name}: {cause}")),
                );
            }
            dropped.replace(Some(read.into_iter().collect()));
            context.request_repaint();
        });
    }
}

/// Opens a recording, or else a scene, or else a level. The other files are kept for it, and for later ones.
fn open(mut files: Vec<(String, Vec<u8>)>) -> Option<Result<Source, Error>> {
    if let Some((name, bytes)) = files.extract_if(.., |(_, bytes)| bytes.starts_with(b"\x89MCAP")).next() {
        return Some(
            Playback::from_bytes(bytes, Path::new(&name)).map(|it| Source::File(Box::new(it))).map_err(Error::from),
        );
    }
    let rank = |(name, bytes): &&(String, Vec<u8>)| {
        // A profile is TOML too, but has no agents.
        let has_agents = || {
            String::from_utf8_lossy(bytes).lines().any(|line| line.trim_start_matches(['[', ' ']).starts_with("agent"))
        };
        if name.to_lowercase().ends_with(".toml") {
            u8::from(!has_agents())
        } else {
            2 + u8::from(name.to_lowercase().ends_with(".bin"))
        }
    };
    let first = files.iter().min_by_key(rank)?.0.clone();
    files.into_iter().for_each(|(name, bytes)| give_file(&name, bytes));
    Some(Source::open(Path::new(&first)))
}
