//! What Hulldown's other crates need of this one. It is not for games, and can change in any release.

pub use crate::brain::emit;
pub use crate::composed::vocabulary::limit_argument;
pub use crate::layer::{ROUTE_LAYER, ShapeNumbers, is_same_shape, with_shape_numbers};
