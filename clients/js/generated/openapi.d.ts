// Made from openapi/openapi.json by `npm run types`. Do not edit.

export interface paths {
    "/v1/generators": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Start a generator, and give its seed and state */
        get: operations["draw_generators_by_query"];
        put?: never;
        /** Start a generator, and give its seed and state */
        post: operations["draw_generators"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/int": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Draw whole numbers from `min` to `max`, both included */
        get: operations["draw_int_by_query"];
        put?: never;
        /** Draw whole numbers from `min` to `max`, both included */
        post: operations["draw_int"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/float": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Draw numbers from `min` up to, but not including, `max` */
        get: operations["draw_float_by_query"];
        put?: never;
        /** Draw numbers from `min` up to, but not including, `max` */
        post: operations["draw_float"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/bool": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Draw true or false */
        get: operations["draw_bool_by_query"];
        put?: never;
        /** Draw true or false */
        post: operations["draw_bool"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/normal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Draw from a bell curve */
        get: operations["draw_normal_by_query"];
        put?: never;
        /** Draw from a bell curve */
        post: operations["draw_normal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/exponential": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Draw waiting times */
        get: operations["draw_exponential_by_query"];
        put?: never;
        /** Draw waiting times */
        post: operations["draw_exponential"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/poisson": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Draw counts of events */
        get: operations["draw_poisson_by_query"];
        put?: never;
        /** Draw counts of events */
        post: operations["draw_poisson"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/triangular": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Draw numbers that cluster around a mode */
        get: operations["draw_triangular_by_query"];
        put?: never;
        /** Draw numbers that cluster around a mode */
        post: operations["draw_triangular"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/inside-circle": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Draw points in a circle */
        get: operations["draw_inside_circle_by_query"];
        put?: never;
        /** Draw points in a circle */
        post: operations["draw_inside_circle"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/inside-sphere": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Draw points in a sphere */
        get: operations["draw_inside_sphere_by_query"];
        put?: never;
        /** Draw points in a sphere */
        post: operations["draw_inside_sphere"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/on-sphere": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Draw points on a sphere: directions */
        get: operations["draw_on_sphere_by_query"];
        put?: never;
        /** Draw points on a sphere: directions */
        post: operations["draw_on_sphere"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/pick": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Pick items, each as likely as any other */
        post: operations["draw_pick"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/shuffle": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Put items in a random order */
        post: operations["draw_shuffle"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sample": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Pick items without repeats */
        post: operations["draw_sample"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/weighted": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Pick items by weight */
        post: operations["draw_weighted"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/weighted/odds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give each weighted item's probability */
        post: operations["weighted_odds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/batch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make several draws from one generator
         * @description Gives what the same calls would, each going on from the `state` of the one before.
         */
        post: operations["draw_batch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dice": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Roll dice
         * @description In a query, a `+` in `notation` is first tried as a plus, and then as a space.
         */
        get: operations["draw_dice_by_query"];
        put?: never;
        /**
         * Roll dice
         * @description In a query, a `+` in `notation` is first tried as a plus, and then as a space.
         */
        post: operations["draw_dice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dice/odds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give the exact odds of a notation
         * @description Nothing is sampled. Odds that would take more than about 2 s are refused as `too_complex`.
         */
        post: operations["dice_odds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dice/template": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Roll a character sheet's template
         * @description What is not known gets 422 `missing_input`, with `missing`: a list of `{field, name}`, and for a prompt its `default` and `choices`. Send those and retry.
         */
        post: operations["draw_dice_template"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dice/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Roll a check: named rolls, and outputs that read them
         * @description Each roll is made once, in the order of the names' UTF-8 bytes, however often the outputs read it.
         */
        post: operations["draw_dice_check"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dice/check/odds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give the exact odds of a check's outputs, alone and together
         * @description Nothing is sampled. Odds that would take more than about 2 s are refused as `too_complex`.
         */
        post: operations["dice_check_odds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/pools/oppose": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Settle a contest of two pools
         * @description The attacker rolls first. Both pools are sorted, and their first unequal pair decides.
         */
        post: operations["draw_pools_oppose"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/pools/initiative": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sort combatants by their pools
         * @description Pools are compared die by die from the highest; then the larger goes first, then as listed.
         */
        post: operations["draw_pools_initiative"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/pools/odds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give the exact odds of a contest */
        post: operations["pool_odds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/loot": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Roll a loot table
         * @description The server keeps nothing: send the counters back to go on. An empty box refuses the whole request with 409, and so does an unmet `requires` on the first roll; on a later one, it ends the request.
         */
        post: operations["draw_loot"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/prd": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Try a chance that grows with each miss
         * @description The pseudo-random distribution: the stated rate, with fewer streaks and droughts than independent tries.
         */
        get: operations["draw_prd_by_query"];
        put?: never;
        /**
         * Try a chance that grows with each miss
         * @description The pseudo-random distribution: the stated rate, with fewer streaks and droughts than independent tries.
         */
        post: operations["draw_prd"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/loot/odds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give a table's exact odds
         * @description Computed from the table that rolls, through nesting, pity, stock, vars, limits and tags; never sampled.
         */
        post: operations["loot_odds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/loot/solve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Find the value in a table that gives wanted odds
         * @description Takes the fields of `/v1/loot/odds`, with the table inline. If no value gives the figure, the reply is 422 `unsatisfiable`, with the least and the greatest that can be had in `reachable`.
         */
        post: operations["loot_solve"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/fair/verify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Verify the receipts of fair rolls
         * @description Checks signatures, hashes and the chain, and rolls again. It reads nothing stored. A player who does not trust this server runs it in WebAssembly, or as `rollhouse verify`.
         */
        post: operations["fair_verify"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deck": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Draw from a deck, and move its cards
         * @description The server keeps nothing: send `piles` back to go on.
         */
        post: operations["draw_deck"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deck/odds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give the exact odds of a hand */
        post: operations["deck_odds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/noise/sample": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give a noise's values at points */
        post: operations["sample_noise"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/noise/warp": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give where a noise's warp moves points
         * @description Without `warp` in the noise, the points stay where they are. A graph has no one warp, and is refused.
         */
        post: operations["warp_points"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/noise/tile": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Give a rectangle of noise, cached for ever */
        get: operations["get_noise_tile"];
        put?: never;
        /**
         * Give a rectangle of noise, as raw samples or PNG
         * @description It is streamed as it is computed. The headers `Tile-Width` and `Tile-Height` give its size.
         */
        post: operations["noise_tile"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/poisson-disk": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Scatter points that keep their distance
         * @description Bridson's Poisson disk sampling. With a `filter`, every allowed region is filled.
         */
        get: operations["draw_poisson_disk_by_query"];
        put?: never;
        /**
         * Scatter points that keep their distance
         * @description Bridson's Poisson disk sampling. With a `filter`, every allowed region is filled.
         */
        post: operations["draw_poisson_disk"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/maps/dungeon": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Make a dungeon of rooms and corridors
         * @description Every open cell can be reached, and each lock bars the way with its key before it. Constraints that are not met give 422 `unsatisfiable`, with their pointers in `unmet`.
         */
        get: operations["draw_maps_dungeon_by_query"];
        put?: never;
        /**
         * Make a dungeon of rooms and corridors
         * @description Every open cell can be reached, and each lock bars the way with its key before it. Constraints that are not met give 422 `unsatisfiable`, with their pointers in `unmet`.
         */
        post: operations["draw_maps_dungeon"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/maps/cave": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Make a cave
         * @description Every open cell can be reached, and each lock bars the way with its key before it. Constraints that are not met give 422 `unsatisfiable`, with their pointers in `unmet`.
         */
        get: operations["draw_maps_cave_by_query"];
        put?: never;
        /**
         * Make a cave
         * @description Every open cell can be reached, and each lock bars the way with its key before it. Constraints that are not met give 422 `unsatisfiable`, with their pointers in `unmet`.
         */
        post: operations["draw_maps_cave"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/maps/rollhouse-tiles.png": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The picture of the tiles, to save beside a Tiled map */
        get: operations["map_tileset"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/noise/tiles/{zoom}/{x}/{y}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Give a map tile, as Leaflet asks
         * @description 256 × 256 samples, `step` × 2^−zoom apart, whose corner is (x, y) × 256 of those steps.
         */
        get: operations["get_noise_map_tile"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/streams/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a stream's seed and state
         * @description Needs an admin key, or a named one with the scope `support`.
         */
        get: operations["get_stream"];
        /**
         * Seed a stream
         * @description Needs a game key, or a named one with the scope `roll`.
         */
        put: operations["set_stream"];
        post?: never;
        /**
         * Drop a stream
         * @description Needs a game key, or a named one with the scope `roll`.
         */
        delete: operations["delete_stream"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/encounters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start an encounter
         * @description The tokens are bearer keys for this encounter alone, from any origin. Only this reply has them. Needs a game key, or a named one with the scope `roll`.
         */
        post: operations["create_encounter"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/encounters/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read an encounter
         * @description Takes any of the encounter's tokens.
         */
        get: operations["get_encounter"];
        put?: never;
        post?: never;
        /**
         * End an encounter
         * @description Takes the master's token.
         */
        delete: operations["delete_encounter"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/encounters/{id}/rounds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Roll everyone's action for a round
         * @description Takes the master's token.
         */
        post: operations["start_round"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/encounters/{id}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Settle the next action
         * @description Takes the master's token, or that of the next action's target.
         */
        post: operations["resolve_action"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/encounters/{id}/combatants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Let a combatant join
         * @description Takes the master's token.
         */
        post: operations["add_combatant"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/encounters/{id}/combatants/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Take a combatant out
         * @description Takes the master's token.
         */
        delete: operations["remove_combatant"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/decks/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read what a deck's piles hold
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["get_deck"];
        /**
         * Make a deck, or replace it
         * @description Needs a game key, or a named one with the scope `roll`.
         */
        put: operations["set_deck"];
        post?: never;
        /**
         * Delete a deck
         * @description Needs a game key, or a named one with the scope `roll`.
         */
        delete: operations["delete_deck"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/decks/{name}/actions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Draw from a kept deck, and move its cards
         * @description Needs a game key, or a named one with the scope `roll`.
         */
        post: operations["change_deck"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/decks/{name}/odds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give the exact odds of a hand from a kept deck
         * @description Needs a game key, or a named one with the scope `read`.
         */
        post: operations["kept_deck_odds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a table
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["get_table"];
        /**
         * Publish a table
         * @description Once this is answered, no later roll on any replica sees an older revision. `If-None-Match: *` publishes only a new id. Needs an admin key, or a named one with the scope `publish`.
         */
        put: operations["publish_table"];
        post?: never;
        /**
         * Retire a table
         * @description Refused with 409 while another table uses it. Past rolls still replay. Needs an admin key, or a named one with the scope `publish`.
         */
        delete: operations["retire_table"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the published tables
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["list_tables"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a table's revisions, newest first
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["list_revisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/rollback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Roll a table back
         * @description Publishes the table as it was at an earlier revision, with the tables that it used then. It also brings back a retired one. Needs an admin key, or a named one with the scope `publish`.
         */
        post: operations["roll_back_table"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Publish the tables of a file
         * @description The body is the file itself: JSON, YAML, TOML, CSV, TSV, or an .xlsx or .ods workbook. Its media type, `format` or its first bytes say which. Either all of its tables are published, or none is. Needs an admin key, or a named one with the scope `publish`.
         */
        post: operations["import_tables"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/schedules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the publications that wait, soonest first
         * @description Publishing with `publish_at` makes one. Needs a game key, or a named one with the scope `read`.
         */
        get: operations["list_schedules"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/schedules/{schedule}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a publication that waits
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["get_schedule"];
        put?: never;
        post?: never;
        /**
         * Cancel a publication that waits
         * @description 404 once it has taken effect, and 409 while a later one needs it. Needs an admin key, or a named one with the scope `publish`.
         */
        delete: operations["cancel_schedule"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/disclosure": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Give a table's odds for publication
         * @description The rates of every item and tier without and with pity, the guarantees, the stock and the conditions, as JSON, a page or CSV. Query fields that it does not know are ignored. It needs a game key unless the table says `public: true`.
         */
        get: operations["get_disclosure"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{player}/rolls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a player's ledger, newest first
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["list_rolls"];
        put?: never;
        /**
         * Roll a stored table for a player
         * @description The key, the counters and the ledger row are on disk before the reply is sent. Needs a game key, or a named one with the scope `roll`.
         */
        post: operations["roll_for_player"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{player}/procs/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try a PRD proc for a player
         * @description As `/v1/prd`, with `misses` kept by the server. Needs a game key, or a named one with the scope `roll`.
         */
        post: operations["proc_for_player"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{player}/counters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a player's counters
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["get_counters"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Adjust a player's counters
         * @description Needs an admin key, or a named one with the scope `support`.
         */
        patch: operations["adjust_counters"];
        trace?: never;
    };
    "/v1/players/{player}/stock/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Refill a player's box
         * @description Needs a game key, or a named one with the scope `roll`.
         */
        delete: operations["refill_box"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{player}/data": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read all that is kept of a player
         * @description The counters, every ledger row and the audit trail's entries in one reply, for an access request. Needs an admin key, or a named one with the scope `support`.
         */
        get: operations["get_player_data"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rolls/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a whole ledger row
         * @description Needs an admin key, or a named one with the scope `support`.
         */
        get: operations["get_roll"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rolls/{id}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Roll a ledger row again, changing nothing
         * @description Needs an admin key, or a named one with the scope `support`.
         */
        post: operations["replay_roll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{player}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Erase a player
         * @description Deletes the counters and the ledger, and with it the player's idempotency keys. Needs an admin key, or a named one with the scope `support`.
         */
        delete: operations["erase_player"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rolls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read all players' ledger rows, oldest first
         * @description A reader that keeps `next_cursor` sees each row once, and each player's rows in order. Needs an admin key, or a named one with the scope `feed`.
         */
        get: operations["read_feed"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/orders/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Find ledger rows by their idempotency key
         * @description Needs an admin key, or a named one with the scope `support`.
         */
        get: operations["find_order"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/observed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Compare real drops with the odds
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["get_observed_rates"];
        put?: never;
        post?: never;
        /**
         * Count a revision's rolls again
         * @description Drops its counts, which are then made again from the rows that the ledger still has. Needs an admin key, or a named one with the scope `support`.
         */
        delete: operations["recount_rolls"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/waits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * See how long players really waited
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["get_observed_waits"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Report a bad revision's rolls
         * @description For each player, what they got, and what the same states give under another revision. Needs an admin key, or a named one with the scope `support`.
         */
        get: operations["get_revision_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{player}/commitments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Commit to a player's next roll
         * @description Binds a secret, the table, these fields and the player's counters. Until a roll spends it, every commitment has the same secret, so asking again is safe. Needs a game key, or a named one with the scope `roll`.
         */
        post: operations["create_commitment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/.well-known/jwks.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the keys that sign commitments and receipts
         * @description Newest first. A key that no longer signs stays listed.
         */
        get: operations["get_public_keys"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tables/{id}/definition": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Give a table with all that it nests
         * @description The SHA-256 of the reply's bytes is the table's hash. It needs a key unless the table says `public_definition: true`.
         */
        get: operations["get_table_definition"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/groups/{group}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read what a group has taken
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["get_group_counts"];
        put?: never;
        post?: never;
        /**
         * Delete a finished group
         * @description Needs a game key, or a named one with the scope `roll`.
         */
        delete: operations["delete_group"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/groups/{group}/returns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Put copies back for a group
         * @description The body says how many of each. The reply has what is still taken under those keys. More than are taken gets 409, and changes nothing. Needs a game key, or a named one with the scope `roll`.
         */
        post: operations["return_to_group"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/shared": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read what all players have taken
         * @description Needs a game key, or a named one with the scope `read`.
         */
        get: operations["get_shared_counts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/shared/returns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Put copies back for all players
         * @description The body says how many of each. The reply has what is still taken under those keys. More than are taken gets 409, and changes nothing. Needs a game key, or a named one with the scope `roll`.
         */
        post: operations["return_to_shared"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the audit trail, newest first
         * @description Every change of a table or a schedule, every adjustment and erasure, and every `rollhouse fair` command, with its key's name and its reason. Needs an admin key, or a named one with the scope `support`.
         */
        get: operations["list_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/caller": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Say whose key this is, and what it may do
         * @description Takes any key.
         */
        get: operations["get_caller"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the process answers */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the database answers, and the server is not stopping */
        get: operations["readiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Metrics for Prometheus
         * @description It names a table that is not `public` only for a key that may read it.
         */
        get: operations["metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description Changes the named counters and no others. `remove` comes first, then `set`, then `add`. */
        Adjustment: {
            /** @description Counters to delete. One that the player lacks is passed over. */
            remove?: components["schemas"]["CounterKeys"];
            /** @description New values. */
            set?: components["schemas"]["CounterChanges"];
            /** @description Amounts to add; negative to take away. */
            add?: components["schemas"]["CounterChanges"];
            /** @description Why, for the ledger and the audit trail. */
            reason: string;
        };
        /**
         * @description `schedule` and `cancel` are of a publication for a later time, which is a `publish` once it takes effect.
         *     `void` and `rotate` are the commands of `rollhouse fair`.
         * @enum {string}
         */
        AuditAction: "publish" | "retire" | "rollback" | "schedule" | "cancel" | "adjust" | "erase" | "void" | "rotate";
        AuditDetails: {
            /**
             * @description The first 20 of the tables whose definitions it changed.
             * @default []
             */
            tables?: string[];
            /**
             * Format: int32
             * @description How many those are.
             * @default null
             */
            table_count?: number | null;
            /**
             * Format: int64
             * @description Of a rollback: the revision that it went back to.
             * @default null
             */
            restored_revision?: number | null;
            /**
             * @description The id of the schedule that it made, cancelled or came from.
             * @default null
             */
            schedule?: string | null;
            /**
             * Format: date-time
             * @description That schedule's time.
             * @default null
             */
            publish_at?: string | null;
            /**
             * @description Of an adjustment: its ledger row.
             * @default null
             */
            ledger_id?: string | null;
            /**
             * @description Of a rotation: the new signing key's `kid`.
             * @default null
             */
            kid?: string | null;
        };
        AuditEntry: components["schemas"]["ChangeAuthor"] & components["schemas"]["AuditDetails"] & {
            /** Format: date-time */
            time: string;
            action: components["schemas"]["AuditAction"];
            /**
             * Format: int64
             * @description The revision that it made.
             */
            revision?: number | null;
            /** @description Of an adjustment, until the player is erased. */
            player?: string | null;
        };
        AuditEntryPage: {
            items: components["schemas"]["AuditEntry"][];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        BatchReply: {
            /** @description Each step's reply, without `seed` and `state`. */
            results: {
                [key: string]: unknown;
            }[];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        BatchRequest: {
            /** @description Each is a draw's request without `seed`, `state` and `stream`, with its route's name as `op`. */
            steps: (components["schemas"]["GeneratorsStep"] | components["schemas"]["IntStep"] | components["schemas"]["FloatStep"] | components["schemas"]["BoolStep"] | components["schemas"]["NormalStep"] | components["schemas"]["ExponentialStep"] | components["schemas"]["PoissonStep"] | components["schemas"]["TriangularStep"] | components["schemas"]["InsideCircleStep"] | components["schemas"]["InsideSphereStep"] | components["schemas"]["OnSphereStep"] | components["schemas"]["PickStep"] | components["schemas"]["ShuffleStep"] | components["schemas"]["SampleStep"] | components["schemas"]["WeightedStep"] | components["schemas"]["DiceStep"] | components["schemas"]["DiceTemplateStep"] | components["schemas"]["DiceCheckStep"] | components["schemas"]["PoolsOpposeStep"] | components["schemas"]["PoolsInitiativeStep"] | components["schemas"]["LootStep"] | components["schemas"]["PrdStep"] | components["schemas"]["DeckStep"] | components["schemas"]["PoissonDiskStep"] | components["schemas"]["MapsDungeonStep"] | components["schemas"]["MapsCaveStep"])[];
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        BoolReply: {
            values: boolean[];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        BoolRequest: {
            /**
             * Format: double
             * @description The chance of true.
             * @default 0.5
             */
            probability?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        BoolStep: {
            /**
             * Format: double
             * @description The chance of true.
             * @default 0.5
             */
            probability?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "bool";
        };
        /** @description Who holds a key, and what it allows. */
        Caller: {
            /** @description `game`, `admin` or the name of a named key. Null on a server with no keys. */
            name: string | null;
            scopes: components["schemas"]["KeyScope"][];
            /** @description It may use only the tables whose ids start with this. */
            table_prefix: string;
            /** @description Whether a player's roll or proc is refused if it has a `seed` or a `state`. */
            forbid_seeds: boolean;
        };
        /** @description What to ask of a cave. */
        CaveRequest: {
            /**
             * Format: int32
             * @description Cells in a row, with the outer wall.
             */
            width: number;
            /**
             * Format: int32
             * @description The number of rows, with the outer wall.
             */
            height: number;
            /**
             * Format: int32
             * @description The version of the generator. The default is 1 in every release.
             * @default 1
             */
            algorithm?: number;
            /**
             * Format: int32
             * @description The fewest steps that the shortest way from the start to the exit may have.
             */
            min_path?: number;
            /**
             * Format: int32
             * @description Locked doors on the way to the exit, each with a key.
             */
            locks?: number;
            /** @description Things to put on the floor. Earlier rules choose first. */
            placements?: components["schemas"]["MapRule"][];
            /**
             * Format: double
             * @description The chance that a cell begins as rock. Higher gives a tighter cave.
             * @default 0.45
             */
            fill?: number;
            /**
             * Format: int32
             * @description Generations of the automaton. More give smoother walls.
             * @default 3
             */
            smoothing?: number;
            /**
             * Format: int32
             * @description The distance between chambers, from 6 cells; 0 gives one even sponge. The default grows with the map, up
             *     to 20.
             */
            chamber_size?: number | null;
            /**
             * Format: double
             * @description The chance of a further tunnel between two chambers that are close together.
             * @default 0.3
             */
            loops?: number;
            /**
             * @description The form of the reply. For a file, the seed and the state come in the headers `Rollhouse-Seed` and
             *     `Rollhouse-State`.
             * @default json
             */
            format?: components["schemas"]["MapFormat"];
            /**
             * Format: int32
             * @description The side of a cell in pixels, for `png` and `tiled`. The default is 16, or less for a picture that would
             *     be over 2,048 pixels across.
             * @default null
             */
            cell_size?: number | null;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
        };
        /** @description Who asks for a change, and why. */
        ChangeAuthor: {
            /** @description The name of the key. Absent on a server with no keys. */
            key_name?: string | null;
            reason?: string | null;
        };
        /** @description Named rolls, and outputs that read them. */
        Check: {
            /**
             * @description The faces of each die that a roll names, as in `2d{boost}`. A face is a text of symbols with spaces
             *     between them, or a list of symbols. A symbol that is a number adds to the total.
             */
            dice?: {
                [key: string]: components["schemas"]["Item"][];
            };
            /** @description Dice notation by name. Each is rolled once, however often it is read. */
            rolls: {
                [key: string]: string;
            };
            /** @description Formulas by name, such as `count(pool >= 6)`. They may read the rolls and each other. */
            outputs: {
                [key: string]: string;
            };
        };
        /** @description The odds of several outputs together. */
        CheckJoint: {
            /** @description Their names, in the order of each outcome's `values`. */
            outputs: string[];
            /** @description The possible combinations. */
            outcomes: components["schemas"]["CheckJointOutcome"][];
        };
        /** @description One combination of values. */
        CheckJointOutcome: {
            /** @description A value for each of the outputs. */
            values: unknown[];
            /**
             * Format: double
             * @description The chance of them all together.
             */
            probability: number;
        };
        /** @description The odds of a check's outputs. */
        CheckOdds: {
            /** @description Of each output on its own. */
            outputs: {
                [key: string]: components["schemas"]["CheckOutputOdds"];
            };
            /** @description Of outputs together. */
            joint: components["schemas"]["CheckJoint"];
            /**
             * Format: double
             * @description A bound on the probability that is left out where dice explode.
             */
            remainder: number;
            /** @description For each roll that has any, where its text probably does not mean what was typed. */
            warnings?: {
                [key: string]: components["schemas"]["DiceWarning"][];
            };
        };
        CheckOddsRequest: {
            check: components["schemas"]["Check"];
            /** @description For `@{name}`, in rolls and outputs. */
            attributes?: components["schemas"]["DiceValues"];
            /** @description For `?{Prompt|default}`, by prompt. */
            queries?: components["schemas"]["DiceValues"];
            /** @description For `2t[name]`. */
            tables?: components["schemas"]["RollableTables"];
            /** @description The outputs whose odds are also given together. Default: all. */
            joint?: string[] | null;
        };
        /** @description One value of an output, and its odds. */
        CheckOutcome: {
            /** @description The value. */
            value: unknown;
            /**
             * Format: double
             * @description The chance of exactly this value.
             */
            probability: number;
            /**
             * Format: double
             * @description For a number, the chance of this or a higher one.
             */
            at_least?: number | null;
            /**
             * Format: double
             * @description For a number, the chance of this or a lower one.
             */
            at_most?: number | null;
        };
        /** @description The odds of one output. Only a number has a mean, a deviation and a median. */
        CheckOutputOdds: {
            /**
             * Format: double
             * @description The mean value.
             */
            mean?: number | null;
            /**
             * Format: double
             * @description The standard deviation.
             */
            deviation?: number | null;
            median?: components["schemas"]["DiceNumber"] | null;
            /** @description The possible values: numbers from the lowest up, false before true, and texts as first written. */
            outcomes: components["schemas"]["CheckOutcome"][];
        };
        CheckReply: {
            results: components["schemas"]["CheckResult"][];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        CheckRequest: {
            check: components["schemas"]["Check"];
            /** @description For `@{name}`, in rolls and outputs. */
            attributes?: components["schemas"]["DiceValues"];
            /** @description For `?{Prompt|default}`, by prompt. */
            queries?: components["schemas"]["DiceValues"];
            /** @description For `2t[name]`. */
            tables?: components["schemas"]["RollableTables"];
            /**
             * Format: int64
             * @description How many times to roll it.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        /** @description One roll of a check. */
        CheckResult: {
            /** @description The value of each output. */
            outputs: {
                [key: string]: unknown;
            };
            /** @description Each roll, as `/v1/dice` gives it. */
            rolls: {
                [key: string]: components["schemas"]["DiceResult"];
            };
        };
        /**
         * @description The kind of an error. Programs may match on it: a code never changes its meaning.
         *
         *     As JSON it is a problem document's `code`. A later release may write one that this one cannot read.
         * @enum {string}
         */
        Code: "unreadable" | "invalid_value" | "unknown_field" | "missing_field" | "repeated_field" | "limit_exceeded" | "invalid_notation" | "missing_input" | "too_complex" | "unsatisfiable" | "paid_table_refused" | "out_of_stock" | "conflict" | "revision_mismatch" | "idempotency_key_reused" | "unauthorized" | "forbidden" | "not_found" | "method_not_allowed" | "request_timeout" | "body_too_large" | "rate_limited" | "overloaded" | "store_unavailable" | "internal" | "requirement_unmet" | "table_closed" | "unsupported_encoding" | "cursor_expired" | "commitment_mismatch";
        CommitmentReply: {
            /** @description A compact JWS. The player keeps it, and then chooses a new random `client_seed`. */
            commitment: string;
        };
        /** @description The fields of the roll that is to come. */
        CommitmentRequest: {
            /** @description A stored table's id. */
            table: string;
            /**
             * Format: int64
             * @default 1
             */
            count?: number;
            merge?: boolean;
            tags?: components["schemas"]["LootTags"];
            group?: string | null;
        };
        ContestReply: {
            winner: components["schemas"]["PoolWinner"];
            /** @description How many of the winner's remaining dice are above the loser's deciding die; 0 in a draw. */
            degree: number;
            /** @description Whether the degree reaches the loser's number of dice. */
            total_success: boolean;
            attacker: components["schemas"]["RolledPool"];
            defender: components["schemas"]["RolledPool"];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        ContestRequest: {
            attacker: components["schemas"]["Pool"];
            defender: components["schemas"]["Pool"];
            /**
             * Format: int32
             * @description The sides of the dice; 10 by default.
             */
            sides?: number | null;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        /** @description Some counters, each with a number. */
        CounterChanges: {
            /** @default {} */
            pity?: {
                [key: string]: number;
            };
            /** @default {} */
            stock?: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            /** @default {} */
            procs?: {
                [key: string]: number;
            };
            /** @default {} */
            vars?: {
                [key: string]: number;
            };
            /** @default {} */
            limits?: {
                [key: string]: number;
            };
        };
        /** @description Some counters, by their keys. */
        CounterKeys: {
            /** @default [] */
            pity?: string[];
            /**
             * @description Whole boxes.
             * @default []
             */
            stock?: string[];
            /** @default [] */
            procs?: string[];
            /** @default [] */
            vars?: string[];
            /** @default [] */
            limits?: string[];
        };
        /** @description The player's counters after a change. */
        CountersReply: components["schemas"]["PlayerCounters"] & {
            /** @description The ledger row. */
            id: string;
            /** @description Present if an adjustment names a counter that no published table has. */
            warnings?: components["schemas"]["RequestWarning"][];
        };
        /** @description One thing to do to a deck. */
        DeckAction: {
            /** @description What to do. */
            op: components["schemas"]["DeckOp"];
            /** @description The pile to shuffle, look at or take from. Default: `draw`; for `discard`, `hand`. `move` and `remove` need it. */
            from?: string | null;
            /**
             * @description The pile to put cards in, made if it is new. Default: `hand` for `draw`, `discard` for `discard`, and `draw`
             *     for `add`. `move` needs it.
             */
            to?: string | null;
            at?: components["schemas"]["DeckPlace"] | null;
            /**
             * Format: int64
             * @description How many cards, from the top. Default: 1 for `draw` and `peek`, and otherwise the whole pile.
             */
            count?: number | null;
            /** @description Which cards, in place of `count`. List a card once for each copy. */
            cards?: components["schemas"]["Item"][] | null;
            /**
             * @description For `draw`: the pile that is shuffled into `from` when that runs out, or "" for none. Default: `discard`
             *     if `from` is `draw`.
             */
            reshuffle?: string | null;
        };
        DeckActionsRequest: {
            /** @description Done in order, all or none. */
            actions: components["schemas"]["DeckAction"][];
        };
        DeckCardCopies: {
            card: components["schemas"]["Item"];
            /** Format: int64 */
            copies: number;
        };
        DeckChanged: {
            /** @description What each action did. */
            results: components["schemas"]["DeckOutcome"][];
            /** @description What each pile holds now, but not in which order. */
            piles: {
                [key: string]: components["schemas"]["DeckPileView"];
            };
        };
        /** @description The answer to a [`Question`]. */
        DeckOdds: {
            /**
             * Format: double
             * @description The probability that all wants are met.
             */
            chance: number;
            /**
             * Format: int64
             * @description The cards that would be drawn: fewer than asked for if the deck runs out.
             */
            count: number;
            /** @description Each want by itself. */
            wants: components["schemas"]["DeckWantOdds"][];
            /** @description Wanted cards that are nowhere in the deck, which may be typos. */
            notes: string[];
        };
        DeckOddsRequest: {
            /** @description By name, as `/v1/deck` takes and gives them. */
            piles: {
                [key: string]: components["schemas"]["DeckPile"];
            };
            /**
             * Format: int64
             * @description How many cards are drawn.
             */
            count: number;
            /** @description What those must hold, all at once. A card may be in several. */
            wants: components["schemas"]["DeckWant"][];
            /** @description The pile that is drawn from. Default: `draw`. */
            from?: string | null;
            /** @description As in the action `draw`. */
            reshuffle?: string | null;
        };
        /**
         * @description The kind of an action.
         * @enum {string}
         */
        DeckOp: "shuffle" | "draw" | "peek" | "discard" | "move" | "add" | "remove";
        /** @description What an action did. */
        DeckOutcome: {
            /** @description The cards that were drawn, seen, moved, added or removed. */
            cards: components["schemas"]["Item"][];
            /**
             * Format: int64
             * @description How many of `count` were not there to be had.
             */
            short: number;
            /** @description Whether a draw shuffled the discards back in. */
            reshuffled: boolean;
        };
        /** @description From the top down: `cards`, then `shuffled`, then `bottom`. A card is any JSON value but null. */
        DeckPile: {
            /** @description In order, from the top. */
            cards?: components["schemas"]["Item"][];
            /** @description In no order: each is as likely as any other to come next. */
            shuffled?: components["schemas"]["Item"][];
            /** @description More shuffled cards, as `{name: copies}`. A reply lists them in `shuffled`. */
            copies?: {
                [key: string]: number;
            };
            /** @description In order, under the shuffled ones. */
            bottom?: components["schemas"]["Item"][];
        };
        DeckPileView: {
            /**
             * Format: int64
             * @description All its cards.
             */
            count: number;
            /** @description Sorted by their JSON. */
            cards: components["schemas"]["DeckCardCopies"][];
        };
        /**
         * @description Where in a pile cards are put.
         * @enum {string}
         */
        DeckPlace: "top" | "bottom" | "shuffled";
        /** @description A hand to ask about. */
        DeckQuestion: {
            /**
             * Format: int64
             * @description How many cards are drawn.
             */
            count: number;
            /** @description What those must hold, all at once. A card may be in several. */
            wants: components["schemas"]["DeckWant"][];
            /** @description The pile that is drawn from. Default: `draw`. */
            from?: string | null;
            /** @description As in the action `draw`. */
            reshuffle?: string | null;
        };
        DeckReply: {
            /** @description What each action did. */
            results: components["schemas"]["DeckOutcome"][];
            /** @description The piles afterwards. Send them with the next request. */
            piles: {
                [key: string]: components["schemas"]["DeckPile"];
            };
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        DeckRequest: {
            /** @description By name. `draw`, `hand` and `discard` are always there. */
            piles: {
                [key: string]: components["schemas"]["DeckPile"];
            };
            /** @description Done in order, all or none. */
            actions: components["schemas"]["DeckAction"][];
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        DeckStep: {
            /** @description By name. `draw`, `hand` and `discard` are always there. */
            piles: {
                [key: string]: components["schemas"]["DeckPile"];
            };
            /** @description Done in order, all or none. */
            actions: components["schemas"]["DeckAction"][];
            /** @enum {string} */
            op: "deck";
        };
        /** @description What each pile holds, but not in which order. */
        DeckView: {
            piles: {
                [key: string]: components["schemas"]["DeckPileView"];
            };
        };
        /** @description How many of some cards a hand must hold. */
        DeckWant: {
            /** @description Each copy of any of these counts. */
            cards: components["schemas"]["Item"][];
            /**
             * Format: int64
             * @description At least this many. Default: 1, or 0 if `max` is given.
             */
            min?: number | null;
            /**
             * Format: int64
             * @description At most this many.
             */
            max?: number | null;
        };
        /** @description The odds of one [`Want`]. */
        DeckWantOdds: {
            /**
             * Format: double
             * @description The probability that it is met.
             */
            chance: number;
            /**
             * Format: double
             * @description The mean number of its cards.
             */
            mean: number;
            /** @description The probability of exactly 0, 1, 2, … of them. */
            probabilities: number[];
        };
        /** @description A table and each that it nests. */
        DefinitionsById: {
            [key: string]: components["schemas"]["LootTable"];
        };
        DiceCheckStep: {
            check: components["schemas"]["Check"];
            /** @description For `@{name}`, in rolls and outputs. */
            attributes?: components["schemas"]["DiceValues"];
            /** @description For `?{Prompt|default}`, by prompt. */
            queries?: components["schemas"]["DiceValues"];
            /** @description For `2t[name]`. */
            tables?: components["schemas"]["RollableTables"];
            /**
             * Format: int64
             * @description How many times to roll it.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "dice/check";
        };
        /** @description An integer when it is whole. */
        DiceNumber: number;
        /** @description The distribution of a notation's total. */
        DiceOdds: {
            /**
             * Format: double
             * @description The mean total.
             */
            mean: number;
            /**
             * Format: double
             * @description The standard deviation.
             */
            deviation: number;
            /** @description The lowest total whose `at_most` is a half or more. */
            median: components["schemas"]["DiceNumber"];
            min: components["schemas"]["DiceNumber"] | null;
            max: components["schemas"]["DiceNumber"] | null;
            /** @description The totals from the lowest up, less those whose probability is below 1e-290. */
            outcomes: components["schemas"]["DiceOutcome"][];
            /**
             * Format: double
             * @description A bound on the probability that is left out where dice explode. It is below 1e-15.
             */
            remainder: number;
            /** @description Where the text probably does not mean what was typed. */
            warnings?: components["schemas"]["DiceWarning"][];
        };
        DiceOddsRequest: {
            /** @description Roll20's notation, such as `4d6kh3 + 2`. */
            notation: string;
            /** @description Reads any trailing text as a comment, as Roll20 does. */
            lenient?: boolean;
            /** @description For `@{name}`. */
            attributes?: components["schemas"]["DiceValues"];
            /** @description For `?{Prompt|default}`, by prompt. */
            queries?: components["schemas"]["DiceValues"];
            /** @description For `2t[name]`. */
            tables?: components["schemas"]["RollableTables"];
        };
        /** @description One total and its odds. */
        DiceOutcome: {
            /** @description The total. */
            total: components["schemas"]["DiceNumber"];
            /**
             * Format: double
             * @description The chance of exactly this total.
             */
            probability: number;
            /**
             * Format: double
             * @description The chance of this total or a higher one.
             */
            at_least: number;
            /**
             * Format: double
             * @description The chance of this total or a lower one.
             */
            at_most: number;
        };
        DiceReply: {
            results: components["schemas"]["DiceResult"][];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        DiceRequest: {
            /** @description Roll20's notation, such as `4d6kh3 + 2`. */
            notation: string;
            /** @description Reads any trailing text as a comment, as Roll20 does. */
            lenient?: boolean;
            /** @description For `@{name}`. */
            attributes?: components["schemas"]["DiceValues"];
            /** @description For `?{Prompt|default}`, by prompt. */
            queries?: components["schemas"]["DiceValues"];
            /** @description For `2t[name]`. */
            tables?: components["schemas"]["RollableTables"];
            /**
             * Format: int64
             * @description How many times to roll it.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        /** @description One roll of the notation. */
        DiceResult: {
            total: components["schemas"]["DiceNumber"];
            /** @description Every face as it was drawn: dropped, rerolled and inline ones too. */
            rolls: number[];
            /** @description The dice and groups, in the order in which they were rolled. */
            terms: components["schemas"]["RolledTerm"][];
            /** @description The roll in Markdown, for chat: `4d6kh3 (6, 5, ~~2~~, 4) = 15`. */
            text: string;
            /** @description The text after the notation. */
            comment?: string | null;
            /** @description The notation has `&{tracker}`. */
            tracker?: boolean;
            /** @description Where the text probably does not mean what was typed. */
            warnings?: components["schemas"]["DiceWarning"][];
        };
        DiceStep: {
            /** @description Roll20's notation, such as `4d6kh3 + 2`. */
            notation: string;
            /** @description Reads any trailing text as a comment, as Roll20 does. */
            lenient?: boolean;
            /** @description For `@{name}`. */
            attributes?: components["schemas"]["DiceValues"];
            /** @description For `?{Prompt|default}`, by prompt. */
            queries?: components["schemas"]["DiceValues"];
            /** @description For `2t[name]`. */
            tables?: components["schemas"]["RollableTables"];
            /**
             * Format: int64
             * @description How many times to roll it.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "dice";
        };
        DiceTemplateStep: {
            /** @description A chat message with inline rolls, as a sheet worker gives it to Roll20's `startRoll`. */
            text: string;
            /** @description For `@{name}`. */
            attributes?: components["schemas"]["DiceValues"];
            /** @description For `@{selected|name}`. */
            selected?: components["schemas"]["DiceValues"];
            /** @description For `@{target|name}`. */
            target?: components["schemas"]["DiceValues"];
            /** @description For `?{Prompt|default}`, by prompt. */
            queries?: components["schemas"]["DiceValues"];
            /** @description For `%{name}`. One that is not here stays as text. */
            abilities?: components["schemas"]["DiceValues"];
            /** @description For `#name`. One that is not here stays as text. */
            macros?: components["schemas"]["DiceValues"];
            /** @description For `2t[name]`. */
            tables?: components["schemas"]["RollableTables"];
            /** @description Reports each prompt without an answer in `missing`, even if it has a default. */
            ask?: boolean;
            /** @enum {string} */
            op: "dice/template";
        };
        /** @description Values by name, in any letter case. A list is pasted with commas, and a boolean as 1 or 0. */
        DiceValues: {
            [key: string]: string | number | boolean | (string | number | boolean)[];
        };
        /** @description A doubt about a notation. It changes no total. */
        DiceWarning: {
            /** @description The kind of doubt. */
            code: components["schemas"]["DiceWarningCode"];
            /**
             * @description The character that it is about, counted from 0 in the notation after pasting, or in an inline
             *     roll's `expression`.
             */
            position: number;
            /** @description How the text was read, and how to write what was probably meant. The wording may change. */
            detail: string;
        };
        /**
         * @description The kind of a warning. Programs may match on it.
         * @enum {string}
         */
        DiceWarningCode: "ignored_text" | "ambiguous_d" | "doubtful_modifier" | "tests_each_die";
        /** @description What to ask of a dungeon of rooms and corridors. */
        DungeonRequest: {
            /**
             * Format: int32
             * @description Cells in a row, with the outer wall.
             */
            width: number;
            /**
             * Format: int32
             * @description The number of rows, with the outer wall.
             */
            height: number;
            /**
             * Format: int32
             * @description The version of the generator. The default is 1 in every release.
             * @default 1
             */
            algorithm?: number;
            /**
             * Format: int32
             * @description The fewest steps that the shortest way from the start to the exit may have.
             */
            min_path?: number;
            /**
             * Format: int32
             * @description Locked doors on the way to the exit, each with a key.
             */
            locks?: number;
            /** @description Things to put on the floor. Earlier rules choose first. */
            placements?: components["schemas"]["MapRule"][];
            /**
             * Format: int32
             * @description The fewest rooms.
             */
            min_rooms?: number;
            /**
             * Format: int32
             * @description The most rooms. Without it, rooms fill the map.
             */
            max_rooms?: number | null;
            /**
             * Format: int32
             * @description The least width and height of a built-in room's floor. The default is 3.
             */
            min_room_size?: number | null;
            /**
             * Format: int32
             * @description The greatest width and height of a built-in room's floor. The default grows with the map, up to 13.
             */
            max_room_size?: number | null;
            /**
             * Format: double
             * @description Extra corridors to try for, per room. With 0 there is one way between any two rooms.
             * @default 0.25
             */
            loops?: number;
            /** @description Rooms of your own. */
            templates?: components["schemas"]["MapTemplate"][];
            /**
             * Format: double
             * @description The weight of built-in rooms beside the templates' weights. With 0, every room is a template.
             * @default 1
             */
            builtin_weight?: number;
            /**
             * @description The form of the reply. For a file, the seed and the state come in the headers `Rollhouse-Seed` and
             *     `Rollhouse-State`.
             * @default json
             */
            format?: components["schemas"]["MapFormat"];
            /**
             * Format: int32
             * @description The side of a cell in pixels, for `png` and `tiled`. The default is 16, or less for a picture that would
             *     be over 2,048 pixels across.
             * @default null
             */
            cell_size?: number | null;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
        };
        /** @description An encounter as its table sees it. */
        Encounter: {
            id: string;
            /** Format: int32 */
            sides: number;
            /**
             * Format: int64
             * @description From 1; 0 before the first.
             */
            round: number;
            /**
             * Format: int64
             * @description The number to send when resolving the next action. It never repeats.
             */
            turn: number;
            next: components["schemas"]["EncounterNext"] | null;
            combatants: components["schemas"]["EncounterCombatant"][];
            /** @description This round's actions, best roll first. */
            order: components["schemas"]["EncounterAction"][];
            /** @description The latest 400 events, oldest first. */
            log: components["schemas"]["EncounterEvent"][];
        };
        /** @description One combatant's place in a round. */
        EncounterAction: {
            actor: string;
            skill: string;
            /**
             * Format: int32
             * @description Null if the dice were given.
             */
            score: number | null;
            /** Format: int32 */
            modifier: number;
            /** @description Null if the action is unopposed, or its target has been taken out. */
            target: string | null;
            /** @description In the order rolled. */
            dice: number[];
            /** @description From high to low. */
            sorted: number[];
            status: components["schemas"]["EncounterActionStatus"];
        };
        /** @enum {string} */
        EncounterActionStatus: "waiting" | "resolved" | "cancelled";
        /** @description A combatant; or a group, such as minions, who each act in turn on one shared roll. */
        EncounterActors: string | string[];
        /** @description Someone in a fight. */
        EncounterCombatant: {
            /** @description Its name, which no other has. */
            name: string;
            /**
             * Format: int32
             * @description The dice of a full defence.
             */
            stamina: number;
        };
        EncounterCreated: {
            id: string;
            /** @description It does everything. */
            master_token: string;
            combatants: components["schemas"]["EncounterJoined"][];
        };
        /**
         * @description How a target who has yet to act defends.
         * @enum {string}
         */
        EncounterDefence: "one_die" | "stamina";
        /** @description The defence against one action. */
        EncounterDefender: {
            name: string;
            defence: components["schemas"]["EncounterDefence"];
            /** Format: int32 */
            modifier: number;
            /** @description In the order rolled. */
            dice: number[];
            /** @description Whether this defence cost the defender their own action. */
            cancelled_action: boolean;
        };
        /** @description A line of the log. */
        EncounterEvent: {
            /** Format: int64 */
            round: number;
            name: string;
            /** @enum {string} */
            event: "joined";
        } | {
            /** Format: int64 */
            round: number;
            name: string;
            /** @enum {string} */
            event: "removed";
        } | {
            /** Format: int64 */
            round: number;
            actor: string;
            skill: string;
            /** Format: int32 */
            modifier: number;
            dice: number[];
            /** @enum {string} */
            event: "rolled";
        } | {
            /** Format: int64 */
            round: number;
            resolution: components["schemas"]["EncounterResolution"];
            /** @enum {string} */
            event: "resolved";
        };
        /** @description What a combatant does in a round. */
        EncounterIntent: {
            actor: components["schemas"]["EncounterActors"];
            /** @description What it rolls, for the table to read. */
            skill: string;
            /**
             * Format: int32
             * @description Rolls `score + modifier` dice, and at least one.
             */
            score?: number | null;
            /**
             * Format: int32
             * @description Bonus dice, or penalty dice if it is negative.
             */
            modifier?: number | null;
            /** @description Dice that have been rolled already, in place of `score`. */
            dice?: number[] | null;
            /** @description Who defends against it. Without one, the action is unopposed. */
            target?: string | null;
        };
        EncounterJoined: {
            name: string;
            /** Format: int32 */
            stamina: number;
            /** @description It reads the encounter, and chooses this combatant's defence. */
            token: string;
        };
        /** @description The action that is to be settled next. */
        EncounterNext: {
            actor: string;
            target: string | null;
            /** @description The target has yet to act, so resolving needs a `defence`. */
            needs_defence: boolean;
        };
        /** @description With neither `seed` nor `state`, the generator starts from 256 fresh bits. */
        EncounterRequest: {
            combatants: components["schemas"]["EncounterCombatant"][];
            /**
             * Format: int32
             * @description The sides of the dice; 10 by default.
             */
            sides?: number | null;
            seed?: components["schemas"]["Seed"] | null;
            state?: string | null;
        };
        /** @description An action as it was settled. */
        EncounterResolution: {
            /**
             * Format: int64
             * @description The turn that this was.
             */
            turn: number;
            actor: string;
            skill: string;
            /** @description The actor's dice, as rolled at the start of the round. */
            dice: number[];
            defender: components["schemas"]["EncounterDefender"] | null;
            winner: components["schemas"]["PoolWinner"] | null;
            /** @description 0 in a draw, or unopposed. */
            degree: number;
            total_success: boolean;
        };
        /** @description Settles the next action. */
        EncounterResolve: {
            /**
             * Format: int64
             * @description The encounter's `turn` as last seen. If someone else has resolved that turn, the reply is 409.
             */
            turn?: number | null;
            defence?: components["schemas"]["EncounterDefence"] | null;
            /**
             * Format: int32
             * @description Bonus or penalty dice for the defence. Only the master may send it.
             */
            modifier?: number | null;
            /** @description Another target than the one declared. Only the master may send it. */
            target?: string | null;
        };
        /** @description The action as it was settled, and the encounter after it. */
        EncounterResolved: {
            resolution: components["schemas"]["EncounterResolution"];
            encounter: components["schemas"]["Encounter"];
        };
        ExponentialReply: {
            values: number[];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        ExponentialRequest: {
            /**
             * Format: double
             * @description Events per unit of time.
             * @default 1
             */
            rate?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        ExponentialStep: {
            /**
             * Format: double
             * @description Events per unit of time.
             * @default 1
             */
            rate?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "exponential";
        };
        /** @enum {string} */
        FairCheck: "signature" | "commitment" | "secret" | "client_seed" | "request" | "table" | "counters" | "results" | "shared_counts" | "chain" | "counters_moved" | "voided" | "unanswered";
        FairFinding: {
            /**
             * Format: int64
             * @description The number of the roll, among its player's fair rolls.
             */
            sequence: number;
            check: components["schemas"]["FairCheck"];
            status: components["schemas"]["FairVerdict"];
            /** @description In plain words, which may change between releases. */
            detail: string;
        };
        /** @description What the player kept of one attempt to roll. Other fields are ignored, so the roll's request will do. */
        FairKept: {
            /** @description As it was before the player chose the seed. */
            commitment: string;
            /** @description The seed that the player then chose. */
            client_seed?: string | null;
            /** @description The table that the player asked for. Each of these five is compared with the commitment if it is given. */
            table?: string | null;
            /** Format: int64 */
            count?: number | null;
            merge?: boolean | null;
            tags?: components["schemas"]["LootTags"] | null;
            group?: string | null;
            /** @description What the game gave the player, to compare with the receipt. */
            results?: components["schemas"]["LootRoll"][] | null;
        };
        /** @description The head of a player's chain of receipts. */
        FairLastReceipt: {
            /** Format: int64 */
            sequence: number;
            /** @description The SHA-256 of its text. */
            hash: string;
        };
        FairRefusal: {
            code: components["schemas"]["Code"];
            detail: string;
        };
        FairReport: {
            /** @description The worst `status` among the findings. */
            verdict: components["schemas"]["FairVerdict"];
            /** @description The verdict as a sentence. */
            summary: string;
            /** @description In the order of the rolls. */
            findings: components["schemas"]["FairFinding"][];
        };
        /** @description A table and all that it nests, by id; or the text of that JSON. */
        FairTables: {
            [key: string]: components["schemas"]["LootTable"];
        } | string;
        /**
         * @description From best to worst.
         * @enum {string}
         */
        FairVerdict: "proven" | "not_proven" | "failed";
        FairVerifyRequest: {
            /** @description One player's receipts, in any order. */
            receipts: string[];
            /** @description What the player kept of each attempt. Without it, a roll is not proven. */
            kept?: components["schemas"]["FairKept"][];
            /** @description The server's `/.well-known/jwks.json`. */
            jwks: components["schemas"]["PublicKeys"];
            /** @description For each table and revision that was rolled, what `GET /v1/tables/{id}/definition` gives. */
            tables?: components["schemas"]["FairTables"][];
        };
        /** @description A ledger row with its player. */
        FeedItem: components["schemas"]["LedgerItem"] & {
            player: string;
        };
        FeedItemPage: {
            items: components["schemas"]["FeedItem"][];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        FeedPage: {
            items: components["schemas"]["FeedItem"][];
            /** @description Never null: keep it, and ask again with it. */
            next_cursor: string;
            /** @description Present if the feed may have more rows already. */
            more?: boolean;
        };
        FloatReply: {
            values: number[];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        FloatRequest: {
            /**
             * Format: double
             * @default 0
             */
            min?: number;
            /**
             * Format: double
             * @default 1
             */
            max?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        FloatStep: {
            /**
             * Format: double
             * @default 0
             */
            min?: number;
            /**
             * Format: double
             * @default 1
             */
            max?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "float";
        };
        /** @description A level. Cells are `[x, y]`, counted from 0 at the top left. */
        GameMap: {
            /**
             * Format: int32
             * @description The version of the generator. Store it with the seed.
             */
            algorithm: number;
            /**
             * Format: int32
             * @description Cells in a row.
             */
            width: number;
            /**
             * Format: int32
             * @description The number of rows.
             */
            height: number;
            /** @description A string for each row: `#` is wall, `.` floor and `+` a door. */
            rows: string[];
            /** @description Where the player begins. */
            start: number[];
            /** @description The way out. */
            exit: number[];
            /**
             * Format: int32
             * @description Steps on the shortest way from the start to the exit, with every door open.
             */
            path_length: number;
            /** @description A dungeon's rooms. A cave has none. */
            rooms: components["schemas"]["MapRoom"][];
            /** @description The locked doors, in the order in which the player meets them. */
            locks: components["schemas"]["MapLock"][];
            /** @description What templates and rules placed. No two share a cell, nor one with the start, the exit or a key. */
            placements: components["schemas"]["MapPlacement"][];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        GeneratorReply: {
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        GeneratorRequest: {
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
        };
        GeneratorsStep: {
            /** @enum {string} */
            op: "generators";
        };
        Health: {
            /** @description Always `ok`. */
            status: string;
            version: string;
        };
        /** @enum {string} */
        ImportDecimalMark: "point" | "comma";
        /** @enum {string} */
        ImportFormat: "json" | "yaml" | "toml" | "csv" | "tsv" | "xlsx" | "ods";
        /** @enum {string} */
        ImportLayout: "rows" | "items_across" | "tables_across" | "lists";
        ImportReply: components["schemas"]["Published"] & {
            /** @description The ids of the file's tables. */
            tables: string[];
            /** @description In a dry run, the tables as they were read. */
            definitions?: {
                [key: string]: components["schemas"]["LootTable"];
            };
        };
        /** @enum {string} */
        ImportUnit: "fraction" | "percent" | "permille" | "one_in";
        /** @description What a chance without a % sign is: fraction, percent, permille, one_in, or the number that means certain, such as 10000. */
        ImportUnitOrNumber: components["schemas"]["ImportUnit"] | string;
        /** @description A name, and either `dice` that have been rolled or a `score` to roll. */
        InitiativeCombatant: {
            name: string;
            /** @description Dice that have been rolled, in the order rolled. */
            dice?: number[] | null;
            /**
             * Format: int32
             * @description Takes away this many of the last `dice`.
             */
            remove?: number | null;
            /**
             * Format: int32
             * @description Rolls `score + modifier` dice, and at least one.
             */
            score?: number | null;
            /**
             * Format: int32
             * @description Bonus dice, or penalty dice if it is negative.
             */
            modifier?: number | null;
            /**
             * Format: int32
             * @description The sides of this combatant's dice, if they are not those of the request.
             */
            sides?: number | null;
        };
        InitiativePlace: {
            name: string;
            /** @description In the order rolled. */
            dice: number[];
            /** @description From high to low. */
            sorted: number[];
        };
        InitiativeReply: {
            /** @description Best first. */
            order: components["schemas"]["InitiativePlace"][];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        InitiativeRequest: {
            /** @description They roll in this order. */
            combatants: components["schemas"]["InitiativeCombatant"][];
            /**
             * Format: int32
             * @description The sides of the dice; 10 by default.
             */
            sides?: number | null;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        /** @description One `[[…]]`. */
        InlineRoll: {
            /** @description Its total, as a JavaScript number would hold it if it is a run of digits too long for an integer. */
            result: components["schemas"]["DiceNumber"];
            /** @description The values of all its dice, dropped and rerolled ones too, but not those of inline rolls inside it. */
            dice: number[];
            /** @description Its text after pasting, trimmed. */
            expression: string;
            /** @description Its dice, term by term. */
            rolls: components["schemas"]["SubRoll"][];
            /** @description The roll in Markdown, for chat. */
            text: string;
            /** @description Its dice and groups, with each die's flags, as `/v1/dice` gives them. */
            terms: components["schemas"]["RolledTerm"][];
            /** @description Where its text probably does not mean what was typed. */
            warnings?: components["schemas"]["DiceWarning"][];
        };
        InsideCircleReply: {
            points: number[][];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        InsideCircleRequest: {
            /**
             * Format: double
             * @default 1
             */
            radius?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        InsideCircleStep: {
            /**
             * Format: double
             * @default 1
             */
            radius?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "inside-circle";
        };
        InsideSphereReply: {
            points: number[][];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        InsideSphereRequest: {
            /**
             * Format: double
             * @default 1
             */
            radius?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        InsideSphereStep: {
            /**
             * Format: double
             * @default 1
             */
            radius?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "inside-sphere";
        };
        IntReply: {
            values: number[];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        IntRequest: {
            /**
             * Format: int64
             * @default 1
             */
            min?: number;
            /** Format: int64 */
            max: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        IntStep: {
            /**
             * Format: int64
             * @default 1
             */
            min?: number;
            /** Format: int64 */
            max: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "int";
        };
        /** @description Any JSON value but null. It comes back as it was sent. */
        Item: unknown;
        ItemsReply: {
            items: components["schemas"]["Item"][];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        /**
         * @description A kind of request that a key may make. None includes another.
         * @enum {string}
         */
        KeyScope: "roll" | "read" | "publish" | "support" | "feed";
        /** @description A whole ledger row. */
        LedgerEntry: components["schemas"]["LedgerItem"] & {
            player: string;
            /** @description The generator's state before a roll or a proc. */
            start_state?: string | null;
            /**
             * Format: int32
             * @description The version of the rules that turned that state into results.
             */
            rules_version: number;
            /** Format: int64 */
            count?: number | null;
            merge?: boolean | null;
            /** Format: double */
            chance?: number | null;
            remove?: components["schemas"]["CounterKeys"] | null;
            set?: components["schemas"]["CounterChanges"] | null;
            add?: components["schemas"]["CounterChanges"] | null;
            tags: components["schemas"]["LootTags"];
            /** @description The keys of the pity rules that fired. */
            pity_fired: string[];
            counters_before: components["schemas"]["PlayerCounters"];
            counters_after: components["schemas"]["PlayerCounters"];
            /** @description The counts of the group and of all players that the table uses, as the roll found them. */
            shared_before?: components["schemas"]["LootSharedCounts"];
        };
        /** @description A ledger row as a game key sees it: with no counter and no state. */
        LedgerItem: components["schemas"]["LedgerMarks"] & components["schemas"]["Rolled"] & {
            id: string;
            kind: components["schemas"]["LedgerKind"];
            /** Format: date-time */
            time: string;
            idempotency_key?: string | null;
            /** @description Of a roll. */
            table?: string | null;
            /**
             * Format: int64
             * @description Of a roll: the table's revision.
             */
            revision?: number | null;
            /** @description Of a roll that named one. */
            group?: string | null;
            /** @description Of a proc or a refill. */
            key?: string | null;
            /** @description Of an adjustment. */
            reason?: string | null;
        };
        LedgerItemPage: {
            items: components["schemas"]["LedgerItem"][];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        /** @enum {string} */
        LedgerKind: "roll" | "proc" | "adjustment" | "refill";
        LedgerMarks: {
            /** @description What the roll's request sent. */
            meta?: Record<string, never>;
            /** @description Present if the caller chose the `seed` or `state`, and so could know the result. */
            seeded?: boolean;
            /** @description Of an adjustment: the name of the key that made it. */
            key_name?: string | null;
        };
        /** @description The chance of a pick after `attempt` − 1 in a row without the entry. */
        LootAttempt: {
            /**
             * Format: int64
             * @description Counted from 1.
             */
            attempt: number;
            /**
             * Format: double
             * @description It holds until the next attempt listed.
             */
            chance: number;
        };
        /** @description A whole number or a range, dice notation, or a table. */
        LootAttribute: number | number[] | {
            /** Format: int64 */
            min: number;
            /** Format: int64 */
            max: number;
        } | string | components["schemas"]["LootTable"];
        /** @description A var or a tag lies from `min` to `max`, both included. It needs at least one of them. */
        LootBetween: {
            /** @description The var, or else the tag. */
            name: string;
            /**
             * Format: double
             * @description The least.
             */
            min?: number | null;
            /**
             * Format: double
             * @description The most.
             */
            max?: number | null;
        };
        /** @description The most that a first drop can take. */
        LootBound: {
            /** @description Whether some number of rolls makes it certain. It is null if that is past the budget. */
            has_ceiling: boolean | null;
            /**
             * Format: int64
             * @description That number.
             */
            worst: number | null;
            /** @description Whether `worst` is a proven upper bound, since the exact number is past the budget. */
            worst_is_upper_bound?: boolean;
            /**
             * Format: double
             * @description `worst` times the price.
             */
            max_cost: number | null;
        };
        LootCeilingChange: {
            /** @description The id of the table. */
            table: string;
            /** @description The item, or the name of a tier that a rule protects. */
            item: components["schemas"]["Item"];
            /** @description The tags that the figures assume, if any. */
            tags?: components["schemas"]["LootTags"];
            /**
             * Format: int64
             * @description The disclosure's `worst` now. It is null without a ceiling.
             */
            before: number | null;
            /**
             * Format: int64
             * @description The same once published.
             */
            after: number | null;
        };
        /** @description Something that must hold of a var or a tag. */
        LootCondition: string | components["schemas"]["LootBetween"];
        /** @description One condition, or a list that must all hold. */
        LootConditions: components["schemas"]["LootCondition"] | components["schemas"]["LootCondition"][];
        /** @description A whole number, a range with both ends included, or dice notation such as `2d6`. */
        LootCount: components["schemas"]["LootRange"] | string;
        /** @description What a group, or the whole game, has used up. A key that is absent counts as 0. */
        LootCounts: {
            /** @description For each box's key, the copies taken of each entry. */
            stock?: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            /** @description For each limit's key, the times that its entries have applied. */
            limits?: {
                [key: string]: number;
            };
        };
        /** @description The part of all players who still lack the target after some rolls. */
        LootCurvePoint: {
            /**
             * Format: int64
             * @description The rolls made.
             */
            rolls: number;
            /**
             * Format: double
             * @description With pity.
             */
            with_pity: number | null;
            /**
             * Format: double
             * @description With every rule turned off.
             */
            without_pity: number | null;
        };
        /** @description Picks without replacement: no repeats within a roll, a box gacha, or a shuffle bag. */
        LootDeplete: {
            /** @description How long the stock lasts. */
            scope: components["schemas"]["LootScope"];
            /** @description The box's name among the counts of its scope. Every scope but `roll` requires it. */
            key?: string | null;
            /** @description Whether to restock when nothing is left. */
            refill?: boolean;
        };
        /** @description The entries that give one amount of an item. */
        LootDisclosedAmount: components["schemas"]["LootFigures"] & {
            /** @description The amount of one drop. */
            count: components["schemas"]["LootRange"];
        };
        /** @description A table whose picks use up its stock. */
        LootDisclosedBox: {
            /** @description The label of the tier, or of the whole table. */
            label: string;
            /** @description For whom, or for how long. */
            scope: components["schemas"]["LootScope"];
            /** @description Whether it is restocked when it is empty. */
            refill: boolean;
            /** @description What a full one holds. */
            contents: components["schemas"]["LootDisclosedEntry"][];
        };
        /** @description An item or a tier whose rate is not the same for everyone. */
        LootDisclosedCondition: {
            /** @description What players read. */
            label: string;
            /** @description What must hold of the tags for it to drop at all. */
            only_if: components["schemas"]["LootDisclosedTest"][];
            /** @description The other tags that change its rate. */
            tags: string[];
            /** @description The vars that change its rate, which earlier rolls have written. */
            vars: string[];
        };
        /** @description An entry of a tier or a box. */
        LootDisclosedEntry: {
            /** @description What players read. */
            label: string;
            /** @description The amount of its item, or the times that its table is rolled. */
            count: components["schemas"]["LootRange"];
            /**
             * Format: double
             * @description Its probability in one pick of that tier or box; or each time that the tier comes, if it `is_extra`.
             */
            chance: number;
            /** @description Whether it comes beside the picks, as one of the table's `guaranteed`. */
            is_extra?: boolean;
            /**
             * Format: int64
             * @description Its copies in a full box.
             */
            stock?: number;
        };
        /** @description An item's published odds. */
        LootDisclosedItem: components["schemas"]["LootFigures"] & {
            /** @description The item. */
            item: components["schemas"]["Item"];
            /** @description What players read. */
            label: string;
            /** @description The amount of one drop, if all its entries give the same and that is not 1. */
            count?: components["schemas"]["LootRange"];
            /** @description How to get it without luck. */
            alternative: string | null;
            /** @description Each amount by itself, if its entries differ in that. */
            amounts?: components["schemas"]["LootDisclosedAmount"][];
            /** @description The names of the attributes that are rolled for its drops. */
            attributes?: string[];
        };
        /** @description An entry's limit. */
        LootDisclosedLimit: {
            /** @description The entry's name, or else the limit's key. */
            name: string;
            /** @description What players read. */
            label: string;
            /**
             * Format: int64
             * @description How often it can apply.
             */
            count: number;
            /** @description For whom, or for how long. */
            scope: components["schemas"]["LootScope"];
            /** @description The name of what comes instead. It is null if the entry is left out, and empty if that has no name. */
            otherwise: string | null;
            /** @description What players read for that. */
            otherwise_label?: string;
        };
        /** @description A pity rule, as it works out. */
        LootDisclosedRule: components["schemas"]["LootBound"] & {
            /** @description The entry that it protects. */
            name: string;
            /** @description What players read for that. */
            label: string;
            /** @description What it promises, in one sentence for players. */
            guarantee: string;
            /** @description The name of the tier whose picks it counts. It is null in the top table, and in an unnamed one. */
            tier: string | null;
            /** @description Whether it counts the picks of a nested table. */
            nested: boolean;
            /** @description How long its counter lasts. */
            scope: components["schemas"]["LootScope"];
            /** @description The entries that may come instead. */
            or_better: string[];
            /**
             * Format: int64
             * @description The most picks of its own table that it takes, if nothing can put it off or bring it forward.
             */
            worst_picks: number | null;
            /**
             * @description The entry's chance on the first attempt and on each where it changes, while other counters stand at 0.
             *     Where several rules last one roll, they count together from its start.
             */
            by_attempt: components["schemas"]["LootAttempt"][];
        };
        /** @description What is asked of a tag or a var. With neither end, it must be set. */
        LootDisclosedTest: {
            /** @description The tag or the var. */
            name: string;
            /**
             * Format: double
             * @description The least that passes.
             */
            min: number | null;
            /**
             * Format: double
             * @description The most that passes.
             */
            max: number | null;
        };
        /** @description A nested table. Its amounts count the times that it is rolled. */
        LootDisclosedTier: components["schemas"]["LootFigures"] & {
            /** @description The name of the first entry that leads to it. */
            name: string | null;
            /** @description What players read. */
            label: string;
            /** @description The picks that it makes each time. */
            picks: components["schemas"]["LootRange"];
            /** @description What it gives to a new player, without pity. */
            contents: components["schemas"]["LootDisclosedEntry"][];
        };
        /** @description The odds that a studio publishes. Every figure is computed from the table that rolls, for a new player. */
        LootDisclosure: {
            /** @description The table's id. */
            table: string;
            /**
             * Format: int64
             * @description The revision that these are the odds of. Send it as `if_revision` with a roll.
             */
            revision: number;
            /** @description The SHA-256 of the table with all that it nests, which fair rolls commit to. */
            table_hash?: string;
            /** @description The table's `title`, or else its id. */
            title: string;
            /** @description What players read for it. */
            label: string;
            /** @description The language of the sentences, such as `en` or `zh-Hans`. */
            language: string;
            /** @description What players read for other texts of the table, such as its currency, in the language of the labels. */
            glossary?: {
                [key: string]: string;
            };
            /** @description From when it can be rolled. */
            opens?: string;
            /** @description From when it can no longer be rolled. */
            closes?: string;
            /** @description What must hold before a roll. */
            requires?: components["schemas"]["LootDisclosedTest"][];
            /** @description The tags that the figures assume: those that were sent and that the table asks about, and any that it requires. */
            tags: components["schemas"]["LootTags"];
            /** @description The vars that the figures assume, where `requires` would refuse a new player. */
            vars?: {
                [key: string]: number;
            };
            /** @description The picks of one roll. */
            rolls: components["schemas"]["LootRange"];
            picks: components["schemas"]["LootRange"] | null;
            /**
             * Format: int64
             * @description The most drops of one roll, if the table caps them.
             */
            max_drops?: number;
            /** @description Whether players pay to roll. */
            paid: boolean;
            price: components["schemas"]["LootPrice"] | null;
            /** @description The checks of paid tables that this one admits to failing. */
            accept: components["schemas"]["LootWaiver"][];
            /** @description Every item that can drop. */
            items: components["schemas"]["LootDisclosedItem"][];
            /** @description Every nested table that can give something without pity. */
            tiers?: components["schemas"]["LootDisclosedTier"][];
            /** @description Every pity rule that runs. */
            rules: components["schemas"]["LootDisclosedRule"][];
            /** @description Every entry that can apply only so often. */
            limits?: components["schemas"]["LootDisclosedLimit"][];
            /** @description Every table with a stock. */
            boxes?: components["schemas"]["LootDisclosedBox"][];
            /** @description Every item and tier whose rate depends on tags or vars. */
            conditions?: components["schemas"]["LootDisclosedCondition"][];
            /** @description Why figures are null. */
            notes: string[];
        };
        /** @description An amount of an item. */
        LootDrop: {
            /** @description The item, as the table wrote it. */
            item: components["schemas"]["Item"];
            /**
             * Format: int64
             * @description How many: at least 1.
             */
            count: number;
            /**
             * @description What was rolled for the entry's `attributes`: a number; a table's item or null, if it gives at most one of
             *     one item; or else that table's drops.
             */
            attributes?: {
                [key: string]: components["schemas"]["Item"];
            };
        };
        /** @description One line of a table: an item, another table, or with neither, nothing. */
        LootEntry: {
            /** @description What rules call the entry. Default: its item, or its table's id. */
            name?: string | null;
            /** @description What players read for it, by language tag: `{"en": "Iron Sword", "ja": "鉄の剣"}`. Rolls ignore it. */
            labels?: {
                [key: string]: string;
            };
            /** @description What drops. */
            item?: components["schemas"]["Item"];
            /**
             * Format: double
             * @description Its share of picks, relative to the other entries. Default: 1.
             */
            weight?: number;
            /** @description The amount of the item, or how many times to roll the table. Default: 1. */
            count?: components["schemas"]["LootCount"];
            /**
             * Format: double
             * @description The probability that the entry applies at all.
             */
            chance?: number | null;
            /** @description Vars or tags that must be set (`"open_water"`) or unset (`"!owns_sword"`). */
            when?: components["schemas"]["LootConditions"];
            /** @description Adds this much for each point of a var or a tag: to the weight, or to the chance of a guaranteed entry. */
            boost?: {
                [key: string]: number;
            };
            /**
             * Format: int64
             * @description Copies under `deplete`. Default: 1.
             */
            stock?: number;
            /** @description New values for vars, when the entry applies. */
            set?: {
                [key: string]: number;
            };
            /** @description Amounts to add to vars, after `set`; negative to take away. */
            add?: {
                [key: string]: number;
            };
            limit?: components["schemas"]["LootLimit"] | null;
            /** @description How to get it without luck, for the disclosure. A tier's covers all that the tier drops. */
            alternative?: string | null;
            otherwise?: components["schemas"]["LootEntry"] | null;
            /** @description Rolled for each drop of the item, and given with it. */
            attributes?: {
                [key: string]: components["schemas"]["LootAttribute"];
            };
            table?: components["schemas"]["LootTableOrId"] | null;
        };
        /** @description An entry's share of one pick. */
        LootEntryOdds: {
            /** @description The entry's name. It is null for an unnamed inline table or blank. */
            name: string | null;
            /**
             * Format: double
             * @description The probability that a pick takes it, before its own `chance`.
             */
            chance: number;
        };
        /** @description The odds of an item, an amount or a tier. */
        LootFigures: components["schemas"]["LootRates"] & components["schemas"]["LootPickRates"] & components["schemas"]["LootBound"];
        /** @description The wanted figure of the target: one of `mean`, `median`, `p90`, `p99` and `rate`, or `chance` with `within`. */
        LootGoal: {
            /**
             * Format: double
             * @description The mean number of rolls.
             */
            mean?: number | null;
            /**
             * Format: int64
             * @description The rolls within which half of all players have it.
             */
            median?: number | null;
            /**
             * Format: int64
             * @description The rolls within which 90% have it.
             */
            p90?: number | null;
            /**
             * Format: int64
             * @description The rolls within which 99% have it.
             */
            p99?: number | null;
            /**
             * Format: double
             * @description The probability of having it in `within` rolls.
             */
            chance?: number | null;
            /**
             * Format: int64
             * @description A number of rolls, for `chance`.
             */
            within?: number | null;
            /**
             * Format: double
             * @description Its amount per roll in the long run, with pity.
             */
            rate?: number | null;
        };
        /** @description What a figure is proven to lie between, both ends included. */
        LootInterval: {
            /**
             * Format: double
             * @description It is no less.
             */
            low: number;
            /**
             * Format: double
             * @description It is no more.
             */
            high: number;
        };
        /** @description How much of an item a roll gives. */
        LootItemOdds: {
            /** @description The item. */
            item: components["schemas"]["Item"];
            /**
             * Format: double
             * @description The probability of at least one in the next roll, without pity.
             */
            chance: number | null;
            /**
             * Format: double
             * @description The mean amount in the next roll, without pity.
             */
            mean_count: number | null;
            /**
             * Format: double
             * @description The mean amount per roll in the long run, with pity.
             */
            long_run_mean_count: number | null;
            /** @description Where that is past the budget: what it is proven to lie between. */
            long_run_bounds?: components["schemas"]["LootInterval"];
        };
        /** @description A cap on how often an entry applies. */
        LootLimit: {
            /**
             * Format: int64
             * @description How many times. Default: 1.
             */
            count?: number;
            /** @description How long the count lasts. Default: `player`. */
            scope?: components["schemas"]["LootScope"];
            /** @description The count's name. Entries with one key and scope share it, across tables too. Default: the entry's name. */
            key?: string | null;
        };
        /** @description One name, or a list of names. */
        LootNames: string | string[];
        /** @description The exact odds of a table. A figure that does not exist or is past the budget is null; `notes` says why. */
        LootOdds: {
            /** @description The next pick of the top table, without pity, in the order of its `entries`. */
            entries: components["schemas"]["LootEntryOdds"][];
            /** @description Every item at any depth, in the order in which they first appear. */
            items: components["schemas"]["LootItemOdds"][];
            /** @description The wait for the target, if one was named. */
            target?: components["schemas"]["LootTargetOdds"];
            /** @description Why figures are null. The wording may change between releases. */
            notes: string[];
        };
        /** @description An item whose odds a publication changes, for a new player. */
        LootOddsChange: {
            /** @description The id of the table. */
            table: string;
            /** @description The item. */
            item: components["schemas"]["Item"];
            /** @description The tags that the figures assume, if any. */
            tags?: components["schemas"]["LootTags"];
            before: components["schemas"]["LootRates"] | null;
            after: components["schemas"]["LootRates"] | null;
        };
        LootOddsRequest: {
            table: components["schemas"]["LootTableOrId"];
            tags?: components["schemas"]["LootTags"];
            /**
             * @description A stored player, whose counters and shared counts are taken. Those given here replace them, key by key. It
             *     takes a game key.
             */
            player?: string | null;
            /** @description The player's pity counters. Default: a new player. */
            pity?: {
                [key: string]: number;
            } | null;
            /** @description The copies that the player has taken from each box. Default: none. */
            stock?: {
                [key: string]: {
                    [key: string]: number;
                };
            } | null;
            /** @description The player's vars. Default: each at its `start`. */
            vars?: {
                [key: string]: number;
            } | null;
            /** @description The counts of the player's limits. Default: 0. */
            limits?: {
                [key: string]: number;
            } | null;
            /** @description Which of `groups` the player rolls in. Default: a new one. */
            group?: string | null;
            /** @description The counts of the `group` scope, by group. */
            groups?: {
                [key: string]: components["schemas"]["LootCounts"];
            } | null;
            shared?: components["schemas"]["LootCounts"] | null;
            target?: components["schemas"]["Item"] | null;
            /**
             * Format: int64
             * @description A number of rolls, for `chance_within`.
             */
            within?: number | null;
            /**
             * Format: int64
             * @description The wait is for this amount of the target in all: drops' counts add up, and a tier counts each time. Default: 1.
             */
            copies?: number | null;
            /** @description With several targets, the wait is until each has its `copies`. */
            all?: boolean;
        };
        /** @description What a dry run finds beside the rates of a new player. */
        LootOtherChanges: {
            /** @description Rates that change in another way for a player with some of the tags that the table asks about. */
            under_tags: components["schemas"]["LootOddsChange"][];
            /** @description The most rolls that an item or a tier can take. */
            ceilings: components["schemas"]["LootCeilingChange"][];
            /** @description What the table says of itself. */
            terms: components["schemas"]["LootTermChange"][];
        };
        /** @description Rates for one of a roll's `picks`. */
        LootPickRates: {
            /**
             * Format: double
             * @description The probability of at least one in the first pick, without pity.
             */
            pick_chance: number | null;
            /**
             * Format: double
             * @description Its drops for each pick in the long run, with pity, whatever their amounts. It is null for what also comes
             *     beside several picks.
             */
            overall_rate: number | null;
            /** @description Where that is past the budget: what it is proven to lie between. */
            overall_bounds?: components["schemas"]["LootInterval"];
        };
        /** @description A sum of money. */
        LootPrice: {
            /**
             * Format: double
             * @description How much.
             */
            amount: number;
            /** @description Of what, such as `EUR` or `gems`. */
            currency: string;
        };
        /** @description Soft pity: attempt n, from `from` on, has the base chance plus `step` × (n − `from` + 1). */
        LootRamp: {
            /**
             * Format: int64
             * @description The first attempt with a raised chance, counted from 1.
             */
            from: number;
            /**
             * Format: double
             * @description What each attempt adds.
             */
            step: number;
            /**
             * Format: double
             * @description The ramped chance stops here. Default: 1.
             */
            max?: number | null;
        };
        /** @description A whole number, or a range with both ends included. */
        LootRange: number | number[] | {
            /** Format: int64 */
            min: number;
            /** Format: int64 */
            max: number;
        };
        /** @description An item's figures, as in `/v1/loot/odds`. */
        LootRates: {
            /**
             * Format: double
             * @description The probability of at least one in a roll, without pity.
             */
            chance: number | null;
            /**
             * Format: double
             * @description The mean amount in a roll, without pity.
             */
            mean_count: number | null;
            /**
             * Format: double
             * @description The mean amount per roll in the long run, with pity.
             */
            long_run_mean_count: number | null;
            /** @description Where that is past the budget: what it is proven to lie between. */
            long_run_bounds?: components["schemas"]["LootInterval"];
        };
        LootReply: {
            results: components["schemas"]["LootRoll"][];
            /** @description The counters after the rolls, if `pity` was sent. Send them with the next request. */
            pity?: {
                [key: string]: number;
            };
            /** @description The copies taken after the rolls, if `stock` was sent. */
            stock?: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            /** @description The vars that have been written, if `vars` was sent or the table has any. */
            vars?: {
                [key: string]: number;
            };
            /** @description The player's counts, if `limits` was sent or the table has any of that scope. */
            limits?: {
                [key: string]: number;
            };
            /** @description The counts of each group, if `groups` was sent or the table uses that scope. */
            groups?: {
                [key: string]: components["schemas"]["LootCounts"];
            };
            /** @description The counts of all players, if `shared` was sent or the table uses that scope. */
            shared?: components["schemas"]["LootCounts"];
            /** @description Present if a paid table's pick had no entry for these tags. */
            warnings?: components["schemas"]["RequestWarning"][];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        LootRequest: {
            table: components["schemas"]["LootTableOrId"];
            /**
             * Format: int64
             * @description How many times to roll the table.
             * @default 1
             */
            count?: number;
            /** @description Sum the equal items of each roll, at the place of the first. */
            merge?: boolean;
            /** @description The player's pity counters by key; `{}` to start. Without it, rules of the `player` scope are off. */
            pity?: {
                [key: string]: number;
            } | null;
            /** @description The copies taken from each box, by key and name; `{}` to start. Without it, boxes start full. */
            stock?: {
                [key: string]: {
                    [key: string]: number;
                };
            } | null;
            tags?: components["schemas"]["LootTags"];
            /** @description The player's vars. Those that are absent are at their `start`. */
            vars?: {
                [key: string]: number;
            } | null;
            /** @description The counts of limits of the `player` scope, by key. Those that are absent are 0. */
            limits?: {
                [key: string]: number;
            } | null;
            /** @description Which of `groups` the player rolls in. A table with the `group` scope requires it. */
            group?: string | null;
            /** @description The counts of the `group` scope, by group. */
            groups?: {
                [key: string]: components["schemas"]["LootCounts"];
            } | null;
            shared?: components["schemas"]["LootCounts"] | null;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        /** @description The result of one roll. */
        LootRoll: {
            /** @description What dropped, in order. */
            drops: components["schemas"]["LootDrop"][];
        };
        /** @description A pity rule. It counts the picks since its entry last dropped, and needs `after`, `ramp` or both. */
        LootRule: {
            /** @description The name of the entry that it protects, which may be a tier and may have weight 0. */
            item: string;
            /**
             * Format: int64
             * @description The ceiling: this pick in a row without the entry is forced.
             */
            after?: number | null;
            ramp?: components["schemas"]["LootRamp"] | null;
            /** @description The counter's name. Tables with the same key share pity. Default: `item`. */
            key?: string | null;
            /** @description Entries that keep their own chance when the rule fires. */
            or_better?: components["schemas"]["LootNames"];
            /** @description Whether an `or_better` entry meets the rule, or only puts it off. Default: true. */
            better_resets?: boolean;
            /** @description How long the counter lasts: `player` or `roll`. Default: `player`. */
            scope?: components["schemas"]["LootScope"];
            /** @description Whether the rule also runs when its table is rolled from another one. */
            nested?: boolean;
        };
        /**
         * @description How long a counter or a stock lasts.
         * @enum {string}
         */
        LootScope: "player" | "roll" | "group" | "shared";
        /** @description The counts that a player shares with others. */
        LootSharedCounts: {
            /** @default null */
            group?: components["schemas"]["LootCounts"] | null;
            /**
             * @description Those of all players.
             * @default {
             *       "limits": {},
             *       "stock": {}
             *     }
             */
            shared?: components["schemas"]["LootCounts"];
        };
        LootSolution: {
            /**
             * Format: double
             * @description To nine digits, or whole for `after`. Of two neighbours, it is the one that gives players no less than wanted.
             */
            value: number;
            /**
             * Format: double
             * @description The figure at that value: a mean, a probability or a rate.
             */
            reached: number;
            /** @description The JSON pointers of the places in the table that hold the value. */
            places: string[];
            /** @description The table with the value in it. */
            table: components["schemas"]["LootTable"];
            /** @description Its exact odds. */
            odds: components["schemas"]["LootOdds"];
        };
        LootSolveRequest: {
            vary: components["schemas"]["LootUnknown"];
            want: components["schemas"]["LootGoal"];
            table: components["schemas"]["LootTableOrId"];
            tags?: components["schemas"]["LootTags"];
            /**
             * @description A stored player, whose counters and shared counts are taken. Those given here replace them, key by key. It
             *     takes a game key.
             */
            player?: string | null;
            /** @description The player's pity counters. Default: a new player. */
            pity?: {
                [key: string]: number;
            } | null;
            /** @description The copies that the player has taken from each box. Default: none. */
            stock?: {
                [key: string]: {
                    [key: string]: number;
                };
            } | null;
            /** @description The player's vars. Default: each at its `start`. */
            vars?: {
                [key: string]: number;
            } | null;
            /** @description The counts of the player's limits. Default: 0. */
            limits?: {
                [key: string]: number;
            } | null;
            /** @description Which of `groups` the player rolls in. Default: a new one. */
            group?: string | null;
            /** @description The counts of the `group` scope, by group. */
            groups?: {
                [key: string]: components["schemas"]["LootCounts"];
            } | null;
            shared?: components["schemas"]["LootCounts"] | null;
            target?: components["schemas"]["Item"] | null;
            /**
             * Format: int64
             * @description A number of rolls, for `chance_within`.
             */
            within?: number | null;
            /**
             * Format: int64
             * @description The wait is for this amount of the target in all: drops' counts add up, and a tier counts each time. Default: 1.
             */
            copies?: number | null;
            /** @description With several targets, the wait is until each has its `copies`. */
            all?: boolean;
        };
        LootStep: {
            table: components["schemas"]["LootTableOrId"];
            /**
             * Format: int64
             * @description How many times to roll the table.
             * @default 1
             */
            count?: number;
            /** @description Sum the equal items of each roll, at the place of the first. */
            merge?: boolean;
            /** @description The player's pity counters by key; `{}` to start. Without it, rules of the `player` scope are off. */
            pity?: {
                [key: string]: number;
            } | null;
            /** @description The copies taken from each box, by key and name; `{}` to start. Without it, boxes start full. */
            stock?: {
                [key: string]: {
                    [key: string]: number;
                };
            } | null;
            tags?: components["schemas"]["LootTags"];
            /** @description The player's vars. Those that are absent are at their `start`. */
            vars?: {
                [key: string]: number;
            } | null;
            /** @description The counts of limits of the `player` scope, by key. Those that are absent are 0. */
            limits?: {
                [key: string]: number;
            } | null;
            /** @description Which of `groups` the player rolls in. A table with the `group` scope requires it. */
            group?: string | null;
            /** @description The counts of the `group` scope, by group. */
            groups?: {
                [key: string]: components["schemas"]["LootCounts"];
            } | null;
            shared?: components["schemas"]["LootCounts"] | null;
            /** @enum {string} */
            op: "loot";
        };
        /** @description A loot table. One roll applies every `guaranteed` entry, then makes `rolls` picks from `entries`. */
        LootTable: {
            /** @description The heading of the disclosure page. Default: the table's id. */
            title?: string | null;
            /** @description The title by language tag, or a nested table's name as a tier: `{"ja": "夏の召喚"}`. Rolls ignore it. */
            labels?: {
                [key: string]: string;
            };
            /**
             * @description By language tag, what players read for any other text of the table, such as a currency, a tag, a var or an
             *     `alternative`: `{"ja": {"crystals": "クリスタル"}}`. Rolls ignore it.
             */
            glossary?: {
                [key: string]: {
                    [key: string]: string;
                };
            };
            /** @description Picks from `entries` in one roll, at most 10,000. Default: 1. */
            rolls?: components["schemas"]["LootRange"];
            /**
             * Format: int64
             * @description Drops past this many in one roll of this table are not made.
             */
            max_drops?: number | null;
            /** @description Integers that this table and its inline tables read and write for each player. */
            vars?: {
                [key: string]: components["schemas"]["LootVar"];
            };
            /** @description What must hold before each roll. Only the top table's counts. */
            requires?: components["schemas"]["LootConditions"];
            /** @description Entries that apply on every roll, each by its own `chance`. */
            guaranteed?: components["schemas"]["LootEntry"][];
            /** @description Weighted entries. Each pick takes one. */
            entries?: components["schemas"]["LootEntry"][];
            /** @description Rules that bound bad luck. */
            pity?: components["schemas"]["LootRule"][];
            deplete?: components["schemas"]["LootDeplete"] | null;
            /** @description Whether the disclosure can be read without a key. */
            public?: boolean;
            /** @description Whether anyone may also read this definition and all that it nests, to verify fair rolls. It needs `public`. */
            public_definition?: boolean;
            /** @description Whether a server refuses a player's roll that has no commitment. Only the top table's counts. */
            fair_only?: boolean;
            /** @description Whether players pay to roll. Publishing then requires a ceiling and an alternative for each rare item. */
            paid?: boolean;
            price?: components["schemas"]["LootPrice"] | null;
            /** @description The checks of a paid table that it admits to failing. The disclosure shows them. */
            accept?: components["schemas"]["LootWaiver"][];
            /**
             * @description An RFC 3339 time. A server refuses players' rolls before it. Only the top table's counts.
             * @example 2027-01-31T12:00:00Z
             */
            opens?: string | null;
            /** @description As `opens`, for rolls at this time and after it. */
            closes?: string | null;
        };
        /** @description A table written in place, or the id of a stored one, which needs a key. */
        LootTableOrId: components["schemas"]["LootTable"] | string;
        /** @description Values for `when` and `boost`. A tag that is absent, 0 or false is unset; true is 1. */
        LootTags: {
            [key: string]: number | boolean;
        };
        /** @description The rolls until the target is reached, with pity and without. */
        LootTargetOdds: components["schemas"]["LootWait"] & {
            /** @description A range for a rule's `after`: 3 to 5 times the median number of picks without pity. */
            suggested_after: number[] | null;
            /** @description The same wait with every rule turned off. */
            without_pity: components["schemas"]["LootWait"];
            /** @description For a chart: the players still without the target, at up to 401 evenly spaced numbers of rolls from 0. */
            curve: components["schemas"]["LootCurvePoint"][];
        };
        LootTermChange: {
            /** @description The id of the table. */
            table: string;
            /** @description `title`, `public`, `paid`, `price`, `accept` or `requires`. */
            field: string;
            /** @description Its value now. */
            before: unknown;
            /** @description Its value once published. */
            after: unknown;
        };
        /** @description The number to solve for. */
        LootUnknown: {
            /** @description An entry's `weight` or `chance`, a rule's `after`, or the `step` of its ramp. */
            field: components["schemas"]["LootUnknownField"];
            /** @description The entry's name, or the rule's `key` or `item`, at any inline depth. Several of one name and value vary together. */
            name: string;
            /**
             * Format: double
             * @description The least value to try.
             */
            min?: number | null;
            /**
             * Format: double
             * @description The greatest value to try. Default: 10,000 for `after`, and for a weight a billion times the present one.
             */
            max?: number | null;
        };
        /** @enum {string} */
        LootUnknownField: "weight" | "chance" | "after" | "step";
        /** @description An integer that a table reads and writes for each player. Tables that declare the same name share it. */
        LootVar: {
            /**
             * Format: int64
             * @description Its value until it is first written. Default: 0.
             */
            start?: number;
            /**
             * Format: int64
             * @description The least that it can be. Default: 0.
             */
            min?: number;
            /**
             * Format: int64
             * @description The most that it can be. Default: no bound.
             */
            max?: number | null;
        };
        /** @description The distribution of the rolls until the target is reached, counting the roll that does it. */
        LootWait: {
            /**
             * Format: double
             * @description Their mean.
             */
            mean: number | null;
            /**
             * Format: int64
             * @description The fewest rolls that give half of all players the target.
             */
            median: number | null;
            /**
             * Format: int64
             * @description The fewest that give it to 90%.
             */
            p90: number | null;
            /**
             * Format: int64
             * @description The fewest that give it to 99%.
             */
            p99: number | null;
            /**
             * Format: int64
             * @description The most that it can take. It is null without a ceiling.
             */
            worst: number | null;
            /** @description Whether `worst` is a proven upper bound, since the exact figure is past the budget. */
            worst_is_upper_bound?: boolean;
            /**
             * Format: double
             * @description The probability of a drop in `within` rolls. It is null if that was not sent.
             */
            chance_within: number | null;
            /** @description The probability of a drop within 1, 2, … rolls: up to `worst`, or else to 99.9% and `within`; at most 10,000. */
            cdf: number[];
            /** @description For figures that are past the budget: what they are proven to lie between. */
            bounds?: components["schemas"]["LootWaitBounds"];
        };
        /** @description Bounds on the figures of a wait that are null. */
        LootWaitBounds: {
            /** @description Of `mean`. */
            mean?: components["schemas"]["LootInterval"];
            /** @description Of `median`. */
            median?: components["schemas"]["LootInterval"];
            /** @description Of `p90`. */
            p90?: components["schemas"]["LootInterval"];
            /** @description Of `p99`. */
            p99?: components["schemas"]["LootInterval"];
            /** @description Of `chance_within`. */
            chance_within?: components["schemas"]["LootInterval"];
        };
        /**
         * @description A check of paid tables that a table admits to failing.
         * @enum {string}
         */
        LootWaiver: "no_ceiling" | "no_alternative";
        /** @description Something in a published table that is probably a mistake. */
        LootWarning: {
            /** @description Such as `shared_key`, `never_drops` or `ignored_column`. Later releases may add codes. */
            code: string;
            /** @description The id of the table. It is empty in a warning about a whole file. */
            table: string;
            /** @description What is odd, and how to fix it. */
            detail: string;
            /** @description The JSON pointer of the place in the table. */
            pointer?: string | null;
        };
        /** @enum {string} */
        MapFormat: "json" | "png" | "tiled";
        /** @description A door that every way to the exit passes, and its key. */
        MapLock: {
            /** @description A `+` in `rows`. */
            door: number[];
            /** @description A floor cell before this door and behind the previous one. */
            key: number[];
        };
        /**
         * @description A kind of floor cell.
         * @enum {string}
         */
        MapPlace: "anywhere" | "room" | "corridor" | "dead_end";
        /** @description A thing on a floor cell. */
        MapPlacement: {
            /** @description Its name in the rule or in the template's legend. */
            name: string;
            /**
             * Format: int32
             * @description Its column.
             */
            x: number;
            /**
             * Format: int32
             * @description Its row.
             */
            y: number;
            /**
             * Format: int32
             * @description How many locked doors lie between it and the start.
             */
            zone: number;
        };
        /** @description The rectangle inside a room's outer walls. No two overlap. */
        MapRoom: {
            /**
             * Format: int32
             * @description The leftmost column.
             */
            x: number;
            /**
             * Format: int32
             * @description The top row.
             */
            y: number;
            /**
             * Format: int32
             * @description Cells across.
             */
            width: number;
            /**
             * Format: int32
             * @description Cells down.
             */
            height: number;
            /** @description The name of its template, if it has one. */
            template?: string;
            /**
             * Format: int32
             * @description How far its template was turned clockwise: 0, 90, 180 or 270.
             */
            rotation?: number;
            /**
             * Format: int32
             * @description How many locked doors lie between it and the start.
             */
            zone: number;
            /** @description The rooms that doors and corridors lead to without crossing another, locked or not, as indices into `rooms`. */
            neighbours: number[];
        };
        /** @description Things of one kind to put on the floor. Distances are steps walked, with every door open. */
        MapRule: {
            /** @description What the reply calls them. */
            name: string;
            /**
             * Format: int32
             * @description Exactly how many.
             * @default 1
             */
            count?: number;
            /** @description The kind of cell that each stands on. */
            in?: components["schemas"]["MapPlace"];
            /**
             * Format: int32
             * @description Each is at least this far from the start.
             */
            min_from_start?: number;
            /**
             * Format: int32
             * @description Each is at most this far from the start.
             */
            max_from_start?: number | null;
            /**
             * Format: int32
             * @description Any two of this rule's are at least this far apart.
             */
            min_apart?: number;
            /**
             * @description Each is at least this far from the `exit`, or from everything of a name that a template or an earlier
             *     rule places.
             */
            away_from?: {
                [key: string]: number;
            };
            /**
             * Format: int32
             * @description Each lies behind exactly this many locked doors. Below 0 it counts from the end: −1 is the exit's zone.
             */
            zone?: number | null;
        };
        /** @description A room of your own. */
        MapTemplate: {
            /** @description What `rooms` calls it. */
            name: string;
            /** @description The room, as a list of rows or one string of lines: `.` is floor, `#` is wall and `+` is a door. The outer wall may be left out. If it has doors, the room is entered only by those, and the unused ones become wall. */
            rows: string[] | string;
            /**
             * @description Further characters, each a floor cell with a thing of this name on it. The names `start` and `exit`
             *     fix those cells, and make the room appear exactly once.
             */
            legend?: {
                [key: string]: string;
            };
            /**
             * Format: double
             * @description How often it is picked. The default is 1, or 0 if it is required.
             */
            weight?: number | null;
            /** @description Whether every map has it. */
            required?: boolean;
            /**
             * Format: int32
             * @description The most copies in one map.
             */
            max_count?: number | null;
            /** @description Whether it may be turned by quarters. */
            rotate?: boolean;
        };
        /** @description What to ask of a cave. */
        MapsCaveStep: {
            /**
             * Format: int32
             * @description Cells in a row, with the outer wall.
             */
            width: number;
            /**
             * Format: int32
             * @description The number of rows, with the outer wall.
             */
            height: number;
            /**
             * Format: int32
             * @description The version of the generator. The default is 1 in every release.
             * @default 1
             */
            algorithm?: number;
            /**
             * Format: int32
             * @description The fewest steps that the shortest way from the start to the exit may have.
             */
            min_path?: number;
            /**
             * Format: int32
             * @description Locked doors on the way to the exit, each with a key.
             */
            locks?: number;
            /** @description Things to put on the floor. Earlier rules choose first. */
            placements?: components["schemas"]["MapRule"][];
            /**
             * Format: double
             * @description The chance that a cell begins as rock. Higher gives a tighter cave.
             * @default 0.45
             */
            fill?: number;
            /**
             * Format: int32
             * @description Generations of the automaton. More give smoother walls.
             * @default 3
             */
            smoothing?: number;
            /**
             * Format: int32
             * @description The distance between chambers, from 6 cells; 0 gives one even sponge. The default grows with the map, up
             *     to 20.
             */
            chamber_size?: number | null;
            /**
             * Format: double
             * @description The chance of a further tunnel between two chambers that are close together.
             * @default 0.3
             */
            loops?: number;
            /**
             * @description The form of the reply. For a file, the seed and the state come in the headers `Rollhouse-Seed` and
             *     `Rollhouse-State`.
             * @default json
             */
            format?: components["schemas"]["MapFormat"];
            /**
             * Format: int32
             * @description The side of a cell in pixels, for `png` and `tiled`. The default is 16, or less for a picture that would
             *     be over 2,048 pixels across.
             * @default null
             */
            cell_size?: number | null;
            /** @enum {string} */
            op: "maps/cave";
        };
        /** @description What to ask of a dungeon of rooms and corridors. */
        MapsDungeonStep: {
            /**
             * Format: int32
             * @description Cells in a row, with the outer wall.
             */
            width: number;
            /**
             * Format: int32
             * @description The number of rows, with the outer wall.
             */
            height: number;
            /**
             * Format: int32
             * @description The version of the generator. The default is 1 in every release.
             * @default 1
             */
            algorithm?: number;
            /**
             * Format: int32
             * @description The fewest steps that the shortest way from the start to the exit may have.
             */
            min_path?: number;
            /**
             * Format: int32
             * @description Locked doors on the way to the exit, each with a key.
             */
            locks?: number;
            /** @description Things to put on the floor. Earlier rules choose first. */
            placements?: components["schemas"]["MapRule"][];
            /**
             * Format: int32
             * @description The fewest rooms.
             */
            min_rooms?: number;
            /**
             * Format: int32
             * @description The most rooms. Without it, rooms fill the map.
             */
            max_rooms?: number | null;
            /**
             * Format: int32
             * @description The least width and height of a built-in room's floor. The default is 3.
             */
            min_room_size?: number | null;
            /**
             * Format: int32
             * @description The greatest width and height of a built-in room's floor. The default grows with the map, up to 13.
             */
            max_room_size?: number | null;
            /**
             * Format: double
             * @description Extra corridors to try for, per room. With 0 there is one way between any two rooms.
             * @default 0.25
             */
            loops?: number;
            /** @description Rooms of your own. */
            templates?: components["schemas"]["MapTemplate"][];
            /**
             * Format: double
             * @description The weight of built-in rooms beside the templates' weights. With 0, every room is a template.
             * @default 1
             */
            builtin_weight?: number;
            /**
             * @description The form of the reply. For a file, the seed and the state come in the headers `Rollhouse-Seed` and
             *     `Rollhouse-State`.
             * @default json
             */
            format?: components["schemas"]["MapFormat"];
            /**
             * Format: int32
             * @description The side of a cell in pixels, for `png` and `tiled`. The default is 16, or less for a picture that would
             *     be over 2,048 pixels across.
             * @default null
             */
            cell_size?: number | null;
            /** @enum {string} */
            op: "maps/dungeon";
        };
        /**
         * @description How cellular noise measures distance.
         * @enum {string}
         */
        NoiseCellularDistance: "Euclidean" | "EuclideanSq" | "Manhattan" | "Hybrid";
        /**
         * @description What cellular noise gives. Each distance has 1 taken from it.
         * @enum {string}
         */
        NoiseCellularReturn: "CellValue" | "Distance" | "Distance2" | "Distance2Add" | "Distance2Sub" | "Distance2Mul" | "Distance2Div";
        /** @description Straight lines between points, and flat beyond the ends. */
        NoiseCurve: {
            of: components["schemas"]["NoiseNode"];
            /** @description Each as `[in, out]`, by rising `in`. */
            points: number[][];
        };
        /** @description The distance from a point. */
        NoiseDistance: {
            /**
             * Format: double
             * @default 0
             */
            x?: number;
            /**
             * Format: double
             * @default 0
             */
            y?: number;
        };
        /**
         * @description How octaves are summed.
         * @enum {string}
         */
        NoiseFractal: "None" | "FBm" | "Ridged" | "PingPong";
        /** @description A noise's options, an operator that combines other nodes, or a constant. */
        NoiseNode: components["schemas"]["NoiseOptions"] | components["schemas"]["NoiseOperator"] | number;
        /** @description Combines nodes, in f32. It has exactly one of these fields. */
        NoiseOperator: {
            /** @description The sum, from left to right. */
            add?: components["schemas"]["NoiseNode"][];
            /** @description The product, from left to right. */
            mul?: components["schemas"]["NoiseNode"][];
            /** @description The least. */
            min?: components["schemas"]["NoiseNode"][];
            /** @description The greatest. */
            max?: components["schemas"]["NoiseNode"][];
            abs?: components["schemas"]["NoiseNode"];
            curve?: components["schemas"]["NoiseCurve"];
            select?: components["schemas"]["NoiseSelect"];
            distance?: components["schemas"]["NoiseDistance"];
        };
        /** @description The settings of a noise, with FastNoiseLite's meanings. Each number is rounded to an f32, as there. */
        NoiseOptions: {
            /**
             * @description Only its low 32 bits count.
             * @default 1337
             */
            seed?: components["schemas"]["Seed"];
            /**
             * @description The algorithm.
             * @default OpenSimplex2
             */
            type?: components["schemas"]["NoiseType"];
            /**
             * Format: double
             * @description Lattice cells per unit of distance: features are about `1 / frequency` wide.
             * @default 0.01
             */
            frequency?: number;
            /**
             * @description How octaves are summed.
             * @default None
             */
            fractal?: components["schemas"]["NoiseFractal"];
            /**
             * Format: int32
             * @description The layers of a fractal, from 1 to 16.
             * @default 3
             */
            octaves?: number;
            /**
             * Format: double
             * @description The frequency of each octave, relative to the one before.
             * @default 2
             */
            lacunarity?: number;
            /**
             * Format: double
             * @description The amplitude of each octave, relative to the one before.
             * @default 0.5
             */
            gain?: number;
            /**
             * Format: double
             * @description From 0 to 1: how far a low value damps the later octaves, which smooths valleys.
             * @default 0
             */
            weighted_strength?: number;
            /**
             * Format: double
             * @description How often `PingPong` folds a value.
             * @default 2
             */
            ping_pong_strength?: number;
            /**
             * @description How `Cellular` measures distance.
             * @default EuclideanSq
             */
            cellular_distance?: components["schemas"]["NoiseCellularDistance"];
            /**
             * @description What `Cellular` gives.
             * @default Distance
             */
            cellular_return?: components["schemas"]["NoiseCellularReturn"];
            /**
             * Format: double
             * @description How far the points of `Cellular` stray from their grid. Above 1, cells show artefacts.
             * @default 1
             */
            cellular_jitter?: number;
            /**
             * @description Displaces the coordinates before sampling. In JSON, `true` stands for the default warp.
             * @default null
             */
            warp?: components["schemas"]["NoiseWarpSetting"];
        };
        /** @description `[x, y]` or `[x, y, z]`. */
        NoisePoint: number[];
        NoisePoints: {
            points: components["schemas"]["NoisePoint"][];
        };
        NoisePointsRequest: {
            noise?: components["schemas"]["NoiseNode"];
            /** @description 2D and 3D points may be mixed. */
            points: components["schemas"]["NoisePoint"][];
        };
        /** @description The first of `values` where `by` is below the first step, the second from there to below the next, and so on. */
        NoiseSelect: {
            by: components["schemas"]["NoiseNode"];
            /** @description In rising order. */
            steps: number[];
            /** @description One more than `steps`. */
            values: components["schemas"]["NoiseNode"][];
            /**
             * Format: double
             * @description Within this distance of a step, the values on its two sides are mixed.
             * @default 0
             */
            blend?: number;
        };
        /**
         * @description A noise algorithm.
         * @enum {string}
         */
        NoiseType: "OpenSimplex2" | "OpenSimplex2S" | "Perlin" | "Cellular" | "Value" | "ValueCubic";
        NoiseValues: {
            /** @description Each is the shortest decimal that reads back as its f32. */
            values: number[];
        };
        /** @description A domain warp: a second noise that displaces the coordinates. */
        NoiseWarp: {
            /**
             * @description The algorithm.
             * @default OpenSimplex2
             */
            type?: components["schemas"]["NoiseWarpType"];
            /**
             * Format: double
             * @description About the largest displacement, in the units of the coordinates.
             * @default 30
             */
            amplitude?: number;
            /**
             * Format: double
             * @description The noise's frequency, unless given.
             * @default null
             */
            frequency?: number | null;
            /**
             * @description How octaves are applied.
             * @default None
             */
            fractal?: components["schemas"]["NoiseWarpFractal"];
            /**
             * Format: int32
             * @description The layers of a fractal, from 1 to 16. With `gain`, it scales even a single layer.
             * @default 3
             */
            octaves?: number;
            /**
             * Format: double
             * @description The frequency of each octave, relative to the one before.
             * @default 2
             */
            lacunarity?: number;
            /**
             * Format: double
             * @description The amplitude of each octave, relative to the one before.
             * @default 0.5
             */
            gain?: number;
            /** @default null */
            seed?: components["schemas"]["Seed"] | null;
        };
        /**
         * @description How the octaves of a warp are applied.
         * @enum {string}
         */
        NoiseWarpFractal: "None" | "Progressive" | "Independent";
        /** @description `true` for the default warp, `false` for none, or a warp's options. */
        NoiseWarpSetting: boolean | components["schemas"]["NoiseWarp"];
        /**
         * @description A warp algorithm.
         * @enum {string}
         */
        NoiseWarpType: "OpenSimplex2" | "OpenSimplex2Reduced" | "BasicGrid";
        NormalReply: {
            values: number[];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        NormalRequest: {
            /**
             * Format: double
             * @default 0
             */
            mean?: number;
            /**
             * Format: double
             * @description The standard deviation.
             * @default 1
             */
            deviation?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        NormalStep: {
            /**
             * Format: double
             * @default 0
             */
            mean?: number;
            /**
             * Format: double
             * @description The standard deviation.
             * @default 1
             */
            deviation?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "normal";
        };
        /** @description Amounts of one item, summed over the rolls. */
        ObservedItem: {
            item: components["schemas"]["Item"];
            /** Format: int64 */
            observed: number;
            /**
             * Format: double
             * @description With each player's counters and tags as they stood before each roll.
             */
            expected: number;
            /**
             * Format: double
             * @description The interval that `observed` of an honest table keeps to, however often it is asked.
             */
            low: number;
            /** Format: double */
            high: number;
            outside: boolean;
        };
        ObservedRates: {
            table: string;
            /** Format: int64 */
            revision: number;
            /**
             * Format: date-time
             * @description The period's start as it was counted. In a very busy hour it moves back to the full hour.
             */
            since?: string;
            /**
             * Format: date-time
             * @description Likewise its end, which moves on to the full hour.
             */
            until?: string;
            /** @description False while later rolls are still to be counted. Ask again for them. */
            complete: boolean;
            /** @description Whether every item is within its interval, and every row replays. */
            consistent: boolean;
            /**
             * Format: int64
             * @description The rolls that `items` covers.
             */
            rolls: number;
            /**
             * Format: int64
             * @description Rolls from a caller's `seed` or `state`. They are left out unless `seeded` is sent.
             */
            seeded_rolls: number;
            /**
             * Format: int64
             * @description Rolls that are left out since their odds are too complex, or since a box could have run out during them.
             */
            unchecked_rolls: number;
            /**
             * Format: int64
             * @description Ledger rows whose drops are not those that their state gives.
             */
            mismatched_rows: number;
            /** @description In the table's order, and then any that it does not have. */
            items: components["schemas"]["ObservedItem"][];
        };
        /** @description A wait counts the rolls of the table since the player's drop before, with the one that ends it. */
        ObservedWaits: {
            table: string;
            /** Format: int64 */
            revision: number;
            /**
             * Format: int64
             * @description How many waits the figures are of.
             */
            waits: number;
            /** @description Whether those are all that ended in the period, and not only the latest. */
            complete: boolean;
            /** Format: double */
            mean: number | null;
            /** Format: int64 */
            median: number | null;
            /** Format: int64 */
            p90: number | null;
            /** Format: int64 */
            p99: number | null;
            /** Format: int64 */
            worst: number | null;
            /** @description The shortest first. */
            histogram: components["schemas"]["WaitCount"][];
        };
        OnSphereReply: {
            points: number[][];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        OnSphereRequest: {
            /**
             * Format: double
             * @default 1
             */
            radius?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        OnSphereStep: {
            /**
             * Format: double
             * @default 1
             */
            radius?: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "on-sphere";
        };
        PickReply: {
            items: components["schemas"]["Item"][];
            /** @description Where each was in the request, from 0. */
            indices: number[];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        PickRequest: {
            items: components["schemas"]["Item"][];
            /**
             * Format: int64
             * @description How many picks to make. An item can come more than once.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        PickStep: {
            items: components["schemas"]["Item"][];
            /**
             * Format: int64
             * @description How many picks to make. An item can come more than once.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "pick";
        };
        PlayerCounters: {
            /** @description Picks since each pity rule was last met, by its key. */
            pity: {
                [key: string]: number;
            };
            /** @description Copies taken from each box, by the box's key and the entry's name. */
            stock: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            /** @description Misses since each proc's last success, by its key. */
            procs: {
                [key: string]: number;
            };
            /** @description The vars that have been written, if any. The others are at their `start`. */
            vars?: {
                [key: string]: number;
            };
            /** @description The times that each limit's entries have applied, if any have. */
            limits?: {
                [key: string]: number;
            };
        };
        PlayerData: {
            player: string;
            counters: components["schemas"]["PlayerCounters"];
            /** @description The head of their chain of fair rolls, which outlasts the ledger's retention. */
            last_receipt?: components["schemas"]["FairLastReceipt"];
            /** @description The SHA-256 of the secret that is kept for their next fair roll. */
            secret_hash?: string;
            /** @description Newest first. */
            rows: components["schemas"]["PlayerDataRow"][];
            /** @description Who adjusted the player, newest first. These outlast the ledger's retention. */
            audit: components["schemas"]["AuditEntry"][];
        };
        /** @description A ledger row without its generator's state, which could tell of other players' rolls. */
        PlayerDataRow: components["schemas"]["LedgerItem"] & {
            tags?: components["schemas"]["LootTags"];
            /** @description The keys of the pity rules that fired. */
            pity_fired?: string[];
            /** @description What the row did to the counters, as a JSON merge patch. */
            counters_changed: Record<string, never>;
        };
        /** @description It shows no counter and no state, so a backend can pass it to the player. */
        PlayerRollReply: {
            /** @description The ledger row. */
            id: string;
            table: string;
            /**
             * Format: int64
             * @description The table's revision that was rolled.
             */
            revision: number;
            /** @description Fewer than `count` if the table's `requires` stopped the rolls. */
            results: components["schemas"]["LootRoll"][];
            /** @description Present if a paid table's pick had no entry for these tags. */
            warnings?: components["schemas"]["RequestWarning"][];
            /** @description Of a fair roll: a compact JWS, for the player to keep. */
            receipt?: string;
        };
        PlayerRollRequest: {
            /** @description A stored table's id. */
            table: string;
            /**
             * Format: int64
             * @description How many times to roll it.
             * @default 1
             */
            count?: number;
            /** @description Sum equal items within each roll. */
            merge?: boolean;
            tags?: components["schemas"]["LootTags"];
            /** @description Whose counts of the `group` scope the roll uses: a raid or a match. */
            group?: string | null;
            /**
             * Format: int64
             * @description Refuse with 412 unless the table is at the revision that the player was shown.
             */
            if_revision?: number | null;
            seed?: components["schemas"]["Seed"] | null;
            /** @description With neither this nor `seed`, the roll starts from 256 fresh bits. */
            state?: string | null;
            /** @description An object of up to 1 KiB that the ledger row keeps, such as what was paid. It does not affect the roll. */
            meta?: Record<string, never> | null;
            /** @description For a fair roll: what `/v1/players/{player}/commitments` gave for these fields. */
            commitment?: string | null;
            /** @description For a fair roll: new random text that the player chose after keeping the commitment. */
            client_seed?: string | null;
        };
        /** @description A rectangle to fill with points, no two of which are nearer than `radius`. */
        PoissonDisk: {
            /**
             * Format: double
             * @description The rectangle's width.
             */
            width: number;
            /**
             * Format: double
             * @description The rectangle's height.
             */
            height: number;
            /**
             * Format: double
             * @description The least distance between two points.
             */
            radius: number;
            /**
             * Format: double
             * @description The rectangle's lowest x.
             */
            x?: number;
            /**
             * Format: double
             * @description The rectangle's lowest y.
             */
            y?: number;
            /**
             * Format: int64
             * @description The most points to make.
             * @default 100000
             */
            limit?: number;
            /**
             * Format: int32
             * @description Tries around each point. More pack the points tighter.
             * @default 30
             */
            attempts?: number;
            filter?: components["schemas"]["ScatterFilter"] | null;
            /**
             * @description Takes the points from one pattern that covers the whole plane, so that rectangles with the same seed and
             *     radius join. `attempts` then has no effect.
             * @default false
             */
            endless?: boolean;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
        };
        /** @description A rectangle to fill with points, no two of which are nearer than `radius`. */
        PoissonDiskStep: {
            /**
             * Format: double
             * @description The rectangle's width.
             */
            width: number;
            /**
             * Format: double
             * @description The rectangle's height.
             */
            height: number;
            /**
             * Format: double
             * @description The least distance between two points.
             */
            radius: number;
            /**
             * Format: double
             * @description The rectangle's lowest x.
             */
            x?: number;
            /**
             * Format: double
             * @description The rectangle's lowest y.
             */
            y?: number;
            /**
             * Format: int64
             * @description The most points to make.
             * @default 100000
             */
            limit?: number;
            /**
             * Format: int32
             * @description Tries around each point. More pack the points tighter.
             * @default 30
             */
            attempts?: number;
            filter?: components["schemas"]["ScatterFilter"] | null;
            /**
             * @description Takes the points from one pattern that covers the whole plane, so that rectangles with the same seed and
             *     radius join. `attempts` then has no effect.
             * @default false
             */
            endless?: boolean;
            /** @enum {string} */
            op: "poisson-disk";
        };
        PoissonReply: {
            values: number[];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        PoissonRequest: {
            /** Format: double */
            mean: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        PoissonStep: {
            /** Format: double */
            mean: number;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "poisson";
        };
        /** @description Either `dice`, which have been rolled, or a `score` to roll. */
        Pool: {
            /** @description Dice that have been rolled, in the order rolled. */
            dice?: number[] | null;
            /**
             * Format: int32
             * @description Takes away this many of the last `dice`.
             */
            remove?: number | null;
            /**
             * Format: int32
             * @description Rolls `score + modifier` dice, and at least one.
             */
            score?: number | null;
            /**
             * Format: int32
             * @description Bonus dice, or penalty dice if it is negative.
             */
            modifier?: number | null;
            /**
             * Format: int32
             * @description The sides of this pool's dice, if they are not those of the request.
             */
            sides?: number | null;
        };
        /** @description A degree of victory and its chance. */
        PoolDegree: {
            /** @description The degree. */
            degree: number;
            /**
             * Format: double
             * @description The chance to win by exactly this degree.
             */
            probability: number;
        };
        /** @description The odds of a contest. */
        PoolOdds: {
            /**
             * Format: double
             * @description The chance that the attacker wins.
             */
            win: number;
            /**
             * Format: double
             * @description The chance that the defender wins.
             */
            lose: number;
            /**
             * Format: double
             * @description The chance of a draw.
             */
            draw: number;
            degrees: {
                attacker: {
                    /** @description The degree. */
                    degree: number;
                    /**
                     * Format: double
                     * @description The chance to win by exactly this degree.
                     */
                    probability: number;
                }[];
                defender: {
                    /** @description The degree. */
                    degree: number;
                    /**
                     * Format: double
                     * @description The chance to win by exactly this degree.
                     */
                    probability: number;
                }[];
            } & Record<string, never>;
            total_success: {
                /** Format: double */
                attacker: number;
                /** Format: double */
                defender: number;
            } & Record<string, never>;
        };
        PoolOddsRequest: {
            attacker: components["schemas"]["Pool"];
            defender: components["schemas"]["Pool"];
            /**
             * Format: int32
             * @description The sides of the dice; 10 by default.
             */
            sides?: number | null;
        };
        /**
         * @description Who won a contest.
         * @enum {string}
         */
        PoolWinner: "attacker" | "defender" | "draw";
        PoolsInitiativeStep: {
            /** @description They roll in this order. */
            combatants: components["schemas"]["InitiativeCombatant"][];
            /**
             * Format: int32
             * @description The sides of the dice; 10 by default.
             */
            sides?: number | null;
            /** @enum {string} */
            op: "pools/initiative";
        };
        PoolsOpposeStep: {
            attacker: components["schemas"]["Pool"];
            defender: components["schemas"]["Pool"];
            /**
             * Format: int32
             * @description The sides of the dice; 10 by default.
             */
            sides?: number | null;
            /** @enum {string} */
            op: "pools/oppose";
        };
        PrdReply: {
            /** @description Whether each attempt succeeded. */
            values: boolean[];
            /**
             * Format: int64
             * @description The failures since the last success. Send it with the next request.
             */
            misses: number;
            /**
             * Format: double
             * @description Attempt n since the last success succeeds with n times this probability.
             */
            constant: number;
            /**
             * Format: int64
             * @description The attempt that cannot fail. It is null for a chance of 0.
             */
            max_attempts: number | null;
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        PrdRequest: {
            /**
             * Format: double
             * @description The rate of success in the long run: 0, or from 0.0001 to 1.
             */
            chance: number;
            /**
             * Format: int64
             * @description The failures since the last success.
             */
            misses?: number;
            /**
             * Format: int64
             * @description How many attempts to make.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        PrdStep: {
            /**
             * Format: double
             * @description The rate of success in the long run: 0, or from 0.0001 to 1.
             */
            chance: number;
            /**
             * Format: int64
             * @description The failures since the last success.
             */
            misses?: number;
            /**
             * Format: int64
             * @description How many attempts to make.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "prd";
        };
        /** @description A refusal. Some codes add members, such as `missing`. */
        Problem: {
            /** @description Always `about:blank`: `code` tells problems apart. */
            type: string;
            title: string;
            /** Format: int32 */
            status: number;
            code: components["schemas"]["Code"];
            /** @description What is wrong, and how to fix it. */
            detail: string;
            /** @description The JSON pointer of the field at fault. */
            pointer?: string | null;
            /** @description The character at fault in a notation, from 0. */
            position?: number | null;
            /** @description The row at fault in a file, from 1. */
            row?: number | null;
        } & {
            [key: string]: unknown;
        };
        ProcReply: {
            /** @description The ledger row. */
            id: string;
            /** @description Whether each attempt succeeded. */
            values: boolean[];
        };
        ProcRequest: {
            /**
             * Format: double
             * @description The rate of success in the long run: 0, or from 0.0001 to 1.
             */
            chance: number;
            /**
             * Format: int64
             * @description How many attempts to make.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description With neither this nor `seed`, the attempts start from 256 fresh bits. */
            state?: string | null;
        };
        /** @description A public key. Verifying ignores one of another kind than Ed25519. */
        PublicJwk: {
            /**
             * @description `OKP`.
             * @default
             */
            kty?: string;
            /**
             * @description `Ed25519`.
             * @default
             */
            crv?: string;
            /**
             * @description The key's 32 bytes, in base64url.
             * @default
             */
            x?: string;
            /**
             * @description Its thumbprint (RFC 7638), which a signature's header names.
             * @default
             */
            kid?: string;
            /**
             * @description `EdDSA`.
             * @default
             */
            alg?: string;
            /**
             * @description `sig`.
             * @default
             */
            use?: string;
        };
        /** @description The keys that have signed commitments and receipts, as a JWK Set (RFC 7517). */
        PublicKeys: {
            keys: components["schemas"]["PublicJwk"][];
        };
        PublishReply: components["schemas"]["Published"] & {
            id: string;
        };
        Published: {
            /**
             * Format: int64
             * @description The newest revision among the tables. Publishing a table as it already is makes no new one, and a
             *     publication for a later time makes none until then.
             */
            revision: number;
            warnings: components["schemas"]["LootWarning"][];
            /** @description In a dry run, the odds before and after of each item that changes. */
            changes?: components["schemas"]["LootOddsChange"][];
            /** @description In a dry run, what else changes, if anything does. */
            other_changes?: components["schemas"]["LootOtherChanges"];
            /** @description With `publish_at`, the publication that now waits. */
            schedule?: components["schemas"]["ScheduleSummary"];
        };
        Replay: components["schemas"]["Rolled"] & {
            /** @description Whether the results and the counters came out as the row has them. */
            matches: boolean;
            /**
             * Format: int64
             * @description The revision that was asked for.
             */
            revision?: number;
            /** @description Present if the request's body was not understood. */
            warnings?: components["schemas"]["RequestWarning"][];
        };
        ReplayRequest: {
            /**
             * Format: int64
             * @description Roll with the tables as they were at this revision, from the same state and counters.
             */
            revision?: number | null;
        };
        /** @description Something in a request that was carried out, but is probably a mistake. */
        RequestWarning: {
            /** @description Such as `no_entry_for_tags` or `unknown_counter`. Later releases may add codes. */
            code: string;
            /** @description What is odd, and how to fix it. */
            detail: string;
        };
        /** @description Weights, as `/v1/weighted` takes them; or the id of a stored table, which takes a game key. */
        RollableTable: components["schemas"]["WeightedItems"] | string;
        /** @description Rollable tables by name, for `2t[name]`. */
        RollableTables: {
            [key: string]: components["schemas"]["RollableTable"];
        };
        RollbackReply: components["schemas"]["Published"] & {
            id: string;
            /**
             * Format: int64
             * @description The table's revision that it went back to.
             */
            restored_revision: number;
            /** @description The ids of the tables whose definitions went back. */
            tables: string[];
        };
        RollbackRequest: {
            /**
             * Format: int64
             * @description Go back to the table as it was at this revision. Default: its revision before the last.
             */
            revision?: number | null;
            /** @description Whether the stored tables that it used then go back too. Default: true, so that it rolls as it did. */
            nested?: boolean | null;
            /** @description Why, for the table's history and the audit trail. */
            reason?: string | null;
            /** @description Check it and compare the odds, but change nothing. */
            dry_run?: boolean;
        };
        /** @description What a roll or a proc gave. */
        Rolled: {
            /** @description Of a roll. */
            results?: components["schemas"]["LootRoll"][];
            /** @description Of a proc. */
            values?: boolean[] | null;
            /** @description Of a fair roll that was refused after its first draw. */
            refused?: components["schemas"]["FairRefusal"];
            /** @description Of a fair roll. */
            receipt?: string | null;
        };
        /** @description A die, or the total of one part of a group. A flag that is false is left out of the JSON. */
        RolledDie: {
            /**
             * @description Its face; the sum of its faces if it compounded; its face less 1 if it came by penetration. Then `min`
             *     and `max` apply.
             */
            value: components["schemas"]["DiceNumber"];
            /** @description A keep or a drop left it out. */
            dropped?: boolean;
            /** @description The next die took its place. */
            rerolled?: boolean;
            /** @description It earned another draw. */
            exploded?: boolean;
            /** @description It counts as a success. */
            success?: boolean;
            /** @description It counts as a failure. */
            failure?: boolean;
            /** @description It meets `cs`, or without one it shows the top face. */
            critical?: boolean;
            /** @description It meets `cf`, or without one it shows 1, or the lowest of listed faces. */
            fumble?: boolean;
            /** @description It is part of a match under `m` or `mt`. */
            matched?: boolean;
        };
        RolledPool: {
            /** @description In the order rolled. */
            dice: number[];
            /** @description From high to low. */
            sorted: number[];
        };
        /** @description Dice or a group, as rolled. */
        RolledTerm: {
            /** @description The term in its standard spelling. */
            notation: string;
            /** @description The text of its `[label]`. */
            label?: string | null;
            /**
             * Format: int64
             * @description The sides of its dice: 3 for Fate dice, and absent for a group.
             */
            sides?: number | null;
            /** @description What it adds up to, or counts. */
            total: components["schemas"]["DiceNumber"];
            /** @description Its dice, as drawn unless it sorts them. For a group of several parts, their totals. */
            dice: components["schemas"]["RolledDie"][];
            /** @description For a rollable table or a named die, what each of its dice shows. */
            items?: components["schemas"]["Item"][];
            /** @description It stands in an inline roll. */
            inline?: boolean;
        };
        RoundRequest: {
            /** @description They are rolled in this order. What is left of the last round is dropped. */
            actions: components["schemas"]["EncounterIntent"][];
        };
        SampleRequest: {
            items: components["schemas"]["Item"][];
            /**
             * Format: int64
             * @description The sample's size. With fewer items than this, all come.
             */
            count: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        SampleStep: {
            items: components["schemas"]["Item"][];
            /**
             * Format: int64
             * @description The sample's size. With fewer items than this, all come.
             */
            count: number;
            /** @enum {string} */
            op: "sample";
        };
        /** @description The points of a [`PoissonDisk`]. */
        Scatter: {
            /** @description Each as `[x, y]`, in the order in which they were made. */
            points: number[][];
            /** @description Whether `limit` stopped it, so that part of the area may be empty. */
            truncated: boolean;
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        /** @description A circle by its middle and its radius. */
        ScatterCircle: {
            /** Format: double */
            x: number;
            /** Format: double */
            y: number;
            /** Format: double */
            radius: number;
        };
        /**
         * @description A region, in world coordinates. It has exactly one of `noise`, `circle`, `rect`, `polygon`, `all`, `any` and
         *     `not`.
         */
        ScatterFilter: {
            noise?: components["schemas"]["NoiseNode"] | null;
            /**
             * Format: double
             * @description The least value of `noise` that is allowed.
             */
            min?: number | null;
            /**
             * Format: double
             * @description The greatest value of `noise` that is allowed.
             */
            max?: number | null;
            circle?: components["schemas"]["ScatterCircle"] | null;
            rect?: components["schemas"]["ScatterRect"] | null;
            /** @description At least three corners as `[x, y]`. The inside is found by the even-odd rule. */
            polygon?: number[][] | null;
            /** @description Where all of these allow. */
            all?: components["schemas"]["ScatterFilter"][] | null;
            /** @description Where any of these allows. */
            any?: components["schemas"]["ScatterFilter"][] | null;
            not?: components["schemas"]["ScatterFilter"] | null;
        };
        /** @description A rectangle by its lowest corner and its size. */
        ScatterRect: {
            /** Format: double */
            x: number;
            /** Format: double */
            y: number;
            /** Format: double */
            width: number;
            /** Format: double */
            height: number;
        };
        ScheduleDocument: components["schemas"]["ScheduleSummary"] & {
            definitions: {
                [key: string]: components["schemas"]["LootTable"];
            };
        };
        ScheduleMention: {
            id: string;
            /** Format: date-time */
            publish_at: string;
        };
        /** @description A publication that waits for its time. */
        ScheduleSummary: components["schemas"]["ChangeAuthor"] & {
            id: string;
            /** Format: date-time */
            publish_at: string;
            /** Format: date-time */
            created_at: string;
            /** @description The ids of the tables that it changes. */
            tables: string[];
        };
        ScheduleSummaryPage: {
            items: components["schemas"]["ScheduleSummary"][];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        /** @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text. */
        Seed: number | string | {
            text: string;
        };
        /** @description With `seed` or `state`, the same actions give the same cards. Leave both out in a live game. */
        SetDeckRequest: {
            /** @description By name. `draw`, `hand` and `discard` are always there. */
            piles: {
                [key: string]: components["schemas"]["DeckPile"];
            };
            seed?: components["schemas"]["Seed"] | null;
            state?: string | null;
        };
        ShuffleRequest: {
            items: components["schemas"]["Item"][];
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        ShuffleStep: {
            items: components["schemas"]["Item"][];
            /** @enum {string} */
            op: "shuffle";
        };
        Stream: {
            /** @description The seed that it started from; null if it was set by `state`. */
            seed: string | null;
            /** @description Its position now. */
            state: string;
        };
        /** @description With neither field, the stream starts from a random seed. */
        StreamRequest: {
            seed?: components["schemas"]["Seed"] | null;
            state?: string | null;
        };
        /** @description It shows no seed or state, since a game key may set a stream but not read it. */
        StreamSet: {
            name: string;
        };
        /** @description One term of an inline roll. */
        SubRoll: {
            /** @description How many dice were asked for. */
            dice: number;
            /**
             * Format: int64
             * @description Their sides: 3 for Fate dice.
             */
            sides: number;
            /** @description Their values, with any that rerolls and explosions added. */
            results: number[];
        };
        TableDocument: {
            id: string;
            /**
             * Format: int64
             * @description The last publication at which this table, or one that it uses, changed.
             */
            revision: number;
            /** Format: date-time */
            published_at: string;
            table: components["schemas"]["LootTable"];
        };
        /** @description Tables by their ids. */
        TableFile: {
            [key: string]: components["schemas"]["LootTable"];
        };
        /**
         * @description `scheduled` before a table's `opens`, `closed` from its `closes` on, and otherwise `open`.
         * @enum {string}
         */
        TableState: "scheduled" | "open" | "closed";
        /** @description In the list of tables it has `state` and what the definition says of itself. In a history it has who and why. */
        TableSummary: {
            id: string;
            /**
             * Format: int64
             * @description The last publication at which this table, or one that it uses, changed.
             */
            revision: number;
            /** Format: date-time */
            published_at: string;
            /** @description Whether this revision retired the table. */
            retired: boolean;
            /**
             * Format: int64
             * @description The revision of its own definition. It is below `revision` if only a table that it uses changed.
             */
            defined_at?: number | null;
            state?: components["schemas"]["TableState"];
            /** @description Its first 200 characters. */
            title?: string | null;
            public?: boolean | null;
            opens?: string | null;
            closes?: string | null;
            /** @description A publication of it that waits. */
            schedule?: components["schemas"]["ScheduleMention"];
            /** @description What made the revision. Version 0.1 did not record that. */
            action?: components["schemas"]["AuditAction"];
            /** @description The name of the key that made it. */
            key_name?: string | null;
            reason?: string | null;
        };
        TableSummaryPage: {
            items: components["schemas"]["TableSummary"][];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        /** @description A template with its inline rolls made. */
        TemplateMessage: {
            /** @description The name in `&{template:name}`. */
            template: string | null;
            /** @description Each `{{key=value}}`, in the order written, with totals filled in. */
            fields: {
                [key: string]: string;
            };
            /** @description The first inline roll of each field that has one, as Roll20's `startRoll` gives it. */
            results: {
                [key: string]: components["schemas"]["InlineRoll"];
            };
            /** @description The pieces of each field that has an inline roll, for showing its rolls apart from its text. */
            parts: {
                [key: string]: components["schemas"]["TemplatePart"][];
            };
            tracker: components["schemas"]["TemplateTracker"] | null;
            /** @description The whole text, with totals filled in. */
            text: string;
            /** @description Every inline roll and roll command, in the order rolled. */
            inline_rolls: components["schemas"]["InlineRoll"][];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        /** @description A piece of a field: plain text, or what a roll shows. */
        TemplatePart: {
            /** @description The text. A field is its parts' texts, joined. */
            text: string;
            /** @description The index of its roll in `inline_rolls`. */
            roll?: number;
            /** @description It was written as `$[[0.computed]]`. */
            computed?: boolean;
        };
        TemplateRequest: {
            /** @description A chat message with inline rolls, as a sheet worker gives it to Roll20's `startRoll`. */
            text: string;
            /** @description For `@{name}`. */
            attributes?: components["schemas"]["DiceValues"];
            /** @description For `@{selected|name}`. */
            selected?: components["schemas"]["DiceValues"];
            /** @description For `@{target|name}`. */
            target?: components["schemas"]["DiceValues"];
            /** @description For `?{Prompt|default}`, by prompt. */
            queries?: components["schemas"]["DiceValues"];
            /** @description For `%{name}`. One that is not here stays as text. */
            abilities?: components["schemas"]["DiceValues"];
            /** @description For `#name`. One that is not here stays as text. */
            macros?: components["schemas"]["DiceValues"];
            /** @description For `2t[name]`. */
            tables?: components["schemas"]["RollableTables"];
            /** @description Reports each prompt without an answer in `missing`, even if it has a default. */
            ask?: boolean;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        /** @description A value for the turn tracker. */
        TemplateTracker: {
            /** @description The value as text. It keeps every digit of a run that is too long for a number. */
            text: string;
            /** @description The value. */
            value: components["schemas"]["DiceNumber"];
            /** @description Whether it replaces the tracker's value, or is added or subtracted. */
            change: components["schemas"]["TrackerChange"];
        };
        /** @description A `png`'s colours for the values 0, 1, 2 and so on, such as biome ids: `["#16407c", "#e2d4a0"]`, or `16407c,e2d4a0` in a query. */
        TileColours: string[] | string;
        /**
         * @description `f32` is little-endian floats, row by row, with no header. `png` has 8 bits and `png16` has 16; both
         *     map −1..1 to their whole range, and saturate beyond it. `r16` is `png16`'s levels as little-endian u16, with no
         *     header.
         * @enum {string}
         */
        TileFormat: "f32" | "png" | "png16" | "r16";
        /**
         * @description `grey` runs from black at −1 to white at 1. `terrain` is sea below 0, then sand, grass, forest, rock
         *     and snow. `biomes` has a colour for each whole value from 0 to 255.
         * @enum {string}
         */
        TilePalette: "grey" | "terrain" | "biomes";
        /** @description The values of the lowest and the highest level, in place of −1 and 1: `[low, high]`, or `low,high` in a query. Not for `f32`. */
        TileRange: number[] | string;
        TileRequest: {
            /**
             * Format: int32
             * @description Samples in a row. A tile has at most 16,777,216 in all.
             */
            width: number;
            /**
             * Format: int32
             * @description Rows.
             */
            height: number;
            /**
             * Format: double
             * @description The first column's coordinate.
             * @default 0
             */
            x?: number;
            /**
             * Format: double
             * @description The first row's coordinate.
             * @default 0
             */
            y?: number;
            /**
             * Format: double
             * @description Makes the tile a slice of 3D noise, at this depth.
             */
            z?: number | null;
            /**
             * Format: double
             * @description The distance between neighbouring samples.
             * @default 1
             */
            step?: number;
            /**
             * @description Makes the tile wrap at its edges. It takes OpenSimplex2, Perlin and Value, in 2D without a warp.
             * @default false
             */
            seamless?: boolean;
            format?: components["schemas"]["TileFormat"];
            palette?: components["schemas"]["TilePalette"];
            colours?: components["schemas"]["TileColours"] | null;
            range?: components["schemas"]["TileRange"] | null;
            noise?: components["schemas"]["NoiseNode"];
        };
        /**
         * @description What a total does to a turn tracker.
         * @enum {string}
         */
        TrackerChange: "set" | "add" | "subtract";
        TriangularReply: {
            values: number[];
            /** @description The seed, as a signed decimal. Absent when the draw began from a `state` or a `stream`. */
            seed?: string;
            /** @description The generator after the draws. It predicts every later draw, so keep it from players. Absent for a `stream`. */
            state?: string;
        };
        TriangularRequest: {
            /** Format: double */
            min: number;
            /** Format: double */
            max: number;
            /**
             * Format: double
             * @description The likeliest value; by default the middle.
             */
            mode?: number | null;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        TriangularStep: {
            /** Format: double */
            min: number;
            /** Format: double */
            max: number;
            /**
             * Format: double
             * @description The likeliest value; by default the middle.
             */
            mode?: number | null;
            /**
             * Format: int64
             * @description How many to draw.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "triangular";
        };
        WaitCount: {
            /** Format: int64 */
            rolls: number;
            /**
             * Format: int64
             * @description How many waits took that many.
             */
            waits: number;
        };
        WeightedChance: {
            item: components["schemas"]["Item"];
            /** Format: double */
            weight: number;
            /** Format: double */
            probability: number;
        };
        WeightedItem: {
            item: components["schemas"]["Item"];
            /** Format: double */
            weight: number;
        };
        /** @description `{item: weight}`, taken in the order of the keys' UTF-8 bytes, or a list, taken in its own order. */
        WeightedItems: {
            [key: string]: number;
        } | components["schemas"]["WeightedItem"][];
        /**
         * @description The two give different picks for the same seed.
         * @enum {string}
         */
        WeightedMethod: "alias" | "scan";
        WeightedOdds: {
            count: number;
            /** Format: double */
            total_weight: number;
            items: components["schemas"]["WeightedChance"][];
        };
        WeightedOddsRequest: {
            weights: components["schemas"]["WeightedItems"];
        };
        WeightedRequest: {
            weights: components["schemas"]["WeightedItems"];
            method?: components["schemas"]["WeightedMethod"];
            /**
             * Format: int64
             * @description How many picks to make.
             * @default 1
             */
            count?: number;
            seed?: components["schemas"]["Seed"] | null;
            /** @description The `state` of an earlier reply, to go on from there. */
            state?: string | null;
            /** @description The name of a generator that the server keeps, made on first use. It takes a game key. */
            stream?: string | null;
        };
        WeightedStep: {
            weights: components["schemas"]["WeightedItems"];
            method?: components["schemas"]["WeightedMethod"];
            /**
             * Format: int64
             * @description How many picks to make.
             * @default 1
             */
            count?: number;
            /** @enum {string} */
            op: "weighted";
        };
    };
    responses: {
        /** @description A refusal, which has changed nothing. 429 and 503 carry `Retry-After`. */
        Problem: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
    };
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    draw_generators_by_query: {
        parameters: {
            query?: {
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example world-1
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GeneratorReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_generators: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "seed": "world-1"
                 *     }
                 */
                "application/json": components["schemas"]["GeneratorRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GeneratorReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_int_by_query: {
        parameters: {
            query: {
                min?: number;
                /** @example 6 */
                max: number;
                /**
                 * @description How many to draw.
                 * @example 10
                 */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IntReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_int: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "count": 10,
                 *       "max": 6,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["IntRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IntReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_float_by_query: {
        parameters: {
            query?: {
                /** @example 0.5 */
                min?: number;
                /** @example 2 */
                max?: number;
                /** @description How many to draw. */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FloatReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_float: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "max": 2,
                 *       "min": 0.5,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["FloatRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FloatReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_bool_by_query: {
        parameters: {
            query?: {
                /**
                 * @description The chance of true.
                 * @example 0.25
                 */
                probability?: number;
                /** @description How many to draw. */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BoolReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_bool: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "probability": 0.25,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["BoolRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BoolReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_normal_by_query: {
        parameters: {
            query?: {
                /** @example 100 */
                mean?: number;
                /**
                 * @description The standard deviation.
                 * @example 15
                 */
                deviation?: number;
                /** @description How many to draw. */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NormalReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_normal: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "deviation": 15,
                 *       "mean": 100,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["NormalRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NormalReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_exponential_by_query: {
        parameters: {
            query?: {
                /**
                 * @description Events per unit of time.
                 * @example 0.5
                 */
                rate?: number;
                /** @description How many to draw. */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExponentialReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_exponential: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "rate": 0.5,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["ExponentialRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExponentialReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_poisson_by_query: {
        parameters: {
            query: {
                /** @example 3 */
                mean: number;
                /** @description How many to draw. */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PoissonReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_poisson: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "mean": 3,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["PoissonRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PoissonReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_triangular_by_query: {
        parameters: {
            query: {
                /** @example 10 */
                min: number;
                /** @example 20 */
                max: number;
                /**
                 * @description The likeliest value; by default the middle.
                 * @example 12
                 */
                mode?: number;
                /** @description How many to draw. */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TriangularReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_triangular: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "max": 20,
                 *       "min": 10,
                 *       "mode": 12,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["TriangularRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TriangularReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_inside_circle_by_query: {
        parameters: {
            query?: {
                /** @example 5 */
                radius?: number;
                /** @description How many to draw. */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InsideCircleReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_inside_circle: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "radius": 5,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["InsideCircleRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InsideCircleReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_inside_sphere_by_query: {
        parameters: {
            query?: {
                /** @example 5 */
                radius?: number;
                /** @description How many to draw. */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InsideSphereReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_inside_sphere: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "radius": 5,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["InsideSphereRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InsideSphereReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_on_sphere_by_query: {
        parameters: {
            query?: {
                /** @example 1 */
                radius?: number;
                /** @description How many to draw. */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OnSphereReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_on_sphere: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "radius": 1,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["OnSphereRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OnSphereReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_pick: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "items": [
                 *         "north",
                 *         "east",
                 *         "south",
                 *         "west"
                 *       ],
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["PickRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PickReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_shuffle: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "items": [
                 *         "A",
                 *         "K",
                 *         "Q",
                 *         "J"
                 *       ],
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["ShuffleRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ItemsReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_sample: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "count": 3,
                 *       "items": [
                 *         1,
                 *         2,
                 *         3,
                 *         4,
                 *         5,
                 *         6
                 *       ],
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["SampleRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ItemsReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_weighted: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "count": 5,
                 *       "seed": 1234,
                 *       "weights": {
                 *         "Common": 70,
                 *         "Epic": 5,
                 *         "Rare": 25
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["WeightedRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ItemsReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    weighted_odds: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "weights": {
                 *         "Common": 70,
                 *         "Epic": 5,
                 *         "Rare": 25
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["WeightedOddsRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WeightedOdds"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_batch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "seed": 1234,
                 *       "steps": [
                 *         {
                 *           "count": 2,
                 *           "max": 6,
                 *           "op": "int"
                 *         },
                 *         {
                 *           "items": [
                 *             "a",
                 *             "b",
                 *             "c"
                 *           ],
                 *           "op": "shuffle"
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["BatchRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BatchReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_dice_by_query: {
        parameters: {
            query: {
                /**
                 * @description Roll20's notation, such as `4d6kh3 + 2`.
                 * @example 4d6kh3
                 */
                notation: string;
                /** @description Reads any trailing text as a comment, as Roll20 does. */
                lenient?: boolean;
                /**
                 * @description How many times to roll it.
                 * @example 2
                 */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiceReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_dice: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "count": 2,
                 *       "notation": "4d6kh3",
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["DiceRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiceReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    dice_odds: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "notation": "4d6kh3"
                 *     }
                 */
                "application/json": components["schemas"]["DiceOddsRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DiceOdds"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_dice_template: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "attributes": {
                 *         "strength": 3
                 *       },
                 *       "seed": 1234,
                 *       "text": "&{template:attack} {{hit=[[1d20+@{strength}+?{Bonus|0}]]}}"
                 *     }
                 */
                "application/json": components["schemas"]["TemplateRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TemplateMessage"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_dice_check: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "attributes": {
                 *         "rating": 3
                 *       },
                 *       "check": {
                 *         "outputs": {
                 *           "best": "highest(pool)",
                 *           "result": "if(count(pool == 6) >= 2, 'critical', best >= 4, 'success', 'failure')"
                 *         },
                 *         "rolls": {
                 *           "pool": "@{rating}d6"
                 *         }
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["CheckRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CheckReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    dice_check_odds: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "attributes": {
                 *         "rating": 3
                 *       },
                 *       "check": {
                 *         "outputs": {
                 *           "best": "highest(pool)",
                 *           "result": "if(count(pool == 6) >= 2, 'critical', best >= 4, 'success', 'failure')"
                 *         },
                 *         "rolls": {
                 *           "pool": "@{rating}d6"
                 *         }
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["CheckOddsRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CheckOdds"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_pools_oppose: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "attacker": {
                 *         "dice": [
                 *           7,
                 *           4,
                 *           6,
                 *           2
                 *         ]
                 *       },
                 *       "defender": {
                 *         "modifier": 1,
                 *         "score": 3
                 *       },
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["ContestRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContestReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_pools_initiative: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "combatants": [
                 *         {
                 *           "name": "Ada",
                 *           "score": 4
                 *         },
                 *         {
                 *           "dice": [
                 *             9,
                 *             9,
                 *             2
                 *           ],
                 *           "name": "Imp"
                 *         }
                 *       ],
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["InitiativeRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InitiativeReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    pool_odds: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "attacker": {
                 *         "score": 5
                 *       },
                 *       "defender": {
                 *         "dice": [
                 *           9,
                 *           4,
                 *           4
                 *         ]
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["PoolOddsRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PoolOdds"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_loot: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "count": 3,
                 *       "pity": {
                 *         "Relic": 40
                 *       },
                 *       "seed": 1234,
                 *       "table": {
                 *         "entries": [
                 *           {
                 *             "count": [
                 *               10,
                 *               50
                 *             ],
                 *             "item": "Gold",
                 *             "weight": 95
                 *           },
                 *           {
                 *             "item": "Relic",
                 *             "weight": 5
                 *           }
                 *         ],
                 *         "pity": [
                 *           {
                 *             "after": 42,
                 *             "item": "Relic"
                 *           }
                 *         ]
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["LootRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LootReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_prd_by_query: {
        parameters: {
            query: {
                /**
                 * @description The rate of success in the long run: 0, or from 0.0001 to 1.
                 * @example 0.25
                 */
                chance: number;
                /** @description The failures since the last success. */
                misses?: number;
                /**
                 * @description How many attempts to make.
                 * @example 8
                 */
                count?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1234
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PrdReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_prd: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "chance": 0.25,
                 *       "count": 8,
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["PrdRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PrdReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    loot_odds: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "table": {
                 *         "entries": [
                 *           {
                 *             "item": "Relic",
                 *             "weight": 5
                 *           },
                 *           {
                 *             "weight": 95
                 *           }
                 *         ],
                 *         "pity": [
                 *           {
                 *             "after": 42,
                 *             "item": "Relic"
                 *           }
                 *         ]
                 *       },
                 *       "target": "Relic",
                 *       "within": 20
                 *     }
                 */
                "application/json": components["schemas"]["LootOddsRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LootOdds"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    loot_solve: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "table": {
                 *         "entries": [
                 *           {
                 *             "item": "Relic",
                 *             "weight": 5
                 *           },
                 *           {
                 *             "weight": 95
                 *           }
                 *         ],
                 *         "pity": [
                 *           {
                 *             "after": 42,
                 *             "item": "Relic"
                 *           }
                 *         ]
                 *       },
                 *       "target": "Relic",
                 *       "vary": {
                 *         "field": "weight",
                 *         "name": "Relic"
                 *       },
                 *       "want": {
                 *         "mean": 30
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["LootSolveRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LootSolution"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    fair_verify: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "jwks": {
                 *         "keys": [
                 *           {
                 *             "alg": "EdDSA",
                 *             "crv": "Ed25519",
                 *             "kid": "HB3VKiQf3YPZLfVA07iDJ2L3w9wLd9JVQI6wjLqu6RA",
                 *             "kty": "OKP",
                 *             "use": "sig",
                 *             "x": "7BSvP-2r7Wb6AViU3SX3GF84l-QzwpgPCb61cyBoV7E"
                 *           }
                 *         ]
                 *       },
                 *       "kept": [
                 *         {
                 *           "client_seed": "21c737f1e8b743caa061f9dd25943a28",
                 *           "commitment": "eyJhbGciOiJFZERTQSIsInR5cCI6InJvbGxob3VzZS1jb21taXRtZW50Iiwia2lkIjoiSEIzVktpUWYzWVBaTGZWQTA3aURKMkwzdzl3TGQ5SlZRSTZ3akxxdTZSQSJ9.eyJwbGF5ZXIiOiJhZGEiLCJzZXF1ZW5jZSI6MSwicHJldmlvdXNfaGFzaCI6bnVsbCwidGFibGUiOiJ1cm4iLCJyZXZpc2lvbiI6MSwicnVsZXNfdmVyc2lvbiI6MSwidGFibGVfaGFzaCI6IjhhNzQ5ZDMzZWQxY2I4ZmViNWVkYzA4NThlZTVhZmNhMDI5NGM2MzE4ZjU4NTEyN2FmODk1NjZhZjc0OTQ2NGUiLCJjb3VudCI6MiwibWVyZ2UiOmZhbHNlLCJ0YWdzIjp7fSwiZ3JvdXAiOm51bGwsInNlY3JldF9oYXNoIjoiMDdiM2ExNmI0ZDI4MTQ4OGM2NWJmNmM4YzI4YTEyZmUxZDU1YjIwNjJlNDE1ZmU1Y2I1OWQzYmFjYTI1MGNmNCIsImNvdW50ZXJzX2hhc2giOiJlNGM0NTFlOThlMTEzNTRhODlkOGE4YmYxMjg3NmQ3ZTY2M2Q4MjczMTk0NjFlZDdmMDg2Y2MwNTRjODZhNDQzIn0.W52m24R8HMXk9j3mjjNdwSJhETA_cZg3J3JVHcyXujAJ9e3V3i1Gj8HUCuTeazZRRPJnECCqvDd2q14JCeGyAQ"
                 *         }
                 *       ],
                 *       "receipts": [
                 *         "eyJhbGciOiJFZERTQSIsInR5cCI6InJvbGxob3VzZS1yZWNlaXB0Iiwia2lkIjoiSEIzVktpUWYzWVBaTGZWQTA3aURKMkwzdzl3TGQ5SlZRSTZ3akxxdTZSQSJ9.eyJwbGF5ZXIiOiJhZGEiLCJzZXF1ZW5jZSI6MSwicHJldmlvdXNfaGFzaCI6bnVsbCwidGFibGUiOiJ1cm4iLCJyZXZpc2lvbiI6MSwicnVsZXNfdmVyc2lvbiI6MSwidGFibGVfaGFzaCI6IjhhNzQ5ZDMzZWQxY2I4ZmViNWVkYzA4NThlZTVhZmNhMDI5NGM2MzE4ZjU4NTEyN2FmODk1NjZhZjc0OTQ2NGUiLCJjb3VudCI6MiwibWVyZ2UiOmZhbHNlLCJ0YWdzIjp7fSwiZ3JvdXAiOm51bGwsImlkIjoiMSIsInRpbWUiOiIyMDI2LTEyLTI5VDIyOjM0OjU3LjgyOFoiLCJjb21taXRtZW50X2hhc2giOiI3MWY1YTdhYmNjMzM0MGJhOGE1ZjQ3MThlNDYzZjNkOGNlNGJjMGQyOTE1OGM1Zjg0MmVlNTI2M2ZlZjhlZDMzIiwic2VjcmV0IjoiODE4Zjc1OWZjYmFlMDY4MGMzYjVkNzAxNjQzNWVjOGRiMjhkMDZlN2ZmOWNmOGUwZTA1MmZlZWYyYWQyMzFhMyIsImNsaWVudF9zZWVkIjoiMjFjNzM3ZjFlOGI3NDNjYWEwNjFmOWRkMjU5NDNhMjgiLCJuZXh0X3NlY3JldF9oYXNoIjoiYjdhMTc2ZDJiYjQwOGZiZjNjYjllZjA3ZTkyY2Y5MjUwNTZiNWFmYzJlYzNhNzllY2I1YzY3NGYwNzMzZjY5YyIsImNvdW50ZXJzX2JlZm9yZSI6eyJwaXR5Ijp7fSwic3RvY2siOnt9fSwiY291bnRlcnNfYWZ0ZXIiOnsicGl0eSI6eyJSZWxpYyI6Mn0sInN0b2NrIjp7fX0sInJlc3VsdHMiOlt7ImRyb3BzIjpbeyJpdGVtIjoiR29sZCIsImNvdW50Ijo5OX1dfSx7ImRyb3BzIjpbeyJpdGVtIjoiR29sZCIsImNvdW50IjozMn1dfV19.53HHSx1oj68z8P12DW03FNzLJG-cMvs_Ln3ql1ycrLlnOyO4-n808Bx-cnl4YfymFvGD3wsS4yktfvavmh1WBw"
                 *       ],
                 *       "tables": [
                 *         {
                 *           "urn": {
                 *             "entries": [
                 *               {
                 *                 "count": [
                 *                   1,
                 *                   100
                 *                 ],
                 *                 "item": "Gold",
                 *                 "weight": 9
                 *               },
                 *               {
                 *                 "item": "Relic"
                 *               }
                 *             ],
                 *             "pity": [
                 *               {
                 *                 "after": 20,
                 *                 "item": "Relic"
                 *               }
                 *             ]
                 *           }
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["FairVerifyRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FairReport"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_deck: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "actions": [
                 *         {
                 *           "count": 5,
                 *           "op": "draw"
                 *         },
                 *         {
                 *           "count": 2,
                 *           "op": "discard"
                 *         }
                 *       ],
                 *       "piles": {
                 *         "draw": {
                 *           "copies": {
                 *             "Bash": 1,
                 *             "Defend": 4,
                 *             "Strike": 5
                 *           }
                 *         }
                 *       },
                 *       "seed": 1234
                 *     }
                 */
                "application/json": components["schemas"]["DeckRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeckReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    deck_odds: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "count": 7,
                 *       "piles": {
                 *         "draw": {
                 *           "copies": {
                 *             "Bolt": 4,
                 *             "Land": 24,
                 *             "Other": 32
                 *           }
                 *         }
                 *       },
                 *       "wants": [
                 *         {
                 *           "cards": [
                 *             "Land"
                 *           ],
                 *           "min": 2
                 *         },
                 *         {
                 *           "cards": [
                 *             "Bolt"
                 *           ]
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["DeckOddsRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeckOdds"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    sample_noise: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "noise": {
                 *         "fractal": "FBm",
                 *         "seed": "world-1"
                 *       },
                 *       "points": [
                 *         [
                 *           10,
                 *           20
                 *         ],
                 *         [
                 *           10,
                 *           20,
                 *           5
                 *         ]
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["NoisePointsRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NoiseValues"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    warp_points: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "noise": {
                 *         "seed": "world-1",
                 *         "warp": {
                 *           "amplitude": 40
                 *         }
                 *       },
                 *       "points": [
                 *         [
                 *           10,
                 *           20
                 *         ]
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["NoisePointsRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NoisePoints"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_noise_tile: {
        parameters: {
            query: {
                /**
                 * @description Samples in a row. A tile has at most 16,777,216 in all.
                 * @example 64
                 */
                width: number;
                /**
                 * @description Rows.
                 * @example 64
                 */
                height: number;
                /** @description The first column's coordinate. */
                x?: number;
                /** @description The first row's coordinate. */
                y?: number;
                /** @description Makes the tile a slice of 3D noise, at this depth. */
                z?: number;
                /** @description The distance between neighbouring samples. */
                step?: number;
                /** @description Makes the tile wrap at its edges. It takes OpenSimplex2, Perlin and Value, in 2D without a warp. */
                seamless?: boolean;
                /**
                 * @description `f32` is little-endian floats, row by row, with no header. `png` has 8 bits and `png16` has 16; both
                 *     map −1..1 to their whole range, and saturate beyond it. `r16` is `png16`'s levels as little-endian u16, with no
                 *     header.
                 * @example png
                 */
                format?: "f32" | "png" | "png16" | "r16";
                /**
                 * @description `grey` runs from black at −1 to white at 1. `terrain` is sea below 0, then sand, grass, forest, rock
                 *     and snow. `biomes` has a colour for each whole value from 0 to 255.
                 */
                palette?: "grey" | "terrain" | "biomes";
                /** @description A `png`'s colours for the values 0, 1, 2 and so on, such as biome ids: `["#16407c", "#e2d4a0"]`, or `16407c,e2d4a0` in a query. */
                colours?: string;
                /** @description The values of the lowest and the highest level, in place of −1 and 1: `[low, high]`, or `low,high` in a query. Not for `f32`. */
                range?: string;
                /** @description A graph, or a noise's options, as JSON. It takes the place of all the other options */
                noise?: string;
                /** @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text. */
                seed?: string;
                /** @description A noise algorithm. */
                type?: "OpenSimplex2" | "OpenSimplex2S" | "Perlin" | "Cellular" | "Value" | "ValueCubic";
                /** @description Features are about 1 / frequency wide; 0.01 by default */
                frequency?: number;
                /**
                 * @description How octaves are summed.
                 * @example FBm
                 */
                fractal?: "None" | "FBm" | "Ridged" | "PingPong";
                /** @description The layers of a fractal, from 1 to 16; 3 by default */
                octaves?: number;
                /** @description Each octave's frequency, relative to the one before; 2 by default */
                lacunarity?: number;
                /** @description Each octave's amplitude, relative to the one before; 0.5 by default */
                gain?: number;
                /** @description How far a low value damps the later octaves; 0 by default */
                weighted_strength?: number;
                /** @description How often PingPong folds a value; 2 by default */
                ping_pong_strength?: number;
                /** @description How cellular noise measures distance. */
                cellular_distance?: "Euclidean" | "EuclideanSq" | "Manhattan" | "Hybrid";
                /** @description What cellular noise gives. Each distance has 1 taken from it. */
                cellular_return?: "CellValue" | "Distance" | "Distance2" | "Distance2Add" | "Distance2Sub" | "Distance2Mul" | "Distance2Div";
                /** @description How far cellular points stray from their grid; 1 by default */
                cellular_jitter?: number;
                /** @description Displace the coordinates first. Any other warp option implies it, unless this is false */
                warp?: boolean;
                /** @description A warp algorithm. */
                warp_type?: "OpenSimplex2" | "OpenSimplex2Reduced" | "BasicGrid";
                /** @description About the largest displacement; 30 by default */
                warp_amplitude?: number;
                /** @description The noise's frequency by default */
                warp_frequency?: number;
                /** @description How the octaves of a warp are applied. */
                warp_fractal?: "None" | "Progressive" | "Independent";
                /** @description From 1 to 16; 3 by default */
                warp_octaves?: number;
                /** @description 2 by default */
                warp_lacunarity?: number;
                /** @description 0.5 by default */
                warp_gain?: number;
                /** @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text. */
                warp_seed?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                    "image/png": string;
                };
            };
            /** @description `If-None-Match` names this `ETag`. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    noise_tile: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "height": 64,
                 *       "noise": {
                 *         "fractal": "FBm",
                 *         "octaves": 5,
                 *         "seed": "world-1"
                 *       },
                 *       "width": 64
                 *     }
                 */
                "application/json": components["schemas"]["TileRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                    "image/png": string;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_poisson_disk_by_query: {
        parameters: {
            query: {
                /**
                 * @description The rectangle's width.
                 * @example 100
                 */
                width: number;
                /**
                 * @description The rectangle's height.
                 * @example 60
                 */
                height: number;
                /**
                 * @description The least distance between two points.
                 * @example 15
                 */
                radius: number;
                /** @description The rectangle's lowest x. */
                x?: number;
                /** @description The rectangle's lowest y. */
                y?: number;
                /** @description The most points to make. */
                limit?: number;
                /** @description Tries around each point. More pack the points tighter. */
                attempts?: number;
                /**
                 * @description Takes the points from one pattern that covers the whole plane, so that rectangles with the same seed and
                 *     radius join. `attempts` then has no effect.
                 */
                endless?: boolean;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scatter"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_poisson_disk: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "height": 60,
                 *       "radius": 15,
                 *       "seed": 1,
                 *       "width": 100
                 *     }
                 */
                "application/json": components["schemas"]["PoissonDisk"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scatter"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_maps_dungeon_by_query: {
        parameters: {
            query: {
                /**
                 * @description Cells in a row, with the outer wall.
                 * @example 48
                 */
                width: number;
                /**
                 * @description The number of rows, with the outer wall.
                 * @example 28
                 */
                height: number;
                /** @description The version of the generator. The default is 1 in every release. */
                algorithm?: number;
                /**
                 * @description The fewest steps that the shortest way from the start to the exit may have.
                 * @example 50
                 */
                min_path?: number;
                /**
                 * @description Locked doors on the way to the exit, each with a key.
                 * @example 1
                 */
                locks?: number;
                /** @description The fewest rooms. */
                min_rooms?: number;
                /** @description The most rooms. Without it, rooms fill the map. */
                max_rooms?: number;
                /** @description The least width and height of a built-in room's floor. The default is 3. */
                min_room_size?: number;
                /** @description The greatest width and height of a built-in room's floor. The default grows with the map, up to 13. */
                max_room_size?: number;
                /** @description Extra corridors to try for, per room. With 0 there is one way between any two rooms. */
                loops?: number;
                /** @description The weight of built-in rooms beside the templates' weights. With 0, every room is a template. */
                builtin_weight?: number;
                format?: "json" | "png" | "tiled";
                /**
                 * @description The side of a cell in pixels, for `png` and `tiled`. The default is 16, or less for a picture that would
                 *     be over 2,048 pixels across.
                 */
                cell_size?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameMap"];
                    "image/png": string;
                    "application/x-tiled+json": Record<string, never>;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_maps_dungeon: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "height": 28,
                 *       "locks": 1,
                 *       "min_path": 50,
                 *       "placements": [
                 *         {
                 *           "count": 3,
                 *           "in": "dead_end",
                 *           "min_apart": 10,
                 *           "name": "chest"
                 *         }
                 *       ],
                 *       "seed": 1,
                 *       "width": 48
                 *     }
                 */
                "application/json": components["schemas"]["DungeonRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameMap"];
                    "image/png": string;
                    "application/x-tiled+json": Record<string, never>;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_maps_cave_by_query: {
        parameters: {
            query: {
                /**
                 * @description Cells in a row, with the outer wall.
                 * @example 48
                 */
                width: number;
                /**
                 * @description The number of rows, with the outer wall.
                 * @example 28
                 */
                height: number;
                /** @description The version of the generator. The default is 1 in every release. */
                algorithm?: number;
                /**
                 * @description The fewest steps that the shortest way from the start to the exit may have.
                 * @example 50
                 */
                min_path?: number;
                /** @description Locked doors on the way to the exit, each with a key. */
                locks?: number;
                /** @description The chance that a cell begins as rock. Higher gives a tighter cave. */
                fill?: number;
                /** @description Generations of the automaton. More give smoother walls. */
                smoothing?: number;
                /**
                 * @description The distance between chambers, from 6 cells; 0 gives one even sponge. The default grows with the map, up
                 *     to 20.
                 */
                chamber_size?: number;
                /** @description The chance of a further tunnel between two chambers that are close together. */
                loops?: number;
                format?: "json" | "png" | "tiled";
                /**
                 * @description The side of a cell in pixels, for `png` and `tiled`. The default is 16, or less for a picture that would
                 *     be over 2,048 pixels across.
                 */
                cell_size?: number;
                /**
                 * @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text.
                 * @example 1
                 */
                seed?: string;
                /** @description The `state` of an earlier reply, to go on from there. */
                state?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameMap"];
                    "image/png": string;
                    "application/x-tiled+json": Record<string, never>;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    draw_maps_cave: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "height": 28,
                 *       "min_path": 50,
                 *       "placements": [
                 *         {
                 *           "count": 5,
                 *           "min_apart": 8,
                 *           "name": "crystal"
                 *         }
                 *       ],
                 *       "seed": 1,
                 *       "width": 48
                 *     }
                 */
                "application/json": components["schemas"]["CaveRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameMap"];
                    "image/png": string;
                    "application/x-tiled+json": Record<string, never>;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    map_tileset: {
        parameters: {
            query?: {
                /** @description The side of a tile in pixels, as in the request for the map. */
                cell_size?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/png": string;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_noise_map_tile: {
        parameters: {
            query?: {
                /** @description Makes the map a slice of 3D noise, at this depth. */
                z?: number;
                /** @description The distance between neighbouring samples at zoom 0. */
                step?: number;
                /**
                 * @description `f32` is little-endian floats, row by row, with no header. `png` has 8 bits and `png16` has 16; both
                 *     map −1..1 to their whole range, and saturate beyond it. `r16` is `png16`'s levels as little-endian u16, with no
                 *     header.
                 */
                format?: "f32" | "png" | "png16" | "r16";
                /**
                 * @description `grey` runs from black at −1 to white at 1. `terrain` is sea below 0, then sand, grass, forest, rock
                 *     and snow. `biomes` has a colour for each whole value from 0 to 255.
                 * @example terrain
                 */
                palette?: "grey" | "terrain" | "biomes";
                /** @description A `png`'s colours for the values 0, 1, 2 and so on, such as biome ids: `["#16407c", "#e2d4a0"]`, or `16407c,e2d4a0` in a query. */
                colours?: string;
                /** @description The values of the lowest and the highest level, in place of −1 and 1: `[low, high]`, or `low,high` in a query. Not for `f32`. */
                range?: string;
                /** @description A graph, or a noise's options, as JSON. It takes the place of all the other options */
                noise?: string;
                /** @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text. */
                seed?: string;
                /** @description A noise algorithm. */
                type?: "OpenSimplex2" | "OpenSimplex2S" | "Perlin" | "Cellular" | "Value" | "ValueCubic";
                /** @description Features are about 1 / frequency wide; 0.01 by default */
                frequency?: number;
                /**
                 * @description How octaves are summed.
                 * @example FBm
                 */
                fractal?: "None" | "FBm" | "Ridged" | "PingPong";
                /** @description The layers of a fractal, from 1 to 16; 3 by default */
                octaves?: number;
                /** @description Each octave's frequency, relative to the one before; 2 by default */
                lacunarity?: number;
                /** @description Each octave's amplitude, relative to the one before; 0.5 by default */
                gain?: number;
                /** @description How far a low value damps the later octaves; 0 by default */
                weighted_strength?: number;
                /** @description How often PingPong folds a value; 2 by default */
                ping_pong_strength?: number;
                /** @description How cellular noise measures distance. */
                cellular_distance?: "Euclidean" | "EuclideanSq" | "Manhattan" | "Hybrid";
                /** @description What cellular noise gives. Each distance has 1 taken from it. */
                cellular_return?: "CellValue" | "Distance" | "Distance2" | "Distance2Add" | "Distance2Sub" | "Distance2Mul" | "Distance2Div";
                /** @description How far cellular points stray from their grid; 1 by default */
                cellular_jitter?: number;
                /** @description Displace the coordinates first. Any other warp option implies it, unless this is false */
                warp?: boolean;
                /** @description A warp algorithm. */
                warp_type?: "OpenSimplex2" | "OpenSimplex2Reduced" | "BasicGrid";
                /** @description About the largest displacement; 30 by default */
                warp_amplitude?: number;
                /** @description The noise's frequency by default */
                warp_frequency?: number;
                /** @description How the octaves of a warp are applied. */
                warp_fractal?: "None" | "Progressive" | "Independent";
                /** @description From 1 to 16; 3 by default */
                warp_octaves?: number;
                /** @description 2 by default */
                warp_lacunarity?: number;
                /** @description 0.5 by default */
                warp_gain?: number;
                /** @description A 64-bit integer, or text. A string that is the plain decimal form of an integer is that integer; `{"text": "1234"}` forces text. */
                warp_seed?: string;
            };
            header?: never;
            path: {
                /**
                 * @description From −64 to 64. Each level halves the step.
                 * @example 0
                 */
                zoom: string;
                /**
                 * @description The tile's column, which may be negative.
                 * @example -1
                 */
                x: string;
                /**
                 * @description The tile's row, then `.png`, `.f32` or `.r16`.
                 * @example 2.png
                 */
                y: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                    "image/png": string;
                };
            };
            /** @description `If-None-Match` names this `ETag`. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    get_stream: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The stream's name.
                 * @example arena
                 */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stream"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    set_stream: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The stream's name.
                 * @example arena
                 */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "seed": "match-42"
                 *     }
                 */
                "application/json": components["schemas"]["StreamRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StreamSet"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    delete_stream: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The stream's name.
                 * @example arena
                 */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    create_encounter: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "combatants": [
                 *         {
                 *           "name": "Ada",
                 *           "stamina": 4
                 *         },
                 *         {
                 *           "name": "Imp",
                 *           "stamina": 2
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["EncounterRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EncounterCreated"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_encounter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The encounter's id.
                 * @example 5f0c2a9be1d34c7788a1b2c3d4e5f607
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Encounter"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    delete_encounter: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The encounter's id.
                 * @example 5f0c2a9be1d34c7788a1b2c3d4e5f607
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    start_round: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The encounter's id.
                 * @example 5f0c2a9be1d34c7788a1b2c3d4e5f607
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "actions": [
                 *         {
                 *           "actor": "Ada",
                 *           "score": 5,
                 *           "skill": "Sword",
                 *           "target": "Imp"
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["RoundRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Encounter"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    resolve_action: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The encounter's id.
                 * @example 5f0c2a9be1d34c7788a1b2c3d4e5f607
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "defence": "one_die",
                 *       "turn": 0
                 *     }
                 */
                "application/json": components["schemas"]["EncounterResolve"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EncounterResolved"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    add_combatant: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The encounter's id.
                 * @example 5f0c2a9be1d34c7788a1b2c3d4e5f607
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Bram",
                 *       "stamina": 3
                 *     }
                 */
                "application/json": components["schemas"]["EncounterCombatant"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EncounterJoined"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    remove_combatant: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The encounter's id.
                 * @example 5f0c2a9be1d34c7788a1b2c3d4e5f607
                 */
                id: string;
                /**
                 * @description The combatant's name.
                 * @example Imp
                 */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Encounter"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_deck: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The deck's name.
                 * @example match-7
                 */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeckView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    set_deck: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The deck's name.
                 * @example match-7
                 */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "piles": {
                 *         "draw": {
                 *           "copies": {
                 *             "Bash": 1,
                 *             "Defend": 4,
                 *             "Strike": 5
                 *           }
                 *         }
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["SetDeckRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeckView"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    delete_deck: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The deck's name.
                 * @example match-7
                 */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    change_deck: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The deck's name.
                 * @example match-7
                 */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "actions": [
                 *         {
                 *           "op": "discard"
                 *         },
                 *         {
                 *           "count": 5,
                 *           "op": "draw"
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["DeckActionsRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeckChanged"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    kept_deck_odds: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The deck's name.
                 * @example match-7
                 */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "count": 5,
                 *       "wants": [
                 *         {
                 *           "cards": [
                 *             "Strike"
                 *           ],
                 *           "min": 2
                 *         },
                 *         {
                 *           "cards": [
                 *             "Bash"
                 *           ]
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["DeckQuestion"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeckOdds"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_table: {
        parameters: {
            query?: {
                /** @description Read the table as it was at this revision. */
                revision?: number;
            };
            header?: never;
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableDocument"];
                };
            };
            /** @description `If-None-Match` names this `ETag`. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    publish_table: {
        parameters: {
            query?: {
                /** @description Check the tables and compare their odds with the published ones, but change nothing. */
                dry_run?: boolean;
                /** @description For a dry run: the tags of the player to compare odds for, as `open_water,luck:2` or as a JSON object. */
                tags?: string;
                /** @description Publish at this RFC 3339 time, not now. It is checked now, and waits in `/v1/schedules`. */
                publish_at?: string;
                /** @description Why, for the tables' history and the audit trail. */
                reason?: string;
            };
            header?: {
                /** @description Go on only if the table is at this revision. */
                "If-Match"?: string;
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "entries": [
                 *         {
                 *           "item": "Bandage",
                 *           "weight": 50
                 *         },
                 *         {
                 *           "count": 20,
                 *           "item": "Ammo",
                 *           "weight": 30
                 *         },
                 *         {
                 *           "item": "Golden Rifle",
                 *           "weight": 1
                 *         }
                 *       ],
                 *       "guaranteed": [
                 *         {
                 *           "count": [
                 *             10,
                 *             50
                 *           ],
                 *           "item": "Gold"
                 *         }
                 *       ],
                 *       "pity": [
                 *         {
                 *           "after": 50,
                 *           "item": "Golden Rifle"
                 *         }
                 *       ],
                 *       "rolls": [
                 *         2,
                 *         4
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["LootTable"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PublishReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    retire_table: {
        parameters: {
            query?: {
                /** @description Why, for the audit trail. */
                reason?: string;
            };
            header?: {
                /** @description Go on only if the table is at this revision. */
                "If-Match"?: string;
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    list_tables: {
        parameters: {
            query?: {
                /** @description The most items to give. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableSummaryPage"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    list_revisions: {
        parameters: {
            query?: {
                /** @description The most items to give. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableSummaryPage"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    roll_back_table: {
        parameters: {
            query?: never;
            header?: {
                /** @description Go on only if the table is at this revision. */
                "If-Match"?: string;
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "reason": "the rifle's weight was a typo",
                 *       "revision": 1
                 *     }
                 */
                "application/json": components["schemas"]["RollbackRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RollbackReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    import_tables: {
        parameters: {
            query?: {
                /** @description The id of the table in a file that does not name it */
                id?: string;
                format?: "json" | "yaml" | "toml" | "csv" | "tsv" | "xlsx" | "ods";
                /** @description The text's encoding, such as shift_jis, if it is not UTF-8 or UTF-16. Without it, the encoding is guessed */
                encoding?: string;
                /** @description The one sheet of a workbook to read, by its name. Without it, every visible sheet is read */
                sheet?: string;
                layout?: "rows" | "items_across" | "tables_across" | "lists";
                /** @description Make a sheet's chances one pick, padded with nothing, instead of testing each row by itself */
                exclusive?: boolean;
                /** @description What a chance without a % sign is: fraction, percent, permille, one_in, or the number that means certain, such as 10000. */
                unit?: string;
                /** @description The dice whose results a sheet lists, such as d100 or 2d6, if its header does not say */
                die?: string;
                /** @description The item that stands for dropping nothing, such as None */
                nothing?: string;
                decimal?: "point" | "comma";
                /** @description Give a row with an empty table cell the table of the row above, as merged cells do */
                fill_down?: boolean;
                /** @description The header of the column of table ids; empty for none */
                table_column?: string;
                /** @description The header of the column of items */
                item_column?: string;
                /** @description The header of the column that says item, table or nothing; empty for none */
                type_column?: string;
                /** @description The header of the column of weights; empty for none */
                weight_column?: string;
                /** @description The header of the column of chances; empty for none */
                chance_column?: string;
                /** @description The header of the column of counts; empty for none */
                count_column?: string;
                /** @description The header of the column of least counts; empty for none */
                min_column?: string;
                /** @description The header of the column of greatest counts; empty for none */
                max_column?: string;
                /** @description The header of the column of a die's results; empty for none */
                die_column?: string;
                /** @description The header of the column of a table's number of picks; empty for none */
                rolls_column?: string;
                /** @description The headers of columns to pass over, with commas between them */
                ignore_columns?: string;
                /** @description Where a sheet replaces a published table, keep what the sheet has no column for, such as pity or a price. */
                keep?: boolean;
                /** @description Check the tables and compare their odds with the published ones, but change nothing. */
                dry_run?: boolean;
                /** @description For a dry run: the tags of the player to compare odds for, as `open_water,luck:2` or as a JSON object. */
                tags?: string;
                /** @description Publish at this RFC 3339 time, not now. It is checked now, and waits in `/v1/schedules`. */
                publish_at?: string;
                /** @description Why, for the tables' history and the audit trail. */
                reason?: string;
            };
            header?: {
                /** @description Go on only if none of the file's tables has changed since this revision. */
                "If-Match"?: string;
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "goblin": {
                 *         "entries": [
                 *           {
                 *             "item": "Copper",
                 *             "weight": 60
                 *           },
                 *           {
                 *             "item": "Dagger",
                 *             "weight": 25
                 *           }
                 *         ]
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["TableFile"];
                /**
                 * @example [goblin]
                 *     entries = [{item = "Copper", weight = 60}, {item = "Dagger", weight = 25}]
                 */
                "application/octet-stream": string;
                /**
                 * @example goblin:
                 *       entries:
                 *         - {item: Copper, weight: 60}
                 *         - {item: Dagger, weight: 25}
                 */
                "application/yaml": string;
                /**
                 * @example Table,Item,Weight,Quantity
                 *     goblin,Copper,60,2-8
                 *     goblin,Dagger,25,1
                 */
                "text/csv": string;
                /**
                 * @example Table	Item	Weight
                 *     goblin	Copper	60
                 *     goblin	Dagger	25
                 */
                "text/tab-separated-values": string;
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    list_schedules: {
        parameters: {
            query?: {
                /** @description The most items to give. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScheduleSummaryPage"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The schedule's id.
                 * @example 1798761600000
                 */
                schedule: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScheduleDocument"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    cancel_schedule: {
        parameters: {
            query?: {
                /** @description Why, for the audit trail. */
                reason?: string;
            };
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The schedule's id.
                 * @example 1798761600000
                 */
                schedule: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    get_disclosure: {
        parameters: {
            query?: {
                /** @description The odds as they were at this revision. */
                revision?: number;
                /** @description The player's tags, as `open_water,luck:2` or as a JSON object. */
                tags?: string;
                /** @description Default: by the `Accept` header, or else JSON. */
                format?: "json" | "html" | "csv";
                /** @description A language tag, such as `ja` or `pt-BR`. Default: by the `Accept-Language` header, or else English. */
                lang?: string;
            };
            header?: never;
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LootDisclosure"];
                    "text/html": string;
                    "text/csv": string;
                };
            };
            /** @description `If-None-Match` names this `ETag`. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    list_rolls: {
        parameters: {
            query?: {
                /**
                 * @description The most rows to give. A page of large rows may have fewer.
                 * @example 20
                 */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
                /** @description Give only the rows that carry this key. */
                idempotency_key?: string;
            };
            header?: never;
            path: {
                /**
                 * @description The player's id: any text of up to 256 bytes.
                 * @example ada
                 */
                player: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LedgerItemPage"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    roll_for_player: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The player's id: any text of up to 256 bytes.
                 * @example ada
                 */
                player: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "table": "chest"
                 *     }
                 */
                "application/json": components["schemas"]["PlayerRollRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerRollReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    proc_for_player: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The player's id: any text of up to 256 bytes.
                 * @example ada
                 */
                player: string;
                /**
                 * @description The proc's name.
                 * @example critical-hit
                 */
                key: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "chance": 0.25
                 *     }
                 */
                "application/json": components["schemas"]["ProcRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProcReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_counters: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The player's id: any text of up to 256 bytes.
                 * @example ada
                 */
                player: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerCounters"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    adjust_counters: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The player's id: any text of up to 256 bytes.
                 * @example ada
                 */
                player: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "reason": "moved in from the old backend",
                 *       "set": {
                 *         "pity": {
                 *           "Golden Rifle": 40
                 *         }
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["Adjustment"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CountersReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    refill_box: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The player's id: any text of up to 256 bytes.
                 * @example ada
                 */
                player: string;
                /**
                 * @description The box's key.
                 * @example box
                 */
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CountersReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_player_data: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The player's id: any text of up to 256 bytes.
                 * @example ada
                 */
                player: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerData"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_roll: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The ledger row's id.
                 * @example 1
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LedgerEntry"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    replay_roll: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The ledger row's id.
                 * @example 1
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "revision": 1
                 *     }
                 */
                "application/json": components["schemas"]["ReplayRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replay"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    erase_player: {
        parameters: {
            query?: {
                /** @description Why, for the audit trail. */
                reason?: string;
            };
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The player's id: any text of up to 256 bytes.
                 * @example ada
                 */
                player: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    read_feed: {
        parameters: {
            query?: {
                /** @description The last `next_cursor`. Without one, the feed starts at its oldest row. */
                cursor?: string;
                /**
                 * @description The most rows to give. A page of large rows may have fewer.
                 * @example 20
                 */
                limit?: number;
                /**
                 * @description Give only rolls of this table.
                 * @example chest
                 */
                table?: string;
                /** @description Give only rolls that had this `revision`. */
                revision?: number;
                /** @description Give only rows of this time or later. */
                since?: string;
                /** @description Give only rows before this time. */
                until?: string;
                /** @description If there is no row yet, wait up to this many seconds for one. */
                wait?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FeedPage"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    find_order: {
        parameters: {
            query?: {
                /**
                 * @description The most items to give.
                 * @example 20
                 */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                /**
                 * @description The `Idempotency-Key` that the request was sent with.
                 * @example order-1001
                 */
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FeedItemPage"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_observed_rates: {
        parameters: {
            query?: {
                /** @description The table as of this revision. Default: as it is now. */
                revision?: number;
                /** @example 2026-01-01T00:00:00Z */
                since?: string;
                /** @description Excluded. */
                until?: string;
                /** @description Also count rolls from a caller's `seed` or `state`, which need not be random. */
                seeded?: boolean;
            };
            header?: never;
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ObservedRates"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    recount_rolls: {
        parameters: {
            query?: {
                /**
                 * @description The table as of this revision. Default: as it is now.
                 * @example 1
                 */
                revision?: number;
            };
            header?: never;
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    get_observed_waits: {
        parameters: {
            query: {
                /**
                 * @description An item's name, or a JSON list of items of which any ends a wait.
                 * @example Golden Rifle
                 */
                target: string;
                /** @description The table as of this revision. Default: as it is now. */
                revision?: number;
                since?: string;
                /** @description Excluded. */
                until?: string;
                /** @description The most waits to take, from the latest back. */
                limit?: number;
            };
            header?: never;
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ObservedWaits"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_revision_report: {
        parameters: {
            query: {
                /**
                 * @description The bad revision.
                 * @example 1
                 */
                revision: number;
                /**
                 * @description The revision that should have been rolled.
                 * @example 1
                 */
                instead: number;
                since?: string;
                /** @description Excluded. */
                until?: string;
                format?: "csv" | "jsonl";
            };
            header?: never;
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "application/x-ndjson": Record<string, never>;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    create_commitment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The player's id: any text of up to 256 bytes.
                 * @example ada
                 */
                player: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "table": "chest"
                 *     }
                 */
                "application/json": components["schemas"]["CommitmentRequest"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommitmentReply"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_public_keys: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PublicKeys"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_table_definition: {
        parameters: {
            query?: {
                /** @description The tables as they were at this revision. */
                revision?: number;
            };
            header?: never;
            path: {
                /**
                 * @description The table's id.
                 * @example chest
                 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DefinitionsById"];
                };
            };
            /** @description `If-None-Match` names this `ETag`. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    get_group_counts: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The group's name.
                 * @example match-7
                 */
                group: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LootCounts"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    delete_group: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The group's name.
                 * @example match-7
                 */
                group: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    return_to_group: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The group's name.
                 * @example match-7
                 */
                group: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "stock": {
                 *         "champions": {
                 *           "Knight": 1
                 *         }
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["LootCounts"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LootCounts"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_shared_counts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LootCounts"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    return_to_shared: {
        parameters: {
            query?: never;
            header?: {
                /** @description Makes a change safe to retry: the same key and request gives the first reply again, with `Idempotent-Replayed: true`. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "limits": {
                 *         "Car": 1
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["LootCounts"];
            };
        };
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LootCounts"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    list_audit: {
        parameters: {
            query?: {
                /**
                 * @description The most entries to give.
                 * @example 20
                 */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
                /** @description Give only entries of this kind. */
                action?: "publish" | "retire" | "rollback" | "schedule" | "cancel" | "adjust" | "erase" | "void" | "rotate";
                /** @description Give only what the key of this name did. */
                key_name?: string;
                /** @description Give only this player's adjustments. */
                player?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditEntryPage"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    get_caller: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    readiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/openmetrics-text": string;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
}
