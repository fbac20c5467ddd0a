/* The title page, where a game is begun or continued. */

#include "engine.h"

static void centre(const char *line)
{
    phrase = line;
    window.column = (byte)(40 - strlen(line)) / 2;
    say("%w\n");
}

static void show_page(void)
{
    start_screen();
    window.left = window.column = 0;
    window.right = 40;
    window.top = window.row = 15;
    window.bottom = 24;
    if (world.title_picture) {
        seek(world.title_picture);
        draw_picture();
    }
    seek(HEADER);
    skip(sizeof world);
    read_text(text);
    if (!world.title_picture) {
        window.row = 8;
        centre(text);
        window.row = 15;
    }
    read_text(text);
    centre(text);
    window.top = window.row;
    window.left = 6;
    window.right = 34;
}

static bool wants_new_game(byte saved)
{
    char key;

    for (;;) {
        clear();
        if (saved == SAVE_LOADED) {
            say("%10>[C]ontinue\n");
        }
        say("%10>[N]ew game\n");
        if (saved == SAVE_OF_OTHER_BUILD) {
            say("The saved game is from another build. Build over this disk to bring it along.");
        }
        play(TITLE_TUNE);
        do {
            key = take_key();
            if (key == RETURN || key == ' ') {
                key = saved == SAVE_LOADED ? 'C' : 'N';
            }
            if (key == 'C' && saved == SAVE_LOADED) {
                return false;
            }
        } while (key != 'N');
        if (saved != SAVE_LOADED) {
            return true;
        }
        clear();
        say("A new game takes the place of the saved one, at its first save. Begin?\n\n"
            "[Y]es  [N]o");
        if (take_key() == 'Y') {
            return true;
        }
    }
}

byte run_title(void)
{
    bool is_new;

    show_page();
    is_new = wants_new_game(load_game());
    clear();
    if (is_new) {
        begin_game();
    }
    now.in_fight = false;
    draw_frame();
    select_member(0);
    run_script(is_new ? OPENING_SCRIPT : RESUME_SCRIPT);
    return 0;
}
