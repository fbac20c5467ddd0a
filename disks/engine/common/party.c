/* The party's members, their gold and their wounds. */

#include <stdlib.h>

#include "engine.h"

const char *const class_names[CLASSES] = {"Thief", "Monk", "Ranger", "Fighter", "Priest", "Wizard"};
const char *const race_names[] = {
    "Human", "Dwarf", "Elf",    "Halfling", "Gnome",  "Pixie",      "Sprite",   "Ogre",
    "Gnoll", "Troll", "Kobold", "Orc",      "Goblin", "Lizard man", "Minotaur",
};

const char *const ability_names[ABILITIES] = {
    "Strength", "Intelligence", "Dexterity", "Constitution", "Charisma", "Luck",
};

void select_member(byte member)
{
    hero = &game.roster[game.party[member]];
}

/* Goes on from the selected hero, or starts if there is none. After the last, the first is left
 * selected. */
bool next_member(void)
{
    static byte member;

    /* Most often the hero is the one that the last call chose. */
    if (!hero) {
        member = NONE;
    } else if (member >= game.party_size || hero != &game.roster[game.party[member]]) {
        member = member_number();
    }
    if (++member >= game.party_size) {
        select_member(0);
        return false;
    }
    select_member(member);
    return true;
}

bool next_living(void)
{
    while (next_member()) {
        if (hero->hits) {
            return true;
        }
    }
    return false;
}

byte count_living(void)
{
    Hero *selected;
    byte count;

    selected = hero;
    count = 0;
    for_each_living() {
        ++count;
    }
    hero = selected;
    return count;
}

void select_any_living(void)
{
    byte skipped;

    skipped = random(count_living());
    for_each_living() {
        if (!skipped) {
            break;
        }
        --skipped;
    }
}

word item_in(byte slot)
{
    return hero->item[slot] | hero->item_high[slot] << 8;
}

/* It stops at 65535. */
word sum(word a, word b)
{
    b += a;
    return b < a ? 0xFFFF : b;
}

static word up_to_most(word earned)
{
    return earned < MOST_EARNED ? earned : MOST_EARNED;
}

void earn(word gold, word experience)
{
    now.gold = up_to_most(sum(now.gold, gold));
    now.experience = up_to_most(sum(now.experience, experience));
}

/* From the hero's purse, and then from the party's pot. */
bool pay(word price)
{
    if (sum(hero->gold, now.gold) < price) {
        return false;
    }
    if (hero->gold < price) {
        now.gold -= price - hero->gold;
        price = hero->gold;
    }
    hero->gold -= price;
    return true;
}

void hurt(word damage)
{
    if (hero->hits > damage) {
        hero->hits -= damage;
    } else if (hero->hits) {
        hero->hits = hero->poisoned = 0;
        say("[%h falls!]");
    }
}

/* A town formula for the selected hero. The inputs that are not a hero's must be in `question`. */
word rule(byte formula)
{
    question.class = hero->class;
    question.level = hero->level;
    question.race = hero->race;
    memcpy(question.ability, hero->ability, ABILITIES);
    question.experience = hero->experience;
    question.runes = now.runes;
    question.orb = now.orb;
    question.seed = 1 + random(32767);
    work_out(formula);
    if (failure) {
        strncpy(text, complaint, 60);
        text[60] = answer = 0;
        phrase = text;
        report("\nA town formula failed. %w");
    }
    return answer;
}
