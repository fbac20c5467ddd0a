/* The bank, which divides the party's gold and experience by shares. */

#include "town.h"

#define MOST_EXPERIENCE 8388608

/* What rounding leaves of the gold, and what a purse cannot hold, stays in the pot. */
void divide_earnings(void)
{
    word gold, before;

    if (!now.gold && !now.experience) {
        return;
    }
    question.shares = 0;
    for_each_member() {
        question.shares += hero->share;
    }
    gold = now.gold;
    say("%10> Gold  Exp.");
    for_each_member() {
        question.share = hero->share;
        question.earned = gold;
        before = hero->gold;
        hero->gold = sum(before, rule(GOLD_SHARE));
        amount = hero->gold - before;
        now.gold -= amount < now.gold ? amount : now.gold;

        question.earned = now.experience;
        rule(EXPERIENCE_SHARE);
        hero->experience += number = answer;
        if (hero->experience > MOST_EXPERIENCE) {
            hero->experience = MOST_EXPERIENCE;
        }
        say("%h%10>%5m%6n");
    }
    now.experience = 0;
    say("");
    play(COINS_TUNE);
}

static void withdraw(void)
{
    word before;

    for_each_member() {
        before = now.gold;
        earn(hero->gold, 0);
        hero->gold -= now.gold - before;
    }
    play(COINS_TUNE);
}

void visit_bank(void)
{
    char key;

    do {
        enter_house(world.pictures[BANK_PICTURE], "    The bank");
        say("%8>Shares   Gold");
        for_each_member() {
            amount = hero->share;
            number = hero->gold;
            say("%h%11>%3m%7n");
        }
        say("\n[D]eposit: divide the loot by shares\n[W]ithdraw: pool all the gold");
        show_keys("[1]-[6] change a hero's shares%40>\n[Esc] back");
        key = ask_key("DW123456");
        if (key == 'D') {
            clear();
            phrase = now.gold || now.experience ? "" : "There is no loot.";
            divide_earnings();
            report("%w");
        } else if (key == 'W') {
            withdraw();
        } else if (select_by_key(key)) {
            hero->share = hero->share % 3 + 1;
        }
    } while (key != ESCAPE);
}
