// The top of every proof: a core, the most awkward system that the ports allow, and the checks.
//
// The solver drives each `any_*` input in each cycle, and the value of each register at power-up.
// It must fail to raise any `wrong_*` output, and succeed in raising each `reach_*` output.
// The checks look at the core's ports alone. docs/formal.md explains them.

`default_nettype none

module comet2_formal #(
    parameter MULDIV    = 0,
    parameter GR8_IS_SP = 0,
    parameter WARM_UP   = 0   // see below; it is 0 in every proof
) (
    input  wire        clk,
    input  wire [47:0] any_words,
    input  wire [15:0] any_rdata,
    input  wire        any_ready,

`ifdef INDUCTION
    output wire [77:0] induction_fails,
`endif

    output wire        wrong_reset,
    output wire        wrong_effect,
    output wire        wrong_write,
    output wire        wrong_svc,
    output wire        wrong_halt,
    output wire        wrong_progress,

    output wire [37:0] reach_opcode,
    output wire [10:0] reach_muldiv,
    output wire        reach_illegal,
    output wire        reach_overflow,
    output wire        reach_stall,
    output wire        reach_rewritten_code,
    output wire        reach_full_pipeline
);

`ifdef MUTATED
    localparam IS_MUTANT = 1;
`else
    localparam IS_MUTANT = 0;
`endif

    // ---- The situation to watch, and what must come of it ----

    // These never change, so they keep whatever the solver put in them at power-up. Checking one
    // situation of its choice checks them all, and needs one copy of the specification however
    // many cycles are unrolled.
    reg [127:0] old_gr;
    reg [15:0]  old_pr, old_sp, any_pr, boot_sp;
    reg [2:0]   old_fr;
    reg [47:0]  old_words;  // {first word, second word, operand}

    always @(posedge clk) begin
        {old_gr, old_pr, old_sp, old_fr} <= {old_gr, old_pr, old_sp, old_fr};
        {old_words, any_pr, boot_sp}     <= {old_words, any_pr, boot_sp};
    end

    wire         reads, writes, calls, illegal;
    wire [15:0]  address, stored, new_pr, new_sp;
    wire [2:0]   new_fr;
    wire [127:0] new_gr;
    wire         is_muldiv;
    wire [15:0]  operand;
    wire [559:0] working;

    comet2_kit_spec #(.MULDIV(MULDIV), .GR8_IS_SP(GR8_IS_SP)) spec (
        .gr(old_gr), .pr(old_pr), .sp(old_sp), .fr(old_fr),
        .word(old_words[47:32]), .adr(old_words[31:16]), .loaded(old_words[15:0]),
        .reads(reads), .writes(writes), .calls(calls), .address(address), .stored(stored),
        .illegal(illegal), .new_gr(new_gr), .new_pr(new_pr), .new_sp(new_sp), .new_fr(new_fr),
        .is_muldiv(is_muldiv), .operand(operand), .working(working)
    );

    // ---- The system ----

    // Power-up leaves the core in any state at all, so this one reset stands for a reset at any
    // moment of any run.
`ifdef INDUCTION
    reg [4:0] age;  // the solver may also start in the middle of a run
`else
    reg [4:0] age = 5'd0;
`endif
    always @(posedge clk) if (age != 5'd31) age <= age + 5'd1;

    wire rst     = age < 5'd2;
    wire fresh   = age == 5'd2;
    wire running = age > 5'd2;

    wire         mem_valid, mem_write, svc_valid, retire_valid, retire_illegal;
    wire [15:0]  mem_addr, mem_wdata, mem_rdata, svc_number, svc_gr1, svc_gr2, retire_pr, retire_sp;
    wire [2:0]   retire_fr;
    wire [127:0] retire_gr;

    // SVC 0 gets no answer, so a mutant may do as it likes with one. Our cores would go on.
    wire has_exited = IS_MUTANT && !rst && svc_valid && svc_number == 16'd0;

    // An example of a run is found much sooner if the first cycles leave the solver no choice.
    wire        warms_up = WARM_UP != 0 && {27'd0, age} <= WARM_UP - 1;
    wire        ready    = (any_ready || warms_up) && !has_exited;
    wire [15:0] boot_pr  = WARM_UP != 0 ? 16'd0 : any_pr;

    wire mem_ready = ready && (rst || !svc_valid);
    wire svc_ready = ready && svc_valid;
    wire stalled   = !ready;
    wire write     = mem_valid && mem_write && mem_ready;

    // The fast core is promised that these services write nothing. Any other may write anywhere.
`ifdef FAST
    wire svc_is_read_only = svc_number == 16'h0002 || svc_number == 16'h0010 ||
                            svc_number == 16'h0012 || svc_number == 16'h0013;
`else
    wire svc_is_read_only = 1'b0;
`endif

    // PATIENCE is the most cycles that an instruction may take, stalls apart. To multiply or
    // divide, it has 17 more.
`ifdef MUTATED
    localparam [6:0] PATIENCE = 18;  // any limit will do

    reg [9:0] mutation;  // the solver picks one, for `make mutants`
    always @(posedge clk) mutation <= mutation;

    comet2_mutated core (
        .mutation(mutation),
`elsif FAST
    localparam [6:0] PATIENCE = 16;

    comet2_fast #(
`ifdef EXAMPLE
        .CACHE_BITS(4), .LINE_BITS(2), .RETURN_BITS(2),  // an example needs whole RAMs
`endif
        .READ_ONLY_SVCS(32'h000D_0004)
    ) core (
`else
    localparam [6:0] PATIENCE = 6;

    comet2_basic #(.MULDIV(MULDIV), .GR8_IS_SP(GR8_IS_SP)) core (
`endif
        .clk(clk), .rst(rst), .boot_pr(boot_pr), .boot_sp(boot_sp),
        .mem_valid(mem_valid), .mem_write(mem_write), .mem_addr(mem_addr), .mem_wdata(mem_wdata),
        .mem_ready(mem_ready), .mem_rdata(mem_rdata),
        .svc_valid(svc_valid), .svc_number(svc_number), .svc_gr1(svc_gr1), .svc_gr2(svc_gr2),
        .svc_ready(svc_ready),
        .retire_valid(retire_valid), .retire_illegal(retire_illegal), .retire_pr(retire_pr),
        .retire_sp(retire_sp), .retire_fr(retire_fr), .retire_gr(retire_gr)
    );

    wire [47:0] words;

    comet2_formal_memory memory (
        .clk(clk), .code_address(old_pr), .data_address(address),
        .read(!rst && mem_valid && !mem_write && mem_ready), .write(write),
        .address(mem_addr), .wdata(mem_wdata), .rdata(mem_rdata),
        .scramble(rst || (svc_ready && !svc_is_read_only)),
        .any_words(any_words), .any_rdata(any_rdata), .words(words)
    );

    // ---- The current instruction: whether it is the watched one, and what it has done so far ----

    // Its time begins in the cycle in which the one before it retires.
    wire retires = running && retire_valid;
    wire begins  = fresh || retires;

    wire [31:0] pr_and_sp = fresh ? {boot_pr, boot_sp} : {retire_pr, retire_sp};
    wire        shows_old = {retire_gr, pr_and_sp, retire_fr, words}
                         == {old_gr, old_pr, old_sp, old_fr, old_words};

    reg        watched, wrote, called, answered, halted, svc_pending;
    reg [31:0] written;
    reg [47:0] call;
    reg [6:0]  cycles;

    always @(posedge clk) begin
        watched     <= begins ? shows_old : watched;
        wrote       <= write     || (wrote && !begins);
        called      <= svc_valid || (called && !begins);
        answered    <= svc_ready || (answered && !begins);
        halted      <= running && (halted || (retire_valid && retire_illegal));
        svc_pending <= svc_valid && !svc_ready;
        cycles      <= (begins ? 7'd0 : cycles) + {6'd0, !stalled};
        if (write)     written <= {mem_addr, mem_wdata};
        if (svc_valid) call    <= {svc_number, svc_gr1, svc_gr2};
    end

    // An example of multiply or divide is long, so the solver is kept from trying the others in it.
    wire checked = running && watched && (WARM_UP == 0 || MULDIV == 0 || is_muldiv);
    wire judged  = checked && retire_valid;

    // ---- The checks ----

    wire shows_new = {retire_gr, retire_pr, retire_sp, retire_fr}
                  == {new_gr, new_pr, new_sp, new_fr};

    assign wrong_reset = fresh && (retire_valid || retire_gr != 128'd0 || retire_fr != 3'd0);

    assign wrong_effect = judged && (!shows_new || retire_illegal != illegal);

    assign wrong_write = (checked && wrote && (!writes || written != {address, stored}))
                      || (judged && writes && !wrote)
                      || (running && !retire_valid && wrote && write);

    assign wrong_svc = (checked && called && !calls)
                    || (checked && called && call != {address, old_gr[31:16], old_gr[47:32]})
                    || (judged && calls && !answered)
                    || (running && !retire_valid && answered && svc_valid)
                    || (running && svc_pending && (!svc_valid || retire_valid));

    assign wrong_halt = running && (halted || (retire_valid && retire_illegal))
                     && (write || svc_valid || (halted && retire_valid));

    assign wrong_progress = checked && !halted && cycles > PATIENCE + (is_muldiv ? 7'd17 : 7'd0);

    // ---- Situations that must be reachable, or the checks would say nothing about them ----

    localparam [38*8-1:0] OPCODES = {
        40'h00_10_11_12_14, 64'h20_21_22_23_24_25_26_27, 48'h30_31_32_34_35_36, 32'h40_41_44_45,
        32'h50_51_52_53, 48'h61_62_63_64_65_66, 40'h70_71_80_81_F0
    };

    genvar n;
    generate
        for (n = 0; n < 38; n = n + 1) begin : opcodes
            assign reach_opcode[n] = judged && !illegal && old_words[47:40] == OPCODES[8*n +: 8];
        end
        for (n = 0; n < 8; n = n + 1) begin : kit_opcodes
            assign reach_muldiv[n] = judged && is_muldiv && old_words[42:40] == n;
        end
    endgenerate

    reg       was_stalled, was_rewritten;
    reg [3:0] recent;  // in which of the last cycles an instruction retired

    always @(posedge clk) begin
        was_stalled <= stalled || (was_stalled && !begins);
        recent      <= rst ? 4'd0 : {recent[2:0], retires};
        if (begins) was_rewritten <= running && wrote && written[31:16] == old_pr;
    end

    assign reach_illegal        = judged && illegal;
    assign reach_overflow       = judged && new_fr[2] && !old_fr[2];
    assign reach_stall          = judged && was_stalled && reads;
    assign reach_rewritten_code = judged && was_rewritten;
    assign reach_full_pipeline  = judged && &recent;

    // A stall, an overflow, and a division by zero.
    assign reach_muldiv[10:8] = {3{judged && is_muldiv}}
                              & {was_stalled, new_fr == 3'b100, old_words[40] && operand == 16'd0};

    // ---- Induction ----

`ifdef INDUCTION
    localparam FACTS = 40;  // bits

    // A retiring instruction has handed over to the next one.
    wire current = begins ? shows_old : watched;

`ifdef YOSYS
    `include "hierarchy.vh"
`endif
`ifdef COMET2_FORMAL
    `include "assertions.vh"  // prove.sh gathers the core's own, one to a bit
`else
    wire [31:0] assertions = ~32'd0;
`endif
`ifdef FAST
    `include "fast_facts.vh"
    wire unused_working = &working;
`else
    `include "basic_facts.vh"
    wire is_aimed = 1'b1, holds_at_every_pr = 1'b1;  // only a cache needs these
`endif

    // The solver goes up from bit 0, and builds on what it has proved.
    wire [77:0] wrong = {~assertions, wrong_effect, wrong_write, wrong_svc, wrong_halt,
                         wrong_progress, wrong_reset, ~facts};

    reg [1:0] cycle = 2'd0;
    reg       was_good;

    always @(posedge clk) begin
        cycle    <= cycle + 2'd1;
        was_good <= !rst && wrong == 78'd0 && holds_at_every_pr;
    end

    // All is well in the cycle after a good one, and in the cycle after a reset.
    wire is_step = cycle == 2'd1 && was_good;
    wire is_base = cycle == 2'd2 && fresh;

    assign induction_fails = is_aimed && (is_step || is_base) ? wrong : 78'd0;
`endif

endmodule

`default_nettype wire
