//! What a player settles before the first section: the hero, how to spend a budget, and the difficulty.

use super::views::{self, Entries, View, choice};
use crate::book::code::{Cell, Code, Value, code, number, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::{either, go_to, only_if, setting};
use crate::book::compile::scenes::narrate;
use crate::book::compile::text::joined;
use crate::book::hero;
use crate::book::model::HeroName;
use crate::book::roleplay::cells;
use crate::book::roleplay::model::{Budget, Difficulty, Hero};
use crate::book::story::cells::id_number;
use crate::book::story::snippets::Target;
use crate::book::typing::{as_numbers, has_typed, typed};
use questling_core::rules::book::page::ItemKind;
use questling_core::store::names::MAX_NAME;

/// In their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Step {
    Hero,
    Budget,
    Difficulty,
    Name,
}

impl Step {
    /// That of its view, and of its heading.
    fn id(self) -> &'static str {
        match self {
            Self::Hero => "choose_hero",
            Self::Budget => "build_hero",
            Self::Difficulty => "choose_difficulty",
            Self::Name => "ready",
        }
    }
}

fn view_of(hero: &Hero) -> String {
    format!("hero/{}", hero.id)
}

fn set_name(out: &mut Code, name: HeroName, numbers: impl IntoIterator<Item = Value>) {
    for (slot, number) in (name.slot()..).zip(numbers) {
        out.set(&Cell::fixed(slot), number);
    }
}

impl Compiler<'_> {
    fn steps(&self) -> impl Iterator<Item = Step> {
        let play = &self.world.roleplay;
        let steps = [
            (Step::Hero, !play.heroes.is_empty()),
            (Step::Budget, play.budget.is_some()),
            (Step::Difficulty, !play.difficulties.is_empty()),
            (Step::Name, play.makes_hero()),
        ];
        steps.into_iter().filter_map(|(step, is_needed)| is_needed.then_some(step))
    }

    /// What a new game does first.
    pub(in crate::book::compile) fn set_up(&self) -> Code {
        self.steps().next().map_or_else(|| self.put_on_first_gear(), |first| views::open(first.id()))
    }

    /// Opens the next step, or else enters the first section.
    fn after(&self, step: Step) -> Code {
        if let Some(next) = self.steps().find(|&next| next > step) {
            return views::open(next.id());
        }
        let mut out = self.put_on_first_gear();
        let first = self.text.sections.keys().next().expect("a book has a section");
        out.add(&views::close()).add(&go_to(*first));
        out
    }

    pub(super) fn setup_views(&self) -> Vec<View> {
        let play = &self.world.roleplay;
        let mut all: Vec<View> =
            play.heroes.iter().map(|it| View { name: view_of(it), page: self.page_of_hero(it) }).collect();
        for step in self.steps() {
            let mut page = self.headed(step.id());
            match (step, &play.budget) {
                (Step::Hero, _) => {
                    for hero in &play.heroes {
                        page.add(&choice(
                            &self.story_text(&hero.name),
                            ItemKind::Press,
                            &views::open(&view_of(hero)),
                        ));
                    }
                }
                (Step::Budget, Some(budget)) => self.spend_budget(&mut page, budget),
                (Step::Difficulty, _) => {
                    for difficulty in &play.difficulties {
                        page.add(&self.difficulty_choice(difficulty));
                    }
                }
                _ => self.name_hero(&mut page),
            }
            all.push(View { name: step.id().into(), page });
        }
        all
    }

    /// Before a game, the life that a hero has is the most too.
    fn own_value(&self, target: Target) -> (Cell, i32) {
        let (cell, worth) = self.target(target);
        (if cell == hero::cell("maxLE") { hero::cell("LeP") } else { cell }, worth)
    }

    fn page_of_hero(&self, hero: &Hero) -> Code {
        let mut out = Code::default();
        self.portrait(
            &mut out,
            ItemKind::Portrait,
            Some(hero.portrait.as_deref().unwrap_or(self.hero_portrait())),
        );
        out.add(&self.story_text(&hero.name)).end(ItemKind::Heading);
        out.add(&self.story_text(hero.summary.as_deref().unwrap_or_default())).end(ItemKind::Prose);
        let values =
            hero.values.iter().map(|&(target, value)| text(&format!("{} {value}", self.target_name(target))));
        let items = hero.items.iter().map(|&(item, count)| self.so_many(&self.world.items[item], count));
        out.add(&joined(values.chain(items), ", "));
        out.end(ItemKind::Mood).add(&choice(
            &text(self.word("take_hero")),
            ItemKind::Press,
            &self.take_hero(hero),
        ));
        out.add(&self.way_back(&views::open(Step::Hero.id())));
        out
    }

    fn take_hero(&self, hero: &Hero) -> Code {
        let mut out = setting(&cells::hero(), id_number(&hero.id));
        let name = self.translated(&hero.name);
        // Slots without a name would bring the book's own back.
        let (first, last) = name.split_once(' ').unwrap_or((name, " "));
        for (part, text) in [(HeroName::First, first), (HeroName::Last, last)] {
            let text: String = text.chars().take(MAX_NAME).collect();
            set_name(&mut out, part, as_numbers(&text).unwrap_or_default().map(Value::from));
        }
        // Several coins add up.
        for &(target, _) in &hero.values {
            out.set(&self.own_value(target).0, 0);
        }
        for &(target, value) in &hero.values {
            let (cell, worth) = self.own_value(target);
            out.increase(&cell, value * worth);
        }
        for &(item, count) in &hero.items {
            self.change_count(&mut out, &self.world.items[item], count.into());
        }
        out.call(&self.derive());
        self.run(&mut out, hero.script);
        out.add(&self.after(Step::Hero));
        out
    }

    fn spend_budget(&self, out: &mut Code, budget: &Budget) {
        let spent = cells::points_spent();
        out.add(&self.phrase("points_left", &[number(Value::from(budget.points) - spent.get())]))
            .end(ItemKind::Prose);
        let mut entries = Entries::new();
        for raise in &budget.values {
            let (cell, worth) = self.own_value(raise.target);
            let arguments =
                [text(&self.target_name(raise.target)), number(cell.get() / worth), number(raise.cost)];
            let mut does = Code::default();
            does.either(
                spent
                    .get()
                    .at_most(budget.points - raise.cost)
                    .and((cell.get() / worth).at_most(raise.most - 1)),
                |out| {
                    out.increase(&spent, raise.cost).increase(&cell, worth).call(&self.derive());
                },
                |out| narrate(out, self.phrase("cannot_raise", &[number(raise.most)])),
            );
            entries.push((Value::TRUE, choice(&self.phrase("raise", &arguments), ItemKind::Press, &does)));
        }
        let done = choice(&text(self.word("done")), ItemKind::Press, &self.after(Step::Budget));
        out.add(&self.list(&entries, "nothing")).add(&done);
    }

    fn difficulty_choice(&self, difficulty: &Difficulty) -> Code {
        let mut does = setting(&cells::difficulty(), id_number(&difficulty.id));
        self.run(&mut does, difficulty.script);
        let label = self.with_summary(self.story_text(&difficulty.name), difficulty.summary.as_deref());
        choice(&label, ItemKind::Press, does.add(&self.after(Step::Difficulty)))
    }

    fn name_hero(&self, out: &mut Code) {
        out.add(&choice(&text(self.word("set_out")), ItemKind::Press, &self.after(Step::Name)));
        for (word, name) in [("first_name", HeroName::First), ("last_name", HeroName::Last)] {
            let does = only_if(has_typed(), &code(|out| set_name(out, name, typed())));
            out.add(&choice(
                text(self.word(word)).text(": ").add(&self.hero_name(name)),
                ItemKind::Type,
                &does,
            ));
        }
    }

    /// Ends an item of that kind with the portrait of whichever hero is played.
    pub(in crate::book::compile) fn show_hero(&self, out: &mut Code, kind: ItemKind) {
        let mut shown = code(|out| self.portrait(out, kind, Some(self.hero_portrait())));
        for hero in self.world.roleplay.heroes.iter().filter(|hero| hero.portrait.is_some()) {
            let own = code(|out| self.portrait(out, kind, hero.portrait.as_deref()));
            shown = either(cells::hero().get().is(id_number(&hero.id)), &own, &shown);
        }
        out.add(&shown);
    }

    /// A value with what the chosen difficulty adds. It stays as it is unless some difficulty adds anything.
    fn with_difficulty(&self, value: Value, addition: impl Fn(&Difficulty) -> i32) -> Value {
        let adding = self.world.roleplay.difficulties.iter().filter(|difficulty| addition(difficulty) != 0);
        adding.fold(value, |sum, it| sum + cells::difficulty().get().is(id_number(&it.id)) * addition(it))
    }

    pub(in crate::book::compile) fn check_modifier(&self, modifier: &Value) -> Value {
        self.with_difficulty(modifier.clone(), |difficulty| difficulty.checks)
    }

    pub(in crate::book::compile) fn foes_attack(&self, attack: Value) -> Value {
        self.with_difficulty(attack, |difficulty| difficulty.attack)
    }

    /// Life is rounded up and the limit down, so that no foe starts out beaten.
    pub(in crate::book::compile) fn foes_life(&self, life: Value) -> Value {
        self.share_of_life(life, 99)
    }

    pub(in crate::book::compile) fn foes_limit(&self, limit: Value) -> Value {
        self.share_of_life(limit, 0)
    }

    fn share_of_life(&self, life: Value, rounding: i32) -> Value {
        match self.with_difficulty(100.into(), |difficulty| difficulty.life - 100) {
            Value::Number(_) => life,
            percent => (life * percent + rounding) / 100,
        }
    }
}
