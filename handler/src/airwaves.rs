//! The signals of one tick. Each is kept once, and a receiver asks for the few that matter to it: the last about its target,
//! and without a target the first that it can use. So the cost is senders plus receivers, whatever the range.

use hulldown_core::{AgentId, AgentMap, Vec3};
use serde::{Deserialize, Serialize};

/// So many calls are tried one by one.
const LEAF: usize = 8;

/// Where a radio was when the signals were sent, and on which team.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Station {
    /// `None` for one who is nowhere, whom only a radio without a range reaches.
    pub centre: Option<Vec3>,
    pub team: u8,
}

/// One signal.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Call {
    pub sender: AgentId,
    pub from: Station,
    pub range: Option<f32>,
    /// The one comrade whom the sender fights.
    pub except: Option<AgentId>,
    pub about: AgentId,
    pub position: Vec3,
}

impl Call {
    #[inline]
    pub(crate) fn reaches(&self, receiver: AgentId, at: Station) -> bool {
        let is_near = |range| self.from.centre.zip(at.centre).is_some_and(|(from, to)| from.distance(to) <= range);
        at.team == self.from.team
            && receiver != self.sender
            && Some(receiver) != self.except
            && self.range.is_none_or(is_near)
    }

    /// The box round all that it reaches, a little wide so that rounding leaves the last word to the distance.
    fn reach(&self) -> [Vec3; 2] {
        let (centre, reach) = self.from.centre.zip(self.range).unwrap_or((Vec3::ZERO, f32::INFINITY));
        [-1.0, 1.0].map(|side| centre + side * (reach * 1.001 + centre.abs() * 1e-6))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Airwaves {
    /// In agent order of their senders.
    pub calls: Vec<Call>,
    /// Those who were listening; nobody without calls.
    pub receivers: AgentMap<Station>,
    pub index: CallIndex,
}

/// Finds calls by subject and by place. It is built on the tick that reads them.
#[derive(Clone, Debug, Default)]
pub(crate) struct CallIndex {
    last_about: AgentMap<u32>,
    /// For each call, the one before it about the same agent.
    earlier: Vec<Option<u32>>,
    /// The calls' numbers, so that those of a node lie together.
    order: Vec<u32>,
    /// A tree that halves `order`. The children of node n are 2n + 1 and 2n + 2.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    reach: [Vec3; 2],
    teams: [u8; 2],
    first: u32,
}

impl Airwaves {
    pub(crate) fn clear(&mut self) {
        self.calls.clear();
        self.receivers.clear();
    }

    pub(crate) fn build_index(&mut self) {
        let CallIndex { last_about, earlier, order, nodes } = &mut self.index;
        last_about.clear();
        earlier.clear();
        for (call, number) in self.calls.iter().zip(0..) {
            earlier.push(last_about.get(call.about).copied());
            last_about.insert(call.about, number);
        }
        order.clear();
        order.extend(0..self.calls.len() as u32);
        nodes.resize(2 * self.calls.len().div_ceil(LEAF).next_power_of_two(), Node::default());
        if !order.is_empty() {
            build(&self.calls, nodes, 0, order);
        }
    }

    /// The place that the last call about `other` gave, of those that reach the receiver.
    #[inline]
    pub(crate) fn last_about(&self, receiver: AgentId, other: AgentId) -> Option<Vec3> {
        let (&last, &at) = (self.index.last_about.get(other)?, self.receivers.get(receiver)?);
        let numbers = std::iter::successors(Some(last), |&number| self.index.earlier[number as usize]);
        numbers
            .map(|number| &self.calls[number as usize])
            .find(|call| call.reaches(receiver, at))
            .map(|call| call.position)
    }

    /// The subject of the first call that reaches the receiver, of those that `counts`.
    pub(crate) fn first(&self, receiver: AgentId, counts: impl Fn(AgentId) -> bool) -> Option<AgentId> {
        let (&at, mut first) = (self.receivers.get(receiver).filter(|_| !self.calls.is_empty())?, u32::MAX);
        self.search(0, &self.index.order, at, &|call| call.reaches(receiver, at) && counts(call.about), &mut first);
        self.calls.get(first as usize).map(|call| call.about)
    }

    fn search(&self, node: usize, own: &[u32], at: Station, fits: &impl Fn(&Call) -> bool, first: &mut u32) {
        let (nodes, Node { reach: [low, high], teams, first: earliest }) = (&self.index.nodes, self.index.nodes[node]);
        let is_beyond = at.centre.is_some_and(|centre| centre.cmplt(low).any() || centre.cmpgt(high).any());
        if earliest >= *first || is_beyond || !(teams[0]..=teams[1]).contains(&at.team) {
            return;
        } else if own.len() <= LEAF {
            return own
                .iter()
                .for_each(|&it| *first = if it < *first && fits(&self.calls[it as usize]) { it } else { *first });
        }
        let (left, right) = own.split_at(own.len() / 2);
        let mut children = [(2 * node + 1, left), (2 * node + 2, right)];
        children.sort_unstable_by_key(|&(child, _)| nodes[child].first);
        children.into_iter().for_each(|(child, own)| self.search(child, own, at, fits, first));
    }
}

fn build(calls: &[Call], nodes: &mut [Node], node: usize, own: &mut [u32]) {
    let join = |a: Node, b: Node| Node {
        reach: [a.reach[0].min(b.reach[0]), a.reach[1].max(b.reach[1])],
        teams: [a.teams[0].min(b.teams[0]), a.teams[1].max(b.teams[1])],
        first: a.first.min(b.first),
    };
    if own.len() <= LEAF {
        let leaf = |&first: &u32| Node {
            reach: calls[first as usize].reach(),
            teams: [calls[first as usize].from.team; 2],
            first,
        };
        nodes[node] = own.iter().map(leaf).reduce(join).unwrap_or_default();
        return;
    }
    // By team at the root, and then along X and Z in turn.
    let depth = (node + 1).ilog2();
    let key = |&number: &u32| {
        let Station { centre, team } = calls[number as usize].from;
        if depth == 0 { f32::from(team) } else { centre.unwrap_or_default()[depth as usize % 2 * 2] }
    };
    own.select_nth_unstable_by(own.len() / 2, |a, b| key(a).total_cmp(&key(b)));
    let (left, right) = own.split_at_mut(own.len() / 2);
    build(calls, nodes, 2 * node + 1, left);
    build(calls, nodes, 2 * node + 2, right);
    nodes[node] = join(nodes[2 * node + 1], nodes[2 * node + 2]);
}

#[cfg(test)]
mod tests {
    use hulldown_core::{Profile, Random, Roster};

    use super::*;

    #[test]
    fn the_index_finds_what_trying_every_call_does() {
        let (mut roster, mut random, mut found) = (Roster::new(), Random::new(1, 0), 0);
        let agents: Vec<_> = (0..150).map(|_| roster.insert(Profile::new()).unwrap()).collect();
        let mut pick = |count: usize| random.index(count).unwrap();
        for senders in [0, 1, 8, 9, 17, 40, 150] {
            let mut airwaves = Airwaves::default();
            for (number, &sender) in agents.iter().enumerate() {
                // Whole numbers, so that many are exactly at the range.
                let centre = Vec3::from([21, 3, 21].map(|count| pick(count) as f32));
                let from = Station { centre: (pick(20) > 0).then_some(centre), team: pick(3) as u8 };
                let range = [Some(0.0), Some(3.0), Some(5.0), Some(13.0)].get(pick(40) / 9).copied().flatten();
                let call = Call {
                    sender,
                    from,
                    range,
                    except: Some(agents[pick(150)]),
                    about: agents[pick(30)],
                    position: centre,
                };
                airwaves.receivers.insert(sender, from);
                airwaves.calls.extend((number < senders).then_some(call));
            }
            airwaves.build_index();
            for (receiver, &at) in airwaves.receivers.iter() {
                let (heard, other) =
                    (|| airwaves.calls.iter().filter(|call| call.reaches(receiver, at)), agents[pick(30)]);
                let first = heard().map(|call| call.about).find(|&about| about > other);
                assert_eq!(airwaves.first(receiver, |about| about > other), first);
                assert_eq!(
                    airwaves.last_about(receiver, other),
                    heard().rfind(|call| call.about == other).map(|call| call.position)
                );
                found += usize::from(first.is_some());
            }
        }
        assert!(found > 200, "{found}");
    }
}
