; Clearing and scrolling on the II+. All of these change A and Y. The IIe's are in iie/screen.s.

; Clears from the cursor to the end of the window. Out: Y = 0.
        at CLREOP
        lda CV
        ldy CH
@row:   pha
        jsr VTABZ
        jsr CLREOLZ                     ; This sets the carry.
        pla
        ldy #0
        adc #0
        cmp WNDBTM
        bcs VTAB
        bcc @row

; Clears the window, and puts the cursor in its corner. Out: Y = 0.
        at HOME
        ldy #0
        sty CH
        lda WNDTOP
        sta CV
        bpl CLREOP

; Moves the window's text up a row.
        at SCROLL
        txa
        pha
        ldx WNDTOP
        ldy #0                          ; The top row is copied nowhere.
@row:   lda BASL
        sta BAS2L
        lda BASH
        sta BAS2H
        txa
        jsr VTABZ
@copy:  dey
        bmi @next
        lda (BASL),y
        sta (BAS2L),y
        bcc @copy
@next:  ldy WNDWDTH
        inx
        cpx WNDBTM
        bcc @row
        pla
        tax
        ldy #0
        jsr CLREOLZ
        bcs VTAB

; Clears to the end of the row, from the cursor or from column Y. Out: carry set.
        at CLREOL
        ldy CH
        entry CLREOLZ
        lda #K_SPACE
:       sta (BASL),y
        iny
        cpy WNDWDTH
        bcc :-
        rts
