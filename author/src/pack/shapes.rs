//! Pictures that are computed: dice and clocks.

use super::picture::Indexed;
use embedded_graphics::prelude::Point;
use embedded_graphics::primitives::{ContainsPoint, Line, PointsIter, Triangle};
use questling_core::pack::dice::{self, Body};
use questling_core::pack::picture::CLOCK;
use questling_core::platform::colour::{BLACK, BLUE, GOLD, NIGHT, RED, SKY};
use std::f64::consts::TAU;

/// A d20 without its number.
pub fn die(body: Body) -> Indexed {
    let rim = [(32, 0), (60, 8), (60, 23), (32, 31), (3, 23), (3, 8)].map(Point::from);
    let [left, right, foot] = [(8, 7), (55, 7), (32, 29)].map(Point::from);
    let mut edges: Vec<(Point, Point)> = (0..6).map(|corner| (rim[corner], rim[(corner + 1) % 6])).collect();
    edges.extend([
        (left, rim[0]),
        (left, rim[4]),
        (right, rim[0]),
        (right, rim[2]),
        (foot, rim[2]),
        (foot, rim[4]),
    ]);
    let edges: Vec<Point> = edges.into_iter().flat_map(|(from, to)| Line::new(from, to).points()).collect();
    let colour = match body {
        Body::One => GOLD,
        Body::Twenty => RED,
        Body::Plain => BLUE,
    };
    let is_within_rim =
        |point| (1..5).any(|corner| Triangle::new(rim[0], rim[corner], rim[corner + 1]).contains(point));
    Indexed::computed(dice::SIZE, |x, y| {
        let point = Point::new(x as i32, y as i32);
        if edges.contains(&point) {
            SKY
        } else if Triangle::new(left, right, foot).contains(point) {
            BLACK
        } else if is_within_rim(point) {
            colour
        } else {
            NIGHT
        }
    })
}

/// A circle of so many segments, of which the first are filled.
pub fn clock(segments: i32, filled: i32) -> Indexed {
    Indexed::computed(CLOCK, |x, y| {
        let (right, up) = (x as f64 - 15.5, 15.0 - 2.0 * y as f64);
        let (radius, place) = (right.hypot(up), right.atan2(up).rem_euclid(TAU) / TAU * f64::from(segments));
        let from_spoke = (place - place.round()).abs() / f64::from(segments) * TAU * radius;
        match radius {
            15.6.. => NIGHT,
            13.8.. => SKY,
            _ if from_spoke < 1.05 => BLACK,
            _ if place < filled.into() => GOLD,
            _ => BLUE,
        }
    })
}
