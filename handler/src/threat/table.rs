use serde::{Deserialize, Serialize};

use super::ThreatSettings;

/// Keeps a challenger that is exactly at the threshold from winning by a rounding error.
const ROUNDING: f64 = 1e-12;

/// One actor's standing with one enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ThreatRow<Id> {
    /// Who fights the enemy.
    pub actor: Id,
    /// Its threat: finite, and never negative.
    pub amount: f64,
    /// Whether it challenges at the melee threshold, and not the ranged one.
    pub melee: bool,
}

impl<Id> ThreatRow<Id> {
    /// Adds up to `amount`, since sums saturate, and says how much that was.
    pub(super) fn add(&mut self, amount: f64) -> f64 {
        let added = amount.min(f64::MAX - self.amount);
        self.amount = (self.amount + added).min(f64::MAX);
        added
    }
}

/// How one enemy scores everyone who fights it.
#[derive(Clone, Debug, PartialEq)]
pub struct ThreatTable<Id> {
    pub(crate) enemy: Id,
    pub(crate) rows: Vec<ThreatRow<Id>>,
    pub(crate) choice: Option<Id>,
    pub(crate) taunt: Option<(Id, u32)>,
}

impl<Id: Clone + PartialEq> ThreatTable<Id> {
    /// Whose table it is.
    pub fn enemy(&self) -> &Id {
        &self.enemy
    }

    /// Every row, in the order of engagement.
    pub fn rows(&self) -> &[ThreatRow<Id>] {
        &self.rows
    }

    /// One actor's row.
    pub fn row(&self, actor: &Id) -> Option<&ThreatRow<Id>> {
        self.rows.iter().find(|row| row.actor == *actor)
    }

    /// The row with the most threat, and of equals the earlier engaged. The [choice](Self::choice) follows it only past a
    /// threshold.
    pub fn leader(&self) -> Option<&ThreatRow<Id>> {
        self.highest(|_| true)
    }

    /// An actor's share of all the threat here, from 0 to 1. It is 0 without a row, and while nobody has any threat.
    pub fn share(&self, actor: &Id) -> f32 {
        let Some(own) = self.row(actor).filter(|row| row.amount > 0.0) else { return 0.0 };
        // The amounts themselves may be too large to add up.
        self.rows.iter().map(|row| row.amount / own.amount).sum::<f64>().recip() as f32
    }

    /// Whom the enemy chose on the last step.
    pub fn choice(&self) -> Option<&Id> {
        self.choice.as_ref()
    }

    /// The taunter, and for how many more steps it is forced.
    pub fn taunt(&self) -> Option<(&Id, u32)> {
        self.taunt.as_ref().map(|(actor, frames)| (actor, *frames))
    }

    /// The amount that a melee or a ranged challenger must exceed; `None` while there is no choice.
    pub fn amount_to_beat(&self, melee: bool, settings: &ThreatSettings) -> Option<f64> {
        let threshold = if melee { settings.melee_threshold } else { settings.ranged_threshold };
        Some(self.row(self.choice.as_ref()?)?.amount * threshold)
    }

    pub(super) fn new(enemy: Id) -> Self {
        Self { enemy, rows: Vec::new(), choice: None, taunt: None }
    }

    /// The actor's row, which starts at 0 if it is new.
    pub(super) fn engage(&mut self, actor: &Id, melee_if_new: bool) -> &mut ThreatRow<Id> {
        let place = self.rows.iter().position(|row| row.actor == *actor).unwrap_or_else(|| {
            self.rows.push(ThreatRow { actor: actor.clone(), amount: 0.0, melee: melee_if_new });
            self.rows.len() - 1
        });
        &mut self.rows[place]
    }

    pub(super) fn forget(&mut self, actor: &Id) {
        self.rows.retain(|row| row.actor != *actor);
        self.choice.take_if(|choice| choice == actor);
        self.taunt.take_if(|(taunter, _)| taunter == actor);
    }

    pub(super) fn top_amount(&self) -> f64 {
        self.leader().map_or(0.0, |row| row.amount)
    }

    /// Its choice, or the best remaining row if that must be passed over.
    pub(crate) fn choice_among(&self, is_eligible: impl Fn(&Id) -> bool) -> Option<&Id> {
        let best = || self.highest(|row| is_eligible(&row.actor)).map(|row| &row.actor);
        self.choice.as_ref().filter(|choice| is_eligible(choice)).or_else(best)
    }

    pub(super) fn step(&mut self, settings: &ThreatSettings, is_eligible: impl Fn(&Id) -> bool) {
        if let Some((taunter, frames)) = self.taunt.take() {
            self.taunt = (frames > 1).then(|| (taunter.clone(), frames - 1));
            if is_eligible(&taunter) {
                self.choice = Some(taunter);
                return;
            }
        }
        self.choice.take_if(|choice| !is_eligible(choice));
        let [ranged_bar, melee_bar] = [false, true].map(|melee| self.amount_to_beat(melee, settings));
        let wins = |row: &ThreatRow<Id>| {
            let bar = if row.melee { melee_bar } else { ranged_bar };
            bar.is_none_or(|bar| row.amount > bar * (1.0 + ROUNDING)) && is_eligible(&row.actor)
        };
        if let Some(winner) = self.highest(wins) {
            self.choice = Some(winner.actor.clone());
        }
    }

    /// Ties go to the earlier engaged.
    fn highest(&self, counts: impl Fn(&ThreatRow<Id>) -> bool) -> Option<&ThreatRow<Id>> {
        self.rows.iter().filter(|row| counts(row)).reduce(|best, row| if row.amount > best.amount { row } else { best })
    }

    pub(super) fn is_sound(&self, settings: &ThreatSettings) -> bool {
        let is_first =
            |(place, row): (usize, &ThreatRow<Id>)| self.rows[..place].iter().all(|earlier| earlier.actor != row.actor);
        let mut named = self.choice.iter().chain(self.taunt.as_ref().map(|(taunter, _)| taunter));
        (1..=settings.max_actors as usize).contains(&self.rows.len())
            && self.rows.iter().all(|row| row.amount.is_finite() && row.amount >= 0.0)
            && self.rows.iter().enumerate().all(is_first)
            && named.all(|actor| self.row(actor).is_some())
    }
}
