/* What the interpreter shares with the files that carry out its opcodes. */

#ifndef SCRIPT_H
#define SCRIPT_H

#include "engine.h"

enum {
#define OP(name, takes, leaves) OP_##name,
#include "opcodes.h"
#undef OP
    OP_SMALL = 0x80
};

/* The opcode and its operands. The result goes to `a`. A script that is run meanwhile changes them. */
extern byte opcode;
extern word a, b, c;

void compute(void);
void perform(void);
void perform_on_roster(void);
byte perform_on_field(void);

#endif
