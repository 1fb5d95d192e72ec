//! Moves on the searches for lost targets.

use hulldown_ai::Ai;
use hulldown_ai::internal::{in_radio_contact, searcher};
use hulldown_core::AgentMap;
use hulldown_nav::{PathRules, Searches};

use super::demand::Need;
use super::ground::{Ground, Policy};
use super::parking::is_parked_key;
use crate::briefs::Brief;

pub(super) fn advance(
    searches: &mut Searches,
    (ground, policy): (&Ground, &Policy),
    needs: &[Need<'_>],
    ai: &Ai,
    briefs: &AgentMap<Brief>,
) {
    let mut all: Vec<_> = needs.iter().filter_map(|need| Some((searcher(ai, need.agent)?, need))).collect();
    all.sort_unstable_by_key(|(searcher, _)| searcher.agent);
    for (index, mesh) in ground.meshes.iter().enumerate() {
        let (searchers, traits): (Vec<_>, Vec<_>) =
            all.iter().filter(|(_, need)| need.mesh == Some(index)).map(|(it, need)| (*it, &need.brief.traits)).unzip();
        // They share out only the places that all of them can get to.
        let rules = PathRules::new()
            .any_storey(traits.iter().any(|it| it.hull.is_some()))
            .links(traits.iter().all(|it| it.takes_links))
            .opens_doors(traits.iter().all(|it| it.opens_doors))
            .knows(&|key| !is_parked_key(key));
        let speed = |target| briefs.get(target).map_or(policy.unknown_speed, |brief| brief.traits.top_speed);
        let world = (ai.sensors(), ai.roster(), ai.clock());
        searches.update((mesh, &rules), world, &searchers, |a, b| in_radio_contact(ai, a, b), speed);
    }
}
