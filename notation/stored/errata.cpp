#include "notation/stored/errata.h"

#include <algorithm>

#include "notation/text.h"

namespace retroproof {
namespace {

// A fault that is mended gets a row here. The first that applies is given.
const std::vector<Erratum>& errata() {
    static const std::vector<Erratum> rows{
        {"0.1.0", {"pgn"}, "it could read a PGN file as another problem"},
        {"0.1.0",
         {"bound-rights"},
         "it let the castling and en-passant fields of a FEN hide cooks"},
        {"0.1.0", {"help-retractor"}, "it counted the keys of a help retractor, not its lines"},
        {"0.1.0", {"parry-selfmate"}, "it took a parry that mates early for a defence"},
        {"0.1.0", {"combination", "AntiCirce"}, "it erred in combinations with Anticirce"},
        {"0.1.0",
         {"combination", "Circe RexInclusive"},
         "it erred in combinations with Circe Rex Inclusive"},
        {"0.1.0", {"combination", "Masand"}, "it erred in combinations with Masand"},
        {"0.1.0", {"combination", "Glasgow"}, "it promoted Glasgow pawns on the last rank too"},
        {"0.1.0", {"combination", "Isardam"}, "it erred in combinations with Isardam"},
        {"0.1.0", {"combination", "MessignyChess"}, "it erred in combinations with Messigny"},
        {"0.1.0",
         {"combination", "Circe Assassin"},
         "it erred in combinations with Circe Assassin"},
        {"0.1.0", {"KobulKings", "Madrasi"}, "it let no royal piece paralyse under Madrasi"},
    };
    return rows;
}

}  // namespace

std::vector<std::string> features_in(std::string_view terms, bool is_pgn) {
    constexpr std::string_view heading = "Conditions: ";
    std::vector<std::string> features;
    if (const std::size_t start = terms.rfind(heading); start != std::string_view::npos)
        for (const auto name : split(split(terms.substr(start + heading.size()), '\n')[0], ','))
            if (name != "none") features.emplace_back(trimmed(name));
    if (features.size() > 1) features.emplace_back("combination");
    const auto says = [&](std::string_view words) {
        return terms.find(words) != std::string_view::npos;
    };
    if (says("in the diagram, from the FEN") && (says("Proof game in") || says("From A to B in")))
        features.emplace_back("bound-rights");
    if (says(", Help retractor")) features.emplace_back("help-retractor");
    if (says("pser-s") || says("paser-s")) features.emplace_back("parry-selfmate");
    if (is_pgn) features.emplace_back("pgn");
    return features;
}

bool named_as_pgn(std::string_view file) { return folded(file).ends_with(".pgn"); }

std::vector<std::string> features_of(const Json& result, std::string_view echo,
                                     std::string_view file) {
    return field<std::vector<std::string>>(result, "features")
        .value_or(features_in(echo, named_as_pgn(file)));
}

const Erratum* erratum_for(std::string_view solver, const std::vector<std::string>& features) {
    const auto is_present = [&](std::string_view start) {
        return std::ranges::any_of(features,
                                   [&](const std::string& one) { return one.starts_with(start); });
    };
    for (const Erratum& row : errata())
        if (std::ranges::all_of(row.features, is_present) &&
            release_of(solver) <= release_of(row.last_release))
            return &row;
    return nullptr;
}

std::vector<std::uint64_t> release_of(std::string_view solver) {
    return mapped(split(solver.substr(0, solver.find('+')), '.'),
                  [](std::string_view part) { return read_number(part).value_or(0); });
}

}  // namespace retroproof
