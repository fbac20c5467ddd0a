/* Runs the world's scripts. */

#include "script.h"

/* The compiler keeps each script within its share of the stack. */
#define STACK_SIZE 160
#define STACK_SHARE 24
#define DEEPEST 24
/* A script that the engine runs from within another also takes room on the processor's stack. */
#define ENGINE_DEPTH 4
/* Of jumps and calls, between two keys. */
#define MOST_STEPS 5000

bool has_moved, has_backed_off;
byte opcode;
word a, b, c;

const byte shapes[] = {
#define OP(name, takes, leaves) takes << 1 | leaves,
#include "opcodes.h"
};

/* interpreter.s */
extern byte lows[STACK_SIZE], highs[STACK_SIZE];
extern byte top, base;
void take_steps(void);
void push(void);

static struct {
    wide position;
    byte base;
} callers[DEEPEST];
static byte depth;
static bool is_abandoned;

static void abandon(void)
{
    forget_aside();
    report("\n[A script does not end,] so it is stopped.");
    is_abandoned = true;
}

static void leave(void)
{
    --depth;
    top = base;
    base = callers[depth].base;
    seek_to(callers[depth].position);
    push();
}

/* The script `a`, with so many numbers from the stack. What is no script gives zero. */
static void enter(byte given)
{
    byte end;

    if (depth >= DEEPEST || ++steps_since_key >= MOST_STEPS || top > STACK_SIZE - STACK_SHARE) {
        abandon();
        return;
    }
    callers[depth].position = tell();
    callers[depth].base = base;
    ++depth;
    base = top - given;
    if (!a || a >= world.resources || (seek(a), next_byte() != OP_FRAME)) {
        a = 0;
        leave();
        return;
    }
    for (end = base + next_byte(); top < end; ++top) {
        lows[top] = highs[top] = 0;
    }
    top = end;
}

#pragma static-locals(push, off)

static void perform_in_place(void)
{
    wide position;
    byte performed = opcode;

    if (opcode == OP_PROPERTY) {
        b = next_byte();
    } else if (opcode <= OP_SAID) {
        read_text(text);
    }
    position = tell();
    perform();
    opcode = performed;
    /* After a lost fight there is nobody left to go on for. */
    if (opcode == OP_WIN || opcode == OP_LOSE ||
        (opcode == OP_FIGHT && game.party_size && !count_living())) {
        is_abandoned = true;
    }
    seek_to(position);
}

#pragma static-locals(pop)

static void step(void)
{
    take_steps();
    switch (opcode) {
    case OP_JUMP: abandon(); return;
    case OP_CALL: enter(next_byte()); return;
    case OP_STOP: a = 0; /* Falls through. */
    case OP_RETURN: leave(); return;
    }
    if (opcode < OP_PROPERTY) {
        compute();
    } else {
        perform_in_place();
    }
    if (shapes[opcode] & 1) {
        push();
    }
}

#pragma static-locals(push, off)

/* The script is given one number. */
void run_script_on(word script, word given)
{
    byte outer = depth, outer_top = top, outer_base = base;

    if (!depth) {
        is_abandoned = steps_since_key = 0;
    }
    a = given;
    push();
    a = script;
    depth += ENGINE_DEPTH;
    enter(1);
    while (!is_abandoned && (byte)(depth - ENGINE_DEPTH) != outer) {
        step();
    }
    depth = outer;
    top = outer_top;
    base = outer_base;
}

#pragma static-locals(pop)

void run_script(word script)
{
    run_script_on(script, 0);
}

void run_script_with(word script, word first, word second)
{
    now.first = first;
    now.second = second;
    run_script(script);
}

/* After a reset, no script is running. */
void forget_scripts(void)
{
    top = base = depth = 0;
}
