//! A person as a kind of body.

use std::time::Duration;

use hulldown_ai::composed::{ComposedBrain, Vocabulary};
use hulldown_ai::{Agent, Layer, Movement, Orders, Tint};
use hulldown_bodies::{BodyKind, Delivery, Part, Solids, StepContext, Touch, Traits, Weapon};
use hulldown_core::math::{direction_xz, facing_rotation};
use hulldown_core::{Error, Filter};
use hulldown_handler::{Awareness, Memory, Radio, Stare, Targeting};
use hulldown_sensors::{Hearing, Notice, Sight, Zone};
use rapier3d::prelude::{Pose, RigidBodyHandle, Vec3};

use crate::body::{CharacterState, HEAD, Person, standing_place};
use crate::character::Character;
use crate::soldier::{self, SoldierMemory};
use crate::{brains, words};

impl BodyKind for Character {
    const NAME: &'static str = "character";
    const MOUNTS: &'static [(&'static str, usize)] = &[("head", HEAD)];
    const USUAL_BRAIN: Option<&'static str> = Some("guard");
    type State = CharacterState;
    type Memory = SoldierMemory;

    fn check(&self) -> Result<(), Error> {
        Character::check(self)
    }

    fn traits(&self) -> Traits {
        let traits = Traits::new()
            .size(self.body())
            .radius(self.radius)
            .origin_height(self.height * 0.5)
            .crouch_height(self.stature(true));
        let traits = traits.walk_speed(self.walk_speed).top_speed(self.run_speed).reach(self.reach).range(self.range);
        traits.opens_doors(self.opens_doors).takes_links(true).has_touch(true)
    }

    fn weapon(&self) -> Option<Weapon> {
        let (name, delivery) = if self.range > 0.0 { ("rifle", Delivery::Ray) } else { ("melee", Delivery::Melee) };
        let weapon = Weapon::named(name).delivery(delivery).range(self.range.max(self.reach)).muzzle_speed(10_000.0);
        let weapon = weapon.reload(self.wind_up.saturating_add(self.recovery)).damage(self.damage);
        Some(weapon.spread_degrees(self.spread_degrees).penetration(self.penetration))
    }

    /// The capsule, through which others' dynamic bodies pass since nothing could push it aside; and the head, which has no shape.
    fn parts(&self) -> Vec<Part> {
        let head = Part::kinematic(Vec3::Y * (self.eye_height(false) - self.height * 0.5));
        vec![Part::kinematic(Vec3::ZERO).shape(self.capsule(false), Pose::IDENTITY, Touch::Reports), head]
    }

    fn stand(&self, pose: Pose, solids: &Solids<'_>) -> Pose {
        let centre = standing_place(self, pose.translation, solids) + Vec3::Y * self.height * 0.5;
        Pose::from_parts(centre, facing_rotation(pose.rotation * Vec3::NEG_Z))
    }

    fn placed(&self, state: &mut CharacterState, pose: Pose) {
        state.feet = pose.translation - Vec3::Y * self.height * 0.5;
        state.facing = direction_xz(Vec3::ZERO, pose.rotation * Vec3::NEG_Z);
        state.gaze = [0.0; 2];
        state.footing = None;
        state.velocity = Vec3::ZERO;
        (state.crossing, state.ride, state.link_start, state.floor, state.opening) = Default::default();
    }

    fn intend(&self, state: &mut CharacterState, orders: Option<&Orders>, dt: f32) -> Option<Vec3> {
        state.is_down = orders.is_none();
        Person { character: self, state }.take_up(&orders.copied().unwrap_or_default(), dt);
        (!state.is_down && state.crossing.is_none()).then(|| state.velocity.with_y(0.0))
    }

    fn step(&self, state: &mut CharacterState, context: &mut StepContext<'_>) {
        Person { character: self, state }.step(context);
    }

    fn crossing(&self, state: &CharacterState) -> Option<[Vec3; 2]> {
        state.crossing.map(|crossing| [crossing.from, crossing.to])
    }

    fn hold_up(&self, state: &CharacterState) -> Option<String> {
        state.hold_up()
    }

    fn is_attacking(&self, state: &CharacterState) -> bool {
        state.wind_up(self).is_some()
    }

    fn draw(&self, state: &CharacterState, layer: &mut Layer) {
        if let Some(share) = state.wind_up(self) {
            layer.ring(state.feet, self.radius + self.reach * share, Tint::Warning);
        }
    }

    fn equip(&self, agent: &mut Agent, parts: &[RigidBodyHandle]) {
        if let Some(sight) = &mut agent.senses.sight {
            sight.mounted_on = parts.get(HEAD).copied();
        }
    }

    /// Any other brain than the brawler and the soldier senses like a guard.
    fn default_senses(brain: &str) -> Agent {
        let seconds = Duration::from_secs;
        let targeting = Targeting::new().switch_when_hidden(true);
        let agent = Agent::new()
            .memory(Memory::new())
            .radio(Radio::new().range(60.0))
            .hearing(Hearing::new().range(20.0).spread(true));
        if brain == "brawler" {
            return agent
                .sight(Sight::new().range(25.0))
                .stare(Stare::new())
                .target(targeting.roles(true).auto_engage(true).lose_internal(seconds(15)).lose_external(seconds(15)));
        }
        if brain == "soldier" {
            return agent
                .sight(Sight::new().range(120.0).fov_degrees(140.0).near(2.0))
                .hearing(Hearing::new().range(40.0))
                .awareness(Awareness::new().detect_time(Duration::from_millis(300)))
                .radio(Radio::new().range(150.0).share(true))
                .target(targeting.lose_internal(seconds(40)).lose_external(seconds(40)));
        }
        let periphery = Zone::new().fov_degrees(190.0).range(10.0).gain(0.4);
        agent
            .sight(Sight::new().range(25.0).fov_degrees(110.0).near(1.2).zones([periphery]))
            .notice(Notice::new().filter(Filter::DEAD | Filter::DYING | Filter::ALLY).tags(["*"]))
            .awareness(Awareness::new().detect_time(Duration::from_millis(700)).alert_gain(4.0))
            .target(targeting.lose_internal(seconds(120)).lose_external(seconds(120)))
    }

    /// It circles at a walk, 4 m away, and changes sides when it is stared at.
    fn default_movement(_: &str) -> Movement {
        Movement::new().distance(4.0).circle(0.25).swap_strafe(true)
    }

    fn brains(words: &Vocabulary) -> Result<Vec<(&'static str, ComposedBrain)>, Error> {
        Ok(vec![
            ("guard", brains::guard(words)?),
            ("brawler", brains::brawler(words)?),
            ("soldier", brains::soldier(words)?),
        ])
    }

    fn add_words<M: 'static>(words: &mut Vocabulary<M>) {
        words::add(words);
        soldier::add_words(words);
    }
}
