/* A stay on a field. */

#include "field.h"

#define MOST_WARMED_OFFSETS 1200

/* Not over a fight or a camp, nor when the party's square is already another place's. */
bool may_draw_field(void)
{
    return calling_overlay == FIELD_OVERLAY && !must_leave();
}

static void come(void)
{
    byte part;

    slots = (Slot *)(kept.terrains + field.terrains);
    forget_terrains();
    if (game.has_arrived == AT_NO_SQUARE) {
        now.x = NONE;
    }
    now.map = field.map;
    now.came_from = kept.came_from;
    /* If the cache cannot hold it all, what was read first gives way. */
    warm_overlay(CAMP_OVERLAY);
    warm_overlay(FIGHT_OVERLAY);
    warm_overlay(FIELD_OVERLAY);
    for (part = 0; part != 3; ++part) {
        seek(world.for_fields[part].first_resource);
        warm(world.for_fields[part].size);
    }
    seek_to(0);
    warm(3 * (world.resources < MOST_WARMED_OFFSETS ? world.resources : MOST_WARMED_OFFSETS));
    seek(place.first_resource);
    warm(place.size);
    draw_field();
    arrive();
    kept.came_from = now.came_from;
}

byte run_field(void)
{
    char key;

    come();
    while (!must_leave()) {
        draw_field();
        select_member(0);
        run_script_on(field.panel_script, !has_map_keys);
        has_map_keys = true;
        key = read_key();
        if (window.row != window.top || window.column) {
            clear();
        }
        hero = 0;
        next_living();
        has_moved = has_backed_off = false;
        run_script_on(field.key_script, key);
    }
    if (unread_lines) {
        wait();
    }
    return 0;
}
