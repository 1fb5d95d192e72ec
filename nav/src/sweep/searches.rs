//! The searches that are under way, each shared by those who are in contact.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::Searcher;
use hulldown_core::{AgentId, Clock, Roster};
use hulldown_sensors::SensorManager;
use serde::{Deserialize, Serialize};

use super::goals::Lead;
use super::places::Sweep;
use crate::body::{Body, TileId};
use crate::mesh::NavMesh;
use crate::rules::PathRules;

/// Seconds between the rounds of a search.
const INTERVAL: f32 = 0.25;
/// A place counts as seen only if somebody there would be sensed with half of them showing.
const LEAST_EXPOSURE: f32 = 0.5;
/// News of nearly one time is the same news.
const SAME_TIME: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Shared {
    /// That of the mesh.
    body: Body,
    target: AgentId,
    sweep: Arc<Sweep>,
    /// In agent order, and never empty.
    members: Vec<(AgentId, Option<Lead>)>,
}

/// The searches that are under way. Those of one size who hunt one target and are in radio contact share one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Searches(Vec<Shared>);

impl Searches {
    /// Each search: its target, the places where that could be, and who takes part.
    pub fn iter(&self) -> impl Iterator<Item = (AgentId, &Sweep, impl Iterator<Item = AgentId>)> {
        self.0.iter().map(|it| (it.target, &*it.sweep, it.members.iter().map(|member| member.0)))
    }

    /// Takes over the searches of `other`.
    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Where each searcher should look next.
    pub fn leads(&self) -> impl Iterator<Item = (AgentId, Lead)> {
        self.0.iter().flat_map(|it| &it.members).filter_map(|&(agent, lead)| Some((agent, lead?)))
    }

    /// The tiles that they would spread into if those were built.
    pub fn missing_tiles(&self, mesh: &NavMesh) -> Vec<TileId> {
        self.0
            .iter()
            .filter(|it| it.body == mesh.body() && !mesh.is_whole())
            .flat_map(|it| it.sweep.missing_tiles(mesh))
            .collect()
    }

    /// One tick for those on one mesh. `searchers` are in agent order, and `speed` is the greatest of a target.
    #[doc(hidden)]
    pub fn update(
        &mut self,
        (mesh, rules): (&NavMesh, &PathRules<'_>),
        (sensors, roster, clock): (&SensorManager, &Roster, &Clock),
        searchers: &[Searcher],
        in_contact: impl Fn(AgentId, AgentId) -> bool,
        speed: impl Fn(AgentId) -> f32,
    ) {
        let find = |agent| searchers.binary_search_by_key(&agent, |it| it.agent).ok().map(|place| &searchers[place]);
        let members = || {
            self.0
                .iter()
                .filter(|it| it.body == mesh.body())
                .flat_map(|it| it.members.iter().map(|member| (member.0, it.target)))
        };
        let is_same = members().count() == searchers.len()
            && members().all(|(agent, target)| find(agent).is_some_and(|it| it.target == target));
        let is_turn = |shared: &Shared| shared.body == mesh.body() && clock.is_due(shared.target, INTERVAL);
        if !is_same || self.0.iter().any(is_turn) {
            self.regroup(mesh, searchers, in_contact);
        }
        for shared in self.0.iter_mut().filter(|shared| is_turn(shared)) {
            let (sweep, members) = (Arc::make_mut(&mut shared.sweep), &mut shared.members);
            sweep.spread(mesh, speed(shared.target), clock.time());
            let places: Vec<_> = members
                .iter()
                .filter_map(|(agent, lead)| Some((find(*agent)?.position, lead.map(|it| it.place))))
                .collect();
            for ((agent, _), (position, _)) in members.iter().zip(&places) {
                sweep.look(mesh, *position, sensors.survey(roster, *agent, LEAST_EXPOSURE));
            }
            members.iter_mut().zip(sweep.share_out(mesh, rules, &places)).for_each(|(member, lead)| member.1 = lead);
        }
    }

    /// Each group goes on with the latest news that any of it has, and with a sweep from that news if one has begun.
    fn regroup(&mut self, mesh: &NavMesh, searchers: &[Searcher], in_contact: impl Fn(AgentId, AgentId) -> bool) {
        let old: Vec<_> = self.0.extract_if(.., |it| it.body == mesh.body()).collect();
        let mut left: Vec<_> = searchers.iter().rev().collect();
        while let Some(first) = left.pop() {
            let (mut group, mut asked) = (vec![first], 0);
            while let Some(&one) = group.get(asked) {
                group.extend(left.extract_if(.., |it| it.target == one.target && in_contact(one.agent, it.agent)));
                asked += 1;
            }
            group.sort_unstable_by_key(|it| it.agent);
            let before = |agent| {
                let mut same = old.iter().filter(|it| it.target == first.target);
                same.find_map(|it| Some((&it.sweep, it.members.iter().find(|member| member.0 == agent)?.1)))
            };
            let news = group.iter().max_by_key(|it| it.known_at).unwrap_or(&first);
            let sweeps = group.iter().filter_map(|it| Some(before(it.agent)?.0));
            let is_current = |sweep: &&Arc<Sweep>| {
                sweep.began.saturating_add(SAME_TIME) >= news.known_at && !sweep.lattice.nodes.is_empty()
            };
            let kept = sweeps.filter(is_current).max_by_key(|sweep| (sweep.began, sweep.lattice.nodes.len()));
            let lead = |agent| before(agent).filter(|_| kept.is_some()).and_then(|it| it.1);
            self.0.push(Shared {
                body: mesh.body(),
                target: first.target,
                members: group.iter().map(|it| (it.agent, lead(it.agent))).collect(),
                sweep: kept.cloned().unwrap_or_else(|| Sweep::new(mesh, news.last_known, news.known_at).into()),
            });
        }
    }
}
