// What one COMET II instruction does, written for the proofs and sharing nothing with the cores.
//
// It keeps to the manual's wording, however slow the circuit: integers and their ranges instead
// of carries, and shifts of one place at a time.

`default_nettype none

module comet2_spec #(
    parameter GR8_IS_SP = 0
) (
    // The machine before the instruction.
    input  wire [127:0] gr,
    input  wire [15:0]  pr,
    input  wire [15:0]  sp,
    input  wire [2:0]   fr,
    input  wire [15:0]  word,       // at PR
    input  wire [15:0]  adr,        // at PR + 1
    input  wire [15:0]  loaded,     // at `address`, if the instruction reads

    // What it does outside.
    output reg          reads,
    output reg          writes,
    output reg          calls,      // SVC, with `address` as its number
    output reg  [15:0]  address,
    output reg  [15:0]  stored,

    // The machine after it.
    output reg          illegal,
    output reg  [127:0] new_gr,
    output reg  [15:0]  new_pr,
    output reg  [15:0]  new_sp,
    output reg  [2:0]   new_fr
);

    localparam [3:0] LAST_REGISTER = GR8_IS_SP != 0 ? 4'd8 : 4'd7;

    wire [7:0] opcode = word[15:8];
    wire [3:0] r      = word[7:4];
    wire [3:0] x      = word[3:0];

    function [15:0] register(input [3:0] number, input [127:0] all, input [15:0] gr8);
        case (number)
            4'd0:    register = all[15:0];
            4'd1:    register = all[31:16];
            4'd2:    register = all[47:32];
            4'd3:    register = all[63:48];
            4'd4:    register = all[79:64];
            4'd5:    register = all[95:80];
            4'd6:    register = all[111:96];
            4'd7:    register = all[127:112];
            default: register = gr8;
        endcase
    endfunction

    function integer arithmetic(input [15:0] value);
        arithmetic = {{16{value[15]}}, value};
    endfunction

    function integer logical(input [15:0] value);
        logical = {16'd0, value};
    endfunction

    // One place: {the bit that falls out, the new value}.
    function [16:0] shift(input [7:0] kind, input [15:0] value);
        shift = kind == 8'h50 ? {value[14], value[15], value[13:0], 1'b0}  // SLA
              : kind == 8'h51 ? {value[0], value[15], value[15:1]}         // SRA
              : kind == 8'h52 ? {value, 1'b0}                              // SLL
              :                 {value[0], 1'b0, value[15:1]};             // SRL
    endfunction

    // ---- The instruction's form ----

    reg two_registers, memory_operand, has_r, has_adr, pushes, pops;

    always @* begin
        {two_registers, memory_operand, has_r, has_adr, pushes, pops} = 6'd0;
        illegal = 1'b0;
        case (opcode)
            8'h14, 8'h24, 8'h25, 8'h26, 8'h27, 8'h34, 8'h35, 8'h36, 8'h44, 8'h45:
                {has_r, two_registers} = 2'b11;
            8'h10, 8'h20, 8'h21, 8'h22, 8'h23, 8'h30, 8'h31, 8'h32, 8'h40, 8'h41:
                {has_r, has_adr, memory_operand} = 3'b111;
            8'h11, 8'h12, 8'h50, 8'h51, 8'h52, 8'h53:        {has_r, has_adr} = 2'b11;
            8'h61, 8'h62, 8'h63, 8'h64, 8'h65, 8'h66, 8'hF0: has_adr = 1'b1;
            8'h70, 8'h80:                                    {has_adr, pushes} = 2'b11;
            8'h71:                                           {has_r, pops} = 2'b11;
            8'h81:                                           pops = 1'b1;
            8'h00:                                           ;
            default:                                         illegal = 1'b1;
        endcase
        if (has_r && r > LAST_REGISTER) illegal = 1'b1;
        if ((has_adr || two_registers) && x > LAST_REGISTER) illegal = 1'b1;
    end

    // ---- Its operands ----

    wire [15:0] lowered_sp = pushes ? sp - 16'd1 : sp;
    wire [15:0] ea         = adr + (x == 4'd0 ? 16'd0 : register(x, gr, lowered_sp));
    wire [15:0] first      = register(r, gr, sp);
    wire [15:0] second     = two_registers ? register(x, gr, sp) : loaded;
    wire [15:0] following  = pr + (has_adr ? 16'd2 : 16'd1);

    // ---- The value that it calculates ----

    // Sixteen shifts leave only zeros or copies of the sign, and the 17th shifts one of those out.
    // Every later one repeats it.
    reg [16:0] shifted;
    reg [4:0]  n;

    always @* begin
        shifted = {1'b0, first};
        for (n = 5'd0; n < 5'd17; n = n + 5'd1) begin
            shifted = ea > {11'd0, n} ? shift(opcode, shifted[15:0]) : shifted;
        end
    end

    reg [15:0] value;
    reg        overflow, less;
    integer    exact;

    always @* begin
        case (opcode)
            8'h20, 8'h24: exact = arithmetic(first) + arithmetic(second);  // ADDA
            8'h21, 8'h25: exact = arithmetic(first) - arithmetic(second);  // SUBA
            8'h22, 8'h26: exact = logical(first) + logical(second);        // ADDL
            default:      exact = logical(first) - logical(second);        // SUBL
        endcase

        {overflow, value} = {1'b0, exact[15:0]};
        case (opcode)
            8'h20, 8'h24, 8'h21, 8'h25: overflow = exact < -32768 || exact > 32767;
            8'h22, 8'h26, 8'h23, 8'h27: overflow = exact < 0 || exact > 65535;
            8'h30, 8'h34:               value = first & second;
            8'h31, 8'h35:               value = first | second;
            8'h32, 8'h36:               value = first ^ second;
            8'h50, 8'h51, 8'h52, 8'h53: {overflow, value} = shifted;
            8'h12:                      value = ea;
            default:                    value = second;                    // LD, POP
        endcase

        if (opcode == 8'h40 || opcode == 8'h44) less = arithmetic(first) < arithmetic(second);
        else                                    less = logical(first) < logical(second);
    end

    // ---- Its effect ----

    reg       sets_r;
    reg [3:0] k;

    always @* begin
        {new_pr, new_sp, new_fr}       = {pr, sp, fr};
        {reads, writes, calls, sets_r} = 4'd0;
        address = pushes || pops ? lowered_sp : ea;
        stored  = first;

        if (!illegal) begin
            new_pr = following;
            new_sp = lowered_sp;
            reads  = memory_operand || pops;
            case (opcode)
                8'h00:        ;                                                // NOP
                8'h11:        writes = 1'b1;                                   // ST
                8'h12, 8'h71: sets_r = 1'b1;                                   // LAD, POP
                8'h40, 8'h44,
                8'h41, 8'h45: new_fr = {1'b0, less, first == second};          // CPA, CPL
                8'h61:        if (fr[1]) new_pr = ea;                          // JMI
                8'h62:        if (!fr[0]) new_pr = ea;                         // JNZ
                8'h63:        if (fr[0]) new_pr = ea;                          // JZE
                8'h64:        new_pr = ea;                                     // JUMP
                8'h65:        if (fr[1:0] == 2'b00) new_pr = ea;               // JPL
                8'h66:        if (fr[2]) new_pr = ea;                          // JOV
                8'h70:        {writes, stored} = {1'b1, ea};                   // PUSH
                8'h80:        {writes, stored, new_pr} = {1'b1, following, ea};  // CALL
                8'h81:        new_pr = loaded;                                 // RET
                8'hF0:        calls = 1'b1;                                    // SVC
                default:      {sets_r, new_fr} = {1'b1, overflow, value[15], value == 16'd0};
            endcase
            if (sets_r && r == 4'd8) new_sp = value;
            if (pops) new_sp = new_sp + 16'd1;
        end

        for (k = 4'd0; k < 4'd8; k = k + 4'd1) begin
            new_gr[16*k +: 16] = sets_r && r == k ? value : gr[16*k +: 16];
        end
    end

endmodule

`default_nettype wire
