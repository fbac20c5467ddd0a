; The IIe's cursors and escape keys. All of this keeps X.

CHEQUERED = $FF
BLINK_MASK = %01000000                  ; Of RNDH: about twice a second.

; Counts in RNDL until a key is down, or until the count's high byte changes.
; Out: N set if there is a key. Keeps A and Y.
        anywhere C8, poll_keyboard
        inc RNDL
        beq :+
        bit KBD
        bpl poll_keyboard
        rts
:       inc RNDH
        bit KBD
        rts

; Out: A the key.
        anywhere C8, take_key
:       jsr poll_keyboard
        bpl :-
        lda KBD
        sta KBDSTRB
        rts

; Waits for a key under the monitor's blinking cursor. In: A what stands there. Out: A, Y = CH.
        anywhere C8, read_key_blinking
        ldy CH
        pha
        lda #CHEQUERED
@show:  sta (BASL),y
        lda RNDH
        pha
@wait:  jsr poll_keyboard
        bmi @key
        pla
        pha
        eor RNDH
        and #BLINK_MASK
        beq @wait
        pla
        lda (BASL),y
        eor #CHEQUERED
        bne :+
        pla
        pha
        jmp @show
:       lda #CHEQUERED
        bne @show
@key:   pla
        pla
        sta (BASL),y
        jmp take_key

; The same under the 80-column firmware's steady cursor, which is a plus sign after Esc.
; Out: A. Changes: Y.
        anywhere C8, read_key_steady
        jsr get_column
        jsr get_cell
        pha
        bit MODE80
        bvc :+
        lda #'+' | HIGH
:       jsr reverse
        jsr put_cell
        lda #M_ESCAPE
        jsr clear_mode
        jsr take_key
        sta CHAR
        pla
        jsr put_cell
        lda CHAR
        rts

; Turns a normal screen code inverse, and an inverse one normal. Keeps Y.
        anywhere C8, reverse
        eor #HIGH
        bmi :+
        jmp to_inverse
:       rts

; Out: A the character at the cursor, as if it had been typed. Changes: Y.
        anywhere C8, character_at_cursor
        jsr get_column
        jsr get_cell
        jsr is_active
        bcc @done
        ora #HIGH
        cmp #K_SPACE
        bcs @done
        ora #'@'
@done:  rts

; Obeys the key A that follows Esc. Out: Y not zero if escape mode goes on. Changes: A.
        anywhere C8, escape_key
        cmp #'a' | HIGH
        bcc :+
        and #$DF
:       ldy #escape_count - 1
        jsr is_active
        bcs @find
        ldy #FIRST_FIRMWARE_ESCAPE - 1
        bne @find
@next:  dey
        bmi @end
@find:  cmp escape_keys,y
        bne @next
        lda escape_controls,y
        cpy #FIRST_ENDING_ESCAPE
        bcs @last
        jsr obey_control
        ldy #1
        rts
@last:  cpy #FIRST_MODE_ESCAPE
        bcs @mode
        jsr obey_control
@end:   ldy #0
        rts
@mode:  pha
        lda #M_NO_CONTROLS
        jsr clear_mode
        pla
        jsr set_mode
        jmp @end

; Each key acts as a control character, but for the last two, which give M_NO_CONTROLS.
escapes_so_far .set 0
.macro escape_does key, control
        .segment "C8_escape_keys"
        .byte key | HIGH
        .segment "C8_escape_controls"
        .byte control
escapes_so_far .set escapes_so_far + 1
.endmacro

        anywhere C8, escape_keys
        anywhere C8, escape_controls
        escape_does 'I', CTRL '_'
        escape_does 'J', CTRL 'H'
        escape_does 'K', CTRL '\'
        escape_does 'M', CTRL 'J'
        escape_does K_UP, CTRL '_'
        escape_does K_LEFT, CTRL 'H'
        escape_does K_RIGHT, CTRL '\'
        escape_does K_DOWN, CTRL 'J'
FIRST_ENDING_ESCAPE = escapes_so_far
        escape_does '@', CTRL 'L'
        escape_does 'A', CTRL '\'
        escape_does 'B', CTRL 'H'
        escape_does 'C', CTRL 'J'
        escape_does 'D', CTRL '_'
        escape_does 'E', CTRL ']'
        escape_does 'F', CTRL 'K'
FIRST_FIRMWARE_ESCAPE = escapes_so_far
        escape_does '4', CTRL 'Q'
        escape_does '8', CTRL 'R'
        escape_does CTRL 'Q', CTRL 'U'
FIRST_MODE_ESCAPE = escapes_so_far
        escape_does CTRL 'D', M_NO_CONTROLS
        escape_does CTRL 'E', 0
escape_count = escapes_so_far
