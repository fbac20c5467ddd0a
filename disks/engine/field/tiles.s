; Drawing a tile: two cells across and two down.

        .include "../include/machine.inc"
        .include "zeropage.inc"
        .export draw_tile, _tiles, _tile_column, _tile_row
        .import row_low, row_high

TILE_SIZE       = 32
MOST_TILES      = 64
GRAPHICS        = $FF                   ; In the text page, for a cell that holds no letter.
TO_HIRES        = $20 - $04
LINE_STEP       = 4

line            = ptr1

        .segment "FIELD_BSS"
; The first byte of each tile, then the second of each, and so on. So one index serves them all.
_tiles: .res TILE_SIZE * MOST_TILES
_tile_column:
        .res 1
_tile_row:
        .res 1

        .segment "FIELD"

.macro draw_half first
        jsr locate
        .repeat 8, number
        lda _tiles + (first + 2 * number) * MOST_TILES,x
        sta (line),y
        iny
        lda _tiles + (first + 2 * number + 1) * MOST_TILES,x
        sta (line),y
        .if number < 7
        dey
        lda line+1
        adc #LINE_STEP
        sta line+1
        .endif
        .endrepeat
.endmacro

; In: X = a tile, to be drawn at tile_column and tile_row. Changes: A, Y.
draw_tile:
        ldy _tile_row
        draw_half 0
        ldy _tile_row
        iny
        draw_half TILE_SIZE / 2
        rts

; In: Y = a row. Out: line = its first, Y = the tile's column, carry clear. Changes: A.
locate: lda row_low,y
        sta line
        lda row_high,y
        sta line+1
        ldy _tile_column
        lda #GRAPHICS
        iny
        sta (line),y
        dey
        sta (line),y
        lda line+1
        clc
        adc #TO_HIRES
        sta line+1
        rts
