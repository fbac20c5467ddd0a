; The start of the file ENGINE. Up to rules_are_ready it needs no more than an Apple II+ has.

        .include "../include/machine.inc"
        .include "../include/disk.inc"
        .include "../rules/basic.inc"
        .include "zeropage.inc"
        .export start, start_game, _game := __STATE_START__, _scene := __SCENE_START__
        .export _overlay_area := __TITLE_START__
        .import start_rules, rules_are_ready, start_cache, _play_game, zerobss
        .import __DOORWAY_LOAD__, __DOORWAY_RUN__, __DOORWAY_SIZE__, __LOW_SIZE__
        .import __CARD_START__, __CARD_SIZE__, __GAME_START__, __GAME_SIZE__
        .import __C_STACK_START__, __C_STACK_SIZE__, __STATE_START__, __SCENE_START__
        .import __TITLE_START__

LOW_PAGES       = >(__DOORWAY_SIZE__ + __LOW_SIZE__ + $FF)
CPU_VECTORS     = $FFFA
PROBE           = $08

        .segment "START"

start:  sei
        ldx #STACK_TOP
        txs
        set_word name, __DOORWAY_LOAD__
        set_word target, __DOORWAY_RUN__
        ldx #LOW_PAGES
        ldy #0
:       lda (name),y
        sta (target),y
        iny
        bne :-
        inc name+1
        inc target+1
        dex
        bne :-
        jsr start_rules
        jmp rules_are_ready

start_game:
        ldx #$A5                        ; The two zero pages must hold different bytes.
        stx PROBE
        sta AUX_ZP
        inx
        stx PROBE
        cpx PROBE
        sta MAIN_ZP
        bne @too_small
        cpx PROBE
        bne @load
@too_small:
        lda #<needs_iie
        ldx #>needs_iie
        jmp give_up

@load:  card_in
        set_word target, __CARD_START__
        set_word count, __CARD_SIZE__
        lda #<kernel_name
        ldx #>kernel_name
        jsr require_file
        set_word target, __GAME_START__
        set_word count, __GAME_SIZE__
        lda #<game_name
        ldx #>game_name
        jsr require_file
        jsr start_cache
        jsr zerobss

        .repeat 3, vector
        set_word CPU_VECTORS + 2 * vector, restart
        .endrepeat
        set_word RESET_VECTOR, restart
        eor #$A5
        sta RESET_CHECK
        jmp restart

needs_iie:
        .byte "THIS GAME NEEDS AN APPLE IIE WITH 128K.", 0
kernel_name:
        .byte 6, "KERNEL"
game_name:
        .byte 4, "GAME"

        .segment "LOW"

; Reset leads here too, and the game goes on where the party is.
restart:
        card_in
        ldx #STACK_TOP
        txs
        set_word sp, __C_STACK_START__ + __C_STACK_SIZE__
        jmp _play_game
