; What the loader offers to the rest of the engine.

; The parameters of ProDOS's block drivers, which the floppy's driver shares.
COMMAND         = $42
UNIT            = $43
BUFFER_ADDRESS  = $44
BLOCK           = $46

READ            = 1
WRITE           = 2

; ProDOS's codes.
IO_ERROR        = $27
PROTECTED       = $2B
NOT_FOUND       = $46
TOO_BIG         = $4D

; A file's storage types, times 16.
SEEDLING        = $10
SAPLING         = $20

VOLUME_BLOCK    = 2
TWOS_COUNT      = 86            ; Of a sector's values, these hold the low two bits of its bytes.

; Any disk call may change this page and the next, up to the boot ROM's table at $036C.
SCRATCH_PAGE    = $0200

        .globalzp name, target, count, scratch
        .global buffer, held_block, slot16, sector
        .global read_block, transfer_block, read_or_write_floppy
        .global find_sector, write_sector
        .global find_file, found_storage, found_key, found_size, load_file
        .global require_file, cannot_load, give_up
