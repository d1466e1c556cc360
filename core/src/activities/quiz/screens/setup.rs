//! The questions before a game: how many players, which questions, and how many.

use super::{Quiz, Screen, names};
use crate::activities::{Context, Next};
use crate::rules::quiz::game::{MAX_PLAYERS, MAX_ROUNDS, MIN_ROUNDS};
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, NO_ACTION, Style, Ui, Widgets};

const SAME: Action = 1;
const DIFFERENT: Action = 2;

pub struct State {
    /// The first digit of a number of questions that is being typed, or 0.
    tens: u8,
}

impl State {
    pub const EMPTY: Self = Self { tens: 0 };
}

pub fn draw_players(ui: &mut Ui) {
    ui.heading(Word::HowManyPlayers);
    for count in 1..=MAX_PLAYERS as u8 {
        let area = Area::new(5, 82, 10, 36).right(12 * (count - 1));
        ui.number(count.into()).button(area, Style::LARGE_BUTTON, Word::Hotkey, count);
    }
    ui.back_button();
}

pub fn draw_sharing(ui: &mut Ui) {
    ui.heading(Word::WhichQuestions);
    ui.option(SAME, Word::Same, Word::SameRules);
    ui.option(DIFFERENT, Word::Different, Word::DifferentRules);
    ui.back_button();
}

pub fn draw_rounds(ui: &mut Ui) {
    ui.heading(Word::HowManyQuestions);
    for place in 0..=(MAX_ROUNDS - MIN_ROUNDS) as u8 {
        let area = Area::new(6, 48, 8, 24).right(10 * (place % 7)).down(30 * (place / 7));
        ui.number(u32::from(MIN_ROUNDS) + u32::from(place)).button(
            area,
            Style::LARGE_BUTTON,
            Word::Verbatim,
            FIRST + place,
        );
    }
    ui.label(Area::new(0, 150, 80, 9), Style::QUIET.centred(), Word::TypeNumber);
    ui.back_button();
}

/// The first digit of a number of questions moves the focus, and the second chooses.
pub fn type_digit(quiz: &mut Quiz, digit: u8, widgets: &mut Widgets) -> Action {
    let action_for = |rounds: u8| {
        (MIN_ROUNDS..=MAX_ROUNDS).contains(&rounds.into()).then(|| rounds - MIN_ROUNDS as u8 + FIRST)
    };
    let tens = core::mem::take(&mut quiz.screens.setup.tens);
    if let Some(action) = action_for(10 * tens + digit) {
        return action;
    }
    if let Some(action) = action_for(10 * digit) {
        (quiz.screens.setup.tens, widgets.focus) = (digit, action);
    }
    NO_ACTION
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    quiz.screens.setup = State::EMPTY;
    if action == BACK {
        return go_back(quiz, context);
    }
    let catalog = &*context.packs.catalog;
    let rules = &mut quiz.game.rules;
    match quiz.screen {
        Screen::Players => {
            rules.players = action;
            quiz.go(if action == 1 { Screen::Rounds } else { Screen::Sharing }, context)
        }
        Screen::Sharing => {
            rules.shared = action == SAME;
            quiz.go(Screen::Rounds, context)
        }
        _ => {
            rules.rounds = MIN_ROUNDS + u16::from(action - FIRST);
            let needed = rules.questions_needed();
            let chosen = quiz.dealer.topics.count_chosen(catalog, &context.store.settings);
            if needed > chosen {
                context.tell(Word::TooThin, needed, chosen)
            } else {
                names::open(quiz, 0, context)
            }
        }
    }
}

/// Returns to the step before the present one.
pub fn go_back(quiz: &mut Quiz, context: &mut Context) -> Next {
    let step_before = match quiz.screen {
        Screen::Players => Screen::Mode,
        Screen::Rounds if quiz.game.rules.players > 1 => Screen::Sharing,
        Screen::Names | Screen::Spelling => Screen::Rounds,
        _ => Screen::Players,
    };
    quiz.go(step_before, context)
}
