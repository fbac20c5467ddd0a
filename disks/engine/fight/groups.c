/* The monsters of a fight, and the list of them above its log. */

#include "fight.h"

Group groups[MOST_GROUPS];
Group *group;
byte target;
word gold_won, experience_won;
byte loot, slain;

/* Into `phrase`, with their count in `number`. */
void name_foes(byte count)
{
    number = count;
    phrase = count == 1 ? group->name : group->plural;
}

/* Moves the party's aim on from a group that is gone, and selects its target. */
bool has_foes(void)
{
    byte tries;

    for (tries = 0; tries != MOST_GROUPS; ++tries) {
        group = &groups[target];
        if (group->count) {
            return true;
        }
        target = (target + 1) % MOST_GROUPS;
    }
    return false;
}

void show_groups(void)
{
    Window log;
    Group *selected;
    byte at, lines;

    selected = group;
    lines = unread_lines;
    memcpy(&log, &window, sizeof log);
    if (has_foes()) {
        show_picture(group->kind.picture);
    }
    for (at = 0; at != MOST_GROUPS; ++at) {
        group = &groups[at];
        window.row = 1 + at;
        window.column = window.left;
        if (group->count) {
            name_foes(group->count);
            print(at == target ? "}%n [%w]" : " %n %w");
            if (group->bound) {
                print(" zz");
            }
        }
        fill_to(window.right);
    }
    memcpy(&window, &log, sizeof log);
    unread_lines = lines;
    group = selected;
}

/* It stops at 255. */
byte raised(byte value, word by)
{
    by += value;
    return by > 255 ? 255 : by;
}

/* No blow is sure to land, or to miss. */
bool hit_lands(int odds)
{
    return chance(odds < 5 ? 5 : odds > 95 ? 95 : odds);
}

/* The group's foremost leaves the fight. */
void remove_foe(void)
{
    --group->count;
    memmove(group->hits, group->hits + 1, sizeof group->hits - sizeof(word));
    experience_won = sum(experience_won, group->kind.experience);
    ++slain;
}

void wound_foe(word damage)
{
    if (group->hits[0] > damage) {
        group->hits[0] -= damage;
        return;
    }
    remove_foe();
    gold_won = sum(gold_won, group->kind.gold / 2 + random(group->kind.gold + 1));
    if (chance(group->kind.loot_chance)) {
        loot = group->kind.loot[random(sizeof group->kind.loot)];
    }
}
