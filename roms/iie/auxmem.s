; Moving data and control between main and auxiliary memory.

.macro step_pointer pointer
        inc pointer
        bne :+
        inc pointer+1
:
.endmacro

; AUXMOVE copies from A1 through A2 to A4: with carry set from main to auxiliary memory, and with
; it clear the other way. It keeps A, X, Y and the switches.
        anywhere C3, move_between_banks
        pha
        tya
        pha
        lda IS_WRITE_AUX
        pha
        lda IS_READ_AUX
        pha
        ldy #0
        bcs :+
        sta READ_AUX
        sta WRITE_MAIN
        bcc @copy
:       sta READ_MAIN
        sta WRITE_AUX
@copy:  lda (A1L),y
        sta (A4L),y
        lda A1L
        cmp A2L
        lda A1H
        sbc A2H                         ; The steps below keep this carry.
        step_pointer A1L
        step_pointer A4L
        bcc @copy

        pla
        asl
        tya
        rol
        tay
        sta READ_MAIN,y
        pla
        asl
        lda #0
        rol
        tay
        sta WRITE_MAIN,y
        pla
        tay
        pla
        rts

; XFER jumps to the address in XFER_TARGET: in auxiliary memory if carry is set, and with the
; auxiliary zero page and stack if overflow is set. It keeps A, X and Y.
        anywhere C3, jump_between_banks
        pha
        lda XFER_TARGET+1
        pha
        lda XFER_TARGET
        bcs :+
        sta READ_MAIN
        sta WRITE_MAIN
        bcc @store
:       sta READ_AUX
        sta WRITE_AUX
@store: sta XFER_TARGET
        pla
        sta XFER_TARGET+1
        pla
        sta MAIN_ZP
        bvc :+
        sta AUX_ZP
:       jmp (XFER_TARGET)
