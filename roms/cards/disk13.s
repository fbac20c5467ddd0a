; The Disk II boot ROM for 13 sectors. It reads sector 0 of track 0 to $0300 and jumps to $0301,
; with X = SLOT16 and Y = 0.
;
; That code calls $5D for more sectors, and decodes them itself: it finds each byte's high five
; bits at BUFFER, and the rest at THREES.

        .include "boot.inc"

ADDRESS_MARK    = $B5
THREES          = $0800
GROUP           = 51
THREES_COUNT    = 3 * GROUP + 1
VALUES          = $0800         ; The value of each nibble, above THREES.
FIRST_NIBBLE    = $AB
BOOT_SECTOR     = $0300

; The odd ones of the first eight bytes are the signature of a disk.
rom:    ldx #$20
        ldy #$00
        ldx #$03
        stx SCRATCH
        stx BUFFER+1
        .assert >BOOT_SECTOR = $03, error, "the signature doubles as the buffer's page"

; Numbers the nibbles: those with no two zeros in a row, but for the marks.
        ldx #FIRST_NIBBLE
@nibble:
        stx SCRATCH
        txa
        sec
        ror
        ora SCRATCH
        cmp #$FF
        bne @skip
        cpx #MARK_1
        beq @skip
        tya
        sta VALUES,x
        iny
@skip:  inx
        bne @nibble

        start_drive
        sta SECTOR
        sta BUFFER
        .res $5D - (* - rom), $EA

; Reads SECTOR to BUFFER. In: X = SLOT16. Y holds the mark that is wanted next.
        offset $5D
find_address:
        ldy #ADDRESS_MARK
find_field:
        sty SCRATCH
@next:  read_nibble lda
@is_mark:
        cmp #MARK_1
        bne @next
        read_nibble lda
        cmp #MARK_2
        bne @is_mark
        read_nibble lda
        eor SCRATCH
retry:  bne find_address
        cpy #DATA_MARK
        beq read_data

; The volume, the track and the sector, each as two nibbles.
        ldy #3
@field: read_nibble lda
        sec
        rol
        sta SCRATCH
        read_nibble lda
        and SCRATCH
        dey
        bne @field
        ldy #DATA_MARK
        cmp SECTOR
        beq find_field
        bne find_address

; Each value is stored XORed with the one before. In: A = 0.
read_data:
        ldy #THREES_COUNT
@three: sty SCRATCH
        read_nibble ldy
        eor VALUES,y
        ldy SCRATCH
        sta THREES-1,y
        dey
        bne @three
@five:  sty SCRATCH
        read_nibble ldy
        eor VALUES,y
        ldy SCRATCH
        sta (BUFFER),y
        iny
        bne @five
        read_nibble ldy
        eor VALUES,y
        bne retry
        tay
        lda BUFFER+1
        cmp #>BOOT_SECTOR
        beq @group
        rts

; The boot sector has five runs of 51 bytes. Each of THREES holds the low bits of a byte in the
; first three runs, and one bit each for the last two.
@group: ldx #<-GROUP
@byte:  lda THREES,y
        lsr
        rol BOOT_SECTOR + 5 * GROUP - $100,x
        lsr
        rol BOOT_SECTOR + 4 * GROUP - $100,x
        sta SCRATCH
        lda (BUFFER),y
        asl
        asl
        asl
        ora SCRATCH
        sta (BUFFER),y
        iny
        inx
        bne @byte
        cpy #3 * GROUP
        bne @group
        ldy #0
        ldx SLOT16
        jmp BOOT_SECTOR+1

; The last byte is $FF for 13 sectors.
        .res $100 - (* - rom), $FF
