/* What the party does on its own, in a town or a maze. */

#ifndef CAMP_H
#define CAMP_H

#include "engine.h"

void show_sheets(void);
void distribute(void);

#endif
