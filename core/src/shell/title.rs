//! The title picture and the main choices.

use super::App;
use super::leaving::Exit;
use super::screens::{Base, Overlay};
use crate::activities::{Entrance, Loader, View};
use crate::bytes::assign;
use crate::pack::assets::Tag;
use crate::pack::picture;
use crate::pack::sound::Sound;
use crate::platform::Io;
use crate::rules::night;
use crate::text::words::Word;
use crate::ui::{Action, Area, FIRST, Style, Ui};

const START: Action = FIRST;
const SCORES: Action = 2;
const QUIT: Action = 3;
const STATISTICS: Action = 4;
const LANGUAGE: Action = 5;
const KEYS: Action = 6;
const ABOUT: Action = 7;
const RESUME: Action = 8;
const ADVENTURE: Action = 9;
const MODS: Action = 10;
const SOUND: Action = 11;
const MUSIC: Action = 12;

pub fn draw<'a>(base: Base, view: &View<'a>, ui: &mut Ui<'a>) {
    ui.picture(0, 0, &picture::TITLE);
    ui.region(Area::new(0, 128, 80, 72), base as u32);
    if base == Base::Loading {
        ui.label(Area::new(0, 150, 80, 16), Style::BRIGHT.centred().with(Style::LARGE), Word::Loading);
    }
    if base != Base::Title {
        return;
    }
    ui.button(Area::new(2, 131, 14, 22), Style::LARGE_BUTTON, Word::Start, START);
    ui.button(Area::new(17, 131, 22, 22), Style::LARGE_BUTTON, Word::Adventure, ADVENTURE);
    ui.button(Area::new(40, 131, 25, 22), Style::LARGE_BUTTON, Word::HighScores, SCORES);
    ui.button(Area::new(66, 131, 12, 22), Style::LARGE_BUTTON, Word::Quit, QUIT);
    ui.button(Area::new(2, 157, 15, 13), Style::BUTTON, Word::Statistics, STATISTICS);
    ui.text(ui.assets.language_name());
    ui.button(Area::new(18, 157, 22, 13), Style::BUTTON, Word::Language, LANGUAGE);
    ui.keys_button(Area::new(41, 157, 21, 13), &view.store.settings, KEYS);
    ui.button(Area::new(63, 157, 15, 13), Style::BUTTON, Word::About, ABOUT);
    ui.button(Area::new(2, 174, 15, 13), Style::BUTTON, Word::Mods, MODS);
    let music = if view.store.settings.is_music_off { Word::MusicOff } else { Word::MusicOn };
    ui.button(Area::new(45, 174, 17, 13), Style::BUTTON, music, MUSIC);
    let sound = if view.store.settings.is_muted { Word::SoundOff } else { Word::SoundOn };
    ui.button(Area::new(63, 174, 15, 13), Style::BUTTON, sound, SOUND);
    if night::record::is_saved(&view.store.records) {
        ui.button(Area::new(18, 174, 26, 13), Style::BUTTON, Word::Resume, RESUME);
    }
    ui.saving_note(view.is_saving, 190);
}

pub fn act(app: &mut App<impl Loader>, action: Action, io: &mut Io) {
    let shell = &mut app.shell;
    match action {
        START if shell.catalog.banks.is_empty() => shell.tell(Word::NoQuestions, 0, 0),
        START => app.enter(Entrance::NewQuiz, io),
        ADVENTURE if shell.catalog.shelf.0.is_empty() => shell.tell(Word::NoBooks, 0, 0),
        ADVENTURE => app.enter(Entrance::Shelf, io),
        SCORES => app.enter(Entrance::Scores, io),
        STATISTICS => app.enter(Entrance::Statistics, io),
        MODS => app.enter(Entrance::Mods, io),
        RESUME => app.enter(Entrance::SavedNight, io),
        QUIT => app.leave(Exit::Quit, io),
        LANGUAGE => switch_language(app, io),
        KEYS => shell.store.switch_keys(&mut shell.scratch),
        SOUND => {
            shell.store.settings.is_muted ^= true;
            let mut context = shell.context(io);
            context.commit();
            context.play(Sound::Right);
        }
        MUSIC => {
            shell.store.settings.is_music_off ^= true;
            shell.store.commit(&mut shell.scratch);
        }
        ABOUT => shell.cover(Overlay::About),
        _ => {}
    }
}

fn switch_language(app: &mut App<impl Loader>, io: &mut Io) {
    let mut tag = Tag::new();
    assign(&mut tag, app.shell.assets.next_language());
    if app.load_language(&tag, io) {
        let shell = &mut app.shell;
        assign(&mut shell.store.settings.language, &tag);
        shell.store.commit(&mut shell.scratch);
    }
}
