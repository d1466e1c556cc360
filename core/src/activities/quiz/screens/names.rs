//! The stored names: choosing, changing and deleting one.

use super::{Quiz, Screen, setup, spelling};
use crate::activities::{Context, Next, View};
use crate::store::level::Level;
use crate::store::names::{MAX_NAMES, Name};
use crate::store::records::Kind;
use crate::text::icon;
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, NO_ACTION, Style, Ui};

const ROWS: u8 = 12;
/// The actions before these are the names.
const NEW: Action = 100;
const CHOOSE: Action = 101;
const CHANGE: Action = 102;
const DELETE: Action = 103;

/// What a click on a name does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Choose,
    Change,
    Delete,
}

pub struct State {
    /// The seat that is being given a name.
    seat: u8,
    purpose: Purpose,
    to_delete: Name,
}

impl State {
    pub const EMPTY: Self = Self { seat: 0, purpose: Purpose::Choose, to_delete: Name::NONE };

    /// The seat that is being given a name, from 1.
    pub fn seat_number(&self) -> u32 {
        u32::from(self.seat) + 1
    }
}

/// Whether a stored name is left for the present seat.
pub fn has_free_name(quiz: &Quiz, context: &Context) -> bool {
    context.store.names.list.len() > quiz.screens.names.seat.into()
}

/// Asks who sits at that seat.
pub fn open(quiz: &mut Quiz, seat: u8, context: &mut Context) -> Next {
    quiz.screens.names.seat = seat;
    if has_free_name(quiz, context) {
        show_list(quiz, context)
    } else {
        spelling::open(quiz, Name::NONE, context)
    }
}

pub fn show_list(quiz: &mut Quiz, context: &mut Context) -> Next {
    quiz.screens.names.purpose = Purpose::Choose;
    let next = quiz.go(Screen::Names, context);
    let free = context.store.names.list.iter().position(|name| !is_seated(quiz, name.id));
    context.widgets.focus = free.map_or(NEW, |place| FIRST + place as u8);
    next
}

pub fn is_seated(quiz: &Quiz, id: u16) -> bool {
    quiz.game.seats.iter().take(quiz.screens.names.seat.into()).any(|player| player.name.id == id)
}

/// Seats a name, and goes on to the next seat or the game.
pub fn seat(quiz: &mut Quiz, name: Name, context: &mut Context) -> Next {
    let seat = quiz.screens.names.seat;
    let player = &mut quiz.game.seats[usize::from(seat)];
    (player.name, player.level) = (name, Level::of(&context.store.records, name.id));
    if seat + 1 < quiz.game.rules.players { open(quiz, seat + 1, context) } else { quiz.start_game(context) }
}

/// Returns to the seat before, or to the step before the names.
pub fn go_back(quiz: &mut Quiz, context: &mut Context) -> Next {
    match quiz.screens.names.seat.checked_sub(1) {
        Some(seat) => open(quiz, seat, context),
        None => setup::go_back(quiz, context),
    }
}

pub fn draw<'a>(quiz: &'a Quiz, view: &View<'a>, ui: &mut Ui<'a>) {
    let state = &quiz.screens.names;
    let heading = match state.purpose {
        Purpose::Choose => Word::WhoIsPlayer,
        Purpose::Change => Word::ChangeWhich,
        Purpose::Delete => Word::DeleteWhich,
    };
    ui.number(state.seat_number()).heading(heading);
    for (place, name) in (0..).zip(&view.store.names.list) {
        let area = Area::new(1, 26, 25, 12).right(26 * (place / ROWS)).down(13 * (place % ROWS));
        let (mark, style, action) = if is_seated(quiz, name.id) {
            (icon::TICK, Style::GOOD, NO_ACTION)
        } else {
            (b' ', Style::BAR, FIRST + place)
        };
        let level = match Level::of(&view.store.records, name.id) {
            Level::Normal => Word::Blank,
            level => spelling::level_name(level),
        };
        ui.character(mark).text(name.text()).word(level).button(area, style, Word::NameAndLevel, action);
    }
    ui.back_button();
    ui.footer(1, Word::NewName, NEW);
    ui.footer_switch(2, Word::ChooseName, CHOOSE, state.purpose == Purpose::Choose);
    ui.footer_switch(3, Word::ChangeName, CHANGE, state.purpose == Purpose::Change);
    ui.footer_switch(4, Word::DeleteName, DELETE, state.purpose == Purpose::Delete);
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    let purpose = &mut quiz.screens.names.purpose;
    match action {
        BACK if *purpose == Purpose::Choose => return go_back(quiz, context),
        NEW if context.store.names.list.is_full() => {
            return context.tell(Word::NamesFull, MAX_NAMES as u32, 0);
        }
        NEW => return spelling::open(quiz, Name::NONE, context),
        BACK | CHOOSE => *purpose = Purpose::Choose,
        CHANGE => *purpose = Purpose::Change,
        DELETE => *purpose = Purpose::Delete,
        _ => return pick(quiz, context.store.names.list[usize::from(action - FIRST)], context),
    }
    Next::Stay
}

fn pick(quiz: &mut Quiz, name: Name, context: &mut Context) -> Next {
    match quiz.screens.names.purpose {
        Purpose::Choose => seat(quiz, name, context),
        Purpose::Change => spelling::open(quiz, name, context),
        Purpose::Delete => {
            quiz.screens.names.to_delete = name;
            quiz.go(Screen::Delete, context)
        }
    }
}

pub fn draw_delete<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    ui.text(quiz.screens.names.to_delete.text()).heading(Word::ReallyDelete);
    ui.label(Area::new(8, 76, 64, 40), Style::WELL.centred(), Word::DeleteWarning);
    ui.back_button();
    ui.footer(4, Word::DeleteName, DELETE);
}

pub fn act_on_delete(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    if action == DELETE {
        let id = quiz.screens.names.to_delete.id;
        context.store.names.remove(id);
        context.store.records.remove(Kind::Statistics, Some(id.into()));
        context.store.records.remove(Kind::Level, Some(id.into()));
        context.commit();
    }
    show_list(quiz, context)
}
