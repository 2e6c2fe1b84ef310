// Every command in rough conditions: awkward names, full disks, signals, and runs side by side.
#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/skip.hpp"

#include <csignal>
#include <sstream>

using namespace comet2;

namespace {

namespace fs = std::filesystem;

/// If a shell or make ever ran this name, a file called "ran" would appear.
const std::string awkward = "課題 1 \"it's\" $(touch ran) `touch ran` $(shell touch ran) #;&%";

/// A folder with two programs in it, and with temporary files and a cache of its own.
struct Desk : test::Workspace {
    Desk() {
        write("echo.cas", "P START\n IN B,N\n OUT B,N\n RET\nB DS 256\nN DS 1\n END\n");
        write("spin.cas", "P START\nL LAD GR1,1,GR1\n JUMP L\n END\n");
        fs::create_directory(path() / "tmp");
    }

    /// The script has `comet2` on its PATH, the awkward name as $name, and the checkout as $source.
    /// `await PATTERN` waits for a file with something in it.
    Finished bash(const std::string& script) const {
        const std::string start = R"sh(
            PATH=$1:$PATH name=$2 source=$3
            export TMPDIR=$PWD/tmp COMET2_CACHE=$PWD/cache
            await() {
                until [ -s "$(compgen -G "$1" | head -1)" ]; do kill -0 $! || exit; sleep 0.02; done
            }
        )sh";
        return run_process(
            command({"bash", "-c", start + script, "bash", test::comet2_executable().parent_path(),
                     awkward, test::source_directory()}));
    }

    /// Drafts and scratch folders, anywhere in here, and processes that still work in one.
    std::string litter() const {
        const Finished found = bash(R"sh(
            find . -name '.comet2-*' -o -name 'comet2-??????' -o -name ran
            find /proc/[0-9]*/cwd -maxdepth 0 -lname "$(pwd -P)/*")sh");
        return found.output;
    }
};

} // namespace

TEST_CASE("every command has help, and refuses an unknown option with status 2") {
    const Desk here;
    std::istringstream overview(here.comet2({"--help"}).output);
    int commands = 0;
    for (std::string line; std::getline(overview, line);) {
        if (!line.starts_with("  ")) {
            continue;
        }
        const std::string name = line.substr(2, line.find(' ', 2) - 2);
        ++commands;
        CAPTURE(name);
        CHECK(line.find_first_not_of(' ', 2 + name.size()) == 14); // The summaries line up.
        const Finished help = here.comet2({name, "--help"});
        CHECK(help.status == 0);
        CHECK_THAT(help.output, Contains("Usage: comet2 " + name));
        const Finished wrong = here.comet2({name, "--bogus"});
        CHECK(wrong.status == 2);
        CHECK_THAT(wrong.errors, Contains("--bogus") && Contains("comet2 " + name + " --help"));
    }
    CHECK(commands >= 15);
}

TEST_CASE("a beginner's slip on the command line is told how to fix it") {
    const Desk here;
    const auto [arguments, message] = GENERATE(table<std::vector<std::string>, std::string>({
        {{"echo.cas"}, "such as run"},
        {{"check", "my_core"}, "put --core before it"},
        {{"flatten", "--core", "basic", "-o", "x.v"}, "a core of your own"},
    }));
    const Finished run = here.comet2(arguments);
    CHECK(run.status == 2);
    CHECK_THAT(run.errors, Contains(message));
}

TEST_CASE("an output that cannot be written is refused before an endless run") {
    const Desk here;
    const std::string command =
        GENERATE("run spin.cas --report", "sim spin.cas --report", "sim spin.cas --html",
                 "sim spin.cas --wave", "fuzz --seconds 99999 --report", "check --junit");
    const Finished run = here.bash("comet2 " + command + " gone/out.fst");
    CHECK(run.status == 1);
    CHECK(run.output.empty());
    CHECK_THAT(run.errors, Contains("cannot write gone/out.fst: No such file"));
}

TEST_CASE("the commands that need no core take awkward names") {
    const Desk here;
    const Finished run = here.bash(R"(set -e
        mkdir "$name"; file=$name/$name; cp echo.cas "$file.cas"; echo typed >"$file.txt"
        echo 'int main(void) { return 0; }' >"$file.c"
        comet2 asm "$file.cas"
        comet2 disasm "$file.com" -o "$file.s"
        comet2 run "$file.s" --report "$file.json" <"$file.txt"
        comet2 debug "$file.cas" --input "$file.txt" <<<continue
        comet2 cc "$file.c" -o "$file.s"
        comet2 run "$file.s"
        comet2 standalone "$file.cas" -o "$file.bin"
        comet2 new "$file")");
    CAPTURE(run.errors);
    CHECK(run.status == 0);
    CHECK(run.output == "typed\ntyped\n");
    CHECK(here.litter().empty());
}

TEST_CASE("the starter's Makefile takes awkward names") {
    const Desk here;
    const Finished run = here.bash(R"(comet2 new lab
        make -sC lab sim PROG="$name" COMET2=echo; make -sC lab STAGE="$name" COMET2=echo)");
    CHECK_THAT(run.output, Contains("sim " + awkward) && Contains("--stage " + awkward));
    CHECK(here.litter().empty());
}

TEST_CASE("a report keeps a file's permissions, and can follow the output on its stream") {
    const Desk here;
    const Finished run = here.bash(R"(
        install -m 600 /dev/null private.json
        comet2 run echo.cas --report private.json
        stat -c %a private.json
        echo earlier >log
        comet2 run echo.cas --report /dev/stdout <<<typed >>log)");
    CHECK_THAT(run.output, Contains("600\n"));
    CHECK(here.read("log").starts_with("earlier\ntyped\n{\"gr\":"));
}

TEST_CASE("a report never replaces a source that came from a library") {
    const Desk here;
    const std::string library = "SUB START\n RET\n END\n";
    here.write("lib/sub.cas", library);
    here.write("main.cas", "P START\n CALL SUB\n RET\n END\n");
    const std::string command = GENERATE("run --report", "sim --report", "sim --html");
    CHECK(here.bash("comet2 " + command + " lib/sub.cas main.cas -L lib").status == 2);
    CHECK(here.read("lib/sub.cas") == library);
}

TEST_CASE("a limit on the size of files is an error that loses nothing") {
    const Desk here;
    here.write("echo.hex", "earlier");
    const std::string command = GENERATE("asm echo.cas -f hex --with-os", "new lab");
    const Finished run = here.bash("ulimit -f 1; comet2 " + command);
    CHECK(run.status == 1);
    CHECK_THAT(run.errors, Contains("File too large"));
    CHECK(here.read("echo.hex") == "earlier");
    CHECK_FALSE(here.has("lab"));
    CHECK(here.litter().empty());
}

TEST_CASE("a closed pipe ends an endless command in silence") {
    const Desk here;
    here.write("print.cas", "P START\nL OUT =65,=1\n JUMP L\n END\n");
    const std::string command = GENERATE("comet2 run print.cas", "comet2 run spin.cas --trace 2>&1",
                                         "comet2 debug spin.cas < <(yes step) 2>&1");
    const Finished run = here.bash(command + " | head -1; exit ${PIPESTATUS[0]}");
    CHECK(run.status == 128 + SIGPIPE);
    CHECK(run.errors.empty());
}

TEST_CASE("without cores, the commands that need one say what is missing") {
    const Desk here;
    here.write("class/one/core.v", "module core; endmodule\n");
    const Finished run = here.bash(R"(
        mkdir -p bare/bin; cp "$1/comet2" bare/bin; ln -s "$1/../share" bare
        for command in 'sim echo.cas' 'debug echo.cas --core fast' check fuzz prove board 'grade class' \
                       'check --core class/one' 'flatten --core class/one -o flat.v'; do
            bare/bin/comet2 $command 2>&1 | grep -q 'built without Verilator' || echo "$command"
        done
        bare/bin/comet2 run echo.cas <<<typed)");
    CHECK(run.output == "typed\n");
}

TEST_CASE("a program that was copied without its files says which it misses") {
    const Desk here;
    const Finished run = here.bash(R"(mkdir -p bare/bin; cp "$1/comet2" bare/bin
        bare/bin/comet2 new lab)");
    CHECK(run.status == 1);
    CHECK_THAT(run.errors,
               Contains("cannot read ") && Contains("bare/share/comet2/tools/course/starter"));
    CHECK_FALSE(here.has("lab"));
}

#if COMET2_HAVE_CORES

TEST_CASE("a temporary folder that is not there is named") {
    const Desk here;
    const Finished run = here.bash("comet2 new lab; TMPDIR=gone comet2 check --core lab");
    CHECK(run.status == 1);
    CHECK_THAT(run.errors, Contains("cannot make a folder in gone: No such file"));
}

TEST_CASE("make sim takes awkward names, and lets ARGS overrule its own options") {
    const Desk here;
    const auto make_sim = [&](const std::string& variables) {
        return here.bash(R"(
            mkdir -p build; ln -sf "$1/comet2" build; ln -sf "$source"/{make,examples} .
            cp echo.cas "$name.cas"; cp spin.cas 'a b.cas'; echo typed >"$name.txt"
            make -f "$source/Makefile" -o all sim )" +
                         variables);
    };
    CHECK(make_sim(R"(PROG="$name.cas" INPUT="$name.txt" CORE=fast WAVE=vcd)").output == "typed\n");
    CHECK(here.has("build/" + awkward + ".vcd"));
    CHECK_THAT(make_sim("ARGS='--set GR1=6 --print GR0'").errors, Contains("(720)"));
    CHECK_THAT(make_sim(R"(PROG='"a b.cas" examples/multiply.cas' ARGS='--max-steps 9')").errors,
               Contains("a b.cas:3: error: still running after 9 instructions"));

    CHECK_THAT(make_sim(R"(PROG="no $name")").errors, Contains("cannot read no " + awkward));
    CHECK_THAT(make_sim(R"(CORE="$name")").errors, Contains("no file or folder '" + awkward));
    CHECK_THAT(make_sim(R"(WAVE="$name")").errors, Contains(".fst or .vcd"));
    CHECK_THAT(make_sim(R"(ARGS='$(shell touch ran)')").errors, Contains("cannot read $(shell"));
    CHECK_THAT(make_sim(R"(ARGS="--set 'GR1")").errors, Contains("a quote is not closed"));
    CHECK(here.litter().empty());
}

TEST_CASE("the command after a disagreement repeats it, whatever the names") {
    const Desk here;
    const Finished run = here.bash(R"sh(
        comet2 new "$name" 2>/dev/null; cp echo.cas "$name.cas"
        comet2 sim --core "$name" -- "$name.cas" 2>first
        eval "$(sed -n 's/^  again://p' first)")sh");
    CHECK(run.status == 4);
    CHECK(run.errors == here.read("first"));
    CHECK(here.has(awkward + ".gtkw"));
    CHECK(here.litter().empty());
}

TEST_CASE("the command after a disagreement brings the program's input with it") {
    const Desk here;
    here.write("compare.cas", "P START\n IN B,N\n LD GR1,N\n SUBA GR1,=3\n JNZ Q\n"
                              " LAD GR1,#8000\n CPA GR1,=1\nQ RET\nB DS 256\nN DS 1\n END\n");
    here.write("compare.in", "the user's own\n");
    const Finished run = here.bash(R"sh(
        echo abc | comet2 sim compare.cas --core "$source/tests/cores/prefetch" \
            --plusarg bug=CPA_SUBTRACTS 2>first
        eval "$(sed -n 's/^  again://p' first)")sh");
    CHECK(run.status == 4);
    CHECK_THAT(here.read("first"), Contains("< compare-2.in\n"));
    CHECK(here.read("first").ends_with(run.errors));
    CHECK(here.read("compare.in") == "the user's own\n");
}

TEST_CASE("a check in which every test is skipped does not pass") {
    const Desk here;
    const Finished run = here.bash(R"(comet2 new lab; sed -i /svc_/d lab/my_core.v
        comet2 check --core lab --stage svc --report out.json)");
    CHECK(run.status == 1);
    CHECK_THAT(run.errors, Contains("no test was run"));
    CHECK_THAT(here.read("out.json"), Contains(R"("result": "skipped")"));
}

TEST_CASE("flatten never replaces a file of the core") {
    const Desk here;
    here.comet2({"new", "lab"});
    const std::string file = "lab/" + awkward + ".v";
    fs::rename(here.path() / "lab/my_core.v", here.path() / file);
    const std::string before = here.read(file);
    CHECK(here.bash(R"(comet2 flatten --core lab -o "lab/$name.v")").status == 2);
    CHECK(here.bash(R"(comet2 flatten --core "lab/$name.v" -o "lab/$name.v")").status == 2);
    CHECK(here.read(file) == before);
}

TEST_CASE("Ctrl-C or a closed terminal leaves no half of a file, and no process") {
    const Desk here;
    const std::string signal = GENERATE("INT", "HUP");
    const auto [command, sign_of_life] = GENERATE(table<std::string, std::string>({
        {"sim spin.cas --stop-after 200000 --window 10000000 --wave out.fst", ".comet2-*.tmp"},
        {"check --core fast --junit out.xml", "printed"},
        {"grade class --csv out.csv", "tmp/*/everything.cpp"},
    }));
    CAPTURE(signal, command);
    const Finished run = here.bash("mkdir -p class/one; env --default-signal comet2 " + command +
                                   " >printed & await '" + sign_of_life + "'; kill -" + signal +
                                   " $!; wait $!; echo $? out.*");
    CHECK(run.output == "3 out.*\n");
    CHECK(here.litter().empty());
}

TEST_CASE("two runs that write the same files at once leave whole ones") {
    const Desk here;
    const Finished run = here.bash(R"(set -e
        simulate() { comet2 sim spin.cas --stop-after 200 --wave out.vcd --html out.html; }
        simulate; md5sum out.* >sums
        simulate & simulate; wait $!; md5sum --check sums)");
    CHECK(run.status == 0);
    CHECK(here.litter().empty());
}

TEST_CASE("a full disk gives no cut-off waveform, spoilt cache or mark of zero", "[may-skip]") {
    if (Desk().bash("unshare -rm mount -t tmpfs none tmp").status != 0) {
        test::skip("this system does not let a user mount a small disk");
    }
    const Desk here;
    // Each disk has room for the beginning of the work, but not for its end.
    here.write("script", R"sh(
        mount -t tmpfs none tmp
        comet2 sim spin.cas --stop-after 300 --wave whole.fst
        mount -o remount,size=$(($(stat -c %s whole.fst) - 4096)) tmp
        comet2 sim spin.cas --stop-after 300 --wave tmp/out.fst; echo sim $? $(ls -A tmp)

        comet2 new class/one
        mount -o remount,size=16k tmp
        comet2 flatten --core class/one -o flat.v; echo flatten $? $(ls -A tmp)
        TMPDIR=$PWD comet2 flatten --core class/one -o flat.v >/dev/null; echo with room $?

        # This disk fills once grade has built its own core, and before it builds the student's.
        mount -o remount,size=16m tmp
        sed -i s/my_core/student/ class/one/my_core.v
        comet2 grade class --stage load-store --timeout 600 --csv marks.csv &
        until grep -qs "module student" tmp/*/design.sv; do kill -0 $! || exit; sleep 0.02; done
        head -c 14M /dev/zero >tmp/filler; wait $!; echo grade $? marks.*)sh");
    const Finished run = here.bash("unshare -rm bash script");
    CAPTURE(run.errors);
    CHECK(run.output == "sim 1\nflatten 1\nwith room 0\ngrade 1 marks.*\n");
    CHECK(here.litter().empty());
}

#endif
