//! Whatever is done to a file, its reader gives a reason or something that works.

use crate::mangling::mangled;
use crate::tales::{self, assets};
use fastrand::Rng;
use questling_author::book::dump::Listing;
use questling_author::book::source::Source;
use questling_author::book::write::read_and_pack;
use questling_author::disk::ofs::{self, BLOCK_BYTES, at};
use questling_author::disk::{self, read};
use questling_author::files::Files;
use questling_author::pack::{Builder, bank, unpack};
use questling_author::questions::{self, Question};
use questling_author::report::{Place, Report, Severity};
use questling_core::pack::{DIRECTORY_OFFSET, MAX_CHUNK, Pack, following};

const SUGARCUBE: &str = r##":: StoryData
{"format": "SugarCube", "start": "Hall"}
:: Widgets [widget]
<<widget "say">>_args[0]<</widget>>
:: Hall [nobr] {"position": "1,2"}
<<set $bag to ["rope"], $hero to {life: 3, arms: [1, 2]}>><<run $bag.push("key")>><<say "Hi">>
<<for _item range $bag>><<link _item>><<run $bag.delete(_item)>><<replace "#a">>$bag.length<</replace>><</link>><</for>>
<span id="a">$hero.life</span><<cycle "$hat">><<option "cap">><<option "hood" 2>><</cycle>>
<<if $bag.includes("key") and def $hat>>[[On|End][$hero.arms[random(1)] += 1]]<<else>><<textbox "$name" "">><</if>>
:: End
<<for _i to 0; _i lt $hero.arms.length; _i++>><<= $hero.arms[_i]>><</for>>
"##;
const HARLOWE: &str = r#":: Start
(set: $bag to (a: "rope") + (a: "key"), $hero to (dm: "life", 3))|a>[Door] |b)[(set: $hero's life to it - 1)]
(for: each _item, ...$bag)[(link: _item)[(set: $bag to it - (a: _item))(show: ?b)]](click-replace: ?a)[(display: "End")]
(if: $bag contains "key" and visits < 3)[[[On->End]]](else:)[(cycling-link: bind $hat, "cap", "hood")]
:: End
{(print: $bag's last) (either: ...$bag)}
"#;
const HTML: &str = r#"<tw-storydata name="A &amp; B" startnode="1" format="SugarCube"><style>a {}</style><script></script>
<tw-passagedata pid="1" name="Hall" tags="nobr">&lt;&lt;set $a to &quot;é&quot;&gt;&gt;$a [[End]]</tw-passagedata>
<tw-passagedata pid="2" name="End" tags="">Out.</tw-passagedata></tw-storydata>"#;
const TMX: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="own.tsx"/><group><layer><data encoding="csv">1,1,2</data></layer></group>
<layer><properties><property name="if" value="X"/></properties><data encoding="base64">AAAAAAIAAIAAAAAA</data></layer>
<objectgroup><object class="entrance" x="0" y="0"/><object name="Door" gid="2" x="32" y="16" width="16" height="16">
<properties><property name="section" value="2"/></properties></object></objectgroup></map>"#;
const TSX: &str = r#"<tileset tilewidth="16" tileheight="16" margin="0" spacing="0"><image source="questling.png" trans="ff00ff"/>
<tile id="0"><properties><property name="winter" value="3"/></properties></tile><tile id="1" class="wall"/></tileset>"#;
const TMJ: &str = r#"{"width": 3, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [
{"firstgid": 1, "image": "questling.png", "tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "type": "grass"}]}],
"layers": [{"type": "tilelayer", "data": [1, 1, 1]}, {"type": "objectgroup", "objects": [
{"type": "party", "x": 0, "y": 0}, {"type": "foe", "x": 32, "y": 0},
{"name": "Urn", "gid": 2, "x": 16, "y": 16, "properties": [{"name": "life", "value": 3}]}]}]}"#;
const SCORE: &str = "tone flute volume 40 cycle 32 cycles 40 from 100 20 to 80 5\npart tune flute\n  c5 - e5 . g5 - e5 -\n\
    pattern first tune tune tune tune\nsong air speed 12 repeat first\n";
const WORLD: &str = r#"{"places": [{"id": "inn", "name": "Inn", "sections": [1], "music": "air"}],
"music": [{"id": "air", "file": "air.score"}], "pools": [{"id": "mana", "name": "Mana", "max": 5}], "levels": [5, 20],
"items": [{"id": "axe", "name": "Axe", "price": 20, "wield": {"AT": 1}}, {"id": "tea", "name": "Tea", "use": {"heals": "1d6"}}],
"recipes": [{"id": "brew", "needs": {"axe": 1}, "makes": "tea", "count": 2, "chance": 50}],
"abilities": [{"id": "zap", "name": "Zap", "cost": {"mana": 2}, "damage": 3}],
"shops": [{"id": "bar", "name": "Bar", "sections": [1], "pays": 50, "wares": [{"item": "axe", "stock": 2, "restock": 1}]}],
"conversations": [{"id": "chat", "label": "Chat", "sections": [1], "lines": [{"id": "a", "text": "Hi.", "replies": [{"text": "Bye."}]}]}],
"perks": [{"id": "grit", "name": "Grit", "cost": 1, "adds": {"life": 2}}],
"quests": [{"id": "out", "name": "Out", "steps": [{"id": "go", "text": "Go.", "sections": [2]}]}],
"maps": [{"id": "lane", "file": "lane.tmx", "place": "inn", "minutes": 30}], "battlefields": [{"id": "b1", "file": "pit.tmj"}]}"#;
const TABLE: &str = "kind;question;correct;wrong1;wrong2;round;points;difficulty;id\n\
    number;How high?;8849 m;;;Peaks;2;5;a\norder;Smallest first;1;20;300;Peaks;1;easy;b\n\
    open;Who?;Ada;;;People;3;2;c\nchoice;Which?;x;y;z;People;1;3;d\n";

/// Runs a trial so many times. It says whether the reader has accepted its file, which must be so at times.
fn trials(count: u64, trial: impl Fn(&mut Rng) -> bool) {
    let accepted = (0..count).filter(|&seed| trial(&mut Rng::with_seed(seed))).count() as u64;
    assert!((count / 50..count).contains(&accepted), "{accepted} of {count}");
}

/// A text that is mangled, or else has another number in one place, which leaves its syntax whole.
fn changed(text: &str, rng: &mut Rng) -> String {
    let digits: Vec<usize> =
        text.match_indices(|it: char| it.is_ascii_digit()).map(|(place, _)| place).collect();
    let Some(place) = rng.choice(digits).filter(|_| rng.bool()) else { return mangled(text, rng) };
    let number = rng.choice(["0", "-1", "9", "255", "65536", "2147483647", "1e99"]).unwrap();
    format!("{}{number}{}", &text[..place], &text[place + 1..])
}

/// Whether a book is accepted. If so, it must play some steps, and otherwise there must be a reason.
fn plays(source: &Source, rng: &mut Rng) -> bool {
    let mut report = Report::default();
    let read = read_and_pack(source, assets(), "en", &mut report);
    assert_eq!(read.is_none(), report.worst() == Some(Severity::Fatal), "{report}");
    let Some((book, _)) = read else { return false };
    let mut session = tales::session(&book, "en");
    session.begin(1).unwrap();
    for _ in 0..6 {
        let Some(choice) = rng.choice(session.choices()).filter(|_| !session.game.is_over) else { break };
        session.choose(&choice).unwrap();
    }
    true
}

fn story(name: &str, text: &str) -> Source {
    let mut source = Source::default();
    source.files.add(name, text);
    source
}

fn book() -> Source {
    let files =
        [("world.json", WORLD), ("lane.tmx", TMX), ("own.tsx", TSX), ("pit.tmj", TMJ), ("air.score", SCORE)];
    tales::source("1\nIn.\nOn. [2]\n#\n2\nOut.\n#\n", &files)
}

/// Tries a book with one of some files changed.
fn book_trials(count: u64, sound: &Source, names: &[&str]) {
    assert!(plays(sound, &mut Rng::with_seed(1)));
    trials(count, |rng| {
        let mut source = sound.clone();
        let file = source.files.0.get_mut(*rng.choice(names).unwrap()).unwrap();
        *file = changed(str::from_utf8(file).unwrap(), rng).into();
        plays(&source, rng)
    });
}

#[test]
fn twee_in_sugarcube() {
    book_trials(100, &story("book.twee", SUGARCUBE), &["book.twee"]);
}

#[test]
fn twee_in_harlowe() {
    book_trials(100, &story("book.twee", HARLOWE), &["book.twee"]);
}

#[test]
fn twines_html() {
    book_trials(100, &story("book.html", HTML), &["book.html"]);
}

#[test]
fn tileds_maps_and_tile_sets() {
    book_trials(100, &book(), &["lane.tmx", "own.tsx", "pit.tmj"]);
}

#[test]
fn a_world_and_its_score() {
    book_trials(100, &book(), &["world.json", "world.json", "air.score"]);
}

fn table(text: &str) -> (Vec<Question>, Report) {
    let mut report = Report::default();
    let read = questions::read::file("q.csv", text.as_bytes(), &mut report);
    (questions::check::pack(read, &mut report), report)
}

#[test]
fn a_table_of_all_kinds_comes_back_from_its_pack_or_has_a_message() {
    let brief = |all: &[Question]| {
        let mut lines =
            Vec::from_iter(all.iter().map(|it| format!("{:?} {} {}", it.kind, it.answers.len(), it.text)));
        lines.sort();
        lines
    };
    trials(300, |rng| {
        let (questions, report) = table(&changed(TABLE, rng));
        assert!(!questions.is_empty() || report.worst().is_some());
        if !questions.is_empty() {
            let back = unpack::questions(&Place::default(), &bank::build("Club", "", &questions)).unwrap();
            assert_eq!(brief(&back), brief(&questions));
        }
        report.worst().is_none()
    });
}

/// A pack in which one chunk has other bytes, and the checksum to match.
fn forged(pack: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (mut files, mut chunks, mut offset) = (Files::default(), Vec::new(), DIRECTORY_OFFSET);
    files.add("a", pack);
    while let Some(chunk) = (Pack { storage: &mut files, name: b"a" }).chunk(offset, &mut [0; MAX_CHUNK]) {
        chunks.extend((!chunk.is_empty()).then(|| (offset, chunk.to_vec())));
        offset = following(offset, chunk);
    }
    let (offset, mut chunk) = rng.choice(chunks).unwrap();
    for _ in 0..rng.usize(1..4) {
        let place = rng.usize(..chunk.len());
        chunk[place] = [0, 1, 255, rng.u8(..)][rng.usize(..4)];
    }
    let mut builder = Builder::new(0);
    builder.bytes = pack.into();
    builder.replace(offset, &chunk);
    builder.bytes
}

#[test]
fn a_pack_whose_checksums_hold() {
    let (of_book, of_questions) = (tales::pack(&book()), bank::build("Club", "", &table(TABLE).0));
    trials(300, |rng| {
        if rng.bool() {
            Listing::of(&forged(&of_book, rng)).is_ok_and(|listing| listing.faults == 0)
        } else {
            let read = unpack::questions(&Place::default(), &forged(&of_questions, rng));
            read.inspect(|questions| _ = questions::export::csv(questions)).is_ok()
        }
    });
}

#[test]
fn a_floppy_whose_checksums_hold() {
    let mut drawer = Files::default();
    drawer.add("Slot1", include_bytes!("../fixtures/v1/Slot"));
    drawer.add("Long.pack", vec![7; 40_000]);
    let sound = disk::floppy(drawer).unwrap();
    let is_structure =
        |block: &ofs::Block| [ofs::kind::HEADER, ofs::kind::LIST].contains(&ofs::long(block, at::TYPE));
    let blocks: Vec<usize> =
        (0..ofs::BLOCKS).filter(|&number| is_structure(&sound.as_chunks().0[number])).collect();
    let count = read::files(&sound).unwrap().len();
    trials(300, |rng| {
        let mut image = sound.clone();
        for _ in 0..rng.usize(1..12) {
            let [block, other] = [(); 2].map(|()| *rng.choice(&blocks).unwrap());
            let value = [0, other as u32, rng.u32(..2000), u32::MAX][rng.usize(..4)];
            crate::floppies::edit(&mut image, block, 4 * rng.usize(..BLOCK_BYTES / 4), &value.to_be_bytes());
        }
        let is_kept = disk::keep(&mut Files::default(), &image).is_ok();
        let files = read::files(&image).unwrap_or_default();
        assert!(files.iter().map(|file| file.bytes.len()).sum::<usize>() <= image.len());
        is_kept && files.len() == count
    });
}
