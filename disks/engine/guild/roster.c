/* The guild's hall, and its roster of heroes. */

#include "guild.h"

#define NO_MEMBER game.party_size

static void describe_hero(byte at)
{
    hero = &game.roster[at];
    phrase = race_names[hero->race];
    write("%h%13>%w%24>");
    phrase = class_names[hero->class];
    amount = hero->level;
    write("%w%31>%3m");
    say(!hero->hits ? " RIP" : member_number() != NO_MEMBER ? "  in" : "");
}

static bool pick_hero(const char *heading, bool only_idle)
{
    byte at;

    use_wide_pane();
    say(heading);
    for (at = 0; at != ROSTER_SIZE; ++at) {
        hero = &game.roster[at];
        if (hero->name[0] && !(only_idle && member_number() != NO_MEMBER)) {
            offer(at);
        }
    }
    if ((at = pick(describe_hero)) == NONE) {
        return false;
    }
    hero = &game.roster[at];
    return true;
}

/* Without such an item the world could not be won. */
static bool bears_what_is_kept(void)
{
    byte slot;

    for (slot = 0; item_in(slot); ++slot) {
        load_item(item_in(slot));
        if (item.is_kept) {
            report("%h must first hand the %t to another.");
            return true;
        }
    }
    return false;
}

static void purge(void)
{
    if (!pick_hero("Who is to be struck off?", false) || bears_what_is_kept()) {
        return;
    }
    say("%h and all that %h owns will be gone for good. Go on?");
    if (confirm()) {
        leave_party();
        memset(hero, 0, sizeof *hero);
    }
}

static void obey(char key)
{
    use_pane();
    switch (key) {
    case 'T': offer_training(); return;
    case 'S': offer_spells(); return;
    case 'L':
        while (pick_hero("The roster", false)) {
            errand = VIEW;
            run_overlay(CAMP_OVERLAY);
        }
        return;
    case 'N': create_hero(); break;
    case 'P': purge(); break;
    case 'A':
        if (game.party_size == PARTY_SIZE) {
            report("The party is full. Drop someone first.");
        } else if (pick_hero("Who joins the party?", true)) {
            join_party();
        }
        break;
    case 'D':
        if (ask_hero("Who stays at the guild?") && !bears_what_is_kept()) {
            leave_party();
        }
        break;
    case 'R':
        if (pick_hero("Who is to be renamed?", false)) {
            ask_name();
        }
    }
    forget_party_panel();
}

byte run_guild(void)
{
    char key;

    for (;;) {
        use_pane();
        show_caption("   The guild");
        say("[T]rain\n[S]pells\n\n[N]ew hero\n[A]dd to the party\n[D]rop from the party\n"
            "[L]ist the roster\n[R]ename\n[P]urge\n\n"
            "The first three of the party take most blows.");
        show_keys("[Esc] back");
        if ((key = ask_key("TSNADLRP")) == ESCAPE) {
            return 0;
        }
        obey(key);
    }
}
