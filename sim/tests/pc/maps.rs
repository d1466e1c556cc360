//! Walking on the screen: keys, a joystick, a click, undo and saved games.

use crate::player::Player;
use crate::tales::{pack, reader, source};
use questling_author::book::source::Source;
use questling_core::platform::{Button, Event, Key, Pad};

/// A lane of five cells: a sign, the entrance, two cells with these tiles, and a door.
fn lane(third: u8, fourth: u8) -> Source {
    let map = format!(
        r#"<map orientation="orthogonal" width="5" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="questling.tsj"/>
        <layer width="5" height="1"><data encoding="csv">1,1,{third},{fourth},1</data></layer>
        <objectgroup><object class="entrance" x="16" y="0"/></objectgroup></map>"#
    );
    let world = r#"{"maps": [{"id": "lane", "name": "Lane", "file": "lane.tmx", "sections": [1], "objects": [
        {"name": "A signpost", "x": 0, "y": 0, "tell": "It points east."},
        {"name": "A door", "x": 4, "y": 0, "section": 2}]}]}"#;
    source(
        "1\nOutside.\n#\n2\nInside.\nHome. [3]\n#\n3\nHome.\n#\n",
        &[("world.json", world), ("lane.tmx", &map)],
    )
}

const GRASS: u8 = 1;
const WALL: u8 = 15;

fn beside_the_door() -> Player {
    let mut player = reader(&lane(GRASS, GRASS));
    player.click("Walk: Lane").sees("A signpost");
    player.send(Event::Key(Key::RIGHT)).send(Event::Key(Key::RIGHT)).sees("A door");
    player
}

#[test]
fn undo_takes_a_door_back_with_the_walk_that_led_to_it() {
    beside_the_door().send(Event::Key(Key::RIGHT)).sees("Inside.").keys("u").sees("A signpost");
}

#[test]
fn a_joystick_walks() {
    let mut player = beside_the_door();
    player.send(Event::Pad(Pad::JOYSTICK_PORT, Button::Right)).sees("Inside.");
}

#[test]
fn a_click_walks_to_its_cell() {
    let mut player = reader(&lane(GRASS, GRASS));
    // The five cells are in the middle of 13 by 9.
    player.click("Walk: Lane").send(Event::Click(280, 88));
    (0..6).for_each(|_| _ = player.send(Event::Frames(2)));
    player.sees("Inside.");
}

#[test]
fn a_saved_game_keeps_its_cell_unless_that_has_become_a_wall() {
    beside_the_door().restart(|_| {}).keys("d11").sees("A door");
    let walled = pack(&lane(GRASS, WALL));
    beside_the_door().restart(|files| files.add("Tale.pack", walled)).keys("d11").sees("A signpost");
}

/// A book that begins with an ambush on a battlefield.
fn ambush(foe: &str) -> Player {
    let yard = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="questling.tsj"/>
        <layer width="3" height="1"><data encoding="csv">1,1,1</data></layer>
        <objectgroup><object class="party" x="0" y="0"/><object class="foe" x="32" y="0"/></objectgroup></map>"#;
    let world = r#"{"creatures": [{"id": "wolf", "name": "Wolf", "life": 30}],
        "battlefields": [{"id": "b1", "file": "yard.tmx"}]}"#;
    let story = r#"{"storyVersion": 1,
        "fights": [{"id": "f", "battlefield": "b1", "foesBegin": true, "creatures": [{"creature": "wolf", "count": 1}]}],
        "events": [{"id": "e", "when": {"on": "start"}, "do": [{"fight": "f"}]}]}"#;
    let world = world.replace("Wolf", foe);
    let files = [("world.json", &*world), ("story.json", story), ("yard.tmx", yard)];
    reader(&source("1\nOutside.\nOn. [2]\n#\n2\nHome.\n#\n", &files))
}

#[test]
fn a_name_of_sixteen_letters_is_whole_beside_a_battlefield() {
    ambush("Sergeant at Arms").click("Fight!").sees("Steps left").sees("Sergeant at Arms 30");
}

#[test]
fn an_ambush_follows_a_moment_after_its_battlefield_even_if_a_menu_comes_between() {
    for between in ["", "\x1b\x1b"] {
        let mut player = ambush("Wolf");
        player.0.app.animate();
        player.click("Fight!").sees("Steps left").keys(between);
        player.misses("Wolf attacks");
        (0..20).for_each(|_| _ = player.send(Event::Tick(1)));
        player.sees("Wolf attacks").sees("Round 1");
        assert!(!player.0.app.wants_ticks());
    }
}
