// What one instruction does, with the kit dialect's multiply and divide if MULDIV is set.
//
// MULA, DIVA, MULL and DIVL take their operands as ADDA does, and like it they set GR r and FR. So
// comet2_spec is asked about an ADDA in their place, and only its result is replaced.

`default_nettype none

module comet2_kit_spec #(
    parameter MULDIV    = 0,
    parameter GR8_IS_SP = 0   // no dialect has both
) (
    // As in comet2_spec.
    input  wire [127:0] gr,
    input  wire [15:0]  pr,
    input  wire [15:0]  sp,
    input  wire [2:0]   fr,
    input  wire [15:0]  word,
    input  wire [15:0]  adr,
    input  wire [15:0]  loaded,

    output wire         reads,
    output wire         writes,
    output wire         calls,
    output wire [15:0]  address,
    output wire [15:0]  stored,

    output wire         illegal,
    output reg  [127:0] new_gr,
    output wire [15:0]  new_pr,
    output wire [15:0]  new_sp,
    output wire [2:0]   new_fr,

    output wire         is_muldiv,  // it is one of the four, and legal
    output wire [15:0]  operand,
    output wire [559:0] working     // see comet2_kit_arithmetic
);

    wire [7:0] opcode = word[15:8];
    wire [2:0] r      = word[6:4];
    wire [2:0] r2     = word[2:0];

    wire is_mula = opcode == 8'h28 || opcode == 8'h2C;
    wire is_diva = opcode == 8'h29 || opcode == 8'h2D;
    wire is_mull = opcode == 8'h2A || opcode == 8'h2E;
    wire is_divl = opcode == 8'h2B || opcode == 8'h2F;

    wire is_kit        = MULDIV != 0 && (is_mula || is_diva || is_mull || is_divl);
    wire two_registers = opcode >= 8'h2C;

    wire [7:0]   standard_opcode = !is_kit ? opcode : two_registers ? 8'h24 : 8'h20;
    wire [127:0] standard_gr;
    wire [2:0]   standard_fr;

    comet2_spec #(.GR8_IS_SP(GR8_IS_SP)) standard (
        .gr(gr), .pr(pr), .sp(sp), .fr(fr),
        .word({standard_opcode, word[7:0]}), .adr(adr), .loaded(loaded),
        .reads(reads), .writes(writes), .calls(calls), .address(address), .stored(stored),
        .illegal(illegal),
        .new_gr(standard_gr), .new_pr(new_pr), .new_sp(new_sp), .new_fr(standard_fr)
    );

    wire [15:0] value;
    wire [2:0]  flags;

    assign is_muldiv = is_kit && !illegal;
    assign operand   = two_registers ? gr[16*r2 +: 16] : loaded;

    generate
        if (MULDIV != 0) begin : kit
            comet2_kit_arithmetic arithmetic (
                .is_signed(is_mula || is_diva), .divides(is_diva || is_divl),
                .first(gr[16*r +: 16]), .second(operand),
                .value(value), .flags(flags), .working(working)
            );
        end else begin : no_kit
            assign {value, flags, working} = 579'd0;
        end
    endgenerate

    assign new_fr = is_muldiv ? flags : standard_fr;

    reg [3:0] k;

    always @* begin
        for (k = 4'd0; k < 4'd8; k = k + 4'd1) begin
            new_gr[16*k +: 16] = is_muldiv && r == k[2:0] ? value : standard_gr[16*k +: 16];
        end
    end

endmodule

`default_nettype wire
