/* Runs the world's scripts. */

#include "engine.h"
#include "opcodes.h"

/* The compiler keeps each script within its share of the stack. */
#define DEEPEST 6
#define STACK_SHARE 12
#define MOST_STEPS 10000

bool has_moved, has_backed_off;

static word stack[DEEPEST * STACK_SHARE];
static word *top = stack;
static byte depth;
static bool is_abandoned;

/* An opcode's operands. The result goes to `a`. */
static word a, b;

/* Whether `text`, which is in upper case, is among the words that were typed. */
static bool was_said(void)
{
    register char *letter;

    for (letter = typed; *letter; ++letter) {
        if ((byte)(*letter - 'a') < 26) {
            *letter -= 32;
        }
    }
    return strstr(typed, text) != 0;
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

#define field ((byte *)hero)[a]

static void store_field(void)
{
    register byte *ability;

    field = b > 255 ? 255 : b;
    if (hero->hits > hero->max_hits) {
        hero->hits = hero->max_hits;
    }
    if (hero->magic > hero->max_magic) {
        hero->magic = hero->max_magic;
    }
    for (ability = hero->ability; ability != hero->skill; ++ability) {
        *ability = *ability < 3 ? 3 : *ability > 21 ? 21 : *ability;
    }
}

static void store_variable(void)
{
    variables[a] = b;
    earn(0, 0);
    now.facing &= 3;
    now.orb = now.orb != 0;
    if (now.runes > 8) {
        now.runes = 8;
    }
}

static void select_best(void)
{
    Hero *best;

    best = hero;
    b = 0;
    for_each_living() {
        if (field >= b) {
            b = field;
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

static void fight(void)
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
    a = has_won;
}

static void compute(byte opcode)
{
    switch (opcode) {
    case OP_NOT: a = !a; break;
    case OP_ADD: a = sum(a, b); break;
    case OP_SUBTRACT: a = a > b ? a - b : 0; break;
    case OP_MULTIPLY: a = b && a > 0xFFFF / b ? 0xFFFF : a * b; break;
    case OP_DIVIDE: a = b ? a / b : 0; break;
    case OP_REMAINDER: a = b ? a % b : 0; break;
    case OP_EQUAL: a = a == b; break;
    case OP_LESS: a = a < b; break;
    case OP_GREATER: a = a > b; break;
    case OP_RANDOM: a = random(a); break;
    case OP_ROLL: a = roll(a, b); break;
    case OP_COPY: *top = a; ++top; break;
    case OP_LOAD: a = variables[a]; break;
    case OP_STORE: store_variable(); break;
    case OP_LOAD_FIELD: a = field; break;
    case OP_STORE_FIELD: store_field(); break;
    case OP_RULE:
        question.number = question.value = a;
        a = rule(b);
    }
}

static bool is_item(void)
{
    return a && a <= LAST_ITEM;
}

/* Any of these may move the cursor. Some run other scripts, which change the operands. */
static void perform(byte opcode)
{
    switch (opcode) {
    case OP_WRITE: write(text); break;
    case OP_WRITE_NUMBER: number = a; write("%n"); break;
    case OP_WRITE_ITEM: if (is_item()) { load_item(a); write("%t"); } break;
    case OP_END_LINE: say(""); break;
    case OP_CLEAR: clear(); break;
    case OP_WAIT: wait(); break;
    case OP_PAUSE: pause(); break;
    case OP_PICTURE: show_picture(a); break;
    case OP_PLAY: refresh_party_panel(); play(a); break;

    case OP_CONFIRM: a = confirm(); break;
    case OP_CHOOSE: choose(); break;
    case OP_ASK: a = read_line(18); if (!a) { typed[0] = 0; } break;
    case OP_SAID: a = was_said(); break;

    case OP_ASK_HERO: a = ask_hero("Who?"); break;
    case OP_ANY_HERO: select_any_living(); break;
    case OP_BEST: select_best(); break;
    case OP_PARTY_SIZE: a = game.party_size; break;
    case OP_SELECT: b = a; a = b < game.party_size; if (a) { select_member(b); } break;
    case OP_HURT: hurt(a); break;
    case OP_PAY: a = pay(a); break;
    case OP_HAS: a = is_item() && find_item(a); break;
    case OP_TAKE: a = is_item() && take_item(a); break;
    case OP_GIVE: a = is_item() && game.party_size && give_item(a); break;

    case OP_ADD_GROUP: add_group(); break;
    case OP_WANDERERS: add_wanderers(); break;
    case OP_FIGHT: fight(); break;

    case OP_GO: go_to(a); break;
    case OP_MOVE: now.x = a % MAZE_SIDE; now.y = b % MAZE_SIDE; has_moved = true; break;
    case OP_BACK: has_backed_off = true; break;
    case OP_CALL: run_script(a); break;
    case OP_SAVE: save_game(); break;
    case OP_WIN: save_game(); wait(); is_playing = false; break;
    default: compute(opcode);
    }
}

static void abandon(void)
{
    report("\n[A script does not end,] so it is stopped.");
    is_abandoned = true;
}

#pragma static-locals(push, off)

void run_script(word script)
{
    wide place_in_script;
    word *bottom = top;
    byte opcode;

    if (!script) {
        return;
    }
    if (!depth) {
        is_abandoned = steps_since_key = 0;
    }
    if (++depth > DEEPEST) {
        abandon();
    }
    seek(script);
    while (!is_abandoned && (opcode = next_byte()) != OP_STOP) {
        if (opcode & OP_SMALL) {
            *top = opcode & ~OP_SMALL;
            ++top;
            continue;
        }
        if (opcode >= OP_STORE) {
            b = *--top;
        }
        if (opcode >= OP_JUMP_UNLESS) {
            a = *--top;
        }
        if (opcode == OP_JUMP || opcode == OP_JUMP_UNLESS) {
            b = next_word();
            if (opcode == OP_JUMP || !a) {
                skip(b);
            }
        } else if (opcode == OP_PUSH) {
            a = next_word();
        } else {
            if (opcode == OP_WRITE || opcode == OP_SAID) {
                read_text(text);
            }
            place_in_script = tell();
            perform(opcode);
            /* After a lost fight there is nobody left to go on for. */
            if (opcode == OP_FIGHT && game.party_size && !count_living()) {
                is_abandoned = true;
            }
            seek_to(place_in_script);
        }
        if (opcode & OP_LEAVES) {
            *top = a;
            ++top;
        }
        if (++steps_since_key == MOST_STEPS) {
            abandon();
        }
    }
    top = bottom;
    --depth;
}

#pragma static-locals(pop)

void run_script_with(word script, word first, word second)
{
    now.first = first;
    now.second = second;
    run_script(script);
}

/* After a reset, no script is running. */
void forget_scripts(void)
{
    top = stack;
    depth = 0;
}
