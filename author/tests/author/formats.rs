//! Every kind of question file, and the ways in which people save them.

use crate::made::ods;
use crate::{brief, load};
use questling_author::questions::export;

const MEANT: [&str; 2] = ["Wie groß ist ½ von 5? *2,5|007|1/2", "Wale sind Fische. *Falsch|Wahr"];
const TABLE: &str =
    "Frage;A;B;C;D;Lösung\nWie groß ist ½ von 5?;007;2,5;1/2;;B\nWale sind Fische.;Wahr;Falsch;;;2\n";

#[track_caller]
fn reads_as_meant(name: &str, bytes: impl AsRef<[u8]>) {
    let (questions, report) = load(name, bytes);
    assert_eq!((brief(&questions), report), (MEANT.map(String::from).into(), String::new()));
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    reads_as_meant("q.csv", TABLE);
    reads_as_meant("q.csv", encoding_rs::WINDOWS_1252.encode(&TABLE.replace('\n', "\r\n")).0);
    reads_as_meant("q.txt", utf16(&format!("\u{FEFF}{}", TABLE.replace(';', "\t"))));
    reads_as_meant("q.csv", format!("\u{FEFF}Unser Quiz;;\n\n{}", TABLE.replace('\n', "\r;;;\r")));
    reads_as_meant("q.csv", TABLE.replace("Frage;A", " FRAGE ;a").replace(";B\n", ";b\n"));
    reads_as_meant(
        "q.csv",
        "Wrong 2,CORRECT,question,wrong1\n007,\"2,5\",Wie groß ist ½ von 5?,1/2\n,Falsch,Wale sind Fische.,Wahr",
    );
}

#[test]
fn kahoots_sheet_has_its_headings_in_row_8() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write(1, 1, "Quiz template").unwrap();
    let headings = "Question - max 120 characters;Answer 1 - max 75 characters;Answer 2 - max 75 characters;\
        Answer 3 - max 75 characters;Answer 4 - max 75 characters;Time limit (sec) – 5, 10;Correct answer(s) - choose at least one";
    sheet.write_row(7, 1, headings.split(';')).unwrap();
    for (row, line) in (8..).zip(TABLE.lines().skip(1)) {
        sheet.write_row(row, 1, line.split(';').take(5)).unwrap().write_row(row, 6, [20, 2]).unwrap();
    }
    sheet.write_column(8, 0, 1..20).unwrap();
    reads_as_meant("q.xlsx", book.save_to_buffer().unwrap());
}

/// The table as a spreadsheet, with more rows after it.
fn opendocument(more: &str) -> Vec<u8> {
    let cell = |text: &str| match text {
        "" => "<table:table-cell/>".to_owned(),
        _ => format!(
            "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
        ),
    };
    let row = |line: &str| {
        format!("<table:table-row>{}</table:table-row>", line.split(';').map(cell).collect::<String>())
    };
    ods("", &(TABLE.lines().map(row).collect::<String>() + more))
}

#[test]
fn an_opendocument_sheet_may_end_in_empty_rows_but_not_in_a_far_cell() {
    let far = |last| {
        opendocument(&format!(
            r#"<table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="1000"/></table:table-row><table:table-row><table:table-cell table:number-columns-repeated="999"/>{last}</table:table-row>"#
        ))
    };
    reads_as_meant("q.ods", opendocument(""));
    reads_as_meant("q.ods", far(""));
    let (_, report) = load("q.ods", far(r#"<table:table-cell office:value="1"/>"#));
    assert!(report.contains("more than the limit of 10000000 cells"), "{report}");
}

#[test]
fn an_old_workbook_that_is_cut_short_is_refused() {
    for length in [8, 512, 600, 2048] {
        let mut bytes = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec();
        bytes.resize(length, 9);
        let (questions, report) = load("q.xls", bytes);
        assert!(questions.is_empty() && report.contains("can't be read"), "{report}");
    }
}

#[test]
fn the_text_formats() {
    reads_as_meant(
        "q.json",
        r#"{"results":[{"question":"Wie gro&szlig; ist &frac12; von 5?","correct_answer":"2,5","incorrect_answers":["007","1\/2"]},
        {"difficulty":"hard","question":"Wale sind Fische.","correct_answer":"Falsch","incorrect_answers":["Wahr"]}]}"#,
    );
    reads_as_meant(
        "q",
        "#Q Wie groß ist\n½ von 5?\n^ 2,5\nA 007\nB 2,5\nC 1/2\n\n#Q Wale sind Fische.\n^ Falsch\nA Wahr\nB Falsch",
    );
    reads_as_meant(
        "q.txt",
        "Wie groß ist ½ von 5?\nA. 007\nB. 2,5\nC. 1/2\nANSWER: B\nWale sind Fische.\na) Wahr\nb) Falsch\nanswer: b",
    );
    reads_as_meant(
        "q.txt",
        "// Ours\n::1:: Wie groß ist ½ von 5? {\n~007#No\n=2,5\n~1/2}\n\nWale sind Fische.{~Wahr =Falsch}",
    );
}

#[test]
fn three_difficulties_spread_over_the_five() {
    let (questions, _) =
        load("q.csv", "Frage;Richtig;Falsch;Stufe\nA;x;y;Leicht\nB;x;y;mittel\nC;x;y;SCHWER\nD;x;y;");
    assert_eq!(questions.iter().map(|question| question.level()).collect::<Vec<_>>(), [1, 3, 5, 3]);
}

#[test]
fn our_csv_runs_no_formula_and_reads_back_unchanged() {
    let (questions, _) = load("q.txt", "=SUM(A1), \"or\" not?\nA) +1\nB) '-2\nC) @x\nD) 'tis\nANSWER: A");
    let written = export::csv(&questions).unwrap();
    assert!(written.ends_with(b"\n,,,\"'=SUM(A1), \"\"or\"\" not?\",'+1,''-2,'@x,'tis,\n"));
    assert_eq!(brief(&load("q.csv", written).0), brief(&questions));
}

#[test]
fn no_mangled_file_makes_a_reader_panic() {
    let sources = [
        TABLE,
        "Q {=a ~b}\n\n::t::R {T}",
        "#Q x\n^ a\nA a\nB b",
        "Q\nA) a\nB) b\nANSWER: A",
        r#"[{"correct_answer":"ä"}]"#,
        r#"{"quiz":[{"q":"ä<sup>2</sup>","options":{"a":"x","b":"y","c":"A and B"},"answer":2}]}"#,
        "Frage,option0,option1,Lösung\n\"ä\nö\",A) x,B) 10⁴,1\n",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut bytes = rng.choice(sources).unwrap().as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let (at, from) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
            let piece = bytes[from..].iter().take(rng.usize(1..6)).copied().collect::<Vec<u8>>();
            bytes.splice(at..(at + rng.usize(..3)).min(bytes.len()), piece);
        }
        let (questions, report) = load("q.txt", &bytes);
        assert!(!questions.is_empty() || !report.is_empty(), "{}", bytes.escape_ascii());
    }
}
