/* The course of a fight. */

#include "fight.h"

#define LOG_ROW 5

static bool all_attack, has_fled;

static void muster(void)
{
    byte at, foe;

    memset(groups, 0, sizeof groups);
    for (at = 0; at != encounter.groups; ++at) {
        group = &groups[at];
        seek(MONSTERS + encounter.monster[at]);
        read(&group->kind, sizeof group->kind);
        read_text(group->name);
        read_text(group->plural);
        group->count = encounter.count[at];
        for (foe = 0; foe != group->count; ++foe) {
            group->hits[foe] = group->kind.hits - random(group->kind.hits / 4 + 1);
        }
    }
    gold_won = experience_won = loot = target = haste = might = protection = 0;
    has_fled = false;

    use_pane();
    window.top = LOG_ROW;
    clear();
    say("To arms!");
    show_caption("");
    show_keys("");
    show_groups();
    for (at = 0; at != game.party_size; ++at) {
        select_fighter(at);
        choose_gear();
        gear[ARMOUR] = raised(gear[ARMOUR], hero->armour);
        memcpy(stance->gear, gear, sizeof gear);
        stance->is_parrying = false;
    }
}

static bool goes_on(void)
{
    return !has_fled && !has_moved && count_living() && has_foes();
}

static void aim_at_next(byte step)
{
    do {
        target = (target + step) % MOST_GROUPS;
    } while (!groups[target].count);
    show_groups();
}

/* Returns whether the hero has acted. */
static bool take_order(void)
{
    bool has_acted;
    char key;

    show_keys("[A]ttack  [C]ast  [U]se  [P]arry  [R]un%40>\n[E]veryone attacks  { } aim");
    key = read_key();
    switch (key) {
    case 'E':
        all_attack = true;
        /* Falls through. */
    case 'A':
        attack();
        return true;
    case 'P':
        stance->is_parrying = true;
        say("%h parries");
        return true;
    case 'R':
        has_fled = chance(world.run_chance + hero->ability[LUCK]);
        say(has_fled ? "You get away." : "%h finds no way out.");
        return true;
    case LEFT: aim_at_next(MOST_GROUPS - 1); break;
    case RIGHT: aim_at_next(1); break;
    case 'C':
    case 'U':
        clear();
        has_acted = key == 'C' ? cast_spell() : use_item();
        if (has_acted) {
            has_foes();
            work_spell();
        }
        return has_acted;
    }
    return false;
}

static void let_party_act(void)
{
    byte member;

    all_attack = false;
    for (member = 0; member != game.party_size && goes_on(); ++member) {
        select_fighter(member);
        stance->is_parrying = false;
        if (!hero->hits) {
            continue;
        }
        highlighted = hero;
        if (all_attack) {
            attack();
        } else {
            while (!take_order()) {
                select_fighter(member);
                has_foes();
            }
        }
        if (all_attack || member == (byte)(game.party_size - 1)) {
            show_keys("Any key hurries.");
            pause();
        }
    }
    highlighted = 0;
}

/* Before the party's turn only the quick act, and after it the rest. */
static void let_monsters_act(bool is_early)
{
    byte at;

    for (at = 0; at != MOST_GROUPS && goes_on(); ++at) {
        group = &groups[at];
        if (is_early) {
            group->has_acted = false;
        }
        if (group->count && !group->has_acted && (!is_early || chance(group->kind.speed))) {
            let_group_act();
        }
    }
}

static void take_spoils(void)
{
    number = gold_won;
    amount = experience_won;
    say(gold_won ? "\n[Victory!] You gain %m experience and %n gold."
                 : "\n[Victory!] You gain %m experience.");
    earn(gold_won, experience_won);
    if (loot) {
        select_any_living();
        give_item(loot);
    }
    play(VICTORY_TUNE);
}

/* Returns whether the party has won. */
byte run_fight(void)
{
    bool has_won, had_moved;

    had_moved = has_moved;
    has_moved = false;
    now.in_fight = true;
    muster();
    while (goes_on()) {
        let_monsters_act(true);
        let_party_act();
        let_monsters_act(false);
    }
    now.in_fight = false;
    has_won = !has_foes();
    if (has_won) {
        take_spoils();
    }
    wait();
    use_pane();
    has_moved |= had_moved;
    return has_won;
}
