// Printed solutions. The first byte picks the conditions.
#include "conditions/catalogue.h"
#include "fuzz/exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace retroproof;
    if (size == 0) return 0;
    const auto& conditions = sample_conditions();
    const std::size_t pick = data[0] % (conditions.size() + 1);
    const StatedProblem problem{.rules =
                                    pick < conditions.size() ? Rules({conditions[pick]}) : Rules()};
    try {
        const SolutionText solution{decode(fuzzing::text_of(data + 1, size - 1))};
        read_printed(solution, Language::english, {true, true, true});
        const Problem terms = terms_of(problem);
        const PrintedLine printed = read_printed(problem, solution);
        const Replay played = replay(terms, printed);
        write_replay(terms, printed, played, Language::english);
        // What the program prints, it must read as the same game.
        if (played.valid == true) {
            const SolutionText text{write_game(problem.rules, std::get<Game>(played.line))};
            const Replay again = replay(terms, read_printed(problem, text));
            if (again.valid != true || again.reached != played.reached) std::abort();
        }
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
