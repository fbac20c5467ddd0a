/* All about a hero, on two pages. */

#include "camp.h"

#define SECOND_COLUMN 20

static const char *const skill_names[SKILLS] = {
    "Attack", "Parry", "Spot traps", "Disarm traps", "Listen",
    "Pick locks", "Lore", "Search", "Barter", "Swim",
};

static void begin_second_column(void)
{
    window.column = window.left = SECOND_COLUMN;
    window.row = window.top + 2;
    unread_lines = 0;
}

static void show_belongings(void)
{
    byte at;

    for (at = 0; at != ABILITIES; ++at) {
        phrase = ability_names[at];
        amount = hero->ability[at];
        say("%w%14>%3m");
    }
    say("");
    number = hero->gold;
    say("Gold%8>%9n");
    number = hero->experience;
    say("Exp.%8>%9n");
    amount = hero->score;
    say("Score%8>%9m");
    amount = hero->age / 52;
    say("Age%8>%9m");

    begin_second_column();
    choose_gear();
    for (at = 0; item_in(at); ++at) {
        load_item(item_in(at));
        amount = item.power;
        say(!item.kind ? " %t" : gear_slot[item.kind] == at ? "*%t%16>%3m" : " %t%16>%3m");
    }
    window.row = window.bottom - 1;
    print("* in use");
}

static void show_learning(void)
{
    byte at;

    for (at = 0; at != SKILLS; ++at) {
        phrase = skill_names[at];
        amount = hero->skill[at];
        say("%w%14>%3m");
    }
    begin_second_column();
    window.top = window.row;
    for (at = 1; at <= LAST_SPELL; ++at) {
        if (knows(at)) {
            amount = spell_points(at);
            load_spell(at);
            say("%t%16>%3m");
        }
    }
}

void show_sheets(void)
{
    bool on_second_page;
    char key;

    on_second_page = false;
    do {
        highlighted = hero;
        use_wide_pane();
        amount = hero->level;
        phrase = race_names[hero->race];
        write("[%h], level %m %w ");
        say(class_names[hero->class]);
        say("");
        if (on_second_page) {
            show_learning();
        } else {
            show_belongings();
        }
        show_keys("[Space] turn the page%40>\n[1]-[6] another hero  [Esc] back");
        key = ask_key(" 123456");
        on_second_page ^= key == ' ';
        select_by_key(key);
    } while (key != ESCAPE);
    highlighted = 0;
}
