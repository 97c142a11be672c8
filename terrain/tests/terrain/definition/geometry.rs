//! Distances and easing, in millimetres.

pub type Xz = [f64; 2];

/// 0.07 m is exactly 70.
pub fn millimetres(metres: f64) -> f64 {
    (metres * 1e9).round() / 1e6
}

pub fn minus(one: Xz, other: Xz) -> Xz {
    [one[0] - other[0], one[1] - other[1]]
}

pub fn length([x, z]: Xz) -> f64 {
    (x * x + z * z).sqrt()
}

pub fn between(from: Xz, to: Xz, share: f64) -> Xz {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

pub fn fade_out(beyond: f64, fade: f64) -> f64 {
    if beyond <= 0.0 {
        return 1.0;
    }
    let t = (1.0 - beyond / fade).max(0.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn to_segment(at: Xz, from: Xz, to: Xz) -> f64 {
    let (run, offset) = (minus(to, from), minus(at, from));
    let along = offset[0] * run[0] + offset[1] * run[1];
    if along <= 0.0 {
        length(offset)
    } else if along >= run[0] * run[0] + run[1] * run[1] {
        length(minus(at, to))
    } else {
        (run[0] * offset[1] - run[1] * offset[0]).abs() / length(run)
    }
}

/// As a square brush measures: least at an end, or where the distances along x and z are equal.
pub fn to_segment_squarely(at: Xz, from: Xz, to: Xz) -> f64 {
    let ([run_x, run_z], [x, z]) = (minus(to, from), minus(at, from));
    let shares = [0.0, 1.0, (x - z) / (run_x - run_z), (x + z) / (run_x + run_z)];
    let offsets = shares.into_iter().filter(|share| (0.0..=1.0).contains(share));
    offsets
        .map(|share| minus(at, between(from, to, share)))
        .map(|[x, z]| x.abs().max(z.abs()))
        .fold(f64::MAX, f64::min)
}

/// 0 inside, by the even-odd rule.
pub fn to_polygon(at: Xz, corners: &[Xz]) -> f64 {
    let sides = (0..corners.len()).map(|index| (corners[index], corners[(index + 1) % corners.len()]));
    let passes_west = |&(from, to): &(Xz, Xz)| {
        (from[1] <= at[1]) != (to[1] <= at[1])
            && between(from, to, (at[1] - from[1]) / (to[1] - from[1]))[0] < at[0]
    };
    if sides.clone().filter(passes_west).count() % 2 == 1 {
        return 0.0;
    }
    sides.map(|(from, to)| to_segment(at, from, to)).fold(f64::MAX, f64::min)
}
