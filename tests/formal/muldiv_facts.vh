// What the multiply and divide unit holds after each step: the specification's working so far.

wire [4:0]  step;
wire [16:0] product_is_right, quotient_is_right;

genvar bits;
generate
    if (MULDIV != 0) begin : kit
        wire [31:0] held = {core.with_muldiv.muldiv.high_q, core.with_muldiv.muldiv.low_q};
        wire [15:0] left = working[559:544];

        assign step = core.with_muldiv.muldiv.step_q;

        for (bits = 0; bits <= 16; bits = bits + 1) begin : steps
            wire [31:0] so_far   = working[32*bits +: 32];
            wire [15:0] quotient = so_far[31:16], rest = left - so_far[15:0];

            wire [31:0] multiplying = so_far << (16 - bits) | {16'd0, left >> bits};
            wire [31:0] dividing    = {rest >> (16 - bits), left << bits | quotient >> (16 - bits)};

            wire is_now = bits < 16 ? state == STATE_MULDIV && step == bits + 1
                                    : state == STATE_EXECUTE && is_muldiv;

            assign product_is_right[bits]  = !current || !is_now || word[8] || held == multiplying;
            assign quotient_is_right[bits] = !current || !is_now || !word[8] || held == dividing;
        end
    end else begin : no_kit
        wire unused_working = &working;

        assign {step, product_is_right, quotient_is_right} = {5'd0, ~34'd0};
    end
endgenerate
