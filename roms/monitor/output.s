; Printing characters and numbers.

; Prints A through the output hook. Keeps X and Y.
        at COUT
        jmp (CSWL)

; The hook for the screen. Out: A as it was shown. Keeps X and Y.
        entry COUT1
        cmp #K_SPACE
        bcc COUTZ
        and INVFLG
        entry COUTZ
        pha
        sty YSAV1
        jsr VIDWAIT
        ldy YSAV1
        pla
        rts

; VIDOUT, but Control-S holds a Return until the next key. That key is dropped, unless it is
; Control-C, which the program must see. Changes: A, Y.
        at VIDWAIT
        cmp #K_RETURN
        bne @show
        ldy #CTRL 'S'
        cpy KBD
        bne @show
        bit KBDSTRB
@hold:  ldy KBD
        bpl @hold
        cpy #CTRL 'C'
        beq @show
        bit KBDSTRB
@show:  jmp VIDOUT

; Prints Return, from CROUT1 after clearing the rest of the row. Changes: A, and CROUT1 also Y.
        at CROUT1
        jsr CLREOL
        entry CROUT
        lda #K_RETURN
        bmi COUT

; Starts a line with an address and a dash: A1, or Y and X. Out: Y = 0. Changes: A, X.
        entry PRA1
        ldx A1L
        ldy A1H
        entry PRYX2
        jsr CROUT
        jsr PRNTYX
        lda #'-' | HIGH
        ldy #0
        beq COUT

; Prints A as two hex digits, or its low nibble as one. Changes: A.
        at PRBYTE
        pha
        jsr HIGH_NIBBLE
        jsr PRHEXZ
        nop
        pla
        entry PRHEX
        and #$0F
        entry PRHEXZ
        cmp #10
        bcc :+
        adc #'A' - '9' - 2
:       adc #'0' | HIGH
        entry COUT

; Prints in hex Y and X, A and X, or X. Changes: A.
        at PRNTYX
        tya
        entry PRNTAX
        jsr PRBYTE
        entry PRNTX
        txa
        jmp PRBYTE

; Prints three spaces, X spaces, or A and X - 1 spaces. Out: X = 0. Changes: A.
        entry PRBLNK
        ldx #3
        entry PRBL2
        lda #K_SPACE
        entry PRBL3
        jsr COUT
        dex
        bne PRBL2
        rts

; Prints ERR and a bell, or only the bell. Changes: A.
        at PRERR
        lda #'E' | HIGH
        jsr COUT
        lda #'R' | HIGH
        jsr COUT
        jsr COUT
        entry BELL
        lda #K_BELL
        jmp COUT

; Prints a space and then A in hex. Changes: A.
        anywhere F8, print_spaced_byte
        pha
        lda #K_SPACE
        jsr COUT
        pla
        jmp PRBYTE
