; The monitor's commands. Each gets Y = 0, and may change any register.

LIST_LINES = 20

; Return. Alone on a line it shows the next bytes, up to a multiple of eight.
        anywhere F8, end_line
        dec YSAV
        sty YSAV                        ; Zero ends the line.
        bne end_item
        lda A1H
        sta A2H
        lda A1L
        ora #7
        sta A2L
        jmp XAM

; Space. It applies the pending operator to the number before it, or shows that address.
end_item:
        dex
        bmi keep_operator
        cmp #':' | HIGH
        beq store
        jmp show_or_calculate
store:  tax
        lda A2L
        sta (A3L),y
        txa
        inc A3L
        bne keep_operator
        inc A3H
keep_operator:
        sta MODE
        rts

        anywhere F8, show_or_calculate
        cmp #'+' | HIGH
        beq @add
        cmp #'-' | HIGH
        beq @subtract
        jmp XAM
@subtract:
        lda A1L
        sbc A2L
        jmp print_result
@add:   lda A1L
        clc
        adc A2L
print_result:
        tax
        jsr CROUT
        lda #'=' | HIGH
        jsr COUT
        jmp PRNTX

; A full stop, colon, plus or minus waits for the number after it.
        anywhere F8, set_operator
        ldy YSAV
        lda IN-1,y
        sta MODE
        rts

        anywhere F8, set_destination
        lda A2L
        sta A4L
        lda A2H
        sta A4H
        rts

; Shows the bytes from A1 to A2, eight to a line.
        at XAM
        jsr PRA1
@byte:  lda (A1L),y
        jsr print_spaced_byte
        jsr NXTA1
        bcs @done
        lda A1L
        and #7
        bne @byte
        beq XAM
@done:  rts

; Step A4 and A1, or A1 alone. Out: carry set if A1 had reached A2. Changes: A.
        at NXTA4
        inc A4L
        bne NXTA1
        inc A4H
        entry NXTA1
        lda A1L
        cmp A2L
        lda A1H
        sbc A2H
        inc A1L
        bne :+
        inc A1H
:       rts

; Copies from A1 through A2 to A4. In: Y = 0.
        at MOVE
        lda (A1L),y
        sta (A4L),y
        jsr NXTA4
        bcc MOVE
        rts

; Compares the same, and shows each byte that differs with the other in brackets. In: Y = 0.
        entry VERIFY
        lda (A4L),y
        eor (A1L),y
        beq @same
        jsr PRA1
        lda (A1L),y
        ldx #K_SPACE
        jsr print_byte_and_x
        lda #'(' | HIGH
        jsr COUT
        lda (A4L),y
        ldx #')' | HIGH
        jsr print_byte_and_x
@same:  jsr NXTA4
        bcc VERIFY
        rts

        anywhere F8, print_byte_and_x
        jsr PRBYTE
        txa
        jmp COUT

; Disassembles a screenful from A1 if X is not zero, and otherwise from PC.
        at LIST
        jsr take_address
        lda #LIST_LINES
@line:  pha
        jsr INSTDSP
        jsr PCADJ
        sty PCH
        sta PCL
        pla
        tax
        dex
        txa
        bne @line
        rts

        anywhere F8, take_address
        txa
        beq :+
        lda A1L
        sta PCL
        lda A1H
        sta PCH
:       rts

        at XBASIC
        jmp BASIC
        entry BASCONT
        jmp BASIC2

; Calls A1 if X is not zero, and otherwise PC, with the saved registers.
        entry GO
        jsr take_address
        jsr RESTORE
        jmp (PCL)
        entry REGZ
        jmp REGDSP

; There is no cassette.
        at WRITE
        jmp PRERR
        at READ
        jmp PRERR
