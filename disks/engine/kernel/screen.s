; The hi-res screen, as 24 rows of 40 cells.
;
; The text page keeps a copy of each cell. That spares drawing what is already there, and lets an
; emulator read the screen as text.

        .include "../include/machine.inc"
        .include "../include/disk.inc"
        .export _start_screen, _put, _fill_to, _clear_window, _scroll_window
        .export _draw_column := draw_column, draw_column, _draw_cell, ask_for_disk
        .export _window, _column, _ink, _decimal, row_low, row_high
        .import font
        .importzp sreg

TEXT_PAGE       = $0400
HIRES_PAGE      = $2000
LINE_STEP       = 4                     ; The pages between two lines of a cell.
COLUMNS         = 40
GRAPHICS        = $FF                   ; In the text page, for a cell that holds no letter.
RULE            = '_'                   ; These two are drawn in blue.
POST            = '|'
BLUE_IN_EVEN    = $D5
BLUE_IN_ODD     = $AA
VIEW_TOP        = 1
VIEW_ROWS       = 12
NOTICE_ROW      = 21

cell            = name
glyph           = target
below           = target
mask            = scratch
added           = scratch + 1           ; The bits that are set in every line but the last,
last_line       = scratch + 2           ; and in that.
line            = count

        .segment "KERNEL"

_window:
left:   .byte 0
right:  .byte 0                         ; The first column and row beyond the window.
top:    .byte 0
bottom: .byte 0
_column:
        .byte 0
row:    .byte 0
_ink:   .byte 0                         ; $FF to underline in orange. The text page has inverse.

; void start_screen(void): clears and shows it.
_start_screen:
        set_word cell, HIRES_PAGE
        ldy #0
        tya
:       sta (cell),y
        iny
        bne :-
        inc cell+1
        bit cell+1
        bvc :-
        ldx #SCREEN_ROWS - 1
@row:   jsr locate_row
        ldy #COLUMNS - 1
        lda #K_SPACE
:       sta (cell),y
        dey
        bpl :-
        dex
        bpl @row
        .repeat 4, hole                 ; This says that the text page holds a copy.
        lda #.strat("COPY", hole)
        sta $047B + $80 * hole
        .endrepeat
        sta ALTCHAR_ON
        sta COLUMNS_40
        sta STORE80_OFF
        bit PAGE1
        bit MIXCLR
        bit HIRES
        bit TXTCLR
        rts

; In: X = a row. Out: cell = its address in the text page. Changes: A.
locate_row:
        lda row_low,x
        sta cell
        lda row_high,x
        sta cell+1
        rts

; void put(char letter): draws it at the cursor, and moves on. Changes: the scratch bytes.
_put:   ldy _column
        inc _column
        cpy #COLUMNS
        bcc :+
@same:  rts
:       sta mask
        ldx row
        jsr locate_row
        lda mask
        ldx _ink
        bne :+
        ora #HIGH
:       cmp #'@'                        ; Inverse capitals have the lowest codes.
        bcc :+
        cmp #'`'
        bcs :+
        and #$1F
:       cmp (cell),y
        beq @same
        sta (cell),y

; A colour is every other dot, and which ones depends on the column.
        tya
        lsr
        lda #BLUE_IN_EVEN
        bcc :+
        lda #BLUE_IN_ODD
:       ldx mask
        cpx #RULE
        beq @frame
        cpx #POST
        beq @frame
        eor #$7F
        and _ink
        sta last_line
        lda #$7F
        bne @glyph
@frame: pha
        lda #HIGH
        sta last_line
        pla
@glyph: sta mask
        and #HIGH
        sta added
        txa
        ldx #0
        stx glyph+1
        .repeat 3
        asl
        rol glyph+1
        .endrepeat
        adc #<(font - 8 * ' ')
        sta glyph
        lda glyph+1
        adc #>(font - 8 * ' ')
        sta glyph+1

; In: cell and Y, the eight bytes at glyph, the mask, and the bits to add.
@draw:  tya
        clc
        adc cell
        sta @store+1
        lda cell+1
        adc #>(HIRES_PAGE - TEXT_PAGE)
        ldy #0
@line:  sta @store+2
        tax
        lda (glyph),y
        and mask
        ora added
@store: sta $FFFF
        txa
        adc #LINE_STEP
        iny
        cpy #7
        bcc @line
        bne @done
        ldx last_line
        stx added
        bcs @line
@done:  rts
draw_glyph = @draw

; void draw_cell(const byte *lines): puts eight bytes at the cursor, and moves on.
_draw_cell:
        sta glyph
        stx glyph+1
next_cell:
        ldx row
        jsr locate_row
        ldy _column
        inc _column
        lda #GRAPHICS
        sta (cell),y
        sta mask
        lda #0
        sta added
        sta last_line
        beq draw_glyph

; void draw_column(const byte *lines): puts 96 bytes in the cursor's column, and moves on.
draw_column:
        sta glyph
        stx glyph+1
        lda row
        pha
        lda #VIEW_TOP
        sta row
@cell:  jsr next_cell
        dec _column
        lda glyph
        clc
        adc #8
        sta glyph
        bcc :+
        inc glyph+1
:       inc row
        lda row
        cmp #VIEW_TOP + VIEW_ROWS
        bne @cell
        inc _column
        pla
        sta row
        rts

; void fill_to(byte column): with spaces.
_fill_to:
        sta line
:       lda _column
        cmp line
        bcs :+
        lda #' '
        jsr _put
        jmp :-
:       rts

; void clear_window(void): leaves the cursor at its top.
_clear_window:
        lda bottom
        sta row
:       dec row
        jsr clear_row
        lda row
        cmp top
        bne :-
        rts

clear_row:
        ldx row
        jsr locate_row
        lda #K_SPACE
        ldx #>(HIRES_PAGE - TEXT_PAGE)
@line:  ldy right
:       dey
        sta (cell),y
        cpy left
        bne :-
        sty _column
        txa
        clc
        adc cell+1
        sta cell+1
        cmp #>(HIRES_PAGE + $2000)
        lda #0
        ldx #LINE_STEP
        bcc @line
        rts

; void scroll_window(void): leaves the cursor on its last row.
_scroll_window:
        ldx top
@row:   stx row
        inx
        cpx bottom
        bcs clear_row
        jsr locate_row
        lda cell
        sta below
        lda cell+1
        sta below+1
        dex
        jsr locate_row
        lda #>(HIRES_PAGE - TEXT_PAGE)
@line:  sta line
        ldy right
:       dey
        lda (below),y
        sta (cell),y
        cpy left
        bne :-
        lda below+1
        clc
        adc line
        sta below+1
        lda cell+1
        adc line
        sta cell+1
        cmp #>(HIRES_PAGE + $2000)
        lda #LINE_STEP
        bcc @line
        inx
        bne @row

; Asks for the disk on a row of the frame, waits for a key, and puts the row back.
ask_for_disk:
        lda _column
        pha
        lda row
        pha
        lda _ink
        pha
        ldx #NOTICE_ROW
        stx row
        jsr locate_row
        ldy #COLUMNS - 1
:       lda (cell),y
        and #$7F
        sta covered,y
        dey
        bpl :-
        lda #$FF
        ldy #notice - notice
        jsr @show
        bit KBDSTRB
:       bit KBD
        bpl :-
        bit KBDSTRB
        lda #0
        ldy #covered - notice
        jsr @show
        pla
        sta _ink
        pla
        sta row
        pla
        sta _column
        rts

@show:  sta _ink
        sty line
        lda #0
        sta _column
:       lda line
        clc
        adc _column
        tay
        lda notice,y
        jsr _put
        lda _column
        cmp #COLUMNS
        bne :-
        rts

notice: .byte " Put the game disk in, and press a key. "
covered:
        .res COLUMNS

; const char *decimal(unsigned long number): of its low 24 bits.
_decimal:
        sta scratch
        stx scratch+1
        ldy #DIGITS
@digit: lda #0
        ldx #24
@bit:   asl scratch
        rol scratch+1
        rol sreg
        rol
        cmp #10
        bcc :+
        sbc #10
        inc scratch
:       dex
        bne @bit
        ora #'0'
        dey
        sta digits,y
        lda scratch
        ora scratch+1
        ora sreg
        bne @digit
        tya
        clc
        adc #<digits
        ldx #>digits
        bcc :+
        inx
:       rts

DIGITS = 8
digits: .res DIGITS + 1, 0

row_low:
        .repeat SCREEN_ROWS, number
        .byte <((number .mod 8) * $80 + (number / 8) * COLUMNS)
        .endrepeat
row_high:
        .repeat SCREEN_ROWS, number
        .byte >(TEXT_PAGE + (number .mod 8) * $80)
        .endrepeat
