; Finding and reading sectors on a Disk II. Writing them is not needed to boot, and is elsewhere.

        .include "../include/machine.inc"
        .include "../include/disk.inc"

TWOS            = $0300
VALUES          = $0356 - $80   ; The value of each nibble, as the boot ROM left it.
SIXES           = buffer + $100

MARK_1          = $D5
MARK_2          = $AA
ADDRESS_MARK    = $96
DATA_MARK       = $AD
TRIES           = 255           ; Five turns of a good disk, or two seconds of none.

        .segment "LOADER"

; The driver of a Disk II. In and out: as for transfer_block.
read_or_write_floppy:
        ldx slot16
        lda MOTOR_ON,x
        lda BLOCK+1                     ; A track has eight blocks.
        lsr
        lda BLOCK
        ror
        lsr
        lsr
        sta track
        lda BLOCK                       ; The first four have the even sectors.
        and #%111
        cmp #%100
        and #%011
        php
        asl
        plp
        rol
        sta sector
        lda track
        jsr seek

        jsr transfer_sector
        bcs @done
        lda COMMAND
        cmp #READ
        bne @second
        ldy #0
:       lda SIXES,y
        sta buffer,y
        iny
        bne :-
@second:
        inc sector
        inc sector
        inc BUFFER_ADDRESS+1
        jsr transfer_sector
@done:  ldy MOTOR_OFF,x
        rts

; A sector is read to the buffer's second half, and written from BUFFER_ADDRESS.
; In: X = slot16. Out: carry set and A after an error.
transfer_sector:
        lda #TRIES
        sta tries
        lda COMMAND
        cmp #READ
        beq @again
        jmp write_sector

@again: jsr find_sector
        bcs @done
        jsr find_mark
        eor #DATA_MARK
        bne @again

; Each value is stored XORed with the one before.
        tay
@two:   sty scratch
:       ldy DISK_DATA,x
        bpl :-
        eor VALUES,y
        ldy scratch
        sta TWOS,y
        iny
        cpy #TWOS_COUNT
        bne @two
        ldy #0
@six:   sty scratch
:       ldy DISK_DATA,x
        bpl :-
        eor VALUES,y
        ldy scratch
        sta SIXES,y
        iny
        bne @six
:       ldy DISK_DATA,x
        bpl :-
        cmp VALUES,y
        bne @again

        ldx #TWOS_COUNT - 1
@three: lda TWOS,x
        .repeat 6, bit_number
        lsr
        rol SIXES + TWOS_COUNT * (bit_number / 2),x
        .endrepeat
        dex
        bpl @three
        ldx slot16
        clc
@done:  rts

; Waits until the address of the wanted sector has passed, and corrects the track if need be.
; In: X = slot16. Out: carry set and A = IO_ERROR when the tries are used up.
find_sector:
        dec tries
        bne :+
        inc tries
        lda #IO_ERROR
        sec
        rts
:       jsr find_mark
        cmp #ADDRESS_MARK
        bne find_sector
        ldy #3
@field: lda DISK_DATA,x                 ; Each is two nibbles: its odd bits, then its even.
        bpl @field
        sec
        rol
        sta scratch
:       lda DISK_DATA,x
        bpl :-
        and scratch
        sta address,y
        dey
        bpl @field
        jsr read_nibble                 ; Writing must not begin before the end mark.
        jsr read_nibble
        lda found_volume
        eor found_track
        eor found_sector
        cmp found_check
        bne find_sector
        lda found_track
        cmp track
        beq :+
        asl
        sta half_track
        lda track
        jsr seek
        jmp find_sector
:       lda found_sector
        cmp sector
        bne find_sector
        clc
        rts

; Out: A = the nibble that says which field begins, or zero if none does within 256 nibbles.
find_mark:
        ldy #0
@next:  dey
        beq @none
        jsr read_nibble
@first: cmp #MARK_1
        bne @next
        jsr read_nibble
        cmp #MARK_2
        bne @first
        beq read_nibble
@none:  tya
        rts

read_nibble:
        lda DISK_DATA,x
        bpl read_nibble
        rts

; Moves the head to track A. Each magnet pulls it half a track. Out: X = slot16.
seek:   asl
        sta scratch
@step:  lda half_track
        cmp scratch
        beq @there
        bcs :+
        adc #2
:       tay
        dey
        sty half_track
        tya
        and #%11
        asl
        ora slot16
        tax
        lda MAGNET_ON,x
        lda #9                          ; 11 ms
        ldy #0
:       dey
        bne :-
        sec
        sbc #1
        bne :-
        lda MAGNET_OFF,x
        jmp @step
@there: ldx slot16
        rts

half_track:
        .byte 0
track:  .byte 0
sector: .byte 0
tries:  .byte 0
address:
found_check:
        .byte 0
found_sector:
        .byte 0
found_track:
        .byte 0
found_volume:
        .byte 0
