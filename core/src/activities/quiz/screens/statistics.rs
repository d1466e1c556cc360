//! One player's share of right answers, as bars.

use super::{Quiz, share, turn_page};
use crate::activities::{Context, Next, View};
use crate::pack::bank::DIFFICULTIES;
use crate::store::statistics::{Statistics, Tally};
use crate::text::icon;
use crate::text::words::Word;
use crate::ui::{Action, Area, Style, Ui};

const CATEGORIES_PER_PAGE: u8 = 10;
const BAR_LENGTH: u8 = 25;

const PREVIOUS: Action = 2;
const FOLLOWING: Action = 3;
const MORE: Action = 4;

pub struct State {
    /// The place in the list of the name that shows.
    name: u8,
    page: u8,
}

impl State {
    pub const EMPTY: Self = Self { name: 0, page: 0 };
}

fn pages(quiz: &Quiz) -> u8 {
    let starts_empty = |page: &u8| quiz.dealer.topics.distinct((page * CATEGORIES_PER_PAGE).into()).is_none();
    (1..).find(starts_empty).unwrap_or(1)
}

pub fn draw<'a>(quiz: &'a Quiz, view: &View<'a>, ui: &mut Ui<'a>) {
    let state = &quiz.screens.statistics;
    let Some(name) = view.store.names.list.get(usize::from(state.name)) else {
        ui.heading(Word::StatisticsHeading);
        ui.label(Area::new(0, 96, 80, 9), Style::QUIET.centred(), Word::NoNames);
        return ui.continue_button();
    };
    let statistics = Statistics::of(&view.store.records, name.id);
    ui.text(name.text()).heading(Word::StatisticsOf);
    let (mut right, mut asked) = (0, 0);
    for difficulty in 1..=DIFFICULTIES as u8 {
        let tally = statistics.difficulty(difficulty);
        (right, asked) = (right + u32::from(tally.successes), asked + u32::from(tally.tries));
        bar(ui.repeated(icon::STAR, difficulty), 30 + 9 * difficulty, Style::BRIGHT, tally);
    }
    let games = statistics.games();
    ui.number(games.tries.into()).number(games.successes.into()).number(right).number(asked);
    ui.label(Area::new(0, 26, 80, 9), Style::PLAIN.centred(), Word::Games);
    for row in 0..CATEGORIES_PER_PAGE {
        if let Some(category) = quiz.dealer.topics.distinct((state.page * CATEGORIES_PER_PAGE + row).into()) {
            bar(ui.text(&category.name), 90 + 9 * row, Style::PLAIN, statistics.category(category.id));
        }
    }
    if view.store.names.list.len() > 1 {
        ui.footer(0, Word::Previous, PREVIOUS);
        ui.footer(1, Word::Following, FOLLOWING);
    }
    ui.more_button(state.page, pages(quiz), MORE);
    ui.continue_button();
}

/// The waiting argument as a caption, and its bar.
fn bar(ui: &mut Ui, y: u8, style: Style, tally: Tally) {
    ui.label(Area::new(0, 0, 36, 9).down(y), style.flush_right(), Word::Verbatim);
    let filled = share(tally.successes.min(tally.tries), tally.tries, BAR_LENGTH.into()) as u8;
    ui.repeated(icon::BLOCK, filled).repeated(icon::SHADE, BAR_LENGTH - filled);
    ui.number(tally.successes.into()).number(tally.tries.into());
    ui.label(
        Area::new(36, 0, 44, 9).down(y),
        if tally.tries > 0 { Style::GOOD } else { Style::QUIET },
        Word::Bar,
    );
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    let (names, pages) = (context.store.names.list.len() as u8, pages(quiz));
    let state = &mut quiz.screens.statistics;
    match action {
        PREVIOUS => state.name = state.name.checked_sub(1).unwrap_or(names - 1),
        FOLLOWING => state.name = if state.name + 1 < names { state.name + 1 } else { 0 },
        MORE => turn_page(&mut state.page, pages, context.widgets),
        _ => return Next::Title,
    }
    Next::Stay
}
