; The 80-column firmware as the hooks of PR#3 see it. Each entry keeps X and Y.

SLOT_3_PAGE = $C3

; Starts the firmware and then prints or reads, reads a key into A, or prints A.
; The first 13 bytes are the signature of a Pascal 1.1 80-column card, or are sampled by a2audit.
        at BASICINT
        bit sets_overflow
        bvs enter_hook
        entry BASICIN
        sec
        .byte $90                       ; A branch that is never taken, to hop over the next byte.
        entry BASICOUT
        clc
        clv
        bvc enter_hook
        .byte $01, $88
        .byte <pascal_init_entry, <pascal_read_entry, <pascal_write_entry, <pascal_status_entry
        entry AUXMOVE
        jmp move_between_banks
        entry XFER
        jmp jump_between_banks
enter_hook:
        sta CLRROM
        jmp hook_call
sets_overflow:
        rts

; In: V set to start, otherwise carry set to read.
        anywhere C8, hook_call
        bvc :+
        jsr use_main_holes
:       sta CHAR
        tya
        pha
        lda #SLOT_3_PAGE
        sta MSLOT
        bvc :+
        jsr start_hooks
:       lda MODE80
        and #<~M_OFF
        sta MODE80
        lda CHAR
        bcs @read
        pha
        jsr print_for_hook
        pla
        jmp @leave
@read:  jsr read_key_for_hook
@leave: sta CHAR
        jsr get_column
        jsr set_column
        lda CV
        sta OURCV
        pla
        tay
        lda CHAR
        rts

; Out: carry set if this call is for input, which it is only after IN#3.
        anywhere C8, start_hooks
        jsr start_firmware
        ldy #SLOT_3_PAGE
        lda CSWL
        bne :+
        cpy CSWH
        beq @output
:       lda KSWL
        bne @output
        cpy KSWH
        beq @set                        ; The carry is set.
@output:
        clc
@set:   sty CSWH
        sty KSWH
        lda #<BASICOUT
        sta CSWL
        lda #<BASICIN
        sta KSWL
        rts

; In: A what RDKEY found at CH. Out: A. Changes: Y.
        anywhere C8, read_key_for_hook
.if .not ENHANCED
        ldy CH                          ; Takes RDKEY's flashing cursor away.
        sta (BASL),y
.endif
        jmp read_key_steady

; In: A. Changes: A, Y.
        anywhere C8, print_for_hook
        tay
        ora #HIGH
        cmp #K_SPACE
        bcc @control
        tya
        jmp show_character
@control:
        cmp #K_RETURN
        beq @return
        cmp #K_DOWN
        beq @obey
        cmp #K_LEFT + 1
        bcc @obey
        tay
        lda MODE80
        and #M_NO_CONTROLS
        bne @done
        tya
@obey:  jmp obey_control

; Control-S holds the output until the next key, as in VIDWAIT.
@return:
        ldy #CTRL 'S'
        cpy KBD
        bne @obey
        sta KBDSTRB
:       ldy KBD
        bpl :-
        cpy #CTRL 'C'
        beq @obey
        sta KBDSTRB
        bne @obey
@done:  rts
