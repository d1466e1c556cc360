//! Reads a battlefield: where the two sides start, and its props.

use super::art::{Art, Palettes};
use super::model::{Field, Prop};
use super::plan::{Piece, Stacks, is_marker, number};
use crate::book::story::texts::Texts;
use crate::text::excerpt;
use crate::tiled::{self, Fault, Object, fault};
use questling_core::rules::book::board::{COLUMNS, FIELD_ROWS};
use questling_core::rules::book::combat::MAX_PROPS;

const MAX_TILES: usize = 40;

pub fn field(id: String, map: &tiled::Map, palettes: &Palettes, texts: &Texts) -> Result<Field, Fault> {
    if map.width > COLUMNS.into() || map.height > FIELD_ROWS.into() {
        let cause = format!(
            "it has {} by {} cells, and a battlefield's limit is {COLUMNS} by {FIELD_ROWS}",
            map.width, map.height
        );
        return Err(fault(&map.place, cause, "resize it"));
    }
    let (mut party, mut foes, mut props) = (Vec::new(), Vec::new(), Vec::new());
    let stacks = Stacks::of(map, palettes, texts, &mut |object, piece| {
        if is_marker(object, "party") {
            party.extend(&object.cells);
        } else if is_marker(object, "foe") {
            foes.extend(&object.cells);
        } else if is_marker(object, "prop") || object.properties.get("life").is_some() {
            props.push(prop(object, piece, palettes, texts)?);
        } else {
            return Ok(Some(piece));
        }
        Ok(None)
    })?;
    let field = Field { id, plan: stacks.plan(MAX_TILES)?, party, foes, props };
    for (class, cells) in [("party", &field.party), ("foe", &field.foes)] {
        if cells.is_empty() {
            let fix = format!("add an object of the class {class} where they start");
            return Err(fault(&map.place, format!("the battlefield has no cell for the {class}"), fix));
        }
    }
    if field.props.len() > MAX_PROPS {
        let cause = format!("the battlefield has more than the limit of {MAX_PROPS} props");
        return Err(fault(&map.place, cause, "paint those that needn't break as tiles"));
    }
    let all: Vec<_> =
        field.party.iter().chain(&field.foes).chain(field.props.iter().map(|it| &it.square)).collect();
    let is_unfit =
        |&(place, &&square): &(usize, _)| !field.plan.may_be_free(square) || all[..place].contains(&&square);
    if let Some((_, (x, y))) = all.iter().enumerate().find(is_unfit) {
        let cause = format!("a fighter or a prop is to stand in the cell {x}, {y}, which blocks or is taken");
        return Err(fault(&map.place, cause, "move it to a free cell"));
    }
    Ok(field)
}

fn prop(object: &Object, piece: Piece, palettes: &Palettes, texts: &Texts) -> Result<Prop, Fault> {
    let Some(life) = number(object, "life", 10_000)?.filter(|&life| life > 0 && !object.name.is_empty())
    else {
        let cause = format!("the prop {} needs a name and a \"life\" above 0", excerpt(&object.name));
        return Err(fault(&object.place, cause, "give it both"));
    };
    let figure = piece.art.map(|[art, ..]| art).or_else(|| Art::stock("crate", palettes));
    Ok(Prop {
        name: texts.name_at(&object.name, &object.place),
        square: object.cells[0],
        life,
        armour: number(object, "armour", 100)?.unwrap_or(0),
        figure: figure.unwrap_or_else(Art::blank),
    })
}
