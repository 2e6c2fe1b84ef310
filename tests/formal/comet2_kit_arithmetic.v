// What MULA, DIVA, MULL and DIVL calculate, sharing nothing with the cores.
//
// A SAT solver cannot compare two different multipliers of 16 bits. So this spells out `*` and `/`
// a bit at a time, and shows its working for the induction to follow. comet2_kit_operators checks
// it against the operators themselves, at a smaller WIDTH.

`default_nettype none

module comet2_kit_arithmetic #(
    parameter WIDTH = 16
) (
    input  wire             is_signed,
    input  wire             divides,
    input  wire [WIDTH-1:0] first,
    input  wire [WIDTH-1:0] second,

    output wire [WIDTH-1:0] value,
    output wire [2:0]       flags,    // {OF, SF, ZF}

    // From the top: |first|, and then for n from WIDTH down to 0 the state after n bits: the
    // product so far, or {the quotient so far, that times |second|}.
    output reg  [WIDTH*(2*WIDTH+3)-1:0] working
);

    localparam LONG = 2 * WIDTH;

    localparam [WIDTH-1:0]     ZERO = 0;
    localparam signed [LONG:0] ONE  = 1;

    wire first_is_negative  = is_signed && first[WIDTH-1];
    wire second_is_negative = is_signed && second[WIDTH-1];

    wire [LONG-1:0] left  = {ZERO, first_is_negative ? -first : first};
    wire [LONG-1:0] right = {ZERO, second_is_negative ? -second : second};

    // The product is the sum of right * 2^n over the bits n that are set in left.
    // The quotient is the greatest number whose product with right is at most left. It is found
    // from its top bit down, and so is truncated toward zero.
    reg [LONG-1:0]  product, tried;
    reg [WIDTH-1:0] quotient, multiple;
    integer         n;

    always @* begin
        {product, quotient, multiple} = {4{ZERO}};
        working = {left[WIDTH-1:0], {2*WIDTH+2{ZERO}}};
        for (n = 0; n < WIDTH; n = n + 1) begin
            product = left[n] ? product + (right << n) : product;

            tried               = {ZERO, multiple} + (right << (WIDTH - 1 - n));
            quotient[WIDTH-1-n] = tried <= left;
            multiple            = tried <= left ? tried[WIDTH-1:0] : multiple;

            working[LONG*(n+1) +: LONG] = divides ? {quotient, multiple} : product;
        end
    end

    wire signed [LONG:0] size  = {1'b0, divides ? {ZERO, quotient} : product};
    wire signed [LONG:0] exact = first_is_negative != second_is_negative ? -size : size;

    wire overflow = is_signed ? exact < -(ONE << (WIDTH - 1)) || exact >= ONE << (WIDTH - 1)
                              : exact >= ONE << WIDTH;

    // Division by zero keeps the register, and sets FR to 101.
    wire by_zero = divides && second == ZERO;

    assign value = by_zero ? first : exact[WIDTH-1:0];
    assign flags = by_zero ? 3'b101 : {overflow, value[WIDTH-1], value == ZERO};

endmodule

`default_nettype wire
