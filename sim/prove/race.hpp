// Jobs that run side by side towards one result, until it is known or the time is up.
#pragma once

#include "sim/prove/prover.hpp"

#include <future>

namespace comet2::prove {

class Race {
public:
    using Clock = std::chrono::steady_clock;

    explicit Race(std::function<void(const std::string&)> show) : show_(std::move(show)) {}

    /// Runs `work` on a thread of its own. The future waits for it when it goes.
    std::future<void> start(std::function<void()> work);

    /// Waits for both, and stops them at the deadline or after Ctrl-C. Says now and then what is
    /// going on.
    void supervise(const std::future<void>& suite, const std::future<void>& formal,
                   Clock::time_point deadline, const std::atomic<bool>* interrupt);

    /// An error or a proof stops only the formal work, since a failure in the suite overrules both.
    std::atomic<bool> stop_formal = false;
    std::atomic<bool> stop_suite = false;

    void tell(const std::string& news);
    void set_status(std::string status);
    void update(const std::function<void(Result&)>& change);
    Result result();

    /// Stops every job, and throws Interrupted.
    [[noreturn]] void fail(check::TestRun run);

    // These are for when the jobs have ended.
    const std::optional<check::TestRun>& failing_run() const { return failing_run_; }
    std::exception_ptr first_error() const { return error_; }

private:
    std::mutex mutex_; ///< For all below.
    std::function<void(const std::string&)> show_;
    std::string status_;
    Result result_;
    std::optional<check::TestRun> failing_run_;
    std::exception_ptr error_;
};

} // namespace comet2::prove
