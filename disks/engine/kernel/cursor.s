; Reading the file WORLD. It begins with the offset of each resource, in three bytes.

        .include "../include/machine.inc"
        .include "zeropage.inc"
        .export _seek, _seek_to, _tell, _skip, _next_byte, _next_word, _read, _warm
        .import page_of_block, popax

        .segment "KERNEL"

position:
        .faraddr 0
left:   .word 0

; void seek(word resource)
_seek:  sta tmp1
        stx tmp2
        asl
        rol tmp2
        adc tmp1
        pha
        txa
        adc tmp2
        tax
        lda #0
        sta sreg
        pla
        jsr _seek_to
        jsr _next_word
        sta left
        stx left+1
        jsr _next_byte
        sta sreg
        lda left
        ldx left+1

; void seek_to(unsigned long position)
_seek_to:
        sta position
        lda sreg
        cpx position+1
        bne :+
        cmp position+2
        beq done
:       stx position+1
        sta position+2
forget_page:
        ldx #0
        stx page
done:   rts

; unsigned long tell(void)
_tell:  lda position+2
        sta sreg
        lda #0
        sta sreg+1
        lda position
        ldx position+1
        rts

; void skip(int bytes)
_skip:  ldy #0
        cpx #$80
        bcc :+
        dey
:       clc
        adc position
        pha
        txa
        adc position+1
        tax
        tya
        adc position+2
        sta sreg
        pla
        jmp _seek_to

; word next_word(void)
_next_word:
        jsr _next_byte
        pha
        jsr _next_byte
        tax
        pla
        rts

; byte next_byte(void). Keeps the temporaries of C.
_next_byte:
        lda page
        bne :+
        jsr find_page
:       ldy position
        sta READ_AUX
        lda a:$0000,y
page = * - 1                            ; Zero until the position has been looked up.
        sta READ_MAIN
        ldx #0
        inc position
        bne done
next_page:
        inc_word position+1
        jmp forget_page

; Out: A and page. Changes: X, Y.
find_page:
        lda position+2
        lsr
        tax
        lda position+1
        ror
        php
        jsr page_of_block
        plp
        adc #0
        sta page
        rts

; void warm(word size): brings what follows into the cache.
_warm:  inx
        stx left
:       jsr find_page
        jsr next_page
        dec left
        bpl :-
        rts

; void read(void *to, word size)
_read:  sta left
        stx left+1
        jsr popax
        sta ptr4
        stx ptr4+1
@page:  lda left
        ora left+1
        bne :+
        rts
:       lda page
        bne :+
        jsr find_page
:       sta @from+2
        lda position
        sta @from+1
        lda ptr4
        sta @to+1
        lda ptr4+1
        sta @to+2

; Up to the end of the page, or of what is wanted. Y is one less than that count.
        lda position
        eor #$FF
        ldx left+1
        bne :+
        cmp left
        bcc :+
        lda left
        sbc #1
:       tay
        sty tmp4
        sta READ_AUX
@from:  lda $FFFF,y
@to:    sta $FFFF,y
        dey
        cpy #$FF
        bne @from
        sta READ_MAIN

        lda ptr4                        ; The carry is set, and makes up the count.
        adc tmp4
        sta ptr4
        bcc :+
        inc ptr4+1
:       clc
        lda left
        sbc tmp4
        sta left
        bcs :+
        dec left+1
:       sec
        lda position
        adc tmp4
        sta position
        bcc @page
        jsr next_page
        jmp @page
