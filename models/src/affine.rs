use std::array::from_fn;

/// [x, y, z].
pub type Point = [f64; 3];

/// Where three axes and an origin go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    pub axes: [Point; 3],
    pub origin: Point,
}

impl Affine {
    pub const IDENTITY: Self =
        Self { axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], origin: [0.0; 3] };

    /// The one that moves points as a function does.
    pub fn of(place: impl Fn(Point) -> Point) -> Self {
        let origin = place([0.0; 3]);
        Self { axes: Self::IDENTITY.axes.map(|axis| difference(place(axis), origin)), origin }
    }

    /// From a 4 × 4 matrix, column by column.
    pub(crate) fn of_matrix(values: [f64; 16]) -> Self {
        let column = |column: usize| from_fn(|row| values[4 * column + row]);
        Self { axes: from_fn(column), origin: column(3) }
    }

    /// Scales, turns by a quaternion, and then moves.
    pub(crate) fn of_parts(origin: Point, [x, y, z, w]: [f64; 4], scale: Point) -> Self {
        let turned = [
            [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)],
            [2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)],
            [2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y)],
        ];
        Self { axes: from_fn(|axis| turned[axis].map(|it| it * scale[axis])), origin }
    }

    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        let turned = self.turn(point);
        from_fn(|at| turned[at] + self.origin[at])
    }

    /// Where a direction goes.
    #[inline]
    pub fn turn(&self, [x, y, z]: Point) -> Point {
        from_fn(|at| self.axes[0][at] * x + self.axes[1][at] * y + self.axes[2][at] * z)
    }

    /// The unit normal that a surface had before this moved it, from the one that it has after.
    pub fn normal_from(&self, normal: Point) -> Point {
        let before = self.axes.map(|axis| dot(axis, normal));
        before.map(|it| it / dot(before, before).sqrt())
    }

    /// This, once `first` has been applied.
    #[must_use]
    pub fn after(&self, first: &Self) -> Self {
        Self { axes: first.axes.map(|axis| self.turn(axis)), origin: self.apply(first.origin) }
    }

    /// Not finite for one that flattens.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let [x, y, z] = self.axes;
        let rows = [cross(y, z), cross(z, x), cross(x, y)];
        let volume = dot(x, rows[0]);
        let linear = Self { axes: from_fn(|axis| rows.map(|row| row[axis] / volume)), origin: [0.0; 3] };
        Self { origin: linear.turn(self.origin).map(|it| -it), ..linear }
    }
}

#[inline]
pub(crate) fn difference(one: Point, other: Point) -> Point {
    from_fn(|at| one[at] - other[at])
}

#[inline]
pub(crate) fn dot(one: Point, other: Point) -> f64 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

#[inline]
pub(crate) fn cross([a, b, c]: Point, [x, y, z]: Point) -> Point {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}
