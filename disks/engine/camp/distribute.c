/* Handing items over, selling them and throwing them away. */

#include "camp.h"

#define MOST_STOCK 99

/* Returns whether the item has left the hero. */
static bool part_with(byte slot)
{
    word ware;
    byte uses;
    byte *stock;
    word price;
    char key;

    load_item(ware = item_in(slot));
    uses = hero->uses[slot];
    say("The %t:\n\n[1]-[6] hand it over");
    if (item.is_kept) {
        phrase = "123456";
    } else if (place.kind == TOWN_PLACE && ware <= LAST_ITEM) {
        question.number = ware;
        amount = price = rule(SELL);
        say("[S]ell for %m gold");
        phrase = "123456S";
    } else {
        say("[T]hrow it away");
        phrase = "123456T";
    }
    show_keys("[Esc] back");
    key = ask_key(phrase);
    if (key == 'S') {
        stock = here + ware;
        if (*stock < MOST_STOCK) {
            ++*stock;
        }
        earn(price, 0);
        play(COINS_TUNE);
    }
    if (key == 'S' || key == 'T') {
        return true;
    }
    if (!select_by_key(key) || hero == highlighted) {
        return false;
    }
    if (!add_item(ware)) {
        report("\n%h's pack is full.");
        return false;
    }
    hero->uses[pack_count() - 1] = uses;
    return true;
}

/* The selected hero's. */
void distribute(void)
{
    byte slot;
    bool has_gone;

    highlighted = hero;
    for (;;) {
        clear();
        say("%h carries:");
        if ((slot = pick_item()) == NONE) {
            return;
        }
        clear();
        has_gone = part_with(slot);
        hero = highlighted;
        if (has_gone) {
            remove_item(slot);
        }
    }
}
