//! Which tune plays, and the sounds that a page starts.

use crate::book::code::{Cell, Code, Value};
use crate::book::compile::compiler::{Compiler, is_within};
use crate::book::compile::scenes::tell;
use crate::book::maps::cells::music;
use crate::book::story::cells::{self, id_number};
use questling_core::rules::book::code::Challenge;
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;

impl Compiler<'_> {
    /// A fight's comes first, then the story's, the innermost place's, and the world's.
    pub(in crate::book::compile) fn music(&self) -> Code {
        let world = self.world;
        let [challenge, detour] = [slot::CHALLENGE, slot::DETOUR].map(|slot| Cell::fixed(slot).get());
        let is_story_fight = detour.clone().is(Challenge::Fight);
        let is_fight = is_story_fight.clone().or((!detour).and(challenge.is(Challenge::Fight)));
        let of_fights = self.story.fights.iter().map(|fight| {
            (is_story_fight.clone().and(cells::fight().get().is(id_number(&fight.id))), fight.music)
        });
        let mut cases: Vec<(Value, Option<usize>)> =
            of_fights.chain([(is_fight, world.fight_music)]).collect();
        cases.extend(
            world
                .tunes
                .iter()
                .enumerate()
                .map(|(index, tune)| (music().get().is(id_number(&tune.id)), Some(index))),
        );
        let mut places: Vec<_> = world.places.iter().collect();
        places.sort_by_key(|place| -place.number());
        cases.extend(places.into_iter().map(|place| (is_within(&cells::place(), place), place.music)));
        cases.push((Value::TRUE, world.theme));

        // The core takes the first item.
        let mut out = Code::default();
        let is_found = cells::scratch("has tune");
        for (holds, tune) in cases {
            let Some(tune) = tune else { continue };
            let address = Value::data(world.tunes[tune].chunks.clone());
            out.when(holds.and(!is_found.get()), |out| {
                out.item(ItemKind::Music, address).set(&is_found, 1);
            });
        }
        if !out.0.is_empty() {
            out.set(&is_found, 0);
        }
        out
    }

    /// `None` gives the places their music back.
    pub(in crate::book::compile) fn ask_for_tune(&self, out: &mut Code, tune: Option<usize>) {
        out.set(&music(), tune.map_or(0, |tune| id_number(&self.world.tunes[tune].id)));
    }

    pub(in crate::book::compile) fn play_sound(&self, out: &mut Code, sound: usize) {
        let address = Value::data(self.world.sounds[sound].chunks.clone());
        tell(out, Code::default().item(ItemKind::Clip, address));
    }
}
