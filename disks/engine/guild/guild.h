/* The guild. */

#ifndef GUILD_H
#define GUILD_H

#include "engine.h"

/* The town formulas count age in fortnights. */
#define WEEKS_PER_FORTNIGHT 2

void reach_level(void);
void offer_training(void);
void offer_spells(void);
void create_hero(void);
bool ask_name(void);

#endif
