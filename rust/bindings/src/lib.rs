//! The `yukon._core` extension: it converts arguments, calls the engine and translates errors.

mod card;
mod convert;
mod deal;
mod errors;
mod layout;
mod move_list;
mod moves;
mod options;
mod picture;
mod player;
mod position;
mod queue;
mod solve;
mod survey;
mod view;
mod watch;
mod workers;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::card::PyCard;
    #[pymodule_export]
    use crate::deal::{deal, deal_name};
    #[pymodule_export]
    use crate::move_list::read_move_list;
    #[pymodule_export]
    use crate::moves::{PyMove, PyStep};
    #[pymodule_export]
    use crate::options::PyOptions;
    #[pymodule_export]
    use crate::player::{grade, hint};
    #[pymodule_export]
    use crate::position::{PyPosition, perft, play_steps, settle_steps};
    #[pymodule_export]
    use crate::solve::{PyOutcome, solve, solve_plainly};
    #[pymodule_export]
    use crate::survey::solve_range;
    #[pymodule_export]
    use crate::view::{PyView, settle_view};
    #[pymodule_export]
    use crate::workers::{PyWorkers, core_count};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
