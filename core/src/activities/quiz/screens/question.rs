//! A question, its answers, and how everyone stands.

use super::{Quiz, Screen};
use crate::activities::{Context, Next};
use crate::bytes::assign;
use crate::pack::question::{COLUMNS, MAX_ANSWERS, Question};
use crate::platform::{Canvas, Font};
use crate::rules::quiz::game::{MAX_PLAYERS, Mode, Stage};
use crate::rules::quiz::player::{Choice, Player};
use crate::text::icon;
use crate::text::words::Word;
use crate::text::wrap::take_line;
use crate::ui::{Action, Area, BACK, NO_ACTION, Style, Ui};

/// The actions from 1 to 4 are the answers.
pub const CONTINUE: Action = 5;
const JOKER: Action = 6;
const PASS: Action = 7;
const TAKE_BACK: Action = 8;

pub fn draw<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let (question, serial) = (&quiz.dealer.question, quiz.serial);
    header(quiz, ui);
    ui.quote(question.text(), serial).label(Area::new(1, 14, 78, 49), Style::WELL.centred(), Word::Verbatim);
    for place in 0..MAX_ANSWERS as u8 {
        answer(quiz, ui, place);
    }
    verdict(quiz, ui);
    let note = Area::new(1, 134, 77, 27);
    if quiz.game.revealed {
        ui.quote(question.note(), serial).label(note, Style::QUIET, Word::Verbatim);
    } else {
        ui.gap(note);
    }
    standings(quiz, ui, 163);
    buttons(quiz, ui);
}

/// Tells the canvas of the long lines that [`draw`] will add when the answer is revealed.
pub fn expect_feedback(question: &Question, font: Font, canvas: &mut dyn Canvas) {
    let mut row = heapless::Vec::<u8, COLUMNS>::new();
    assign(&mut row, &[icon::TICK, b' ', b'1' + question.right, b' ', b' ']);
    if row.extend_from_slice(question.answer(question.right)).is_ok() {
        canvas.expect_text(font, &row);
    }
    let mut note = question.note();
    while !note.is_empty() {
        canvas.expect_text(font, take_line(&mut note, COLUMNS));
    }
}

fn header<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let game = &quiz.game;
    let word = match game.stage {
        Stage::Rounds => Word::QuestionOf,
        Stage::TieBreak => Word::TieBreak,
        _ => Word::FinalQuestion,
    };
    ui.number(u32::from(game.round) + 1).number(game.rules.rounds.into()).label(
        Area::new(0, 0, 25, 12),
        Style::BAR,
        word,
    );
    ui.quote(&quiz.dealer.topic().name, quiz.serial);
    ui.label(Area::new(25, 0, 47, 12), Style::BAR.flush_right(), Word::Verbatim);
    ui.repeated(icon::STAR, quiz.dealer.question.difficulty());
    ui.label(Area::new(72, 0, 8, 12), Style::BAR_BRIGHT, Word::Verbatim);
}

fn answer<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>, place: u8) {
    let (game, question) = (&quiz.game, &quiz.dealer.question);
    let area = Area::new(1, 65, 78, 13).down(14 * place);
    if place >= question.answers || game.is_struck_out(place, question.right) {
        return ui.gap(area);
    }
    let (mark, style, action) = match game.revealed {
        false => (b' ', Style::ROW, 1 + place),
        true if place == question.right => (icon::TICK, Style::ROW_RIGHT, NO_ACTION),
        true if !game.is_contest() && game.player().choice == Choice::Answer(place) => {
            (icon::CROSS, Style::ROW_WRONG, NO_ACTION)
        }
        true => (b' ', Style::ROW, NO_ACTION),
    };
    ui.character(mark).character(b'1' + place).quote(question.answer(place), quiz.serial);
    ui.button(area, style, if mark == b' ' { Word::Answer } else { Word::MarkedAnswer }, action);
}

fn verdict<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let (game, question) = (&quiz.game, &quiz.dealer.question);
    let (player, is_party) = (game.player(), game.rules.mode == Mode::Party);
    let mut number = u16::from(question.right) + 1;
    let (style, word) = match player.choice {
        _ if !game.revealed && game.rules.mode == Mode::Night => (Style::BRIGHT, Word::TeamAnswer),
        _ if !game.revealed && game.has_joker_waiting() => (Style::BRIGHT, Word::BeforeJoker),
        _ if !game.revealed => (Style::BRIGHT, Word::YourAnswer),
        _ if game.is_contest() || game.rules.mode == Mode::Night => (Style::GOOD, Word::Solution),
        Choice::Answer(place) if place == question.right => {
            number = player.worth;
            (Style::GOOD, if is_party { Word::RightForPoints } else { Word::Right })
        }
        Choice::Answer(_) => (Style::BAD, Word::Wrong),
        _ => (Style::BAD, Word::TooLate),
    };
    ui.quote(player.name.text(), player.name.id.into()).number(if game.revealed { number.into() } else { 0 });
    ui.label(Area::new(1, 123, 52, 9), style, word);

    let (worth, clock) = (Area::new(53, 123, 14, 9), Area::new(67, 123, 12, 9));
    if is_party && !game.revealed && game.stage != Stage::TieBreak {
        ui.number(game.worth(question.difficulty()).into()).label(
            worth,
            Style::PLAIN.flush_right(),
            Word::Worth,
        );
    } else {
        ui.gap(worth);
    }
    match game.seconds_left().filter(|_| !game.revealed) {
        Some(left) => ui.number(left.into()).label(
            clock,
            if left > 5 { Style::PLAIN } else { Style::BAD }.flush_right(),
            Word::TimeLeft,
        ),
        None => ui.gap(clock),
    }
}

/// Each player's name and score, in two rows from `y` on. The choices show once they are revealed.
pub fn standings<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>, y: u8) {
    static PLACES: [u8; MAX_PLAYERS] = [1, 28, 54, 1, 28, 54];
    let game = &quiz.game;
    let at_turn = if game.revealed { u8::MAX } else { game.seat() };
    for (seat, player) in (0..).zip(game.players()) {
        let (column, y) = (PLACES[usize::from(seat)], if seat < 3 { y } else { y + 11 });
        ui.caption(Area::new(0, 0, 16, 10).right(column).down(y), Style::BAR, || player.name.text());
        let (style, marks) =
            if seat == at_turn { (Style::BAR_BRIGHT, AT_TURN) } else { (Style::BAR, marks(quiz, player)) };
        ui.quote(&MARKS[usize::from(marks)], marks.into()).number(player.score.into());
        ui.label(Area::new(16, 0, 9, 10).right(column).down(y), style.flush_right(), Word::Marked);
    }
}

const AT_TURN: u8 = 3 + 2 * MAX_ANSWERS as u8;
/// Nothing yet, a hidden choice, no answer, each answer as a wrong and as the right one, and [`AT_TURN`].
static MARKS: [[u8; 2]; AT_TURN as usize + 1] = {
    use icon::{CROSS, DISC, LEFT, TICK};
    [
        *b"  ",
        [b' ', DISC],
        [CROSS, b'-'],
        [CROSS, b'1'],
        [TICK, b'1'],
        [CROSS, b'2'],
        [TICK, b'2'],
        [CROSS, b'3'],
        [TICK, b'3'],
        [CROSS, b'4'],
        [TICK, b'4'],
        [LEFT, b' '],
    ]
};

/// What a player chose and how that went, as a place in [`MARKS`].
fn marks(quiz: &Quiz, player: &Player) -> u8 {
    match player.choice {
        Choice::None => 0,
        _ if !quiz.game.revealed => 1,
        Choice::Answer(place) => 3 + 2 * place + u8::from(place == quiz.dealer.question.right),
        Choice::Nothing => 2,
    }
}

fn buttons(quiz: &Quiz, ui: &mut Ui) {
    let game = &quiz.game;
    let is_hosting = game.rules.mode == Mode::Night && !game.revealed;
    let (middle, last) = (Area::new(30, 186, 20, 14), Area::new(64, 186, 16, 14));
    ui.footer(0, Word::Pause, BACK);
    if is_hosting {
        ui.button(middle, Style::BUTTON, Word::NoAnswer, PASS);
    } else if game.may_play_joker(quiz.dealer.question.answers) {
        ui.button(middle, Style::BUTTON, Word::Joker, JOKER);
    } else {
        ui.gap(middle);
    }
    if game.revealed {
        ui.button(last, Style::BUTTON, Word::Continue, CONTINUE);
    } else if is_hosting && game.seat() > 0 {
        ui.button(last, Style::BUTTON, Word::TakeBack, TAKE_BACK);
    } else {
        ui.gap(last);
    }
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    context.widgets.focus = NO_ACTION;
    match action {
        BACK => quiz.go(Screen::Pause, context),
        CONTINUE => quiz.play_on(context),
        JOKER => {
            let question = &quiz.dealer.question;
            quiz.game.play_joker(question.answers, question.right, context.random);
            Next::Stay
        }
        TAKE_BACK => {
            quiz.game.take_back();
            Next::Stay
        }
        PASS => quiz.choose(Choice::Nothing, context),
        _ => quiz.choose(Choice::Answer(action - 1), context),
    }
}
