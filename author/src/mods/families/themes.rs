//! The eight colours.

use crate::image::colour::{self, Rgb, from_12_bits, to_12_bits};
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::{Access, Fields};
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use crate::report::Problem;
use crate::text::{did_you_mean, excerpt};
use questling_core::platform::Palette;
use questling_core::platform::colour::{BLACK, BLUE, GOLD, GREEN, NIGHT, RED, SKY, WHITE};
use serde_json::Value;

/// For each pen, the tokens that set it. The first that a theme has counts.
const TOKENS: [&[&str]; 8] = [
    &["bg_deep"],
    &["text", "text_bright"],
    &["border_dark"],
    &["text_dim", "border_hi", "border", "text_mute", "border_soft"],
    &["success"],
    &["danger", "accent_enemy"],
    &["bg_button", "bg_panel_hi", "bg_panel", "bg_mid", "bg_hover"],
    &["gold", "accent", "warning", "accent_player"],
];
const LEAST_CONTRAST: f64 = 4.5;
/// For the colours that mark short texts, which is a warning only.
const LEAST_FOR_ACCENTS: f64 = 3.0;
/// The pens of text, each with the pen of its background.
const TEXTS: [(u8, u8); 2] = [(WHITE, NIGHT), (WHITE, BLUE)];
const ACCENTS: [(u8, u8); 8] = [
    (WHITE, BLACK),
    (SKY, NIGHT),
    (GOLD, NIGHT),
    (GOLD, BLUE),
    (GREEN, NIGHT),
    (RED, NIGHT),
    (BLACK, GREEN),
    (BLACK, RED),
];

const SCHEMA: Schema = Schema {
    name: "themes",
    folder: "content/assets/themes",
    about: "The game's eight colours. Of several themes the last one shows, and the game's own is `default`. A token is a name for one of the colours. Its value is `{ \"kind\": \"colour\", \"value\": \"#rrggbb\" }`, and its `kind` may be left out. If a theme gives several tokens for one colour, the one that comes first in this table is used.

| Colour of | Tokens |
|---|---|
| The background | `bg_deep` |
| Text | `text`, `text_bright` |
| Shadows, and sunken areas | `border_dark` |
| Edges, and quiet text | `text_dim`, `border_hi`, `border`, `text_mute`, `border_soft` |
| What is right | `success` |
| What is wrong | `danger`, `accent_enemy` |
| Buttons and bars | `bg_button`, `bg_panel_hi`, `bg_panel`, `bg_mid`, `bg_hover` |
| Headings, and the marked button | `gold`, `accent`, `warning`, `accent_player` |

A theme is rejected if one of its `contrast_pairs`, or text on the background or on a button, has a contrast below 4.5, as written or in the Amiga's 12-bit colours. The other colours get a warning below 3.",
    fields: &[
        field("tokens", Type::Object, "Its colours. The others stay").required().example(
            r##"{ "bg_deep": { "kind": "colour", "value": "#112211" }, "bg_button": { "kind": "colour", "value": "#335533" } }"##,
        ),
        field("contrast_pairs", Type::List, "Each has the colours `text` and `background`")
            .example(r##"[{ "text": "#eeeeee", "background": "#112211" }]"##),
    ],
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    built_in: |_| vec![("default".into(), Fields::from_iter([("tokens".into(), Fields::new().into())]))],
    verify,
    // Only one theme shows.
    exclusive_key: |_| Some(String::new()),
    apply,
    ..Family::DEFAULT
};

fn rgb(value: &Value) -> Option<Rgb> {
    colour::parse(value.as_str()?)
}

fn colours(fields: &Fields, usual: &Palette) -> [Rgb; 8] {
    let own = |pen: usize| TOKENS[pen].iter().find_map(|&token| rgb(&fields.get("tokens")?[token]["value"]));
    std::array::from_fn(|pen| own(pen).unwrap_or(from_12_bits(usual[pen])))
}

/// How bright a colour looks, from 0 to 1, as WCAG defines it.
fn luminance(colour: Rgb) -> f64 {
    let [red, green, blue] = colour.map(|part| {
        let part = f64::from(part) / 255.0;
        if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) }
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// WCAG's ratio.
fn contrast(pair: [Rgb; 2]) -> f64 {
    let [first, second] = pair.map(|colour| luminance(colour) + 0.05);
    first.max(second) / first.min(second)
}

fn check_contrast(what: &str, pair: [Rgb; 2], least: f64, check: &mut Check) {
    let on_amiga = pair.map(|colour| from_12_bits(to_12_bits(colour)));
    let ratios = [(contrast(pair), ""), (contrast(on_amiga), " in the Amiga's 12-bit colours")];
    let Some((ratio, how)) = ratios.into_iter().find(|(ratio, _)| *ratio < least) else { return };
    let rounded_down = (ratio * 100.0).floor() / 100.0;
    let cause = format!("{what} has a contrast of {rounded_down:.2}{how}, and needs {least}");
    let fix = "make one lighter, or the other darker";
    if least < LEAST_CONTRAST {
        check.add(Code::LowContrast.warning(cause, fix));
    } else {
        check.add(Code::LowContrast.error(cause, fix));
    }
}

fn check_token(token: &str, value: &Value) -> Result<(), Problem> {
    let known = || TOKENS.into_iter().flatten().copied();
    if known().all(|name| name != token) {
        let cause = format!("the token {} is not used", excerpt(token));
        return Err(Code::UnknownToken.warning(cause, did_you_mean(token, known(), "remove it")));
    }
    let is_colour = value.get("kind").is_none_or(|kind| kind == "colour" || kind == "color");
    if !is_colour || rgb(&value["value"]).is_none() {
        let fix = "write it like { \"kind\": \"colour\", \"value\": \"#12131a\" }";
        return Err(Code::BadValue.error(format!("the token {token} is no colour"), fix));
    }
    Ok(())
}

fn verify(check: &mut Check) {
    for (token, value) in check.fields.get("tokens").and_then(Value::as_object).into_iter().flatten() {
        if let Err(problem) = check_token(token, value) {
            check.add(problem);
        }
    }
    for pair in check.fields.list("contrast_pairs") {
        let (text, background) = (&pair["text"], &pair["background"]);
        if let Some(colours) = rgb(text).zip(rgb(background)) {
            check_contrast(&format!("{text} on {background}"), colours.into(), LEAST_CONTRAST, check);
        } else {
            let fix = "give it \"text\" and \"background\" like \"#12131a\"";
            check.add(Code::BadValue.error("a contrast pair is malformed", fix));
        }
    }
    let colours = colours(check.fields, &check.base.assets.palette);
    for (pairs, least) in [(&TEXTS[..], LEAST_CONTRAST), (&ACCENTS[..], LEAST_FOR_ACCENTS)] {
        for &(text, background) in pairs {
            let (text, background) = (usize::from(text), usize::from(background));
            let what = format!("{} on {}", TOKENS[text][0], TOKENS[background][0]);
            check_contrast(&what, [colours[text], colours[background]], least, check);
        }
    }
}

fn apply(entries: &[&Entry], build: &mut Build) {
    let assets = &mut build.content.assets;
    for entry in entries.iter().filter(|entry| !entry.is_removed) {
        assets.theme = colours(&entry.fields, &assets.palette).map(to_12_bits);
    }
}
