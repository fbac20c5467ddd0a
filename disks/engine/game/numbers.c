/* The opcodes that only deal with numbers, but for the simplest, which interpreter.s has. */

#include <stddef.h>

#include "script.h"

/* A script may compute a field's or a variable's number. These keep it where it does no harm. */
#define field ((byte *)hero)[(byte)a & 127]
#define wide_field *(word *)&field
#define FIRST_SETTABLE_FIELD offsetof(Hero, poisoned)
#define FIRST_SETTABLE (offsetof(Named, facing) / 2)
#define MOST_VARIABLES 1004

static void store_field(void)
{
    register byte *ability;

    if (a < FIRST_SETTABLE_FIELD || a >= sizeof(Hero)) {
        return;
    }
    field = b > 255 ? 255 : b;
    if (hero->hits > hero->max_hits) {
        hero->hits = hero->max_hits;
    }
    if (hero->magic > hero->max_magic) {
        hero->magic = hero->max_magic;
    }
    for (ability = hero->ability; ability != hero->skill; ++ability) {
        if (*ability < 3) {
            *ability = 3;
        }
        if (*ability > MOST_ABILITY) {
            *ability = MOST_ABILITY;
        }
    }
}

static void store_variable(void)
{
    if (a < FIRST_SETTABLE || a >= MOST_VARIABLES) {
        return;
    }
    variables[a] = b;
    if (a <= offsetof(Named, orb) / 2) {
        earn(0, 0);
        now.facing %= place.kind == FIELD_PLACE || game.has_arrived ? 6 : 4;
        now.orb = now.orb != 0;
        if (now.runes > 8) {
            now.runes = 8;
        }
    }
}

void compute(void)
{
    switch (opcode) {
    case OP_HERE: a = party_spot(); break;
    case OP_LOAD: a = a && a < MOST_VARIABLES ? variables[a] : 0; break;
    case OP_STORE: store_variable(); break;
    case OP_LOAD_FIELD: a = field; break;
    case OP_STORE_FIELD: store_field(); break;
    case OP_LOAD_WORD: a = wide_field; break;
    case OP_STORE_WORD: wide_field = b; break;
    case OP_MULTIPLY: a = b && (a | b) > 0xFF && a > 0xFFFF / b ? 0xFFFF : a * b; break;
    case OP_DIVIDE: a = b ? a / b : 0; break;
    case OP_REMAINDER: a = b ? a % b : 0; break;
    case OP_RANDOM: a = random(a); break;
    case OP_ROLL: a = roll(a, b);
    }
}
