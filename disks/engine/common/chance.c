/* Dice. The town's formulas have their own, in BASIC, which is seeded from these. */

#include <stdlib.h>

#include "engine.h"

/* From 0 to one below the limit. */
word random(word limit)
{
    return limit ? (word)rand() % limit : 0;
}

bool chance(int percent)
{
    return (int)random(100) < percent;
}

word roll(byte dice, byte sides)
{
    word total;

    for (total = dice; dice; --dice) {
        total += random(sides);
    }
    return total;
}
