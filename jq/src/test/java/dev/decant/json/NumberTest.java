package dev.decant.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberTest {
    @ParameterizedTest
    @CsvSource({
        "1.000, 1.000",
        "100e-2, 1.00",
        "1e2, 1E+2",
        "1.50e1, 15.0",
        "0.000001, 0.000001",
        "0.0000001, 1E-7",
        "0.0000000, 0E-7",
        "-0, -0",
        "-0.0, -0.0",
        "007, 7",
        "+1, 1",
        ".5, 0.5",
        "1., 1",
        "1E1000, 1E+1000",
        "12345678901234567890123, 12345678901234567890123",
        "1e1000000000, 1.7976931348623157e+308",
        "nan, null",
        "-Infinity, -1.7976931348623157e+308"
    })
    void literalsPrintAsInJq(String literal, String printed) {
        assertThat(JsonNumber.literal(literal).toJson()).isEqualTo(printed);
        assertThat(Json.parse("[" + literal + "]").toJson()).isEqualTo("[" + printed + "]");
    }

    @ParameterizedTest
    @CsvSource({
        "1e15, 1000000000000000",
        "1e16, 1e+16",
        "1.23456789012e21, 1234567890120000000000",
        "0.0001, 0.0001",
        "0.00001, 1e-05",
        "1.5e-300, 1.5e-300",
        "-0.0, -0",
        "2e23, 2e+23",
        "4.9e-324, 5e-324",
        "-12.5, -12.5",
        "0.30000000000000004, 0.30000000000000004",
        "9007199254740992, 9007199254740992"
    })
    void doublesPrintAsInJq(double value, String printed) {
        assertThat(JsonNumber.of(value).toJson()).isEqualTo(printed);
    }

    @Test
    void doublesPrintWithTheDigitsThatJacksonFinds() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 100_000; round++) {
            double value = switch (round % 4) {
                case 0 -> Double.longBitsToDouble(random.nextLong(1L << 20, 0x7FF0L << 48));
                case 1 -> Math.scalb(1.0, random.nextInt(-1050, 1024));
                case 2 -> random.nextInt(1_000_000) / Math.pow(10, random.nextInt(12));
                default -> (double) random.nextLong();
            };
            assertThat(new BigDecimal(JsonNumber.of(value).toJson()))
                    .isEqualByComparingTo(new BigDecimal(NumberOutput.toString(value, true)));
        }
    }

    @Test
    void literalsReadAndCompareAsDecimalsDo() {
        SplittableRandom random = new SplittableRandom(2);
        for (int round = 0; round < 20_000; round++) {
            BigDecimal left = BigDecimal.valueOf(random.nextLong() >> random.nextInt(8, 64), random.nextInt(-5, 25));
            BigDecimal right = left.add(BigDecimal.valueOf(random.nextInt(-1, 2), random.nextInt(40)));
            JsonNumber number = JsonNumber.literal(left.toPlainString());
            assertThat(number.doubleValue()).isEqualTo(Double.parseDouble(left.toString()));
            assertThat(Integer.signum(number.compareTo(JsonNumber.literal(right.toString()))))
                    .isEqualTo(left.compareTo(right));
            assertThat(JsonNumber.literal(left.unscaledValue() + "e" + -left.scale())
                            .toJson())
                    .isEqualTo(left.toString());
        }
    }

    @Test
    void equalNumbersHashAlikeHoweverTheyAreWritten() {
        assertThat(JsonNumber.literal("100e-2")).isEqualTo(JsonNumber.of(1)).hasSameHashCodeAs(JsonNumber.of(1));
        assertThat(JsonNumber.literal("-0")).isEqualTo(JsonNumber.of(0)).hasSameHashCodeAs(JsonNumber.of(0));
        assertThat(JsonNumber.literal("9007199254740993")).isNotEqualTo(JsonNumber.literal("9007199254740992"));
    }
}
