; Routines whose count of cycles is their meaning.

; Reads a paddle by counting turns of 11 cycles. In: X the paddle. Out: Y. Changes: A.
; The first byte is also an identity byte.
        at PREAD
        lda PADDLE_TRIGGER
        entry PREAD_TIMED
        ldy #0
        nop
        nop
@count: lda PADDLE0,x
        bpl @done
        iny
        bne @count
        dey
@done:  rts

; If A is the bell character: a short pause, then 0.1 s at about 1 kHz. BELL2 plays Y half-waves.
; Changes: A, Y.
        at BELL1
        cmp #K_BELL
        bne @done
        entry BELL_NOW
        lda #64
        jsr WAIT
        entry BELL_TONE
        ldy #192
        entry BELL2
        lda #12
        jsr WAIT
        lda SPKR
        dey
        bne BELL2
@done:  rts

; Takes (26 + 27 A + 5 A A) / 2 cycles, with the call. Out: A = 0.
        at WAIT
        sec
@outer: pha
@inner: sbc #1
        bne @inner
        pla
        sbc #1
        bne @outer
        rts
