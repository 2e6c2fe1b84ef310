// A multi-cycle core with bugs that simulation is very unlikely to meet, for `comet2 prove`.
//
// It is right as it stands. `--define BUG=n` switches one bug on. It does not reset GR or FR, and
// its `retire_` ports show copies of the registers, a cycle late.

`default_nettype none

`ifndef BUG
`define BUG 0
`endif

module rare_bugs (
    input  wire         clk,
    input  wire         rst,
    input  wire [15:0]  boot_pr,
    input  wire [15:0]  boot_sp,

    output wire         mem_valid,
    output wire         mem_write,
    output wire [15:0]  mem_addr,
    output wire [15:0]  mem_wdata,
    input  wire         mem_ready,
    input  wire [15:0]  mem_rdata,

    output wire         svc_valid,
    output wire [15:0]  svc_number,
    output wire [15:0]  svc_gr1,
    output wire [15:0]  svc_gr2,
    input  wire         svc_ready,

    output reg          retire_valid,
    output wire         retire_illegal,
    output wire [15:0]  retire_pr,
    output wire [15:0]  retire_sp,
    output wire [2:0]   retire_fr,
    output reg  [127:0] retire_gr
);

    // One instruction is enough for these,
    localparam ONE_SUM        = `BUG == 1;   // ADDA is wrong for one pair of operands
    localparam ONE_STORE      = `BUG == 2;   // one word is not stored at one address
    localparam ONE_JUMP       = `BUG == 3;   // JPL is not taken from one address
    localparam ONE_RETURN     = `BUG == 4;   // RET leaves SP as it is for one SP and address
    localparam ONE_SHIFT      = `BUG == 5;   // SRA loses OF for one value and count
    localparam ONE_HANG       = `BUG == 6;   // CPL never ends for one pair
    localparam ONE_CALL       = `BUG == 7;   // SVC gives GR1 as GR2 for one GR1
    localparam ONE_STALL      = `BUG == 8;   // a stalled PUSH of one word is dropped
    localparam LONG_STALL     = `BUG == 9;   // a load from one address gives up after 6 stalls
    // two are needed for these,
    localparam SUB_THEN_XOR   = `BUG == 10;  // XOR is OR straight after SUBL has given one value
    localparam STORE_THEN_LD  = `BUG == 11;  // LD gets the old word after ST of one word there
    localparam PUSH_THEN_JUMP = `BUG == 12;  // JUMP goes a word too far after PUSH of one word
    // and three for these.
    localparam THREE_OPCODES  = `BUG == 13;  // SLL, then AND, then ADDL of one operand
    localparam THREE_VALUES   = `BUG == 14;  // LAD sets ZF after two results that form a key

    localparam [7:0] LD = 8'h10, ST = 8'h11, LAD = 8'h12, ADDA = 8'h20, SUBA = 8'h21, ADDL = 8'h22,
                     SUBL = 8'h23, AND = 8'h30, OR = 8'h31, XOR = 8'h32, CPA = 8'h40, CPL = 8'h41,
                     SLA = 8'h50, SRA = 8'h51, SLL = 8'h52, SRL = 8'h53, JMI = 8'h61, JNZ = 8'h62,
                     JZE = 8'h63, JUMP = 8'h64, JPL = 8'h65, JOV = 8'h66, PUSH = 8'h70, POP = 8'h71,
                     CALL = 8'h80, RET = 8'h81, SVC = 8'hF0;

    localparam [2:0] FETCH = 0, DECODE = 1, FETCH_ADR = 2, INDEX = 3, ACCESS = 4, LOAD = 5,
                     EXECUTE = 6;

    reg [2:0]  state;
    reg [15:0] gr [0:7];
    reg [15:0] pr, sp, ea, operand;
    reg [7:0]  op;  // the memory form's, for both forms
    reg [2:0]  r, x;
    reg        of, sf, zf;

    // What the bugs remember.
    reg [7:0]  last_op, op_before;
    reg [15:0] last_value, value_before, last_ea;
    reg [2:0]  waited;

    wire [7:0] new_op        = mem_rdata[15:8];
    wire       has_registers = new_op[7:4] <= 4'd4 && new_op[2];
    wire       computes      = op == LD || (op >= ADDA && op <= CPL);
    wire       shifts        = op[7:4] == 4'd5;
    wire       pushes        = op == PUSH || op == CALL;
    wire       pops          = op == POP || op == RET;

    wire [15:0] a = gr[r];
    reg  [15:0] value;
    reg         overflow;

    always @* begin
        {overflow, value} = {1'b0, operand};
        case (op)
            ST:       value = a;
            LAD,
            PUSH:     value = ea;
            CALL:     value = pr;
            ADDA,
            ADDL:     {overflow, value} = {1'b0, a} + {1'b0, operand};
            SUBA,
            SUBL,
            CPA, CPL: {overflow, value} = {1'b0, a} - {1'b0, operand};
            AND:      value = a & operand;
            OR:       value = a | operand;
            XOR:      value = a ^ operand;
            SLA:      {value[15], overflow, value[14:0]} = {a[15], {1'b0, a[14:0]} << ea};
            SRA:      {value, overflow} = $signed({a, 1'b0}) >>> ea;
            SLL:      {overflow, value} = {1'b0, a} << ea;
            SRL:      {value, overflow} = {a, 1'b0} >> ea;
            default:  ;
        endcase
        if (op == ADDA || op == SUBA) overflow = overflow ^ a[15] ^ operand[15] ^ value[15];

        if (ONE_SUM && op == ADDA && {a, operand} == 32'h1234_4321) value[3] = !value[3];
        if (ONE_SHIFT && op == SRA && {a, ea} == 32'h9D37_0005) overflow = 1'b0;
        if (SUB_THEN_XOR && {last_op, last_value, op} == {SUBL, 16'h6B2D, XOR}) value = a | operand;
        if (STORE_THEN_LD && {last_op, last_value, last_ea, op} == {ST, 16'hBEE5, ea, LD}) value = 0;
        if (THREE_OPCODES && {op_before, last_op, op, a} == {SLL, AND, ADDL, 16'h71C9}) value = a;
    end

    wire less  = op == CPA ? $signed(a) < $signed(operand) : overflow;
    wire jumps = op == JUMP || op == CALL || (op == JMI && sf) || (op == JNZ && !zf) ||
                 (op == JZE && zf) || (op == JOV && of) ||
                 (op == JPL && !sf && !zf && !(ONE_JUMP && pr == 16'h3C97));

    wire is_dropped = (ONE_STORE && op == ST && {ea, a} == 32'h8E13_0B0E) ||
                      (ONE_STALL && op == PUSH && ea == 16'hD15C && waited != 3'd0) ||
                      (LONG_STALL && op == LD && ea == 16'h4A7E && waited == 3'd6);

    assign svc_valid  = state == ACCESS && op == SVC;
    assign svc_number = ea;
    assign svc_gr1    = gr[1];
    assign svc_gr2    = ONE_CALL && gr[1] == 16'hC0DE ? gr[1] : gr[2];

    assign mem_valid = state == FETCH || state == FETCH_ADR ||
                       (state == ACCESS && op != SVC && !is_dropped);
    assign mem_write = state == ACCESS && (op == ST || pushes);
    assign mem_addr  = state != ACCESS ? pr : pushes ? sp - 16'd1 : pops ? sp : ea;
    assign mem_wdata = value;

    assign retire_illegal = 1'b0;
    assign retire_pr      = pr;
    assign retire_sp      = sp;
    assign retire_fr      = {of, sf, zf};

    always @(posedge clk) begin
        retire_valid <= 1'b0;
        waited       <= state == ACCESS ? waited + 3'd1 : 3'd0;
        case (state)
            FETCH: if (mem_ready) state <= DECODE;
            DECODE: begin
                op      <= has_registers ? new_op - 8'd4 : new_op;
                {r, x}  <= {mem_rdata[6:4], mem_rdata[2:0]};
                operand <= gr[mem_rdata[2:0]];
                pr      <= pr + 16'd1;
                state   <= has_registers || new_op == 8'h00 ? EXECUTE
                         : new_op == POP || new_op == RET   ? ACCESS : FETCH_ADR;
            end
            FETCH_ADR: if (mem_ready) state <= INDEX;
            INDEX: begin
                ea    <= mem_rdata + (x == 3'd0 ? 16'd0 : gr[x]);
                pr    <= pr + 16'd1;
                state <= computes || pushes || op == ST || op == SVC ? ACCESS : EXECUTE;
            end
            ACCESS: if (mem_ready || svc_ready || is_dropped) begin
                state <= computes || pops ? LOAD : EXECUTE;
            end
            LOAD: begin
                operand <= mem_rdata;
                state   <= EXECUTE;
            end
            default: if (!(ONE_HANG && op == CPL && {a, operand} == 32'hFACE_0FF1)) begin
                if (op == CPA || op == CPL) {of, sf, zf} <= {1'b0, less, value == 16'd0};
                else if (computes || shifts) {of, sf, zf} <= {overflow, value[15], value == 16'd0};
                if ((computes && op < CPA) || shifts || op == LAD || op == POP) begin
                    gr[r]                 <= value;
                    retire_gr[16*r +: 16] <= value;
                end
                if (jumps)     pr <= ea;
                if (op == RET) pr <= operand;
                if (pushes)    sp <= sp - 16'd1;
                if (pops)      sp <= sp + 16'd1;

                if (ONE_RETURN && op == RET && {sp, operand} == 32'h7A11_2B0C) sp <= sp;
                if (PUSH_THEN_JUMP && {last_op, last_value, op} == {PUSH, 16'h51DE, JUMP}) begin
                    pr <= ea + 16'd1;
                end
                if (THREE_VALUES && op == LAD && {value_before, last_value} == 32'h0DDB_A115) zf <= 1'b1;

                {op_before, last_op}       <= {last_op, op};
                {value_before, last_value} <= {last_value, value};
                last_ea                    <= ea;
                retire_valid               <= 1'b1;
                state                      <= FETCH;
            end
        endcase
        if (rst) begin
            {state, retire_valid, pr, sp} <= {FETCH, 1'b0, boot_pr, boot_sp};
            {last_op, last_value}         <= 24'd0;
        end
    end

endmodule

`default_nettype wire
