use std::ops::{Add, Mul, Sub};

use spawnite_protocol::Spot;

/// Metres: x runs east, y up and z south.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

pub const fn vector(x: f64, y: f64, z: f64) -> Vector {
    Vector { x, y, z }
}

impl Vector {
    pub fn over(spot: Spot, y: f64) -> Self {
        vector(spot.x, y, spot.z)
    }

    pub fn spot(self) -> Spot {
        Spot::new(self.x, self.z)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, Self { x, y, z }: Self) -> Self {
        vector(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * self.length().recip()
    }

    /// Divided part by part.
    pub fn per(self, other: Self) -> Self {
        vector(self.x / other.x, self.y / other.y, self.z / other.z)
    }
}

impl From<[f64; 3]> for Vector {
    fn from([x, y, z]: [f64; 3]) -> Self {
        vector(x, y, z)
    }
}

impl From<Vector> for [f64; 3] {
    fn from(Vector { x, y, z }: Vector) -> Self {
        [x, y, z]
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        vector(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        vector(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, scale: f64) -> Self {
        vector(self.x * scale, self.y * scale, self.z * scale)
    }
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Vector,
    pub way: Vector,
}

impl Ray {
    pub fn at(&self, distance: f64) -> Vector {
        self.from + self.way * distance
    }
}
