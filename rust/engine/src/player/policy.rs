//! Play by the network alone: always the plan that it rates highest.

use super::features::features;
use super::network::Network;
use super::plans::{Plan, Planner};
use super::table::Table;

/// How many tables a turn's search for plans visits. Ten times as many win under 1% more.
const BREADTH: usize = 12;
/// Rating a table takes about as long as visiting this many.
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

/// Where play stands after a turn.
#[derive(Clone, Copy)]
pub struct Turn {
    /// The table at which play has paused again; none where the game is over.
    pub table: Option<Table>,
    /// The chance of winning.
    pub chance: f32,
}

impl Policy<'_> {
    pub fn new(network: &Network) -> Policy<'_> {
        Policy {
            network,
            planner: Planner::default(),
        }
    }

    /// The network's chance of winning from a paused table.
    pub fn rate(&mut self, table: &Table) -> f32 {
        self.planner.work += WORK_OF_A_RATING;
        self.network.layers(&features(table)).chance
    }

    pub fn prospect(&mut self, table: &Table) -> Prospect {
        let table = table.look();
        if table.is_paused() {
            return Prospect::Plans(vec![Plan { table, opening: 0 }]);
        }
        if table.hidden.is_empty() {
            let won = self.planner.finishes(&table);
            return Prospect::Over { won };
        }
        match self.planner.plans(&table, BREADTH) {
            [] => Prospect::Over { won: false },
            plans => Prospect::Plans(plans.to_vec()),
        }
    }

    /// Looks at the cards that have come up, and plays on until the next does.
    pub fn turn(&mut self, table: &Table) -> Turn {
        let mut best = Turn {
            table: None,
            chance: 0.0,
        };
        match self.prospect(table) {
            Prospect::Over { won } => best.chance = won.into(),
            Prospect::Plans(plans) => {
                for plan in plans {
                    let chance = self.rate(&plan.table);
                    if chance > best.chance {
                        (best.table, best.chance) = (Some(plan.table), chance);
                    }
                }
            }
        }
        best
    }
}
