//! Filters as bit masks. Agents of one team, life and `player` look alike to most filters, so each observer asks once
//! for each such class, and the batch compares bits.

use hulldown_core::internal::{FilterKey, Gate, MemberExt, RosterExt};
use hulldown_core::{Life, Member, Profile, Roster};

/// The class of all who came too late for one of their own. Filters are asked about each of them.
const OTHERS: usize = 31;

/// Whom an observer's filter lets through.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ClassMask {
    /// The classes that may pass.
    pub admits: u32,
    /// Those of them about whose members the filter must still be asked.
    pub asks: u32,
}

/// For each class, the latest mask that one of its members needed, and that member's profile.
pub(super) type RecentMasks<'a> = [Option<(&'a Profile, ClassMask)>; OTHERS];

/// The classes. They stay from tick to tick, so that mostly all are known before the first mask is made.
#[derive(Debug, Default)]
pub(super) struct Classes {
    kinds: Vec<(Option<u8>, Life, bool)>,
    /// A bit for each class that has had a member on this tick.
    in_use: u32,
}

impl Classes {
    /// Forgets those that have had no member since the last call.
    pub(super) fn restart(&mut self) {
        let (in_use, mut classes) = (std::mem::take(&mut self.in_use), 0..);
        self.kinds.retain(|_| classes.next().is_some_and(|class| in_use >> class & 1 != 0));
        self.kinds.reserve(OTHERS - self.kinds.len());
    }

    pub(super) fn count(&self) -> usize {
        self.kinds.len()
    }

    #[inline(always)]
    pub(super) fn of(&mut self, member: &Member) -> usize {
        let FilterKey { team, life, player, .. } = member.filter_key();
        let class = self.kinds.iter().position(|&kind| kind == (team, life, player)).unwrap_or(self.kinds.len());
        if class == self.kinds.len() && class < OTHERS {
            self.kinds.push((team, life, player));
        }
        self.in_use |= 1 << class;
        class
    }

    /// The mask of a member of `class`, for the classes that there are so far.
    #[inline(always)]
    pub(super) fn mask<'a>(
        &self,
        roster: &'a Roster,
        (member, class): (&'a Member, usize),
        recent: &mut RecentMasks<'a>,
    ) -> ClassMask {
        let Some(gate) = roster.gate(member.id()).filter(Gate::is_uniform) else {
            return ClassMask { admits: !0, asks: !0 };
        };
        let profile = member.profile();
        match recent.get(class) {
            Some(&Some((other, mask))) if other.filter == profile.filter && other.rules == profile.rules => mask,
            _ => {
                let mask = self.new_mask(roster, member, &gate);
                if let Some(recent) = recent.get_mut(class) {
                    *recent = Some((profile, mask));
                }
                mask
            }
        }
    }

    fn new_mask(&self, roster: &Roster, member: &Member, gate: &Gate<'_>) -> ClassMask {
        // Any id but the observer's own serves for a whole class.
        let Some(&agent) = roster.ids().iter().find(|&&agent| agent != member.id()) else {
            return ClassMask::default();
        };
        let mut admits = 1 << OTHERS;
        for (class, &(team, life, player)) in self.kinds.iter().enumerate() {
            admits |= u32::from(gate.admits(FilterKey { agent, team, life, player })) << class;
        }
        ClassMask { admits, asks: u32::from(self.kinds.len() == OTHERS) << OTHERS }
    }
}
