// What comet2 and the bridge inside a simulator say to each other.
//
// The simulator starts once, and waits at time 0. To power a design up, comet2 sends it the ends of
// a `Channel`, and a file for what the design prints. The simulator forks, and the copy serves that
// channel: it carries out a batch of requests, and answers with the values that have changed.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace comet2::sim::vpi {

/// The bridge's environment: the top module, and the folder in which the design opens files.
inline constexpr const char* top_variable = "COMET2_VPI_TOP";
inline constexpr const char* folder_variable = "COMET2_VPI_FOLDER";
/// If this names a file, the bridge only lists the signals there, a line for each:
/// KIND WIDTH WORDS PATH. A signal's number is that of its line. KIND is `i`, `o` or `b` for a
/// port, if the simulator tells, and otherwise `-`.
inline constexpr const char* listing_variable = "COMET2_VPI_LISTING";

/// What a copy prints if the simulation ends by itself.
inline constexpr const char* farewell = "simulation stopped @ its end";

/// The descriptor on which the simulator waits.
inline constexpr int control_socket = 3;
/// The simulator's exit status after an endless loop.
inline constexpr int endless_status = 97;
/// The words of an array up to this size are also listed one by one.
inline constexpr std::size_t most_words_listed = 64;

struct Request {
    enum class Kind : std::uint32_t {
        Set,   ///< Gives a signal, or the word `word` of an array, a value.
        Drive, ///< The same for an `inout`, which keeps the value until `Release`.
        Release,
        Randomise,   ///< Gives each unknown bit of a variable a value. `value` is the seed.
        Settle,      ///< Lets time pass.
        Watch,       ///< Reports the signal in this answer, and whenever it has changed.
        WatchWrites, ///< Reports each word of an array that changes, from now on.
        Host,        ///< Changes to the protocol of hosting.hpp. `value` is the seed.
    };

    Kind kind;
    std::uint32_t signal = 0;
    std::uint64_t word = 0;
    std::uint64_t value = 0;
};

/// An answer is a series of these, each followed by `length` characters, such as "01xz".
struct Report {
    enum class Kind : std::uint32_t { Value, Written, Printed, EndlessLoop };

    Kind kind;
    std::uint32_t signal = 0;
    std::uint32_t word = 0;
    std::uint32_t length = 0;
};

template <typename Record>
void append(std::string& bytes, const Record& record) {
    bytes.append(reinterpret_cast<const char*>(&record), sizeof record);
}

template <typename Record>
Record take(std::string_view& bytes) {
    Record record{};
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&record), sizeof record));
    return record;
}

/// The message that asks for a power-up: one byte, which carries three descriptors.
struct PowerUp {
    struct Files {
        int socket;
        int shared;
        int output;
    };

    PowerUp() = default;
    PowerUp(const PowerUp&) = delete;

    bool send(int control, Files files) {
        *CMSG_FIRSTHDR(&message) = {CMSG_LEN(sizeof files), SOL_SOCKET, SCM_RIGHTS};
        std::memcpy(CMSG_DATA(CMSG_FIRSTHDR(&message)), &files, sizeof files);
        return TEMP_FAILURE_RETRY(sendmsg(control, &message, MSG_NOSIGNAL)) == 1;
    }

    bool receive(int control, Files& files) {
        if (TEMP_FAILURE_RETRY(recvmsg(control, &message, 0)) != 1 || message.msg_flags != 0) {
            return false;
        }
        std::memcpy(&files, CMSG_DATA(reinterpret_cast<cmsghdr*>(room.data())), sizeof files);
        return true;
    }

    char byte = 0;
    iovec data{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Files))> room{};
    msghdr message{
        .msg_iov = &data, .msg_iovlen = 1, .msg_control = &room, .msg_controllen = sizeof room};
};

} // namespace comet2::sim::vpi
