; The monitor's command line: a series of hex numbers, each ended by a command character.

; How GETNUM returns the character that ends a number. Programs compare against these codes.
.define ENDING(character) (((character | HIGH) ^ ('0' | HIGH)) + $89)

; The monitor, with a bell or without.
        at MON
        cld
        jsr BELL
        entry MONZ
        lda #'*' | HIGH
        sta PROMPT
        jsr GETLNZ

; Runs the line in IN. BASIC programs put one there and call this.
        entry RUN_LINE
        jsr ZMODE
@item:  jsr GETNUM
        sty YSAV
        ldy #<command_count
@find:  dey
        bmi MON
        cmp command_keys,y
        bne @find
        jsr @call
        ldy YSAV
        bne @item
        beq MONZ

; A command gets the pending operator in A, Y = 0, and X = 0 if no number stood before it.
@call:  lda command_high,y
        pha
        lda command_low,y
        pha
        lda MODE
        jmp ZMODE

; Reads a hex number from IN + Y into A2, and with no operator pending also into A1 and A3.
; Out: A the ENDING of the next character, Y past that, X = 0 if there were no digits.
        at GETNUM
        ldx #0
        stx A2L
        stx A2H
read_digit:
        lda IN,y
        iny
.if IIE
        jsr to_capital
.endif
        eor #'0' | HIGH
        cmp #10
        bcc :+
        adc #$88                        ; A to F become $FA to $FF.
        cmp #$FA
        bcc ZMODE_RTS
:       jmp append_digit

; Drops the pending operator. Out: Y = 0.
        at ZMODE
        ldy #0
        sty MODE
        entry ZMODE_RTS
        rts

        anywhere F8, append_digit
        ldx #4
:       asl A2L
        rol A2H
        dex
        bne :-
        and #$0F
        ora A2L
        sta A2L
        inx
        jmp copy_number

; In and out: X = 1.
        anywhere F8, copy_number
        lda MODE
        bne :+
        lda A2L
        sta A1L
        sta A3L
        lda A2H
        sta A1H
        sta A3H
:       jmp read_digit

.if IIE
; In and out: A.
        anywhere F8, to_capital
        cmp #'a' | HIGH
        bcc :+
        and #$DF
:       rts
.endif

.macro command key, routine
        .segment "F8_command_keys"
        .byte <(ENDING {key})
        .segment "F8_command_low"
        .byte <(routine - 1)
        .segment "F8_command_high"
        .byte >(routine - 1)
.endmacro

        anywhere F8, command_keys
        anywhere F8, command_low
        anywhere F8, command_high
        command K_RETURN, end_line
        command ' ', end_item
        command '.', set_operator
        command ':', set_operator
        command '+', set_operator
        command '-', set_operator
        command '<', set_destination
        command 'M', MOVE
        command 'V', VERIFY
        command 'L', LIST
        command 'G', GO
        command 'I', SETINV
        command 'N', SETNORM
        command CTRL 'B', BASIC
        command CTRL 'C', BASIC2
        command CTRL 'E', REGDSP
        command CTRL 'K', input_from_slot
        command CTRL 'P', output_to_slot
        command CTRL 'Y', USRADR
        .segment "F8_command_keys"
command_count = * - command_keys
