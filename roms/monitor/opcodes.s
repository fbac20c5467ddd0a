; The 6502's documented instructions, and finding an opcode among them.
;
; Most come in families that differ only in bits 2 to 4, which give the addressing mode. The others
; stand alone.

; The bits of FORMAT.
F_LENGTH    = %00000011
F_HASH      = %00000100
F_BRACKETS  = %00001000
F_X         = %00010000
F_Y         = %00100000
F_RELATIVE  = %10000000
MODE_BITS   = %00011100

; The IIe has room to spare in its internal ROM, and needs it here.
.if IIE
        .define DECODER CX
.else
        .define DECODER F8
.endif

; Three letters of five bits each, counted from the question mark.
.macro mnemonic name
        .local packed
packed = (.strat(name, 0) - '?') << 11 | (.strat(name, 1) - '?') << 6 | (.strat(name, 2) - '?') << 1
        .segment "F8_names_low"
        .byte <packed
        .segment "F8_names_high"
        .byte >packed
.endmacro

; `detail` is a family's modes, one bit each from the left, or the FORMAT of a lone instruction.
instruction_count .set 0
.macro instruction name, opcode, detail
        mnemonic name
        .segment .sprintf("%s_opcodes", .string(DECODER))
        .byte opcode
  .ifnblank detail
        .segment .sprintf("%s_details", .string(DECODER))
        .byte detail
  .endif
instruction_count .set instruction_count + 1
.endmacro

        anywhere F8, names_low
        anywhere F8, names_high
        anywhere DECODER, opcodes
        anywhere DECODER, details
        mnemonic "???"

        instruction "ORA", $01, %11111111
        instruction "AND", $21, %11111111
        instruction "EOR", $41, %11111111
        instruction "ADC", $61, %11111111
        instruction "STA", $81, %11011111
        instruction "LDA", $A1, %11111111
        instruction "CMP", $C1, %11111111
        instruction "SBC", $E1, %11111111
FIRST_SHORT_FAMILY = instruction_count + 1
        instruction "ASL", $02, %01110101
        instruction "ROL", $22, %01110101
        instruction "LSR", $42, %01110101
        instruction "ROR", $62, %01110101
        instruction "DEC", $C2, %01010101
        instruction "INC", $E2, %01010101
        instruction "BIT", $20, %01010000
        instruction "STY", $80, %01010100
        instruction "LDY", $A0, %11010101
        instruction "CPY", $C0, %11010000
        instruction "CPX", $E0, %11010000
FIRST_INDEXED_BY_Y = instruction_count + 1
        instruction "STX", $82, %01010100
        instruction "LDX", $A2, %11010101
FIRST_LONE = instruction_count + 1
        instruction "BPL", $10, F_RELATIVE | 1
        instruction "BMI", $30, F_RELATIVE | 1
        instruction "BVC", $50, F_RELATIVE | 1
        instruction "BVS", $70, F_RELATIVE | 1
        instruction "BCC", $90, F_RELATIVE | 1
        instruction "BCS", $B0, F_RELATIVE | 1
        instruction "BNE", $D0, F_RELATIVE | 1
        instruction "BEQ", $F0, F_RELATIVE | 1
        instruction "JSR", $20, 2
        instruction "JMP", $4C, 2
        instruction "JMP", $6C, F_BRACKETS | 2
FIRST_IMPLIED = instruction_count + 1
        instruction "BRK", $00
        instruction "RTI", $40
        instruction "RTS", $60
        instruction "PHP", $08
        instruction "PLP", $28
        instruction "PHA", $48
        instruction "PLA", $68
        instruction "CLC", $18
        instruction "SEC", $38
        instruction "CLI", $58
        instruction "SEI", $78
        instruction "CLV", $B8
        instruction "CLD", $D8
        instruction "SED", $F8
        instruction "DEX", $CA
        instruction "DEY", $88
        instruction "INX", $E8
        instruction "INY", $C8
        instruction "TAX", $AA
        instruction "TAY", $A8
        instruction "TXA", $8A
        instruction "TYA", $98
        instruction "TSX", $BA
        instruction "TXS", $9A
        instruction "NOP", $EA

; The FORMAT of each mode, in the first eight families and in the others.
        anywhere DECODER, full_formats
        .byte F_BRACKETS | F_X | 1, 1, F_HASH | 1, 2, F_BRACKETS | F_Y | 1, F_X | 1, F_Y | 2, F_X | 2
        anywhere DECODER, short_formats
        .byte F_HASH | 1, 1, 0, 2, 0, F_X | 1, 0, F_X | 2
        anywhere DECODER, mode_masks
        .byte $80, $40, $20, $10, $08, $04, $02, $01
FIRST_INDEXED_MODE = 5

; In: A an opcode. Out: A the number of its mnemonic or 0, FORMAT, LENGTH, Y = 0. Changes: X.
.if IIE
        at INSDS2
        internal decode_opcode
        anywhere CX, decode_opcode
.else
        at INSDS2
.endif
        tay
        ldx #instruction_count
@try:   tya
        cpx #FIRST_LONE
        eor opcodes-1,x
        bcs :+
        and #<~MODE_BITS
:       beq @found
        dex
        bne @try
@found: bcs @lone
        jmp decode_family
@lone:  cpx #FIRST_IMPLIED
        bcs decoded                     ; A is zero.
        lda details-1,x
decoded:
        sta FORMAT
        and #F_LENGTH
        sta LENGTH
        ldy #0
        txa
.if IIE
        jmp leave_internal
.else
        rts
.endif

; In: X a family or 0, Y the opcode.
        anywhere DECODER, decode_family
        txa
        beq @done
        tya
        and #MODE_BITS
        lsr
        lsr
        tay
        lda details-1,x
        and mode_masks,y
        bne @valid
        tax
        beq @done
@valid: lda full_formats,y
        cpx #FIRST_SHORT_FAMILY
        bcc @done
        lda short_formats,y
        cpx #FIRST_INDEXED_BY_Y
        bcc @done
        cpy #FIRST_INDEXED_MODE
        bcc @done
        eor #F_X | F_Y
@done:  jmp decoded
