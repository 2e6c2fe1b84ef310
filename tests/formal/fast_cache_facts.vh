// What is true of the fast core's cache in every cycle: if it holds a word of the watched
// instruction, that word is what memory has. The other slots may hold anything.

localparam CACHE_BITS = 10, LINE_BITS = 4;  // comet2_fast's own; with others the proof fails

localparam COLUMNS = 1 << LINE_BITS;
localparam ROWS    = 1 << (CACHE_BITS - LINE_BITS);
localparam TAG     = 16 - CACHE_BITS;  // bits
localparam ENTRY   = TAG + COLUMNS;    // bits

`define TAG_OF(at)    at[15:CACHE_BITS]
`define SLOT_OF(at)   at[CACHE_BITS-1:0]
`define ROW_OF(at)    at[CACHE_BITS-1:LINE_BITS]
`define COLUMN_OF(at) at[LINE_BITS-1:0]

wire [15:0] old_second = old_pr + 16'd1;

// Of the addresses that each RAM might remember, these are the ones that the proof is about.
wire is_aimed = core.cache.first_words.first_addr        == `SLOT_OF(old_pr)
             && core.cache.second_words.first_addr       == `SLOT_OF(old_pr)
             && core.cache.tags.for_fetch.first_addr     == `ROW_OF(old_pr)
             && core.cache.tags.for_next_line.first_addr == `ROW_OF(old_pr)
             && core.cache.tags.for_bus.first_addr       == `ROW_OF(old_pr)
             && core.cache.tags.for_bus.second_addr      == `ROW_OF(old_second);

// ---- The tags ----

wire [ROWS-1:0] in_use = core.clear_cache ? {ROWS{1'b0}} : core.cache.tags.in_use_q;

wire crosses       = &`COLUMN_OF(old_pr);
wire first_in_use  = in_use[`ROW_OF(old_pr)];
wire second_in_use = in_use[`ROW_OF(old_second)];

wire [ENTRY-1:0] first_row  = core.cache.tags.for_bus.first;
wire [ENTRY-1:0] second_row = crosses ? core.cache.tags.for_bus.second : first_row;

wire [TAG-1:0]     first_tag, second_tag;
wire [COLUMNS-1:0] first_valid, second_valid;
assign {first_tag, first_valid, second_tag, second_valid} = {first_row, second_row};

wire has_first  = first_in_use && first_tag == `TAG_OF(old_pr) && first_valid[`COLUMN_OF(old_pr)];
wire has_second = second_in_use && second_tag == `TAG_OF(old_second)
               && second_valid[`COLUMN_OF(old_second)];

wire [TAG-1:0] tag_of_line_before = second_tag - {{TAG-1{1'b0}}, `ROW_OF(old_second) == 0};

wire copies_agree = (!first_in_use || core.cache.tags.for_fetch.first == first_row)
    && (!crosses || !second_in_use
        || core.cache.tags.for_next_line.first == {tag_of_line_before, second_valid[0]});

// ---- The slots ----

// Whether `bits`, {is_push, indexed, two_words}, are what is to be predecoded for `op`.
// A PUSH that is not marked only stalls for its index.
`define IS_PREDECODED(bits, op) (bits[1:0] == {op[OP_INDEXED], op[OP_TWO_WORDS]} \
    && (`IS_PUSH(op) && op[OP_INDEXED] ? bits[2] || IS_MUTANT : !bits[2]))

wire [OP_BITS-1:0] old_op;

comet2_fast_decode old_decoder (.word(words[47:32]), .op(old_op));

wire is_cached = has_first && (has_second || !old_op[OP_TWO_WORDS]);

// A word is marked in the tags a cycle before it is written.
wire word_valid = core.cache.word_valid;

wire [2:0]  predecoded;
wire [15:0] first_word;
assign {predecoded, first_word} = core.cache.first_words.first;

wire first_is_fresh = !has_first || (
    word_valid && core.new_slot == `SLOT_OF(old_pr)
        ? core.cache.word == words[47:32]
        : first_word == words[47:32] && `IS_PREDECODED(predecoded, old_op)
);

wire second_is_fresh = !has_second || words[31:16] == (
    word_valid && core.new_slot == `SLOT_OF(old_second) ? core.cache.word
                                                        : core.cache.second_words.first
);

// ---- What is about to change them ----

wire [15:0] looked_up = core.cache.looked_up;

wire arriving = core.cache.refill.arriving_q;
wire may_fill = core.cache.refilling && arriving && !core.clear_cache;

wire arrival_is_right = !may_fill || (
    looked_up == core.refill_addr - 16'd1 && !core.x_stores
    && (looked_up != old_pr     || mem_rdata == words[47:32])
    && (looked_up != old_second || mem_rdata == words[31:16])
);

`define HAS_LOOKED_UP(at, row_in_use, tag, valid) (`ROW_OF(looked_up) != `ROW_OF(at) || ( \
    core.cache.tags.has_line == (row_in_use && tag == `TAG_OF(looked_up)) \
    && (!core.cache.tags.has_line || core.cache.tags.old_valid == valid)))

wire look_up_is_right = !(may_fill || (core.x_stores && !core.restart)) || (
    (!core.x_stores || looked_up == core.x_addr)
    && `HAS_LOOKED_UP(old_pr, first_in_use, first_tag, first_valid)
    && `HAS_LOOKED_UP(old_second, second_in_use, second_tag, second_valid)
);

wire [4:0] cache_facts = {
    second_is_fresh, first_is_fresh, copies_agree, look_up_is_right, arrival_is_right
};
