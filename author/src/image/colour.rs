//! Colours as people write them, and as the Amiga has them.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// From `#rgb` or `#rrggbb`.
pub fn parse(text: &str) -> Option<Rgb> {
    let digits =
        text.trim().strip_prefix('#').filter(|digits| digits.bytes().all(|code| code.is_ascii_hexdigit()))?;
    match (digits.len(), u32::from_str_radix(digits, 16).ok()?) {
        (3, short) => Some(from_12_bits(short as u16)),
        (6, long) => Some([16, 8, 0].map(|shift| (long >> shift) as u8)),
        _ => None,
    }
}

/// The nearest `0x0RGB`.
pub fn to_12_bits(colour: Rgb) -> u16 {
    colour.into_iter().fold(0, |bits, part| bits << 4 | ((u16::from(part) + 8) / 17))
}

/// From `0x0RGB`.
pub fn from_12_bits(bits: u16) -> Rgb {
    [8, 4, 0].map(|shift| (bits >> shift & 15) as u8 * 17)
}
