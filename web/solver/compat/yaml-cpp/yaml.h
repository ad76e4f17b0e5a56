// The part of yaml-cpp that the reader of Olive files uses. The library has no build for
// WebAssembly, so the page parses the text, in web/src/text/yaml.ts.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)
namespace YAML {

// All count from 0, and `pos` counts bytes.
struct Mark {
    int pos = 0, line = 0, column = 0;
};

struct Exception {
    Mark mark;
    std::string msg;
};

class Node {
public:
    enum Type { null, scalar, sequence, map };
    struct Item;
    struct Data;

    Node() = default;
    explicit Node(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    bool IsNull() const;
    bool IsScalar() const;
    bool IsSequence() const;
    bool IsMap() const;
    YAML::Mark Mark() const;
    const std::string& Scalar() const;
    std::size_t size() const;
    const Item* begin() const;
    const Item* end() const;

private:
    std::shared_ptr<const Data> data_;
};

// An item of a list is a node itself, and one of a map has two.
struct Node::Item : Node {
    Node first, second;
};

struct Node::Data {
    Type type = null;
    YAML::Mark mark;
    std::string value;
    std::vector<Item> items;
};

inline bool Node::IsNull() const { return data_->type == null; }
inline bool Node::IsScalar() const { return data_->type == scalar; }
inline bool Node::IsSequence() const { return data_->type == sequence; }
inline bool Node::IsMap() const { return data_->type == map; }
inline Mark Node::Mark() const { return data_->mark; }
inline const std::string& Node::Scalar() const { return data_->value; }
inline std::size_t Node::size() const { return data_->items.size(); }
inline const Node::Item* Node::begin() const { return data_->items.data(); }
inline const Node::Item* Node::end() const { return begin() + size(); }

Node Load(const std::string& text);

}  // namespace YAML
// NOLINTEND(readability-identifier-naming)
