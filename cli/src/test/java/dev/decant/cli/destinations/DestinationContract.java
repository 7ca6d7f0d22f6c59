package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.decant.cli.Decant;
import dev.decant.duckdb.DuckDb;
import dev.decant.options.CommitOptions.Mode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds wherever a table lives. A subclass supplies the destination, a way to read it, and its faults. */
abstract class DestinationContract extends SequencesContract {
    /** Sets a fault up. */
    @FunctionalInterface
    interface Fault {
        /** Strikes at this step of the next run, counted from 1. The result disarms it, and says whether it struck. */
        BooleanSupplier at(int step);
    }

    Map<String, Fault> faults() {
        return Map.of();
    }

    @Test
    void listsArriveAndGainMembers() throws IOException {
        decant().write("a.jsonl", "{\"id\":1,\"items\":[{\"sku\":\"a}\"}]}");
        decant().write("b.jsonl", "{\"id\":2,\"items\":[{\"sku\":\"b\"},{\"sku\":\"c\",\"n\":2}]}");
        run("t", "a.jsonl").succeeded();
        run("t", "b.jsonl", "--checks", "unique=items", "--checks", "not-null=items")
                .succeeded();

        assertThat(rows("t", "id", "items::JSON->>'$[0].sku'", "items::JSON->>'$[1].n'"))
                .containsExactly("1,a},NULL", "2,b,2");
    }

    @Test
    void verifyReadsTheTableBack() {
        String row =
                "{\"id\":%d,\"at\":\"2024-01-01T10:00:00.5Z\",\"price\":%s,\"name\":%s,\"tags\":[\"a\"],\"odd\":[1,{\"b\":1,\"a\":2}]}\n";
        decant().write("a.jsonl", row.formatted(1, "0.1", "\"\"") + row.formatted(2, "2.5", "null"));
        run("t", "a.jsonl").succeeded();
        decant().run("verify", "t", "a.jsonl", "--to", to()).succeeded();
        decant().write("a.jsonl", row.formatted(1, "0.1", "\"\"") + row.formatted(2, "2.6", "null"));
        decant().run("verify", "t", "a.jsonl", "--to", to()).failed(1, "1 missing, 1 extra");
    }

    @Test
    void aRerunAddsNothing() throws IOException {
        load("a\n1\n2\n").succeeded();
        run("t", "1.csv").succeeded();
        assertThat(rows("t", "a")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @EnumSource(Mode.class)
    void aRandomHistoryLeavesThePredictedTable(Mode mode) throws IOException {
        if (honours(mode)) {
            assertThat(new RandomHistory(this, mode, 0, false).run(7)).isPositive();
        } else {
            load("id\n1\n", "--mode", mode.toString(), "--key", "id").failed(2, mode.toString());
        }
    }

    @Test
    void columnsAreAddedFilledAndWidened() throws IOException {
        load("n,late,day\n1,NA,2024-01-01\n").succeeded();
        load("day,extra,n,late\n2024-01-02 03:04:05,x,1.5,7\n").succeeded();
        load("n\n3\n").succeeded();
        assertThat(rows("t", "n::double", "late", "day::timestamp", "extra"))
                .containsExactly(
                        "1.0," + (editsRows() ? "NULL" : "NA") + ",2024-01-01 00:00:00,NULL",
                        "1.5,7,2024-01-02 03:04:05,x",
                        "3.0,NULL,NULL,NULL");
    }

    @Test
    void aColumnTurnsIntoTextOnlyWhenAsked() throws IOException {
        load("zip\n94107\n").succeeded();
        load("zip\n01220\n").failed(1, "--rebuild");
        assertThat(rows("t", "zip")).containsExactly("94107");

        load("zip\n01067\n", "--types", "zip=text").succeeded();
        load("zip\n02000\n").succeeded();
        assertThat(rows("t", "zip")).containsExactly("01067", "02000", "94107");
    }

    @Test
    void aWideningRoundsNoStoredValue() throws IOException {
        load("n\n9007199254740993\n").succeeded();
        load("n\n1e-30\n").failed(1);
        assertThat(rows("t", "n")).containsExactly("9007199254740993");
    }

    @Test
    void aFailedReplacementKeepsTheOldRows() throws IOException {
        load("a\n1\n", "--mode", "replace").succeeded();
        load("a,b\n2,x\n2,\n", "--mode", "replace", "--checks", "unique=a").failed(1, "unique");
        assertThat(rows("t", "a")).containsExactly("1");
    }

    @Test
    void checksSeeTheStoredRowsToo() throws IOException {
        load("a,s\n1,\"x\ny\"\n").succeeded();
        load("a\n1\n", "--checks", "unique=a").failed(1, "unique");
        load("a\n2\n", "--checks", "unique=a").succeeded();
        assertThat(rows("t", "a")).containsExactly("1", "2");
    }

    @Test
    void eachKindOfCheckHoldsOrFails() throws IOException {
        load("id,Zip Code,n,doc\n1,a,5,\n2,,6,\n").succeeded();
        String[] sound = {"--checks=unique=Zip Code", "--checks=not-null=id,n", "--checks=that=N BETWEEN 5 AND 7"};
        load("id,Zip Code,n\n3,,7\n", sound).succeeded();

        load("id,Zip Code,n\n4,a,7\n", sound).failed(1, "unique=Zip Code fails for 2 rows");
        load("id,n\n4,\n", sound).failed(1, "not-null=id,n fails for 1 row");
        load("id,n\n44,8\n", sound).failed(1, "fails for 1 row", "44");
        assertThat(rows("t", "id")).containsExactly("1", "2", "3");
    }

    @Test
    void rejectsLandOnceWithTheirRows() throws IOException {
        load("a,b\n1,2\n3,4,5\n6,7\n", "--max-rejects", "1").succeeded();
        run("t", "1.csv", "--max-rejects", "1").succeeded();
        assertThat(rows("t", "a")).containsExactly("1", "6");
        assertThat(rows("t__rejects", "input", "line", "raw")).containsExactly("1.csv,3,3,4,5");
    }

    /** For destinations at which others may delete the rows of {@code t}. */
    final void assertLoadedAgainAfter(Executable emptying) throws IOException {
        load("a,b\n1,2\n3,4,5\n", "--max-rejects", "1").succeeded();
        Assertions.assertDoesNotThrow(emptying);

        assertThat(run("t", "1.csv", "--max-rejects", "1").succeeded().err()).contains("as loaded");
        assertThat(run("t", "1.csv", "--max-rejects", "1").succeeded().err()).isEmpty();
        assertThat(rows("t", "a")).containsExactly("1");
        assertThat(rows("t__rejects", "line")).containsExactly("3");
    }

    @Test
    void hostileNamesStayNames() throws IOException {
        String header =
                "\"a\"\"); DROP TABLE x; --\",select,`b`?,año," + "w".repeat(70) + "1," + "w".repeat(70) + "2,xmin\n";
        decant().write("in/1'; --.csv", header + "1,2,3,4,5,6,7\n");
        run("select", "in", "--mode", "sync").succeeded();
        decant().write("in/1'; --.csv", header + "8,7,6,5,4,3,2\n");
        run("select", "in", "--mode", "sync").succeeded();
        try (DuckDb duck = DuckDb.open()) {
            assertThat(duck.list(
                            "SELECT concat_ws(',', *COLUMNS(*)) FROM " + stored("select"), row -> row.getString(1)))
                    .containsExactly("8,7,6,5,4,3,2,in/1'; --.csv");
        }
        run("t\"; DROP TABLE x", "in").failed(2, "cannot name a table");
    }

    @Test
    void everyTypeKeepsItsEdgeValues() throws IOException {
        String edges = """
                (SELECT * FROM (VALUES
                (true, 9223372036854775807, 'nan'::DOUBLE, 99999999999999999999999999999.999999999::DECIMAL(38,9),
                  -1234.5::DECIMAL(9,1), DATE '0001-01-01', TIMESTAMP '9999-12-31 23:59:59.999999',
                  TIMESTAMPTZ '1969-12-31 23:59:59.000001+00', e'`a''\\n"😀\\\\N', '{"b":[1,null],"a":1.5}'::JSON),
                (false, -9223372036854775807 - 1, 5e-324, -0.000000001, 0, DATE '9999-12-31', TIMESTAMP '0001-01-01',
                  TIMESTAMPTZ '0001-01-01 00:00:00+00', '', '"x"'),
                (true, 0, 1.7976931348623157e308, 10000, 10000, DATE '2000-01-01', NULL, NULL, repeat('é', 200000), '[]'),
                (NULL, NULL, '-inf'::DOUBLE, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                ) v(b, i, f, wide, n, d, dt, ts, s, j))""";
        decant().output("sql", "FROM " + edges, "--out", "edges.parquet");
        run("t", "edges.parquet", "--checks", "unique=i", "--checks", "that=t IS NOT NULL")
                .succeeded();
        String select = "SELECT CAST((b::boolean, i::bigint, f::double, wide::decimal(38,9), n::decimal(9,1), d::date,"
                + " dt::timestamp, ts::timestamptz, s::text, j::text) AS text) FROM ";
        try (DuckDb duck = DuckDb.open()) {
            assertThat(duck.list(select + stored("t"), row -> row.getString(1)))
                    .containsExactlyInAnyOrderElementsOf(duck.list(select + edges, row -> row.getString(1)));
        }
    }

    @Test
    void twoWritersAtOnceLoadEachInputOnce() throws IOException {
        for (int round = 0; round < 2; round++) {
            decant().write("in/" + round + ".csv", "a\n" + round + "\n");
            CompletableFuture<Decant.Result> other = CompletableFuture.supplyAsync(() -> loadBy(decant(), "t", "in"));
            loadBy(decant(), "t", "in").succeeded();
            other.join().succeeded();
        }
        assertThat(rows("t", "a")).containsExactly("0", "1");
    }

    @Test
    void twoPipesAtOnceBothLand() throws IOException {
        CompletableFuture<Decant.Result> other =
                CompletableFuture.supplyAsync(() -> loadBy(decant().withStdin("a\n1\n"), "t", "-"));
        loadBy(decant().withStdin("a\n2\n"), "t", "-").succeeded();
        other.join().succeeded();
        assertThat(rows("t", "a")).containsExactly("1", "2");
    }

    @Test
    void aModelReadsTheWarehouseAndLandsHere() throws IOException {
        for (String value : List.of("1", "2")) {
            decant().withStdin("a\n" + value + "\n").load("base", "-").succeeded();
            loadBy(decant(), "total", "--sql", "SELECT sum(a)::bigint AS a FROM base")
                    .succeeded();
        }
        assertThat(rows("total", "a")).containsExactly("3");
    }

    @TestFactory
    Stream<DynamicTest> aFaultAtAnyStepLosesAndDoublesNothing() {
        return new TreeMap<>(faults())
                .entrySet().stream()
                        .map(fault -> DynamicTest.dynamicTest(
                                fault.getKey(), () -> failEachStep(fault.getKey(), fault.getValue())));
    }

    private void failEachStep(String table, Fault fault) throws IOException {
        List<String> expected = new ArrayList<>();
        boolean struck = true;
        for (int step = 0; struck; step++) {
            decant().write(table + "/" + step + ".csv", "a\n" + step + "\n");
            expected.add(Integer.toString(step));
            BooleanSupplier disarm = step == 0 ? () -> true : fault.at(step);
            Decant.Result result = run(table, table);
            struck = disarm.getAsBoolean();
            if (result.exitCode() == 0) {
                assertThat(rows(table, "a")).as("after step %d", step).containsExactlyInAnyOrderElementsOf(expected);
            } else {
                result.failed(4);
            }
            run(table, table).succeeded();
        }
        assertThat(rows(table, "a")).hasSizeGreaterThan(2).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void aMergeLeavesOneRowOfEachKeyThatItBrings() throws IOException {
        assumeTrue(honours(Mode.MERGE));
        load("id,v\n1,a\n1,b\n2,c\n2,d\n").succeeded();
        load("id,v\n1,e\n", "--mode", "merge", "--key", "id").succeeded();
        assertThat(rows("t", "id", "v")).containsExactly("1,e", "2,c", "2,d");
    }

    @Test
    void aMergeMayRejectAllItsRows() throws IOException {
        assumeTrue(honours(Mode.MERGE));
        for (String id : List.of("1", "0")) {
            decant().write(id + ".csv", "id\n" + id + "\n");
            run(
                            "t",
                            "*.csv",
                            "--mode",
                            "merge",
                            "--key",
                            "id",
                            "--max-rejects",
                            "1",
                            "--sql",
                            "SELECT nullif(id, 0) AS id FROM input")
                    .succeeded();
        }
        assertThat(decant().rows("SELECT id FROM " + stored("t"))).containsExactly("1");
    }
}
