//! What a game says about one person.

use std::collections::BTreeMap;
use std::time::Duration;

use hulldown::internal::{Declared, settings};
use hulldown::{Error, Movement, Vec3};
use hulldown_nav::{Body, Costs, PathRules};

settings! {
    /// A person's size, pace and weapon. The body is an upright capsule, with its origin at its centre.
    #[derive(Copy)]
    pub struct Character in "character" {
        /// Default: 0.3 m.
        radius: f32 = 0.3 => Key::metres().within(0.1, 4.0),
        /// At least three times the radius. Default: 1.8 m.
        height: f32 = 1.8 => Key::metres().within(0.3, 20.0),
        /// The highest step that it gets up, at most a third of its height. Default: 0.4 m.
        step: f32 = 0.4 => Key::metres().within(0.0, 5.0),
        /// The steepest ground that it gets up. Default: 45°.
        slope_degrees as slope: f32 = 45.0 => Key::degrees().within(0.0, 60.0),
        /// In metres a second, on patrol. Default: 1.5.
        walk_speed: f32 = 1.5 => Key::plain().within(0.0, 50.0),
        /// In metres a second. It is the most that it can do, and what those who search for it allow for. Default: 4.5.
        run_speed: f32 = 4.5 => Key::plain().within(0.0, 50.0),
        /// The most that it can do while it crouches, in metres a second. Default: 1.
        crouch_speed: f32 = 1.0 => Key::plain().within(0.0, 50.0),
        /// The loudness of its footsteps at a run. It falls with the pace, and to a third in a crouch. Default: 0.6.
        footsteps: f32 = 0.6 => Key::plain().within(0.0, 100.0),
        /// Whether it opens a door that is shut but not locked. Default: true.
        opens_doors: bool = true => Key::plain(),
        /// How far it strikes, from surface to surface. Default: 0.9 m.
        reach: f32 = 0.9 => Key::metres().within(0.0, 50.0),
        /// How far it shoots at one who is beyond its reach. Default: 0, for one who does not shoot.
        range: f32 = 0.0 => Key::metres().within(0.0, 10_000.0),
        /// What a blow or a shot takes. Default: 15.
        damage: f32 = 15.0 => Key::plain().within(0.0, 1e9),
        /// From the order to attack until it lands, in which time its victim can get away. Default: 0.5 s.
        wind_up: Duration = Duration::from_millis(500) => Key::seconds().within(0.0, 3600.0),
        /// From then until it can attack again. Default: 0.8 s.
        recovery: Duration = Duration::from_millis(800) => Key::seconds().within(0.0, 3600.0),
    }
}

impl Character {
    /// Refuses settings that are out of range, naming the first.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        if self.height < self.radius * 2.999 {
            return Err(Error::invalid("character.height", "it must be at least three times the radius"));
        }
        Ok(())
    }

    /// What navigation needs to know of it. People of one such size share a mesh.
    pub fn body(&self) -> Body {
        Body::new().radius(self.radius).height(self.height).step(self.step_height()).slope_degrees(self.slope_degrees)
    }

    /// The metres from one footstep to the next.
    pub fn pace(&self) -> f32 {
        self.height * 0.6
    }

    pub(crate) fn step_height(&self) -> f32 {
        self.step.min(self.height / 3.0)
    }

    /// How tall it is, upright or crouching.
    pub(crate) fn stature(&self, crouches: bool) -> f32 {
        if crouches { (self.height * 0.6).max(self.radius * 2.0) } else { self.height }
    }
}

settings! {
    /// One person's body and task.
    pub struct Assignment {
        /// Its body.
        character: Character = Character::new(),
        /// Its health at first, which is also the greatest. Default: 100.
        health: f32 = 100.0,
        /// The points that it walks round while it has no target. One point is a post. Default: none.
        patrol (each Vec3): Vec<Vec3> = Vec::new(),
        /// How it moves under `keep_station`. Default: [`Assignment::usual_movement`].
        movement (some Movement): Option<Movement> = None,
        /// What replaces `movement` while it holds the role of that name. Default: nothing.
        role_movements: BTreeMap<String, Movement> = BTreeMap::new(),
        /// What each kind of area costs it, and which it keeps out of. Default: all cost the same.
        costs: Costs = Costs::new(),
    }
}

impl Assignment {
    /// It circles at a walk, 4 m away, and changes sides when it is stared at.
    pub fn usual_movement() -> Movement {
        Movement::new().distance(4.0).circle(0.25).swap_strafe(true)
    }

    /// Adds the movement for one role.
    #[must_use]
    pub fn role_movement(mut self, role: impl Into<String>, movement: Movement) -> Self {
        self.role_movements.insert(role.into(), movement);
        self
    }

    /// Refuses settings that are out of range, naming the first.
    pub fn check(&self) -> Result<(), Error> {
        self.character.check()?;
        self.costs.check()?;
        Error::check_range("health", self.health, 0.0..=f32::MAX)?;
        self.patrol.iter().try_for_each(|&point| check_place("patrol", point))?;
        self.movement.iter().chain(self.role_movements.values()).try_for_each(Movement::check)
    }

    pub(crate) fn rules(&self) -> PathRules<'_> {
        PathRules::new().costs(&self.costs).opens_doors(self.character.opens_doors).any_storey(true)
    }
}

/// Beyond this a coordinate is too coarse to walk by, and a mesh of the smallest size has too many tiles.
const FARTHEST: f32 = 3000.0;

pub(crate) fn check_place(field: &'static str, place: Vec3) -> Result<(), Error> {
    Error::check_finite(field, place)?;
    if place.abs().max_element() > FARTHEST {
        return Err(Error::invalid(field, format!("people must stay within {FARTHEST} m of the origin on each axis")));
    }
    Ok(())
}
