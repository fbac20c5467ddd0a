; The hardware and the ROM, as the engine uses them.

        .include "../../../roms/include/hardware.inc"

MOTOR_OFF       = $C088
DISK_LOAD       = $C08D
WRITE_MODE      = $C08F
ROM_IN          = $C082

RESET_VECTOR    = $03F2
RESET_CHECK     = $03F4
AMPERSAND_JUMP  = $03F5

INIT            = $FB2F
HOME            = $FC58
COUT1           = $FDF0
SETNORM         = $FE84

; Switches the language card's second bank in, for reading and writing. Changes: flags.
.macro card_in
        bit LC_BANK2
        bit LC_BANK2
.endmacro

; Changes: A.
.macro set_word address, value
        lda #<(value)
        sta address
        lda #>(value)
        sta address+1
.endmacro

; Changes: flags.
.macro inc_word address
        .local @done
        inc address
        bne @done
        inc address+1
@done:
.endmacro
