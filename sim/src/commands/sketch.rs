//! A map or a battlefield in characters, for the terminal.

use questling_core::rules::book::adventure::{Game, Layout};
use questling_core::rules::book::board::{Spot, Traits};
use std::collections::BTreeMap;

/// `@` is the hero, `a` an ally, `f` a foe and `o` a prop; `#` is a wall, `~` anything else that blocks, and `?` a
/// goal. Columns and rows are numbered.
pub fn sketch(game: &Game) -> String {
    let (board, mut figures) = (game.board(), BTreeMap::<Spot, char>::new());
    if game.layout == Layout::Fight {
        game.figures(&mut |figure| {
            let sign = if figure.is_prop {
                'o'
            } else if figure.is_foe {
                'f'
            } else {
                'a'
            };
            figures.insert(figure.spot, sign);
        });
    }
    figures.insert(game.position(), '@');
    let sign = |spot: Spot| match board.kind(spot).traits {
        traits if traits.contains(Traits::BLOCKS | Traits::ACTS) => '?',
        traits if traits.contains(Traits::HIDES) => '#',
        traits if traits.contains(Traits::BLOCKS) => '~',
        _ => '.',
    };
    let columns = 0..board.stride - 1;
    let mut text = format!("   {}\n", columns.clone().map(|x| (x % 10).to_string()).collect::<String>());
    for y in 0..board.rows.into() {
        let spots = columns.clone().map(|x| board.spot(x, y));
        let row: String =
            spots.map(|spot| figures.get(&spot).copied().unwrap_or_else(|| sign(spot))).collect();
        text += &format!("{y:2} {row}\n");
    }
    text
}
