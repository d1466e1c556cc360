//! A Twine story on the screen.

use crate::player::{ESC, Player};
use crate::tales::{assets, game_with, pack};
use questling_author::book::source::Source;
use questling_author::book::write::read_and_pack;
use questling_author::files::Files;
use questling_author::report::{Report, Severity};

const STORY: &str = r#":: Start
<<set $coins += 1>>Coins: $coins. <<linkreplace "Dig">><<set $coins += 10>>Now $coins.<</linkreplace>>
<<textbox "$name" "Kim">>
[[On]]

:: On
Hello, $name. <<if $coins gt 5>>[[Buy|End]]<</if>>
[[End]]

:: End
Bye.
"#;

fn source(text: &str) -> Source {
    let mut files = Files::default();
    files.add("book.twee", text);
    Source { id: "tale".into(), label: "tale".into(), is_folder: true, files, ..Source::default() }
}

fn reader() -> Player {
    let mut player = Player::start(game_with(pack(&source(STORY))));
    player.keys("d11").sees("Coins: 1.");
    player
}

#[test]
fn a_story_shows_no_hero_and_undo_takes_back_what_a_link_has_done() {
    let mut player = reader();
    assert_eq!(player.0.text(), " tale\n Coins: 1. Dig\n 1  Dig\n 2  Type: Kim\n 3  On\n   Menu (Esc)\n");
    player.keys("1").sees("Coins: 1. Now 11.").keys("u").sees("Coins: 1. Dig").keys("3");
    player.sees("Hello, Kim.").misses("Buy");
}

#[test]
fn what_is_typed_can_be_cancelled_and_undone_and_is_saved() {
    let mut player = reader();
    player.keys("2").sees("Your answer").keys("No").keys(ESC).sees("Type: Kim").sees("Coins: 1.");
    player.keys("2Bob\n").sees("Type: Bob").keys("u").sees("Type: Kim").keys("2Ada Lovelace\n1");
    player.restart(|_| {}).keys("d11").sees("Coins: 1. Now 11.").keys("2").sees("Hello, Ada Lovelace.");
    player.keys(ESC).keys("l").sees("Turn 1 (automatic)").misses("Section");
}

#[test]
fn a_saved_game_goes_on_in_a_story_that_has_changed_and_does_nothing_twice() {
    let mut player = reader();
    let edited = format!(
        ":: A new one\nNew.\n\n{}",
        STORY.replace("Hello,", "<<set $coins to 0>><<if $coins is 11>>Rich<</if>> [[A new one]]")
    );
    player.keys("12").restart(|files| files.add("Tale.pack", pack(&source(&edited))));
    player.keys("d11").sees("Rich A new one Kim. Buy");
}

#[test]
fn a_passage_with_many_conditions_plays() {
    let branches: String =
        (0..120).map(|number| format!("<<if $a + 1 is {number}>>Number {number}.<</if>>")).collect();
    let story = format!(":: Start\n<<set $a to 99>>{branches}");
    Player::start(game_with(pack(&source(&story)))).keys("d11").sees("Number 100.");
}

#[test]
fn any_mixture_of_markup_is_read_or_refused() {
    let pieces = [
        "(if: $a)",
        "(else:)",
        "(set: $a to ",
        "(link: \"x\")",
        "(go-to: \"B\")",
        "(print: ",
        "(display: \"B\")",
        "[",
        "]",
        "[[",
        "]]",
        "[[B]]",
        "(",
        ")",
        "{",
        "}",
        "<<if $a>>",
        "<</if>>",
        "<<else>>",
        "<<set $a to ",
        "<<link \"x\" \"B\">>",
        "<</link>>",
        "<<",
        ">>",
        "<<textbox \"$a\" \"é\">>",
        "<<switch $a>>",
        "<<case 1>>",
        "<</switch>>",
        "$a",
        "_b",
        "__",
        "\"",
        "'",
        "`",
        "*",
        "//",
        "\\",
        "\n",
        " ",
        "é",
        "1",
        "+",
        "->",
        "|",
        "<b>",
        "&amp;",
        "@@",
        "/*",
        "it",
        "$a.b",
        "<<set $a to {b: [1]}>>",
        "<<run $a.b.push($a.b[0])>>",
        "<<for _b range $a.b>>",
        "<</for>>",
        "|b>",
        "(replace: ?b)",
        "(show: ?b)",
        ",",
    ];
    let (mut rng, mut packed) = (fastrand::Rng::with_seed(1), 0);
    for format in ["Harlowe", "SugarCube"].into_iter().cycle().take(1000) {
        let text: String = (0..rng.usize(..12)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let story = format!(":: StoryData\n{{\"format\": \"{format}\"}}\n:: Start\n{text}\n:: B\nb");
        let mut report = Report::default();
        let book = read_and_pack(&source(&story), assets(), "en", &mut report);
        assert_eq!(book.is_none(), report.worst() == Some(Severity::Fatal), "{story}");
        packed += usize::from(book.is_some());
    }
    assert!(packed > 200, "{packed}");
}

#[test]
fn a_short_story_that_would_grow_without_end_is_refused() {
    let hooks: String = (0..40).map(|n| format!("(replace: ?a{n})[|a{0}>[x]|a{0}>[x]]", n + 1)).collect();
    let loops = "<<for _i to 0; _i lt 99; _i++>>".repeat(5) + &"word ".repeat(9000) + &"<</for>>".repeat(5);
    let texts = [
        format!("|a0>[x]{hooks}"),
        format!("(set: $a to 1, {})", "$a's (it + it) to 1, ".repeat(60)),
        format!("<<set $a to [1]>><<= {}1{}>>", "$a.includes(".repeat(99), ")".repeat(99)),
        loops,
    ];
    for text in texts {
        let mut report = Report::default();
        assert!(read_and_pack(&source(&format!(":: Start\n{text}")), assets(), "en", &mut report).is_none());
        assert!(report.to_string().contains("limit"), "{report}");
    }
}

#[test]
fn nesting_without_end_is_refused() {
    let deep = ["[".repeat(5000), "(if: true)".repeat(5000), "(set: $a to (prompt: \"x\"))".repeat(2000)];
    let long =
        [format!("(print: {}1)", "-".repeat(5000)), format!("<<set $a to {}1>>", "1 ? 1 : ".repeat(5000))];
    for text in deep.into_iter().chain(long) {
        let mut report = Report::default();
        assert!(read_and_pack(&source(&format!(":: Start\n{text}")), assets(), "en", &mut report).is_none());
        assert!(report.to_string().contains("limit"), "{report}");
    }
}

#[test]
fn a_hero_shows_only_the_values_that_the_story_has() {
    let story = ":: StoryHero\nAda\nGE=12\nLeP=10\n\n:: Start\n[[On]]\n\n:: On\n<<set $H to 3>><<set $AT to 9>>[[Start]]\n";
    let mut player = Player::start(game_with(pack(&source(story))));
    let sheet = |player: &mut Player| {
        let text = player.keys("h").0.text();
        player.keys(ESC);
        text.lines().skip(1).filter_map(|row| row.split_whitespace().next()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(sheet(player.keys("d111")), "Ada Life Attributes Agility ►");
    assert_eq!(sheet(player.keys("1")), "Ada Life Money Attributes Agility Combat Attack ►");
}

/// A player at the start of a passage that can begin a fight.
fn facing_a_rat(passage: &str) -> Player {
    let mut story = source(&format!(
        ":: StoryHero\nAda\nLeP=99\nAT=19\nwuerfelTP=9\n\n:: Start\n{passage}\n\n:: End\nBye.\n"
    ));
    story
        .files
        .add("world.json", r#"{"creatures": [{"id": "rat", "name": "Rat", "life": 1, "AT": 1, "PA": 1}]}"#);
    story.files.add(
        "story.json",
        r#"{"storyVersion": 1, "fights": [{"id": "f", "creatures": [{"creature": "rat"}]}],
            "events": [{"id": "rat", "when": {"on": "gm"}, "gm": true, "do": [{"fight": "f"}]}]}"#,
    );
    let mut player = Player::start(game_with(pack(&story)));
    player.keys("d111");
    player
}

#[test]
fn a_fight_that_a_link_begins_also_ends_the_text_of_its_passage() {
    let mut player = facing_a_rat("A rat!\n<<link \"Kick\">><<event name \"rat\">><</link>>");
    player.sees("A rat!").click("Kick").click("Fight!").click("Fight it out").sees("Victory!").keys("1");
    player.sees("Kick").misses("A rat!");
}

#[test]
fn the_text_that_leads_into_a_fight_of_the_story_shows_only_before_it() {
    let mut player = facing_a_rat("A rat!<<event name \"rat\">>\n[[On->End]]");
    player.sees("A rat!").keys("1").click("Fight it out").sees("Victory!").keys("1");
    player.sees("1  On").misses("A rat!");
    player.keys("uuu").sees("A rat!");
}

#[test]
fn no_choice_of_a_passage_leads_past_a_fight_that_is_due() {
    let mut player =
        facing_a_rat("A rat!<<event name \"rat\">>\n<<link \"Shoo\">><<set $a to 1>><</link>>\n[[Run->End]]");
    assert!(!player.sees("1  Fight!").shows("Run") && !player.shows("Shoo"));
    player.keys("1").click("Fight it out").sees("Victory!").keys("1").sees("1  Shoo").sees("2  Run");
}
