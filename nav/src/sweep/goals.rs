//! Sharing out the likely places among searchers.

use std::fmt;
use std::hint::select_unpredictable;

use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::lattice::Lattice;
use super::places::Sweep;
use crate::mesh::NavMesh;
use crate::rules::PathRules;

/// What it costs to set out at all, in steps of the lattice. With less, searchers chase every sliver beside them.
const SETTING_OUT: f32 = 10.0;
/// What a place counts that another searcher is nearer to, and one within so many steps of another's goal.
const ANOTHERS: f32 = 0.35;
const TAKEN: (f32, u32) = (0.05, 12);
/// What the place counts that it is on its way to, and those within so many steps of that, so that it does not dither.
const EDGE: (f32, u32) = (1.6, 4);
/// A place is worth more for the likely ones within two steps. Counting each way to them, there are up to so many.
const MOST_NEAR: f32 = 81.0;
/// From so many steps away on, one place in so many is scored.
const FAR: u32 = 32;
const SAMPLE: usize = 4;
/// How many places out of reach are passed over in one go.
const MOST_TRIES: usize = 256;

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

/// A breadth-first search over the lattice, whose memory serves for many.
struct Flood {
    /// To each node, or `u32::MAX` if it was not reached.
    steps: Vec<u32>,
    /// The first `count` are the nodes that were reached, in order. It has room for all nodes, and one more.
    queue: Vec<u32>,
    count: usize,
}

impl Flood {
    fn new(lattice: &Lattice) -> Self {
        Self { steps: vec![u32::MAX; lattice.nodes.len()], queue: vec![0; lattice.nodes.len() + 1], count: 0 }
    }

    /// `goes_on` is given each node with the steps to it, and says whether to search beyond it.
    fn run(
        &mut self,
        lattice: &Lattice,
        starts: impl IntoIterator<Item = usize>,
        mut goes_on: impl FnMut(usize, u32) -> bool,
    ) {
        /// It has no branch, since whether a node is new cannot be predicted. It gives the new length of the queue.
        #[inline(always)]
        fn reach(steps_to: &mut [u32], queue: &mut [u32], count: usize, node: usize, steps: u32) -> usize {
            let is_new = steps_to[node] == u32::MAX;
            steps_to[node] = select_unpredictable(is_new, steps, steps_to[node]);
            queue[count] = node as u32;
            count + usize::from(is_new)
        }
        let (steps_to, queue) = (&mut self.steps[..], &mut self.queue[..]);
        for &node in &queue[..self.count] {
            steps_to[node as usize] = u32::MAX;
        }
        let (mut count, mut done) = (0, 0);
        for start in starts {
            count = reach(steps_to, queue, count, start, 0);
        }
        while done < count {
            let node = queue[done] as usize;
            done += 1;
            if goes_on(node, steps_to[node]) {
                let steps = steps_to[node] + lattice.nodes[node].side();
                for next in lattice.next(node) {
                    count = reach(steps_to, queue, count, next, steps);
                }
            }
        }
        self.count = count;
    }

    /// Adds `change` to the count of each node that is near any of the goals.
    fn claim(&mut self, lattice: &Lattice, goals: impl IntoIterator<Item = usize>, claims: &mut [i32], change: i32) {
        self.run(lattice, goals, |node, steps| {
            claims[node] += change;
            steps < TAKEN.1
        });
    }
}

impl Sweep {
    /// A place for each searcher whose index is in `turns`. All are at those positions, and are on their way to those places.
    pub(super) fn share_out(
        &mut self,
        mesh: &NavMesh,
        rules: &PathRules<'_>,
        searchers: &[(Vec3, Option<Vec3>)],
        turns: &[usize],
    ) -> Vec<Option<Lead>> {
        let lattice = &*self.lattice.clone();
        let node_at = |point| lattice.nearest(mesh, mesh.nearest(point)?);
        let starts: Vec<_> = searchers.iter().map(|it| node_at(it.0)).collect();
        let goals: Vec<_> = searchers.iter().map(|it| it.1.and_then(node_at)).collect();
        let [mut from_all, mut from_own, mut from_goal] = [(); 3].map(|()| Flood::new(lattice));
        if searchers.len() > 1 {
            from_all.run(lattice, starts.iter().flatten().copied(), |_, _| true);
        }
        let mut claims = vec![0; lattice.nodes.len()];
        let kept = goals.iter().enumerate().filter(|(index, _)| !turns.contains(index)).filter_map(|(_, goal)| *goal);
        from_goal.claim(lattice, kept, &mut claims, 1);
        for &index in turns {
            from_goal.claim(lattice, goals[index], &mut claims, 1);
        }
        let mut likelihoods = self.likelihoods();
        let most_likely = likelihoods.iter().copied().fold(0.0, f32::max);
        // The root keeps a corner behind a crate worth the few steps to it, beside a whole room.
        let most_gain = (most_likely * MOST_NEAR).sqrt().sqrt();

        let (mut leads, phase) = (Vec::new(), self.phase() % SAMPLE);
        for &index in turns {
            let position = searchers[index].0;
            from_goal.claim(lattice, goals[index], &mut claims, -1);
            let Some(reachable) = mesh.reachable(position, rules) else {
                leads.push(None);
                continue;
            };
            from_goal.run(lattice, goals[index], |_, steps| steps < EDGE.1);
            let (mut best, mut best_score, mut out_of_reach) = (None::<(usize, Vec3, u32, bool)>, 0.0, Vec::new());
            // The likelihoods of each node and its neighbours, or −1 until that is needed.
            let mut sums = vec![-1.0; lattice.nodes.len()];
            // It gives whether any place that is further away could be better than the best so far.
            let mut consider = |node: usize, steps: u32| {
                let (cost, is_own) = (steps as f32 + SETTING_OUT, steps <= from_all.steps[node]);
                let is_goal = from_goal.steps[node] != u32::MAX;
                let share = |applies: bool, share: f32| if applies { share } else { 1.0 };
                let worth = likelihoods[node]
                    * share(!is_own, ANOTHERS)
                    * share(claims[node] > 0, TAKEN.0)
                    * share(is_goal, EDGE.0);
                // Once it has somewhere to go, a sample of the far places will do. It keeps its present goal in view.
                let is_sampled = best.is_none() || steps < FAR || node % SAMPLE == phase || is_goal;
                if is_sampled && worth * most_gain > best_score * cost && out_of_reach.len() < MOST_TRIES {
                    let mut beside = |node: usize| {
                        if sums[node] < 0.0 {
                            sums[node] = likelihoods[node] + lattice.next(node).map(|it| likelihoods[it]).sum::<f32>();
                        }
                        sums[node]
                    };
                    let near: f32 = beside(node) + lattice.next(node).map(beside).sum::<f32>();
                    let score = worth * near.sqrt().sqrt().min(most_gain) / cost;
                    if score > best_score {
                        match reachable.near(lattice.nodes[node].point) {
                            Some(place) => (best, best_score) = (Some((node, place, steps, is_own)), score),
                            None => out_of_reach.push(node),
                        }
                    }
                }
                // What lies beyond a place that another searcher is nearer to is nearer to that one too.
                most_likely * most_gain * EDGE.0 * share(!is_own, ANOTHERS) > best_score * cost
            };
            let mut is_open = true;
            from_own.run(lattice, starts[index], |node, steps| {
                let goes_on = consider(node, steps);
                is_open &= goes_on;
                goes_on
            });
            // The lattice does not lead to the others, as while it is still on its way to where the set begins.
            for node in (0..lattice.nodes.len()).take_while(|_| is_open).filter(|&it| from_own.steps[it] == u32::MAX) {
                consider(node, (lattice.nodes[node].point.distance(position) / lattice.spacing * 2.0) as u32);
            }
            leads.push(best.map(|(node, place, steps, is_own)| Lead {
                place,
                distance: steps as f32 * lattice.spacing,
                is_unseen: self.place(node).checked.is_none(),
                is_own,
                others: searchers.len() - 1,
            }));
            from_goal.claim(lattice, best.map(|(node, ..)| node), &mut claims, 1);
            for node in out_of_reach {
                self.pass_over(node);
                likelihoods[node] = 0.0;
            }
        }
        leads
    }
}
