//! A thread that keeps the sound device open: it lets go of one that has failed, and looks for one
//! again until there is one.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Demand;
#[cfg(feature = "sound")]
use super::device::open;
use super::queue::Queue;

const SEARCH_INTERVAL: Duration = Duration::from_secs(2);

/// It holds a queue while a device is open.
#[derive(Clone, Default)]
pub(super) struct SharedQueue(Arc<Mutex<Option<Queue>>>);

impl SharedQueue {
    pub(super) fn lock(&self) -> MutexGuard<'_, Option<Queue>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg_attr(not(feature = "sound"), allow(dead_code))]
pub(super) enum Message {
    Rest,
    Wake,
    Failed,
    End,
}

pub(super) struct Speaker {
    queue: SharedQueue,
    messages: Sender<Message>,
    notices: Receiver<String>,
    is_resting: bool,
}

impl Speaker {
    /// It waits for the first try, so that a program's first beep is heard.
    pub(super) fn open() -> Self {
        let ((messages, inbox), (outbox, notices)) = (channel(), channel());
        let (queue, (tried, first_try)) = (SharedQueue::default(), channel::<()>());
        let keeper = Keeper { queue: queue.clone(), inbox, to_self: messages.clone(), outbox };
        std::thread::spawn(move || keeper.run(tried));
        let _ = first_try.recv_timeout(Duration::from_millis(300));
        Self { queue, messages, notices, is_resting: false }
    }

    pub(super) fn demand(&mut self) -> Option<Demand> {
        if std::mem::take(&mut self.is_resting) {
            let _ = self.messages.send(Message::Wake);
        }
        self.queue.lock().as_ref().map(Queue::demand)
    }

    pub(super) fn push(&mut self, samples: &[f32]) {
        self.queue.lock().iter_mut().for_each(|queue| queue.push(samples));
    }

    pub(super) fn rest(&mut self) {
        if !std::mem::replace(&mut self.is_resting, true) {
            let _ = self.messages.send(Message::Rest);
        }
    }

    pub(super) fn take_notices(&mut self) -> Vec<String> {
        self.notices.try_iter().collect()
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::End);
    }
}

struct Keeper {
    queue: SharedQueue,
    inbox: Receiver<Message>,
    to_self: Sender<Message>,
    outbox: Sender<String>,
}

impl Keeper {
    fn run(&self, tried: Sender<()>) {
        let (mut stream, mut is_wanted, mut is_missed) = (None, true, false);
        let mut tried = Some(tried);
        loop {
            if is_wanted && stream.is_none() {
                let opened = open(&self.queue, self.to_self.clone());
                let notice = match (std::mem::replace(&mut is_missed, opened.is_err()), &opened) {
                    (false, Err(error)) => Some(format!("Playing without sound: {error}.")),
                    (true, Ok(_)) => Some("The sound is back.".to_owned()),
                    _ => None,
                };
                let _ = notice.map(|it| self.outbox.send(it));
                stream = opened.ok();
                drop(tried.take());
            }
            let patience = if is_wanted { SEARCH_INTERVAL } else { Duration::MAX };
            let message = self.inbox.recv_timeout(patience);
            match message {
                Ok(Message::End) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(Message::Wake) => is_wanted = true,
                Ok(Message::Rest) => is_wanted = false,
                Ok(Message::Failed) | Err(RecvTimeoutError::Timeout) => {}
            }
            let has_failed = matches!(message, Ok(Message::Failed));
            if has_failed || !is_wanted {
                // The last sound fades, and a device that fails at once is not opened in a frenzy.
                std::thread::sleep(Duration::from_millis(if has_failed { 200 } else { 50 }));
                stream = None;
                *self.queue.lock() = None;
            }
        }
    }
}

#[cfg(not(feature = "sound"))]
fn open(_: &SharedQueue, _: Sender<Message>) -> anyhow::Result<()> {
    anyhow::bail!("this build has no sound support")
}
