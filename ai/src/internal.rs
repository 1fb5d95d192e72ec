//! What Hulldown's other crates need of this one. It is not for games, and can change in any release.

pub use crate::ai::{check_spawn, in_radio_contact, search_layer, searcher};
pub use crate::brain::{Call, Strike, call, call_of, emit, movement_of_role, roster_of, sensors_of};
pub use crate::composed::kept::Keepable;
pub use crate::composed::memory::{in_state, with_words};
pub use crate::composed::situation::{read_body_memory, with_body_memory};
pub use crate::composed::vocabulary::{add_for, add_unless_taken, limit_argument};
pub use crate::layer::{REASONS_LAYER, ROUTE_LAYER, ShapeNumbers, is_same_shape, omit, with_shape_numbers};

/// State machines as tables of phrases.
pub mod table {
    pub use crate::composed::table::*;
}
