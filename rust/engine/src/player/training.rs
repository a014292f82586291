//! Fitting the network to its own play, by temporal differences. `examples/train.rs` runs it.

use std::array::from_fn;

use fastrand::Rng;

use super::features::{Features, ROWS, features};
use super::network::{HEAD, Network, WIDTH, add_scaled, dot};
use super::policy::{Policy, knob};
use super::table::Table;
use crate::{AutoHome, DealNumber, Variant};

/// Games between two spells of learning.
const GAMES_A_BATCH: usize = 50;

/// A table from play, and the chance of winning that later play showed it to have.
struct Lesson {
    features: Features,
    chance: f32,
}

pub struct Trainer {
    pub network: Network,
    variant: Variant,
    random: Rng,
    /// The latest lessons, each overwriting an old one once there are enough.
    lessons: Vec<Lesson>,
    /// How often each row has been used: rare rows learn in larger steps.
    uses: Vec<f32>,
    pub work: u64,
}

impl Trainer {
    /// Starts from `network`, or else from random weights.
    pub fn new(variant: Variant, network: Option<Network>, seed: u64) -> Trainer {
        let mut random = Rng::with_seed(seed);
        let uses = vec![if network.is_some() { 1e3 } else { 0.0 }; ROWS];
        let network = network.unwrap_or_else(|| random_network(&mut random));
        Trainer {
            network,
            variant,
            random,
            lessons: Vec::new(),
            uses,
            work: 0,
        }
    }

    /// Plays shuffled deals and learns from them at `rate`. Gives the share that it won.
    pub fn train(&mut self, games: usize, rate: f32) -> f32 {
        let mut wins = 0.0;
        let (memory, repeats) = (knob("MEMORY", 1e5) as usize, knob("REPEATS", 3.0) as usize);
        let lambda = knob("LAMBDA", 0.5);
        for _ in 0..games / GAMES_A_BATCH {
            let mut policy = Policy::new(&self.network);
            let mut new = Vec::new();
            for _ in 0..GAMES_A_BATCH {
                // Seeds of 39 digits are beyond the deal numbers, so no benchmark is trained on.
                let seed = self.random.u128(..) | 1 << 127;
                let position = DealNumber::Twister(seed).deal(self.variant);
                wins += play(
                    &mut policy,
                    Table::new(position, AutoHome::Safe),
                    lambda,
                    &mut new,
                );
            }
            self.work += policy.planner.work;
            let count = new.len();
            for lesson in new {
                if self.lessons.len() < memory {
                    self.lessons.push(lesson);
                } else {
                    self.lessons[self.random.usize(..memory)] = lesson;
                }
            }
            for _ in 0..repeats * count {
                let lesson = &self.lessons[self.random.usize(..self.lessons.len())];
                learn(&mut self.network, &mut self.uses, lesson, rate);
            }
        }
        wins / games as f32
    }
}

fn random_network(random: &mut Rng) -> Network {
    let mut network = Network::zeroed();
    let mut weight = |size: f32| size * (2.0 * random.f32() - 1.0);
    network.middle = from_fn(|_| from_fn(|_| weight(0.3)));
    network.output = from_fn(|_| weight(0.4));
    network.bypass = from_fn(|_| weight(0.3));
    // Rows start at nothing, so that a fact that never occurs has no effect. One of these first
    // rows holds for every table, and sets the units apart.
    let start: [f32; WIDTH] = from_fn(|_| 0.1 + weight(0.1));
    network.rows[..44].fill(start);
    network
}

/// Plays one game, adds a lesson for each pause in it, and gives 1 for a win or 0 for a loss.
fn play(policy: &mut Policy, start: Table, lambda: f32, lessons: &mut Vec<Lesson>) -> f32 {
    let first = lessons.len();
    let mut turn = policy.turn(&start);
    while let Some(table) = turn.table {
        turn = policy.turn(&table);
        lessons.push(Lesson {
            features: features(&table),
            chance: turn.chance,
        });
    }
    let mut later = turn.chance;
    for lesson in lessons[first..].iter_mut().rev() {
        lesson.chance += lambda * (later - lesson.chance);
        later = lesson.chance;
    }
    turn.chance
}

/// One step of gradient descent on the cross-entropy.
fn learn(network: &mut Network, uses: &mut [f32], lesson: &Lesson, rate: f32) {
    let layers = network.layers(&lesson.features);
    let step = rate * (lesson.chance - layers.chance);
    let if_active = |value: f32, slope: f32| if value > 0.0 { slope } else { 0.0 };
    let second: [f32; HEAD] = from_fn(|unit| if_active(layers.second[unit], network.output[unit]));
    let first: [f32; WIDTH] = from_fn(|unit| {
        let slope = network.bypass[unit] + dot(&network.middle[unit], &second);
        if_active(layers.first[unit], slope)
    });
    add_scaled(&mut network.output, &layers.second, step);
    add_scaled(&mut network.bypass, &layers.first, step);
    add_scaled(&mut network.middle_bias, &second, step);
    for (weights, value) in network.middle.iter_mut().zip(layers.first) {
        add_scaled(weights, &second, step * value);
    }
    for &feature in &lesson.features {
        let row = usize::from(feature);
        uses[row] += 1.0;
        let boost = 1.0 + 3.0 / (1.0 + uses[row] / 3000.0);
        add_scaled(&mut network.rows[row], &first, step * boost);
    }
}
