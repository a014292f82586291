//! The searches of one `solve_many` call, on rayon's threads. Those never touch Python.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, process, thread};

use pyo3::exceptions::{PyException, PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use yukon_engine::Position;
use yukon_engine::solver::{self, Options};

use crate::convert::raise;
use crate::position::PyPosition;
use crate::solve::{PyOptions, PyOutcome, is_set};

/// The longest sleep or spell of reading, and so the longest that a ready result, Ctrl-C or
/// `cancel` goes unnoticed, beyond one item of a slow iterable.
const NAP: Duration = Duration::from_millis(10);
/// Searches a thread that are read at a time: waking the caller costs as much as an easy one.
const BATCH: usize = 64;
/// Searches a thread that are read while a slow one holds up the results behind it: about 25 MB.
const MOST_AHEAD: usize = 16_384;
/// What a main thread usually has, so that `solve` and `solve_many` search alike.
const STACK_BYTES: usize = 8 << 20;

/// A panic goes to the caller, who would otherwise wait for that result for ever.
type Done = thread::Result<PyOutcome>;

/// What the searches share with the caller.
struct Shared {
    batch: usize,
    unfinished: AtomicUsize,
    cancelled: AtomicBool,
    done: Sender<(usize, Done)>,
    /// Rung when only a batch is left unfinished.
    bell: SyncSender<()>,
}

impl Shared {
    fn search(&self, number: usize, position: Position, options: Options) {
        let mut cancelled = || self.cancelled.load(Ordering::Relaxed);
        let search = || solver::solve(&position, &options, &mut cancelled);
        let done = catch_unwind(AssertUnwindSafe(|| {
            PyOutcome::of(position, &options, search)
        }));
        // Sending fails only where the caller has gone, or has been rung for already.
        let _ = self.done.send((number, done));
        if self.unfinished.fetch_sub(1, Ordering::Relaxed) == self.batch + 1 {
            let _ = self.bell.try_send(());
        }
    }
}

/// Reads searches a little ahead of the caller, and hands on their outcomes in order.
struct Stream {
    threads: usize,
    pool: Option<ThreadPool>,
    shared: Arc<Shared>,
    done: Receiver<(usize, Done)>,
    bell: Receiver<()>,
    /// A place for each search that has been read and not handed on, oldest first.
    ahead: VecDeque<Option<Done>>,
    handed_on: usize,
    reading: bool,
    /// What the iterable raised. It comes after the outcomes of the earlier items.
    error: Option<PyErr>,
}

impl Stream {
    fn next(
        &mut self,
        searches: &Bound<'_, PyIterator>,
        cancel: Option<&Py<PyAny>>,
    ) -> PyResult<Option<PyOutcome>> {
        let (py, batch) = (searches.py(), self.shared.batch);
        loop {
            if is_set(py, cancel)? {
                self.reading = false;
                self.shared.cancelled.store(true, Ordering::Relaxed);
            }
            while let Ok((number, done)) = self.done.try_recv() {
                self.ahead[number - self.handed_on] = Some(done);
            }
            let room = MOST_AHEAD * self.threads - self.ahead.len();
            let may_read = self.reading && room > 0;
            let is_hungry = may_read && self.shared.unfinished.load(Ordering::Relaxed) <= batch;
            let usual = (2 * batch).saturating_sub(self.ahead.len());
            if let Some(done) = self.ahead.front_mut().and_then(Option::take) {
                self.ahead.pop_front();
                self.handed_on += 1;
                if is_hungry && self.handed_on.is_multiple_of(batch) {
                    // Behind a backlog, reading half of what goes out lets the backlog shrink.
                    self.read(searches, usual.max(batch / 2).min(room))?;
                }
                return Ok(Some(done.unwrap_or_else(|panic| resume_unwind(panic))));
            } else if is_hungry {
                self.read(searches, usual.max(batch).min(room))?;
            } else if self.ahead.is_empty() {
                return self.error.take().map_or(Ok(None), Err);
            } else {
                py.detach(|| self.nap(may_read));
                py.check_signals()?;
            }
        }
    }

    /// Sleeps until there is more to read or, where nothing may be read, a search ends.
    fn nap(&mut self, may_read: bool) {
        if may_read {
            let _ = self.bell.recv_timeout(NAP);
        } else if let Ok((number, done)) = self.done.recv_timeout(NAP) {
            self.ahead[number - self.handed_on] = Some(done);
        }
    }

    /// Starts up to `count` more searches.
    fn read(&mut self, searches: &Bound<'_, PyIterator>, count: usize) -> PyResult<()> {
        let (start, mut items, mut read) = (Instant::now(), searches.clone(), Vec::new());
        while self.reading && read.len() < count && (read.is_empty() || start.elapsed() < NAP) {
            match items.next().transpose() {
                Ok(Some(item)) => {
                    let (position, options): (PyRef<PyPosition>, PyRef<PyOptions>) =
                        item.extract()?;
                    read.push((position.0, options.0));
                }
                Ok(None) => self.reading = false,
                Err(error) if error.is_instance_of::<PyException>(searches.py()) => {
                    (self.reading, self.error) = (false, Some(error));
                }
                Err(interrupt) => return Err(interrupt),
            }
        }
        let needed = if self.reading { usize::MAX } else { read.len() };
        for (position, options) in read {
            let (shared, number) = (Arc::clone(&self.shared), self.handed_on + self.ahead.len());
            self.ahead.push_back(None);
            shared.unfinished.fetch_add(1, Ordering::Relaxed);
            let search = move || shared.search(number, position, options);
            self.pool(needed)?.spawn(search);
        }
        Ok(())
    }

    /// The threads start with the first search, and are no more than a short input `needed`.
    fn pool(&mut self, needed: usize) -> PyResult<&ThreadPool> {
        let pool = match self.pool.take() {
            Some(pool) => pool,
            None => ThreadPoolBuilder::new()
                .num_threads(self.threads.min(needed))
                .thread_name(|_| "yukon-solver".to_owned())
                .stack_size(STACK_BYTES)
                .build()
                .map_err(raise::<PyOSError>)?,
        };
        Ok(self.pool.insert(pool))
    }
}

/// The threads of one `solve_many` call.
#[pyclass(name = "Workers", module = "yukon._core")]
pub struct PyWorkers {
    /// None once closed. The mutex is never locked: it lets any one thread at a time be the caller.
    stream: Mutex<Option<Stream>>,
    /// Threads do not survive a fork, so only this process may use them.
    process: u32,
}

impl PyWorkers {
    fn stream(&mut self) -> &mut Option<Stream> {
        self.stream.get_mut().expect("the mutex is never locked")
    }
}

#[pymethods]
impl PyWorkers {
    #[new]
    fn new(threads: usize) -> PyWorkers {
        let (done, bell) = (mpsc::channel(), mpsc::sync_channel(1));
        let shared = Shared {
            batch: BATCH * threads,
            unfinished: AtomicUsize::new(0),
            cancelled: AtomicBool::new(false),
            done: done.0,
            bell: bell.0,
        };
        let stream = Stream {
            threads,
            pool: None,
            shared: Arc::new(shared),
            done: done.1,
            bell: bell.1,
            ahead: VecDeque::new(),
            handed_on: 0,
            reading: true,
            error: None,
        };
        PyWorkers {
            stream: Mutex::new(Some(stream)),
            process: process::id(),
        }
    }

    /// The next outcome of `searches`, an iterator of positions with options; None after the last.
    fn next(
        &mut self,
        searches: &Bound<'_, PyIterator>,
        cancel: Option<Py<PyAny>>,
    ) -> PyResult<Option<PyOutcome>> {
        if self.process != process::id() {
            let cause = "this solve_many began before a fork: call it again in the child";
            return Err(PyRuntimeError::new_err(cause));
        }
        let stream = self.stream().as_mut();
        stream.map_or(Ok(None), |stream| stream.next(searches, cancel.as_ref()))
    }

    /// Abandons every search. The threads end within a moment.
    fn close(&mut self) {
        let Some(stream) = self.stream().take() else {
            return;
        };
        stream.shared.cancelled.store(true, Ordering::Relaxed);
        if self.process != process::id() {
            // A lock that a thread held at the fork would never be released.
            mem::forget(stream);
        }
    }
}

impl Drop for PyWorkers {
    fn drop(&mut self) {
        self.close();
    }
}

/// The number of cores that this process may use, minding its affinity and a container's quota.
#[pyfunction]
pub fn core_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
