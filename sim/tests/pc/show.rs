//! The show, played with pads.

use crate::player::{ESC, EVERYTHING, Player, files, questions};
use crate::shell::Shell;
use questling::headless::Screen;
use questling_core::platform::Button::{self, Down, Fire, Left, Right, Up};
use questling_core::platform::{Event, Io, Key, Pad};
use questling_core::text::icon;

impl Player {
    /// From the title to the first question of a short show.
    fn start_show(&mut self, players: u8) -> &mut Self {
        self.keys("s41");
        (1..=players).for_each(|number| _ = self.pad(number, &[Fire]));
        self.pad(1, &[Fire]).sees("Round 1 of").keys(" ")
    }

    /// Presses the direction in which a text lies.
    fn choose(&mut self, number: u8, text: &str) -> &mut Self {
        let (x, y) = self.sees(text).0.screen.find(text.as_bytes()).unwrap();
        let direction = match y {
            ..94 => Up,
            122.. => Down,
            _ if x < 320 => Left,
            _ => Right,
        };
        self.pad(number, &[direction])
    }

    /// Lets the time run, with nobody pressing anything.
    fn wait_for(&mut self, text: &str) -> &mut Self {
        for _ in 0..400 {
            if self.shows(text) {
                return self;
            }
            self.send(Event::Tick(500));
        }
        self.sees(text)
    }

    /// The row under the players' names.
    fn points(&mut self) -> String {
        self.0.text().lines().last().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn all_answer_unseen_and_the_quicker_wins_more() {
    let after = |first: &str| {
        let mut player = Player::with(50);
        player.start_show(3).choose(2, first);
        player
    };
    assert!(after("Aye").0.screen == after("Nay").0.screen);
    let mut player = after("Aye");
    player.send(Event::Frames(500)).choose(1, "Aye").choose(3, "Nix").sees("Well...");
    player.misses("✓");
    assert_eq!(player.keys("  ").sees("done!").points(), "+150 +250 0");
    assert!(player.shows("Nix") && !player.shows("Nay"));
    assert_eq!(player.keys(" ").sees("A note.").points(), "150 250 0");
}

#[test]
fn the_first_to_buzz_answers_alone_and_a_miss_costs_and_lets_the_others_try() {
    let mut player = Player::with(50);
    player.start_show(2).choose(1, "Aye").choose(2, "Aye").wait_for("Buzz!");
    player.pad(2, &[Left]).choose(1, "Aye").choose(2, "Nay").keys(" ");
    assert_eq!(player.points(), "250 -100");
    player.keys(" ").pad(2, &[Fire]).sees("Buzz!").pad(1, &[Fire]).choose(1, "Aye").keys(" ");
    assert_eq!(player.points(), "+200 150");
}

#[test]
fn the_last_picks_the_topic_and_wins_double_and_the_final_is_a_wager() {
    let mut player = Player::with(50);
    player.start_show(2).choose(1, "Aye").wait_for("Owl, pick a topic!");
    player.choose(1, "Birds").sees("pick a topic").choose(2, "Fish").sees("of Fish at");
    assert_eq!(player.choose(2, "Aye").choose(1, "Nay").keys("  ").points(), "250 +500");
    player.wait_for("How much do you stake on").choose(1, "Everything").choose(2, "Half");
    assert_eq!(player.choose(1, "Aye").choose(2, "Nay").keys("  ").points(), "+250 -250");
    player.wait_for("Rematch").sees("Fox wins!").pad(2, &[Fire]).sees("Round 1 of");
    player
        .keys(ESC)
        .keys("c")
        .restart(|_| {})
        .keys("hs")
        .sees("High scores: Show")
        .sees("500 in 19 questions");
}

#[test]
fn a_number_and_an_order_are_entered_unseen_and_classic_deals_neither() {
    let numbers: String = (0..3).map(|number| format!("Guess {number}?,42,,,,number\n")).collect();
    let orders: String = (0..3).map(|number| format!("Sort {number}!,One,Two,Three,Four,order\n")).collect();
    let pack = files(&format!("question,correct,wrong1,wrong2,wrong3,kind\n{numbers}{orders}"));
    let after = |presses: &[Button]| {
        let mut player = Player::start(pack.clone());
        player.start_show(2).wait_for("Guess").pad(1, presses);
        player
    };
    assert!(after(&[Left, Left, Right, Down]).0.screen == after(&[Up, Right, Up, Up]).0.screen);
    assert_eq!(after(&[Left, Left, Right]).points(), "● 0");
    assert_eq!(after(&[Left, Left, Right, Down]).points(), "●● 0");
    assert_eq!(after(&[Left, Left, Down, Up]).points(), "0 0");
    after(&[Fire, Fire]).sees("Paused");
    let mut player = after(&[Left, Left, Right, Down, Fire]);
    assert_eq!(
        player.pad(2, &[Right, Right, Down, Down]).keys("  ").sees("40").sees("42").points(),
        "+200 0"
    );

    let mut player = Player::start(pack.clone());
    player.start_show(2).sees("Sort").choose(1, "One").choose(1, "Two").choose(1, "Three");
    assert_eq!(player.choose(2, "Two").choose(2, "One").choose(2, "Three").keys("  ").points(), "+250 0");

    Player::start(pack.clone()).keys("s1").sees("No topic is chosen");
    Player::start(pack).keys("s3\n").sees("Questions: 6");
}

#[test]
fn a_name_keeps_its_level_and_a_child_wins_double() {
    let mut player = Player::with(50);
    player.keys("s41").pad(1, &[Fire, Right]).sees("Fire: new").pad(1, &[Fire]).keys("Kim\n").pad(1, &[Up]);
    player
        .sees("Kim")
        .sees("child")
        .restart(|_| {})
        .keys("s41")
        .pad(7, &[Up, Right])
        .sees("Kim")
        .sees("child");
    assert_eq!(player.sees("W A S D").keys("\n ").choose(7, "Aye").keys("  ").points(), "+400");
    player.restart(|_| {}).keys("s2110").sees("Kim child").keys("\n").click("Aye").sees("Right, Kim! ");
}

#[test]
fn a_new_name_gets_the_level_of_its_seat() {
    let mut player = Player::with(50);
    player.keys("s41").pad(1, &[Fire, Up, Right]).sees("child").pad(1, &[Fire]).sees("Level: child");
    player.keys("Kim\n").sees("Kim").sees("child");
    // The way to "new name" now leads past Kim.
    player.restart(|_| {}).keys("s41").pad(1, &[Fire, Up, Up, Right]).sees("child").pad(1, &[Right, Fire]);
    player.keys("Bo\n").sees("Bo").sees("expert");
}

#[test]
fn the_buttons_of_the_lobby_are_for_whoever_has_pressed_last() {
    let mut player = Player::with(50);
    player.keys("s41").pad(7, &[Up]).pad(8, &[Up]).sees("Return or player 1's fire");
    assert!(!player.shows("► name"), "there are no names to go through");
    let mark = |player: &Player| player.0.screen.find(&[icon::RIGHT]).unwrap().0 / 8;
    assert_eq!(mark(&player), 15);
    assert_eq!(mark(player.pad(7, &[Right])), 2);
    player.keys("3").sees("Name of player 1").keys("Kim\n").sees("► name").keys("5").sees("Owl");
    player.misses("Kim");
}

#[test]
fn a_switch_that_is_off_has_an_empty_box() {
    Player::with(50).keys("s4").sees("☐ Amiga: a joystick").keys("j").sees("✓ Amiga: a joystick");
}

#[test]
fn a_pad_that_drops_out_pauses_the_show_and_its_clock() {
    let mut player = Player::with(50);
    player
        .start_show(2)
        .send(Event::PadLost(Pad(5)))
        .sees("Aye")
        .send(Event::PadLost(Pad(1)))
        .sees("Owl's gamepad");
    assert!(!player.send(Event::Tick(600)).shows("Aye") && !player.0.app.wants_frames());
    assert_eq!(player.pad(1, &[Fire]).choose(1, "Aye").choose(2, "Aye").keys("  ").points(), "+250 +250");
}

#[test]
fn firing_twice_pauses_where_fire_has_nothing_else_to_do() {
    let mut player = Player::with(50);
    player.start_show(2).sees("fire twice").pad(1, &[Fire]).pad(2, &[Fire]).send(Event::Frames(51));
    player.pad(2, &[Fire]).choose(2, "Aye").pad(2, &[Fire]).sees("Aye").pad(2, &[Fire]).sees("Paused");
    assert_eq!(player.pad(1, &[Fire]).choose(1, "Aye").keys("  ").points(), "+244 +244");

    player.wait_for("Buzz!").pad(1, &[Fire]).pad(2, &[Fire, Fire]).sees("Aye");
    player.0.app.animate();
    player.pad(1, &[Fire, Fire]).pad(2, &[Down, Fire]).sees("Paused");
    player.send(Event::Frames(50)).pad(1, &[Down, Fire]).sees("Statistics");
}

#[test]
fn a_joystick_works_the_menus_and_a_mouse_plays_a_show() {
    let mut player = Player::with(50);
    player.pad(1, &[Fire, Down, Down, Down, Fire]).sees("How long").pad(1, &[Fire]);
    player.click("Join by mouse").click("Start").click("Everyone answers").click("Aye").keys("  ");
    assert_eq!(player.points(), "+200");
}

#[test]
fn a_picture_has_the_colours_until_its_answer_is_revealed() {
    let rows: String = (0..5).map(|number| format!("Who {number}?,Aye,Nay,face.bmp\n")).collect();
    let shell = Shell::with(&[("a.csv", &format!("question,correct,wrong1,picture\n{rows}"))]);
    shell.write("face.bmp", include_bytes!("../../../assets/pictures/title.bmp"));
    assert!(shell.run("disk --only a.csv --out a.adf", 0).1.contains("5 with a picture"));
    let mut player = Player::start(shell.floppy("a.adf"));
    let usual = player.0.screen.pixels.palette;
    let screen = &player.start_show(1).sees("Who").0.screen.pixels;
    assert!(screen.palette[..3] == usual[..3] && screen.palette != usual);
    let is_in_picture = |place: usize| place % 640 < 320 && (12..108).contains(&(place / 640));
    assert!(screen.pens.iter().enumerate().all(|(place, &pen)| pen < 3 || is_in_picture(place)));
    assert_eq!(player.keys(ESC).0.screen.pixels.palette, usual);
    assert_eq!(player.keys("p").pad(1, &[Left]).keys(" ").0.screen.pixels.palette, usual);
}

#[test]
fn a_picture_stands_as_the_question_in_a_file_and_in_a_mod() {
    let rows: String = (0..5).map(|number| format!("face.bmp,Aye {number},Nay\n")).collect();
    let manifest = r#"{"id": "faces", "name": "Faces", "version": "1.0.0", "game_version": "0.1.0", "content_types": ["questions"]}"#;
    let table = "faces/content/questions/a.csv";
    let shell =
        Shell::with(&[("faces/mod.json", manifest), (table, &format!("picture,answer,wrong\n{rows}"))]);
    shell.write("faces/content/questions/face.bmp", include_bytes!("../../../assets/pictures/title.bmp"));
    for (source, floppy) in [(table, "a.adf"), ("faces", "b.adf")] {
        shell.run(&format!("disk --only {source} --out {floppy}"), 0);
        Player::start(shell.floppy(floppy)).start_show(1).sees("Aye").sees("Nay");
    }
}

#[test]
fn a_mod_brings_every_kind_into_the_game() {
    let rows: String = (0..5).map(|number| format!("Who {number}?,{number},,art/face.bmp\n")).collect();
    let shell = Shell::with(&[
        (
            "faces/mod.json",
            r#"{"id": "faces", "name": "Faces", "version": "1.0.0", "game_version": "0.1.0", "content_types": ["questions"]}"#,
        ),
        ("faces/content/questions/a.csv", &format!("question,correct,wrong1,picture\n{rows}")),
    ]);
    shell.write("faces/content/questions/art/face.bmp", include_bytes!("../../../assets/pictures/title.bmp"));
    shell.run("disk --only faces --strict --out a.adf", 0);
    let mut player = Player::start(shell.floppy("a.adf"));
    let usual = player.0.screen.pixels.palette;
    assert!(player.start_show(1).sees("Who").sees("◄7 ▲8 ►9 ▼0").0.screen.pixels.palette != usual);
    player.pad(1, &[Left, Up, Left, Up]).sees("Fox ●●");
}

#[test]
fn random_shows_reach_the_podium_with_every_screen_whole_and_nothing_clipped() {
    let longest = |length: usize| "wide-words-here! ".repeat(30)[..length - 1].to_owned();
    let long: String = (0..30)
        .map(|n| {
            format!(
                "{n:02}{}!,{}a,{}b,{}c,{}!\n",
                longest(278),
                longest(70),
                longest(70),
                longest(70),
                longest(200)
            )
        })
        .collect();
    let games = [
        EVERYTHING.clone(),
        files(&format!("question,correct,wrong1,wrong2,note\n{long}")),
        files(&questions("Q", 0..7, &[2])),
    ];
    for seed in 0..6 {
        let (mut player, mut rng) =
            (Player::start(games[seed % 3].clone()), fastrand::Rng::with_seed(seed as u64));
        player.keys(["s41", "ls41"][seed % 2]);
        let pads = [6, 6, 1, 3, 2, 5][seed];
        (0..pads).for_each(|pad| _ = player.send(Event::Pad(Pad(pad), Up)));
        player.keys("\n");
        for step in 0.. {
            let game = &mut player
                .send(match rng.u8(..10) {
                    0..3 => Event::Frames(rng.u16(..120)),
                    3 => Event::Key(Key(b'x')),
                    _ => Event::Pad(Pad(rng.u8(..pads)), Button::ALL[rng.usize(..5)]),
                })
                .0;
            let mut whole = Screen::default();
            game.app.redraw(&mut Io::silent(&mut whole, &mut game.storage));
            let is_whole = whole.pixels.pens == game.screen.pixels.pens;
            assert_eq!(
                (is_whole, game.app.take_clipped()),
                (true, None),
                "seed {seed}, step {step}:\n{}",
                game.text()
            );
            if player.shows("Play on") || player.shows("Weiterspielen") {
                player.keys("\n");
            }
            if player.shows("Rematch") || player.shows("Revanche") {
                break;
            }
            assert!(step < 3000, "seed {seed} doesn't end:\n{}", player.0.text());
        }
    }
}
