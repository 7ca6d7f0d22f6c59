package dev.decant.load.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.decant.destination.DeclaredTypes;
import dev.decant.destination.Fingerprint;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.LoadedInput.Detail;
import dev.decant.destination.Rank;
import dev.decant.destination.TableState;
import dev.decant.error.Place;
import dev.decant.load.plan.Comparison.Dates;
import dev.decant.load.plan.Comparison.Leaving;
import dev.decant.options.CommitOptions.Duplicates;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.options.TypeOptions;
import dev.decant.schema.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inputs are written {@code name=content@time}, with a letter for each row; the records rank in their order. */
class PlannerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a=A@1       | b=B@2             | NEW
            a=A@1       | a=A@2             | SAME
            a=A@1       | b=A@1             | MOVED
            a=A@1       | b=A@2             | DUPLICATE
            a=A@1       | a=A@1 a.gz=A@1    | SAME DUPLICATE
            a=A@1       | a.gz=A@2          | MOVED
            a=A@1       | a=AB@2            | GROWN
            a=A@1       | a=C@3 a.1=AB@2    | NEW GROWN
            a=A@1       | a=AB@2 a.1=AB@2   | GROWN DUPLICATE
            a=A@1       | b=AB@2            | DUPLICATE
            a=AB@1      | a=A@2             | CHANGED
            a=A@1 b=B@2 | a=B@2 b=A@1       | MOVED MOVED
            a=A@1 b=B@2 | a=B@3             | DUPLICATE
            a=A@1       | b=BC@2 c=B@3      | DUPLICATE NEW
            a=A@1       | b=A@1 c=A@1       | MOVED DUPLICATE
            """)
    void eachInputGetsItsState(String loaded, String found, String states) {
        Comparison comparison =
                Comparison.of(ledger(loaded), inventory(found), new Comparison.Terms(Dates.NEVER, false, Leaving.NONE));

        assertThat(comparison.matches().stream().map(match -> match.state().name()))
                .containsExactly(states.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ONCE    |      | a=A@1       | a=A@1 b=B@2       | LOAD b
            ONCE    |      | a=A@1       | a=AB@2            | EXTEND a after A
            ONCE    | SKIP | a=A@1       | b=AB@2            | rename a to b, EXTEND b after A
            ONCE    | SKIP | a=A@1       | a=A@1 b=AB@2      | LOAD b after A
            ONCE    | LOAD | a=A@1       | b=AB@2            | LOAD b
            APPEND  |      | a=A@1       | a=B@2             | LOAD a
            SYNC    |      | a=A@1       | a=B@2             | delete a, LOAD a
            SYNC    |      | a=A@1 b=B@2 | a=B@2             | delete a, rename b to a
            SYNC    |      | a=A@1       | a=B@2 b=A@3       | delete a, LOAD a, LOAD b
            MERGE   |      | a=A@1       | b=A@2             | LOAD b
            MERGE   | LOAD | a=A@1       | a=A@1 b=A@2       | LOAD b
            MERGE   |      | a=A@1       | a=A@1 b=AB@2      | LOAD b
            MERGE   |      | a=A@1 b=B@2 | a=C@3 b=B@2       | REVISE a, REPLAY b
            MERGE   |      | a=A@1 b=B@2 | a=C@3             | REVISE a, only adds below b
            REPLACE |      | a=A@1       | b=A@1             | rename a to b
            REPLACE |      | a=A@1 b=B@2 | a=A@1             | truncate, REVISE a
            """)
    void eachModeMakesItsPlan(Mode mode, Duplicates duplicates, String loaded, String found, String steps) {
        LoadPlan plan = planner(mode, duplicates, loaded).plan(inventory(found));

        List<String> told = new ArrayList<>(plan.startsAnew() ? List.of("truncate") : List.of());
        plan.deleted().forEach(record -> told.add("delete " + record.name()));
        plan.renames()
                .forEach(rename -> told.add(
                        "rename " + rename.input().name() + " to " + rename.to().name()));
        plan.reads()
                .forEach(read -> told.add(read.purpose() + " " + read.input().name()
                        + (read.from().bytes() > 0 ? " after " + read.from().hash() : "")));
        plan.outranking().forEach(record -> told.add("only adds below " + record.name()));
        assertThat(String.join(", ", told)).isEqualTo(steps);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ONCE    | a=B@2       | has changed
            ONCE    | b=A@2       | holds the same as a
            MERGE   | a=A@1 b=A@2 | holds the same as a
            APPEND  | b=AB@2      | begins with all of a
            SYNC    | a=@2        | empty now
            REPLACE | a=A@1 b=A@2 | holds the same as a
            """)
    void whatIsOpenStopsTheRun(Mode mode, String found, String reason) {
        assertThatThrownBy(() -> planner(mode, null, "a=A@1").plan(inventory(found)))
                .hasMessageContaining(reason);
    }

    @Test
    void numbersInNamesGoByTheirValue() {
        assertThat(Stream.of("p10", "q1", "p9", "p09", "p", "p9a").sorted(NameOrder::compare))
                .containsExactly("p", "p09", "p9", "p9a", "p10", "q1");
    }

    private static Planner planner(Mode mode, Duplicates duplicates, String loaded) {
        PlanOptions options = new PlanOptions(
                Place.of("t"),
                new ModeRules(mode),
                true,
                false,
                false,
                duplicates,
                Dates.NEVER,
                false,
                false,
                SqlProperties.NONE,
                "",
                false,
                () -> false,
                false,
                Set.of(),
                new DeclaredTypes(new TypeOptions(), List.of()),
                9);
        Settings settings = new Settings(Map.of(Settings.READING, ""));
        Ledger ledger = new Ledger(ledger(loaded), Map.of(), settings.hashes(), Schema.EMPTY);
        return new Planner(options, settings, new TableState(true, 1, Schema.EMPTY, ledger, false));
    }

    private static List<LoadedInput> ledger(String inputs) {
        List<LoadedInput> records = new ArrayList<>();
        for (FoundInput input : inventory(inputs).inputs()) {
            long rows = input.content().bytes();
            records.add(new LoadedInput(
                            input.place(),
                            Map.of(),
                            input.content().hash(),
                            rows,
                            "",
                            rows,
                            0,
                            1,
                            Instant.EPOCH,
                            LoadedInput.Standing.CURRENT,
                            Map.of())
                    .with(Detail.MODIFIED, input.modified())
                    .with(Detail.RANK, new Rank("", 1, records.size() + 1).toString()));
        }
        return records;
    }

    private static Inventory inventory(String inputs) {
        List<FoundInput> found = new ArrayList<>();
        for (String input : inputs.split(" ", -1)) {
            String[] parts = input.split("[=@]", -1);
            String rows = parts[1];
            List<FoundInput.Start> starts = IntStream.range(1, rows.length())
                    .mapToObj(length -> new FoundInput.Start(new Fingerprint(rows.substring(0, length), length), true))
                    .toList();
            found.add(FoundInput.of(
                            Place.of(parts[0]),
                            Map.of(),
                            new Fingerprint(rows, rows.length()),
                            "",
                            parts[2] + "000000",
                            false)
                    .withStarts(starts)
                    .staged(!rows.isEmpty()));
        }
        return new Inventory(found, Set.of(), List.of());
    }
}
