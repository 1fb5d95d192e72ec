//! Who shares a task with whom, and where each of them stands.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_ai::Ai;
use hulldown_core::math::{flat, turned};
use hulldown_core::{AgentId, AgentMap, Placement, TaskKind, Vec3};

use crate::briefs::Brief;

/// Those with one task keep pace and take turns in squads of at most this many.
const SQUAD: usize = 8;
/// Between neighbours at a place: this many metres, and so many radii of the largest body.
const SPACING: (f32, f32) = (1.5, 3.0);
/// The turn from one place of a spiral to the next that spreads them most evenly, in radians.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// One agent's share of a task.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    /// Its place among all of its team who were sent to the same place, or after the same agent.
    pub(crate) rank: usize,
    /// Where it stands once it is there, from that place.
    pub(crate) offset: Vec3,
    /// It and up to seven of those others.
    pub(crate) squad: Arc<[AgentId]>,
    /// Whom it escorts, and the radius of that one.
    pub(crate) ward: Option<(Placement, f32)>,
}

impl Assignment {
    /// For everybody who has an objective. The dead keep their ranks, so that nobody changes places when one falls.
    pub(crate) fn of_all(ai: &Ai, briefs: &AgentMap<Brief>) -> BTreeMap<AgentId, Self> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (agent, brief) in briefs.iter() {
            if let Some((objective, member)) = brief.settings.task.objective.zip(ai.roster().get(agent)) {
                let place = objective.place.to_array().map(f32::to_bits);
                let key = (member.profile().team, place, objective.ward, objective.kind == TaskKind::Ambush);
                groups.entry(key).or_default().push((agent, objective, brief.traits.size.radius));
            }
        }
        let mut all = BTreeMap::new();
        for ((_, _, ward, _), mut members) in groups {
            members.sort_by_key(|member| member.0);
            let spacing = SPACING.0 + SPACING.1 * members.iter().map(|member| member.2).fold(0.0, f32::max);
            let ward = ward.and_then(|ward| {
                let radius = flat(ai.sensors().bounds(ward)?.half_extents()).length();
                Some((*ai.roster().get(ward)?.placement()?, radius))
            });
            let outermost = ((members.len() - 1).max(1) as f32).sqrt();
            for (index, chunk) in members.chunks(SQUAD).enumerate() {
                let squad: Arc<[AgentId]> = chunk.iter().map(|member| member.0).collect();
                for (rank, &(agent, objective, _)) in (index * SQUAD..).zip(chunk) {
                    let out = (rank as f32).sqrt() * spacing.min(objective.radius * 0.7 / outermost);
                    let offset = turned(Vec3::X, rank as f32 * GOLDEN_ANGLE) * out;
                    all.insert(agent, Self { rank, offset, squad: squad.clone(), ward });
                }
            }
        }
        all
    }
}
