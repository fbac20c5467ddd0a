//! `winesap bench`: emulated cycles for each second of the host's CPU time.

use std::hint::black_box;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::{Bus, Memory};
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

    let baseline = megahertz(count, || run_baseline(count))?;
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

/// The crate with nothing around it, on an everyday mix: it copies and sums a page, for ever.
fn run_baseline(count: u64) {
    const START: u16 = 0x0800;
    #[rustfmt::skip]
    const PROGRAM: [u8; 25] = [
        0xA0, 0x00,       // start: LDY #0
        0xB1, 0x10,       // loop:  LDA ($10),Y
        0x99, 0x00, 0x20, //        STA $2000,Y
        0x20, 0x10, 0x08, //        JSR add
        0xC8,             //        INY
        0xD0, 0xF5,       //        BNE loop
        0x4C, 0x00, 0x08, //        JMP start
        0x18,             // add:   CLC
        0x65, 0x12,       //        ADC $12
        0x85, 0x12,       //        STA $12
        0x2A,             //        ROL
        0xE6, 0x13,       //        INC $13
        0x60,             //        RTS
    ];
    let mut cpu = CPU::new(Memory::new(), Nmos6502);
    cpu.memory.set_bytes(START, black_box(&PROGRAM));
    cpu.registers.program_counter = START;
    while cpu.cycles < count {
        cpu.single_step();
    }
    black_box(&cpu);
}
