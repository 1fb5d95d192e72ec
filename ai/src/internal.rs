//! What Hulldown's other crates need of this one. It is not for games, and can change in any release.

pub use crate::brain::{Call, Strike, call, call_of, emit, roster_of, sensors_of};
pub use crate::composed::memory::{in_state, with_words};
pub use crate::composed::vocabulary::limit_argument;
pub use crate::layer::{REASONS_LAYER, ROUTE_LAYER, ShapeNumbers, is_same_shape, with_shape_numbers};
