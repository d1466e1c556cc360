//! Which functions there are, and what their fields look like.

use super::scope;
use crate::book::model::MAX_NUMBER;
use crate::report::{Problem, Severity::Fatal};
use crate::text::{did_you_mean, excerpt};

/// These may carry a name of the author's after their own, as in `TEXTdoor`.
const TAKE_A_NAME: [&str; 4] = ["WERT", "TEXT", "LINK", "WAFFENSCHADEN"];
/// The German name of each, its English name, and its fields.
const FUNCTIONS: [(&str, &str, &str); 27] = [
    ("WERT", "VALUE", "name;change"),
    ("TEXT", "TEXT", "condition;text"),
    ("LINK", "LINK", "condition;section;text"),
    ("WAFFENSCHADEN", "DAMAGE", "change"),
    ("GELD", "MONEY", "Heller"),
    ("AP", "XP", "points;reason;progress"),
    ("BELOHNUNG", "REWARD", "text"),
    (
        "PROBE",
        "CHECK",
        "attribute;modifier;passed;failed]] or [[PROBE;skill;modifier;attribute;attribute;attribute;passed;failed",
    ),
    (
        "KAMPF",
        "FIGHT",
        "pictures;AT;PA;dice;bonus;life;most life;limit;RS;who begins;may yield;armed;Finte;Wuchtschlag;won;text;lost;text",
    ),
    ("FRAGE", "QUESTION", "category;difficulty;right;wrong"),
    ("ZEIT", "TIME", "hours"),
    ("RAST", "REST", "rest"),
    ("TAT", "DEED", "deed"),
    ("TREFFEN", "MEET", "person"),
    ("GEGENSTAND", "ITEM", "item;change"),
    ("FLAGGE", "FLAG", "flag;change"),
    ("EREIGNIS", "EVENT", "event"),
    ("LADEN", "SHOP", "shop"),
    ("REDEN", "TALK", "conversation"),
    ("BILD", "PICTURE", "picture]] or [[BILD;picture;full"),
    ("AUFRUF", "CALL", "condition;section;section to return to;text"),
    ("ZURUECK", "RETURN", "text"),
    ("WORT", "WORD", "answers;right;wrong;text"),
    ("ZAHL", "NUMBER", "variable;section;text"),
    ("KARTE", "MAP", "map]] or [[KARTE;map;entrance;text"),
    ("MUSIK", "MUSIC", "tune"),
    ("KLANG", "SOUND", "sound"),
];

/// The German name of the function that a name in capitals calls.
pub fn function_named(name: &str) -> Result<&'static str, Problem> {
    let german = FUNCTIONS.map(|(german, ..)| german);
    let english = FUNCTIONS.map(|(_, english, _)| english);
    let is_called = |&(own, function): &(&str, &str)| {
        name == own || (TAKE_A_NAME.contains(&function) && name.starts_with(own))
    };
    let mut names = german.into_iter().zip(german).chain(english.into_iter().zip(german));
    names.find(is_called).map(|(_, function)| function).ok_or_else(|| {
        let known = german.into_iter().chain(english);
        let fix = did_you_mean(name, known, &format!("use one of: {}", german.join(", ")));
        Fatal.because(format!("the function {} is unknown", excerpt(name)), fix)
    })
}

pub fn section_number(text: &str) -> Option<i32> {
    text.trim().parse().ok().filter(|number| (0..=MAX_NUMBER).contains(number))
}

pub fn wrong_fields(function: &str, count: usize) -> Problem {
    let fields = FUNCTIONS.iter().find(|(name, ..)| *name == function).map_or("", |(.., fields)| fields);
    Fatal.because(
        format!("{function} has the wrong number of fields: {count}"),
        format!("write [[{function};{fields}]]"),
    )
}

/// Whether a field can only be meant as a condition, and not as words.
pub fn looks_like_condition(field: &str) -> bool {
    field.contains(['<', '>', '=', '|']) || field.contains("&&")
}

/// Whether a field has punctuation, or two words with no operator between them.
pub fn looks_like_words(field: &str) -> bool {
    let parts: Vec<&str> = field.split_whitespace().collect();
    field.contains([',', '.', ':', '?', '"', '\'', '{'])
        || parts
            .windows(2)
            .any(|pair| pair[0].ends_with(scope::is_word) && pair[1].starts_with(scope::is_word))
}

/// Whether a field is one word, written as a name would be and not as the start of a sentence.
pub fn looks_like_name(field: &str) -> bool {
    !field.is_empty() && field.chars().all(scope::is_word)
}
