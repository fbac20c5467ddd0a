; What stands in BASIC's 10K, from $D000 to $F7FF. A jump to any place in it slides down to a
; message, and then enters the monitor.

NOP_OPCODE = $EA
EXPLAIN    = $F780

; Fills with NOPs up to an address, from the address where the filling starts.
.macro slide from, to
        at from
        .res to - from, NOP_OPCODE
.endmacro

        identity $D000, $6F             ; Read to tell ROM from a language card,
        slide $D001, $D178
        jmp explain
        .byte $53                       ; as is $D17B.
        slide $D17C, BASIC
        jmp explain                     ; DOS takes a JMP here to mean Applesoft.
        slide BASIC2, EXPLAIN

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
