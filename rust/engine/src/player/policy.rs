//! Play by the network alone: always the plan that it rates highest.

use super::features::features;
use super::network::Network;
use super::plans::Planner;
use super::table::Table;

/// Rating a table takes about as long as visiting this many.
const WORK_OF_A_RATING: u64 = 5;

pub struct Policy<'a> {
    network: &'a Network,
    pub planner: Planner,
    pub breadth: usize,
}

/// Where play stands after a turn.
#[derive(Clone, Copy)]
pub struct Turn {
    /// The table at which play has paused again; none where the game is over.
    pub table: Option<Table>,
    /// The chance of winning.
    pub chance: f32,
}

pub fn knob(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

impl Policy<'_> {
    pub fn new(network: &Network) -> Policy<'_> {
        Policy {
            network,
            planner: Planner::default(),
            breadth: knob("BREADTH", 40.0) as usize,
        }
    }

    /// The network's chance of winning from a paused table.
    pub fn rate(&mut self, table: &Table) -> f32 {
        self.planner.work += WORK_OF_A_RATING;
        self.network.layers(&features(table)).chance
    }

    /// Looks at the cards that have come up, and plays on until the next does.
    pub fn turn(&mut self, table: &Table) -> Turn {
        self.two_best(table)[0]
    }

    /// The turn that the network rates highest, and the runner-up.
    pub fn two_best(&mut self, table: &Table) -> [Turn; 2] {
        let table = table.look();
        let mut turns = [Turn::LOST; 2];
        if table.is_paused() {
            (turns[0].table, turns[0].chance) = (Some(table), self.rate(&table));
            return turns;
        }
        if table.hidden.is_empty() {
            turns[0].chance = self.planner.finishes(&table).into();
            return turns;
        }
        let plans = self.planner.plans(&table, self.breadth);
        for plan in plans {
            let chance = self.network.layers(&features(&plan.table)).chance;
            if chance > turns[1].chance {
                let table = Some(plan.table);
                turns[1] = Turn { table, chance };
                if chance > turns[0].chance {
                    turns.swap(0, 1);
                }
            }
        }
        self.planner.work += WORK_OF_A_RATING * plans.len() as u64;
        turns
    }
}

impl Turn {
    const LOST: Turn = Turn {
        table: None,
        chance: 0.0,
    };
}
