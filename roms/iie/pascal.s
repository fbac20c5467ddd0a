; The 80-column firmware as Pascal's console. Each entry returns X = 0 for success, and changes A
; and Y. Pascal reuses the zero page between calls, so the cursor lives in OURCH and OURCV.

; Apple's table has these entries six bytes apart, and a few programs jump straight to them.
.if ENHANCED
PASCAL_ENTRIES = $C34A
.else
PASCAL_ENTRIES = $C34B
.endif

.macro pascal_entry number, name, routine
        at {PASCAL_ENTRIES + 6 * number}
name:   sta CLRROM
        jmp routine
.endmacro

        pascal_entry 0, pascal_init_entry, pascal_init
        pascal_entry 1, pascal_read_entry, pascal_read
        pascal_entry 2, pascal_write_entry, pascal_write
        pascal_entry 3, pascal_status_entry, pascal_status

; Pascal 1.0 takes the card for a serial one, and passes the character in a screen hole.
        at PINIT10
        jmp pascal_init
        at PREAD10
        jmp pascal_read
        at PWRITE10
        lda CHAR
        jmp pascal_write

        anywhere C8, pascal_init
        lda #$FF
        sta INVFLG
        jsr start_firmware
leave_pascal:
        lda CV
        sta OURCV
        jsr flip_cursor
        ldx #0
        rts

; Shows or hides the cursor, unless it is turned off.
        anywhere C8, flip_cursor
        lda MODE80
        and #M_NO_CURSOR
        bne :+
        ldy OURCH
        jsr get_cell
        eor #HIGH
.if ENHANCED
        cmp #$40                        ; An inverse capital must not turn into MouseText,
        bcc @put
        cmp #$60
        bcs @not_capital
        and #$1F
@not_capital:
        cmp #HIGH                       ; and must come back as it was.
        bcc @put
        cmp #K_SPACE
        bcs @put
        ora #'@'
.endif
@put:   jmp put_cell
:       rts

; Out: A the key, in ASCII.
        anywhere C8, pascal_read
        jsr take_key
        and #$7F
        sta CHAR
        ldx #0
        rts

; In: A = 0 to ask whether output can go on, or 1 whether a key waits. Out: carry.
ILLEGAL_OPERATION = 3
        anywhere C8, pascal_status
        ldx #0
        cmp #1
        beq @input
        bcs @wrong
        sec
        rts
@input: lda KBD
        asl
        rts
@wrong: ldx #ILLEGAL_OPERATION
        clc
        rts

; In: A.
        anywhere C8, pascal_write
        sta CHAR
        lda #SLOT_3_PAGE
        sta MSLOT
        lda #M_OFF
        jsr clear_mode
        ldy #$FF
        and #M_INVERSE
        beq :+
        ldy #$7F
:       sty INVFLG
        jsr fit_window
        ldy OURCH
        jsr set_column
        lda OURCV
        sta CV
        jsr locate_row
        jsr flip_cursor
        jsr pascal_character
        jsr get_column
        sty OURCH
        jmp leave_pascal

GOTOXY = CTRL '^'
        anywhere C8, pascal_character
        lda MODE80
        and #M_WANTS_X | M_WANTS_Y
        bne @coordinate
        lda CHAR
        ora #HIGH
        cmp #K_SPACE
        bcc @control
        jmp show_character
@control:
        tay
        lda #M_NO_CURSOR
        cpy #CTRL 'E'
        beq @clear
        cpy #CTRL 'F'
        beq @set
        lda #M_WANTS_X
        cpy #GOTOXY
        beq @set
        tya
        cmp #K_RETURN                   ; Pascal sends its own line feed.
        bne :+
        jmp to_row_start
:       jmp obey_control
@set:   jmp set_mode
@clear: jmp clear_mode

; The column and then the row, each 32 too high. One that is off the screen is ignored.
@coordinate:
        tay
        jsr clear_mode
        lda CHAR
        and #$7F
        sec
        sbc #32
        cpy #M_WANTS_X
        bne @row
        sta XCOORD
        lda #M_WANTS_Y
        bne @set
@row:   cmp #SCREEN_ROWS
        bcs :+
        sta CV
        jsr locate_row
:       ldy XCOORD
        cpy WNDWDTH
        bcs :+
        jmp set_column
:       rts
