//! Files that only their owner can read. On Windows, a user's own folders already are such.

use std::{fs, io, path::Path};

/// One that is there already stays as it is.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Fails if it is there already.
pub fn create_file(path: &Path) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

#[cfg(unix)]
pub fn shut_others_out(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let own = fs::metadata(path)?.permissions().mode() & 0o700;
    fs::set_permissions(path, fs::Permissions::from_mode(own))
}

#[cfg(not(unix))]
pub fn shut_others_out(_: &Path) -> io::Result<()> {
    Ok(())
}
