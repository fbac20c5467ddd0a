; IRQ and BRK, and the saved registers.

BREAK_FLAG = $10

; Saves A in ACC, and passes an IRQ to the handler at IRQLOC.
        at OLDIRQ
        sta ACC
.if ENHANCED
        jmp NEWIRQ
.else
        pla
        pha
        and #BREAK_FLAG
        bne BREAK
        jmp (IRQLOC)
.endif

; Saves the other registers and the address after a BRK, and goes to the handler at BRKV.
        at BREAK
        plp
        jsr SAV1
        pla
        sta PCL
        pla
        sta PCH
        jmp (BRKV)

; The usual handler: shows the address and the registers, and enters the monitor.
        entry OLDBRK
        jsr INSDS1
        jsr RGDSP1
        jmp MON

; Shows the saved registers, from REGDSP on a new line. A `:` command then changes them.
; Changes: A, X, A3.
        at REGDSP
        jsr CROUT
        entry RGDSP1
        ldx #ACC
        stx A3L
        ldx #0
        stx A3H
@next:  lda #K_SPACE
        jsr COUT
        lda register_names,x
        jsr COUT
        lda #'=' | HIGH
        jsr COUT
        lda ACC,x
        jsr PRBYTE
        inx
        cpx #SPNT - ACC + 1
        bcc @next
        rts

        anywhere F8, register_names
        text "AXYPS"

; Loads A, X, Y and the flags from where SAVE put them.
        at RESTORE
        ldy YREG
        ldx XREG
        lda STATUS
        pha
        lda ACC
        plp
        rts

; Saves the registers, from SAV1 all but A. Clears decimal mode. Changes: A, X.
        entry SAVE
        sta ACC
        entry SAV1
        php
        stx XREG
        sty YREG
        pla
        sta STATUS
        cld
        tsx
        stx SPNT

; Cards call this to learn their own address from the stack.
        entry IORTS
        rts
