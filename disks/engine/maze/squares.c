/* Finding one's way about the record. */

#include "maze.h"

#define SEEN_ROW_SIZE 3

byte look_x, look_y;

void look_at_party(void)
{
    /* A script may have named any square. */
    if (now.x >= MAZE_SIDE || now.y >= MAZE_SIDE) {
        now.x %= MAZE_SIDE;
        now.y %= MAZE_SIDE;
    }
    look_x = now.x;
    look_y = now.y;
}

static byte wrapped(byte coordinate)
{
    return coordinate == MAZE_SIDE ? 0 : coordinate == 0xFF ? MAZE_SIDE - 1 : coordinate;
}

void look_on(byte direction)
{
    static const byte steps[] = {0, 1, 0, 0xFF, 0};

    direction &= 3;
    look_x = wrapped(look_x + steps[direction]);
    look_y = wrapped(look_y + steps[direction + 1]);
}

static const byte *square(void)
{
    static const word rows[MAZE_SIDE] = {
        0,   22,  44,  66,  88,  110, 132, 154, 176, 198, 220,
        242, 264, 286, 308, 330, 352, 374, 396, 418, 440, 462,
    };

    return record + rows[look_y] + look_x;
}

byte wall_toward(byte direction)
{
    static const byte shifts[] = {0, 4, 2, 6};
    byte wall;

    wall = *square() >> shifts[direction & 3] & 3;
    return now.swapped && (wall == WALL || wall == DOOR) ? wall ^ (WALL ^ DOOR) : wall;
}

byte square_flags(void)
{
    return square()[FLAGS];
}

static byte *seen_byte(void)
{
    return here + (byte)(SEEN_ROW_SIZE * look_y + (look_x >> 3));
}

bool is_seen(void)
{
    return *seen_byte() >> (look_x & 7) & 1;
}

void mark_seen(void)
{
    *seen_byte() |= 1 << (look_x & 7);
}
