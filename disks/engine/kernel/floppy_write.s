; Writing a sector on a Disk II. The controller must be given a nibble every 32 cycles, exactly.

        .include "../include/machine.inc"
        .include "../include/disk.inc"

; The data field is laid out in full before it is written. A zero ends it.
FIELD           = SCRATCH_PAGE
TWOS            = FIELD + 3
SIXES           = TWOS + TWOS_COUNT
CHECKSUM        = SIXES + 256
SYNC_COUNT      = 5

previous        = scratch + 2

        .segment "TIMED"

; In: X = slot16, sector, and the data at BUFFER_ADDRESS. Out: carry set and A after an error.
write_sector:
        jsr lay_out_field
        ldx slot16
        jsr find_sector
        bcs @done
        lda DISK_LOAD,x
        lda READ_MODE,x
        bpl @write
        lda DISK_DATA,x
        lda #PROTECTED
        sec
@done:  rts

; The figures are the cycles since the last nibble was stored. A sync nibble takes 40.
@write: lda #$FF
        sta WRITE_MODE,x
        cmp DISK_DATA,x                 ; 4
        ldy #SYNC_COUNT                 ; 6
        php
        plp
        nop                             ; 15
@sync:  jsr @done
        nop                             ; 29
        jsr put
        dey                             ; 12
        bne @sync                       ; 15, or 14
        php
        plp
        nop
        nop                             ; 25
@first_page:
        lda FIELD,y                     ; 21, or 29 after the syncs
        jsr put
        iny                             ; 12
        beq @second_page                ; 14, or 15
        bne @first_page                 ; 17
@second_page:
        lda FIELD+$100,y
        beq @end                        ; 21
        jsr put
        iny
        bne @second_page                ; 15
@end:   lda READ_MODE,x
        lda DISK_DATA,x
        clc
        rts
        .assert >@sync = >@end, lderror, "a branch across a page would take a cycle more"

; With its call, this takes 11 cycles up to the store, and 10 after it.
put:    sta DISK_LOAD,x
        cmp DISK_DATA,x
        rts

        .segment "KERNEL"

lay_out_field:
        ldy #2                          ; Three times 86 is two more than a sector has.
@third: ldx #TWOS_COUNT - 1
@byte:  dey
        lda (BUFFER_ADDRESS),y
        lsr
        rol TWOS,x
        lsr
        rol TWOS,x
        sta SIXES,y
        dex
        bpl @byte
        tya
        bne @third

; Each value is XORed with the one before, so a zero at the end gives the checksum.
        sty CHECKSUM
        sty previous
        set_word scratch, TWOS
@value: lda (scratch),y
        pha
        eor previous
        and #%00111111
        tax
        lda nibbles,x
        sta (scratch),y
        pla
        sta previous
        inc_word scratch
        lda scratch
        cmp #<(CHECKSUM + 1)
        lda scratch+1
        sbc #>(CHECKSUM + 1)
        bcc @value

        ldx #end_mark - start_mark - 1
:       lda start_mark,x
        sta FIELD,x
        dex
        bpl :-
        ldx #nibbles - end_mark - 1
:       lda end_mark,x
        sta CHECKSUM+1,x
        dex
        bpl :-
        rts

start_mark:
        .byte $D5, $AA, $AD
end_mark:
        .byte $DE, $AA, $EB, $FF, 0

; Those with two ones in a row below the top bit, and two zeros in a row at most once.
nibbles:
        .repeat 128, low
        .scope
        zero_pairs = ~(low | (low << 1)) & %01111110
        .if (low & (low << 1)) && (zero_pairs & (zero_pairs - 1)) = 0
        .byte $80 | low
        .endif
        .endscope
        .endrepeat
        .assert * - nibbles = 64, error, "six bits need 64 nibbles"
