// What is true of each stage of the fast core in every cycle: the extra facts that induction needs.
//
// A stage's facts say that it holds the instruction which is in memory at its PR, with the operands
// that the instructions ahead of it will leave. They are proved together with the checks.
// An instruction that will be dropped may hold anything.

`include "comet2_fast.vh"

localparam OP_BITS = OP_ILLEGAL + 1;

// This is for a mutant whose refill goes on behind a jump, with a word left out.
`ifdef GAPS_IN_REFILLS
localparam HAS_GAPS = 1;
`else
localparam HAS_GAPS = 0;
`endif

`define IS_PUSH(op)    (op[OP_WRITES_MEMORY] && op[OP_USES_STACK] && !op[OP_CALL])
`define IS_INDEXED(op) (op[OP_INDEXED] && op[OP_X +: 3] != 3'd0)

wire [OP_BITS-1:0] a_op = core.a_op, m_op = core.m_op, x_op = core.x_op;
wire [15:0]        a_pr = core.a_pr, m_pr = core.m_pr, x_pr = core.x_pr;

wire [15:0] gr [0:7];
assign {gr[7], gr[6], gr[5], gr[4], gr[3], gr[2], gr[1], gr[0]} = retire_gr;

`define DROPS_THE_REST(op, counter) \
    (op[OP_ILLEGAL] || (op[OP_JUMP +: 3] == JUMP_ALWAYS && !counter[1]))

// A stage is `open` if nothing ahead of it is known to drop it. It is `live` if it is open and
// holds an instruction that acts. Without gaps, Fetch is right even about what will be dropped.
wire x_open = !core.restart;
wire m_open = !core.flush && !(core.x_valid && x_op[OP_ILLEGAL]);
wire a_open = m_open && !(core.m_valid && `DROPS_THE_REST(m_op, core.m_counter));
wire f_open = HAS_GAPS ? a_open && !(core.a_valid && `DROPS_THE_REST(a_op, core.a_counter))
                       : !core.restart;

wire x_live = x_open && core.x_valid && !x_op[OP_ILLEGAL];
wire m_live = m_open && core.m_valid && !m_op[OP_ILLEGAL];
wire a_live = a_open && core.a_valid && !a_op[OP_ILLEGAL];

`include "fast_cache_facts.vh"
`include "fast_fetch_facts.vh"

// These follow each instruction down the pipeline. They let the solver think about the cache, the
// bypassing and the adder one at a time.
reg [15:0] a_word, m_word, x_word, a_adr, m_adr, x_adr, m_index, x_index, x_ea;

always @(posedge clk) begin
    if (mem_ready && !core.a_stall) {a_word, a_adr} <= {core.f_word, core.f_second_word};
    if (mem_ready) begin
        {m_word, m_adr, m_index}       <= {a_word, a_adr, core.address_stage.index_q};
        {x_word, x_adr, x_index, x_ea} <= {m_word, m_adr, m_newest_index, m_ea};
    end
end

// ---- Each stage holds what memory holds ----

// Whether `op` does what `right` does. A jump's or a RET's result goes nowhere, so it may as well
// add; and if it is marked as a CALL, that only misleads the return stack. An index that is
// marked where there is none only restarts the pipeline.
function acts_as(input [OP_BITS-1:0] op, input [OP_BITS-1:0] right);
    reg [OP_BITS-1:0] plain;
    begin
        plain = op;
        if (op[OP_TWO_WORDS]) plain[OP_INDEXED] = `IS_INDEXED(op);
        if (!op[OP_WRITES_MEMORY] && op[OP_JUMP +: 3] != JUMP_NEVER) begin
            plain[OP_CALL] = 1'b0;
            if (op[OP_ALU +: 4] == ALU_ADDA) plain[OP_ALU +: 4] = ALU_PASS;
        end
        acts_as = plain == right;
    end
endfunction

wire [47:0]          stage_pr    = {a_pr, m_pr, x_pr};
wire [47:0]          stage_word  = {a_word, m_word, x_word};
wire [47:0]          stage_adr   = {a_adr, m_adr, x_adr};
wire [3*OP_BITS-1:0] stage_op    = {a_op, m_op, x_op};
wire [2:0]           stage_holds = {a_open && core.a_valid, m_open && core.m_valid,
                                    x_open && core.x_valid};

// A store will notice that it changes an instruction behind it only if that is still in the cache.
wire [2:0] store_ahead = {core.m_stores || core.x_stores, core.x_stores, 1'b0};

wire [2:0]  stage_is_decoded, stage_is_fresh;
wire [47:0] stage_next;

genvar stage;
generate
    for (stage = 0; stage < 3; stage = stage + 1) begin : stages
        wire [15:0]        pr     = stage_pr[16*stage +: 16];
        wire [15:0]        word   = stage_word[16*stage +: 16];
        wire [OP_BITS-1:0] op     = stage_op[OP_BITS*stage +: OP_BITS];
        wire [OP_BITS-1:0] right_op;

        comet2_fast_decode right (.word(word), .op(right_op));

        assign stage_next[16*stage +: 16] = pr + (op[OP_TWO_WORDS] ? 16'd2 : 16'd1);

        assign stage_is_decoded[stage] = !stage_holds[stage] || (
            !right_op[OP_ILLEGAL] ? acts_as(op, right_op) :
            stage == 2            ? op[OP_ILLEGAL] : op == {1'b1, {OP_ILLEGAL{1'b0}}}
        );

        wire has_adr = op[OP_TWO_WORDS] && !op[OP_ILLEGAL];

        assign stage_is_fresh[stage] = !stage_holds[stage] || pr != old_pr || (
            word == words[47:32] && (!has_adr || stage_adr[16*stage +: 16] == words[31:16])
            && (!store_ahead[stage] || (has_first && (has_second || !has_adr)))
        );
    end
endgenerate

wire [15:0] a_next, m_next, x_next;
assign {a_next, m_next, x_next} = stage_next;

// ---- The stages follow one another as was predicted ----

wire [15:0] behind_m = core.a_valid ? a_pr : f_pr;
wire [15:0] behind_x = core.m_valid ? m_pr : behind_m;
wire [15:0] oldest   = core.x_valid ? x_pr : behind_x;

// If anything but a jump with no index is predicted taken, whatever follows it will be dropped.
`define LEADS_TO(op, counter, target, next, behind) \
    (counter[1] ? op[OP_JUMP +: 3] == JUMP_NEVER || op[OP_INDEXED] || behind == (target) \
                : behind == next)

wire [15:0] m_target = m_op[OP_RET] ? core.m_addr : core.m_value;
wire [15:0] x_target = x_op[OP_RET] ? core.x_addr : core.x_b;

wire in_sequence = (!a_live || `LEADS_TO(a_op, core.a_counter, core.a_ea, a_next, f_pr))
    && (!m_live || `LEADS_TO(m_op, core.m_counter, m_target, m_next, behind_m))
    && (!x_live || core.flush || `LEADS_TO(x_op, core.x_counter, x_target, x_next, behind_x))
    && (!x_open || retire_pr == oldest);

// ---- SP as each stage sees it ----

`define SP_AFTER(valid, op, sp) \
    sp + (!valid || !op[OP_USES_STACK] ? 16'd0 : op[OP_WRITES_MEMORY] ? -16'd1 : 16'd1)

wire [15:0] m_sp = `SP_AFTER(core.x_valid, x_op, retire_sp);
wire [15:0] a_sp = `SP_AFTER(core.m_valid, m_op, m_sp);

wire sp_is_right = !a_open || !(core.a_valid || core.m_valid || core.x_valid) || core.a_sp == a_sp;

// ---- Address ----

wire        a_needs_m = core.m_writes_gr && m_op[OP_R +: 3] == a_op[OP_X +: 3];
wire        a_needs_x = core.x_writes_gr && x_op[OP_R +: 3] == a_op[OP_X +: 3];
wire [15:0] a_index   = !`IS_INDEXED(a_op) ? 16'd0
                      : a_needs_m          ? core.m_value
                      : a_needs_x          ? core.x_result : gr[a_op[OP_X +: 3]];

wire m_moves = m_op[OP_ALU +: 4] == ALU_PASS && (m_op[OP_TWO_WORDS] || m_op[OP_READS_MEMORY]);

wire a_is_right = !a_live || (
    (!core.a_pushes_gr || (`IS_PUSH(a_op) && `IS_INDEXED(a_op) && a_adr == 16'd0))
    && (!a_op[OP_TWO_WORDS] || core.address_stage.adr_q == a_adr)
    && (core.a_pushes_gr || (core.address_stage.index_q == a_index
                             && !(`IS_INDEXED(a_op) && a_needs_m && !m_moves)))
);

// ---- Memory ----

wire        m_needs_x   = core.x_writes_gr && x_op[OP_R +: 3] == m_op[OP_X +: 3];
wire [15:0] m_gr_x      = m_needs_x ? core.x_result : gr[m_op[OP_X +: 3]];
wire        m_pushes_gr = core.memory_stage.pushes_gr_q;

wire [15:0] m_newest_index = m_pushes_gr ? m_gr_x : m_index;
wire [15:0] m_ea           = m_pushes_gr ? m_gr_x : m_adr + m_index;
wire        m_pushes       = m_op[OP_WRITES_MEMORY] && m_op[OP_USES_STACK];

// A GR that is marked as pending without need costs only a stall.
wire m_pending_is_right = core.m_gr_pending ? core.m_writes_gr : !core.m_writes_gr || m_moves;

wire m_control_is_right = core.m_stores == (core.m_valid && m_op[OP_WRITES_MEMORY])
    && (!m_live || (
        m_pending_is_right
        && (!m_pushes_gr || (`IS_PUSH(m_op) && `IS_INDEXED(m_op) && m_adr == 16'd0))
        && (m_op[OP_READS_MEMORY] || !core.memory_stage.reads_q)
    ));

wire m_ea_is_right = !m_live || m_pushes_gr
    || m_index == (`IS_INDEXED(m_op) ? m_gr_x : 16'd0);

wire m_address_is_right = !m_live || !m_op[OP_TWO_WORDS] || (
    core.m_addr == (m_pushes ? m_sp - 16'd1 : m_ea)
    && (m_op[OP_READS_MEMORY] || m_pushes_gr || core.m_value == m_ea)
);

wire m_operand_is_right = !m_live || !m_op[OP_READS_MEMORY]
    || (m_op[OP_USES_STACK] ? m_sp : core.m_addr) != address
    || core.m_value == (core.x_stores && core.x_addr == address ? core.x_a : words[15:0]);

// ---- Execute ----

wire [3:0]  x_alu       = x_op[OP_ALU +: 4];
wire        x_subtracts = x_alu == ALU_SUBA || x_alu == ALU_SUBL ||
                          x_alu == ALU_CPA  || x_alu == ALU_CPL;
wire [15:0] x_b         = x_subtracts ? ~core.x_b : core.x_b;
wire [15:0] x_gr_x      = gr[x_op[OP_X +: 3]];
wire [15:0] x_shifted;
wire        x_last_out;

comet2_shifter right_shifter (
    .right(x_alu[0]), .logical(x_alu[1]), .value(core.x_a), .count(core.x_b),
    .result(x_shifted), .last_out(x_last_out)
);

wire x_control_is_right = core.x_stores == (core.x_valid && x_op[OP_WRITES_MEMORY])
    && (!stage_holds[0] || core.execute_stage.next_pr_q == (x_op[OP_ILLEGAL] ? x_pr : x_next))
    && (!x_live || (
        core.execute_stage.alu.subtracts_q == x_subtracts
        && core.execute_stage.alu.adds_q
            == (x_subtracts || x_alu == ALU_ADDA || x_alu == ALU_ADDL)
        && core.execute_stage.alu.signed_q
            == (x_alu == ALU_ADDA || x_alu == ALU_SUBA || x_alu == ALU_CPA)
    ));

wire x_shift_is_right = !x_live
    || {core.execute_stage.last_out, core.execute_stage.moved | core.execute_stage.filled}
    == (x_alu[3:2] == ALU_SHIFT ? {x_last_out, x_shifted} : 17'd0);

wire x_ea_is_right = !x_live
    || (x_index == (`IS_INDEXED(x_op) ? x_gr_x : 16'd0) && x_ea == x_adr + x_index);

wire x_a_is_right = !x_live || (x_op[OP_USES_STACK] && x_op[OP_READS_MEMORY])
    || (x_op[OP_JUMP +: 3] != JUMP_NEVER && !x_op[OP_WRITES_MEMORY])
    || core.x_a == (x_op[OP_CALL] ? x_next : `IS_PUSH(x_op) ? x_ea : gr[x_op[OP_R +: 3]]);

wire x_b_is_right = !x_live || `IS_PUSH(x_op) || (
    x_op[OP_READS_MEMORY]
        ? (x_op[OP_USES_STACK] ? retire_sp : x_ea) != address || x_b == words[15:0]
        : x_b == (x_op[OP_TWO_WORDS] ? x_ea : x_gr_x)
);

wire x_store_is_right = !x_live || !core.x_stores
    || core.x_addr == (x_op[OP_USES_STACK] ? retire_sp - 16'd1 : x_ea);

// ---- Retire, and the watched instruction ----

wire quiet = begins || (!wrote && !answered && (!called || svc_valid));

wire r_is_right = quiet && (core.restart || !retire_illegal)
    && (!core.restart || begins || svc_valid || retire_illegal)
    && !(svc_valid && (retire_valid || retire_illegal))
    && (!fresh || (core.restart && !svc_valid && !retire_illegal
                   && {retire_pr, retire_sp} == {boot_pr, boot_sp}))
    && (!running || halted == (retire_illegal && !retire_valid));

wire watched_is_right = !current || retire_illegal || (
    svc_valid ? calls && shows_new && svc_number == address
              : {retire_gr, retire_pr, retire_sp, retire_fr, words}
                == {old_gr, old_pr, old_sp, old_fr, old_words}
);

// Each list is proved from its end to its beginning.
wire [18:0] pipeline_facts = {
    x_store_is_right, x_b_is_right, x_a_is_right, x_ea_is_right, x_shift_is_right,
    m_operand_is_right, m_address_is_right, m_ea_is_right, a_is_right, sp_is_right, in_sequence,
    stage_is_fresh, x_control_is_right, m_control_is_right, stage_is_decoded
};

wire [FACTS-1:0] facts = {
    {FACTS-34{1'b1}}, watched_is_right, is_in_time, r_is_right, pipeline_facts, fetch_facts,
    cache_facts
};
