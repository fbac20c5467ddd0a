; The auxiliary language card, which holds what each place keeps of the game in progress.

        .include "../include/machine.inc"
        .export _copy_far
        .import popax

; Reaching that card also switches the zero page, the stack and the kernel itself away.
        .segment "LOW"

; void copy_far(void *to, const void *from, word size): addresses from $D000 on are in that card.
_copy_far:
        pha
        txa
        pha
        jsr popax
        sta @from+1
        stx @from+2
        jsr popax
        sta @to+1
        stx @to+2
        pla
        tax
        pla
        tay
        sta AUX_ZP
@byte:  tya
        bne :+
        dex
        bmi @done
:       dey
@from:  lda $FFFF
@to:    sta $FFFF
        inc_word @from+1
        inc_word @to+1
        jmp @byte
@done:  sta MAIN_ZP
        rts
