; The boot blocks' first sector, and the one call that reads or writes a block of any disk.

        .include "../include/machine.inc"
        .include "../include/disk.inc"
        .import start

; The Disk II boot ROM reads SECTOR when it is entered here, and then runs the boot sector again.
ROM_READER      = $5C
ROM_SECTOR      = $3D
LOADER_SECTORS  = 4
ENGINE_ROOM     = $2000

        .segment "SCRATCH_ZP": zeropage
name:   .res 2
target: .res 2
count:  .res 2
scratch:
        .res 3

        .segment "BUFFER"
buffer: .res 512
        .res 2                          ; Decoding a sector runs over by this much.

        .segment "BOOT"
; In: X = 16 times the slot that booted.
boot:   .byte 1                         ; The boot ROM is to read one sector.
        stx slot16
        txa
        lsr
        lsr
        lsr
        lsr
        ora #$C0
        and #$C7
        sta @last_byte+2
        sta driver+1
@last_byte:
        lda $C0FF                       ; The driver's entry, or zero on a Disk II.
        bne @block_device

        lda #ROM_READER
        sta driver
        inc ROM_SECTOR                  ; A block's halves lie two sectors apart.
        lda ROM_SECTOR
        cmp #2 * LOADER_SECTORS
        bcs :+
        jmp call_driver
:       lda MAGNET_OFF,x                ; The ROM leaves the first one on.
        set_word driver, read_or_write_floppy
        bne @loaded

@block_device:
        sta driver
        set_word BLOCK, 1
        jsr read_block
        bcs *
        ldy #0
:       lda buffer,y
        sta boot+$200,y
        lda buffer+$100,y
        sta boot+$300,y
        iny
        bne :-

@loaded:
        set_word target, start
        set_word count, ENGINE_ROOM
        lda #<engine_name
        ldx #>engine_name
        jsr require_file
        jmp start

engine_name:
        .byte 6, "ENGINE"

; Reads BLOCK into the buffer, unless it is there. Out: as from transfer_block.
read_block:
        lda BLOCK
        eor held_block
        bne :+
        lda BLOCK+1
        eor held_block+1
        clc
        beq return
:       lda #READ

; In: A = READ or WRITE, and BLOCK. The data is in the buffer.
; Out: A = 0, or an error code and carry set. Changes: X, Y, scratch, SCRATCH_PAGE.
transfer_block:
        sta COMMAND
        lda slot16
        sta UNIT
        set_word BUFFER_ADDRESS, buffer
        lda BLOCK
        sta held_block
        lda BLOCK+1
        sta held_block+1
        jsr call_driver
        bcc :+
        ldx #$FF
        stx held_block+1
        rts
:       lda #0
return: rts

call_driver:
        jmp $0000
driver = * - 2

slot16: .byte 0
held_block:
        .word $FFFF

        .assert * - boot <= 256, error, "the boot ROM reads only one sector"
