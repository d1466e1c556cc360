//! The season's table, and each of its nights.

use super::{Host, Screen, list_corner, table};
use crate::activities::{Context, Next};
use crate::store::slots::Lock;
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, Style, Ui};

const ROWS: usize = 11;
const NIGHTS: Action = FIRST;
const MORE: Action = 2;
pub const EARLIER: Action = 3;
const DELETE: Action = 4;

pub struct State {
    page: u8,
    /// The number of the night that shows.
    night: u32,
}

impl State {
    pub const EMPTY: Self = Self { page: 0, night: 0 };
}

pub fn open(host: &mut Host, context: &mut Context) -> Next {
    host.screens.season = State::EMPTY;
    host.season.add_up(&mut host.season_table, &mut host.earlier);
    host.go(Screen::Season, context)
}

fn pages(host: &Host) -> u8 {
    host.season_table.len().div_ceil(ROWS) as u8
}

pub fn draw<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    const COLUMNS: [(Area, Word); 3] = [
        (Area::new(40, 0, 12, 11), Word::NightsColumn),
        (Area::new(52, 0, 12, 11), Word::WinsColumn),
        (Area::new(64, 0, 15, 11), Word::PointsColumn),
    ];
    let (page, records) = (host.screens.season.page, &host.season_table);
    ui.heading(Word::SeasonHeading);
    ui.back_button();
    if records.is_empty() {
        let word = if host.season.slots.lock == Lock::None { Word::NoNights } else { Word::SeasonDamaged };
        return ui.label(Area::new(8, 66, 64, 60), Style::WELL.centred(), word);
    }
    for (area, word) in COLUMNS {
        ui.label(area.at(list_corner(0)), Style::QUIET.flush_right(), word);
    }
    for (row, record) in (1..).zip(records.iter().skip(usize::from(page) * ROWS).take(ROWS)) {
        let (corner, ahead) =
            (list_corner(row), records.iter().take_while(|it| it.merit() > record.merit()).count());
        let style = if ahead == 0 { Style::BAR_BRIGHT } else { Style::BAR };
        ui.repeated(b' ', u8::from(ahead < 9)).number(ahead as u32 + 1).quote(record.name.text(), 0);
        ui.label(Area::new(1, 0, 39, 11).at(corner), style, Word::ScoreRow);
        ui.number(record.nights.into()).label(COLUMNS[0].0.at(corner), style.flush_right(), Word::Verbatim);
        ui.number(record.wins.into()).label(COLUMNS[1].0.at(corner), style.flush_right(), Word::Verbatim);
        ui.half_points(record.total).label(COLUMNS[2].0.at(corner), style.flush_right(), Word::Joined);
    }
    ui.more_button(page, pages(host), MORE);
    ui.footer(4, Word::EachNight, NIGHTS);
}

/// Shows the latest night before the one of that number. Before the oldest comes the latest.
fn show_night_before(host: &mut Host, number: u32, context: &mut Context) -> Next {
    let numbers = host.season.numbers();
    let Some(&number) = numbers.iter().rfind(|&&other| other < number).or(numbers.last()) else {
        return open(host, context);
    };
    host.screens.season.night = number;
    host.season.read(number, &mut host.earlier);
    host.earlier.rank(&mut host.ranking);
    host.go(Screen::EarlierNight, context)
}

fn night_heading<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    let title = &host.earlier.title;
    ui.number(host.screens.season.night).quote(&title[..title.len().min(33)], 0).heading(Word::Place);
}

pub fn draw_night<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    night_heading(host, ui);
    table::rows(&host.earlier, &host.ranking, 0, ui);
    ui.back_button();
    ui.footer_if(2, Word::DeleteName, DELETE, !host.is_playing);
    ui.footer(4, Word::Previous, EARLIER);
}

pub fn draw_delete<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    night_heading(host, ui);
    ui.label(Area::new(8, 76, 64, 40), Style::WELL.centred(), Word::DeleteNightWarning);
    ui.back_button();
    ui.footer(4, Word::DeleteName, DELETE);
}

pub fn act(host: &mut Host, action: Action, context: &mut Context) -> Next {
    let State { page, night } = host.screens.season;
    match (host.screen, action) {
        (Screen::Season, BACK) if host.is_playing => {
            host.night.sheet.rank(&mut host.ranking);
            host.go(Screen::Podium, context)
        }
        (Screen::Season, BACK) => host.go(Screen::Packs, context),
        (Screen::Season, MORE) => {
            host.screens.season.page = if page + 1 < pages(host) { page + 1 } else { 0 };
            context.widgets.clear();
            Next::Stay
        }
        (Screen::Season, _) => show_night_before(host, u32::MAX, context),
        (Screen::EarlierNight, BACK) => open(host, context),
        (Screen::EarlierNight, DELETE) => host.go(Screen::DeleteNight, context),
        (Screen::EarlierNight, _) => show_night_before(host, night, context),
        (_, DELETE) => {
            host.season.remove(night);
            (context.store.records.changed, host.is_time_to_save) = (true, true);
            show_night_before(host, night, context)
        }
        _ => show_night_before(host, night.saturating_add(1), context),
    }
}
