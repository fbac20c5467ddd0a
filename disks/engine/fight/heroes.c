/* The party's blows and spells. */

#include "fight.h"

#define BARE_HANDS 2
#define MOST_SWINGS 6

Stance stances[PARTY_SIZE];
Stance *stance;
byte haste, might, protection;

static word dealt;

void select_fighter(byte member)
{
    select_member(member);
    stance = &stances[member];
}

static void tell_outcome(const char *format)
{
    amount = dealt;
    say(format);
    if (slain) {
        number = slain;
        say(slain == 1 ? " and slays one!" : " and slays %n!");
    }
    show_groups();
    play(HIT_TUNE);
}

void attack(void)
{
    byte speed, swings, weapon;
    int damage;

    speed = raised(haste, hero->speed);
    swings = 1 + hero->skill[ATTACK] / world.skill_per_swing + speed / 100 + chance(speed % 100);
    weapon = stance->gear[WEAPON];
    if (weapon < BARE_HANDS) {
        weapon = BARE_HANDS;
    }
    if (hero->class == MONK && weapon < (byte)(2 * hero->level + BARE_HANDS)) {
        weapon = 2 * hero->level + BARE_HANDS;
    }
    dealt = slain = 0;
    for (swings = swings > MOST_SWINGS ? MOST_SWINGS : swings; swings && group->count; --swings) {
        if (group->bound ||
            hit_lands(world.hit_chance + hero->skill[ATTACK] / 2 + hero->aim - group->kind.guard)) {
            damage = roll(1, weapon) + hero->ability[STRENGTH] / 4 + might - 2 - group->kind.armour;
            if (damage < 1) {
                damage = 1;
            }
            dealt += damage;
            wound_foe(damage);
        }
    }
    if (dealt) {
        tell_outcome("%h deals %m");
    } else {
        say("%h misses");
    }
}

/* Each that is struck may resist, for half the harm. */
static void harm(void)
{
    byte left, before;
    word damage, hits;

    dealt = slain = 0;
    for (left = spell.target == AT_FOE ? 1 : group->count; left; --left) {
        damage = roll(spell.dice, spell.sides);
        if (chance(group->kind.resistance)) {
            damage /= 2;
        }
        dealt += damage;
        before = group->count;
        wound_foe(damage);
        if (group->count == before && spell.target != AT_FOE) {
            /* It goes to the back, so that the next is struck. */
            hits = group->hits[0];
            memmove(group->hits, group->hits + 1, sizeof group->hits - sizeof(word));
            group->hits[before - 1] = hits;
        }
    }
    tell_outcome("It deals %m");
}

static void afflict(void)
{
    name_foes(group->count);
    if (spell.effect == HARM) {
        harm();
    } else if (chance(group->kind.resistance)) {
        say("It fails on the %w.");
    } else if (spell.effect == SCARE) {
        for (slain = 0; group->count && slain < spell_power;) {
            remove_foe();
        }
        name_foes(slain);
        say("It puts %n %w to flight.");
    } else if (spell.effect == CONFUSE) {
        group->confusion = raised(group->confusion, spell_power);
        say("It muddles the %w.");
    } else if (spell.effect == WEAKEN) {
        group->weakness = raised(group->weakness, spell_power);
        say("It weakens the %w.");
    } else {
        group->bound = raised(0, spell_power);
        say("It holds the %w fast.");
    }
    show_groups();
}

/* A blessing does not add to itself: the strongest counts. */
static void bless(byte *blessing, const char *format)
{
    if (*blessing < spell_power) {
        *blessing = raised(0, spell_power);
    }
    say(format);
}

/* The one that has just been cast or read. */
void work_spell(void)
{
    switch (spell.effect) {
    case BY_SCRIPT: return;
    case HASTEN: bless(&haste, "The party quickens."); return;
    case STRENGTHEN: bless(&might, "The party grows strong."); return;
    case PROTECT: bless(&protection, "The party is warded."); return;
    }
    if (spell.target != AT_ALL_FOES) {
        afflict();
        return;
    }
    for (group = groups; group != groups + MOST_GROUPS; ++group) {
        if (group->count) {
            afflict();
            pause();
        }
    }
}
