//! Fitting a network to its own play, by temporal differences. `examples/train.rs` runs it.

use std::array::from_fn;

use fastrand::Rng;
use multiversion::multiversion;

use super::features::{Features, OPENING_ROWS, ROWS, list_features};
use super::network::{HEAD, MOST_BLOCKS, Network, Row, WIDTH, add_scaled, dot, rectified};
use super::policy::Policy;
use super::situation::Situation;
use crate::{AutoHome, DealNumber, Variant};

/// Games between two spells of learning.
const GAMES_A_BATCH: usize = 500;
/// How many lessons are kept, and how often each is studied, on average.
const MEMORY: u32 = 100_000;
const REPEATS: usize = 2;
/// The share of a lesson's chance that comes from later turns than the next.
const LAMBDA: f32 = 0.6;
/// The size of a step at the start.
const FIRST_RATE: f32 = 0.00045;
/// A new row learns four times as fast as an old one. After this many uses it is halfway there.
const USES_OF_A_NEW_ROW: f32 = 20_000.0;

/// What to train.
pub struct Course {
    /// The variants that are dealt, in turns.
    pub variants: Vec<Variant>,
    /// How many games are played in all.
    pub games: usize,
    /// For how many of the first games the steps keep their size. Then it falls evenly to nothing.
    pub steady: usize,
    /// The first layer has 64 units for each.
    pub blocks: usize,
}

/// A situation from play, and the chance of winning that later play showed it to have.
struct Example {
    features: Features,
    chance: f32,
}

/// The plan that was played, and perhaps another that was tried with the same card coming up.
struct Lesson {
    played: Example,
    rival: Option<Example>,
}

/// Plays shuffled deals, learning all the while, and gives the file of weights. The same course
/// gives the same bytes. `report` gets the share won of each twentieth of the games.
pub fn train(course: &Course, mut report: impl FnMut(f32)) -> Vec<u8> {
    const SPELLS: usize = 20;
    let mut random = Rng::with_seed(0);
    let mut trainer = Trainer {
        network: random_network(course.blocks, &mut random),
        random,
        lessons: Vec::new(),
        uses: vec![0.0; ROWS],
    };
    let mut variants = course.variants.iter().copied().cycle();
    let batches = course.games.div_ceil(SPELLS * GAMES_A_BATCH);
    let steady = course.steady / GAMES_A_BATCH;
    for spell in 0..SPELLS {
        let mut wins = 0.0;
        for batch in 0..batches {
            let fallen = (spell * batches + batch).saturating_sub(steady);
            let left = 1.0 - fallen as f32 / (SPELLS * batches - steady) as f32;
            wins += trainer.batch(variants.by_ref().take(GAMES_A_BATCH), FIRST_RATE * left);
        }
        report(wins / (batches * GAMES_A_BATCH) as f32);
    }
    rounded(&trainer.network).into_bytes()
}

struct Trainer {
    network: Network<f32>,
    random: Rng,
    /// The latest lessons, each overwriting an old one once there are enough.
    lessons: Vec<Lesson>,
    /// How often each row has been used: rare rows learn in larger steps.
    uses: Vec<f32>,
}

impl Trainer {
    /// Plays a game of each of `variants`, then studies. Gives the number of wins.
    fn batch(&mut self, variants: impl Iterator<Item = Variant>, rate: f32) -> f32 {
        let network = rounded(&self.network);
        let mut policy = Policy::new(&network);
        let (mut wins, mut new) = (0.0, Vec::new());
        for variant in variants {
            // Seeds of 39 digits are beyond the deal numbers, so no numbered deal is trained on.
            let position = DealNumber::Twister(self.random.u128(..) | 1 << 127).deal(variant);
            let start = Situation::new(position, AutoHome::Safe);
            wins += play(&mut policy, start, &mut new, &mut self.random);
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

fn random_network(blocks: usize, random: &mut Rng) -> Network<f32> {
    let mut network = Network::zeroed(blocks);
    let mut weight = |size: f32| size * (2.0 * random.f32() - 1.0);
    let size = 0.26 / (blocks as f32).sqrt();
    network.output = from_fn(|_| weight(0.3));
    for block in &mut network.blocks {
        block.middle = from_fn(|_| from_fn(|_| weight(size)));
        block.bypass = from_fn(|_| weight(size));
        // Rows start at nothing, so that a fact that never occurs has no effect. One of these
        // first rows holds for every situation, and sets the units apart.
        block.rows[..OPENING_ROWS].fill(Row(from_fn(|_| 0.1 + weight(0.1))));
    }
    network
}

/// The network with first weights of one byte. Each unit's are stretched to fill that range, and
/// its later weights shrunk to make up for it.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn rounded(network: &Network<f32>) -> Network {
    let mut whole = Network::zeroed(network.blocks.len());
    (whole.middle_bias, whole.output) = (network.middle_bias, network.output);
    for (whole, block) in whole.blocks.iter_mut().zip(&network.blocks) {
        let mut largest = [f32::EPSILON; WIDTH];
        for row in &block.rows {
            for (largest, weight) in largest.iter_mut().zip(&row.0) {
                *largest = largest.max(weight.abs());
            }
        }
        let stretch = largest.map(|largest| f32::from(i8::MAX) / largest);
        for (whole, row) in whole.rows.iter_mut().zip(&block.rows) {
            if row.0 != [0.0; WIDTH] {
                whole.0 = from_fn(|unit| (row.0[unit] * stretch[unit]).round_ties_even() as i8);
            }
        }
        whole.middle = from_fn(|unit| block.middle[unit].map(|weight| weight / stretch[unit]));
        whole.bypass = from_fn(|unit| block.bypass[unit] / stretch[unit]);
    }
    whole
}

/// Plays one game, adds a lesson for each pause in it, and gives 1 for a win or 0 for a loss.
fn play(policy: &mut Policy, start: Situation, lessons: &mut Vec<Lesson>, random: &mut Rng) -> f32 {
    let first = lessons.len();
    let mut turn = policy.turn(start);
    while let Some(played) = turn.played {
        let [second, third] = turn.rivals;
        let rival = third.filter(|_| random.u32(..3) == 0).or(second);
        let rival = rival.map(|rival| {
            let rival = rival.guessing(rival.hidden, played.fresh().into_iter());
            example(&rival, policy.turn(rival).chance)
        });
        turn = policy.turn(played);
        let played = example(&played, turn.chance);
        lessons.push(Lesson { played, rival });
    }
    let mut later = turn.chance;
    for lesson in lessons[first..].iter_mut().rev() {
        let hindsight = LAMBDA * (later - lesson.played.chance);
        lesson.played.chance += hindsight;
        if let Some(rival) = &mut lesson.rival {
            rival.chance += hindsight;
        }
        later = lesson.played.chance;
    }
    turn.chance
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn example(situation: &Situation, chance: f32) -> Example {
    let mut features = Features::new();
    list_features(situation, &mut features);
    Example { features, chance }
}

/// The values in the network for one example.
struct Layers {
    first: [[f32; WIDTH]; MOST_BLOCKS],
    second: [f32; HEAD],
    /// How much higher the network's chance should have been.
    error: f32,
}

/// One step of gradient descent on the cross-entropy, and on the error in the gap between two
/// plans. That gap is what decides a choice, and the luck of the card largely cancels out of it.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn learn(network: &mut Network<f32>, uses: &mut [f32], lesson: &Lesson, rate: f32) {
    let played = layers(network, &lesson.played);
    let mut error = played.error;
    if let Some(example) = &lesson.rival {
        let rival = layers(network, example);
        let gap = played.error - rival.error;
        error = played.error / 2.0 + gap;
        descend(
            network,
            uses,
            example,
            &rival,
            rate * (rival.error / 2.0 - gap),
        );
    }
    descend(network, uses, &lesson.played, &played, rate * error);
}

#[inline(always)]
fn layers(network: &Network<f32>, example: &Example) -> Layers {
    let mut first = [[0.0; WIDTH]; MOST_BLOCKS];
    for (block, first) in network.blocks.iter().zip(&mut first) {
        let mut sums = [0.0; WIDTH];
        for &feature in &example.features {
            add_scaled(&mut sums, &block.rows[usize::from(feature)].0, 1.0);
        }
        for (value, sum) in first.iter_mut().zip(sums) {
            *value = rectified(sum);
        }
    }
    let (second, chance) = network.head(&first);
    let error = example.chance - chance;
    Layers {
        first,
        second,
        error,
    }
}

#[inline(always)]
fn descend(
    network: &mut Network<f32>,
    uses: &mut [f32],
    example: &Example,
    layers: &Layers,
    step: f32,
) {
    let mut second = network.output;
    for (slope, value) in second.iter_mut().zip(layers.second) {
        *slope = if value > 0.0 { *slope } else { 0.0 };
    }
    add_scaled(&mut network.output, &layers.second, step);
    add_scaled(&mut network.middle_bias, &second, step);
    for (block, values) in network.blocks.iter_mut().zip(&layers.first) {
        let mut first = [0.0; WIDTH];
        // A bit for each unit that is on: a test of each in turn would be mispredicted.
        let is_on = |unit: usize| u64::from(values[unit] > 0.0) << unit;
        let mut units = (0..WIDTH).fold(0, |units, unit| units | is_on(unit));
        while units != 0 {
            let unit = units.trailing_zeros() as usize;
            units &= units - 1;
            first[unit] = block.bypass[unit] + dot(&block.middle[unit], &second);
            add_scaled(&mut block.middle[unit], &second, step * values[unit]);
        }
        add_scaled(&mut block.bypass, values, step);
        for &feature in &example.features {
            let row = usize::from(feature);
            let boost = 1.0 + 3.0 * USES_OF_A_NEW_ROW / (USES_OF_A_NEW_ROW + uses[row]);
            add_scaled(&mut block.rows[row].0, &first, step * boost);
        }
    }
    for &feature in &example.features {
        uses[usize::from(feature)] += 1.0;
    }
}

/// Where play stands after a turn.
struct Turn {
    /// The situation at which play has paused again; none where the game is over.
    played: Option<Situation>,
    /// Where the next best plans would have paused.
    rivals: [Option<Situation>; 2],
    /// The chance of winning.
    chance: f32,
}

impl Policy<'_> {
    /// Looks at the cards that have come up, and plays on until the next does.
    fn turn(&mut self, situation: Situation) -> Turn {
        if let Some(won) = self.consider(situation) {
            return Turn {
                played: None,
                rivals: [None; 2],
                chance: won.into(),
            };
        }
        let mut ranked = self.ranked().map(|(plan, chance)| (plan.situation, chance));
        let (played, chance) = ranked.next().expect("there is a plan");
        let rivals = from_fn(|_| ranked.next().map(|(rival, _)| rival));
        Turn {
            played: Some(played),
            rivals,
            chance,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_is_repeatable_and_gives_a_network_that_loads() {
        let course = Course {
            variants: vec!["russian-spider".parse().unwrap()],
            games: 1,
            steady: 0,
            blocks: 1,
        };
        let weights = train(&course, |_| {});
        assert!(weights == train(&course, |_| {}));
        assert!(Network::from_bytes(&weights).is_some());
    }

    #[test]
    fn the_shipped_network_wins_most_yukon_deals_and_knows_it() {
        let mut policy = Policy::new(Network::shipped(Variant::YUKON));
        let (mut wins, mut foreseen, mut random) = (0.0, 0.0, Rng::with_seed(0));
        for seed in 0..2000 {
            let position = DealNumber::Twister(seed).deal(Variant::YUKON);
            let situation = Situation::new(position, AutoHome::Safe);
            foreseen += policy.turn(situation).chance;
            wins += play(&mut policy, situation, &mut Vec::new(), &mut random);
        }
        assert!(wins > 1200.0, "{wins}");
        // The network is about two points hopeful, and 2,000 games are good to one point.
        assert!((wins - foreseen).abs() < 120.0, "{wins} {foreseen}");
    }
}
