; The speaker, and waiting.

        .include "../include/machine.inc"
        .include "zeropage.inc"
        .export _sound
        .exportzp _hero
        .import popax

        .segment "KEPT_ZP": zeropage
; The character that is being dealt with. It is here for the sake of short code.
_hero:  .res 2

        .segment "TIMED"

; void sound(word turns, byte step): turns the speaker every 10 * step + 19 cycles. With the top bit
; of turns set it only waits as long. A key ends it, and is left to be read.
_sound: sta tmp1
        jsr popax
        sta ptr1
        stx ptr1+1
        ldy #<SPKR
        txa
        bpl @turn
        and #$7F
        sta ptr1+1
        ldy #<KBD
@turn:  lda KBD,y
        ldx tmp1
:       cpx tmp1
        nop
        dex
        bne :-
        bit KBD
        bmi @done
        dec ptr1
        bne @turn
        dec ptr1+1
        bpl @turn
@done:  rts
