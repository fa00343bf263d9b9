/* Marchland's runtime for C99 and C++: a map's records, picking, paths, reach and supply.
 *
 * Errors
 *   A function that can fail returns a marchland_status, and puts its result in `out`, its last argument. After a
 *   failure `out` is untouched, except that an object which was to be made is NULL, and marchland_last_error() says
 *   why. A null pointer, an unknown id, a wrong count, a bad cost and a damaged file are all failures. No call unwinds
 *   into the caller. Only running out of memory ends the process.
 *
 * Ownership
 *   You own each board, picker, network and search that you are given. Free it once, with its own function, which
 *   accepts NULL. They may be freed in any order: a picker or a network keeps what it needs of its board.
 *   A marchland_text is lent until its board is freed. A search's result is lent until that search is used again or
 *   freed. The library keeps no pointer that you pass to it.
 *
 * What the library cannot check
 *   An object must not have been freed. An array must be as long as its count says, and may be NULL if that is 0.
 *   A string must end with NUL; it is UTF-8, on Windows too. Neither may change during the call.
 *
 * Threads
 *   Boards, pickers and networks never change, so any number of threads may use one at once. A search may pass between
 *   threads, but only one may use it at a time. Each thread has its own last error.
 *
 * Numbers
 *   A location has an id, from 1, and 0 means none. Edges, steps, groups and factions have an index, from 0, and
 *   MARCHLAND_NONE means none. All of these may change with each build of the map, so save keys or serials.
 *   Costs, budgets and strengths are whole numbers from 0 to 4294967295, in a unit of your own. They are passed as
 *   doubles so that a negative number, a fraction or a NaN is refused, and not hidden by a cast. Searches use integers
 *   alone, and give the same results on every machine.
 */
#ifndef MARCHLAND_H
#define MARCHLAND_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Versions and errors ---- */

/* Rises whenever a struct or a function changes. */
#define MARCHLAND_INTERFACE 1

/* The library's MARCHLAND_INTERFACE. If it is loaded at run time, check that they are equal before any other call. */
uint32_t marchland_interface(void);

typedef int32_t marchland_status;
#define MARCHLAND_OK 0
#define MARCHLAND_BAD_ARGUMENT 1
#define MARCHLAND_BAD_FILE 2       /* It is missing, damaged, or of another map. */
#define MARCHLAND_INTERNAL_ERROR 3 /* A bug in the library. */

/* Why this thread's last failure happened. It is never NULL, and is lent until the thread's next failure. */
const char *marchland_last_error(void);

/* ---- Records ---- */

#define MARCHLAND_NONE 0xFFFFFFFF

#define MARCHLAND_METHOD_GROW 0
#define MARCHLAND_METHOD_MERGE 1
#define MARCHLAND_METHOD_PAINTED 2

#define MARCHLAND_KIND_LAND 0
#define MARCHLAND_KIND_SEA 1
#define MARCHLAND_KIND_LAKE 2

#define MARCHLAND_CLASS_SETTLED 0
#define MARCHLAND_CLASS_CORRIDOR 1 /* A way through a waste. */
#define MARCHLAND_CLASS_IMPASSABLE 2

#define MARCHLAND_EDGE_BORDER 0
#define MARCHLAND_EDGE_STRAIT 1 /* Land to land, over water. */
#define MARCHLAND_EDGE_CANAL 2  /* Water to water, over land. */
#define MARCHLAND_EDGE_ROUTE 3  /* A sea link between merged regions. */

/* UTF-8 with NO closing NUL. One that does not apply is empty. Print it with printf("%.*s", MARCHLAND_PRINT(text)). */
typedef struct marchland_text {
    const char *bytes;
    size_t length;
} marchland_text;
#define MARCHLAND_PRINT(text) (int)(text).length, (text).bytes

/* A place on the globe, and its column and row in the image. On a flat grid, `lon` and `lat` are in the image too. */
typedef struct marchland_point {
    double lon;
    double lat;
    uint32_t x;
    uint32_t y;
} marchland_point;

typedef struct marchland_info {
    marchland_text name;
    uint32_t method; /* MARCHLAND_METHOD_... */
    int32_t year;
    uint32_t width; /* Of the image, in pixels. */
    uint32_t height;
    bool wraps;          /* Whether its left edge meets its right. */
    marchland_text proj; /* A PROJ string; empty on a flat grid. */
    double west;         /* The image's outer edges, in the projection's metres. */
    double south;
    double east;
    double north;
    double km_per_pixel;     /* On a flat grid; else NaN. */
    uint32_t location_count; /* This is also the last id. */
    uint32_t edge_count;
    uint32_t step_count; /* Twice the edges. */
    uint32_t group_count;
    uint32_t faction_count;
    uint32_t level_count;
    uint32_t location_column_count;
    uint32_t faction_column_count;
} marchland_info;

/* One tile of the board. */
typedef struct marchland_location {
    uint32_t id;
    uint32_t serial;    /* Its permanent number. */
    marchland_text key; /* Its permanent name. */
    marchland_text name;
    uint32_t kind;       /* MARCHLAND_KIND_... */
    uint32_t land_class; /* MARCHLAND_CLASS_..., or MARCHLAND_NONE on water. */
    bool is_passable;    /* Land that can be entered. */
    bool is_outside;     /* Land beyond the playable area, which is never passable. */
    bool is_coastal;     /* Land that touches the sea, or water that touches land. */
    bool is_population_estimated;
    marchland_point point; /* Inside it, at its city if it has one: where to draw a unit. */
    double area_km2;
    marchland_text terrain;
    marchland_text vegetation;
    marchland_text climate;
    double elevation_m;      /* The mean, negative at sea; or NaN. */
    int64_t population;      /* Or -1. */
    int64_t town_population; /* Of the town at its point; or -1. */
    double value;            /* On a merged map, the worth that was balanced; else NaN. */
    marchland_text country;  /* The code of today's country. */
    marchland_text owner;    /* The name of the state that holds it in the map's year. */
    uint32_t faction;        /* Its holder when a game starts, or MARCHLAND_NONE. */
    uint32_t parent;         /* Its group at the lowest level, or MARCHLAND_NONE. */
    bool has_port;
    uint32_t port_water;  /* The id of the water that the port opens on; 0 on a merged map. */
    marchland_point port; /* On the shore. */
} marchland_location;

/* A link between two locations, usable both ways. */
typedef struct marchland_edge {
    uint32_t a; /* The lesser id. */
    uint32_t b;
    uint32_t kind;      /* MARCHLAND_EDGE_... */
    uint32_t via;       /* The location that a strait or canal passes through, or 0. */
    double length_km;   /* Of a border; else NaN. */
    double distance_km; /* Between the two locations' points. */
    uint32_t distance_m;
    uint32_t river; /* The size of the river that is crossed, from 1; or 0. */
    uint32_t road;  /* The size of its road, from 1 to 3; or 0. */
    bool is_closed; /* No search crosses it, whatever your costs say. */
    marchland_text name;     /* Of a named strait, canal, route, road or pass. */
    marchland_text waterway; /* The navigable river that the border runs along. */
    bool has_shores;
    marchland_point shore_a; /* Where a strait or a route meets the land. */
    marchland_point shore_b;
} marchland_edge;

/* An edge, taken in one direction. Step 2 * e goes from `a` to `b` of edge e, and step 2 * e + 1 comes back. */
typedef struct marchland_step {
    uint32_t edge;
    uint32_t from;
    uint32_t to;
    uint32_t distance_m;
    uint32_t shore;          /* If it leads between passable land and the sea, either way, that land; else 0. */
    bool is_by_land;         /* From passable land to passable land, over an open border or a strait. */
    bool is_by_sea;          /* From sea to sea, or along a route. */
    bool is_by_canal;        /* A ship can take it if your game has opened the canal, which the edge names. */
    marchland_text waterway; /* The navigable river that both ends lie on. */
} marchland_step;

/* A set of locations, such as a province or a region. */
typedef struct marchland_group {
    marchland_text level;
    marchland_text key;
    marchland_text name;
    uint32_t kind;   /* MARCHLAND_KIND_... */
    uint32_t parent; /* Its group at the next level, or MARCHLAND_NONE. */
} marchland_group;

/* A state, a clan or a player, as it is when a game starts. */
typedef struct marchland_faction {
    marchland_text key;
    marchland_text name;
    marchland_text short_name;
    uint32_t colour; /* 0xRRGGBB */
    uint32_t capital;
} marchland_faction;

/* ---- The board ---- */

typedef struct marchland_board marchland_board;

/* Reads and checks the tables.bin of a package: from its folder, or from the file's bytes, which are copied. */
marchland_status marchland_board_open(const char *folder, marchland_board **out);
marchland_status marchland_board_from_bytes(const uint8_t *bytes, size_t count, marchland_board **out);
void marchland_board_free(marchland_board *board);

marchland_status marchland_board_info(const marchland_board *board, marchland_info *out);
marchland_status marchland_board_location(const marchland_board *board, uint32_t id, marchland_location *out);
marchland_status marchland_board_edge(const marchland_board *board, uint32_t index, marchland_edge *out);
marchland_status marchland_board_step(const marchland_board *board, uint32_t index, marchland_step *out);
marchland_status marchland_board_group(const marchland_board *board, uint32_t index, marchland_group *out);
marchland_status marchland_board_faction(const marchland_board *board, uint32_t index, marchland_faction *out);

/* The names of the levels of groups, from the lowest up, and of the recipe's own columns. */
marchland_status marchland_board_level(const marchland_board *board, uint32_t index, marchland_text *out);
marchland_status marchland_board_location_column(const marchland_board *board, uint32_t index, marchland_text *out);
marchland_status marchland_board_faction_column(const marchland_board *board, uint32_t index, marchland_text *out);

/* Finding nothing is no failure: it gives 0 for a location, and MARCHLAND_NONE for a group or a faction. */
marchland_status marchland_location_by_key(const marchland_board *board, const char *key, uint32_t *out);
marchland_status marchland_location_by_serial(const marchland_board *board, uint32_t serial, uint32_t *out);
marchland_status marchland_group_by_key(const marchland_board *board, const char *key, uint32_t *out);
marchland_status marchland_faction_by_key(const marchland_board *board, const char *key, uint32_t *out);

/* A cell of one of the recipe's own columns, as the CSV file spells it. It is empty if there is no such column. */
marchland_status marchland_location_extra(const marchland_board *board, uint32_t id, const char *column,
                                          marchland_text *out);
marchland_status marchland_faction_extra(const marchland_board *board, uint32_t index, const char *column,
                                         marchland_text *out);

/* Lists. Each writes at most `capacity` items, and gives the length of the whole list, which may be more. */

/* The steps out of a location, in order of the neighbour's id. */
marchland_status marchland_location_steps(const marchland_board *board, uint32_t id, uint32_t *items, size_t capacity,
                                          size_t *out);
/* The ids that any edge joins it to, even a closed border, each once. */
marchland_status marchland_location_neighbours(const marchland_board *board, uint32_t id, uint32_t *items,
                                               size_t capacity, size_t *out);
/* A group's groups at the level below. */
marchland_status marchland_group_children(const marchland_board *board, uint32_t index, uint32_t *items,
                                          size_t capacity, size_t *out);
/* The ids of all the locations under a group. */
marchland_status marchland_group_locations(const marchland_board *board, uint32_t index, uint32_t *items,
                                           size_t capacity, size_t *out);
/* The ids that a faction holds. */
marchland_status marchland_faction_holdings(const marchland_board *board, uint32_t index, uint32_t *items,
                                            size_t capacity, size_t *out);

/* ---- Picking ---- */

typedef struct marchland_picker marchland_picker;

/* A position in the image, with pixel centres at halves; or a longitude and a latitude. */
typedef struct marchland_position {
    double x;
    double y;
} marchland_position;

/* Decodes a board's locations.png: from the package's folder, or from the file's bytes. */
marchland_status marchland_picker_open(const marchland_board *board, const char *folder, marchland_picker **out);
marchland_status marchland_picker_from_bytes(const marchland_board *board, const uint8_t *bytes, size_t count,
                                             marchland_picker **out);
void marchland_picker_free(marchland_picker *picker);

/* The id at a column and row from the top left, or 0. On a map that wraps, any column will do. */
marchland_status marchland_picker_at_pixel(const marchland_picker *picker, int32_t x, int32_t y, uint32_t *out);
/* The id at a longitude and latitude, or 0. On a flat grid, they are a position in the image. */
marchland_status marchland_picker_at_point(const marchland_picker *picker, double lon, double lat, uint32_t *out);
/* From the globe to the image, perhaps beyond its edges, and back. */
marchland_status marchland_picker_to_image(const marchland_picker *picker, double lon, double lat,
                                           marchland_position *out);
marchland_status marchland_picker_to_point(const marchland_picker *picker, double x, double y, marchland_position *out);

/* ---- Networks ---- */

/* The steps that one kind of traveller can take, and what each costs. */
typedef struct marchland_network marchland_network;

/* The cost of a step that cannot be taken. */
#define MARCHLAND_CLOSED ((double)INFINITY)

/* `costs` has one for each step, so `count` is the board's step_count. */
marchland_status marchland_network_new(const marchland_board *board, const double *costs, size_t count,
                                       marchland_network **out);
/* A copy that finds the same long paths several times faster. Making it takes about twenty searches of the map. */
marchland_status marchland_network_with_landmarks(const marchland_network *network, marchland_network **out);
/* A copy with every step turned round, so that costs from a place become costs to it. It has no landmarks. */
marchland_status marchland_network_reversed(const marchland_network *network, marchland_network **out);
/* A copy with some steps dearer or closed, for wars and tolls. It is quick to make, and shares the landmarks.
 * `costs` has one for each step. A step costs the greater of that and the network's own, so 0 leaves it as it is. */
marchland_status marchland_network_adjusted(const marchland_network *network, const double *costs, size_t count,
                                            marchland_network **out);
/* What a step costs, or MARCHLAND_CLOSED. */
marchland_status marchland_network_cost(const marchland_network *network, uint32_t step, double *out);
void marchland_network_free(marchland_network *network);

#define MARCHLAND_FRIENDLY 1 /* Supply may be here: land that the side holds, or a sea that is not blockaded. */
#define MARCHLAND_PORT 2     /* Ships load and unload at this land. */

#define MARCHLAND_CARRIAGE_LAND 0  /* Over a border or a strait. */
#define MARCHLAND_CARRIAGE_RIVER 1 /* Between two locations on one navigable river. */
#define MARCHLAND_CARRIAGE_PORT 2  /* Between a port and the sea, either way. */
#define MARCHLAND_CARRIAGE_SEA 3   /* From sea to sea, through a canal, or along a route between two ports. */
#define MARCHLAND_CARRIAGES 4

/* The steps that one side's supply can take.
 * flags[id] has MARCHLAND_FRIENDLY and MARCHLAND_PORT. There are location_count + 1, and the first is not used.
 * costs[MARCHLAND_CARRIAGES * step + carriage] is the cost of a step by a carriage. The cheapest that suits the step
 * is used. A canal is open unless its steps' costs by sea are MARCHLAND_CLOSED. */
marchland_status marchland_network_for_supply(const marchland_board *board, const uint8_t *flags, size_t flag_count,
                                              const double *costs, size_t cost_count, marchland_network **out);

/* ---- Searches ---- */

/* The memory that searches reuse. Keep one for each thread; it serves any network. */
typedef struct marchland_search marchland_search;

typedef struct marchland_leg {
    uint32_t step;
    uint32_t to;   /* The id that it enters. */
    uint32_t cost; /* Of this step alone. */
} marchland_leg;

typedef struct marchland_path {
    bool is_found; /* Having no way is no failure. */
    uint32_t cost;
    const marchland_leg *legs;
    size_t leg_count;
} marchland_path;

typedef struct marchland_arrival {
    uint32_t location;
    uint32_t amount;   /* The cost of reaching it; or for supply, what is left of the depot's strength. */
    uint32_t source;   /* The id of the source or depot that its way starts from. */
    uint32_t previous; /* The id before it on that way; 0 at the start. */
} marchland_arrival;

typedef struct marchland_arrivals {
    const marchland_arrival *items;
    size_t count;
} marchland_arrivals;

marchland_status marchland_search_new(marchland_search **out);
void marchland_search_free(marchland_search *search);

/* The cheapest path. Of equals, it has the fewest steps, and enters each location from the lowest id. */
marchland_status marchland_search_path(marchland_search *search, const marchland_network *network, uint32_t from,
                                       uint32_t to, marchland_path *out);
/* Every location that some sources reach for `budget` or less, the cheapest first. INFINITY is no limit. */
marchland_status marchland_search_reach(marchland_search *search, const marchland_network *network,
                                        const uint32_t *sources, size_t count, double budget, marchland_arrivals *out);
/* Every location in supply, the best supplied first. `depots` has `count` ids, and `strengths` one for each.
 * Each step uses up its cost, and a location draws on the depot that leaves it most. */
marchland_status marchland_search_supply(marchland_search *search, const marchland_network *network,
                                         const uint32_t *depots, const double *strengths, size_t count,
                                         marchland_arrivals *out);

#ifdef __cplusplus
}
#endif

#endif
