//! The same few calls natively and in WebAssembly, so that the two can be compared.

use hulldown_scenes::{BuiltIn, Scene, Simulation};
use wasm_bindgen::prelude::wasm_bindgen;

/// The name of each built-in scene.
#[wasm_bindgen]
pub fn scenes() -> Vec<String> {
    BuiltIn::all().iter().map(|it| it.name().to_owned()).collect()
}

/// A scene that runs.
#[wasm_bindgen]
pub struct Run(Simulation);

#[wasm_bindgen]
impl Run {
    /// A built-in scene, before its first tick.
    pub fn start(scene: &str) -> Result<Run, String> {
        Scene::load(scene).and_then(|scene| Simulation::new(&scene)).map(Self).map_err(|error| error.to_string())
    }

    /// Goes on from a save.
    pub fn resume(save: &[u8]) -> Result<Run, String> {
        Simulation::load(save, "the save").map(Self).map_err(|error| error.to_string())
    }

    /// The whole state.
    pub fn save(&self) -> Result<Vec<u8>, String> {
        self.0.save().map_err(|error| error.to_string())
    }

    /// Runs so many ticks, and gives the hash of the state after every tenth.
    pub fn hashes(&mut self, ticks: u32) -> Vec<String> {
        let mut tenth = || {
            (0..10).for_each(|_| _ = self.0.step());
            format!("{:016x}", self.0.state_hash())
        };
        (0..ticks / 10).map(|_| tenth()).collect()
    }
}
