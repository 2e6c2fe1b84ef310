// Turns plain data into bytes for another process of the same build, and back.
#pragma once

#include "sim/hdl/vpi/protocol.hpp"

#include <map>
#include <vector>

namespace comet2::sim::vpi {

/// Goes through fields in one order, to write them or to read them. For each struct that cannot be
/// copied as bytes, a function `walk_fields(FieldWalk&, Struct&)` names them.
class FieldWalk {
public:
    template <typename Data>
    static std::string pack(Data data) {
        FieldWalk walk;
        walk(data);
        return walk.written_;
    }

    template <typename Data>
    static Data unpack(std::string_view bytes) {
        FieldWalk walk;
        walk.is_reading_ = true;
        walk.unread_ = bytes;
        Data data;
        walk(data);
        return data;
    }

    template <typename... Fields>
    void operator()(Fields&... fields) {
        (visit(fields), ...);
    }

private:
    template <typename Field>
    void visit(Field& field) {
        if constexpr (requires { field.resize(0); }) {
            std::size_t size = field.size();
            visit(size);
            field.resize(size);
            for (auto& element : field) {
                visit(element);
            }
        } else if constexpr (!std::is_trivially_copyable_v<Field>) {
            walk_fields(*this, field);
        } else if (is_reading_) {
            field = take<Field>(unread_);
        } else {
            append(written_, field);
        }
    }

    template <typename Key, typename Value>
    void visit(std::pair<Key, Value>& pair) {
        (*this)(pair.first, pair.second);
    }

    template <typename Key, typename Value>
    void visit(std::map<Key, Value>& map) {
        std::vector<std::pair<Key, Value>> pairs(map.begin(), map.end());
        visit(pairs);
        map = {pairs.begin(), pairs.end()};
    }

    bool is_reading_ = false;
    std::string_view unread_;
    std::string written_;
};

} // namespace comet2::sim::vpi
