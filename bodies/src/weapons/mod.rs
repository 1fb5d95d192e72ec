//! Weapons: their settings, the one test of a line of fire, and the gunners of those that aim by themselves.

mod armoury;
mod arms;
mod ballistics;
mod damage;
mod declaration;
mod firing;
mod gunner;
mod knowledge;
mod layers;
mod line_of_fire;
mod reveals;
mod weapon;

pub use self::armoury::WeaponStatus;
pub(crate) use self::armoury::{Armoury, SavedArmoury};
pub use self::arms::Arms;
pub use self::ballistics::{AimSolution, Ballistics};
pub(crate) use self::gunner::Enemy;
pub use self::line_of_fire::{LineOfFire, Shot};
pub use self::weapon::{Combat, Delivery, FiresOn, FiringArc, Weapon};
