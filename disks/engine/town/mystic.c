/* The mystic, who ranks the party. What is said of each rank is the world's. */

#include "town.h"

void visit_mystic(void)
{
    byte score, rank;

    enter_house(world.pictures[MYSTIC_PICTURE], "   The mystic");
    question.best = 0;
    for_each_member() {
        if (hero->score > question.best) {
            question.best = hero->score;
        }
    }
    rank = rule(MYSTIC);
    score = rule(PARTY_SCORE);
    for_each_member() {
        if (hero->score < score) {
            hero->score = score;
        }
    }
    run_script_with(MYSTIC_SCRIPT, rank, score);
    if (unread_lines) {
        wait();
    }
}
