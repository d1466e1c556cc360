//! What some play of a book should come to, among the role-playing parts of its world.

use super::cells::{self, DONE};
use crate::book::code::Cell;
use crate::book::maps::cells::touched;
use crate::book::session::Session;
use crate::book::story::cells::{id_number, item};
use crate::book::story::world::World;
use std::collections::BTreeSet;

/// It is reached when a cell has a value, or any but 0.
struct Goal {
    id: String,
    cell: Cell,
    value: Option<i32>,
}

/// Those that no play has reached so far, by what their kind is called.
pub struct Goals(Vec<(&'static str, Vec<Goal>)>);

impl Goals {
    pub fn of(world: &World) -> Self {
        let play = &world.roleplay;
        let goal = |id: &str, cell, value| Goal { id: id.into(), cell, value };
        let view = |id: &str, name: String| goal(id, cells::view(), Some(id_number(&name)));
        let mut lines = Vec::new();
        for conversation in &play.conversations {
            let ids = conversation.lines.iter().map(|line| format!("{}/{}", conversation.id, line.id));
            lines.extend(ids.map(|id| view(&id, format!("line/{id}"))));
        }
        let wares = play.shops.iter().flat_map(|shop| &shop.wares).map(|ware| ware.item);
        let items: BTreeSet<usize> = wares.chain(play.recipes.iter().map(|it| it.makes)).collect();
        let items = items.into_iter().map(|index| &world.items[index].id);
        let things = world.maps.iter().flat_map(|map| map.things.iter().map(|thing| thing.key(map)));
        Self(vec![
            (
                "Shops never entered",
                play.shops.iter().map(|it| view(&it.id, format!("buying/{}", it.id))).collect(),
            ),
            ("Items never bought or made", items.map(|id| goal(id, item(id), None)).collect()),
            ("Lines never said", lines),
            ("Never walked up to", things.map(|key| goal(&key, touched(), Some(id_number(&key)))).collect()),
            (
                "Quests never done",
                play.quests.iter().map(|it| goal(&it.id, cells::quest(&it.id), Some(DONE))).collect(),
            ),
            (
                "Perks never bought",
                play.perks.iter().map(|it| goal(&it.id, cells::perk(&it.id), None)).collect(),
            ),
            (
                "Never in the codex",
                play.codex.iter().map(|it| goal(&it.id, cells::codex(&it.id), None)).collect(),
            ),
            (
                "Never in the album",
                play.album.iter().map(|it| goal(&it.id, cells::earned(&it.id), None)).collect(),
            ),
        ])
    }

    /// Drops those that a game has reached now.
    pub fn note(&mut self, session: &Session) {
        for (_, goals) in &mut self.0 {
            goals.retain(|Goal { cell, value, .. }| {
                let now = session.value(cell);
                value.map_or(now == 0, |wanted| now != wanted)
            });
        }
    }

    pub fn missed(self) -> Vec<(&'static str, Vec<String>)> {
        self.0
            .into_iter()
            .map(|(kind, goals)| (kind, goals.into_iter().map(|goal| goal.id).collect()))
            .collect()
    }
}
