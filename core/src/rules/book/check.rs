//! Checks on a skill, with three d20.

/// If a die is higher than its attribute, the difference is subtracted from the skill's points.
pub fn cost(die: i16, attribute: i16) -> i16 {
    die.saturating_sub(attribute).max(0)
}

/// What three d20 leave of a skill's points, or `None` if the check fails.
pub fn points_left(rolls: [i16; 3], attributes: [i16; 3], skill: i16) -> Option<i16> {
    let mut left = skill;
    for place in 0..3 {
        left = left.saturating_sub(cost(rolls[place], attributes[place]));
    }
    match double(rolls) {
        Some(1) => Some(left.max(0)),
        Some(20) => None,
        _ => (left >= 0).then_some(left),
    }
}

/// The number that at least two dice show.
pub fn double([a, b, c]: [i16; 3]) -> Option<i16> {
    if a == b || a == c {
        Some(a)
    } else if b == c {
        Some(b)
    } else {
        None
    }
}

/// How well a check has passed with so many points left, from 1 to 6.
pub fn quality(points: i16) -> i16 {
    (points.clamp(1, 18) + 2) / 3
}

/// How many of the 8,000 rolls pass. Trying them all would take an Amiga seconds.
pub fn passing_rolls(attributes: [i16; 3], skill: i16) -> u16 {
    // Three of these can't overflow.
    let [a, b, c, skill] =
        [attributes[0], attributes[1], attributes[2], skill].map(|it| it.clamp(-8000, 8000));
    let mut total = 0;
    for (first, first_count) in alike_dice(a) {
        let after_first = skill - (first - a).max(0);
        let mut rolls = 0;
        for (second, second_count) in alike_dice(b) {
            let left = after_first - (second - b).max(0);
            // The highest third die that passes.
            let highest = if left < 0 { 0 } else { (c + left).clamp(0, 20) };
            let passing = match (first, second) {
                (1, 1) => 20,
                (20, 20) => 0,
                (1, 20) | (20, 1) => highest.clamp(1, 19),
                (1, _) | (_, 1) => highest.max(1),
                (20, _) | (_, 20) => highest.min(19),
                _ => highest,
            };
            rolls += if second_count == 1 { passing } else { passing * second_count };
        }
        total += rolls * first_count;
    }
    total as u16
}

/// The faces of a d20, each with the number of faces that it stands for. Those from 2 up to the
/// attribute all cost nothing, so the last of them stands for all.
fn alike_dice(attribute: i16) -> impl Iterator<Item = (i16, i16)> {
    let last_free = attribute.clamp(2, 19);
    (last_free - 1..21).map(move |face| match face - last_free {
        ..0 => (1, 1),
        0 => (face, face - 1),
        _ => (face, 1),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn qualities(attributes: [i16; 3], skill: i16) -> Vec<i16> {
        let rolls = (0..8000).map(|roll| [roll / 400 + 1, roll / 20 % 20 + 1, roll % 20 + 1]);
        rolls.filter_map(|rolls| points_left(rolls, attributes, skill)).map(quality).collect()
    }

    #[test]
    fn a_known_check_has_its_known_chances() {
        let passed = qualities([14, 12, 10], 7);
        assert_eq!(
            [1, 2, 3, 4].map(|level| passed.iter().filter(|&&it| it == level).count()),
            [2278, 1393, 1680, 0]
        );
    }

    #[test]
    fn the_quick_count_equals_trying_every_roll() {
        for (a, b, c) in
            [(14, 12, 10), (1, 1, 1), (-3, 0, 25), (20, 19, 21), (8, 30, -9), (i16::MIN, i16::MAX, 5)]
        {
            for skill in [-1, 0, 1, 4, 12, 30, 70] {
                assert_eq!(usize::from(passing_rolls([a, b, c], skill)), qualities([a, b, c], skill).len());
            }
        }
    }

    #[test]
    fn quality_goes_in_steps_of_three() {
        assert_eq!([0, 3, 4, 6, 7, 10, 13, 15, 16, 40].map(quality), [1, 1, 2, 2, 3, 4, 5, 5, 6, 6]);
    }
}
