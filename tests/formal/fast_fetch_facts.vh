// What is true of the fast core's Fetch and refill in every cycle: a refill has put in the cache
// all that it has counted, Fetch has what the cache has, and neither takes too long.

// The PR that Fetch is at, or is coming back to.
wire [15:0] f_pr = core.missed ? core.refill_addr : core.f_pr;

// ---- The refill ----

wire       refilling = core.cache.refilling && f_open;
wire       halfway   = core.cache.refill.is_address_word_q;
wire [2:0] complete  = {1'b0, core.cache.refill.ready_q} + {2'd0, core.cache.refill.completed_q};

// These follow the instructions that it has counted, with the latest in bit 0. The word behind a
// jump is left out of the cache, so a mutant whose refill goes on from there has a gap.
reg  [3:0] is_long, skipped;
wire [3:0] has_gap = HAS_GAPS ? skipped : 4'd0;

always @(posedge clk) begin
    if (core.cache.refill.completes) begin
        is_long <= {is_long[2:0], halfway};
        skipped <= {skipped[2:0], arriving && !core.cache.fill};
    end
end

wire [15:0] to_watched = old_pr - f_pr;
wire        old_jumps  = old_op[OP_JUMP +: 3] == JUMP_ALWAYS;

reg [3:0] counted;  // words, from f_pr on
reg       counted_are_cached;
reg [2:0] place;

always @* begin
    {counted, counted_are_cached} = {4'd0, 1'b1};
    for (place = 3'd3; place != 3'd7; place = place - 3'd1) begin
        if (place < complete) begin
            if (to_watched == {12'd0, counted}) begin
                counted_are_cached = is_cached && is_long[place[1:0]] == old_op[OP_TWO_WORDS]
                                  && (old_jumps || !has_gap[place[1:0]]);
            end
            counted = counted + 4'd1 + {3'd0, is_long[place[1:0]]} + {3'd0, has_gap[place[1:0]]};
        end
    end
end

wire [3:0] stored_to = counted + {3'd0, halfway};
wire [3:0] requested = stored_to + {3'd0, word_valid} + {3'd0, arriving};

wire count_is_right = !refilling || (
    core.refill_addr - f_pr == {12'd0, requested}
    && !(halfway && core.cache.refill.completed_q)
    && (!word_valid || core.new_slot - `SLOT_OF(f_pr) == {{CACHE_BITS-4{1'b0}}, stored_to})
);

wire coming_is_cached = to_watched != {12'd0, counted} || (
    halfway ? has_first && old_op[OP_TWO_WORDS] && (has_second || !word_valid)
              && (old_jumps || !core.cache.refill.ends_jump_q || !HAS_GAPS)
            : has_first || !word_valid
);

// A refill leaves nothing behind that the next could take for its own.
wire refill_is_tidy = (!word_valid || core.cache.written_q || core.restart)
    && (!core.missed || core.restart || !(arriving || word_valid || halfway || complete != 3'd0))
    && (core.restart || !core.clear_cache);

// A word that comes in is too near the instruction in Address to replace it.
wire a_is_near = !may_fill || !a_open || !core.a_valid || looked_up - a_pr < 16'd16;

// A mutant may be right only because its refills are too short for the count to overflow.
// SHORT_REFILLS is the number of one of which that is to be proved too.
`ifdef SHORT_REFILLS
wire refill_is_short = !refilling || !core.cache.has_ready || mutation != `SHORT_REFILLS;
`else
wire refill_is_short = 1'b1;
`endif

// ---- Fetch ----

wire [OP_BITS-1:0] f_op;

comet2_fast_decode f_decoder (.word(core.f_word), .op(f_op));

wire [2:0] f_predecoded = {core.f_is_push, core.f_indexed, core.f_two_words};
wire [1:0] f_place      = complete[1:0] - 2'd1;

// This is proved where Fetch is at the watched PR, which may be any. It mentions nothing else that
// is watched, so it is then known of every PR, and the next cycle's proof may build on that.
wire holds_at_every_pr = !f_open || !core.f_valid || (
    `IS_PREDECODED(f_predecoded, f_op) && (!refilling || (
        core.f_two_words == is_long[f_place]
        && (f_op[OP_JUMP +: 3] == JUMP_ALWAYS || !has_gap[f_place])
    ))
);

wire f_has_what_is_cached = !f_open || core.f_waits || (
    core.f_valid == is_cached && (!core.f_valid || (
        core.f_word == words[47:32] && (!core.f_two_words || core.f_second_word == words[31:16])
    ))
);

wire f_is_right = core.f_pr != old_pr || (f_has_what_is_cached && holds_at_every_pr);

// Some fields matter only to the later stages.
wire unused_fields = &{f_op, old_op};

// ---- Progress: the cycles still to go, stalls apart, until the watched instruction retires ----

localparam [6:0] FROM_FETCH  = 5;                // F, A, M, X, and an SVC's answer
localparam [6:0] FROM_READY  = FROM_FETCH + 2;   // if the refill ends now, Fetch must read again
localparam [6:0] FROM_REFILL = FROM_READY + 6;
localparam [6:0] FROM_MISS   = FROM_REFILL + 1;

wire [6:0] settling = {6'd0, word_valid} + {6'd0, core.cache.written_q};

reg [6:0] left_in_fetch, left;

always @* begin
    if (!refilling)                 left_in_fetch = settling + (is_cached ? FROM_FETCH : FROM_MISS);
    else if (core.cache.has_ready)  left_in_fetch = FROM_READY;
    else if (complete != 3'd0)      left_in_fetch = FROM_READY + 7'd1;
    else if (core.cache.refill.completes)
                                    left_in_fetch = FROM_READY + 7'd2;
    else if (word_valid || halfway) left_in_fetch = FROM_READY + (arriving ? 7'd3 : 7'd4);
    else                            left_in_fetch = FROM_REFILL - {6'd0, arriving};

    // A bubble that is marked as pending can stall Fetch once.
    if (svc_valid)         left = 7'd1;
    else if (core.restart) left = PATIENCE;
    else if (core.x_valid) left = FROM_FETCH - 7'd3;
    else if (core.m_valid) left = FROM_FETCH - 7'd2;
    else if (core.a_valid) left = FROM_FETCH - 7'd1;
    else                   left = left_in_fetch + {6'd0, core.m_gr_pending};
end

wire is_in_time = !current || retire_illegal
    || {1'b0, begins ? 7'd0 : cycles} + left <= {1'b0, PATIENCE};

wire [6:0] fetch_facts = {
    f_is_right, a_is_near, !refilling || counted_are_cached, !refilling || coming_is_cached,
    count_is_right, refill_is_short, refill_is_tidy
};
