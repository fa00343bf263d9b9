/* Makes a newcomer's slips on a package. Each must give a status and a message that says what is wrong. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "marchland.h"

#define EXPECT(condition) expect(condition, __LINE__)
#define ALLOWED(call) EXPECT((call) == MARCHLAND_OK)
#define REFUSED(call, words) EXPECT((call) == MARCHLAND_BAD_ARGUMENT && strstr(marchland_last_error(), words))
#define UNREADABLE(call, words) EXPECT((call) == MARCHLAND_BAD_FILE && strstr(marchland_last_error(), words))

static marchland_board *board;
static marchland_info info;

static void expect(bool holds, int line) {
    if (!holds) {
        fprintf(stderr, "refusals.c:%d failed; the last error was: %s\n", line, marchland_last_error());
        exit(1);
    }
}

static uint8_t *read_file(const char *folder, const char *name, size_t *count) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    EXPECT(file && fseek(file, 0, SEEK_END) == 0);
    *count = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = malloc(*count);
    EXPECT(fread(bytes, 1, *count, file) == *count);
    fclose(file);
    return bytes;
}

static void opening(const char *folder) {
    size_t count;
    uint8_t *tables = read_file(folder, "tables.bin", &count);
    ALLOWED(marchland_board_from_bytes(tables, count, &board));
    marchland_board *other = board;
    UNREADABLE(marchland_board_open("nowhere", &other), "tables.bin");
    EXPECT(other == NULL);
    REFUSED(marchland_board_open(NULL, &other), "`folder` is null");
    REFUSED(marchland_board_open("caf\xe9", &other), "not UTF-8");
    REFUSED(marchland_board_open(folder, NULL), "`out` is null");
    REFUSED(marchland_board_from_bytes(NULL, count, &other), "`bytes` is null");
    REFUSED(marchland_board_from_bytes(tables, (size_t)-1, &other), "cannot have");
    UNREADABLE(marchland_board_from_bytes(tables, count / 2, &other), "cut short");
    tables[count / 2] ^= 1;
    UNREADABLE(marchland_board_from_bytes(tables, count, &other), "damaged");
    marchland_board_free(other);
    free(tables);
    ALLOWED(marchland_board_info(board, &info));
}

static void looking_up(void) {
    marchland_location location;
    marchland_edge edge;
    marchland_step step;
    marchland_group group;
    marchland_faction faction;
    marchland_text text;
    uint32_t found, items[2] = {0, 0};
    size_t count;
    REFUSED(marchland_board_location(NULL, 1, &location), "`board` is null");
    REFUSED(marchland_board_location(board, 0, &location), "no location has the id 0");
    REFUSED(marchland_board_location(board, info.location_count + 1, &location), "ids run from 1");
    REFUSED(marchland_board_edge(board, info.edge_count, &edge), "no edge");
    REFUSED(marchland_board_step(board, info.step_count, &step), "no step");
    REFUSED(marchland_board_group(board, MARCHLAND_NONE, &group), "no group");
    REFUSED(marchland_board_faction(board, info.faction_count, &faction), "no faction");
    REFUSED(marchland_board_level(board, info.level_count, &text), "no level");
    REFUSED(marchland_location_steps(board, 1, NULL, 1, &count), "`items` is null");
    ALLOWED(marchland_group_locations(board, info.group_count - 1, items, 1, &count));
    EXPECT(count > 1 && items[0] != 0 && items[1] == 0);
    ALLOWED(marchland_group_by_key(board, "no such key", &found));
    EXPECT(found == MARCHLAND_NONE);
}

static void picking(const char *folder) {
    marchland_picker *picker;
    uint32_t found;
    size_t count;
    uint8_t *png = read_file(folder, "locations.png", &count);
    UNREADABLE(marchland_picker_from_bytes(board, png, count / 2, &picker), "locations.png");
    REFUSED(marchland_picker_at_pixel(picker, 0, 0, &found), "`picker` is null");
    ALLOWED(marchland_picker_from_bytes(board, png, count, &picker));
    REFUSED(marchland_picker_at_point(picker, NAN, 0, &found), "must be finite");
    ALLOWED(marchland_picker_at_pixel(picker, INT32_MIN, INT32_MAX, &found));
    EXPECT(found == 0);
    ALLOWED(marchland_picker_at_point(picker, 1e300, -1e300, &found));
    EXPECT(found == 0);
    marchland_picker_free(picker);
    free(png);
}

static void travelling(void) {
    marchland_network *network;
    marchland_search *search;
    marchland_path path;
    marchland_arrivals found;
    const double bad_costs[] = {NAN, -1, -INFINITY, 0.5, 4294967296.0}, endless = INFINITY;
    const uint32_t first = 1, nowhere = 0;
    const uint8_t flag = 0;
    double *costs = calloc(info.step_count, sizeof *costs);
    for (size_t n = 0; n < sizeof bad_costs / sizeof *bad_costs; n++) {
        costs[3] = bad_costs[n];
        REFUSED(marchland_network_new(board, costs, info.step_count, &network), "the cost of step 3 is");
    }
    costs[3] = 4294967295.0;
    REFUSED(marchland_network_new(board, costs, info.edge_count, &network), "this board needs");
    REFUSED(marchland_network_for_supply(board, &flag, 1, costs, info.step_count, &network), "`flags` has 1");
    ALLOWED(marchland_network_new(board, costs, info.step_count, &network));
    ALLOWED(marchland_search_new(&search));
    REFUSED(marchland_search_path(search, NULL, 1, 2, &path), "`network` is null");
    REFUSED(marchland_search_path(search, network, 1, nowhere, &path), "no location");
    REFUSED(marchland_search_reach(search, network, &nowhere, 1, 5, &found), "no location");
    REFUSED(marchland_search_reach(search, network, &first, 1, -5, &found), "the budget is -5");
    REFUSED(marchland_search_supply(search, network, &first, &endless, 1, &found), "must be finite");
    ALLOWED(marchland_search_reach(search, network, NULL, 0, 5, &found));
    EXPECT(found.count == 0);
    marchland_search_free(search);
    marchland_network_free(network);
    free(costs);
}

int main(int count, char **arguments) {
    EXPECT(count == 2);
    opening(arguments[1]);
    looking_up();
    picking(arguments[1]);
    travelling();
    marchland_board_free(board);
    return 0;
}
