package dev.decant.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.decant.error.DecantException;
import dev.decant.report.Secrets;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest {
    private static final Map<String, String> VARS = Map.of(
            "site", "https://example.org/a%20b",
            "host", "example.org:8080",
            "folder", "open data/2024",
            "monthly", "https://example.org/${city}/${date:%Y/%m}",
            "auth", "Bearer ${env.KEY}");

    private final Variables variables = new Variables(
            VARS, Map.of("KEY", "s3/cr@t&", "BROKEN", "line\nbreak"), LocalDate.of(2024, 3, 1), new Secrets());

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "LOCATION | ${site}/${city}.csv | https://example.org/a%20b/A%2FB%20%26%20%C3%B1%2B.csv",
                "LOCATION | https://${host}/${folder}/x | https://example.org:8080/open%20data/2024/x",
                "LOCATION | ${site}?in=${folder}&n=1 | https://example.org/a%20b?in=open%20data%2F2024&n=1",
                "LOCATION | ${monthly}.zip | https://example.org/A%2FB%20%26%20%C3%B1%2B/2024/03.zip",
                "LOCATION | data/${folder}/${city}.csv | data/open data/2024/A/B & ñ+.csv",
                "LOCATION | sftp://etl:${env.KEY}@${host}/in | sftp://etl:s3%2Fcr%40t%26@example.org:8080/in",
                "QUERY | near ${city} | near%20A%2FB%20%26%20%C3%B1%2B",
                "HEADER | ${auth} | Bearer s3/cr@t&",
                "REGEX | ^${city}\\.zip$ | ^A/B & ñ\\+\\.zip$",
                "TEXT | ${date} ${date-1d} ${date-1m+1w:%d.%m} | 2024-03-01 2024-02-29 08.02",
                "TEXT | $${city} costs $5 | ${city} costs $5"
            })
    void encodesValuesForWhereTheyStand(Placement placement, String text, String expected) {
        Template template = Template.parse(text);
        Variables combination =
                variables.expand(List.of("city=A/B & ñ+"), List.of(template)).get(0);

        assertThat(template.render(combination, placement).text()).isEqualTo(expected);
    }

    @Test
    void namesHoldNoSecrets() {
        Rendered url = Template.parse("https://me:hunter%32@example.org/?key=${env.KEY}")
                .render(variables, Placement.LOCATION);

        assertThat(url.name()).isEqualTo("https://me@example.org/?key=${env.KEY}");
        assertThat(variables.secrets().redact(url.text())).isEqualTo(url.name());
        assertThat(variables.secrets().redact("hunter2 was refused")).isEqualTo("*** was refused");
        assertThat(variables.bindings()).containsOnlyKeys("site", "host", "folder", "date");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "08..11 | 08 09 10 11",
                "9..11 | 9 10 11",
                "green,yellow,green | green yellow",
                "San Jose, CA | San Jose, CA",
                "37.3\\,-121.8 | 37.3,-121.8",
                "2022..today | 2022 2023 2024",
                "2023-11..today-2m | 2023-11 2023-12 2024-01",
                "2024-02-28..today | 2024-02-28 2024-02-29 2024-03-01",
                "1..2,7 | 1 2 7"
            })
    void eachTakesListsAndRanges(String values, String expected) {
        assertThat(String.join(" ", expand(variables, "${x}", "x=" + values))).isEqualTo(expected);
    }

    @Test
    void theLastVariableChangesFastest() {
        assertThat(expand(variables, "${year}-${month}", "year=2019..2020", "month=01", "month=02"))
                .containsExactly("2019-01", "2019-02", "2020-01", "2020-02");
    }

    @Test
    void catchesUpUnlessTheDaysWereChosen() {
        LocalDate lastLoad = LocalDate.of(2024, 2, 27);

        assertThat(expand(variables.catchingUpFrom(lastLoad), "${date-1d:%d}")).containsExactly("27", "28", "29");
        assertThat(expand(variables.catchingUpFrom(lastLoad), "${date:%Y%m}")).containsExactly("202402", "202403");
        assertThat(expand(variables.catchingUpFrom(lastLoad), "undated")).containsExactly("undated");
        assertThat(expand(variables.on("2024-01-01..2024-01-02").catchingUpFrom(lastLoad), "${date}"))
                .containsExactly("2024-01-01", "2024-01-02");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "${sight} | x=1 | ${sight} has no value",
                "${site | x=1 | never closed",
                "${date-1} | x=1 | is not a placeholder",
                "${date:%H} | x=1 | cannot be worked out",
                "${date:%Q} | x=1 | %Q is not a strftime directive",
                "${env.UNSET} | x=1 | UNSET is not set",
                "${env.BROKEN} | x=1 | ${env.BROKEN} holds a line break",
                "${x} | x=12..01 | ends before it starts",
                "${x} | x=1..9999999999 | more than",
                "${x} | x=2024-02-30..today | is not a day",
                "${x} | x=01/02/2024..today | is not a range",
                "${x} | x=${env.KEY} | cannot hold a secret",
                "fixed | x=1..2 | does not use it"
            })
    void mistakesAreExplained(String text, String each, String reason) {
        assertThatThrownBy(() -> expand(variables, text, each))
                .isInstanceOf(DecantException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aCircleOfVariablesIsNamed() {
        assertThatThrownBy(() -> new Variables(Map.of("a", "x${a}"), Map.of(), LocalDate.EPOCH, new Secrets()))
                .hasMessageContaining("a -> a");
    }

    private static List<String> expand(Variables variables, String text, String... each) {
        Template template = Template.parse(text);
        return variables.expand(List.of(each), List.of(template)).stream()
                .map(combination ->
                        template.render(combination, Placement.HEADER).text())
                .toList();
    }
}
