//! The files of a site, and the names that let browsers keep them for good.

use sha2::{Digest, Sha256};

pub(crate) const ASSETS: &str = "assets/";

/// One file of a site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its URL, relative to the page.
    pub path: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl File {
    /// Whether the path changes whenever the content does.
    pub fn is_immutable(&self) -> bool {
        self.path.starts_with(ASSETS)
    }

    /// A short hash of the content.
    pub fn fingerprint(&self) -> String {
        fingerprint(&self.bytes)
    }
}

/// Files in an order that is safe to publish in: each comes after those that it names.
#[derive(Default)]
pub(crate) struct Files(pub Vec<File>);

impl Files {
    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        if self.0.iter().all(|file| file.path != path) {
            self.0.push(File { path: path.to_owned(), bytes: bytes.into() });
        }
    }

    /// Adds a file named after its content, and returns its URL.
    pub fn add_asset(&mut self, stem: &str, extension: &str, bytes: impl Into<Vec<u8>>) -> String {
        let bytes = bytes.into();
        let path = format!("{ASSETS}{stem}-{}.{extension}", fingerprint(&bytes));
        self.add(&path, bytes);
        // `import()` takes a path without "./" for the name of a package.
        format!("./{path}")
    }
}

pub(crate) fn fingerprint(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}
