/* Finding one's way about a field. Hexagons stand in columns, and the odd ones lie half a cell lower. */

#include <stdlib.h>

#include "field.h"

#define FAR 255

byte panel_left, panel_top;

void find_panel(word spot)
{
    panel_left = column_of(spot) - 1;
    panel_left -= panel_left < field.panel_width ? panel_left : panel_left % field.panel_width;
    panel_top = row_of(spot);
    panel_top -= panel_top < field.panel_height ? panel_top : panel_top % field.panel_height;
}

bool is_on_field(word spot)
{
    return (byte)(column_of(spot) - 1) < field.width && row_of(spot) < field.height;
}

/* For a coordinate that may have left its panel by one. NONE if that leads nowhere.
 * With bytes for its arguments, cc65 2.19 crashes. */
static byte beyond(word to, word first, word size, word whole)
{
    if ((byte)(to - first) < size) {
        return to;
    }
    if (field.edge == NEXT_PANEL) {
        return to == whole ? 0 : to == NONE ? whole - 1 : to;
    }
    return field.edge == NOTHING ? NONE : to == (byte)(first + size) ? first : first + size - 1;
}

/* Directions go round from north. There are four on squares, and six on hexagons. */
word toward(word spot, byte direction)
{
    static const byte across[] = {0, 1, 0, 0xFF, 0, 1, 1, 0, 0xFF, 0xFF};
    static const byte down[] = {0xFF, 0, 1, 0, 0xFF, 0xFF, 0, 1, 0, 0xFF};
    byte x, y, way;

    if (!is_on_field(spot) || direction >= field.directions) {
        return 0;
    }
    find_panel(spot);
    way = direction;
    x = column_of(spot) - 1;
    y = row_of(spot);
    if (field.directions == 6) {
        way += 4;
        if (across[way] && (x & 1)) {
            ++y;
        }
    }
    x += across[way];
    y += down[way];
    x = beyond(x, panel_left, field.panel_width, field.width);
    y = beyond(y, panel_top, field.panel_height, field.height);
    return x == NONE || y == NONE ? 0 : (x + 1) | y << 8;
}

/* The shorter way, where there are two. cc65 would lose the sign of a difference of bytes. */
static int difference(int to, int from, int size)
{
    int way;

    way = to - from;
    if (field.edge == SAME_PANEL && abs(way) > (size >> 1)) {
        way += way < 0 ? size : -size;
    }
    return way;
}

/* In steps from the party. What lies on another panel is far. */
byte distance(word spot)
{
    int across, down;

    find_panel(party_spot());
    if ((byte)(column_of(spot) - 1 - panel_left) >= field.panel_width ||
        (byte)(row_of(spot) - panel_top) >= field.panel_height) {
        return FAR;
    }
    across = difference(column_of(spot) - 1, now.x, field.panel_width);
    down = difference(row_of(spot), now.y, field.panel_height);
    if (field.directions == 6) {
        /* Each step to the side may also go half a cell up or down. */
        down = abs(2 * down + (~column_of(spot) & 1) - (now.x & 1)) - abs(across);
        down = down < 0 ? 0 : down >> 1;
    }
    across = abs(across) + abs(down);
    return across > FAR ? FAR : across;
}

/* The direction that leads from the spot towards the party. Chance settles a tie. */
byte heading(word spot)
{
    byte left, direction, steps, best, least;

    least = FAR;
    best = direction = random(field.directions);
    for (left = field.directions; left; --left) {
        if ((steps = distance(toward(spot, direction))) < least) {
            least = steps;
            best = direction;
        }
        if (++direction == field.directions) {
            direction = 0;
        }
    }
    return best;
}
