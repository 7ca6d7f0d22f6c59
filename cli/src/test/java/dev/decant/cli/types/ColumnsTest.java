package dev.decant.cli.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The columns that rows make, within a run and from one run to the next. */
class ColumnsTest extends CommandTest {
    private int inputs;

    @Test
    void objectsBecomeColumnsWithCleanNames() {
        load(
                "{\"Place\":null,\" Cafe\u0301 Name \":\"x\"}\n{\"Place\":{\"City\":\"a\",\"at\":{\"x\":1}},\"tags\":[1]}\n{\"Place\":{}}");
        assertThat(table()).containsExactly("place_city,place_at_x,caf\u00e9_name,tags", ",,x,", "a,1,,[1]", "\"\",,,");
    }

    @Test
    void namesThatCollideBothSurviveInAnyOrder() {
        assertThat(load("{\"a%b\":1,\"a!b\":2,\"Id\":3,\"id\":4,\"id_2\":5}").err())
                .contains("a_b_2", "id_3");
        load("{\"id_2\":10,\"id\":9,\"Id\":8,\"a!b\":7,\"a%b\":6}");
        assertThat(decant.rows("SELECT a_b, a_b_2, id, id_2, id_3 FROM t ORDER BY 1"))
                .containsExactly("2,1,4,5,3", "7,6,9,10,8");
    }

    @Test
    void optionsMatchEitherSpelling() {
        load("Id,id,Zip Code\nx,1,2\n", "--types", "id=bigint,zip_code=text", "--columns", "Zip Code,Id,id");
        assertThat(types()).containsExactly("zip_code VARCHAR", "id_2 VARCHAR", "id BIGINT");
    }

    @Test
    void aKeyAndAPartitionMeanTheColumnOfTheirOwnSpelling() {
        decant.write("a.csv", "id,Id\n1,2\n1,\n");
        decant.run("load", "k", "a.csv", "--mode=merge", "--key=Id").failed(1, "line 3", "the key Id is null");
        decant.run("load", "t", "a.csv", "--partition=Id").succeeded();
        assertThat(folder.resolve("warehouse/t/id_value=2")).isDirectory();
    }

    @Test
    void spellingsInDifferentInputsAreOneColumn() {
        decant.write("a.csv", "Airport_fee,n\n1,1\n");
        decant.write("b.csv", "airport_fee,n\n1.5,2\n");
        decant.write("c.csv", "AIRPORT FEE,n,late\n");
        decant.output("load", "t", "a.csv", "b.csv", "c.csv");
        assertThat(table()).containsExactly("airport_fee,n,late", "1.0,1,", "1.5,2,");
    }

    @ParameterizedTest
    @CsvSource({"1.5,DOUBLE,7.0", "007,VARCHAR,7", "12345678901234567890,'DECIMAL(38,0)',7"})
    void theLastValueHasItsSay(String last, String type, String first) {
        String rows = "v,padding\n" + ("7," + "x".repeat(200) + "\n").repeat(50_000);
        decant.withStdin(rows + last + ",y\n").output("load", "t", "-");
        assertThat(types()).contains("v " + type);
        assertThat(decant.rows("SELECT v, count(*) FROM t GROUP BY v ORDER BY 2"))
                .containsExactly(last + ",1", first + ",50000");
    }

    @Test
    void anEarlyWrongGuessLosesAndDoublesNothing() {
        String line = "{\"v\":1,\"o\":{\"a\":1},\"padding\":\"" + "x".repeat(200) + "\"}\n";
        load(line.repeat(5000) + "{\"v\":0.5,\"o\":3}\n" + line.repeat(55_000) + "{\"rare\":true}\n");
        assertThat(decant.rows("SELECT count(*), sum(v), count(o) + count(o_a), count(rare) FROM t"))
                .containsExactly("60002,60000.5,60001,1");
    }

    @Test
    void anEmptyColumnTakesItsTypeFromTheFirstRunThatFillsIt() {
        load("{\"n\":1,\"v\":\"\",\"w\":null}");
        load("{\"n\":2,\"v\":5,\"w\":\"2024-01-31\"}");
        assertThat(types()).containsExactly("n BIGINT", "v BIGINT", "w DATE");
        assertThat(table()).containsExactly("n,v,w", "1,,", "2,5,2024-01-31");
    }

    @Test
    void storedTypesReadLaterInputsAndWiden() {
        load("a,b,c,d\n1,x,2024-01-31,1\n");
        load("{\"a\":2.5,\"b\":7,\"c\":\"2024-02-01T10:00:00\",\"d\":2.0,\"e\":true}");
        assertThat(table())
                .containsExactly("a,b,c,d,e", "1.0,x,2024-01-31 00:00:00,1,", "2.5,7,2024-02-01 10:00:00,2,true");
    }

    @Test
    void aColumnNeverTurnsIntoTextUnasked() {
        load("zip,n\n94107,1\n");
        run("zip,n\n01220,2\n").failed(1, "line 2", "01220", "--types zip=text", "--rebuild");
        assertThat(table()).containsExactly("zip,n", "94107,1");
    }

    @Test
    void theTableRemembersItsReadings() {
        load("day;amount\n31/01/2024;2,5\n");
        load("day;amount\n05/12/2014;1.613\n");
        assertThat(table()).containsExactly("day,amount", "2024-01-31,2.5", "2014-12-05,1613.0");
        run("day;amount\n12/31/2014;1\n").failed(1, "line 2", "month first");
    }

    @Test
    void aStoredObjectStaysSplitWhenItIsLaterAValue() {
        load("{\"place\":{\"city\":\"a\"}}");
        load("{\"place\":{\"city\":\"b\"}}\n{\"place\":\"c\"}");
        assertThat(table()).containsExactly("place_city,place", "a,", "b,", ",c");
    }

    @Test
    void badRowsGoToTheRejectsAndHaveNoSay() {
        String rows = "id,v\n1,2\nx,text\n3,4,5\n6,7\n";
        run(rows, "--types", "id=bigint", "--max-rejects", "25%").failed(1, "line 3", "25%");
        load(rows, "--types", "id=bigint", "--max-rejects", "2");
        assertThat(types()).containsExactly("id BIGINT", "v BIGINT");
        assertThat(decant.rows("SELECT line, raw FROM t__rejects")).containsExactly("3,\"x,text\"", "4,\"3,4,5\"");
    }

    @Test
    void aRecordThatFailsInJqLeavesNoRows() {
        String records = "{\"a\":[1,2]}\n{\"a\":[3,\"x\"]}\n";
        run(records, "--jq", "{v: (.a[] + 1)}").failed(1, "line 2", "cannot be added");
        load(records, "--jq", "{v: (.a[] + 1)}", "--max-rejects", "1");
        assertThat(table()).containsExactly("v", "2", "3");
    }

    @Test
    void jqThatSpellsAHeaderAsTheTableWouldStopsTheLoad() {
        Decant shop = Decant.in(folder);
        shop.write("a.csv", "Paid On,Amount\n2024-01-31,5\n");

        shop.load("t", "a.csv", "--jq", "{amount, day: .paid_on}").failed(2, ".\"Amount\"", ".\"Paid On\"");
        assertThat(shop.load("u", "a.csv", "--jq", "{amount: .Amount}").err()).isEmpty();
    }

    @Test
    void aStringOfJsonIsTextWithNoWarning() {
        assertThat(load("{\"share\":\"12%\",\"price\":\"$3.50\"}").err()).isEmpty();
    }

    @Test
    void arraysAreNamedByPosition() {
        run("{\"a\":1}", "--jq", "[.a] | @csv").failed(1, "remove");
        run("{\"a\":1}", "--jq", "[.a]", "--columns", "x,y").failed(1, "1 values", "names 2");
        load("{\"a\":1}", "--jq", "[.a, \"-3.70\"]", "--columns", "x:STRING,y:FLOAT");
        assertThat(types()).containsExactly("x VARCHAR", "y DOUBLE");
    }

    @Test
    void columnsNameThoseOfAFileWithNoHeader() {
        load("1,a\n2,b\n", "--no-header", "--columns", "n,letter");
        assertThat(table()).containsExactly("n,letter", "1,a", "2,b");
    }

    @Test
    void cellsStayUntypedThroughJq() {
        load("Day,N\n31/01/2024,\"6,718\"\n", "--jq", "{day: .Day, n: .N, from: input_filename}");
        assertThat(table()).containsExactly("day,n,from", "2024-01-31,6718,in1");
    }

    @Test
    void aProgramMayReadFurtherRecords() {
        load("{\"v\":1}\n".repeat(5000), "--jq", "{v: reduce (., inputs) as $r (0; . + $r.v)}");
        assertThat(table()).containsExactly("v", "5000");
    }

    @Test
    void rowsInAndNoneOutIsAWarning() {
        assertThat(load("{\"v\":1}", "--jq", "select(.v > 1)").err()).contains("warning", "no rows");
    }

    @Test
    void anOptionThatNamesNoColumnIsAnError() {
        run("city,zip\na,1\n", "--columns", "ctiy").failed(2, "ctiy", "did you mean city");
        run("city,zip\na,1\n", "--types", "zpi=text").failed(2, "zpi", "did you mean zip");
        run("city,zip\na,1\n", "--types", "zip=txet").failed(2, "txet");
        run("city,zip\na,1\n", "--date-format", "excel").failed(2, "day=excel");
    }

    @Test
    void aTagKeepsItsName() {
        load("input,n\nx,1\n", "--tag", "input");
        assertThat(table()).containsExactly("input_2,n,input", "x,1,in1");
    }

    @Test
    void keysWithoutEndAreRefused() {
        String records = IntStream.range(0, 50_000)
                .mapToObj(key -> "{\"m\":{\"k" + key + "\":1}}\n")
                .collect(Collectors.joining());
        run(records).failed(1, "4000 columns", "m=json", "--max-columns");
        load(records, "--types", "m=json");
        assertThat(decant.rows("SELECT count(DISTINCT m) FROM t")).containsExactly("50000");
    }

    private Decant.Result load(String text, String... options) {
        return run(text, options).succeeded();
    }

    private Decant.Result run(String text, String... options) {
        String name = "in" + ++inputs;
        decant.write(name, text);
        return decant.run(
                Stream.concat(Stream.of("load", "t", name), Stream.of(options)).toArray(String[]::new));
    }

    private List<String> table() {
        return decant.run("sql", "FROM t").succeeded().lines();
    }

    private List<String> types() {
        return decant.rows("SELECT column_name || ' ' || column_type FROM (DESCRIBE t)").stream()
                .map(row -> row.replace("\"", ""))
                .toList();
    }
}
