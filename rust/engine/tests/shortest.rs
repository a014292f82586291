//! `shortest` agrees with breadth-first search, and keeps to its limits.

mod positions;

use std::collections::HashSet;

use fastrand::Rng;
use positions::{mid_game, node_limit, odd_layout, random_deal, sample_size, solve_within};
use yukon_engine::solver::{Limits, Options, Solution, Stop, Verdict, solve};
use yukon_engine::{AutoHome, Position, Variant};

const MOST_POSITIONS: usize = 3_000;

fn shortest(position: &Position, auto_home: AutoHome, limits: Limits) -> Solution {
    let options = Options {
        proof: false,
        auto_home,
        limits,
        shortest: true,
    };
    solve(position, &options, &mut || false)
}

/// The fewest steps of a win, automatic ones included; none where that is too much work.
fn fewest_steps(start: &Position, auto_home: AutoHome) -> Option<usize> {
    let mut by_steps: Vec<Vec<Position>> = Vec::new();
    let add = |by_steps: &mut Vec<Vec<Position>>, mut position: Position, mut steps: usize| {
        position.settle_with(auto_home, |_| steps += 1);
        by_steps.resize(by_steps.len().max(steps + 1), Vec::new());
        by_steps[steps].push(position);
    };
    add(&mut by_steps, *start, 0);
    let mut seen = HashSet::new();
    let mut steps = 0;
    while seen.len() < MOST_POSITIONS {
        for position in std::mem::take(by_steps.get_mut(steps)?) {
            if position.is_won() {
                return Some(steps);
            }
            if seen.insert(position.key()) {
                for played in position.legal_moves() {
                    add(&mut by_steps, position.after_unchecked(played), steps + 1);
                }
            }
        }
        steps += 1;
    }
    None
}

fn agrees_with_breadth_first_search(variant: Variant) {
    let mut rng = Rng::with_seed(4);
    let (mut compared, mut shortened) = (0, 0);
    while compared < sample_size(450) {
        let position = match rng.u8(..8) {
            0 => mid_game(variant, &mut rng),
            _ => odd_layout(variant, rng.usize(6..28), &mut rng),
        };
        for auto_home in AutoHome::ALL {
            let Some(fewest) = fewest_steps(&position, auto_home) else {
                break;
            };
            let context = format_args!("auto-home {auto_home}\n{position}");
            let best = shortest(&position, auto_home, node_limit(10_000_000));
            assert_eq!(best.steps().len(), fewest, "{context}");
            assert_eq!(best.lower_bound, Some(fewest), "{context}");
            assert_eq!(best.stopped_by, None, "{context}");

            let cut_short = shortest(&position, auto_home, node_limit(rng.u64(..=best.nodes)));
            assert!(cut_short.lower_bound <= Some(fewest), "{context}");

            compared += 1;
            let usual = solve_within(&position, auto_home, 10_000_000);
            shortened += usize::from(usual.steps().len() > fewest);
        }
    }
    assert!(shortened > 0, "some default line was not the shortest");
}

#[test]
fn yukon_agrees_with_breadth_first_search() {
    agrees_with_breadth_first_search(Variant::YUKON);
}

#[test]
fn russian_agrees_with_breadth_first_search() {
    agrees_with_breadth_first_search(Variant::RUSSIAN);
}

#[test]
fn scorpion_agrees_with_breadth_first_search() {
    agrees_with_breadth_first_search(Variant::SCORPION);
}

fn yukon_deals(verdict: Verdict) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(5);
    let deals = std::iter::repeat_with(move || random_deal(Variant::YUKON, &mut rng));
    deals.filter(move |deal| solve_within(deal, AutoHome::Off, 2_000).verdict == verdict)
}

#[test]
fn more_nodes_give_shorter_lines_and_higher_bounds() {
    let (mut lengths, mut bounds) = ([0; 3], [0; 3]);
    for deal in yukon_deals(Verdict::Winnable).take(5) {
        for (index, nodes) in [2_000, 20_000, 200_000].into_iter().enumerate() {
            let solution = shortest(&deal, AutoHome::Off, node_limit(nodes));
            assert_eq!(solution.stopped_by, Some(Stop::Nodes));
            assert_eq!(solution.nodes, nodes);
            lengths[index] += solution.steps().len();
            bounds[index] += solution.lower_bound.unwrap();
        }
    }
    assert!(lengths.is_sorted_by(|a, b| a > b), "{lengths:?}");
    assert!(bounds.is_sorted_by(|a, b| a < b), "{bounds:?}");
}

#[test]
fn a_node_limit_gives_the_same_line_each_time() {
    let deal = yukon_deals(Verdict::Winnable).next().unwrap();
    let run = || shortest(&deal, AutoHome::Off, node_limit(50_000));
    assert_eq!(run(), run());
}

#[test]
fn the_line_so_far_survives_each_limit() {
    let deal = yukon_deals(Verdict::Winnable).next().unwrap();
    let usual = solve_within(&deal, AutoHome::Off, 2_000).steps().len();
    let little_memory = Limits {
        memory: 200_000,
        ..Limits::default()
    };
    let options = Options {
        shortest: true,
        ..Options::default()
    };
    let mut answers = (0..).map(|asked| asked == 200);
    let cancelled = solve(&deal, &options, &mut || answers.next().unwrap());
    let cramped = shortest(&deal, AutoHome::Off, little_memory);
    for (solution, stop) in [(cancelled, Stop::Cancelled), (cramped, Stop::Memory)] {
        assert_eq!(solution.verdict, Verdict::Winnable);
        assert_eq!(solution.stopped_by, Some(stop));
        assert!((solution.lower_bound.unwrap()..usual).contains(&solution.steps().len()));
    }
}

#[test]
fn a_lost_deal_has_no_bound() {
    let deal = yukon_deals(Verdict::Unwinnable).next().unwrap();
    let solution = shortest(&deal, AutoHome::Off, Limits::default());
    assert_eq!(solution.verdict, Verdict::Unwinnable);
    assert_eq!(solution.lower_bound, None);
}
