use super::entry::Entry;
use super::number::{self, Amount};
use super::{Contestant, Programme, Round, Show};
use crate::pack::question::{Kind, Question, flag};
use crate::platform::Button::{self, Down, Fire, Left, Right, Up};
use crate::platform::Pad;
use crate::random::Random;
use crate::store::level::Level;
use crate::store::names::Name;
use crate::text::dictionary::{Dictionary, ENTRIES};

/// Its first answer is the right one.
fn question(kind: Kind, answers: &str) -> Question {
    let text = format!("Q\n\n{}\n", answers.replace('|', "\n"));
    let mut stored = vec![0; ENTRIES];
    stored[0] = text.len() as u8;
    stored.extend(text.bytes());
    let (mut dictionary, mut question) = (Dictionary::EMPTY, Question::EMPTY);
    dictionary.load(&stored).unwrap();
    let chunk = [&[0, 0, 0, flag::SPECIAL | 1, kind as u8][..], &[0; 10]].concat();
    question.read(&chunk, &dictionary).unwrap();
    question
}

fn show(players: u8) -> Show {
    let contestants = (0..players).map(|seat| Contestant::new(Pad(seat), seat, Name::NONE)).collect();
    Show { contestants, programme: Programme::new(1, 100, 100) }
}

fn scores(show: &Show) -> Vec<u16> {
    show.contestants.iter().map(|contestant| contestant.score).collect()
}

fn entered(kind: Kind, answers: u8, buttons: &[Button]) -> (Vec<u8>, bool) {
    let mut entry = Entry::EMPTY;
    buttons.iter().for_each(|&button| _ = entry.press(button, kind, answers, 0));
    (entry.given.to_vec(), entry.is_done())
}

#[test]
fn the_first_choice_stands_and_two_answers_lie_left_and_right() {
    assert_eq!(entered(Kind::Choice, 4, &[Fire, Down, Up]), (vec![3], true));
    assert_eq!(entered(Kind::Choice, 2, &[Up, Down, Right]), (vec![1], true));
}

#[test]
fn an_order_ends_with_its_last_but_one_and_a_repeat_starts_it_afresh() {
    assert_eq!(entered(Kind::Order, 4, &[Down, Up]), (vec![3, 0], false));
    assert_eq!(entered(Kind::Order, 4, &[Down, Up, Up, Right, Down]), (vec![0, 2, 3, 1], true));
}

#[test]
fn a_number_takes_two_presses_for_each_character() {
    let typed = [Left, Down, Up, Left, Right, Down, Up, Down, Up, Down, Left, Up, Left, Down];
    assert_eq!(entered(Kind::Number, 1, &typed), (b"-10.5".to_vec(), false));
    assert_eq!(
        entered(Kind::Number, 1, &[Fire, Up, Up, Down, Up, Right, Left, Down, Down]),
        (b"7".to_vec(), true)
    );
}

#[test]
fn the_distance_of_a_guess_keeps_every_decimal() {
    let cases = [
        ("10.9", "10", "0.9"),
        ("9.9", "10", ".1"),
        ("-1.57", "-1.5", "0.07"),
        ("-1.5", "2.75", "4.25"),
        ("3.", "3.000", "0"),
        ("-0", "0", "0"),
        (".000000001", "999999999", "999999998.999999999"),
        ("99999999999", "0", "2000000000"),
    ];
    for (guess, answer, distance) in cases {
        assert_eq!(
            Amount::between(guess.as_bytes(), answer.as_bytes()),
            Amount::of(distance.as_bytes()),
            "{guess}"
        );
    }
    assert!(Amount::of(b".09") < Amount::of(b".1") && Amount::of(b".9") < Amount::of(b"1"));
    assert!(Amount::between(b"-9999999999", b"999999999") < Amount::ENDLESS);
    assert_eq!(Amount::of(b"42.2").tenth(), Amount::of(b"4.22"));
    assert_eq!(number::leading(b"-3.5 km"), b"-3.5");
}

#[test]
fn one_frame_decides_who_is_first_and_the_picker_and_a_child_win_double() {
    let (mut show, question) = (show(5), question(Kind::Choice, "a|b|c|d"));
    show.contestants[3].level = Level::Child;
    for (contestant, (button, time)) in
        show.contestants.iter_mut().zip([(Up, 499), (Up, 500), (Up, 500), (Up, 1000), (Down, 1)])
    {
        contestant.entry.press(button, Kind::Choice, 4, time);
    }
    show.judge_all(&question, Some(2));
    assert_eq!(scores(&show), [200, 150, 300, 300, 0]);
}

#[test]
fn only_the_whole_order_is_right() {
    let (mut show, mut question) = (show(2), question(Kind::Order, "a|b|c|d"));
    question.shuffle(&mut Random::new(3));
    let place_of = |rank| Button::ALL[(0..4).find(|&place| question.rank(place) == rank).unwrap() as usize];
    for (contestant, ranks) in show.contestants.iter_mut().zip([[0, 1, 2], [0, 1, 3]]) {
        ranks.into_iter().for_each(|rank| _ = contestant.entry.press(place_of(rank), Kind::Order, 4, 0));
    }
    show.judge_all(&question, None);
    assert_eq!(scores(&show), [250, 0]);
}

#[test]
fn the_nearest_guess_wins_from_either_side() {
    let judged = |guesses: &[&str]| {
        let mut show = show(guesses.len() as u8);
        for (contestant, guess) in show.contestants.iter_mut().zip(guesses) {
            contestant.entry.given.extend(guess.bytes());
        }
        show.judge_all(&question(Kind::Number, "42.2 km"), None);
        scores(&show)
    };
    assert_eq!(judged(&["40", "43", "", "100"]), [100, 200, 0, 0]);
    assert_eq!(judged(&["42", "42.4", "-42.2"]), [200, 200, 0]);
    assert_eq!(judged(&["42.29", "42.19"]), [0, 200]);
    assert_eq!([judged(&["42.2"]), judged(&["46"]), judged(&["47"])], [[300], [200], [0]]);
}

#[test]
fn a_miss_at_the_buzzer_costs_all_but_a_child() {
    let (mut show, question) = (show(3), question(Kind::Choice, "a|b|c|d"));
    show.contestants[1].level = Level::Child;
    for (contestant, button) in show.contestants.iter_mut().zip([Down, Down, Up]) {
        contestant.score = 150;
        contestant.entry.press(button, Kind::Choice, 4, 0);
        contestant.judge_alone(&question);
    }
    assert_eq!(scores(&show), [50, 150, 350]);
}

#[test]
fn the_final_wins_or_loses_the_stake() {
    let mut show = show(3);
    show.programme = Programme::new(1, 1, 0);
    for (contestant, (score, button)) in show.contestants.iter_mut().zip([(800, Up), (800, Down), (0, Up)]) {
        contestant.score = score;
        contestant.wager(2);
        contestant.entry.press(button, Kind::Choice, 4, 0);
    }
    show.judge_all(&question(Kind::Choice, "a|b|c|d"), None);
    assert_eq!(scores(&show), [1200, 400, 50]);
}

#[test]
fn a_show_never_plans_more_questions_than_there_are_and_ends_with_the_final() {
    for (cycles, available) in (1..=3).flat_map(|cycles| (1..70).map(move |available| (cycles, available))) {
        let (mut programme, mut rounds) = (Programme::new(cycles, available, 0), Vec::new());
        while !programme.is_over() {
            rounds.push(programme.round());
            programme.advance();
        }
        assert_eq!(rounds.len() as u32, available.min(Programme::questions_in(cycles).into()));
        assert!(rounds.last() == Some(&Round::Final) && !rounds.contains(&Round::Number));
    }
}
