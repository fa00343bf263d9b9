/* Prints what `marchland-c/examples/transcript.rs` prints, through the header. It is C99, and C++ too. */

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "marchland.h"

enum { JOURNEYS = 12, PICKS = 2000, LONGEST_NAME = 256 };

typedef marchland_status (*lister)(const marchland_board *, uint32_t, uint32_t *, size_t, size_t *);
typedef marchland_status (*namer)(const marchland_board *, uint32_t, marchland_text *);
typedef marchland_status (*cell_reader)(const marchland_board *, uint32_t, const char *, marchland_text *);

static const char *const METHODS[] = {"grow", "merge", "painted"};
static const char *const KINDS[] = {"land", "sea", "lake"};
static const char *const CLASSES[] = {"settled", "corridor", "impassable"};
static const char *const EDGE_KINDS[] = {"border", "strait", "canal", "route"};

static marchland_board *board;
static marchland_info info;
static marchland_search *search;

static void must(marchland_status status) {
    if (status != MARCHLAND_OK) {
        fprintf(stderr, "%s\n", marchland_last_error());
        exit(1);
    }
}

/* Prints a format in which letters stand for values: a string, a text, a bool, an unsigned number, an index that may
 * be none, a count that may be -1, a decimal that may be NaN, and a point. */
static void say(const char *format, ...) {
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format == 's') {
            fputs(va_arg(values, const char *), stdout);
        } else if (*format == 't') {
            marchland_text text = va_arg(values, marchland_text);
            text.length ? printf("%.*s", MARCHLAND_PRINT(text)) : putchar('-');
        } else if (*format == 'b') {
            fputs(va_arg(values, int) ? "true" : "false", stdout);
        } else if (*format == 'u' || *format == 'i') {
            uint32_t number = va_arg(values, uint32_t);
            *format == 'i' && number == MARCHLAND_NONE ? putchar('-') : printf("%" PRIu32, number);
        } else if (*format == 'c') {
            int64_t count = va_arg(values, int64_t);
            count < 0 ? putchar('-') : printf("%" PRId64, count);
        } else if (*format == 'd') {
            double number = va_arg(values, double);
            isnan(number) ? putchar('-') : printf("%" PRId64, (int64_t)floor(number * 1e6 + 0.5));
        } else if (*format == 'p') {
            marchland_point point = va_arg(values, marchland_point);
            say("d d u u", point.lon, point.lat, point.x, point.y);
        } else {
            putchar(*format);
        }
    }
    va_end(values);
}

static const char *string_of(marchland_text text) {
    static char string[LONGEST_NAME];
    snprintf(string, sizeof string, "%.*s", MARCHLAND_PRINT(text));
    return string;
}

static void say_list(lister list, uint32_t owner, const char *end) {
    size_t count;
    must(list(board, owner, NULL, 0, &count));
    uint32_t *items = (uint32_t *)calloc(count, sizeof *items);
    must(list(board, owner, items, count, &count));
    for (size_t n = 0; n < count; n++) say("u,", items[n]);
    free(items);
    say(end);
}

/* Prints some names, or with `read` an owner's cell in each of those columns. */
static void say_columns(namer name, uint32_t count, cell_reader read, uint32_t owner, const char *end) {
    for (uint32_t n = 0; n < count; n++) {
        marchland_text text;
        must(name(board, n, &text));
        if (read) must(read(board, owner, string_of(text), &text));
        say("t,", text);
    }
    say(end);
}

static marchland_step step_at(uint32_t index) {
    marchland_step step;
    must(marchland_board_step(board, index, &step));
    return step;
}

static void about(void) {
    say("t|s|", info.name, METHODS[info.method]);
    printf("%" PRId32, info.year);
    say("|u|u|b|t\n", info.width, info.height, info.wraps, info.proj);
    say("d,d,d,d,|d\n", info.west, info.south, info.east, info.north, info.km_per_pixel);
    say_columns(marchland_board_level, info.level_count, NULL, 0, "|");
    say_columns(marchland_board_location_column, info.location_column_count, NULL, 0, "|");
    say_columns(marchland_board_faction_column, info.faction_column_count, NULL, 0, "\n");
}

static void locations(void) {
    for (uint32_t id = 1; id <= info.location_count; id++) {
        marchland_location it;
        uint32_t by_key, by_serial;
        must(marchland_board_location(board, id, &it));
        const char *land_class = it.land_class == MARCHLAND_NONE ? "-" : CLASSES[it.land_class];
        say("u|u|t|t|s|s|p\n", it.id, it.serial, it.key, it.name, KINDS[it.kind], land_class, it.point);
        say("b|b|b|b\n", it.is_passable, it.is_outside, it.is_coastal, it.is_population_estimated);
        say("t|t|t|t|t\n", it.terrain, it.vegetation, it.climate, it.country, it.owner);
        say("d|d|d\n", it.area_km2, it.elevation_m, it.value);
        say("c|c\ni|i\n", it.population, it.town_population, it.faction, it.parent);
        if (it.has_port) say("u|p\n", it.port_water, it.port);
        say_columns(marchland_board_location_column, info.location_column_count, marchland_location_extra, id, "\n");
        say_list(marchland_location_steps, id, "|");
        say_list(marchland_location_neighbours, id, "\n");
        must(marchland_location_by_key(board, string_of(it.key), &by_key));
        must(marchland_location_by_serial(board, it.serial, &by_serial));
        say("u|u\n", by_key, by_serial);
    }
}

static void edges(void) {
    for (uint32_t index = 0; index < info.edge_count; index++) {
        marchland_edge it;
        must(marchland_board_edge(board, index, &it));
        say("u|u|s|u|d|d\n", it.a, it.b, EDGE_KINDS[it.kind], it.via, it.length_km, it.distance_km);
        say("u|u|u|b\nt|t\n", it.distance_m, it.river, it.road, it.is_closed, it.name, it.waterway);
        if (it.has_shores) say("p|p\n", it.shore_a, it.shore_b);
        for (uint32_t back = 0; back < 2; back++) {
            marchland_step step = step_at(2 * index + back);
            say("u|u|u|u|t\n", step.edge, step.from, step.to, step.shore, step.waterway);
            say("b|b|b\n", step.is_by_land, step.is_by_sea, step.is_by_sea || step.is_by_canal);
        }
    }
}

static void groups_and_factions(void) {
    uint32_t found;
    for (uint32_t index = 0; index < info.group_count; index++) {
        marchland_group it;
        must(marchland_board_group(board, index, &it));
        say("t|t|t|s|i\n", it.level, it.key, it.name, KINDS[it.kind], it.parent);
        say_list(marchland_group_children, index, "|");
        say_list(marchland_group_locations, index, "\n");
        must(marchland_group_by_key(board, string_of(it.key), &found));
        say("i\n", found);
    }
    for (uint32_t index = 0; index < info.faction_count; index++) {
        marchland_faction it;
        must(marchland_board_faction(board, index, &it));
        say("t|t|t|", it.key, it.name, it.short_name);
        say("u|u|u|u\n", it.colour >> 16, it.colour >> 8 & 255, it.colour & 255, it.capital);
        say_list(marchland_faction_holdings, index, "|");
        say_columns(marchland_board_faction_column, info.faction_column_count, marchland_faction_extra, index, "\n");
        must(marchland_faction_by_key(board, string_of(it.key), &found));
        say("i\n", found);
    }
}

static void picks(const char *folder) {
    marchland_picker *picker;
    uint32_t found;
    must(marchland_picker_open(board, folder, &picker));
    for (int32_t n = 0; n < PICKS; n++) {
        int32_t x = n * 7919 % (int32_t)(info.width + 40) - 20, y = n * 6007 % (int32_t)(info.height + 4) - 2;
        must(marchland_picker_at_pixel(picker, x, y, &found));
        say("u\n", found);
    }
    for (uint32_t id = 1; id <= info.location_count; id++) {
        marchland_location it;
        marchland_position in_image, on_globe;
        must(marchland_board_location(board, id, &it));
        must(marchland_picker_at_point(picker, it.point.lon, it.point.lat, &found));
        must(marchland_picker_to_image(picker, it.point.lon, it.point.lat, &in_image));
        must(marchland_picker_to_point(picker, it.point.x, it.point.y, &on_globe));
        say("u|d|d|d|d\n", found, in_image.x, in_image.y, on_globe.x, on_globe.y);
    }
    marchland_picker_free(picker);
}

static double marching_cost(marchland_step step) {
    static const uint64_t PERCENTS[] = {100, 80, 65, 50};
    marchland_edge edge;
    must(marchland_board_edge(board, step.edge, &edge));
    if (!step.is_by_land && !step.shore && !step.is_by_sea) return MARCHLAND_CLOSED;
    return (double)(step.distance_m * PERCENTS[edge.road] / 100 + 1000 * (step.to % 7));
}

static uint32_t spread(uint32_t n) { return n * 7919 % info.location_count + 1; }

static void say_arrivals(marchland_arrivals found) {
    for (size_t n = 0; n < found.count; n++) {
        marchland_arrival it = found.items[n];
        say("u|u|u|u\n", it.location, it.amount, it.source, it.previous);
    }
}

static void journeys(const marchland_network *network) {
    for (uint32_t n = 0; n < JOURNEYS; n++) {
        uint32_t ends[] = {spread(n), spread(n * n)};
        marchland_path path;
        marchland_arrivals reach;
        must(marchland_search_path(search, network, ends[0], ends[1], &path));
        say("i\n", path.is_found ? path.cost : MARCHLAND_NONE);
        for (size_t leg = 0; leg < path.leg_count; leg++) {
            say("u|u|u\n", path.legs[leg].step, path.legs[leg].to, path.legs[leg].cost);
        }
        double budget = path.is_found ? floor(path.cost / 4.0) : INFINITY;
        must(marchland_search_reach(search, network, ends, 2, budget, &reach));
        say_arrivals(reach);
    }
}

static void travel(void) {
    marchland_network *networks[5];
    double *costs = (double *)calloc(info.step_count, sizeof *costs);
    for (uint32_t n = 0; n < info.step_count; n++) costs[n] = marching_cost(step_at(n));
    must(marchland_network_new(board, costs, info.step_count, &networks[0]));
    must(marchland_network_reversed(networks[0], &networks[1]));
    must(marchland_network_with_landmarks(networks[0], &networks[4]));
    for (uint32_t n = 0; n < info.step_count; n++) {
        uint32_t to = step_at(n).to;
        costs[n] = to % 11 == 0 ? MARCHLAND_CLOSED : 20000.0 * (to % 5);
    }
    must(marchland_network_adjusted(networks[4], costs, info.step_count, &networks[2]));
    marchland_network_free(networks[4]); /* The adjusted one must outlive it. */
    for (uint32_t n = 0; n < info.step_count; n++) costs[n] = step_at(n).to % 3;
    must(marchland_network_new(board, costs, info.step_count, &networks[3]));
    free(costs);
    for (int n = 0; n < 4; n++) {
        journeys(networks[n]);
        marchland_network_free(networks[n]);
    }
}

static marchland_network *supply_network(void) {
    size_t flag_count = info.location_count + 1, cost_count = MARCHLAND_CARRIAGES * info.step_count;
    uint8_t *flags = (uint8_t *)calloc(flag_count, 1);
    double *costs = (double *)calloc(cost_count, sizeof *costs);
    for (size_t id = 1; id < flag_count; id++) {
        flags[id] = (uint8_t)((id % 13 ? MARCHLAND_FRIENDLY : 0) | (id % 2 ? 0 : MARCHLAND_PORT));
    }
    for (uint32_t n = 0; n < info.step_count; n++) {
        double km = floor(step_at(n).distance_m / 1000.0), *own = costs + MARCHLAND_CARRIAGES * n;
        own[MARCHLAND_CARRIAGE_LAND] = 10 * km;
        own[MARCHLAND_CARRIAGE_RIVER] = 3 * km;
        own[MARCHLAND_CARRIAGE_PORT] = 500;
        own[MARCHLAND_CARRIAGE_SEA] = step_at(n).is_by_canal ? MARCHLAND_CLOSED : km;
    }
    marchland_network *network;
    must(marchland_network_for_supply(board, flags, flag_count, costs, cost_count, &network));
    free(flags);
    free(costs);
    return network;
}

static void supply(void) {
    marchland_network *network = supply_network();
    for (uint32_t n = 0; n < info.step_count; n++) {
        double cost;
        must(marchland_network_cost(network, n, &cost));
        say("i,", isinf(cost) ? MARCHLAND_NONE : (uint32_t)cost);
    }
    say("\n");
    uint32_t depots[JOURNEYS];
    double strengths[JOURNEYS];
    for (uint32_t n = 0; n < JOURNEYS; n++) {
        depots[n] = spread(n);
        strengths[n] = 2000.0 * n;
    }
    marchland_arrivals found;
    marchland_board_free(board); /* The network must outlive it. */
    must(marchland_search_supply(search, network, depots, strengths, JOURNEYS, &found));
    say_arrivals(found);
    marchland_network_free(network);
}

int main(int count, char **arguments) {
    if (count != 2 || marchland_interface() != MARCHLAND_INTERFACE) return 2;
    must(marchland_board_open(arguments[1], &board));
    must(marchland_board_info(board, &info));
    must(marchland_search_new(&search));
    about();
    locations();
    edges();
    groups_and_factions();
    picks(arguments[1]);
    travel();
    supply();
    marchland_search_free(search);
    return 0;
}
