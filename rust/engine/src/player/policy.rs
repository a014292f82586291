//! Play by the network alone: always the plan that it rates highest.

use super::features::features;
use super::network::Network;
use super::plans::{Plan, Planner};
use super::situation::Situation;

/// How many situations a turn's search for plans visits. Ten times as many win under 1% more.
const BREADTH: usize = 12;
/// Rating a situation takes about as long as visiting this many.
const WORK_OF_A_RATING: u64 = 8;

pub struct Policy<'a> {
    network: &'a Network,
    pub planner: Planner,
}

/// What there is to do once the cards that came up have been seen.
pub enum Prospect {
    Over {
        won: bool,
    },
    /// Never empty.
    Plans(Vec<Plan>),
}

impl Policy<'_> {
    pub fn new(network: &Network) -> Policy<'_> {
        Policy {
            network,
            planner: Planner::default(),
        }
    }

    /// The network's chance of winning from a paused situation.
    pub fn rate(&mut self, situation: &Situation) -> f32 {
        self.planner.work += WORK_OF_A_RATING;
        self.network.layers(&features(situation)).chance
    }

    pub fn prospect(&mut self, situation: &Situation) -> Prospect {
        let situation = situation.look();
        if situation.is_paused() {
            return Prospect::Plans(vec![Plan {
                situation,
                opening: 0,
            }]);
        }
        if situation.hidden.is_empty() {
            let won = self.planner.finishes(&situation);
            return Prospect::Over { won };
        }
        match self.planner.plans(&situation, BREADTH) {
            [] => Prospect::Over { won: false },
            plans => Prospect::Plans(plans.to_vec()),
        }
    }
}
