//! Role-playing on the screen: views, undo, saved games, the album and pictures.

use crate::player::{ESC, Player};
use crate::tales::{game_with, pack, reader, source};
use questling_author::book::source::Source;
use questling_core::platform::{Event, Key};

const MARKET: &str = "1\n[[MONEY;30]]\nThe square.\nRing. [2]\nHome. [3]\nAway. [4]\n[[SHOP;stall]]\n#\n\
    2\n[[KAMPF;A;2;0;1;0;40;40;0;0;0;ja;ja;3;3;3;Won.;3;Lost.]]\n#\n3\nAt home.\n#\n4\nFar away.\n#\n";
const WORLD: &str = r#"{"tactics": true,
    "items": [{"id": "pie", "name": "Pie", "price": 10, "use": {"heals": 1}}, {"id": "cap", "name": "Red cap", "start": 1, "wear": {"RS": 1}}],
    "shops": [{"id": "stall", "name": "Stall", "wares": [{"item": "pie", "stock": 2}]}],
    "pools": [{"id": "mana", "name": "Mana", "max": 9}],
    "abilities": [{"id": "bolt", "name": "Bolt", "cost": {"mana": 2}, "damage": 7}],
    "album": [{"id": "home", "name": "Sweet home", "ending": true, "sections": [3]}, {"id": "away", "name": "Gone", "ending": true, "sections": [4]}]}"#;

fn market() -> Source {
    source(MARKET, &[("world.json", WORLD)])
}

#[test]
fn a_purchase_is_undone_and_saved_like_any_step_and_escape_leaves_the_shop() {
    let mut player = reader(&market());
    player.click("Trade: Stall").click("Pie").sees("(1 left)").sees("0 D 2 S 0 H");
    player.keys("u").sees("(2 left)").sees("0 D 3 S 0 H").click("Pie");
    player.restart(|_| {}).keys("d11").sees("(1 left)").sees("0 D 2 S 0 H");
    player.keys(ESC).sees("The square.").keys(ESC).sees("Paused");
}

#[test]
fn a_spell_in_a_fight_is_undone_and_saved_with_its_cost() {
    let mut player = reader(&market());
    player.keys("11").click("Abilities").click("Bolt").sees("loses 7 life, and has 33");
    player.keys("u").click("Bolt").sees("has 33");
    player.restart(|_| {}).keys("d11").click("Abilities").click("Bolt").sees("has 26");
    player.click("Abilities").click("Bolt").click("Abilities").click("Bolt").sees("has 12");
    assert!(!player.shows("Abilities"), "1 mana is left");
}

#[test]
fn what_is_worn_shows_beside_the_text() {
    let mut player = reader(&market());
    player.sees("Mana").click("Items").click("Red cap").click("Put on").keys(ESC).sees("The square.");
    let has_it = (0..5).any(|_| player.keys("n").shows("Red cap"));
    assert!(has_it && player.shows("Worn"), "{}", player.0.text());
}

#[test]
fn the_album_outlasts_games_restarts_and_changes_to_the_book() {
    let mut player = reader(&market());
    player.click("Home.").sees("New in the album: Sweet home").keys("1").click("The end");
    player.restart(|_| {}).keys("d1").click("album").sees("Endings found: 1 of 2").sees("Sweet home");
    player.misses("Gone");
    let changed = WORLD.replace(r#""album": ["#, r#""album": [{"id": "new", "name": "New", "if": "X"}, "#);
    player.restart(|files| files.add("Tale.pack", pack(&source(MARKET, &[("world.json", &changed)]))));
    player.keys("d111").click("Away.").keys("1").click("The end");
    player.keys("d1").click("album").sees("Endings found: 2 of 2").sees("Achievements: 0 of 1");
}

#[test]
fn a_full_picture_keeps_its_shape_and_colours_and_a_palette_ends_with_its_book() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 2, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[0x11, 0x99, 0xEE].repeat(4)).unwrap();
    let mut book = source(
        "1\nHello.\n#\n",
        &[("world.json", r##"{"cover": "sky", "palette": {"background": "#412"}}"##)],
    );
    book.files.add("pictures/sky.png", png);
    let mut player = Player::start(game_with(pack(&book)));
    let colour_at = |player: &Player, x: usize| {
        let (pens, colours) = player.0.screen.pixels.shown();
        colours[usize::from(pens[100 * 640 + x])]
    };
    let usual = colour_at(&player, 0);
    player.keys("d1");
    assert_eq!([119, 120, 519, 520].map(|x| colour_at(&player, x)), [0, 0x1199EE, 0x1199EE, 0]);
    assert_eq!(colour_at(player.keys("x").sees("The cover."), 0), 0x441122);
    assert_eq!(colour_at(player.keys("111").click("The end"), 0), usual);
}

#[test]
fn a_shop_marks_what_cannot_be_bought_and_its_rows_stay_in_place() {
    let world = r#"{"items": [{"id": "pie", "name": "Pie", "price": 20, "summary": "Hot from the oven, and quite big."},
            {"id": "bun", "name": "Bun", "price": 5}],
        "shops": [{"id": "stall", "name": "Stall", "wares": [{"item": "pie"}, {"item": "bun", "stock": 1}]}]}"#;
    let mut player = reader(&source(MARKET, &[("world.json", world)]));
    let row_of_bun = |player: &Player| player.0.screen.find(b"Bun,").unwrap().1;
    let before = row_of_bun(player.click("Trade: Stall").sees("1  Pie, 2 S:"));
    assert_eq!(row_of_bun(player.keys("1").sees("Bought: Pie").sees("✗ Pie, 2 S (too dear)")), before);
    assert_eq!(row_of_bun(player.keys("2").sees("✗ Bun, 5 H (sold out)")), before);
    assert_eq!(row_of_bun(player.keys("2").sees("That is sold out.")), before);
}

#[test]
fn a_fight_shows_the_pool_and_costs_name_it() {
    let mut player = reader(&market());
    assert!((0..5).any(|_| player.keys("n").shows("2 Mana")));
    player.keys("11").click("Abilities").click("Bolt (2 Mana)");
    let text = player.0.text();
    assert!(text.lines().any(|row| row.split_whitespace().take(2).eq(["Mana", "7"])), "{text}");
    let long = WORLD.replace("Bolt", "Thunderbolt");
    reader(&source(MARKET, &[("world.json", &long)])).keys("11").click("Abilities").sees("Thunderbolt (2 M)");
}

#[test]
fn the_keys_reach_the_list_of_abilities_which_has_those_for_fights_too() {
    let world = WORLD
        .replace(r#""damage": 7}"#, r#""damage": 7, "summary": "Burns."}, {"id": "glow", "name": "Glow"}"#);
    let mut player = reader(&source(MARKET, &[("world.json", &world)]));
    // Past four choices and the panel's tabs.
    for key in [Key::DOWN; 6].into_iter().chain([Key::LEFT, Key::RIGHT, Key::RETURN]) {
        player.send(Event::Key(key));
    }
    player.sees(" Bolt, 2 Mana (in fights only): Burns.").sees("1  Glow").sees("2  Back");
}

#[test]
fn the_sheet_has_a_heading_for_each_list_that_has_something() {
    let mut player = reader(&market());
    player.keys("h").sees("Things").sees("Red cap");
    assert!(!player.shows("Journal") && !player.shows("Party"));
}

#[test]
fn a_long_list_shows_each_thing_that_the_hero_has_once() {
    let item = |number: usize| {
        let start = usize::from(!number.is_multiple_of(3));
        format!(
            r#"{{"id": "i{number}", "name": "Thing {number}.", "start": {start}, "use": {{"heals": 1}}}}"#
        )
    };
    let world = format!(r#"{{"items": [{}]}}"#, (0..60).map(item).collect::<Vec<_>>().join(","));
    let mut player = reader(&source("1\nHere.\nOn. [2]\n#\n2\nThere.\n#\n", &[("world.json", &world)]));
    player.click("Items");
    let owned: Vec<usize> = (0..60usize).filter(|number| !number.is_multiple_of(3)).collect();
    for page in owned.chunks(9) {
        let shown: Vec<usize> = (0..60).filter(|number| player.shows(&format!("Thing {number}."))).collect();
        assert_eq!((&shown[..], player.shows("More...")), (page, page.len() == 9));
        if page.len() == 9 {
            player.click("More...");
        }
    }
}
