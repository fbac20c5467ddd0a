/* Making a hero. */

#include "guild.h"

#define RACES 15
#define FIRST_CREATURE 5

static void describe_race(byte race)
{
    say(race_names[race]);
}

static void describe_class(byte class)
{
    say(class_names[class]);
}

static bool choose_calling(void)
{
    byte race, class;

    do {
        clear();
        say("Of what people?");
        while (choice_count != RACES) {
            offer(choice_count);
        }
        if ((race = pick(describe_race)) == NONE) {
            return false;
        }
        clear();
        say("Of what calling?");
        for (class = 0; class != CLASSES; ++class) {
            if (race < FIRST_CREATURE || class == THIEF || class == FIGHTER) {
                offer(class);
            }
        }
    } while ((class = pick(describe_class)) == NONE);
    hero->race = race;
    hero->class = class;
    return true;
}

static bool roll_abilities(void)
{
    byte which;
    char key;

    do {
        clear();
        for (which = 0; which != ABILITIES; ++which) {
            print(ability_names[which]);
            question.which = which;
            amount = rule(which == LUCK ? FIRST_LUCK : ATTRIBUTE);
            /* The tables of a world may give more. */
            if (amount > MOST_ABILITY) {
                amount = MOST_ABILITY;
            }
            hero->ability[which] = amount;
            say("%13>%3m");
        }
        say("\nCharisma makes training cheaper.\n");
        show_keys("[K]eep  [R]oll again  [Esc] back");
    } while ((key = ask_key("KR")) == 'R');
    return key == 'K';
}

bool ask_name(void)
{
    say("What name?");
    if (!read_line(LONGEST_NAME) || !typed[0]) {
        return false;
    }
    name_hero();
    return true;
}

void create_hero(void)
{
    if (!find_free_seat()) {
        report("The roster is full. Purge someone first.");
        return;
    }
    memset(hero, 0, sizeof *hero);
    hero->level = hero->share = 1;
    do {
        if (!choose_calling()) {
            return;
        }
    } while (!roll_abilities() || !ask_name());

    hero->age = rule(STARTING_AGE) * WEEKS_PER_FORTNIGHT;
    hero->gold = world.new_hero_gold;
    hero->max_magic = rule(STARTING_MAGIC);
    reach_level();
    if (!join_party()) {
        report("%h waits at the guild, since the party is full.");
    }
    run_script(NEWCOMER_SCRIPT);
}
