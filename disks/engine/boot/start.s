; The start of the file ENGINE. Up to rules_are_ready it needs no more than an Apple II+ has.

        .include "../include/machine.inc"
        .include "../include/disk.inc"
        .include "../rules/basic.inc"
        .export start, start_game
        .import start_rules, rules_are_ready
        .import __DOORWAY_LOAD__, __DOORWAY_RUN__, __DOORWAY_SIZE__, __LOW_SIZE__

LOW_PAGES = >(__DOORWAY_SIZE__ + __LOW_SIZE__ + $FF)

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
        lda #<no_world
        ldx #>no_world
        jmp give_up

no_world:
        .byte "THE TOWN RULES ARE LOADED.", $0D, "THIS DISK HOLDS NO WORLD TO PLAY.", 0
