/* The town's houses, but for the guild, which is an overlay of its own. */

#ifndef TOWN_H
#define TOWN_H

#include "engine.h"

void enter_house(word picture, const char *name);
void forget_prices(void);
void visit_armory(void);
void visit_bank(void);
void divide_earnings(void);
void visit_inn(void);
void visit_mystic(void);

#endif
