//! The functions that end a section: a check, a question or a fight.

use super::fields::{looks_like_name, section_number, wrong_fields};
use super::reader::Reader;
use crate::book::code::{Cell, Value};
use crate::book::model::{Challenge, ChallengeKind, Checked, Fight, Link, Opponent};
use crate::book::story::setting::Access;
use crate::report::{Problem, Severity::Fatal};
use crate::text::excerpt;
use questling_core::rules::book::combat::FightFlags;

/// Those of a `KAMPF`, before the sections and texts for its outcomes.
const FIGHT_FIELDS: usize = 14;

impl Reader<'_> {
    /// `raw` is the fields with the spaces around them, which matter where a text has a `;`.
    pub(super) fn challenge(&mut self, function: &str, raw: &[&str]) -> Result<(), Problem> {
        let challenge =
            if function == "KAMPF" { self.fight(raw)? } else { self.check_or_riddle(function, raw)? };
        if self.section.challenge.is_some() {
            return Err(Fatal.because(
                "the section has a second check, question or fight",
                "give each a section of its own",
            ));
        }
        self.section.challenge = Some(challenge);
        Ok(())
    }

    fn outcome(&self, target: &str, text: &str) -> Result<Link, Problem> {
        self.unread_link(target, text, Value::TRUE)
    }

    fn check_or_riddle(&mut self, function: &str, raw: &[&str]) -> Result<Challenge, Problem> {
        let fields: Vec<&str> = raw.iter().map(|field| field.trim()).collect();
        let (kind, won, lost, refusal) = match (function, &fields[..]) {
            ("PROBE", [attribute, modifier, won, lost]) => {
                let kind = ChallengeKind::Attribute {
                    modifier: self.field(modifier),
                    attribute: self.checked(attribute),
                };
                (kind, won, lost, None)
            }
            ("PROBE", [skill, modifier, first, second, third, won, lost, extras @ ..]) => {
                let (refusal, quality) = self.refusal_and_quality(&raw[raw.len() - extras.len()..])?;
                let attributes = [first, second, third].map(|attribute| self.checked(attribute)).into();
                let kind = ChallengeKind::Skill {
                    modifier: self.field(modifier),
                    skill: self.checked(skill),
                    attributes,
                    quality,
                };
                (kind, won, lost, refusal)
            }
            ("FRAGE", [category, difficulty, won, lost]) => {
                let kind = ChallengeKind::Riddle {
                    category: (*category).into(),
                    difficulty: self.difficulty(difficulty),
                };
                (kind, won, lost, None)
            }
            _ => return Err(wrong_fields(function, raw.len())),
        };
        Ok(Challenge { kind, won: self.outcome(won, "")?, lost: self.outcome(lost, "")?, refusal })
    }

    /// An expression, or 0 for nothing.
    fn field(&mut self, text: &str) -> Value {
        if text.is_empty() { 0.into() } else { self.checked(text).value }
    }

    /// A fault is reported here, so that the other fields are still read.
    fn checked(&mut self, text: &str) -> Checked {
        let value = self.accept(self.line, self.expression(text)).unwrap_or(0.into());
        Checked { written: text.into(), value }
    }

    fn refuse(&mut self, cause: String, fix: &str) {
        self.report.fail(&self.place(self.line), cause, fix);
    }

    fn difficulty(&mut self, text: &str) -> Value {
        let value = self.field(text);
        if text.is_empty() || text.parse::<i32>().is_ok_and(|level| !(1..=5).contains(&level)) {
            self.refuse(format!("there is no difficulty {}", excerpt(text)), "use 1 to 5");
        }
        value
    }

    /// The last fields of a skill check: the way on without it, and the variable for its quality.
    fn refusal_and_quality(&self, mut fields: &[&str]) -> Result<(Option<Link>, Option<Cell>), Problem> {
        let mut quality = None;
        if let [_, _, .., last] = fields {
            match self.scope.access(last.trim()) {
                Ok(Access::Cell(cell, _)) => quality = Some(cell),
                Err(fault) if looks_like_name(last.trim()) => return Err(fault),
                // The link's text has a `;`.
                _ => {}
            }
            if quality.is_some() || last.trim().is_empty() {
                fields = &fields[..fields.len() - 1];
            }
        }
        let refusal = match fields {
            [target, text @ ..] if !target.trim().is_empty() => Some(self.outcome(target, &text.join(";"))?),
            _ => None,
        };
        Ok((refusal, quality))
    }

    fn fight(&mut self, raw: &[&str]) -> Result<Challenge, Problem> {
        let mut fields = raw.to_vec();
        // The first field, for the portraits, may be left out.
        if fields.len() == FIGHT_FIELDS + 3 && section_number(fields[0]).is_some() {
            fields.insert(0, "");
        }
        let Some((values, [won, won_text, lost, lost_text @ ..])) =
            fields.split_first_chunk::<FIGHT_FIELDS>()
        else {
            return Err(wrong_fields("KAMPF", raw.len()));
        };
        // Only the last text may have a `;`.
        let has_sections = section_number(won).is_some() && section_number(lost).is_some();
        if lost_text.is_empty() || (lost_text.len() > 1 && !has_sections) {
            return Err(wrong_fields("KAMPF", raw.len()));
        }
        Ok(Challenge {
            kind: ChallengeKind::Fight(Box::new(self.fight_values(values.map(str::trim)))),
            won: self.outcome(won, won_text)?,
            lost: self.outcome(lost, &lost_text.join(";"))?,
            refusal: None,
        })
    }

    fn fight_values(&mut self, fields: [&str; FIGHT_FIELDS]) -> Fight {
        let [portraits, opponent @ .., begins, may_yield, is_armed, feints, blows] = fields;
        if portraits.len() > 3 || !portraits.bytes().all(|letter| letter.is_ascii_alphabetic()) {
            self.refuse(
                format!("{} names no pictures", excerpt(portraits)),
                "give up to three letters, such as ABA, or none",
            );
        }
        let who_begins = [("0", FightFlags::empty()), ("1", FightFlags::FOES_BEGIN)];
        let flags = self.flags(begins, &who_begins, "who begins", "use 0 for the hero, 1 for the opponent")
            | self.yes_or_no(may_yield, FightFlags::MAY_YIELD, "whether the hero may yield")
            | self.yes_or_no(is_armed, FightFlags::ARMED, "whether the opponent is armed")
            | self.manoeuvre(feints, FightFlags::HERO_FEINTS, FightFlags::FOES_FEINT)
            | self.manoeuvre(blows, FightFlags::HERO_BLOWS, FightFlags::FOES_BLOW);
        let opponent = Opponent::from_fields(opponent.map(|text| self.field(text)));
        Fight { portraits: portraits.to_lowercase(), opponent, flags }
    }

    fn yes_or_no(&mut self, text: &str, flag: FightFlags, what: &str) -> FightFlags {
        let words = [
            ("ja", flag),
            ("yes", flag),
            ("1", flag),
            ("nein", FightFlags::empty()),
            ("no", FightFlags::empty()),
            ("0", FightFlags::empty()),
        ];
        self.flags(text, &words, what, "use ja or nein")
    }

    fn manoeuvre(&mut self, text: &str, hero: FightFlags, foes: FightFlags) -> FightFlags {
        let words = [("0", hero | foes), ("1", hero), ("2", foes), ("3", FightFlags::empty())];
        let fix = "use 0 for both, 1 for the hero, 2 for the opponent, 3 for neither";
        self.flags(text, &words, "who may use the manoeuvre", fix)
    }

    /// Those of the word that a field holds.
    fn flags(&mut self, text: &str, words: &[(&str, FightFlags)], what: &str, fix: &str) -> FightFlags {
        let Some(&(_, flags)) = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) else {
            self.refuse(format!("{} doesn't say {what}", excerpt(text)), fix);
            return FightFlags::empty();
        };
        flags
    }
}
