//! The cells of a layer, in each way that Tiled stores them.

use super::TileId;
use crate::report::{Problem, Severity::Fatal};
use crate::text::excerpt;
use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::inflate::{decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit};
use serde_json::Value;

/// Tiled writes none of gzip's optional fields.
const GZIP_HEADER: usize = 10;

pub fn read(layer: &Value, count: usize) -> Result<Vec<TileId>, Problem> {
    let cells: Option<Vec<TileId>> = match &layer["data"] {
        Value::Array(ids) => ids.iter().map(|id| id.as_u64()?.try_into().ok()).collect(),
        Value::String(text) if layer["encoding"] == "base64" => {
            unpacked(text, layer["compression"].as_str().unwrap_or_default(), 4 * count)?
                .map(|bytes| bytes.as_chunks().0.iter().copied().map(TileId::from_le_bytes).collect())
        }
        Value::String(text) => text.split(',').map(|id| id.trim().parse().ok()).collect(),
        _ => None,
    };
    cells.filter(|cells| cells.len() == count).ok_or_else(|| {
        Fatal.because(
            format!("the layer's data is damaged, or not of the map's {count} cells"),
            "save the map again in Tiled",
        )
    })
}

fn unpacked(text: &str, compression: &str, most: usize) -> Result<Option<Vec<u8>>, Problem> {
    let Ok(bytes) = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()) else {
        return Ok(None);
    };
    match compression {
        "" => Ok(Some(bytes)),
        "zlib" => Ok(decompress_to_vec_zlib_with_limit(&bytes, most + 1).ok()),
        "gzip" => Ok(bytes.get(GZIP_HEADER..).and_then(|it| decompress_to_vec_with_limit(it, most + 1).ok())),
        _ => Err(Fatal.because(
            format!("the layer is compressed with {}, which isn't read", excerpt(compression)),
            "choose CSV or zlib as the Tile Layer Format among the map's properties",
        )),
    }
}
