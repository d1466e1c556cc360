//! Workbooks are read as the spreadsheet shows them.

use crate::made::ods;
use crate::{load, reads};
use questling_author::questions::export;
use rust_xlsxwriter::{Format, FormatScript, Formula, Workbook, Worksheet};

/// A question whose answers `fill` writes into the second and third cell of its row.
fn xlsx(heading: &str, fill: impl Fn(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, [heading, "correct", "wrong1", "wrong2"]).unwrap();
    sheet.write_row(1, 0, ["Q?", "x", "y"]).unwrap();
    fill(sheet);
    book.save_to_buffer().unwrap()
}

#[test]
fn a_number_shows_in_its_format() {
    for (heading, number, code, shown) in [
        ("question", 2.0, "0%", "200%"),
        ("question", 42.0, "0000", "0042"),
        ("question", 6650.0, "#,##0\" km\"", "6,650 km"),
        ("question", 0.75, "# ?/?", "3/4"),
        ("question", 300_000.0, "0.0E+00", "3.0E+05"),
        ("question", 5.0, "[$£-809]#,##0.00", "£5.00"),
        ("Frage", 1234.5, "#,##0.00\" Mio.\"", "1.234,50 Mio."),
    ] {
        let format = Format::new().set_num_format(code);
        let file = xlsx(heading, |sheet| _ = sheet.write_with_format(1, 1, number, &format).unwrap());
        reads("q.xlsx", file, &[&format!("Q? *{shown}|y")], "");
    }
}

#[test]
fn raised_text_is_kept_and_struck_text_is_named() {
    let with = |format: Format| {
        xlsx("question", |sheet| {
            sheet.write_rich_string(1, 1, &[(&Format::new(), "a & 10"), (&format, "5")]).unwrap();
            sheet.write(1, 2, "a & 105 ").unwrap();
        })
    };
    reads(
        "q.xlsx",
        with(Format::new().set_font_script(FormatScript::Superscript)),
        &["Q? *a & 10^5|a & 105"],
        "",
    );
    let (_, report) = load("q.xlsx", with(Format::new().set_font_strikethrough()));
    assert!(report.contains("\"5\" is struck out"), "{report}");
}

#[test]
fn a_formula_without_its_result_is_named() {
    let with = |formula: Formula| xlsx("question", |sheet| _ = sheet.write(1, 3, formula.clone()).unwrap());
    reads("q.xlsx", with(Formula::new("=3*3").set_result("9")), &["Q? *x|9|y"], "");
    reads("q.xlsx", with(Formula::new("=3*3")), &["Q? *x|0|y"], "under \"wrong2\" has not been calculated");
}

#[test]
fn the_names_of_several_sheets_are_imported_as_categories_and_rounds() {
    let mut book = Workbook::new();
    for name in ["Sky", "Sea"] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 0, ["question", "correct"]).unwrap().write_row(1, 0, [name, "Yes"]).unwrap();
    }
    let csv = export::csv(&load("q.xlsx", book.save_to_buffer().unwrap()).0).unwrap();
    assert!(csv.ends_with(b"\n,Sky,,Sky,Yes,No,,,,Sky\n,Sea,,Sea,Yes,No,,,,Sea\n"), "{}", csv.escape_ascii());
}

#[test]
fn an_opendocument_sheet_reads_as_it_shows() {
    let cell = |attributes, text| {
        format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    };
    let text = |text| cell("office:value-type=\"string\"", text);
    let rows = [
        ["question", "correct", "wrong1", "wrong2"].map(text).concat(),
        text("Is 7<text:span text:style-name=\"T1\">2</text:span> odd?")
            + &cell("office:value-type=\"percentage\" office:value=\"1\"", "100 %")
            + &text("No")
            + "<table:table-cell table:formula=\"of:=1+1\"/>",
    ];
    let file = ods(
        r#"<style:style style:name="T1"><style:text-properties style:text-position="33% 58%"/></style:style>"#,
        &rows.map(|row| format!("<table:table-row>{row}</table:table-row>")).concat(),
    );
    reads("q.ods", file, &["Is 7² odd? *100 %|No"], "has not been calculated, and gives nothing");
}

/// `formats.xls` has two sheets, with the formats `0%`, `000` and `#,##0" km"`, and a raised digit.
#[test]
fn an_old_workbook_keeps_its_number_formats_and_warns_of_raised_text() {
    let meant = ["Share? *100%|003|50%", "Is 32 far? *6,650 km|12"];
    reads("q.xls", include_bytes!("formats.xls"), &meant, "superscripts");
}
