; Reset, and the search for a disk to boot.

POWERED_UP = $A5                        ; PWREDUP is this XORed with the vector's high byte.
.if ENHANCED
LAST_SIGNATURE_BYTE = 5                 ; So that SmartPort devices boot too.
.else
LAST_SIGNATURE_BYTE = 7
.endif

        at RESET
        cld
        jsr default_io
        bit CLRROM
        bit KBDSTRB
        bit AN0_OFF
        bit AN1_OFF
        bit AN2_ON
        bit AN3_ON
        jsr BELL
.if IIE
        bit OPEN_APPLE
        bmi PWRUP
.endif
        lda PWREDUP
        eor #POWERED_UP
        cmp SOFTEV+1
        bne PWRUP
        eor #>BASIC
        ora SOFTEV
        beq start_basic
        jmp (SOFTEV)

; BASIC starts cold only once. Later resets go to its warm start.
start_basic:
        lda #<BASIC2
        sta SOFTEV
        jmp BASIC

; A cold start: sets the vectors in page 3, then boots from the highest slot that has a disk.
        at PWRUP
        ldx #page3_defaults_end - page3_defaults
:       lda page3_defaults-1,x
        sta BRKV-1,x
        dex
        bne :-
        stx BOOT_POINTER
        lda #$C8
        sta BOOT_POINTER+1
        jsr APPLEII

; Goes on with the slot below the one at BOOT_POINTER.
        entry SLOOP
        ldy #LAST_SIGNATURE_BYTE
        dec BOOT_POINTER+1
        lda BOOT_POINTER+1
        cmp #$C0
        beq start_basic
        sta MSLOT
:       lda disk_signature-1,y
        cmp (BOOT_POINTER),y
        bne SLOOP
        dey
        dey
        bpl :-
        jmp (BOOT_POINTER)

        anywhere F8, page3_defaults
        .word OLDBRK, BASIC
        .byte >BASIC ^ POWERED_UP
page3_defaults_end:

; Only a ROM's odd bytes count.
        anywhere F8, disk_signature
        .byte $20, 0, $00, 0, $03, 0, $3C

; Clears the screen and shows the machine's name. Changes: A, Y.
TITLE_PLACE = $0400 + 16
        at APPLEII
        jsr HOME
        ldy #title_end - title - 1
:       lda title,y
        sta TITLE_PLACE,y
        dey
        bpl :-
        rts

; Vouches for the reset vector. Changes: A.
        entry SETPWRC
        lda #POWERED_UP
        eor SOFTEV+1
        sta PWREDUP
        rts

        anywhere F8, title
        text "WINESAP"
title_end:

; The reset of the first Apple II, which ends in the monitor.
        at OLDRST
        jsr default_io
        jmp MON

        at VECTORS
        .word NMI, RESET
.if ENHANCED
        .word NEWIRQ
.else
        .word OLDIRQ
.endif
