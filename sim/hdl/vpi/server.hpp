// A simulator that has elaborated a design and waits at time 0, so that powering up is one `fork`.
#pragma once

#include "base/host/descriptor.hpp"
#include "sim/hdl/vpi/channel.hpp"
#include "sim/hdl/vpi/vpi_design.hpp"

#include <mutex>

namespace comet2::sim::vpi {

/// The way to one powered-up copy of the simulator, which ends when this goes.
struct Connection {
    Descriptor socket;
    Descriptor output;
    std::optional<Channel> channel;

    /// Takes what the design has printed since the last call, or the first part of it.
    std::string take_output() const;
};

class Server {
public:
    /// `arguments` are as for `Simulator::power_up`. Throws InputError.
    Server(VpiDesign design, const std::vector<std::string>& arguments);
    ~Server();
    Server(const Server&) = delete;

    const VpiDesign& design() const { return design_; }

    /// Safe on several threads at once.
    void power_up(Connection& connection) const;

    /// Passes on a line that the design printed, as Verilator does with a `$display`.
    void print(std::string_view line);

private:
    VpiDesign design_;
    TemporaryDirectory folder_;
    Descriptor control_;
    pid_t process_ = -1;
    bool is_quiet_ = false;
    std::atomic<std::uint64_t> lines_printed_ = 0;
};

/// One for each list of arguments, since a simulator takes those as it starts.
class Servers {
public:
    explicit Servers(const CompiledDesign& compiled);

    const VpiDesign& design() const { return design_; }

    /// Starts it if need be. Safe on several threads at once.
    std::shared_ptr<Server> with(const std::vector<std::string>& arguments);

private:
    VpiDesign design_;
    std::mutex mutex_;
    std::map<std::vector<std::string>, std::shared_ptr<Server>> started_;
};

} // namespace comet2::sim::vpi
