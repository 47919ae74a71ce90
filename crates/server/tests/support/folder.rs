//! A data folder for a test's server.

use tempfile::TempDir;

/// In memory where the system allows, since the server waits for the disk at each write.
pub fn empty_folder() -> TempDir {
    TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap()
}
