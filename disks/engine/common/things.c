/* Reading what a world says of its items, people, terrains and all else that has properties. */

#include "engine.h"

Look look;
Item item;

bool is_item(word number)
{
    return number && number <= world.last_thing;
}

static void seek_thing(word number)
{
    seek(number > world.last_thing ? ITEMS
         : number > LAST_ITEM      ? world.things + number
                                   : ITEMS + number);
}

void load_look(word number)
{
    seek_thing(number);
    read(&look, sizeof look);
}

/* Its name goes to `label`. */
void load_item(word number)
{
    load_look(number);
    skip(3 * next_byte() + 2);
    read(&item, sizeof item);
    read_text(label);
}

/* Zero if neither the thing nor its type has it. */
word property(word number, byte key)
{
    byte count, left;

    seek_thing(number);
    skip(sizeof look);
    for (;;) {
        for (left = count = next_byte(); left;) {
            --left;
            if (next_byte() == key) {
                skip(left + 2 * (byte)(count - left - 1));
                return next_word();
            }
        }
        skip(2 * count);
        if ((number = next_word()) == 0) {
            return 0;
        }
        seek(number);
    }
}

/* A list begins with its length, which is so its entry 0. */
word entry(word list, word at)
{
    word length;

    if (!list || list >= world.resources) {
        return 0;
    }
    seek(list);
    length = next_word();
    if (!at || at > length) {
        return at ? 0 : length;
    }
    skip(2 * (at - 1));
    return next_word();
}
