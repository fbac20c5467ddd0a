/* The outermost loop, and the swapping of overlays. */

#include "engine.h"

Header world;
Place place;
char place_name[32];
byte errand;
bool is_playing;
Encounter encounter;

extern byte overlay_area[];
byte calling_overlay;
static byte loaded;

static byte (*const entries[])(void) = {
    run_title, run_town, run_guild, run_camp, run_maze, run_fight, run_field,
};

static void load_overlay(byte overlay)
{
    if (overlay != loaded) {
        loaded = 0;
        seek(overlay);
        read(overlay_area, next_word());
        loaded = overlay;
    }
}

void warm_overlay(byte overlay)
{
    seek(overlay);
    warm(next_word());
}

#pragma static-locals(push, off)

/* The caller's own overlay is back in memory when this returns. */
byte call_overlay(byte overlay, byte (*function)(void))
{
    byte caller = calling_overlay = loaded;

    load_overlay(overlay);
    overlay = function();
    if (caller) {
        load_overlay(caller);
    }
    return overlay;
}

#pragma static-locals(pop)

byte run_overlay(byte overlay)
{
    return call_overlay(overlay, entries[(byte)(overlay - TITLE_OVERLAY)]);
}

/* The keys that work in every kind of place. */
bool camp_by_key(char key)
{
    if (select_by_key(key)) {
        errand = VIEW;
    } else if (key == 'C') {
        errand = CAST;
    } else if (key == 'U') {
        errand = USE;
    } else if (key == 'D') {
        errand = DISTRIBUTE;
    } else {
        return false;
    }
    run_overlay(CAMP_OVERLAY);
    return true;
}

void go_to(word destination)
{
    has_moved = true;
    if (destination != now.place && destination < world.place_count) {
        if (!game.has_arrived) {
            now.previous = now.place;
        }
        now.place = destination;
        game.has_arrived = AT_NO_SQUARE;
    }
}

/* As a field numbers it. */
word party_spot(void)
{
    return (byte)(now.x + 1) | now.y << 8;
}

/* Whether the overlay of the place must give way. */
bool must_leave(void)
{
    return !is_playing || game.has_arrived || (game.party_size && !count_living());
}

void draw_place(void)
{
    draw_frame();
    phrase = place_name;
    show_title("_ %w ");
    refresh_party_panel();
}

/* So that no key has to wait for the disk. */
void warm_place(void)
{
    seek(OPENING_SCRIPT);
    warm(world.common_size);
    seek(place.first_resource);
    warm(place.size);
}

/* The place's script does not run again after a saved game is loaded. */
void arrive(void)
{
    if (game.has_arrived) {
        game.has_arrived = false;
        select_member(0);
        run_script(place.script);
    }
}

static void visit_place(void)
{
    seek(world.places + now.place);
    read(&place, sizeof place);
    read_text(place_name);
    fetch_place_state();
    if (place.kind == FIELD_PLACE) {
        show_keys("One moment...");
        is_on_map = unread_lines = false;
        run_overlay(FIELD_OVERLAY);
    } else {
        now.map = 0;
        draw_place();
        run_overlay(place.kind == TOWN_PLACE ? TOWN_OVERLAY : MAZE_OVERLAY);
    }
}

/* Reset also leads here, from anywhere. */
void play_game(void)
{
    seek(HEADER);
    read(&world, sizeof world);
    now.in_fight = encounter.groups = choice_count = ink = 0;
    highlighted = 0;
    fills_lines = false;
    forget_scripts();
    for (;;) {
        loaded = 0;
        if (!is_playing) {
            place.kind = TOWN_PLACE;
            is_on_map = false;
            run_overlay(TITLE_OVERLAY);
            is_playing = true;
        } else if (game.party_size && !count_living()) {
            use_pane();
            select_member(0);
            run_script(DEFEAT_SCRIPT);
            /* A world whose script revives nobody ends the game. */
            is_playing = is_playing && (count_living() || !game.party_size);
        } else {
            visit_place();
        }
    }
}
