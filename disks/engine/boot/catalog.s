; Finding files in a ProDOS volume's top folder, and loading whole ones.

        .include "../include/machine.inc"
        .include "../include/disk.inc"

NEXT_BLOCK      = 2
FIRST_ENTRY     = 4
ENTRY_SIZE      = 39
ENTRIES         = 13
KEY_BLOCK       = 17
FOLDER_BLOCKS   = 4

entry           = BUFFER_ADDRESS
; The numbers of a file's blocks are kept here while they are read.
LOW_BYTES       = SCRATCH_PAGE
HIGH_BYTES      = SCRATCH_PAGE + $80

        .segment "LOADER"

; In: A and X = the address of a name, which begins with its length.
; Out: the found_ values, or carry set and an error in A. Changes: X, Y, name, BLOCK.
find_file:
        sta name
        stx name+1
        lda #FOLDER_BLOCKS
        sta blocks_left
        lda #VOLUME_BLOCK
        ldx #0
@block: sta BLOCK
        stx BLOCK+1
        jsr read_block
        bcs @done
        set_word entry, buffer + FIRST_ENTRY
        ldx #ENTRIES
@entry: ldy #0
        lda (entry),y
        eor (name),y                    ; If the lengths are equal, this leaves the storage type.
        sta found_storage
        beq @next
        bmi @next
        and #$0F
        bne @next
        lda (name),y
        tay
:       lda (name),y
        cmp (entry),y
        bne @next
        dey
        bne :-
        ldy #KEY_BLOCK + found_end - found_key - 1
:       lda (entry),y
        sta found_key - KEY_BLOCK,y
        dey
        cpy #KEY_BLOCK
        bcs :-
@done:  rts

@next:  lda entry
        clc
        adc #ENTRY_SIZE
        sta entry
        bcc :+
        inc entry+1
:       dex
        bne @entry
        lda buffer + NEXT_BLOCK
        ldx buffer + NEXT_BLOCK + 1
        dec blocks_left
        bne @block
        lda #NOT_FOUND
        sec
        rts

; In: A and X as for find_file, target, and in count the room that is there.
; Out: carry set and A after an error. Changes: all of those.
load_file:
        jsr find_file
        bcs @done
        lda count
        cmp found_size
        lda count+1
        sbc found_size+1
        lda #0
        sbc found_size+2
        lda #TOO_BIG
        bcs :+
        sec
@done:  rts

:       ldx #1
:       lda found_size,x
        sta count,x
        lda found_key,x
        sta BLOCK,x
        dex
        bpl :-
        lda found_storage
        cmp #SEEDLING
        beq @read
        jsr read_block
        bcs @done
        ldx #$7F
:       lda buffer,x
        sta LOW_BYTES,x
        lda buffer+$100,x
        sta HIGH_BYTES,x
        dex
        bpl :-
        stx block_index

@block: inc block_index
        ldx block_index
        lda LOW_BYTES,x
        sta BLOCK
        lda HIGH_BYTES,x
        sta BLOCK+1
@read:  lda BLOCK                       ; Block zero stands for a block of zeros.
        ora BLOCK+1
        sta @mask+1
        beq :+
        jsr read_block
        bcs @done
        lda #$FF
        sta @mask+1
:       set_word entry, buffer
        ldy #0
        ldx #2
@byte:  lda count
        bne :+
        clc
        dec count+1
        bmi @done
:       dec count
        lda (entry),y
@mask:  and #$FF
        sta (target),y
        iny
        bne @byte
        inc entry+1
        inc target+1
        dex
        bne @byte
        beq @block

; The same, but a failure is the end.
require_file:
        jsr load_file
        bcs cannot_load
        rts

; In: name.
cannot_load:
        ldy #0
        lda (name),y
        tay
        lda #0
        sta message_end,y
:       lda (name),y
        sta message_end-1,y
        dey
        bne :-
        lda #<message
        ldx #>message

; Shows the text at A and X, which ends with a zero, and stops.
give_up:
        sta @letter+1
        stx @letter+2
        bit ROM_IN
        jsr SETNORM
        jsr INIT
        jsr HOME
@letter:
        lda $FFFF
        beq *
        ora #HIGH
        jsr COUT1
        inc_word @letter+1
        jmp @letter

blocks_left:
block_index:
        .byte 0
found_storage:
        .byte 0
found_key:
        .word 0
        .word 0                         ; The count of blocks.
found_size:
        .faraddr 0
found_end:

message:
        .byte "CANNOT LOAD "
message_end:
        .res 16
