//! `winesap bench`: emulated cycles for each second of the host's CPU time.

use std::hint::black_box;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use winesap_host::{Launch, console};
use winesap_machine::Machine;
use winesap_machine::video::{Display, HEIGHT, Monitor, WIDTH};
use winesap_session::words;

use super::setup::HardwareArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The disk to boot. Its file is never written
    image: PathBuf,
    /// How long to run, in emulated seconds
    #[arg(long, value_name = "N", default_value = "60", value_parser = words::seconds)]
    seconds: f64,
    /// Also draw every line of every frame in NTSC colour
    #[arg(long)]
    video: bool,
    #[command(flatten)]
    hardware: HardwareArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let launch = Launch { images: std::slice::from_ref(&args.image), ..Launch::default() };
    let mut session = launch.boot(args.hardware.preferences().machine(true)?)?;
    console::relay(&mut session)?;
    let mut machine = session.machine;
    let count = machine.cycles(args.seconds);
    ensure!(count > 0, "--seconds must be more than 0");

    let baseline = megahertz(count, || winesap_machine::baseline::run(count))?;
    let ours = megahertz(count, || run_machine(&mut machine, count, args.video))?;
    let video = if args.video { "with NTSC video" } else { "without video" };
    console::print(&format!(
        "baseline, the bare mos6502 crate on flat RAM: {baseline:.1} MHz\n\
         whole machine {video}, {} emulated seconds: {:.2} times the baseline\n\
         {ours:.1} MHz\n",
        args.seconds,
        ours / baseline
    ))?;
    Ok(())
}

fn megahertz(cycles: u64, work: impl FnOnce()) -> Result<f64> {
    let start = ProcessTime::try_now()?;
    work();
    Ok(cycles as f64 / start.try_elapsed()?.as_secs_f64().max(1e-9) / 1e6)
}

fn run_machine(machine: &mut Machine, count: u64, video: bool) {
    let monitor = Monitor::new(Display::Color);
    let mut pixels = vec![0; WIDTH * HEIGHT];
    machine.set_drawing(video);
    let end = machine.cycle() + count;
    while machine.cycle() < end {
        let start = machine.cycle();
        machine.run_until(machine.frame_end().min(end));
        black_box(machine.take_sound(start));
        if let Some(frame) = machine.frame() {
            monitor.paint(frame, None, black_box(&mut pixels));
        }
    }
}
