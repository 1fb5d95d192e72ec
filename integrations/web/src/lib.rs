//! The visualizer on a web page, and runs whose hashes can be compared with another platform's.

pub mod hashes;

#[cfg(target_family = "wasm")]
mod page {
    use hulldown_visualizer::{Viewer, run_in_browser};
    use wasm_bindgen::prelude::*;

    /// Plays a built-in scene on the canvas, with its text beside it if there is room.
    #[wasm_bindgen]
    pub async fn start(canvas: web_sys::HtmlCanvasElement, scene: String) -> Result<(), JsError> {
        let mut viewer = Viewer::open(scene)?;
        viewer.set_text_shown(canvas.client_width() >= 1100);
        viewer.set_playing(true);
        Ok(run_in_browser(viewer, canvas).await?)
    }
}
