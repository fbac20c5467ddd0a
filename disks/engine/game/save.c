/* The file SAVED.GAME. It has two slots, and a save goes to the one that was not loaded or written
 * last, so that a failure leaves that one whole. */

#include "engine.h"

#define OTHER_BUILD 1
#define MOST_PARTS 32
/* Each block ends with a mark, since a disk tool would leave out a block of zeros. */
#define BLOCK_MARK 0xA5

/* The blocks of both slots. */
static word blocks[2 * MOST_PARTS];
static byte last_slot;

static byte find_slots(void)
{
    byte error, at;
    const byte *low;

    disk_is_known = false;
    if ((error = check_disk()) != 0 || (error = find_saved_game()) != 0) {
        return error;
    }
    low = block_buffer + world.first_save_block;
    for (at = 0; at != (byte)(2 * world.parts); ++at, ++low) {
        blocks[at] = low[0] | low[256] << 8;
    }
    /* The file begins by saying which build's numbers it holds. */
    if ((error = move_block(block_buffer[0] | block_buffer[256] << 8, READ)) != 0) {
        return error;
    }
    if (*(wide *)block_buffer != world.layout) {
        return OTHER_BUILD;
    }
    while (at) {
        if (!blocks[--at]) {
            return NOT_FOUND;
        }
    }
    return 0;
}

/* Of the whole state, with the checksum's own bytes taken as zeros. */
static word checksum(void)
{
    register const byte *at;
    register word total;
    byte part;

    total = game.checksum = 0;
    for (part = 0; part != world.parts; ++part) {
        get_part(block_buffer, part);
        for (at = block_buffer; at != block_buffer + PART_SIZE; ++at) {
            total = (total << 1 | (total >= 0x8000)) + *at;
        }
    }
    return total;
}

static byte transfer(byte slot, byte command)
{
    byte part, error;

    for (part = 0; part != world.parts; ++part) {
        get_part(block_buffer, part);
        block_buffer[PART_SIZE] = BLOCK_MARK;
        if ((error = move_block(blocks[slot ? part + world.parts : part], command)) != 0) {
            return error;
        }
        if (command == READ) {
            put_part(block_buffer, part);
        }
    }
    return 0;
}

static word sequence_of(byte slot)
{
    if (move_block(blocks[slot ? world.parts : 0], READ)) {
        return 0;
    }
    return ((Game *)block_buffer)->version == NONE ? 0 : ((Game *)block_buffer)->sequence;
}

byte load_game(void)
{
    byte tries, error;
    word stored;

    if ((error = find_slots()) != 0) {
        return error == OTHER_BUILD ? SAVE_OF_OTHER_BUILD : NO_SAVE;
    }
    last_slot = (int)(sequence_of(1) - sequence_of(0)) > 0;
    for (tries = 2; tries; --tries, last_slot ^= 1) {
        if (transfer(last_slot, READ) || game.version != SAVE_VERSION) {
            continue;
        }
        stored = game.checksum;
        if (checksum() == stored) {
            return SAVE_LOADED;
        }
    }
    return NO_SAVE;
}

bool save_game(void)
{
    byte error;

    say("Saving...");
    if ((error = find_slots()) == 0) {
        store_place_state();
        game.sequence = sequence_of(last_slot) + 1;
        game.checksum = checksum();
        error = transfer(last_slot ^ 1, WRITE);
    }
    if (!error) {
        last_slot ^= 1;
        say("The game is saved.");
        return true;
    }
    phrase = error == PROTECTED     ? "is write-protected"
             : error == WRONG_DISK  ? "is not this game's"
             : error == NOT_FOUND   ? "has no room for it"
             : error == OTHER_BUILD ? "has another build's"
                                    : "is missing or bad";
    report("[Not saved:] the disk %w. Any earlier save is safe.");
    return false;
}
