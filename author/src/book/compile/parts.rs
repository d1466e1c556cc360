//! The parts of the play screen's lists, and how an arrangement orders and hides them.

use crate::book::code::{Code, Value, text};
use crate::book::screen::Arrangement;
use questling_core::rules::book::page::ItemKind;

/// Something that an author can move or hide.
#[derive(Clone)]
pub struct Part {
    /// What `screen.json` calls it.
    pub id: String,
    /// What the studio calls it.
    pub name: String,
    /// It shows only while there is something of it.
    pub is_optional: bool,
    /// For a group, its values. It shows while any of them does.
    pub members: Vec<Part>,
    pub(super) is_there: Value,
    pub(super) rows: Code,
}

impl Part {
    pub(super) fn new(id: impl Into<String>, name: &str, rows: Code) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            is_optional: false,
            members: Vec::new(),
            is_there: Value::TRUE,
            rows,
        }
    }

    pub(super) fn only_if(self, is_there: Value) -> Self {
        Self { is_optional: !matches!(is_there, Value::Number(1)), is_there, ..self }
    }

    /// It is known by its first value.
    pub(super) fn group(name: &str, members: Vec<Self>) -> Option<Self> {
        let id = members.first()?.id.replacen("value:", "group:", 1);
        let mut caption = text(name);
        caption.end(ItemKind::Caption);
        Some(Self { members, ..Self::new(id, name, caption) })
    }
}

/// The parts that show, in their order.
pub(super) fn arranged<'p>(parts: &'p [Part], list: &Arrangement) -> Vec<&'p Part> {
    let usual_order: Vec<&str> = parts.iter().map(|part| &*part.id).collect();
    let shows = |part: &&Part| {
        !list.hides(&part.id)
            && (part.members.is_empty() || part.members.iter().any(|member| !list.hides(&member.id)))
    };
    let order = list.merged(&usual_order);
    order.iter().filter_map(|id| parts.iter().find(|part| part.id == *id)).filter(shows).collect()
}

/// The code of each part that shows.
pub(super) fn code_of_each(parts: &[Part], list: &Arrangement) -> Vec<Code> {
    let mut all = Vec::new();
    for part in arranged(parts, list) {
        let mut whole = part.rows.clone();
        for member in part.members.iter().filter(|member| !list.hides(&member.id)) {
            whole.add(&member.rows);
        }
        let mut out = Code::default();
        // What may be absent stays on the disk if memory is short.
        if part.is_optional {
            out.call_if(part.is_there.clone(), &whole);
        } else {
            out.add_if(part.is_there.clone(), &whole);
        }
        all.push(out);
    }
    all
}

/// The code that shows a list that always begins at its first row.
pub(super) fn rows(parts: &[Part], list: &Arrangement) -> Code {
    Code(code_of_each(parts, list).into_iter().flat_map(|part| part.0).collect())
}
