/* What the heroes carry. */

#include "engine.h"

Item item;
/* The power of the selected hero's best of each kind, and its place in the pack. */
byte gear[SHIELD + 1], gear_slot[SHIELD + 1];

/* Its name goes to `label`. */
void load_item(byte number)
{
    seek(ITEMS + number);
    read(&item, sizeof item);
    read_text(label);
}

/* The loaded item, by the selected hero. */
bool is_usable(void)
{
    return hero->ability[STRENGTH] >= item.strength && (item.classes >> hero->class & 1);
}

static byte slot_of(byte number)
{
    byte slot;

    for (slot = 0; slot != PACK_SIZE && hero->item[slot] != number; ++slot) {
    }
    return slot;
}

byte pack_count(void)
{
    return slot_of(0);
}

void remove_item(byte slot)
{
    memmove(hero->item + slot, hero->item + slot + 1, PACK_SIZE - slot);
}

/* Selects its bearer, who is the selected hero if that one has it. */
bool find_item(byte number)
{
    Hero *selected;

    if (slot_of(number) != PACK_SIZE) {
        return true;
    }
    selected = hero;
    for_each_member() {
        if (slot_of(number) != PACK_SIZE) {
            return true;
        }
    }
    hero = selected;
    return false;
}

bool take_item(byte number)
{
    if (!find_item(number)) {
        return false;
    }
    remove_item(slot_of(number));
    return true;
}

bool add_item(byte number)
{
    byte slot;

    if ((slot = pack_count()) == PACK_SIZE) {
        return false;
    }
    hero->item[slot] = number;
    return true;
}

/* To the selected hero, or to the first with room. With none, it offers to make some. */
bool give_item(byte number)
{
    byte slot;

    for (;;) {
        if (pack_count() == PACK_SIZE) {
            find_item(0);
        }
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
            load_item(hero->item[slot]);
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
    load_item(hero->item[slot]);
    say("%t");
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

    memset(gear, 0, sizeof gear);
    memset(gear_slot, NONE, sizeof gear_slot);
    for (slot = 0; hero->item[slot]; ++slot) {
        load_item(hero->item[slot]);
        if (item.power > gear[item.kind] && is_usable()) {
            gear[item.kind] = item.power;
            gear_slot[item.kind] = slot;
        }
    }
}
