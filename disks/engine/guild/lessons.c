/* Learning spells. */

#include "guild.h"

#define AGE_PER_LESSON (2 * WEEKS_PER_FORTNIGHT)

static void describe_lesson(byte number)
{
    amount = spell_points(number);
    load_spell(number);
    read_text(text);
    phrase = text;
    say("%t%16>%2m %w");
}

/* Offers the spells that are open to the selected hero. Returns how many are known. */
static byte offer_lessons(void)
{
    byte number, known, opens;

    known = 0;
    for (number = 1; number <= LAST_SPELL; ++number) {
        if (knows(number)) {
            ++known;
            continue;
        }
        question.number = number;
        opens = rule(SPELL_OPENS);
        if (opens && opens <= hero->level && (load_spell(number), spell.where)) {
            offer(number);
        }
    }
    return known;
}

static void teach(void)
{
    int limit;
    word cost;
    byte known, lesson;

    for (;;) {
        use_wide_pane();
        print("Spells of %h: ");
        limit = rule(SPELL_LIMIT);
        cost = rule(SPELL_COST);
        known = offer_lessons();
        amount = known;
        number = limit < 0 ? 0 : limit;
        say("%m, of at most %n");
        if (known >= limit) {
            choice_count = 0;
            report("\nA higher level makes room for more, in all but thieves.");
            return;
        }
        amount = cost;
        say("A lesson costs %m gold, and may fail.");
        if ((lesson = pick(describe_lesson)) == NONE) {
            return;
        }
        if (!pay(cost)) {
            report("%h cannot pay.");
            return;
        }
        hero->age += AGE_PER_LESSON;
        if (rule(SPELL_LEARNED)) {
            hero->spells[lesson >> 3] |= 1 << (lesson & 7);
            play(SPELL_TUNE);
            phrase = "learns";
        } else {
            phrase = "fails to grasp";
        }
        load_spell(lesson);
        report("%h %w %t.");
    }
}

void offer_spells(void)
{
    while (game.party_size && ask_hero("Who studies?")) {
        if (hero->hits) {
            teach();
            use_pane();
        }
    }
}
