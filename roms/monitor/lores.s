; Lo-res graphics. A byte holds two blocks: the even row in its low nibble, the odd row in its high.

LAST_COLUMN = 39

; Plots a block in COLOR.
; In: A row, Y column. Changes: A, GBASL, GBASH, MASK.
        at PLOT
        lsr
        pha
        lda #$0F
        bcc :+
        lda #$F0
:       sta MASK
        pla
        jsr GBASCALC

; Plots another block in the same row. In: Y column. Changes: A.
        entry PLOT1
        lda COLOR
        eor (GBASL),y
        and MASK
        eor (GBASL),y
        sta (GBASL),y
        rts

; Draws across. In: A row, Y first column, H2 last column. Changes: A, Y.
        entry HLINE
        jsr PLOT
        dey
:       iny
        jsr PLOT1
        cpy H2
        bcc :-
        rts
next_row:
        adc #1

; Draws down. In: A first row, V2 last row, Y column. Changes: A.
        entry VLINE
        pha
        jsr PLOT
        pla
        cmp V2
        bcc next_row
        rts

; Clear all 48 rows, the top 40, down to row Y, or down to row V2 and across to column Y.
; Changes: A, Y, V2. COLOR becomes black.
        entry CLRSCR
        ldy #47
        bpl CLRSC2
        entry CLRTOP
        ldy #39
        entry CLRSC2
        sty V2
        ldy #LAST_COLUMN
        entry CLRSC3
        lda #0
        sta COLOR
        jsr VLINE
        dey
        bpl CLRSC3
        rts

; The address of a row of bytes in page 1. Row %000abcde starts at $400 + $80 * %cde + 40 * %ab.
; In: A row. Out: the pointer, A its low byte, carry clear.
.macro row_address pointer
        pha
        and #%00000111
        ora #%00001000
        sta pointer+1
        pla
        and #%00011000
        sta pointer
        asl
        asl
        ora pointer
        asl                             ; Both halves are now twice what they should be.
        lsr pointer+1
        ror
        sta pointer
        rts
.endmacro

        entry GBASCALC
        row_address GBASL

; Moves on three colours, or sets the colour. In, for SETCOL: A. Changes: A.
        at NXTCOL
        clc
        lda #3
        adc COLOR
        entry SETCOL
        and #$0F
        sta COLOR
        asl
        asl
        asl
        asl
        adc COLOR
        sta COLOR
        rts

; The colour of a block. In: A row, Y column. Out: A.
        entry SCRN
        lsr
        php
        jsr GBASCALC
        lda (GBASL),y
        plp

; The high nibble of A if carry is set, and otherwise the low.
        entry SCRN2
        bcc :+
        entry HIGH_NIBBLE
        lsr
        lsr
        lsr
        lsr
:       and #$0F
        rts
