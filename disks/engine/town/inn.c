/* The inn. */

#include "town.h"

void visit_inn(void)
{
    byte maximum;

    enter_house(world.pictures[INN_PICTURE], "    The inn");
    say("You sleep soundly, and wake restored.");
    for_each_living() {
        if (hero->has_cast) {
            hero->has_cast = false;
            question.maximum = maximum = hero->max_magic;
            hero->max_magic = rule(INN);
            if (hero->max_magic != maximum) {
                say("%h's magic grows.");
            }
        }
        hero->hits = hero->max_hits;
        hero->magic = hero->max_magic;
        hero->poisoned = false;
    }
    if (place.is.town.inn_script) {
        say("");
        run_script(place.is.town.inn_script);
    }
    wait();
}
