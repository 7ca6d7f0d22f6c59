package dev.decant.output;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Streams rows into xlsx. A value that Excel would change is written as text, and text is never a formula. */
final class WorkbookWriter {
    private static final int MAX_CHARACTERS = 32_767;
    private static final int MAX_DIGITS = 15;
    private static final int COMPRESSION_LEVEL = 2;
    private static final int FLUSH_CELLS = 50_000;
    private static final long MILLISECONDS_A_DAY = 86_400_000;
    private static final LocalDate EPOCH = LocalDate.of(1899, 12, 30);

    /** Excel has no earlier dates, and takes 1900 for a leap year. */
    private static final LocalDate FIRST_DATE = LocalDate.of(1900, 3, 1);

    /** Excel keeps times to the millisecond. */
    private static final Pattern MOMENT =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d( [\\d:]{8}(?:\\.(\\d{1,3}))?(?:\\+00)?)?");

    /** What XML cannot hold, and text that would be taken for the escape of such a character. */
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

    private enum Kind {
        EXACT_NUMBER,
        FLOAT,
        BOOLEAN,
        DATE,
        TIME,
        TIMESTAMP,
        TEXT
    }

    private final OutputStream out;
    private final Workbook workbook;
    private final List<ResultColumn> columns;
    private final List<Kind> kinds;
    private final Reporter reporter;
    private final Matcher moment = MOMENT.matcher("");
    private final Matcher unsafe = NEEDS_ESCAPE.matcher("");
    private final boolean[] hasFractions;
    private Worksheet sheet;
    private int sheets;
    private int sheetRow;
    private int styledRows;
    private long rows;

    WorkbookWriter(OutputStream out, List<ResultColumn> columns, Reporter reporter) {
        if (columns.size() > Worksheet.MAX_COLS) {
            throw DecantException.usage(
                    "a sheet holds " + Worksheet.MAX_COLS + " columns, and the result has " + columns.size(),
                    "select fewer, or write Parquet or CSV");
        }
        this.out = new BufferedOutputStream(out);
        this.workbook = new Workbook(this.out, "Decant", "1.0");
        this.columns = columns;
        this.kinds = columns.stream().map(WorkbookWriter::kindOf).toList();
        this.reporter = reporter;
        this.hasFractions = new boolean[columns.size()];
        workbook.setCompressionLevel(COMPRESSION_LEVEL);
        sheet = startSheet();
    }

    private static Kind kindOf(ResultColumn column) {
        return switch (column.type()) {
            case "BOOLEAN" -> Kind.BOOLEAN;
            case "DATE" -> Kind.DATE;
            case "TIME" -> Kind.TIME;
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS", "TIMESTAMP WITH TIME ZONE" ->
                Kind.TIMESTAMP;
            default -> column.isFloat() ? Kind.FLOAT : column.isExactNumber() ? Kind.EXACT_NUMBER : Kind.TEXT;
        };
    }

    /** Takes values as DuckDB spells them. */
    void row(@Nullable String[] cells) throws IOException {
        if (sheetRow == Worksheet.MAX_ROWS) {
            styleDates();
            sheet.finish();
            sheet = startSheet();
        }
        rows++;
        boolean isEmpty = true;
        for (int column = 0; column < cells.length; column++) {
            String cell = cells[column];
            isEmpty &= cell == null;
            if (cell != null && !writeTyped(column, cell)) {
                writeText(sheet, sheetRow, column, cell);
            }
        }
        if (isEmpty) {
            // A row with no cell would not be written at all.
            sheet.inlineString(sheetRow, 0, "");
        }
        sheetRow++;
        if (sheetRow % (FLUSH_CELLS / cells.length) == 0) {
            styleDates();
            sheet.flush();
        }
    }

    void finish() throws IOException {
        styleDates();
        workbook.finish();
        out.flush();
        if (sheets > 1) {
            reporter.warn(
                    Place.NOWHERE,
                    String.format(
                            Locale.ROOT, "%,d rows are too many for one sheet, and are spread over %d", rows, sheets),
                    "write Parquet or CSV to keep them together");
        }
    }

    private Worksheet startSheet() {
        Worksheet started = workbook.newWorksheet("Sheet" + ++sheets);
        for (int column = 0; column < columns.size(); column++) {
            String name = columns.get(column).name();
            writeText(started, 0, column, name);
            started.style(0, column).bold().set();
            // Excel shows a date that does not fit as ###.
            int usual = kinds.get(column) == Kind.TIMESTAMP ? 23 : kinds.get(column) == Kind.TEXT ? 20 : 12;
            started.width(column, Math.min(60, Math.max(usual, name.length() + 2)));
        }
        started.freezePane(0, 1);
        sheetRow = 1;
        styledRows = 1;
        return started;
    }

    private boolean writeTyped(int column, String cell) {
        return switch (kinds.get(column)) {
            case EXACT_NUMBER -> {
                BigDecimal number = new BigDecimal(cell);
                boolean fits = number.precision() <= MAX_DIGITS
                        || (number.scale() > 0 && number.stripTrailingZeros().precision() <= MAX_DIGITS);
                yield fits && writeNumber(column, number);
            }
            case FLOAT -> !cell.endsWith("nan") && !cell.endsWith("inf") && writeNumber(column, new BigDecimal(cell));
            case BOOLEAN -> {
                sheet.value(sheetRow, column, Boolean.valueOf(cell));
                yield true;
            }
            case DATE, TIMESTAMP -> writeMoment(column, cell);
            case TIME -> writeTimeOfDay(column, cell);
            case TEXT -> false;
        };
    }

    private boolean writeNumber(int column, BigDecimal number) {
        sheet.value(sheetRow, column, number);
        return true;
    }

    private boolean writeMoment(int column, String cell) {
        if (!moment.reset(cell).matches()) {
            return false;
        }
        LocalDate date = LocalDate.of(part(cell, 0, 4), part(cell, 5, 7), part(cell, 8, 10));
        if (date.isBefore(FIRST_DATE)) {
            return false;
        }
        long millis = (date.toEpochDay() - EPOCH.toEpochDay()) * MILLISECONDS_A_DAY;
        if (moment.start(1) >= 0) {
            millis += ((part(cell, 11, 13) * 60L + part(cell, 14, 16)) * 60 + part(cell, 17, 19)) * 1000;
        }
        if (moment.start(2) >= 0) {
            millis += part(moment.group(2) + "00", 0, 3);
            hasFractions[column] = true;
        }
        sheet.value(sheetRow, column, (double) millis / MILLISECONDS_A_DAY);
        return true;
    }

    private boolean writeTimeOfDay(int column, String cell) {
        if (cell.startsWith("24") || cell.length() > "hh:mm:ss.000".length()) {
            return false;
        }
        long millis = TimeUnit.NANOSECONDS.toMillis(LocalTime.parse(cell).toNanoOfDay());
        hasFractions[column] |= millis % 1000 != 0;
        sheet.value(sheetRow, column, (double) millis / MILLISECONDS_A_DAY);
        return true;
    }

    private static int part(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    /** Styling a range costs a fraction of styling each of its cells. */
    private void styleDates() {
        for (int column = 0; column < kinds.size() && styledRows < sheetRow; column++) {
            Kind kind = kinds.get(column);
            if (kind == Kind.DATE || kind == Kind.TIME || kind == Kind.TIMESTAMP) {
                String time = kind == Kind.DATE ? "" : hasFractions[column] ? " hh:mm:ss.000" : " hh:mm:ss";
                sheet.range(styledRows, column, sheetRow - 1, column)
                        .style()
                        .format(kind == Kind.TIME ? time.strip() : "yyyy-mm-dd" + time)
                        .set();
            }
        }
        styledRows = sheetRow;
    }

    private void writeText(Worksheet target, int row, int column, String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw DecantException.badData(
                    Place.NOWHERE,
                    "row " + rows + " has " + text.length() + " characters in column "
                            + columns.get(column).name() + ", and a spreadsheet's cell holds " + MAX_CHARACTERS,
                    "shorten it with left(), or write Parquet or CSV");
        }
        String escaped = !unsafe.reset(text).find()
                ? text
                : unsafe.replaceAll(match -> String.format(
                        Locale.ROOT, "_x%04X_", (int) match.group().charAt(0)));
        // Shared strings stay in memory, but only they keep the blanks at their ends.
        if (escaped.strip().equals(text)) {
            target.inlineString(row, column, text);
        } else {
            target.value(row, column, escaped);
        }
    }
}
