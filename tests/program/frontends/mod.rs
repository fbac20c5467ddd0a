//! The real program as people meet it: in a window under Xvfb, and in a terminal under tmux.

mod app;
mod desktop;
mod drag;
mod editor;
mod keys;
mod terminal;
mod window;

use std::time::{Duration, Instant};

/// Looks again and again until there is a result. `look` says what it saw instead.
fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Ok(result) => return result,
            Err(seen) => assert!(start.elapsed() < Duration::from_secs(30), "{seen}"),
        }
        std::thread::sleep(Duration::from_millis(30));
    }
}
