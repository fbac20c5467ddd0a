/* The opcodes that look at a field and change it. */

#include "field.h"

Slot *slots;
bool has_changed;

/* A field's cells follow the terrains that it begins with. Each is the number of one. */
void seek_cell(word spot)
{
    seek(field.cells);
    seek_to(tell() + (word)(row_of(spot) * field.width + column_of(spot) - 1 + 2 * field.terrains));
}

/* Whether the flags let the party meet the thing whose look is loaded. */
bool is_there(void)
{
    return (now.flags & look.shown_if) == look.shown_if && !(now.flags & look.hidden_if);
}

static bool is_of(word thing, byte kinds)
{
    load_look(thing);
    return (look.kinds & kinds) && is_there();
}

/* The last before the slot `before` that lies there and is of any of these kinds. */
static byte find(word spot, byte kinds, byte before)
{
    register const Slot *slot;
    byte number, column;

    number = !spot ? 0 : (byte)(before - 1) < field.slots ? before - 1 : field.slots;
    column = column_of(spot);
    for (slot = slots + number; number; --number) {
        --slot;
        if (*(const byte *)slot == column && slot->spot == spot && slot->thing &&
            is_of(slot->thing, kinds)) {
            break;
        }
    }
    return number;
}

/* A terrain that lies in a slot covers the cell's own. */
static word ground(word spot)
{
    byte patch;

    if (!is_on_field(spot)) {
        return 0;
    }
    if ((patch = find(spot, TERRAIN, 0)) != 0) {
        return slots[patch - 1].thing;
    }
    seek_cell(spot);
    return kept.terrains[next_byte()];
}

/* The next after the slot `after` that acts by itself, in view and within so many steps of the party. */
static byte next_near(byte after, byte steps)
{
    register const Slot *slot;

    for (slot = slots + after; after < field.slots; ++slot) {
        ++after;
        if (slot->thing && is_in_view(slot->spot) && is_of(slot->thing, ACTIVE) &&
            distance(slot->spot) <= steps) {
            return after;
        }
    }
    return 0;
}

static byte make(word thing, word spot)
{
    register Slot *slot = slots;
    byte number;

    for (number = 0; is_item(thing) && is_on_field(spot) && number != field.slots; ++slot) {
        ++number;
        if (!slot->thing) {
            load_item(slot->thing = thing);
            slot->spot = spot;
            slot->count = item.uses;
            return number;
        }
    }
    return 0;
}

static void repaint(word terrain, word with)
{
    byte at;

    seek(field.cells);
    for (at = 0; at != field.terrains; ++at) {
        if (next_word() == terrain && is_item(with)) {
            kept.terrains[at] = with;
        }
    }
    forget_terrains();
}

static void use_slot_number(void)
{
    register Slot *slot;

    if (!a || a > field.slots) {
        a = 0;
        return;
    }
    slot = slots + (byte)(a - 1);
    switch (opcode) {
    case OP_THING_IN: a = slot->thing; break;
    case OP_SPOT_OF: a = slot->spot; break;
    case OP_COUNT_IN: a = slot->count; break;
    case OP_SET_COUNT: slot->count = b > 255 ? 255 : b; break;
    case OP_SET_THING: slot->thing = is_item(b) ? b : 0; has_changed = true; break;
    case OP_SET_SPOT: if (!b || is_on_field(b)) { slot->spot = b; has_changed = true; }
    }
}

byte perform_on_field(void)
{
    switch (opcode) {
    case OP_TOWARD: a = toward(a, b); break;
    case OP_GROUND: a = ground(a); break;
    case OP_FIND: a = find(a, b, c); break;
    case OP_NEAR: a = next_near(a, b); break;
    case OP_MAKE: a = make(a, b); has_changed = true; break;
    case OP_DISTANCE: a = distance(a); break;
    case OP_HEADING: a = heading(a); break;
    case OP_REPAINT: repaint(a, b); break;
    case OP_REDRAW: if (may_draw_field()) { draw_field(); } break;
    case OP_CHART: if (may_draw_field() && is_on_field(a)) { show_overview(a); } break;
    default: use_slot_number();
    }
    return 0;
}
