// What the name of a signal suggests.
#include "sim/hdl/adapt/names.hpp"

#include "comet2/base/text.hpp"

#include <array>
#include <regex>

namespace comet2::sim::adapt {

bool suggests(std::string_view name, Role role) {
    // Underscores and digits have become spaces, so that \b finds the ends of a short word.
    static const std::array patterns{
        std::regex(R"(CLK|CLOCK|\bCK\b)"),
        std::regex(R"(\b[ANXS]?RST|RESET|CLR|CLEAR|\bRES\b)"),
        std::regex(R"(READY|RDY|GNT|GRANT|WAIT|STALL|BUSY|HOLD)"),
        std::regex(R"(ACK|VALID|DONE)"),
        std::regex(R"(READ|REQ|VALID|STB|\b[NX]?(RE|RD|REN|OE|EN|CE|CS)\b)"),
        std::regex(R"(WRITE|STRB|\b[NX]?(WE|WR|WEN|WREN|RW)\b)"),
        std::regex(R"(ADD?R|\bM?AR?\b)"),
        std::regex(R"(\bI(M|MEM|BUS|ADD?R)?\b.|INST|FETCH|ROM|PROG|\bR(D|EAD|ADD?R)?\b)"),
        std::regex(R"(\bW(R|RITE|ADD?R)?\b|\bD(M|MEM|BUS|ADD?R)?\b|DATA)"),
        std::regex(R"(DAT|DIN|INST|\b(Q|D|DI|RD)\b)"),
        std::regex(R"(DAT|DOUT|\b(D|DO|WD)\b)"),
        std::regex(R"(\bGP?R\b|REG|\bRF?\b)"),
        std::regex(R"(\b(PR|PC)\b)"),
        std::regex(R"(\bSP\b|STACK)"),
        std::regex(R"(\b(FR|[OSZ]F|O|V|OVF?)\b|FLAG|OVERFLOW)"),
    };
    std::string words = to_upper(tail(name.substr(name.rfind('.') + 1), 200));
    std::ranges::replace_if(words, [](char c) { return !is_upper(c); }, ' ');
    return std::regex_search(words, patterns.at(static_cast<std::size_t>(role)));
}

bool suggests_active_low(std::string_view name) {
    static const std::regex pattern(
        "_[NBL](_[IO])?$|_N[IO]$|^N_|^[NX](RST|RES|WE|WR|RD|OE|CE|CS|WAIT)|S(T|ET)N$");
    return std::regex_search(to_upper(tail(name, 200)), pattern);
}

std::vector<std::string> likely_first(std::vector<std::string> names, Role role) {
    std::ranges::stable_partition(names, [&](auto& name) { return suggests(name, role); });
    return names;
}

} // namespace comet2::sim::adapt
