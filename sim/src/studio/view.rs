//! Where the studio's controls lie, and how they look. They cover the preview's text.

use super::rows::Row;
use super::{Command, Studio};
use questling_author::book::compile::parts::Part;
use questling_author::book::screen::LISTS;
use questling_author::text::fold;
use questling_core::platform::colour::{BLACK, BLUE, GOLD, NIGHT, SKY, WHITE};
use questling_core::platform::{Canvas, Font, Rect};
use questling_core::text::icon;

const COLUMNS: u16 = 52;
const ROW_HEIGHT: u16 = 10;
/// Between the preview's chips and its buttons.
const TOP: u16 = 26;
const FIRST_ROW: u16 = TOP + 2 * ROW_HEIGHT + 4;
const ROWS: usize = 11;
const FOOTER: u16 = 187;
/// The columns of a row's eye and of its arrow, and where its name begins.
const EYE: u16 = 3;
const ARROW: u16 = 6;
const NAME: u16 = 8;

fn area(column: u16, y: u16, columns: u16) -> Rect {
    Rect { x: 8 * column, y, width: 8 * columns, height: ROW_HEIGHT - 1 }
}

impl Studio {
    fn word(&self, id: &str) -> String {
        self.draft.assets.word(&format!("studio.{id}"), &self.draft.language).into()
    }

    fn buttons(&self) -> Vec<(Rect, String, Command)> {
        let lists = (0..).zip(LISTS).map(|(place, list): (u16, &str)| {
            (
                area(13 * (place % 4), TOP + ROW_HEIGHT * (place / 4), 12),
                format!("{} {}", place + 1, self.word(list)),
                Command::List(place.into()),
            )
        });
        let footer = [
            (0, 11, "up", Command::Move(-1)),
            (12, 11, "down", Command::Move(1)),
            (24, 27, "usual", Command::Reset),
            (66, 14, "quit", Command::Quit),
        ];
        let paging = [
            (area(39, TOP + ROW_HEIGHT, 6), " ◄".into(), Command::Step(-(ROWS as isize))),
            (area(45, TOP + ROW_HEIGHT, 6), " ►".into(), Command::Step(ROWS as isize)),
        ];
        let paging = paging.into_iter().filter(|_| self.rows().len() > ROWS);
        lists
            .chain(footer.map(|(column, columns, word, command)| {
                (area(column, FOOTER, columns), self.word(word), command)
            }))
            .chain(paging)
            .collect()
    }

    /// The nearest row. Just above or below the list it is the next one, so that dragging scrolls.
    pub(super) fn row_at(&self, y: u16) -> usize {
        self.top.saturating_add_signed(
            (y as isize - FIRST_ROW as isize).div_euclid(ROW_HEIGHT as isize).clamp(-1, ROWS as isize),
        )
    }

    pub(super) fn command_at(&self, x: u16, y: u16) -> Option<Command> {
        let is_in = |rect: &Rect| {
            (rect.x..rect.x + rect.width).contains(&x) && (rect.y..=rect.y + rect.height).contains(&y)
        };
        let list = Rect { height: ROW_HEIGHT * ROWS as u16 - 1, ..area(0, FIRST_ROW, COLUMNS) };
        if !is_in(&list) {
            return self.buttons().into_iter().find(|(rect, ..)| is_in(rect)).map(|(.., command)| command);
        }
        let row = self.row_at(y);
        Some(match x / 8 {
            2..5 => Command::ToggleHidden(row),
            5..NAME => Command::ToggleFolded(row),
            _ => Command::Grab(row),
        })
    }

    pub(super) fn draw(&mut self) {
        self.selected = self.selected.min(self.rows().len().saturating_sub(1));
        self.top = self.top.clamp(self.selected.saturating_sub(ROWS - 1), self.selected);
        let mut screen = self.preview.screen.clone();
        let font = self.preview.app.text_font();
        screen.fill(&Rect { height: 144, ..area(0, TOP - 1, COLUMNS) }, NIGHT);
        screen.fill(&Rect { height: 15, ..area(0, FOOTER - 2, 80) }, NIGHT);
        for (rect, label, command) in self.buttons() {
            let (paper, ink) = if command == Command::List(self.list) { (SKY, BLACK) } else { (BLUE, WHITE) };
            screen.fill(&rect, paper);
            write(&mut screen, font, rect, ink, &label);
        }
        let mut y = FIRST_ROW;
        for (index, row) in self.rows().iter().enumerate().skip(self.top).take(ROWS) {
            self.draw_row(&mut screen, font, row, y, index == self.selected);
            y += ROW_HEIGHT;
        }
        let hint = if self.rows().is_empty() { "empty" } else { "hint" };
        write(
            &mut screen,
            font,
            area(0, FIRST_ROW + ROW_HEIGHT * ROWS as u16, COLUMNS - 1),
            SKY,
            &self.word(hint),
        );
        self.screen = screen;
    }

    fn draw_row(&self, canvas: &mut dyn Canvas, font: Font, row: &Row, y: u16, is_selected: bool) {
        let part = row.part;
        let is_hidden = self.arrangement().hides(&part.id);
        let (paper, ink) = match (is_selected, is_hidden) {
            (true, _) => (BLUE, GOLD),
            (false, true) => (BLACK, SKY),
            (false, false) => (BLACK, WHITE),
        };
        let arrow = if part.members.is_empty() {
            ""
        } else if self.unfolded.contains(&part.id) {
            "-"
        } else {
            "►"
        };
        let remark = self.remark(part);
        let remark_columns = remark.chars().count().min(24) as u16 + 1;
        let indent = if row.is_value { 2 } else { 0 };
        let name = area(NAME + indent, y, COLUMNS - 2 - NAME - indent - remark_columns);

        canvas.fill(&area(0, y, COLUMNS - 1), paper);
        write(canvas, font, area(0, y, 1), SKY, if row.is_value { "" } else { "░" });
        write(canvas, font, area(EYE - 1, y, 3), ink, if is_hidden { "(-)" } else { "(●)" });
        write(canvas, font, area(ARROW, y, 1), ink, arrow);
        let width = write(canvas, font, name, ink, &part.name);
        write(canvas, font, area(COLUMNS - 1 - remark_columns, y, remark_columns), SKY, &remark);
        if is_hidden && width > 0 {
            let strike_through = Rect { y: y + 4, width, height: 1, ..name };
            canvas.fill(&strike_through, ink);
        }
    }

    /// What stands at the right of a part's row.
    fn remark(&self, part: &Part) -> String {
        let hidden_values = part.members.iter().filter(|value| self.arrangement().hides(&value.id)).count();
        if self.arrangement().hides(&part.id) {
            self.word("hidden")
        } else if hidden_values > 0 {
            let counts = [hidden_values, part.members.len()];
            self.draft.assets.phrase("studio.some_hidden", &self.draft.language, &counts)
        } else if part.is_optional {
            self.word("if_present")
        } else {
            String::new()
        }
    }
}

/// As much of the text as fits. Returns its width.
fn write(canvas: &mut dyn Canvas, font: Font, rect: Rect, ink: u8, text: &str) -> u16 {
    let code = |character: char| {
        icon::code(character).map_or_else(|| fold(&character.to_string()).bytes, |code| vec![code])
    };
    let bytes: Vec<u8> = text.chars().flat_map(code).take((rect.width / 8).into()).collect();
    let width = 8 * bytes.len() as u16;
    if width > 0 {
        canvas.text(&Rect { y: rect.y + 1, width, height: 8, ..rect }, font, ink, &bytes);
    }
    width
}
