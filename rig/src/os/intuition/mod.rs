//! intuition.library.

mod messages;

pub use messages::{convert_key, deliver, pass_frame};

use super::layout::{
    intuition_base, label, layer, menu, menu_item, new_screen, new_window, port, preferences, rast_port,
    screen, window,
};
use super::offsets::intuition as call;
use super::{CHIP, Kind, Library, NOTHING, RUBBISH, Reply, planes, structure};
use crate::machine::{Halt, Machine};
use crate::screen::Screen;
use anyhow::{Result, bail, ensure};
use m68k::AddressBus;

const DISK_INSERTED: u32 = 0x8000;
const TICKS: u32 = 0x40_0000;
/// On 1.3 it would hide the raw keys. The classes above `TICKS` came later.
const VANILLA_KEY: u32 = 0x20_0000;
const HIGH_RESOLUTION: u16 = 0x8000;
/// Of a screen's type.
const CUSTOM_SCREEN: u16 = 0xF;
const OPENS_BEHIND: u16 = 0x80;
const WINDOW_SIGNAL: u8 = 31;
/// The first of the registers for the pointer's colours.
const POINTER_REGISTER: usize = 17;
const POINTER_COLOURS: [u16; 3] = [0xD22, 0x000, 0xFCA];
/// What we reckon that Intuition takes for a screen beyond its planes, and for a window.
const SCREEN_BYTES: u32 = 4000;
const WINDOW_BYTES: u32 = 1000;

/// One of the program's screens, and its window.
#[derive(Default)]
pub struct Surface {
    pub shown: Screen,
    pub layer: u32,
    pub(super) bitmap: u32,
    pub(super) screen: u32,
    pub(super) rast_port: u32,
    pub(super) pen: u8,
    pub(super) is_jam1: bool,
    window: u32,
    user_port: u32,
    classes: u32,
    has_menu: bool,
    is_in_front: bool,
}

#[derive(Default)]
pub struct Intuition {
    /// The screen that the latest call was about.
    pub own: Surface,
    /// A program can have two.
    other: Option<Surface>,
    /// What the player has chosen in the requester that is showing.
    pub answer: Option<bool>,
    pub(super) is_layer_locked: bool,
    /// What the planes held when the program was given them.
    pub(super) lent_planes: Option<Vec<u8>>,
    pub(super) is_busy: bool,
    pub(super) sprite: u32,
    /// The time of day when the clock was started, and the video frames since.
    start: u64,
    frames: u64,
    /// What Intuition takes for the time. It learns that with each input, and ten times a second.
    micros: u64,
    /// The clock stands until it is first read, so that a program that takes it for a seed always gets the same.
    is_clock_running: bool,
    /// When the latest click came, in tenths of a second.
    last_click: u32,
    pointer: (u16, u16),
}

impl Intuition {
    pub fn new(micros: u32) -> Self {
        Self { start: micros.into(), micros: micros.into(), ..Self::default() }
    }

    pub fn is_ticking(&self) -> bool {
        self.own.classes & TICKS != 0 || self.other.as_ref().is_some_and(|other| other.classes & TICKS != 0)
    }

    /// The screen that the player sees, or else the one that would be seen.
    pub fn front(&self) -> &Surface {
        self.other.as_ref().filter(|other| other.is_in_front).unwrap_or(&self.own)
    }

    /// The screen behind that, if there is a second.
    pub fn behind(&self) -> Option<&Surface> {
        self.other.as_ref().map(|other| if other.is_in_front { &self.own } else { other })
    }

    /// Has the calls be about the screen that an argument belongs to.
    pub(super) fn turn_to(&mut self, argument: u32) {
        if let Some(other) = &mut self.other
            && argument != 0
            && [
                other.screen,
                other.screen + screen::VIEW_PORT,
                other.window,
                other.rast_port,
                other.layer,
                other.bitmap,
            ]
            .contains(&argument)
        {
            std::mem::swap(&mut self.own, other);
        }
    }
}

pub fn call(m: &mut Machine, offset: i32) -> Result<Reply> {
    let (d0, a0, a1) = (m.d(0), m.a(0), m.a(1));
    m.system.intuition.turn_to(a0);
    let (is_screen, is_window) = (m.system.holds(Kind::Screen, a0), m.system.holds(Kind::Window, a0));
    let (intuition, memory) = (&mut m.system.intuition, &mut m.cpu.memory);
    match offset {
        call::CLEAR_MENU_STRIP if is_window => intuition.own.has_menu = false,
        call::CLEAR_POINTER if is_window => intuition.is_busy = false,
        call::CLOSE_SCREEN => {
            ensure!(intuition.own.window == 0, "a window is still open on it");
            memory.free(a0);
            if let Some(other) = intuition.other.take() {
                let (left, own) = (&intuition.own.shown.palette, &other.shown.palette);
                let pointer = left.get(POINTER_REGISTER..POINTER_REGISTER + POINTER_COLOURS.len());
                ensure!(
                    left.starts_with(own) && pointer.is_none_or(|colours| colours == POINTER_COLOURS),
                    "AROS would go on showing the closed screen's colours"
                );
                let is_in_front = intuition.own.is_in_front || other.is_in_front;
                intuition.own = other;
                set_in_front(m, is_in_front);
            }
            m.system.release(Kind::Screen, a0)?;
        }
        call::CLOSE_WINDOW => {
            ensure!(!intuition.own.has_menu, "its menu strip is still set");
            memory.free(a0);
            intuition.own.window = 0;
            m.system.ports.remove(&intuition.own.user_port);
            m.system.release(Kind::Window, a0)?;
        }
        call::CURRENT_TIME => {
            intuition.is_clock_running = true;
            memory.write_long(a0, (intuition.micros / 1_000_000) as u32);
            memory.write_long(a1, (intuition.micros % 1_000_000) as u32);
        }
        call::GET_PREFS if d0 <= preferences::SIZE => {
            memory.slice(a0, d0).fill(0);
            for (offset, colour) in (preferences::POINTER_COLOURS..d0).step_by(2).zip(POINTER_COLOURS) {
                memory.write_word(a0 + offset, colour);
            }
        }
        call::MODIFY_IDCMP if is_window => intuition.own.classes = checked_classes(d0)?,
        call::OPEN_SCREEN => return open_screen(m, a0).map(Reply::Value),
        call::OPEN_WINDOW => return open_window(m, a0).map(Reply::Value),
        call::SCREEN_TO_BACK if is_screen => set_in_front(m, false),
        call::SCREEN_TO_FRONT if is_screen => set_in_front(m, true),
        call::SET_MENU_STRIP if is_window && !intuition.own.has_menu => set_menu(m, a1),
        call::SET_POINTER if is_window => set_pointer(m, a1, d0)?,
        call::SHOW_TITLE if is_screen => {}
        call::AUTO_REQUEST if a0 == 0 || is_window => return request(m),
        call::ACTIVATE_WINDOW if is_window => {}
        _ => bail!("the rig doesn't know it, or its arguments are wrong"),
    }
    Ok(NOTHING)
}

pub fn set_in_front(m: &mut Machine, is_in_front: bool) {
    let intuition = &mut m.system.intuition;
    intuition.own.is_in_front = is_in_front;
    if let Some(other) = &mut intuition.other {
        other.is_in_front &= !is_in_front;
    }
    let first = if intuition.front().is_in_front { intuition.front().screen } else { RUBBISH };
    m.cpu.memory.write_long(Library::Intuition.base() + intuition_base::FIRST_SCREEN, first);
}

fn set_pointer(m: &mut Machine, sprite: u32, rows: u32) -> Result<()> {
    let (width, bytes) = (m.d(1), m.cpu.memory.slice(sprite, 4 * (rows + 2)));
    let is_framed = bytes.starts_with(&[0; 4]) && bytes.ends_with(&[0; 4]);
    ensure!(
        CHIP.contains(&sprite) && sprite.is_multiple_of(2) && width <= 16 && is_framed,
        "that is no sprite"
    );
    (m.system.intuition.is_busy, m.system.intuition.sprite) = (true, sprite);
    m.counts.busy_pointers += 1;
    Ok(())
}

/// `AutoRequest`. One with a single button is confirmed at once.
fn request(m: &mut Machine) -> Result<Reply> {
    if let Some(is_yes) = m.system.intuition.answer.take() {
        return Ok(Reply::Value(is_yes.into()));
    }
    let [body, yes, no] = [1, 2, 3].map(|register| m.a(register));
    let (classes, width, memory) = (m.d(0), m.d(2), &mut m.cpu.memory);
    let mut text_of = |label: u32| {
        let address = memory.read_long(label + label::TEXT);
        memory.text(address)
    };
    let text = text_of(body);
    ensure!(
        !text_of(no).is_empty() && (8 * text.len() as u32..=640).contains(&width),
        "1.3 would show it badly"
    );
    m.system.output.extend(text);
    if yes == 0 {
        return Ok(NOTHING);
    }
    ensure!(!text_of(yes).is_empty() && classes == DISK_INSERTED, "inserting a disk doesn't answer it");
    ensure!(m.system.intuition.own.is_in_front, "the player can't see it");
    Ok(Reply::Halt(Halt::Asking))
}

fn checked_classes(classes: u32) -> Result<u32> {
    ensure!(
        classes != 0 && classes < 2 * TICKS && classes & VANILLA_KEY == 0,
        "these classes don't work on 1.3"
    );
    Ok(classes)
}

fn open_screen(m: &mut Machine, new: u32) -> Result<u32> {
    ensure!(m.system.intuition.other.is_none(), "the rig knows only two screens at once");
    let [top, width, height, depth, modes, kind] = [
        new_screen::TOP,
        new_screen::WIDTH,
        new_screen::HEIGHT,
        new_screen::DEPTH,
        new_screen::VIEW_MODES,
        new_screen::TYPE,
    ]
    .map(|offset| m.cpu.memory.read_word(new + offset));
    let (most_columns, most_planes) = if modes == HIGH_RESOLUTION { (640, 4) } else { (320, 5) };
    ensure!(
        modes & !HIGH_RESOLUTION == 0 && kind & !OPENS_BEHIND == CUSTOM_SCREEN,
        "the rig knows only custom screens in low or high resolution"
    );
    ensure!(
        width == most_columns
            && (1..=m.setup.display_rows()).contains(&(top + height))
            && (1..=most_planes).contains(&depth),
        "the display can't show a screen of {width} by {height} with {depth} planes"
    );
    let blank = Screen::blank(width, height, depth as u8);
    let bytes = blank.bytes() + SCREEN_BYTES;
    if !m.may_allocate(bytes) {
        return Ok(0);
    }
    let screen = structure(&mut m.cpu.memory, screen::SIZE);
    let is_second = m.system.holds_any(Kind::Screen);
    let first = std::mem::replace(
        &mut m.system.intuition.own,
        Surface { shown: blank, pen: 1, ..Surface::default() },
    );
    m.system.intuition.other = is_second.then_some(first);
    m.system.intuition.own.bitmap = planes::new_bitmap(m);
    m.system.intuition.own.screen = screen;
    set_in_front(m, kind & OPENS_BEHIND == 0);
    Ok(m.hold(Kind::Screen, screen, bytes))
}

fn open_window(m: &mut Machine, new: u32) -> Result<u32> {
    let [corner, size, classes, flags, screen] = [
        new_window::CORNER,
        new_window::WIDTH_AND_HEIGHT,
        new_window::MESSAGE_CLASSES,
        new_window::FLAGS,
        new_window::SCREEN,
    ]
    .map(|offset| m.cpu.memory.read_long(new + offset));
    m.system.intuition.turn_to(screen);
    let Screen { width, height, .. } = m.system.intuition.own.shown;
    ensure!(
        m.system.holds(Kind::Screen, screen)
            && (corner, size) == (0, u32::from(width) << 16 | u32::from(height)),
        "the rig knows only a window that fills the program's own screen"
    );
    ensure!(flags < 0x4_0000, "these flags came after 1.3");
    if !m.may_allocate(WINDOW_BYTES) {
        return Ok(0);
    }
    let [window, rast_port, user_port, layer] = [window::SIZE, rast_port::SIZE, port::SIZE, layer::SIZE]
        .map(|size| structure(&mut m.cpu.memory, size));
    m.cpu.memory.write_long(rast_port + rast_port::LAYER, layer);
    m.cpu.memory.write_long(rast_port + rast_port::BITMAP, m.system.intuition.own.bitmap);
    m.cpu.memory.write_long(window + window::SCREEN, screen);
    m.cpu.memory.write_long(window + window::RAST_PORT, rast_port);
    m.cpu.memory.write_long(window + window::USER_PORT, user_port);
    m.cpu.memory.write_byte(user_port + port::SIGNAL, WINDOW_SIGNAL);
    m.system.ports.insert(user_port, [].into());
    let intuition = &mut m.system.intuition;
    (intuition.own.window, intuition.own.layer) = (window, layer);
    (intuition.own.rast_port, intuition.own.user_port, intuition.own.classes) =
        (rast_port, user_port, checked_classes(classes)?);
    Ok(m.hold(Kind::Window, window, WINDOW_BYTES))
}

fn set_menu(m: &mut Machine, menu: u32) {
    let memory = &mut m.cpu.memory;
    let mut texts = vec![memory.read_long(menu + menu::NAME)];
    let mut item = memory.read_long(menu + menu::FIRST_ITEM);
    while item != 0 {
        let label = memory.read_long(item + menu_item::LABEL);
        texts.push(memory.read_long(label + label::TEXT));
        item = memory.read_long(item + menu_item::NEXT);
    }
    m.system.intuition.own.shown.menu = texts.into_iter().map(|text| memory.text(text)).collect();
    m.system.intuition.own.has_menu = true;
}
