//! Brings a picture down to the Amiga's pixels and a few colours. It uses whole numbers only, so that
//! every computer makes the same pack.

use super::colour;
use super::pixels::Image;
use std::collections::BTreeMap;

/// Red, green and blue, each from 0 to 255.
pub type Colour = [i32; 3];

/// The colours settle long before this.
const ROUNDS: usize = 8;
/// Choosing colours looks at every so many pixels. It is a prime, so that it meets every column.
const SAMPLE_STEP: usize = 7;

/// From `0x0RGB`.
pub fn widened(colour: u16) -> Colour {
    colour::from_12_bits(colour).map(i32::from)
}

/// To the nearest `0x0RGB`.
fn narrowed(colour: Colour) -> u16 {
    colour::to_12_bits(colour.map(|part| part as u8))
}

/// The eye tells shades of green apart best.
fn distance(a: Colour, b: Colour) -> i32 {
    3 * (a[0] - b[0]).pow(2) + 4 * (a[1] - b[1]).pow(2) + 2 * (a[2] - b[2]).pow(2)
}

/// The pen that is nearest to a colour, and its distance.
fn nearest(colour: Colour, palette: &[Colour]) -> (usize, i32) {
    palette
        .iter()
        .map(|&pen| distance(colour, pen))
        .enumerate()
        .min_by_key(|&(_, distance)| distance)
        .unwrap_or((0, 0))
}

/// Of some colours, each with how often it occurs.
fn mean(colours: impl Iterator<Item = (Colour, i64)>) -> Option<Colour> {
    let (mut sum, mut count) = ([0i64; 3], 0);
    for ([red, green, blue], times) in colours {
        sum = [
            sum[0] + times * i64::from(red),
            sum[1] + times * i64::from(green),
            sum[2] + times * i64::from(blue),
        ];
        count += times;
    }
    (count > 0).then(|| sum.map(|part| (part / count) as i32))
}

/// The picture at the largest size that keeps its shape within so many pixels, which are `tallness` times as
/// tall as wide. Each is the mean of those that it covers. Returns the width, and the pixels.
pub fn fitted(
    image: &Image,
    [most_width, most_height]: [usize; 2],
    tallness: usize,
    background: Colour,
) -> (usize, Vec<Colour>) {
    let width = most_width.min(image.width * tallness * most_height / image.height).max(1);
    let height = most_height.min(image.height * most_width / (tallness * image.width)).max(1);
    let covered = |place: usize, new: usize, old: usize| {
        place * old / new..((place + 1) * old / new).max(place * old / new + 1)
    };
    let pixel = |index: usize| {
        let rows = covered(index / width, height, image.height);
        let places =
            rows.flat_map(|y| covered(index % width, width, image.width).map(move |x| y * image.width + x));
        mean(places.map(|place| (image.pixels[place].map_or(background, |rgb| rgb.map(i32::from)), 1)))
            .unwrap_or(background)
    };
    (width, (0..width * height).map(pixel).collect())
}

/// The `0x0RGB` colours of some pixels, the commonest first, unless there are more than so many.
pub fn few_colours(pixels: &[Colour], most: usize) -> Option<Vec<u16>> {
    let mut counts: BTreeMap<u16, usize> = BTreeMap::new();
    pixels.iter().for_each(|&pixel| *counts.entry(narrowed(pixel)).or_default() += 1);
    let mut colours: Vec<u16> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| std::cmp::Reverse(counts[colour]));
    (colours.len() <= most).then_some(colours)
}

/// So many `0x0RGB` colours that suit the pixels best, beside some that are given.
pub fn choose_colours(pixels: &[Colour], given: &[Colour], count: usize) -> Vec<u16> {
    // A drawing has only a few different colours.
    let mut sample: BTreeMap<Colour, i64> = BTreeMap::new();
    pixels.iter().step_by(SAMPLE_STEP).for_each(|&pixel| *sample.entry(pixel).or_default() += 1);
    let mut palette = given.to_vec();
    // Each starts as the Amiga colour whose pixels are worst off so far.
    for _ in 0..count {
        let mut errors = vec![0i64; 0x1000];
        for (&pixel, times) in &sample {
            errors[usize::from(narrowed(pixel))] += times * i64::from(nearest(pixel, &palette).1);
        }
        palette.push(widened((0..0x1000).max_by_key(|&colour| errors[usize::from(colour)]).unwrap_or(0)));
    }
    // Then each moves to the middle of the pixels that it is nearest to.
    for _ in 0..ROUNDS {
        let pens: Vec<usize> = sample.keys().map(|&pixel| nearest(pixel, &palette).0).collect();
        for (pen, colour) in palette.iter_mut().enumerate().skip(given.len()) {
            let own = sample.iter().zip(&pens).filter(|(_, other)| **other == pen);
            *colour = mean(own.map(|((&pixel, &times), _)| (pixel, times))).unwrap_or(*colour);
        }
    }
    palette[given.len()..].iter().copied().map(narrowed).collect()
}

/// A pen for each pixel, by Floyd and Steinberg. A pixel that a pen matches as well as the Amiga can
/// takes no part, so that flat colours stay flat.
pub fn dithered(pixels: &[Colour], width: usize, palette: &[Colour]) -> Vec<u8> {
    let close_enough = distance([0; 3], [12; 3]);
    let mut errors = vec![[0; 3]; pixels.len() + width + 1];
    let (mut pens, mut best) = (Vec::new(), (0, 0));
    for (place, &pixel) in pixels.iter().enumerate() {
        if place == 0 || pixel != pixels[place - 1] {
            best = nearest(pixel, palette);
        }
        let (mut pen, distance) = best;
        if distance > close_enough {
            let wanted = [0, 1, 2].map(|part| (pixel[part] + errors[place][part] / 16).clamp(0, 255));
            pen = nearest(wanted, palette).0;
            let (has_left, has_right) = (place % width > 0, place % width + 1 < width);
            let shares =
                [(1, 7, has_right), (width - 1, 3, has_left), (width, 5, true), (width + 1, 1, has_right)];
            for (step, share, _) in shares.into_iter().filter(|&(.., is_there)| is_there) {
                (0..3).for_each(|part| {
                    errors[place + step][part] += share * (wanted[part] - palette[pen][part])
                });
            }
        }
        pens.push(pen as u8);
    }
    pens
}
