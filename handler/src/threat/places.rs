//! Finds an enemy's table without a search, for ids that have a small number.

use super::ThreatTable;

const NONE: u32 = u32::MAX;

/// It is no state, and is built again from the tables.
#[derive(Clone, Debug)]
pub(crate) struct Places<Id> {
    number_of: Option<fn(&Id) -> usize>,
    /// By number: the place of a table whose enemy has it.
    places: Vec<u32>,
}

impl<Id> Default for Places<Id> {
    fn default() -> Self {
        Self { number_of: None, places: Vec::new() }
    }
}

impl<Id: PartialEq> Places<Id> {
    pub(super) fn use_numbers(&mut self, number_of: fn(&Id) -> usize, tables: &[ThreatTable<Id>]) {
        if self.number_of.replace(number_of).is_none() {
            self.rebuild(tables);
        }
    }

    pub(super) fn rebuild(&mut self, tables: &[ThreatTable<Id>]) {
        self.places.fill(NONE);
        tables.iter().enumerate().for_each(|(place, table)| self.enter(&table.enemy, place));
    }

    pub(super) fn enter(&mut self, enemy: &Id, place: usize) {
        if let Some(number) = self.number_of.map(|number_of| number_of(enemy)) {
            hulldown_core::internal::grow(&mut self.places, number + 1, || NONE);
            self.places[number] = place as u32;
        }
    }

    #[inline]
    pub(super) fn find(&self, enemy: &Id, tables: &[ThreatTable<Id>]) -> Option<usize> {
        if let Some(number_of) = self.number_of {
            let place = *self.places.get(number_of(enemy)).filter(|&&place| place != NONE)? as usize;
            // Two ids may share a number, as an agent does with one that is gone.
            if tables[place].enemy == *enemy {
                return Some(place);
            }
        }
        tables.iter().position(|table| table.enemy == *enemy)
    }
}
