//! Senses for game and vehicle AI.
