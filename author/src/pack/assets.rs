//! The game's own pack: palette, fonts, words, pictures, sounds and cards.

use super::card::Card;
use super::picture::Indexed;
use super::{Builder, Fields, shapes, sound};
use crate::assets::Assets;
use crate::text::fold;
use anyhow::{Context, Result, ensure};
use questling_assets::fonts;
use questling_core::bytes::id;
use questling_core::pack::picture::Picture;
use questling_core::pack::{assets, dice, picture, sound::SOUNDS};
use questling_core::text::{icon, words};

/// The game's pictures, in the order in which they are read.
const PICTURES: [&[Picture]; 3] =
    [&[picture::TITLE, picture::MASCOT, picture::TROPHY], &picture::HOST, &picture::PLAYERS];

/// The whole pack. `cards` gives the cards of a language.
pub fn build(assets: &Assets, cards: impl Fn(&str) -> Vec<Card>) -> Result<Vec<u8>> {
    let pictures: Vec<&Picture> = PICTURES.into_iter().flatten().collect();
    let mut pack = Builder::new(6 + 2 * assets.languages.len() + pictures.len());
    pack.listed(assets::PALETTE, assets.theme.map(u16::to_be_bytes).as_flattened());
    pack.listed(assets::TEXT_FONT, &Indexed::read(fonts::TEXT, &[0x000, 0xFFF])?.glyphs());
    pack.listed(assets::HEADING_FONT, &Indexed::read(fonts::HEADING, &[0x000, 0xFFF])?.glyphs());
    pack.listed(SOUNDS, &sound::chunk()?);
    let words_id = |tag: &str| id(format!("words/{tag}").as_bytes());
    let mut list = Fields::default();
    for tag in &assets.languages {
        list.text(tag.as_bytes()).text(&encode(assets.word("language_name", tag))?).u32(words_id(tag));
    }
    pack.listed(assets::LANGUAGES, &list.0);
    let add_picture = |pack: &mut Builder, wanted: &&Picture| -> Result<()> {
        let found = assets.pictures.iter().find(|(name, _)| id(name.as_bytes()) == wanted.id);
        let (_, picture) = found.context("one of the game's pictures is missing")?;
        let offset = pack.picture(&picture.scaled([wanted.width, wanted.height]));
        pack.list(wanted.id, offset);
        Ok(())
    };
    // A start reads the title's picture, and then goes on to its language's words.
    add_picture(&mut pack, &pictures[0])?;
    for tag in &assets.languages {
        let offset = pack.chunks(&language(assets, tag).with_context(|| format!("in the words for {tag}"))?);
        pack.list(words_id(tag), offset);
    }
    pack.listed(dice::DICE, &dice_chunk()?);
    pictures[1..].iter().try_for_each(|picture| add_picture(&mut pack, picture))?;
    for tag in &assets.languages {
        let mut directory = Fields::default();
        for card in cards(tag) {
            let offset = pack.chunk(&card.chunk.0);
            directory.u32(card.number.into()).u32(offset);
        }
        pack.listed(words_id(tag).wrapping_add(1), &directory.0);
    }
    Ok(pack.finish())
}

fn dice_chunk() -> Result<Vec<u8>> {
    let mut chunk = Vec::new();
    for strip in dice::Body::ALL.into_iter().flat_map(|body| shapes::die(body).strips()) {
        chunk.extend(u16::try_from(strip.len())?.to_be_bytes());
        chunk.extend(strip);
    }
    ensure!(chunk.len() <= dice::MAX_BYTES, "the dice take {} bytes, of {}", chunk.len(), dice::MAX_BYTES);
    Ok(chunk)
}

/// The id in `words.csv` of one of the core's words: `too_late` for `TooLate`.
pub fn word_id(name: &str) -> String {
    let mut id = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !id.is_empty() {
            id.push('_');
        }
        id.extend(letter.to_lowercase());
    }
    id
}

/// The chunks of a language's words.
pub fn language(assets: &Assets, tag: &str) -> Result<Vec<Vec<u8>>> {
    let chunk = |part: &words::Part| {
        let mut chunk = Fields::default();
        chunk.u32(words::FINGERPRINT);
        for id in words::NAMES[part.words.clone()].iter().map(|name| word_id(name)) {
            ensure!(assets.words.contains_key(&id), "{id} is missing");
            chunk.text(&encode(assets.word(&id, tag)).context(id)?);
        }
        ensure!(chunk.0.len() <= part.bytes.len(), "the words take more than {} bytes", part.bytes.len());
        Ok(chunk.0)
    };
    words::PARTS.iter().map(chunk).collect()
}

/// A word as the core reads it. `{1}` to `{4}` are placeholders, and `&` stands before a hotkey.
pub fn encode(mut text: &str) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    while let Some(character) = text.chars().next() {
        let mut length = character.len_utf8();
        match (text.as_bytes(), icon::code(character)) {
            ([b'{', digit @ b'1'..=b'4', b'}', ..], _) => {
                out.push(digit - b'0');
                length = 3;
            }
            ([b'&', ..], _) => out.push(words::HOTKEY),
            (_, Some(code)) => out.push(code),
            _ => {
                let folded = fold(&text[..length]);
                ensure!(folded.lost.is_empty(), "the Amiga can't show {character}");
                out.extend(folded.bytes);
            }
        }
        text = &text[length..];
    }
    ensure!(out.len() <= 255, "it is longer than 255 characters");
    Ok(out)
}

#[test]
fn no_word_of_the_core_has_a_placeholder_that_it_cannot_fill() {
    let assets = Assets::built_in().unwrap();
    for id in words::NAMES.iter().map(|name| word_id(name)) {
        for text in assets.words[&id].values() {
            assert!(!encode(text).unwrap().contains(&b'{'), "{id}: {text}");
        }
    }
}
