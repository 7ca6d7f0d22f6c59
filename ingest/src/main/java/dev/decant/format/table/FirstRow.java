package dev.decant.format.table;

import java.util.ArrayList;
import java.util.List;

/** What the first row of a table is, as far as the rows below it can show. */
enum FirstRow {
    HEADER,
    DATA,
    /** There is something to say for each, so the user must choose. */
    EITHER;

    private static final int FIRST_YEAR = 1800;
    private static final int LAST_YEAR = 2199;
    private static final int MOST_YEARS_APART = 30;
    private static final int DIGITS_OF_A_CODE = 3;
    private static final int HASH_LENGTH = 24;
    private static final int FORM_LENGTH = 8;
    private static final int WORDS_OF_A_SENTENCE = 6;

    static FirstRow of(List<SampleRow> rows) {
        SampleRow row = rows.get(0);
        List<SampleRow> below = RowSimilarity.below(rows, 0);
        RowSimilarity likeness = RowSimilarity.of(rows, 0);
        if (likeness.unlike() > likeness.alike() || isPandasHeader(row, below)) {
            return HEADER;
        }
        List<Double> numbers = numbers(row);
        boolean years = !numbers.isEmpty() && numbers.stream().allMatch(FirstRow::isYear);
        boolean ownYears = years && !standsOverYears(row, below);
        boolean series = isEven(numbers) && below.stream().noneMatch(other -> isEven(numbers(other)));
        boolean close = years && isInOrder(numbers) && areClose(numbers);
        if ((close && (series || ownYears))
                || ((ownYears || series) && (likeness.unlike() > 0 || likeness.alike() == 0))) {
            return HEADER;
        }
        boolean nextYear = years && numbers.size() == 2 && Math.abs(numbers.get(0) - numbers.get(1)) == 1;
        if (likeness.unlike() > 0 || ownYears || nextYear || (series && !below.isEmpty())) {
            return EITHER;
        }
        return likeness.alike() > 0 ? DATA : ofWords(row, rows.subList(1, rows.size()));
    }

    /** Judges a row over columns of text. */
    private static FirstRow ofWords(SampleRow row, List<SampleRow> below) {
        FirstRow verdict = HEADER;
        for (int column = 0; column < row.width(); column++) {
            String cell = row.cell(column);
            if (row.isAbsent(column)) {
                continue;
            }
            String form = formOf(cell);
            int sameForm = 0;
            boolean recurs = false;
            for (SampleRow other : below) {
                sameForm += !form.isEmpty() && formOf(other.cell(column)).equals(form) ? 1 : 0;
                // Joined files repeat their whole header.
                recurs |= other.cell(column).equals(cell) && !other.cells().equals(row.cells());
            }
            boolean resembles = sameForm > 0 && sameForm * 3 >= below.size() * 2;
            if (resembles && isNoName(cell)) {
                return DATA;
            }
            verdict = resembles || recurs || row.kind(column).isValue() ? EITHER : verdict;
        }
        return verdict;
    }

    /** Links, addresses and hashes are text, but no column is named so. */
    private static boolean isNoName(String cell) {
        return cell.contains("://")
                || (cell.indexOf('@') > 0 && cell.indexOf(' ') < 0)
                || (cell.length() >= HASH_LENGTH && cell.matches("[-{}\\p{XDigit}]+"));
    }

    /** What a text has in common with its like, such as {@code a-9} for a code; empty for a plain name. */
    private static String formOf(String cell) {
        if (isNoName(cell)) {
            return "identifier";
        } else if (cell.split(" ", WORDS_OF_A_SENTENCE).length == WORDS_OF_A_SENTENCE) {
            return cell.endsWith("?") ? "" : "sentence";
        }
        StringBuilder form = new StringBuilder();
        int digits = 0;
        for (int at = 0; at < cell.length() && form.length() < FORM_LENGTH; at++) {
            char character = cell.charAt(at);
            char sign = Character.isDigit(character) ? '9' : Character.isLetter(character) ? 'a' : character;
            digits += sign == '9' ? 1 : 0;
            if (form.isEmpty() || form.charAt(form.length() - 1) != sign) {
                form.append(sign);
            }
        }
        boolean isPath = cell.indexOf(' ') < 0 && (form.indexOf(".a") >= 0 || cell.startsWith("/"));
        return digits >= DIGITS_OF_A_CODE ? form.toString() : isPath ? "path" : "";
    }

    /** pandas heads unnamed columns 0, 1, 2..., after an empty cell if it writes its index. */
    private static boolean isPandasHeader(SampleRow row, List<SampleRow> below) {
        int first = row.cell(0).isEmpty() ? 1 : 0;
        int width = row.width();
        for (int column = first; column < width; column++) {
            if (!row.cell(column).equals(Integer.toString(column - first))) {
                return false;
            }
        }
        if (first == 1) {
            return below.stream().noneMatch(other -> other.cell(0).isEmpty());
        }
        if (below.isEmpty()) {
            return false;
        }
        List<Double> next = numbers(below.get(0));
        return next.isEmpty() || (width > 2 && next.stream().anyMatch(number -> number != Math.rint(number)));
    }

    private static List<Double> numbers(SampleRow row) {
        List<Double> numbers = new ArrayList<>();
        for (int column = 0; column < row.width(); column++) {
            if (row.kind(column) == CellKind.NUMBER) {
                numbers.add(Sums.amount(row.cell(column), '.'));
            }
        }
        return numbers;
    }

    /** Whether there are several, and they all rise or all fall. */
    private static boolean isInOrder(List<Double> numbers) {
        double direction = 0;
        for (int index = 1; index < numbers.size(); index++) {
            direction += Math.signum(numbers.get(index) - numbers.get(index - 1));
        }
        return numbers.size() > 1 && Math.abs(direction) == numbers.size() - 1;
    }

    /** Amounts such as 1800 and 2100 pass for years too, but the years of a header lie near each other. */
    private static boolean areClose(List<Double> years) {
        for (int index = 1; index < years.size(); index++) {
            if (Math.abs(yearOf(years.get(index)) - yearOf(years.get(index - 1))) > MOST_YEARS_APART) {
                return false;
            }
        }
        return true;
    }

    /** Whether there are at least three, in equal steps. */
    private static boolean isEven(List<Double> numbers) {
        for (int index = 2; index < numbers.size(); index++) {
            if (numbers.get(index) - numbers.get(index - 1) != numbers.get(1) - numbers.get(0)) {
                return false;
            }
        }
        return numbers.size() > 2 && isInOrder(numbers);
    }

    private static boolean standsOverYears(SampleRow row, List<SampleRow> below) {
        for (int column = 0; column < row.width(); column++) {
            int balance = 0;
            for (SampleRow other : below) {
                if (other.kind(column) == CellKind.NUMBER) {
                    balance += isYear(Sums.amount(other.cell(column), '.')) ? 1 : -1;
                }
            }
            if (row.kind(column) == CellKind.NUMBER && balance <= 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean isYear(double number) {
        return number == Math.rint(number) && yearOf(number) >= FIRST_YEAR && yearOf(number) <= LAST_YEAR;
    }

    /** A month may follow it, as in 202401. */
    private static double yearOf(double number) {
        return number > LAST_YEAR && number % 100 >= 1 && number % 100 <= 12 ? number / 100 : number;
    }
}
