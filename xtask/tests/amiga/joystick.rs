//! A joystick in the menus, and as the host of a night.

use crate::floppy;
use amiga_rig::disk::Disk;
use amiga_rig::input::{Input, Port, Switches};
use amiga_rig::machine::{Machine, Setup};
use questling_core::platform::{Button, Event, Key, Pad};
use xtask::rig::twins::Twins;
use xtask::rig::{GameDisk, Player, game_setup};

fn boot() -> Machine {
    Machine::boot(floppy(), game_setup()).unwrap()
}

fn hold(amiga: &mut Machine, switches: Switches) {
    amiga.queue(Input::Joystick(Port::Joystick, switches)).unwrap();
    amiga.input(Input::Frames(20)).unwrap();
}

#[test]
fn it_works_the_menus_as_on_the_host() {
    for is_pal in [true, false] {
        let mut twins = Twins::boot(floppy(), Setup { is_pal, ..game_setup() }).unwrap();
        let title = twins.amiga.frame();
        for button in [Button::Down, Button::Up, Button::Right, Button::Right, Button::Left, Button::Fire] {
            let before = twins.amiga.frame();
            twins.send(Event::Pad(Pad::JOYSTICK_PORT, button)).unwrap();
            assert!(twins.amiga.frame() != before, "{button:?}");
        }
        assert!(twins.amiga.frame() != title && !twins.host.text().contains("Statistics"));
    }
}

#[test]
fn it_hosts_a_night_by_pads_and_plays_for_a_team_whose_every_decimal_counts() -> anyhow::Result<()> {
    use Button::{Down, Fire, Left, Right, Up};
    let csv = "round,question,correct\nSums,Legs?,10\nSums,Cold?,-0.75\n";
    let drawer = xtask::samples::drawer_with_only(questling::AMIGA_PROGRAM, csv)?;
    let mut twins = Twins::boot(Disk::hard("", &drawer), game_setup())?;
    twins.type_keys("s3\n2Owls\nCats\n")?;
    let (host, other) = (Pad::JOYSTICK_PORT, Pad::KEYS[0]);
    let steps: [(Pad, &[Button], &str); 8] = [
        (host, &[Down, Down, Fire, Fire], "✓ The host's joystick"),
        (other, &[Up], "Legs?"),
        // 9.9 against 10.9.
        (host, &[Right, Right, Up, Down, Right, Right, Fire, Fire], "so far: 1 of 2"),
        (other, &[Up, Left, Right, Down, Up, Down, Right, Right, Down, Down], "so far: 2 of 2"),
        (host, &[Fire], "goes to Owls."),
        // .5 against -1.
        (host, &[Fire, Up, Down, Left, Up, Fire], "so far: 1 of 2"),
        (other, &[Left, Down, Up, Left, Down, Down], "so far: 2 of 2"),
        (host, &[Fire], "goes to Cats."),
    ];
    for (pad, buttons, text) in steps {
        buttons.iter().try_for_each(|&button| twins.send(Event::Pad(pad, button)).map(drop))?;
        assert!(twins.host.text().contains(text), "{text} doesn't show:\n{}", twins.host.text());
    }
    twins.type_keys("c")?;
    assert!(twins.host.text().contains("-1"));
    Ok(())
}

#[test]
fn holding_it_and_rolling_it_through_a_diagonal_is_one_press() {
    let (mut stick, mut keys, none) = (boot(), boot(), Switches::default());
    let right = Switches { right: true, ..none };
    for switches in [right, Switches { down: true, ..right }, Switches { down: true, ..none }, none] {
        hold(&mut stick, switches);
    }
    keys.send(Event::Key(Key::RIGHT), false).unwrap();
    assert!(stick.frame() == keys.frame() && stick.frame() != boot().frame());
}

#[test]
fn presses_and_keys_keep_their_order_while_the_game_is_busy() {
    let stick = |button| Event::Pad(Pad::JOYSTICK_PORT, button);
    let events = [stick(Button::Right), Event::Key(Key::DOWN), stick(Button::Right), Event::Key(Key::UP)];
    let (mut at_once, mut in_turn) = (boot(), boot());
    for event in events {
        at_once.post(event, false).unwrap();
        in_turn.send(event, false).unwrap();
    }
    at_once.run().unwrap();
    assert!(at_once.frame() == in_turn.frame());
}

#[test]
fn a_press_made_while_the_disk_is_read_is_dropped() {
    let (mut hasty, mut patient) = (boot(), boot());
    let fire = Event::Pad(Pad::JOYSTICK_PORT, Button::Fire);
    hasty.post(fire, false).unwrap();
    hasty.send(fire, false).unwrap();
    patient.send(fire, false).unwrap();
    assert!(hasty.frame() == patient.frame());
}

#[test]
fn nothing_but_the_joystick_port_wakes_the_game_and_only_while_it_is_in_front() {
    let (mut amiga, up) = (boot(), Switches { up: true, ..Switches::default() });
    let cycles = amiga.counts().cycles;
    amiga.queue(Input::Joystick(Port::Third, up)).unwrap();
    amiga.input(Input::Frames(500)).unwrap();
    amiga.cover_screen(true);
    hold(&mut amiga, up);
    assert!(amiga.counts().cycles == cycles && !amiga.has_parallel_port());
}
