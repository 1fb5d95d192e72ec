//! The visualizer on a web page.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use hulldown_scenes::give_file;
use web_sys::HtmlCanvasElement;

use crate::dropped::{File, Opener, is_recording, rank};
use crate::source::{Playback, Source};
use crate::{Error, Viewer};

/// Each dropped file's name and bytes, or why one could not be read.
type Dropped = Result<Vec<File>, String>;

/// Shows the viewer on a canvas, with WebGPU or else WebGL2. It returns once that runs.
///
/// Files that are dropped on the canvas are opened, and a saved scene is downloaded. While there are unsaved edits the
/// canvas has the attribute `data-unsaved`, by which a page can ask before it is left.
pub async fn run_in_browser(mut viewer: Viewer, canvas: HtmlCanvasElement) -> Result<(), Error> {
    let own = canvas.clone();
    let create: eframe::AppCreator = Box::new(|creation| {
        viewer.take_window(creation);
        Ok(Box::new(Page {
            viewer,
            canvas: own,
            dropped: Rc::default(),
            opener: Opener::default(),
            said: String::new(),
        }))
    });
    let started = eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), create).await;
    started.map_err(|cause| Error::NoGraphics(cause.as_string().unwrap_or_else(|| format!("{cause:?}"))))
}

struct Page {
    viewer: Viewer,
    canvas: HtmlCanvasElement,
    dropped: Rc<RefCell<Option<Dropped>>>,
    opener: Opener,
    said: String,
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.read_dropped_files(ui.ctx());
        match self.dropped.take() {
            Some(Ok(files)) => {
                open(files, &mut self.opener).into_iter().for_each(|source| self.viewer.switch_to(source))
            }
            Some(Err(cause)) => self.viewer.run.error = Some(cause),
            None => {}
        }
        self.viewer.ui(ui);
        if std::mem::take(&mut self.viewer.wants_files) {
            self.choose_files(ui.ctx());
        }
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
    /// Chosen files count as dropped.
    fn choose_files(&self, context: &egui::Context) {
        let (dropped, context) = (self.dropped.clone(), context.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let mut read = Vec::new();
            for file in rfd::AsyncFileDialog::new().pick_files().await.unwrap_or_default() {
                read.push((file.file_name(), file.read().await));
            }
            dropped.replace(Some(Ok(read)));
            context.request_repaint();
        });
    }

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
fn open(mut files: Vec<File>, opener: &mut Opener) -> Option<Result<Source, Error>> {
    if let Some((name, bytes)) = files.extract_if(.., |file| is_recording(file)).next() {
        return Some(
            Playback::from_bytes(bytes, Path::new(&name)).map(|it| Source::File(Box::new(it))).map_err(Error::from),
        );
    }
    let (rank, first) = files.iter().map(|file| (rank(file), file.0.clone())).min_by_key(|(rank, _)| *rank)?;
    files.into_iter().for_each(|(name, bytes)| give_file(&name, bytes));
    Some(opener.open(&first, rank, |name| Source::open(Path::new(name))))
}
