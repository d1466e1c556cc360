//! The window's keys, clicks and time, as the core's events.

use super::strip::{self, Strip};
use super::view::Layout;
use questling_core::platform::{Event, Input, Key, RawEvent};
use questling_core::text::is_printable;
use std::collections::VecDeque;
use std::convert::Infallible;
use std::time::{Duration, Instant};
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::{Key as Logical, NamedKey};

const TICK: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Queue {
    /// The clicks' times count from here.
    first_click: Option<Instant>,
    events: VecDeque<RawEvent>,
    /// Counted from the top of the menu strip.
    pointer: Option<(u16, u16)>,
    /// Up to when the time has been counted, while the clock runs.
    clock: Option<Instant>,
}

impl Queue {
    pub fn translate(&mut self, event: WindowEvent, layout: &Layout, strip: &Strip) {
        let raw = match event {
            WindowEvent::CloseRequested => Some(RawEvent::Plain(Event::Close)),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                match key(&event) {
                    Some(Event::Key(key)) if event.repeat => Some(RawEvent::Repeat(key)),
                    other => other.filter(|_| !event.repeat).map(RawEvent::Plain),
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = layout.column(position.x).zip(layout.row(position.y));
                self.pointer
                    .and_then(|(x, y)| Some(RawEvent::Plain(Event::Pointer(x, y.checked_sub(strip::ROWS)?))))
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                let time = self.first_click.get_or_insert_with(Instant::now).elapsed().div_duration_f64(TICK);
                self.pointer.and_then(|(x, y)| match y.checked_sub(strip::ROWS) {
                    Some(y) => Some(RawEvent::Click(x, y, time as u32)),
                    None => strip.item_at(x).map(|item| RawEvent::Plain(Event::Menu(item))),
                })
            }
            _ => None,
        };
        self.events.extend(raw);
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.clock.map(|counted| counted + TICK)
    }
}

impl Input for Queue {
    fn poll(&mut self) -> nb::Result<RawEvent, Infallible> {
        if let Some(due) = self.next_tick().filter(|&due| due <= Instant::now()) {
            self.clock = Some(due);
            return Ok(RawEvent::Plain(Event::Tick(1)));
        }
        self.events.pop_front().ok_or(nb::Error::WouldBlock)
    }

    fn set_clock(&mut self, is_running: bool) {
        self.clock = is_running.then(|| self.clock.unwrap_or_else(Instant::now));
    }
}

fn key(event: &KeyEvent) -> Option<Event> {
    Some(Event::Key(match event.logical_key {
        Logical::Named(NamedKey::Backspace | NamedKey::Delete) => Key::BACKSPACE,
        Logical::Named(NamedKey::Tab) => Key::TAB,
        Logical::Named(NamedKey::ArrowUp) => Key::UP,
        Logical::Named(NamedKey::ArrowDown) => Key::DOWN,
        Logical::Named(NamedKey::ArrowLeft) => Key::LEFT,
        Logical::Named(NamedKey::ArrowRight) => Key::RIGHT,
        Logical::Named(NamedKey::Enter) => Key::RETURN,
        Logical::Named(NamedKey::Escape) => Key::ESCAPE,
        Logical::Named(name) if let Some(item) = strip::item_on(name) => return Some(Event::Menu(item)),
        _ => {
            Key(u8::try_from(event.text.as_ref()?.chars().next()?).ok().filter(|&code| is_printable(code))?)
        }
    }))
}
