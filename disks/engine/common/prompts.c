/* Keys, questions and lists. */

#include <stdlib.h>

#include "engine.h"

#define KEYBOARD (*(volatile byte *)0xC000)
#define STROBE (*(volatile byte *)0xC010)
#define CONTROL_S 19
#define DELETE 127

char typed[24];
byte choices[LAST_ITEM], choice_count;
word steps_since_key;

static char as_typed;

/* In upper case. */
char take_key(void)
{
    for (;;) {
        /* The player's own timing is what makes each game differ. */
        while (KEYBOARD < 0x80) {
            rand();
        }
        as_typed = KEYBOARD & 0x7F;
        STROBE = 0;
        disk_is_known = false;
        unread_lines = 0;
        if (as_typed != CONTROL_S) {
            return (byte)(as_typed - 'a') < 26 ? as_typed - 32 : as_typed;
        }
        is_silent ^= true;
    }
}

char read_key(void)
{
    refresh_party_panel();
    steps_since_key = 0;
    return take_key();
}

/* One of these keys, or Escape. */
char ask_key(const char *keys)
{
    char key;

    do {
        key = read_key();
    } while (key != ESCAPE && !(key && strchr(keys, key)));
    return key;
}

/* An arrow that is still held down does not dismiss what the player has yet to read. */
void wait(void)
{
    show_keys("[Space] go on");
    ask_key(" \r");
}

void report(const char *format)
{
    say(format);
    wait();
}

/* Long enough to read a line, or until there is a key. */
void pause(void)
{
    refresh_party_panel();
    sound(SILENT | 255, 230);
    unread_lines = 0;
}

bool confirm(void)
{
    show_keys("[Y]es  [N]o");
    return ask_key("YN") == 'Y';
}

bool select_by_key(char key)
{
    key -= '1';
    if (key >= game.party_size) {
        return false;
    }
    select_member(key);
    return true;
}

bool ask_hero(const char *question)
{
    const char *saved;
    char key;

    leave_map();
    saved = phrase;
    phrase = question;
    amount = game.party_size;
    show_keys("%w [1]-[%m]%40>\n[Esc] back");
    phrase = saved;
    do {
        key = read_key();
    } while (key != ESCAPE && !select_by_key(key));
    return key != ESCAPE;
}

/* Into `typed`, on a line of its own. */
bool read_line(byte longest)
{
    byte length, at;
    char key;

    show_keys("[Return] done  { rub out  [Esc] back");
    print(">");
    length = 0;
    for (;;) {
        typed[length] = 0;
        window.column = window.left + 1;
        for (at = 0; at != length; ++at) {
            put(typed[at]);
        }
        print("[ ]");
        fill_to(window.right);
        key = read_key();
        if (key == RETURN || key == ESCAPE) {
            window.column = window.left + 1 + length;
            say(" ");
            return key == RETURN;
        }
        if (key == LEFT || key == DELETE) {
            length -= length != 0;
        } else if (length != longest && key <= 'Z' && key >= (length ? ' ' : '!')) {
            typed[length] = as_typed;
            ++length;
        }
    }
}

/* Lists the choices that were offered, from the cursor down and a page at a time.
 * Returns one of them, or NONE. */
byte pick(void (*describe)(byte choice))
{
    byte count, first, shown, top;
    char key;

    leave_map();
    count = choice_count;
    choice_count = first = 0;
    if (window.row > (byte)(window.bottom - 4)) {
        clear();
    }
    top = window.top;
    window.top = window.row;
    for (;;) {
        clear();
        for (shown = 0; (byte)(first + shown) != count && window.row != window.bottom; ++shown) {
            put('A' + shown);
            put(' ');
            describe(choices[(byte)(first + shown)]);
        }
        if (!count) {
            say("None.");
        }
        show_keys(shown == count ? "Press a letter  [Esc] back"
                                 : "Press a letter  [Esc] back%40>\n[Space] more");
        do {
            key = read_key();
        } while (key != ESCAPE && key != ' ' && (byte)(key - 'A') >= shown);
        if (key != ' ') {
            break;
        }
        first += shown;
        if (first == count) {
            first = 0;
        }
    }
    clear();
    window.top = top;
    return key == ESCAPE ? NONE : choices[(byte)(first + key - 'A')];
}
