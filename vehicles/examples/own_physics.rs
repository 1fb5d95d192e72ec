//! The tank brains on a game's own vehicles. These are hovercraft: kinematic bodies that glide, with the game's own shells.
//!
//! The game carries out four orders (throttle, steer, aim, fire), and tells the `Ai` what came of them.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown_vehicles::{Briefing, HEALTH, Headquarters, RELOAD, Tactics, Vehicle};

const DT: f32 = 1.0 / 60.0;

struct Hovercraft {
    agent: AgentId,
    body: RigidBodyHandle,
    gun: Vec3,
    reload: f32,
    health: f32,
}

struct Shell {
    by: AgentId,
    shooter: RigidBodyHandle,
    origin: Vec3,
    position: Vec3,
    velocity: Vec3,
}

fn main() -> Result<(), hulldown::Error> {
    let (mut physics, mut ai, mut headquarters) = (PhysicsWorld::new(), Ai::new(), Headquarters::new());
    physics.insert_collider(ColliderBuilder::cuboid(80.0, 0.5, 80.0).translation(Vec3::Y * -0.5), None);
    physics.insert_collider(ColliderBuilder::cuboid(4.0, 3.0, 10.0).translation(Vec3::Y * 3.0), None);
    Tactics::add_all(&mut ai);

    // The brains plan with these figures, so they should be near the truth.
    let model = Vehicle::tank().speed(12.0).turn_rate_degrees(120.0);
    let mut craft = Vec::new();
    for (team, x, tactics) in [(1, -40.0, Tactics::Assault), (2, 40.0, Tactics::Tactical)] {
        let position = Vec3::new(x, model.ride_height(), 0.0);
        let hull = ColliderBuilder::cuboid(model.width / 2.0, 0.9, model.length / 2.0);
        let (body, _) = physics.insert(RigidBodyBuilder::kinematic_velocity_based().translation(position), hull);
        let mut agent = tactics.agent().team(team);
        // With no turret to carry it, the sight looks all round from where the gun is.
        agent.senses.sight = agent.senses.sight.map(|sight| sight.fov_degrees(360.0).eye(model.gun_pivot()));
        let agent = ai.spawn(body, agent)?;
        headquarters.brief(agent, position, Briefing::new().vehicle(model.clone()))?;
        craft.push(Hovercraft { agent, body, gun: Vec3::NEG_Z, reload: 0.0, health: model.health });
    }

    let mut shells = Vec::new();
    while craft.iter().all(|craft| craft.health > 0.0) {
        for craft in &mut craft {
            shells.extend(craft.obey(&model, &mut physics, &mut ai)?);
        }
        for (shell, struck) in fly(&mut shells, &physics) {
            let Some(victim) = craft.iter_mut().find(|craft| ai.agent_of(struck) == Some(craft.agent)) else {
                continue;
            };
            victim.health -= model.gun.damage;
            ai.hit(victim.agent, Hit::by(shell.by).amount(model.gun.damage).position(shell.origin))?;
            ai.set_life(victim.agent, if victim.health > 0.0 { Life::Living } else { Life::Dead })?;
            println!("{:.1?}: {} is hit, and has {} left", ai.clock().time(), victim.agent, victim.health);
        }
        physics.step();
        headquarters.update(&physics.bodies, &physics.colliders, &mut ai);
        ai.update(&physics.bodies, &physics.colliders, Duration::from_secs_f32(DT));
        assert!(ai.clock().time().as_secs() < 120, "the fight should be over by now");
    }
    Ok(())
}

impl Hovercraft {
    /// Carries out its brain's orders for one step, and gives the shell if it fires.
    fn obey(
        &mut self,
        model: &Vehicle,
        physics: &mut PhysicsWorld,
        ai: &mut Ai,
    ) -> Result<Option<Shell>, hulldown::Error> {
        let orders = ai.orders(self.agent).copied().unwrap_or_default();
        let body = &mut physics.bodies[self.body];
        let speed = orders.throttle * if orders.throttle > 0.0 { model.speed } else { model.reverse_speed };
        let wanted = body.rotation() * Vec3::NEG_Z * speed;
        body.set_linvel(body.linvel().move_towards(wanted, 2.0 * model.acceleration * DT), true);
        body.set_angvel(Vec3::Y * orders.steer * model.turn_rate_degrees.to_radians(), true);
        let traverse = model.gun.traverse_rate_degrees.to_radians() * DT;
        self.gun = orders.aim.map_or(self.gun, |aim| self.gun.rotate_towards(aim, traverse).normalize());

        let fires = orders.fire && self.reload == 0.0;
        self.reload = if fires { model.gun.reload.as_secs_f32() } else { (self.reload - DT).max(0.0) };
        ai.set_aim(self.agent, self.gun)?;
        ai.set_value(self.agent, RELOAD, self.reload)?;
        ai.set_value(self.agent, HEALTH, self.health)?;
        if fires {
            ai.fired(self.agent)?;
            ai.noise(Noise::new(self.agent).loudness(model.gun.loudness))?;
        }
        let (origin, velocity) =
            (body.position() * model.gun_pivot(), self.gun * model.gun.muzzle_speed + body.linvel());
        Ok(fires.then_some(Shell { by: self.agent, shooter: self.body, origin, position: origin, velocity }))
    }
}

/// Moves the shells for one step, and takes out those that strike something.
fn fly(shells: &mut Vec<Shell>, physics: &PhysicsWorld) -> Vec<(Shell, ColliderHandle)> {
    let mut impacts = Vec::new();
    for mut shell in std::mem::take(shells) {
        let others = QueryFilter::new().exclude_rigid_body(shell.shooter);
        let struck = physics.cast_ray(&Ray::new(shell.position, shell.velocity), DT, true, others);
        shell.position += shell.velocity * DT;
        shell.velocity += physics.gravity * DT;
        match struck {
            Some((collider, _)) => impacts.push((shell, collider)),
            None => shells.extend((shell.position.y > 0.0).then_some(shell)),
        }
    }
    impacts
}
