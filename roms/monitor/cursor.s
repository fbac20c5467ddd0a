; Characters on the 40-column screen, and the cursor's moves. These change A, and Y if they scroll.

; Shows screen code A and moves right. Also changes Y.
        at STORADV
        ldy CH
        sta (BASL),y
        entry ADVANCE
        inc CH
        lda CH
        cmp WNDWDTH
        bcs CR
cursor_done:
        rts

; Shows A, or obeys it if it is Return, line feed, backspace or bell. Also changes Y.
        entry VIDOUT
        tay
        bpl STORADV
        cmp #K_SPACE
        bcs STORADV
        cmp #K_DOWN
        beq LF
        cmp #K_RETURN
        beq CR
        cmp #K_LEFT
        bne BELL1

; Left, and from the left edge to the end of the row above.
        entry BS
        dec CH
        bpl cursor_done
        lda WNDWDTH
        sta CH
        dec CH
        entry UP
        lda WNDTOP
        cmp CV
        bcs cursor_done
        dec CV

; Points BASL at the window's part of row CV, or of row A. Out: A = BASL.
        entry VTAB
        lda CV
        entry VTABZ
        jsr BASCALC
.if IIE
        jmp add_left_edge
.else
        adc WNDLFT
        sta BASL
        rts
.endif

; Obeys the key A that follows Esc: @ clears, A to D move, E and F clear to the end.
        at ESC1
        eor #'@' | HIGH
        beq HOME
        cmp #2
        bcc ADVANCE
        beq BS
        cmp #4
        bcc LF
        beq UP
        cmp #6
        bcc CLREOL
        bne cursor_done
        entry CLREOP

; To the start of the next row, or straight down. At the bottom the window scrolls.
        at CR
        lda #0
        sta CH
        entry LF
        inc CV
        lda CV
        cmp WNDBTM
        bcc VTABZ
        dec CV
        entry SCROLL

.if IIE
; In 80 columns a byte of main memory covers two. In: BASL. Out: BASL and A.
        anywhere F8, add_left_edge
        jsr monitor_is_wide
        lda WNDLFT
        bcc :+
        lsr
        clc
:       adc BASL
        sta BASL
        rts
.endif
