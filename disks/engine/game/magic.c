/* Casting spells and using items, wherever the party is. A spell that acts on a fight itself is
 * left loaded, for the fight to carry out. */

#include "engine.h"

Spell spell;
word spell_power;

/* Its name goes to `label`, and the cursor is left at what it does. */
void load_spell(byte number)
{
    seek(SPELLS + number);
    read(&spell, sizeof spell);
    read_text(label);
}

bool knows(byte number)
{
    return hero->spells[number >> 3] >> (number & 7) & 1;
}

/* BASIC is slow, so each answer is kept. */
byte spell_points(byte number)
{
    static byte known[LAST_SPELL + 1];

    if (!known[number]) {
        load_spell(question.number = number);
        known[number] = spell.cost ? spell.cost : rule(SPELL_POINTS);
    }
    return known[number];
}

static bool works_here(void)
{
    return spell.where & (now.in_fight ? IN_FIGHT : place.kind == TOWN_PLACE ? IN_TOWN : IN_MAZE);
}

static void describe_spell(byte number)
{
    amount = spell_points(number);
    load_spell(number);
    say("%t%18>%3m");
}

/* Asks for the loaded spell's target, if it needs one. */
static bool aim(void)
{
    /* 2 lets the spells work that are not marked, and 3 those that are. */
    if (now.muted && now.muted != 2 + spell.is_marked && (now.in_fight || place.kind != TOWN_PLACE)) {
        report(now.muted == 1 ? "Magic is dead here." : "That spell is dead here.");
        return false;
    }
    return spell.target != AT_HERO || game.party_size == 1 || ask_hero("On whom?");
}

static void release(void)
{
    play(SPELL_TUNE);
    spell_power = roll(spell.dice, spell.sides);
    if (spell.effect == BY_SCRIPT || !now.in_fight) {
        run_script_with(spell.script, spell_power, 0);
        spell.effect = BY_SCRIPT;
    }
}

/* The selected hero does. Returns whether that took a turn. */
bool cast_spell(void)
{
    Hero *caster, *target;
    byte number, points;

    caster = hero;
    leave_map();
    say("Spell%16>Magic");
    for (number = 1; number <= LAST_SPELL; ++number) {
        if (knows(number) && (load_spell(number), works_here())) {
            offer(number);
        }
    }
    number = pick(describe_spell);
    clear();
    if (number == NONE) {
        return false;
    }
    points = spell_points(number);
    if (hero->magic < points) {
        report("%h has too little magic.");
        return false;
    }
    load_spell(number);
    if (!aim()) {
        return false;
    }
    target = hero;
    hero = caster;
    hero->magic -= points;
    hero->has_cast = true;
    say("%h casts %t.");
    hero = target;
    release();
    return true;
}

#pragma static-locals(push, off)

/* A script that says `back` has done nothing. That is no concern of the square's script. */
static bool run_item_script(word script, byte slot)
{
    bool was_backed_off = has_backed_off;

    has_backed_off = false;
    run_script_with(script, item_in(slot), slot + 1);
    slot = !has_backed_off;
    has_backed_off = was_backed_off;
    return slot;
}

#pragma static-locals(pop)

/* The same. An item's script decides whether it is used up, and one with only a spell always is. */
bool use_slot(byte slot)
{
    Hero *user, *target;
    byte number;

    user = hero;
    spell.effect = BY_SCRIPT;
    load_item(item_in(slot));
    if ((number = item.spell) == 0) {
        if (item.script) {
            return run_item_script(item.script, slot);
        }
        report(item.kind ? "Heroes put on the best gear that they can use, unasked."
                         : "The %t is of no use, but to sell.");
        return false;
    }
    load_spell(number);
    if (!works_here()) {
        report("%t does not work here.");
        return false;
    }
    if (!aim()) {
        return false;
    }
    target = hero;
    hero = user;
    if (!item.script) {
        remove_item(slot);
        say("%h reads %t.");
    } else if (!run_item_script(item.script, slot)) {
        return false;
    }
    load_spell(number);
    hero = target;
    release();
    return true;
}

bool use_item(void)
{
    byte slot;

    return (slot = pick_item()) != NONE && use_slot(slot);
}
