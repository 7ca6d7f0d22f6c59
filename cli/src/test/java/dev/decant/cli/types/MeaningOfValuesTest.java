package dev.decant.cli.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values whose meaning another column, input or run could change. */
class MeaningOfValuesTest extends CommandTest {
    @Test
    void aStrayCellDecidesNoOtherColumn() {
        decant.write("a.csv", "name,lat,floors\na,40.416,\"1,2\"\nb,41.385,3\n");
        decant.write("b.csv", "name;lat;floors\na;40.416;1,2\nb;41.385;3\n");
        decant.write("c.csv", "due,paid\n05/12/2014,2014-01-01\n06/12/2014,31/01/2014\n07/12/2014,2014-01-02\n");

        assertThat(decant.load("a", "a.csv").succeeded().err()).isEmpty();
        assertThat(decant.load("b", "b.csv").succeeded().err()).contains("--decimal lat=");
        assertThat(decant.load("c", "c.csv").succeeded().err()).contains("column due stays text");

        assertThat(decant.rows("SELECT lat + 0 FROM a")).containsExactly("40.416", "41.385");
        assertThat(decant.rows("SELECT lat FROM b")).containsExactly("40.416", "41.385");
    }

    @Test
    void otherColumnsNeverOverruleTheFormat() {
        decant.write("a.csv", "n,price\n" + "1.613,\"2,5\"\n".repeat(1000));

        assertThat(decant.load("t", "a.csv").succeeded().err()).contains("column n stays text", "--decimal n=");
        decant.load("asked", "a.csv", "--decimal", "comma").succeeded();

        assertThat(decant.rows("SELECT DISTINCT * FROM t")).containsExactly("1.613,2.5");
        assertThat(decant.rows("SELECT DISTINCT * FROM asked")).containsExactly("1613,2.5");
    }

    @Test
    void codesFarApartInOneInputAreText() {
        String between = IntStream.range(0, 150_000)
                .mapToObj(row -> row + "," + (10 + row % 900) + "." + row % 10 + "5\n")
                .collect(Collectors.joining());
        decant.write("a.csv", "n,v\n-1,1.1\n" + between + "-2,1.10\n");

        assertThat(decant.load("t", "a.csv").succeeded().err()).contains("line 150003", "'1.10'");

        assertThat(decant.rows("SELECT v FROM t WHERE n < 0")).containsExactly("1.1", "1.10");
    }

    @Test
    void eachInputMayPadItsFractionsOrNot() {
        decant.write("a.csv", "v\n2.5\n");
        decant.write("b.csv", "v\n2.50\n");

        assertThat(decant.load("t", "a.csv", "b.csv").succeeded().err()).isEmpty();

        assertThat(decant.rows("SELECT sum(v) FROM t")).containsExactly("5.0");
    }

    @ParameterizedTest
    @CsvSource({"2.75, 3.250", "12345.1, 12345.10"})
    void unevenPaddingIsNamed(String bare, String padded) {
        decant.write("a.csv", "v\n" + bare + "\n" + padded + "\n3.11\n");

        assertThat(decant.load("t", "a.csv").succeeded().err()).contains("line 3", padded, "v=text");
    }

    @Test
    void aVersionKeepsItsLastZero() {
        decant.write("a.csv", "v\n2.7\n3.10\n");

        assertThat(decant.load("t", "a.csv").succeeded().err()).contains("line 3", "v=double");

        assertThat(decant.rows("FROM t")).containsExactly("2.7", "3.10");
    }

    @Test
    void codesDoNotJoinStoredNumbers() {
        decant.withStdin("v\n1.5\n").load("t", "-").succeeded();
        decant.write("b.csv", "v\n1.1\n1.10\n");

        decant.load("t", "b.csv").failed(1, "line 3", "'1.10'", "v=double");
        decant.load("t", "b.csv", "--types", "v=double").succeeded();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k\\n1.1\\n | k\\n1.10\\n | 1.1 | 1.10
            k\\n1.125\\n | k\\n1.1250\\n | 1.125 | 1.1250
            {"k":1.1} | {"k":1.10} | 1.1 | 1.10
            """)
    void aKeyWithFractionsIsText(String first, String second, String one, String other) {
        for (String input : new String[] {first, second}) {
            Decant.Result load = decant.withStdin(input.replace("\\n", "\n")).load("t", "-", "--mode=merge", "--key=k");
            assertThat(load.succeeded().err()).isEmpty();
        }

        assertThat(decant.rows("FROM t ORDER BY k")).containsExactly(one, other);
    }

    @Test
    void aKeyIsANumberIfDeclaredAndNeverBecomesOneWithFractions() {
        decant.write("a.csv", "k\n1\n");
        decant.write("b.csv", "k\n1.125\n");
        decant.write("c.csv", "k\n1.10\n");
        decant.load("whole", "a.csv", "--mode=merge", "--key=k").succeeded();
        decant.load("declared", "b.csv", "--mode=merge", "--key=k", "--types=k=double")
                .succeeded();

        decant.load("whole", "b.csv", "--mode=merge", "--key=k").failed(1, "'1.125'", "k=text");
        decant.load("whole", "c.csv", "--mode=merge", "--key=k").failed(1, "'1.10'", "k=text");
        decant.load("declared", "c.csv", "--mode=merge", "--key=k").failed(1, "'1.10'", "k=double");
        assertThat(decant.rows("SELECT typeof(k) FROM declared")).containsExactly("DOUBLE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.5 | 1.10 | v=double
            1.5 | 1,234 | v=double
            7 | 8 | v=bigint
            true | yes | v=boolean
            2024-01-31 | 31/01/2024 | v=date
            """)
    void aTablesTypeConvertsNoString(String stored, String string, String remedy) {
        decant.withStdin("v\n" + stored + "\n").load("t", "-").succeeded();
        decant.write("b.json", "{\"v\":\"" + string + "\"}\n");
        decant.output("sql", "SELECT '" + string + "' AS v", "--out", "b.parquet");

        decant.load("t", "b.json").failed(1, "'" + string + "'", remedy);
        decant.load("t", "b.parquet").failed(1, "'" + string + "'", remedy);
        decant.load("t", "b.json", "--types", remedy).succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1e300", "1E300", "25e3"})
    void aLaterExponentJoinsDoubles(String cell) {
        decant.withStdin("v\n1.5\n").load("t", "-").succeeded();
        decant.withStdin("v\n" + cell + "\n").load("t", "-").succeeded();

        assertThat(decant.rows("SELECT max(v) = " + cell + " FROM t")).containsExactly("true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"c1\"", "7", "{}", "[]", "\"NA\"", "[1]}\n{\"n\":3,\"customer\":true"})
    void aMemberIsFoundInOnePlaceWhateverElseItsKeyHolds(String other) {
        decant.write("a.json", "{\"n\":1,\"customer\":" + other + "}\n");
        decant.write("b.json", "{\"n\":2,\"customer\":{\"id\":\"c2\"}}\n");

        decant.load("together", "a.json", "b.json").succeeded();
        for (String input : List.of("a.json", "b.json")) {
            decant.load("forth", input).succeeded();
        }
        for (String input : List.of("b.json", "a.json")) {
            decant.load("back", input).succeeded();
        }

        for (String table : List.of("together", "forth", "back")) {
            assertThat(decant.rows("SELECT n, customer_id FROM " + table + " WHERE customer_id NOTNULL"))
                    .containsExactly("2,c2");
            if (!other.equals("{}")) {
                assertThat(decant.rows("SELECT n, to_json(customer) FROM " + table + " ORDER BY n LIMIT 2"))
                        .containsExactly("1," + other.replaceAll("(?s)}.*", "").replace("\"", "\"\"\""), "2,");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "94107, --mode=once",
        "94107, --key=zip --mode=merge",
        "94107, --key=n --mode=merge",
        "94107, --partition=zip",
        "94107, --sql=FROM\tinput",
        "1.5, --mode=once",
        "true, --mode=once",
        "2024-01-31, --mode=once"
    })
    void storedValuesBecomeTextWhenAsked(String stored, String options) {
        Function<String, String[]> with = more -> ("- " + options + more).split(" ");
        decant.withStdin("n,zip\n1," + stored + "\n2," + stored.repeat(options.contains("=zip") ? 2 : 0) + "\n")
                .load("t", with.apply(""))
                .succeeded();
        Decant later = decant.withStdin("n,zip\n3,01067\n");

        later.load("t", with.apply("")).failed(1, "01067", "--types zip=text");
        later.load("t", with.apply(" --types=zip=text")).succeeded();
        decant.withStdin("n,zip\n4,02000\n").load("t", with.apply("")).succeeded();

        assertThat(decant.rows("SELECT zip || '' FROM t WHERE n <> 2 ORDER BY n"))
                .containsExactly(stored, "01067", "02000");
    }

    @Test
    void aChangeToTextRebuildsOnlyIfThatLosesNothing() throws IOException {
        Path first = decant.write("a1.csv", "zip\n\"94,107\"\n");
        decant.load("whole", "a*.csv").succeeded();
        decant.load("part", "a*.csv").succeeded();
        decant.write("a2.csv", "zip\n01067\n");

        decant.load("whole", "a*.csv", "--types=zip=text").succeeded();
        Files.delete(first);
        decant.load("part", "a*.csv", "--types=zip=date").failed(2, "--rebuild would lose");
        decant.load("part", "a*.csv", "--types=zip=text").succeeded();
        decant.load("part", "a*.csv", "--types=zip=text").succeeded();

        assertThat(decant.rows("FROM whole")).containsExactly("\"94,107\"", "01067");
        assertThat(decant.rows("FROM part")).containsExactly("94107", "01067");
    }

    @Test
    void aKeyThatTurnsIntoTextStillMatches() {
        decant.withStdin("k,v\n7,a\n8,b\n")
                .load("t", "-", "--mode=merge", "--key=k")
                .succeeded();

        decant.withStdin("k,v\n7,c\n07,d\n")
                .load("t", "-", "--mode=merge", "--key=k", "--types=k=text")
                .succeeded();

        assertThat(decant.rows("FROM t ORDER BY k")).containsExactly("07,d", "7,c", "8,b");
    }

    @Test
    void aKeyThatBecomesAnObjectIsNoOtherTable() {
        decant.write("a.json", "{\"customer\":\"c1\"}\n");
        decant.write("b.json", "{\"customer\":{\"id\":\"c2\"}}\n");

        decant.load("t", "a.json").succeeded();
        decant.load("t", "b.json").succeeded();
        decant.load("u", "b.json", "a.json").succeeded();

        for (String table : List.of("t", "u")) {
            assertThat(decant.rows("SELECT customer, customer_id FROM " + table + " ORDER BY 1"))
                    .containsExactly("c1,", ",c2");
        }
    }

    @Test
    void guardedCodesAreUnwrappedInEveryRow() {
        decant.write("a.csv", "n,zip\n" + "1,x\n".repeat(200_000) + "2,=\"01234\"\n");

        decant.load("t", "a.csv").succeeded();

        assertThat(decant.rows("SELECT zip FROM t WHERE n = 2")).containsExactly("01234");
    }

    @Test
    void aColumnKeepsItsUnit() {
        decant.write("a.csv", "w\n12 kg\n5 lb\n3 kg\n");
        decant.write("b.csv", "w\n9 lb\n");

        decant.load("t", "a.csv", "--types=w=double", "--max-rejects=1").succeeded();

        assertThat(decant.rows("FROM t")).containsExactly("12.0", "3.0");
        decant.load("t", "b.csv", "--types=w=double").failed(1, "'9 lb'", "another unit than kg");
        decant.run("cat", "a.csv", "--types=w=double").failed(1, "'5 lb'", "another unit than kg");
    }

    @Test
    void numbersAfterManyDashesAreNoticed() {
        decant.write("a.csv", "n,v\n" + "1,-\n".repeat(400_000) + "2,1.5\n");

        assertThat(decant.load("t", "a.csv").succeeded().err()).contains("--nulls '-'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.8 p", "2.8*", "<5"})
    void noHintMakesAValueWithDigitsNull(String cell) {
        decant.write("a.csv", "n,v\n1,1.5\n2," + cell + "\n3,2\n");

        assertThat(decant.load("t", "a.csv").succeeded().err())
                .contains("hint: keep it with --types v=text")
                .doesNotContain("--nulls");
    }
}
