use hulldown_core::declared::Declared;
use hulldown_core::{Error, ThreatRefusal, ThreatResult};

use super::{Places, ThreatCommand, ThreatSettings, ThreatTable};

const MAX_TAUNT_FRAMES: u32 = 3600;
/// The most tables where the settings give no limit, unless a world feeds them.
const USUAL_MAX_ENEMIES: u32 = 64;

/// One instance of threat tables: each enemy scores everyone who fights it, and chooses by those scores.
///
/// To save it, clone or serialize it; that carries its settings. [`ThreatBook`](crate::ThreatBook) adds names, hooks and
/// events.
///
/// ```
/// # use hulldown_handler::*;
/// let mut tables = ThreatTables::new();
/// for (hero, damage) in [("knight", 100.0), ("rogue", 109.0)] {
///     tables.apply(&ThreatCommand::engage("troll", hero))?;
///     tables.apply(&ThreatCommand::damage("troll", hero, damage))?;
///     tables.step();
/// }
/// assert_eq!(tables.target(&"troll"), Some(&"knight"), "109 is not over 110% of 100");
/// # Ok::<(), hulldown_core::ThreatRefusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct ThreatTables<Id> {
    pub(crate) settings: ThreatSettings,
    pub(crate) tables: Vec<ThreatTable<Id>>,
    pub(crate) last_sequence: Option<u64>,
    pub(crate) places: Places<Id>,
    /// Whether it is the instance `default` of a world. Its book says so.
    pub(crate) is_fed_by_world: bool,
}

/// Only what is stored counts.
impl<Id: PartialEq> PartialEq for ThreatTables<Id> {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings && self.tables == other.tables && self.last_sequence == other.last_sequence
    }
}

impl<Id> Default for ThreatTables<Id> {
    fn default() -> Self {
        Self {
            settings: ThreatSettings::new(),
            tables: Vec::new(),
            last_sequence: None,
            places: Places::default(),
            is_fed_by_world: false,
        }
    }
}

impl<Id: Clone + PartialEq> ThreatTables<Id> {
    /// No tables, and the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Its settings.
    pub fn settings(&self) -> &ThreatSettings {
        &self.settings
    }

    /// Changes its settings. Fails if one is out of range, or if a limit is below what it holds.
    pub fn set_settings(&mut self, settings: ThreatSettings) -> Result<(), Error> {
        settings.check_ranges()?;
        let most_rows = self.tables.iter().map(|table| table.rows.len()).max().unwrap_or(0);
        for (field, limit, held) in [
            ("threat.max_enemies", settings.max_enemies.unwrap_or(u32::MAX), self.tables.len()),
            ("threat.max_actors", settings.max_actors, most_rows),
        ] {
            if held > limit as usize {
                return Err(Error::out_of_range(field, limit, format!("at least the {held} in use")));
            }
        }
        self.settings = settings;
        Ok(())
    }

    /// Every table, oldest first.
    pub fn tables(&self) -> &[ThreatTable<Id>] {
        &self.tables
    }

    /// One enemy's table.
    pub fn table(&self, enemy: &Id) -> Option<&ThreatTable<Id>> {
        self.places.find(enemy, &self.tables).map(|place| &self.tables[place])
    }

    /// Whom an enemy chose on the last step.
    pub fn target(&self, enemy: &Id) -> Option<&Id> {
        self.table(enemy)?.choice()
    }

    /// Says what a command would do, without doing it.
    pub fn preview(&self, command: &ThreatCommand<Id>) -> Result<ThreatResult, ThreatRefusal> {
        self.clone().apply(command)
    }

    /// Runs a command. Choices change only on the next [`step`](Self::step).
    pub fn apply(&mut self, command: &ThreatCommand<Id>) -> Result<ThreatResult, ThreatRefusal> {
        let mut result = ThreatResult::default();
        result.sequence = self.validate(command)?;
        self.last_sequence = result.sequence.or(self.last_sequence);
        if let ThreatCommand::Engage { enemy, .. } = command
            && self.table(enemy).is_none()
        {
            self.places.enter(enemy, self.tables.len());
            self.tables.push(ThreatTable::new(enemy.clone()));
        }

        let span = self.span_of(command);
        result.tables = self.tables[span.clone()].iter().filter(|table| touches(command, table)).count() as u32;
        let settings = self.settings;
        let heal_share =
            settings.heal_multiplier / if settings.split_heal { f64::from(result.tables.max(1)) } else { 1.0 };
        for table in self.tables[span.clone()].iter_mut().filter(|table| touches(command, table)) {
            let mut added = 0.0;
            match command {
                ThreatCommand::Engage { actor, melee, .. } => table.engage(actor, *melee).melee = *melee,
                ThreatCommand::Damage { actor, amount, .. } => added = table.engage(actor, true).add(*amount),
                ThreatCommand::Heal { actor, amount, .. } => {
                    added = table.engage(actor, false).add(amount * heal_share)
                }
                ThreatCommand::Taunt { actor, frames, .. } => {
                    table.taunt = Some((actor.clone(), *frames));
                    if settings.taunt_matches_threat {
                        let top = table.top_amount();
                        added = top - std::mem::replace(&mut table.engage(actor, true).amount, top);
                    }
                }
                ThreatCommand::Forget { actor } => table.forget(actor),
                ThreatCommand::Evade { .. } => table.rows.clear(),
            }
            result.added = (result.added + added).min(f64::MAX);
        }
        if self.tables[span].iter().any(|table| table.rows.is_empty()) {
            self.tables.retain(|table| !table.rows.is_empty());
            self.places.rebuild(&self.tables);
        }
        Ok(result)
    }

    /// Advances every table by one step: taunts run down, and choices change.
    pub fn step(&mut self) {
        self.step_among(|_, _| true);
    }

    /// Like [`step`](Self::step), but each enemy passes over the actors that are not eligible for it.
    pub(crate) fn step_among(&mut self, is_eligible: impl Fn(&Id, &Id) -> bool) {
        for table in &mut self.tables {
            let enemy = table.enemy().clone();
            table.step(&self.settings, |actor| is_eligible(&enemy, actor));
        }
    }

    /// Finds every refusal before anything changes, and gives the command's sequence number.
    fn validate(&self, command: &ThreatCommand<Id>) -> Result<Option<u64>, ThreatRefusal> {
        let refuse_if = |wrong: bool, refusal| if wrong { Err(refusal) } else { Ok(()) };
        let mut number = None;
        match *command {
            ThreatCommand::Damage { amount, sequence, .. } | ThreatCommand::Heal { amount, sequence, .. } => {
                refuse_if(!amount.is_finite() || amount < 0.0, ThreatRefusal::Invalid)?;
                number = sequence.or(self.last_sequence.unwrap_or(0).checked_add(1));
                refuse_if(number <= self.last_sequence, ThreatRefusal::Stale)?;
            }
            ThreatCommand::Taunt { frames, .. } => {
                refuse_if(!(1..=MAX_TAUNT_FRAMES).contains(&frames), ThreatRefusal::Invalid)?
            }
            _ => {}
        }

        let mut touched = self.tables[self.span_of(command)].iter().filter(|table| touches(command, table));
        let is_full_for = |table: &ThreatTable<Id>, actor| {
            table.row(actor).is_none() && table.rows.len() >= self.settings.max_actors as usize
        };
        match command {
            ThreatCommand::Damage { actor, .. } | ThreatCommand::Taunt { actor, .. } => {
                refuse_if(!touched.any(|table| table.row(actor).is_some()), ThreatRefusal::NotEngaged)?;
            }
            ThreatCommand::Engage { actor, .. } => {
                let limit = self.settings.max_enemies.or((!self.is_fed_by_world).then_some(USUAL_MAX_ENEMIES));
                let has_no_room = limit.is_some_and(|limit| self.tables.len() >= limit as usize);
                refuse_if(
                    touched.next().map_or(has_no_room, |table| is_full_for(table, actor)),
                    ThreatRefusal::Capacity,
                )?;
            }
            ThreatCommand::Heal { actor, .. } => {
                refuse_if(touched.any(|table| is_full_for(table, actor)), ThreatRefusal::Capacity)?
            }
            ThreatCommand::Forget { .. } | ThreatCommand::Evade { .. } => {}
        }
        Ok(number)
    }

    /// The tables that a command may touch.
    fn span_of(&self, command: &ThreatCommand<Id>) -> std::ops::Range<usize> {
        match command.enemy() {
            Some(enemy) => self.places.find(enemy, &self.tables).map_or(0..0, |place| place..place + 1),
            None => 0..self.tables.len(),
        }
    }

    pub(crate) fn find_tables_by(&mut self, number_of: fn(&Id) -> usize) {
        self.places.use_numbers(number_of, &self.tables);
    }

    pub(crate) fn has_actor(&self, actor: &Id) -> bool {
        self.tables.iter().any(|table| table.row(actor).is_some())
    }

    pub(crate) fn set_choice(&mut self, enemy: &Id, choice: Option<Id>) {
        if let Some(place) = self.places.find(enemy, &self.tables) {
            self.tables[place].choice = choice;
        }
    }

    /// False for what no commands could have led to, as in a damaged save.
    pub(super) fn is_sound(&self) -> bool {
        let is_first = |(place, table): (usize, &ThreatTable<Id>)| {
            self.tables[..place].iter().all(|it| it.enemy() != table.enemy())
        };
        self.settings.check_ranges().is_ok()
            && self.settings.max_enemies.is_none_or(|limit| self.tables.len() <= limit as usize)
            && self.tables.iter().all(|table| table.is_sound(&self.settings))
            && self.tables.iter().enumerate().all(is_first)
    }
}

fn touches<Id: Clone + PartialEq>(command: &ThreatCommand<Id>, table: &ThreatTable<Id>) -> bool {
    match command {
        ThreatCommand::Heal { beneficiary: actor, .. } | ThreatCommand::Forget { actor } => table.row(actor).is_some(),
        _ => command.enemy() == Some(table.enemy()),
    }
}
