//! The names that a book's expressions know.

use crate::book::code::{Cell, Value};
use crate::book::hero::{self, Skill};
use crate::book::model::Variable;
use crate::book::roleplay::names as roleplay_names;
use crate::book::story::setting::{Access, Setting};
use crate::book::story::snippets::Purpose;
use crate::report::{Place, Problem, Severity::Fatal};
use crate::text::{did_you_mean, excerpt};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

const RESERVED: &str = "werte AP gesamtpunkte punkte vorname nachname LE";
/// The format comes from a player written in JavaScript, and keeps its reserved words.
const JAVASCRIPT: &str = "await break case catch class const continue debugger default delete do else enum export extends \
    false finally for function if implements import in instanceof interface let new null package private protected public \
    return static super switch this throw true try typeof var void while with yield";

pub struct Scope<'a> {
    pub setting: &'a Setting,
    names: BTreeMap<String, (Value, Access)>,
    /// The one name that each lower-case spelling stands for.
    spellings: HashMap<String, Option<String>>,
    /// Those that aren't one word, longest first.
    phrases: Vec<String>,
    pub uses: RefCell<Uses>,
}

/// What a book's expressions and placeholders read, which only the whole book can be checked against.
#[derive(Default)]
pub struct Uses {
    pub cells: BTreeSet<Cell>,
    /// Each use of a name such as `QS12`, and where it stands.
    pub results: Vec<(Cell, Place)>,
}

pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether a name is that prefix and a number.
fn is_numbered(name: &str, prefix: &str) -> bool {
    name.strip_prefix(prefix).is_some_and(|digits| {
        digits.bytes().all(|digit| digit.is_ascii_digit()) && digits.parse::<i32>().is_ok()
    })
}

pub fn is_reserved(name: &str) -> bool {
    hero::names().chain(RESERVED.split(' ')).chain(JAVASCRIPT.split(' ')).any(|word| word == name)
        || ["W", "w", "FW", "QS"].iter().any(|prefix| is_numbered(name, prefix))
}

/// Whether a name in capitals is one such as `QS12` or `WAFFENSCHADEN1_31`.
fn is_result(name: &str) -> bool {
    let ends_in_section = name.rsplit_once('_').is_some_and(|(_, section)| is_numbered(section, ""));
    is_numbered(name, "FW")
        || is_numbered(name, "QS")
        || ((name.starts_with("WAFFENSCHADEN") || name.starts_with("DAMAGE")) && ends_in_section)
}

impl<'a> Scope<'a> {
    pub fn new(setting: &'a Setting, skills: &[Skill], variables: &[Variable]) -> Self {
        let mut names = BTreeMap::new();
        for name in setting.names() {
            names.insert(name.spelling, (name.value, name.access));
        }
        let mut add =
            |name: &str, cell: Cell, most| names.insert(name.into(), (cell.get(), Access::Cell(cell, most)));
        for name in hero::ATTRIBUTES.into_iter().chain(hero::OTHERS).chain(hero::DERIVED) {
            add(name, hero::cell(name), None);
        }
        for name in ["LeP", "LE"] {
            add(name, hero::cell("LeP"), Some(hero::value("maxLE")));
        }
        add("AP", hero::experience(), None);
        add("punkte", hero::progress(), None);
        // A world's expressions use the original's names in every edition.
        for skill in skills {
            add(&skill.original, skill.cell(), skill.most().map(Value::from));
        }
        for variable in variables {
            add(&variable.original, variable.cell(), None);
        }
        for skill in skills {
            add(&skill.name, skill.cell(), skill.most().map(Value::from));
        }
        for variable in variables {
            add(&variable.name, variable.cell(), None);
        }
        names.extend(
            hero::COINS
                .map(|(name, worth)| (name.into(), (hero::purse().get() / worth, Access::Coin(worth)))),
        );
        let constants =
            [("gesamtpunkte", hero::whole_progress().get()), ("true", Value::TRUE), ("false", 0.into())];
        names.extend(constants.map(|(name, value)| (name.into(), (value, Access::Never))));
        let taken: BTreeSet<String> = names.keys().map(|name| name.to_lowercase()).collect();
        let of_roleplay =
            roleplay_names::all(setting).into_iter().filter(|name| !taken.contains(&name.spelling));
        names.extend(of_roleplay.map(|name| (name.spelling, (name.value, name.access))));

        let mut spellings = HashMap::new();
        for name in names.keys() {
            spellings
                .entry(name.to_lowercase())
                .and_modify(|only| *only = None)
                .or_insert(Some(name.clone()));
        }
        let mut phrases: Vec<String> =
            names.keys().filter(|name| !name.chars().all(is_word)).cloned().collect();
        phrases.sort_by_key(|name| std::cmp::Reverse(name.len()));
        Self { setting, names, spellings, phrases, uses: RefCell::default() }
    }

    /// The longest name that a text starts with, or else its first word.
    pub fn name_at<'t>(&self, text: &'t str) -> &'t str {
        let starts = |phrase: &String| {
            let (start, rest) = text.split_at_checked(phrase.len())?;
            (start.to_lowercase() == phrase.to_lowercase() && !rest.starts_with(is_word)).then_some(start)
        };
        self.phrases
            .iter()
            .find_map(starts)
            .unwrap_or(&text[..text.find(|character| !is_word(character)).unwrap_or(text.len())])
    }

    /// Capitals may differ, where that leaves no doubt.
    fn entry(&self, name: &str) -> Option<&(Value, Access)> {
        self.names.get(name).or_else(|| self.names.get(self.spellings.get(&name.to_lowercase())?.as_ref()?))
    }

    fn unknown(&self, name: &str) -> Problem {
        let otherwise = match name {
            "fled" => "set \"tactics\" in world.json, or declare it among the variables",
            "level" => "list \"levels\" in world.json, or declare it among the variables",
            _ => "declare it among the skills or variables",
        };
        let fix = did_you_mean(name, self.names.keys().map(String::as_str), otherwise);
        Fatal.because(format!("the name {} is unknown", excerpt(name)), fix)
    }

    pub fn value(&self, name: &str, place: &Place) -> Result<Value, Problem> {
        let value = match self.entry(name) {
            Some((value, _)) => value.clone(),
            None if is_result(&name.to_uppercase()) => {
                let cell = hero::result(&name.to_uppercase());
                self.uses.borrow_mut().results.push((cell.clone(), place.clone()));
                cell.get()
            }
            None => return Err(self.unknown(name)),
        };
        self.uses.borrow_mut().cells.extend(value.cells());
        Ok(value)
    }

    /// The value that a bonus or a hero's own number is for. It may have the name that a creature's has.
    pub fn target(&self, name: &str, purpose: Purpose) -> Result<Access, Problem> {
        let like_a_creatures = [("life", "maxLE"), ("dice", "wuerfelTP"), ("bonus", "zusatzTP")];
        let own =
            like_a_creatures.into_iter().find(|(other, _)| *other == name && self.entry(name).is_none());
        let access = self.access(own.map_or(name, |(_, own)| own))?;
        let refuse = |cause: String, fix: &str| Err(Fatal.because(format!("{} {cause}", excerpt(name)), fix));
        match (purpose, &access) {
            (Purpose::Bonus, Access::Cell(cell, _)) if *cell == hero::cell("LeP") => self.access("maxLE"),
            // Taking the bonus away again could leave such a value below 0.
            (Purpose::Bonus, Access::Coin(_) | Access::Cell(_, Some(_))) => refuse(
                "has bounds, so it can't have a bonus".into(),
                "change it with a function in \"do\", or for a pool raise its max_ID",
            ),
            (Purpose::RaiseTo(most), Access::Cell(_, Some(Value::Number(limit)))) if most > *limit => {
                refuse(format!("goes up to {limit}, and not to {most}"), "lower its \"max\"")
            }
            _ => Ok(access),
        }
    }

    pub fn access(&self, name: &str) -> Result<Access, Problem> {
        match self.entry(name).ok_or_else(|| self.unknown(name))?.1.clone() {
            Access::Never => {
                Err(Fatal
                    .because(format!("{} can be read, but not changed", excerpt(name)), "use a variable"))
            }
            Access::Flag => {
                Err(Fatal
                    .because(format!("{} is a flag of the story", excerpt(name)), "change it with FLAGGE"))
            }
            access => Ok(access),
        }
    }
}
