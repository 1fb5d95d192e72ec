//! What a search needs to know of those who take part in it.

use hulldown_core::internal::Searcher;
use hulldown_core::{AgentId, Vec3};

use super::tick::Ai;
use crate::brain::reaches_by_radio;
use crate::layer::{Layer, Tint};

/// An agent, if it is under orders to search for a target that it knows to have been somewhere.
pub fn searcher(ai: &Ai, agent: AgentId) -> Option<Searcher> {
    ai.orders(agent).filter(|orders| orders.search)?;
    let target = ai.target(agent).filter(|target| target.is_located())?;
    let position = ai.roster().get(agent).filter(|member| member.is_living())?.placement()?.position;
    // A glimpse is news too, although it may not be enough to detect.
    let glimpse = ai.sensors().lists().of(agent).get(target.agent()).map(|contact| contact.position);
    let age = if glimpse.is_some() { Default::default() } else { target.news_age() };
    Some(Searcher {
        agent,
        position,
        target: target.agent(),
        last_known: glimpse.unwrap_or(target.position()),
        known_at: ai.clock().time().saturating_sub(age),
    })
}

/// Whether each of two can hear the other by radio.
pub fn in_radio_contact(ai: &Ai, one: AgentId, other: AgentId) -> bool {
    let reaches = |from, to| reaches_by_radio(ai.roster(), ai.handlers(), from, to) == Some(true);
    reaches(one, other) && reaches(other, one)
}

/// The places where a target could be, `spacing` apart and each with its likelihood. Those in a row become one line.
pub fn search_layer(places: impl Iterator<Item = (Vec3, f32)>, spacing: f32) -> Layer {
    let mut places: Vec<_> = places.map(|(point, likelihood)| (point + Vec3::Y * 0.05, likelihood >= 1.0)).collect();
    let key = |(point, _): &(Vec3, bool)| {
        [point.y / (spacing * 2.0), point.z / spacing, point.x / spacing].map(|it| it.floor() as i32)
    };
    places.sort_by_key(key);
    let mut layer = Layer::new("search");
    for row in places.chunk_by(|a, b| a.1 == b.1 && a.0.z == b.0.z && a.0.distance(b.0) < spacing * 1.5) {
        let ((first, is_unseen), half) = (row[0], Vec3::X * spacing * 0.4);
        layer.line(first - half, row[row.len() - 1].0 + half, if is_unseen { Tint::Danger } else { Tint::Neutral });
    }
    layer
}
