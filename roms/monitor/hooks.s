; The text's style, and where input and output go.

; Inverse text, normal text, or the mask in Y. Changes: Y.
        at SETINV
        ldy #$3F
        bpl SETIFLG
        entry SETNORM
        ldy #$FF
        entry SETIFLG
        sty INVFLG
        rts

; Input from the keyboard, from slot A, or from slot A2L. Changes: A, X, Y, A2L.
        entry SETKBD
        lda #0
        entry INPORT
        sta A2L
input_from_slot:
        ldy #<KEYIN
        ldx #KSWL
        bpl set_hook

; Output to the screen, to slot A, or to slot A2L. Changes: A, X, Y, A2L.
        entry SETVID
        lda #0
        entry OUTPORT
        sta A2L
output_to_slot:
.if ENHANCED
        jsr leave_80_columns
.endif
        ldy #<COUT1
        ldx #CSWL

; In: X the hook, Y the low byte of its own routine, A2L the slot or zero.
set_hook:
        .assert >KEYIN = >COUT1, error, "the two default hooks must share a page"
        lda A2L
        and #$0F
        beq :+
        ldy #0
        eor #>COUT1 ^ $C0
:       eor #>COUT1
        sty 0,x
        sta 1,x
        rts

; Normal text in a full window, from the keyboard to the screen. Changes: A, X, Y.
        anywhere F8, default_io
.if IIE
        jsr stop_80_columns
.endif
        jsr SETNORM
        jsr INIT
        jsr SETVID
        jmp SETKBD
