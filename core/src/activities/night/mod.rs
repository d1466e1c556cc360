//! A quiz night: its teams, its rounds, its scores, and the season's table.

mod course;
mod pads;
mod pictures;
mod screens;

use super::{Activity, Context, Entrance, Keep, Needs, Next, View};
use crate::pack::sound::Song;
use crate::platform::{Button, Key, Pad, PadSources, StorageError};
use crate::rules::night::answers::Answers;
use crate::rules::night::reader::Reader;
use crate::rules::night::{Night, record};
use crate::store::scoresheet::{Ranking, Scoresheet};
use crate::store::season::{self, Season};
use crate::text::words::Word;
use crate::ui::{Action, Ui};
use core::mem::{replace, take};
use pictures::Pictures;
use screens::{Screen, Screens, cards, joining, question};

/// The state of a quiz night.
///
/// The 68000 reaches the first 32 KB of a structure most cheaply, so the small parts come first.
#[repr(C)]
pub struct Host {
    screen: Screen,
    /// The teams are there, and the night has begun.
    is_playing: bool,
    /// The present screen has a note for saving, and the night is to be written now.
    is_time_to_save: bool,
    /// The season has this night, though perhaps not yet on the disk.
    is_kept: bool,
    has_loaded_season: bool,
    /// What can be done for the next screen has been tried.
    has_worked_ahead: bool,
    screens: Screens,
    /// Of the teams on the screen.
    ranking: Ranking,
    answers: Answers,
    night: Night,
    /// One of the season's nights.
    earlier: Scoresheet,
    reader: Reader,
    season_table: season::Table,
    season: Season,
    pictures: Pictures,
}

impl Host {
    /// All zeros, so that it takes no room in the Amiga's files.
    pub const EMPTY: Self = Self {
        screen: Screen::Packs,
        is_playing: false,
        is_time_to_save: false,
        is_kept: false,
        has_loaded_season: false,
        has_worked_ahead: false,
        screens: Screens::EMPTY,
        ranking: Ranking::new(),
        answers: Answers::EMPTY,
        night: Night::EMPTY,
        earlier: Scoresheet::EMPTY,
        reader: Reader::EMPTY,
        season_table: season::Table::new(),
        season: Season::EMPTY,
        pictures: Pictures::EMPTY,
    };

    /// Shows a screen from scratch.
    fn go(&mut self, screen: Screen, context: &mut Context) -> Next {
        self.screen = screen;
        context.widgets.open(screens::first_focus(self));
        Next::Stay
    }

    /// The season is on the disk with this night as it stands, which then needs no record.
    fn is_finished(&self) -> bool {
        self.is_kept && !self.season.is_unwritten()
    }

    /// Puts the night among the records.
    fn store(&mut self, context: &mut Context) {
        record::save(
            &self.night,
            self.reader.question.header.key,
            &mut context.store.records,
            &mut context.packs,
        );
    }

    /// Has the night written to the disk as soon as the next screen shows.
    fn save_now(&mut self, context: &mut Context) {
        self.store(context);
        self.is_time_to_save = true;
    }

    /// Notes that the host has changed a score or a team.
    fn correct(&mut self, context: &mut Context) {
        self.is_kept = false;
        self.save_now(context);
    }

    /// For tests: the screen that shows.
    pub(crate) fn screen_name(&self) -> &dyn core::fmt::Debug {
        &self.screen
    }
}

impl Activity for Host {
    fn open(&mut self, entrance: Entrance, context: &mut Context) -> Next {
        (self.screens, self.is_kept, self.is_time_to_save) = (Screens::EMPTY, false, false);
        if !replace(&mut self.has_loaded_season, true) {
            self.season.load(context.packs.storage);
            context.store.slots.has_fallen_back |= take(&mut self.season.slots.has_fallen_back);
        }
        if entrance == Entrance::NewNight {
            return self.go(Screen::Packs, context);
        }
        if record::resume(&mut self.night, &mut self.reader, &context.store.records, &mut context.packs)
            .is_none()
        {
            return context.tell(Word::NightPackMissing, 0, 0);
        }
        (self.is_playing, self.screen) = (true, Screen::Packs);
        // The pads must join anew, and the card finds out whether one of them is the host's.
        if self.uses_pads() {
            return cards::offer_pads(self, context);
        }
        self.present(context)
    }

    fn draw<'a>(&'a self, view: &View<'a>, ui: &mut Ui<'a>) {
        screens::draw(self, view, ui);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        self.note_device(None);
        screens::act(self, action, context)
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Action {
        screens::press(self, key, context.widgets)
    }

    fn resume(&mut self, context: &mut Context) -> Next {
        self.go(self.screen, context)
    }

    fn needs(&self) -> Needs {
        let takes_keys = matches!(self.screen, Screen::Joining | Screen::Question | Screen::Table);
        Needs {
            ticks: self.screen == Screen::Question && question::is_clock_running(self),
            tells_pads_apart: true,
            pads: if self.have_teams_pads() {
                PadSources { keys: takes_keys, ..self.screens.joining.ports }
            } else {
                PadSources::default()
            },
            saving: self.is_time_to_save,
            typing: self.screen == Screen::Spelling,
            spare_time: (!self.has_worked_ahead || self.pictures.is_reading())
                && matches!(self.screen, Screen::Card | Screen::Question | Screen::Collecting),
            song: match self.screen {
                _ if !self.is_playing => Song::Title,
                Screen::Card => Song::Round,
                Screen::Collecting => Song::Thinking,
                Screen::Table => Song::Standings,
                Screen::Podium => Song::Finale,
                // The host is talking.
                _ => Song::Silence,
            },
            ..Needs::default()
        }
    }

    fn own_colours(&self) -> Option<&[u16]> {
        let shows_picture = self.screen == Screen::Question && self.screens.question.has_picture;
        shows_picture.then_some(&self.pictures.present().colours)
    }

    fn tick(&mut self, ticks: u16, _: &mut Context) -> Next {
        self.screens.question.pass_time(ticks);
        Next::Stay
    }

    fn press_pad(&mut self, pad: Pad, button: Button, context: &mut Context) -> Next {
        self.take_press(pad, button, context)
    }

    fn lose_pad(&mut self, pad: Pad, context: &mut Context) -> Next {
        joining::lose_pad(self, pad, context)
    }

    fn work_ahead(&mut self, context: &mut Context) {
        if replace(&mut self.has_worked_ahead, true) {
            return self.pictures.next().read_on(&mut context.packs);
        }
        let (order, number) = (&self.night.order, self.night.next_question());
        if number < order.questions()
            && let Some(question) = self.reader.read_ahead(order, number, &mut context.packs)
        {
            self.pictures.expect(order.bank, question.picture);
        }
    }

    fn save(&mut self, context: &mut Context) -> Keep {
        if !self.is_playing || self.is_finished() {
            return Keep::Nothing;
        }
        self.store(context);
        Keep::InRecords
    }

    fn write_files(&mut self, context: &mut Context) -> Result<(), StorageError> {
        self.season.write(context.packs.storage)?;
        if self.is_finished() {
            record::forget(&mut context.store.records);
        }
        Ok(())
    }

    fn close(&mut self, context: &mut Context) {
        self.is_playing = false;
        context.drop_clip();
    }
}
