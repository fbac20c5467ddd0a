/* What happens on a square. The record says what is there, and scripts say what that does. */

#include "maze.h"

#define LOAD_ADDRESS 0xF800
#define MESSAGE_ADDRESSES 0x510

enum { EVENT = 1, MESSAGE };

/* A list of squares in the record. A second list, `more` bytes on, says more about each. */
typedef struct {
    word offset;
    byte size, more, script;
} List;

/* In the order in which they act. */
static const List lists[] = {
    {0x440, 32, 0, ANTI_MAGIC_SCRIPT},
    {0x490, 16, 0, SMOKE_SCRIPT},
    {0x4E0, 16, MESSAGE_ADDRESSES - 0x4E0, MESSAGE},
    {0x4A0, 32, 0, DRAIN_SCRIPT},
    {0x4C0, 16, 0, REGENERATION_SCRIPT},
    {0x4D0, 16, 0, STASIS_SCRIPT},
    {0x4F0, 16, 16, FIXED_FIGHT_SCRIPT},
    {0x420, 16, 16, EVENT},
    {0x480, 16, 0, SPINNER_SCRIPT},
    {0x460, 16, 16, TELEPORT_SCRIPT},
    {0},
};

static bool is_interrupted(void)
{
    return has_moved || has_backed_off || must_leave();
}

static void run(word script, word first, word second)
{
    if (!is_interrupted()) {
        refresh_view();
        hero = 0;
        next_living();
        run_script_with(script, first, second);
    }
}

static void show_message(word address)
{
    register const byte *letter;
    register char *to;

    letter = record + (address - LOAD_ADDRESS);
    for (to = text; *letter != TEXT_END; ++letter, ++to) {
        *to = *letter ? *letter & 0x7F : '\n';
    }
    *to = 0;
    phrase = text;
    say("%w");
}

static void run_lists(void)
{
    const List *list;
    const byte *entry, *more;
    byte left, x, y;

    x = now.x;
    y = now.y;
    for (list = lists; list->offset; ++list) {
        entry = record + list->offset;
        for (left = list->size; left && entry[0] != NONE; left -= 2, entry += 2) {
            if (entry[0] != y || entry[1] != x) {
                continue;
            }
            more = entry + list->more;
            if (list->script == MESSAGE) {
                show_message(*(const word *)more);
            } else if (list->script == EVENT) {
                run(place.is.maze.events[more[0]], 0, 0);
            } else {
                run(list->script, more[0], more[1]);
            }
        }
    }
}

/* Stairs that the party has just come by do not ask again. */
void visit_square(bool by_stairs)
{
    byte flags, x, y;

    look_at_party();
    x = look_x;
    y = look_y;
    flags = square_flags();
    now.first_visit = !is_seen();
    has_moved = has_backed_off = now.muted = false;
    if (flags & DARK) {
        run(DARK_SCRIPT, 0, 0);
    }
    if (flags & IS_LISTED) {
        run_lists();
    }
    if (flags & TRAP) {
        run(TRAP_SCRIPT, 0, 0);
    }
    if (flags & AMBUSH) {
        run(AMBUSH_SCRIPT, 0, 0);
    }
    if (!by_stairs) {
        if (flags & (STAIRS_UP | PORTAL_UP)) {
            run(flags & STAIRS_UP ? STAIRS_SCRIPT : PORTAL_SCRIPT, place.is.maze.above, false);
        }
        if (flags & (STAIRS_DOWN | PORTAL_DOWN)) {
            run(flags & STAIRS_DOWN ? STAIRS_SCRIPT : PORTAL_SCRIPT, place.is.maze.below, true);
        }
    }
    run(STEP_SCRIPT, flags & ~DARK, 0);
    /* A fight that was fled or lost is there again next time. */
    if (!has_backed_off && count_living()) {
        look_x = x;
        look_y = y;
        mark_seen();
    }
}
