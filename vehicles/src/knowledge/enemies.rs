//! The enemies that a tank senses or remembers.

use hulldown_bodies::{HEALTH, RELOAD};
use hulldown_core::{AgentId, Contact, Vec3};
use hulldown_handler::TrackSource;

use super::Knowledge;
use crate::vehicle::Vehicle;
use hulldown_core::math::{distance_xz, flat};

/// How many of the nearest it keeps in mind, besides its target and those who have hurt it.
const MOST_ENEMIES: usize = 6;
/// One that is hidden is taken to drive on as it did for at most so many seconds.
const LONGEST_GUESS: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy<'a> {
    pub(crate) agent: AgentId,
    /// Where it is, or is guessed to be.
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    /// Seconds since the last news of it.
    pub(crate) age: f32,
    /// That news was more than a noise.
    pub(crate) was_seen: bool,
    /// What it has done to this tank.
    pub(crate) damage: f32,
    pub(crate) vehicle: Option<&'a Vehicle>,
    /// Its health when unhurt, if it has a body.
    pub(crate) greatest_health: Option<f32>,
    /// The damage a second that its weapons could do to this tank, through the weakest plate.
    pub(crate) damage_rate: f32,
    pub(crate) protection: f32,
    pub(crate) view: Option<Sighted>,
}

/// What can be told of one that is sensed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighted {
    pub(crate) contact: Contact,
    pub(crate) facing: Vec3,
    pub(crate) aim: Vec3,
    pub(crate) health: Option<f32>,
    /// It has just fired.
    pub(crate) is_firing: bool,
}

impl Enemy<'_> {
    /// Whether it can harm this tank.
    pub(crate) fn is_armed(&self) -> bool {
        self.damage_rate > 0.0 || self.damage > 0.0
    }

    /// Whether it has been seen to fire, or felt to.
    pub(crate) fn is_fighting(&self) -> bool {
        self.damage > 0.0 || self.view.is_some_and(|view| view.is_firing)
    }

    /// Where it will be in a moment if it goes on as it is.
    pub(crate) fn expected(&self) -> Vec3 {
        self.position + flat(self.velocity) * (LONGEST_GUESS - self.age).clamp(0.0, 1.5)
    }
}

impl<'a> Knowledge<'a> {
    pub(crate) fn contacts(&self) -> impl Iterator<Item = Contact> + use<'a> {
        self.context.contacts()
    }

    /// Nearest first.
    pub(crate) fn enemies(&self) -> &[Enemy<'a>] {
        self.enemies.get_or_init(|| {
            let (context, here) = (self.context, self.context.position());
            let target = context.target().filter(|target| target.is_located());
            let mut all: Vec<_> = context
                .tracks()
                .iter()
                .map(|it| (distance_xz(it.position(), here), it.agent(), it.damage() > 0.0))
                .collect();
            if all.is_empty() {
                all.extend(context.contacts().map(|it| (distance_xz(it.position, here), it.agent, false)));
            }
            all.extend(
                target
                    .filter(|it| all.iter().all(|known| known.1 != it.agent()))
                    .map(|it| (distance_xz(it.position(), here), it.agent(), true)),
            );
            let order = |a: &(f32, AgentId, bool), b: &(f32, AgentId, bool)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
            if all.len() > MOST_ENEMIES {
                let furthest = all.select_nth_unstable_by(MOST_ENEMIES - 1, order).1.0;
                all.retain(|&(distance, agent, has_hurt)| {
                    distance <= furthest || has_hurt || target.is_some_and(|it| it.agent() == agent)
                });
            }
            all.sort_unstable_by(order);
            all.into_iter().filter_map(|(_, agent, _)| self.enemy(agent)).collect()
        })
    }

    pub(crate) fn enemy(&self, agent: AgentId) -> Option<Enemy<'a>> {
        let (context, track) = (self.context, self.context.track(agent));
        let contact = context.contacts().find(|contact| contact.agent == agent);
        let target = context.target().filter(|target| target.agent() == agent && target.is_located());
        let (position, velocity, age) = contact
            .map(|it| (it.position, it.velocity, 0.0))
            .or(track.map(|it| (it.position(), it.velocity(), it.age(&context.clock()).as_secs_f32())))
            .or(target.map(|it| (it.position(), it.velocity(), it.news_age().as_secs_f32())))?;
        let view = contact.zip(context.sensed(agent)).map(|(contact, it)| {
            let is_firing = it.value(RELOAD).is_some_and(|left| left > 0.0);
            Sighted { contact, facing: it.placement().facing, aim: it.aim(), health: it.value(HEALTH), is_firing }
        });
        let body = self.body.body_of_enemy(context, agent);
        Some(Enemy {
            agent,
            position: position + flat(velocity) * age.min(1.0),
            velocity,
            age,
            was_seen: track.is_none_or(|track| track.source() != TrackSource::Hearing),
            damage: track.map_or(0.0, |track| track.damage()),
            vehicle: body.and_then(|(settings, _)| settings.kind()),
            greatest_health: body.map(|(settings, _)| settings.health.greatest),
            damage_rate: self.body.damage_rate_of(context, agent)
                * self.body.settings().kind().map_or(1.0, Vehicle::greatest_share_taken),
            protection: self.body.protection_of(context, agent),
            view,
        })
    }

    /// False if the game has said how its target is to be chosen.
    pub(crate) fn is_free_to_choose(&self) -> bool {
        self.body.is_free_to_choose(self.context)
    }
}
