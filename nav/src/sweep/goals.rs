//! Sharing out the likely places among searchers.

use std::collections::VecDeque;
use std::fmt;

use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::places::Sweep;
use crate::mesh::NavMesh;
use crate::rules::PathRules;

/// What it costs to set out at all, in steps of the lattice. With less, searchers chase every sliver beside them.
const SETTING_OUT: f32 = 10.0;
/// What a place counts that another searcher is nearer to, and one within so many steps of another's goal.
const ANOTHERS: f32 = 0.35;
const TAKEN: (f32, u32) = (0.05, 12);
/// What the place counts that it is on its way to, so that it does not dither.
const EDGE: f32 = 1.6;
/// How many places out of reach are passed over in one go.
const MOST_TRIES: usize = 16;

/// Where a searcher should look next. It prints as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lead {
    /// The place, on the ground.
    pub place: Vec3,
    /// Roughly how many metres it is to there.
    pub distance: f32,
    /// Whether nobody has looked there since the target was lost.
    pub is_unseen: bool,
    /// Whether no other searcher is nearer to it.
    pub is_own: bool,
    /// How many others share the search.
    pub others: usize,
}

impl fmt::Display for Lead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = if self.is_unseen { "nobody has looked there" } else { "it could have slipped back there" };
        write!(f, "searches at ({:.1}, {:.1}), {:.0} m away: ", self.place.x, self.place.z, self.distance)?;
        write!(f, "its target could have got there, and {why}")?;
        match (self.others, self.is_own) {
            (0, _) => Ok(()),
            (others, true) => write!(f, "; of {} searchers it is the nearest", others + 1),
            (_, false) => f.write_str("; the searchers who are nearer have other places to go"),
        }
    }
}

impl Sweep {
    /// A place for each of the searchers, who are at those positions and were on their way to those places.
    pub(super) fn share_out(
        &mut self,
        mesh: &NavMesh,
        rules: &PathRules<'_>,
        searchers: &[(Vec3, Option<Vec3>)],
    ) -> Vec<Option<Lead>> {
        let node_at = |point| self.lattice.nearest(mesh, mesh.nearest(point)?);
        let steps: Vec<_> = searchers.iter().map(|it| self.steps_from(node_at(it.0), u32::MAX)).collect();
        let mut goals: Vec<_> = searchers.iter().map(|it| it.1.and_then(node_at)).collect();
        let (nodes, mut leads) = (0..self.lattice.nodes.len(), Vec::new());
        let nearest: Vec<_> = nodes.clone().map(|node| steps.iter().map(|it| it[node]).min()).collect();
        let own: Vec<_> = nodes.clone().map(|node| self.likelihood(node)).collect();
        let blur = |all: &[f32], node| all[node] + self.lattice.next(node).map(|next| all[next]).sum::<f32>();
        let near: Vec<_> = nodes.clone().map(|node| blur(&own, node)).collect();
        // The root keeps a corner behind a crate worth the few steps to it, beside a whole room.
        let mut worth: Vec<_> =
            nodes.clone().map(|node| (own[node] * blur(&near, node).sqrt()).sqrt() * own[node].sqrt()).collect();
        for (index, &(position, _)) in searchers.iter().enumerate() {
            let others = goals.iter().enumerate().filter(|it| it.0 != index).filter_map(|it| *it.1);
            let (taken, kept) = (self.steps_from(others, TAKEN.1), self.steps_from(goals[index], 4));
            let steps_to = |node: usize| match steps[index][node] {
                // It is still on its way to where the set begins.
                u32::MAX => self.lattice.nodes[node].point.distance(position) / self.lattice.spacing * 2.0,
                steps => steps as f32,
            };
            let is_own = |node: usize| Some(steps[index][node]) == nearest[node];
            let factor = |node: usize| {
                let shares =
                    [(!is_own(node), ANOTHERS), (taken[node] != u32::MAX, TAKEN.0), (kept[node] != u32::MAX, EDGE)];
                shares.iter().filter(|it| it.0).map(|it| it.1).product::<f32>() / (steps_to(node) + SETTING_OUT)
            };
            let mut ranked: Vec<_> =
                nodes.clone().filter(|&it| worth[it] > 0.0).map(|it| (worth[it] * factor(it), it)).collect();
            let by_rank = |a: &(f32, usize), b: &(f32, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
            if ranked.len() > MOST_TRIES {
                ranked.select_nth_unstable_by(MOST_TRIES, by_rank);
                ranked.truncate(MOST_TRIES);
            }
            ranked.sort_unstable_by(by_rank);
            let reachable = mesh.reachable(position, rules);
            let found = ranked.iter().enumerate().find_map(|(rank, &(_, node))| {
                Some((rank, node, reachable.as_ref()?.near(self.lattice.nodes[node].point)?))
            });
            leads.push(found.map(|(_, node, place)| Lead {
                place,
                distance: steps_to(node) * self.lattice.spacing,
                is_unseen: self.place(node).checked.is_none(),
                is_own: is_own(node),
                others: searchers.len() - 1,
            }));
            goals[index] = found.map(|it| it.1);
            for &(_, node) in ranked.iter().take(found.map_or(MOST_TRIES, |it| it.0)).filter(|_| reachable.is_some()) {
                self.pass_over(node);
                worth[node] = 0.0;
            }
        }
        leads
    }

    /// The steps to each node from the nearest of `starts`, or `u32::MAX` if it takes more than `most`.
    fn steps_from(&self, starts: impl IntoIterator<Item = usize>, most: u32) -> Vec<u32> {
        let (mut steps, mut queue) = (vec![u32::MAX; self.lattice.nodes.len()], VecDeque::from_iter(starts));
        queue.iter().for_each(|&start| steps[start] = 0);
        while let Some(node) = queue.pop_front().filter(|&node| steps[node] < most) {
            for next in self.lattice.next(node) {
                if steps[next] == u32::MAX {
                    steps[next] = steps[node] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    }
}
