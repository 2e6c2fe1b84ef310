-- Each line that must be found ends in a comment with the kind of finding and the signal.
library ieee;
use ieee.std_logic_1164.all;

entity pass is
    port (a : in std_logic; y : out std_logic);
end;

architecture rtl of pass is
begin
    y <= a;
end;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity faulty is
    port (clk, rst, a, b : in std_logic; v : in unsigned(3 downto 0);
          Count : out unsigned(3 downto 0); twice, joined, y, z, w, kept, half, part : out std_logic;
          sum : out unsigned(3 downto 0));
end;

architecture rtl of faulty is
    type words is array (0 to 15) of unsigned(3 downto 0);
    type step is (FIRST, SECOND);
    signal regs : words;
    signal state : step;
    signal total : unsigned(3 downto 0);
    signal p, q : std_logic;
begin
    process (clk) begin
        if rising_edge(clk) and rst = '1' then
            count <= x"0"; -- drivers Count
            regs <= (others => x"0"); -- drivers regs
        end if;
    end process;
    process begin
        wait until clk = '1';
        count <= regs(0); -- drivers Count
        regs(to_integer(v)) <= v; -- drivers regs
        state <= SECOND;
    end process;

    twice <= a; -- drivers twice
    twice <= '0'; -- drivers twice
    one : entity work.pass port map (a, joined); -- drivers joined
    two : entity work.pass port map (y => joined, a => b); -- drivers joined

    process (total, v)
        variable more : unsigned(3 downto 0);
    begin
        more := total + v;
        total <= more; -- loop total
    end process;
    sum <= total;
    p <= not (q and a); -- loop p
    with p select q <= '1' when '0', b when others; -- loop q

    kept <= a when b = '1'; -- latch kept
    process (state, a) begin
        case state is
            when FIRST => y <= a; half <= '1'; -- latch half
            when SECOND => y <= '0';
        end case;
    end process;

    process (v) begin
        case v is
            when x"0" | x"1" => part <= '1'; -- latch part
            when others => null;
        end case;
    end process;

    process (a) begin -- sensitivity v
        if v(0) = '1' then z <= '0'; else z <= a; end if;
    end process;
    chooser : process (b) is -- sensitivity state
    begin
        w <= '0';
        if state = FIRST then w <= b; end if;
    end process chooser;
end;
