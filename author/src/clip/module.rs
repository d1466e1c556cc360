//! Checks a ProTracker module.

use super::Clip;
use crate::report::Unusable;
use questling_core::pack::recording::MAX_CLIP;
use questling_core::rules::music::module::{Module, POSITIONS, SIGNATURE_AT};

const SAVE_AGAIN: &str = "open it in a tracker such as OpenMPT, and save it again";

/// Gives nothing if the file has no module's signature.
pub fn read(bytes: &[u8]) -> Option<Result<Clip, Unusable>> {
    let module = Module::new(bytes)?;
    match &bytes[SIGNATURE_AT..][..4] {
        b"M.K." | b"M!K!" | b"4CHN" | b"FLT4" => Some(checked(module, bytes)),
        [_, b'C', b'H', b'N'] | [_, _, b'C', b'H'] | b"FLT8" | b"OKTA" | b"CD81" => Some(Err(Unusable::new(
            "the module doesn't have the Amiga's four channels",
            "save it with four channels, or as a WAV file",
        ))),
        _ => None,
    }
}

fn checked(module: Module, bytes: &[u8]) -> Result<Clip, Unusable> {
    if !(1..=POSITIONS).contains(&module.positions().into()) {
        let cause = format!("the module is damaged: its song has {} positions", module.positions());
        return Err(Unusable::new(cause, SAVE_AGAIN));
    }
    let length = module.whole_length();
    let Some(bytes) = bytes.get(..length) else {
        let cause = format!("the module is damaged: it has {} of its {length} bytes", bytes.len());
        return Err(Unusable::new(cause, SAVE_AGAIN));
    };
    if length > MAX_CLIP {
        return Err(Unusable::new(
            format!("the module has {length} bytes, and a sound can have {MAX_CLIP}"),
            "remove the patterns and samples that it doesn't need, or save a few seconds as a WAV file",
        ));
    }
    if length == module.samples_at() {
        return Err(Unusable::new("the module has no samples", "save it together with its samples"));
    }
    Ok(Clip { period: 0, bytes: bytes.into() })
}
