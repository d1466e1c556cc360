//! A question, its answers, and how everyone stands.

use super::{Quiz, Screen};
use crate::activities::{Context, Next};
use crate::pack::question::{MAX_ANSWERS, Question};
use crate::platform::colour::{BLACK, GREEN, RED};
use crate::rules::quiz::game::{MAX_PLAYERS, Mode, Stage};
use crate::rules::quiz::player::{Choice, Player};
use crate::text::icon;
use crate::text::words::Word;
use crate::ui::answers::{self, SHAPES};
use crate::ui::{Action, Area, BACK, NO_ACTION, Size, Style, Ui};

/// The actions from 1 to 4 are the answers.
pub const CONTINUE: Action = 5;
const JOKER: Action = 6;

/// The sizes of type for the present question.
pub struct State {
    question: Size,
    answers: Size,
}

impl State {
    pub const EMPTY: Self = Self { question: Size::Large, answers: Size::Large };

    pub fn of(question: &Question) -> Self {
        Self {
            question: Size::fitting(question.text(), answers::QUESTION),
            answers: answers::common_size(question),
        }
    }
}

pub fn draw<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let (question, serial) = (&quiz.dealer.question, quiz.serial);
    ui.group(serial, |ui| {
        header(quiz, ui);
        let style = Style::WELL.centred().sized(quiz.screens.question.question);
        ui.quote(question.text(), serial).label(answers::QUESTION, style, Word::Verbatim);
    });
    let (left, whole) = quiz.game.countdown().unwrap_or((0, 0));
    ui.bar(answers::TIME_BAR, left, whole, answers::bar_colour(left, whole));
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

/// Once the right answer is revealed, the others go, but for the choice of someone who has answered alone.
fn answer<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>, place: u8) {
    static CORNERS: [u32; MAX_ANSWERS] = {
        let (left, top) = (Area::new(1, 66, 0, 0), answers::PITCH);
        [left.0, left.right(40).0, left.down(top).0, left.right(40).down(top).0]
    };
    let (game, question) = (&quiz.game, &quiz.dealer.question);
    let corner = Area(CORNERS[usize::from(place)]);
    let (text, badge) = (answers::TEXT.at(corner), answers::BADGE.at(corner));
    let is_gone = if game.revealed {
        place != question.right && (game.is_contest() || game.player().choice != Choice::Answer(place))
    } else {
        game.is_struck_out(place, question.right)
    };
    if place >= question.answers || is_gone {
        ui.gap(text);
        return ui.gap(badge);
    }
    let action = if game.revealed { NO_ACTION } else { 1 + place };
    let size = quiz.screens.question.answers;
    // Long answers keep their colours, since setting them again would hold up the verdict.
    let style = if game.revealed && size != Size::Small {
        answers::judged_style(place == question.right, size)
    } else {
        answers::text_style(place, size)
    };
    ui.quote(question.answer(place), quiz.serial).button(text, style, Word::Verbatim, action);
    let (mark, style, word) = match game.revealed {
        false => (b'1' + place, answers::badge_style(place), Word::Badge),
        true if place == question.right => (icon::TICK, answers::BADGE_RIGHT, Word::Joined),
        true => (icon::CROSS, answers::BADGE_WRONG, Word::Joined),
    };
    ui.character(mark).character(SHAPES[usize::from(place)]).unmarked_button(badge, style, word, action);
}

fn verdict<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let (game, question) = (&quiz.game, &quiz.dealer.question);
    let (player, is_party) = (game.player(), game.rules.mode == Mode::Party);
    let (style, word) = match player.choice {
        _ if !game.revealed && game.has_joker_waiting() => (Style::BRIGHT, Word::BeforeJoker),
        _ if !game.revealed => (Style::BRIGHT, Word::YourAnswer),
        _ if game.is_contest() => (Style::GOOD, Word::Solution),
        Choice::Answer(place) if place == question.right => {
            (Style::GOOD, if is_party { Word::RightForPoints } else { Word::Right })
        }
        Choice::Answer(_) => (Style::BAD, Word::Wrong),
        _ => (Style::BAD, Word::TooLate),
    };
    ui.quote(player.name.text(), player.name.id.into());
    match word {
        Word::RightForPoints => ui.number(player.worth.into()),
        _ if game.revealed => ui.character(SHAPES[usize::from(question.right)]),
        _ => ui.number(0),
    };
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
        let marks = if seat == at_turn { AT_TURN } else { marks(quiz, player) };
        let style = match MARKS[usize::from(marks)][0] {
            icon::TICK => Style::new(GREEN, BLACK),
            icon::CROSS => Style::new(RED, BLACK),
            icon::LEFT => Style::BAR_BRIGHT,
            _ => Style::BAR,
        };
        ui.quote(&MARKS[usize::from(marks)], marks.into()).number(player.score.into());
        ui.label(Area::new(16, 0, 9, 10).right(column).down(y), style.flush_right(), Word::Marked);
    }
}

const AT_TURN: u8 = 3 + 2 * MAX_ANSWERS as u8;
/// Nothing yet, a hidden choice, no answer, each answer as a wrong and as the right one, and [`AT_TURN`].
static MARKS: [[u8; 2]; AT_TURN as usize + 1] = {
    use icon::{CROSS, LEFT, TICK};
    [
        *b"  ",
        [b' ', b'!'],
        [CROSS, b' '],
        [CROSS, SHAPES[0]],
        [TICK, SHAPES[0]],
        [CROSS, SHAPES[1]],
        [TICK, SHAPES[1]],
        [CROSS, SHAPES[2]],
        [TICK, SHAPES[2]],
        [CROSS, SHAPES[3]],
        [TICK, SHAPES[3]],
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
    let (middle, last) = (Area::new(30, 186, 20, 14), Area::new(64, 186, 16, 14));
    ui.footer(0, Word::Pause, BACK);
    if game.may_play_joker(quiz.dealer.question.answers) {
        ui.button(middle, Style::BUTTON, Word::Joker, JOKER);
    } else {
        ui.gap(middle);
    }
    if game.revealed {
        ui.button(last, Style::BUTTON, Word::Continue, CONTINUE);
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
        _ => quiz.choose(Choice::Answer(action - 1), context),
    }
}
