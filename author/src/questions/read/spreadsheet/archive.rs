//! The ZIP archive of an xlsx or ods file. calamine drops some of what a cell shows, so we write
//! that into the cell's text before calamine reads it.

use super::unreadable;
use crate::report::{Problem, Severity::Fatal};
use quick_xml::events::BytesStart;
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const MAX_UNPACKED_BYTES: u64 = 256 * 1024 * 1024;

pub struct Archive<'a> {
    bytes: &'a [u8],
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The new text of some parts, by name.
    changed: BTreeMap<String, String>,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Problem> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        if zip.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
            return Err(too_large());
        }
        Ok(Self { bytes, zip, changed: BTreeMap::new() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub fn names(&self) -> Vec<String> {
        self.zip.file_names().map(String::from).collect()
    }

    /// A part that is missing, or is not in UTF-8, has no text.
    pub fn text(&mut self, name: &str) -> Result<String, Problem> {
        let mut bytes = Vec::new();
        if let Ok(part) = self.zip.by_name(name) {
            part.take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        }
        if bytes.len() as u64 > MAX_UNPACKED_BYTES {
            return Err(too_large());
        }
        Ok(String::from_utf8(bytes).unwrap_or_default())
    }

    pub fn change(&mut self, name: &str, text: String) {
        self.changed.insert(name.into(), text);
    }

    /// The file, with the changes.
    pub fn finish(mut self) -> Result<Cursor<Vec<u8>>, Problem> {
        if self.changed.is_empty() {
            return Ok(Cursor::new(self.bytes.into()));
        }
        let mut out = ZipWriter::new(Cursor::new(Vec::new()));
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (index, name) in self.names().iter().enumerate() {
            if let Some(text) = self.changed.remove(name) {
                out.start_file(name, stored).map_err(unreadable)?;
                out.write_all(text.as_bytes()).map_err(unreadable)?;
            } else {
                out.raw_copy_file(self.zip.by_index_raw(index).map_err(unreadable)?).map_err(unreadable)?;
            }
        }
        Ok(Cursor::new(out.finish().map_err(unreadable)?.into_inner()))
    }
}

fn too_large() -> Problem {
    Fatal.because(format!("it unpacks to more than the limit of {} MB", MAX_UNPACKED_BYTES >> 20), "split it")
}

/// The value of an element's attribute, as it is written.
pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into())
}
