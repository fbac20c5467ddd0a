/* Buying. Selling is the camp's, since it can be done from anywhere in town. */

#include "town.h"

/* A price takes BASIC a twentieth of a second, so each is worked out once in a visit. */
#define prices ((word *)scene)
#define stock here

void forget_prices(void)
{
    memset(prices, 0, sizeof(word) * (LAST_ITEM + 1));
}

static word price_of(byte number)
{
    if (!prices[number]) {
        question.number = number;
        prices[number] = rule(BUY);
    }
    return prices[number];
}

static void describe_ware(byte ware)
{
    static const char *const kinds[] = {"", "Damage", "Armour", "Shield"};

    number = price_of(ware);
    load_item(ware);
    write("%t%18>");
    if (item.kind) {
        phrase = kinds[item.kind];
        amount = item.power;
        write(!is_usable() ? "unfit" : item.power > gear[item.kind] ? "%w%3m+" : "%w%3m");
    }
    amount = stock[ware];
    say("%28>%6n%4m");
}

static byte ask_quantity(byte most)
{
    const char *digit;
    byte quantity;

    amount = most;
    if (most == 1 || item.kind) {
        say("Buy it?");
        return confirm();
    }
    say("How many, up to %m? Return alone buys one.");
    if (!read_line(1)) {
        return 0;
    }
    digit = typed;
    quantity = *digit ? *digit - '0' : 1;
    return quantity > 9 ? 0 : quantity > most ? most : quantity;
}

static void buy(byte ware)
{
    word price, affordable;
    byte most, quantity;

    number = price = price_of(ware);
    load_item(ware);
    say("The %t costs %n gold.\n");
    most = world.pack_size - pack_count();
    if (!most) {
        report("%h's pack is full.");
        return;
    }
    affordable = price ? sum(hero->gold, now.gold) / price : world.pack_size;
    if (!affordable) {
        report("That is more than %h's purse and the party's gold together.");
        return;
    }
    if (item.kind && !is_usable()) {
        amount = item.strength;
        say(hero->ability[STRENGTH] < item.strength ? "It needs a strength of %m, which %h lacks."
                                                    : "It is not for one of %h's calling.");
    }
    if (most > affordable) {
        most = affordable;
    }
    if (most > stock[ware]) {
        most = stock[ware];
    }
    quantity = ask_quantity(most);
    if (quantity) {
        play(COINS_TUNE);
    }
    for (; quantity; --quantity) {
        pay(price);
        add_item(ware);
        --stock[ware];
    }
}

static void browse(void)
{
    byte ware;

    for (;;) {
        use_wide_pane();
        number = sum(hero->gold, now.gold);
        say("%h can spend %n%29>Price No.");
        choose_gear();
        for (ware = 1; ware <= LAST_ITEM; ++ware) {
            if (stock[ware]) {
                offer(ware);
            }
        }
        if ((ware = pick(describe_ware)) == NONE) {
            return;
        }
        buy(ware);
    }
}

void visit_armory(void)
{
    char key;

    do {
        highlighted = hero;
        enter_house(world.pictures[ARMORY_PICTURE], "   The armory");
        number = hero->gold;
        say("%h steps up to the counter, with a purse of %n.\n\n[B]uy\n[S]ell\n\n"
            "A + in the list marks what beats %h's own gear.");
        show_keys("[1]-[6] another shopper%40>\n[Esc] back");
        key = ask_key("BS123456");
        if (key == 'B') {
            browse();
        } else if (key == 'S') {
            errand = SELL_SOME;
            run_overlay(CAMP_OVERLAY);
        } else {
            select_by_key(key);
        }
    } while (key != ESCAPE);
    highlighted = 0;
}
