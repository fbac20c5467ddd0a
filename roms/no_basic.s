; What stands in BASIC's 10K, from $D000 to $F7FF. A jump to any place in it slides down to a
; message, and then enters the monitor.

NOP_OPCODE = $EA

; NOPs, and then a jump that ends just before an address.
.macro slide_to address
        .res address - 3 - *, NOP_OPCODE
        jmp explain
.endmacro

        at $D000
        .byte $6F                       ; Read to tell the ROM from a language card.

; Nothing jumps here, where BASIC's tables belong.
explain:
        lda BOOT_POINTER+1              ; $C0 means that reset found no disk controller.
        pha
        jsr default_io
        jsr HOME
        ldx #0
        pla
        cmp #$C0
        bne @print
        ldx #@no_disk - @needs_basic
@print: lda @needs_basic,x
        beq @done
        jsr COUT
        inx
        bne @print
@done:  jmp MONZ

@needs_basic:
        text "THIS DISK NEEDS BASIC."
        .byte K_RETURN
@no_disk:
        text "THIS ROM HAS NO BASIC. ONE THAT HAS"
        .byte K_RETURN
        text "CAN BE GIVEN WITH --ROM."
        .byte K_RETURN, 0

        slide_to $D17B
        .byte $53                       ; Read by a2audit.
        slide_to BASIC
        jmp explain                     ; DOS takes a JMP here to mean Applesoft.
        slide_to PLOT
