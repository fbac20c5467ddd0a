/* Much of a field at once, with a letter's room for each cell. */

#include "field.h"

enum { COLUMNS = 40, ROWS = 21, MIDDLE_LINES = 4 };

static byte left, top;

static byte first_of(byte centre, byte first, byte size, byte room)
{
    centre -= first;
    if (size <= room || centre < room / 2) {
        return first;
    }
    centre -= room / 2;
    return first + (centre > (byte)(size - room) ? size - room : centre);
}

static bool go_to_spot(word spot)
{
    window.column = column_of(spot) - 1 - left;
    window.row = 1 + row_of(spot) - top;
    return window.column < window.right && (byte)(window.row - 1) < window.bottom;
}

/* The middle of the terrain's figure. A colour takes other dots in the odd columns than in the even. */
static void draw_terrain(word terrain)
{
    static byte figure[TILE_SIZE], lines[8];
    static word loaded;
    byte line;

    if (terrain != loaded || !window.column) {
        load_look(loaded = terrain);
        load_figure(look.figure);
        read(figure, TILE_SIZE);
    }
    for (line = 0; line != sizeof lines; ++line) {
        lines[line] = figure[(byte)(2 * (MIDDLE_LINES + line) + (~window.column & 1))];
    }
    draw_cell(lines);
}

static void mark_things(void)
{
    register const Slot *slot = slots;
    byte count;

    for (count = field.slots; count; --count, ++slot) {
        if (slot->thing && go_to_spot(slot->spot) && (load_look(slot->thing), is_there())) {
            if (look.kinds & TERRAIN) {
                draw_terrain(slot->thing);
            } else if (look.sign) {
                put(look.sign);
            }
        }
    }
}

void show_overview(word centre)
{
    static byte cells[COLUMNS];
    byte row, column;

    if (unread_lines) {
        wait();
    }
    is_on_map = false;
    start_screen();
    phrase = place_name;
    show_title("_ %w ");
    find_panel(centre);
    left = first_of(column_of(centre) - 1, panel_left, field.panel_width, COLUMNS);
    top = first_of(row_of(centre), panel_top, field.panel_height, ROWS);
    window.right = field.panel_width < COLUMNS ? field.panel_width : COLUMNS;
    window.bottom = field.panel_height < ROWS ? field.panel_height : ROWS;
    for (row = 0; row != window.bottom; ++row) {
        seek_cell((left + 1) | (top + row) << 8);
        read(cells, window.right);
        window.row = 1 + row;
        window.column = 0;
        for (column = 0; column != window.right; ++column) {
            draw_terrain(kept.terrains[cells[column]]);
        }
    }
    mark_things();
    if (go_to_spot(party_spot())) {
        ink = UNDERLINE;
        put('@');
        ink = 0;
    }
    show_keys("[Space] go on");
    take_key();
    draw_field();
}
