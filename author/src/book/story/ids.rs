//! Entries that are known by their ids.

use crate::report::{Problem, Severity::Fatal};
use crate::text::{did_you_mean, excerpt};

/// An entry of a list.
pub trait HasId {
    fn id(&self) -> &str;
}

impl HasId for String {
    fn id(&self) -> &str {
        self
    }
}

/// Implements [`HasId`] for entries with a field `id`.
macro_rules! has_id {
    ($($entry:ty),*) => {$(
        impl $crate::book::story::ids::HasId for $entry {
            fn id(&self) -> &str {
                &self.id
            }
        }
    )*};
}
pub(in crate::book) use has_id;

/// The index of the entry with that id. Capitals don't count, and `_` may stand for `-`.
pub fn find<T: HasId>(list: &[T], what: &str, id: &str) -> Result<usize, Problem> {
    let id = id.trim();
    let is_meant = |entry: &T| entry.id().replace('-', "_").eq_ignore_ascii_case(&id.replace('-', "_"));
    list.iter().position(is_meant).ok_or_else(|| {
        let fix = did_you_mean(id, list.iter().map(HasId::id), "define it in world.json or story.json");
        Fatal.because(format!("there is no {what} {}", excerpt(id)), fix)
    })
}
