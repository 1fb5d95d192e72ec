//! Filters as bit masks. Agents of one team, life and `player` look alike to most filters, so each observer asks once
//! for each such class, and the batch compares bits.

use hulldown_core::{Gate, Roster, Standing};

use super::Subject;
use crate::world::World;

/// The class of all who came too late for one of their own. Filters are asked about each of them.
const OTHERS: u32 = 1 << 31;

/// Whom an observer's filter lets through.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sieve {
    /// The classes that may pass.
    pub admits: u32,
    /// Those of them about whose members the filter must still be asked.
    pub asks: u32,
}

#[derive(Debug, Default)]
pub(super) struct Classes {
    /// The first and the latest member of each class: one of them is not the observer.
    members: Vec<[Standing; 2]>,
    /// By slot: the agent's class as one bit, or none if it cannot be sensed; and its place in agent order.
    bits_and_ranks: Vec<(u32, u32)>,
}

impl Classes {
    pub(super) fn sort(&mut self, roster: &Roster, world: &World) {
        self.members.clear();
        self.members.reserve(OTHERS.trailing_zeros() as usize);
        self.bits_and_ranks.clear();
        self.bits_and_ranks.resize(world.figures.len(), (0, 0));
        for (&agent, rank) in roster.ids().iter().zip(0..) {
            let can_be_sensed = world.figure(agent).is_some_and(|figure| figure.outline.can_be_sensed());
            let Some(member) = roster.get(agent).filter(|_| can_be_sensed) else { continue };
            let standing = member.standing();
            let is_alike = |[first, _]: &[Standing; 2]| Standing { agent: first.agent, ..standing } == *first;
            let class = self.members.iter().position(is_alike).unwrap_or(self.members.len());
            match self.members.get_mut(class) {
                Some([_, latest]) => *latest = standing,
                None if 1 << class != OTHERS => self.members.push([standing; 2]),
                None => {}
            }
            self.bits_and_ranks[agent.slot()] = (1 << class, rank);
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, slot: u32) -> u32 {
        self.bits_and_ranks.get(slot as usize).map_or(0, |&(bit, _)| bit)
    }

    #[inline(always)]
    pub(super) fn subject(&self, slot: u32, world: &World) -> Subject {
        Subject { outline: world.figures[slot as usize].outline, slot, rank: self.bits_and_ranks[slot as usize].1 }
    }

    #[inline]
    pub(super) fn sieve(&self, gate: &Gate<'_>, own: Standing) -> Sieve {
        if !gate.is_uniform() {
            return Sieve { admits: !0, asks: !0 };
        }
        let mut admits = OTHERS;
        for (class, &[first, latest]) in self.members.iter().enumerate() {
            admits |= u32::from(gate.admits(if first.agent == own.agent { latest } else { first })) << class;
        }
        let has_others = self.members.len() == OTHERS.trailing_zeros() as usize;
        Sieve { admits, asks: if has_others { OTHERS } else { 0 } }
    }
}
