/* Writing into the window, a word at a time. engine.h lists the formats. */

#include "engine.h"

wide number;
word amount;
char label[32];
const char *phrase;
char text[256];
byte unread_lines;

/* The word that waits to be placed. A letter's top bit underlines it. */
static char pending[40];
static byte length;
static byte style;

static void new_line(void)
{
    if (fills_lines && window.row < window.bottom) {
        fill_to(window.right);
    }
    window.column = window.left;
    ++window.row;
    ++unread_lines;
}

/* The window scrolls only when there is something to put below it, and never past unread text. */
static void make_room(void)
{
    byte surplus;

    while (window.row >= window.bottom) {
        if (!fills_lines && unread_lines >= (byte)(window.bottom - window.top)) {
            wait_for_more();
        }
        surplus = window.row - window.bottom;
        scroll_window();
        window.row += surplus;
    }
}

static void flush(void)
{
    byte at;
    char letter;

    if (!length) {
        return;
    }
    if ((byte)(window.column + length) > window.right) {
        new_line();
    }
    make_room();
    for (at = 0; at != length; ++at) {
        letter = pending[at];
        if (letter >= 0x80) {
            ink = UNDERLINE;
        }
        put(letter & 0x7F);
        ink = 0;
    }
    length = 0;
    if (now.text_delay && !fills_lines) {
        sound(SILENT | (byte)now.text_delay * 8, 230);
    }
}

static void add(register char letter)
{
    if (letter == '\n') {
        flush();
        new_line();
    } else if (letter == ' ' && !style) {
        flush();
        if (window.column < window.right) {
            make_room();
            put(' ');
        }
    } else {
        if (length == (byte)(window.right - window.left)) {
            flush();
        }
        pending[length] = letter | style;
        ++length;
    }
}

static void add_all(register const char *letters)
{
    for (; *letters; ++letters) {
        add(*letters);
    }
}

static void pad_to(byte column)
{
    flush();
    make_room();
    fill_to(column);
}

/* The last word stays pending, so that what is written next may continue it. */
void write(register const char *format)
{
    char letter;
    byte width;
    const char *digits;

    while ((letter = *format) != 0) {
        ++format;
        if (letter == '[') {
            style = 0x80;
            continue;
        }
        if (letter == ']') {
            style = 0;
            continue;
        }
        if (letter != '%') {
            add(letter);
            continue;
        }
        width = 0;
        while (letter = *format, ++format, (byte)(letter - '0') < 10) {
            width = width * 10 + (letter - '0');
        }
        switch (letter) {
        case 'h':
            add_all(hero->name);
            break;
        case 't':
            add_all(label);
            break;
        case 'w':
            add_all(phrase);
            break;
        case '>':
            pad_to(window.left + width);
            break;
        case 'n':
        case 'm':
            digits = decimal(letter == 'n' ? number : amount);
            if (width) {
                flush();
                pad_to(window.column + width - strlen(digits));
            }
            add_all(digits);
            break;
        default:
            add(letter);
        }
    }
}

void print(const char *format)
{
    write(format);
    flush();
}

void say(const char *format)
{
    write(format);
    add('\n');
}

/* From the cursor. The world's text is high ASCII, in which a zero breaks the line. */
void read_text(register char *to)
{
    char letter;

    while ((letter = next_byte()) != TEXT_END) {
        *to = letter ? letter & 0x7F : '\n';
        ++to;
    }
    *to = 0;
}
