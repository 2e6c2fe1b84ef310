-- Everything here looks like a fault of hardware, and none of it is one.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity sound is
    generic (BYPASS : boolean := false);
    port (clk, a, b : in std_logic; v : in unsigned(3 downto 0); sel : in unsigned(1 downto 0);
          halves, chain, shifted, picked : out unsigned(3 downto 0);
          line, chosen, either, found, called, named, told, said : out std_logic);
end;

architecture rtl of sound is
    constant OFF : std_logic := 'Z';
    signal carry, moved, x, i : unsigned(3 downto 0);
    signal there, back, temporary : std_logic;
    alias other_a : std_logic is a;

    function parity(x : unsigned) return std_logic is
        variable odd : std_logic := '0';
    begin
        for n in x'range loop
            if x(n) = '1' then odd := not odd; end if;
        end loop;
        return odd;
    end function;

    procedure clear(signal s : out std_logic) is begin s <= '0'; end;
begin
    halves(1 downto 0) <= v(1 downto 0);
    halves(3 downto 2) <= v(1 downto 0);

    carry <= (carry(2 downto 0) and v(2 downto 0)) & a;
    chain <= carry;
    moved <= v or (moved sll 1);
    shifted <= moved;

    line <= a when b = '1' else 'Z';
    line <= parity(v) when b = '0' else OFF;

    there <= back when BYPASS else a;
    back <= a when BYPASS else there;
    chosen <= there xor back;

    with_it : if BYPASS generate
        either <= a;
    end generate;
    without_it : if not BYPASS generate
        signal there : std_logic;
    begin
        there <= b;
        either <= there;
    end generate;

    x <= v;
    i <= v;
    temporary <= a;
    process (sel, v)
        variable temporary : unsigned(3 downto 0);
    begin
        temporary := v xor x"3";
        case sel is
            when "00" | "11" => picked <= temporary;
            when "01" => picked <= to_unsigned(x'length, 4);
            when "10" => picked <= (others => '0');
            when others => null;
        end case;
        for i in 0 to 3 loop
            if sel = i then found <= v(i); end if;
        end loop;
    end process;

    process (a) begin
        if a = '1' then called <= '1'; else clear(called); end if;
    end process;
    said <= b when a = '0' else v(0) when a = '1';
    process (a, b) begin
        if (a = '0') then told <= b; elsif (a = '1') then told <= '0'; end if;
    end process;
    process (other_a) begin
        named <= a;
    end process;
end;
