//! "See as team", which shows only what one team knows.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::Ui;
use hulldown::Frame;
use hulldown::overlay::Overlays;

/// The last frame that was cut down, for which team, and the result.
#[derive(Default)]
pub(super) struct TeamView(Option<(Arc<Frame>, u8, Arc<Frame>)>);

impl TeamView {
    /// The frame itself without a team.
    pub(super) fn of(&mut self, frame: &Arc<Frame>, team: Option<u8>) -> Arc<Frame> {
        self.0.take_if(|(whole, own, _)| !Arc::ptr_eq(whole, frame) || Some(*own) != team);
        let Some(team) = team else { return frame.clone() };
        self.0.get_or_insert_with(|| (frame.clone(), team, Arc::new(frame.known_to_team(team)))).2.clone()
    }
}

/// The choice of a team among those of the frame.
pub(crate) fn team_menu(ui: &mut Ui, overlays: &mut Overlays, frame: Option<&Frame>) {
    let mut chosen = overlays.team();
    let teams = frame.iter().flat_map(|frame| &frame.agents).filter_map(|agent| agent.setup.profile.team);
    ui.weak("See as team");
    ui.radio_value(&mut chosen, None, "Everything");
    for team in teams.chain(overlays.team()).collect::<BTreeSet<u8>>() {
        ui.radio_value(&mut chosen, Some(team), format!("What team {team} knows"));
    }
    if chosen != overlays.team() {
        *overlays = overlays.clone().as_team(chosen);
    }
}
