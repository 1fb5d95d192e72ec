//! What Hulldown's other crates need of this one. It is not for games, and may change with any release.

pub use crate::changes::Changes;
pub use crate::channel::{empty_list, renumber_sensors};
pub use crate::clock::{clock_from_numbers, clock_numbers, clock_since, time_between_turns, timer_start};
pub use crate::contact::clarity;
pub use crate::event::{EventKind, EventValue, Holds, NewEvent, Sentence, event_kinds, event_values};
pub use crate::field_count::FieldCount;
pub use crate::gate::{Gate, RosterExt};
pub use crate::helpers::{Helpers, share_out};
pub use crate::id::{chunks_mut, fetch_slot_after, id_bits, id_from_bits, in_later_slot, owner_of_slot};
pub use crate::list_storage::{Entry, Head, Listed, Subject};
pub use crate::list_writer::{ListPart, ListWriterExt, PageStock};
pub use crate::lists::{TargetListExt, detail_of, fetch_list_at, list_at, measurements, move_contact};
pub use crate::machine::{resume_in, time_to_next_transition};
pub use crate::member::MemberExt;
pub use crate::memory::{FETCHED_AT_ONCE, Recent, fetch, fetch_beyond, fit, grow, recycle};
pub use crate::plugins::Plugins;
pub use crate::roster::Placements;
pub use crate::saved::{rebuilt, stored_as};
pub use crate::searcher::Searcher;
pub use crate::sensing::{BeamPass, ContactDetail, Measurement};
pub use crate::tagged::{Tagged, deserialize_tagged};
pub use crate::teams::FilterKey;
pub use crate::terms::hook_refusal;
