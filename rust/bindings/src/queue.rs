//! A queue that many threads work through, and whose results come out in order.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

pub struct Queue<Job, Done> {
    state: Mutex<State<Job, Done>>,
    job_added: Condvar,
    owner_needed: Condvar,
}

struct State<Job, Done> {
    /// Jobs that no worker has started.
    waiting: VecDeque<Job>,
    /// A place for the result of each started job that the owner has not taken, oldest first.
    started: VecDeque<Option<Done>>,
    /// The number of results taken, which is also the number of the first job in `started`.
    taken: u64,
    idle_workers: usize,
    closed: bool,
    /// What the sleeping owner waits for.
    awaited: Option<Awaited>,
}

/// The owner sleeps through many jobs at a time, as waking it costs as much as an easy one.
#[derive(Clone, Copy)]
pub enum Awaited {
    /// Fewer than this many jobs are left to start.
    ShortOfJobs(usize),
    /// The oldest result is ready.
    Result,
}

impl<Job, Done> State<Job, Done> {
    fn has_come(&self, awaited: Awaited) -> bool {
        match awaited {
            Awaited::ShortOfJobs(count) => self.waiting.len() < count,
            Awaited::Result => matches!(self.started.front(), Some(Some(_))),
        }
    }
}

impl<Job, Done> Queue<Job, Done> {
    pub fn new() -> Self {
        Queue {
            state: Mutex::new(State {
                waiting: VecDeque::new(),
                started: VecDeque::new(),
                taken: 0,
                idle_workers: 0,
                closed: false,
                awaited: None,
            }),
            job_added: Condvar::new(),
            owner_needed: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<Job, Done>> {
        self.state.lock().expect(NOT_POISONED)
    }

    pub fn add(&self, job: Job) {
        let mut state = self.lock();
        state.waiting.push_back(job);
        let wake = state.idle_workers > 0;
        drop(state);
        if wake {
            self.job_added.notify_one();
        }
    }

    /// The number of jobs that no worker has started.
    pub fn waiting(&self) -> usize {
        self.lock().waiting.len()
    }

    /// The oldest result, if it is ready.
    pub fn take(&self) -> Option<Done> {
        let mut state = self.lock();
        let done = state.started.front_mut()?.take()?;
        state.started.pop_front();
        state.taken += 1;
        Some(done)
    }

    /// Puts the owner to sleep until `awaited` has come, or for `timeout` at most.
    pub fn wait(&self, awaited: Awaited, timeout: Duration) {
        let mut state = self.lock();
        state.awaited = Some(awaited);
        let (mut state, _) = self
            .owner_needed
            .wait_timeout_while(state, timeout, |state| !state.has_come(awaited))
            .expect(NOT_POISONED);
        state.awaited = None;
    }

    /// A worker's whole life: it does jobs until the queue is closed.
    pub fn work(&self, mut run: impl FnMut(Job) -> Done) {
        let mut state = self.lock();
        while !state.closed {
            let job = state.waiting.pop_front();
            if state.awaited.is_some_and(|awaited| state.has_come(awaited)) {
                state.awaited = None;
                self.owner_needed.notify_one();
            }
            let Some(job) = job else {
                state.idle_workers += 1;
                state = self.job_added.wait(state).expect(NOT_POISONED);
                state.idle_workers -= 1;
                continue;
            };
            let number = state.taken + state.started.len() as u64;
            state.started.push_back(None);
            drop(state);
            let done = run(job);
            state = self.lock();
            let place = (number - state.taken) as usize;
            state.started[place] = Some(done);
        }
    }

    /// Sends each worker away once its present job is done.
    pub fn close(&self) {
        self.lock().closed = true;
        self.job_added.notify_all();
    }
}

const NOT_POISONED: &str = "jobs run with the lock released";
