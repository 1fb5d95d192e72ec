//! The weapons of every agent. It aims and fires those that no body works by itself.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::internal::set_weapon_aim;
use hulldown_ai::{Ai, Orders};
use hulldown_core::{AgentId, AgentMap, Error, Vec3};
use hulldown_sensors::Noise;
use serde::{Deserialize, Serialize};

use super::arms::Arms;
use super::gunner::{Choice, Enemy, Gunner};
use super::line_of_fire::Shot;
use super::reveals::Reveals;
use super::weapon::{Combat, FiresOn};
use crate::erased::AnyKind;
use crate::health::life;
use crate::kind::RELOAD;
use crate::physics::Physics;
use crate::shots::Shell;
use crate::units::Bodies;

/// Seconds between a mount's choices of target. The line of fire is also checked on the step of each shot.
const CHOICE_INTERVAL: f32 = 0.1;

/// What one weapon is doing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponStatus {
    /// Which it is.
    pub name: Arc<str>,
    /// Whom it is meant for.
    pub target: Option<AgentId>,
    /// The direction in the world in which it should point.
    pub aim: Option<Vec3>,
    /// Whether it fired on the last step.
    pub has_fired: bool,
    /// The time until it can fire again.
    pub reload_left: Duration,
    /// How many shots it still has; `None` if there is no limit.
    pub shots_left: Option<u32>,
}

/// What one mount is doing.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Laying {
    pub(super) choice: Option<Choice>,
    /// `None` while the mount is left to the brain, or has nothing to do.
    pub(super) aim: Option<Vec3>,
    /// Whom the brain had told it to attack when it chose.
    ordered: Option<AgentId>,
    /// The first weapon is to fire on this step.
    pulls_trigger: bool,
    is_turned_by_body: bool,
}

/// What changes about the weapons of an agent that has any which its body does not work.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Gunnery {
    /// For each weapon.
    pub(super) reloads: Vec<Duration>,
    /// For each group.
    pub(super) mounts: Vec<Laying>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Armoury {
    /// Of every body, and of the other agents that were given any.
    pub(crate) arms: Arc<AgentMap<Arc<Arms>>>,
    pub(super) gunnery: BTreeMap<AgentId, Gunnery>,
    pub(crate) reveals: Reveals,
    /// Who fired which weapon on the last step.
    pub(crate) fired: Vec<(AgentId, usize)>,
    /// Those whom an enemy's shot passed closely on the last step.
    pub(crate) shot_at: BTreeSet<AgentId>,
    /// The names of the weapons of those who have despawned with shells in flight.
    departed: BTreeMap<AgentId, Vec<Arc<str>>>,
}

/// The stored form of an [`Armoury`]. What follows from the kinds of body is left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedArmoury {
    combats: BTreeMap<AgentId, Combat>,
    spent: BTreeMap<AgentId, Vec<u32>>,
    gunnery: BTreeMap<AgentId, Gunnery>,
    reveals: Reveals,
    fired: Vec<(AgentId, usize)>,
    shot_at: BTreeSet<AgentId>,
    departed: BTreeMap<AgentId, Vec<Arc<str>>>,
}

impl SavedArmoury {
    pub(crate) fn combat(&self, agent: AgentId) -> Combat {
        self.combats.get(&agent).cloned().unwrap_or_default()
    }
}

impl Armoury {
    pub(crate) fn arms(&self, agent: AgentId) -> Option<&Arms> {
        self.arms.get(agent).map(|arms| &**arms)
    }

    pub(crate) fn protection(&self, agent: AgentId) -> f32 {
        self.arms(agent).map_or(0.0, Arms::protection)
    }

    pub(crate) fn has_gunners(&self) -> bool {
        !self.gunnery.is_empty()
    }

    pub(crate) fn weapon_name(&self, agent: AgentId, weapon: u32) -> Option<Arc<str>> {
        match self.arms(agent) {
            Some(arms) => arms.weapons().get(weapon as usize).map(|weapon| weapon.name.clone()),
            None => self.departed.get(&agent)?.get(weapon as usize).cloned(),
        }
    }

    /// Gives an agent its weapons. One that it had by the same name keeps its reload and its count of shots.
    pub(crate) fn set(&mut self, agent: AgentId, kind: Option<&dyn AnyKind>, combat: Combat) {
        let (mut arms, before) = (Arms::new(kind, combat), self.gunnery.remove(&agent).unwrap_or_default());
        let mut reloads = vec![Duration::ZERO; arms.weapons().len()];
        for (index, reload) in reloads.iter_mut().enumerate() {
            if let Some(old) = self.arms(agent)
                && let Some(place) = old.weapons().iter().position(|it| it.name == arms.weapons()[index].name)
            {
                arms.spent[index] = old.spent[place];
                *reload = before.reloads.get(place).copied().unwrap_or_default();
            }
        }
        let is_automatic = arms.first().is_some_and(|first| first.independent || first.fires_on == FiresOn::Track);
        if is_automatic || !arms.combat.weapons.is_empty() {
            self.gunnery.insert(agent, Gunnery { reloads, mounts: vec![Laying::default(); arms.groups.len()] });
        }
        Arc::make_mut(&mut self.arms).insert(agent, Arc::new(arms));
    }

    pub(crate) fn remove(&mut self, agent: AgentId, shells: &[Shell]) {
        self.gunnery.remove(&agent);
        self.departed.retain(|gone, _| shells.iter().any(|shell| shell.by == *gone));
        if self.arms.contains(agent)
            && let Some(arms) = Arc::make_mut(&mut self.arms).remove(agent)
            && shells.iter().any(|shell| shell.by == agent)
        {
            self.departed.insert(agent, arms.weapons().iter().map(|weapon| weapon.name.clone()).collect());
        }
    }

    /// A body's orders, once its other weapons have had their say.
    #[inline]
    pub(crate) fn orders_for(&self, agent: AgentId, mut orders: Orders) -> Orders {
        let Some(arms) = self.arms(agent) else { return orders };
        let mounts = self.gunnery.get(&agent).into_iter().flat_map(|gunnery| gunnery.mounts.iter().zip(&arms.groups));
        for (laying, group) in mounts.filter(|(laying, _)| laying.aim.is_some()) {
            if laying.is_turned_by_body {
                orders.aim = laying.aim;
            }
            if group.iter().any(|&weapon| arms.is_first(weapon))
                && (laying.ordered.is_some() || laying.is_turned_by_body)
            {
                orders.fire = laying.pulls_trigger;
            }
        }
        orders.fire = orders.fire && (arms.first().is_none() || arms.shots_left(0) != Some(0));
        orders
    }

    /// Whom the first weapon is to fire at on this step, if that is not the brain's doing.
    pub(crate) fn triggered_target(&self, agent: AgentId) -> Option<AgentId> {
        let laying = self.gunnery.get(&agent)?.mounts.iter().find(|laying| laying.pulls_trigger)?;
        laying.choice.map(|choice| choice.target)
    }

    pub(crate) fn save(&self) -> SavedArmoury {
        let Self { gunnery, reveals, fired, shot_at, departed, .. } = self.clone();
        let combats = self.arms.iter().filter(|(_, arms)| arms.combat != Combat::new() || arms.first().is_none());
        let spent = self.arms.iter().filter(|(_, arms)| arms.spent.iter().any(|&spent| spent > 0));
        SavedArmoury {
            combats: combats.map(|(agent, arms)| (agent, arms.combat.clone())).collect(),
            spent: spent.map(|(agent, arms)| (agent, arms.spent.clone())).collect(),
            gunnery,
            reveals,
            fired,
            shot_at,
            departed,
        }
    }

    /// `kinds` are those of the agents that have bodies. A save could hold anything, so what does not fit is refused.
    pub(crate) fn load(saved: SavedArmoury, kinds: BTreeMap<AgentId, &dyn AnyKind>) -> Result<Self, Error> {
        let mut armoury = Self::default();
        for &agent in kinds.keys().chain(saved.combats.keys().filter(|agent| !kinds.contains_key(agent))) {
            let (kind, combat) = (kinds.get(&agent).copied(), saved.combat(agent));
            combat.check(kind.and_then(AnyKind::first_weapon).as_ref())?;
            armoury.set(agent, kind, combat);
        }
        let unfit =
            |agent| Error::invalid("weapons", format!("what is stored of those of agent {agent} does not fit them"));
        for (agent, spent) in saved.spent {
            let arms = Arc::make_mut(&mut armoury.arms).get_mut(agent).filter(|arms| arms.spent.len() == spent.len());
            Arc::make_mut(arms.ok_or_else(|| unfit(agent))?).spent = spent;
        }
        for (agent, stored) in saved.gunnery {
            let fits = |own: &&mut Gunnery| {
                (own.reloads.len(), own.mounts.len()) == (stored.reloads.len(), stored.mounts.len())
                    && stored.mounts.iter().filter_map(|it| it.choice).all(|it| it.weapon < own.reloads.len())
            };
            let own = armoury.gunnery.get_mut(&agent).filter(fits).ok_or_else(|| unfit(agent))?;
            *own = stored;
        }
        let SavedArmoury { reveals, fired, shot_at, departed, .. } = saved;
        Ok(Self { reveals, fired, shot_at, departed, ..armoury })
    }
}

impl Laying {
    /// Keeps the mount on its target. Gives the choice if its weapon is laid, loaded and clear to fire.
    fn update(
        &mut self,
        gunner: &Gunner<'_>,
        reloads: &[Duration],
        holds_fire: bool,
        dt: f32,
    ) -> Option<(Choice, Enemy)> {
        let known = |choice: &Choice| Enemy::known_to(gunner.ai, gunner.agent, choice.target);
        let is_spoilt = |choice: &Choice| {
            choice.is_worth_aiming() && (known(choice).is_none() || gunner.arms.shots_left(choice.weapon) == Some(0))
        };
        if gunner.ai.clock().is_due(gunner.agent, CHOICE_INTERVAL)
            || self.ordered != gunner.ordered
            || self.choice.as_ref().is_some_and(is_spoilt)
        {
            self.choice = gunner.choose(self.choice.map(|choice| choice.target));
        }
        *self = Self { choice: self.choice, ordered: gunner.ordered, ..Self::default() };
        self.is_turned_by_body = gunner.is_turned_by_body();
        let choice = self.choice.as_mut().filter(|choice| choice.is_worth_aiming())?;
        let (enemy, weapon) = (known(choice)?, &gunner.arms.weapons()[choice.weapon]);
        if gunner.arms.is_first(choice.weapon) && !weapon.independent && enemy.contact.is_some() {
            // The brain works this one itself.
            return None;
        }
        let (line, mark) = (gunner.line(choice.weapon, choice.target), enemy.position + choice.mark);
        let aim = line.lead(mark, enemy.velocity)?.direction;
        self.aim = Some(aim);
        if holds_fire && choice.shot == Shot::Clear {
            choice.shot = Shot::Ambush;
        }
        if choice.shot != Shot::Clear || !reloads[choice.weapon].is_zero() || !gunner.is_laid(aim, dt) {
            return None;
        }
        choice.shot = gunner.unfitness(choice.weapon, &enemy).unwrap_or_else(|| line.judge(mark, enemy.velocity));
        (choice.shot == Shot::Clear).then_some((*choice, enemy))
    }
}

#[doc(hidden)]
impl Bodies {
    pub fn combat(&self, agent: AgentId) -> Option<&Combat> {
        self.armoury.arms(agent).map(|arms| &arms.combat)
    }

    pub fn set_combat(&mut self, ai: &mut Ai, agent: AgentId, combat: Combat) -> Result<(), Error> {
        life(ai, agent)?;
        if self.settings(agent).is_some() {
            return self.edit(ai, agent, |body| body.combat(combat));
        }
        combat.check(None)?;
        ai.sensors().senses(agent).map_or(Ok(()), |senses| combat.check_mounts(senses))?;
        if self.combat(agent) != Some(&combat) {
            self.rearm(ai, agent, None, combat);
        }
        Ok(())
    }

    /// Gives an agent other weapons, which have been checked, and lets the mounts of its old ones go.
    pub(crate) fn rearm(&mut self, ai: &mut Ai, agent: AgentId, kind: Option<&dyn AnyKind>, combat: Combat) {
        for mount in self.combat(agent).iter().flat_map(|old| &old.weapons).filter_map(|it| it.mount.as_ref()) {
            // The game may have taken the mount away already.
            _ = set_weapon_aim(ai, agent, mount, None);
        }
        self.armoury.set(agent, kind, combat);
    }

    pub fn weapons(&self, ai: &Ai, agent: AgentId) -> Vec<WeaponStatus> {
        let (Some(arms), Some(member)) = (self.armoury.arms(agent), ai.roster().get(agent)) else { return Vec::new() };
        let gunnery = self.armoury.gunnery.get(&agent);
        let status = |(index, weapon): (usize, &super::Weapon)| {
            let mut mounts = gunnery.into_iter().flat_map(|gunnery| &gunnery.mounts);
            let laying = mounts.find(|it| it.aim.is_some() && it.choice.is_some_and(|choice| choice.weapon == index));
            let (mut target, mut aim) =
                (laying.and_then(|it| it.choice).map(|it| it.target), laying.and_then(|it| it.aim));
            let mut reload_left = gunnery.map_or(Duration::ZERO, |gunnery| gunnery.reloads[index]);
            if arms.is_first(index) {
                let orders = self.unit(agent).and_then(|unit| unit.manual_orders).or(ai.orders(agent).copied());
                target = target.or(ai.target(agent).map(|target| target.agent()));
                aim = aim.or(orders.and_then(|orders| orders.aim?.try_normalize()));
                reload_left = Duration::try_from_secs_f32(member.value(RELOAD).unwrap_or(0.0)).unwrap_or_default();
            }
            let (has_fired, shots_left) = (self.armoury.fired.contains(&(agent, index)), arms.shots_left(index));
            WeaponStatus { name: weapon.name.clone(), target, aim, has_fired, reload_left, shots_left }
        };
        arms.weapons().iter().enumerate().map(status).collect()
    }

    /// Aims and fires every weapon that no body works by itself, and gives their shells.
    pub(crate) fn work_weapons(&mut self, ai: &mut Ai, physics: &dyn Physics, dt: Duration) -> Vec<Shell> {
        let (mut all, mut shells) = (std::mem::take(&mut self.armoury.gunnery), Vec::new());
        for (&agent, gunnery) in &mut all {
            for reload in &mut gunnery.reloads {
                // As for every timer, a hundredth of a tick counts for nothing.
                *reload = Some(reload.saturating_sub(dt)).filter(|&left| left > dt / 100).unwrap_or_default();
            }
            let Some(arms) = self.armoury.arms.get(agent).cloned() else { continue };
            if arms.first().is_some() {
                let left = ai.roster().get(agent).and_then(|member| member.value(RELOAD));
                gunnery.reloads[0] = Duration::try_from_secs_f32(left.unwrap_or(0.0)).unwrap_or_default();
            }
            for (group, laying) in arms.groups.iter().zip(&mut gunnery.mounts) {
                let before = laying.aim;
                let shot = self.lay(ai, physics, (agent, &arms, group), (laying, &gunnery.reloads), dt);
                if let Some(mount) = arms.weapons()[group[0]].mount.as_ref().filter(|_| laying.aim != before) {
                    // A mount that is bound to a body is not turned here, and the game may have taken one away.
                    _ = set_weapon_aim(ai, agent, mount, laying.aim);
                }
                let Some((choice, shell)) = shot else { continue };
                if arms.is_first(choice.weapon) {
                    laying.pulls_trigger = true;
                    continue;
                }
                let weapon = &arms.weapons()[choice.weapon];
                gunnery.reloads[choice.weapon] = weapon.reload;
                shells.push(shell);
                self.armoury.note_shot(ai, agent, choice.weapon, Some(choice.target));
                // The loudness has been checked.
                _ = ai.noise(Noise::new(agent).loudness(weapon.loudness));
            }
        }
        self.armoury.gunnery = all;
        shells
    }

    /// One step of one mount. Gives the shell that it would fire.
    fn lay(
        &self,
        ai: &Ai,
        physics: &dyn Physics,
        (agent, arms, group): (AgentId, &Arms, &[usize]),
        (laying, reloads): (&mut Laying, &[Duration]),
        dt: Duration,
    ) -> Option<(Choice, Shell)> {
        let is_living = ai.roster().get(agent).is_some_and(|member| member.is_living());
        let body = ai.sensors().body(agent).and_then(|body| physics.sets().0.get(body));
        let body = body.filter(|body| is_living && body.is_enabled() && body.position().is_finite());
        let is_taken_over = self.unit(agent).is_some_and(|unit| unit.manual_orders.is_some());
        let is_engaged = !is_taken_over && ai.orders(agent).is_some_and(|orders| orders.engage || orders.fire);
        let gunner = body.map(|body| Gunner {
            ai,
            armoury: &self.armoury,
            agent,
            arms,
            group,
            body: *body.position(),
            parts: self.unit(agent).map_or(&[], |unit| &unit.parts),
            gravity: physics.gravity(),
            ordered: ai.target(agent).filter(|_| is_engaged).map(|target| target.agent()),
            is_taken_over,
        });
        let Some(gunner) = gunner.filter(|gunner| !(is_taken_over && gunner.is_turned_by_body())) else {
            *laying = Laying::default();
            return None;
        };
        let (choice, enemy) = laying.update(&gunner, reloads, self.lies_in_ambush(agent), dt.as_secs_f32())?;
        let weapon = &arms.weapons()[choice.weapon];
        let direction = weapon.stray(laying.aim?, &mut Armoury::luck(ai, agent, choice.weapon));
        let curve = gunner.line(choice.weapon, choice.target).trajectory(direction);
        let mut shell = Shell::new(agent, curve.start, curve.velocity, weapon.damage, weapon.splash);
        weapon.stamp(choice.weapon, &mut shell, Some((enemy.agent, enemy.position)));
        Some((choice, shell))
    }

    /// Tells each guided shell where its target is, as far as the shooter knows.
    pub(crate) fn guide_shells(&mut self, ai: &Ai) {
        for shell in &mut self.shells {
            if let Some(guidance) = &mut shell.guidance
                && let Some(enemy) = guidance.target.and_then(|target| Enemy::known_to(ai, shell.by, target))
            {
                let shown = |contact: hulldown_core::Contact| {
                    contact.position.lerp(contact.point, if contact.exposure < 1.0 { 1.0 } else { 0.5 })
                };
                guidance.goal = Some(enemy.contact.map_or(enemy.position, shown));
            }
        }
    }
}
