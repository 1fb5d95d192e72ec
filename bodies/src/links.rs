//! Who is on which link, and the moving platforms that links are tied to.

use hulldown_core::{AgentId, Vec3};
use hulldown_nav::Link;

use crate::solids::Solid;
use crate::step::StepContext;

/// A body that is on a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub(crate) agent: AgentId,
    pub(crate) ends: [Vec3; 2],
    pub(crate) position: Vec3,
}

/// A link can be taken from this many radii away.
const FARTHEST: f32 = 8.0;

impl<'a> StepContext<'a> {
    /// The link that leads from near one point to near another, with its name.
    pub fn link_between(&self, from: Vec3, to: Vec3) -> Option<(&'a str, &'a Link)> {
        let miss = |link: &Link| {
            let forth = link.from.distance(from).max(link.to.distance(to));
            if link.both_ways { forth.min(link.to.distance(from).max(link.from.distance(to))) } else { forth }
        };
        let nearest = self.level().links().min_by(|a, b| miss(a.1).total_cmp(&miss(b.1)));
        nearest.filter(|(_, link)| miss(link) < self.brief.traits.body_radius() * FARTHEST)
    }

    /// Asks for room on the link between two points. There is none while another body comes the other way, or has only just set out.
    ///
    /// One that is given room must say that it is [`crossing`](crate::BodyKind::crossing) from then on.
    pub fn claim_link(&mut self, from: Vec3, to: Vec3) -> bool {
        let (near, height) = (self.brief.traits.body_radius() * 4.0, self.brief.traits.size.height);
        let is_in_way = |other: &Claim| {
            let runs = |a: Vec3, b: Vec3| other.ends[0].distance(a) < near && other.ends[1].distance(b) < near;
            other.agent != self.agent
                && (runs(to, from) || runs(from, to) && other.position.distance(self.pose.translation) < height)
        };
        let is_free = !self.deeds.claims.iter().any(is_in_way);
        self.deeds.claims.extend(is_free.then_some(Claim {
            agent: self.agent,
            ends: [from, to],
            position: self.pose.translation,
        }));
        is_free
    }

    /// The platform that the link of that name is tied to, while that exists.
    pub fn platform_of(&self, link: &str) -> Option<&'a Solid> {
        self.world.solids.get(*self.world.platforms.get(link)?)
    }
}
