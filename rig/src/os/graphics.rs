//! graphics.library.

use super::layout::{bitmap, screen};
use super::offsets::graphics as call;
use super::{CHIP, Kind, NOTHING, Reply, planes};
use crate::machine::{Bitmap, Machine};
use anyhow::{Result, bail, ensure};
use m68k::AddressBus;

/// The blitter's minterm that copies the source.
const PLAIN_COPY: u32 = 0xC0;
/// What `GetBitMapAttr` is asked for, and two of the flags that it then gives.
const FLAGS_ATTRIBUTE: u32 = 12;
const INTERLEAVED: u32 = 4;
const STANDARD: u32 = 8;

pub fn call(m: &mut Machine, offset: i32) -> Result<Reply> {
    let [d0, d1, d2, d3, d4, d5, d6] = [0, 1, 2, 3, 4, 5, 6].map(|register| m.d(register) & 0xFFFF);
    let (a0, a1) = (m.a(0), m.a(1));
    let about = match offset {
        call::LOAD_RGB4 | call::GET_BIT_MAP_ATTR => a0,
        call::LOCK_LAYER_ROM | call::UNLOCK_LAYER_ROM => m.a(5),
        call::WAIT_BLIT => 0,
        _ => a1,
    };
    m.system.intuition.turn_to(about);
    let is_our_port = m.system.holds_any(Kind::Window) && a1 == m.system.intuition.own.rast_port;
    let is_our_layer = m.system.holds_any(Kind::Window) && m.a(5) == m.system.intuition.own.layer;
    let intuition = &mut m.system.intuition;
    ensure!(
        !intuition.is_layer_locked || matches!(offset, call::WAIT_BLIT | call::UNLOCK_LAYER_ROM),
        "the layer is still locked"
    );
    let (pen, depth, colours) =
        (intuition.own.pen, intuition.own.shown.depth, intuition.own.shown.palette.len() as u32);
    match offset {
        call::BLT_TEMPLATE if is_our_port && intuition.own.is_jam1 && d0 == 0 => {
            let template = blit_from(m, a0, d1, d1 * d5)?;
            paint(m, [d2, d3, d4, d5], |x, y| (bit(&template, d1, x, y) == 1).then_some(pen))?;
        }
        call::LOAD_RGB4 if a0 == intuition.own.screen + screen::VIEW_PORT && d0 <= colours => {
            for (pen, colour) in (0..d0).zip(&mut intuition.own.shown.palette) {
                *colour = m.cpu.memory.read_word(a1 + 2 * pen);
            }
        }
        call::WAIT_BLIT => {
            finish_blit(m)?;
            planes::blitter_rests(m);
        }
        call::RECT_FILL if is_our_port && d0 <= d2 && d1 <= d3 => {
            paint(m, [d0, d1, d2 - d0 + 1, d3 - d1 + 1], |_, _| Some(pen))?
        }
        call::SET_A_PEN if is_our_port && d0 < colours => intuition.own.pen = d0 as u8,
        call::SET_DR_MD if is_our_port => intuition.own.is_jam1 = d0 == 0,
        call::LOCK_LAYER_ROM if is_our_layer => intuition.is_layer_locked = true,
        call::UNLOCK_LAYER_ROM if is_our_layer && intuition.is_layer_locked => planes::unlock(m),
        call::BLT_BIT_MAP_RAST_PORT
            if is_our_port
                && (d0, d1, d6) == (0, 0, PLAIN_COPY)
                && m.cpu.memory.read_byte(a0 + bitmap::DEPTH) == depth =>
        {
            let [stride, rows] = [bitmap::BYTES_PER_ROW, bitmap::ROWS]
                .map(|offset| u32::from(m.cpu.memory.read_word(a0 + offset)));
            ensure!(d4 <= 8 * stride && d5 <= rows, "the source is too small");
            m.counts.slow_blits += 1;
            let mut planes = Vec::new();
            for plane in (0..u32::from(depth)).rev() {
                let address = m.cpu.memory.read_long(a0 + bitmap::PLANES + 4 * plane);
                planes.push(blit_from(m, address, stride, stride * rows)?);
            }
            paint(m, [d2, d3, d4, d5], |x, y| {
                Some(planes.iter().fold(0, |pen, plane| pen << 1 | bit(plane, stride, x, y)))
            })?;
        }
        call::GET_BIT_MAP_ATTR
            if m.setup.version >= 39 && a0 == intuition.own.bitmap && d1 == FLAGS_ATTRIBUTE =>
        {
            return Ok(Reply::Value(match m.setup.bitmap {
                Bitmap::Planes => STANDARD,
                Bitmap::Interleaved => STANDARD | INTERLEAVED,
                Bitmap::Foreign => 0,
            }));
        }
        _ => bail!("the rig doesn't know it, or its arguments are wrong"),
    }
    Ok(NOTHING)
}

fn bit(plane: &[u8], stride: u32, x: u32, y: u32) -> u8 {
    plane[(y * stride + x / 8) as usize] >> (7 - x % 8) & 1
}

/// Starts the blitter on some memory, and returns what that holds.
fn blit_from(m: &mut Machine, address: u32, stride: u32, length: u32) -> Result<Vec<u8>> {
    finish_blit(m)?;
    let bytes = m.cpu.memory.slice(address, length).to_vec();
    ensure!(
        CHIP.contains(&address) && (address | stride).is_multiple_of(2) && !bytes.is_empty(),
        "the blitter can't read that"
    );
    m.system.blitting = Some((address, bytes.clone()));
    Ok(bytes)
}

fn finish_blit(m: &mut Machine) -> Result<()> {
    if let Some((address, bytes)) = m.system.blitting.take() {
        ensure!(
            m.cpu.memory.slice(address, bytes.len() as u32) == bytes,
            "memory has changed under the blitter"
        );
    }
    Ok(())
}

#[inline(always)]
fn paint(
    m: &mut Machine,
    [left, top, width, height]: [u32; 4],
    pen_at: impl Fn(u32, u32) -> Option<u8>,
) -> Result<()> {
    let (columns, rows) = (m.system.intuition.own.shown.width, m.system.intuition.own.shown.height);
    let fits = width > 0 && height > 0 && left + width <= columns.into() && top + height <= rows.into();
    ensure!(fits, "it draws nothing, or outside the screen");
    m.count_drawing_call();
    for (y, row) in
        (0..height).zip(m.system.intuition.own.shown.pens.chunks_mut(columns.into()).skip(top as usize))
    {
        for (x, pen) in (0..width).zip(&mut row[left as usize..]) {
            *pen = pen_at(x, y).unwrap_or(*pen);
        }
    }
    Ok(())
}
