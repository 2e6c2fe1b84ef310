// The module inside GHDL or Icarus that serves comet2's requests: see protocol.hpp.
//
// It ends when comet2's end of its socket closes, so it cannot outlive comet2.
#include "sim/hdl/vpi/channel.hpp"
#include "sim/hdl/vpi/plugin/host.hpp"
#include "sim/hdl/vpi/plugin/signals.hpp"
#include "sim/hdl/vpi/protocol.hpp"

#include <sys/time.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace comet2::sim::vpi {
namespace {

/// The watchdog counts processor time, so a busy machine does not set it off.
constexpr timeval tick{.tv_sec = 0, .tv_usec = 100'000};
/// Once a design is known to have an endless loop, hundreds of tests may run into it.
constexpr timeval short_tick{.tv_sec = 0, .tv_usec = 20'000};
constexpr int most_ticks_to_start = 100;
constexpr int most_ticks_to_settle = 5;

/// The time that passes in one `Settle`, as a power of ten: a microsecond outlasts any gate delay.
constexpr int settling_exponent = -6;

std::vector<Signal> signals;
std::vector<Signal*> changed; ///< Of those that are watched, since the last answer.
std::uint64_t settling_time = 1;
bool owes_answer = false;
bool has_looped = false;
std::string_view requests; ///< What is left of the batch.
std::string answer;
std::optional<Channel> channel; ///< In a copy that has been powered up.
std::unique_ptr<Host> host;
volatile std::sig_atomic_t ticks_left = most_ticks_to_start;

[[noreturn]] void leave(int status) {
    std::fflush(nullptr);
    _exit(status);
}

void on_tick(int /*signal*/) {
    ticks_left = ticks_left - 1;
    if (ticks_left < 0) {
        if (host) {
            host->give_up(HostedCycles::Next::EndlessLoop);
        } else if (const Report endless{Report::Kind::EndlessLoop}; channel) {
            channel->send({reinterpret_cast<const char*>(&endless), sizeof endless});
        }
        _exit(endless_status);
    }
}

void run_watchdog(timeval period) {
    struct sigaction action{};
    action.sa_handler = on_tick;
    action.sa_flags = SA_RESTART;
    sigaction(SIGPROF, &action, nullptr);
    const itimerval timer{.it_interval = period, .it_value = period};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

void call_after(std::uint64_t delay, PLI_INT32 (*routine)(p_cb_data)) {
    s_vpi_time time{.type = vpiSimTime,
                    .high = static_cast<PLI_UINT32>(delay >> 32),
                    .low = static_cast<PLI_UINT32>(delay)};
    s_cb_data callback{.reason = cbAfterDelay, .cb_rtn = routine, .time = &time};
    vpi_free_object(vpi_register_cb(&callback));
}

void report(Report::Kind kind, std::uint64_t signal, std::uint64_t word, std::string_view bits) {
    append(answer,
           Report{kind, static_cast<std::uint32_t>(signal), static_cast<std::uint32_t>(word),
                  static_cast<std::uint32_t>(bits.size())});
    answer += bits;
}

PLI_INT32 on_write(p_cb_data change) {
    const auto* array = reinterpret_cast<const Signal*>(change->user_data);
    const int word = change->index - array->lowest_index;
    report(Report::Kind::Written, array - signals.data(), word, array->bits(word));
    return 0;
}

void note_change(Signal& signal) {
    if (!std::exchange(signal.has_changed, true)) {
        changed.push_back(&signal);
    }
}

PLI_INT32 on_change(p_cb_data change) {
    note_change(*reinterpret_cast<Signal*>(change->user_data));
    return 0;
}

void watch(Signal& signal, PLI_INT32 (*routine)(p_cb_data)) {
    s_vpi_time time{.type = vpiSuppressTime};
    s_vpi_value value{.format = vpiSuppressVal};
    s_cb_data callback{.reason = cbValueChange,
                       .cb_rtn = routine,
                       .obj = signal.handle,
                       .time = &time,
                       .value = &value,
                       .user_data = reinterpret_cast<char*>(&signal)};
    vpi_register_cb(&callback);
}

void send_answer() {
    for (Signal* signal : changed) {
        signal->has_changed = false;
        report(Report::Kind::Value, signal - signals.data(), 0, signal->bits());
    }
    changed.clear();
    std::fflush(stdout);
    if (lseek(STDOUT_FILENO, 0, SEEK_CUR) > 0) {
        report(Report::Kind::Printed, 0, 0, "");
    }
    channel->send(answer);
    answer.clear();
}

std::optional<std::string_view> next_from_comet2() {
    if (std::exchange(owes_answer, true)) {
        send_answer();
    }
    return channel->receive();
}

/// Carries out requests until one lets time pass. The simulator then calls it again.
PLI_INT32 serve(p_cb_data /*callback*/) {
    for (;;) {
        ticks_left = most_ticks_to_settle;
        if (requests.empty()) {
            const std::optional<std::string_view> batch =
                host ? host->next_requests() : next_from_comet2();
            if (!batch) {
                leave(0);
            }
            requests = *batch;
        }
        const auto request = take<Request>(requests);
        Signal& signal = signals.at(request.signal);
        switch (request.kind) {
        case Request::Kind::Set: {
            const std::size_t reported = answer.size();
            signal.set(request.word, request.value, vpiNoDelay);
            answer.resize(reported); // That write was not the design's.
            break;
        }
        case Request::Kind::Drive: signal.set(0, request.value, vpiForceFlag); break;
        case Request::Kind::Release: signal.release(); break;
        case Request::Kind::Randomise:
            for (std::mt19937_64 random(request.value); const Signal& each : signals) {
                each.randomise_unknown_bits(random);
            }
            break;
        case Request::Kind::Settle: call_after(settling_time, serve); return 0;
        case Request::Kind::Watch:
            watch(signal, on_change);
            note_change(signal);
            break;
        case Request::Kind::WatchWrites: watch(signal, on_write); break;
        case Request::Kind::Host:
            host = std::make_unique<Host>(std::exchange(requests, {}), request.value, signals,
                                          *channel);
            break;
        }
    }
}

[[noreturn]] void write_listing(const char* path) {
    std::FILE* file = std::fopen(path, "w");
    if (file == nullptr) {
        std::perror(path);
        leave(1);
    }
    for (const Signal& signal : signals) {
        std::fprintf(file, "%c %d %d %s\n", signal.kind, signal.width, signal.words,
                     signal.path.c_str());
    }
    leave(std::fclose(file) == 0 ? 0 : 1);
}

/// Returns only in a copy, each time that comet2 asks for one.
void fork_on_request() {
    std::fflush(nullptr);
    for (PowerUp::Files files{}; PowerUp().receive(control_socket, files);) {
        const pid_t copy = fork();
        if (copy == 0) {
            close(control_socket);
            dup2(files.output, STDOUT_FILENO);
            dup2(files.output, STDERR_FILENO);
            if (!channel.emplace(Channel::Simulator, files.socket, files.shared).is_open()) {
                leave(1);
            }
            return;
        }
        if (copy < 0) {
            dprintf(files.output, "fork: %s\n", std::strerror(errno));
        }
        close(files.socket);
        close(files.shared);
        close(files.output);
        for (int status = 0; waitpid(-1, &status, WNOHANG) > 0;) {
            has_looped = has_looped || (WIFEXITED(status) && WEXITSTATUS(status) == endless_status);
        }
    }
    while (wait(nullptr) > 0) {
    }
    leave(0);
}

void at_end() {
    std::puts(farewell); // Only a copy that was killed ends with nothing printed.
    if (host) {
        host->give_up(HostedCycles::Next::Trouble);
    }
}

PLI_INT32 after_time_zero(p_cb_data /*callback*/) {
    run_watchdog({});
    const char* top = std::getenv(top_variable);
    signals = find_signals(top == nullptr ? "" : top);
    if (const char* path = std::getenv(listing_variable)) {
        write_listing(path);
    }
    fork_on_request();
    std::atexit(at_end);
    run_watchdog(has_looped ? short_tick : tick);
    return serve(nullptr);
}

PLI_INT32 at_start(p_cb_data /*callback*/) {
    for (int power = vpi_get(vpiTimePrecision, nullptr); power < settling_exponent; ++power) {
        settling_time *= 10;
    }
    call_after(1, after_time_zero);
    return 0;
}

/// The simulator has read its own files by now, and the design has not yet opened any.
void on_load() {
    if (const char* folder = std::getenv(folder_variable);
        folder != nullptr && chdir(folder) != 0) {
        std::perror(folder);
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    run_watchdog(tick);
    s_cb_data callback{.reason = cbStartOfSimulation, .cb_rtn = at_start};
    vpi_register_cb(&callback);
}

} // namespace
} // namespace comet2::sim::vpi

extern "C" {
void (*vlog_startup_routines[])() = {comet2::sim::vpi::on_load, nullptr};
}
