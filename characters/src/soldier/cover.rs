//! Finds places where a person can crouch unseen, and rise or step out to fire.

use hulldown_ai::BrainContext;
use hulldown_bodies::{OwnBody, Tether};
use hulldown_core::math::{direction_xz, distance_xz, turned};
use hulldown_core::{AgentId, Vec3};
use hulldown_nav::Reachable;
use serde::{Deserialize, Serialize};

use crate::character::Character;

/// How many points of a disc are tried, and how many of the best finds are checked in full.
const SAMPLES: u32 = 48;
const SHORTLIST: usize = 8;
/// The turn from one point of a spiral to the next that spreads them most evenly, in radians.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// How many radii it stays behind its cover, and how far it steps aside at a time while it looks for a corner.
const STAND_OFF: f32 = 2.3;
const SIDE_STEP: f32 = 2.0;
const MOST_SIDE_STEPS: u32 = 8;
/// What it is worth to be hidden from one more enemy, and to fire over cover rather than round it, in metres of running.
const WORTH_OF_SHELTER: f32 = 3.0;
const WORTH_OF_PARAPET: f32 = 4.0;
/// How many enemies it hides from, besides its target, and for how many seconds after the last news of them.
const MOST_THREATS: usize = 4;
const FRESH: f32 = 8.0;

/// A place to crouch, and the place to fire from, which is the same if it fires over its cover.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Post {
    pub(super) cover: Vec3,
    pub(super) peek: Vec3,
}

/// The enemies that a soldier has to reckon with, on one tick.
pub(super) struct CoverSearch<'a> {
    context: &'a BrainContext<'a>,
    body: OwnBody<'a>,
    character: &'a Character,
    tether: Option<Tether<'a>>,
    /// Where its target's eye is.
    threat: Vec3,
}

impl<'a> CoverSearch<'a> {
    pub(super) fn new(
        context: &'a BrainContext<'a>,
        body: OwnBody<'a>,
        character: &'a Character,
        tether: Option<Tether<'a>>,
    ) -> Option<Self> {
        let target = context.target().filter(|target| target.is_located())?;
        Some(Self {
            context,
            body,
            character,
            tether,
            threat: eye_of(context, body, target.agent(), target.position()),
        })
    }

    /// Whether a post still hides it from its target. A target that is in view must also show from it.
    pub(super) fn is_good(&self, post: Post, needs_shot: bool) -> bool {
        self.hides(post.cover, self.threat)
            && (!needs_shot || self.has_view(post.peek))
            && self.tether.is_none_or(|tether| tether.holds(post.cover))
    }

    /// The best post in a disc. `gain` says what a place is worth in metres of running, or rules it out.
    pub(super) fn find(
        &self,
        centre: Vec3,
        radius: f32,
        taken: &[Vec3],
        gain: impl Fn(Vec3) -> Option<f32>,
    ) -> Option<Post> {
        let (rules, own) = (self.body.rules(), self.character.radius);
        let reachable = self.body.mesh()?.reachable(self.context.position(), &rules)?;
        let feet = reachable.start();
        let spiral = (0..SAMPLES).map(|index| {
            centre.with_y(feet.y)
                + turned(Vec3::X, index as f32 * GOLDEN_ANGLE) * radius * (index as f32 / SAMPLES as f32).sqrt()
        });
        let mut spots: Vec<(f32, Vec3)> = spiral
            .filter_map(|point| self.behind_obstacle(point, radius))
            .filter_map(|spot| Some((distance_xz(feet, spot) - gain(spot)?, spot)))
            .collect();
        spots.sort_by(|a, b| a.0.total_cmp(&b.0));

        let is_free = |spot: Vec3| {
            taken.iter().all(|&other| distance_xz(other, spot) > own * 4.5)
                && self.tether.is_none_or(|tether| tether.holds(spot))
        };
        let mut posts: Vec<Post> = Vec::new();
        for (_, spot) in spots.into_iter().filter(|&(_, spot)| is_free(spot)).take(SHORTLIST * 2) {
            if posts.len() < SHORTLIST && posts.iter().all(|post| distance_xz(post.cover, spot) > own * 3.0) {
                posts.extend(self.post_at(&reachable, spot).filter(|post| is_free(post.cover) && is_free(post.peek)));
            }
        }
        let places: Vec<_> = posts.iter().map(|post| post.cover).collect();
        let longest = (distance_xz(feet, centre) + radius) * 1.6;
        let ways = if posts.is_empty() { Vec::new() } else { reachable.distances(&places, longest) };
        let others = self.other_threats();
        let costs = posts.into_iter().zip(ways).filter_map(|(post, way)| {
            let shelter = others.iter().filter(|&&eye| self.hides(post.cover, eye)).count() as f32 * WORTH_OF_SHELTER;
            let parapet = if post.peek == post.cover { WORTH_OF_PARAPET } else { 0.0 };
            Some((way? - gain(post.cover)? - shelter - parapet, post))
        });
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, post)| post)
    }

    /// Close behind the first thing that stands between a point and its target, if that is within `reach`.
    fn behind_obstacle(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        let ground = self.body.mesh()?.ground(point).map_or(point, |ground| ground.point);
        let head = ground + Vec3::Y * self.character.stature(true);
        let way = (self.threat - head).clamp_length_max(reach * 0.6);
        let hit = self.context.obstacles().cast_shot(head, head + way).filter(|hit| hit.distance > 0.0)?;
        let back = direction_xz(self.threat, head) * self.character.radius * STAND_OFF;
        Some(hit.point.with_y(ground.y) + back)
    }

    fn post_at(&self, reachable: &Reachable<'_>, spot: Vec3) -> Option<Post> {
        let cover = reachable.near(spot).filter(|&cover| self.hides(cover, self.threat))?;
        if self.has_view(cover) {
            return Some(Post { cover, peek: cover });
        }
        // It follows the wall to a corner, and takes cover at the last place before that.
        let step = direction_xz(cover, self.threat).cross(Vec3::Y) * self.character.radius * SIDE_STEP;
        let corner = |step: Vec3| {
            let mut last = cover;
            for count in 1..=MOST_SIDE_STEPS {
                let next = reachable.near(cover + step * count as f32)?;
                if self.has_view(next) {
                    return Some((count, Post { cover: last, peek: next }));
                } else if self.hides(next, self.threat) {
                    last = next;
                }
            }
            None
        };
        let near = |(_, post): &(u32, Post)| distance_xz(post.cover, post.peek) < step.length() * 3.5;
        [step, -step].into_iter().filter_map(corner).filter(near).min_by_key(|(count, _)| *count).map(|(_, post)| post)
    }

    fn hides(&self, spot: Vec3, eye: Vec3) -> bool {
        let (top, radius) = (Vec3::Y * self.character.stature(true), self.character.radius);
        let side = direction_xz(spot, eye).cross(Vec3::Y) * radius * 1.3;
        [top, top * 0.6 + side, top * 0.6 - side]
            .iter()
            .all(|&it| self.context.obstacles().cast_shot(spot + it, eye).is_some())
    }

    /// With a little room to each side, since nobody stops exactly on a spot.
    fn has_view(&self, spot: Vec3) -> bool {
        let (eye, mark) = (spot + Vec3::Y * self.character.eye_height(false), self.threat - Vec3::Y * 0.15);
        let side = direction_xz(spot, mark).cross(Vec3::Y) * self.character.radius * 0.6;
        [side, -side].iter().all(|&it| self.context.obstacles().cast_shot(eye + it, mark).is_none())
    }

    /// The eyes of the nearest others who can harm it. Those whom it cannot harm come first.
    fn other_threats(&self) -> Vec<Vec3> {
        let (context, body, target) = (self.context, self.body, self.context.target().map(|it| it.agent()));
        let fresh = context.tracks().iter().filter(|it| it.age(&context.clock()).as_secs_f32() < FRESH);
        let armed = fresh.filter(|it| Some(it.agent()) != target && body.damage_rate_of(context, it.agent()) > 0.0);
        let mut all: Vec<_> = armed
            .map(|it| (body.can_harm(context, it.agent()), distance_xz(it.position(), context.position()), it))
            .collect();
        all.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        // One whom it cannot harm counts three times.
        let eyes = all.into_iter().take(MOST_THREATS).flat_map(|(can_harm, _, it)| {
            std::iter::repeat_n(eye_of(context, body, it.agent(), it.position()), if can_harm { 1 } else { 3 })
        });
        eyes.collect()
    }
}

fn eye_of(context: &BrainContext<'_>, body: OwnBody<'_>, enemy: AgentId, origin: Vec3) -> Vec3 {
    let rise = body.body_of_enemy(context, enemy).map(|(_, traits)| traits.size.height * 0.92 - traits.origin_height);
    origin + Vec3::Y * rise.or(context.size_of(enemy).map(|size| size.y * 0.4)).unwrap_or(0.5)
}
