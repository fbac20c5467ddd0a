/* The game in progress lies in two memories: the party and the variables in `game`, and what each
 * place keeps in the auxiliary language card. It is saved, and begun, a part at a time. */

#include "engine.h"

#define PLACES ((byte *)0xD000)
#define SEEN_SIZE 66

byte here[LAST_ITEM + 1];

/* What the party's place keeps: where it is worked on, and where it came from. */
static byte *worked_on, *home;
static word size;

void store_place_state(void)
{
    copy_far(home, worked_on, size);
}

/* For the place whose record has just been read. */
void fetch_place_state(void)
{
    word wanted;

    store_place_state();
    size = 0;
    home = PLACES + place.state;
    worked_on = place.kind == FIELD_PLACE ? scene : here;
    wanted = worked_on == scene ? place.is.field.state_size : place.kind == TOWN_PLACE ? sizeof here : SEEN_SIZE;
    copy_far(worked_on, home, wanted);
    size = wanted;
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
