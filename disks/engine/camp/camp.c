/* Casting and using, outside a fight. */

#include "camp.h"

static void act(const char *question, bool (*action)(void))
{
    while (clear(), ask_hero(question)) {
        highlighted = hero;
        if (!hero->hits) {
            report("%h is dead.");
        } else if (action() && unread_lines) {
            wait();
        }
        highlighted = 0;
        if (has_moved || must_leave()) {
            return;
        }
    }
}

byte run_camp(void)
{
    if (errand == VIEW) {
        show_sheets();
        return 0;
    }
    use_pane();
    has_moved = false;
    if (errand == CAST) {
        act("Who casts?", cast_spell);
    } else if (errand == USE) {
        act("Who uses an item?", use_item);
    } else if (errand == SELL_SOME) {
        distribute();
    } else {
        while (clear(), ask_hero("Whose items?")) {
            distribute();
        }
        highlighted = 0;
    }
    return 0;
}
