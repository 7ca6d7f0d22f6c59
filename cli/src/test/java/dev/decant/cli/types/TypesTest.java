package dev.decant.cli.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The type that a column's values settle, and the values that it then holds. */
class TypesTest extends CommandTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            1|-2|+3 => BIGINT => 1|-2|3
            7|1.5 => DOUBLE => 7.0|1.5
            1.0|2.0 => DOUBLE => 1.0|2.0
            1e3|2.5E-3|.5|5. => DOUBLE => 1000.0|0.0025|0.5|5.0
            7|1.5|007 => VARCHAR => 7|1.5|007
            94107|01220 => VARCHAR => 94107|01220
            +34600111222|+34600111223 => VARCHAR => +34600111222|+34600111223
            12E345|31E2 => VARCHAR => 12E345|31E2
            31E2|7 => VARCHAR => 31E2|7
            25e3|1.5|1E300 => DOUBLE => 25000.0|1.5|1e+300
            1e300|7 => DOUBLE => 1e+300|7.0
            40.4160|40.42 => DOUBLE => 40.416|40.42
            2.50|7.25|3|0.0|0.00 => DOUBLE => 2.5|7.25|3.0|0.0|0.0
            1.1|1,100 => DOUBLE => 1.1|1100.0
            1,234.5|1,234.50 => DOUBLE => 1234.5|1234.5
            832,8|966,20 => DOUBLE => 832.8|966.2
            4001.5|7001.20 => DOUBLE => 4001.5|7001.2
            =""01234""|=""567""|=\"\"\"\"|89 => VARCHAR => 01234|567|~|89
            =""1234"" => VARCHAR => 1234
            =""a""&""b""|=1+1|= => VARCHAR => ="a"&"b"|=1+1|=
            12A|14C => VARCHAR => 12A|14C
            08:30|1:05:00 PM|12:00 am|23:59:59.25|NA => TIME => 08:30:00|13:05:00|00:00:00|23:59:59.25|~
            08:30|25:10|09:00 => VARCHAR => 08:30|25:10|09:00
            08:30Z|09:00+01:00 => VARCHAR => 08:30Z|09:00+01:00
            1:2|16:9 => VARCHAR => 1:2|16:9
            9223372036854775807|-9223372036854775808 => BIGINT => 9223372036854775807|-9223372036854775808
            12345678901234567890|1 => DECIMAL(38,0) => 12345678901234567890|1
            9007199254740993|1.5 => DECIMAL(38,1) => 9007199254740993.0|1.5
            0.1234567890123456789|-1 => DECIMAL(38,19) => 0.1234567890123456789|-1.0000000000000000000
            0.30000000000000004|1.2345678901234568e16 => DOUBLE => 0.30000000000000004|1.2345678901234568e+16
            1| 2 |NA|N/A|null|#N/A|NaN|\\N| | => BIGINT => 1|2|~|~|~|~|~|~|~|~
            NA|DE|null| x  => VARCHAR => NA|DE|null| x
            NA|NA => VARCHAR => NA|NA
            6,718|12 => BIGINT => 6718|12
            1.613|12 => DOUBLE => 1.613|12.0
            1,234.5|6,718 => DOUBLE => 1234.5|6718.0
            1.234,5|1.613 => DOUBLE => 1234.5|1613.0
            1 234,5|1\u202f000|\u22122,5 => DOUBLE => 1234.5|1000.0|-2.5
            1'234.5|12,34,567|\u22123.25 => DOUBLE => 1234.5|1234567.0|-3.25
            192.168.100.200|10.100.100.100 => VARCHAR => 192.168.100.200|10.100.100.100
            1.2.10|1.2.11 => VARCHAR => 1.2.10|1.2.11
            true|FALSE|True|NA => BOOLEAN => true|false|true|~
            yes|no => VARCHAR => yes|no
            2024-01-31|2024/2/1|NA => DATE => 2024-01-31|2024-02-01|~
            31/01/2024|05/12/2014 => DATE => 2024-01-31|2014-12-05
            1/31/2024|05/12/2014 => DATE => 2024-01-31|2014-05-12
            31.01.2024 10:05|1.2.2024 => TIMESTAMP => 2024-01-31 10:05:00|2024-02-01 00:00:00
            31 Jan 2024|1-Feb-2024|March 3rd, 2024|Sept. 5 2024 => DATE => 2024-01-31|2024-02-01|2024-03-03|2024-09-05
            1/31/2024 12:05:00 AM|1/31/2024 1:05 pm => TIMESTAMP => 2024-01-31 00:05:00|2024-01-31 13:05:00
            2018-08-01T01:00:00.000+0200|2021-08-06T13:18Z => TIMESTAMP WITH TIME ZONE => 2018-07-31 23:00:00+00|2021-08-06 13:18:00+00
            31/Jan/2024:10:00:00 -0530|Wed, 31 Jan 2024 10:00:00 GMT => TIMESTAMP WITH TIME ZONE => 2024-01-31 15:30:00+00|2024-01-31 10:00:00+00
            1969-12-31 23:59:59.123456000 => TIMESTAMP => 1969-12-31 23:59:59.123456
            """)
    void cellsSettleTheirType(String cells, String type, String values) {
        assertThat(loadCells(',', cells).succeeded().err()).isEmpty();
        assertColumn(type, values);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            , => 05/12/2014|06/12/2014 => line 2 => --date-format 'v=%d/%m/%Y'
            , => 31/01/2024|01/31/2024 => line 3 => --date-format
            , => 31/01/24|30/01/24 => line 2 => %y
            ; => 12|1.613 => line 3 => --decimal v=
            ; => 1.5|2,5|1.613 => line 3 => --decimal v=
            , => 1|2|unknown|4 => line 4 => --nulls 'unknown'
            , => 31-Jan-24 1:05 PM => line 2 => 'v=%d-%b-%y %I:%M %p'
            , => $1,234.50|$7 => line 2 => v=double
            , => 1|2|(7.25) => line 4 => v=double
            , => 12%|7.5% => line 2 => has a unit
            , => 2024-01-31|2024-02-30|2024-03-01 => line 3 => --nulls
            , => 2024-01-31 10:00|2024-01-31T10:00Z => line 2 => v=timestamptz
            , => 2024-01-31 10:00:00.123456789 => line 2 => v=timestamp
            , => 1.5e400|1 => line 2 => v=double
            , => 1.1|1.2|1.10 => line 4 => v=text
            , => 12:10|3:45 => line 3 => v=time
            , => 2024-01-31|08:30 => line 3 => has no date
            , => 08:30|closed|09:00 => line 3 => --nulls 'closed'
            , => 08:30:00.123456789 => line 2 => v=time
            ; => 1,10|7,25|1,1 => line 2 => v=double
            , => -2.25|-2.250 => line 3 => v=text
            , => 250.0|250.00 => line 3 => v=text
            , => 3.9|3.10|3.11 => line 3 => v=text
            , => 2024.1|2024.10 => line 3 => v=text
            , => 40.416|41.385|41,39 => line 2 => --decimal v=
            , => 6,718|1,000|1,5 => line 2 => --decimal v=
            ; => 40,416|41,385|41.39 => line 2 => --decimal v=
            ; => -355,91 PLN|12,00 PLN => line 2 => v=double
            , => 12 kg|7 kg => line 2 => v=double
            , => 10 km/h|7 km/h => line 2 => v=double
            , => -|-|-|-|-|-|1.5|-|2 => line 2 => --nulls '-'
            , => \u2014|\u2014|\u2014|2024-01-31 => line 2 => --nulls
            """)
    void whatIsInDoubtStaysTextWithAWarning(char separator, String cells, String line, String option) {
        assertThat(loadCells(separator, cells).succeeded().err()).contains("warning", "column v", line, option);
        assertColumn("VARCHAR", cells);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            "1"|"2" => VARCHAR => 1|2
            "31/01/2024" => VARCHAR => 31/01/2024
            "true" => VARCHAR => true
            "08:30"|"17:45:10" => TIME => 08:30:00|17:45:10
            "8:30"|"1:05 PM" => VARCHAR => 8:30|1:05 PM
            ""|"x" => VARCHAR => |x
            1|""|"NA"|null => BIGINT => 1|~|~|~
            1.613|2 => DOUBLE => 1.613|2.0
            "2024-01-31"|"" => DATE => 2024-01-31|~
            1.50|"a"|"b"|true => VARCHAR => 1.50|a|b|true
            [1,2]|[] => BIGINT[] => [1, 2]|[]
            [1]|"x"|2 => JSON => [1]|"x"|2
            {}|2 => BIGINT => ~|2
            {}|null => JSON => {}|~
            {"$oid":"5cc9"} => VARCHAR => 5cc9
            {"$numberLong":"9007199254740993"}|{"$numberInt":"1"} => BIGINT => 9007199254740993|1
            {"$date":{"$numberLong":"-1000"}}|{"$date":"2019-05-01T00:00:00.000+0200"}|"2019-06-30T22:00:00Z" => TIMESTAMP WITH TIME ZONE => 1969-12-31 23:59:59+00|2019-04-30 22:00:00+00|2019-06-30 22:00:00+00
            """)
    void jsonValuesSettleTheirType(String json, String type, String values) {
        decant.write("in.json", lines(json, (at, value) -> "{\"n\":" + at + ",\"v\":" + value + "}"));
        assertThat(decant.run("load", "t", "in.json").succeeded().err()).isEmpty();
        assertColumn(type, values);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            --types=v=bigint => 007|1.0|NA|1e3 => BIGINT => 7|1|~|1000
            --types=v=double => $1,234.50|(7.25)|7.25-|-$3|3 $ => DOUBLE => 1234.5|-7.25|-7.25|-3.0|3.0
            --types=v=double => -355,91 PLN|1 200,5 PLN|PLN 7|0 => DOUBLE => -355.91|1200.5|7.0|0.0
            --types=v=bigint => 12 kg|7kg|NA => BIGINT => 12|7|~
            --types=v=double => 12%|7.5 % => DOUBLE => 12.0|7.5
            --types=v=double => 1.1|1.10 => DOUBLE => 1.1|1.1
            --types=v=bigint => =""01234""|5 => BIGINT => 1234|5
            --nulls=-999 => 2.50|7.25|-999.0 => DOUBLE => 2.5|7.25|~
            --types=v=text => 1|NA => VARCHAR => 1|NA
            --types=v=time => 8:30|14:00 => TIME => 08:30:00|14:00:00
            --date-format=v=%H%M => 0830|2359 => TIME => 08:30:00|23:59:00
            --types=v=decimal(10,2) => -3.7|1.230|12345678.99 => DECIMAL(10,2) => -3.70|1.23|12345678.99
            --types=v=boolean => yes|N|1 => BOOLEAN => true|false|true
            --types=v=timestamptz => 2024-01-31 10:00|2024-01-31T10:00+01 => TIMESTAMP WITH TIME ZONE => 2024-01-31 10:00:00+00|2024-01-31 09:00:00+00
            --types=v=date => 1960-01-31 00:00:00 => DATE => 1960-01-31
            --types=v=json => [1, 2]|7 => JSON => [1,2]|7
            --decimal=comma => 1.613|6,718 => DOUBLE => 1613.0|6.718
            --decimal=v=point => 1.613|6,718 => DOUBLE => 1.613|6718.0
            --nulls=-999 => 1|-999 => BIGINT => 1|~
            --nulls=-999 => 1| -999|2 => BIGINT => 1|~|2
            --date-format=v=%G-W%V-%u => 2024-W05-3 => DATE => 2024-01-31
            --nulls=-999 => 1.5|2.5|-999.0|-999.00|-999.000|-9.99e2|-999.01 => DOUBLE => 1.5|2.5|~|~|~|~|-999.01
            --nulls=-999 => 1,5|-999,0|-999.000 => DOUBLE => 1.5|~|-999000.0
            --nulls=-999.0 => 1|2|-999|-998 => BIGINT => 1|2|~|-998
            --nulls=-999 => 9007199254740993|-999.5|-999.0 => DECIMAL(38,1) => 9007199254740993.0|-999.5|~
            --nulls=-999 => a|b|-999.0 => VARCHAR => a|b|-999.0
            --nulls=0000 => 0|0000 => BIGINT => 0|~
            --date-format=%F %R %Z => 2024-07-01 12:00 CET|2024-01-01 12:00 CEST|2024-07-01 12:00 Europe/Rome => TIMESTAMP WITH TIME ZONE => 2024-07-01 11:00:00+00|2024-01-01 10:00:00+00|2024-07-01 10:00:00+00
            --nulls=? => a|? => VARCHAR => a|~
            --date-format=%m/%d/%Y => 05/12/2014|05/12/2014 10:00 => TIMESTAMP => 2014-05-12 00:00:00|2014-05-12 10:00:00
            --date-format=v=%d/%m/%y => 05/12/14 => DATE => 2014-12-05
            --date-format=%d%m%Y => 01022024 => DATE => 2024-02-01
            --date-format=v=%Y-%d-%m => 2024-01-02 => DATE => 2024-02-01
            --date-format=v=%s => 1706695200 => TIMESTAMP WITH TIME ZONE => 2024-01-31 10:00:00+00
            --date-format=v=excel => 45322|45322.5 => TIMESTAMP => 2024-01-31 00:00:00|2024-01-31 12:00:00
            """)
    void optionsConvert(String option, String cells, String type, String values) {
        assertThat(loadCells(';', cells, option).succeeded().err()).isEmpty();
        assertColumn(type, values);
    }

    @ParameterizedTest
    @CsvSource({"2024-07-01 12:00 CST", "2024-07-01 12:00 IST", "2024-10-27 02:30 Europe/Rome"})
    void aTimeWithTwoMeaningsDoesNotFit(String cell) {
        loadCells(';', cell, "--date-format=v=%F %R %Z").failed(1, cell);
    }

    @ParameterizedTest
    @CsvSource({"%Y-%M, no hour", "%Y-%W, no day", "%Y-%V-%u, %G", "%F %H:%S, no minute", "%F %R.%f, no second"})
    void aDateFormatDropsNothingThatItReads(String format, String cause) {
        loadCells(';', "2024-15", "--date-format=v=" + format).failed(2, format, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            bigint => 1|1.5 => not a whole number
            bigint => 1|1.613 => could have a decimal mark
            bigint => 1|9223372036854775808 => more digits
            double => 1|x => not a number
            double => 1|1e999 => more digits
            double => 12 kg|5 lb => another unit than kg
            double => $3|4 EUR => another unit than $
            double => 1.5|2.8 p => has a unit
            double => 1|5k => not a number
            time => 08:30|2024-01-31 08:30 => has a date
            timestamp => 2024-01-31|08:30 => has no date
            decimal(4,2) => 1|1.2345 => more digits
            decimal(4,2) => 1|100 => more digits
            date => 2024-01-31|2024-01-31 10:00 => time of day
            date => 2024-01-31|05/12/2014 => day or its month
            boolean => true|2 => not a boolean
            json => 1|{ => not a json
            """)
    void aDeclaredTypeNeverRounds(String type, String cells, String cause) {
        loadCells(';', cells, "--types=v=" + type).failed(1, "in.csv, line 3", "column v", cause);
    }

    @Test
    void serialNumbersUnderADateHeaderGetAHint() {
        decant.write("in.csv", "order_date,zip\n45322,45322\n");
        assertThat(decant.run("load", "t", "in.csv").succeeded().err())
                .contains("order_date=excel")
                .doesNotContain("zip");
    }

    @Test
    void otherColumnsSettleAReadingEvenIfTheyAreNotKept() {
        decant.write("in.csv", "a;b;c;d\n1.613;2,5;05/12/2014;12/31/2014\n");
        decant.output("load", "t", "in.csv", "--columns", "a,c");
        assertThat(decant.rows("FROM t")).containsExactly("1613,2014-05-12");
    }

    private Decant.Result loadCells(char separator, String cells, String... options) {
        decant.write(
                "in.csv", "n" + separator + "v\n" + lines(cells, (at, cell) -> at + (separator + "\"" + cell + "\"")));
        return decant.run(Stream.concat(Stream.of("load", "t", "in.csv"), Stream.of(options))
                .toArray(String[]::new));
    }

    private static String lines(String cells, BiFunction<Integer, String, String> line) {
        String[] split = cells.split("\\|", -1);
        return IntStream.range(0, split.length)
                .mapToObj(at -> line.apply(at, split[at]) + "\n")
                .collect(Collectors.joining());
    }

    private void assertColumn(String type, String values) {
        Value row = Json.parse(decant.output(
                "sql",
                "SELECT [any_value(typeof(v)), string_agg(coalesce(v::text, '~'), '|' ORDER BY n)] AS r FROM t",
                "-o",
                "jsonl"));
        assertThat(((JsonObject) row).get("r")).isEqualTo(JsonArray.of(JsonString.of(type), JsonString.of(values)));
    }
}
