; The loops that go over every cell of the view. view.c says what the tables hold.

        .include "zeropage.inc"
        .export _dress_cells, _cast_shadows, _show_column
        .import _terrain_lows, _terrain_highs, _terrain_kinds
        .import _cell, _cell_lows, _cell_highs, _cell_kinds
        .import _shown_lows, _shown_highs, _tile_lows, _tile_highs, _load_tile
        .import _tile_row, draw_tile

COLUMNS         = 13
ROWS            = 11
CELLS           = COLUMNS * ROWS
CENTRE          = CELLS / 2
OPAQUE          = $20
MOST_TILES      = 64
LAST_SCREEN_ROW = 17

        .segment "FIELD_BSS"
passes_light:
        .res CELLS
; By the low byte of a figure's number, where among the tiles it was last found.
hints:  .res 256
oldest_tile:
        .res 1
shown:  .res 1

        .segment "FIELD"

; void dress_cells(void): each of `cell_kinds` holds the number of a terrain, and gets that one's look.
_dress_cells:
        ldx #CELLS
:       ldy _cell_kinds - 1,x
        lda _terrain_lows,y
        sta _cell_lows - 1,x
        lda _terrain_highs,y
        sta _cell_highs - 1,x
        lda _terrain_kinds,y
        sta _cell_kinds - 1,x
        dex
        bne :-
        rts

; From the centre outwards: each row and column, and the step from it back towards the centre.
row_starts:
        .byte 65, 52, 78, 39, 91, 26, 104, 13, 117, 0, 130
row_steps:
        .lobytes 0, COLUMNS, -COLUMNS, COLUMNS, -COLUMNS, COLUMNS, -COLUMNS, COLUMNS, -COLUMNS, COLUMNS, -COLUMNS
columns:
        .byte 6, 5, 7, 4, 8, 3, 9, 2, 10, 1, 11, 0, 12
column_steps:
        .lobytes 0, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1

reach           = tmp1
row             = tmp2
column          = tmp3
row_start       = ptr1
row_step        = ptr1+1

; void cast_shadows(byte reach): of so many rows and columns, a cell is seen if light passes one of
; its neighbours on the way from the centre.
_cast_shadows:
        sta reach
        ldy #0
        sty _cell_kinds + CENTRE
@row:   sty row
        lda row_starts,y
        sta row_start
        lda row_steps,y
        sta row_step
        ldy #0
@cell:  sty column
        clc
        lda row_start
        adc columns,y
        tax
        lda #1
        sta passes_light,x              ; So that the centre lights itself.
        cpy reach
        bcs @unseen
        lda row
        cmp reach
        bcs @unseen
        txa
        adc row_step
        sta tmp4
        clc
        adc column_steps,y
        tay
        lda passes_light,y
        bne @seen
        lda row                         ; On the centre's row and column there is one neighbour.
        beq @unseen
        ldy column
        beq @unseen
        txa
        clc
        adc column_steps,y
        tay
        lda passes_light,y
        ldy tmp4
        ora passes_light,y
        beq @unseen
@seen:  lda _cell_kinds,x
        and #OPAQUE
        eor #OPAQUE
        jmp @next
@unseen:
        lda #0
        sta _cell_lows,x
        sta _cell_highs,x
@next:  sta passes_light,x
        ldy column
        iny
        cpy #COLUMNS
        bne @cell
        ldy row
        iny
        cpy #ROWS
        bne @row
        rts

; void show_column(byte shown): draws those of `cell` and the cells below it that differ from what
; is shown, from tile_row down.
_show_column:
        tay
        ldx _cell
@cell:  lda _tile_row
        beq @next
        cmp #LAST_SCREEN_ROW + 1
        bcs @next
        lda _cell_lows,x
        cmp _shown_lows,y
        bne @draw
        lda _cell_highs,x
        cmp _shown_highs,y
        beq @next
@draw:  lda _cell_lows,x
        sta _shown_lows,y
        lda _cell_highs,x
        sta _shown_highs,y
        stx _cell
        sty shown
        jsr find_tile
        jsr draw_tile
        ldx _cell
        ldy shown
@next:  inc _tile_row
        inc _tile_row
        tya
        clc
        adc #COLUMNS
        tay
        txa
        clc
        adc #COLUMNS
        tax
        cpx #CELLS
        bcc @cell
        rts

; In: X and cell = a cell. Out: X = its figure's place among the tiles. Changes: all.
find_tile:
        lda _cell_highs,x
        sta tmp1
        ldy _cell_lows,x
        lda hints,y
        and #MOST_TILES - 1
        tax
        jsr is_wanted
        beq @done
        ldx #MOST_TILES - 1
:       jsr is_wanted
        beq @found
        dex
        bpl :-
        inc oldest_tile
        lda oldest_tile
        and #MOST_TILES - 1
        sta hints,y
        pha
        jsr _load_tile
        pla
        tax
@done:  rts
@found: txa
        sta hints,y
        rts

; In: X = a tile, Y and tmp1 = a figure. Out: Z if it is that one. Changes: A.
is_wanted:
        tya
        cmp _tile_lows,x
        bne :+
        lda tmp1
        cmp _tile_highs,x
:       rts
