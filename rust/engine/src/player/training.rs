//! Fitting the network to its own play, by temporal differences. `examples/train.rs` runs it.

use std::array::from_fn;

use fastrand::Rng;

use super::features::{Features, OPENING_ROWS, ROWS, features};
use super::network::{HEAD, Network, WIDTH, add_scaled, dot};
use super::policy::{Policy, Prospect};
use super::situation::Situation;
use crate::{AutoHome, DealNumber, Variant};

/// Games between two spells of learning.
const GAMES_A_BATCH: usize = 50;
/// How many lessons are kept, and how often each is studied, on average.
const MEMORY: u32 = 100_000;
const REPEATS: usize = 2;
/// The share of a lesson's chance that comes from later turns than the next.
const LAMBDA: f32 = 0.5;
/// The size of a step at the start. It falls evenly to nothing at the end.
const FIRST_RATE: f32 = 0.0009;

/// A situation from play, and the chance of winning that later play showed it to have.
struct Lesson {
    features: Features,
    chance: f32,
}

/// Plays `games` shuffled deals, learning all the while, and gives the file of weights. The same
/// arguments give the same bytes. `report` gets the share won of each twentieth of the games.
pub fn train(variant: Variant, games: usize, mut report: impl FnMut(f32)) -> Vec<u8> {
    const SPELLS: usize = 20;
    let mut random = Rng::with_seed(0);
    let mut trainer = Trainer {
        network: random_network(&mut random),
        variant,
        random,
        lessons: Vec::new(),
        uses: vec![0.0; ROWS],
    };
    let batches = games.div_ceil(SPELLS * GAMES_A_BATCH);
    for spell in 0..SPELLS {
        let rate = FIRST_RATE * (SPELLS - spell) as f32 / SPELLS as f32;
        let wins: f32 = (0..batches).map(|_| trainer.batch(rate)).sum();
        report(wins / (batches * GAMES_A_BATCH) as f32);
    }
    trainer.network.into_bytes()
}

struct Trainer {
    network: Network,
    variant: Variant,
    random: Rng,
    /// The latest lessons, each overwriting an old one once there are enough.
    lessons: Vec<Lesson>,
    /// How often each row has been used: rare rows learn in larger steps.
    uses: Vec<f32>,
}

impl Trainer {
    /// Plays a batch of games, then studies. Gives the number of wins.
    fn batch(&mut self, rate: f32) -> f32 {
        let mut policy = Policy::new(&self.network);
        let (mut wins, mut new) = (0.0, Vec::new());
        for _ in 0..GAMES_A_BATCH {
            // Seeds of 39 digits are beyond the deal numbers, so no numbered deal is trained on.
            let seed = self.random.u128(..) | 1 << 127;
            let position = DealNumber::Twister(seed).deal(self.variant);
            wins += play(
                &mut policy,
                Situation::new(position, AutoHome::Safe),
                &mut new,
            );
        }
        let steps = REPEATS * new.len();
        for lesson in new {
            if self.lessons.len() < MEMORY as usize {
                self.lessons.push(lesson);
            } else {
                self.lessons[self.random.u32(..MEMORY) as usize] = lesson;
            }
        }
        for _ in 0..steps {
            let lesson = &self.lessons[self.random.u32(..self.lessons.len() as u32) as usize];
            learn(&mut self.network, &mut self.uses, lesson, rate);
        }
        wins
    }
}

fn random_network(random: &mut Rng) -> Network {
    let mut network = Network::zeroed();
    let mut weight = |size: f32| size * (2.0 * random.f32() - 1.0);
    network.middle = from_fn(|_| from_fn(|_| weight(0.3)));
    network.output = from_fn(|_| weight(0.4));
    network.bypass = from_fn(|_| weight(0.3));
    // Rows start at nothing, so that a fact that never occurs has no effect. One of these first
    // rows holds for every situation, and sets the units apart.
    let start: [f32; WIDTH] = from_fn(|_| 0.1 + weight(0.1));
    network.rows[..OPENING_ROWS].fill(start);
    network
}

/// Plays one game, adds a lesson for each pause in it, and gives 1 for a win or 0 for a loss.
fn play(policy: &mut Policy, start: Situation, lessons: &mut Vec<Lesson>) -> f32 {
    let first = lessons.len();
    let mut turn = policy.turn(&start);
    while let Some(situation) = turn.situation {
        turn = policy.turn(&situation);
        lessons.push(Lesson {
            features: features(&situation),
            chance: turn.chance,
        });
    }
    let mut later = turn.chance;
    for lesson in lessons[first..].iter_mut().rev() {
        lesson.chance += LAMBDA * (later - lesson.chance);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_is_repeatable_and_gives_a_network_that_loads() {
        let weights = || train(Variant::RUSSIAN, 1000, |_| {});
        assert!(weights() == weights());
        assert!(Network::from_bytes(&weights()).is_some());
    }

    #[test]
    fn the_shipped_network_wins_most_yukon_deals_and_knows_it() {
        let mut policy = Policy::new(Network::shipped(Variant::YUKON));
        let (mut wins, mut foreseen) = (0.0, 0.0);
        for seed in 0..2000 {
            let situation = Situation::new(
                DealNumber::Twister(seed).deal(Variant::YUKON),
                AutoHome::Safe,
            );
            foreseen += policy.turn(&situation).chance;
            wins += play(&mut policy, situation, &mut Vec::new());
        }
        assert!(wins > 1200.0, "{wins}");
        assert!((wins - foreseen).abs() < 70.0, "{wins} {foreseen}");
    }
}

/// Where play stands after a turn.
#[derive(Clone, Copy)]
struct Pause {
    /// The situation at which play has paused again; none where the game is over.
    situation: Option<Situation>,
    /// The chance of winning.
    chance: f32,
}

impl Policy<'_> {
    /// Looks at the cards that have come up, and plays on until the next does.
    fn turn(&mut self, situation: &Situation) -> Pause {
        let mut best = Pause {
            situation: None,
            chance: 0.0,
        };
        match self.prospect(situation) {
            Prospect::Over { won } => best.chance = won.into(),
            Prospect::Plans(plans) => {
                for plan in plans {
                    let chance = self.rate(&plan.situation);
                    if chance > best.chance {
                        (best.situation, best.chance) = (Some(plan.situation), chance);
                    }
                }
            }
        }
        best
    }
}
