; The blocks of the file WORLD, kept in auxiliary memory. The longest idle gives way.

        .include "../include/machine.inc"
        .include "../include/disk.inc"
        .export start_cache, page_of_block, _disk_is_known, _check_disk
        .export _find_saved_game, _move_block, _block_buffer := buffer
        .import ask_for_disk, __STAMP_START__, __STAMP_SIZE__, popax

FIRST_PAGE      = $02
SLOTS           = ($C0 - FIRST_PAGE) / 2
NO_BLOCK        = $FF
MOST_INDEXES    = 7                     ; For 800K.
STAMP_BLOCK     = 1
WRONG_DISK      = $2E
HINTS           = 128

        .segment "KERNEL_BSS"
block_low:
        .res SLOTS
block_high:
        .res SLOTS
used_low:                               ; What the clock said when the slot was last used.
        .res SLOTS
used_high:
        .res SLOTS
; By the low bits of a block's number, the slot in which it was last found.
hints:  .res HINTS
clock:  .res 2
wanted: .res 2
; The file's index blocks stay in the slots before this one.
first_slot:
        .res 1
slot:   .res 1
; The player may change disks while the game waits for a key, so that clears this.
_disk_is_known:
        .res 1

        .segment "START"

; Reads the file's index blocks. Changes: all.
start_cache:
        lda #NO_BLOCK
        ldx #SLOTS - 1
:       sta block_high,x
        sta used_high,x
        dex
        bpl :-
        ldx #HINTS
        lda #0
:       sta hints - 1,x
        dex
        bne :-
        stx clock+1
        stx _disk_is_known
        stx slot
        lda #<world_name
        ldx #>world_name
        jsr find_file
        bcs @failed
        lda found_key
        ldx found_key+1
        ldy found_storage
        cpy #SAPLING
        bcc @failed
        beq @index
@master:
        lda found_key
        ldx found_key+1
        jsr @read
        ldy slot
        lda buffer,y
        ldx buffer+$100,y
        bne @index
        cmp #0
        beq @done
@index: jsr @read
        jsr fill_slot
        inc slot
        lda slot
        cmp #MOST_INDEXES
        beq @done
        lda found_storage
        cmp #SAPLING
        bne @master
@done:  lda slot
        sta first_slot
        rts

@read:  sta BLOCK
        stx BLOCK+1
        jsr read_block
        bcs @failed
        rts
@failed:
        jmp cannot_load

world_name:
        .byte 5, "WORLD"

        .segment "KERNEL"

; In: A and X = a block of the file. Out: A = its first page. Changes: X, Y, the scratch bytes.
page_of_block:
        sta wanted
        stx wanted+1
        and #HINTS - 1
        tay
        ldx hints,y
        lda wanted
        cmp block_low,x
        bne :+
        ldy block_high,x
        cpy wanted+1
        beq @use
:       ldx #SLOTS
@search:
        dex
        bmi @fetch
        cmp block_low,x
        bne @search
        ldy block_high,x
        cpy wanted+1
        bne @search
        and #HINTS - 1
        tay
        txa
        sta hints,y
@use:   inc_word clock
        lda clock
        sta used_low,x
        lda clock+1
        sta used_high,x
        txa
        asl
        adc #FIRST_PAGE
        rts

@fetch: jsr choose_slot
        lda #NO_BLOCK                   ; In case of a reset before it is full.
        sta block_high,x
@again: jsr _check_disk
        bcs @trouble
        lda wanted+1
        asl
        adc #FIRST_PAGE
        sta scratch+1
        ldy #0
        sty scratch
        ldy wanted
        sta READ_AUX
        lda (scratch),y
        sta BLOCK
        inc scratch+1
        ora (scratch),y
        tax
        lda (scratch),y
        sta BLOCK+1
        sta READ_MAIN
        txa
        beq @hole
        jsr read_block
        bcc @fill
@trouble:
        jsr ask_for_disk
        lda #0
        sta _disk_is_known
        beq @again

@hole:  sta buffer,x                    ; ProDOS stores no block of zeros.
        sta buffer+$100,x
        inx
        bne @hole
        dex
        stx held_block+1
@fill:  jsr fill_slot
        ldx slot
        lda wanted
        sta block_low,x
        lda wanted+1
        sta block_high,x
        jmp @use

; Out: X and slot = the one that has been idle longest. Changes: A, Y, scratch.
choose_slot:
        lda #0
        sta scratch
        sta scratch+1
        ldx first_slot
@slot:  sec
        lda clock
        sbc used_low,x
        tay
        lda clock+1
        sbc used_high,x
        cmp scratch+1
        bne :+
        cpy scratch
:       bcc :+
        sty scratch
        sta scratch+1
        stx slot
:       inx
        cpx #SLOTS
        bne @slot
        ldx slot
        rts

; Copies the buffer to the slot. Changes: A, X, Y.
fill_slot:
        lda slot
        asl
        adc #FIRST_PAGE
        tax
        stx @first+2
        inx
        stx @second+2
        ldy #0
        sta WRITE_AUX
:       lda buffer,y
@first: sta $FF00,y
        lda buffer+$100,y
@second:
        sta $FF00,y
        iny
        bne :-
        sta WRITE_MAIN
        rts

; Makes sure that the drive holds this very build of the world.
; Out: A = 0, or an error code and carry set. Changes: as transfer_block does.
_check_disk:
        lda _disk_is_known
        bne @known
        set_word BLOCK, STAMP_BLOCK
        lda #READ
        jsr transfer_block
        bcs result
        ldx #<(__STAMP_SIZE__ - 1)
:       lda buffer + (__STAMP_START__ & $1FF),x
        cmp __STAMP_START__,x
        bne @wrong
        dex
        bpl :-
        stx _disk_is_known
@known: lda #0
        clc
        bcc result
@wrong: lda #WRONG_DISK
        sec
result: ldx #0
        rts

; Reads the index of the file SAVED.GAME into the buffer. Out: A = 0 or an error code.
_find_saved_game:
        lda #<save_name
        ldx #>save_name
        jsr find_file
        bcs result
        lda found_storage
        cmp #SAPLING
        beq :+
        lda #NOT_FOUND
        bne result
:       lda found_key
        ldx found_key+1
        ldy #READ
        bne move

; byte move_block(word block, byte command)
_move_block:
        pha
        jsr popax
        sta scratch
        pla
        tay
        lda scratch
move:   sta BLOCK
        stx BLOCK+1
        tya
        jsr transfer_block
        ldx #NO_BLOCK                   ; The caller may change the buffer.
        stx held_block+1
        bne result

save_name:
        .byte 10, "SAVED.GAME"
