//! Utility AI that explains its choices, without an ECS.
