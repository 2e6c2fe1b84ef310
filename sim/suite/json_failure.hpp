// The parts that every JSON report on a core has.
#pragma once

#include "sim/suite/blame.hpp"

#include <nlohmann/json.hpp>

namespace comet2::check {

using Json = nlohmann::ordered_json;

/// With an empty list of `failures`.
Json report_head(const Harness& harness, const char* result);

Json json_of(const Failure& failure, const Harness& harness);

/// The whole file. A core's name and its messages need not be UTF-8.
std::string json_text(const Json& json);

} // namespace comet2::check
