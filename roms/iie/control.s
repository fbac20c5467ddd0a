; What the 80-column firmware does with a character. All of this keeps X and changes A and Y.

; Shows A at the cursor in the current style, and moves on.
        anywhere C8, show_character
        bit INVFLG
        bmi :+
        and #$7F
:       tay
        bmi @put
.if ENHANCED
        lda MODE80
        lsr                             ; M_NO_MOUSETEXT
        tya
        bcc @put
.endif
        jsr to_inverse
@put:   jsr get_column
        jsr put_cell
        jmp right_of_y
move_right:
        jsr get_column
right_of_y:
        iny
        cpy WNDWDTH
        bcs new_line
        jmp set_column
new_line:
        jsr to_row_start
move_down:
        inc CV
        lda CV
        cmp WNDBTM
        bcs :+
        jmp locate_row
:       dec CV
        jmp scroll_up

; The inverse screen code of a character. Capitals avoid $40-$5F, where MouseText is. Keeps Y.
        anywhere C8, to_inverse
        and #$7F
        cmp #$60
        bcs :+
        and #$3F
:       rts

        anywhere C8, move_left
        jsr get_column
        dey
        bmi :+
        jmp set_column
:       ldy WNDWDTH
        dey
        jsr set_column
move_up:
        lda WNDTOP
        cmp CV
        bcs no_action
        dec CV
        jmp locate_cursor
no_action:
        rts

        anywhere C8, to_corner
        lda WNDTOP
        sta CV
        jsr locate_row
to_row_start:
        ldy #0
        jmp set_column

        anywhere C8, clear_whole_row
        ldy #0
        jmp clear_row_from

        anywhere C8, normal_text
        lda #$FF
        sta INVFLG
        lda #M_INVERSE
        jmp clear_mode
inverse_text:
        lda #$7F
        sta INVFLG
        lda #M_INVERSE
        jmp set_mode

        anywhere C8, mousetext_on
        lda #M_NO_MOUSETEXT
        jmp clear_mode
mousetext_off:
        lda #M_NO_MOUSETEXT
        jmp set_mode

; The monitor's bell: 192 half-waves of 546 cycles.
        anywhere C8, ring_bell
        ldy #192
@wave:  lda #107
        sec
:       sbc #1
        bne :-
        bit SPKR
        dey
        bne @wave
        rts

; Obeys the control character A.
        anywhere C8, obey_control
        and #$1F
        asl
        tay
        lda control_actions+1,y
        pha
        lda control_actions,y
        pha
        rts

.macro actions first, second, third, fourth
        .word first - 1, second - 1, third - 1, fourth - 1
.endmacro

        anywhere C8, control_actions
        actions no_action,       no_action,     no_action,       no_action              ; @ A B C
        actions no_action,       no_action,     no_action,       ring_bell              ; D E F G
        actions move_left,       no_action,     move_down,       clear_to_window_end    ; H I J K
        actions clear_window,    new_line,      normal_text,     inverse_text           ; L M N O
        actions no_action,       to_40_columns, to_80_columns,   no_action              ; P Q R S
        actions no_action,       quit_firmware, scroll_down,     scroll_up              ; T U V W
        actions mousetext_off,   to_corner,     clear_whole_row, mousetext_on           ; X Y Z [
        actions move_right,      clear_to_row_end, no_action,    move_up                ; \ ] ^ _
