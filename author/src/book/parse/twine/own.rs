//! What Questling adds to a story: a hero, and macros for checks, fights, items and the like.

use super::expr::Expr;
use super::file::Passage;
use super::output::Output;
use super::own_macros::arguments_of;
use super::tree::Parsed;
use super::writer::{Around, Writer};
use crate::book::code::Value;
use crate::book::hero::{self, Skill};
use crate::book::model::{
    Challenge, ChallengeKind, Checked, Fight, Hero, Link, Offer, Opponent, Picture, Piece, Step, StoryCall,
};
use crate::book::parse::blocks::Line;
use crate::book::parse::{declarations, hero_block, story_call};
use crate::book::story::ids::find;
use crate::book::story::setting::Setting;
use crate::report::{Place, Report, Severity::Fatal};
use crate::text::{did_you_mean, excerpt, tidy};
use questling_core::rules::book::combat::FightFlags;

pub const HERO_PASSAGE: &str = "StoryHero";

/// The passage has the hero's name, and then a value in each line. Any that isn't every hero's is a skill.
pub fn hero(file: &Place, passage: &Passage, report: &mut Report) -> (Hero, Vec<Skill>) {
    let mut lines: Vec<Line> =
        (passage.line..).zip(passage.text.lines().map(tidy)).filter(|(_, text)| !text.is_empty()).collect();
    let name = if lines.first().is_none_or(|(_, text)| text.contains(['=', ':'])) {
        String::new()
    } else {
        lines.remove(0).1
    };
    let is_skill = |name: &str| !hero::names().chain(["LE"]).any(|known| known.eq_ignore_ascii_case(name));
    let skill_of = |(line, text): &Line| {
        let name = text.rsplit_once(['=', ':'])?.0.trim();
        is_skill(name).then(|| (*line, name.to_owned()))
    };
    let skills =
        declarations::skills(file, &lines.iter().filter_map(skill_of).collect::<Vec<_>>(), None, report);
    let (first_name, last_name) = name.split_once(' ').unwrap_or((&name, ""));
    let hero = Hero {
        line: passage.line,
        heading: name.clone(),
        advice: String::new(),
        first_name: first_name.into(),
        last_name: last_name.into(),
        values: hero_block::values_of(file, &lines, &skills, report),
    };
    (hero, skills)
}

/// Those of one macro: each a name, and then a value.
struct Arguments<'a>(Vec<(&'a str, &'a Expr)>);

impl<'a> Arguments<'a> {
    fn of(values: &'a [Expr], known: &[&str]) -> Parsed<Self> {
        let names = format!("give a name and then a value for each of: {}", known.join(", "));
        let pair = |pair: &'a [Expr]| match pair {
            [Expr::Text(name), value] if known.contains(&name.as_str()) => Ok((name.as_str(), value)),
            [Expr::Text(name), _] => Err(Fatal.because(
                format!("it has no argument {}", excerpt(name)),
                did_you_mean(name, known.iter().copied(), &names),
            )),
            _ => Err(Fatal.because("an argument lacks its name or its value", &names)),
        };
        values.chunks(2).map(pair).collect::<Parsed<_>>().map(Self)
    }

    fn find(&self, name: &str) -> Option<&'a Expr> {
        self.0.iter().find(|(own, _)| *own == name).map(|&(_, value)| value)
    }

    fn text(&self, name: &str) -> Parsed<&'a str> {
        match self.find(name) {
            Some(Expr::Text(text)) => Ok(text),
            _ => Err(Fatal.because(format!("it needs a text for {name}"), "add it, in quotation marks")),
        }
    }
}

impl Writer<'_> {
    pub(super) fn own_macro(
        &mut self,
        name: &str,
        values: &[Expr],
        around: &Around,
        out: &mut Output,
    ) -> Parsed<()> {
        let arguments = Arguments::of(values, arguments_of(name))?;
        if ["check", "fight", "item", "shop"].contains(&name) && !self.story.has_hero {
            return Err(Fatal.because("it needs a hero", format!("add a passage {HERO_PASSAGE}")));
        }
        match name {
            "check" | "fight" | "question" => self.challenge(name, &arguments, around, out),
            "shop" | "talk" | "map" => self.offer(name, &arguments, around),
            "picture" => self.picture(&arguments, around),
            _ => {
                let mut result = Ok(());
                self.unless_left(out, |this, out| {
                    result =
                        this.story_call(name, &arguments, out).map(|call| out.steps.push(Step::Story(call)));
                });
                result
            }
        }
    }

    fn challenge(
        &mut self,
        name: &str,
        arguments: &Arguments,
        around: &Around,
        out: &mut Output,
    ) -> Parsed<()> {
        if self.section.challenge.is_some() || !around.is_certain() {
            let cause = "a passage can have one check, fight or question, outside all conditions and links";
            return Err(Fatal.because(cause, "give it a passage of its own, and link or go there"));
        }
        let (kind, won, lost) = match name {
            "check" => (self.check(arguments, out)?, "passed", "failed"),
            "fight" => (self.fight(arguments, out), "won", "lost"),
            _ => {
                let category = arguments.text("category").unwrap_or_default().into();
                let difficulty = self.number(arguments, "difficulty", 3, out);
                (ChallengeKind::Riddle { category, difficulty }, "right", "wrong")
            }
        };
        let (won, lost) = (self.outcome(arguments.text(won)?)?, self.outcome(arguments.text(lost)?)?);
        self.section.challenge = Some(Challenge { kind, won, lost, refusal: None });
        Ok(())
    }

    fn story_call(&mut self, name: &str, arguments: &Arguments, out: &mut Output) -> Parsed<StoryCall> {
        let Setting { world, story, .. } = self.story.scope.setting;
        Ok(match name {
            "time" => StoryCall::Time(self.number(arguments, "hours", 1, out)),
            "music" => story_call::tune(&world.tunes, arguments.text("name").unwrap_or_default())?,
            "event" => story_call::event(story, arguments.text("name")?)?,
            "rest" => StoryCall::Rest(find(&world.rests, "rest", arguments.text("name")?)?),
            "sound" => StoryCall::Sound(find(&world.sounds, "sound", arguments.text("name")?)?),
            _ => {
                let item = find(&world.items, "item", arguments.text("name")?)?;
                StoryCall::Give(item, self.number(arguments, "count", 1, out))
            }
        })
    }

    /// A shop, a conversation or a map.
    fn offer(&mut self, name: &str, arguments: &Arguments, around: &Around) -> Parsed<()> {
        let id = arguments.text("name")?;
        if around.is_in_link {
            let cause = "it becomes a choice of its own, and can't stand in a link";
            return Err(Fatal.because(cause, "take it out of the link"));
        }
        let world = &self.story.scope.setting.world;
        let is_shown = around.is_shown.clone();
        let offer = match name {
            "shop" => Offer::Shop(find(&world.roleplay.shops, "shop", id)?, is_shown),
            "talk" => Offer::Conversation(find(&world.roleplay.conversations, "conversation", id)?, is_shown),
            _ => {
                let [entrance, text] =
                    ["entrance", "text"].map(|name| arguments.text(name).unwrap_or_default());
                let text = if text.is_empty() { Vec::new() } else { vec![Piece::Text(text.into())] };
                story_call::way_onto(&world.maps, id, entrance, text, is_shown)?
            }
        };
        self.section.offers.push(offer);
        Ok(())
    }

    fn picture(&mut self, arguments: &Arguments, around: &Around) -> Parsed<()> {
        let name = arguments.text("name")?.to_lowercase();
        if self.section.picture.is_some() || !around.is_certain() {
            let cause = "a passage can have one picture, outside all conditions and links";
            return Err(Fatal.because(cause, "give it a passage of its own"));
        }
        let is_full = matches!(arguments.find("full"), Some(Expr::Truth(true)));
        self.section.picture = Some(Picture { name, is_full, place: self.place() });
        Ok(())
    }

    fn number(&mut self, arguments: &Arguments, name: &str, usual: i32, out: &mut Output) -> Value {
        let Some(value) = arguments.find(name) else { return usual.into() };
        if self.story.survey.kinds(value).is_only_text() {
            self.remark(
                Fatal.because(
                    format!("{name} is a text, and must be a number"),
                    "leave the quotation marks out",
                ),
            );
        }
        self.noted(value, out)
    }

    fn outcome(&self, passage: &str) -> Parsed<Link> {
        let Some(&target) = self.story.numbers.get(passage) else {
            let fix = did_you_mean(passage, self.story.passages.keys().copied(), "write that passage");
            return Err(Fatal.because(format!("there is no passage {}", excerpt(passage)), fix));
        };
        Ok(Link {
            place: self.place(),
            target,
            written: String::new(),
            text: Vec::new(),
            condition: Value::TRUE,
        })
    }

    fn check(&mut self, arguments: &Arguments, out: &mut Output) -> Parsed<ChallengeKind> {
        let modifier = self.number(arguments, "modifier", 0, out);
        let checked = |name: &str| {
            Ok(Checked { written: name.into(), value: self.story.scope.value(name, &self.place())? })
        };
        if arguments.find("skill").is_none() {
            return Ok(ChallengeKind::Attribute {
                modifier,
                attribute: checked(arguments.text("attribute")?)?,
            });
        }
        let names = arguments.text("attributes")?.split([' ', ',', '/']).filter(|name| !name.is_empty());
        let attributes = names.map(checked).collect::<Parsed<Vec<_>>>()?;
        if attributes.len() != 3 {
            return Err(
                Fatal.because("a skill is checked against three attributes", "give them like \"MU KL IN\"")
            );
        }
        Ok(ChallengeKind::Skill {
            modifier,
            skill: checked(arguments.text("skill")?)?,
            attributes,
            quality: None,
        })
    }

    fn fight(&mut self, arguments: &Arguments, out: &mut Output) -> ChallengeKind {
        let usual = [
            ("attack", 10),
            ("parry", 5),
            ("dice", 1),
            ("bonus", 0),
            ("life", 10),
            ("limit", 0),
            ("armour", 0),
        ];
        let [attack, parry, dice, bonus, life, limit, armour] =
            usual.map(|(name, usual)| self.number(arguments, name, usual, out));
        let mut flags = FightFlags::ARMED | FightFlags::HERO_FEINTS | FightFlags::HERO_BLOWS;
        flags.set(FightFlags::MAY_YIELD, !matches!(arguments.find("yield"), Some(Expr::Truth(false))));
        let letters =
            arguments.text("pictures").unwrap_or_default().chars().filter(char::is_ascii_alphabetic);
        ChallengeKind::Fight(Box::new(Fight {
            portraits: letters.take(3).collect::<String>().to_lowercase(),
            opponent: Opponent { attack, parry, dice, bonus, most_life: life.clone(), life, limit, armour },
            flags,
        }))
    }
}
