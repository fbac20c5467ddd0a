; The inner loop of the scripts' interpreter: the opcodes that need nothing but the stack.

        .include "zeropage.inc"
        .export _take_steps, _push, _lows, _highs, _top, _base
        .import _next_byte, _next_word, _skip
        .import _opcode, _shapes, _a, _b, _c, _steps_since_key, _game

STACK_SIZE      = 160                   ; These two are also in script.c.
MOST_STEPS      = 5000
OP_JUMP         = 3
variables       = _game + 32 + 16 * 128 ; After the roster: see state.h.

        .segment "BSS"
; A script's own numbers lie from `base` on, and those that it works on follow, up to `top`.
_lows:  .res STACK_SIZE
_highs: .res STACK_SIZE
_top:   .res 1
_base:  .res 1

        .segment "GAME"

; In the order of opcodes.h.
.define HANDLERS other, other, other, jump, jump_unless, constant, other, local, set_local, variable, drop, copy, not, equal, less, greater, add, subtract, both, either
handler_lows:
        .lobytes HANDLERS
handler_highs:
        .hibytes HANDLERS
HANDLED = * - handler_highs

; Each handler is entered with X = top. These name the two numbers that were pushed last.
first_low       = _lows - 2
first_high      = _highs - 2
last_low        = _lows - 1
last_high       = _highs - 1

constant:
        jsr _next_word
push_result:
        ldy _top
        sta _lows,y
        txa
        sta _highs,y
        inc _top

; void take_steps(void): returns with an opcode that is not for this loop, and its operands in a, b
; and c. That is a jump only if there have been too many.
_take_steps:
        jsr _next_byte
        eor #$80
        bpl push_result
        eor #$80
        tay
        ldx _top
        cpy #HANDLED
        bcs other
        lda handler_lows,y
        sta ptr1
        lda handler_highs,y
        sta ptr1+1
        jmp (ptr1)

.macro pop operand
        dex
        lda _lows,x
        sta operand
        lda _highs,x
        sta operand+1
.endmacro

other:  sty _opcode
        lda _shapes,y
        lsr
        beq @done
        cmp #2
        bcc @one
        beq @two
        pop _c
@two:   pop _b
@one:   pop _a
        stx _top
@done:  rts

jump_unless:
        dec _top
        lda last_low,x
        ora last_high,x
        beq jump
        jsr _next_word
        jmp _take_steps

jump:   jsr _next_word
        jsr _skip
        inc _steps_since_key
        bne :+
        inc _steps_since_key+1
:       lda _steps_since_key
        cmp #<MOST_STEPS
        lda _steps_since_key+1
        sbc #>MOST_STEPS
        ldy #OP_JUMP
        bcs other
        jmp _take_steps

local:  jsr _next_byte
        clc
        adc _base
        tay
        lda _lows,y
        ldx _highs,y
        jmp push_result

set_local:
        jsr _next_byte
        clc
        adc _base
        tay
        ldx _top
        lda last_low,x
        sta _lows,y
        lda last_high,x
        sta _highs,y
drop:   dec _top
        jmp _take_steps

variable:
        jsr _next_byte
        asl
        tay
        bcs :+
        lda variables,y
        ldx variables+1,y
        jmp push_result
:       lda variables+$100,y
        ldx variables+$101,y
        jmp push_result

copy:   lda last_low,x
        ldy last_high,x
        sta _lows,x
        tya
        sta _highs,x
        inc _top
        jmp _take_steps

not:    lda #0
        cmp last_low,x
        sbc last_high,x
        inc _top
        inx
        bne carry_is_result

equal:  lda first_low,x
        eor last_low,x
        bne zero
        lda first_high,x
        eor last_high,x
        bne zero
        sec
        bcs carry_is_result

less:   lda first_low,x
        cmp last_low,x
        lda first_high,x
        sbc last_high,x
        bcc one
zero:   clc
        bcc carry_is_result

greater:
        lda last_low,x
        cmp first_low,x
        lda last_high,x
        sbc first_high,x
        bcs zero
one:    sec
carry_is_result:
        lda #0
        sta first_high,x
        rol
        sta first_low,x
        bcc drop

; Sums stop at 65535, and differences at zero.
add:    clc
        lda first_low,x
        adc last_low,x
        sta first_low,x
        lda first_high,x
        adc last_high,x
        bcc high_is_result
        lda #$FF
        sta first_low,x
        bne high_is_result

subtract:
        sec
        lda first_low,x
        sbc last_low,x
        sta first_low,x
        lda first_high,x
        sbc last_high,x
        bcc zero
        bcs high_is_result

both:   lda first_low,x
        and last_low,x
        sta first_low,x
        lda first_high,x
        and last_high,x
        jmp high_is_result

either: lda first_low,x
        ora last_low,x
        sta first_low,x
        lda first_high,x
        ora last_high,x
high_is_result:
        sta first_high,x
        jmp drop

; void push(void): pushes a.
_push:  ldx _top
        lda _a
        sta _lows,x
        lda _a+1
        sta _highs,x
        inc _top
        rts
