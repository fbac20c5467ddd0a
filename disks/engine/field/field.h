/* A field: a place that is seen from above, with square or hexagonal cells. The engine only keeps
 * and draws it. All that happens there is the scripts'.
 *
 * A spot is a cell as one number: its column plus one, and 256 for each row. Zero is nowhere. A
 * field is made of panels of one size, which are its floors or its hexes. */

#ifndef FIELD_H
#define FIELD_H

#include "script.h"

/* Other places use this memory too, so nothing here outlasts a visit. */
#pragma bss-name("FIELD_BSS")

#define field place.is.field
#define MOST_TERRAINS 64

#define column_of(spot) ((byte *)&(spot))[0]
#define row_of(spot) ((byte *)&(spot))[1]

/* What lies beyond a panel's edge. */
enum { NOTHING, SAME_PANEL, NEXT_PANEL };

/* Something that lies on the field. Scripts count slots from 1. A free one has no thing. */
typedef struct {
    word spot, thing;
    byte count;
} Slot;

/* What the field keeps of the game. Its slots follow as many terrains as it has. */
typedef struct {
    word last_spot, came_from;
    word terrains[MOST_TERRAINS];
} Kept;
#define kept (*(Kept *)scene)

/* geometry.c */
extern byte panel_left, panel_top;
void find_panel(word spot);
bool is_on_field(word spot);
word toward(word spot, byte direction);
byte distance(word spot);
byte heading(word spot);

/* slots.c */
extern Slot *slots;
extern bool has_changed;
void seek_cell(word spot);
bool is_there(void);

/* view.c */
void forget_view(void);
void forget_terrains(void);
bool is_in_view(word spot);
void load_figure(word figure);
void draw_field(void);

/* visit.c and overview.c */
bool may_draw_field(void);
void show_overview(word centre);

/* tiles.s */
#define TILE_SIZE 32
#define MOST_TILES 64
extern byte tiles[TILE_SIZE][MOST_TILES];
extern byte tile_column, tile_row;

/* cells.s */
void dress_cells(void);
void cast_shadows(byte reach);
void show_column(byte shown);

#endif
