/* The field around the party. Only the tiles that change are drawn. */

#include "field.h"

/* Nine rows show. Hexagons stand out by half a cell, and so need one more on each side. */
enum { COLUMNS = 13, ROWS = 11, CELLS = COLUMNS * ROWS, CENTRE_COLUMN = 6, CENTRE_ROW = 5 };
enum { CENTRE = CENTRE_ROW * COLUMNS + CENTRE_COLUMN, OUTSIDE = MOST_TERRAINS };
enum { CENTRE_SCREEN_ROW = 9 };
/* In the high byte of a figure's number. */
enum { ROUNDED = 0x80, MARKED = 0x40 };

/* Each terrain's look. */
byte terrain_lows[MOST_TERRAINS + 1], terrain_highs[MOST_TERRAINS + 1];
byte terrain_kinds[MOST_TERRAINS + 1];
static bool knows_terrains;

/* For each column and row of the field. */
static bool column_in_view[256], row_in_view[256];
/* Those of the view, as the bytes of a spot. Outside the field a column is 0, a row NONE. */
static byte columns[COLUMNS], rows[ROWS];
/* The figures that belong in the view, those that are on the screen, and those that are at hand. */
byte cell_lows[CELLS], cell_highs[CELLS], cell_kinds[CELLS];
byte shown_lows[CELLS], shown_highs[CELLS];
byte tile_lows[MOST_TILES], tile_highs[MOST_TILES];
static struct {
    word x, y, facing, sight, vehicle, flags;
} drawn_for;

byte cell;
static byte column, row, at;

void forget_view(void)
{
    memset(shown_lows, 0, sizeof shown_lows);
    memset(shown_highs, 0, sizeof shown_highs);
    has_changed = true;
}

void forget_terrains(void)
{
    memset(tile_highs, NONE, sizeof tile_highs);
    memset(column_in_view, 0, sizeof column_in_view);
    knows_terrains = false;
    has_changed = true;
}

bool is_in_view(word spot)
{
    return column_in_view[column_of(spot)] && row_in_view[row_of(spot)];
}

static byte high_of_terrain(void)
{
    return field.directions == 6 ? look.figure >> 8 | ROUNDED : look.figure >> 8;
}

static void learn_terrains(void)
{
    for (at = 0; at != field.terrains; ++at) {
        load_look(kept.terrains[at]);
        terrain_lows[at] = look.figure;
        terrain_highs[at] = high_of_terrain();
        terrain_kinds[at] = look.kinds;
    }
    terrain_lows[OUTSIDE] = terrain_highs[OUTSIDE] = terrain_kinds[OUTSIDE] = 0;
    knows_terrains = true;
}

/* A line of the view, `centre` places from its middle. NONE is outside the field. */
static void lay_out(register byte *line, byte centre, byte middle, byte first, byte size)
{
    byte before, after;

    before = after = middle - first;
    line += centre;
    *line = middle;
    for (at = 1; at <= centre; ++at) {
        if (before != NONE && --before == NONE && field.edge == SAME_PANEL) {
            before = size - 1;
        }
        if (after != NONE && ++after == size) {
            after = field.edge == SAME_PANEL ? 0 : NONE;
        }
        *(line - at) = before == NONE ? NONE : first + before;
        line[at] = after == NONE ? NONE : first + after;
    }
}

static void find_cells(void)
{
    find_panel(party_spot());
    lay_out(columns, CENTRE_COLUMN, now.x, panel_left, field.panel_width);
    lay_out(rows, CENTRE_ROW, now.y, panel_top, field.panel_height);
    memset(column_in_view, 0, sizeof column_in_view);
    memset(row_in_view, 0, sizeof row_in_view);
    for (column = 0; column != COLUMNS; ++column) {
        if ((at = ++columns[column]) != 0) {
            column_in_view[at] = true;
        }
    }
    for (row = 0; row != ROWS; ++row) {
        at = rows[row];
        row_in_view[at] = true;
    }
}

/* Columns that lie side by side on the field are read together. */
static void lay_terrain(void)
{
    wide origin;
    byte run;

    seek_cell(1);
    origin = tell() - 1;
    memset(cell_kinds, OUTSIDE, CELLS);
    for (column = 0; column != COLUMNS; column += run) {
        at = columns[column];
        for (run = 1; at && (byte)(column + run) != COLUMNS && columns[(byte)(column + run)] == (byte)(at + run);) {
            ++run;
        }
        for (cell = column, row = 0; at && row != ROWS; ++row, cell += COLUMNS) {
            if (rows[row] != NONE) {
                seek_to(origin + (word)(rows[row] * field.width + at));
                read(cell_kinds + cell, run);
            }
        }
    }
    dress_cells();
}

/* The one whose look is loaded. Beings cover objects, and those cover fixtures. */
static void lay_thing(void)
{
    if (look.kinds & TERRAIN) {
        cell_kinds[cell] = cell_kinds[cell] & ~OPAQUE | look.kinds;
    }
    cell_kinds[cell] |= look.kinds & OPAQUE;
    if (look.figure && (look.kinds & LAYERS) << 1 > (cell_kinds[cell] & LAYERS)) {
        cell_kinds[cell] |= look.kinds;
        cell_lows[cell] = look.figure;
        cell_highs[cell] = look.kinds & TERRAIN ? high_of_terrain() : look.figure >> 8;
    }
}

static void lay_things(void)
{
    register const Slot *slot = slots;
    byte left, x, y;

    for (left = field.slots; left; --left, ++slot) {
        x = ((const byte *)slot)[0];
        y = ((const byte *)slot)[1];
        if (!column_in_view[x] || !row_in_view[y] || !slot->thing ||
            (load_look(slot->thing), !is_there())) {
            continue;
        }
        /* A small field that wraps is in view more than once. */
        for (at = row = 0; row != ROWS; ++row, at += COLUMNS) {
            for (column = 0; rows[row] == y && column != COLUMNS; ++column) {
                if (columns[column] == x) {
                    cell = at + column;
                    lay_thing();
                }
            }
        }
    }
}

static void lay_party(void)
{
    static const byte faced[2][6] = {
        {CENTRE - COLUMNS, CENTRE - COLUMNS + 1, CENTRE + 1, CENTRE + COLUMNS, CENTRE - 1, CENTRE - COLUMNS - 1},
        {CENTRE - COLUMNS, CENTRE + 1, CENTRE + COLUMNS + 1, CENTRE + COLUMNS, CENTRE + COLUMNS - 1, CENTRE - 1},
    };

    load_look(now.vehicle ? now.vehicle : field.party);
    cell_lows[CENTRE] = look.figure;
    cell_highs[CENTRE] = look.figure >> 8;
    if (field.directions == 6) {
        cell = faced[now.x & 1][now.facing];
        cell_highs[cell] |= MARKED;
    }
}

/* Leaves the cursor at its bytes: two for each of its 16 lines. */
void load_figure(word figure)
{
    seek(FIGURES);
    seek_to(tell() + figure * TILE_SIZE);
}

/* Brings the figure of `cell` to hand. */
void load_tile(byte place)
{
    /* For the left half of a hexagon, line by line. The right is its mirror. */
    static const byte left_outline[16] = {
        0x00, 0x78, 0x7C, 0x7C, 0x7E, 0x7E, 0x7F, 0x7F, 0x7F, 0x7F, 0x7F, 0x7E, 0x7E, 0x7C, 0x7C, 0x78,
    };
    static const byte right_outline[16] = {
        0x00, 0x0F, 0x1F, 0x1F, 0x3F, 0x3F, 0x7F, 0x7F, 0x7F, 0x7F, 0x7F, 0x3F, 0x3F, 0x1F, 0x1F, 0x0F,
    };
    byte tile, high, line, outline, rim, dots;

    high = cell_highs[cell];
    tile = place;
    tile_lows[tile] = cell_lows[cell];
    tile_highs[tile] = high;
    load_figure(cell_lows[cell] | (high & ~(ROUNDED | MARKED)) << 8);
    for (at = 0; at != TILE_SIZE; ++at) {
        line = at >> 1;
        outline = at & 1 ? right_outline[line] : left_outline[line];
        dots = next_byte();
        rim = line == 1 || line == 15 ? outline : outline & ~(at & 1 ? outline >> 2 : outline << 2);
        if (high & ROUNDED) {
            dots &= outline | 0x80;
            /* A few dots make a faint lower rim, in green or in blue. */
            if (line > 10 && line & 1 && cell_lows[cell]) {
                dots |= rim & ((at ^ dots >> 7) & 1 ? 0x2A : 0x55);
            }
        }
        if (high & MARKED) {
            dots |= rim;
        }
        tiles[at][tile] = dots;
    }
}

static void show_cells(void)
{
    for (column = 0; column != COLUMNS; ++column) {
        cell = column;
        tile_column = 1 + 2 * column;
        tile_row = CENTRE_SCREEN_ROW - 2 * CENTRE_ROW;
        if (field.directions == 6 && column & 1) {
            tile_row += now.x & 1 ? -1 : 1;
        }
        show_column(tile_row ? column - COLUMNS : column);
    }
}

/* Whether all that the view depends on is as it was. */
static bool is_up_to_date(void)
{
    bool is_same;

    is_same = !has_changed && !memcmp(&drawn_for.x, &now.x, 3 * sizeof(word)) &&
              !memcmp(&drawn_for.sight, &now.sight, 3 * sizeof(word));
    memcpy(&drawn_for.x, &now.x, 3 * sizeof(word));
    memcpy(&drawn_for.sight, &now.sight, 3 * sizeof(word));
    has_changed = false;
    return is_same;
}

void draw_field(void)
{
    if (!is_on_field(party_spot())) {
        now.x = column_of(kept.last_spot) - 1;
        now.y = row_of(kept.last_spot);
    }
    kept.last_spot = party_spot();
    now.facing %= field.directions;
    if (!is_on_map) {
        enter_map();
        forget_view();
    }
    if (is_up_to_date()) {
        return;
    }
    if (!knows_terrains) {
        learn_terrains();
    }
    find_cells();
    lay_terrain();
    lay_things();
    if (field.has_shadows || now.sight) {
        cast_shadows(!now.sight || now.sight > COLUMNS ? COLUMNS : 2 * (byte)now.sight + 1);
    }
    lay_party();
    show_cells();
}
