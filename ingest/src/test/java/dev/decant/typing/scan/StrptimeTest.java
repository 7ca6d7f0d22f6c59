package dev.decant.typing.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrptimeTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "%d/%m/%Y | 3/1/2021",
                "%d/%m/%y | 03/01/21",
                "%Y%m%d | 20210103",
                "%d%m%y | 030121",
                "%d%b%Y | 3JAN2021",
                "%b %e, %Y | January  3, 2021",
                "%Y-%j | 2021-3"
            })
    void readsDaysWithOrWithoutPadding(String pattern, String text) {
        assertThat(LocalDate.parse(text, Strptime.parser(pattern))).isEqualTo("2021-01-03");
    }

    @ParameterizedTest
    @CsvSource({"+0530,+05:30", "+05:30,+05:30", "-02,-02:00", "Z,Z"})
    void readsEverySpellingOfAnOffset(String written, String offset) {
        assertThat(OffsetDateTime.parse("2021-01-03 3:04:05.25 pm" + written, Strptime.parser("%F %I:%M:%S.%f %p%z")))
                .hasToString("2021-01-03T15:04:05.250" + offset);
    }

    @Test
    void refusesDaysThatDoNotExistAndShortYears() {
        for (String text : new String[] {"30/02/2021", "01/13/2021", "01/02/21"}) {
            assertThatThrownBy(() -> LocalDate.parse(text, Strptime.parser("%d/%m/%Y")))
                    .isInstanceOf(DateTimeParseException.class);
        }
    }

    @Test
    void namesAnUnknownDirective() {
        assertThatThrownBy(() -> Strptime.parser("%Y-%Q")).hasMessageContaining("%Q");
        assertThatThrownBy(() -> Strptime.parser("%Y%")).hasMessageContaining("lone %");
    }
}
