package dev.decant.output;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Streams rows into xlsx. A value that Excel would change is written as text, and text is never a formula. */
final class WorkbookWriter {
    private static final int MAX_CHARACTERS = 32_767;
    private static final int MAX_DIGITS = 15;
    private static final int FLUSH_CELLS = 50_000;
    private static final double MILLISECONDS_A_DAY = 86_400_000.0;
    private static final LocalDateTime EPOCH = LocalDateTime.of(1899, 12, 30, 0, 0);

    /** Excel has no earlier dates, and takes 1900 for a leap year. */
    private static final LocalDate FIRST_DATE = LocalDate.of(1900, 3, 1);

    /** Excel keeps times to the millisecond. */
    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?: ([\\d:]{8})(\\.\\d{1,3})?(?:\\+00)?)?");

    /** What XML cannot hold, and text that would be taken for the escape of such a character. */
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

    private enum Kind {
        EXACT_NUMBER,
        FLOAT,
        BOOLEAN,
        DATE,
        TIMESTAMP,
        TEXT
    }

    private final OutputStream out;
    private final Workbook workbook;
    private final List<ResultColumn> columns;
    private final List<Kind> kinds;
    private final Reporter reporter;
    private Worksheet sheet;
    private int sheets;
    private int sheetRow;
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
        sheet = startSheet();
    }

    private static Kind kindOf(ResultColumn column) {
        return switch (column.type()) {
            case "BOOLEAN" -> Kind.BOOLEAN;
            case "DATE" -> Kind.DATE;
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS", "TIMESTAMP WITH TIME ZONE" ->
                Kind.TIMESTAMP;
            default -> column.isFloat() ? Kind.FLOAT : column.isExactNumber() ? Kind.EXACT_NUMBER : Kind.TEXT;
        };
    }

    /** Takes values as DuckDB spells them. */
    void row(@Nullable String[] cells) throws IOException {
        if (sheetRow == Worksheet.MAX_ROWS) {
            sheet.finish();
            sheet = startSheet();
        }
        rows++;
        for (int column = 0; column < cells.length; column++) {
            String cell = cells[column];
            if (cell != null && !writeTyped(column, cell)) {
                writeText(sheet, sheetRow, column, cell);
            }
        }
        sheetRow++;
        if (sheetRow % (FLUSH_CELLS / cells.length) == 0) {
            sheet.flush();
        }
    }

    void finish() throws IOException {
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
        return started;
    }

    private boolean writeTyped(int column, String cell) {
        return switch (kinds.get(column)) {
            case EXACT_NUMBER -> {
                BigDecimal number = new BigDecimal(cell);
                int digits = (number.scale() > 0 ? number.stripTrailingZeros() : number).precision();
                yield digits <= MAX_DIGITS && writeNumber(column, number);
            }
            case FLOAT -> !cell.endsWith("nan") && !cell.endsWith("inf") && writeNumber(column, new BigDecimal(cell));
            case BOOLEAN -> {
                sheet.value(sheetRow, column, Boolean.valueOf(cell));
                yield true;
            }
            case DATE, TIMESTAMP -> writeMoment(column, cell);
            case TEXT -> false;
        };
    }

    private boolean writeNumber(int column, BigDecimal number) {
        sheet.value(sheetRow, column, number);
        return true;
    }

    private boolean writeMoment(int column, String cell) {
        Matcher parts = MOMENT.matcher(cell);
        if (!parts.matches() || LocalDate.parse(parts.group(1)).isBefore(FIRST_DATE)) {
            return false;
        }
        String time = parts.group(2);
        String fraction = parts.group(3);
        LocalDateTime moment = LocalDate.parse(parts.group(1))
                .atTime(time == null ? LocalTime.MIDNIGHT : LocalTime.parse(fraction == null ? time : time + fraction));
        sheet.value(sheetRow, column, Duration.between(EPOCH, moment).toMillis() / MILLISECONDS_A_DAY);
        String format =
                time == null ? "yyyy-mm-dd" : fraction == null ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd hh:mm:ss.000";
        sheet.style(sheetRow, column).format(format).set();
        return true;
    }

    private void writeText(Worksheet target, int row, int column, String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw DecantException.badData(
                    Place.NOWHERE,
                    "row " + rows + " has " + text.length() + " characters in column "
                            + columns.get(column).name() + ", and a spreadsheet's cell holds " + MAX_CHARACTERS,
                    "shorten it with left(), or write Parquet or CSV");
        }
        String escaped = NEEDS_ESCAPE
                .matcher(text)
                .replaceAll(match -> String.format(
                        Locale.ROOT, "_x%04X_", (int) match.group().charAt(0)));
        // Shared strings stay in memory, but only they keep the blanks at their ends.
        if (escaped.strip().equals(text)) {
            target.inlineString(row, column, text);
        } else {
            target.value(row, column, escaped);
        }
    }
}
