/* What the parts that are always in memory offer to each other, and to the overlays. */

#ifndef ENGINE_H
#define ENGINE_H

#include <string.h>

#include "world.h"

/* common/text.c. In a format:
 *
 *   %h  the hero's name      %n  `number`     %N>  spaces up to column N of the window
 *   %t  `label`              %m  `amount`     %Nn  the number, ending N columns on
 *   %w  `phrase`             [ ] underlined     %%   a percent sign
 */
extern wide number;
extern word amount;
extern char label[];
extern const char *phrase;
extern char text[];
extern byte unread_lines;
void write(const char *format);
void print(const char *format);
void say(const char *format);
void read_text(char *to);

/* common/frame.c */
enum { PANE_LEFT = 18, PANE_BOTTOM = 14 };
#define MAZE_VIEW 0xFFFF
extern word shown_picture;
extern Hero *highlighted;
extern bool is_on_map, has_map_keys, fills_lines;
void draw_frame(void);
void enter_map(void);
void leave_map(void);
void write_aside(byte where);
void forget_aside(void);
void use_pane(void);
void use_wide_pane(void);
void clear(void);
void show_picture(word picture);
void show_title(const char *format);
void show_caption(const char *format);
void show_keys(const char *format);
void wait_for_more(void);
void forget_party_panel(void);
void refresh_party_panel(void);

/* common/prompts.c */
enum { LEFT = 8, DOWN = 10, UP = 11, RETURN = 13, RIGHT = 21, ESCAPE = 27 };
extern char typed[];
extern byte choices[], choice_count;
#define offer(choice) (choices[choice_count] = (choice), ++choice_count)
extern word steps_since_key;
char take_key(void);
char read_key(void);
char ask_key(const char *keys);
void wait(void);
void report(const char *format);
void pause(void);
bool confirm(void);
bool select_by_key(char key);
bool ask_hero(const char *question);
bool read_line(byte longest);
byte pick(void (*describe)(byte choice));

/* common/chance.c and common/tunes.c */
word random(word limit);
bool chance(int percent);
word roll(byte dice, byte sides);
extern bool is_silent;
void play(word tune);

/* common/party.c */
extern const char *const class_names[CLASSES];
extern const char *const race_names[];
extern const char *const ability_names[ABILITIES];
void select_member(byte member);
bool next_member(void);
bool next_living(void);
#define for_each_member() for (hero = 0; next_member();)
#define for_each_living() for (hero = 0; next_living();)
byte count_living(void);
void select_any_living(void);
word sum(word a, word b);
void earn(word gold, word experience);
bool pay(word price);
void hurt(word damage);
word item_in(byte slot);
word rule(byte formula);

/* common/roster.c */
byte member_number(void);
bool join_party(void);
void leave_party(void);
bool find_free_seat(void);
void name_hero(void);

/* common/things.c */
bool is_item(word number);
void load_look(word number);
void load_item(word number);
word property(word number, byte key);
word entry(word list, word at);

/* game/packs.c and game/magic.c */
bool is_usable(void);
byte pack_count(void);
byte slot_of(word number);
bool find_item(word number);
void replace_item(byte slot, word number);
#define remove_item(slot) replace_item(slot, 0)
bool take_item(word number);
bool add_item(word number);
bool give_item(word number);
byte pick_item(void);
extern byte gear[SHIELD + 1], gear_slot[SHIELD + 1];
void choose_gear(void);
void load_spell(byte number);
bool knows(byte number);
byte spell_points(byte number);
extern word spell_power;
bool cast_spell(void);
bool use_slot(byte slot);
bool use_item(void);

/* game/script.c */
extern bool has_moved, has_backed_off;
void run_script(word script);
void run_script_on(word script, word given);
void forget_scripts(void);
void run_script_with(word script, word first, word second);

/* game/state.c. A part leaves one byte of a block free. */
#define PART_SIZE (BLOCK_SIZE - 1)
void fetch_place_state(void);
void store_place_state(void);
void get_part(byte *to, byte part);
void put_part(const byte *from, byte part);
void begin_game(void);

/* game/save.c */
enum { NO_SAVE, SAVE_LOADED, SAVE_OF_OTHER_BUILD };
byte load_game(void);
bool save_game(void);

/* game/main.c */
#define MOST_GROUPS 3
#define MOST_IN_GROUP 9
typedef struct {
    byte groups;
    byte monster[MOST_GROUPS], count[MOST_GROUPS];
} Encounter;
extern Encounter encounter;
enum { VIEW, CAST, USE, DISTRIBUTE, SELL_SOME };
extern byte errand;
extern bool is_playing;
extern byte calling_overlay;
byte call_overlay(byte overlay, byte (*function)(void));
byte run_overlay(byte overlay);
void warm_overlay(byte overlay);
bool camp_by_key(char key);
void go_to(word destination);
word party_spot(void);
bool must_leave(void);
extern char place_name[];
void draw_place(void);
void warm_place(void);
void arrive(void);

/* Each overlay's one entry. */
byte run_title(void);
byte run_town(void);
byte run_guild(void);
byte run_camp(void);
byte run_maze(void);
byte run_fight(void);
byte run_field(void);

#endif
