//! The window's keys, clicks and time, as the core's events.

use super::strip::{self, Strip};
use super::view::Layout;
use questling_core::platform::{DOUBLE_CLICK, Event, Input, Key};
use questling_core::text::is_printable;
use std::collections::VecDeque;
use std::convert::Infallible;
use std::time::{Duration, Instant};
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::{Key as Logical, NamedKey};

const TICK: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Queue {
    pub drops_double_clicks: bool,
    clicked: Option<Instant>,
    events: VecDeque<Event>,
    /// Counted from the top of the menu strip.
    pointer: Option<(u16, u16)>,
    /// Up to when the time has been counted, while the clock runs.
    clock: Option<Instant>,
}

impl Queue {
    pub fn translate(&mut self, event: WindowEvent, layout: &Layout, strip: &Strip) {
        self.events.extend(match event {
            WindowEvent::CloseRequested => Some(Event::Close),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                key(&event)
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = layout.column(position.x).zip(layout.row(position.y));
                self.pointer.and_then(|(x, y)| Some(Event::Pointer(x, y.checked_sub(strip::ROWS)?)))
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                let is_double = self
                    .clicked
                    .replace(Instant::now())
                    .is_some_and(|last| last.elapsed() <= TICK * DOUBLE_CLICK);
                self.pointer.and_then(|(x, y)| match y.checked_sub(strip::ROWS) {
                    Some(_) if is_double && self.drops_double_clicks => None,
                    Some(y) => Some(Event::Click(x, y)),
                    None => strip.item_at(x).map(Event::Menu),
                })
            }
            _ => None,
        });
    }

    pub fn set_clock(&mut self, is_running: bool) {
        self.clock = is_running.then(|| self.clock.unwrap_or_else(Instant::now));
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.clock.map(|counted| counted + TICK)
    }
}

impl Input for Queue {
    fn poll(&mut self) -> nb::Result<Event, Infallible> {
        if let Some(due) = self.next_tick().filter(|&due| due <= Instant::now()) {
            self.clock = Some(due);
            return Ok(Event::Tick(1));
        }
        self.events.pop_front().ok_or(nb::Error::WouldBlock)
    }
}

/// Only keys that move or erase repeat, so that a held key doesn't answer the next question too.
fn key(event: &KeyEvent) -> Option<Event> {
    Some(Event::Key(match event.logical_key {
        Logical::Named(NamedKey::Backspace | NamedKey::Delete) => Key::BACKSPACE,
        Logical::Named(NamedKey::Tab) => Key::TAB,
        Logical::Named(NamedKey::ArrowUp) => Key::UP,
        Logical::Named(NamedKey::ArrowDown) => Key::DOWN,
        Logical::Named(NamedKey::ArrowLeft) => Key::LEFT,
        Logical::Named(NamedKey::ArrowRight) => Key::RIGHT,
        _ if event.repeat => return None,
        Logical::Named(NamedKey::Enter) => Key::RETURN,
        Logical::Named(NamedKey::Escape) => Key::ESCAPE,
        Logical::Named(name) if let Some(item) = strip::item_on(name) => return Some(Event::Menu(item)),
        _ => {
            Key(u8::try_from(event.text.as_ref()?.chars().next()?).ok().filter(|&code| is_printable(code))?)
        }
    }))
}
