// The changes that make a twin.
#include "notation/read/annotation.h"
#include "notation/read/raw_problem.h"
#include "notation/text.h"

namespace retroproof {
namespace {

enum class Change : std::uint8_t {
    move,
    exchange,
    add,
    remove,
    substitute,
    stipulation,
    structured,
    condition,
    array,
    rotate,
    mirror,
    shift,
    polish,
    continued
};

struct ChangeWord {
    std::string_view keyword;
    Change change;
};

constexpr auto change_words = std::to_array<ChangeWord>({
    {"Move/Deplacement/Versetze", Change::move},
    {"Exchange/Echange/Tausche", Change::exchange},
    {"Add/Ajoute/Hinzufuegen", Change::add},
    {"Remove/Ote/Entferne", Change::remove},
    {"Substitute/Remplace/Ersetze", Change::substitute},
    {"Stipulation/Enonce/Forderung", Change::stipulation},
    {"SStipulation/SEnonce/SForderung", Change::structured},
    {"Condition//Bedingung", Change::condition},
    {"Array", Change::array},
    {"Rotate/Rotation/Drehung", Change::rotate},
    {"Mirror/Miroir/Spiegelung", Change::mirror},
    {"Shift/Translation/Verschiebung", Change::shift},
    {"PolishType/CouleurEchange/Farbwechsel", Change::polish},
    {"Continued/EnPlus/Ferner", Change::continued},
});

std::array<Square, 2> read_two_squares(Scanner& scanner) {
    const Word first = scanner.expect("a square");
    std::vector<Square> squares = read_squares(first);
    if (squares.size() == 1)
        for (const Square square : read_squares(scanner.expect("a second square")))
            squares.push_back(square);
    if (squares.size() != 2) throw InputError("this change takes two squares", first.place);
    return {squares[0], squares[1]};
}

class BoardChange {
public:
    BoardChange(Scanner& scanner, RawProblem& raw, Position& board, Place place)
        : scanner_(scanner), raw_(raw), board_(board), place_(place) {}

    void make(Change change) {
        switch (change) {
            case Change::move: return move();
            case Change::exchange: return exchange();
            case Change::add: return read_pieces(scanner_, raw_, true);
            case Change::remove: return remove();
            case Change::substitute: return substitute();
            case Change::rotate: return rotate();
            case Change::mirror: return mirror();
            case Change::shift: return shift();
            default: return board_.recolour(Squares::all());
        }
    }

private:
    Square occupied(Square square) const {
        if (!board_.occupied().contains(square))
            throw InputError(place_, "no unit stands on {}", name_of(square));
        return square;
    }

    // The unit keeps its board.
    static void copy(const Position& source, Square from, Position& target, Square to) {
        target.clear(to);
        target.put(to, source.at(from));
        if (source.mirrored().contains(from)) target.transfer(Squares::of(to));
    }

    void move() {
        const auto [from, to] = read_two_squares(scanner_);
        const Position before = board_;
        board_.clear(occupied(from));
        copy(before, from, board_, to);
    }

    void exchange() {
        const auto [one, other] = read_two_squares(scanner_);
        const Position before = board_;
        copy(before, occupied(one), board_, occupied(other));
        copy(before, other, board_, one);
    }

    void remove() {
        do {
            for (const Square square : read_squares(scanner_.expect("a square")))
                board_.clear(occupied(square));
        } while (is_square_list(scanner_.peek().text));
    }

    Kind read_kind() { return raw_.read_kind(scanner_.expect("the letter of a unit")); }

    void substitute() {
        const Kind before = read_kind();
        const Word code = scanner_.expect("the letter of a unit");
        if (raw_.read_kind(code) == unknown_kind || raw_.unknown_place)
            throw InputError("Substitute does not go with unknown units", place_);
        const Letters letters(raw_.language, &raw_.walks);
        for (const Square square : board_.occupied()) {
            const Unit unit = board_.at(square);
            if (letters.of(unit.kind) != letters.of(before)) continue;
            // A hopper keeps what its hurdle does.
            const Kind after = raw_.read_kind(code, unit.kind < first_fairy_kind
                                                        ? Walk::stays
                                                        : raw_.walks.walk(unit.kind).hurdle);
            board_.replace(square, {after, unit.colours, unit.royal || after == king});
        }
    }

    void carry(FunctionRef<Square(int, int)> image) {
        Position carried;
        for (const Square square : board_.occupied()) {
            const Square target = image(file_of(square), rank_of(square));
            if (target == no_square)
                throw InputError(place_, "the unit on {} leaves the board", name_of(square));
            copy(board_, square, carried, target);
        }
        board_ = carried;
    }

    // Anticlockwise.
    void rotate() {
        const Word word = scanner_.expect("an angle");
        const std::uint64_t angle = read_number(word.text).value_or(0);
        if (angle != 90 && angle != 180 && angle != 270)
            throw InputError("the angle must be 90, 180 or 270", word.place);
        for (std::uint64_t turned = 0; turned < angle; turned += 90)
            carry([](int file, int rank) { return square_at(7 - rank, file); });
    }

    void mirror() {
        const Word word = scanner_.expect("a pair of corners");
        const std::string pair = folded(word.text);
        if (pair == "a1<-->h1")
            carry([](int file, int rank) { return square_at(7 - file, rank); });
        else if (pair == "a1<-->a8")
            carry([](int file, int rank) { return square_at(file, 7 - rank); });
        else if (pair == "a1<-->h8")
            carry([](int file, int rank) { return square_at(7 - rank, 7 - file); });
        else if (pair == "a8<-->h1")
            carry([](int across, int up) { return square_at(up, across); });
        else
            throw InputError("a mirror is a1<-->h1, a1<-->a8, a1<-->h8 or a8<-->h1", word.place);
    }

    void shift() {
        const std::array<Square, 2> step = read_two_squares(scanner_);
        carry([&](int file, int rank) {
            return square_at(file + file_of(step[1]) - file_of(step[0]),
                             rank + rank_of(step[1]) - rank_of(step[0]));
        });
    }

    Scanner& scanner_;
    RawProblem& raw_;
    Position& board_;
    Place place_;
};

void change_stipulation(Scanner& scanner, RawProblem& raw) {
    const Stipulation changed = read_stipulation(scanner);
    if (changed.goal != Stipulation::a_to_b) raw.start.reset();
    raw.stipulation = changed;
    if (raw.diagram) raw.diagram->to_move.reset();
}

}  // namespace

Matches match_change(const Word& word, Language language) {
    return Vocabulary(change_words).match(word.text, language);
}

std::optional<std::string> refusal_of_twins(const Label& label, std::size_t count) {
    constexpr std::size_t most_twins = 702;  // a to zz
    constexpr std::size_t most_kibibytes = 8;
    if (count > most_twins) return fmt::format("the limit is {} twins", most_twins);
    if (label.bytes() <= most_kibibytes << 10) return {};
    return fmt::format("the headings that twins repeat pass the limit of {} KiB; use Remark",
                       most_kibibytes);
}

bool read_continued(Scanner& scanner, Language language) {
    const Matches found = match_change(scanner.peek(), language);
    if (!found.unique() || change_words[found.rows.front()].change != Change::continued)
        return false;
    scanner.take();
    return true;
}

void read_change(Scanner& scanner, RawProblem& raw, Keywords keywords) {
    const Word word = scanner.expect("the twin's change");
    const Change change =
        change_words[Vocabulary(change_words).find(word, raw.language, "twinning")].change;
    // What was not read may have been more than its topic, so its fault stays.
    const auto forget = [&](UnreadTerm::Topic topic) {
        for (UnreadTerm& term : raw.unread)
            if (term.topic == topic) term.text.clear();
    };
    if (!raw.earlier.empty() && change != Change::condition && change != Change::array)
        throw InputError(
            "with several diagrams, a twin may change only the conditions or the array",
            word.place);
    switch (change) {
        case Change::continued:
            throw InputError("Continued must come straight after Twin", word.place);
        case Change::stipulation:
            forget(UnreadTerm::stipulation);
            return read_or_keep(scanner, raw, UnreadTerm::stipulation, keywords,
                                [&] { change_stipulation(scanner, raw); });
        case Change::structured: throw InputError("SStipulation is not supported", word.place);
        case Change::array: return raw.set_array(scanner.expect("an array"));
        case Change::condition:
            raw.conditions.clear();
            raw.maximummer_defends = false;
            forget(UnreadTerm::conditions);
            return read_or_keep(scanner, raw, UnreadTerm::conditions, keywords,
                                [&] { read_conditions(scanner, raw, keywords); });
        default:
            if (!raw.diagram) throw InputError("there is no diagram to change", word.place);
            raw.diagram->place = word.place;
            if (raw.units_before_twinning.empty() && !raw.unknown_place)
                raw.units_before_twinning = write_units(raw.diagram->board, raw.walks);
            return BoardChange(scanner, raw, raw.diagram->board, word.place).make(change);
    }
}

}  // namespace retroproof
