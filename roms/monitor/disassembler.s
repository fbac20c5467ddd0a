; Showing the instruction at PC. All of these change A, X and Y.

; Starts a line with PC, and decodes the instruction there as INSDS2 does.
        at INSDS1
        ldy PCH
        ldx PCL
        jsr PRYX2
        jsr PRBLNK
        entry INSDS1_FETCH              ; In: X = 0.
        lda (PCL,x)
        entry INSDS2

; Shows the address, the bytes, the mnemonic and the operand.
        at INSTDSP
        jsr INSDS1
        pha
@byte:  ldx #3
        cpy LENGTH
        beq :+
        bcs @pad
:       lda (PCL),y
        jsr PRBYTE
        ldx #1
@pad:   jsr PRBL2
        iny
        cpy #4
        bcc @byte

        pla
        tax
        lda names_low,x
        sta LETTERS
        lda names_high,x
        sta LETTERS+1
@letter:
        lda #$100 >> 5                  ; This bit falls out after five shifts.
:       asl LETTERS
        rol LETTERS+1
        rol
        bcc :-
        adc #('?' | HIGH) - 1
        jsr COUT
        dey
        cpy #2
        bcs @letter
        jsr PRBLNK

; The operand is those pieces of `#($n,X),Y` that its FORMAT has. X is now zero.
@piece: lda FORMAT
        and piece_masks,x
        beq @next
        lda pieces,x
        beq @number
        jsr COUT
@next:  inx
        cpx #pieces_end - pieces
        bcc @piece
        rts

@number:
        ldy LENGTH
:       lda (PCL),y
        bit FORMAT
        bmi @branch
        jsr PRBYTE
        dey
        bne :-
        beq @next
@branch:
        sec
        jsr PCADJ3
        tax
        inx
        bne :+
        iny
:       jmp PRNTYX

        anywhere F8, pieces
        text "#($"
        .byte 0
        text ",X),Y"
pieces_end:
        anywhere F8, piece_masks
        .byte F_HASH, F_BRACKETS, F_LENGTH, F_LENGTH, F_X, F_X, F_BRACKETS, F_Y, F_Y

; The address of the next instruction, or PC + LENGTH + carry, or PC + signed A + carry.
; Out: A low, Y high. Changes: X.
        at PCADJ
        sec
        entry PCADJ2
        lda LENGTH
        entry PCADJ3
        ldy PCH
        tax
        bpl :+
        dey
:       adc PCL
        bcc :+
        iny
:       rts
