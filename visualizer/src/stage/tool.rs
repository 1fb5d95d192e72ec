//! What a click in the picture does.

use hulldown::Vec3;
use hulldown::rapier3d::prelude::Ray;
use hulldown_scenes::editing::{Edit, List, Placeable};

use super::Stage;
use crate::run::Run;
use crate::selection::Selection;

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Tool {
    /// Selects agents, and a drag moves the camera.
    #[default]
    Look,
    /// Selects anything, and a drag moves it.
    Move,
    Place(Placeable),
    /// Adds a point to the selected agent's patrol.
    Patrol,
    /// Gives a task to the agents that are clicked.
    Task(super::Tasking),
    /// Picks a place for an audit.
    Pick,
    /// Gives the selected agent of an attached game a post.
    #[cfg(not(target_family = "wasm"))]
    Send,
    /// Makes a noise in an attached game.
    #[cfg(not(target_family = "wasm"))]
    Noise,
}

impl Tool {
    pub(crate) fn wants_floor(&self) -> bool {
        !matches!(self, Self::Look | Self::Move)
    }
}

impl Stage {
    /// A click on the floor there.
    pub(super) fn use_tool(&mut self, floor: Vec3, run: &mut Run, selection: &mut Selection) {
        match &self.tool {
            Tool::Look | Tool::Move | Tool::Task(_) => {}
            Tool::Pick => (self.picked, self.tool) = (Some(floor), Tool::Look),
            #[cfg(not(target_family = "wasm"))]
            Tool::Send | Tool::Noise => {
                use hulldown_link::Request;
                let noise = Request::Noise(hulldown::Noise::at(floor + Vec3::Y * 0.2).tag("thrown"));
                let task = selection.agent.map(|agent| Request::Task(agent, hulldown::bodies::Task::patrol([floor])));
                let request = if std::mem::take(&mut self.tool) == Tool::Noise { Some(noise) } else { task };
                request.into_iter().for_each(|request| run.ask_game(request));
            }
            Tool::Place(what) => {
                let Some(scene) = run.live().map(|live| live.draft.scene()) else { return };
                // The default is too short to cross a level in.
                let is_new = scene.agents().len() == 0 && !scene.text().contains("duration");
                let edits = is_new
                    .then(|| Edit::set(None, "duration", 60))
                    .into_iter()
                    .chain([what.at(scene, floor)])
                    .collect();
                if run.edit(&format!("Place {}", what.label), edits) {
                    selection.select_newest(run, what.list);
                }
            }
            Tool::Patrol => {
                let Some((thing, frame)) =
                    selection.thing(run).filter(|it| it.list == List::Agent).zip(run.frame.clone())
                else {
                    run.notice = Some("Select an agent first, and then click where it should go.".to_owned());
                    return;
                };
                let under = self.cutaway.floor(&frame, Ray::new(thing.position, Vec3::NEG_Y), None);
                let height = thing.position.y - under.unwrap_or(floor).y;
                run.edit_with(&format!("Add a point for {}", thing.name), |scene| {
                    thing.with_new_point(scene, floor, height)
                });
            }
        }
    }
}
