// What is true of the basic core in each state: the extra facts that induction needs.
//
// Induction sees only the cycle before, so each state must say how the core's registers relate to
// the specification. These facts are proved together with the checks; none is assumed.

`include "comet2_basic.vh"

wire [3:0]  state = core.control.state_q;
wire [15:0] word  = old_words[47:32];

wire [6:0] elapsed = begins ? 7'd0 : cycles;
wire       quiet   = begins || (!wrote && !called && !answered);

wire pr_is_old  = retire_pr == old_pr;
wire sp_is_old  = retire_sp == old_sp;
wire rest_old   = {retire_gr, retire_fr, words} == {old_gr, old_fr, old_words};
wire untouched  = pr_is_old && sp_is_old && rest_old;
wire is_shift   = word[15:12] == 4'h5;
wire is_pop     = word[15:8] == 8'h71;
wire is_ret     = word[15:8] == 8'h81;
wire has_a      = is_pop || is_ret || core.a == stored;  // `stored` is GR r, except in a push

// The registers as they will be after EXECUTE.
reg [127:0] executed_gr;
integer     number;

always @* begin
    for (number = 0; number < 8; number = number + 1) begin
        executed_gr[16*number +: 16] = core.writes_gr && word[7:4] == number[3:0]
                                     ? core.result : retire_gr[16*number +: 16];
    end
end

wire [2:0]  executed_fr = core.writes_fr ? core.flags : retire_fr;
wire [15:0] executed_sp = core.writes_gr && core.r_is_sp ? core.result + {15'd0, is_pop}
                                                         : retire_sp;

`include "muldiv_facts.vh"

reg       of_any;      // holds for any instruction
reg       of_watched;  // holds for the watched one
reg [6:0] most_elapsed;

always @* begin
    {of_any, of_watched} = {quiet, 1'b1};
    case (state)
        STATE_FETCH: begin
            most_elapsed = 7'd0;
            of_watched   = untouched;
        end
        STATE_DECODE: begin
            most_elapsed = 7'd1;
            of_watched   = untouched && (core.ir_write ? mem_rdata : core.ir) == word;
        end
        STATE_ADDRESS: begin
            most_elapsed = 7'd2;
            of_watched   = untouched && mem_rdata == old_words[31:16];
        end
        STATE_SHIFT: begin
            most_elapsed = 7'd3;
            of_watched   = is_shift && !illegal && has_a && core.b == address
                        && rest_old && sp_is_old && retire_pr == new_pr;
        end
        STATE_READ, STATE_LOAD: begin
            most_elapsed = state == STATE_READ ? 7'd3 : 7'd4;
            of_watched   = reads && has_a && rest_old && sp_is_old
                        && (is_ret || retire_pr == new_pr)
                        && (state == STATE_READ ? core.b == address : mem_rdata == words[15:0]);
        end
        STATE_WRITE: begin
            most_elapsed = 7'd3;
            of_watched   = writes && core.b == address && core.a == stored && shows_new;
        end
        STATE_SVC: begin
            most_elapsed = 7'd3;
            of_any       = !wrote && !answered;
            of_watched   = calls && core.b == address && shows_new;
        end
        STATE_MULDIV: begin
            most_elapsed = 7'd5 + {2'd0, step};
            of_any       = quiet && MULDIV != 0 && step <= 5'd16;
            of_watched   = is_muldiv && has_a && core.b == operand
                        && rest_old && sp_is_old && retire_pr == new_pr;
        end
        STATE_EXECUTE: begin
            most_elapsed = is_muldiv ? 7'd22 : 7'd5;
            of_any       = core.op_q == core.alu_op;
            of_watched   = !illegal && wrote == writes && answered == calls
                        && {executed_gr, retire_pr, executed_sp, executed_fr}
                        == {new_gr, new_pr, new_sp, new_fr};
        end
        default: begin
            most_elapsed = 7'h7F;
            of_any       = state == STATE_HALT && quiet && (halted || retire_illegal);
        end
    endcase
end

wire has_ir = state == STATE_FETCH || state == STATE_DECODE || state == STATE_HALT
           || core.ir == word;

wire in_step = (!fresh || (state == STATE_FETCH && {retire_pr, retire_sp} == {boot_pr, boot_sp}))
            && (!core.ir_write || state == STATE_DECODE)
            && (!retire_valid || core.ir_write || state == STATE_HALT)
            && (!retire_illegal || (retire_valid && state == STATE_HALT))
            && (!(running && halted) || state == STATE_HALT);

wire [FACTS-1:0] facts = {
    {FACTS-38{1'b1}}, in_step, of_any, !current || elapsed <= most_elapsed,
    !current || (of_watched && has_ir), quotient_is_right, product_is_right
};
