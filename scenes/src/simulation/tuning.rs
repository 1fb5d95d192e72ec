//! Changing a key of a scene while it runs.

use hulldown::bodies::Combat;
use hulldown::declared::Declared;
use hulldown::vehicles::Crew;
use hulldown::{Agent, Error};
use hulldown_profiles::{body_carried_over, carried_over, carry_keys, combat_carried_over};

use super::Simulation;
use crate::{Scene, SceneError};

/// The keys of an agent that can change in mid-run, besides those that [`Agent`], [`Combat`] and [`Crew`] declare.
const AGENT_KEYS: [&str; 13] = [
    "team",
    "brain",
    "registered",
    "health",
    "patrol",
    "leash",
    "movement",
    "costs",
    "forbidden",
    "formation",
    "chassis",
    "gun",
    "character",
];
const OBSTACLE_KEYS: [&str; 7] = ["position", "door", "blocks_sight", "stops_shots", "density", "muffle", "tags"];
const SCENE_KEYS: [&str; 5] = ["ambient", "duration", "ray_budget", "pool", "light"];

impl Simulation {
    /// Changes a key as [`Scene::with`] does, and carries that over to the run from the next tick on. Agents keep their
    /// places, targets and states. A key that counts only at the start, such as `seed`, is refused, and nothing changes.
    ///
    /// ```
    /// # use hulldown_scenes::{Scene, Simulation};
    /// let mut simulation = Simulation::new(&Scene::load("patrol")?)?;
    /// simulation.step();
    /// simulation.tune("agent.gate guard.sight.range", "90")?;
    /// assert!(simulation.tune("seed", "3").is_err());
    /// # Ok::<(), hulldown_scenes::SceneError>(())
    /// ```
    pub fn tune(&mut self, key: &str, value: &str) -> Result<(), SceneError> {
        let (old, new) = (self.scene.clone(), self.scene.with(key, value)?);
        let refusal = |cause: &str| old.error(format!("cannot set {key}={value}: {cause}"));
        if !can_change(&old, key) {
            return Err(refusal("that key counts only at the start of a run"));
        }
        let mut tuned = self.clone();
        tuned.scene = new;
        tuned.follow_scene(&old, key).map_err(|error| refusal(&error.to_string()))?;
        // A copy has neither the threads nor the subscriptions of the original.
        self.world.restore(tuned.world).map_err(|error| refusal(&error.to_string()))?;
        self.scene = tuned.scene;
        self.physics = tuned.physics;
        self.is_unread = true;
        self.read_world();
        Ok(())
    }

    fn follow_scene(&mut self, old: &Scene, key: &str) -> Result<(), Error> {
        let new = self.scene.definition().clone();
        match key.split('.').next().unwrap_or(key) {
            "ambient" => self.world.ai_mut().set_ambient(new.scenery.ambient),
            "pool" => self.world.ai_mut().set_pool(new.pool.clone()),
            "light" => self.follow_lights(old),
            "obstacle" => self.follow_obstacles(old),
            "ray_budget" | "duration" => {
                self.world.ai_mut().set_ray_budget(new.ray_budget);
                Ok(())
            }
            _ => self.follow_agents(old),
        }
    }

    fn follow_agents(&mut self, old: &Scene) -> Result<(), Error> {
        let new = self.scene.definition().clone();
        let agents = self.state.actors.iter().zip(old.definition().agents.iter().zip(&new.agents));
        for (actor, (old, new)) in agents {
            let Some(current) = self.world.ai().agent(actor.id) else { continue };
            let settings = carried_over(&old.agent(), &new.agent(), current);
            self.world.ai_mut().edit(actor.id, |_| settings.into())?;
            if let Some(((old, new), body)) = old.body().zip(new.body()).zip(self.world.body(actor.id)) {
                let body = body_carried_over(old, new, body.clone());
                self.world.replace_body(&mut *self.physics, actor.id, body)?;
            } else if old.body().is_some() != new.body().is_some() {
                return Err(Error::invalid("body", "an agent has one from its start, or never"));
            } else if old.combat != new.combat {
                let [old, new] = [old, new].map(|it| it.combat.as_deref().cloned().unwrap_or_default());
                let combat = self.world.combat(actor.id).cloned().unwrap_or_default();
                self.world.set_combat(actor.id, combat_carried_over(&old, &new, combat))?;
            }
            if old.health().greatest != new.health().greatest {
                self.world.set_health(actor.id, new.health().greatest)?;
            }
        }
        Ok(())
    }

    fn follow_lights(&mut self, old: &Scene) -> Result<(), Error> {
        let new = self.scene.definition().clone();
        let [old, new] =
            [&old.definition().scenery, &new.scenery].map(|it| it.lights.iter().chain(it.carried.values().flatten()));
        for (old, new) in old.zip(new) {
            let lights = self.world.ai().sensors().lights().filter(|(_, light)| light.name == new.name);
            for id in lights.map(|(id, _)| id).collect::<Vec<_>>() {
                self.world.ai_mut().edit_light(id, |mut light| {
                    carry_keys(old, new, &mut light);
                    light
                })?;
            }
        }
        Ok(())
    }

    fn follow_obstacles(&mut self, old: &Scene) -> Result<(), Error> {
        let new = self.scene.definition().clone();
        for (index, (old, new)) in old.definition().obstacles.iter().zip(&new.obstacles).enumerate() {
            let Some(collider) = self.state.obstacles.get(index).copied().flatten() else { continue };
            if old.solid != new.solid {
                return Err(Error::invalid(
                    "obstacle",
                    "this would change whether it is solid: give it a `solid` of its own",
                ));
            }
            if old.settings != new.settings {
                self.world.ai_mut().set_obstacle(&self.physics.colliders, collider, new.settings.clone())?;
            }
            if old.pose != new.pose {
                self.physics.colliders[collider].set_position(new.pose);
                self.world.report_collider(collider);
                self.refit_door(index);
            }
            let [before, state] = [old, new].map(|it| it.door.map(|door| hulldown::nav::DoorState::from(door.value)));
            match (before, state) {
                _ if before == state => {}
                (Some(_), Some(state)) => self.set_door(index, state),
                _ => return Err(Error::invalid("door", "an obstacle is a door from its start, or never")),
            }
        }
        Ok(())
    }
}

fn can_change(scene: &Scene, key: &str) -> bool {
    let (list, rest) = key.split_once('.').unwrap_or((key, ""));
    // A name may hold dots itself.
    let own_key = |names: &mut dyn Iterator<Item = &str>| {
        let after_name = names.filter_map(|name| rest.strip_prefix(name)?.strip_prefix('.')).min_by_key(|it| it.len());
        after_name.or(rest.split_once('.').map(|(_, own)| own)).unwrap_or_default()
    };
    let definition = scene.definition();
    let of_agent = match list {
        "defaults" => rest,
        "agent" => own_key(&mut scene.agents()),
        "kind" => own_key(&mut definition.kind_names.iter().map(|name| &**name)),
        "obstacle" => return OBSTACLE_KEYS.contains(&own_key(&mut definition.obstacles.iter().map(|it| &*it.name))),
        "light" if key.ends_with(".name") || key.ends_with(".carried_by") => return false,
        _ => return SCENE_KEYS.contains(&list),
    };
    let first = of_agent.split('.').next().unwrap_or_default();
    let is_declared = [Agent::table(), Combat::table(), Crew::table()].iter().any(|table| table.get(first).is_some());
    (AGENT_KEYS.contains(&first) || is_declared) && of_agent != "target.initial_target"
}
