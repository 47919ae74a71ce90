//! Hosted rooms, through a restart and after their end.
