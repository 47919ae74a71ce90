//! Hosted rooms, which outlast a restart.
