//! The overlays of a team's view: fog over the ground that it does not watch, and the names of those whom it only remembers.

use hulldown_sensors::{GroundCell, GroundGrid};
use rapier3d::math::Vec3;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};

use super::{Colour, Fill, OverlayBuilder, Tag, faded};
use crate::frame::AgentFrame;
use crate::why::{Explainer, Replay, Scope};

/// The number of cells along each side of the grid.
const CELLS: usize = 112;

const OPACITY: f32 = 0.72;

/// Beyond the grid, the fog goes on for so many of its widths.
const BORDER: f32 = 20.0;

/// A sensor's range counts for the size of the grid up to this, and a roof or a floor is looked for this far. In metres.
const FURTHEST: f32 = 2e3;

impl OverlayBuilder<'_> {
    pub(super) fn team_view(&mut self, team: u8, explainer: &mut Explainer) {
        for contact in self.whole.team_picture(team).iter().filter(|contact| !contact.is_sensed) {
            let words = format!("{}? {:.0} s ago", self.whole.name(contact.agent), contact.age.as_secs_f32());
            let colour =
                self.overlays.palette.team(self.whole.agent(contact.agent).and_then(|it| it.setup.profile.team));
            self.out.line(contact.position, contact.position, (colour, 7.0));
            self.out.tags.push(Tag { title: vec![(words, colour)], ..Tag::at(contact.position) });
        }

        let is_watcher = |agent: &&AgentFrame| agent.is_living() && agent.setup.profile.team == Some(team);
        let members: Vec<&AgentFrame> = self.whole.agents.iter().filter(is_watcher).collect();
        let reach = |it: &&AgentFrame| it.bounds().loosened(it.setup.furthest_sight().clamp(1.0, FURTHEST));
        let area = members.iter().map(reach).chain(self.frame.agents.iter().map(AgentFrame::bounds));
        let Some(area) = area.reduce(|a, b| a.merged(&b)) else { return };
        let side = area.extents().x.max(area.extents().z) * 1.1;
        let area = Aabb::from_half_extents(area.center(), Vec3::new(side / 2.0, FURTHEST, side / 2.0));

        let scope = Scope::of_sight(&members, &[]).with_point(area.mins).with_point(area.maxs).lit(self.whole);
        let replay = explainer.replay(self.whole, scope);
        let corner = area.mins.with_y(self.top_of_ground(&replay));
        let grid = GroundGrid::new().corner(corner).cell(side / CELLS as f32).columns(CELLS as u32).rows(CELLS as u32);
        if let Some(cells) = replay.watched_ground(&members, &grid) {
            self.fog(&cells, grid.cell);
        }
    }

    /// The height from which the ground is looked for: under the roof if the team has one, and else over the whole level.
    fn top_of_ground(&self, replay: &Replay<'_>) -> f32 {
        let Some(at) = self.frame.agents.iter().find(|it| it.setup.furthest_sight() > 0.0).map(|it| it.centre) else {
            return 0.0;
        };
        let [floor, roof] = [-FURTHEST, FURTHEST].map(|way| replay.obstacle_between(at, at + Vec3::Y * way));
        let tops = self
            .frame
            .pieces()
            .map(|piece| piece.form.compute_aabb(&piece.pose).maxs.y)
            .filter(|&top| top < at.y + FURTHEST);
        match (floor, roof) {
            (None, _) => at.y - GroundGrid::new().height,
            (_, Some(roof)) => roof.y - 0.05,
            (_, None) => tops.fold(at.y, f32::max) + 1.0,
        }
    }

    fn fog(&mut self, cells: &[GroundCell], side: f32) {
        let (colour, lift) = (self.overlays.palette.fog(), 0.05 + side * 0.1);
        // Cells that have no ground are at the top of the grid, and their fog belongs with that of the rest.
        let mut heights: Vec<f32> = cells.iter().map(|cell| cell.ground.y).collect();
        heights.sort_unstable_by(f32::total_cmp);
        let (top, usual) = (heights[heights.len() - 1], heights[heights.len() / 20]);
        let ground = |index: usize| cells.get(index).map(|cell| cell.ground.y).filter(|&y| y < top).unwrap_or(usual);
        // The fog does not climb a wall that is one cell thick, as it would hang over both sides.
        let height = |index: usize| {
            let [across, along] = [1, CELLS].map(|step| ground(index.saturating_sub(step)).max(ground(index + step)));
            if ground(index) - across.min(along) > side / 2.0 { across.min(along) } else { ground(index) }
        };
        let heights: Vec<f32> = (0..cells.len()).map(height).collect();

        for (index, cell) in cells.iter().enumerate() {
            // Each corner blends the four cells that meet at it, but for the heights of those beyond a cliff.
            let corner = |(right, down): (usize, usize)| {
                let near = |at: usize, step: usize| (at + step).saturating_sub(1).min(CELLS - 1);
                let round = [(0, 0), (0, 1), (1, 0), (1, 1)]
                    .map(|(x, z)| near(index / CELLS, down + z) * CELLS + near(index % CELLS, right + x));
                let level = round.iter().map(|&it| heights[it]).filter(|it| (it - heights[index]).abs() < side);
                let y = level.clone().sum::<f32>() / level.count().max(1) as f32;
                let hidden = round.iter().filter(|&&it| !cells[it].is_watched).count() as f32 / 4.0;
                let offset = Vec3::new(right as f32 - 0.5, 0.0, down as f32 - 0.5) * side;
                (cell.ground.with_y(y + lift) + offset, faded(colour, OPACITY * hidden))
            };
            self.quad([(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
        }

        let (centre, half) = (cells[0].ground.midpoint(cells[cells.len() - 1].ground), side * CELLS as f32 / 2.0);
        let ring = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(x, z)| Vec3::new(x, 0.0, z) * half);
        for pair in ring.windows(2) {
            let corners = [pair[0], pair[1], pair[1] * BORDER, pair[0] * BORDER];
            self.quad(corners.map(|offset| (centre.with_y(usual + lift) + offset, faded(colour, OPACITY))));
        }
    }

    fn quad(&mut self, corners: [(Vec3, Colour); 4]) {
        if corners.iter().any(|(_, colour)| colour[3] > 0) {
            for triangle in [[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|index| corners[index])) {
                self.out.fills.push(Fill { corners: triangle.map(|it| it.0), colours: triangle.map(|it| it.1) });
            }
        }
    }
}
