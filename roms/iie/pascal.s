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
        jsr show_cursor
        ldx #0
        rts

; The cursor stays on the screen between calls. If a program has written over it, it is left so.
        anywhere C8, hide_cursor
        ldy OURCH
        lda COVERED
        jsr reverse
        sta BAS2H
        jsr get_cell
        cmp BAS2H
        bne :+
        lda COVERED
        jmp put_cell
:       rts

        anywhere C8, show_cursor
        ldy OURCH
        jsr get_cell
        sta COVERED
        lda MODE80
        and #M_NO_CURSOR
        bne :+
        lda COVERED
        jsr reverse
        jmp put_cell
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
        lda #0                          ; So that OURCH counts.
        sta CH
        sta OLDCH
        lda OURCV
        sta CV
        jsr locate_row
        jsr hide_cursor
        jsr pascal_character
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
        beq @wrap
        cmp #CTRL '\'                   ; Nor does a move past the edge leave the row.
        bne @obey
        ldy OURCH
        iny
        cpy WNDWDTH
        bcs @wrap
@obey:  jmp obey_control
@wrap:  jmp to_row_start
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
