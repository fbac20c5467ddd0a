; The only code that calls the ROM's BASIC. It owns the banks, the zero page and the errors.
;
; BASIC is left by `&` when all went well. Otherwise it prints its complaint and heads for the
; prompt, and the output hook takes both. On that way it uses the top of the stack, so the engine's
; own stack starts lower.

        .include "../include/machine.inc"
        .include "../include/disk.inc"
        .include "basic.inc"
        .import __BASIC_START__, __BASIC_SIZE__

CH              = $24
BASL            = $28
CSW             = $36
KSW             = $38
TXTTAB          = $67
VARTAB          = $69
ARYTAB          = $6B
STREND          = $6D
FRETOP          = $6F
MEMSIZ          = $73
CURLIN          = $75
FAC             = $9D
TXTPTR          = $B8
ERRFLG          = $D8

NEWSTT          = $D7D2
COLD_START      = $E000
MOVFM           = $EAF9
QINT            = $EBF2

T_AMPERSAND     = $AF
T_GOSUB         = $B0
JMP_OPCODE      = $4C
FIRST_OPTIONAL  = 22                    ; From this formula on, 50000 is added to the line.
WHOLE_24_BITS   = $80 + 24              ; The exponent of a mantissa that ends after three bytes.

PROGRAM         = __BASIC_START__ + 1
BASIC_END       = __BASIC_START__ + __BASIC_SIZE__
; Variables last for one formula, so they share the scratch page with a complaint and a cursor.
VARIABLES       = SCRATCH_PAGE + $80
VARIABLES_END   = SCRATCH_PAGE + $FF
VARIABLE_SIZE   = 7
basic_result    = VARIABLES + 2
basic_complaint = SCRATCH_PAGE

        .segment "START"

; Starts BASIC, with the file FORMULAS as its program. Changes: all.
start_basic:
        set_word entry, COLD_START
        jsr enter_basic
        set_word entry, NEWSTT
        lda #JMP_OPCODE
        sta AMPERSAND_JUMP
        set_word AMPERSAND_JUMP+1, finished
        set_word TXTTAB, PROGRAM
        set_word VARTAB, VARIABLES
        set_word MEMSIZ, VARIABLES_END
        set_word FRETOP, VARIABLES_END
        lda #0
        sta ERRFLG
        sta PROGRAM-1

        set_word target, PROGRAM
        set_word count, BASIC_END - PROGRAM
        lda #<formulas_name
        ldx #>formulas_name
        jsr require_file

; The file's lines are linked for whatever address it was saved from.
        set_word target, PROGRAM
@line:  ldy #1
        lda (target),y
        beq @linked
        ldy #3
:       iny
        beq @linked
        lda (target),y
        bne :-
        tya
        sec
        adc target
        ldy #0
        sta (target),y
        tax
        tya
        adc target+1
        iny
        sta (target),y
        stx target
        sta target+1
        cmp #>BASIC_END
        bcc @line
@linked:
        rts

formulas_name:
        .byte 8, "FORMULAS"

        .segment "LOW"

; Leaves R, which is zero, as the only variable. Changes: A, X, Y, scratch.
clear_variables:
        set_word ARYTAB, VARIABLES
        lda #0
        ldx #2
:       sta scratch,x
        dex
        bpl :-
        tax
        lda #'R'

; In: the name's letters in A and X, and the value, from 0 to 2^24 - 1, in scratch.
; Changes: A, X, Y, scratch.
add_variable:
        ldy #0
        sta (ARYTAB),y
        iny
        txa
        sta (ARYTAB),y
        ldx #0
        lda scratch
        ora scratch+1
        ora scratch+2
        beq @store
        ldx #WHOLE_24_BITS + 1
        clc
        bcc @test
@shift: asl scratch
        rol scratch+1
        rol scratch+2
@test:  dex
        bit scratch+2
        bpl @shift
        asl scratch+2                   ; The sign takes the place of the top bit.
        lsr scratch+2
@store: iny
        txa
        sta (ARYTAB),y
        ldx #2
:       iny
        lda scratch,x
        sta (ARYTAB),y
        dex
        bpl :-
        iny
        lda #0
        sta (ARYTAB),y
        lda ARYTAB                      ; They all lie in one page.
        clc
        adc #VARIABLE_SIZE
        sta ARYTAB
        sta STREND
        lda ARYTAB+1
        sta STREND+1
        rts

; Runs the subroutine of formula A.
; Out: A and its flags = FINISHED, INTERRUPTED or FAILED. The language card is switched in.
; Changes: X, Y, the temporaries of C, SCRATCH_PAGE.
call_basic:
        ldx #'0'
        cmp #FIRST_OPTIONAL
        bcc :+
        ldx #'5'
:       stx line_number
        ldx #'0' - 1
        sec
:       inx
        sbc #10
        bcs :-
        adc #'0' + 10
        stx line_number+1
        sta line_number+2
        set_word TXTPTR, statements
        lda #$FE                        ; Above every line, so that the search starts at the first.
        sta CURLIN+1

enter_basic:
        set_word CSW, take_output
        set_word KSW, interrupted
        set_word BASL, SCRATCH_PAGE + $FF   ; Asking for a key may draw a cursor.
        lda #0
        sta CH
        sta complaint_size
        tsx
        stx stack_pointer
        pha                             ; NEXT and RETURN must find no frame beyond their own.
        bit ROM_IN
        jmp $0000
entry = * - 2

finished:
        lda #<basic_result
        ldy #>basic_result
        jsr MOVFM
        jsr QINT
        ldx #3
        ldy #0
:       lda FAC+1,x
        sta basic_whole_result,y
        iny
        dex
        bpl :-
        lda #FINISHED
leave:  ldx stack_pointer
        txs
        card_in
        ora #0
        rts

; BASIC reads a key only when it has seen Control-C.
interrupted:
        bit KBDSTRB
        lda #INTERRUPTED
        bne leave

; Keeps what is printed, up to the prompt, as text that ends with a zero.
take_output:
        cmp #']' | HIGH
        bne :+
        ldx complaint_size
        lda #0
        sta basic_complaint,x
        lda #FAILED
        bne leave
:       cmp #K_SPACE
        bcc @done
        stx @saved_x+1
        ldx complaint_size
        eor #HIGH
        sta basic_complaint,x
        eor #HIGH
        inc complaint_size
@saved_x:
        ldx #0
@done:  rts

statements:
        .byte ':', T_GOSUB
line_number:
        .byte "00000:", T_AMPERSAND, 0

stack_pointer:
        .byte 0
complaint_size:
        .byte 0
