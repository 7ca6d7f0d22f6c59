package dev.decant.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZonedDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrftimeTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "%Y%m%d | 20210103",
                "%F %T%z | 2021-01-03 15:04:05+0200",
                "%-d/%-m/%y, day %j | 3/1/21, day 003",
                "%a %A %b %B [%e] | Sun Sunday Jan January [ 3]",
                "%G-W%V-%u %U %W | 2020-W53-7 01 00",
                "%I%p %_5j %^h 100%%F %Q | 03PM     3 JAN 100%F %Q"
            })
    void writesWhatStrftimeWrites(String pattern, String expected) {
        ZonedDateTime moment = ZonedDateTime.parse("2021-01-03T15:04:05.25+02:00");
        assertThat(Strftime.format(moment, pattern)).isEqualTo(expected);
    }
}
