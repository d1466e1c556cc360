//! misc.resource, which says who has the parallel port.

use super::offsets::misc as call;
use super::{Kind, NOTHING, RUBBISH, Reply};
use crate::machine::Machine;
use anyhow::{Result, bail, ensure};

/// The units for the port's data lines and for its status lines.
const DATA: u32 = 2;
const STATUS: u32 = 3;

pub fn call(m: &mut Machine, offset: i32) -> Result<Reply> {
    let (unit, name) = (m.d(0), m.a(1));
    ensure!(unit == DATA || unit == STATUS, "the rig knows only the parallel port");
    let is_claimed = match offset {
        call::ALLOC_MISC_RESOURCE => {
            ensure!(!m.cpu.memory.text(name).is_empty(), "the owner has no name");
            // The other program has only the second, so that the first has to be given back.
            if m.system.holds(Kind::Unit, unit) || (unit == STATUS && m.setup.has_busy_parallel_port) {
                return Ok(Reply::Value(RUBBISH));
            }
            m.hold(Kind::Unit, unit, 0);
            true
        }
        call::FREE_MISC_RESOURCE => {
            m.cpu.memory.hardware.check_parallel_port()?;
            m.system.release(Kind::Unit, unit)?;
            false
        }
        _ => bail!("the rig doesn't know it"),
    };
    m.cpu.memory.hardware.has_parallel_port[(unit - DATA) as usize] = is_claimed;
    Ok(if is_claimed { Reply::Value(0) } else { NOTHING })
}
