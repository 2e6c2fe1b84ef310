// Compares comet2_kit_arithmetic with Verilog's own `*` and `/`, on a machine with shorter words.

`default_nettype none

module comet2_kit_operators #(
    parameter WIDTH = 8
) (
    input  wire             is_signed,
    input  wire             divides,
    input  wire [WIDTH-1:0] first,
    input  wire [WIDTH-1:0] second,
    output wire             differs
);

    localparam LONG = 2 * WIDTH;

    localparam signed [LONG:0] HALF = 1 << (WIDTH - 1);

    wire signed [LONG:0] left  = {{WIDTH+1{is_signed && first[WIDTH-1]}}, first};
    wire signed [LONG:0] right = {{WIDTH+1{is_signed && second[WIDTH-1]}}, second};
    wire signed [LONG:0] exact = divides ? left / right : left * right;

    wire [WIDTH-1:0] stored   = exact[WIDTH-1:0];
    wire             overflow = is_signed ? exact < -HALF || exact >= HALF : exact >= 2 * HALF;

    wire [WIDTH+2:0] expected = divides && right == 0
                              ? {first, 3'b101} : {stored, overflow, stored[WIDTH-1], stored == 0};

    wire [WIDTH-1:0]             value;
    wire [2:0]                   flags;
    wire [WIDTH*(2*WIDTH+3)-1:0] unused_working;

    comet2_kit_arithmetic #(.WIDTH(WIDTH)) arithmetic (
        .is_signed(is_signed), .divides(divides), .first(first), .second(second),
        .value(value), .flags(flags), .working(unused_working)
    );

    assign differs = {value, flags} != expected;

endmodule

`default_nettype wire
