package dev.decant.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.destination.TableName;
import dev.decant.error.Place;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT a, b FROM c, D.e AS f JOIN "G" ON h = i, j WHERE k IN (1, l)          | [c, d.e, g, j]
            FROM a SELECT b, c                                                           | [a]
            SELECT extract(year FROM a), b IS DISTINCT FROM c, 'FROM d' FROM e -- FROM f | [e]
            SELECT DISTINCT (SELECT max(a) FROM b), trim((FROM c)) FROM main.d           | [b, c, d]
            WITH a AS (FROM a), b(x, y) AS MATERIALIZED (FROM a, c) FROM b, d            | [a, c, d]
            WITH RECURSIVE a AS (FROM b UNION ALL FROM a) FROM a                         | [b]
            FROM (WITH a AS (FROM b) FROM a), a                                          | [a, b]
            FROM (a JOIN b USING (x, y)), unnest([c, d]) WITH ORDINALITY AS t(e, f), g   | [a, b, g]
            FROM (VALUES (1), (x)) t, LATERAL (SELECT y, z FROM a) ORDER BY b, c         | [a]
            PIVOT a ON b, c USING sum(d), max(e) GROUP BY f                              | [a]
            FROM a PIVOT (sum(b) FOR c IN (1, 2))                                        | [a]
            SUMMARIZE a                                                                  | [a]
            FROM t: a, query_table('b.c') WHERE t.from = $$ FROM d $$                    | [a, b.c]
            CREATE VIEW v AS FROM a; FROM b                                              | [a, b]
            """)
    void findsExactlyTheTablesThatAreRead(String sql, String tables) {
        assertThat(Select.parse(sql, Place.NOWHERE).tables()).hasToString(tables);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'it\\'s $no FROM b;'",
                "\"say \\\"$no\\\" FROM b\"",
                "r'C:\\'",
                "`it's $no`",
                "1 /* /* inner */ it's $no */"
            })
    void knowsSparksQuotesAndComments(String value) {
        String start = "SELECT " + value + " FROM `a` WHERE c = ";
        Select select = Select.parse(start + "$yes AND d = 'tables';", Token.Dialect.SPARK, Place.NOWHERE);
        assertThat(select.tables()).hasToString("[a]");
        assertThat(select.readsBeyond(select.tables())).isFalse();
        assertThat(select.withParameters()).isEqualTo(start + ":yes AND d = 'tables'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM input",
                "SELECT a FROM input UNION ALL FROM input",
                "SELECT * FROM input",
                "SELECT a, t.* FROM input t",
                "SELECT DISTINCT ON (a) * FROM input",
                "SELECT count(DISTINCT *) FROM input",
                "SELECT input FROM input",
                "SELECT to_json(t) FROM input AS t",
                "SELECT t FROM t: input",
                "SELECT a FROM input t(z, a)",
                "SELECT #2 FROM input",
                "SELECT min(COLUMNS('.')) FROM input",
                "SELECT a FROM input NATURAL JOIN b",
                "DESC input",
                "SELECT a FROM (FROM input)",
                "SELECT a FROM input PIVOT (sum(b) FOR c IN (1))"
            })
    void knowsWhenAnyColumnMayBeUsed(String sql) {
        assertThat(Select.parse(sql, Place.NOWHERE).columnsUsed(TableName.parse("input")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a, count(*) FROM input GROUP BY 1 ORDER BY 2 DESC",
                "SELECT t.A * 2 FROM input t JOIN b USING (c)",
                "SELECT extract(year FROM a_2) FROM input"
            })
    void knowsWhenOnlyNamedColumnsAre(String sql) {
        assertThat(Select.parse(sql, Place.NOWHERE)
                        .columnsUsed(TableName.parse("input"))
                        .orElseThrow())
                .accepts("a")
                .rejects("other");
    }
}
