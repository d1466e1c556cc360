//! Questions and their pictures, which a slow machine reads while the screen before them shows.

use crate::player::Player;
use crate::shell::Shell;
use questling_author::files::Files;
use questling_core::platform::{Button, Event, Key, Pad};

const PICTURES: [&[u8]; 3] = [
    include_bytes!("../../../assets/pictures/title.bmp"),
    include_bytes!("../../../assets/pictures/trophy.bmp"),
    include_bytes!("../../../assets/pictures/mascot.bmp"),
];
const TO_NIGHT: &str = "s3\n1Owls\n";
const TO_SHOW: &str = "s41";

/// Twelve questions. Three of each four have a picture, which is not that of the one before.
fn floppy() -> Files {
    let row =
        |number: usize| format!("Who {number}?,Aye,Nay,{}\n", ["0.bmp", "1.bmp", "2.bmp", ""][number % 4]);
    let rows: String = (0..12).map(row).collect();
    let shell = Shell::with(&[("a.csv", &format!("question,correct,wrong1,picture\n{rows}"))]);
    for (number, bytes) in PICTURES.iter().enumerate() {
        shell.write(&format!("{number}.bmp"), bytes);
    }
    shell.run("disk --only a.csv --out a.adf", 0);
    shell.floppy("a.adf")
}

fn random_event(start: &str, rng: &mut fastrand::Rng) -> Event {
    let keys = b"\r\r\r\r\r\r112bs\x1b";
    match rng.u8(..10) {
        0..4 if start == TO_SHOW => Event::Pad(Pad::JOYSTICK_PORT, Button::ALL[rng.usize(..5)]),
        4..9 if start == TO_SHOW => Event::Tick(rng.u16(1..40)),
        _ if start == TO_SHOW => Event::Key(Key::RETURN),
        _ => Event::Key(Key(keys[rng.usize(..keys.len())])),
    }
}

#[test]
fn however_much_has_been_read_ahead_the_screens_are_the_same() {
    let floppy = floppy();
    for start in [TO_NIGHT, TO_SHOW] {
        let mut pictures_seen = 0;
        for seed in 0..8 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let [mut plain, mut ahead] = [(); 2].map(|()| Player::start(floppy.clone()));
            let usual = plain.0.screen.pixels.palette;
            plain.keys(start);
            ahead.keys(start);
            for step in 0..150 {
                for _ in 0..rng.u8(..12) {
                    ahead.0.with(|app, io| app.work_ahead(io));
                }
                let event = random_event(start, &mut rng);
                let screen = &plain.send(event).0.screen.pixels;
                assert!(ahead.send(event).0.screen.pixels == *screen, "{start:?}, seed {seed}, step {step}");
                pictures_seen += usize::from(screen.palette != usual);
            }
        }
        assert!(pictures_seen > 100, "{start:?} showed a picture only {pictures_seen} times");
    }
}

#[test]
fn a_damaged_picture_is_told_of_when_its_question_comes_and_that_is_asked_without_it() {
    let mut floppy = floppy();
    let sound =
        Player::start(floppy.clone()).keys(TO_NIGHT).keys("1\n\n").sees("Who 1?").0.screen.pixels.clone();
    let pack = floppy.0.get_mut("a.pack").unwrap();
    // The second picture is the trophy. Its colours stand before its strips.
    let colours: Vec<u8> = sound.palette[3..].iter().flat_map(|colour| colour.to_be_bytes()).collect();
    for place in 0..pack.len() - 100 {
        if pack[place..].starts_with(&colours) {
            pack[place + 20] ^= 1;
        }
    }
    let mut player = Player::start(floppy);
    let usual = player.0.screen.pixels.palette;
    player.keys(TO_NIGHT).0.with(|app, io| while app.work_ahead(io) {});
    player.keys("1\n").sees("Who 0?").keys("\n").sees("a.pack").keys("\n").sees("Who 1?").sees("Aye");
    assert_eq!(player.0.screen.pixels.palette, usual);
}
