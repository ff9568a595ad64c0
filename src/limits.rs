//! Every limit, with its reason. `docs/limits.md` lists them for users.

use std::time::Duration;

// Requests

/// Room for a table of [`LOOT_ENTRIES_MAX`] entries.
pub const BODY_BYTES_MAX: usize = 8 << 20;
/// Keeps every recursive reader well within a thread's stack.
pub const JSON_DEPTH_MAX: usize = 64;
/// An empty object is 3 bytes as text and hundreds once read as a loot entry.
pub const JSON_OBJECTS_MAX: usize = 400_000;
/// Values, picks, dice or drops in one request: under a second of work.
pub const VALUES_MAX: u64 = 1_000_000;
/// Above it, Poisson probabilities lose their precision in an f64.
pub const POISSON_MEAN_MAX: f64 = 1e9;

// Dice and templates

/// Dice in one term, as in Quark.
pub const DICE_PER_TERM_MAX: u64 = 1_000;
/// Sides of a die, as in Quark.
pub const SIDES_MAX: u64 = 1_000_000;
/// Far above the longest formula of a real character sheet.
pub const NOTATION_CHARS_MAX: usize = 10_000;
/// Keeps the parser, the roller and the odds within a thread's stack.
pub const NOTATION_DEPTH_MAX: usize = 64;
/// Stops attributes that double at each expansion.
pub const TEMPLATE_CHARS_MAX: usize = 100_000;
/// Characters of notation that cost a roll as much as one die does: long text cannot be repeated for free.
pub const CHARS_PER_VALUE: usize = 24;
/// Warnings of one roll. The first few tell what is wrong.
pub const DICE_WARNINGS_MAX: usize = 4;
/// The results of one request that carry warnings: on a million, they would outgrow a reply.
pub const DICE_WARNED_RESULTS_MAX: u64 = 1_000;
/// A check's rolls; and its outputs, and its named dice. Far above what any game's rule needs.
pub const CHECK_NAMES_MAX: usize = 64;
/// Faces of a named die.
pub const CHECK_FACES_MAX: usize = 1_000;
/// Bytes of a name, a face or a text in a check, which every result repeats.
pub const CHECK_TEXT_BYTES_MAX: usize = 200;
/// Different texts in a check's outputs.
pub const CHECK_TEXTS_MAX: usize = 1_000;
/// Brackets in an output. Each is a dozen calls of the parser, which must fit a thread's stack.
pub const CHECK_DEPTH_MAX: usize = 32;
/// A step is about a nanosecond, so this is about 2 s.
pub const DICE_ODDS_STEPS_MAX: u64 = 2_000_000_000;
/// Totals of one distribution: a reply of about 20 MB.
pub const DICE_ODDS_OUTCOMES_MAX: usize = 250_000;
/// What the odds may hold while they work on something else.
pub const ODDS_HELD_BYTES_MAX: usize = 16 << 20;
/// Bytes that pasting attributes and answers may read. Attributes can double in number and stay empty.
pub const PASTE_BYTES_MAX: usize = 4 << 20;
/// Digits of a turn tracker's value that is too long for an integer: an f64 still has a value for them.
pub const TRACKER_DIGITS_MAX: usize = 300;
/// Attributes or answers of one kind. The largest character sheets have a few thousand.
pub const VALUES_NAMED_MAX: usize = 20_000;

// Encounters, each of which is read and written whole at every turn

/// Combatants of one encounter.
pub const COMBATANTS_MAX: usize = 100;
/// Dice of one roll in an encounter: ten times a strong character's.
pub const ENCOUNTER_DICE_MAX: usize = 100;
/// Bytes of a combatant's name or of a skill.
pub const ENCOUNTER_NAME_BYTES_MAX: usize = 100;
/// Entries of an encounter's log: two rounds of the largest encounter, and an evening of a usual one.
pub const ENCOUNTER_LOG_MAX: usize = 400;

// Loot

/// Entries of one table, with those of its inline tables.
pub const LOOT_ENTRIES_MAX: usize = 100_000;
/// Picks in one roll of one table, as in Quark.
pub const LOOT_ROLLS_MAX: u64 = 10_000;
/// Levels of tables within tables, as in Quark.
pub const LOOT_DEPTH_MAX: usize = 16;
/// Keeps a ledger row small, and its batch quick.
pub const PLAYER_ROLL_COUNT_MAX: u64 = 1_000;
/// Pity rules in one table. Every pick reads each of them.
pub const LOOT_RULES_MAX: usize = 1_000;
/// Names in one `vars`, `requires`, `boost`, `set`, `add` or `attributes`. Each takes ten times its text in memory.
pub const LOOT_NAMES_MAX: usize = 100;
/// A var or an attribute's range, either side of 0: whole numbers that every client holds exactly.
pub const LOOT_VAR_MAX: i64 = (1 << 53) - 1;
/// Different dice of a table and its inline tables. Each is kept as a tree, and has its odds worked out.
pub const LOOT_DICE_MAX: usize = 1_000;
/// The characters of all those. Each takes up to 200 bytes in its tree.
pub const LOOT_DICE_CHARS_MAX: usize = 100_000;
/// Picks that a drop's first attribute counts as, for the memory of their map.
pub const LOOT_ATTRIBUTES_COST: u64 = 6;
/// Names in all entries of a table and its inline tables. Every pick looks up those of `when` and `boost`.
pub const LOOT_CONDITIONS_MAX: usize = 100_000;
/// Labels of a table, its entries and its inline tables, each language counted. Each takes up to 600 bytes to read.
pub const LOOT_LABELS_MAX: usize = 100_000;
/// A counter's key, a tag or a name in a box: compared on every pick, and stored for each player.
pub const LOOT_KEY_BYTES_MAX: usize = 256;
/// An amount, or all amounts of one roll: what a signed 64-bit integer holds in any client.
pub const LOOT_AMOUNT_MAX: u64 = i64::MAX as u64;
/// Steps of scanning that count as one more pick: about a microsecond.
pub const LOOT_STEPS_PER_PICK: u64 = 256;
/// Warnings of one table. More would bury the first.
pub const LOOT_WARNINGS_MAX: usize = 100;
/// Below it, solving for the constant takes too long.
pub const PRD_CHANCE_MIN: f64 = 1e-4;

// Odds of loot

/// The work of one question about odds, in steps of about a nanosecond.
pub const LOOT_ODDS_STEPS_MAX: u64 = 1_500_000_000;
/// The odds of all the paid tables of one publication: room for a studio's whole catalogue.
pub const LOOT_PAID_STEPS_MAX: u64 = 10 * LOOT_ODDS_STEPS_MAX;
/// The changes that a dry run lists, as JSON: room for every item of the largest table.
pub const LOOT_CHANGES_BYTES_MAX: usize = 24 << 20;
/// Sets of tags under which a dry run compares one table. Each costs its odds twice.
pub const LOOT_COMPARED_TAG_SETS_MAX: usize = 64;
/// All the odds that one solving tries.
pub const LOOT_SOLVE_STEPS_MAX: u64 = 2 * LOOT_ODDS_STEPS_MAX;
/// The highest `after` that solving tries unasked: far past any game's.
pub const LOOT_SOLVE_AFTER_MAX: f64 = 10_000.0;
/// How many times its present value a weight may become, unasked.
pub const LOOT_SOLVE_WEIGHT_FACTOR_MAX: f64 = 1e9;
/// Entries of a table with all the stored tables below it, for its odds: about 40 MiB of figures.
pub const LOOT_ODDS_ENTRIES_MAX: usize = 250_000;
/// Tables and kinds of entries that one figure must tell apart: each takes up to a kilobyte.
pub const LOOT_ODDS_CLASSES_MAX: usize = 20_000;
/// States of one chain. With the next two it keeps a chain and its solution within about 64 MiB.
pub const LOOT_ODDS_STATES_MAX: usize = 400_000;
/// Transitions of one chain.
pub const LOOT_ODDS_EDGES_MAX: usize = 1_500_000;
/// Numbers kept in any one working list, such as the counters of all states.
pub const LOOT_ODDS_WORDS_MAX: usize = 2_000_000;
/// Names in one `target`.
pub const LOOT_TARGETS_MAX: usize = 10_000;
/// The amount that a wait is for. Times the names of a target, it fits 64 bits.
pub const LOOT_COPIES_MAX: u64 = 1_000_000_000_000;
/// Length of a reply's `cdf`.
pub const LOOT_CDF_ROLLS_MAX: u64 = 10_000;
/// Points of a reply's `curve`: more than a chart can show apart.
pub const LOOT_CURVE_POINTS_MAX: u64 = 400;
/// Attempts listed for one ramp in a disclosure.
pub const LOOT_RAMP_ROWS_MAX: usize = 1_000;
/// One disclosure, in any format: room for the largest table.
pub const DISCLOSURE_BYTES_MAX: usize = 48 << 20;
/// A name as a disclosure shows it. Sentences and lists repeat it.
pub const DISCLOSURE_LABEL_CHARS_MAX: usize = 300;
/// Those names together, while a disclosure is made. A glossary can give a long one to every entry.
pub const DISCLOSURE_LABELS_BYTES_MAX: usize = 64 << 20;
/// Languages that one request asks for, and tags of one language that a disclosure looks through for each label.
pub const LANGUAGE_TAGS_MAX: usize = 16;
/// Finished disclosures that are kept, so that a public page is computed once a revision.
pub const DISCLOSURE_CACHE_BYTES_MAX: usize = 48 << 20;
/// Solving for the constant of a lower chance takes too long for the async threads.
pub const PRD_INLINE_CHANCE_MIN: f64 = 0.01;

// Fair rolls

/// The JSON of a receipt's results, and of each set of counts in it. So a receipt fits a request to verify it.
/// Verifying repeats a refusal for this, so it never changes.
pub const FAIR_PART_BYTES_MAX: usize = 1 << 20;
/// The JSON of a fair roll's tags, which its commitment and its receipt both hold.
pub const FAIR_TAGS_BYTES_MAX: usize = 8 << 10;
/// Room for those tags and the longest names, with every character escaped.
pub const COMMITMENT_BYTES_MAX: usize = 32 << 10;
/// The work of verifying: a few of the largest rolls, or about 4,000 usual ones.
pub const VERIFY_VALUES_MAX: u64 = 5 * VALUES_MAX;
/// How long a server signs with a key before it asks the database whether that is still the one.
pub const SIGNING_KEY_AGE_MAX: Duration = Duration::from_secs(1);

// Decks

/// Cards in all the piles of a deck, which is read and written whole.
pub const DECK_CARDS_MAX: u64 = 10_000;
/// A few for each seat of a large table.
pub const DECK_PILES_MAX: usize = 256;
/// A pile's name, or a card's JSON: an action may compare every card.
pub const DECK_NAME_BYTES_MAX: usize = 256;
/// Actions in one request.
pub const DECK_ACTIONS_MAX: usize = 1_000;
/// Wants in one hand. Each is checked against every card.
pub const DECK_WANTS_MAX: usize = 32;
/// The odds of a hand, in steps of about a nanosecond.
pub const DECK_ODDS_STEPS_MAX: u64 = 500_000_000;
/// Keeps those within about 64 MiB.
pub const DECK_ODDS_STATES_MAX: usize = 100_000;

// Table files

/// The entries of all the tables of a file, or its rows: the largest table and its tiers, in about 100 MiB.
pub const FILE_ENTRIES_MAX: usize = 120_000;
/// The characters of each table's different dice, over all tables of a file: about 100 MiB once compiled.
pub const FILE_DICE_CHARS_MAX: usize = 500_000;
/// As in Excel.
pub const SHEET_COLUMNS_MAX: usize = 16_384;
/// Titles and notes above a header. Each delimiter is tried on this many rows.
pub const SHEET_TITLE_ROWS_MAX: usize = 100;
/// The rows of a sheet that the dashboard's preview shows.
pub const PREVIEW_ROWS_MAX: usize = 30;
/// The columns of a sheet that the dashboard's preview shows.
pub const PREVIEW_COLUMNS_MAX: usize = 100;
/// The highest total of the dice that a sheet is read by. The ways to roll each total are listed.
pub const SHEET_DIE_TOTAL_MAX: u64 = 10_000;
/// A workbook's parts once unpacked, and the text of its cells: as much as a file on disk.
pub const WORKBOOK_BYTES_MAX: usize = 64 << 20;
/// Cells with a value; in an `.ods` file, all cells of the rectangles that hold them, at about 100 bytes each.
pub const WORKBOOK_CELLS_MAX: usize = 1_500_000;
/// Each sheet is looked up by its name.
pub const WORKBOOK_SHEETS_MAX: usize = 2_000;
/// Each table is compiled, reviewed and stored by itself.
pub const FILE_TABLES_MAX: usize = 20_000;
/// Warnings about one file. More would bury the first.
pub const FILE_WARNINGS_MAX: usize = 100;
/// A file on disk, which no limit on a request's body bounds.
pub const FILE_BYTES_MAX: u64 = 64 << 20;
/// Folders within a folder of tables. It also ends a loop of links.
pub const FOLDER_DEPTH_MAX: usize = 8;
/// How much YAML's aliases may add to a file, as JSON.
pub const YAML_GROWTH_BYTES_MAX: usize = 8 << 20;
/// A YAML file's keys, values and lists: about a second of parsing.
pub const YAML_NODES_MAX: usize = 1_500_000;
/// What its anchors hold, and what its aliases repeat, in keys, values and brackets. Each may be kept in memory.
pub const YAML_ANCHORED_MAX: usize = 200_000;
/// The TOML parser holds the whole file as a tree: this is room for about 35,000 entries.
pub const TOML_TREE_BYTES_MAX: usize = 100 << 20;

// Noise

/// 4096 × 4096: 64 MiB as f32.
pub const TILE_SAMPLES_MAX: u64 = 1 << 24;
/// Further octaves are below an f32's precision at the default gain.
pub const OCTAVES_MAX: u32 = 16;
/// FastNoiseLite's lattice cells are 32-bit.
pub const LATTICE_MAX: f64 = (1u64 << 30) as f64;
/// Far past any zoom of a map, in or out.
pub const TILE_ZOOM_MAX: i64 = 64;
/// Keeps the number of a map tile's first sample exact in an f64.
pub const TILE_INDEX_MAX: i64 = 1 << 44;
/// The samples in one piece of a tile: a short job, with enough rows for the kernels to share work between them.
pub const TILE_PIECE_SAMPLES_MAX: usize = 1 << 16;
/// Samples times their cost in one piece. It cuts only graphs that cost more than any one noise can.
pub const TILE_PIECE_WORK_MAX: u64 = 320 << 16;
/// Samples times their cost in a served tile of a graph, or a seamless one: a few seconds.
pub const TILE_WORK_MAX: u64 = 1 << 30;
/// Points times their cost in one request: a few seconds, and more than the costliest single noise needs.
pub const POINTS_WORK_MAX: u64 = 100_000_000;
/// As they are written: JSON can only repeat a node that it uses twice.
pub const GRAPH_NODES_MAX: usize = 4_096;
/// Twenty nested `select`s are within [`JSON_DEPTH_MAX`].
pub const GRAPH_DEPTH_MAX: usize = 20;
/// Each takes 256 KiB while a piece of a tile is made.
pub const GRAPH_NOISES_MAX: usize = 64;
/// Pieces that are made ahead of a reader, which keeps a streamed tile within 2 MiB.
pub const TILE_PIECES_AHEAD_MAX: usize = 6;

// Scatter

/// A Poisson disk's grid: 64 MiB of indices.
pub const SCATTER_CELLS_MAX: u64 = 1 << 24;
/// More tries around a point pack no tighter.
pub const SCATTER_ATTEMPTS_MAX: u32 = 1_000;
/// Shapes and combinations in one filter: keeps its memory to a few MiB.
pub const FILTER_PARTS_MAX: usize = 10_000;
/// An endless scatter's coordinates, in radii. Up to here an f64 places a point to within a 200th of one.
pub const ENDLESS_RADII_MAX: f64 = (1u64 << 44) as f64;
/// Between these, a squared length neither overflows nor vanishes.
pub const SCATTER_LENGTH_MIN: f64 = 1e-100;
/// See [`SCATTER_LENGTH_MIN`].
pub const SCATTER_LENGTH_MAX: f64 = 1e100;

// Maps

/// A wall, a room of three by three, and a wall.
pub const MAP_SIDE_MIN: u32 = 5;
/// A map of this size is made within the budget of one request.
pub const MAP_SIDE_MAX: u32 = 1_024;
/// Layouts tried before constraints are called unmet, which keeps that answer prompt. Part of algorithm 1.
pub const MAP_ATTEMPTS_MAX: u32 = 400;
/// Each lock has its own part of the map, numbered in a byte.
pub const MAP_LOCKS_MAX: u32 = 100;
/// Each placement rule reads the whole map.
pub const MAP_RULES_MAX: usize = 100;
/// Each room is picked by a scan of the templates.
pub const MAP_TEMPLATES_MAX: usize = 256;
/// Sides of a room or a template: each try at placing one reads its whole area.
pub const MAP_ROOM_SIDE_MAX: u32 = 64;
/// Lines of a template as it is sent: the largest room, and blank lines around it.
pub const MAP_TEMPLATE_LINES_MAX: usize = 128;
/// A room's neighbours each way along one network of corridors, which can join every room of a map.
pub const MAP_NEIGHBOURS_ALONG_MAX: usize = 16;
/// Entries of a `legend` or an `away_from`, each many times larger in memory than in JSON.
pub const MAP_ENTRIES_MAX: usize = 256;
/// A name is repeated in the reply for each thing placed.
pub const MAP_NAME_BYTES_MAX: usize = 100;
/// Things placed in one map: with the longest names, the reply stays under 16 MiB.
pub const MAP_PLACEMENTS_MAX: u64 = 20_000;
/// 4096 × 4096 at a byte each.
pub const MAP_PIXELS_MAX: u64 = 1 << 24;
/// Larger than the tiles of most games.
pub const MAP_CELL_PIXELS_MAX: u32 = 256;

// The server

/// Steps in a batch.
pub const BATCH_STEPS_MAX: usize = 10_000;
/// Maps, Poisson disks and the like in a batch: each may take about 2 s.
pub const BATCH_HEAVY_STEPS_MAX: usize = 16;
/// Room for 1,000,000 dice results with their text.
pub const REPLY_BYTES_MAX: usize = 224 << 20;
/// A reply that is kept for retries is copied on its way to the database.
pub const STORED_REPLY_BYTES_MAX: usize = 32 << 20;
/// A ledger row's reply past this is stored compressed. A worker has made it, so the compressing holds up no batch.
pub const PLAIN_REPLY_BYTES_MAX: usize = QUICK_CHANGE_BYTES_MAX;
/// Large bodies and replies of all requests together, which keeps the server within 512 MiB.
pub const MEMORY_BYTES_MAX: usize = 256 << 20;
/// How far connections' buffers may go past that.
pub const MEMORY_OVERDRAFT_BYTES_MAX: usize = 24 << 20;
/// What one heavy job may use beside that, with a share of the server's own memory.
pub const WORKER_BYTES_MAX: usize = 128 << 20;
/// Bodies and replies up to this size are never shed; [`CONNECTIONS_MAX`] bounds their sum.
pub const SMALL_BYTES_MAX: usize = 16 << 10;
/// A draw of up to this many values runs on the async threads: it takes less than handing it over.
pub const INLINE_VALUES_MAX: u64 = 500;
/// Likewise the odds of dice that take up to this many steps: a tenth of a millisecond.
pub const INLINE_ODDS_STEPS_MAX: u64 = 100_000;
/// Heavy jobs that may wait for each worker thread before more are shed.
pub const WAITING_JOBS_PER_WORKER_MAX: usize = 64;
/// As many of each kind may wait even then, so that a flood of one kind does not shed the others.
pub const WAITING_JOBS_PER_WORKER_AND_KIND_MIN: usize = 4;
/// A heavy job that has waited this long is shed, since its client would rather know.
pub const JOB_WAIT_MAX: Duration = Duration::from_secs(10);
/// Further connections wait in the kernel's backlog.
pub const CONNECTIONS_MAX: usize = 4_096;
/// A request up to this size fits a connection's first buffer. [`CONNECTIONS_MAX`] bounds their sum.
pub const CONNECTION_FREE_BYTES_MAX: usize = 8 << 10;
/// What a connection holds after a larger request: a buffer that doubles up to [`HEAD_BYTES_MAX`].
pub const CONNECTION_BUFFER_BYTES: usize = 96 << 10;
/// The request line and headers: room for the longest notation in a query.
pub const HEAD_BYTES_MAX: usize = 48 << 10;

// Stored things

/// Player ids, table ids, stream names, proc keys and idempotency keys: they are index keys.
pub const NAME_BYTES_MAX: usize = 256;
/// One kind of a player's counters, past which procs and adjustments add no more. Tables bound their own.
pub const COUNTERS_BYTES_MAX: usize = 1 << 20;
/// Counters of other tables that a player's state keeps, and so that every roll writes again.
pub const RECENT_COUNTERS_BYTES_MAX: usize = 512;
/// The facts of a player's ledger rows between two snapshots of their counters: about 250 rolls.
pub const SNAPSHOT_GAP_BYTES_MIN: usize = 64 << 10;
/// Publications that wait for their time. A publication checks again each one that it bears on.
pub const SCHEDULES_MAX: usize = 100;
/// The tables that an entry of the audit trail names. An import may have thousands.
pub const AUDITED_TABLES_MAX: usize = 20;
/// The characters of a table's title that the list of tables gives. Every publication reads them.
pub const LISTED_TITLE_CHARS_MAX: usize = 200;
/// The `reason` of a change.
pub const REASON_BYTES_MAX: usize = 1_000;
/// A roll's `meta`, which its ledger row keeps.
pub const META_BYTES_MAX: usize = 1 << 10;
/// Items in one page of a list.
pub const PAGE_ITEMS_MAX: u32 = 1_000;
/// A page of the ledger ends early once it holds this much.
pub const PAGE_BYTES_MAX: i64 = 4 << 20;
/// The default memory for compiled tables: about six of the largest.
pub const TABLE_CACHE_MEBIBYTES: u32 = 96;
/// Tables whose current revision is remembered, at about 200 bytes each.
pub const CURRENT_TABLES_MAX: usize = 20_000;
/// How long the key of a request that leaves no ledger row lasts.
pub const RECEIPT_LIFETIME: Duration = Duration::from_secs(25 * 3600);
/// How long an encounter lasts after its last change.
pub const ENCOUNTER_LIFETIME: Duration = Duration::from_secs(30 * 24 * 3600);

// Live operations

/// Within the minute after which proxies commonly give up on a silent reply.
pub const FEED_WAIT_SECONDS_MAX: u32 = 30;
/// Rows that get their positions in one transaction.
pub const FEED_STEP_ROWS_MAX: i64 = 5_000;
/// How long one request looks through the ledger before it answers with what it has.
pub const LEDGER_SEARCH_TIME_MAX: Duration = Duration::from_secs(5);
/// The counters that a roll used, if its row is to hold them all. A larger box is found again from later rows.
pub const ROW_COUNTERS_BYTES_MAX: usize = 1 << 10;
/// Different items of a table whose rolls are counted. Each hour's tally has them all.
pub const OBSERVED_ITEMS_MAX: usize = 10_000;
/// The odds of one roll from one player's counters: about 10 ms.
pub const OBSERVED_STATE_STEPS_MAX: u64 = 10_000_000;
/// Those odds that are kept: room for every state of a few banners.
pub const OBSERVED_CACHE_BYTES_MAX: usize = 8 << 20;
/// Rows in a part of an hour that one request counts: well under a second.
pub const OBSERVED_EDGE_ROWS_MAX: usize = 20_000;
/// Waits of one request. Each takes a walk through its player's rows.
pub const WAITS_MAX: u32 = 10_000;
/// Ledger rows that it reads for them: a few seconds.
pub const WAITS_ROWS_MAX: i64 = 200_000;
/// A report's totals in memory: about 100,000 players. More take further passes over the rolls.
pub const REPORT_BYTES_MAX: usize = 64 << 20;
/// Tables that the metrics tell apart.
pub const METRICS_TABLES_MAX: usize = 1_000;

// The store

/// Changes that may wait for a commit before more are shed.
pub const WAITING_CHANGES_MAX: usize = 4_096;
/// Changes in one transaction. Each holds up to two of PostgreSQL's shared lock slots.
pub const BATCH_CHANGES_MAX: usize = 128;
/// A batch commits early once its replies hold this much.
pub const BATCH_BYTES_MAX: usize = 4 << 20;
/// A batch commits early once it has held its locks for this long.
pub const BATCH_TIME_MAX: Duration = Duration::from_millis(200);
/// Picks or values that a change may draw within a batch: well under a millisecond. A worker does more.
pub const QUICK_CHANGE_VALUES_MAX: u64 = 2_000;
/// Bytes that it may read and write there.
pub const QUICK_CHANGE_BYTES_MAX: usize = 64 << 10;
/// Times that a worker computes a heavy change and finds it overtaken, before it is done under its locks.
pub const CHANGE_COMPUTATIONS_MAX: usize = 3;
/// Batches that one change may pass through, for those and for tables that are published meanwhile.
pub const CHANGE_ATTEMPTS_MAX: usize = 32;
/// Rows that one step of an erasure or of expiry deletes. On SQLite, rolls wait for the step.
pub const SWEEP_ROWS_MAX: i64 = 250;
/// A step ends early once its rows hold this much.
pub const SWEEP_BYTES_MAX: i64 = 1 << 20;
/// How long an erasure's answer waits for the hidden rows to be deleted: well within a proxy's timeout.
pub const ERASURE_WAIT_MAX: Duration = Duration::from_secs(10);
/// Connections that serve reads.
pub const STORE_READERS_MAX: usize = 4;
/// Of one replica to PostgreSQL: its committers, readers and sweeper, and one that looks for a new primary.
pub const STORE_CONNECTIONS_MAX: usize = 9;
/// A database that sleeps when idle takes a while to wake for the first connection.
pub const STORE_WAKE_TIMEOUT: Duration = Duration::from_secs(15);
/// For each host. Keeps the 503 quick when the database cannot be reached.
pub const STORE_CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// Keeps the 503 quick when the database hangs.
pub const STORE_TIMEOUT: Duration = Duration::from_secs(4);
/// For erasing a player and publishing, which may write a lot.
pub const STORE_LONG_TIMEOUT: Duration = Duration::from_secs(60);
/// A line of an export: the largest ledger row, escaped.
pub const ARCHIVE_LINE_BYTES_MAX: u64 = 256 << 20;
