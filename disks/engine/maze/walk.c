/* Walking through a maze. */

#include "maze.h"

/* Teleports that lead to each other must not hold the party for ever. */
#define MOST_HOPS 8

static byte from_x, from_y;

/* Lets the party's square act, and each that it is sent on to. */
static void settle(bool by_stairs)
{
    byte hops;

    for (hops = 0; hops != MOST_HOPS; ++hops) {
        visit_square(by_stairs);
        if (must_leave()) {
            if (unread_lines) {
                wait();
            }
            return;
        }
        if (has_backed_off) {
            now.x = from_x;
            now.y = from_y;
            shown_picture = 0;
            return;
        }
        if (!has_moved) {
            return;
        }
        draw_view();
        by_stairs = true;
    }
}

static void stay(void)
{
    from_x = now.x;
    from_y = now.y;
}

static void step(void)
{
    byte wall;

    look_at_party();
    wall = wall_toward(now.facing);
    if (wall == WALL) {
        refresh_view();
        say("A wall.");
        play(BUMP_TUNE);
        return;
    }
    look_on(now.facing);
    now.x = look_x;
    now.y = look_y;
    draw_view();
    if (wall == SECRET_DOOR) {
        run_script(SECRET_DOOR_SCRIPT);
    }
    settle(false);
}

static void turn(byte quarters)
{
    now.facing = (now.facing + quarters) & 3;
    draw_view();
}

static void obey(char key)
{
    stay();
    switch (key) {
    case UP: case 'I': step(); break;
    case LEFT: case 'J': turn(3); break;
    case RIGHT: case 'L': turn(1); break;
    case DOWN: case 'K': turn(2); break;
    case RETURN: settle(false); break;
    case 'M': show_chart(); break;
    case 'S': save_game(); break;
    default:
        has_moved = false;
        if (camp_by_key(key)) {
            use_pane();
            if (has_moved && !must_leave()) {
                draw_view();
                settle(true);
            }
        }
    }
}

byte run_maze(void)
{
    bool has_arrived;
    char key;

    seek(place.is.maze.level);
    read(record, RECORD_SIZE);
    load_walls();
    warm_place();
    warm_overlay(FIGHT_OVERLAY);
    warm_overlay(CAMP_OVERLAY);
    now.danger = place.is.maze.danger;
    now.facing &= 3;
    if ((has_arrived = game.has_arrived) != 0) {
        now.swapped = false;
    }
    stay();
    draw_view();
    arrive();
    if (has_arrived && !must_leave()) {
        settle(true);
    }
    while (!must_leave()) {
        show_keys("^ step  { } turn  ~ about  [Return] look%40>\n"
                  "[C]ast  [U]se  [D]istribute  [M]ap  [S]ave  [1]-[6]");
        refresh_view();
        key = read_key();
        clear();
        obey(key);
    }
    return 0;
}
