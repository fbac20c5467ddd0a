//! Running with no window, as fast as the host can.

use anyhow::{Result, ensure};
use winesap_session::{Plan, Progress};

use crate::{Session, console};

pub fn run(session: &mut Session, plan: &mut Plan) -> Result<()> {
    while let Progress::RunUntil(limit) = plan.advance(session)? {
        console::relay(session)?;
        ensure!(!console::interrupted(), "interrupted");
        session.run_frame(limit)?;
    }
    Ok(())
}
