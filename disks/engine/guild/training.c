/* Gaining levels. */

#include "guild.h"

/* The ability that each skill grows with. src/world/compile/heroes.rs has it too. */
static const byte linked[SKILLS] = {
    STRENGTH, DEXTERITY, INTELLIGENCE, DEXTERITY, INTELLIGENCE,
    DEXTERITY, INTELLIGENCE, INTELLIGENCE, CHARISMA, CONSTITUTION,
};

/* Gives the selected hero what comes with the level. */
void reach_level(void)
{
    byte which;

    question.previous = hero->max_hits;
    hero->hits = hero->max_hits = rule(HIT_POINTS);
    if (hero->max_magic < rule(MAGIC_CEILING)) {
        ++hero->max_magic;
    }
    hero->magic = hero->max_magic;
    for (which = 0; which != SKILLS; ++which) {
        question.which = which;
        question.previous = hero->skill[which];
        question.base = 2 * hero->ability[linked[which]] + 30;
        hero->skill[which] = rule(SKILL);
    }
}

/* Says how the selected hero stands. If ready, the cost is in `amount`. */
static bool is_ready(void)
{
    if (!hero->hits) {
        say("is dead");
    } else if (hero->level == LAST_LEVEL) {
        say("knows it all");
    } else if (rule(EXPERIENCE_MARGIN), answer <= 0) {
        number = 1 - answer;
        say("needs %n more");
    } else {
        amount = rule(TRAINING_COST);
        say("[ready:] %m gold");
        return true;
    }
    return false;
}

static void train(void)
{
    byte before;

    clear();
    say("%h:");
    if (!is_ready()) {
        wait();
    } else if (!pay(amount)) {
        report("\nThat is more than %h's purse and the party's gold together. "
               "The bank can pool it.");
    } else {
        amount = ++hero->level;
        say("\nNow at level %m!");
        before = hero->max_hits;
        reach_level();
        amount = hero->max_hits - before;
        say("Hit points: +%m");
        play(VICTORY_TUNE);
        wait();
    }
}

void offer_training(void)
{
    byte member;

    for (;;) {
        clear();
        say("Experience and fees:\n");
        for (member = 0; member != game.party_size; ++member) {
            select_member(member);
            amount = member + 1;
            write("[%m] ");
            is_ready();
        }
        if (now.experience) {
            say("\nThe bank has yet to share out your latest experience.");
        }
        if (!game.party_size || !ask_hero("Who trains?")) {
            return;
        }
        train();
    }
}
