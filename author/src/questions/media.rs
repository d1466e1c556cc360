//! The pictures and sounds of questions, from the files that they name.

use super::Question;
use crate::clip::Clip;
use crate::mods::safety::leads_out;
use crate::pack::question_picture::QuestionPicture;
use crate::report::{Place, Report, Unusable};
use crate::text::{excerpt, tidy};
use std::collections::HashMap;
use std::io;
use std::sync::Arc;

/// A file that a question names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attachment<T> {
    /// As the source has it.
    pub name: String,
    /// It is `None` until [`load`] has read the file.
    pub content: Option<Arc<T>>,
}

impl<T> Attachment<T> {
    /// The file that a cell names, unless that is blank.
    pub fn named(cell: &str) -> Option<Self> {
        Some(Self { name: tidy(cell), content: None }).filter(|this| !this.name.is_empty())
    }
}

/// Reads a file by its path from the folder of the questions, with `/` between its parts.
pub type Beside<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

const WITHOUT_PICTURE: &str = "the question plays without the picture";
const WITHOUT_SOUND: &str = "the question plays without the sound";

type Outcome<T> = Result<Arc<T>, Unusable>;

/// The pictures or the sounds that have been read, by name. Questions may share one.
struct Shelf<'a, T> {
    /// How the warning about a file that can't be used starts.
    loss: &'static str,
    convert: fn(&[u8]) -> Result<T, Unusable>,
    beside: Beside<'a>,
    known: HashMap<String, Outcome<T>>,
}

impl<T> Shelf<'_, T> {
    fn read(&self, name: &str) -> Outcome<T> {
        let (path, fix) = (name.replace('\\', "/"), "put the file beside the questions, and give its name");
        if path.contains("://") {
            return Err(Unusable::new("it is on the web", fix));
        }
        if leads_out(&path) {
            return Err(Unusable::new("it isn't in the folder of the questions", fix));
        }
        let bytes = (self.beside)(path.trim_start_matches("./")).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Unusable::new("there is no such file", fix),
            _ => Unusable::new(error.to_string(), fix),
        })?;
        (self.convert)(&bytes).map(Arc::new)
    }

    fn fill(&mut self, slot: &mut Option<Attachment<T>>, place: &Place, report: &mut Report) {
        let Some(Attachment { name, content: content @ None }) = slot else { return };
        if !self.known.contains_key(name) {
            self.known.insert(name.clone(), self.read(name));
        }
        match &self.known[name] {
            Ok(found) => *content = Some(found.clone()),
            Err(error) => {
                warn(self.loss, name, error, place, report);
                *slot = None;
            }
        }
    }
}

fn warn(loss: &str, name: &str, error: &Unusable, place: &Place, report: &mut Report) {
    report.warn(place, format!("{loss} {}: {}", excerpt(name), error.cause), &error.fix);
}

/// A picture that lies in the file of the questions. One that can't be used is dropped, with a warning.
pub fn embedded(
    name: &str,
    bytes: &[u8],
    place: &Place,
    report: &mut Report,
) -> Option<Attachment<QuestionPicture>> {
    let picture =
        QuestionPicture::read(bytes).map_err(|error| warn(WITHOUT_PICTURE, name, &error, place, report));
    Some(Attachment { name: name.into(), content: Some(Arc::new(picture.ok()?)) })
}

/// Reads the files that some questions name. One that can't be used is dropped, with a warning.
pub fn load(questions: &mut [Question], beside: Beside, report: &mut Report) {
    let mut pictures =
        Shelf { loss: WITHOUT_PICTURE, convert: QuestionPicture::read, beside, known: HashMap::new() };
    let mut sounds = Shelf { loss: WITHOUT_SOUND, convert: Clip::read, beside, known: HashMap::new() };
    for question in questions {
        pictures.fill(&mut question.picture, &question.place, report);
        sounds.fill(&mut question.sound, &question.place, report);
    }
}
