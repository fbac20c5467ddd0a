/* What the heroes carry. */

#include "engine.h"

/* The power of the selected hero's best of each kind, and its place in the pack. */
byte gear[SHIELD + 1], gear_slot[SHIELD + 1];

/* The loaded item, by the selected hero. */
bool is_usable(void)
{
    return hero->ability[STRENGTH] >= item.strength && (item.classes >> hero->class & 1);
}

/* NONE if the selected hero lacks it. Zero stands for room. */
byte slot_of(word number)
{
    byte slot;

    for (slot = 0; slot != world.pack_size; ++slot) {
        if (item_in(slot) == number) {
            return slot;
        }
    }
    return NONE;
}

byte pack_count(void)
{
    byte slot;

    return (slot = slot_of(0)) == NONE ? world.pack_size : slot;
}

/* By one that is new, or with zero by none. */
void replace_item(byte slot, word number)
{
    register byte *at = hero->item + slot;

    if (is_item(number)) {
        load_item(number);
        at[0] = number;
        at[PACK_ROOM] = number >> 8;
        at[2 * PACK_ROOM] = item.uses;
        return;
    }
    for (; slot != PACK_ROOM - 1; ++slot, ++at) {
        at[0] = at[1];
        at[PACK_ROOM] = at[PACK_ROOM + 1];
        at[2 * PACK_ROOM] = at[2 * PACK_ROOM + 1];
    }
}

/* Selects its bearer, who is the selected hero if that one has it. */
bool find_item(word number)
{
    Hero *selected;

    if (slot_of(number) != NONE) {
        return true;
    }
    selected = hero;
    for_each_member() {
        if (slot_of(number) != NONE) {
            return true;
        }
    }
    hero = selected;
    return false;
}

bool take_item(word number)
{
    if (!find_item(number)) {
        return false;
    }
    remove_item(slot_of(number));
    return true;
}

bool add_item(word number)
{
    byte slot;

    if ((slot = slot_of(0)) == NONE) {
        return false;
    }
    replace_item(slot, number);
    return true;
}

/* To the selected hero, or to the first with room. With none, it offers to make some. */
bool give_item(word number)
{
    byte slot;

    for (;;) {
        find_item(0);
        load_item(number);
        if (add_item(number)) {
            say("%h takes the %t.");
            return true;
        }
        say("Nobody has room for the %t.");
        if (!ask_hero("Who drops something for it?")) {
            return false;
        }
        if ((slot = pick_item()) != NONE) {
            load_item(item_in(slot));
            if (item.is_kept) {
                say("The %t must be kept.");
            } else {
                remove_item(slot);
            }
        }
    }
}

static void describe_slot(byte slot)
{
    load_item(item_in(slot));
    amount = hero->uses[slot];
    say(item.shows_uses && amount != NONE ? "%t %m" : "%t");
}

/* Returns a place in the pack, or NONE. */
byte pick_item(void)
{
    byte count;

    for (count = pack_count(); choice_count != count;) {
        offer(choice_count);
    }
    return pick(describe_slot);
}

/* Heroes wield and wear the best that they can. */
void choose_gear(void)
{
    byte slot;
    bool needs_both_hands;

    memset(gear, 0, sizeof gear);
    memset(gear_slot, NONE, sizeof gear_slot);
    needs_both_hands = false;
    for (slot = 0; item_in(slot); ++slot) {
        load_item(item_in(slot));
        if (item.power > gear[item.kind] && is_usable()) {
            gear[item.kind] = item.power;
            gear_slot[item.kind] = slot;
            if (item.kind == WEAPON) {
                needs_both_hands = item.needs_both_hands;
            }
        }
    }
    if (needs_both_hands) {
        gear[SHIELD] = 0;
        gear_slot[SHIELD] = NONE;
    }
}
