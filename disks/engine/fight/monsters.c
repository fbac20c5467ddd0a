/* The monsters' blows. */

#include "fight.h"

#define FRONT_RANK 3

static void choose_victim(void)
{
    byte member;

    do {
        member = random(game.party_size);
        select_fighter(member);
    } while (!hero->hits || (member >= FRONT_RANK && random(world.front_odds)));
}

static void strike(void)
{
    byte blows, landed;
    int odds, damage;
    word total;

    odds = group->kind.skill - group->confusion - 2 * stance->gear[SHIELD] -
           (stance->is_parrying ? hero->skill[PARRY] : hero->skill[PARRY] / 2);
    total = landed = 0;
    for (blows = group->kind.attacks; blows; --blows) {
        if (hit_lands(odds)) {
            damage = roll(1, group->kind.damage) - group->weakness -
                     random(stance->gear[ARMOUR] + protection + 1);
            total += damage < 1 ? 1 : damage;
            ++landed;
        }
    }
    if (!landed) {
        say(" %h dodges");
        return;
    }
    amount = total;
    say(" %h takes %m");
    hurt(total);
    play(HURT_TUNE);
}

/* Only the foremost of a group reach the party. */
void let_group_act(void)
{
    byte left;

    group->has_acted = true;
    if (group->bound) {
        --group->bound;
        show_groups();
        return;
    }
    name_foes(group->count);
    say("The %w:");
    left = group->count < world.reach ? group->count : world.reach;
    for (; left && count_living() && !has_moved; --left) {
        choose_victim();
        if (chance(group->kind.script_chance)) {
            run_script(group->kind.script);
        } else {
            strike();
        }
        pause();
    }
}
