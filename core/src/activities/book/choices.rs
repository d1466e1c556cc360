//! What the choices on a page do.

use super::clock::Clock;
use super::pages::Content;
use super::screens::{Screen, naming, saves};
use super::{Outcome, Reader, Step};
use crate::activities::{Context, Next};
use crate::pack::sound::Sound;
use crate::rules::book::adventure::Layout;
use crate::rules::book::board::Spot;
use crate::rules::book::code::Entry;
use crate::rules::book::page::{Item, ItemKind};
use crate::rules::book::save;
use crate::rules::book::state::slot;
use crate::text::words::Word;
use core::cell::Cell;
use rand_core::RngCore;

/// A choice that the screens add to a page, and that the book knows nothing of.
#[derive(Clone, Copy)]
pub enum Command {
    NewGame,
    GoOn,
    Load,
    Begin,
    EditHero,
    Return,
    Close,
    Album,
    Cover,
    Earlier,
    Later,
}

impl Command {
    /// An item's value is the place in this list.
    const ALL: [Self; 11] = [
        Self::NewGame,
        Self::GoOn,
        Self::Load,
        Self::Begin,
        Self::EditHero,
        Self::Return,
        Self::Close,
        Self::Album,
        Self::Cover,
        Self::Earlier,
        Self::Later,
    ];
}

impl Reader {
    pub(super) fn choose(&mut self, choice: Item, context: &mut Context) -> Outcome {
        if choice.kind == ItemKind::Command {
            return match Command::ALL.get(choice.value as usize) {
                Some(&command) => self.obey(command, context),
                None => Ok(Next::Stay),
            };
        }
        if choice.kind == ItemKind::Type {
            return naming::ask(self, choice, context);
        }
        self.play_choice(choice, context)
    }

    /// Makes one of the book's own choices.
    pub(super) fn play_choice(&mut self, choice: Item, context: &mut Context) -> Outcome {
        if choice.kind == ItemKind::FightOut && context.is_animated {
            self.clock = Clock::FIGHTING;
            return self.show_round(context, &|play, _| play.choose(&Item::PLAIN_ATTACK));
        }
        if choice.kind == ItemKind::Roll && context.is_animated {
            self.clock = Clock::ROLLING;
        }
        (self.shown.content, self.game.sound) = (Content::Play, Sound::Silence);
        let round = self.game.state.get(slot::ROUND);
        if context.is_animated {
            self.with_book(context, &|play, _| play.choose_up_to_ambush(&choice))?;
        } else {
            self.with_book(context, &|play, _| play.choose(&choice))?;
        }
        if self.game.is_ambush_due() {
            self.clock = Clock::AMBUSH;
        }
        // A list of a fight's choices keeps the cursor keys.
        self.screens.steering.uses_buttons &=
            self.game.is_fighting() && self.game.state.get(slot::ROUND) == round;
        let next = self.show_page(context)?;
        if choice.kind != ItemKind::Undo {
            context.play(self.game.sound);
            self.start_media(context);
        }
        Ok(next)
    }

    /// Moves towards a cell. On a map, the walk goes on as time passes.
    pub(super) fn head_for(&mut self, goal: Spot, context: &mut Context) -> Outcome {
        if self.game.layout == Layout::Fight {
            return self.play_choice(Item::bare(ItemKind::Walk, goal.into()), context);
        }
        self.with_book(context, &|play, _| {
            play.plan_walk(goal);
            Ok(())
        })?;
        loop {
            let next = self.walk_on(context)?;
            if context.is_animated || !self.game.is_walking() {
                return Ok(next);
            }
        }
    }

    pub(super) fn walk_on(&mut self, context: &mut Context) -> Outcome {
        let has_page = Cell::new(false);
        self.with_book(context, &|play, _| play.walk_on().map(|is_new| has_page.set(is_new)))?;
        if !has_page.get() {
            return Ok(Next::Stay);
        }
        let next = self.show_page(context)?;
        self.start_media(context);
        Ok(next)
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        match command {
            Command::NewGame if self.book.has(Entry::Fields) => self.show(Content::Hero, context),
            Command::GoOn => self.load_game(0, context),
            Command::Load => saves::open(self, saves::Purpose::Load, context),
            Command::NewGame | Command::Begin => {
                let seed = context.random.next_u32();
                self.with_book(context, &|play, _| play.begin(seed))?;
                let next = self.start_playing(context)?;
                self.start_media(context);
                Ok(next)
            }
            Command::Album => self.show(Content::Album, context),
            Command::Cover => self.show(Content::Cover, context),
            Command::Earlier | Command::Later => {
                let Content::Past(pages) = self.shown.content else { return Ok(Next::Stay) };
                let step = if matches!(command, Command::Earlier) { 1 } else { -1 };
                self.show(Content::Past(pages.saturating_add_signed(step)), context)
            }
            Command::EditHero => self.show_sheet(Screen::Hero, context),
            Command::Return => self.show(Content::Play, context),
            Command::Close => Ok(Next::Title),
        }
    }

    pub(super) fn load_game(&mut self, slot: u8, context: &mut Context) -> Outcome {
        let is_there = Cell::new(false);
        self.with_book(context, &|play, records| play.load(records, slot).map(|found| is_there.set(found)))?;
        if is_there.get() {
            return self.start_playing(context);
        }
        let [section, _] = save::summary(&context.store.records, save::key(self.book.id, slot));
        Ok(context.tell(Word::SaveGone, section, 0))
    }

    fn start_playing(&mut self, context: &mut Context) -> Outcome {
        (self.is_playing, self.shown.content) = (true, Content::Play);
        self.show_page(context)
    }

    /// Plays the next round of a fight that plays itself out.
    pub(super) fn fight_on(&mut self, context: &mut Context) -> Outcome {
        self.show_round(context, &|play, _| play.fight_on())
    }

    fn show_round(&mut self, context: &mut Context, round: Step) -> Outcome {
        self.with_book(context, round)?;
        self.clock.count_round(self.game.is_fighting());
        context.play(self.game.sound);
        self.show_page(context)
    }
}
