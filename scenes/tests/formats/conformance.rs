//! The conformance scenes of the release give every event that they gave, and no other of those kinds.

use hulldown_scenes::{Scene, Simulation};

use crate::compare::assert_same_events;
use crate::{json_lines, project};

#[test]
fn every_scene_gives_the_events_that_the_release_gave() {
    // Each scene's events follow a line with its path.
    let lines = json_lines("conformance-1.jsonl");
    let scenes: Vec<_> = lines.chunk_by(|_, next| !next.is_string()).collect();
    assert_eq!(scenes.len(), 75);
    for released in scenes {
        let path = released[0].as_str().unwrap();
        let scene = Scene::load(project("tests/conformance").join(path)).unwrap();
        let (mut simulation, mut records) = (Simulation::new(&scene).unwrap(), Vec::new());
        while !simulation.is_finished() {
            simulation.step();
            records.extend(simulation.records());
        }
        assert_same_events(&records, &released[1..], path);
    }
}
