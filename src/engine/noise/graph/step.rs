//! What a graph is compiled to: a list of steps, each of which reads only earlier ones.
//!
//! The functions here are for one point. [`chunk`](super::chunk) does the same with vectors.

/// One value for each sample. A `usize` is the index of an earlier step, unless it says otherwise.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// The index of a noise.
    Noise(usize),
    Constant(f32),
    Distance([f64; 2]),
    Abs(usize),
    Pair(Operator, usize, usize),
    /// `from` where `by` is below the ramp, `to` from its end on, and a mix of the two along it.
    Mix {
        by: usize,
        ramp: Ramp,
        from: usize,
        to: usize,
    },
}

impl Step {
    /// Equal for steps that are the same. Unlike their floats, these have an order, and tell 0 from −0.
    pub fn bits(self) -> [u64; 5] {
        let bits = |number: f32| u64::from(number.to_bits());
        match self {
            Self::Noise(index) => [0, index as u64, 0, 0, 0],
            Self::Constant(value) => [1, bits(value), 0, 0, 0],
            Self::Distance([x, y]) => [2, x.to_bits(), y.to_bits(), 0, 0],
            Self::Abs(of) => [3, of as u64, 0, 0, 0],
            Self::Pair(operator, first, second) => [4, operator as u64, first as u64, second as u64, 0],
            Self::Mix { by, ramp, from, to } => {
                [5, by as u64, bits(ramp.start) << 32 | bits(ramp.end), from as u64, to as u64]
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Mul,
    Min,
    Max,
}

impl Operator {
    /// Of two equal values `min` and `max` give the first. The standard ones may give either zero.
    pub fn apply(self, first: f32, second: f32) -> f32 {
        match self {
            Self::Add => first + second,
            Self::Mul => first * second,
            Self::Min if second < first => second,
            Self::Max if second > first => second,
            Self::Min | Self::Max => first,
        }
    }
}

/// A line of a curve, or a step of a `select` with its blend.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    pub start: f32,
    pub end: f32,
}

impl Ramp {
    pub fn mix(self, by: f32, from: f32, to: f32) -> f32 {
        if by >= self.end {
            to
        } else if by > self.start {
            from + (by - self.start) / (self.end - self.start) * (to - from)
        } else {
            from
        }
    }
}

pub fn distance([x, y]: [f64; 2], [from_x, from_y]: [f64; 2]) -> f32 {
    ((x - from_x) * (x - from_x) + (y - from_y) * (y - from_y)).sqrt() as f32
}
