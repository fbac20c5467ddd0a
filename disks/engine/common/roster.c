/* Who is on the roster, and who in the party. */

#include "script.h"

/* The selected hero's place in the party, or the party's size. */
byte member_number(void)
{
    byte member;

    for (member = 0; member != game.party_size && hero != &game.roster[game.party[member]];) {
        ++member;
    }
    return member;
}

bool join_party(void)
{
    if (game.party_size == PARTY_SIZE || member_number() != game.party_size) {
        return false;
    }
    game.party[game.party_size] = hero - game.roster;
    ++game.party_size;
    forget_party_panel();
    return true;
}

void leave_party(void)
{
    byte member;

    if ((member = member_number()) != game.party_size) {
        --game.party_size;
        memmove(game.party + member, game.party + member + 1, game.party_size - member);
        forget_party_panel();
    }
}

/* Selects a place on the roster that nobody has. */
bool find_free_seat(void)
{
    for (hero = game.roster; hero->name[0];) {
        if (++hero == game.roster + ROSTER_SIZE) {
            select_member(0);
            return false;
        }
    }
    return true;
}

/* As was typed. Whatever the Caps Lock says, each word of a name begins with its only capital. */
void name_hero(void)
{
    register char *letter;
    bool is_first;

    is_first = true;
    for (letter = strncpy(hero->name, typed, LONGEST_NAME); *letter; ++letter) {
        if ((byte)((*letter | 32) - 'a') < 26) {
            *letter = is_first ? *letter & ~32 : *letter | 32;
        }
        is_first = *letter == ' ' || *letter == '-';
    }
}

void perform_on_roster(void)
{
    if (opcode == OP_ROSTER) {
        hero = &game.roster[a % ROSTER_SIZE];
        a = a < ROSTER_SIZE && hero->name[0];
    } else if (opcode == OP_SEAT) {
        a = hero - game.roster;
    } else if (opcode == OP_ENLIST) {
        b = a;
        if ((a = b && find_free_seat()) != 0) {
            seek(b);
            read(hero, sizeof *hero);
        }
    } else if (opcode == OP_RENAME) {
        if (typed[0]) {
            name_hero();
        }
    } else if (now.in_fight) {
        /* A fight knows its heroes by their places. */
        a = 0;
    } else if (opcode == OP_JOIN) {
        a = hero->name[0] && join_party();
    } else {
        leave_party();
        if (opcode == OP_PURGE) {
            memset(hero, 0, sizeof *hero);
        }
    }
}
