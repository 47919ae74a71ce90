//! This crate is only its tests. They use the player's and the host's apps together, as a browser
//! would, on a clock that they move.
