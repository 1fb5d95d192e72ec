//! Every body of a world: adding, finding and removing them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::internal::check_spawn;
use hulldown_ai::{Agent, Ai, Orders};
use hulldown_core::math::direction_xz;
use hulldown_core::{AgentId, AgentMap, Error, Vec3};
use hulldown_nav::{Door, Link, LinkKind};
use rapier3d::prelude::{ColliderHandle, Pose, RigidBodyHandle};

use crate::briefs::Brief;
use crate::doors::Doors;
use crate::erased::{AnyBody, Kinds};
use crate::health::{Damage, HEALTH, Health, life};
use crate::kind::BodyKind;
use crate::navigation::Navigation;
use crate::neighbours::{Footprint, LooseObject};
use crate::physics::{Motion, Physics};
use crate::settings::BodySettings;
use crate::shots::{Impact, Shell, Stroke};
use crate::solids::SolidTree;
use crate::weapons::Armoury;

/// What changes about one body from tick to tick.
#[derive(Clone, Debug)]
pub struct Unit {
    pub(crate) agent: AgentId,
    pub(crate) body: Box<dyn AnyBody>,
    /// The main part comes first.
    pub parts: Vec<RigidBodyHandle>,
    pub manual_orders: Option<Orders>,
}

impl Unit {
    pub fn state<K: BodyKind>(&self) -> Option<&K::State> {
        self.body.state().downcast_ref()
    }
}

/// The bodies of one world, with their level, their shots and everyone's health.
#[derive(Clone, Debug, Default)]
pub struct Bodies {
    /// In agent order.
    pub(crate) units: Vec<Unit>,
    pub(crate) briefs: Arc<AgentMap<Brief>>,
    /// Of the agents that have no body.
    pub(crate) healths: AgentMap<Health>,
    /// Those who are dying of their wounds, and the time at which each dies, once that is known.
    pub(crate) dying: BTreeMap<AgentId, Option<Duration>>,
    pub(crate) navigation: Navigation,
    pub(crate) doors: Doors,
    /// The platform that each link is tied to, by the name of the link.
    pub(crate) platforms: BTreeMap<Arc<str>, ColliderHandle>,
    /// Who has just been run over, and how long it is until it can be again.
    pub(crate) run_over: BTreeMap<AgentId, Duration>,
    pub(crate) armoury: Armoury,
    pub shells: Vec<Shell>,
    pub launched: Vec<Shell>,
    pub impacts: Vec<Impact>,
    pub damage: Vec<Damage>,
    pub game_deals_damage: bool,
    pub game_flies_shells: bool,
    pub(crate) recent_impacts: Vec<(Impact, Duration)>,
    pub(crate) recent_strokes: Vec<(Stroke, Duration)>,
    pub(crate) solids: SolidTree,
    /// Of the agents of a person's size that have no body. They are noted anew on each tick.
    pub(crate) plain_footprints: Vec<Footprint>,
    /// Those near each vehicle. They are noted anew on each tick.
    pub(crate) objects: Option<Arc<AgentMap<Vec<LooseObject>>>>,
    /// The navigation has read the fixed solids as they are in the tree.
    pub(crate) is_level_read: bool,
    /// The leaves of every door match its state.
    pub(crate) are_doors_followed: bool,
    /// The `Ai` has read the world since a body last came, went or jumped.
    pub(crate) is_world_read: bool,
}

/// Adding and removing.
impl Bodies {
    /// Adds a body and its agent. With `own`, that is the game's rigid body for its main part, and the pose is ignored.
    pub fn spawn(
        &mut self,
        (ai, kinds): (&mut Ai, &mut Kinds),
        physics: &mut dyn Physics,
        (pose, own): (Pose, Option<RigidBodyHandle>),
        settings: BodySettings,
        agent: Agent,
    ) -> Result<AgentId, Error> {
        let kind = settings.kind.clone();
        settings.check()?;
        kind.add_to(kinds, ai)?;
        let (mut agent, traits, parts) = (settings.completed(agent), settings.traits(), kind.all_parts());
        kinds.check_brain(ai, &agent, Some(kind.name()))?;
        check_spawn(ai, &agent)?;
        settings.combat.check_mounts(&agent.senses)?;
        Self::check_ward(ai, None, &settings.task)?;
        let Some((main, others)) = parts.split_first() else {
            return Err(Error::invalid("body", format!("a {} has no parts", kind.name())));
        };
        let pose = match own {
            Some(own) => *physics.sets().0.get(own).ok_or(Error::invalid("body", "it is not in the world"))?.position(),
            None => self.standing_pose(ai, physics, &settings, pose)?,
        };
        let post = post(pose, traits.origin_height)?;
        let mut navigation = self.navigation.clone();
        navigation.add(&traits, settings.task.places().chain([post[0]]))?;

        let mut handles = vec![own.unwrap_or_else(|| physics.add_part(main, pose))];
        for mut part in others.iter().cloned() {
            if own.is_some() {
                part.shapes.clear();
            }
            handles.push(physics.add_part(&part, pose.prepend_translation(part.offset)));
        }
        agent.senses.parts.extend(&handles[1..]);
        kind.equip_agent(&mut agent, &handles);
        let agent = crate::own_mounts::bind(&*kind, agent, &handles);
        let id = ai.spawn(handles[0], agent).inspect_err(|_| {
            handles.iter().skip(usize::from(own.is_some())).for_each(|&part| physics.remove_part(part));
        })?;
        ai.set_value(id, HEALTH, settings.health.greatest)?;
        Self::report_parts(ai, physics, &handles);
        let seed = ai.roster().get(id).map_or(0, |member| member.random().clone().bits());
        self.armoury.set(id, Some(&*kind), settings.combat.clone());
        self.units.push(Unit { agent: id, body: kind.start(pose, seed), parts: handles, manual_orders: None });
        let brief = Brief { settings: settings.into(), traits, post, is_moved_by_game: own.is_some() };
        Arc::make_mut(&mut self.briefs).insert(id, brief);
        self.navigation = navigation;
        // A vehicle may have brought the play area near to those who were there before.
        let on_foot =
            self.briefs.iter().filter(|(_, brief)| brief.traits.hull.is_none()).map(|(_, brief)| brief.post[0]);
        if self.briefs.get(id).is_some_and(|brief| brief.traits.hull.is_some()) {
            self.navigation.include_nearby(on_foot);
        } else {
            self.navigation.include_nearby([post[0]]);
        }
        if own.is_none() {
            self.solids.note_spawn(physics.sets().1);
        }
        self.is_world_read = false;
        Ok(id)
    }

    /// Adds an agent that has health, but no body of any kind.
    pub fn spawn_plain(
        &mut self,
        (ai, kinds): (&mut Ai, &Kinds),
        body: RigidBodyHandle,
        health: Health,
        agent: Agent,
    ) -> Result<AgentId, Error> {
        health.check()?;
        kinds.check_brain(ai, &agent, None)?;
        let id = ai.spawn(body, agent)?;
        ai.set_value(id, HEALTH, health.greatest)?;
        self.healths.insert(id, health);
        self.is_world_read = false;
        Ok(id)
    }

    /// Forgets an agent, and removes the parts that were added for it.
    pub fn remove(&mut self, physics: &mut dyn Physics, agent: AgentId) {
        self.healths.remove(agent);
        self.dying.remove(&agent);
        self.armoury.remove(agent, &self.shells);
        self.is_world_read = false;
        if let Some(index) = self.index(agent) {
            let is_moved_by_game = Arc::make_mut(&mut self.briefs).remove(agent).is_some_and(|it| it.is_moved_by_game);
            for part in self.units.remove(index).parts.into_iter().skip(usize::from(is_moved_by_game)) {
                physics.remove_part(part);
            }
        }
    }

    pub fn place(&mut self, ai: &mut Ai, physics: &mut dyn Physics, agent: AgentId, pose: Pose) -> Result<(), Error> {
        let mut brief = self.brief(ai, agent)?.clone();
        let pose = self.standing_pose(ai, physics, &brief.settings, pose)?;
        brief.post = post(pose, brief.traits.origin_height)?;
        self.navigation.add(&brief.traits, [brief.post[0]])?;
        Arc::make_mut(&mut self.briefs).insert(agent, brief);
        self.is_world_read = false;
        let unit = self.unit_mut(ai, agent)?;
        let pose_of = |physics: &dyn Physics, part| physics.sets().0.get(part).map(|body| *body.position());
        let before = pose_of(physics, unit.parts[0]).unwrap_or(pose);
        for &part in &unit.parts {
            let offset = pose_of(physics, part).map(|own| before.inv_mul(&own));
            let offset = offset.filter(|offset| part != unit.parts[0] && offset.is_finite());
            physics.move_part(part, Motion::JumpTo(pose * offset.unwrap_or_default()));
        }
        unit.body.placed(pose);
        Ok(())
    }

    pub fn edit(
        &mut self,
        ai: &mut Ai,
        agent: AgentId,
        edit: impl FnOnce(BodySettings) -> BodySettings,
    ) -> Result<(), Error> {
        let settings = edit(BodySettings::clone(&self.brief(ai, agent)?.settings));
        self.replace(ai, None, agent, settings)
    }

    fn standing_pose(
        &mut self,
        ai: &mut Ai,
        physics: &dyn Physics,
        settings: &BodySettings,
        pose: Pose,
    ) -> Result<Pose, Error> {
        post(pose, 0.0)?;
        self.read_solids(ai, physics, Some(pose.translation));
        Ok(settings.kind.standing_pose(pose, &self.solids.level()))
    }
}

/// The ground under a pose, and the level direction that it faces.
fn post(pose: Pose, origin_height: f32) -> Result<[Vec3; 2], Error> {
    Error::check_finite("position", pose.translation)?;
    Error::check_finite("facing", pose.rotation * Vec3::NEG_Z)?;
    Ok([pose.translation - Vec3::Y * origin_height, direction_xz(Vec3::ZERO, pose.rotation * Vec3::NEG_Z)])
}

/// Looking things up.
impl Bodies {
    pub fn agents(&self) -> impl Iterator<Item = AgentId> {
        self.units.iter().map(|unit| unit.agent)
    }

    pub fn settings(&self, agent: AgentId) -> Option<&BodySettings> {
        self.briefs.get(agent).map(|brief| &*brief.settings)
    }

    pub fn unit(&self, agent: AgentId) -> Option<&Unit> {
        self.index(agent).map(|index| &self.units[index])
    }

    pub fn unit_mut(&mut self, ai: &Ai, agent: AgentId) -> Result<&mut Unit, Error> {
        life(ai, agent)?;
        self.index(agent).map(|index| &mut self.units[index]).ok_or(Error::lacks(agent, "body"))
    }

    pub fn has_attacks_under_way(&self) -> bool {
        !self.shells.is_empty() || self.units.iter().any(|unit| unit.body.is_attacking())
    }

    pub fn navigation(&self) -> &Navigation {
        &self.navigation
    }

    pub fn navigation_mut(&mut self) -> &mut Navigation {
        // The caller may put a whole other level in its place.
        self.is_level_read = false;
        self.are_doors_followed = false;
        &mut self.navigation
    }

    pub fn set_door(
        &mut self,
        ai: &mut Ai,
        physics: &mut dyn Physics,
        name: &str,
        door: Door,
        leaves: Vec<ColliderHandle>,
    ) -> Result<(), Error> {
        self.navigation.level_mut().set_door(name, door)?;
        self.doors.name_leaves(name, leaves);
        self.follow_door(ai, physics, name);
        self.is_world_read = false;
        Ok(())
    }

    pub fn set_platform_link(&mut self, name: &str, mut link: Link, platform: ColliderHandle) -> Result<(), Error> {
        link.kind = LinkKind::Platform;
        self.navigation.level_mut().set_link(name, link)?;
        self.platforms.insert(name.into(), platform);
        Ok(())
    }

    pub(crate) fn brief(&self, ai: &Ai, agent: AgentId) -> Result<&Brief, Error> {
        life(ai, agent)?;
        self.briefs.get(agent).ok_or(Error::lacks(agent, "body"))
    }

    fn index(&self, agent: AgentId) -> Option<usize> {
        // In a world of bodies alone that nobody has left, each is at its slot.
        let at_slot = self.units.get(agent.slot()).filter(|unit| unit.agent == agent).map(|_| agent.slot());
        at_slot.or_else(|| self.units.binary_search_by_key(&agent, |unit| unit.agent).ok())
    }
}
