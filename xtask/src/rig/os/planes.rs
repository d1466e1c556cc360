//! The screen's bitplanes. The program can reach them only while that is safe: its layer is locked,
//! nothing is in front of it, and the blitter is at rest.

use super::{PLANES, RUBBISH, structure};
use crate::rig::machine::{Bitmap, Machine};
use anyhow::{Result, ensure};
use m68k::AddressBus;
use questling_core::platform::{HEIGHT, WIDTH};

const DEPTH: usize = 3;
const ROW_BYTES: usize = WIDTH as usize / 8;

/// Where a row of a plane lies, counted from [`PLANES`].
fn row_offset(m: &Machine, plane: usize, row: usize) -> usize {
    let rows = usize::from(m.system.intuition.top + HEIGHT);
    ROW_BYTES * if m.setup.bitmap == Bitmap::Interleaved { row * DEPTH + plane } else { plane * rows + row }
}

fn size(m: &Machine) -> u32 {
    (ROW_BYTES * DEPTH) as u32 * u32::from(m.system.intuition.top + HEIGHT)
}

/// The screen's BitMap.
pub fn new_bitmap(m: &mut Machine) -> u32 {
    let (bitmap, stride) = (structure(&mut m.cpu.memory, 40), row_offset(m, 0, 1));
    m.cpu.memory.write_word(bitmap, stride as u16);
    m.cpu.memory.write_byte(bitmap + 5, DEPTH as u8);
    for plane in 0..DEPTH {
        let is_foreign = m.setup.bitmap == Bitmap::Foreign;
        let address = if is_foreign { RUBBISH } else { PLANES + row_offset(m, plane, 0) as u32 };
        m.cpu.memory.write_long(bitmap + 8 + 4 * plane as u32, address);
    }
    bitmap
}

/// Lends the planes out, if the other conditions hold.
pub fn blitter_rests(m: &mut Machine) {
    let intuition = &m.system.intuition;
    if !intuition.is_layer_locked
        || intuition.lent_planes.is_some()
        || m.cpu.memory.read_long(intuition.layer) != 0
    {
        return;
    }
    let mut planes = vec![0; size(m) as usize];
    for (y, pens) in intuition.frame.pens.chunks(WIDTH.into()).enumerate() {
        for plane in 0..DEPTH {
            let row = &mut planes[row_offset(m, plane, y + usize::from(intuition.top))..];
            for (byte, &eight) in row.iter_mut().zip(pens.as_chunks().0) {
                // The product gathers the lowest bit of each byte in its top byte.
                let bits = u64::from_be_bytes(eight) >> plane & 0x0101_0101_0101_0101;
                *byte = (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            }
        }
    }
    m.cpu.memory.lend(PLANES..PLANES + size(m), true);
    m.cpu.memory.store(PLANES, &planes);
    m.system.intuition.lent_planes = Some(planes);
}

/// Takes the planes back, with what the program has drawn.
pub fn unlock(m: &mut Machine) -> Result<()> {
    m.system.intuition.is_layer_locked = false;
    let Some(before) = m.system.intuition.lent_planes.take() else { return Ok(()) };
    let (size, top) = (size(m), usize::from(m.system.intuition.top));
    let after = m.cpu.memory.slice(PLANES, size).to_vec();
    m.cpu.memory.lend(PLANES..PLANES + size, false);
    m.count_drawing_call();
    for row in 0..top + usize::from(HEIGHT) {
        let starts: [usize; DEPTH] = std::array::from_fn(|plane| row_offset(m, plane, row));
        if starts.iter().all(|&start| before[start..][..ROW_BYTES] == after[start..][..ROW_BYTES]) {
            continue;
        }
        ensure!(row >= top, "it draws above the picture");
        let pens = &mut m.system.intuition.frame.pens[(row - top) * usize::from(WIDTH)..][..WIDTH.into()];
        for (x, pen) in pens.iter_mut().enumerate() {
            *pen =
                starts.iter().rev().fold(0, |pen, start| pen << 1 | after[start + x / 8] >> (7 - x % 8) & 1);
        }
    }
    Ok(())
}
