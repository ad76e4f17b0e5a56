#include "bench/against_popeye/popeye_lines.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "notation/fairy_pieces.h"
#include "notation/text.h"

namespace retroproof::bench {
namespace {

// Does to a board what Popeye has printed, and knows no rule.
class PrintedMove {
public:
    PrintedMove(std::string_view text, Letters letters, Position& board)
        : rest_(text), letters_(letters), board_(board) {
        // A rebirth or a promotion may come first.
        const Square king_square = board_.royals(board_.to_move).first();
        while (rest_.starts_with('[')) do
                read_effect();
            while (!take("]"));
        read_move();
        if (text.find("]0-0") != std::string_view::npos) from = king_square;
        while (!rest_.empty()) read_effect();
        board_.to_move = opposite(board_.to_move);
    }
    Square from = no_square;
    Square to = no_square;

private:
    bool take(std::string_view sign) {
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }
    bool at_square() const { return rest_.size() > 1 && is_lower(rest_[0]) && is_digit(rest_[1]); }
    Square square() {
        const Square read = at_square() ? square_at(rest_[0] - 'a', rest_[1] - '1') : no_square;
        if (read == no_square) throw std::runtime_error("cannot read " + std::string(rest_));
        rest_.remove_prefix(2);
        return read;
    }
    // Such as wrS, where each part may be missing and is then as in `like`.
    Unit unit(Unit like) {
        if (!at_square() && take("w")) like.colours = 1;
        if (!at_square() && take("b")) like.colours = 2;
        if (take("n")) like.colours = 3;
        const bool royal = take("r");
        while (!at_square() && (take("u") || take("f"))) {
        }  // marks that no board shows
        const unsigned kinds = letters_.take(rest_);
        if (kinds == 0) return like;
        like.kind = Kind(std::countr_zero(kinds));
        like.royal = royal || like.kind == king;
        return like;
    }

    void exchange_roles() {
        const Position former = board_;
        from = to = former.royals(white).first();
        board_.clear(Squares::all());
        for (const Square square : former.occupied())
            board_.put(Square(square ^ 63), former.at(square).recoloured());
    }

    void read_move() {
        const int rank = own_rank(board_.to_move, 0);
        if (take("RoleExchange")) return exchange_roles();
        if (take("0-0")) {
            const Move move{square_at(4, rank), square_at(take("-0") ? 0 : 7, rank), no_kind,
                            Move::castling};
            from = move.from;
            to = mover_ = move.arrival();
            subject_ = move.rook_arrival();
            board_.shift(move.from, to);
            return board_.shift(move.to, move.rook_arrival());
        }
        unit({});
        from = square();
        if (take("<->")) {
            unit({});
            const Unit partner = board_.at(to = mover_ = subject_ = square());
            board_.shift(from, to);
            return board_.put(from, partner);
        }
        // Mars Circe names the square from which it captures, and en passant the victim's.
        for (to = from; take("-") || take("*");) {
            const bool captures = rest_.data()[-1] == '*';
            if (to = square(); captures && to != from) board_.clear(to);
        }
        board_.shift(from, mover_ = subject_ = to);
    }

    void read_effect() {
        if (take("ep.")) {
            const bool is_far = Squares::rank(board_.to_move, 6).contains(to) &&
                                board_.kind_at(behind(board_.to_move, to)) != pawn;
            const Square near = behind(board_.to_move, to);
            board_.clear(is_far ? behind(board_.to_move, near) : near);
        } else if (take("=")) {
            const Unit former = board_.at(subject_);
            Unit changed = unit(former);
            changed.royal |= former.royal;
            board_.replace(subject_, changed);
            // A captor's own change is printed in the bracket of a king's change of form.
            if (former.royal) subject_ = mover_;
        } else if (rest_.starts_with('[') && rest_.find("->v") < rest_.find(']')) {
            skip_hidden();
        } else if (take("[+")) {
            const Unit reborn = unit({});
            board_.replace(subject_ = square(), reborn);
        } else if (take("[-")) {
            unit({});
            board_.clear(square());
        } else if (take("[")) {
            read_bracket();
        } else {
            if (take("]"))
                subject_ = mover_;
            else
                rest_.remove_prefix(1);  // Alice's boards show in the next moves
        }
    }

    // A unit has gone beneath another: a victim, or else the mover.
    void skip_hidden() {
        if (!rest_.starts_with("[+")) board_.clear(mover_);
        rest_.remove_prefix(rest_.find(']'));
    }

    void read_bracket() {
        if (rest_.starts_with('=')) return;
        unit({});
        subject_ = square();
        if (!take("->")) return;
        Unit moved = unit(board_.at(subject_));
        moved.royal = board_.at(subject_).royal;
        board_.clear(subject_);
        const bool is_mover = subject_ == mover_;
        board_.replace(subject_ = square(), moved);
        if (is_mover) mover_ = subject_;
    }

    std::string_view rest_;
    Letters letters_;
    Position& board_;
    Square mover_ = no_square;
    Square subject_ = no_square;  // of the next "="
};

// The moves of a printed line, each with its signs.
std::vector<std::string> moves_in(std::string_view line) {
    std::vector<std::string> moves;
    for (std::string_view word : split(line, ' ')) {
        if (word.size() > 1 && is_digit(word[0]) && word[1] == '.') word.remove_prefix(2);
        if (word.size() > 2 && !word.starts_with("ep."))
            moves.emplace_back(word);
        else if (!moves.empty())
            moves.back() += word;
    }
    return moves;
}

// A line that cannot be read is none of ours.
Key key_of_line(std::string_view line, const Rules& rules, Position board) try {
    Key key;
    for (std::string& text : moves_in(line)) {
        const bool checks = text.ends_with('+');
        const PrintedMove move(text, {Language::english, &rules.walks()}, board);
        key = extended(rules, key, move.from, move.to, board, checks);
    }
    return key;
} catch (const std::runtime_error&) {
    return {std::hash<std::string_view>()(line)};
}

}  // namespace

// Popeye does not print that a captor is lost under Anticirce, so later moves must show it.
Key extended(const Rules& rules, const Key& line, Square from, Square to, const Position& board,
             bool checks) {
    const auto loses_captors = [](const Condition& one) {
        return one.row().name() == "AntiCirce" && one.has("Relaxed");
    };
    Position plain = board;
    plain.transfer(plain.mirrored());
    if (std::ranges::any_of(rules.conditions(), loses_captors)) plain.clear(Squares::all());
    return plain.board_key(line.low ^ scrambled(from << 9 | to << 1 | int(checks)));
}

std::optional<Lines> popeye_lines(const std::string& popeye, const std::string& problem,
                                  const Rules& rules, const Position& start, int plies) {
    const std::string file =
        std::filesystem::temp_directory_path() / fmt::format("against-popeye-{}", getpid());
    const char* side = start.to_move == white ? "white" : "black";
    std::ofstream(file) << fmt::format(
        "BeginProblem\nOption NoBoard\n{}\nSStipulation {} {}\nEndProblem\n", problem, side,
        plies == 2 ? "2hh[~]" : "1h[2hh[~]]h");
    const int status = std::system(  // NOLINT(concurrency-mt-unsafe)
        fmt::format("exec timeout 10 '{0}' -maxmem 1M '{1}' >'{1}.out' 2>&1", popeye, file)
            .c_str());
    std::optional<Lines> lines = Lines();
    std::ifstream out(file + ".out");
    for (std::string line; status == 0 && lines && std::getline(out, line);) {
        // The reading of Mars Circe states this difference.
        if (line.find("]0-0") != std::string::npos &&
            std::ranges::any_of(rules.conditions(), [](const Condition& one) {
                return one.row().name() == "MarsCirce";
            }))
            continue;
        if (line.starts_with("  1."))
            lines->emplace(key_of_line(line, rules, start), line);
        else if (!line.empty() && !line.starts_with("Popeye") && !line.starts_with("solution fin"))
            lines.reset();
    }
    std::filesystem::remove(file);
    std::filesystem::remove(file + ".out");
    return status == 0 ? lines : std::nullopt;
}

}  // namespace retroproof::bench
