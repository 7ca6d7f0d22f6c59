package dev.decant.project;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyWordingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            add --mode merge and its --key              | add `mode: merge` and its `key`
            allow that with --missing skip              | allow that with `missing: skip`
            set --max-rejects 10, or mend it            | set `max-rejects: 10`, or mend it
            --max-rejects allows some                   | `max-rejects` allows some
            write --types zip=text; or --allow-drift    | write `types: {zip: text}`; or `allow-drift: true`
            --sql, --jq changed                         | `sql`, `jq` changed
            use --rebuild to lose those rows            | use decant run --rebuild to lose those rows
            set it with --var town=VALUE                | set it with `vars: {town: VALUE}`
            try decant cat a.csv --encoding latin1      | try decant cat a.csv --encoding latin1
            a--key and --no-such-flag --key             | a--key and --no-such-flag `key`
            """)
    void flagsBecomeKeys(String message, String expected) {
        assertThat(KeyWording.of(message)).isEqualTo(expected);
    }
}
