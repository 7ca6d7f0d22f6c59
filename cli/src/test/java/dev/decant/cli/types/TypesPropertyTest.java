package dev.decant.cli.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.json.JsonNumber;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever type random columns get, they keep every value, and get it in either order of their inputs. */
class TypesPropertyTest {
    private static final int COLUMNS = 60;
    private static final int ROWS = 40;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void numbersKeepEveryDigit(long seed) {
        Random random = new Random(seed);
        String[][] cells = new String[ROWS][COLUMNS];
        for (int column = 0; column < COLUMNS; column++) {
            int usual = random.nextInt(7);
            int rare = random.nextInt(7);
            for (int row = 0; row < ROWS; row++) {
                cells[row][column] = number(random.nextInt(20) == 0 ? rare : usual, random);
            }
        }
        Decant decant = Decant.in(folder);
        String header =
                IntStream.range(0, COLUMNS).mapToObj(column -> "v" + column).collect(Collectors.joining(",", "", "\n"));
        List<String> lines = Stream.of(cells).map(row -> String.join(",", row)).toList();
        decant.write("a.csv", header + String.join("\n", lines.subList(0, ROWS / 2)));
        decant.write("b.csv", header + String.join("\n", lines.subList(ROWS / 2, ROWS)));
        decant.write("c.csv", header + String.join("\n", lines.subList(0, ROWS / 2)));
        decant.output("load", "t", "a.csv", "b.csv");
        decant.output("load", "reversed", "b.csv", "c.csv");

        List<String> loaded = decant.rows("FROM t");
        assertThat(loaded).hasSize(ROWS).hasSameElementsAs(decant.rows("FROM reversed"));
        for (int row = 0; row < ROWS; row++) {
            String[] values = loaded.get(row).split(",");
            for (int column = 0; column < COLUMNS; column++) {
                assertThat(new BigDecimal(values[column])).isEqualByComparingTo(cells[row][column]);
            }
        }
    }

    private static String number(int kind, Random random) {
        return switch (kind) {
            case 0 -> Integer.toString(random.nextInt(2000) - 1000);
            case 1 -> Long.toString(random.nextLong() >> random.nextInt(16));
            case 2 -> BigDecimal.valueOf(random.nextInt(), random.nextInt(12)).toPlainString();
            case 3 -> JsonNumber.of(random.nextGaussian()).toJson();
            case 4 ->
                JsonNumber.of(Math.scalb(random.nextDouble(), random.nextInt(200) - 100))
                        .toJson();
            case 5 ->
                new BigDecimal(new BigInteger(60 + random.nextInt(30), random), random.nextInt(9)).toPlainString();
            default -> "-" + random.nextInt(100) + "." + "0".repeat(random.nextInt(20)) + "50";
        };
    }
}
