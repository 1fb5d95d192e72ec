use std::time::Duration;

use hulldown_core::{Error, settings};

use crate::role::RoleSlots;

settings! {
    /// The settings of the target pool, and of the role slots that every target has.
    pub struct Pool in "pool" {
        /// The roles in order of rank. Default: 3 `attacker` slots, then any number of `waiter`s.
        roles(into): Vec<RoleSlots> = vec![RoleSlots::new("attacker").slots(3), RoleSlots::new("waiter")],
        /// The time between rounds, in which roles are dealt anew. Default: 8 s.
        round: Duration = Duration::from_secs(8) => Key::seconds(),
        /// How long a role is held before a round can take it away. Default: 8 s.
        ///
        /// Shorter gives roles to the nearest sooner, and makes a pack look more restless.
        min_time: Duration = Duration::from_secs(8) => Key::seconds(),
        /// Whether each round also re-evaluates targets, while the pool holds two or more. Default: false.
        reevaluate: bool = false => Key::plain(),
    }
}

impl Pool {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let mut names: Vec<_> = self.roles.iter().map(|role| &*role.name).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::invalid("pool.roles", format!("two roles are named `{}`", pair[0])));
        }
        if names.first().is_some_and(|name| name.is_empty()) {
            return Err(Error::invalid("pool.roles", "a role needs a name"));
        }
        Ok(())
    }
}
