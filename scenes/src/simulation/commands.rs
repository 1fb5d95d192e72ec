//! The script.

use hulldown::declared::Declared;
use hulldown::rapier3d::prelude::{Pose, RigidBody};
use hulldown::{AgentId, Error, Filter, Hit, MountAim, Noise, Orders, Senses, Vec3};

use super::Simulation;
use crate::format::Settings;
use crate::format::keys::numbers::Point;
use crate::format::keys::script::{Command, CursorOp};
use crate::format::keys::words::Reference;
use crate::format::scene::TimedCommand;
use crate::format::scene::motion::rotation_facing;

/// Why a command did nothing.
enum Skipped {
    /// It names something that does not exist at this time, which is no fault.
    Absent,
    Refused(Error),
}

impl From<Error> for Skipped {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl Simulation {
    /// Runs the commands of the next tick.
    pub(super) fn run_script(&mut self) {
        let (definition, tick) = (self.scene.definition().clone(), self.state.ticks);
        let from_now = &definition.script[definition.script.partition_point(|timed| timed.tick < tick)..];
        for timed in from_now.iter().take_while(|timed| timed.tick == tick) {
            if let Err(Skipped::Refused(error)) = self.obey(timed) {
                let cause = match error {
                    Error::Lacks { agent, part, .. } => {
                        format!("`{}` has no {part}", self.name(agent).unwrap_or_default())
                    }
                    other => other.to_string(),
                };
                tracing::warn!("{}", self.scene.error_at(timed.span, format!("this command does nothing: {cause}")));
            }
        }
    }

    fn obey(&mut self, TimedCommand { command, settings, .. }: &TimedCommand) -> Result<(), Skipped> {
        use Command as C;

        if !matches!(
            command,
            C::Move { .. } | C::Turn { .. } | C::Drive { .. } | C::Remove { .. } | C::Despawn { .. } | C::Threat(_)
        ) {
            self.read_world();
        }
        let index = |name: &Reference| self.state.index_of(&self.scene, name).ok_or(Skipped::Absent);
        let id = |name: &Reference| index(name).map(|index| self.state.actors[index].id);
        let place = |position: &Option<Point>| position.map(Vec3::from);
        match command {
            C::Move { agent: Some(agent), position, .. } => self.jump(index(agent)?, position.0)?,
            C::Move { obstacle, position, .. } => self.shift(obstacle.as_ref(), position.0).ok_or(Skipped::Absent)?,
            C::Turn { agent, facing, aim } => {
                let (index, agent) = (index(agent)?, id(agent)?);
                aim.map_or(Ok(()), |aim| self.world.ai_mut().set_aim(agent, aim.map(|aim| aim.0)))?;
                if let Some(rotation) = facing.map(|facing| rotation_facing(facing.0)) {
                    match self.place_moving_body(agent, |pose| Pose::from_parts(pose.translation, rotation)) {
                        Some(placed) => placed?,
                        None => self.body_mut(index)?.set_rotation(rotation, true),
                    }
                }
            }
            C::Drive { agent, throttle, steer, aim, fire, crouch, release } => {
                let orders = Orders::new().throttle(throttle.unwrap_or_default().0).steer(steer.unwrap_or_default().0);
                self.drive(id(agent)?, (!release).then(|| orders.aim(place(aim)).fire(*fire).crouch(*crouch)))?;
            }
            C::Set { agent: Some(agent), task, .. } => {
                let (index, agent) = (index(agent)?, id(agent)?);
                let ward = task.as_ref().and_then(|task| task.as_ref()?.ward()).map(id).transpose()?;
                self.set(index, settings.as_ref().ok_or(Skipped::Absent)?)?;
                match task.as_ref().map(|task| task.as_ref().and_then(|task| task.task(ward))) {
                    Some(Some(task)) => self.world.set_task(agent, task)?,
                    Some(None) => self.world.end_task(agent)?,
                    None => {}
                }
            }
            C::Value { agent, name, value } => {
                let agent = id(agent)?;
                self.world.ai_mut().set_value(agent, name, value.value)?;
            }
            C::Set { obstacle, density, .. } => {
                let set = obstacle.as_ref().zip(*density).and_then(|(name, density)| self.set_density(name, density.0));
                set.ok_or(Skipped::Absent)??;
            }
            C::Light { light, intensity } => self.set_intensity(light, intensity.0).ok_or(Skipped::Absent)??,
            C::Despawn { agent } => self.remove_agent(index(agent)?),
            C::Remove { obstacle } => {
                let index = self.scene.definition().obstacle_names.index(obstacle);
                self.remove_obstacle(index.filter(|&index| index < self.state.obstacles.len()).ok_or(Skipped::Absent)?);
            }
            C::Door { obstacle, state } => {
                let index = self.scene.definition().obstacle_names.index(obstacle);
                self.set_door(
                    index.filter(|&index| self.door_state(index).is_some()).ok_or(Skipped::Absent)?,
                    (*state).into(),
                );
            }
            C::HoldTarget { agent } => self.world.ai_mut().hold_target(id(agent)?)?,
            C::ReleaseTarget { agent } => self.world.ai_mut().release_target(id(agent)?)?,
            C::Reassign { agent } => self.world.ai_mut().reassign(id(agent)?)?,
            C::Register { agent, reevaluate } => {
                self.world.ai_mut().register(id(agent)?)?;
                if *reevaluate {
                    self.world.ai_mut().reevaluate();
                }
            }
            C::Unregister { agent } => self.world.ai_mut().unregister(id(agent)?)?,
            C::Signal { agent, target, position } => {
                self.world.ai_mut().signal(id(agent)?, id(target)?, place(position))?
            }
            C::Hit { agent, by, amount, position } => {
                let victim = index(agent)?;
                self.world.hit(id(agent)?, Hit::by(id(by)?).amount(amount.0).position(place(position)))?;
                self.stop_unless_living(victim);
            }
            C::Heal { agent, by, amount } => self.world.heal(id(agent)?, id(by)?, amount.0)?,
            C::Noise { agent, loudness, position, tag } => {
                let maker = agent.as_ref().map(id).transpose()?;
                let at_maker = || Some(self.world.ai().roster().get(maker?)?.placement()?.position);
                let mut noise = Noise::at(place(position).or_else(at_maker).ok_or(Skipped::Absent)?);
                (noise.maker, noise.tag) = (maker, tag.as_ref().map(|tag| tag.0.clone()));
                self.world.ai_mut().noise(noise.loudness(loudness.map_or(1.0, f32::from)))?;
            }
            C::Assign { agent, target } => {
                self.world.ai_mut().assign(id(agent)?, target.as_ref().map(id).transpose()?)?
            }
            C::Reevaluate {} => self.world.ai_mut().reevaluate(),
            C::Balance {} => self.world.ai_mut().balance(),
            C::Transfer { from, to } => self.world.ai_mut().transfer(id(from)?, id(to)?)?,
            C::FocusAll { target } => self.world.ai_mut().focus_all(id(target)?)?,
            C::Threat(keys) => self.command_threat(keys).ok_or(Skipped::Absent)?,
            C::Cursor { agent, op, reach, filter } => {
                let filter = filter.clone().map_or_else(Filter::default, Filter::from);
                self.work_cursor(id(agent)?, *op, reach.unwrap_or_default().0, filter)?;
            }
            C::Sensor { agent, sensor, enabled } => {
                self.world.ai_mut().set_sensor_enabled(id(agent)?, sensor, *enabled)?
            }
            C::Point { agent, mount, direction, position } => {
                let aim = direction.map(|it| MountAim::Direction(it.0)).or(place(position).map(MountAim::Point));
                self.world.ai_mut().point_mount(id(agent)?, mount, aim)?;
            }
            C::Stare { agent, enabled } => self.switch_stare(id(agent)?, enabled.unwrap_or(true))?,
        }
        Ok(())
    }

    fn body_mut(&mut self, index: usize) -> Result<&mut RigidBody, Skipped> {
        self.is_unread = true;
        self.state.actors[index].body.and_then(|body| self.physics.bodies.get_mut(body)).ok_or(Skipped::Absent)
    }

    fn jump(&mut self, index: usize, position: Vec3) -> Result<(), Skipped> {
        let agent = self.state.actors[index].id;
        if let Some(placed) = self.place_moving_body(agent, |pose| Pose::from_parts(position, pose.rotation)) {
            return Ok(placed?);
        }
        self.state.actors[index].is_moving = false;
        let body = self.body_mut(index)?;
        body.set_translation(position, true);
        body.set_linvel(Vec3::ZERO, true);
        Ok(())
    }

    fn shift(&mut self, obstacle: Option<&Reference>, position: Vec3) -> Option<()> {
        let handle = self.obstacle(obstacle?)?;
        self.physics.colliders.get_mut(handle)?.set_translation(position);
        self.world.report_collider(handle);
        self.refit_door(self.scene.definition().obstacle_names.index(obstacle?)?);
        self.is_unread = true;
        Some(())
    }

    fn set(&mut self, index: usize, keys: &Settings) -> Result<(), Skipped> {
        let agent = self.state.actors[index].id;
        let foe = keys.fight_only().map(|foe| foe.as_ref().map(|foe| self.agent(foe).ok_or(Skipped::Absent)));
        let foe = foe.map(Option::transpose).transpose()?;
        self.world.ai_mut().edit(agent, |settings| {
            let foe = foe.unwrap_or(settings.profile.rules.fight_only);
            keys.over(settings.into()).fight_only(foe).into()
        })?;
        if foe.is_some() {
            self.state.waiting.retain(|&(waiting, _)| waiting != index);
        }
        // New senses count for the commands that follow.
        self.is_unread |= Senses::table().settings.iter().any(|setting| keys.given(setting.name).is_some());
        keys.life().map_or(Ok(()), |life| self.world.set_life(agent, life))?;
        self.stop_unless_living(index);
        Ok(())
    }

    fn work_cursor(&mut self, agent: AgentId, op: CursorOp, reach: f32, filter: Filter) -> Result<(), Error> {
        // The outcome is told by events.
        let _ = match op {
            CursorOp::Open => self.world.ai_mut().open_cursor(agent, reach, filter)?.map(drop),
            CursorOp::Next => self.world.ai_mut().cursor_next(agent).map(drop),
            CursorOp::Previous => self.world.ai_mut().cursor_previous(agent).map(drop),
            CursorOp::Confirm => self.world.ai_mut().confirm_cursor(agent).map(drop),
        };
        Ok(())
    }

    /// Switching it on gives an agent without `stare` the default one.
    fn switch_stare(&mut self, agent: AgentId, enabled: bool) -> Result<(), Error> {
        self.world.ai_mut().edit(agent, |mut settings| {
            let stare = settings.handling.stare.take().or_else(|| enabled.then(Default::default));
            settings.stare(stare.map(|stare| stare.enabled(enabled)))
        })
    }
}
