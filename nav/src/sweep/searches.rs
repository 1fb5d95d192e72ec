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

/// Seconds between the turns of one searcher, in which it looks and chooses where to go.
const INTERVAL: f32 = 0.25;
/// In a large search the interval grows, so that there are only so many turns in a second, until it is a whole second.
const MOST_TURNS: f64 = 60.0;
/// The work that may go into growing the lattices on one mesh in a second, in walks from one point to the next.
const GROWTH: f32 = 144_000.0;
/// Searches share that work, but each gets at least one part in so many.
const MOST_SHARES: usize = 16;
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

impl Shared {
    fn is_on(&self, mesh: &NavMesh) -> bool {
        self.body.shares_mesh_with(mesh.body())
    }

    /// The indices of the members whose turn it is. They take turns evenly, and searches start at different members.
    fn turns(&self, clock: &Clock) -> Vec<usize> {
        let Some((first, _)) = self.members.first() else { return Vec::new() };
        let count = self.members.len() as u64;
        let rate = (count as f64 / f64::from(INTERVAL)).min(MOST_TURNS.max(count as f64));
        let phase = (first.serial() % 1024) as f64 * 0.618;
        let [before, now] = [clock.time().saturating_sub(clock.dt()), clock.time()]
            .map(|time| (time.as_secs_f64() * rate + phase) as u64);
        (before..now).take(count as usize).map(|turn| (turn % count) as usize).collect()
    }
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
            .filter(|it| it.is_on(mesh) && !mesh.is_whole())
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
                .filter(|it| it.is_on(mesh))
                .flat_map(|it| it.members.iter().map(|member| (member.0, it.target)))
        };
        let is_same = members().count() == searchers.len()
            && members().all(|(agent, target)| find(agent).is_some_and(|it| it.target == target));
        let is_due = |shared: &Shared| shared.is_on(mesh) && clock.is_due(shared.target, INTERVAL);
        if !is_same || self.0.iter().any(is_due) {
            self.regroup(mesh, searchers, in_contact);
        }
        let shares = self.0.iter().filter(|it| it.is_on(mesh)).count().clamp(1, MOST_SHARES);
        let work = (clock.dt().as_secs_f32() * GROWTH) as usize / shares + 1;
        for shared in self.0.iter_mut().filter(|shared| shared.is_on(mesh)) {
            let turns = shared.turns(clock);
            let (sweep, members) = (Arc::make_mut(&mut shared.sweep), &mut shared.members);
            sweep.spread(mesh, speed(shared.target), clock.time(), work);
            let place =
                |(agent, lead): &(AgentId, Option<Lead>)| Some((find(*agent)?.position, lead.map(|it| it.place)));
            let places = (!turns.is_empty()).then(|| members.iter().map(place).collect::<Option<Vec<_>>>());
            let Some(places) = places.flatten() else { continue };
            for &turn in &turns {
                sweep.look(mesh, places[turn].0, sensors.survey_many(roster, members[turn].0, LEAST_EXPOSURE));
            }
            for (&turn, lead) in turns.iter().zip(sweep.share_out(mesh, rules, &places, &turns)) {
                members[turn].1 = lead;
            }
        }
    }

    /// Each group goes on with the latest news that any of it has, and with a sweep from that news if one has begun.
    fn regroup(&mut self, mesh: &NavMesh, searchers: &[Searcher], in_contact: impl Fn(AgentId, AgentId) -> bool) {
        let old: Vec<_> = self.0.extract_if(.., |it| it.is_on(mesh)).collect();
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
