//! A small network that estimates the chance of winning from a situation's features.
//!
//! It uses only addition, multiplication and division, in a fixed order, so that its answers are
//! the same on every platform.

use std::array::from_fn;
use std::sync::OnceLock;

use super::features::ROWS;
use crate::Variant;

pub const WIDTH: usize = 48;
pub const HEAD: usize = 16;

/// The first bytes of a file of weights. The last is the version of the features and the layout.
const MAGIC: &[u8] = b"yukon-weights\n\x01";
/// A stored weight is a little-endian `i16`, in units of one part in this.
const SCALE: f32 = 1024.0;

#[derive(Clone)]
pub struct Network {
    /// The rows of a situation's features add up to the first layer.
    pub rows: Vec<[f32; WIDTH]>,
    pub middle: [[f32; HEAD]; WIDTH],
    pub middle_bias: [f32; HEAD],
    pub output: [f32; HEAD],
    /// From the first layer straight to the output.
    pub bypass: [f32; WIDTH],
}

/// The values in the network for one situation.
#[cfg_attr(not(feature = "training"), expect(dead_code))]
pub struct Layers {
    pub first: [f32; WIDTH],
    pub second: [f32; HEAD],
    pub chance: f32,
}

impl Network {
    /// The network that `examples/train.rs` fitted for `variant`.
    pub fn shipped(variant: Variant) -> &'static Network {
        static NETWORKS: [OnceLock<Network>; 3] = [const { OnceLock::new() }; 3];
        let (index, bytes): (usize, &[u8]) = match variant {
            Variant::RUSSIAN => (1, include_bytes!("weights/russian.bin")),
            Variant::SCORPION => (2, include_bytes!("weights/scorpion.bin")),
            _ => (0, include_bytes!("weights/yukon.bin")),
        };
        let read = || Network::from_bytes(bytes).expect("the shipped weights fit the features");
        NETWORKS[index].get_or_init(read)
    }

    pub(super) fn zeroed() -> Network {
        Network {
            rows: vec![[0.0; WIDTH]; ROWS],
            middle: [[0.0; HEAD]; WIDTH],
            middle_bias: [0.0; HEAD],
            output: [0.0; HEAD],
            bypass: [0.0; WIDTH],
        }
    }

    /// Every weight, in the order of the file.
    pub(super) fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        (self.rows.iter_mut().flatten())
            .chain(self.middle.iter_mut().flatten())
            .chain(&mut self.middle_bias)
            .chain(&mut self.output)
            .chain(&mut self.bypass)
    }

    /// None where the file is of another version or size.
    pub fn from_bytes(bytes: &[u8]) -> Option<Network> {
        let mut stored = bytes.strip_prefix(MAGIC)?.as_chunks().0.iter();
        let mut network = Network::zeroed();
        for weight in network.weights() {
            *weight = f32::from(i16::from_le_bytes(*stored.next()?)) / SCALE;
        }
        stored.next().is_none().then_some(network)
    }

    #[cfg(feature = "training")]
    pub fn into_bytes(mut self) -> Vec<u8> {
        let stored = |weight: &mut f32| ((*weight * SCALE).round() as i16).to_le_bytes();
        let weights = self.weights().flat_map(stored);
        MAGIC.iter().copied().chain(weights).collect()
    }

    pub(super) fn layers(&self, features: &[u16]) -> Layers {
        let mut sums = [0.0; WIDTH];
        for &feature in features {
            add_scaled(&mut sums, &self.rows[usize::from(feature)], 1.0);
        }
        let first = sums.map(rectified);
        let mut sums = self.middle_bias;
        for (weights, value) in self.middle.iter().zip(first) {
            add_scaled(&mut sums, weights, value);
        }
        let second = sums.map(rectified);
        let chance = logistic(dot(&second, &self.output) + dot(&first, &self.bypass));
        Layers {
            first,
            second,
            chance,
        }
    }
}

#[inline]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], values: &[f32; N], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value * factor;
    }
}

/// Summed in eight lanes, which the compiler can keep in vector registers.
#[inline]
pub fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        lanes = from_fn(|lane| lanes[lane] + left[lane] * right[lane]);
    }
    lanes.iter().sum()
}

fn rectified(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

/// `1 / (1 + exp(-x))`, with `exp(y)` taken as `(1 + y / 256)` to the power of 256.
fn logistic(x: f32) -> f32 {
    let base = 1.0 - x.clamp(-16.0, 16.0) / 256.0;
    1.0 / (1.0 + (0..8).fold(base, |power, _| power * power))
}
