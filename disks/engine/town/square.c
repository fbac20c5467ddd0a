/* The town's square, from which its houses are reached. */

#include "town.h"

/* A house that the world has no picture of is shown by the town's. */
void enter_house(word picture, const char *name)
{
    use_pane();
    show_caption(name);
    show_picture(picture ? picture : place.art);
}

static void show_square(void)
{
    use_pane();
    say("[A]rmory  [G]uild\n[M]ystic  [I]nn\n[B]ank\n\n[C]ast a spell\n[U]se an item\n"
        "[D]istribute and sell\n[S]ave the game\n[L]eave town\n");
    if (!game.party_size) {
        say("The guild has heroes to add to the party.");
    } else if (now.experience) {
        say("Share your loot at the bank, then train at the guild.");
    }
    show_caption("");
    show_keys("Press an underlined letter%40>\n[1]-[6] look at a hero");
    show_picture(place.art);
}

static void leave(void)
{
    use_pane();
    has_moved = false;
    run_script(place.is.town.leave_script);
    if (game.has_arrived) {
        clear();
        save_game();
    } else if (unread_lines) {
        wait();
    }
}

static void obey(char key)
{
    if (key == 'G') {
        enter_house(world.pictures[GUILD_PICTURE], "   The guild");
        run_overlay(GUILD_OVERLAY);
        return;
    }
    if (!game.party_size) {
        return;
    }
    select_member(0);
    switch (key) {
    case 'A': visit_armory(); break;
    case 'B': visit_bank(); break;
    case 'I': visit_inn(); break;
    case 'M': visit_mystic(); break;
    case 'L': leave(); break;
    case 'S':
        use_pane();
        divide_earnings();
        if (save_game()) {
            wait();
        }
        break;
    default: camp_by_key(key);
    }
}

byte run_town(void)
{
    now.town = now.place;
    now.light = now.dizzy = now.muted = 0;
    question.index = place.is.town.index;
    forget_prices();
    show_picture(place.art);
    warm_place();
    warm_overlay(GUILD_OVERLAY);
    warm_overlay(CAMP_OVERLAY);
    arrive();
    if (unread_lines) {
        wait();
    }
    while (!must_leave()) {
        show_square();
        obey(ask_key("AGMIBCUDSL123456"));
    }
    return 0;
}
