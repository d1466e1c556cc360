//! What the site offers to start from, in each of its languages.

use anyhow::Result;
use questling_author::text::decode;
use rust_xlsxwriter::{Format, Workbook};

const COLUMN_WIDTHS: [u8; 8] = [56, 18, 18, 18, 18, 14, 14, 56];

/// The names of the files for one language.
pub struct Language {
    /// The spreadsheet, without its extension.
    pub sheet: &'static str,
    /// The sample book.
    pub book: &'static str,
}

pub const LANGUAGES: [Language; 2] = [
    Language { sheet: "Questions", book: "Lighthouse.txt" },
    Language { sheet: "Fragen", book: "Leuchtturm.txt" },
];

impl Language {
    /// The spreadsheet. Its cells are set to text, so that an answer such as 1/2 doesn't become a date.
    pub fn workbook(&self) -> Result<Vec<u8>> {
        let table = decode(&super::source(&format!("web/workshop/samples/{}.tsv", self.sheet))?);
        let (mut workbook, text) = (Workbook::new(), Format::new().set_num_format("@"));
        let sheet = workbook.add_worksheet().set_name(self.sheet)?.set_freeze_panes(1, 0)?;
        for (column, width) in (0..).zip(COLUMN_WIDTHS) {
            sheet.set_column_width(column, width)?.set_column_format(column, &text)?;
        }
        for (row, line) in (0..).zip(table.lines()) {
            let format = if row == 0 { text.clone().set_bold() } else { text.clone() };
            sheet.write_row_with_format(row, 0, line.split('\t'), &format)?;
        }
        Ok(workbook.save_to_buffer()?)
    }
}
