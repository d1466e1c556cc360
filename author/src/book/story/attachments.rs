//! The files beside a book that its world names: maps, figures, tunes and sounds.

use super::lists::entries;
use super::world::Recording;
use crate::book::maps::art::Palettes;
use crate::book::source::Source;
use crate::clip::Clip;
use crate::json::{Node, Object};
use crate::music;
use crate::report::Unusable;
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
        self.source
            .pictures()
            .filter(|(own, _)| *own == name)
            .last()
            .map(|(_, file)| &self.source.files.0[file][..])
    }

    /// The list `music`, whose files must be modules, or the list `sounds`.
    pub fn recordings(&self, root: &Object, key: &'static str) -> Vec<Recording> {
        entries(root, key, MAX_RECORDINGS, |id, entry| {
            let node = entry.need("file");
            let clip = self.find(&node).and_then(|name| {
                let bytes = self.source.files.0.get(&name).map_or(&[][..], |bytes| bytes);
                let clip = clip_of(&name, bytes, (key == "music").then_some("list it under \"sounds\""));
                clip.map_err(|it| node.fail(format!("{}: {}", excerpt(&name), it.cause), it.fix)).ok()
            });
            Recording { id, chunks: clip.map(|clip| clip.chunks()).unwrap_or_default() }
        })
    }
}

/// A module, a score or a WAV file, by its name in lower case.
/// If it is meant as a tune, `if_no_tune` is the fix for a WAV file.
pub fn clip_of(name: &str, bytes: &[u8], if_no_tune: Option<&str>) -> Result<Clip, Unusable> {
    let read = if if_no_tune.is_some() { Clip::read_tune } else { Clip::read };
    let clip = if name.ends_with(".score") {
        let module = music::module_of(&decode(bytes));
        read(&module.map_err(|error| Unusable::new(format!("{error:#}"), "correct it"))?)?
    } else {
        read(bytes)?
    };
    match if_no_tune {
        Some(fix) if !clip.is_module() => {
            Err(Unusable::new("it is a WAV file, and a tune must be a ProTracker module", fix))
        }
        _ => Ok(clip),
    }
}
