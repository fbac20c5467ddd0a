/* The map of the squares that the party has stood on. Each cell of the screen has a square's north
 * and west walls, so a row and a column more are needed for the edges. */

#include "maze.h"

#define LEFT_EDGE 1

static byte lines[8];

/* The wall on that side as it was last met: from this square, or else from beyond. */
static byte known_wall(byte direction, bool is_inside)
{
    byte x, y, wall;
    bool here, beyond;

    x = look_x;
    y = look_y;
    here = is_inside && is_seen();
    wall = wall_toward(direction);
    look_on(direction);
    beyond = (!is_inside || (direction == WEST ? x : y != MAZE_SIDE - 1)) && is_seen();
    if (!here) {
        wall = beyond ? wall_toward(direction + 2) : OPEN;
    }
    look_x = x;
    look_y = y;
    return wall != SECRET_DOOR ? wall : here && beyond ? DOOR : WALL;
}

static void draw_contents(void)
{
    static const byte signs[][5] = {
        {0x18, 0x3C, 0x7E, 0x18, 0x18}, {0x10, 0x30, 0x7C, 0x30, 0x10}, /* The party. */
        {0x18, 0x18, 0x7E, 0x3C, 0x18}, {0x10, 0x18, 0x7C, 0x18, 0x10},
        {0x00, 0x18, 0x18, 0x00, 0x00},                                 /* A plain square. */
        {0x38, 0x38, 0x38, 0x38, 0x00},                                 /* A special one. */
        {0x6C, 0x7C, 0x6C, 0x7C, 0x6C},                                 /* A ladder. */
    };
    byte flags, sign;

    flags = square_flags();
    if (look_x == now.x && look_y == now.y) {
        sign = now.facing;
    } else if (!is_seen()) {
        return;
    } else if (flags & (STAIRS_UP | STAIRS_DOWN | PORTAL_UP | PORTAL_DOWN)) {
        sign = 6;
    } else {
        sign = flags & IS_LISTED ? 5 : 4;
    }
    memcpy(lines + 2, signs[sign], 5);
}

static void draw_square(bool has_row, bool has_column)
{
    byte wall, line;

    memset(lines, 0, sizeof lines);
    if (has_row && has_column) {
        draw_contents();
    }
    if (has_row && (wall = known_wall(WEST, has_column)) != OPEN) {
        for (line = 0; line != 8; ++line) {
            if (wall == WALL || (byte)(line - 2) > 4) {
                lines[line] |= 0x03;
            }
        }
    }
    if (has_column && (wall = known_wall(NORTH, has_row)) != OPEN) {
        lines[0] |= wall == WALL ? 0x7F : 0x43;
    }
    draw_cell(lines);
}

void show_chart(void)
{
    byte row, column;

    start_screen();
    window.left = LEFT_EDGE + MAZE_SIDE + 2;
    window.right = 40;
    window.top = 1;
    window.bottom = 22;
    clear();
    phrase = place_name;
    amount = now.x;
    number = now.y;
    say("%w\n\n%m east\n%n north\n\nNorth is up.\n\n"
        "Gaps are doors, and blocks are things of note.");
    show_keys("\n[Esc] back");
    for (row = 0; row <= MAZE_SIDE; ++row) {
        window.row = row;
        window.column = LEFT_EDGE;
        for (column = 0; column <= MAZE_SIDE; ++column) {
            look_x = column == MAZE_SIDE ? 0 : column;
            look_y = row == MAZE_SIDE ? MAZE_SIDE - 1 : MAZE_SIDE - 1 - row;
            draw_square(row != MAZE_SIDE, column != MAZE_SIDE);
        }
    }
    take_key();
    draw_place();
}
