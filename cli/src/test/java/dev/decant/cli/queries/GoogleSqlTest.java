package dev.decant.cli.queries;

import static java.math.RoundingMode.HALF_UP;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.cli.harness.Corpus;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code --dialect bigquery} among tables, models and variables. {@link GoogleSqlCasesTest} has the language itself. */
class GoogleSqlTest extends CommandTest {
    private Decant.Result run(String query) {
        return decant.run("sql", "--dialect", "bigquery", query);
    }

    private List<String> rows(String query) {
        return run(query).succeeded().lines().stream().skip(1).toList();
    }

    private void load(String table, String csv) {
        decant.write(table + ".csv", csv);
        decant.output("load", table, table + ".csv");
    }

    @Test
    void twoProjectsAreNotTakenForOne() {
        load("shop.orders", "id\n1\n");
        String difference = "SELECT id FROM `prod.shop.orders` EXCEPT DISTINCT SELECT id FROM `%s.shop.orders`";
        assertThat(rows(difference.formatted("prod"))).isEmpty();
        run(difference.formatted("test")).failed(2, "the projects prod and test");
    }

    @Test
    void storedDecimalsKeepTheirDigits() {
        decant.write("sales.csv", "price,share,id\n2.01,0.123456789012,123456789012345678901234567890123\n");
        decant.output("load", "sales", "sales.csv", "--types", "price=decimal(10,2),share=decimal(20,12)");
        assertThat(rows("SELECT ROUND(price * 0.5, 2), IF(FALSE, SUM(price) OVER (), 0.125), price * price FROM sales"))
                .containsExactly("1.01,0.125000000,4.040100000");
        assertThat(rows("SELECT share + 0.1, share = 0.123456789012, id + 1, id > 5 FROM sales"))
                .containsExactly("0.223456789012,true,123456789012345678901234567890124,true");
        run("SELECT share * 2 FROM sales").failed(2, "* of a BIGNUMERIC");
    }

    @Test
    void numericsAgreeWithBigDecimalOverManyBatches() {
        Random random = new Random(11);
        StringBuilder csv = new StringBuilder("a,b\n");
        List<String> expected = new ArrayList<>();
        for (int row = 0; row < 5000; row++) {
            BigDecimal a = BigDecimal.valueOf(random.nextLong() >> random.nextInt(50), 9);
            BigDecimal b = BigDecimal.valueOf(random.nextLong() >> random.nextInt(50) | 1, 9);
            csv.append(a.toPlainString()).append(',').append(b.toPlainString()).append('\n');
            expected.add(
                    Stream.of(a.multiply(b), a.divide(b, 9, HALF_UP), a.remainder(b), a.multiply(new BigDecimal("0.1")))
                            .map(value -> value.setScale(9, HALF_UP).toPlainString())
                            .collect(joining(",")));
        }
        decant.write("pairs.csv", csv.toString());
        decant.output("load", "pairs", "pairs.csv", "--types", "a=numeric,b=numeric");
        assertThat(rows("SELECT a * b, a / b, MOD(a, b), a * 0.1 FROM pairs")).isEqualTo(expected);
    }

    @Test
    void loadsAndModelsCallTheSameFunctions() {
        decant.write("visits.csv", "seen\n3 November 2024 01:30\n");
        decant.write("decant.yaml", """
                tables:
                  visits:
                    from: visits.csv
                    types: {seen: text}
                    dialect: bigquery
                    sql: SELECT PARSE_TIMESTAMP('%d %b %Y %R', seen, 'America/Los_Angeles') AS seen FROM input
                  hours: {dialect: bigquery, sql: "SELECT STRING(seen, '+05:30') AS seen FROM visits"}
                """);
        decant.output("run");
        assertThat(decant.rows("FROM hours")).containsExactly("2024-11-03 14:00:00+05:30");
    }

    @Test
    void namesColumnsAsBigQueryDoes() {
        assertThat(run("SELECT 1, ageRange, 2 AS `a b`, 3 FROM (SELECT 0 AS agerange) UNION ALL SELECT 1, 2, 3, 4")
                        .lines())
                .startsWith("f0_,ageRange,a b,f1_");
    }

    @Test
    void bindsParameters() {
        String query = "SELECT @who, DATE_ADD(@day, INTERVAL 1 DAY)";
        assertThat(decant.output("sql", "--dialect", "bigquery", query, "--var", "who=x'y", "--var", "day=2020-01-31"))
                .endsWith("x'y,2020-02-01\n");
    }

    @Test
    void refusesStatementsThatAreNoQuery() {
        run("DELETE FROM t WHERE TRUE").failed(2, "DELETE");
        run("").failed(2, "there is no query");
        run("SELECT " + "(".repeat(500) + "1" + ")".repeat(500)).failed(2, "deep");
        assertThat(rows("SELECT " + "IF(TRUE, (".repeat(30) + "1" + " + 1), 0)".repeat(30)))
                .containsExactly("31");
    }

    @Test
    void wildcardUnitesTablesByColumnName() {
        load("logs.day_01", "a,b,c\n1,,x\n");
        load("logs.day_02", "b,a,c,d\n5,2,7,new\n");
        load("logs.other", "a\n9\n");
        assertThat(rows("SELECT _TABLE_SUFFIX, a, b + 1, d FROM `my-project.logs.day_*` ORDER BY a"))
                .containsExactly("01,1,,", "02,2,6,new");
        assertThat(rows("SELECT * FROM my-project-1.logs.day_* WHERE _TABLE_SUFFIX > '01'"))
                .containsExactly("5,2,7,new");
        assertThat(rows("SELECT COUNT(*) FROM `logs.*` AS l")).containsExactly("3");
        run("SELECT MAX(c) FROM `logs.day_*`").failed(1, "column c is text in logs.day_01");
        run("SELECT 1 FROM `logs.night_*`").failed(2, "no table matches logs.night_*");
    }

    @Test
    void wildcardRoundsNoInteger() {
        load("logs.day_01", "n\n1.5\n");
        load("logs.day_02", "n\n7\n");
        assertThat(rows("SELECT SUM(n) FROM `logs.day_*`")).containsExactly("8.5");
        load("logs.day_03", "n\n9007199254740993\n");
        run("SELECT MAX(n) FROM `logs.day_*`").failed(1, "would round a value of logs.day_03");
        load("logs.exact_01", "n\n0.1234567890123456789\n");
        load("logs.exact_02", "n\n12345678901234567890\n");
        load("logs.exact_03", "n\n7\n");
        assertThat(rows("SELECT n FROM `logs.exact_*` WHERE _TABLE_SUFFIX <> '02' ORDER BY n"))
                .containsExactly("0.1234567890123456789", "7.0000000000000000000");
        run("SELECT MIN(n) FROM `logs.exact_*`").failed(1, "would round a value of logs.exact_02");
    }

    @Test
    void modelOverAWildcardRunsAfterItsTablesAndFollowsThem() {
        String project = """
                tables:
                  total: {dialect: bigquery, sql: "SELECT COUNTIF(n > 0) AS n FROM `p.d.part_*`"}
                  d.part_1: {sql: SELECT 1 AS n}
                """;
        decant.write("decant.yaml", project);
        decant.output("run");
        decant.write("decant.yaml", project + "  d.part_2: {sql: SELECT 2 AS n}\n");
        decant.output("run", "total");
        assertThat(decant.rows("FROM total")).containsExactly("2");
    }

    @Test
    void drawsAChart() {
        assertThat(decant.output("chart", "--dialect", "bigquery", "SELECT \"tea\" AS drink, 2 ^ 3 AS cups"))
                .contains("tea");
    }

    @Test
    void publishedMedianQueryRunsUnchanged() throws IOException {
        String query = Files.readString(Corpus.named("median-by-age.googlesql"));
        Random random = new Random(7);
        List<List<Integer>> seconds = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (String month : List.of("201712", "201801", "201802", "201803")) {
            StringBuilder csv = new StringBuilder("ageRange,travel_time\n");
            for (int row = 0; row < 700; row++) {
                int age = random.nextInt(3);
                int time = random.nextInt(1000 * (age + 1));
                csv.append(age).append(',').append(time).append('\n');
                if (month.startsWith("2018")) {
                    seconds.get(age).add(time);
                }
            }
            load("bicimad.usage_" + month, csv.toString());
        }
        List<String> expected = new ArrayList<>(List.of("ageRange,median_travel_time"));
        for (int age = 2; age >= 0; age--) {
            List<Integer> sorted = seconds.get(age).stream().sorted().toList();
            expected.add(age + "," + Math.round(sorted.get((sorted.size() - 1) / 2) / 60.0 * 100) / 100.0);
        }
        assertThat(run(query).succeeded().lines()).isEqualTo(expected);
    }
}
