// Stands in for the fast core's RAM in the induction: the solver has to remember only two words.
//
// The solver picks their addresses at power-up. Every other address reads as whatever it likes, so
// any run on a real RAM, of any size, is among the runs that it considers. So does a word that is
// read while it is being written, since FPGAs differ on that.

`default_nettype none

module comet2_fast_ram #(
    parameter ADDR_BITS = 8,
    parameter WIDTH     = 16
) (
    input  wire                 clk,

    input  wire                 read,
    input  wire [ADDR_BITS-1:0] read_addr,
    output reg  [WIDTH-1:0]     read_data,

    input  wire                 write,
    input  wire [ADDR_BITS-1:0] write_addr,
    input  wire [WIDTH-1:0]     write_data
);

    localparam [WIDTH-1:0] ANYTHING = {WIDTH{1'bx}};

    reg [ADDR_BITS-1:0] first_addr, second_addr;
    reg [WIDTH-1:0]     first, second;

    always @(posedge clk) begin
        {first_addr, second_addr} <= {first_addr, second_addr};

        if (write && write_addr == first_addr)  first  <= write_data;
        if (write && write_addr == second_addr) second <= write_data;

        if (read) begin
            if (write && write_addr == read_addr) read_data <= ANYTHING;
            else if (read_addr == first_addr)     read_data <= first;
            else if (read_addr == second_addr)    read_data <= second;
            else                                  read_data <= ANYTHING;
        end
    end

endmodule

`default_nettype wire
