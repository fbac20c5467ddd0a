//! Threaded code: the quickest way to run, for when nobody observes.
//!
//! Each opcode has a small handler, which ends by calling the next instruction's. An optimised build
//! makes those calls jumps, so the host predicts each by itself and keeps the clock in a register.
//! What an instruction does still comes from [`Cpu`].

mod bus;

use bus::Prefetched;

use crate::board::Board;
use crate::cpu::opcodes::{Mode, Op, decode};
use crate::cpu::{Chip, Cpu, Ending, Registers, each_opcode};
use crate::memory::CodePage;

/// The cycles after which a chain of calls returns. This bounds the stack where they are not jumps.
/// In WebAssembly they never are, and the host predicts only a few returns in a row.
const LONGEST_CHAIN: u64 =
    if cfg!(any(debug_assertions, target_family = "wasm")) { 48 } else { 2048 };
const BPL: u8 = 0x10;
const BNE: u8 = 0xD0;

/// After the registers come the program counter, the clock, the counter's page and the eight bytes
/// there. Six arguments are as many as most hosts pass in registers.
type Handler = fn(&mut Board, &mut Registers, u16, u64, CodePage, u64) -> Ending;

pub(super) enum Stop {
    End,
    /// One may be due after the instruction that has just ended so.
    Interrupt(Ending),
    /// The next instruction lies at the edge of a bank or among the switches.
    OddPlace,
}

pub(super) fn run<const CMOS: bool>(
    board: &mut Board,
    registers: &mut Registers,
    end: u64,
) -> Stop {
    let mut interrupt = board.next_interrupt();
    let stop = loop {
        let (pc, cycle) = (registers.pc, board.cycle);
        let page = board.memory.code_page(pc);
        let Some(code) = board.memory.locate_code(pc).and(board.memory.code(page, pc)) else {
            break Stop::OddPlace;
        };
        // Every instruction that can lift the mask ends the chain.
        let is_deaf = registers.flag(Registers::IRQ_MASKED) && board.interrupts == 0;
        board.undisturbed_until =
            (cycle + LONGEST_CHAIN).min(if is_deaf { end } else { end.min(interrupt) });
        let ending = handler::<CMOS>(code)(board, registers, pc, cycle, page, code);
        if board.undisturbed_until == 0 {
            interrupt = board.next_interrupt();
        }
        if board.cycle >= interrupt {
            break Stop::Interrupt(ending);
        } else if board.cycle >= end {
            break Stop::End;
        }
    };
    board.undisturbed_until = 0;
    stop
}

#[inline(always)]
fn handler<const CMOS: bool>(code: u64) -> Handler {
    macro_rules! handlers {
        ($($opcode:literal)*) => { [$(Opcode::<CMOS, $opcode>::simple as Handler),*] };
    }
    (const { &each_opcode!(handlers) })[usize::from(code as u8)]
}

struct Opcode<const CMOS: bool, const OPCODE: u8>;

impl<const CMOS: bool, const OPCODE: u8> Opcode<CMOS, OPCODE> {
    const CHIP: Chip = if CMOS { Chip::Cmos } else { Chip::Nmos };
    const OP: Op = decode(Self::CHIP, OPCODE).0;
    const MODE: Mode = decode(Self::CHIP, OPCODE).1;
    const LENGTH: u16 = 1 + Self::MODE.operand_bytes();

    const ADDS: bool = matches!(Self::OP, Op::Adc | Op::Sbc);
    const JUMPS: bool = matches!(Self::OP, Op::Jmp | Op::Jsr | Op::Rts | Op::Rti | Op::Brk);
    /// Programs wait for a key or a nibble with these.
    const POLLS: bool = matches!(Self::OP, Op::Lda | Op::Ldx | Op::Ldy | Op::Bit)
        && matches!(Self::MODE, Mode::Abs | Mode::AbsX);
    /// And they let time pass with these.
    const COUNTS: bool = matches!(Self::OP, Op::Dex | Op::Dey | Op::Inx | Op::Iny)
        || (Self::ADDS && matches!(Self::MODE, Mode::Imm));
    /// The two bytes of the branch with which such a loop leads straight back.
    const BRANCH_BACK: [u8; 2] = [if Self::POLLS { BPL } else { BNE }, 0xFE - Self::LENGTH as u8];
    /// This only spares the compiler the handlers that could never be called.
    const IS_ALWAYS_SIMPLE: bool = !(Self::ADDS || Self::JUMPS || Self::COUNTS)
        && (Self::MODE.is_zero_page() || matches!(Self::MODE, Mode::Imp | Mode::Acc | Mode::Imm));

    /// The usual case, which calls nothing and so needs no stack frame. In any other it has changed
    /// nothing that matters, and the instruction starts again.
    fn simple(
        board: &mut Board,
        registers: &mut Registers,
        pc: u16,
        cycle: u64,
        page: CodePage,
        code: u64,
    ) -> Ending {
        let is_special = (Self::ADDS && registers.in_decimal_mode()) || Self::starts_loop(code);
        if !is_special {
            let bus = Prefetched::<false>::new(board, pc, cycle, code, Self::MODE, Self::POLLS);
            let mut cpu = Cpu::<_, CMOS> { reg: Registers::at(pc, registers), bus };
            let ending = cpu.run_opcode::<OPCODE>();
            if !cpu.bus.has_given_up {
                registers.copy_all_but_pc(&cpu.reg);
                let (pc, cycle) = (cpu.reg.pc, cpu.bus.cycle);
                let page = if Self::JUMPS { board.memory.code_page(pc) } else { page };
                return Self::go_on(board, registers, pc, cycle, page, ending);
            }
        }
        if const { Self::IS_ALWAYS_SIMPLE } {
            Ending::Halted
        } else {
            Self::general(board, registers, pc, cycle, code)
        }
    }

    #[inline(always)]
    fn starts_loop(code: u64) -> bool {
        let after = (code >> (8 * Self::LENGTH)) as u16;
        (Self::POLLS || Self::COUNTS) && after == u16::from_le_bytes(Self::BRANCH_BACK)
    }

    /// Any case.
    #[inline(never)]
    fn general(
        board: &mut Board,
        registers: &mut Registers,
        pc: u16,
        cycle: u64,
        code: u64,
    ) -> Ending {
        let page = board.memory.code_page(pc);
        let bus = Prefetched::<true>::new(board, pc, cycle, code, Self::MODE, Self::POLLS);
        let mut cpu = Cpu::<_, CMOS> { reg: Registers::at(pc, registers), bus };
        let mut ending = cpu.run_opcode::<OPCODE>();
        if const { Self::POLLS || Self::COUNTS }
            && Self::starts_loop(code)
            && (pc as u8) < 0xFB
            && !(Self::ADDS && cpu.reg.in_decimal_mode())
        {
            ending = Self::stay_in_loop(&mut cpu, pc, page, code);
        }
        registers.copy_all_but_pc(&cpu.reg);
        let (pc, cycle) = (cpu.reg.pc, cpu.bus.cycle);
        Self::go_on(board, registers, pc, cycle, board.memory.code_page(pc), ending)
    }

    /// Runs the branch back and this instruction in turn, without fetching either again.
    #[inline(always)]
    fn stay_in_loop(
        cpu: &mut Cpu<Prefetched<'_, true>, CMOS>,
        pc: u16,
        page: CodePage,
        code: u64,
    ) -> Ending {
        // A poll may switch the loop's own memory away.
        while cpu.bus.is_undisturbed()
            && (Self::COUNTS || cpu.bus.board.memory.code_page(pc) == page)
        {
            cpu.bus.prefetch(cpu.reg.pc, u16::from_le_bytes(Self::BRANCH_BACK).into());
            let ending = if const { Self::POLLS } {
                cpu.run_opcode::<BPL>()
            } else {
                cpu.run_opcode::<BNE>()
            };
            if cpu.reg.pc != pc || !cpu.bus.is_undisturbed() {
                return ending;
            }
            cpu.bus.prefetch(pc, code);
            cpu.run_opcode::<OPCODE>();
        }
        Ending::Usual
    }

    #[inline(always)]
    fn go_on(
        board: &mut Board,
        registers: &mut Registers,
        pc: u16,
        cycle: u64,
        page: CodePage,
        ending: Ending,
    ) -> Ending {
        if matches!(ending, Ending::Usual | Ending::LookedEarly)
            && Self::OP != Op::Rti
            && cycle < board.undisturbed_until
            // From there on, the instruction or the next may lie in another bank.
            && (pc as u8) < 0xFD
            && let Some(code) = board.memory.code(page, pc)
        {
            return handler::<CMOS>(code)(board, registers, pc, cycle, page, code);
        }
        (registers.pc, board.cycle) = (pc, cycle);
        ending
    }
}
