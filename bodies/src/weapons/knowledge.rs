//! What a brain knows of its own weapons, and of those of its enemies.

use hulldown_ai::BrainContext;
use hulldown_core::AgentId;
use hulldown_handler::Selector;

use super::arms::Arms;
use crate::briefs::OwnBody;

impl<'a> OwnBody<'a> {
    /// The weapons and the protection of an enemy that it senses, remembers or has for its target, if that has any.
    pub fn arms_of(&self, context: &BrainContext<'_>, enemy: AgentId) -> Option<&'a Arms> {
        self.arms_of_anybody(enemy).filter(|_| Self::knows_of(context, enemy))
    }

    /// The protection of such an enemy.
    pub fn protection_of(&self, context: &BrainContext<'_>, enemy: AgentId) -> f32 {
        self.arms_of(context, enemy).map_or(0.0, Arms::protection)
    }

    /// Whether it has a weapon with a shot left that can harm such an enemy.
    pub fn can_harm(&self, context: &BrainContext<'_>, enemy: AgentId) -> bool {
        self.arms().can_harm(self.protection_of(context, enemy))
    }

    /// The same for its target. It is true without one.
    pub fn can_harm_target(&self, context: &BrainContext<'_>) -> bool {
        context.target().is_none_or(|target| self.can_harm(context, target.agent()))
    }

    /// How far it can shoot at its target; 0 if it cannot.
    pub fn range_against_target(&self, context: &BrainContext<'_>) -> f32 {
        let protection = context.target().map_or(0.0, |target| self.protection_of(context, target.agent()));
        self.arms().range_against(protection, self.gravity().length())
    }

    /// The damage a second that such an enemy could do to it, before armour.
    pub fn damage_rate_of(&self, context: &BrainContext<'_>, enemy: AgentId) -> f32 {
        self.arms_of(context, enemy).map_or(0.0, |arms| arms.damage_rate(self.arms().protection()))
    }

    /// False if the game has said how its target is to be chosen.
    pub fn is_free_to_choose(&self, context: &BrainContext<'_>) -> bool {
        context
            .targeting()
            .is_some_and(|it| !it.pinned && it.selector.as_ref().is_none_or(|it| *it == Selector::Closest))
    }

    /// If it cannot harm its target: the nearest enemy that it senses and can harm, unless it is pinned.
    pub fn better_target(&self, context: &BrainContext<'_>) -> Option<AgentId> {
        if self.can_harm_target(context) {
            return None;
        }
        let others = context.contacts().filter(|it| context.may_fight(it.agent) && self.can_harm(context, it.agent));
        others.min_by(|a, b| a.distance.total_cmp(&b.distance)).map(|contact| contact.agent)
    }
}
