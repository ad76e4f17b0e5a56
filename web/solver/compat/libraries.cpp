// What the native program gets from compiled libraries, of which WebAssembly has no build.
#if defined(__wasm__)
#include <fmt/format-inl.h>
#include <yaml-cpp/yaml.h>

#include "web/solver/request.h"

template auto fmt::detail::thousands_sep_impl(locale_ref) -> thousands_sep_result<char>;
template auto fmt::detail::decimal_point_impl(locale_ref) -> char;

// The page lists each node after its parts, which it names by their places in the list.
YAML::Node YAML::Load(const std::string& text) {
    using retroproof::Json;
    const Json parsed = Json::parse(retroproof::web::ask_page({{"type", "yaml"}, {"text", text}}));
    const auto mark_of = [](const Json& node) {
        const Json& mark = node.at("mark");
        return Mark{mark.at(0), mark.at(1), mark.at(2)};
    };
    if (parsed.contains("error")) throw Exception{mark_of(parsed), parsed.at("error")};
    std::vector<Node> nodes;
    for (const Json& node : parsed) {
        Node::Data data{node.at("type"), mark_of(node), node.at("value")};
        const std::vector<std::size_t> parts = node.at("parts");
        for (std::size_t at = 0; at < parts.size(); ++at) {
            const Node& part = nodes.at(parts[at]);
            data.items.push_back(
                {part, part, data.type == Node::map ? nodes.at(parts.at(++at)) : part});
        }
        nodes.emplace_back(std::make_shared<Node::Data>(std::move(data)));
    }
    return nodes.back();
}

// The browser has decoded it.
std::string retroproof::to_utf8(std::string_view bytes) { return std::string(bytes); }
#endif
