#include "problem/completions.h"

#include "retro/legality/illegality_prover.h"

namespace retroproof {
namespace {

constexpr std::size_t most_boards = 10000;

class Completer {
public:
    Completer(const LegalityQuery& query, const Unknowns& unknown, const Deadline& deadline)
        : query_(query),
          unknown_(unknown),
          deadline_(deadline),
          prover_(query.rules, query.arguments) {}

    Completions run() {
        const Position& known = query_.diagram.board;
        fill(known, unknown_.squares() | (unknown_.colours ? known.occupied() : Squares()));
        found_.are_all = found_.are_all && !has_other_kings_;
        return found_;
    }

private:
    // Calls `visit` with `board` and each unit that may stand on the square.
    template <class Visit>
    void for_each_unit(Position board, Square square, const Visit& visit) {
        const Unit shown = board.at(square);
        board.clear(square);
        for (const Colour side : {white, black}) {
            if (unknown_.squares().contains(square) && !unknown_.units[side].contains(square))
                continue;
            for (int role = pawn; role <= (shown.exists() ? pawn : king) && found_.are_all;
                 ++role) {
                const Kind kind =
                    shown.exists() ? shown.kind : query_.rules.array().standing_for(Kind(role));
                Position fuller = board;
                fuller.put(square, Unit::of(side, kind));
                visit(fuller);
            }
        }
    }

    // Where kings are mortal, a board without one a side may be legal, and is not looked at.
    void pass_over_kings() { has_other_kings_ = !query_.rules.needs_kings(); }

    void fill(const Position& board, Squares open) {
        for (const Colour side : {white, black})
            if ((board.royals(side) - open).size() > 1) return pass_over_kings();
        if (open.empty()) return add(board, ~board.occupied(), 0);
        for_each_unit(board, open.first(),
                      [&](const Position& fuller) { fill(fuller, open - open.first()); });
    }

    void add(const Position& board, Squares free, int added) {
        if (deadline_.passed() || found_.boards.size() == most_boards) found_.are_all = false;
        if (added >= unknown_.least_added) judge(board);
        for (const Square square : added < unknown_.most_added ? free : Squares()) {
            free -= square;
            for_each_unit(board, square,
                          [&](const Position& fuller) { add(fuller, free, added + 1); });
        }
    }

    void judge(const Position& board) {
        if (board.royals(white).size() != 1 || board.royals(black).size() != 1)
            return pass_over_kings();
        const auto is_open = [&](Colour side) {
            return query_.diagram.to_move.value_or(side) == side &&
                   !prover_.rules_out(board.with_turn(side));
        };
        if (is_open(white) || is_open(black))
            found_.boards.push_back(board);
        else
            ++found_.refuted;
    }

    const LegalityQuery& query_;
    const Unknowns& unknown_;
    const Deadline& deadline_;
    IllegalityProver prover_;
    Completions found_;
    bool has_other_kings_ = false;
};

}  // namespace

Completions completions_of(const LegalityQuery& query, const Unknowns& unknown,
                           const Deadline& deadline) {
    LegalityQuery own = query;
    own.rules = query.rules.afresh();
    Completions found = Completer(own, unknown, deadline).run();
    found.are_all = found.are_all && !own.rules.met_undecidable();
    return found;
}

}  // namespace retroproof
