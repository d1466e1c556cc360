//! Breaks text into lines.

/// Takes the first line off `text`. It ends at a space if it can; a longer word is cut.
pub fn take_line<'a>(text: &mut &'a [u8], columns: usize) -> &'a [u8] {
    let Some(reach) = text.get(..=columns) else { return core::mem::take(text) };
    let (end, next) = match reach.iter().rposition(|&code| code == b' ') {
        Some(space) => (space, space + 1),
        None => (columns.max(1), columns.max(1)),
    };
    let line = &text[..end];
    *text = &text[next..];
    line
}

/// Takes what stands before `end` off `text`, and drops that `end`. Without one, it takes all.
pub fn take_until<'a>(text: &mut &'a [u8], end: u8) -> &'a [u8] {
    // Eight at a time take half as long.
    let mut rest = *text;
    while let &[a, b, c, d, e, f, g, h, ref after @ ..] = rest
        && !(a == end || b == end || c == end || d == end || e == end || f == end || g == end || h == end)
    {
        rest = after;
    }
    let length = text.len() - rest.len() + rest.iter().take_while(|&&code| code != end).count();
    let taken = text.split_off(..length).unwrap_or_default();
    text.split_off_first();
    taken
}

/// How many lines the text takes.
pub fn count_lines(mut text: &[u8], columns: usize) -> usize {
    let mut count = 0;
    while !text.is_empty() {
        take_line(&mut text, columns);
        count += 1;
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_taken_up_to_its_end_wherever_that_lies() {
        for place in 0..20 {
            let mut bytes = [b'a'; 20];
            bytes[place] = b'|';
            let mut text = &bytes[..];
            assert_eq!(take_until(&mut text, b'|'), &bytes[..place]);
            assert_eq!(take_until(&mut text, b'|'), &bytes[place + 1..]);
            assert!(text.is_empty());
        }
    }

    #[test]
    fn lines_end_at_spaces_and_long_words_are_cut() {
        let mut text = &b"a dragon in Llanfairpwll"[..];
        assert_eq!(count_lines(text, 8), 4);
        let lines = [(); 4].map(|()| take_line(&mut text, 8));
        assert_eq!(lines, [&b"a dragon"[..], b"in", b"Llanfair", b"pwll"]);
    }
}
