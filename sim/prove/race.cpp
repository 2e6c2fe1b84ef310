// Starts and stops the jobs, and guards what they share.
#include "sim/prove/race.hpp"

#include "comet2/base/errors.hpp"

namespace comet2::prove {

std::future<void> Race::start(std::function<void()> work) {
    return std::async(std::launch::async, [this, work = std::move(work)] {
        try {
            work();
        } catch (const Interrupted&) {
            // Its answer is no longer needed, or the time is up.
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            error_ = error_ ? error_ : std::current_exception();
            stop_formal = true;
        }
    });
}

void Race::supervise(const std::future<void>& suite, const std::future<void>& formal,
                     Clock::time_point deadline, const std::atomic<bool>* interrupt) {
    constexpr std::chrono::seconds between_reports{15};
    const auto is_running = [](const std::future<void>& job) {
        return job.wait_for(std::chrono::milliseconds(25)) != std::future_status::ready;
    };
    for (Clock::time_point due = Clock::now() + between_reports;
         is_running(suite) || is_running(formal);) {
        if ((interrupt != nullptr && *interrupt) || Clock::now() >= deadline) {
            stop_suite = stop_formal = true;
        } else if (Clock::now() >= due) {
            due += between_reports;
            const std::scoped_lock lock(mutex_);
            show_(status_);
        }
    }
}

void Race::tell(const std::string& news) {
    const std::scoped_lock lock(mutex_);
    show_(news);
}

void Race::set_status(std::string status) {
    const std::scoped_lock lock(mutex_);
    status_ = std::move(status);
}

void Race::update(const std::function<void(Result&)>& change) {
    const std::scoped_lock lock(mutex_);
    change(result_);
}

Result Race::result() {
    const std::scoped_lock lock(mutex_);
    return result_;
}

void Race::fail(check::TestRun run) {
    const std::scoped_lock lock(mutex_);
    if (!failing_run_) {
        failing_run_ = std::move(run);
    }
    stop_suite = stop_formal = true;
    throw Interrupted();
}

} // namespace comet2::prove
