//! The first outputs of MT19937, seeded as CPython seeds it from an integer.
//!
//! Seeding is one chain of 1,247 steps, each waiting for the last. So several generators take
//! those steps together, one in each vector lane. A shuffle needs so few outputs that none
//! depends on another, and most of the state is never twisted.

use std::array::from_fn;

use multiversion::multiversion;

/// The generators that are seeded together. Their states fit a processor's first cache.
pub(super) const LANES: usize = 16;
/// Two for each swap of a shuffle.
pub(super) const OUTPUTS: usize = 2 * 51;

/// The same word of each of `N` generators.
type Words<const N: usize> = [u32; N];

// These constants, and the others below, are those of Matsumoto and Nishimura's definition.
const STATE_WORDS: usize = 624;
const MIDDLE_WORD: usize = 397;
const TOP_BIT: u32 = 1 << 31;
/// A key of one, two, three or four words repeats after this many.
const KEY_PERIOD: usize = 12;

const STATE_BEFORE_KEY: [u32; STATE_WORDS] = {
    let mut state = [19_650_218; STATE_WORDS];
    let mut index = 1;
    while index < STATE_WORDS {
        state[index] = scramble(state[index - 1], 1_812_433_253).wrapping_add(index as u32);
        index += 1;
    }
    state
};

/// [`outputs`], by the widest vector instructions that this processor has.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(super) fn outputs_in_lanes(seeds: [u128; LANES]) -> [Words<LANES>; OUTPUTS] {
    outputs(seeds)
}

/// The first outputs of a generator for each seed.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn outputs<const N: usize>(seeds: [u128; N]) -> [Words<N>; OUTPUTS] {
    let mut state = [[0; N]; STATE_WORDS];
    seed(&mut state, seeds);
    let mut outputs = [[0; N]; OUTPUTS];
    for (index, output) in outputs.iter_mut().enumerate() {
        let (this, next) = (state[index], state[index + 1]);
        let middle = state[index + MIDDLE_WORD];
        for lane in 0..N {
            output[lane] = temper(twist(this[lane], next[lane], middle[lane]));
        }
    }
    outputs
}

/// Two passes round the state, which skip its first word. The first mixes the key in.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn seed<const N: usize>(state: &mut [Words<N>; STATE_WORDS], seeds: [u128; N]) {
    let keys = seeds.map(repeated_key);
    let keys: [Words<N>; KEY_PERIOD] = from_fn(|step| keys.map(|key| key[step]));
    let key = |step: usize| keys[step % KEY_PERIOD];
    let minus = |index: usize| [(index as u32).wrapping_neg(); N];

    let mut last = [STATE_BEFORE_KEY[0]; N];
    for index in 1..STATE_WORDS {
        state[index] = [STATE_BEFORE_KEY[index]; N];
        mix(&mut state[index], &mut last, 1_664_525, key(index - 1));
    }
    mix(&mut state[1], &mut last, 1_664_525, key(STATE_WORDS - 1));

    for (index, words) in state.iter_mut().enumerate().skip(2) {
        mix(words, &mut last, 1_566_083_941, minus(index));
    }
    mix(&mut state[1], &mut last, 1_566_083_941, minus(1));
    state[0] = [TOP_BIT; N];
}

/// The seed's words, lowest first and each plus its place, over and over.
fn repeated_key(seed: u128) -> [u32; KEY_PERIOD] {
    let length = (u128::BITS - seed.leading_zeros()).div_ceil(32).max(1);
    let mut places = (0..length).cycle();
    from_fn(|_| {
        let place = places.next().unwrap_or(0);
        ((seed >> (32 * place)) as u32).wrapping_add(place)
    })
}

/// One step of seeding: `last` is mixed into `words`, and then becomes them.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn mix<const N: usize>(words: &mut Words<N>, last: &mut Words<N>, factor: u32, plus: Words<N>) {
    for lane in 0..N {
        last[lane] = (words[lane] ^ scramble(last[lane], factor)).wrapping_add(plus[lane]);
    }
    *words = *last;
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
const fn scramble(word: u32, factor: u32) -> u32 {
    (word ^ (word >> 30)).wrapping_mul(factor)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn twist(this: u32, next: u32, middle: u32) -> u32 {
    let joined = (this & TOP_BIT) | (next & !TOP_BIT);
    middle ^ (joined >> 1) ^ ((joined & 1) * 0x9908_B0DF)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= (word << 7) & 0x9D2C_5680;
    word ^= (word << 15) & 0xEFC6_0000;
    word ^ (word >> 18)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_and_single_generators_agree_with_a_whole_twister() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            // Keys of every length lie side by side.
            let seeds: [u128; LANES] = from_fn(|_| rng.u128(1 << 127..) >> rng.u32(..128));
            let (chosen, baseline) = (outputs_in_lanes(seeds), outputs(seeds));
            for (lane, seed) in seeds.into_iter().enumerate() {
                let key = (0..=seed.ilog2() / 32).map(|word| (seed >> (32 * word)) as u32);
                let mut whole = rand_mt::Mt::new_with_key(key);
                let expected: [u32; OUTPUTS] = from_fn(|_| whole.next_u32());
                assert_eq!(chosen.map(|words| words[lane]), expected, "{seed}");
                assert_eq!(baseline.map(|words| words[lane]), expected, "{seed}");
                assert_eq!(outputs([seed]).map(|[word]| word), expected, "{seed}");
            }
        }
    }
}
