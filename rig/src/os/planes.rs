//! The screen's bitplanes. The program can reach them only while that is safe: its layer is locked,
//! nothing is in front of it, and the blitter is at rest.

use super::layout::{bitmap, layer};
use super::{PLANES, RUBBISH, structure};
use crate::machine::{Bitmap, Machine};
use m68k::AddressBus;

/// Where a row of a plane lies, counted from [`PLANES`].
fn row_offset(m: &Machine, plane: usize, row: usize) -> usize {
    let screen = &m.system.intuition.own.shown;
    let rows_before = match m.setup.bitmap {
        Bitmap::Interleaved => row * usize::from(screen.depth) + plane,
        _ => plane * usize::from(screen.height) + row,
    };
    rows_before * screen.row_bytes()
}

/// The screen's BitMap.
pub fn new_bitmap(m: &mut Machine) -> u32 {
    let (bitmap, stride) = (structure(&mut m.cpu.memory, bitmap::SIZE), row_offset(m, 0, 1));
    m.cpu.memory.write_word(bitmap + bitmap::BYTES_PER_ROW, stride as u16);
    let depth = m.system.intuition.own.shown.depth;
    m.cpu.memory.write_byte(bitmap + bitmap::DEPTH, depth);
    for plane in 0..depth.into() {
        let is_foreign = m.setup.bitmap == Bitmap::Foreign;
        let address = if is_foreign { RUBBISH } else { PLANES + row_offset(m, plane, 0) as u32 };
        m.cpu.memory.write_long(bitmap + bitmap::PLANES + 4 * plane as u32, address);
    }
    bitmap
}

/// Lends the planes out, if the other conditions hold.
pub fn blitter_rests(m: &mut Machine) {
    let intuition = &m.system.intuition;
    if !intuition.is_layer_locked
        || intuition.lent_planes.is_some()
        || m.cpu.memory.read_long(intuition.own.layer + layer::FRONT) != 0
    {
        return;
    }
    let (screen, size) = (&intuition.own.shown, intuition.own.shown.bytes());
    let mut planes = vec![0; size as usize];
    for (y, pens) in screen.pens.chunks(screen.width.into()).enumerate() {
        for plane in 0..screen.depth.into() {
            let row = &mut planes[row_offset(m, plane, y)..];
            for (byte, &eight) in row.iter_mut().zip(pens.as_chunks().0) {
                // The product gathers the lowest bit of each byte in its top byte.
                let bits = u64::from_be_bytes(eight) >> plane & 0x0101_0101_0101_0101;
                *byte = (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            }
        }
    }
    m.cpu.memory.lend(PLANES..PLANES + size, true);
    m.cpu.memory.store(PLANES, &planes);
    m.system.intuition.lent_planes = Some(planes);
}

/// Takes the planes back, with what the program has drawn.
pub fn unlock(m: &mut Machine) {
    m.system.intuition.is_layer_locked = false;
    let Some(before) = m.system.intuition.lent_planes.take() else { return };
    let screen = &m.system.intuition.own.shown;
    let (size, row_bytes, rows, depth) = (screen.bytes(), screen.row_bytes(), screen.height, screen.depth);
    let after = m.cpu.memory.slice(PLANES, size).to_vec();
    m.cpu.memory.lend(PLANES..PLANES + size, false);
    m.count_drawing_call();
    for row in 0..rows.into() {
        let starts: Vec<usize> = (0..depth.into()).map(|plane| row_offset(m, plane, row)).collect();
        if starts.iter().all(|&start| before[start..][..row_bytes] == after[start..][..row_bytes]) {
            continue;
        }
        let pens = &mut m.system.intuition.own.shown.pens[8 * row * row_bytes..][..8 * row_bytes];
        for (x, pen) in pens.iter_mut().enumerate() {
            *pen =
                starts.iter().rev().fold(0, |pen, start| pen << 1 | after[start + x / 8] >> (7 - x % 8) & 1);
        }
    }
}
