//! The bodies' part of a tick: navigation, then their orders, then their attacks.

use std::collections::btree_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::Ai;
use hulldown_ai::internal::{Upkeep, report};
use hulldown_core::internal::{NewEvent, fetch};
use hulldown_core::{AgentId, AgentMap, Event, TaskKind, Vec3};
use hulldown_nav::DoorState;

use crate::briefs::{Brief, Briefs};
use crate::links::Claim;
use crate::neighbours::{Footprint, Neighbours};
use crate::physics::Physics;
use crate::shots::TIME_SHOWN;
use crate::skills::upkeep;
use crate::step::{Deeds, StepContext, Surroundings};
use crate::tasks::Assignment;
use crate::traffic::{RUN_OVER_AGAIN, Traffic, plain_footprints};
use crate::units::{Bodies, Unit};

/// So many bodies ahead of the one in hand, their data is asked for. In a crowd most of the time would go to waiting for it.
const AHEAD: usize = 4;

impl Bodies {
    /// Brings the doors, the navmeshes and the searches up to date.
    pub fn navigate(&mut self, ai: &mut Ai, physics: &mut dyn Physics) {
        if !std::mem::replace(&mut self.are_doors_followed, true) {
            self.follow_doors(ai, physics);
        }
        if self.units.is_empty() && self.shells.is_empty() && !self.armoury.has_gunners() {
            return;
        }
        if !std::mem::replace(&mut self.is_world_read, true) {
            let (bodies, colliders) = physics.sets();
            ai.read_world(bodies, colliders);
        }
        let is_gone = |&agent: &AgentId| ai.roster().get(agent).is_none();
        let armed = self.armoury.arms.iter().map(|(agent, _)| agent);
        for agent in armed.filter(is_gone).collect::<Vec<_>>() {
            self.remove(physics, agent);
        }
        self.read_solids(ai, physics, None);
        if !std::mem::replace(&mut self.is_level_read, true) {
            let (bodies, colliders) = physics.sets();
            self.navigation.level_mut().read(bodies, colliders);
        }
        let is_platform = |collider| self.platforms.values().any(|&platform| platform == collider);
        self.navigation.update_loose((ai, &self.briefs), physics.sets(), &self.solids, is_platform);
        self.plain_footprints = plain_footprints(ai, &self.solids, &self.briefs).collect();
        self.note_objects(ai, physics.sets().0);
        self.navigation.serve(ai, &self.briefs);
        self.note_who_can_reach(ai);
    }

    /// Carries out every body's orders for a step of `dt`, flies the shells, and deals the damage.
    pub fn step(&mut self, ai: &mut Ai, physics: &mut dyn Physics, dt: Duration) {
        self.launched.clear();
        self.impacts.clear();
        self.damage.clear();
        self.armoury.fired.clear();
        self.armoury.shot_at.clear();
        if dt.is_zero() {
            return;
        }
        let shells = self.work_weapons(ai, physics, dt);
        let deeds = self.carry_out_orders(ai, physics, dt);
        for (agent, name) in deeds.opened_doors {
            if self.navigation.level().door(&name).is_some_and(|door| door.state == DoorState::Shut)
                && self.navigation.level_mut().set_door_state(&name, DoorState::Open).is_ok()
            {
                self.follow_door(ai, physics, &name);
                report(ai, Event::door_opened(agent, name));
            }
        }
        for &(agent, target) in &deeds.fired {
            self.armoury.note_shot(ai, agent, 0, target);
        }
        self.launched = deeds.shells;
        self.launched.extend(shells);
        self.fly_shells(ai, physics, dt);
        self.run_over.retain(|_, left| {
            *left = left.saturating_sub(dt);
            !left.is_zero()
        });
        for damage in deeds.run_over {
            if let Entry::Vacant(entry) = self.run_over.entry(damage.victim) {
                entry.insert(RUN_OVER_AGAIN);
                self.damage.push(damage);
            }
        }
        age(&mut self.recent_strokes, dt);
        for (by, stroke, wound) in deeds.strokes {
            self.recent_strokes.push((stroke, Duration::ZERO));
            self.land_stroke(ai, physics, (by, stroke, wound));
        }
        self.deal_damage(ai, 0);
    }

    /// Hands the brains what they may know of bodies and of the map on the coming tick.
    pub fn brief_brains(&mut self, ai: &mut Ai, gravity: Vec3) {
        self.armoury.reveals.apply(ai);
        if self.units.is_empty() && ai.resource::<Briefs>().is_none() {
            return;
        }
        let footprints = self.briefs.iter().filter_map(|(agent, brief)| {
            let placement = ai.roster().get(agent).filter(|member| member.is_living())?.placement()?;
            footprint(agent, brief, placement.centre, placement.velocity)
        });
        let footprints = footprints.chain(self.plain_footprints.iter().copied());
        let briefs = Briefs {
            obstacle_names: self.navigation.names_of_loose(ai, &self.solids),
            bodies: self.briefs.clone(),
            navigation: self.navigation.for_brains(),
            neighbours: Neighbours::new(footprints.collect()),
            search_goals: self.navigation.searches().leads().collect(),
            objects: self.objects.clone(),
            gravity,
            arms: self.armoury.arms.clone(),
            shot_at: self.armoury.shot_at.clone(),
            assignments: Assignment::of_all(ai, &self.briefs),
        };
        ai.provide(Arc::new(briefs));
        ai.provide(Arc::new(Upkeep(upkeep)));
    }

    /// Takes note that the `Ai` has run a tick.
    pub fn end_tick(&mut self, ai: &mut Ai) {
        self.end_tasks(ai);
        self.is_world_read = true;
        self.start_dying_times(ai);
    }

    /// After a load or a rollback, the `Ai` has to read the world before bodies can ask it anything.
    pub fn forget_reading(&mut self) {
        self.is_world_read = false;
    }

    fn carry_out_orders(&mut self, ai: &mut Ai, physics: &mut dyn Physics, dt: Duration) -> Deeds {
        let (mut turns, mut footprints) = (Vec::with_capacity(self.units.len()), Vec::with_capacity(self.units.len()));
        let mut deeds = Deeds::default();
        footprints.extend(&self.plain_footprints);
        for index in 0..self.units.len() {
            fetch_ahead(&self.units[index..], &self.briefs, physics, 1);
            let unit = &mut self.units[index];
            let main = physics.sets().0.get(unit.parts[0]).filter(|it| it.is_enabled() && it.position().is_finite());
            let Some((main, brief)) = main.zip(self.briefs.get(unit.agent)) else { continue };
            let is_living = ai.roster().get(unit.agent).is_some_and(|member| member.is_living());
            let orders = is_living.then(|| {
                let mut own = ai.orders(unit.agent).copied().unwrap_or_default();
                own.fire = own.fire && brief.settings.task.objective.is_none_or(|it| it.kind != TaskKind::Ambush);
                self.armoury.orders_for(unit.agent, unit.manual_orders.unwrap_or(own))
            });
            let orders = orders.map(|it| crate::own_mounts::pointed(&*brief.settings.kind, (ai, unit.agent), it));
            if let Some(intended) = unit.body.intend(orders.as_ref(), dt.as_secs_f32()) {
                let velocity = if brief.is_moved_by_game { main.linvel() } else { intended };
                footprints.extend(footprint(unit.agent, brief, main.translation(), velocity));
            }
            deeds.claims.extend(unit.body.crossing().map(|ends| Claim {
                agent: unit.agent,
                ends,
                position: main.translation(),
            }));
            turns.push((index, brief, *main.position(), orders));
        }
        let traffic = if footprints.is_empty() {
            Vec::new()
        } else {
            Traffic::all(ai, physics.sets().0, &self.solids, &self.briefs)
        };
        let (neighbours, traffic, platforms) = (&Neighbours::new(footprints), &traffic[..], &self.platforms);
        deeds.run_over = traffic.iter().flat_map(|it| it.run_over(ai, neighbours)).collect();
        let world = Surroundings {
            briefs: &self.briefs,
            navigation: &self.navigation,
            solids: &self.solids,
            neighbours,
            traffic,
            platforms,
            armoury: &self.armoury,
            dt,
        };
        for (index, brief, pose, orders) in turns {
            fetch_ahead(&self.units[index..], &self.briefs, physics, usize::MAX);
            let unit = &mut self.units[index];
            let (agent, parts, is_taken_over) = (unit.agent, &unit.parts[..], unit.manual_orders.is_some());
            let deeds = &mut deeds;
            unit.body.step(&mut StepContext {
                world,
                ai,
                physics,
                deeds,
                agent,
                brief,
                parts,
                pose,
                orders,
                is_taken_over,
            });
        }
        deeds
    }

    fn fly_shells(&mut self, ai: &Ai, physics: &dyn Physics, dt: Duration) {
        if !self.game_flies_shells {
            self.shells.extend(&self.launched);
        }
        self.guide_shells(ai);
        let mut flights = Vec::new();
        self.shells.retain_mut(|shell| {
            let from = shell.position;
            let impact = shell.fly(ai, &self.solids, physics.gravity(), dt.as_secs_f32());
            flights.push((shell.by, [from, shell.position]));
            self.impacts.extend(impact);
            impact.is_none() && !shell.is_spent()
        });
        flights.into_iter().for_each(|(by, line)| self.note_close_shot(ai, by, line));
        age(&mut self.recent_impacts, dt);
        for impact in self.impacts.clone() {
            self.land_shell(ai, physics, impact);
        }
    }
}

/// Asks for the data of later ones of `units`, with so many of their parts. What is behind a pointer follows a step later.
#[inline]
fn fetch_ahead(units: &[Unit], briefs: &AgentMap<Brief>, physics: &dyn Physics, parts: usize) {
    if let Some(unit) = units.get(AHEAD * 2) {
        fetch(&*unit.body);
        fetch(&unit.parts[..]);
    }
    if let Some((unit, brief)) = units.get(AHEAD).and_then(|unit| Some((unit, briefs.get(unit.agent)?))) {
        unit.body.fetch_settings();
        fetch(&brief.settings.kind);
        unit.parts.iter().take(parts).filter_map(|&part| physics.sets().0.get(part)).for_each(fetch);
    }
}

/// `None` for a vehicle.
fn footprint(agent: AgentId, brief: &Brief, position: Vec3, velocity: Vec3) -> Option<Footprint> {
    let (size, is_moved_by_game) = (brief.traits.size, brief.is_moved_by_game);
    let footprint = Footprint {
        agent,
        position,
        velocity,
        radius: brief.traits.body_radius(),
        height: size.height,
        is_moved_by_game,
    };
    brief.traits.hull.is_none().then_some(footprint)
}

fn age<T>(recent: &mut Vec<(T, Duration)>, dt: Duration) {
    recent.retain_mut(|(_, age)| {
        *age = age.saturating_add(dt);
        *age < TIME_SHOWN
    });
}
