/* The opcodes that talk to the player, or act on the party. */

#include "script.h"

/* What the text of OP_SAID begins with. */
enum { ANYWHERE = '?', AT_START = '<' };
#define LONGEST_ANSWER 18

/* `text` is in upper case. Unless it says otherwise, it must be all that was typed. */
static bool was_said(void)
{
    register char *letter;

    for (letter = typed; *letter; ++letter) {
        if ((byte)(*letter - 'a') < 26) {
            *letter -= 32;
        }
    }
    letter = text[1] ? strstr(typed, text + 1) : typed;
    return text[0] == ANYWHERE ? letter != 0
                               : letter == typed && (text[0] == AT_START || !typed[strlen(text + 1)]);
}

static void choose(void)
{
    char key;

    amount = a;
    show_keys("[1]-[%m] choose  [Esc] back");
    do {
        key = read_key();
        b = (byte)(key - '0');
    } while (key != ESCAPE && (!b || b > a));
    a = key == ESCAPE ? 0 : b;
}

static void select_best(void)
{
    Hero *best;
    byte value;

    best = hero;
    b = 0;
    for_each_living() {
        if ((value = ((byte *)hero)[a]) >= b) {
            b = value;
            best = hero;
        }
    }
    hero = best;
    a = b;
}

static void add_group(void)
{
    if (b && a < world.monster_count && encounter.groups != MOST_GROUPS) {
        encounter.monster[encounter.groups] = a;
        encounter.count[encounter.groups] = b > MOST_IN_GROUP ? MOST_IN_GROUP : b;
        ++encounter.groups;
    }
}

static void add_wanderers(void)
{
    const byte *kind;

    if (place.kind != MAZE_PLACE || !place.is.maze.kinds) {
        return;
    }
    do {
        kind = &place.is.maze.wandering[random(place.is.maze.kinds)].monster;
        a = kind[0];
        b = roll(1, kind[1]);
        add_group();
    } while (encounter.groups != MOST_GROUPS && chance(40));
}

static bool fight(void)
{
    bool has_won;

    has_won = true;
    if (encounter.groups && !now.in_fight && game.party_size) {
        if (unread_lines) {
            wait();
        }
        has_won = run_overlay(FIGHT_OVERLAY);
    }
    encounter.groups = 0;
    return has_won;
}

static void move(void)
{
    now.x = (byte)a;
    now.y = (byte)b;
    has_moved = true;
    if (game.has_arrived) {
        game.has_arrived = AT_SQUARE;
    }
}

static bool is_spell(void)
{
    return a && a <= LAST_SPELL;
}

/* A script counts the places in a pack from 1. */
static bool is_packed(void)
{
    return a && a <= pack_count();
}

void perform(void)
{
    if (opcode >= OP_TOWARD) {
        if (place.kind == FIELD_PLACE) {
            call_overlay(FIELD_OVERLAY, perform_on_field);
        } else {
            a = 0;
        }
        return;
    }
    switch (opcode) {
    case OP_PROPERTY: a = property(a, b); break;
    case OP_ENTRY: a = entry(a, b); break;
    case OP_WRITE: write(text); break;
    case OP_WRITE_NUMBER: number = a; write("%n"); break;
    case OP_WRITE_ITEM: if (a) { load_item(a); write("%t"); } break;
    case OP_WRITE_SPELL: if (is_spell()) { load_spell(a); write("%t"); } break;
    case OP_END_LINE: say(""); break;
    case OP_CLEAR: clear(); break;
    case OP_PAGE: leave_map(); break;
    case OP_ASIDE: write_aside(a); break;
    case OP_WAIT: wait(); break;
    case OP_PAUSE: pause(); break;
    case OP_PICTURE: if (a) { leave_map(); show_picture(a); } break;
    case OP_PLAY: refresh_party_panel(); if (a) { play(a); } break;

    case OP_CONFIRM: a = confirm(); break;
    case OP_CHOOSE: choose(); break;
    case OP_KEY: a = read_key(); break;
    case OP_ASK: a = read_line(LONGEST_ANSWER); if (!a) { typed[0] = 0; } break;
    case OP_SAID: a = was_said(); break;

    case OP_ASK_HERO: a = ask_hero("Who?"); break;
    case OP_ANY_HERO: select_any_living(); break;
    case OP_BEST: select_best(); break;
    case OP_PARTY_SIZE: a = game.party_size; break;
    case OP_SELECT: b = a; a = b < game.party_size; if (a) { select_member(b); } break;
    case OP_HURT: hurt(a); break;
    case OP_PAY: a = pay(a); break;
    case OP_RULE: question.number = question.value = a; a = rule(b); break;

    case OP_HAS: a = a && find_item(a); break;
    case OP_TAKE: a = a && take_item(a); break;
    case OP_GIVE: a = is_item(a) && game.party_size && give_item(a); break;
    case OP_PICK: a = (byte)(pick_item() + 1); break;
    case OP_CARRIED: a = a ? (byte)(slot_of(a) + 1) : 0; break;
    case OP_PACKED: a = is_packed() ? item_in(a - 1) : 0; break;
    case OP_REPACK:
        if (is_packed()) {
            replace_item(a - 1, b);
        } else {
            a = is_item(b) && add_item(b) ? pack_count() : 0;
        }
        break;
    case OP_USE: a = is_packed() && use_slot(a - 1); break;
    case OP_CAST: a = cast_spell(); break;
    case OP_SPELL_COST: a = is_spell() ? spell_points(a) : 0; break;
    case OP_CAMP: a = !now.in_fight && camp_by_key(a); break;

    case OP_ADD_GROUP: add_group(); break;
    case OP_WANDERERS: add_wanderers(); break;
    case OP_FIGHT: a = fight(); break;

    case OP_GO: go_to(a); break;
    case OP_MOVE: move(); break;
    case OP_BACK: has_backed_off = true; break;
    case OP_LEAVING: a = must_leave(); break;
    case OP_SAVE: save_game(); break;
    case OP_WIN: save_game(); /* Falls through. */
    case OP_LOSE: wait(); is_playing = false; break;
    default: perform_on_roster();
    }
}
