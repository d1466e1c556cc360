//! Spelling a player's name: a new one, or a change to a stored one.

use super::{Quiz, Screen, names};
use crate::activities::{Context, Next, View};
use crate::platform::Key;
use crate::store::names::{Name, Names};
use crate::text::words::Word;
use crate::ui::speller::{DONE, Speller};
use crate::ui::{Action, BACK, Ui, Widgets};

pub struct State(Speller);

impl State {
    pub const EMPTY: Self = Self(Speller::new(Name::NONE));
}

/// Edits a stored name, or a new one if it has no id.
pub fn open(quiz: &mut Quiz, name: Name, context: &mut Context) -> Next {
    quiz.screens.spelling.0 = Speller::new(name);
    quiz.go(Screen::Spelling, context)
}

/// Typing a stored name for a new player just chooses it, unless it is playing already.
fn is_taken(quiz: &Quiz, stored: &Names) -> bool {
    let name = quiz.screens.spelling.0.name();
    match stored.like(&name) {
        None => false,
        Some(known) if name.id == 0 => names::is_seated(quiz, known.id),
        Some(known) => known.id != name.id,
    }
}

pub fn draw<'a>(quiz: &'a Quiz, view: &View<'a>, ui: &mut Ui<'a>) {
    let speller = &quiz.screens.spelling.0;
    let heading = match speller.name().id {
        0 if quiz.is_night() => Word::NameOfTeam,
        0 => Word::NameOfPlayer,
        _ => Word::ChangeHeading,
    };
    ui.number(quiz.screens.names.seat_number()).heading(heading);
    speller.draw(is_taken(quiz, &view.store.names), &view.store.settings, ui);
}

pub fn press(quiz: &mut Quiz, key: Key, widgets: &mut Widgets) -> Action {
    quiz.screens.spelling.0.press(key, widgets)
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    match action {
        BACK if names::has_free_name(quiz, context) => names::show_list(quiz, context),
        BACK => names::go_back(quiz, context),
        DONE => accept(quiz, context),
        _ => {
            quiz.screens.spelling.0.act(action, context.store, context.packs.scratch);
            Next::Stay
        }
    }
}

fn accept(quiz: &mut Quiz, context: &mut Context) -> Next {
    let (mut name, store) = (quiz.screens.spelling.0.name(), &mut *context.store);
    if name.text().is_empty() || is_taken(quiz, &store.names) {
        return Next::Stay;
    }
    let is_new = name.id == 0;
    match store.names.like(&name) {
        Some(known) if is_new => name = *known,
        _ => store.names.keep(&mut name),
    }
    store.tables.iter_mut().for_each(|table| table.rename(&name));
    context.commit();
    if is_new { names::seat(quiz, name, context) } else { names::show_list(quiz, context) }
}
