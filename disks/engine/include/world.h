/* The resources in the file WORLD. src/world/resources.rs has the same numbers. */

#ifndef WORLD_H
#define WORLD_H

#include "state.h"

#define TEXT_END 0xDC
#define MAZE_SIDE 22

enum {
    HEADER = 1, NEW_GAME, RAYS,

    TITLE_OVERLAY = 4, TOWN_OVERLAY, GUILD_OVERLAY, CAMP_OVERLAY, MAZE_OVERLAY, FIGHT_OVERLAY,

    OPENING_SCRIPT = 16, DEFEAT_SCRIPT, MYSTIC_SCRIPT, STEP_SCRIPT, STAIRS_SCRIPT, PORTAL_SCRIPT,
    DARK_SCRIPT, TRAP_SCRIPT, AMBUSH_SCRIPT, SECRET_DOOR_SCRIPT, ANTI_MAGIC_SCRIPT, SMOKE_SCRIPT,
    DRAIN_SCRIPT, REGENERATION_SCRIPT, STASIS_SCRIPT, FIXED_FIGHT_SCRIPT, SPINNER_SCRIPT,
    TELEPORT_SCRIPT,

    TITLE_TUNE = 40, BUMP_TUNE, HIT_TUNE, HURT_TUNE, SPELL_TUNE, VICTORY_TUNE, COINS_TUNE,

    /* These two are followed by the items and the spells, which count from 1. */
    ITEMS = 48, SPELLS = ITEMS + LAST_ITEM,
    MONSTERS = SPELLS + LAST_SPELL + 1
};

enum { ARMORY_PICTURE, GUILD_PICTURE, MYSTIC_PICTURE, INN_PICTURE, BANK_PICTURE, HOUSES };

/* The world's title and its tagline follow. */
typedef struct {
    word places, place_count, monster_count;
    word title_picture, pictures[HOUSES];
    /* From the first script on lies what is needed everywhere. */
    word common_size;
        wide layout;
    /* Of the state: how many parts lie in `game`, and how many there are. */
    byte near_parts, parts;
    byte first_save_block;
    word new_hero_gold;
    byte hit_chance, skill_per_swing, run_chance, reach, front_odds;
} Header;

enum { TREASURE, WEAPON, ARMOUR, SHIELD };

/* Each of these records is followed by a name. */
typedef struct {
    byte kind, power;
    byte strength, classes; /* What using it needs. There is a bit for each class. */
    byte spell;
    bool is_kept; /* It cannot be sold or thrown away. */
    word script;
} Item;

enum { BY_SCRIPT, HASTEN, STRENGTHEN, PROTECT, HARM, CONFUSE, WEAKEN, BIND, SCARE };
enum { AT_CASTER, AT_HERO, AT_FOE, AT_GROUP, AT_ALL_FOES };
enum { IN_TOWN = 1, IN_MAZE = 2, IN_FIGHT = 4 };

/* A few words on what it does come after its name. */
typedef struct {
    byte effect, target, where;
    byte dice, sides;
    word script;
} Spell;

/* The name for several comes after that for one. */
typedef struct {
    word picture, hits, gold, experience, script;
    byte skill, attacks, damage;
    byte guard, armour, resistance, speed;
    byte script_chance, loot_chance;
    byte loot[4];
} Monster;

enum { TOWN_PLACE, MAZE_PLACE };

typedef struct {
    byte kind;
    word art, script, state;
    /* Its own resources lie together, and are brought into the cache when the party comes. */
    word first_resource, size;
    union {
        struct {
            byte index;
            word inn_script, leave_script;
        } town;
        struct {
            word level;
            word above, below;
            word events[8];
            byte danger, kinds;
            struct {
                byte monster, most;
            } wandering[8];
        } maze;
    } is;
} Place;

extern Header world;
extern Place place;
extern Item item;
extern Spell spell;
extern byte scene[];

#endif
