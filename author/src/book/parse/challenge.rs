//! The functions that end a section: a check, a question or a fight.

use super::function::{looks_like_name, wrong_fields};
use super::scope::Access;
use super::section::{Reader, number};
use crate::book::code::{Cell, Value};
use crate::book::model::{Challenge, ChallengeKind, Fight, Link, Named};
use crate::report::{Problem, Severity::Fatal};
use crate::text::excerpt;
use questling_core::book::code::fight_flag::*;

const YES_OR_NO: [&str; 6] = ["ja", "nein", "yes", "no", "1", "0"];

impl Reader<'_> {
    pub(super) fn challenge(&mut self, line: usize, function: &str, raw: &[&str]) -> Result<(), Problem> {
        let mut fields: Vec<&str> = raw.iter().map(|field| field.trim()).collect();
        let skipped = usize::from(function == "KAMPF" && fields.len() == 17 && number(fields[0]).is_some());
        fields.splice(..0, vec![""; skipped]);
        let (kind, [won, lost], refusal) = match (function, &fields[..]) {
            ("PROBE", [attribute, modifier, won, lost]) => {
                let kind = ChallengeKind::Attribute {
                    modifier: self.field(line, modifier),
                    attribute: self.named(line, attribute),
                };
                (kind, [(*won, String::new()), (*lost, String::new())], None)
            }
            ("PROBE", [skill, modifier, first, second, third, won, lost, ..]) => {
                let (refusal, quality) = self.extras(line, &raw[7..])?;
                let attributes = [first, second, third].map(|attribute| self.named(line, attribute)).into();
                let kind = ChallengeKind::Skill {
                    modifier: self.field(line, modifier),
                    skill: self.named(line, skill),
                    attributes,
                    quality,
                };
                (kind, [(*won, String::new()), (*lost, String::new())], refusal)
            }
            ("FRAGE", [category, difficulty, won, lost]) => {
                let kind = ChallengeKind::Riddle {
                    category: (*category).into(),
                    difficulty: self.difficulty(line, difficulty),
                };
                (kind, [(*won, String::new()), (*lost, String::new())], None)
            }
            ("KAMPF", [.., _])
                if fields.len() >= 18
                    && (fields.len() == 18 || number(fields[14]).and(number(fields[16])).is_some()) =>
            {
                let kind = ChallengeKind::Fight(Box::new(self.fight(line, &fields)));
                (kind, [(fields[14], fields[15].into()), (fields[16], raw[17 - skipped..].join(";"))], None)
            }
            _ => return Err(wrong_fields(function, raw.len())),
        };
        let [won, lost] = [won, lost].map(|(target, text)| self.link(line, target, &text, Value::TRUE));
        let challenge = Challenge { kind, won: won?, lost: lost?, refusal };
        if self.section.challenge.is_some() {
            return Err(Fatal.because(
                "the section has a second check, question or fight",
                "give each a section of its own",
            ));
        }
        self.section.challenge = Some(challenge);
        Ok(())
    }

    /// An expression, or 0 for nothing. A fault is reported, and the other fields are still read.
    fn field(&mut self, line: usize, text: &str) -> Value {
        let value = if text.is_empty() { Ok(0.into()) } else { self.expression(text) };
        self.report.accept(&self.file.at(line), value).unwrap_or(0.into())
    }

    fn named(&mut self, line: usize, text: &str) -> Named {
        let value = self.expression(text);
        (text.into(), self.report.accept(&self.file.at(line), value).unwrap_or(0.into()))
    }

    fn difficulty(&mut self, line: usize, text: &str) -> Value {
        let value = self.field(line, text);
        if text.is_empty() || text.parse::<i32>().is_ok_and(|level| !(1..=5).contains(&level)) {
            self.report.fail(
                &self.file.at(line),
                format!("there is no difficulty {}", excerpt(text)),
                "use 1 to 5",
            );
        }
        value
    }

    /// The way on without a check, and the variable for its quality.
    fn extras(&mut self, line: usize, mut fields: &[&str]) -> Result<(Option<Link>, Option<Cell>), Problem> {
        let mut quality = None;
        if let [before @ .., _, _, last] = fields {
            match self.scope.access(last.trim()) {
                Ok(Access::Cell(cell, _)) => quality = Some(cell),
                Err(fault) if looks_like_name(last.trim()) => return Err(fault),
                _ => {}
            }
            if quality.is_some() || last.trim().is_empty() {
                fields = &fields[..before.len() + 2];
            }
        }
        let refusal = match fields {
            [target, text @ ..] if !target.trim().is_empty() => {
                Some(self.link(line, target, &text.join(";"), Value::TRUE)?)
            }
            _ => None,
        };
        Ok((refusal, quality))
    }

    /// The place of a field among the words that it may be.
    fn option(&mut self, line: usize, text: &str, what: &str, options: &[&str], mend: &str) -> usize {
        options.iter().position(|option| option.eq_ignore_ascii_case(text)).unwrap_or_else(|| {
            self.report.fail(&self.file.at(line), format!("{} doesn't say {what}", excerpt(text)), mend);
            0
        })
    }

    fn fight(&mut self, line: usize, fields: &[&str]) -> Fight {
        let portraits = fields[0].to_lowercase();
        if portraits.len() > 3 || !portraits.bytes().all(|letter| letter.is_ascii_lowercase()) {
            self.report.fail(
                &self.file.at(line),
                format!("{} names no pictures", excerpt(fields[0])),
                "give up to three letters, such as ABA, or none",
            );
        }
        let begins =
            self.option(line, fields[9], "who begins", &["0", "1"], "use 0 for the hero, 1 for the opponent");
        let [may_yield, is_armed] =
            [(10, "whether the hero may yield"), (11, "whether the opponent is armed")].map(
                |(place, what)| {
                    self.option(line, fields[place], what, &YES_OR_NO, "use ja or nein").is_multiple_of(2)
                },
            );
        let mut flags =
            begins as i32 * FOES_BEGIN + i32::from(may_yield) * MAY_YIELD + i32::from(is_armed) * ARMED;
        for (place, hero, foes) in [(12, HERO_FEINTS, FOES_FEINT), (13, HERO_BLOWS, FOES_BLOW)] {
            let mend = "use 0 for both, 1 for the hero, 2 for the opponent, 3 for neither";
            flags |= [hero | foes, hero, foes, 0]
                [self.option(line, fields[place], "who may use the manoeuvre", &["0", "1", "2", "3"], mend)];
        }
        Fight { portraits, numbers: std::array::from_fn(|place| self.field(line, fields[1 + place])), flags }
    }
}
