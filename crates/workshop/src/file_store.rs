//! The files that the workshop has been given or has made, by their ids.

use std::collections::BTreeMap;
use wingbeat_draft::{ErrorKind, JobError, Upload};
use wingbeat_site::File;

#[derive(Default)]
pub struct FileStore(pub BTreeMap<String, Vec<u8>>);

impl FileStore {
    pub fn put(&mut self, name: &str, ending: &str, bytes: Vec<u8>) -> Upload {
        let id = format!("{}.{ending}", fingerprint(&bytes));
        self.0.insert(id.clone(), bytes);
        Upload { id, name: name.into() }
    }

    pub fn get(&self, file: &Upload) -> Result<&[u8], JobError> {
        let lost = || JobError {
            kind: ErrorKind::LostFile,
            subject: file.name.clone(),
            detail: String::new(),
        };
        self.0.get(&file.id).map(Vec::as_slice).ok_or_else(lost)
    }
}

/// A short hash.
pub fn fingerprint(bytes: &[u8]) -> String {
    File { path: String::new(), bytes: bytes.into() }.fingerprint()
}

/// Turns an error into one about the thing with this name.
pub fn error_about(kind: ErrorKind, subject: &str) -> impl Fn(anyhow::Error) -> JobError {
    move |error| JobError { kind, subject: subject.into(), detail: format!("{error:#}") }
}
