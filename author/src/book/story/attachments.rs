//! The files beside a book that its world names: maps, figures, tunes and sounds.

use super::lists::entries;
use super::world::Recording;
use crate::book::maps::art::Palettes;
use crate::book::source::{PICTURES, Source};
use crate::clip::Clip;
use crate::json::{Node, Object};
use crate::music;
use crate::text::{decode, excerpt};
use crate::tiled::Folder;

/// Of tunes, and of sounds.
const MAX_RECORDINGS: usize = 32;

pub struct Attachments<'a> {
    pub source: &'a Source,
    pub palettes: Palettes,
}

impl Attachments<'_> {
    pub fn with_folder<T>(&self, work: impl FnOnce(&Folder) -> T) -> T {
        work(&Folder { files: &self.source.files, place_of: &|name| self.source.place(name) })
    }

    /// The name of the file that a value gives the path of.
    pub fn find(&self, node: &Node) -> Option<String> {
        let path = node.string()?;
        let name = self.with_folder(|folder| folder.find("", &path));
        if name.is_none() {
            node.fail(
                format!("there is no file {}", excerpt(&path)),
                "put it into the book's folder, or into a folder within that",
            );
        }
        name
    }

    /// The file of the book's own picture with that name.
    pub fn picture(&self, name: &str) -> Option<&[u8]> {
        let is_it = |file: &str| {
            file.strip_prefix(PICTURES).and_then(|it| it.rsplit_once('.')).is_some_and(|it| it.0 == name)
        };
        self.source.files.0.iter().find(|(file, _)| is_it(file)).map(|(_, bytes)| &bytes[..])
    }

    /// The list `music`, whose files must be modules, or the list `sounds`.
    pub fn recordings(&self, root: &Object, key: &'static str) -> Vec<Recording> {
        entries(root, key, MAX_RECORDINGS, |id, entry| {
            let node = entry.need("file");
            let clip = self.find(&node).and_then(|name| {
                let clip = self.clip(&name, key == "music");
                clip.map_err(|(cause, fix)| node.fail(format!("{}: {cause}", excerpt(&name)), fix)).ok()
            });
            Recording { id, chunks: clip.map(|clip| clip.chunks()).unwrap_or_default() }
        })
    }

    fn clip(&self, name: &str, is_tune: bool) -> Result<Clip, (String, String)> {
        let clip = clip_of(name, self.source.files.0.get(name).map_or(&[], |bytes| bytes))?;
        if is_tune && !clip.is_module() {
            return Err((
                "it is a WAV file, and a tune must be a ProTracker module".into(),
                "list it under \"sounds\"".into(),
            ));
        }
        Ok(clip)
    }
}

/// A module, a score or a WAV file, by its name in lower case. Or else the cause of its fault, and the fix.
pub fn clip_of(name: &str, bytes: &[u8]) -> Result<Clip, (String, String)> {
    let read = |bytes: &[u8]| Clip::read(bytes).map_err(|error| (error.cause, error.fix));
    if !name.ends_with(".score") {
        return read(bytes);
    }
    read(&music::module_of(&decode(bytes)).map_err(|error| (format!("{error:#}"), "correct it".into()))?)
}
