/* What the assembly language in kernel/ and rules/ offers to C. */

#ifndef KERNEL_H
#define KERNEL_H

typedef unsigned char byte;
typedef unsigned int word;
typedef unsigned long wide;
typedef byte bool;

#define false 0
#define true 1
#define NONE 0xFF

/* Reading the file WORLD. There is one cursor, and nearly every call in the engine may move it. */
void seek(word resource);
void seek_to(wide position);
wide tell(void);
void skip(int bytes);
byte next_byte(void);
word next_word(void);
void read(void *to, word size);
void warm(word size);
void unpack(void *to);

void copy_far(void *to, const void *from, word size);

/* Blocks of the disk. Each call returns 0 or one of ProDOS's error codes. */
enum { READ = 1, WRITE = 2 };
enum { PROTECTED = 0x2B, WRONG_DISK = 0x2E, NOT_FOUND = 0x46 };
#define BLOCK_SIZE 512
extern byte block_buffer[BLOCK_SIZE];
extern bool disk_is_known;
byte check_disk(void);
byte find_saved_game(void);
byte move_block(word block, byte command);

/* The screen. `right` and `bottom` lie just outside the window. */
typedef struct {
    byte left, right, top, bottom;
    byte column, row;
} Window;

#define UNDERLINE 0xFF
extern Window window;
extern byte ink;
void start_screen(void);
void put(char letter);
void fill_to(byte column);
void clear_window(void);
void scroll_window(void);
void draw_cell(const byte *lines);
void draw_column(const byte *lines);
void draw_picture(void);
const char *decimal(wide number);

#define SILENT 0x8000
void sound(word turns, byte step);

/* The town rules. rules/rules.s has the same order. */
enum {
    BUY = 1, SELL, SPELL_LIMIT, SPELL_COST, SPELL_LEARNED, SPELL_OPENS, SPELL_POINTS,
    EXPERIENCE_MARGIN, TRAINING_COST, ATTRIBUTE, HIT_POINTS, MAGIC_CEILING, SKILL, INN,
    GOLD_SHARE, EXPERIENCE_SHARE, HEALING_POTION, MAGIC_POTION, WAND, PARTY_SCORE, MYSTIC,
    TRAINING_PAID, FIRST_LUCK, STARTING_MAGIC, LIFESPAN, STARTING_AGE
};

extern struct {
    byte index, class, level, race, number, which;
    byte ability[6];
    byte value, previous, base, maximum, best, share, shares, runes, orb;
    word seed, earned;
    wide experience;
} question;

extern long answer;
extern bool failure;
extern const char complaint[];
void work_out(byte formula);

#endif
