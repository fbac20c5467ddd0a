/* The frame, and the parts of the screen within it. It has two forms: the page, with a picture and a
 * pane of text, and on a field the map, with three lines of text below. */

#include <stddef.h>

#include "engine.h"

enum { POST_COLUMN = PANE_LEFT - 1, LAST_COLUMN = 39 };
enum { CAPTION_ROW = 13, PARTY_ROW = PANE_BOTTOM + 1, PURSE_ROW = 21, KEYS_ROW = 22, ROWS = 24 };
enum { MAP_POST_COLUMN = 27, STATUS_ROW = 14, MAP_PURSE_ROW = 19, MAP_KEYS_ROW = 23 };
/* Where a script may write. */
enum { IN_PANE, IN_KEYS, IN_STATUS };

#define purse_row (is_on_map ? MAP_PURSE_ROW : PURSE_ROW)
#define keys_row (is_on_map ? MAP_KEYS_ROW : KEYS_ROW)

/* The part of a hero's record that the panel shows, but for the name. */
#define SHOWN_SIZE (offsetof(Hero, ability) - offsetof(Hero, race))

word shown_picture;
Hero *highlighted;
bool is_on_map, has_map_keys;
/* While a script writes aside, over what stood there. */
bool fills_lines;

static bool is_wide;
static word wanted_picture;
static Window saved_window;
static byte saved_lines;

static struct {
    byte heroes[PARTY_SIZE][SHOWN_SIZE];
    Hero *highlighted;
    word purse[2];
} shown;

/* Writing outside the pane leaves the pane's cursor where it is. */
static void begin_aside(byte row)
{
    memcpy(&saved_window, &window, sizeof window);
    saved_lines = unread_lines;
    window.left = window.column = 0;
    window.right = LAST_COLUMN + 1;
    window.bottom = ROWS;
    window.row = row;
}

static void end_aside(void)
{
    memcpy(&window, &saved_window, sizeof window);
    unread_lines = saved_lines;
}

static void put_at(byte column, char letter)
{
    window.column = column;
    put(letter);
}

static void finish_rule(const char *format)
{
    put_at(0, '`');
    print(format);
    while (window.column < LAST_COLUMN) {
        put('_');
    }
    put_at(LAST_COLUMN, '`');
    end_aside();
}

static void draw_post(byte column)
{
    begin_aside(1);
    for (; window.row != (column == POST_COLUMN ? PANE_BOTTOM : purse_row); ++window.row) {
        put_at(column, '|');
    }
    end_aside();
}

static void start_frame(void)
{
    start_screen();
    draw_post(0);
    draw_post(LAST_COLUMN);
    forget_party_panel();
}

void draw_frame(void)
{
    is_on_map = false;
    start_frame();
    show_title("");
    begin_aside(PANE_BOTTOM);
    finish_rule("__________________Lv____Hits_Magic");
    wanted_picture = shown_picture = 0;
    is_wide = true;
    use_pane();
}

void enter_map(void)
{
    if (unread_lines) {
        wait();
    }
    is_on_map = true;
    has_map_keys = false;
    start_frame();
    draw_post(MAP_POST_COLUMN);
    phrase = place_name;
    show_title("_ %w ");
    window.left = 0;
    window.right = LAST_COLUMN + 1;
    window.top = MAP_PURSE_ROW + 1;
    window.bottom = MAP_KEYS_ROW;
    clear();
    refresh_party_panel();
}

/* For what needs the page. The selected hero stays. */
void leave_map(void)
{
    if (is_on_map) {
        if (unread_lines) {
            wait();
        }
        draw_place();
        show_picture(place.art);
    }
}

/* Until this is called for the pane again. Only the map has a status. */
void write_aside(byte where)
{
    if (fills_lines) {
        while (window.row < window.bottom) {
            say("");
        }
        forget_aside();
    }
    if (where != IN_PANE) {
        has_map_keys &= where == IN_STATUS;
        begin_aside(where == IN_STATUS && is_on_map ? STATUS_ROW : keys_row);
        if (window.row == STATUS_ROW) {
            window.left = window.column = MAP_POST_COLUMN + 1;
            window.right = LAST_COLUMN;
            window.bottom = MAP_PURSE_ROW;
        }
        window.top = window.row;
        fills_lines = true;
    }
}

void forget_aside(void)
{
    if (fills_lines) {
        fills_lines = false;
        end_aside();
    }
}

void clear(void)
{
    clear_window();
    unread_lines = 0;
}

static void use_from(byte left)
{
    window.left = left;
    window.right = LAST_COLUMN;
    window.top = 1;
    window.bottom = PANE_BOTTOM;
    clear();
}

/* It covers the picture, until the narrow pane is used again. */
void use_wide_pane(void)
{
    leave_map();
    use_from(1);
    is_wide = true;
    shown_picture = 0;
}

void use_pane(void)
{
    leave_map();
    if (is_wide) {
        use_from(1);
        is_wide = false;
        draw_post(POST_COLUMN);
        show_picture(wanted_picture);
    }
    use_from(PANE_LEFT);
}

/* A maze draws its own view, and only says so here. */
void show_picture(word picture)
{
    wanted_picture = picture;
    if (picture != shown_picture && picture && picture != MAZE_VIEW && !is_wide) {
        seek(picture);
        draw_picture();
        shown_picture = picture;
    }
}

void show_title(const char *format)
{
    begin_aside(0);
    finish_rule(format);
}

/* Under the picture. */
void show_caption(const char *format)
{
    begin_aside(CAPTION_ROW);
    window.column = 1;
    print(format);
    fill_to(POST_COLUMN);
    end_aside();
}

/* Each line but the last must end with %40> and a break. */
void show_keys(const char *format)
{
    has_map_keys = false;
    begin_aside(keys_row);
    print(format);
    for (; window.row != ROWS; ++window.row) {
        fill_to(LAST_COLUMN + 1);
        window.column = 0;
    }
    end_aside();
}

/* This is asked for in the middle of a word, so it cannot use print. */
void wait_for_more(void)
{
    static const char more[] = " Space: more ";
    byte at;
    char key;

    has_map_keys = false;
    begin_aside(keys_row);
    window.top = window.row;
    clear_window();
    for (at = 0; more[at]; ++at) {
        ink = UNDERLINE;
        put(more[at]);
    }
    ink = 0;
    do {
        key = take_key();
    } while (key != ' ' && key != RETURN && key != ESCAPE);
    clear_window();
    end_aside();
    unread_lines = 0;
}

void forget_party_panel(void)
{
    memset(&shown, NONE, sizeof shown);
}

static void show_beside_map(byte member)
{
    begin_aside(1 + 2 * member);
    window.left = window.column = MAP_POST_COLUMN + 1;
    window.right = LAST_COLUMN;
    fills_lines = true;
    number = hero->hits;
    amount = hero->max_hits;
    say(member >= game.party_size ? "\n"
        : !hero->hits             ? "%h\n [Dead]"
        : hero->poisoned          ? "%h\n%3n/%m [Ill]"
                                  : "%h\n%3n/%m");
    forget_aside();
}

static void show_member(byte member)
{
    if (is_on_map) {
        show_beside_map(member);
        return;
    }
    begin_aside(PARTY_ROW + member);
    window.column = 1;
    if (member < game.party_size) {
        put('1' + member);
        write(hero == highlighted ? "}[%h]%14>" : " %h%14>");
        for (member = 0; member != 3; ++member) {
            put(class_names[hero->class][member]);
        }
        number = hero->level;
        write("%4n");
        number = hero->hits;
        amount = hero->max_hits;
        write(hero->hits < hero->max_hits / 4 ? "%4n!%3m" : "%4n/%3m");
        if (!hero->hits) {
            write(" [Dead]");
        } else {
            number = hero->magic;
            amount = hero->max_magic;
            write(hero->poisoned ? "%3n/%2m [Ill]" : "%3n/%2m");
        }
        print("");
    }
    fill_to(LAST_COLUMN);
    end_aside();
}

/* Redraws only the rows that have changed, so it is cheap enough to do before every key. */
void refresh_party_panel(void)
{
    Hero *selected;
    wide saved_number;
    word saved_amount;
    byte member, *row;

    selected = hero;
    saved_number = number;
    saved_amount = amount;
    row = shown.heroes[0];
    for (member = 0; member != PARTY_SIZE; ++member, row += SHOWN_SIZE) {
        select_member(member);
        if (memcmp(row, &hero->race, SHOWN_SIZE) ||
            (hero == highlighted) != (hero == shown.highlighted)) {
            memcpy(row, &hero->race, SHOWN_SIZE);
            show_member(member);
        }
    }
    shown.highlighted = highlighted;
    if (memcmp(shown.purse, &now.gold, sizeof shown.purse)) {
        memcpy(shown.purse, &now.gold, sizeof shown.purse);
        number = now.gold;
        amount = now.experience;
        begin_aside(purse_row);
        finish_rule("_ Party: %n gold, %m exp. ");
    }
    hero = selected;
    number = saved_number;
    amount = saved_amount;
}
