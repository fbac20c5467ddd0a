//! Standard output, standard error and Control-C.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use winesap_plaintext::harmless;

use crate::Session;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WAKER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// A fault in the arguments that shows only when they are taken together.
#[derive(Debug)]
pub struct BadUsage(pub String);

impl fmt::Display for BadUsage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for BadUsage {}

/// From now on, Control-C or a request to terminate ends the run in order, with the disks saved.
#[cfg(not(target_family = "wasm"))]
pub fn catch_interrupts() {
    // If the handler cannot be set, a signal is a kill, which the disks also survive.
    let _ = ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Ordering::Relaxed);
        WAKER.get().into_iter().for_each(|wake| wake());
    });
}

/// For a front end that sleeps until something happens.
pub fn wake_on_interrupt(wake: impl Fn() + Send + Sync + 'static) {
    let _ = WAKER.set(Box::new(wake));
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A message for the user. Names in it come from files, so control characters are defused.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "winesap: {}", harmless(message));
}

/// A result. A reader that has gone, as `head` does, is not an error.
pub fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Bytes from a disk could command a terminal, so they go only to a pipe or a file.
pub fn print_bytes(bytes: &[u8]) -> anyhow::Result<()> {
    let is_harmless = |text: &str| text.chars().all(|c| !c.is_control() || c == '\n' || c == '\t');
    anyhow::ensure!(
        !io::stdout().is_terminal() || str::from_utf8(bytes).is_ok_and(is_harmless),
        "these bytes are not plain text. Give a file with -o, or a form with --as"
    );
    io::stdout().write_all(bytes)?;
    Ok(io::stdout().flush()?)
}

/// Does something that has notes for the user, and says them.
pub fn with_notes<T>(action: impl FnOnce(&mut Vec<String>) -> T) -> T {
    let mut notes = Vec::new();
    let result = action(&mut notes);
    notes.iter().for_each(|note| say(note));
    result
}

/// Whether writing failed only because its reader has gone, so that a long job may just stop.
pub fn reader_has_gone(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Passes on a session's results and notices.
pub fn relay(session: &mut Session) -> io::Result<()> {
    session.take_notices().iter().for_each(|notice| say(notice));
    if !session.output.is_empty() {
        print(&std::mem::take(&mut session.output))?;
    }
    Ok(())
}
