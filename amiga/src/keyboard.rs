//! Raw key codes to keys, by the user's keymap or our own German table.

use crate::os::calls::{self, Base, os_bases};
use crate::os::field;
use crate::os::resource::{Held, Memory};
use crate::os::structs::InputEvent;
use questling_core::platform::Key;
use questling_core::text::{is_printable, lower_case};

const REQUEST_SIZE: usize = 48;
const REQUEST_DEVICE: u32 = 20;
/// Opens no console, only the device's functions.
const LIBRARY_UNIT: i32 = -1;
const RAW_KEY_EVENT: u8 = 1;

const SHIFT: u16 = 0x3;
const CAPS_LOCK: u16 = 0x4;
/// Ctrl and the two Amiga keys.
const COMMAND: u16 = 0xC8;

/// By raw code. Our own floppy has no keymap but the ROM's American one.
const GERMAN: &[u8; 64] =
    b"`1234567890\xDF'\\\x000qwertzuiop\xFC+\x00123asdfghjkl\xF6\xE4#\x00456<yxcvbnm,.-\x00.789";
const GERMAN_SHIFTED: &[u8; 64] =
    b"~!\"\xA7$%&/()=?`|\x000QWERTZUIOP\xDC*\x00123ASDFGHJKL\xD6\xC4^\x00456>YXCVBNM;:_\x00.789";

pub struct Keyboard {
    _console: Held,
    _request: Memory,
    pub is_german: bool,
}

impl Keyboard {
    pub fn open() -> Option<Self> {
        let request = Memory::new(REQUEST_SIZE, Memory::ANY)?;
        // SAFETY: the request is cleared and outlives the device's use of it; only our task uses `os_bases`.
        unsafe {
            (calls::OpenDevice(c"console.device".as_ptr().cast(), LIBRARY_UNIT, request.address(), 0) == 0)
                .then_some(())?;
            os_bases[Base::Console as usize] = field(request.address(), REQUEST_DEVICE);
            let console = Held::new(request.address(), 0, |request, _| calls::CloseDevice(request));
            Some(Self { _console: console, _request: request, is_german: false })
        }
    }

    pub fn key(&self, code: u16, qualifier: u16, dead_keys: u32) -> Option<Key> {
        Some(match code {
            _ if qualifier & COMMAND != 0 => return None,
            0x41 | 0x46 => Key::BACKSPACE,
            0x42 => Key::TAB,
            0x4C => Key::UP,
            0x4D => Key::DOWN,
            0x4E => Key::RIGHT,
            0x4F => Key::LEFT,
            0x40 => Key::SPACE,
            0x43 | 0x44 => Key::RETURN,
            0x45 => Key::ESCAPE,
            0..0x40 | 0x4A | 0x5A..=0x5E => {
                Key(self.character(code, qualifier, dead_keys).filter(|&code| is_printable(code))?)
            }
            _ => return None,
        })
    }

    fn character(&self, code: u16, qualifier: u16, dead_keys: u32) -> Option<u8> {
        if let (true, Some(&plain)) = (self.is_german, GERMAN.get(usize::from(code))) {
            let shifted = GERMAN_SHIFTED[usize::from(code)];
            let is_shifted =
                qualifier & SHIFT != 0 || (qualifier & CAPS_LOCK != 0 && lower_case(shifted) == plain);
            return Some(if is_shifted { shifted } else { plain });
        }
        let event = InputEvent {
            next: 0,
            class: RAW_KEY_EVENT,
            subclass: 0,
            code,
            qualifier,
            dead_keys,
            time: [0; 2],
        };
        let mut text = [0; 8];
        // SAFETY: the device is open, and the buffer is as long as we say. Keymap 0 is the user's.
        (unsafe { calls::RawKeyConvert(&event, text.as_mut_ptr(), text.len(), 0) } == 1).then_some(text[0])
    }
}
