/* The game in progress lies in two memories: the party and the variables in `game`, and what each
 * place keeps in the auxiliary language card. It is saved, and begun, a part at a time. */

#include "engine.h"

#define PLACES ((byte *)0xD000)
#define SEEN_SIZE 66

byte here[LAST_ITEM + 1];

/* Where `here` came from. */
static byte *home;
static byte size;

void store_place_state(void)
{
    copy_far(home, here, size);
}

/* For the place whose record has just been read. */
void fetch_place_state(void)
{
    store_place_state();
    size = 0;
    home = PLACES + place.state;
    copy_far(here, home, sizeof here);
    size = place.kind == TOWN_PLACE ? sizeof here : SEEN_SIZE;
}

static byte *part_at(byte part)
{
    return part < world.near_parts ? (byte *)&game + part * PART_SIZE
                                   : PLACES + (byte)(part - world.near_parts) * PART_SIZE;
}

void get_part(byte *to, byte part)
{
    copy_far(to, part_at(part), PART_SIZE);
}

void put_part(const byte *from, byte part)
{
    size = 0;
    copy_far(part_at(part), from, PART_SIZE);
}

void begin_game(void)
{
    byte part;

    seek(NEW_GAME);
    for (part = 0; part != world.parts; ++part) {
        unpack(scene);
        put_part(scene, part);
    }
}
