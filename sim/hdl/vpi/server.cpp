// Starts a simulator, and asks it for copies of itself.
#include "sim/hdl/vpi/server.hpp"

#include "sim/hdl/vpi/messages.hpp"
#include "sim/hdl/vpi/programs.hpp"
#include "sim/hdl/vpi/protocol.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

namespace comet2::sim::vpi {
namespace {

constexpr std::size_t most_output_read = std::size_t{16} << 20;
constexpr std::uint64_t most_lines_when_quiet = 20;

int or_throw(int result) {
    if (result < 0) {
        throw InputError(tr("cannot start a program: {}", std::strerror(errno)));
    }
    return result;
}

void connect_pair(Descriptor& ours, Descriptor& theirs) {
    std::array<int, 2> ends{};
    or_throw(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
    ours.number = ends[0];
    theirs.number = ends[1];
}

/// Unlike `run_process`, this leaves the simulator in our process group. Whoever limits our time,
/// or stops us, then does the same to it.
pid_t start_simulator(Command command, int control) {
    const std::string program = find_program(command.arguments[0]).value();
    std::vector<char*> arguments;
    std::vector<char*> variables;
    for (std::string& argument : command.arguments) {
        arguments.push_back(argument.data());
    }
    for (std::string& variable : command.environment) {
        variables.push_back(variable.data());
    }
    for (char** inherited = environ; *inherited != nullptr; ++inherited) {
        variables.push_back(*inherited);
    }
    arguments.push_back(nullptr);
    variables.push_back(nullptr);
    std::optional<Sandbox> sandbox;
    if (command.confinement) {
        sandbox.emplace(*command.confinement);
    }
    const Descriptor nothing(or_throw(open("/dev/null", O_RDWR | O_CLOEXEC)));

    const pid_t id = or_throw(fork());
    if (id != 0) {
        return id;
    }
    // Ctrl-C is for comet2, which may want to go on with this simulation afterwards.
    sigset_t ours;
    sigemptyset(&ours);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        sigaddset(&ours, signal);
    }
    sigprocmask(SIG_SETMASK, &ours, nullptr);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        dup2(nothing.number, stream);
    }
    if (chdir(command.directory.c_str()) == 0 && (!sandbox || sandbox->enter()) &&
        dup2(control, control_socket) >= 0 && fcntl(control_socket, F_SETFD, 0) == 0) {
        execve(program.c_str(), arguments.data(), variables.data());
    }
    _exit(127);
}

} // namespace

std::string Connection::take_output() const {
    const off_t size = lseek(output.number, 0, SEEK_CUR);
    std::string text(std::min<std::size_t>(std::max<off_t>(size, 0), most_output_read), '\0');
    text.resize(std::max<ssize_t>(pread(output.number, text.data(), text.size(), 0), 0));
    or_throw(ftruncate(output.number, 0));
    lseek(output.number, 0, SEEK_SET); // The simulator's descriptor shares this position.
    return text;
}

Server::Server(VpiDesign design, const std::vector<std::string>& arguments)
    : design_(std::move(design)) {
    require_program(design_.simulator == ghdl_name ? "ghdl" : "vvp");
    if (const Finished staged = stage_design(design_, folder_.path(), {}); staged.status != 0) {
        throw InputError(first_lines(design_, staged.errors));
    }
    constexpr std::string_view within = "+comet2+within=";
    std::filesystem::path data_folder =
        design_.folder.empty() ? std::filesystem::current_path().string() : design_.folder;
    std::optional<Confinement> confinement;
    for (const std::string& argument : arguments) {
        is_quiet_ = is_quiet_ || argument == "+comet2+quiet";
        if (argument.starts_with(within)) {
            const std::filesystem::path own = argument.substr(within.size());
            data_folder =
                mirror_folder(is_within(data_folder, own) ? data_folder : own, folder_ / "data");
            // What it may read is limited already, as it is for us. It must not write our report.
            if (can_confine()) {
                confinement = {.programs = {"/"}, .writable = {folder_.path()}};
            }
        } else if (design_.simulator == icarus_name) {
            design_.run_options.push_back(argument);
        }
    }
    Command command = simulation_command(design_, folder_.path(), data_folder);
    command.confinement = confinement;
    Descriptor theirs;
    connect_pair(control_, theirs);
    process_ = start_simulator(command, theirs.number);
}

Server::~Server() {
    control_.close();
    TEMP_FAILURE_RETRY(waitpid(process_, nullptr, 0));
}

void Server::power_up(Connection& connection) const {
    Descriptor theirs;
    connect_pair(connection.socket, theirs);
    connection.output.number = or_throw(memfd_create("output", MFD_CLOEXEC));
    const Descriptor shared(or_throw(memfd_create("channel", MFD_CLOEXEC)));
    or_throw(ftruncate(shared.number, Channel::file_size));
    connection.channel.emplace(Channel::Comet2, connection.socket.number, shared.number);
    if (!connection.channel->is_open() ||
        !PowerUp().send(control_.number,
                        {theirs.number, shared.number, connection.output.number})) {
        throw InputError(tr("{} was killed; is the machine short of memory?", design_.simulator));
    }
}

void Server::print(std::string_view line) {
    const std::uint64_t earlier = lines_printed_++;
    if (!is_quiet_ || earlier <= most_lines_when_quiet) {
        const bool is_last = is_quiet_ && earlier == most_lines_when_quiet;
        dprintf(STDERR_FILENO, "%s\n", is_last ? "..." : shown_line(design_, line).c_str());
    }
}

Servers::Servers(const CompiledDesign& compiled) : design_(VpiDesign::unpack(compiled.product)) {
    design_.aliases = compiled.aliases;
}

std::shared_ptr<Server> Servers::with(const std::vector<std::string>& arguments) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Server>& server = started_[arguments];
    if (!server) {
        server = std::make_shared<Server>(design_, arguments);
    }
    return server;
}

} // namespace comet2::sim::vpi
