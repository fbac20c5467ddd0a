//! What the machine's speed is compared with. It is here so that it is optimised as the machine is.

use std::hint::black_box;

use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::{Bus, Memory};

/// The `mos6502` crate with nothing around it, on an everyday mix: it copies and sums a page, for ever.
pub fn run(count: u64) {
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
