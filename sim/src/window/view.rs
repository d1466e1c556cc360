//! Shows the picture as large as the window allows, with the Amiga's tall pixels.

use super::strip;
use crate::framebuffer::{Framebuffer, widened};
use anyhow::{Result, anyhow};
use questling_core::platform::{HEIGHT, WIDTH};
use softbuffer::{Context, SoftBufferError, Surface};
use std::num::NonZeroU32;
use std::rc::Rc;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

const ROWS: u16 = strip::ROWS + HEIGHT;

pub struct View {
    window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
}

/// Where the menu strip and the picture lie in the window.
pub struct Layout {
    left: f64,
    top: f64,
    scale: f64,
}

impl Layout {
    fn new(width: u32, height: u32) -> Self {
        let (width, height, columns, rows) =
            (f64::from(width), f64::from(height), f64::from(WIDTH), 2.0 * f64::from(ROWS));
        let scale = (width / columns).min(height / rows);
        Self { left: (width - scale * columns) / 2.0, top: (height - scale * rows) / 2.0, scale }
    }

    pub fn column(&self, x: f64) -> Option<u16> {
        let column = (x + 0.5 - self.left) / self.scale;
        (0.0..WIDTH.into()).contains(&column).then_some(column as u16)
    }

    /// Counted from the top of the menu strip.
    pub fn row(&self, y: f64) -> Option<u16> {
        let row = (y + 0.5 - self.top) / self.scale / 2.0;
        (0.0..ROWS.into()).contains(&row).then_some(row as u16)
    }
}

fn failure(error: SoftBufferError) -> anyhow::Error {
    anyhow!("can't draw in the window: {error}")
}

impl View {
    pub fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Questling")
            .with_inner_size(LogicalSize::new(2 * WIDTH, 4 * ROWS))
            .with_min_inner_size(LogicalSize::new(WIDTH, 2 * ROWS));
        let window = Rc::new(event_loop.create_window(attributes)?);
        let surface =
            Surface::new(&Context::new(window.clone()).map_err(failure)?, window.clone()).map_err(failure)?;
        Ok(Self { window, surface })
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn switch_full_screen(&self) {
        self.window
            .set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
    }

    pub fn layout(&self) -> Layout {
        Layout::new(self.window.inner_size().width, self.window.inner_size().height)
    }

    pub fn show(&mut self, strip: &Framebuffer, screen: &Framebuffer) -> Result<()> {
        let (size, layout, (pens, colours)) = (self.window.inner_size(), self.layout(), screen.shown());
        let usual = screen.palette.map(widened);
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        self.surface.resize(width, height).map_err(failure)?;
        let of_strip = strip.pens.chunks(WIDTH.into()).map(|row| (row, &usual[..]));
        let rows: Vec<_> = of_strip.chain(pens.chunks(WIDTH.into()).map(|row| (row, &colours[..]))).collect();
        let columns: Vec<Option<u16>> = (0..size.width).map(|x| layout.column(x.into())).collect();
        let mut buffer = self.surface.buffer_mut().map_err(failure)?;
        for (y, line) in (0..).zip(buffer.chunks_mut(columns.len())) {
            let row = layout.row(y.into()).map(|row| rows[usize::from(row)]);
            for (pixel, &column) in line.iter_mut().zip(&columns) {
                *pixel = row
                    .zip(column)
                    .map_or(0, |((row, colours), column)| colours[usize::from(row[usize::from(column)])]);
            }
        }
        buffer.present().map_err(failure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_window_has_bars_at_its_sides() {
        let layout = Layout::new(1480, 844);
        assert_eq!([99.0, 100.0, 1379.0, 1380.0].map(|x| layout.column(x)), [None, Some(0), Some(639), None]);
        assert_eq!([0.0, 4.0, 843.0].map(|y| layout.row(y)), [Some(0), Some(1), Some(210)]);
    }
}
