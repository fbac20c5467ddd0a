/* Tunes. Each note is the two arguments of `sound`, and a zero step ends them. */

#include "engine.h"

bool is_silent;

void play(word tune)
{
    byte step;

    if (is_silent) {
        return;
    }
    seek(tune);
    while ((step = next_byte()) != 0) {
        sound(next_word(), step);
    }
}
