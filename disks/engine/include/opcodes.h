/* The scripts' bytecode. src/world/script/opcodes.rs has the same numbers.
 *
 * It works on a stack of numbers from 0 to 65535. An opcode's bits are 0PPRNNNN: it takes PP
 * numbers, and leaves one if R is set. With the top bit set, it pushes its other seven. */

#ifndef OPCODES_H
#define OPCODES_H

enum {
    /* JUMP and JUMP_UNLESS are followed by a distance, PUSH by a word, WRITE and SAID by text. */
    OP_STOP = 0x00, OP_JUMP, OP_WRITE, OP_END_LINE, OP_CLEAR, OP_WAIT, OP_PAUSE, OP_BACK,
    OP_ANY_HERO, OP_WANDERERS, OP_SAVE, OP_WIN,

    OP_PUSH = 0x10, OP_SAID, OP_CONFIRM, OP_ASK, OP_ASK_HERO, OP_FIGHT, OP_PARTY_SIZE,

    OP_JUMP_UNLESS = 0x20, OP_DROP, OP_WRITE_NUMBER, OP_WRITE_ITEM, OP_PICTURE, OP_PLAY, OP_CALL,
    OP_HURT, OP_GO,

    OP_NOT = 0x30, OP_LOAD, OP_LOAD_FIELD, OP_BEST, OP_RANDOM, OP_CHOOSE, OP_HAS, OP_GIVE, OP_TAKE,
    OP_PAY, OP_SELECT, OP_COPY,

    OP_STORE = 0x40, OP_STORE_FIELD, OP_ADD_GROUP, OP_MOVE,

    OP_ADD = 0x50, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER, OP_EQUAL, OP_LESS,
    OP_GREATER, OP_ROLL, OP_RULE
};

#define OP_LEAVES 0x10
#define OP_SMALL 0x80

#endif
