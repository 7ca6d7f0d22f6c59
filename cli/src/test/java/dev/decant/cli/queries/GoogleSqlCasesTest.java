package dev.decant.cli.queries;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.decant.cli.Decant;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.googlesql.GoogleSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Judges the translation by the cases in {@code resources/googlesql}. Their answers follow from BigQuery's documented
 * rules, and must never be copied from what Decant prints.
 *
 * <p>A line has expressions, or a query that starts with SELECT or WITH, and then {@code =>} and the rows as CSV, with
 * {@code ;} between them. After {@code => !} comes a part of an error instead.
 */
class GoogleSqlCasesTest {
    private static final Path FOLDER = Path.of("src/test/resources/googlesql");
    private static final String TABLES = """
            tables:
              t:
                sql: >-
                  SELECT id::BIGINT AS id, city, n::BIGINT AS n, day::DATE AS day FROM (VALUES
                  (1, 'Oslo', 10, '2024-01-05'), (2, 'Oslo', NULL, '2024-01-06'), (3, 'Rome', 20, '2024-01-07'),
                  (4, 'Rome', 30, '2024-02-01')) v(id, city, n, day)
              m:
                sql: >-
                  SELECT id::BIGINT AS id, price::DECIMAL(38,9) AS price, rate::DOUBLE AS rate, zone,
                  instant::TIMESTAMPTZ AS instant FROM (VALUES
                  (1, '2.01', '0.5', '+05:30', '2024-11-03 08:30:00'),
                  (2, '0.1', 'nan', 'America/Los_Angeles', '2024-11-03 09:30:00'),
                  (3, NULL, NULL, NULL, NULL),
                  (4, '-1', '-2', '-8', '1969-12-31 23:59:59.5')) v(id, price, rate, zone, instant)
            """;

    private static final Set<String> WITHOUT_ARGUMENTS =
            Set.of("CUME_DIST CURRENT_TIMESTAMP DENSE_RANK GENERATE_UUID PERCENT_RANK RAND RANK ROW_NUMBER".split(" "));
    private static final List<String> WORD_OPERATORS =
            List.of(("AND,OR,NOT,BETWEEN,NOT BETWEEN,IN,NOT IN,IN UNNEST,LIKE,"
                            + "NOT LIKE,LIKE ANY,LIKE SOME,LIKE ALL,IS NULL,IS NOT NULL,IS FALSE,IS NOT TRUE,IS DISTINCT FROM,"
                            + "IS NOT DISTINCT FROM,EXISTS,CASE,OFFSET,ORDINAL,SAFE_OFFSET,SAFE_ORDINAL")
                    .split(","));

    private record Case(String file, int line, String query, String answer) {
        boolean fails() {
            return answer.startsWith("! ");
        }

        void verify(Decant decant) {
            Decant.Result result = decant.run("sql", "--dialect", "bigquery", query);
            String place = file + ":" + line;
            if (fails()) {
                assertThat(result.exitCode()).as(place).isIn(1, 2);
                assertThat(result.err()).as(place).contains(answer.substring(2));
            } else {
                // CSV starts a row of nothing but nulls with a pair of quotes.
                String rows = result.lines().stream()
                        .skip(1)
                        .map(row -> row.replaceFirst("^\"\"(?=,*$)", ""))
                        .collect(joining(";"));
                assertThat(result.exitCode() == 0 ? rows : result.err())
                        .as(place)
                        .isEqualTo(answer);
            }
        }
    }

    @TestFactory
    Stream<DynamicTest> cases(@TempDir Path folder) throws IOException {
        Decant decant = Decant.in(folder);
        decant.write("decant.yaml", TABLES);
        decant.output("run");
        return all().stream().map(each -> dynamicTest(each.query(), () -> each.verify(decant)));
    }

    @Test
    void everyFunctionHasACaseWithValuesAndOneWithNulls() throws IOException {
        String values = answered(all().stream().filter(each -> !each.file().equals("nulls.txt")));
        String nulls = answered(all().stream().filter(each -> each.file().equals("nulls.txt")));
        assertThat(GoogleSql.functions().stream().filter(name -> !name.equals("INTERVAL") && !calls(values, name)))
                .as("functions with no case")
                .isEmpty();
        assertThat(GoogleSql.functions().stream()
                        .filter(name ->
                                !name.equals("INTERVAL") && !WITHOUT_ARGUMENTS.contains(name) && !calls(nulls, name)))
                .as("functions with no case in nulls.txt")
                .isEmpty();
    }

    @Test
    void everyOperatorHasACase() throws IOException {
        List<String> signs = List.of("!#%&*+-/:<=>?@^|~".split(""));
        List<String> symbols = new ArrayList<>(signs);
        // After any other sign, these start the operand.
        signs.forEach(first ->
                signs.stream().filter(next -> !"+-~".contains(next)).forEach(next -> symbols.add(first + next)));
        List<String> accepted =
                symbols.stream().filter(GoogleSqlCasesTest::isOperator).toList();
        String queries = answered(all().stream());
        assertThat(accepted).contains("+", "<>", ">>").allMatch(symbol -> queries.contains(" " + symbol + " "));
        assertThat(WORD_OPERATORS)
                .allMatch(words ->
                        Pattern.compile("\\b" + words + "\\b").matcher(queries).find());
    }

    private static boolean isOperator(String symbol) {
        try {
            return GoogleSql.translate("SELECT (a " + symbol + " b)", Place.NOWHERE)
                    .contains("\"b\"");
        } catch (DecantException refused) {
            return false;
        }
    }

    private static boolean calls(String queries, String function) {
        return Pattern.compile("\\b" + function + "\\(").matcher(queries).find();
    }

    private static String answered(Stream<Case> cases) {
        return cases.filter(each -> !each.fails()).map(Case::query).collect(joining("\n"));
    }

    private static List<Case> all() throws IOException {
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(FOLDER)) {
            for (Path file : files.sorted().toList()) {
                List<String> lines = Files.readAllLines(file);
                for (int index = 0; index < lines.size(); index++) {
                    String[] halves = lines.get(index).split(" => ", 2);
                    if (!halves[0].isBlank() && !halves[0].startsWith("#")) {
                        String query = halves[0].matches("(SELECT|WITH) .*") ? halves[0] : "SELECT " + halves[0];
                        cases.add(new Case(file.getFileName().toString(), index + 1, query, halves[1]));
                    }
                }
            }
        }
        return cases;
    }
}
