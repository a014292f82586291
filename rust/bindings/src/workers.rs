//! The threads of one `solve_many` call. They never touch Python.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{mem, process};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use yukon_engine::Position;
use yukon_engine::solver::{self, Options};

use crate::options::PyOptions;
use crate::position::PyPosition;
use crate::queue::{Awaited, Queue};
use crate::solve::PyOutcome;

/// The longest sleep, and so the longest that a ready result, Ctrl-C or `cancel` goes unnoticed.
const NAP: Duration = Duration::from_millis(10);
/// What a main thread usually has, so that `solve` and `solve_many` search alike.
const STACK_BYTES: usize = 8 << 20;

struct Shared {
    queue: Queue<(Position, Options), thread::Result<PyOutcome>>,
    cancelled: AtomicBool,
}

impl Shared {
    fn work(&self) {
        let mut cancelled = || self.cancelled.load(Ordering::Relaxed);
        self.queue.work(|(position, options)| {
            let search = || solver::solve(&position, &options, &mut cancelled);
            // A panic goes to the caller, who would otherwise wait for this result for ever.
            catch_unwind(AssertUnwindSafe(|| {
                PyOutcome::of(position, &options, search)
            }))
        });
    }
}

#[pyclass(name = "Workers", module = "yukon._core")]
pub struct PyWorkers {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
    most_threads: usize,
    /// Threads do not survive a fork, so only this process may use them.
    process: u32,
}

impl PyWorkers {
    fn shared(&self) -> PyResult<&Arc<Shared>> {
        if self.process != process::id() {
            let cause = "this solve_many began before a fork: call it again in the child";
            return Err(PyRuntimeError::new_err(cause));
        }
        Ok(&self.shared)
    }

    fn stop(&mut self) {
        let threads = mem::take(&mut self.threads);
        let Ok(shared) = self.shared() else {
            return mem::forget(threads);
        };
        shared.queue.close();
        shared.cancelled.store(true, Ordering::Relaxed);
        for thread in threads {
            thread.join().expect("a worker catches its panics");
        }
    }
}

impl Drop for PyWorkers {
    fn drop(&mut self) {
        self.stop();
    }
}

#[pymethods]
impl PyWorkers {
    #[new]
    fn new(threads: usize) -> PyWorkers {
        PyWorkers {
            shared: Arc::new(Shared {
                queue: Queue::new(),
                cancelled: AtomicBool::new(false),
            }),
            threads: Vec::new(),
            most_threads: threads,
            process: process::id(),
        }
    }

    /// Queues a search. Each of the first few starts a thread.
    fn add(&mut self, position: &PyPosition, options: &PyOptions) -> PyResult<()> {
        self.shared()?.queue.add((position.0, options.0));
        if self.threads.len() < self.most_threads {
            let shared = Arc::clone(&self.shared);
            let builder = thread::Builder::new().name("yukon-solver".to_owned());
            let builder = builder.stack_size(STACK_BYTES);
            self.threads.push(builder.spawn(move || shared.work())?);
        }
        Ok(())
    }

    /// The number of searches that have not started.
    fn waiting(&self) -> PyResult<usize> {
        Ok(self.shared()?.queue.waiting())
    }

    /// The oldest search's outcome, if it is ready.
    fn take(&self) -> PyResult<Option<PyOutcome>> {
        let done = self.shared()?.queue.take();
        Ok(done.map(|outcome| outcome.unwrap_or_else(|panic| resume_unwind(panic))))
    }

    /// Naps until fewer than `short_of` searches wait or, given `None`, the oldest is done.
    fn wait(&self, py: Python<'_>, short_of: Option<usize>) -> PyResult<()> {
        let queue = &self.shared()?.queue;
        let awaited = short_of.map_or(Awaited::Result, Awaited::ShortOfJobs);
        py.detach(|| queue.wait(awaited, NAP));
        py.check_signals()
    }

    /// Makes every unfinished search end at once, as cancelled.
    fn cancel(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }

    /// Abandons every search, and waits for the threads to end.
    fn close(&mut self, py: Python<'_>) {
        py.detach(|| self.stop());
    }
}

/// The number of cores that this process may use, minding its affinity and a container's quota.
#[pyfunction]
pub fn core_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
