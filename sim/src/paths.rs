//! Paths as people type them, and reading a file within a limit.

use questling_author::report::{Place, Report};
use std::io::Read;
use std::path::{Path, PathBuf};

/// The largest source file.
const MAX_FILE_BYTES: u64 = 32 * 1024 * 1024;

/// The folder that something lies in, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path that ends in a name, even if it was `.` or `..`.
pub fn named(path: &Path) -> PathBuf {
    path.file_name().map_or_else(|| path.canonicalize().unwrap_or_default(), |_| path.into())
}

/// Whether both exist, and are one.
pub fn are_the_same(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}

/// A file's bytes, unless there are more than [`MAX_FILE_BYTES`].
pub fn read_limited(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(std::io::Error::other(format!(
            "it is larger than the limit of {} MB",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

/// Like [`read_limited`], for a file that an author has named. A failure goes into the report.
pub fn read_or_report(path: &Path, report: &mut Report) -> Option<Vec<u8>> {
    let result = read_limited(path);
    if let Err(error) = &result {
        report.fail(
            &Place::new(&path.to_string_lossy()),
            format!("can't be read: {error}"),
            "check the path",
        );
    }
    result.ok()
}
