//! What a soldier does in a fight, and what it remembers of it.

use std::time::Duration;

use hulldown_ai::{KnownAs, REASONS_LAYER, RadioStatus, Sightings};
use hulldown_bodies::{Errand, HEALTH, Mind, Shot, Skills, Tether, Walker};
use hulldown_core::math::{direction_xz, distance_xz};
use hulldown_core::{AgentId, Event, TaskKind, Timer, Vec3};
use hulldown_utility::Status;
use rapier3d::prelude::Aabb;
use serde::{Deserialize, Serialize};

use super::cover::{CoverSearch, Post};
use crate::character::Character;

/// Seconds between looks at its cover, its target and its friends.
const INTERVAL: f32 = 0.4;
/// Seconds between searches for cover that find none.
const SEARCH_PAUSE: f32 = 1.2;
/// It looks for cover within so many seconds of running, and moves about as far at a time.
const DASH: f32 = 3.0;
/// Seconds for which a close shot keeps it down, and for which shots can do that at most.
const SUPPRESSED: f32 = 0.8;
const LONGEST_DOWN: f32 = 4.0;
/// It shows itself for as long as its shots take, and this many seconds more.
const GRACE: f32 = 0.35;
/// Seconds in one position: before it moves up to a place that it is to take, and before it does so for a better shot.
const STAY: [f32; 2] = [4.0, 10.0];
/// Seconds without a shot after which a position is of no use.
const FRUITLESS: f32 = 6.0;
/// Seconds of fighting one enemy after which it tries to get round it.
const STALEMATE: f32 = 20.0;
/// It does not move up to less than this many seconds of running from its target.
const NEAREST: f32 = 2.5;
/// Friends within this many metres share positions and take turns.
const SQUAD_RANGE: f32 = 30.0;

/// What a soldier remembers between ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoldierMemory {
    pub(super) post: Option<Post>,
    /// The open ground that it is running to, for want of cover.
    rush: Option<Vec3>,
    /// The pause before the next search for cover.
    searched: Option<Timer>,
    /// Since when it has been where it is.
    arrived: Option<Timer>,
    is_at_post: bool,
    is_up: bool,
    /// How long it means to stay up or down.
    phase: Option<Timer>,
    /// How many more shots it fires before it ducks.
    shots_left: u8,
    /// Runs from when it last had a line of fire.
    had_shot: Option<Timer>,
    /// Its target, and since when it has fought that from this side.
    fought: Option<(AgentId, Timer)>,
    is_moving: bool,
    pub(super) should_advance: bool,
    pub(super) should_flank: bool,
}

/// A friend nearby, and what it has said by radio.
struct Mate {
    position: Vec3,
    status: Option<RadioStatus>,
}

/// One soldier on one tick.
pub(super) struct Soldier<'a, 'c> {
    pub(super) character: &'a Character,
    pub(super) mind: Mind<'a, 'c>,
    pub(super) memory: &'a mut SoldierMemory,
}

impl<'c> Soldier<'_, 'c> {
    fn walker(&mut self) -> Walker<'_, 'c> {
        Walker::new(self.mind.reborrow())
    }

    fn timer(&self, seconds: f32) -> Timer {
        self.mind.context.clock().timer(Duration::try_from_secs_f32(seconds).unwrap_or_default())
    }

    /// Infinite if it has never started.
    fn seconds(&self, since: Option<Timer>) -> f32 {
        since.map_or(f32::INFINITY, |since| since.elapsed(&self.mind.context.clock()).as_secs_f32())
    }

    fn has_ended(&self, timer: Option<Timer>) -> bool {
        timer.is_none_or(|timer| timer.has_ended(&self.mind.context.clock()))
    }

    fn here(&self) -> Vec3 {
        self.mind.context.position()
    }

    fn enemy(&self) -> Option<Vec3> {
        self.mind.context.target().filter(|target| target.is_located()).map(|target| target.position())
    }

    fn search(&self) -> Option<CoverSearch<'_>> {
        CoverSearch::new(
            self.mind.context,
            self.mind.body,
            self.character,
            Tether::of(self.mind.body, self.mind.shared),
        )
    }

    fn dash(&self) -> f32 {
        self.character.run_speed * DASH
    }

    /// How far it can shoot at its target.
    fn range(&self) -> f32 {
        self.mind.body.range_against_target(self.mind.context)
    }

    fn is_suppressed(&self) -> bool {
        self.seconds(self.mind.shared.shot_at) < SUPPRESSED * self.mind.body.arms().error_scale()
    }

    fn explain(&mut self, words: &str) {
        if let Some(layer) = self.mind.context.layer(REASONS_LAYER) {
            layer.note(words);
        }
    }

    fn mates(&self) -> Vec<Mate> {
        let (context, sightings) = (&*self.mind.context, Sightings::default());
        let region = Aabb::from_half_extents(self.here(), Vec3::splat(SQUAD_RANGE));
        let near = context.known_in(&region, &sightings);
        let friends = near.filter(|it| it.known_as() == KnownAs::Friend);
        friends.map(|it| Mate { position: it.placement().position, status: context.status_of(it.agent()) }).collect()
    }

    /// Where friends stand, or have said that they will.
    fn taken(mates: &[Mate]) -> Vec<Vec3> {
        mates.iter().map(|mate| mate.status.and_then(|status| status.spot).unwrap_or(mate.position)).collect()
    }

    /// Picks its target, keeps a place of cover in mind, and talks with its friends.
    pub(super) fn size_up(&mut self, is_first: bool) {
        let (context, now) = (&*self.mind.context, self.timer(0.0));
        let Some(target) = context.target().map(|target| target.agent()) else { return };
        if is_first {
            *self.memory = SoldierMemory { arrived: Some(now), had_shot: Some(now), ..SoldierMemory::default() };
        }
        if self.memory.fought.is_none_or(|(other, _)| other != target) {
            self.memory.fought = Some((target, now));
        }
        if context.events().any(|event| matches!(event, Event::Fired { .. })) {
            self.memory.shots_left = self.memory.shots_left.saturating_sub(1);
        }
        let is_due = is_first || context.clock().is_due(context.agent(), INTERVAL);
        if self.walker().shot() == Shot::Clear {
            self.memory.had_shot = Some(now);
        }
        self.memory.should_advance = false;
        self.memory.should_flank = false;
        if is_due {
            let mates = self.mates();
            self.choose_target(&mates);
            if !self.memory.is_moving {
                self.keep_cover_in_mind(&mates);
                self.consider_moving(&mates);
            }
        }
        let (context, memory) = (&*self.mind.context, &*self.memory);
        let status = RadioStatus {
            health: context.value(HEALTH).unwrap_or(0.0) / self.mind.body.settings().health.greatest.max(1e-6),
            spot: memory.post.map(|post| post.cover).or(memory.rush),
            target: Some(target),
            is_aimed_at: self.is_suppressed(),
            is_waiting: !memory.is_moving && self.seconds(memory.had_shot) < LONGEST_DOWN,
            has_lead: memory.is_moving,
            ..RadioStatus::default()
        };
        self.mind.context.send_status(status);
    }

    /// Of those whom it senses and can harm, it prefers the near, the hurt, the exposed, and those whom friends fire at.
    fn choose_target(&mut self, mates: &[Mate]) {
        let (context, body) = (&*self.mind.context, self.mind.body);
        if !body.is_free_to_choose(context) {
            return;
        }
        let target = context.target().map(|target| target.agent());
        let is_blocked = self.seconds(self.memory.had_shot) > INTERVAL;
        let costs = context.contacts().filter(|it| body.can_harm(context, it.agent)).map(|it| {
            let greatest = body.body_of_enemy(context, it.agent).map(|(settings, _)| settings.health.greatest);
            let health = context.sensed(it.agent).and_then(|known| Some(known.value(HEALTH)? / greatest?.max(1e-6)));
            let is_shared = mates.iter().any(|mate| mate.status.is_some_and(|status| status.target == Some(it.agent)));
            let habit = match (Some(it.agent) == target, is_blocked) {
                (true, false) => 0.75,
                (true, true) => 2.0,
                (false, _) => 1.0,
            };
            let ease = (0.5 + 0.5 * it.exposure) * if is_shared { 1.15 } else { 1.0 };
            (it.distance * (0.5 + 0.5 * health.unwrap_or(1.0)) * habit / ease, it.agent)
        });
        if let Some((_, best)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(_, best)| Some(best) != target) {
            self.mind.context.switch_target(best);
        }
    }

    fn keep_cover_in_mind(&mut self, mates: &[Mate]) {
        let Some((search, enemy)) = self.search().zip(self.enemy()) else { return };
        let is_fruitless = self.memory.is_at_post && self.seconds(self.memory.had_shot) > FRUITLESS * 0.5;
        if self.memory.post.is_some_and(|post| search.is_good(post, is_fruitless)) {
            return;
        }
        let (range, may_search) = (self.range(), self.has_ended(self.memory.searched));
        let is_in_range = |spot: Vec3| (distance_xz(spot, enemy) < range).then_some(0.0);
        let find = || search.find(self.here(), self.dash(), &Self::taken(mates), is_in_range);
        let post = (may_search && range > 0.0).then(find).flatten();
        if may_search {
            self.memory.searched = Some(self.timer(if post.is_some() { INTERVAL } else { SEARCH_PAUSE }));
        }
        self.memory.post = post;
        self.memory.is_at_post = false;
    }

    /// The place that it is to take, while it is still outside that.
    fn place_to_take(&self) -> Option<Vec3> {
        let objective = self.mind.body.settings().task.objective().filter(|it| it.kind == TaskKind::Take)?;
        (distance_xz(self.here(), objective.place) > objective.radius * 0.7).then_some(objective.place)
    }

    fn consider_moving(&mut self, mates: &[Mate]) {
        let Some(enemy) = self.enemy() else { return };
        let fighting = || mates.iter().filter_map(|mate| mate.status).filter(|status| status.target.is_some());
        let (firing, moving) =
            (fighting().filter(|it| it.is_waiting).count(), fighting().filter(|it| it.has_lead).count());
        // It moves while more friends fire than move. Where nobody fires, it waits for a lull.
        let is_its_turn = if firing > 0 { firing > moving } else { self.seconds(self.mind.shared.shot_at) > 2.0 };
        let is_settled = self.memory.post.is_none() || self.memory.is_at_post;
        if !is_its_turn || !is_settled || self.is_suppressed() || self.range() == 0.0 {
            return;
        }
        let (stayed, distance) = (self.seconds(self.memory.arrived), distance_xz(self.here(), enemy));
        let is_fruitless = self.memory.post.is_some() && self.seconds(self.memory.had_shot) > FRUITLESS;
        // Beyond this distance, most of its shots stray by more than a person is tall.
        let spread = self.mind.body.arms().first().map_or(0.0, |weapon| weapon.spread_degrees.to_radians());
        let is_too_far = distance * spread > self.character.height * 0.7;
        let fought = self.seconds(self.memory.fought.map(|(_, since)| since));
        self.memory.should_flank = fought > STALEMATE && stayed > STAY[0] && !is_too_far && self.memory.post.is_some();
        self.memory.should_advance =
            (stayed > STAY[0] && (self.place_to_take().is_some() || is_fruitless)) || (stayed > STAY[1] && is_too_far);
    }

    /// With no cover near it fights where it is, crouching if that leaves it a shot. Without a shot it closes in.
    pub(super) fn fire_in_place(&mut self) {
        let Some(enemy) = self.enemy() else { return self.walker().halt() };
        let shot = self.walker().shot();
        let is_blocked = self.seconds(self.memory.had_shot) > INTERVAL || self.range() == 0.0;
        if shot != Shot::Clear && is_blocked {
            self.mind.context.orders_mut().crouch = false;
            self.walker().close_in();
        } else {
            let feet = self.here().y - self.mind.context.own_size().y * 0.5;
            let low = self.here().with_y(feet + self.character.eye_height(true) * 0.85);
            let mark = self.mind.context.target().and_then(|target| target.aim_point()).unwrap_or(enemy);
            let crouches = self.mind.context.obstacles().cast_shot(low, mark).is_none() && self.range() > 0.0;
            self.stand(enemy, crouches);
        }
        self.walker().attack();
    }

    fn stand(&mut self, enemy: Vec3, crouches: bool) {
        self.walker().halt();
        let (way, orders) = (enemy - self.here(), self.mind.context.orders_mut());
        *orders = orders.face(way).crouch(crouches);
    }

    /// Runs to its cover, crouches there, and rises or steps out for a shot or two at a time.
    pub(super) fn fire_from_cover(&mut self) -> Status {
        let Some((post, enemy)) = self.memory.post.zip(self.enemy()) else {
            self.walker().halt();
            return Status::Failure;
        };
        if !self.memory.is_at_post {
            self.explain("runs for cover");
            self.run_to_post(post.cover);
            return Status::Running;
        }
        self.rise_or_duck();
        let spot = if self.memory.is_up { post.peek } else { post.cover };
        let slack = self.character.radius * if post.peek == post.cover { 1.5 } else { 0.6 };
        if distance_xz(self.here(), spot) <= slack {
            self.stand(enemy, !self.memory.is_up);
        } else {
            self.mind.context.orders_mut().crouch = false;
            match self.walker().go(spot, Errand::Position) {
                Status::Failure => self.memory.post = None,
                Status::Success => self.stand(enemy, !self.memory.is_up),
                _ => {}
            }
        }
        self.walker().attack();
        self.explain(match (self.memory.is_up, self.is_suppressed()) {
            (true, _) => "is up from its cover, to fire",
            (false, true) => "is kept down by shots that pass close",
            (false, false) => "crouches in cover between shots",
        });
        Status::Running
    }

    fn rise_or_duck(&mut self) {
        let Character { wind_up, recovery, .. } = *self.character;
        let (wind_up, recovery) = (wind_up.as_secs_f32(), recovery.as_secs_f32());
        let (is_over, is_suppressed) = (self.has_ended(self.memory.phase), self.is_suppressed());
        if !self.memory.is_up {
            if is_over && (!is_suppressed || self.seconds(self.memory.phase) > LONGEST_DOWN) {
                self.memory.shots_left = if self.mind.context.random().fraction() < 0.5 { 1 } else { 2 };
                self.memory.is_up = true;
                self.memory.phase = None;
            }
            return;
        }
        // Until somebody shows, or fires at it, it keeps watch.
        if self.memory.phase.is_none() && (is_suppressed || self.mind.context.contacts().next().is_some()) {
            let shots = f32::from(self.memory.shots_left);
            self.memory.phase = Some(self.timer(shots * wind_up + (shots - 1.0) * recovery + GRACE));
            return;
        }
        let is_recovering = self.mind.context.value(hulldown_bodies::RELOAD).is_some_and(|left| left > 0.0);
        if self.memory.shots_left == 0 || (self.memory.phase.is_some() && is_over) || (is_suppressed && is_recovering) {
            let pause = recovery.max(0.5) * self.mind.context.random().between(1.0, 1.6);
            self.memory.is_up = false;
            self.memory.phase = Some(self.timer(pause));
        }
    }

    /// It fires as it runs.
    fn run_to_post(&mut self, place: Vec3) -> Status {
        let orders = self.mind.context.orders_mut();
        *orders = orders.crouch(false).face(None);
        let status = self.walker().go(place, Errand::Position);
        self.walker().attack();
        if status == Status::Failure {
            self.memory.post = None;
        }
        if status != Status::Running {
            self.memory.is_at_post = status == Status::Success && self.memory.post.is_some();
            self.memory.arrived = Some(self.timer(0.0));
            self.memory.is_up = false;
            self.memory.phase = Some(self.timer(0.3));
        }
        status
    }

    /// Runs to the next cover: towards its target or the place that it is to take, or round its target's side.
    pub(super) fn move_on(&mut self, goes_round: bool, sets_out: bool) -> Status {
        if sets_out && !self.choose_next_post(goes_round) {
            self.memory.arrived = Some(self.timer(0.0));
            return Status::Failure;
        }
        let Some(place) = self.memory.post.map(|post| post.cover).or(self.memory.rush) else { return Status::Failure };
        self.memory.is_moving = true;
        self.explain(if goes_round {
            "goes round an enemy that it cannot dislodge"
        } else {
            "moves up while friends fire"
        });
        self.run_to_post(place)
    }

    fn choose_next_post(&mut self, goes_round: bool) -> bool {
        let Some((search, enemy)) = self.search().zip(self.enemy()) else { return false };
        let (here, dash, mates) = (self.here(), self.dash(), self.mates());
        let ahead = direction_xz(here, self.place_to_take().filter(|_| !goes_round).unwrap_or(enemy));
        let (taken, right) = (Self::taken(&mates), ahead.cross(Vec3::Y));
        // It goes round on the side where it has fewer friends, so that the enemy is caught between them.
        let side = -mates.iter().map(|mate| (mate.position - here).dot(right)).sum::<f32>().signum();
        let ways = if goes_round { vec![right * side + ahead * 0.3, ahead * 0.3 - right * side] } else { vec![ahead] };
        let nearest = (self.character.run_speed * NEAREST).min(distance_xz(here, enemy));
        let post = ways.into_iter().map(Vec3::normalize).find_map(|way| {
            search.find(here + way * dash, dash * 0.9, &taken, |spot| {
                let gain = (spot - here).dot(way);
                (gain > dash * 0.3 && distance_xz(spot, enemy) >= nearest).then_some(gain.min(dash) * 1.3)
            })
        });
        // Only an attacker, or one who has no shot at all, leaves cover for open ground.
        let must_move = self.place_to_take().is_some() || self.seconds(self.memory.had_shot) > FRUITLESS;
        let rush = (post.is_none() && !goes_round && (must_move || self.memory.post.is_none())).then(|| {
            let (body, rules) = (self.mind.body, self.mind.body.rules());
            let goal = self.mind.shared.confine(body, here + ahead * dash.min(distance_xz(here, enemy) * 0.5));
            Some(body.mesh()?.reachable(here, &rules)?.nearest(goal))
        });
        let rush = rush.flatten().filter(|&spot| distance_xz(spot, here) > dash * 0.2);
        if goes_round {
            self.memory.fought = None;
        }
        if post.is_none() && rush.is_none() {
            return false;
        }
        self.memory.post = post;
        self.memory.rush = rush;
        self.memory.is_at_post = false;
        true
    }

    /// Takes back the orders of an action that has ended.
    pub(super) fn stop(&mut self) {
        self.walker().stop();
        self.memory.is_moving = false;
        self.memory.rush = None;
        let orders = self.mind.context.orders_mut();
        *orders = orders.crouch(false).aim(None).fire(false).engage(false);
    }
}
