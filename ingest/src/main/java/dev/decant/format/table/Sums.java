package dev.decant.format.table;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** The sums of the columns of some rows, under a decimal point and under a decimal comma. */
final class Sums {
    private static final String DECIMAL_MARKS = ".,";

    /**
     * How a row's numbers compare with the sums.
     *
     * @param equal how many are their column's sum
     * @param near how many more are within a hundredth of it, as rounding may leave them
     * @param other how many are neither
     * @param columns how many of the equal sums are independent: a column that is a multiple of another, as a price is of
     *     a quantity, adds up whenever that does, and one that counts, as 1, 2, 3 does, adds up by itself
     * @param addends the most numbers, other than 0, that went into one of the equal sums
     * @param digits the significant digits of the independent sums, each of which makes chance ten times less likely
     */
    record Match(int equal, int near, int other, int columns, long addends, int digits) {
        /** Whether there are sums, and no other numbers. */
        boolean isWhole() {
            return equal > 0 && near + other == 0;
        }
    }

    private final double[][] sums;
    private final double[][] firsts;
    private final long[] addends;

    Sums(int width) {
        sums = new double[DECIMAL_MARKS.length()][width];
        firsts = new double[DECIMAL_MARKS.length()][width];
        addends = new long[width];
    }

    void add(SampleRow row) {
        for (int column = 0; column < addends.length; column++) {
            if (row.kind(column) != CellKind.NUMBER) {
                continue;
            }
            String cell = row.cell(column);
            double withPoint = amount(cell, '.');
            if (withPoint != 0) {
                boolean hasMark = cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0;
                sums[0][column] += withPoint;
                sums[1][column] += hasMark ? amount(cell, ',') : withPoint;
                if (addends[column]++ == 0) {
                    firsts[0][column] = sums[0][column];
                    firsts[1][column] = sums[1][column];
                }
            }
        }
    }

    /** Compares a row with the sums divided by {@code times}, under the decimal mark that fits better. */
    Match match(SampleRow row, int times) {
        Match point = match(row, times, 0);
        Match comma = match(row, times, 1);
        return 2 * comma.equal + comma.near > 2 * point.equal + point.near ? comma : point;
    }

    private Match match(SampleRow row, int times, int mark) {
        int equal = 0;
        int near = 0;
        int other = 0;
        long most = 0;
        // By the share that the first number has in its sum.
        Map<Long, Integer> digits = new HashMap<>();
        for (int column = 0; column < addends.length; column++) {
            if (row.kind(column) != CellKind.NUMBER) {
                continue;
            }
            double amount = amount(row.cell(column), DECIMAL_MARKS.charAt(mark));
            double error = Math.abs(sums[mark][column] / times - amount);
            if (!Double.isFinite(error) || error > Math.abs(amount) / 100 + 1e-9) {
                other++;
            } else if (error > Math.abs(amount) / 1e11 + 1e-9) {
                near++;
            } else if (addends[column] > 1 && amount != 0) {
                equal++;
                most = Math.max(most, addends[column]);
                double share = firsts[mark][column] / amount;
                if (addends[column] > 2 || Math.abs(3 * share - 1) > 1e-9) {
                    int significant =
                            BigDecimal.valueOf(amount).stripTrailingZeros().precision();
                    digits.merge(Math.round(share * 1e9), significant, Math::max);
                }
            }
        }
        return new Match(
                equal,
                near,
                other,
                digits.size(),
                most,
                digits.values().stream().mapToInt(count -> count).sum());
    }

    /** The value of a {@link CellKind#NUMBER}, in which brackets stand for a minus; NaN if it has none. */
    static double amount(String cell, char decimalMark) {
        StringBuilder plain = new StringBuilder(cell.length());
        for (int at = 0; at < cell.length(); at++) {
            char character = cell.charAt(at);
            if (character == decimalMark) {
                plain.append('.');
            } else if (character == '(' || character == '-') {
                plain.append('-');
            } else if (Character.isDigit(character) || character == 'e' || character == 'E') {
                plain.append(character);
            }
        }
        try {
            return Double.parseDouble(plain.toString());
        } catch (NumberFormatException malformed) {
            return Double.NaN;
        }
    }
}
