package dev.decant.cli.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.ParquetFolder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arrays as native lists. */
class ListsTest extends ParquetFolder {
    private int files;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [1,2] ; [] ; null ; [null]           | BIGINT[]   | [1,2] ; [] ; null ; [null]
            [1] ; [2.5]                          | DOUBLE[]   | [1.0] ; [2.5]
            [9007199254740993] ; [1.5]           | DECIMAL(38,1)[] | [9007199254740993.0] ; [1.5]
            [true,null]                          | BOOLEAN[]  |
            ["007","NA",""]                      | VARCHAR[]  |
            [] ; [null]                          | VARCHAR[]  |
            [1,"NA"]                             | BIGINT[]   | [1,null]
            ["2024-01-31"] ; ["2024-02-01"]      | DATE[]     |
            ["2024-01-31"] ; ["soon"]            | VARCHAR[]  |
            [{"$date":0}]                        | TIMESTAMP WITH TIME ZONE[] | ["1970-01-01 00:00:00+00"]
            [[1],[],null] ; [[null,2]]           | BIGINT[][] |
            [{"a":1},null,{}] ; [{"a":null}]     | STRUCT(a BIGINT)[] | [{"a":1},null,{"a":null}] ; [{"a":null}]
            [{"Unit Price":{"x":[{"y":"z"}]}}]   | STRUCT("Unit Price" STRUCT(x STRUCT(y VARCHAR)[]))[] |
            [{"a":1},{"a":"x"}] ; [{"a":[1]}]    | STRUCT(a JSON)[] |
            [{"a":{"17":1}}]                     | STRUCT(a JSON)[] |
            [1,"a"]                              | JSON       |
            [1] ; ["1"]                          | JSON       |
            [1] ; [true]                         | JSON       |
            [[1]] ; [["a"]]                      | JSON       |
            [1] ; [[1]]                          | JSON       |
            [1] ; [{"a":1}]                      | JSON       |
            [1] ; 2                              | JSON       |
            ["a"] ; "none"                       | JSON       |
            [{}]                                 | JSON       |
            [{"2024-01-31":1}]                   | JSON       |
            [{"":1}]                             | JSON       |
            [{"id":1}] ; [{"ID":2}]              | JSON       |
            [1e400]                              | JSON       |
            """)
    void elementsThatAgreeMakeAList(String values, String type, String loaded) {
        String[] each = values.split(" ; ");
        List<String> expected = List.of((loaded == null ? values : loaded).split(" ; "));
        decant.load("one", json(each)).succeeded();
        String[] backwards = IntStream.range(0, each.length)
                .mapToObj(at -> json(each[each.length - 1 - at]))
                .toArray(String[]::new);
        decant.load("many", backwards).succeeded();
        decant.load("made", json(each), "--jq", "{v: (.v | if type == \"array\" then map(.) end)}")
                .succeeded();

        assertThat(List.of(typeOf("one"), typeOf("many"), typeOf("made"))).containsOnly(type);
        assertThat(valuesOf("one")).isEqualTo(valuesOf("made")).isEqualTo(expected);
        assertThat(valuesOf("many")).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void listsAreQueriedAsLists() {
        decant.load("t", json("[{\"sku\":\"a\",\"qty\":2},{\"sku\":\"b\",\"qty\":3}]"))
                .succeeded();

        assertThat(decant.rows("SELECT len(v), item.sku, item.qty + 1 FROM t, unnest(v) u(item) ORDER BY 2"))
                .containsExactly("2,a,3", "2,b,4");
        assertThat(decant.rows("SELECT v->>'$[1].sku', json_array_length(v) FROM t"))
                .containsExactly("b,2");
    }

    @Test
    void keysThatAreDataAndDeepArraysStayJson() {
        String[] users = IntStream.range(0, 3000)
                .mapToObj(user -> "[{\"user" + user + "\":" + user + "}]")
                .toArray(String[]::new);
        decant.load("t", json(users)).succeeded();
        String deep = "[".repeat(200) + "]".repeat(200);
        decant.load("deep", json(deep)).succeeded();

        assertThat(List.of(typeOf("t"), typeOf("deep"))).containsOnly("JSON");
        assertThat(valuesOf("t")).containsExactly(users);
        assertThat(valuesOf("deep")).containsExactly(deep);
    }

    @Test
    void theLastValueOfALongInputHasItsSay() {
        String[] values = new String[60_000];
        Arrays.setAll(values, row -> row < 9000 ? "null" : "[{\"a\":" + row + ",\"b\":null},{\"a\":1}]");
        values[values.length - 1] = "[{\"a\":0.5,\"b\":[\"2024-01-31\"],\"c\":true}]";
        decant.load("t", json(values)).succeeded();

        assertThat(typeOf("t")).isEqualTo("STRUCT(a DOUBLE, b DATE[], c BOOLEAN)[]");
        assertThat(decant.rows("SELECT count(v), sum(v[1].a), sum(len(v)), max(v[1].b[1]) FROM t"))
                .containsExactly("51000,1759414501.5,101999,2024-01-31");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            v=json            | [1]                | JSON          | [1]
            v=int[]           | ["007",1]          | BIGINT[]      | [7,1]
            v[]=text          | [1,"a"]            | VARCHAR[]     | ["1","a"]
            v=json[]          | [1,"a"]            | JSON[]        | [1,"a"]
            v=date[]          | "[\\"2024-01-31\\"]" | DATE[]      | ["2024-01-31"]
            v.p=decimal(5,2)  | [{"p":"$1.50","q":1}] | STRUCT(p DECIMAL(5,2), q BIGINT)[] | [{"p":1.5,"q":1}]
            v=map(text, double) | {"17":1}         | MAP(VARCHAR, DOUBLE) | {"17":1.0}
            v=struct(a decimal(3,1), "b c" struct(d int, e text)[]),n=text | {"a":1} | STRUCT(a DECIMAL(3,1), "b c" STRUCT(d BIGINT, e VARCHAR)[]) | {"a":1.0,"b c":null}
            """)
    void typesCanBeDeclared(String option, String value, String type, String loaded) {
        decant.load("t", json(value), "--types", option).succeeded();

        assertThat(typeOf("t")).isEqualTo(type);
        assertThat(valuesOf("t")).containsExactly(loaded);
    }

    @Test
    void whatDoesNotFitADeclaredTypeIsABadRow() {
        String file = json("[{\"a\":1},{\"a\":2}]", "[]", "[{\"a\":3},{\"a\":1.5}]", "[{\"b\":1}]", "7", "[{\"a\":4}]");

        decant.load("t", file, "--types", "v=struct(a bigint)[]").failed(1, "line 3", "v.a", "1.5");
        decant.load("t", file, "--types", "v=struct(a bigint)[]", "--max-rejects", "3")
                .succeeded();
        assertThat(valuesOf("t")).containsExactly("[{\"a\":1},{\"a\":2}]", "[]", "[{\"a\":4}]");
        assertThat(decant.rows("SELECT line FROM t__rejects")).containsExactly("3", "4", "5");
        decant.load("u", file, "--types", "v=struct(a)").failed(2, "is not a type");
        decant.load("u", json("[{\"a\":1}]"), "--types", "v.b=text").failed(2, "v.b");
    }

    @Test
    void rowsThatShareAnArrayShareItsFate() {
        String file = json("[1,2]", "[3,4.5,5]", "[6]");

        decant.load("t", file, "--jq", "{v, e: .v[]}", "--types", "v=bigint[]", "--max-rejects", "3")
                .succeeded();

        assertThat(valuesOf("t")).containsExactly("[1,2]", "[1,2]", "[6]");
        assertThat(decant.rows("SELECT line FROM t__rejects")).containsExactly("2", "2", "2");
    }

    @Test
    void aMemberThatStaysTextWarnsAtItsLine() {
        String file =
                json("[]", "[{\"at\":\"2024-01-31 10:00:00\"},{}]", "[{\"at\":\"2024-01-31 10:00:00.123456789\"}]");

        assertThat(decant.load("t", file).succeeded().err()).contains(file + ", line 3", "--types v.at=timestamp");
        assertThat(decant.load("u", file, "--types", "v.at=text").succeeded().err())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [1] ; [2.5]                        | DOUBLE[]   | [1.0] ; [2.5]
            [] ; [null] ; [{"a":1}] ; []       | STRUCT(a BIGINT)[] | [] ; [null] ; [{"a":1}] ; []
            null ; [[]] ; [[true]]             | BOOLEAN[][] | null ; [[]] ; [[true]]
            [{"a":1},null] ; [{"b":["x"]}]     | STRUCT(a BIGINT, b VARCHAR[])[] | [{"a":1,"b":null},null] ; [{"a":null,"b":["x"]}]
            [{"a":"NA"}] ; [{"a":1}]           | STRUCT(a BIGINT)[] | [{"a":null}] ; [{"a":1}]
            [{"a":"NA"}] ; [{"a":"NO"}]        | STRUCT(a VARCHAR)[] | [{"a":"NA"}] ; [{"a":"NO"}]
            ["2024-01-31"] ; ["2024-01-31 10:00:00"] | TIMESTAMP[] | ["2024-01-31 00:00:00"] ; ["2024-01-31 10:00:00"]
            [1,"a"] ; [2]                      | JSON       | [1,"a"] ; [2]
            null ; "n/a" ; [2]                 | JSON       | null ; "n/a" ; [2]
            """)
    void laterLoadsAddAndWidenMembers(String values, String type, String loaded) {
        for (String value : values.split(" ; ")) {
            decant.load("t", json(value), "--mode", "append").succeeded();
        }

        assertThat(typeOf("t")).isEqualTo(type);
        assertThat(valuesOf("t")).containsExactly(loaded.split(" ; "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [1]                  | ["a"]       | is not a number
            ["a"]                | [1]         | is not a string
            ["a"]                | "b"         | is not an array
            [{"a":1}]            | [2]         | is not an object
            [{"id":1}]           | [{"ID":2}]  | cannot be another member
            [9007199254740993]   | [1.5]       | 9007199254740993
            """)
    void whatALaterLoadCannotHoldStopsItUntilTheColumnIsJson(String first, String second, String reason) {
        decant.load("t", json(first), "--mode", "append").succeeded();
        String later = json(second);

        decant.load("t", later, "--mode", "append").failed(1, reason);
        decant.load("t", later, "--mode", "append", "--types", "v=json").succeeded();

        assertThat(typeOf("t")).isEqualTo("JSON");
        assertThat(valuesOf("t")).containsExactly(first, second);
    }

    @Test
    void aMemberThatIsDeclaredTextBecomesSoInPlace() {
        decant.load("t", json("[{\"zip\":1067,\"n\":[1]}]")).succeeded();
        String later = json("[{\"zip\":\"01067\",\"n\":[\"x\"]}]");

        decant.load("t", later).failed(1, "--types v.zip=");
        decant.load("t", later, "--types", "v.zip=text,v.n[]=text").succeeded();

        assertThat(valuesOf("t"))
                .containsExactly("[{\"zip\":\"1067\",\"n\":[\"1\"]}]", "[{\"zip\":\"01067\",\"n\":[\"x\"]}]");
    }

    @Test
    void aLoadMayLackAColumnWhoseMemberItDeclaresText() {
        decant.write("a.json", "{\"id\":1,\"v\":[1067]}");
        decant.write("b.json", "{\"id\":2}");
        decant.write("c.json", "{\"id\":3,\"v\":[\"01067\"]}");
        decant.load("t", "a.json").succeeded();

        decant.load("t", "b.json", "--types", "v=text[]").succeeded();
        decant.load("t", "c.json", "--types", "v=text[]").succeeded();

        assertThat(decant.rows("SELECT id, v[1] FROM t ORDER BY id")).containsExactly("1,1067", "2,", "3,01067");
    }

    @Test
    void nanosecondsAndUuidsBecomeTextInPlace() {
        String id = "00000000-0000-0000-0000-00000000000a";
        String select = "SELECT [{'at': TIMESTAMP_NS '2024-01-31 10:00:00.123456789', 'id': UUID '" + id + "'}] AS v";
        decant.output("sql", select, "--out", "a.parquet");
        decant.load("t", "a.parquet").succeeded();
        String later = json("[{\"at\":\"2024-02-01 10:00:00\",\"id\":\"x\"}]");

        decant.load("t", later).failed(1, "does not come from Parquet", "--types v.at=text");
        decant.load("t", later, "--types", "v.at=text,v.id=text").succeeded();

        assertThat(decant.rows("SELECT v[1].at, v[1].id FROM t ORDER BY 1"))
                .containsExactly("2024-01-31 10:00:00.123456789," + id, "2024-02-01 10:00:00,x");
    }

    @Test
    void anObjectIsNoMapWithNumbersForKeys() {
        decant.output("sql", "SELECT MAP {1: 'a'} AS v", "--out", "a.parquet");
        decant.load("t", "a.parquet").succeeded();

        decant.load("t", json("{\"2\":\"b\"}")).failed(1, "is not a map of Parquet with such keys", "v=json");
    }

    @Test
    void fractionsInAKeyAreKeptApart() {
        decant.load("t", json("[1.1]", "[1.10]", "[1.1]"), "--mode", "merge", "--key", "v")
                .succeeded();
        decant.load("t", json("[1.10]", "[1.100]"), "--mode", "merge", "--key", "v")
                .succeeded();
        assertThat(decant.rows("SELECT v::text FROM t")).containsExactlyInAnyOrder("[1.1]", "[1.10]", "[1.100]");

        decant.load("u", json("[1]"), "--mode", "merge", "--key", "v").succeeded();
        decant.load("u", json("[1.1]", "[1.10]"), "--mode", "merge", "--key", "v")
                .failed(1, "has a fraction");
    }

    @Test
    void membersWithoutValuesStayOpenThroughSql() {
        List<String> values =
                List.of("[]", "[{\"a\":null,\"b\":[]}]", "[{\"a\":1,\"b\":[true]}]", "[{\"a\":null}]", "[]");
        for (String value : values) {
            decant.load("t", json(value), "--sql", "FROM input", "--mode", "append")
                    .succeeded();
        }

        assertThat(typeOf("t")).isEqualTo("STRUCT(a BIGINT, b BOOLEAN[])[]");
        assertThat(valuesOf("t")).hasSize(5).contains(values.get(1), values.get(2));
    }

    @Test
    void aStoredJsonColumnStaysJson() {
        decant.load("t", json("[1]"), "--types", "v=json").succeeded();
        decant.load("t", json("[2]")).succeeded();
        decant.load("s", json("[1,\"a\"]"), "--sql", "FROM input").succeeded();
        decant.load("s", json("[2]"), "--sql", "FROM input").succeeded();

        assertThat(List.of(typeOf("t"), typeOf("s"))).containsOnly("JSON");
        assertThat(valuesOf("s")).containsExactly("[1,\"a\"]", "[2]");
    }

    @Test
    void narrowListsOfParquetWidenForOtherInputs() {
        decant.load("t", samples.write("a.parquet", "SELECT [{'a': 1, 'b': 1.1::FLOAT}] AS v"))
                .succeeded();
        decant.load("t", samples.write("b.parquet", "SELECT [{'a': 2}] AS v")).succeeded();
        assertThat(typeOf("t")).isEqualTo("STRUCT(a INTEGER, b FLOAT)[]");

        decant.load("t", json("[{\"a\":3000000000,\"b\":0.123456789}]")).succeeded();
        decant.write("c.csv", "v\n\"[{\"\"a\"\":4}]\"\n");
        decant.load("t", "c.csv").succeeded();

        assertThat(valuesOf("t"))
                .containsExactly(
                        "[{\"a\":1,\"b\":1.1}]",
                        "[{\"a\":2,\"b\":null}]",
                        "[{\"a\":3000000000,\"b\":0.123456789}]",
                        "[{\"a\":4,\"b\":null}]");
    }

    @Test
    void mergesAndPartitionsCarryLists() {
        String rows =
                "range(%d; %d) | {id: ., p: (. %% 300), v: (if . %% 7 > 0 then [range(. %% 4) | {a: %s, t: [tostring]}] else null end)}";
        decant.write("a.jsonl", decant.output("jq", "-nc", rows.formatted(0, 30_000, ".")));
        decant.write("b.jsonl", decant.output("jq", "-nc", rows.formatted(20_000, 31_000, "(. + 0.5)")));
        for (String file : List.of("a.jsonl", "b.jsonl")) {
            decant.load("t", file, "--mode=merge", "--key=id", "--partition=p").succeeded();
        }
        decant.load("t", "b.jsonl", "--mode=merge", "--key=id", "--partition=p", "--cluster=id")
                .succeeded();

        assertThat(decant.rows("""
                        SELECT count(*), count(*) FILTER (v IS DISTINCT FROM CASE WHEN id % 7 > 0 THEN
                          [{a: n + if(id < 20000, 0, 0.5), t: [n::TEXT]} FOR n IN range(id % 4)] END) FROM t""")).containsExactly("31000,0");
        decant.load("u", "a.jsonl", "--partition=v").failed(2, "column v");
    }

    @Test
    void catConvertsDeclaredLists() {
        decant.write("a.csv", "v\n\"[\"\"007\"\"]\"\n");

        assertThat(decant.output("cat", "a.csv", "--types", "v=bigint[]", "-o", "jsonl"))
                .isEqualTo("{\"v\":[7]}\n");
    }

    private String json(String... values) {
        String name = "in" + files++ + ".jsonl";
        decant.write(
                name,
                Arrays.stream(values)
                        .map(value -> "{\"n\":" + files + ",\"v\":" + value + "}\n")
                        .collect(Collectors.joining()));
        return name;
    }

    private String typeOf(String table) {
        return values("SELECT DISTINCT typeof(v) AS v FROM " + table)
                .get(0)
                .replace("\\\"", "'")
                .replace("\"", "")
                .replace('\'', '"');
    }

    private List<String> valuesOf(String table) {
        return values("SELECT v FROM " + table);
    }

    private List<String> values(String query) {
        return decant.output("sql", query, "-o", "jsonl")
                .lines()
                .map(line -> line.substring("{\"v\":".length(), line.length() - 1))
                .toList();
    }
}
